"""`pinochle serve`, in a process of its own and over loopback."""

import contextlib
import http.client
import json
import statistics
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest
from servers import serving
from timing import Baseline

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
EMPTY_APP = """
import socket, fastapi, uvicorn
app, listening = fastapi.FastAPI(), socket.create_server(("127.0.0.1", 0))
listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
@app.post("/api/empty")
async def empty():
    return {}
print(listening.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listening])
"""


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "data.sqlite") as server:
        yield server


class Client:
    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", int(port))

    def post(self, path, body, token=""):
        headers = {"Content-Type": "application/json", "Seat-Token": token}
        self.connection.request("POST", f"/api/{path}", json.dumps(body).encode(), headers)
        response = self.connection.getresponse()
        assert response.status == 200, response.read()
        return json.loads(response.read())

    def seconds_of_each_card(self, seed):
        """Play one deal of a new game."""
        game = self.post("games", {"players": ["person", *["good"] * 4], "seed": seed})
        path = f"games/{game['id']}"
        token, seconds = self.post(f"{path}/seats/0", {})["token"], []
        while (game := self.post(f"{path}/advance", {"steps": game["steps"]}, token))["view"]["turn"] == 0:
            action, start = game["view"]["legal_actions"][0], time.perf_counter()
            game = self.post(f"{path}/actions", {"steps": game["steps"], "action": action}, token)
            seconds += [time.perf_counter() - start] * action.startswith("play")
        return seconds


def test_meld_over_http(versus, server):
    with subprocess.Popen([sys.executable, "-c", EMPTY_APP], stdout=subprocess.PIPE) as empty:
        try:
            route = Baseline("an empty route", partial(Client(empty.stdout.readline()).post, "empty", {}))
            asked = {"hand": HAND, "trump": "S"}
            versus(partial(Client(server.port).post, "meld", asked), route, at_most=1.5, rounds=200)
        finally:
            empty.kill()


@contextlib.contextmanager
def eight_asking_for_strength(port):
    stop = threading.Event()

    def keep_asking():
        client = Client(port)
        while not stop.is_set():
            client.post("strength", {"hand": HAND})

    people = [threading.Thread(target=keep_asking) for _ in range(8)]
    for person in people:
        person.start()
    try:
        yield
    finally:
        stop.set()
        for person in people:
            person.join()


def test_a_card_while_eight_ask_for_strength(server, capsys):
    idle, busy = [], []
    for seed in range(4):
        idle += Client(server.port).seconds_of_each_card(seed)
        with eight_asking_for_strength(server.port):
            busy += Client(server.port).seconds_of_each_card(seed)
    usual, loaded = statistics.median(idle), statistics.median(busy)
    with capsys.disabled():
        print(f"\nthe median card: {1e3 * usual:.1f} ms idle, and {loaded / usual:.2f} times that under load")
        print(f"the slowest of {len(busy)} under load: {max(busy) / usual:.2f} times (the target is 5)")


def test_memory_over_a_thousand_games(server, capsys):
    client, process, held = Client(server.port), psutil.Process(server.process.pid), {}
    for number in range(1, 1001):
        client.seconds_of_each_card(number)
        held[number] = process.memory_info().rss / 2**20
    with capsys.disabled():
        print(f"\nthe server holds {held[100]:.1f} MiB after 100 games, and {held[1000]:.1f} after 1,000")

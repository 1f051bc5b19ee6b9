"""Who may reach the server, what it refuses, and what it keeps when it is killed."""

import asyncio
import contextlib
import http.client
import os
import re
import signal
import socket
import sqlite3
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from servers import serving

import pinochle as pn
from pinochle._cli import main

httpx = pytest.importorskip("httpx")
pytest.importorskip("fastapi")

MELD = {"hand": "QS JD", "trump": "S"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com:8000"},
        {"Host": "localhost:8000@example.com"},
        {"Origin": "http://example.com"},
        {"Origin": "http://localhost:8001"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    for response in client.get("/", headers=headers), client.post("/api/meld", json=MELD, headers=headers):
        assert (response.status_code, response.json()["code"]) == (403, "foreign")
    assert client.post("/api/meld", json=MELD, headers={"Origin": "http://localhost:8000"}).is_success


def test_nothing_is_served_without_the_secret(start):
    client = start("sesame")
    for path in (
        "/",
        "/page/main.js",
        "/api/openapi.json",
        "/api/sheets",
        "/nowhere",
        "/?key=",
        "/?key=sésame",
    ):
        assert client.get(path).status_code == 401
    assert client.post("/api/meld", json=MELD).status_code == 401
    assert "HttpOnly" in client.get("/?key=sesame").headers["set-cookie"]
    assert client.post("/api/meld", json=MELD).json()["total"] == 4


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"[" * 100_000, 422),
        (b'{"hand": ' + b"[" * 20 + b"]" * 20 + b"}", 422),
        (("[" * 100_000).encode("utf-16"), 422),
        (b" " * 600_000, 413),
        (iter([b" " * 300_000] * 2), 413),
        (b'{"hand": "AS", "trump": NaN}', 422),
        (b'{"hand": "\\ud800", "trump": "S"}', 422),
        (b'{"hand": "AS", "trump": ' + b"9" * 5000 + b"}", 400),
        (b"\xff\xfe\xff", 400),
        (b"", 422),
    ],
    ids=range(10),
)
def test_a_bad_body_is_refused_in_the_usual_form(client, body, status):
    response = client.post("/api/meld", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, list(response.json())) == (status, ["message", "code", "field", "span"])


def test_brackets_in_a_name_are_not_nesting(ask):
    names = ['\\"' + "[" * 20, "山田\u3000太郎"]
    assert ask("sheets", {"rules": "double-deck", "names": names})["names"] == names


def test_the_page_is_small_and_loads_only_its_own_files(client):
    page = client.get("/")
    assert "default-src 'none'; script-src 'self';" in page.headers["content-security-policy"]
    files, found = {}, set(re.findall(r'"page/(.*?)"', page.text))
    while found - set(files):
        name = min(found - set(files))
        files[name] = client.get(f"/page/{name}").raise_for_status().text
        found |= set(re.findall(r'from "\./(.*?)"', files[name]))
    everything = page.text + "".join(files.values())
    assert len(everything.encode()) < 150_000
    assert set(re.findall(r"https?://[^\"]*|innerHTML", everything)) == {"http://www.w3.org/2000/svg"}
    assert client.get("/page/../store.py").status_code == client.get("/docs").status_code == 404
    assert {"/api/meld", "/api/strength", "/api/hint"} < set(client.get("/api/openapi.json").json()["paths"])


@pytest.mark.parametrize("ending", ["the caller leaves", "ctrl-c"])
def test_slow_work_stops_when_unwanted_and_too_much_is_refused(monkeypatch, ending):
    from pinochle._web import limits
    from pinochle._web.slow import SlowWork

    monkeypatch.setattr(limits, "SLOW_REQUESTS", 1)
    slow, begun, ended = SlowWork(), threading.Event(), threading.Event()

    def work():
        begun.set()
        try:
            pn.simulate(10**12, threads=1, progress=False)
        finally:
            ended.set()

    async def end_once_another_is_refused():
        await asyncio.to_thread(begun.wait)
        with pytest.raises(pn.PinochleError, match="too many questions"):
            await slow.answer(request, work)
        if ending == "ctrl-c":
            slow.stop_all()
            await asyncio.Event().wait()

    request = SimpleNamespace(body=lambda: asyncio.sleep(0), receive=end_once_another_is_refused)
    with pytest.raises(pn.PinochleError, match="stopped"):
        asyncio.run(slow.answer(request, work))
    assert ended.is_set()


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_answers_those_who_wait_and_ends_quietly(tmp_path):
    with serving(tmp_path / "data.sqlite", "--host", "localhost") as server, httpx.Client() as client:
        sheet = client.post(server.link.replace("/?", "/api/sheets?"), json={}).json()["id"]
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", int(server.port))) as waiting:
            waiting.request("GET", server.link.replace(f"{server.origin}/?", f"/api/sheets/{sheet}?seen=1&"))
            # Once a later request has been answered, that one is in hand.
            client.get(server.link).raise_for_status()
            server.process.send_signal(signal.SIGINT)
            assert waiting.getresponse().status == 200
        assert server.process.wait(60) == 0


def test_a_locked_or_full_database_is_a_refusal_that_changes_nothing(ask, tmp_path):
    from pinochle._web.store import Kept, Store

    sheet, change = "sheets/" + ask("sheets", {})["id"], {"revision": 1, "points": [1] * 5}
    with contextlib.closing(sqlite3.connect(tmp_path / "data.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in ask(f"{sheet}/adjustments", change, 422)["message"]
    assert ask(f"{sheet}/adjustments", change)["totals"] == [1] * 5
    with contextlib.closing(Store(tmp_path / "small.sqlite")) as store:
        store._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(pn.PinochleError, match="disk is full"):
            store.add(Kept("sheet", "id", {}, {}, "x" * 50_000))
        assert store.summaries("sheet") == []


@pytest.mark.skipif(os.name != "posix", reason="it needs a pipe, and a colon in a name")
def test_the_data_is_always_an_ordinary_file(tmp_path, monkeypatch):
    from pinochle._web.store import Store

    monkeypatch.chdir(tmp_path)
    with contextlib.closing(Store(Path(":memory:"))) as first:
        pass
    with contextlib.closing(Store(Path(":memory:"))) as second:
        assert second.secret == first.secret
    os.mkfifo("pipe")
    with pytest.raises(pn.PinochleError, match="not an ordinary file"):
        Store(Path("pipe"))


def test_what_was_acknowledged_survives_a_kill(tmp_path):
    data = tmp_path / "new" / "data.sqlite"
    with serving(data, "--host", "127.0.0.1") as server, httpx.Client(base_url=server.origin) as client:
        link = server.link
        assert "▄" in server.printed or "\x1b[7m" in server.printed
        assert client.get("/").status_code == 401
        assert client.get(link).is_success
        sheet = "/api/sheets/" + client.post("/api/sheets", json={"rules": "double-deck"}).json()["id"]
        adjusted = client.post(f"{sheet}/adjustments", json={"revision": 1, "points": [-30, 0]}).json()
        if os.name == "posix":
            assert {path.stat().st_mode & 0o077 for path in (data.parent, *data.parent.iterdir())} == {0}
        server.kill()
        server.start()
        assert (server.link, client.get(sheet).json()) == (link, adjusted)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE accounts (name)", "another program's"),
        (f"PRAGMA application_id = {int.from_bytes(b'pino')}; PRAGMA user_version = 2", "later release"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_its_database_is_left_alone(tmp_path, capsys, script, cause):
    path = tmp_path / "data"
    if script is None:
        path.write_text(pn.ScoreSheet().to_json())
    else:
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    before = path.read_bytes(), path.stat().st_mode
    assert main(["serve", "--port", "0", "--no-browser", "--data", str(path)]) == 2
    assert cause in capsys.readouterr().err
    assert (path.read_bytes(), path.stat().st_mode) == before


def test_a_port_in_use_is_named(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port), "--data", str(tmp_path / "data")]) == 2
    assert f"port {port}" in capsys.readouterr().err


def test_addresses_come_from_the_interfaces_that_are_up(monkeypatch):
    from pinochle._web import listening

    known = {
        "lo": "127.0.0.1",
        "bridge": "172.17.0.1",
        "wifi": "192.168.1.7",
        "off": "10.0.0.2",
        "usb": "169.254.0.9",
    }
    interfaces = {name: [SimpleNamespace(family=socket.AF_INET, address=known[name])] for name in known}
    states = {name: SimpleNamespace(isup=name != "off") for name in known}
    monkeypatch.setattr(
        listening, "psutil", SimpleNamespace(net_if_addrs=interfaces.copy, net_if_stats=states.copy)
    )
    assert listening.addresses_of("0.0.0.0") == ["192.168.1.7", "172.17.0.1", "127.0.0.1"]
    assert listening.addresses_of("::1") == ["[::1]"]

"""Plays a deal on the example server in Chromium, as two people, and kills the server in mid-deal.

usage: example.py FOLDER_FOR_SCREENSHOTS
"""

import contextlib
import json
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import pinochle as pn
from pinochle.players import RulePlayer

SERVER = Path(__file__).parents[1] / "examples" / "game_server" / "server.py"
MARKUP = "<i>Bob</i>"
DESKTOP, PHONE = {"width": 860, "height": 600}, {"width": 360, "height": 740}


class Server:
    def __init__(self, db):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.db, self.url = db, f"http://127.0.0.1:{self.port}"

    def start(self):
        command = [sys.executable, SERVER, "--port", str(self.port), "--db", self.db]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        for line in self.process.stderr:
            if f"running on {self.url}" in line:
                return
        raise RuntimeError("the server did not start")

    def kill(self):
        self.process.kill()
        errors = self.process.communicate()[1]
        assert "Traceback" not in errors, errors

    def match(self):
        """The newest game, as the server has saved it."""
        with contextlib.closing(sqlite3.connect(self.db)) as db:
            return pn.Match.from_json(db.execute("SELECT record FROM games ORDER BY id DESC").fetchone()[0])


def open_page(browser, url, size):
    page = browser.new_page(viewport=size)
    page.goto(url)
    return page


def new_game(browser, server, rules, names):
    """The link of each person, and then the onlookers'."""
    lobby = open_page(browser, server.url, PHONE)
    lobby.get_by_label("Rules").select_option(rules)
    for seat, name in enumerate(names, 1):
        lobby.get_by_label(f"Seat {seat}").fill(name)
    lobby.get_by_role("button", name="Deal").click()
    expect(lobby.get_by_role("link")).to_have_count(1 + sum(map(bool, names)))
    assert lobby.locator("i").count() == 0
    return [server.url + link.get_attribute("href") for link in lobby.get_by_role("link").all()]


def story(match, seat):
    return [event.text for event in match.events(seat) if event.kind not in ("play", "give", "bury")]


def choose(page, action):
    with page.expect_response(re.compile("/move$")) as answer:
        if action.bid:
            page.get_by_label("Your bid").select_option(str(action))
            page.get_by_role("button", name="bid").click()
        elif action.card:
            # The next card covers all but this one's left edge.
            page.get_by_role("button", name=str(action.card)).first.click(position={"x": 10, "y": 30})
        else:
            words = re.sub(r"T(?=[SHDC])", "10", str(action)).translate(str.maketrans("SHDC", "♠♥♦♣"))
            page.get_by_role("button", name=words, exact=True).click()
    assert answer.value.ok, answer.value.text()


def check_what_is_sent(page, match, seat):
    sent = page.request.get(f"{page.url}/since/0").text()
    assert str(match.seed) not in sent
    assert json.loads(sent)["view"] == match.view(seat).to_dict()
    assert json.loads(sent)["events"] == [event.to_dict() for event in match.events(seat)]


def check_refusals(server, on_turn, waiting, onlooker):
    before = server.match()
    legal = {"action": str(before.deal.legal_actions()[0]), "steps": before.steps}
    for url, body, status in [
        (waiting.url, legal, 400),
        (onlooker.url, legal, 403),
        (f"{server.url}/play/unknown", legal, 404),
        (on_turn.url, legal | {"steps": before.steps - 1}, 409),
        (on_turn.url, legal | {"action": "bid 1"}, 400),
        (on_turn.url, "not JSON", 400),
    ]:
        assert on_turn.request.post(f"{url}/move", data=body).status == status, (url, body)
    assert server.match() == before


def play_a_deal(browser, server, rules, names, screenshots):
    *links, onlookers = new_game(browser, server, rules, names)
    people = [seat for seat, name in enumerate(names) if name]
    sizes = dict(zip(people, (DESKTOP, PHONE), strict=True))
    pages = {seat: open_page(browser, link, sizes[seat]) for seat, link in zip(people, links, strict=True)}
    onlooker, pictured, restarted = open_page(browser, onlookers, DESKTOP), set(), False
    while len((match := server.match()).deals) == 1 and not match.is_over:
        seat, view, page = match.turn, match.view(match.turn), pages[match.turn]
        if len(view.tricks) >= 3 and not restarted:
            check_refusals(server, page, pages[sum(people) - seat], onlooker)
            server.kill()
            expect(page.get_by_role("alert")).not_to_be_empty()
            server.start()
            expect(page.get_by_role("alert")).to_be_empty()
            restarted = True
        expect(page.locator("#log p")).to_have_text(story(match, seat))
        expect(page.locator("#game")).to_have_attribute("data-steps", str(match.steps))
        check_what_is_sent(page, match, seat)
        moment = f"{rules}-{'phone' if sizes[seat] is PHONE else 'desktop'}-{view.phase}"
        if moment not in pictured and (view.phase != "play" or (view.trick and view.tricks)):
            page.wait_for_function("[...document.images].every(image => image.naturalWidth)")
            assert page.evaluate("document.documentElement.scrollWidth") <= sizes[seat]["width"]
            page.screenshot(path=screenshots / f"{moment}.png", full_page=True)
            pictured.add(moment)
        choose(page, RulePlayer().act(view))
    for seat, page in {**pages, None: onlooker}.items():
        expect(page.locator("#log p")).to_have_text(story(match, seat))
        assert page.locator("i").count() == 0
    expect(onlooker.locator("#seats b")).to_have_text(list(match.names))
    check_what_is_sent(onlooker, match, None)
    for context in browser.contexts:
        context.close()
    return restarted


def main(screenshots):
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder, "games.sqlite"))
        server.start()
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for rules, names in (("double-deck", ["Ann", "Zoë", "", ""]), ("two-handed", ["Ann", MARKUP])):
                # The server deals at random, and a deal that is conceded ends before the restart.
                assert any(play_a_deal(browser, server, rules, names, screenshots) for _ in range(20))
                print(f"{rules}: played a deal, through a restart")
        finally:
            server.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]))

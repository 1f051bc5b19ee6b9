"""The server's games, and the secrecy of each seat's cards."""

import asyncio
import json
from functools import partial
from pathlib import Path

import pytest

import pinochle as pn

SAMPLES = Path(__file__).parents[1] / "samples"
SHORT = {"base": "cutthroat", "game_deals": 2, "widow": 30}


class Table:
    def __init__(self, ask, players, **more):
        self.ask, self.answers = ask, []
        game = ask("games", {"players": players, **more})
        self.path = f"games/{game['id']}"
        self.tokens = {seat: ask(f"{self.path}/seats/{seat}")["token"] for seat in game["free_seats"]}

    @property
    def latest(self):
        return self.answers[-1][1] if self.answers else self.look(None)

    def look(self, seat):
        self.answers.append((seat, self.ask(self.path, token=self.tokens.get(seat), method="GET")))
        return self.answers[-1][1]

    def send(self, seat, route, status=200, **fields):
        body = {"steps": self.latest["steps"], **fields}
        answer = self.ask(f"{self.path}/{route}", body, status, token=self.tokens.get(seat))
        self.answers += [(seat, answer)] * (status == 200)
        return answer

    def play_deal(self):
        while (turn := self.latest["view"]["turn"]) is not None:
            if turn in self.tokens:
                seen = self.latest if self.latest["seat"] == turn else self.look(turn)
                self.send(turn, "actions", action=seen["view"]["legal_actions"][0])
            else:
                self.send(min(self.tokens), "advance")


@pytest.mark.parametrize("rules", ["five-player", "single-deck", "two-handed"])
def test_a_deal_alone_waits_on_its_score(ask, rules):
    table = Table(ask, ["person", *["good"] * (pn.Rules.named(rules).players - 1)], rules=rules, seed=1)
    table.play_deal()
    ended = table.send(0, "advance")
    assert (len(ended["sheet"]["lines"]), ended["events"][-1]["kind"]) == (1, "score")
    match = pn.Match.from_json(json.dumps(ask(f"{table.path}/file", token=table.tokens[0], method="GET")))
    assert (match.seed, match.view(0).to_dict()) == (1, ended["view"])
    assert table.send(0, "ready")["events"][0]["text"].startswith("Deal 2.")
    assert table.send(0, "undo")["view"]["turn"] == 0


def test_friends_see_only_their_own_cards_and_the_seed_only_at_the_end(ask):
    table = Table(ask, ["person", "person", "easy"], rules=SHORT)
    for _ in range(2):
        assert (
            ask(f"{table.path}/file", None, 403, token=table.tokens[0], method="GET")["code"] == "forbidden"
        )
        table.play_deal()
        table.look(None)
        assert table.send(0, "ready")["view"]["is_over"]
        table.send(1, "ready")
    ask(f"{table.path}/file", None, 403, method="GET")
    record = ask(f"{table.path}/file", token=table.tokens[1], method="GET")
    everything = json.dumps([table.answers, ask("games", method="GET")])
    assert [each for each in (record["seed"], *table.tokens.values()) if each in everything] == []
    match = pn.Match(
        pn.Match.from_json(json.dumps(record)).players,
        rules=pn.Rules.from_dict(SHORT),
        seed=int(record["seed"]),
    )
    actions = iter([action for deal in record["deals"] for action in deal])
    for seat, answer in table.answers:
        while match.steps < answer["steps"]:
            if match.turn is None or (action := next(actions), match.turn not in table.tokens)[1]:
                match.step()
            else:
                match.apply(action)
        assert answer["view"] == match.view(seat).to_dict()
        assert answer["events"] == [
            each.to_dict() for each in match.events(seat) if each.deal == len(match.deals) - 1
        ]


def test_only_the_seat_on_turn_moves_and_only_once(ask):
    table = Table(ask, ["person", "person", "person"], rules=SHORT)
    assert table.send(None, "actions", 403, action="pass")["field"] == "Seat-Token"
    assert "turn of seat 1" in table.send(0, "actions", 422, action="pass")["message"]
    move = {"steps": 1, "action": "bid 25", "request_id": "tap"}
    assert table.send(1, "actions", **move) == table.send(1, "actions", **move)
    assert table.send(2, "actions", 409, steps=1, action="pass")["code"] == "conflict"
    table.send(1, "undo", 403)
    assert table.look(None)["view"]["actions"] == ["bid 25"]
    ask(f"{table.path}/hint", None, 403)
    ask(f"{table.path}/hint", None, 422, token=table.tokens[0])
    ask(f"{table.path}/review", None, 409, token=table.tokens[0])
    ask(table.path, None, 403, method="DELETE")
    ask(table.path, token=table.tokens[2], method="DELETE")
    assert ask("games", method="GET") == []


def test_a_seat_is_taken_once(ask):
    path = "games/" + ask("games", {"players": ["person", "person", "good"], "rules": SHORT})["id"]
    mine = {"token": "a" * 32}
    assert ask(f"{path}/seats/0", mine) == ask(f"{path}/seats/0", mine) == {"seat": 0, **mine}
    for seat, body in [(0, {}), (1, mine), (2, {}), (9, {})]:
        ask(f"{path}/seats/{seat}", body, 409)
    assert ask(path, method="GET")["free_seats"] == [1]


def test_a_hint_and_a_review(ask):
    table = Table(ask, ["good", "person", "good"], rules=SHORT, seed=1)
    table.send(1, "actions", action="bid 300")
    table.send(1, "advance")
    view = pn.View.from_dict(table.look(1)["view"])
    assert ask(f"{table.path}/hint", token=table.tokens[1]) == pn.hint(view, seed=0).to_dict()
    for action in ("trump S", "concede"):
        table.send(1, "actions", action=action)
    note = ask(f"{table.path}/review", token=table.tokens[1])[0]
    assert (note["action"], note["is_mistake"], note["trick"]) == ("bid 300", True, None)


@pytest.mark.parametrize(
    ("body", "field"),
    [({"players": ["good"] * 5}, "players"), ({"players": ["person"] * 5, "seed": 1}, "seed")],
)
def test_games_that_are_refused(ask, body, field):
    assert ask("games", body, 422)["field"] == field


@pytest.mark.parametrize("name", ["saved-game-v1.json", "saved-game-v2.json"])
def test_saved_games_come_in(ask, name):
    file = (SAMPLES / name).read_bytes()
    assert ask("games/import", file)["view"] == pn.Match.from_json(file).view(None).to_dict()


def test_a_computer_player_stops_thinking_when_the_caller_leaves(ask, monkeypatch):
    from starlette.requests import Request

    table = Table(ask, ["person", "strong"], rules="two-handed")
    monkeypatch.setattr(pn.Match, "step", lambda _: pn.simulate(10**12, threads=1, progress=False))
    monkeypatch.setattr(Request, "receive", property(lambda _: partial(asyncio.sleep, 0)))
    assert "stopped" in table.send(0, "advance", 429)["message"]
    assert table.look(0)["steps"] == 1


def test_a_deal_past_the_limit_is_not_begun(ask, monkeypatch):
    monkeypatch.setattr("pinochle._web.limits.DEALS_OF_A_GAME", 1)
    table = Table(ask, ["person", "good", "good"], rules=SHORT, seed=1)
    table.play_deal()
    assert table.send(0, "ready", 422)["code"] == "too_large"


def test_a_file_cannot_ask_for_endless_thought(ask):
    match = pn.Match([None, pn.players.SearchPlayer(effort=10**7)], rules="two-handed")
    assert ask("games/import", match.to_json().encode(), 422)["code"] == "too_large"

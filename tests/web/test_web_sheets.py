"""The server's score sheets."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pinochle as pn

SAMPLES = Path(__file__).parents[1] / "samples"
DEAL = {"bidder": 3, "partner": 1, "bid": 50, "meld": [2, 10, 4, 15, 0], "trick_points": [31, None]}


@pytest.fixture
def sheet(ask):
    return "sheets/" + ask("sheets", {"names": ["Ann", "Bob", "Cy", "Di", "<b>Ed"]})["id"]


def test_deals_corrections_adjustments_and_undo(ask, sheet):
    added = ask(f"{sheet}/deals", {"revision": 1, "figures": DEAL})
    assert added["totals"] == [25, 56, 25, 56, 25]
    assert "<b>Ed" in added["lines"][0]["text"]
    figures = added["lines"][0]["figures"] | {"bid": 60}
    assert ask(f"{sheet}/deals/0", {"revision": 2, "figures": figures}, method="PUT")["totals"][1] == -60
    assert ask(f"{sheet}/adjustments", {"revision": 3, "points": [-5, 0, 0, 0, 0]})["totals"][0] == 20
    assert ask(f"{sheet}/undo", {"revision": 4})["totals"][0] == 25
    ask(f"{sheet}/names", {"revision": 5, "names": list("ABCDE")}, method="PUT")
    assert ask("sheets", method="GET")[0]["columns"][1] == {"name": "B", "seat": 1, "total": -60}


def test_a_refused_change_changes_nothing(ask, sheet):
    before = ask(sheet, method="GET")
    assert ask(f"{sheet}/deals", {"revision": 1, "figures": DEAL | {"bid": 7}}, 422)["field"] == "bid"
    assert ask(f"{sheet}/deals", {"revision": 1, "figures": DEAL | {"bid": 50.5}}, 422)["field"] == "bid"
    ask(f"{sheet}/adjustments", {"revision": 1, "points": [1]}, 422)
    ask(f"{sheet}/undo", {"revision": 1}, 422)
    assert ask(sheet, method="GET") == before


def test_a_preview_lays_out_the_form(ask, sheet):
    assert ask(f"{sheet}/preview", {})["problem"]["field"] == "bidder"
    preview = ask(f"{sheet}/preview", DEAL)
    assert preview["form"]["trick_points"] == ["Di + Bob", "The defenders"]
    assert "made the bid of 50" in preview["text"]
    assert "trick_points" not in ask(f"{sheet}/preview", {"conceded": True})["form"]


@pytest.mark.parametrize("request_id", ["tap", None])
def test_a_repeated_request_adds_a_deal_once(client, ask, sheet, request_id):
    body = {"revision": 1, "figures": DEAL, "request_id": request_id}
    with ThreadPoolExecutor(6) as pool:
        statuses = sorted(
            pool.map(lambda _: client.post(f"/api/{sheet}/deals", json=body).status_code, range(6))
        )
    assert statuses == [200, *[200 if request_id else 409] * 5]
    assert len(ask(sheet, method="GET")["lines"]) == 1


def test_a_repeated_request_starts_one_sheet(ask):
    assert ask("sheets", {"request_id": "tap"}) == ask("sheets", {"request_id": "tap"})
    assert len(ask("sheets", method="GET")) == 1


def test_another_request_with_the_same_id_is_not_taken_for_a_repeat(ask, sheet):
    first = {"revision": 1, "figures": DEAL, "request_id": "1"}
    ask(f"{sheet}/deals", first)
    ask(f"{sheet}/deals", first | {"figures": DEAL | {"bid": 51}}, 409)
    assert len(ask(f"{sheet}/deals", first | {"revision": 2})["lines"]) == 2
    for rules in ("cutthroat", "two-handed"):
        assert ask("sheets", {"rules": rules, "request_id": "1"})["game"] == rules


def test_the_second_of_two_corrections_is_told_of_the_first(ask, sheet):
    ask(f"{sheet}/deals", {"revision": 1, "figures": DEAL})
    first, second = (
        {"revision": 2, "figures": DEAL | {"bid": bid}, "request_id": str(bid)} for bid in (51, 52)
    )
    ask(f"{sheet}/deals/0", first, method="PUT")
    assert ask(f"{sheet}/deals/0", second, 409, method="PUT")["code"] == "conflict"
    assert ask(sheet, method="GET")["deals"][0]["bid"] == 51


def test_another_phone_hears_of_a_change(ask, sheet):
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(ask, f"{sheet}?seen=1", method="GET")
        added = ask(f"{sheet}/deals", {"revision": 1, "figures": DEAL})
        assert waiting.result() == added


@pytest.mark.parametrize("name", ["score-sheet-v1.json", "score-sheet-v2.json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_files_come_in_and_go_out(ask, client, name, encoding):
    text = (SAMPLES / name).read_text("utf-8")
    id = ask("sheets/import", text.encode(encoding))["id"]
    assert client.get(f"/api/sheets/{id}/file").text == pn.ScoreSheet.from_json(text).to_json()
    assert "score sheet" in ask("sheets/import", pn.Deal(seed=1).to_json().encode(), 422)["message"]


def test_limits(ask, sheet, monkeypatch):
    from pinochle._web import limits

    monkeypatch.setattr(limits, "LINES_OF_A_SHEET", 1)
    monkeypatch.setitem(limits.KEPT, "sheet", 1)
    ask(f"{sheet}/deals", {"revision": 1, "figures": DEAL})
    assert "at most 1 lines" in ask(f"{sheet}/deals", {"revision": 2, "figures": DEAL}, 422)["message"]
    assert "at most 1 score sheets" in ask("sheets", {}, 422)["message"]
    ask(sheet, method="DELETE")
    assert ask(sheet, None, 404, method="GET")["code"] == "not_found"
    assert ask("sheets", {})["revision"] == 1

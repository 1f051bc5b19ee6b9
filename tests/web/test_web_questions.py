"""The server's answers about a hand and about rules are the library's."""

import pytest

import pinochle as pn

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
HOUSE = {"base": "double-deck", "melds": {"pinochle": [15, 30, 45, 60]}}


def test_meld(ask):
    assert ask("meld", {"hand": HAND, "trump": "spades"}) == pn.score_meld(HAND, "S").to_dict()
    assert ask("meld", {"hand": ["KS", "QS"], "trump": None, "rules": "cutthroat"})["total"] == 2
    assert ask("meld", {"hand": "QS JD", "trump": "H", "rules": HOUSE})["total"] == 15


@pytest.mark.parametrize(
    ("path", "body", "field", "words"),
    [
        ("meld", {"hand": "AS ZZ", "trump": "S"}, "hand", "ZZ"),
        ("meld", {"hand": "9S", "trump": "S"}, "hand", "9S"),
        ("meld", {"hand": "AS", "trump": "X"}, "trump", "'X'"),
        ("meld", {"hand": "AS"}, "trump", "required"),
        ("meld", {"hand": "AS", "trump": "S", "rules": {"min_bid": -1}}, "min_bid", "-1"),
        ("meld", {"hand": "AS", "trump": "S", "rules": "pyproject.toml"}, "rules", "pyproject.toml"),
        ("meld", {"hand": "AS", "trump": "S", "rules": {"base": "pyproject.toml"}}, "base", "pyproject.toml"),
        ("strength", {"hand": HAND, "samples": 10**9}, "samples", "20000"),
        ("strength", {"hand": HAND, "threads": 8}, "threads", "not permitted"),
        ("strength", {"hand": HAND, "bids": "70"}, "bids", "70"),
        ("strength", {"hand": HAND, "rules": {"max_bid": 10**6, "bid_steps": [[0, 1]]}}, "max_bid", "5,000"),
        ("hint", {"view": {}}, "view", "rules"),
        ("hint", {"view": {}, "effort": 10**9}, "effort", "50000"),
    ],
)
def test_a_refusal_names_the_field(ask, path, body, field, words):
    refusal = ask(path, body, 422)
    assert refusal["field"] == field
    assert words in refusal["message"]


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("meld", {"hand": "AS ZZ", "trump": "S"}, "notation"),
        ("meld", {"hand": "AS"}, "missing"),
        ("strength", {"hand": HAND, "threads": 8}, "unknown_name"),
        ("strength", {"hand": HAND, "samples": 0}, "out_of_range"),
        ("count", {"hand": "AS " * 1000}, "too_large"),
        ("rules", {"name": " ", "rules": "cutthroat"}, "missing"),
    ],
)
def test_a_refusal_has_the_code_that_the_library_would_give(ask, path, body, code):
    assert ask(path, body, 422)["code"] == code


def test_counting_takes_cards_or_names_and_unfinished_text(ask):
    counted = ask("count", {"hand": HAND})
    assert [score["total"] for score in counted["scores"].values()] == [
        pn.meld_points(HAND, s) for s in pn.Suit
    ]
    assert [meld["title"] for meld in counted["scores"]["S"]["melds"]] == ["Run", "Marriage", "Pinochle"]
    assert ask("count", {"hand": "run, pinochle", "trump": "S"})["hand"] == "AS TS KS QS JS JD"
    assert ask("count", {"hand": ""})["hand"] == ""
    assert ask("count", {"hand": "AS Z"})["problem"]["span"] == [3, 4]


@pytest.mark.parametrize("bids", ["44 pass", [44, "pass"], ["bid 44", "pass"]])
def test_strength_after_bids(ask, bids):
    expected = pn.hand_strength(pn.View.from_table(HAND, ["bid 44", "pass"], dealer=2), 64, seed=1)
    answer = ask("strength", {"hand": HAND, "bids": bids, "samples": 64, "seed": 1})
    assert answer.items() >= expected.to_dict().items()
    assert (answer["advice"], answer["hint"]) == (expected.advice(), expected.hint().to_dict())
    assert answer["chances"]["S"]["60"] == expected["S"].chance(60)


def test_hint_and_exchange(ask):
    view = pn.Deal(seed=7).view(1)
    expected = pn.hint(view, effort=200, seed=1)
    assert ask("hint", {"view": view.to_dict(), "effort": 200, "seed": 1}) == expected.to_dict()
    twenty = f"{HAND} AH KS QD JH TD"
    choices = pn.best_discards(twenty, "S", bid=60, top=5, effort=500, seed=1)
    answer = ask("exchange", {"hand": twenty, "trump": "S", "bid": 60, "effort": 500, "seed": 1})
    assert answer == {"step": "bury", "choices": [choice.to_dict() for choice in choices]}


@pytest.mark.parametrize(("rules", "ranks"), [("five-player", "ATKQJ"), ("two-handed", "ATKQJ9")])
def test_the_page_is_told_the_deck(ask, rules, ranks):
    assert ask("table", {"rules": rules})["deck"] == [[rank + suit for rank in ranks] for suit in "SHDC"]


def test_house_rules_are_saved_by_name_and_never_replaced_unasked(ask, client, tmp_path):
    saved = ask("rules", {"name": "Friday", "rules": HOUSE})
    assert ask("rules", {"name": "Friday", "rules": HOUSE}) == saved
    assert ask("rules", {"name": "friday ", "rules": "cutthroat"}, 409)["field"] == "name"
    (entry,) = ask("rules", method="GET")["saved"]
    (tmp_path / "house.toml").write_bytes(
        client.post("/api/rule-file", json={"rules": entry["rules"]}).content
    )
    assert pn.Rules.load(tmp_path / "house.toml") == pn.Rules.from_dict(HOUSE)
    ask("rules", {"name": "Friday", "rules": "cutthroat", "replacing": saved["id"]})
    assert [each["rules"]["players"] for each in ask("rules", method="GET")["saved"]] == [3]
    ask(f"rules/{saved['id']}", method="DELETE")
    assert ask("rules", method="GET") == {"presets": list(pn.Rules.presets()), "saved": []}
    assert ask("schema", method="GET") == pn.Rules.schema()

"""Files that releases 1.0 (v1) and 1.1 (v2) wrote, with the figures that those releases gave for them."""

import json
from pathlib import Path

import pytest

import pinochle as pn
from pinochle.players import LearnedPlayer

SAMPLES = Path(__file__).parents[1] / "samples"
DOUBLE = pn.Rules.named("double-deck")
# Those releases had no meld bids where cards were passed, or the least bid was not 50.
PASSING, FROM_51 = DOUBLE.replace(passing=3, meld_bids=0), DOUBLE.replace(min_bid=51, meld_bids=0)


def opened(kind, name):
    first = kind.from_json((SAMPLES / name).read_bytes())
    assert json.loads(first.to_json())["version"] == 3
    assert kind.from_json(first.to_json()).to_json() == first.to_json()
    return first


@pytest.mark.parametrize(
    ("name", "rules", "points"),
    [
        ("deal-double-house-v1.json", DOUBLE.replace(target=350, min_meld=0), (100, 51)),
        ("deal-double-passing-v2.json", PASSING, (106, 0)),
    ],
)
def test_a_deal(name, rules, points):
    deal = opened(pn.Deal, name)
    assert (deal.rules, deal.score.points[:2]) == (rules, points)


@pytest.mark.parametrize(
    ("name", "rules"), [("score-sheet-double-51-v1.json", FROM_51), ("score-sheet-double-v2.json", DOUBLE)]
)
def test_a_sheet(name, rules):
    sheet = opened(pn.ScoreSheet, name)
    assert (sheet.rules, sheet.totals, sheet.names) == (rules, (130, -9, 130, -9), tuple("ABCD"))
    assert sheet.lines == sheet.deals


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("saved-game-double-house-v1.json", DOUBLE.replace(target=350)),
        ("saved-game-double-house-v2.json", DOUBLE.replace(target=350, min_meld=0)),
        ("saved-game-double-51-v2.json", FROM_51),
    ],
)
def test_a_saved_game(name, rules):
    match, record = opened(pn.Match, name), json.loads((SAMPLES / name).read_bytes())
    assert (match.rules, list(map(str, match.deal.actions))) == (rules, record["deals"][-1])
    assert match.view(0).hand == pn.Hand("ATTKKQQJJ.KKKQQ.TTKQ.TK")
    if record["version"] == 2:
        assert [player.signals for player in match.players[1:]] == [None, True, False]


def test_a_player_who_was_told_to_signal_still_counts_from_the_least_bid():
    rules, shown = opened(pn.Match, "saved-game-double-51-v2.json").rules, 0
    for seed in range(200):
        view = pn.Deal(seed=seed, dealer=3, rules=rules).view(0)
        if 53 <= (bid := LearnedPlayer(signals=True).act(view).bid or 0) < 59:
            assert pn.meld_points(view.hand, None, rules=rules) // 10 == bid - 51
            shown += 1
    assert shown > 5


@pytest.mark.parametrize("name", ["double-deck-v1.toml", "double-deck-v2.toml"])
def test_a_printed_preset_is_still_that_preset(name):
    assert pn.Rules.load(SAMPLES / name) == DOUBLE


@pytest.mark.parametrize("preset", pn.Rules.presets())
def test_any_preset_without_the_newer_options_is_still_that_preset(preset):
    older = json.loads((SAMPLES / "deal-v2.json").read_bytes())["rules"]
    options = {name: value for name, value in pn.Rules.named(preset).to_dict().items() if name in older}
    record = {"format": "pinochle-score-sheet", "version": 2, "rules": options, "names": [], "deals": []}
    assert (
        pn.Rules.from_dict(options).name == pn.ScoreSheet.from_json(json.dumps(record)).rules.name == preset
    )
    with pytest.raises(pn.RulesError, match="lacks meld_bids"):
        pn.ScoreSheet.from_json(json.dumps(record | {"version": 3, "adjustments": []}))

"""Scores and the end of a game, in words."""

import re

import pytest
from generators import finished_deal, random_rules, random_stock_rules

import pinochle as pn

DEAL = {"bidder": 0, "bid": 55, "meld": [30, 22], "trick_points": [28, None]}
THROWN_IN = {"conceded": True, "trick_points": None}
MOON = {"moon": True, "trick_points": [50, 0]}


def scored(options, figures):
    return pn.score_deal(**DEAL | figures, rules=pn.Rules.named("double-deck").replace(**options))


@pytest.mark.parametrize(
    ("options", "figures", "said"),
    [
        (
            {},
            {},
            "Us made the bid of 55 with 30 meld + 28 in tricks = 58.\nThem scored 22 meld + 22 in tricks",
        ),
        ({}, {"bid": 60}, "Us went set and lost 60: 30 meld + 28 in tricks = 58 did not reach the bid."),
        (
            {},
            {"bidder": 1, "meld": [0, 90]},
            "Them made the bid of 55 with 90 meld + 22 in tricks = 112.\nUs",
        ),
        (
            {},
            THROWN_IN,
            "Us conceded the bid of 55 and lost 55; 30 meld did not count.\nThem scored 22 meld.",
        ),
        ({"concede_bonus": 25}, THROWN_IN, "Them scored 22 meld + 25 for the concession = 47."),
        ({"round_up_from": 7}, {}, "30 meld + 30 in tricks (rounded from 28) = 60."),
        ({"moon": 500}, MOON, "Us shot the moon and scored 500, in place of meld and tricks."),
        ({"moon": 500}, MOON, "Them scored nothing, since the moon was made; 22 meld did not count."),
        ({"moon": 25, "moon_adds": True}, MOON, "25 for the moon + 30 meld + 50 in tricks = 105."),
        ({"moon": 25}, {"moon": True}, "Us missed the moon, since another side won a trick, and lost 55;"),
        ({"all_pass": "redeal"}, dict.fromkeys(DEAL), "The cards were thrown in"),
    ],
)
def test_who_made_what(options, figures, said):
    score = scored(options, figures)
    assert said in score.explain(["Us", "Them"])
    assert score.explain(brief=True) == ""


@pytest.mark.parametrize(
    ("options", "figures", "said"),
    [
        (
            {},
            {"meld": [30, 16]},
            "Them scored 22 in tricks; 16 meld did not count, being under the minimum of 20.",
        ),
        ({}, {"meld": [30, 16], **THROWN_IN}, "Them scored nothing; 16 meld did not count, being under the"),
        (
            {},
            {"meld": [18, 0], "trick_points": [50, 0]},
            "Us went set and lost 55: 18 meld is under the minimum",
        ),
        (
            {},
            {"meld": [90, 20], "trick_points": [19, None]},
            "lost 55: 19 in tricks is under the minimum of 20.",
        ),
        (
            {},
            {"trick_points": [31, 19]},
            "Them scored nothing: 19 in tricks is under the minimum of 20; 22 meld",
        ),
        ({"min_trick_points": 0, "meld_needs_trick": True}, {"trick_points": [50, 0]}, "must win a trick"),
    ],
)
def test_what_a_minimum_cost(options, figures, said):
    (line,) = scored(options, figures).explain(["Us", "Them"], brief=True).splitlines()
    assert said in line
    assert line in scored(options, figures).explain(["Us", "Them"])


def test_defenders_who_keep_their_own_meld_are_told_apart():
    text = scored({"defenders_share_meld": False}, {"meld": [30, 20, 0, 2]}).explain(list("ABCD"))
    assert text.endswith("B scored 20 meld + 22 in tricks = 42. D scored 2 meld + 22 in tricks = 24.")


def test_under_any_rules_the_sums_are_true_and_no_meld_vanishes_unexplained(rng):
    lost = 0
    for number in range(300):
        score = finished_deal(rng, (random_rules if number % 8 else random_stock_rules)(rng)).score
        if score.bidder is None and not any(score.trick_points):
            continue
        lines = score.explain().split("\n")
        for side in score.sides:
            (line,) = (line for line in lines if line.startswith(f"Seat {side[0]}"))
            for parts, total in re.findall(
                r"(\d+ [^=:.]*)= (\d+)", re.sub(r"\(.*?\)|bid of \d+|Seat \d|lost \d+", "", line)
            ):
                assert sum(map(int, re.findall(r"\d+", parts))) == int(total), line
            figures = re.findall(r"\d+", line.replace("nothing", "0"))
            assert all(str(abs(score.points[seat])) in figures for seat in side), line
            if score.points[side[0]] < score.meld[side[0]] and side != score.bidding_side:
                lost += 1
                assert "did not count" in line
    assert lost > 20


@pytest.mark.parametrize(
    ("options", "bid", "said"),
    [
        ({"target": 58}, 55, "Us win with 58."),
        ({"target": 50}, 50, "Us win with 58."),
        ({"game_deals": 1}, 60, "Them win with 44, after 1 deal."),
        ({"game_deals": 3}, 55, "The game ends after 2 more deals."),
        ({"mercy": 60}, 60, "Them win with 44, since a total has sunk to -60."),
        ({"mercy": 61}, 60, "The game ends when a total reaches 500, or when a total sinks to -61."),
        ({"must_bid_to_win": True, "target": 40}, 60, "A total has reached 40, but only a made bid wins."),
    ],
)
def test_how_a_game_stands(options, bid, said):
    sheet = pn.ScoreSheet(rules=pn.Rules.named("double-deck").replace(**options), names=["Us", "Them"])
    sheet.add(scored(options, {"bid": bid}))
    assert sheet.explain().startswith(said)
    assert pn.ScoreSheet.from_json(sheet.to_json()) == sheet


@pytest.mark.parametrize("options", [{"partner": "first-ace"}, {"defenders_share_meld": False}])
def test_teams_have_names_only_where_their_members_always_score_alike(options):
    with pytest.raises(pn.RulesError, match="need 4 names, got"):
        pn.ScoreSheet(rules=pn.Rules.named("double-deck").replace(**options), names=["Us", "Them"])


def test_a_meld_in_words():
    score = pn.score_meld("QS JD " * 5 + "KH QH", "H", rules="triple-deck")
    assert [meld.title for meld in score.melds] == ["Royal marriage", "Quintuple pinochle"]
    assert str(score.melds[0]) == "Royal marriage (KH QH): 4"
    assert str(score).splitlines()[::2] == [str(score.melds[0]), "Total: 98"]

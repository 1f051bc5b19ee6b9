"""How a set, a concession and a moon are paid, how a game ends, and what is said of each."""

import pytest
import reference
from generators import random_rules

import pinochle as pn

DOUBLE = pn.Rules.named("double-deck")
SET = {"bidder": 0, "bid": 55, "meld": [24, 32], "trick_points": [30, 20]}
CONCEDED = SET | {"conceded": True, "trick_points": None}
MOON = SET | {"moon": True, "trick_points": [50, 0]}


@pytest.mark.parametrize(
    ("options", "deal", "points", "said"),
    [
        ({"set_penalty": 0}, SET, (0, 52), "Us went set and lost nothing"),
        ({"set_penalty": 200}, SET, (-110, 52), "lost 110 (twice the bid)"),
        ({"set_penalty": 200}, CONCEDED, (-55, 32), "and lost 55;"),
        ({"set_penalty": 50}, CONCEDED, (-28, 32), "lost 28 (half the bid)"),
        ({"set_share": 50}, SET, (-55, 80), "32 meld + 20 in tricks + 28 as a share of the bid = 80"),
        ({"set_share": 110, "round_up_from": 9}, CONCEDED, (-55, 102), "32 meld + 70 as a share"),
        ({"set_share": 100}, SET | {"bid": 54}, (54, 52), "Them scored 32 meld + 20 in tricks = 52"),
        ({"set_bonus": 7}, CONCEDED, (-55, 32), "Them scored 32 meld."),
        (
            {"set_bonus": 7},
            SET | {"bid": 70, "trick_points": [40, 10]},
            (-70, 7),
            "7 for the set: 10 in tricks",
        ),
        ({"concede_meld": False}, CONCEDED, (-55, 0), "32 meld did not count, since none does in a conceded"),
        ({"concede_meld": False, "concede_bonus": 9}, CONCEDED, (-55, 9), "9 for the concession; 32 meld"),
        ({"moon": 300, "moon_spares_meld": True}, MOON, (300, 32), "32 meld (spared by the moon)"),
        ({"moon": 300, "moon_spares_meld": True}, MOON | {"meld": [0, 8]}, (300, 0), "under the minimum"),
        ({"moon": 300, "set_share": 100, "set_bonus": 7}, MOON, (300, 0), "since the moon was made"),
        (
            {"moon": 300, "set_penalty": 0, "set_share": 100, "set_bonus": 7},
            SET | {"moon": True},
            (-300, 114),
            "+ 55 as a share of the bid + 7 for the set = 114",
        ),
    ],
)
def test_what_a_deal_pays(options, deal, points, said):
    score = pn.score_deal(**deal, rules=DOUBLE.replace(**options))
    assert score.points == points * 2
    assert said in score.explain(["Us", "Them"])


@pytest.mark.parametrize("percent", [1, 33, 999, 1000])
@pytest.mark.parametrize("bid", [151, 999_999, 1_000_000])
def test_percentages_are_exact_up_to_the_limits(percent, bid):
    rules = pn.Rules(max_bid=10**6, set_penalty=percent, set_share=percent, round_up_from=5)
    points = pn.score_deal(bidder=0, bid=bid, meld=[0] * 5, trick_points=[50, 0], rules=rules).points
    assert points[:2] == (bid * percent // -100, -10 * (bid * percent // -1000))


def test_a_redeal_pays_nobody():
    rules = DOUBLE.replace(all_pass="redeal", set_bonus=7)
    assert pn.score_deal(bidder=None, rules=rules).points == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("options", "deal", "winners", "said"),
    [
        ({"moon": 10, "moon_wins": True}, MOON, (0, 2), "Us win, since a made moon wins the game."),
        ({"moon": 10, "moon_wins": True}, SET | {"moon": True}, (), "or when a moon is made."),
        ({"win_by_lead": 107}, SET, (1, 3), "Them win with 52, since a lead of 107 wins."),
        ({"win_by_lead": 108}, SET, (), "or when a side leads by 108."),
        ({"game_deals": 1}, SET | {"bid": 50, "meld": [24, 34]}, (0, 1, 2, 3), "Us and Them win with 54"),
        (
            {"game_deals": 1, "play_on_ties": True},
            SET | {"bid": 50, "meld": [24, 34]},
            (),
            "Us and Them tie with 54, so another deal is played.",
        ),
        ({"game_deals": 1, "play_on_ties": True}, SET, (1, 3), "Them win with 52, after 1 deal."),
    ],
)
def test_how_a_game_ends(options, deal, winners, said):
    sheet = pn.ScoreSheet(rules=DOUBLE.replace(**options), names=["Us", "Them"])
    sheet.add(pn.score_deal(**deal, rules=sheet.rules))
    assert sheet.winners == winners
    assert said in sheet.explain()


def test_partners_of_one_deal_are_opponents_in_a_tie_and_a_redeal_does_not_break_it():
    rules = pn.Rules(target=50, play_on_ties=True, bidder_goes_out=True, all_pass="redeal")
    sheet = pn.ScoreSheet(rules=rules)
    sheet.adjust([0, 40, 0, 0, 0])
    sheet.add(
        pn.score_deal(bidder=0, partner=2, bid=50, meld=[20, 0, 0, 0, 0], trick_points=[30, 20], rules=rules)
    )
    sheet.add(pn.score_deal(bidder=None, rules=rules))
    assert (sheet.totals, sheet.winners) == ((50, 60, 50, 20, 20), ())


def test_games_with_adjustments_end_as_in_the_reference(rng):
    ended_by = []
    for _ in range(150):
        rules = random_rules(rng, target=rng.randint(20, 120))
        sheet, lines, options = pn.ScoreSheet(rules=rules), [], rules.to_dict()
        while not sheet.winners and len(lines) < 8:
            if rng.random() < 0.4:
                sheet.adjust([rng.choice([-30, 0, 30]) for _ in sheet.teams or range(rules.players)])
                lines.append((sheet.lines[-1].points, None, False, False))
            else:
                bidder, moon = rng.randrange(rules.players), rules.moon > 0 and rng.random() < 0.3
                tricks = [None if seat == bidder else 0 for seat in range(rules.players)]
                meld = [rng.choice([0, 20]) for _ in tricks]
                bid = rules.stuck_bid if rules.all_pass == "dealer" and rules.stuck_bid else rules.min_bid
                score = pn.score_deal(
                    bidder=bidder, bid=bid, meld=meld, trick_points=tricks, moon=moon, rules=rules
                )
                sheet.add(score)
                lines.append((score.points, list(score.bidding_side), score.made, moon))
            assert list(sheet.winners) == reference.winners(lines, options), rules
            ended_by.append(sheet.explain())
        assert pn.ScoreSheet.from_json(sheet.to_json()) == sheet
    for cause in ("made moon wins", "a lead of", "another deal is played", "has sunk", "after"):
        assert any(cause in text for text in ended_by), cause


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"moon_wins": True}, "moon_wins"),
        ({"moon_spares_meld": True}, "moon_spares_meld"),
        ({"no_marriage_meld": True, "concede_meld": False}, "concede_meld"),
        ({"set_penalty": -1}, "set_penalty"),
        ({"set_share": 1001}, "set_share"),
        ({"win_by_lead": 0.5}, "win_by_lead"),
    ],
)
def test_contradictions_and_figures_out_of_range_are_refused_by_name(options, field):
    with pytest.raises(pn.RulesError, match=field) as refusal:
        DOUBLE.replace(**options)
    assert refusal.value.field == field

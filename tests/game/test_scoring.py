"""The score of a deal played at a real table."""

import json
import pickle

import pytest
import reference
from generators import random_rules

import pinochle as pn

FIVE = pn.Rules.named("five-player")
EXAMPLE = {
    "bidder": 0,
    "partner": 2,
    "bid": 55,
    "meld": [25, 4, 6, 0, 10],
    "trick_points": [20, 5, 10, 5, 10],
}


def five_player(**changes):
    return pn.score_deal(**EXAMPLE | changes)


def double_deck(meld, trick_points=None, **changes):
    deal = {"bidder": 0, "partner": 2, "bid": 50, "meld": meld, "trick_points": trick_points}
    return pn.score_deal(**deal | changes, rules="double-deck")


def test_each_member_scores_the_whole_sum():
    result = five_player()
    assert (result.points, result.made, result.conceded) == ((61, 34, 61, 34, 34), True, False)
    assert (result.bidder, result.partner, result.bid, result.bidding_side) == (0, 2, 55, (0, 2))
    assert (result.meld, result.trick_points) == ((25, 4, 6, 0, 10), (20, 5, 10, 5, 10))


def test_exactly_the_bid_is_made_and_one_short_is_set():
    assert five_player(bid=61).points == (61, 34, 61, 34, 34)
    assert (five_player(bid=62).points, five_player(bid=62).made) == ((-62, 34, -62, 34, 34), False)


def test_a_bidder_alone_faces_all_the_rest():
    result = five_player(partner=None, bid=45)
    assert (result.points, result.bidding_side) == ((45, 50, 50, 50, 50), (0,))


def test_conceding_loses_the_bid_and_leaves_the_others_their_meld():
    result = five_player(conceded=True, trick_points=None)
    assert (result.points, result.made, result.trick_points) == ((-55, 14, -55, 14, 14), False, (0,) * 5)


def test_defenders_who_keep_their_own_meld():
    assert five_player(rules=FIVE.replace(defenders_share_meld=False)).points == (61, 24, 61, 20, 30)


def test_in_cutthroat_every_seat_is_a_side_and_needs_a_counter():
    result = pn.score_deal(bidder=1, bid=20, meld=[8, 6, 12], trick_points=[0, 20, 5], rules="cutthroat")
    assert result.points == (0, 26, 17)


def test_the_least_meld_is_tested_on_the_sum_of_a_side():
    assert double_deck([10, 10, 10, 10], [30, 20, 0, 0]).points == (50, 40, 50, 40)
    assert double_deck([10, 10, 10, 9], [30, 20, 0, 0]).points == (50, 20, 50, 20)
    assert double_deck([19, 20, 0, 0], [50, 0, 0, 0]).points == (-50, 0, -50, 0)


def test_too_few_trick_points_score_nothing_and_set_the_bidder():
    assert double_deck([100, 30, 0, 0], [19, 31, 0, 0]).points == (-50, 61, -50, 61)
    assert double_deck([100, 30, 0, 0], [31, 19, 0, 0]).points == (131, 0, 131, 0)


def test_conceding_waives_the_trick_points_but_not_the_meld():
    assert double_deck([0, 20, 0, 0], conceded=True).points == (-50, 20, -50, 20)
    assert double_deck([0, 19, 0, 0], conceded=True).points == (-50, 0, -50, 0)


def test_fixed_sides_need_no_partner_named():
    result = double_deck([0, 30, 0, 0], [10, 20, 10, 10], bidder=3, partner=None)
    assert (result.partner, result.bidding_side, result.points) == (1, (1, 3), (20, 60, 20, 60))


def random_table_score(rng, options):
    players = options["players"]
    referee = reference.Referee([[]] * players, [], 0, options)
    bidder = rng.randrange(players)
    partners = {
        "first-ace": [None, *referee.others_from(bidder)],
        "left-neighbour": [None, referee.left_of(bidder)],
        "fixed": [referee.left_of(bidder, options["teams"])],
        "called-left": [None, *referee.others_from(bidder)],
        "called-right": [None, *referee.others_from(bidder)],
        "none": [None],
    }
    total = reference.total_trick_points(options)
    cuts = sorted(rng.randint(0, total) for _ in range(players - 1))
    conceded = rng.random() < 0.2
    return {
        "bidder": bidder,
        "partner": rng.choice(partners[options["partner"]]),
        "bid": rng.choice(referee.legal_bids()),
        "meld": [rng.choice([0, 2, 4, 10, 20, 40]) for _ in range(players)],
        "trick_points": [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)],
        "conceded": conceded,
    }


def test_random_options_agree_with_the_reference(rng):
    for _ in range(100):
        rules = random_rules(rng)
        options = rules.to_dict()
        for _ in range(10):
            deal = random_table_score(rng, options)
            result = pn.score_deal(**deal | ({"trick_points": None} if deal["conceded"] else {}), rules=rules)
            assert (list(result.points), result.made) == reference.score_deal(**deal, options=options), rules
            assert list(result.bidding_side) == reference.bidding_side(
                deal["bidder"], deal["partner"], options
            )


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"trick_points": [20, 5, 10, 5, 9]}, "50"),
        ({"trick_points": [30, 30, -10, 0, 0]}, "-10"),
        ({"trick_points": [25, 25, 0]}, "trick.points"),
        ({"trick_points": None}, "trick.points"),
        ({"conceded": True}, "conceded"),
        ({"bidder": 5}, "bidder"),
        ({"bidder": -1}, "bidder"),
        ({"partner": 5}, "partner"),
        ({"partner": 0}, "partner"),
        ({"bid": 39}, "39"),
        ({"bid": 501}, "501"),
        ({"meld": [25, 4, 6, 0]}, "meld"),
        ({"meld": [25, 4, 6, 0, -2]}, "meld"),
        ({"meld": [25, 4, 6, 0, 2**31]}, "meld"),
        ({"trump": "X"}, "'X'"),
        ({"rules": FIVE.replace(partner="none")}, "partner"),
        ({"rules": FIVE.replace(partner="left-neighbour")}, "partner"),
        ({"rules": FIVE.replace(bid_steps=[(0, 10)])}, "55"),
    ],
)
def test_what_cannot_be_is_refused(changes, named):
    with pytest.raises(pn.PinochleError, match=named):
        five_player(**changes)


def test_an_opponent_cannot_be_a_fixed_partner():
    with pytest.raises(pn.PinochleError, match="partner"):
        double_deck([20] * 4, [20, 10, 10, 10], partner=1)


@pytest.mark.parametrize(
    "changes", [{"bid": 55.5}, {"bidder": "0"}, {"meld": 25}, {"meld": "25460"}, {"conceded": "no"}], ids=str
)
def test_wrong_types_are_refused(changes):
    with pytest.raises(TypeError, match=next(iter(changes))):
        five_player(**changes)


def test_a_score_is_an_immutable_value():
    result = five_player(trump="H")
    assert result.trump is pn.Suit.HEARTS
    assert {result, pickle.loads(pickle.dumps(result)), five_player(trump="♥")} == {result}
    assert result != five_player(trump="H", bid=56)
    with pytest.raises(AttributeError):
        result.made = False
    record = json.loads(json.dumps(result.to_dict()))
    assert record.items() >= (EXAMPLE | {"points": [61, 34, 61, 34, 34], "made": True, "trump": "H"}).items()

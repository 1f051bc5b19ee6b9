"""`hand_strength` and its results."""

import json
import math
import pickle
import re
import sys
from collections import Counter

import pytest
from generators import PRESETS, random_rules

import pinochle as pn
from pinochle import odds
from pinochle.players import RulePlayer

HAND = pn.Hand("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC")
NO_MARRIAGE = pn.Hand("AS TS KS KS JS AH TH JH 9H AD TD JD AC TC 9C")
TWENTY = HAND + "AH TH TD KD JH"


@pytest.fixture(scope="module")
def strength():
    return pn.hand_strength(HAND, samples=4000, seed=1)


def test_it_maps_suits_and_their_names(strength):
    assert list(strength) == list(pn.Suit)
    assert strength["S"] is strength["spades"] is strength["♠"] is strength[pn.Suit.SPADES] is strength.best
    assert [suit.trump for suit in strength.values()] == list(pn.Suit)
    assert "h" in strength
    assert "X" not in strength
    assert strength.after_widow is None


def test_the_parts_add_up(strength):
    for suit in strength.values():
        assert suit.total.mean == pytest.approx(
            suit.meld.mean + suit.partner_meld.mean + suit.trick_points.mean
        )
        assert suit.total.mean == suit.distribution.mean
        assert suit.total.samples == suit.distribution.count == strength.samples == 4000


def test_it_is_a_value(strength):
    copy = pickle.loads(pickle.dumps(strength))
    assert (copy, hash(copy)) == (strength, hash(strength))
    assert copy["H"].safe_bid(0.5) == strength["H"].safe_bid(0.5)
    assert strength != pn.hand_strength(HAND, samples=4000, seed=2)
    fields = json.loads(json.dumps(strength.to_dict(), allow_nan=False))
    assert fields["suits"]["S"] == fields["best"]
    assert fields["best"]["meld"]["mean"] == strength.best.meld.mean
    json.dumps(pn.hand_strength(HAND, samples=1).to_dict(), allow_nan=False)


def play_on(deal, trump):
    """The deal among rule players who never concede, or None if the rule player would."""
    deal = deal.copy()
    deal.apply(f"trump {trump}")
    while not deal.is_over:
        action = RulePlayer().act(deal.view(deal.turn))
        if action.kind in ("concede", "moon"):
            return None
        deal.apply(action)
    return deal.score


def test_with_every_card_known_it_is_that_deal(rng):
    compared = 0
    for rules in [
        *map(pn.Rules.named, PRESETS),
        *(random_rules(rng, all_pass="dealer", stuck_bid=0) for _ in range(30)),
    ]:
        deal = pn.Deal(seed=rng.getrandbits(64), rules=rules)
        known = dict(enumerate(deal.hands[1:], 1))
        strength = pn.hand_strength(
            deal.hands[0], samples=2, known=known, widow=deal.widow, players=RulePlayer(), rules=rules
        )
        while deal.phase == "auction":
            deal.apply("pass")
        assert [suit.nameable for suit in strength.values()] == [
            pn.Action(f"trump {suit}") in deal.legal_actions() for suit in pn.Suit
        ]
        if strength.after_widow:
            choice = RulePlayer().act(deal.view(0)).suit
            assert strength.after_widow.makes == ({} if choice is None else strength[choice].makes)
        for trump, suit in strength.items():
            if suit.nameable and (score := play_on(deal, trump)):
                compared += 1
                assert suit.meld == pn.Estimate(score.meld[0], 0, 2)
                assert suit.partner_meld.mean == sum(score.meld[seat] for seat in score.bidding_side[1:])
                assert suit.trick_points.mean == sum(score.trick_points[seat] for seat in score.bidding_side)
                assert suit.chance(rules.min_bid) == score.made
                assert suit.expected_score(rules.min_bid).mean == score.points[0]
    assert compared > 30


def exact_mean(trump, hand, draw, rules="five-player"):
    chances = odds.meld_distribution(trump, hand=hand, draw=draw, rules=rules)
    return float(sum(points * chance for points, chance in chances.items()))


@pytest.mark.parametrize("widow", ["", "KS AH"])
def test_meld_agrees_with_the_exact_odds(widow):
    for trump, suit in pn.hand_strength(HAND, samples=10_000, widow=widow, seed=3).items():
        assert (
            abs(suit.meld.mean - exact_mean(trump, HAND + widow, 5 - len(widow.split())))
            < 4 * suit.meld.error
        )


def test_the_error_bar_covers_the_truth_95_times_in_100():
    hand, rules = "AS KS JS 9S AH TH QH 9H AD KD JD TC QC JC 9C", "cutthroat"
    truth = exact_mean("H", hand, 3, rules)
    melds = [pn.hand_strength(hand, samples=200, rules=rules, seed=seed)["H"].meld for seed in range(300)]
    assert 0.91 < sum(abs(meld.mean - truth) < 1.96 * meld.error for meld in melds) / 300 < 0.985


def test_known_cards_stay_where_they_are():
    # Seat 2 is the partner in spades, and has double jacks around.
    known = {2: "AS AS JS JS JH JH JD JD JC JC"}
    spades = pn.hand_strength(HAND, samples=500, known=known, seed=1)["S"]
    assert spades.partner_meld.mean >= 40
    assert max(spades.distribution) < 400


def test_the_suits_share_their_deals():
    # Without melds of trump, the same widows give every suit the same meld.
    rules = pn.Rules(melds={"run": [0] * 4, "royal_marriage": [0] * 4, "marriage": [0] * 4})
    assert len({suit.meld for suit in pn.hand_strength(HAND, samples=300, rules=rules).values()}) == 1


def test_an_error_target():
    strength = pn.hand_strength(HAND, error=0.15, seed=1)
    assert 0.1 < max(suit.total.error for suit in strength.values()) <= 0.15
    assert strength == pn.hand_strength(HAND, samples=strength.samples, seed=1)


def test_by_default_only_suits_that_might_be_named_get_every_sample():
    even = "AS AS TS KS QS JS AH AH TH KH QH JH KD JC JC"
    strength = pn.hand_strength(even, players=RulePlayer(), seed=1)
    assert [suit.total.samples for suit in strength.values()] == [20_000, 20_000, 1024, 1024]
    assert strength["D"].total.error > 3 * strength["S"].total.error
    for trump, suit in strength.items():
        assert suit == pn.hand_strength(even, suit.total.samples, players=RulePlayer(), seed=1)[trump]


def test_it_names_the_players(strength):
    assert strength.players == ("learned",) * 5
    assert pn.hand_strength(HAND, 10, players=RulePlayer()).to_dict()["players"] == ["rule"] * 5


def test_chances_and_scores_follow_the_distribution(strength):
    totals = list(Counter(strength["C"].distribution).elements())
    for bid in 0, 40, 57, 500:
        assert strength["C"].chance(bid) == sum(total >= bid for total in totals) / 4000
        scores = [total if total >= bid else -bid for total in totals]
        assert strength["C"].expected_score(bid).mean == sum(scores) / 4000


def test_the_safe_bid_is_the_highest_legal_one():
    rules = pn.Rules(bid_steps=[(0, 1), (50, 7)], max_bid=90)
    legal = [*range(40, 50), *range(56, 91, 7)]
    for suit in pn.hand_strength(HAND, samples=500, rules=rules, seed=1).values():
        for chance in 0, 0.01, 0.3, 0.75, suit.chance(56), 0.99, 1:
            assert suit.safe_bid(chance) == max(
                (bid for bid in legal if suit.chance(bid) >= chance), default=None
            )


@pytest.mark.parametrize("minimum", [{"min_meld": 45}, {"min_trick_points": 32}])
def test_minimums_count_in_the_chance(minimum):
    spades = pn.hand_strength(HAND, samples=500, rules=pn.Rules(**minimum), seed=1)["S"]
    assert min(spades.distribution) > 21
    assert 0.05 < spades.chance(21) < 0.95
    assert spades.safe_bid(0.95) is None


def test_a_suit_without_a_marriage_makes_no_bid():
    strength = pn.hand_strength(TWENTY - "QS" + "JS", samples=200, rules="double-deck", seed=1)
    assert [suit.nameable for suit in strength.values()] == [False, True, False, False]
    assert strength["S"].total.mean > 0
    assert (strength["S"].chance(50), strength["S"].safe_bid(0.01)) == (0, None)
    assert strength["S"].expected_score(50) == pn.Estimate(-50, 0, 200)
    assert strength.best is strength["H"]


def test_the_widow_may_bring_the_marriage():
    rules = pn.Rules.named("cutthroat").replace(trump_needs_marriage=True)
    strength = pn.hand_strength(NO_MARRIAGE, samples=4000, rules=rules, seed=1)
    marriages = [f"K{suit} Q{suit}" for suit in "SHDC"]
    for suit, sets in (strength["S"], marriages[:1]), (strength.after_widow, marriages):
        exact = odds.chance(*sets, hand=NO_MARRIAGE, draw=3, rules=rules)
        assert suit.nameable_chance == pytest.approx(float(exact), abs=0.025)
        assert 0 < suit.chance(20) <= suit.nameable_chance
    assert strength.best is strength["S"]


def test_choosing_after_the_widow_is_worth_something():
    even = "AS KS QS JS AH KH QH JH AD KD QD 9D TC 9C 9C"
    strength = pn.hand_strength(even, samples=3000, rules="cutthroat", seed=1)
    assert strength.after_widow.trump is None
    assert strength.after_widow.total.mean > strength.best.total.mean + 0.5


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"hand": "AS KS"}, pn.RulesError, "has 15 cards, got 2"),
        ({"hand": TWENTY}, pn.RulesError, "widow's 5 cards apart"),
        ({"hand": "AS KS QS JS AH KH QH JH AD KD QD JD"}, pn.RulesError, "'single-deck' rules deal 12"),
        ({"hand": NO_MARRIAGE}, pn.RulesError, "no nines"),
        ({"known": {1: "AS AS", 3: "AS"}}, pn.RulesError, "seat 3 cannot hold AS: .* 5 copies"),
        ({"widow": "JD JD JD"}, pn.RulesError, "the widow cannot hold"),
        ({"widow": "AH AH TH TH JH JH"}, pn.RulesError, "only 5 cards, got 6"),
        ({"hand": TWENTY, "rules": "double-deck", "widow": "AH"}, pn.RulesError, "have no widow"),
        ({"known": {0: "AH"}}, pn.RulesError, "from 1 to 4, got 0"),
        ({"known": {5: "AH"}}, pn.RulesError, "from 1 to 4, got 5"),
        ({"known": "AH"}, TypeError, "a mapping from seats"),
        ({"samples": 0}, pn.PinochleError, "samples must be from 1"),
        ({"samples": 10, "error": 1}, pn.PinochleError, "not both"),
        ({"error": 0}, pn.PinochleError, "above 0"),
        ({"error": math.nan}, pn.PinochleError, "above 0"),
        ({"error": "0.1"}, TypeError, "a number"),
        ({"error": 1e-4}, pn.PinochleError, "too small to reach"),
        ({"error": 5e-324}, pn.PinochleError, "too small to reach"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        pn.hand_strength(**{"hand": HAND} | arguments)


def test_a_percentage_is_no_chance(strength):
    with pytest.raises(pn.PinochleError, match="from 0 to 1"):
        strength.best.safe_bid(75)


def test_the_plot_has_a_curve_for_each_suit(strength):
    pytest.importorskip("matplotlib").use("agg")
    from matplotlib import pyplot

    ax = strength.plot()
    pyplot.close(ax.figure)
    for line, suit in zip(ax.lines, strength.values(), strict=True):
        assert suit.trump.name.lower() in line.get_label()
        assert line.get_xdata()[0] == 40
        assert list(line.get_ydata()) == [suit.chance(bid) for bid in line.get_xdata()]
    (mark,) = ax.texts
    assert mark.xy == (strength.limit, strength["S"].chance(strength.limit))


def test_without_matplotlib_the_error_says_what_to_install(strength, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.ticker", None)
    with pytest.raises(ImportError, match=r'pip install "pinochle-kit\[plot\]"'):
        strength.plot()


def test_a_notebook_gets_a_table(strength):
    assert f"<td>{strength['H'].total.mean:.1f}</td>" in strength._repr_html_()
    assert f"Your limit is {strength.limit}, in spades" in strength._repr_html_()
    assert "hearts" in strength["H"]._repr_html_()


STRONG, WEAK = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", "JS JS JS QS QS JH JH JH KH KH QD QD QC JC JC"


@pytest.mark.parametrize(
    ("hand", "bids", "dealer", "options", "advice"),
    [
        (STRONG, ["bid 40"], 1, {}, "Your limit is "),
        (STRONG, ["bid 40", "bid 250"], 1, {}, "Pass: the bid is already 250, and "),
        (STRONG, [*["pass"] * 3, "bid 45", "pass"], 1, {}, "You have the contract at 45: name spades."),
        (STRONG, ["bid 45", *["pass"] * 4], 1, {}, "The auction is over: seat 2 has the contract at 45."),
        (STRONG, ["pass"], 4, {}, "You have no more turns"),
        (STRONG, ["bid 40"], 4, {}, "Your limit is "),
        (STRONG, ["bid 40"], 4, {"auction": "one-round"}, "You have no more turns"),
        (WEAK, ["bid 60"], 4, {}, "The bid of 60 is yours: go no higher."),
        (WEAK, ["pass"] * 4, 0, {"stuck_bid": 30}, "Pass: the contract is yours at 30 even so"),
        (WEAK, ["pass"] * 4, 0, {"trump_needs_marriage": True}, ".* yours at 40 .* you must concede"),
        (
            WEAK,
            ["pass"] * 4,
            0,
            {"all_pass": "redeal", "min_bid": 60},
            r"Pass: .* 60 in \S+ of deals\. Passing gains",
        ),
        (STRONG, ["pass"] * 4, 0, {"all_pass": "redeal"}, "Bid 40, in spades, since nobody can outbid you"),
        (STRONG, ["bid 44", *["pass"] * 3], 0, {}, "Your limit is "),
        (STRONG, ["bid 44", *["pass"] * 3], 0, {"auction": "one-round"}, "Bid 45, in spades, since nobody"),
    ],
)
def test_the_advice_for_a_view_allows_for_the_auction(hand, bids, dealer, options, advice):
    view = pn.View.from_table(hand, bids, dealer=dealer, rules=pn.Rules(**options))
    assert re.match(advice, pn.hand_strength(view, 200, seed=1).advice())

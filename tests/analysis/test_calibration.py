"""Advice and strength rest on fair samples, and their errors cover the truth."""

import math
import statistics
from collections import Counter
from itertools import combinations

import calibration
import pytest
from generators import PRESETS
from layouts import by_advice, chi_square, ending

import pinochle as pn
from pinochle._core import GAIN_UNITS, whole_deck
from pinochle._game.inference import infer
from pinochle._players.lookahead import Lookahead
from pinochle._players.models import learned_model
from pinochle._players.racing import race
from pinochle._players.reading import Knowledge
from pinochle._players.sums import Sums

DOUBLE = pn.Rules.named("double-deck")
HAND = "AS AS TS TS KS JS JS AH KH QH JH AD TD QD JD JD AC TC KC JC"


def partners_meld(known_meld, samples):
    strength = pn.hand_strength(HAND, samples, known_meld=known_meld, rules=DOUBLE, seed=1, threads=1)
    return strength["S"].partner_meld


@pytest.mark.parametrize("known_meld", [{2: 40, 1: 20}, {2: 40, 3: 20}])
def test_strength_given_two_melds_matches_plain_rejection(known_meld):
    truth = calibration.partners_meld_by_rejection(HAND, known_meld, DOUBLE, 100_000, 1)
    assert truth.error < 1.2
    assert calibration.errors_apart(partners_meld(known_meld, 1500), truth) < 3.5


def test_a_rare_meld_comes_in_each_way_as_often_as_counting_says():
    """So rare that the sampler starts from the cards that make it."""
    rules = pn.Rules.named("single-deck").replace(players=8, passing=0)
    hand, least = pn.Hand("TS TH TD TC 9S 9H"), 12
    unseen, exact = Counter(whole_deck(rules) - hand), Counter()
    melding = [card for card in unseen.elements() if card.rank.name not in ("TEN", "NINE")]
    for kinds in combinations(sorted(set(melding), key=str), 4):  # Only an around can be part of so much.
        if len({card.rank for card in kinds}) == 1 and len({card.suit for card in kinds}) == 4:
            others = list((unseen - Counter(kinds)).elements())
            for pair in combinations(others, 2):
                held = pn.Hand([*kinds, *pair])
                ways = math.prod(held.count(card) for card in kinds)
                exact[pn.meld_points(held, None, rules=rules)] += 16 / ways
    exact[30] = math.comb(unseen.total() - 4, 2)  # a double pinochle, which leaves room for two marriages
    inference = infer(pn.View.from_table(hand, rules=rules), promises=((1, (least, 0)),))
    melds = (pn.meld_points(inference.independent(1, number)[1], None, rules=rules) for number in range(3000))
    found = Counter(min(meld, 30) for meld in melds)
    total = sum(ways for meld, ways in exact.items() if meld >= least)
    assert set(found) <= {meld for meld in exact if meld >= least}
    for meld, times in found.items():
        due = 3000 * exact[meld] / total
        assert abs(times - due) < 4 * math.sqrt(due), meld


def test_melds_that_fit_together_in_few_ways_are_shared_evenly():
    hand = "TS TS TS TS TH TH TH TH TD TD TD TD TC TC TC TC KS KS KS JH"
    promises = tuple((seat, (100, 0)) for seat in (1, 2, 3))
    inference = infer(pn.View.from_table(hand, rules=DOUBLE), promises=promises)
    samples = [inference.independent(1, number)[1:4] for number in range(300)]
    assert all(pn.meld_points(held, None, rules=DOUBLE) >= 100 for hands in samples for held in hands)
    without_aces = Counter(min(range(3), key=lambda at: str(hands[at]).count("A")) for hands in samples)
    assert min(without_aces[at] for at in range(3)) > 65


def test_melds_that_are_possible_only_apart_are_refused():
    hand = "AS AS AH AH AD AD AC AC KS KS KS QH QH QH JD JD JD JD TS TS"
    assert pn.hand_strength(hand, 50, known_meld={1: 100}, rules=DOUBLE, seed=1).samples == 50
    with pytest.raises(pn.RulesError, match="100 for seat 1 and 100 for seat 2"):
        pn.hand_strength(hand, 50, known_meld={1: 100, 2: 100}, rules=DOUBLE, seed=1)


@pytest.mark.parametrize(("name", "cards_left"), [("double-deck", 11), ("cutthroat", 8)])
def test_the_samples_of_advice_come_as_often_as_counting_says(name, cards_left):
    statistic = freedom = 0
    for deal in filter(None, (ending(seed, pn.Rules.named(name), cards_left) for seed in range(5))):
        more, degrees, _ = chi_square(deal, deal.turn, 2000, by_advice)
        statistic, freedom = statistic + more, freedom + degrees
    assert freedom > 5
    assert statistic < freedom + 4 * math.sqrt(2 * freedom)


def test_the_real_hand_ranks_evenly_among_the_samples():
    ranks = [
        calibration.ranks_of_truth(deal, seed, 20)
        for seed in range(70)
        for deal in calibration.one_a_stage(seed, PRESETS[seed % len(PRESETS)]).values()
    ]
    for figure in ranks[0]:
        assert calibration.unevenness([each[figure] for each in ranks]) < 33, figure


def test_a_larger_bid_tells_of_a_better_hand():
    def meld_of_opener(call):
        view = pn.View.from_table("AS JS AH AH KH AD KD QD AC TC TC TC QC QC JC", [call], dealer=3)
        inference = infer(view, judge=learned_model())
        hands = (inference.independent(1, number)[4] for number in range(300))
        return statistics.fmean(max(pn.meld_points(hand, suit) for suit in pn.Suit) for hand in hands)

    assert meld_of_opener("pass") + 2 < meld_of_opener("bid 40") < meld_of_opener("bid 60") - 2


def test_two_seeds_agree_within_their_errors():
    apart = [
        distance
        for seed, name in enumerate(PRESETS * 2)
        if (deal := calibration.one_a_stage(seed, name).get("late play"))
        for distance in calibration.between_seeds(deal.view(deal.turn), seed, effort=4000)
    ]
    assert len(apart) > 20
    assert max(apart) < 4.5


def test_a_swing_that_no_sample_met_still_gives_an_error():
    same = Sums([10] * 64, [10 * GAIN_UNITS] * 64, 640, 0, 0, swing=128 * GAIN_UNITS)
    assert same.value() == pn.Estimate(1.0, pytest.approx(128 / 640), 640)


def test_repeats_of_one_layout_count_as_one_in_the_error():
    once = Sums([1] * 64, [0, GAIN_UNITS] * 32, 64, 0, 0, swing=GAIN_UNITS)
    often = Sums([9] * 64, [0, 9 * GAIN_UNITS] * 32, 64 * 81, 0, 0, swing=GAIN_UNITS)
    assert often.value().error == pytest.approx(once.value().error)


def test_an_action_drops_out_only_when_it_is_clearly_behind():
    dropped, model = 0, learned_model()
    for seed in range(8):
        deal = calibration.one_a_stage(seed, "double-deck")["early play"]
        look = Lookahead(Knowledge.of(deal.view(deal.turn), model), model, seed)
        best, *others = race(look, [(action,) for action in deal.legal_actions()], 6000)
        for standing in others:
            if len(standing.rounds) < len(best.rounds):
                leads = [each.lead_over(standing) for each in (best, *others)]
                assert any(lead.mean >= 3.5 * lead.error for lead in leads)
                dropped += 1
    assert dropped


def test_of_cards_that_lose_the_same_trick_the_lower_is_advised():
    offered = higher = 0
    for seed in range(60):
        for deal in calibration.decisions(seed, "double-deck"):
            suit = deal.trick[0].suit if deal.trick else None
            if set(map(str, deal.legal_actions())) == {f"play T{suit}", f"play K{suit}"} and (
                str(deal.trick[0]) == f"A{suit}"
            ):
                advice = pn.advise(deal.view(deal.turn), effort=1500, seed=seed)
                if str(advice[0].action) != f"play K{suit}":
                    # A kept ten may have to head a later trick, so now and then it is clearly better gone.
                    assert advice[0].value.mean > advice[1].value.mean + 1
                    higher += 1
                assert advice[0].value.mean >= advice[1].value.mean
                offered += 1
    assert offered > 5
    assert higher <= 1


def test_advice_gives_the_chance_that_the_contract_is_made():
    deal = pn.Deal(seed=3, rules="double-deck")
    assert pn.advise(deal.view(deal.turn), effort=500, seed=1)[0].chance is None
    while not deal.is_over:
        deal.apply(
            deal.legal_actions()[0]
            if deal.phase == "play"
            else pn.players.RulePlayer().act(deal.view(deal.turn))
        )
    made = deal.score.made
    deal.undo()
    assert pn.advise(deal.view(deal.turn), effort=500, seed=1)[0].chance == made
    two_handed = pn.Deal(seed=3, rules="two-handed")
    assert pn.advise(two_handed.view(two_handed.turn), effort=100, seed=1)[0].chance is None

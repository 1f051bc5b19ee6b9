"""`advise`, `best_discards` and `best_passes`."""

import json
import statistics

import pytest
from generators import PRESETS, random_deal, random_hand, random_rules

import pinochle as pn

TWENTY = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC AH KS QD JH TD"
TWELVE = "AS TS KS 9S KH QH AD TD 9D JD QC 9C"


def is_ranked(choices):
    means = [choice.value.mean for choice in choices]
    return means == sorted(means, reverse=True)


def test_advice_ranks_every_legal_action(rng):
    for rules in [*map(pn.Rules.named, PRESETS * 3), *(random_rules(rng) for _ in range(12))]:
        deal = random_deal(rng, rules)
        advice = pn.advise(deal.view(deal.turn), effort=500, seed=1)
        assert sorted(str(each.action) for each in advice) == sorted(map(str, deal.legal_actions()))
        assert is_ranked(advice)
        assert json.loads(json.dumps(advice[0].to_dict()))["action"] == str(advice[0].action)


def test_the_last_card_is_worth_exactly_the_deals_result():
    rules = pn.Rules.named("double-deck")
    deal = pn.play_game(pn.players.RulePlayer(), rules=rules, seed=1).deals[-1]
    points = deal.score.points
    deal.undo()
    (advice,) = pn.advise(deal.view(deal.turn), seed=1)
    assert (advice.value.mean, advice.value.error) == (points[deal.turn] - points[deal.turn - 1], 0)


def test_error_bars_match_the_spread_between_seeds():
    deal = pn.Deal(seed=2, rules="single-deck")
    while deal.phase != "play":
        deal.apply(pn.players.RulePlayer().act(deal.view(deal.turn)))
    view, lead = deal.view(deal.turn), deal.legal_actions()[0]
    values = [
        next(each.value for each in pn.advise(view, effort=3000, seed=seed) if each.action == lead)
        for seed in range(60)
    ]
    spread = statistics.stdev(value.mean for value in values)
    # The allowance for a swing that no sample met widens the errors of so short a search.
    assert 0.5 < spread / statistics.mean(value.error for value in values) < 1.4


def test_threads_change_no_advice():
    view = pn.Deal(seed=1).view(1)
    for threads in (2, 7):
        assert pn.advise(view, effort=5000, seed=1, threads=threads) == pn.advise(
            view, effort=5000, seed=1, threads=1
        )
        assert pn.best_discards(TWENTY, "S", effort=5000, seed=1, threads=threads) == pn.best_discards(
            TWENTY, "S", effort=5000, seed=1, threads=1
        )


def test_the_best_discard_buries_counters_and_no_trump():
    choices = pn.best_discards(TWENTY, "S", effort=60_000, seed=1)
    assert len({choice.cards for choice in choices}) == 10
    assert is_ranked(choices)
    assert pn.trick_points(list(choices[0].cards)) >= 3
    assert all(card.suit != pn.Suit.SPADES for card in choices[0].cards)


def test_melded_cards_are_not_offered_for_burying_while_others_are_left():
    hand = pn.Hand("AS TS KS QS JS 9S KH QH AH AD JD AC TC 9C 9C JH TD 9D")
    spare = hand - pn.score_meld(hand, "S", rules="cutthroat").cards
    choices = pn.best_discards(hand, "S", rules="cutthroat", top=100, effort=5000, seed=1)
    assert len(choices) == 14  # every three of 9C 9C TC JH TD 9D
    assert all(choice.cards in spare for choice in choices)


def test_the_best_pass_is_trumps_and_aces_and_the_best_return_keeps_the_run():
    assert pn.best_passes(TWELVE, "D", rules="single-deck", effort=60_000, seed=1)[0].cards == pn.Hand(
        "AS AD TD JD"
    )
    sixteen = pn.Hand(TWELVE + " KD QD AH JC")
    best = pn.best_passes(sixteen, "D", to_bidder=False, rules="single-deck", effort=60_000, seed=1)[0]
    assert "AD TD KD QD JD" in sixteen - best.cards


def test_a_pass_that_no_rule_would_begin_is_found():
    hand = pn.Hand("TS QS JS AH TH KH QH JH QD QC QC JC")
    best = pn.best_passes(hand, "H", bid=31, effort=100_000, rules="single-deck", seed=1)[0]
    assert "AH TH KH QH JH" in hand - best.cards


def test_sets_are_ranked_under_any_rules(rng):
    for _ in range(8):
        rules = random_rules(rng, trump_needs_marriage=False)
        rules = rules if rules.partner in ("fixed", "none") else rules.replace(partner="called-left")
        options = {"rules": rules, "effort": 300, "seed": 1}
        size, passing = rules.hand_size + rules.widow, 0 if rules.partner == "none" else rules.passing
        cases = [
            (pn.best_discards, size, rules.widow, {}),
            (pn.best_passes, rules.hand_size, passing, {}),
            (pn.best_passes, size + passing, passing, {"to_bidder": False}),
        ]
        for rank, held, moved, more in cases:
            hand = pn.Hand(random_hand(rng, rules, held))
            for choice in rank(hand, "H", **options, **more) if moved else ():
                assert len(choice.cards) == moved
                assert choice.cards in hand


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: pn.best_discards("AS KS", "S"), "has 20 cards .* got 2: AS KS"),
        (lambda: pn.best_discards(TWENTY, None), "has a trump suit"),
        (lambda: pn.best_discards(TWENTY, "S", rules="double-deck"), "no widow"),
        (lambda: pn.best_discards(TWENTY, "S", bid=10), "bid must be from 40"),
        (lambda: pn.best_discards(TWENTY, "S", effort=0), "effort"),
        (lambda: pn.best_passes(TWELVE, "D"), "no cards are passed"),
        (lambda: pn.best_passes(TWELVE, "D", to_bidder=False, rules="single-deck"), "has 16 cards"),
        (lambda: pn.advise(pn.Deal(seed=1).view(0)), "seat 1's turn"),
    ],
)
def test_bad_questions_are_refused(ask, message):
    with pytest.raises(pn.PinochleError, match=message):
        ask()

"""The search player: its solved endings, and its bidding."""

import statistics

import pytest
from layouts import ending

import pinochle as pn
from pinochle._core import GAIN_UNITS
from pinochle._players.lookahead import begin_searches
from pinochle._players.models import learned_model
from pinochle._players.reading import Knowledge
from pinochle.players import LearnedPlayer, SearchPlayer


def perfect_gain(deal, seat):
    """By trying every card of every seat."""
    side = {deal.bidder, deal.partner}
    allies = [each for each in range(deal.rules.players) if (each in side) == (seat in side)]
    if deal.is_over:
        points = deal.score.points
        return points[seat] - statistics.mean(p for each, p in enumerate(points) if each not in allies)
    gains = []
    for action in deal.legal_actions():
        deal.apply(action)
        gains.append(perfect_gain(deal, seat))
        deal.undo()
    return max(gains) if deal.turn in allies else min(gains)


@pytest.mark.parametrize("name", ["five-player", "double-deck", "single-deck", "single-deck-classic"])
def test_a_solved_layout_has_the_score_of_perfect_play(name):
    rules, model, checked = pn.Rules.named(name).replace(passing=0), learned_model(), 0
    for deal in filter(None, (ending(seed, rules, 11 - seed % 4) for seed in range(100))):
        if rules.widow and deal.turn != deal.bidder:  # The buried cards would be a guess.
            continue
        seat, plans = deal.turn, [(action,) for action in deal.legal_actions()]
        known = {other: hand for other, hand in enumerate(deal.dealt) if other != seat}
        (search,) = begin_searches(Knowledge.of(deal.view(seat), model, known), model, 1, 2)
        assert search.solve_if_short()
        for (action,), totals in zip(plans, search.run(plans, 1), strict=True):
            deal.apply(action)
            assert totals[0] / GAIN_UNITS == pytest.approx(perfect_gain(deal, seat)), deal.to_json()
            deal.undo()
            checked += 1
    assert checked > 8


def test_three_sides_are_not_solved_as_two():
    deal = next(filter(None, (ending(seed, pn.Rules.named("cutthroat"), 9) for seed in range(20))))
    model = learned_model()
    (search,) = begin_searches(Knowledge.of(deal.view(deal.turn), model), model, 1, 2)
    assert not search.solve_if_short()


def test_an_ending_is_not_solved_while_a_side_needs_a_trick():
    """The solver cannot tell a trick without counters, which saves the meld, from no trick."""
    rules = pn.Rules.named("single-deck").replace(passing=0, min_trick_points=0, meld_needs_trick=True)
    model, seen = learned_model(), set()
    for deal in filter(None, (ending(seed, rules, 20) for seed in range(100))):
        both_have_one = len({trick.winner % 2 for trick in deal.tricks}) == 2
        (search,) = begin_searches(Knowledge.of(deal.view(deal.turn), model), model, 1, 2)
        assert search.solve_if_short() == both_have_one
        seen.add(both_have_one)
    assert seen == {True, False}


def test_it_seldom_passes_a_hand_that_the_net_would_open():
    views = [pn.Deal(seed=seed, dealer=4).view(0) for seed in range(40)]
    openers = [view for view in views if LearnedPlayer().act(view).bid]
    passes = [view for view in openers if not SearchPlayer(seed=1, effort=1000).act(view).bid]
    assert len(passes) <= len(openers) / 10


def test_it_bids_on_to_keep_the_others_from_going_out():
    def bids(totals):
        hands = (pn.Deal(seed=seed, rules="double-deck").hands[0] for seed in range(20))
        table = {"rules": "double-deck", "totals": totals}
        views = [pn.View.from_table(hand, ["bid 65", "pass", "pass"], **table) for hand in hands]
        return sum(SearchPlayer(seed=1, effort=1000).act(view).kind == "bid" for view in views)

    assert bids([470] * 4) >= bids([0] * 4) + 5

"""Refereeing from Python, one action at a time."""

from functools import partial

from timing import EMPTY_CALL

import pinochle as pn


def at_first_lead():
    deal = pn.Deal(seed=1)
    while deal.phase != "play":
        deal.apply(deal.legal_actions()[0])
    return deal


def test_apply_the_first_legal_card(versus):
    """The time for a card includes its share of the loop and of one copy of the deal."""
    start = at_first_lead()
    cards = range(start.rules.players * start.rules.hand_size)

    def play_out():
        deal = start.copy()
        for _ in cards:
            deal.apply(deal.legal_actions()[0])
        return deal

    assert play_out().is_over
    versus(play_out, EMPTY_CALL, each=len(cards), at_most=12)


def test_view_of_a_deal(versus):
    versus(partial(at_first_lead().view, 1), EMPTY_CALL)

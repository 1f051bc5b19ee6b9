"""One call at a time, beside plain Python and the poker evaluators, and the cost of starting up."""

import subprocess
import sys
from functools import partial

import pytest
from scorers import python_meld
from timing import EMPTY_CALL, Baseline

import pinochle as pn

TEXT = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
HAND, SPADES = pn.Hand(TEXT), pn.Suit.SPADES
POKER = ["As", "Ks", "Qs", "Js", "9d", "7h", "2c"]


def test_meld_points_of_a_hand(versus):
    versus(partial(pn.meld_points, HAND, SPADES), EMPTY_CALL, at_most=1.5)


def test_meld_points_of_text(versus):
    versus(partial(pn.meld_points, TEXT, "S"), EMPTY_CALL, at_most=8)


def test_itemised_meld(versus):
    versus(lambda: pn.score_meld(HAND, SPADES).melds, EMPTY_CALL, at_most=60)


def test_legal_cards(versus):
    versus(partial(pn.legal_cards, HAND, "KH AH", SPADES), EMPTY_CALL)


def test_trick_winner(versus):
    versus(partial(pn.trick_winner, "KH AH AH JS QH", SPADES), EMPTY_CALL)


def test_plain_python_scorer(versus):
    assert python_meld(TEXT.split(), "S") == pn.meld_points(HAND, SPADES)
    versus(partial(python_meld, TEXT.split(), "S"), EMPTY_CALL)


def test_eval7_on_seven_poker_cards(versus):
    eval7 = pytest.importorskip("eval7")
    versus(partial(eval7.evaluate, [eval7.Card(card) for card in POKER]), EMPTY_CALL)


def test_phevaluator_on_seven_poker_cards(versus):
    phevaluator = pytest.importorskip("phevaluator")
    versus(partial(phevaluator.evaluate_cards, *map(phevaluator.Card.to_id, POKER)), EMPTY_CALL)


@pytest.mark.usefixtures("bytecode")
def test_import_and_score(versus):
    """Both times include the start of Python itself, which can only raise a ratio that is under 1."""
    code = (
        f"import sys, pinochle; pinochle.score_meld({TEXT!r}, 'S');"
        "assert 'numpy' not in sys.modules and 'rich' not in sys.modules"
    )
    ours = partial(subprocess.run, [sys.executable, "-c", code], check=True)
    numpy = partial(subprocess.run, [sys.executable, "-c", "import numpy"], check=True)
    versus(ours, Baseline("import numpy", numpy), at_most=0.5, rounds=15)

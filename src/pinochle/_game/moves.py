"""A move as a person types it, which leaves out what the phase makes plain."""

from __future__ import annotations

from collections import Counter

from .._cards.suits import Suit, whole_span
from .._core import Action, Card, Hand
from .._support.errors import IllegalActionError, NotationError, PinochleError, about, quote
from .._support.text import fold
from .deal import View
from .refusals import explain_set

_WHOLE_ACTIONS = ("pass", "misdeal", "concede", "moon", "dix", "draw")
_VERBS = {"auction": "bid", "passing": "give"} | {
    each: each for each in ("trump", "call", "bury", "play", "meld")
}


def read_move(text: str, view: View) -> tuple[Action, ...]:
    """The actions that a typed answer stands for. The referee has still to say whether they are legal.

    Args:
        text: An action in full, or a bare bid, suit, card or meld; the number, from 1, of one of
            `view.offered_melds()`; some cards to give or bury; or nothing, for the only legal action.
        view: That of the seat on turn.

    >>> pn.read_move("45", pn.Deal(seed=1).view(1)), pn.read_move("p", pn.Deal(seed=1).view(1))
    ((Action('bid 45'),), (Action('pass'),))
    """
    if not isinstance(text, str) or not isinstance(view, View):
        raise TypeError(f"expected text and a View, got {quote(text)} and {quote(view)}")
    if not (legal := view.legal_actions()):
        why = f"cannot take {quote(text)} for a move: it is not this seat's turn"
        raise IllegalActionError(why, code="deal_over" if view.is_over else "out_of_turn", field="view")
    verb, word = _VERBS[view.phase], fold(text)
    if not text.strip():
        if len(legal) > 1:
            why = "type your choice, since there is more than one"
            raise PinochleError(why, code="missing", field="text")
        return legal
    word = {"p": "pass", "d": "draw" if verb == "meld" else "d"}.get(word, word)
    if word in _WHOLE_ACTIONS:
        return (Action(word),)
    typed, (first, *rest) = text, text.split(None, 1)
    if fold(first) == verb or (fold(first), verb) == ("pass", "give"):
        text = "".join(rest) or text
    elif fold(first) in _VERBS.values():
        with about("text"):
            return (Action(text),)
    if verb == "bid" and not fold(text).isdigit():
        why = f"expected a number to bid, or 'pass', got {quote(text)}"
        raise NotationError(why, field="text", span=whole_span(typed))
    try:
        if verb == "meld":
            return (_chosen_meld(text, view),)
        if view.cards_due and Hand(text):
            return _chosen_cards(verb, Hand(text), view)
        choice = text if verb == "bid" else Suit(text) if verb == "trump" else Card(text)
    except NotationError as error:
        start = len(typed) - len(text)
        error.field, error.span = "text", error.span and (start + error.span[0], start + error.span[1])
        raise
    with about("text", is_item=True):
        return (Action(f"{verb} {choice}"),)


def _chosen_meld(text: str, view: View) -> Action:
    by_number = {str(number): action for number, action in enumerate(view.offered_melds(), 1)}
    if fold(text) in by_number:
        return by_number[fold(text)]
    if fold(text).isdigit() or fold(text) == "meld":
        why = f"expected a meld's number or its cards, or 'draw', got {quote(text)}"
        raise PinochleError(why, code="notation", field="text")
    return Action("dix" if Hand(text) == Hand(f"9{view.trump}") else f"meld {text}")


def _chosen_cards(verb: str, cards: Hand, view: View) -> tuple[Action, ...]:
    """Melded cards come last, since the rules may let them be buried only when no others are left."""
    unmelded = Counter(cards) & (
        Counter(view.hand) - Counter(view.melds[view.seat].cards if view.melds else ())
    )
    actions = tuple(
        Action(f"{verb} {card}") for card in [*unmelded.elements(), *(cards - unmelded.elements())]
    )
    if len(cards) > view.cards_due or cards not in view.hand:
        raise IllegalActionError(explain_set(view, actions), field="text")
    return actions

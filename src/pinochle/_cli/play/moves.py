"""The question that the person is asked, and the actions that an answer stands for."""

from __future__ import annotations

from ... import Action, Hand
from ..._cards.suits import fold
from ..._game.deal import View
from ..._support.errors import IllegalActionError, NotationError, PinochleError, quote

_VERBS = {"auction": "bid", "trump": "trump", "passing": "give", "bury": "bury", "play": "play"}
_WHOLE_ACTIONS = {"p": "pass", "pass": "pass", "concede": "concede"}


def cards_due(view: View) -> int:
    """How many more cards the person must give or bury."""
    done = sum(action.kind == _VERBS[view.phase] for action in view.actions)
    return view.rules.widow - done if view.phase == "bury" else view.rules.passing - done % view.rules.passing


def question(view: View) -> str:
    """The prompt for the person's turn."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return f"Enter to {legal[0]}"
    if view.phase == "auction":
        return f"Bid {legal[1].bid}{f' to {legal[-1].bid}' if len(legal) > 2 else ''}, or pass"
    if view.phase == "trump":
        return f"Name trump ({' '.join(str(action.suit) for action in legal)})"
    task = "Play a card"
    if view.phase != "play":
        due = cards_due(view)
        task = f"{_VERBS[view.phase].capitalize()} {due} card{'s' * (due > 1)}"
    return task + (", or concede" if legal[-1].kind == "concede" else "")


def read_move(text: str, view: View) -> list[Action]:
    """An action in full, or a bare bid, suit or card; or several cards to give or bury."""
    legal, verb = view.legal_actions(), _VERBS[view.phase]
    if not text:
        if len(legal) > 1:
            raise PinochleError("type your choice, or 'help'")
        return [legal[0]]
    if fold(text) in _WHOLE_ACTIONS:
        return [Action(_WHOLE_ACTIONS[fold(text)])]
    first, *rest = text.split(None, 1)
    if fold(first) == verb or (fold(first), verb) == ("pass", "give"):
        text = "".join(rest) or text
    elif fold(first) in _VERBS.values():
        return [Action(text)]  # out of its phase, which the referee will explain
    if verb == "bid" and not fold(text).isdigit():
        raise NotationError(f"expected a number to bid, or 'pass', got {quote(text)}")
    if verb in ("bid", "trump"):
        return [Action(f"{verb} {text}")]
    return [Action(f"{verb} {card}") for card in _chosen_cards(Hand(text), view)]


def _chosen_cards(cards: Hand, view: View) -> Hand:
    due = 1 if view.phase == "play" else cards_due(view)
    if not 1 <= len(cards) <= due:
        raise IllegalActionError(f"that is {len(cards)} cards, and you have {due} to {_VERBS[view.phase]}")
    for card in cards:
        if cards.count(card) > (held := view.hand.count(card)):
            raise IllegalActionError(f"you hold {f'only {held}' if held else 'no'} {card}")
    return cards

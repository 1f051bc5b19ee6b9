"""The question that the person is asked, and the actions that an answer stands for."""

from __future__ import annotations

from ... import Action, Hand, IllegalActionError, NotationError, PinochleError, View
from ..._support.errors import quote
from ..._support.text import fold

WORDS = ("pass", "misdeal", "concede", "moon", "dix", "draw")  # each is a whole action

_VERBS = {"auction": "bid", "passing": "give"} | {
    each: each for each in ("trump", "call", "bury", "play", "meld")
}


def cards_due(view: View) -> int:
    """How many more cards the person must choose."""
    if view.phase not in ("passing", "bury"):
        return 1
    done = sum(action.kind == _VERBS[view.phase] for action in view.actions)
    return view.rules.widow - done if view.phase == "bury" else view.rules.passing - done % view.rules.passing


def offers(view: View) -> list[Action]:
    """The melds that the person may make now. They are chosen by number, from 1."""
    return [action for action in view.legal_actions() if action.kind in ("meld", "dix")]


def question(view: View) -> str:
    """The prompt for the person's turn."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return f"Enter to {legal[0]}"
    if view.phase == "trump":
        return f"Name trump ({' '.join(str(action.suit) for action in legal)})"
    if view.phase == "auction":
        task = _choice_of("Bid", [action.bid for action in legal if action.bid])
    elif view.phase == "meld":
        task = _choice_of("Meld", list(range(1, len(offers(view)) + 1)))
    else:
        due = cards_due(view)
        task = f"{_VERBS[view.phase].capitalize()} {'a card' if due == 1 else f'{due} cards'}"
    words = [action.kind for action in legal if action.kind in WORDS and action.kind != "dix"]
    prompt = ", or ".join(filter(None, [task, *words]))
    return prompt[0].upper() + prompt[1:]


def _choice_of(verb: str, numbers: list[int]) -> str:
    return f"{verb} {numbers[0]}{f' to {numbers[-1]}' if numbers[1:] else ''}" if numbers else ""


def read_move(text: str, view: View) -> list[Action]:
    """An action in full, or a bare bid, suit, card or meld; or several cards to give or bury."""
    legal, verb = view.legal_actions(), _VERBS[view.phase]
    if not text:
        if len(legal) > 1:
            raise PinochleError("type your choice, or 'help'")
        return [legal[0]]
    word = {"p": "pass", "d": "draw" if verb == "meld" else "d"}.get(fold(text), fold(text))
    if word in WORDS:
        return [Action(word)]
    first, *rest = text.split(None, 1)
    if fold(first) == verb or (fold(first), verb) == ("pass", "give"):
        text = "".join(rest) or text
    elif fold(first) in _VERBS.values():
        return [Action(text)]  # it is illegal in this phase, and the referee will say why
    if verb == "bid" and not fold(text).isdigit():
        raise NotationError(f"expected a number to bid, or 'pass', got {quote(text)}")
    if verb == "meld":
        return [_chosen_meld(text, view)]
    if verb in ("bid", "trump", "call"):
        return [Action(f"{verb} {text}")]
    return [Action(f"{verb} {card}") for card in _chosen_cards(Hand(text), view)]


def _chosen_meld(text: str, view: View) -> Action:
    by_number = {str(number): action for number, action in enumerate(offers(view), 1)}
    if fold(text) in by_number:
        return by_number[fold(text)]
    if fold(text).isdigit() or fold(text) == "meld":
        raise PinochleError(f"expected a meld's number or its cards, or 'draw', got {quote(text)}")
    return Action("dix" if Hand(text) == Hand(f"9{view.trump}") else f"meld {text}")


def _chosen_cards(cards: Hand, view: View) -> Hand:
    if not 1 <= len(cards) <= (due := cards_due(view)):
        raise IllegalActionError(f"that is {len(cards)} cards, and you have {due} to {_VERBS[view.phase]}")
    for card in cards:
        if cards.count(card) > (held := view.hand.count(card)):
            raise IllegalActionError(f"you hold {f'only {held}' if held else 'no'} {card}")
    return cards

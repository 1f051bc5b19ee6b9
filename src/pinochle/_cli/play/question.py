"""The question that the person is asked."""

from __future__ import annotations

from ... import View

WORDS = ("pass", "misdeal", "concede", "moon", "dix", "draw")  # each is a whole action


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
        task = _choice_of("Meld", list(range(1, len(view.offered_melds()) + 1)))
    else:
        task = f"{legal[0].kind} {f'{view.cards_due} cards' if view.cards_due > 1 else 'a card'}"
    words = [action.kind for action in legal if action.kind in WORDS and action.kind != "dix"]
    return ", or ".join(filter(None, [task, *words])).capitalize()


def _choice_of(verb: str, numbers: list[int]) -> str:
    return f"{verb} {numbers[0]}{f' to {numbers[-1]}' if numbers[1:] else ''}" if numbers else ""

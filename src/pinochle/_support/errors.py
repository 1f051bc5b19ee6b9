"""The library's exceptions, and the wording that their messages share."""

from __future__ import annotations

from collections.abc import Iterable


class PinochleError(ValueError):
    """Bad input of any kind. Every error of this library is one."""

    __module__ = "pinochle"


class NotationError(PinochleError):
    """Text or an object that cannot be read as the card, suit, hand or action that was expected."""

    __module__ = "pinochle"


class RulesError(PinochleError):
    """A rule set that cannot be played, or cards and figures that the rule set does not allow."""

    __module__ = "pinochle"


class IllegalActionError(PinochleError):
    """An action that the rules forbid at this point of the deal."""

    __module__ = "pinochle"


def quote(value: object, width: int = 80) -> str:
    """The caller's input for a message: its repr, cut short, with control characters escaped."""
    try:
        text = repr(value[: width + 1] if isinstance(value, str | bytes) else value)
    except (ValueError, RecursionError):  # an integer of thousands of digits, or a list nested too deep
        return f"a huge {type(value).__name__}"
    return text if len(text) <= width else text[: width - 3] + "..."


def suggest(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    import difflib

    choices = list(known)
    nearest = difflib.get_close_matches(word[:80].lower(), choices, n=1) if isinstance(word, str) else []
    return f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices)}"

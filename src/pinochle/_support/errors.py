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
    """The end of a message about an unknown word: a known one that is near it, or else all of them."""
    choices = list(known)
    near = _near(word[:80].lower(), choices) if isinstance(word, str) else None
    return f"did you mean {near!r}?" if near else f"choose from {', '.join(choices)}"


def _near(word: str, choices: list[str]) -> str | None:
    """The choice that the word misspells, or the only one that it begins."""
    import difflib

    # One slip in four letters leaves a likeness of 0.75, but so does "max_meld" for "min_meld".
    misspelt = difflib.get_close_matches(word, choices, n=1, cutoff=0.75 if len(word) <= 4 else 0.8)
    begun = [choice for choice in choices if len(word) >= 3 and choice.startswith(word)]
    return misspelt[0] if misspelt else begun[0] if len(begun) == 1 else None

"""The wording that error messages share, and the exceptions, for the package's own modules to import."""

from __future__ import annotations

from collections.abc import Iterable

from .. import IllegalActionError, NotationError, PinochleError, RulesError

__all__ = ["IllegalActionError", "NotationError", "PinochleError", "RulesError", "quote", "suggest"]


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
    """The choice that the word misspells, or the only choice that starts with it."""
    import difflib

    # A short word with one wrong letter scores 0.75. Longer words need more, or "max_meld" would be
    # taken for a slip for "min_meld".
    misspelt = difflib.get_close_matches(word, choices, n=1, cutoff=0.75 if len(word) <= 4 else 0.8)
    begun = [choice for choice in choices if len(word) >= 3 and choice.startswith(word)]
    return misspelt[0] if misspelt else begun[0] if len(begun) == 1 else None

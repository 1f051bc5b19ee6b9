"""The exceptions, and the wording that their messages share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class PinochleError(ValueError):
    """Bad input of any kind. Every error of this library is one, and its message is fit to show to people.

    Args:
        message: What is wrong, in words that may change from one release to the next.
        code: A stable word for the kind of fault. By default it is that of the class.
        field: The option or argument at fault, or None.
        span: Where the fault lies in the text that was given, as (start, end), or None.

    >>> try:
    ...     pn.meld_points("KH QH 9H", "H")
    ... except pn.PinochleError as error:
    ...     print(error)
    9H is not in the five-player deck, which has no nines; the 'single-deck' rules have these cards
    """

    # So that a traceback names the error as users do, and no private module.
    __module__ = "pinochle"
    code = "invalid"

    def __init__(
        self,
        message: str,
        *,
        code: str | None = None,
        field: str | None = None,
        span: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code or self.code
        self.field = field
        self.span = span


class NotationError(PinochleError):
    """Text or an object that cannot be read as the card, suit, hand or action that was expected.

    >>> pn.Card("AS KS")
    Traceback (most recent call last):
    pinochle.NotationError: expected one card, got 2: 'AS KS'
    """

    __module__ = "pinochle"
    code = "notation"


class RulesError(PinochleError):
    """A rule set that cannot be played, or cards and figures that the rule set does not allow.

    >>> pn.Rules(players=7)
    Traceback (most recent call last):
    pinochle.RulesError: 80 cards less a widow of 5 do not make equal hands for 7 players: try ...
    """

    __module__ = "pinochle"
    code = "rules"


class IllegalActionError(PinochleError):
    """An action that the rules forbid at this point of the deal.

    >>> pn.Deal(seed=7).apply("bid 70")
    Traceback (most recent call last):
    pinochle.IllegalActionError: cannot bid 70: the opening bid is at most 60 (legal: pass, bid 40 to 60)
    """

    __module__ = "pinochle"
    code = "illegal_action"


@contextmanager
def about(field: str, place: str | None = None) -> Iterator[None]:
    """Blame an argument for any error that names none yet, and start the message with the `place` in it."""
    try:
        yield
    except PinochleError as error:
        error.field = error.field or field
        if place is not None:
            error.args = (f"in {place}: {error}",)
        raise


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

"""The exceptions, and the wording that their messages share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

AnyError = TypeVar("AnyError", bound=Exception)


class PinochleError(ValueError):
    """Bad input of any kind. Every error of this library is one, and its message is fit to show to people.

    Args:
        message: What is wrong, in words that may change from one release to the next.
        code: A stable word for the kind of fault. The library's own are listed in `PinochleError.CODES`.
        field: The option or argument at fault, by the name that the caller used, or None.
        span: Where the fault lies in that argument's text, as (start, end), or None.

    >>> try:
    ...     pn.meld_points("KH QH 9H", "H")
    ... except pn.PinochleError as error:
    ...     print(error.code, error.field, error, sep="\\n")
    not_in_deck
    hand
    9H is not in the five-player deck, which has no nines; the 'single-deck' rules have these cards
    """

    # So that a traceback names the error as users do, and no private module.
    __module__ = "pinochle"
    CODES = (
        *("notation", "ambiguous", "unknown_name", "out_of_range", "wrong_count", "missing", "contradiction"),
        *("not_in_deck", "too_many_copies", "impossible"),
        *("illegal_action", "out_of_turn", "deal_over", "game_over"),
        *("bad_file", "bad_record", "newer_version", "too_large", "missing_extra", "invalid"),
    )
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


class IllegalActionError(PinochleError):
    """An action that the rules forbid at this point of the deal.

    >>> pn.Deal(seed=7).apply("bid 70")
    Traceback (most recent call last):
    pinochle.IllegalActionError: cannot bid 70: the opening bid is at most 60 (legal: pass, bid 40 to 60)
    """

    __module__ = "pinochle"
    code = "illegal_action"


@contextmanager
def about(
    field: str | None, place: str | None = None, *, code: str | None = None, is_item: bool = False
) -> Iterator[None]:
    """Blame an argument for any error, in place of the argument of whatever inner call raised it.

    The message then starts with the `place`. `code` is for errors that have no better one than "invalid".
    A span within one item of a list would not index the argument, so `is_item` drops it.
    """
    try:
        yield
    except PinochleError as error:
        error.field, error.span = field or error.field, None if is_item else error.span
        if code and error.code == PinochleError.code:
            error.code = code
        if place is not None:
            error.args = (f"in {place}: {error}",)
        raise


def in_item(error: AnyError, place: str, field: str | None = None) -> AnyError:
    """The same error, to raise again for the whole argument when it arose in the item at that `place`."""
    error.args = (f"{place}: {error}",)
    if isinstance(error, PinochleError):
        error.field, error.span = field or error.field, None
    return error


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

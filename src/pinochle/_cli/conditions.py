"""Reads what `pinochle odds --need` is asked for: a set of cards, or a condition in a card player's words."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from functools import reduce

from .. import Hand, NotationError, odds
from .._support.errors import quote
from .._support.text import fold_character

MAX_TEXT = 1_000
MAX_PIECES = 200
CARD_OR_LENGTH = re.compile(r"(?:9|10|nine|ten) (?:spade|heart|diamond|club)s", re.IGNORECASE)

_HINT = 'Write cards such as "QS JD", or a condition such as "exactly 4 hearts" or "5+ nines and no aces".'
_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
_N = rf"\b([0-9]{{1,4}}|{'|'.join(_NUMBERS)})\b"
_FEWER = "(?:fewer|less)"

_FEW_WORDS = r"((?:(?!and |or )[^ ,&|()]+ ){0,3}?)"
# These phrases are rewritten before parsing. Most hold an "and", "or" or bracket that is no operator.
_IDIOMS = (
    (r"\(([^()<>=]+[+-][^()<>=]+)\)(?= ?[<>=!≤≥≠])", r"\1"),
    (rf"{_N} {_FEW_WORDS}exactly(?=$| and | or | ?[,&|)])", r"exactly \1 \2"),
    (r"\b(?:an?|any) void\b(?! in)", "(no spades or no hearts or no diamonds or no clubs)"),
    (rf"between {_N} and {_N}", r"\1 to \2"),
    (rf"(^|\b(?:and|or|not) |[(,&|] ?){_N} or {_N} ([^ ,&|()]+)", r"\1(exactly \2 \4 or exactly \3 \4)"),
    (rf"{_N} {_FEW_WORDS}or more\b(?! \S+ than| than)", r"at least \1 \2"),
    (rf"{_N} {_FEW_WORDS}or {_FEWER}\b(?! \S+ than| than)", r"at most \1 \2"),
    (rf"\bnot? more than {_N}", r"at most \1"),
    (rf"\bnot? {_FEWER} than {_N}", r"at least \1"),
)
_LOGIC = re.compile(r"\b(and|or|not)\b|(&&?|\|\|?|[~(),]|!(?!=))")
_SYMBOLS = {"&": "and", "&&": "and", ",": "and", "|": "or", "||": "or", "~": "not", "!": "not"}
_SIGNS: dict[str, Callable[[odds.Count, odds.Count | int], odds.Condition]] = {
    **dict.fromkeys(("==", "="), operator.eq),
    **dict.fromkeys(("!=", "≠"), operator.ne),
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    "<": operator.lt,
    ">": operator.gt,
}
_SIGN = re.compile(f"({'|'.join(_SIGNS)})")
_QUANTITIES = {
    rf"(?:exactly|just|only) {_N}": "=",
    rf"at least {_N}": ">=",
    rf"{_N} ?\+": ">=",
    rf"(?:at most|up to) {_N}": "<=",
    rf"(?:more than|over) {_N}": ">",
    rf"(?:{_FEWER} than|under) {_N}": "<",
}
_NONE = r"\b(?:no|(?:a )?void in|none of)\b"
# `Hand` ignores these signs and words, and would read "9+ hearts and no clubs" as the nine of hearts.
_BEYOND_CARDS = re.compile(rf"{_NONE}|\bvoid$|{_N}\+|[<>≤≥≠~!=]")


def read_need(text: str) -> Hand | odds.Condition:
    """The cards, if the text is a hand in any notation, and otherwise the condition."""
    plain = " ".join("".join(map(fold_character, text)).split())
    cards, fault = None, None
    try:
        cards = Hand(text)
    except NotationError as error:
        fault = error
    if cards is not None and not _BEYOND_CARDS.search(plain):
        return cards
    try:
        condition = _read_condition(text, plain)
    except NotationError as error:
        if cards is not None and not re.search(_NONE, plain):
            return cards
        # If both readings fail for the same cause, the error from `Hand` is shown, since it quotes the input.
        alike = fault and str(fault).lower().partition("\n")[0] == str(error).lower().partition("\n")[0]
        raise NotationError(f"{fault if alike else error}\n{_HINT}") from None
    return cards if cards and str(cards) == str(condition) else condition


def _read_condition(text: str, plain: str) -> odds.Condition:
    if len(plain) > MAX_TEXT:
        raise NotationError(f"a condition may have at most {MAX_TEXT:,} characters, got {quote(text)}")
    if plural := re.search(r"\b(9|10)'?s\b", text):
        rank = "nines" if plural[1] == "9" else "tens"
        raise NotationError(f"{plural[0]!r} may be a rank or a spade: write '{rank}' or '{plural[1]}S'")
    for phrase, simpler in _IDIOMS:
        plain = re.sub(phrase, simpler, plain)
    pieces = [_SYMBOLS.get(piece, piece) for part in _LOGIC.split(plain) if (piece := (part or "").strip())]
    if len(pieces) > MAX_PIECES:
        raise NotationError(f"a condition may have at most {MAX_PIECES} parts, got {quote(text)}")
    try:
        condition = _any(pieces)
        if pieces:
            raise NotationError(f"expected 'and' or 'or' before {quote(pieces[0])}")
    except NotationError as cause:
        place = "" if str(cause).startswith("cannot read") else f"cannot read {quote(text)}: "
        raise NotationError(f"{place}{cause}") from None
    return condition


def _any(pieces: list[str]) -> odds.Condition:
    condition = _all(pieces)
    while _take(pieces, "or"):
        condition |= _all(pieces)
    return condition


def _all(pieces: list[str]) -> odds.Condition:
    condition = _one(pieces)
    while _take(pieces, "and"):
        _take(pieces, "and")  # as in "a, b, and c"
        condition &= _one(pieces)
    return condition


def _one(pieces: list[str]) -> odds.Condition:
    if _take(pieces, "not"):
        return ~_one(pieces)
    if _take(pieces, "("):
        condition = _any(pieces)
        if not _take(pieces, ")"):
            raise NotationError("a bracket is not closed")
        return condition
    if not pieces or pieces[0] in ("and", "or", ")"):
        raise NotationError(f"something is missing {f'before {pieces[0]!r}' if pieces else 'at the end'}")
    return _clause(pieces.pop(0))


def _take(pieces: list[str], word: str) -> bool:
    if found := pieces[:1] == [word]:
        del pieces[0]
    return found


def _clause(text: str) -> odds.Condition:
    if len(parts := _SIGN.split(text)) > 1:
        return reduce(operator.and_, map(_compared, parts[:-1:2], parts[1::2], parts[2::2]))
    for quantity, sign in _QUANTITIES.items():
        if match := re.fullmatch(rf"{quantity} ?(.+)", text):
            return _SIGNS[sign](_counted(match[2]), _number(match[1]))
    if match := re.fullmatch(rf"(?:from )?{_N}(?: to | ?- ?){_N} (.+)", text):
        low, high = sorted(map(_number, (match[1], match[2])))
        return (_counted(match[3]) >= low) & (_counted(match[3]) <= high)
    if match := re.fullmatch(rf"(more|{_FEWER}) (.+) than (.+)", text):
        return _compared(match[2], ">" if match[1] == "more" else "<", match[3])
    if match := re.fullmatch(rf"{_NONE}(.+)|(\S+) void", text):
        return _counted(match[1] or match[2]) == 0
    if CARD_OR_LENGTH.fullmatch(text):
        raise NotationError(
            f"{quote(text)} may be a card or a length: write '{Hand(text)}' or 'at least {text}'"
        )
    if re.fullmatch("aces|tens|kings|queens|jacks|nines|spades|hearts|diamonds|clubs", text):
        raise NotationError(
            f"say how many {text}, as in '2+ {text}'; for two kinds together, '6+ aces + tens'"
        )
    try:
        if cards := Hand(text):
            return odds.holds(cards)
    except NotationError:
        if not re.match(rf"(?:{_N}|an?|any) ", text):
            raise
    if match := re.fullmatch(rf"(?:{_N}|an?|any) (.+)", text):
        number = _number(match[1] or "1")
        return _counted(match[2]) >= number if number else _counted(match[2]) == 0
    raise NotationError(f"{quote(text)} names no cards")


def _compared(left: str, sign: str, right: str) -> odds.Condition:
    first, second = _total(left), _total(right)
    if isinstance(first, int) and isinstance(second, int):
        raise NotationError("one side of a comparison must be cards; for a rank, write 'nines' or 'tens'")
    return _SIGNS[sign](first, second)  # type: ignore[arg-type]


def _total(text: str) -> odds.Count | int:
    """Numbers and counts, joined by + and -."""
    first, *rest = re.split(r"([+-])", text)
    total = _term(first)
    for sign, term in zip(rest[::2], rest[1::2], strict=True):
        total = total + _term(term) if sign == "+" else total - _term(term)
    return total


def _term(text: str) -> odds.Count | int:
    if re.fullmatch(_N, text := text.strip()):
        return _number(text)
    if match := re.fullmatch(rf"{_N} ?\*(.+)", text):
        return _number(match[1]) * _term(match[2])
    return odds.count(text)


def _counted(text: str) -> odds.Count:
    """What follows a quantity: cards, or several kinds joined by +. Here 9 and 10 are ranks."""
    text = re.sub(r"^(?:cards? )?(?:of|in) (?:the )?", "", text.strip())
    return reduce(operator.add, map(odds.count, text.split("+")))


def _number(word: str) -> int:
    return _NUMBERS.index(word) if word in _NUMBERS else int(word)

"""Cards held in Python objects: lists, records, counters and other programs' classes."""

from __future__ import annotations

import contextlib
import enum
import itertools
import numbers
import re
from collections.abc import Iterable, Mapping, Sequence, Set

from ..._support.errors import NotationError, quote
from ..._support.frames import is_frame
from ..._support.text import fold
from ..suits import RANK_WORDS, SUIT_WORDS, Rank, Suit, find_suit
from .literals import Unordered, Written, read_literal
from .source import MAX_TEXT, Source
from .text import NO_ORDER, card_code, explain_copies, read_written
from .vocabulary import MAX_COPIES, RANKS

MAX_ITEMS = 200  # more than any deck has, and few enough that an endless iterator is soon found out

_RANK_FIELDS = ("rank", "value", "face")
_NAME_FIELDS = ("card", "code", "name", "label")
_COUNT_FIELDS = ("count", "copies", "quantity", "qty", "amount")
# Rows of a data frame keep the capitals of their columns.
_ATTRIBUTES = tuple(
    spelling
    for name in ("suit", *_RANK_FIELDS, *_NAME_FIELDS, *_COUNT_FIELDS)
    for spelling in (name, name.title())
)
_BYTES = (bytes, bytearray, memoryview)


def read_cards(source: object, *, ordered: bool = False) -> list[int]:
    """The codes (suit * 6 + rank) of the cards in written order. `ordered` refuses forms that have none."""
    if not isinstance(source, str):
        return _read_collection(source, ordered)
    text = Source(source)
    if (literal := read_literal(text)) is None:
        return read_written(text, ordered=ordered)
    try:
        return _read_collection([literal] if isinstance(literal, str) else literal, ordered)
    except NotationError as error:
        error.span = error.span or _span(literal)
        raise
    except TypeError as error:  # The caller passed text, so any fault is one of notation.
        raise NotationError(str(error), span=_span(literal)) from None


def _span(value: object) -> tuple[int, int] | None:
    """Where the value stands in the caller's text, if it came from one."""
    return value.span if isinstance(value, Written) else None


def _read_string(text: str, ordered: bool = False) -> list[int]:
    """Read the text within a list or a record. A fault has a span only if that was itself written as text."""
    try:
        return read_written(Source(text), ordered=ordered)
    except NotationError as error:
        within, error.span = error.span, _span(text)
        if within and error.span and error.span[1] - error.span[0] == len(text):  # so it has no escapes
            error.span = error.span[0] + within[0], error.span[0] + within[1]
        raise


def _read_collection(source: object, ordered: bool) -> list[int]:
    source = _unwrap(source, ordered)
    if is_frame(source):
        raise TypeError("a data frame is not one hand: pass the column or the row that holds the cards")
    if (codes := _read_record(source)) is not None:
        return codes
    if isinstance(source, tuple) and (codes := _read_pair(source)):
        return codes
    if not isinstance(source, Iterable) or isinstance(source, _BYTES):
        raise TypeError(f"expected cards, as text or an iterable, got {quote(source)}")
    if ordered and isinstance(source, Set | Mapping | Unordered):
        kind = "mapping" if isinstance(source, Mapping) else "set"
        raise NotationError(f"a {kind} has no order, and {NO_ORDER}; got {quote(source)}")
    codes = []
    items = _take(source)
    for position, item in enumerate(items, 1):
        try:
            if isinstance(source, Mapping):
                cards = _read_entry(item, source[item])
            else:
                cards = _read_item(item, ordered)
                if isinstance(item, str) and fold(item) == "...":
                    raise NotationError(f"cannot read {quote(item)}: cards seem to be left out")
                if len(set(cards)) > 1 and len(items) > 1:
                    raise NotationError(
                        f"expected one card in each item, got {quote(item)}; is it a list of hands?"
                    )
            for code in cards:
                codes.append(code)
                if codes.count(code) > MAX_COPIES:
                    raise NotationError(explain_copies(code), code="too_many_copies")
        except NotationError as error:
            place = f"item {position}: " if len(items) > 1 else ""
            raise NotationError(f"{place}{error}", code=error.code, span=error.span or _span(item)) from None
    return codes


def _unwrap(source: object, ordered: bool) -> object:
    """What a mapping holds under "hand" or "cards", or else the source itself."""
    if not isinstance(source, Mapping):
        return source
    for key in _take(source):
        if isinstance(key, str) and fold(key) in ("hand", "cards"):
            inner = source[key]
            if len(source) == 1 and (isinstance(inner, Sequence) or not ordered):
                return [inner] if isinstance(inner, str) else inner
            if len(source) > 1 and _read_record(source) is None:
                raise NotationError(f"pass the value of {quote(key)} alone, got {quote(source)}")
    return source


def _take(items: Iterable[object]) -> list[object]:
    taken = list(itertools.islice(items, MAX_ITEMS + 1))
    if len(taken) > MAX_ITEMS:
        why = f"got more than {MAX_ITEMS} items, and no deck has so many cards"
        raise NotationError(why, code="too_large")
    return taken


def _read_item(item: object, ordered: bool = False) -> list[int]:
    if isinstance(item, str):
        if (
            len(item) <= 3
            and item[:-1].lower() in RANK_WORDS
            and item[-1:].lower() in SUIT_WORDS
            and item.isascii()
        ):
            return [card_code(SUIT_WORDS[item[-1].lower()].value, RANK_WORDS[item[:-1].lower()].value)]
        return _read_string(item, ordered)
    if (codes := _read_record(item)) is not None:
        return codes
    if isinstance(item, tuple | list) and (codes := _read_pair(item)):
        return codes
    hint = "; programs number cards in different ways, so name it" if isinstance(item, numbers.Number) else ""
    raise TypeError(f"expected a card, such as 'AS', got {quote(item)}{hint}")


def _read_pair(pair: Sequence[object]) -> list[int] | None:
    """The card that a rank and a suit make, in either order, or None if neither is a suit."""
    for suit, rank in (pair, pair[::-1]) if len(pair) == 2 else ():
        if _is_suit(suit):
            return [card_code(_read_suit(suit), _read_rank(rank))]
    return None


def _read_record(record: object) -> list[int] | None:
    """The card that an object or a mapping describes, or None if it is not that kind of thing."""
    # A row of pandas has keys, but is no Mapping, and its attributes `rank` and `count` are methods.
    if hasattr(record, "keys") and callable(record.keys) and hasattr(record, "__getitem__"):
        fields = {fold(key): record[key] for key in _take(record.keys()) if isinstance(key, str)}
    else:
        found = ((name.lower(), getattr(record, name, None)) for name in _ATTRIBUTES)
        fields = {name: value for name, value in found if value is not None and not callable(value)}
    fields = {name: value for name, value in fields.items() if value is not None}
    card = fields.get("card")
    if "suit" not in fields and not isinstance(card, str):
        if isinstance(record, enum.Enum) and not isinstance(record, Suit | Rank):  # Card.ACE_OF_SPADES
            return _read_string(record.name)
        if isinstance(record, Mapping) and not fields.keys().isdisjoint(_RANK_FIELDS):
            raise NotationError(f"the card has no suit: {quote(record)}")
        return None
    counts = {_read_count(fields[name]) for name in _COUNT_FIELDS if name in fields} or {1}
    if len(counts) > 1:
        raise NotationError(f"the card's fields disagree: {quote(record)}")
    if "suit" not in fields:
        return _read_entry(card, counts.pop())
    cards = _cards_described(fields)
    if not cards:
        raise NotationError(f"the card has no rank or value: {quote(record)}")
    if len(cards) > 1:
        raise NotationError(f"the card's fields disagree: {quote(record)}")
    return [cards.pop()] * counts.pop()


def _cards_described(fields: Mapping[str, object]) -> set[int]:
    """Every card that the fields of a record with a suit stand for."""
    suit = Suit(_read_suit(fields["suit"]))
    given = [fields[name] for name in _RANK_FIELDS if name in fields]
    cards = {code for name in _NAME_FIELDS for code in _cards_named(suit, fields.get(name))}
    # Beside a name, a number is the card's points or its place in an order: {"rank": "K", "value": 10}.
    ranks = [value for value in given if not all(word.isdigit() for word in _spellings(value))]
    if not ranks and (not cards or "rank" in fields):
        ranks = given[:1]
    return cards | {card_code(suit.value, _read_rank(rank)) for rank in ranks}


def _cards_named(suit: Suit, name: object) -> list[int]:
    """The card in a name such as "King" or "KH". Any other name is ignored."""
    if isinstance(name, str):
        with contextlib.suppress(NotationError):
            return _read_in_suit(suit, name)
    return []


def _read_entry(key: object, value: object) -> list[int]:
    """One entry of a mapping: a suit and its ranks, or a card and its count."""
    if not _is_suit(key):
        cards = _read_item(key)
        if len(cards) != 1:
            raise NotationError(f"expected a card or a suit as a key, got {quote(key)}")
        return cards * _read_count(value)
    suit = Suit(_read_suit(key))
    if isinstance(value, str | None):
        try:
            cards = _read_string(f"{suit}: {value or ''}")
        except NotationError as error:
            error.span = _span(value)
            raise
    elif isinstance(value, Mapping):
        cards = [code for key in _take(value) for code in _read_in_suit(suit, key) * _read_count(value[key])]
    elif isinstance(value, Iterable) and not isinstance(value, _BYTES):
        cards = [code for item in _take(value) for code in _read_in_suit(suit, item)]
    else:
        raise TypeError(
            f"expected the ranks held in {suit.name.lower()}, as text or a list, got {quote(value)}"
        )
    if any(code // len(Rank) != suit.value for code in cards):
        raise NotationError(
            f"another suit is listed under {suit.name.lower()}: {quote(value)}", span=_span(value)
        )
    return cards


def _read_in_suit(suit: Suit, item: object) -> list[int]:
    if isinstance(item, numbers.Number) or any(word in RANK_WORDS for word in _spellings(item)):
        return [card_code(suit.value, _read_rank(item))]
    return _read_item(item)


def _spellings(value: object) -> list[str]:
    """The words for a rank or a suit. An enum's number says nothing: programs count in different ways."""
    if isinstance(value, enum.Enum):
        return [fold(word) for word in (value.name, value.value) if isinstance(word, str)]
    if isinstance(value, str):
        return [re.sub(r"^(?:suit|rank|value)s?\.", "", fold(value[:MAX_TEXT]))]
    if isinstance(value, numbers.Real):
        return ["9" if value == 9 else "10" if value == 10 else "0"]
    name = getattr(value, "name", None)
    return [fold(name)] if isinstance(name, str) else []


def _is_suit(value: object) -> bool:
    return any(word in SUIT_WORDS for word in _spellings(value))


def _read_suit(value: object) -> int:
    for word in _spellings(value):
        if (suit := find_suit(word)) is not None:
            return int(suit)
    raise NotationError(
        f"expected a suit (S, H, D or C, its name or its symbol), got {quote(value)}", span=_span(value)
    )


def _read_rank(value: object) -> int:
    for word in _spellings(value):
        if word in RANK_WORDS:
            return int(RANK_WORDS[word])
    raise NotationError(f"expected a rank, got {quote(value)}; {RANKS}", span=_span(value))


def _read_count(value: object) -> int:
    if isinstance(value, str) and re.fullmatch("[0-9]", value):  # as read from a CSV file
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"expected the number of copies of a card, got {quote(value)}")
    if not 0 <= int(value) <= MAX_COPIES:
        why = f"expected from 0 to {MAX_COPIES} copies of a card, got {quote(value)}"
        raise NotationError(why, code="too_many_copies" if int(value) > 0 else None)
    return int(value)

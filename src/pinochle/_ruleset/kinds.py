"""The kinds of value that an option takes: how each is checked and made canonical, and its JSON Schema."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise
from typing import Any, NamedTuple

from .._cards.suits import Rank
from .._support.checks import whole
from .._support.errors import NotationError, RulesError, quote, suggest
from .._support.frozen import FrozenMap

# With these limits no sum in the core comes near 2**31.
MAX_POINTS = 1_000_000
MAX_PERCENT = 1000
MAX_BID_STEPS = 16
MAX_COPIES = 6
MAX_PLAYERS = 8

MELD_ROWS = ("run", "royal_marriage", "marriage", "pinochle", "aces", "kings", "queens", "jacks", "dix")


class Kind(NamedTuple):
    """`read` takes an option's name and a value. It accepts more spellings than `schema` lists."""

    read: Callable[[str, object], Any]
    schema: Mapping[str, Any]
    in_points: bool = False  # so that `Rules.scaled` multiplies it


class CardPoints(FrozenMap[str, int]):
    """Points by rank letter. Any name of a rank looks it up, and a rank that is left out is worth 0."""

    __slots__ = ()

    def __getitem__(self, rank: str | Rank) -> int:
        try:
            return self._items.get(str(Rank(rank)), 0)
        except NotationError:
            raise KeyError(rank) from None

    def __contains__(self, rank: object) -> bool:
        try:
            return isinstance(rank, str | Rank) and str(Rank(rank)) in self._items
        except NotationError:
            return False


def number(low: int, high: int = MAX_POINTS, *, in_points: bool = False) -> Kind:
    def read(name: str, value: object) -> int:
        try:
            return whole(name, value, low, high, RulesError)
        except TypeError:
            raise RulesError(f"{name} must be a whole number, got {quote(value)}") from None

    return Kind(read, {"type": "integer", "minimum": low, "maximum": high}, in_points)


def one_of(*words: str) -> Kind:
    def read(name: str, value: object) -> str:
        word = "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else None
        if word is None or word not in words:
            raise RulesError(f"{name} cannot be {quote(value)}: {suggest(value, words)}", code="unknown_name")
        return word

    return Kind(read, {"type": "string", "enum": words})


def _switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise RulesError(f"{name} must be true or false, got {quote(value)}")
    return value


def _list(name: str, value: object, what: str, least: int, most: int) -> list[object]:
    code = None
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set | frozenset):
        items = list(islice(value, most + 1))
        if least <= len(items) <= most:
            return items
        code = "wrong_count"
    raise RulesError(f"{name} must be {what}, got {quote(value)}", code=code)


def _table(name: str, value: object) -> Mapping[Any, object]:
    if not isinstance(value, Mapping):
        raise RulesError(f"{name} must be a table of names and values, got {quote(value)}")
    return value


def _row(name: str, value: object) -> tuple[int, ...]:
    figures = _list(name, value, f"a list of 1 to {MAX_COPIES} point values, from single up", 1, MAX_COPIES)
    return tuple(POINTS.read(name, figure) for figure in figures)


def _melds(name: str, value: object) -> FrozenMap[str, tuple[int, ...]]:
    rows = _table(name, value)
    for key in rows:
        if key not in MELD_ROWS:
            hint = suggest(key, MELD_ROWS)
            if key == "roundhouse":
                hint = "it is worth its parts, plus the option roundhouse_bonus"
            elif str(key).startswith(("double_", "triple_", "quadruple_")):
                hint = "a multiple is a later value in its meld's row, as in pinochle = [4, 30, 60, 90]"
            raise RulesError(f"unknown meld {quote(key)}: {hint}", code="unknown_name")
    return FrozenMap({key: _row(f"{name}.{key}", rows[key]) for key in MELD_ROWS if key in rows})


def _distinct_ranks(name: str, words: Iterable[object], value: object) -> list[Rank]:
    try:
        ranks = [Rank(word if isinstance(word, Rank) else str(word)) for word in islice(words, 7)]
    except ValueError:
        raise RulesError(f"{name} takes the ranks A T K Q J 9, got {quote(value)}") from None
    if len(set(ranks)) < len(ranks):
        raise RulesError(f"{name} names a rank twice: {quote(value)}")
    return ranks


def _ranks(name: str, value: object) -> str:
    letters = "".join(value.replace("10", "T").replace(",", " ").split()) if isinstance(value, str) else ""
    if not letters:
        raise RulesError(f"{name} must be ranks as text, such as 'AKQJ', got {quote(value)}")
    return "".join(map(str, sorted(_distinct_ranks(name, letters, value), reverse=True)))


def _card_points(name: str, value: object) -> CardPoints:
    table = _table(name, value)
    figures = dict(zip(_distinct_ranks(name, table, value), table.values(), strict=True))
    ranks = sorted(figures, reverse=True)
    return CardPoints({str(rank): POINTS.read(f"{name}.{rank}", figures[rank]) for rank in ranks})


def _bid_steps(name: str, value: object) -> tuple[tuple[int, int], ...]:
    what = f"a list of 1 to {MAX_BID_STEPS} (from, step) pairs"
    pairs = [_list(name, pair, what, 2, 2) for pair in _list(name, value, what, 1, MAX_BID_STEPS)]
    steps = tuple(
        (POINTS.read(name, start), SOME_POINTS.read(f"a step in {name}", step)) for start, step in pairs
    )
    if any(earlier[0] >= later[0] for earlier, later in pairwise(steps)):
        raise RulesError(f"{name} must start at rising bids, got {quote(value)}")
    return steps


def _array(least: int, most: int, **items: object) -> dict[str, object]:
    return {"type": "array", "minItems": least, "maxItems": most, **items}


def _object(titles: Mapping[str, str], each: Kind) -> dict[str, object]:
    properties = {key: {"title": title, **each.schema} for key, title in titles.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


SWITCH = Kind(_switch, {"type": "boolean"})
POINTS = number(0, in_points=True)
SOME_POINTS = number(1, in_points=True)
PERCENT = number(0, MAX_PERCENT)
RANKS = Kind(_ranks, {"type": "string", "pattern": "^(?=[ATKQJ9])A?T?K?Q?J?9?$"})
RANKS_OF_A_RUN = Kind(_ranks, {"type": "string", "pattern": "^A?T?KQJ?9?$"})
ROW = Kind(_row, _array(1, MAX_COPIES, items=POINTS.schema), in_points=True)
MELDS = Kind(_melds, _object({key: key.replace("_", " ").capitalize() for key in MELD_ROWS}, ROW), True)
CARD_POINTS = Kind(
    _card_points, _object({str(rank): rank.name.title() for rank in reversed(Rank)}, POINTS), in_points=True
)
_BID_STEP = _array(
    2, 2, prefixItems=({"title": "From", **POINTS.schema}, {"title": "Step", **SOME_POINTS.schema})
)
BID_STEPS = Kind(_bid_steps, _array(1, MAX_BID_STEPS, items=_BID_STEP), in_points=True)

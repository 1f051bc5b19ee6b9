"""Whole arrays of hands, tricks and deals at once.

A packed hand is four `uint32`, one a suit (S H D C). Each holds a nibble a rank (9 J Q K 10 A, from the
lowest), with one bit a copy. For rules with more than four copies it is eight, the second four
holding the fifth and sixth. Suits are 0 to 3, ranks 0 to 5, and -1 is none. Every function checks each
row, and names the first bad one. `threads` defaults to all cores, and never changes a result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import checks as _arrays
from ._arrays.played import play_rows
from ._cards.types import HandLike, TrumpLike
from ._core import Hand
from ._parallel.progress import ProgressLike
from ._parallel.runner import Halt, Runner
from ._players.builtin import Player
from ._players.seating import resolve_players
from ._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from ._simulation.lineup import Lineup
from ._support.checks import MAX_TRIALS, resolve_seed, resolve_threads, whole
from ._support.errors import NotationError, PinochleError, RulesError, quote

__all__ = [
    "Dealt",
    "counts",
    "deal",
    "meld_points",
    "meld_points_by_trump",
    "pack",
    "play",
    "trick_winners",
    "unpack",
]

_Trumps: TypeAlias = TrumpLike | Sequence[TrumpLike] | ArrayLike
_Unpacked: TypeAlias = "Hand | list[_Unpacked]"

_NUMPY = np.ndarray, np.empty, np.dtype(np.uint32), np.dtype(np.int32)
_DEALS_A_TASK = 1 << 14
_TEXT_KINDS = "OSTU"  # NumPy's letters for objects and its three types of string


@dataclass(frozen=True, eq=False)
class Dealt:
    """Packed deals: `hands` has the shape (n, players, 4), and `widow` (n, 4), or 8 in place of 4.

    In a game with a stock, `stock` has its cards from the top, as suit * 6 + rank. Otherwise it is None.
    """

    hands: NDArray[np.uint32]
    widow: NDArray[np.uint32]
    stock: NDArray[np.uint8] | None = None

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types."""
        return {name: array.tolist() for name, array in vars(self).items() if array is not None}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dealt):
            return NotImplemented
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))


def deal(
    n: int,
    *,
    first: int = 0,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
) -> Dealt:
    """`n` uniformly random deals, from number `first` on. Each depends only on the seed and its number."""
    rules, key = resolve_rules(rules), resolve_seed(seed)
    n, first = whole("n", n, 0, MAX_TRIALS), whole("first", first, 0, MAX_TRIALS)
    words = _words_for(rules)
    _arrays.check_fits((n,), 4 * words * (rules.players + 1) + rules.stock)
    hands, widow = (
        _arrays.allocate((n, rules.players, words), np.uint32),
        _arrays.allocate((n, words), np.uint32),
    )
    stock = _arrays.allocate((n, rules.stock), np.uint8)

    def task(part: slice) -> int:
        _core.deal_rows(rules, key, first + part.start, hands[part], widow[part], stock[part])
        return -1

    _first_bad_row(task, n, threads, _DEALS_A_TASK)
    return Dealt(hands, widow, stock if rules.stock else None)


def play(
    n: int,
    *,
    first: int = 0,
    players: Player | Iterable[Player] | None = None,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: ProgressLike = True,
) -> NDArray[np.void]:
    """Play the deals of `deal(n, first=first)`, and return a structured array with a row for each.

    A row has the fields of a `DealScore`, with -1 for None and `bidding_side` as a bool for each seat, and
    also `dealer` and `passed_out`. The other arguments are those of `pinochle.simulate`.
    """
    rules = resolve_rules(rules)
    n, first = whole("n", n, 0, MAX_TRIALS), whole("first", first, 0, MAX_TRIALS)
    lineup = Lineup(rules, resolve_players(players, rules), resolve_seed(seed))
    with Runner("Playing", threads, executor, progress) as runner:
        return play_rows(lineup, first, n, runner)


# Apart, so that a type checker reads a list that mixes text and `Hand`s as a list of hands.
@overload
def pack(
    hands: Iterable[HandLike], *, rules: RulesLike = DEFAULT_RULES, threads: int | None = None
) -> NDArray[np.uint32]: ...
@overload
def pack(
    hands: _Unpacked | ArrayLike, *, rules: RulesLike = DEFAULT_RULES, threads: int | None = None
) -> NDArray[np.uint32]: ...
def pack(
    hands: object, *, rules: RulesLike = DEFAULT_RULES, threads: int | None = None
) -> NDArray[np.uint32]:
    """Packed hands, of shape (..., 4): from a hand, an iterable of hands, or counts (..., 4, 6).

    `rules` only decides the number of words, which is eight if they have more than four copies.
    """
    resolve_threads(threads)
    words = _words_for(resolve_rules(rules))
    if isinstance(hands, str | Hand):
        return _pack_hands([hands], (), words)
    if isinstance(hands, np.ndarray):
        if hands.dtype.kind in _TEXT_KINDS:
            array = _arrays.as_array(hands, "hands")
            return _pack_hands(_arrays.entries(array), array.shape, words)
        return _pack_counts(hands, words, threads)
    if isinstance(hands, bytes | Mapping) or not isinstance(hands, Iterable):
        raise TypeError(f"expected hands, or counts of shape (..., 4, 6), got {quote(hands)}")
    items = list(hands)
    if _holds_numbers(items):
        return _pack_counts(items, words, threads)
    # Hands nest as `unpack` gives them; a list of anything else is one hand's cards.
    if isinstance(_first_leaf(items), Hand) and not isinstance(items[0], Hand):
        return _pack_nested(items, words)
    return _pack_hands(items, (len(items),), words)


def unpack(packed: ArrayLike, *, threads: int | None = None) -> _Unpacked:
    """Packed hands as `Hand`s: one for the shape (4,), a list for (n, 4), and nested lists beyond."""
    resolve_threads(threads)
    array = _arrays.packed_words(packed)
    _arrays.check_fits(array.shape[:-1], 64)
    rows = _arrays.as_rows(array, np.uint32, array.shape[-1])
    hands = _core.unpack_rows(rows, rows.shape[1])
    if len(hands) < len(rows):
        _refuse_hand(array, len(hands), None)
    nested = _arrays.allocate((len(hands),), object)
    for row, hand in enumerate(hands):
        nested[row] = hand
    unpacked: _Unpacked = nested.reshape(array.shape[:-1]).tolist()
    return unpacked


def counts(packed: ArrayLike, *, threads: int | None = None) -> NDArray[np.uint8]:
    """The copies of each card in packed hands, of shape (..., 4, 6): by suit, then by rank."""
    array = _packed(packed)
    out = _arrays.allocate((*array.shape[:-1], 4, 6), np.uint8)
    rows, target = _arrays.as_rows(array, np.uint32, array.shape[-1]), out.reshape(-1, 24)
    bad = _first_bad_row(
        lambda part: _core.count_rows(rows[part], rows.shape[1], target[part]), len(rows), threads
    )
    if bad >= 0:
        _refuse_hand(array, bad, None)
    return out


def meld_points(
    packed: ArrayLike,
    trump: _Trumps,
    out: NDArray[np.int32] | None = None,
    *,
    rules: RulesLike = DEFAULT_RULES,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """Each packed hand's meld, of shape (...). `trump` is a suit, None, or an array that broadcasts.

    Rows are checked as they are scored, so after an error about a row `out` holds nothing of use.
    """
    if (points := _core.meld_at_once(_NUMPY, packed, trump, out, rules, threads, False)) is not None:
        return points
    array, trumps = _packed(packed), _arrays.trump_numbers(trump)
    if trumps.ndim == 0:
        return _score(array, lambda _: int(trumps), array.shape[:-1], out, resolve_rules(rules), threads)
    array, each = _arrays.broadcast(array, trumps)
    return _score(array, each.__getitem__, array.shape[:-1], out, resolve_rules(rules), threads)


def meld_points_by_trump(
    packed: ArrayLike,
    out: NDArray[np.int32] | None = None,
    *,
    rules: RulesLike = DEFAULT_RULES,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """Each packed hand's meld with each suit as trump, of shape (..., 4)."""
    if (points := _core.meld_at_once(_NUMPY, packed, None, out, rules, threads, True)) is not None:
        return points
    array = _packed(packed)
    return _score(array, lambda _: None, (*array.shape[:-1], 4), out, resolve_rules(rules), threads)


def trick_winners(cards: ArrayLike, trump: _Trumps, *, threads: int | None = None) -> NDArray[np.int32]:
    """The position of each trick's winning card. `cards` has the shape (..., players), of suit * 6 + rank."""
    array = _arrays.integers(cards, "cards", ())
    if array.shape == (0,):
        array = array.reshape(0, 1)
    if array.ndim == 0 or array.shape[-1] == 0:
        raise PinochleError(f"cards must have the shape (..., players), got {array.shape}")
    array, trumps = _arrays.broadcast(array, _arrays.trump_numbers(trump))
    shape, width = array.shape[:-1], array.shape[-1]
    rows, out = _arrays.as_rows(array, np.uint8, width), _arrays.allocate(trumps.shape, np.int32)
    bad = _first_bad_row(
        lambda part: _core.winner_rows(rows[part], width, trumps[part], out[part]), len(rows), threads
    )
    if bad >= 0:
        trick = array[np.unravel_index(bad, shape)].copy()
        if _core.winner_rows(_arrays.as_rows(trick, np.uint8, width), width, trumps[:1], out[:1]) < 0:
            raise _arrays.changed(bad, shape)
        raise NotationError(
            f"{_arrays.row_name(bad, shape)}: a trick's cards are 0 to 23, at most six of each, "
            f"got {quote(trick.tolist())}"
        )
    return out.reshape(shape)


def _packed(hands: ArrayLike) -> NDArray[Any]:
    """Text is accepted wherever a hand is, so hands that are not yet packed are packed here."""
    if hasattr(hands, "__array__"):
        hands = _arrays.as_array(hands, "packed")
    leaf = _first_leaf(hands)
    if isinstance(leaf, str | Hand) or (isinstance(leaf, np.ndarray) and leaf.dtype.kind in _TEXT_KINDS):
        return pack(hands, rules="triple-deck")  # whose rows hold any hand
    return _arrays.packed_words(hands)


class _BadRowError(Exception):
    """Ends a run at the row that is its argument."""


def _first_bad_row(
    task: Callable[[slice], int], count: int, threads: int | None, size: int = _core.MELD_ROWS_A_TASK
) -> int:
    def run(rows: range, halt: Halt) -> None:
        if (bad := task(slice(rows.start, rows.stop))) >= 0:
            raise _BadRowError(rows.start + bad)

    try:
        with Runner("Working", threads, None, None) as runner:
            runner.run(run, range(count), lambda _: None, least=size)
    except _BadRowError as first:
        return int(first.args[0])
    return -1


def _score(
    array: NDArray[Any],
    trump_of: Callable[[slice], int | NDArray[np.int8] | None],
    shape: _arrays.Shape,
    out: NDArray[np.int32] | None,
    rules: Rules,
    threads: int | None,
) -> NDArray[np.int32]:
    if out is not None:
        _check_out(out, shape)
    rows = _arrays.as_rows(array, np.uint32, array.shape[-1])
    direct = (
        out is not None
        and out.flags.c_contiguous
        and out.flags.aligned
        and not np.may_share_memory(out, rows)
    )
    result = np.asarray(out) if direct else _arrays.allocate(shape, np.int32)
    target = result.reshape(len(rows), 4 if len(shape) == array.ndim else 1)
    bad = _first_bad_row(
        lambda part: _core.meld_rows(rules, rows[part], rows.shape[1], trump_of(part), target[part]),
        len(rows),
        threads,
    )
    if bad >= 0:
        _refuse_hand(array, bad, rules)
    if out is not None and not direct:
        out[...] = result
    return result if out is None else out


def _check_out(out: object, shape: _arrays.Shape) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.int32:
        raise TypeError(f"out must be an array of int32, got {getattr(out, 'dtype', None) or quote(out)}")
    if out.shape != shape:
        raise PinochleError(f"out must have the shape {shape}, got {out.shape}")
    if not out.flags.writeable:
        raise PinochleError("out is read-only")
    _arrays.check_unmasked(out, "out")


def _refuse_hand(array: NDArray[Any], row: int, rules: Rules | None) -> NoReturn:
    shape = array.shape[:-1]
    words = array[np.unravel_index(row, shape)].tolist()
    hands = (
        _core.unpack_rows(np.array(words, np.uint32), len(words))
        if all(0 <= word < 2**32 for word in words)
        else []
    )
    if hands and rules is not None:
        try:
            _core.hand_in_deck(hands[0], rules)
        except RulesError as cause:
            raise RulesError(f"{_arrays.row_name(row, shape)}: {cause}") from None
    if hands:
        raise _arrays.changed(row, shape)
    mask = ", ".join(f"{word:#08x}" for word in words)
    raise NotationError(
        f"{_arrays.row_name(row, shape)}: [{mask}] is a malformed mask: "
        "each nibble must be 0, 1, 3, 7 or 15, and the top byte 0"
    )


def _first_leaf(items: object) -> object:
    for _ in range(_arrays.MAX_AXES):
        if not isinstance(items, list | tuple) or not items:
            break
        items = items[0]
    return items


def _holds_numbers(items: list[Any]) -> bool:
    leaf = _first_leaf(items)
    return isinstance(leaf, int | np.integer) or (isinstance(leaf, np.ndarray) and leaf.dtype.kind in "iu")


def _words_for(rules: Rules) -> int:
    return 4 if rules.copies <= 4 else 8


def _pack_nested(items: list[Any], words: int) -> NDArray[np.uint32]:
    shape = [len(items)]
    while all(isinstance(item, list | tuple) and len(item) == len(items[0]) for item in items) and items:
        shape.append(len(items[0]))
        items = [inner for item in items for inner in item]
    return _pack_hands(items, tuple(shape), words)


def _pack_hands(hands: list[Any], shape: _arrays.Shape, words: int) -> NDArray[np.uint32]:
    out = _arrays.allocate((*shape, words), np.uint32)
    bad, cause = _core.pack_hands(hands, words, out)
    if cause is not None:
        _arrays.check_unmasked(hands[bad], "hands")
        raise type(cause)(f"{_arrays.row_name(bad, shape)}: {cause}")
    return out


def _pack_counts(copies: object, words: int, threads: int | None) -> NDArray[np.uint32]:
    array = _arrays.integers(copies, "counts", (4, 6))
    out = _arrays.allocate((*array.shape[:-2], words), np.uint32)
    rows, target = _arrays.as_rows(array, np.uint8, 24), out.reshape(-1, words)
    bad = _first_bad_row(lambda part: _core.pack_rows(rows[part], words, target[part]), len(rows), threads)
    if bad >= 0:
        shape = array.shape[:-2]
        hand = array[np.unravel_index(bad, shape)].copy()
        if _core.pack_rows(_arrays.as_rows(hand, np.uint8, 24), words, target[:1]) < 0:
            raise _arrays.changed(bad, shape)
        raise NotationError(
            f"{_arrays.row_name(bad, shape)}: a hand holds 0 to {min(words, 6)} copies of a card"
            f"{' unless it is packed for rules with more' * (words == 4)}, got {hand.tolist()}"
        )
    return out


def __dir__() -> list[str]:
    return list(__all__)

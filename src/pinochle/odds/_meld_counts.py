"""Count the draws that give each total of meld.

The suits are tied together by three things: the arounds and the pinochles, which are the least of what
several suits hold, and the best trump, which is the most. Counting within bounds makes the suits
independent. A draw has at least these arounds, at least so many pinochles and at most this gain from trump
exactly when each suit keeps to those bounds by itself. So the count of such draws is a product of four
polynomials, in cards drawn and marriage points. Differences between neighbouring bounds then give the exact
counts.

A count may need far more than 64 bits. It is found modulo 2**64, where unsigned arithmetic wraps by itself,
and modulo as many small odd numbers as it needs; the Chinese remainder theorem joins them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import comb, gcd, isqrt, prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._cards.suits import Suit
from ._draws import Draw
from ._meld_parts import Floor, Integers, floors, holdings, pinochles

_WRAP = 2**64
_EXACT_FLOATS = 2**53
_CELLS_A_STEP = 1 << 20  # bounds the memory, and the wait for Ctrl-C

_Residues: TypeAlias = NDArray[np.uint64]


class _Table(NamedTuple):
    """Counts for one suit or two, by marriage points, spare cards drawn, floor, pinochles and gain.

    Spare cards are those beyond the floor's fewest. An axis whose bound does not concern these suits has
    length 1. The counts are floats, which multiply fastest, where those are exact; and otherwise residues.
    """

    points: Integers  # along the first axis
    counts: NDArray[Any]


def count_by_meld(draw: Draw, trumps: Sequence[Suit]) -> dict[int, int]:
    """How many of the draw's `ways` give each meld, with the best of `trumps`; no trump if there are none."""
    suits = _Suits(draw, trumps)
    batches = list(suits.batches(floors(draw)))
    moduli = _moduli(draw.ways, suits.most_in_half + 1)
    highest_around = max(max(floor.signs) for _, some in batches for floor in some)
    least = int(suits.points[0])  # may be negative, since some combinations of the parts are no real hand
    totals = np.zeros((len(moduli), highest_around + suits.points[-1] - least + 1), np.uint64)
    for spare, some in batches:
        terms = [(row, *term) for row, floor in enumerate(some) for term in floor.signs.items()]
        rows, arounds, signs = np.array(terms, np.int64).T
        places = np.add.outer(suits.points - least, arounds).ravel()
        for total, modulus, halves in zip(totals, moduli, suits.halves(some, spare, moduli), strict=True):
            counts = suits.by_points(_join(halves[0], halves[1], spare, modulus), modulus)
            np.add.at(total, places, (counts[:, rows] * signs.astype(np.uint64)).ravel())
    residues = [_reduce(total, modulus) for total, modulus in zip(totals, moduli, strict=True)]
    found = np.flatnonzero(np.any(residues, axis=0))
    exact, known = residues[0][found].tolist(), _WRAP
    for more, modulus in zip(residues[1:], moduli[1:], strict=True):
        pairs, inverse = zip(exact, more[found].tolist(), strict=True), pow(known, -1, modulus)
        exact = [low + (residue - low) * inverse % modulus * known for low, residue in pairs]
        known *= modulus
    return dict(zip((found + least).tolist(), exact, strict=True))


def _moduli(most: int, terms: int) -> list[int]:
    """Coprime moduli whose product exceeds `most`.

    The odd ones are small enough that a sum of `terms` products of residues fits in 63 bits.
    """
    moduli, odd = [_WRAP], (isqrt(2**63 // terms) - 2) | 1
    while prod(moduli) <= most:
        if gcd(odd, prod(moduli)) == 1:
            moduli.append(odd)
        odd -= 2
    return moduli


class _Suits:
    """The four suits' holdings, and the bounds on pinochles and gain under which they are counted."""

    def __init__(self, draw: Draw, trumps: Sequence[Suit]) -> None:
        self.size = draw.size
        half = draw.rules.deck_size // 2
        self.most_in_half = min(half, draw.size)
        self.fits_floats = comb(half, min(draw.size, half // 2)) < _EXACT_FLOATS
        self.marriage_pairs = (draw.rules.copies + 1) ** 2
        self.holdings = [holdings(draw, suit) for suit in Suit]
        self.pinochles, pinochle_points = pinochles(draw)
        each_gain = [self.holdings[suit].gain for suit in trumps] or [np.zeros(1, np.int64)]
        gains = np.unique(np.concatenate(each_gain))
        self.gain_places = {suit: np.searchsorted(gains, self.holdings[suit].gain) for suit in trumps}
        self.gain_count = len(gains)
        self.marriages = [np.unique(suit.marriages, return_inverse=True) for suit in self.holdings]

        # Each cell of `_join`'s result is worth its marriages, pinochles and gain. Sorting the cells by that
        # lets `by_points` add up those of equal worth.
        spades, hearts, diamonds, clubs = (points for points, _ in self.marriages)
        marriages = np.add.outer(_sums(spades, diamonds), _sums(hearts, clubs))
        cells = np.add.outer(marriages, np.add.outer(pinochle_points, gains)).ravel()
        self.order = np.argsort(cells)
        self.points, self.starts = np.unique(cells[self.order], return_index=True)

    def batches(self, every: list[Floor]) -> Iterator[tuple[int, list[Floor]]]:
        """Floors that leave the same number of spare cards to draw, a few at a time, with that number."""
        # In a very large draw the other suits run out, so each suit must take some cards anyway.
        forced = [int(suit.drawn.min()) for suit in self.holdings]
        by_spare = defaultdict(list)
        for floor in every:
            fewest = tuple(map(max, floor.fewest, forced))
            by_spare[self.size - sum(fewest)].append(floor._replace(fewest=fewest))
        for spare, alike in by_spare.items():
            if spare < 0:
                continue
            bounds = len(self.pinochles) * self.gain_count
            cells = self.marriage_pairs * (spare + 1) * bounds + len(self.order)
            step = max(_CELLS_A_STEP // (cells + 32 * len(self.points) + len(self.holdings[0].words)), 1)
            for start in range(0, len(alike), step):
                yield spare, alike[start : start + step]

    def halves(self, some: list[Floor], spare: int, moduli: list[int]) -> list[list[_Table]]:
        """For each modulus, the counts for the two suits of the pinochle, and for the other two."""
        spades, hearts, diamonds, clubs = (self._table(suit, some, spare) for suit in Suit)
        pairs = (spades, diamonds), (hearts, clubs)
        if self.fits_floats:
            return [[_multiply(*pair, spare, None) for pair in pairs]] * len(moduli)
        return [[_multiply(*pair, spare, modulus) for pair in pairs] for modulus in moduli]

    def by_points(self, counts: _Residues, modulus: int) -> _Residues:
        """The draws for each total of `points` and each floor.

        `_join` counts those with at least so many pinochles and at most so much gain. Differences between
        neighbouring bounds turn that into exactly so many.
        """
        counts[..., :-1, :] -= counts[..., 1:, :]
        counts[..., 1:] -= counts[..., :-1]
        cells = np.moveaxis(counts, 2, -1).reshape(len(self.order), -1)
        return _reduce(np.add.reduceat(cells[self.order], self.starts), modulus)

    def _table(self, suit: Suit, some: list[Floor], spare: int) -> _Table:
        held, (points, marriages) = self.holdings[suit], self.marriages[suit]
        pinochle = self.pinochles[:, suit.value]
        bounds = np.array([floor.word for floor in some])[:, None] | (pinochle if pinochle.any() else 0)
        extra = held.drawn - np.array([floor.fewest[suit] for floor in some])[:, None]
        within = (bounds[..., None] & ~held.words == 0) & (extra <= spare)[:, None]
        row, level, holding = np.nonzero(within)
        gain, gains = (
            (self.gain_places[suit][holding], self.gain_count) if suit in self.gain_places else (0, 1)
        )
        shape = (len(points), min(spare, int(extra.max())) + 1, *bounds.shape, gains)
        places = np.ravel_multi_index((marriages[holding], extra[row, holding], row, level, gain), shape)
        counts = np.bincount(places, held.ways[holding], int(np.prod(shape))).reshape(shape)
        return _Table(points, counts.cumsum(-1, np.float64))


def _sums(one: Integers, other: Integers) -> Integers:
    return np.unique(np.add.outer(one, other))


def _multiply(one: _Table, other: _Table, spare: int, modulus: int | None) -> _Table:
    """Two suits together, up to `spare` cards: as residues, or without a modulus as floats."""
    left, right = (_residues(suit.counts, modulus) if modulus else suit.counts for suit in (one, other))
    length = min(left.shape[1] + right.shape[1] - 1, spare + 1)
    bounds = np.broadcast_shapes(left.shape[2:], right.shape[2:])
    pairs = np.zeros((len(left), len(right), length, *bounds), left.dtype)
    for cards in range(left.shape[1]):
        fitting = right[:, : length - cards]
        pairs[:, :, cards : cards + fitting.shape[1]] += left[:, None, None, cards] * fitting
    points = _sums(one.points, other.points)
    counts = np.zeros((len(points), length, *bounds), left.dtype)
    for first, row in zip(one.points, pairs, strict=True):
        counts[np.searchsorted(points, first + other.points)] += _reduce(row, modulus) if modulus else row
    return _Table(points, counts)


def _join(one: _Table, other: _Table, spare: int, modulus: int) -> _Residues:
    """Join the two pairs of suits, with exactly `spare` cards between them.

    The result's axes are each pair's marriage points, the floor, the pinochles and the gain.
    """
    cards = np.arange(max(spare + 1 - other.counts.shape[1], 0), one.counts.shape[1])
    left, right = _residues(one.counts[:, cards], modulus), _residues(other.counts[:, spare - cards], modulus)
    return _reduce(np.einsum("uc...,vc...->uv...", left, right), modulus)


def _residues(counts: NDArray[Any], modulus: int) -> _Residues:
    return _reduce(counts.astype(np.uint64, copy=False), modulus)


def _reduce(counts: _Residues, modulus: int) -> _Residues:
    """The least residues. A count that has wrapped below zero is read as negative."""
    return counts if modulus == _WRAP else (counts.view(np.int64) % modulus).view(np.uint64)

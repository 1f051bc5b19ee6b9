"""Count the draws that complete at least one of several sets of cards.

The cards are decided one kind at a time. After each kind, all that matters is which sets can still be
completed. Those are "alive", with one bit for each, and draws with the same bits are counted together. Their
counts by the number of cards drawn are a polynomial, packed into one integer so that a single multiplication
extends them all.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import comb
from typing import TypeAlias

from .._core import Card, Hand
from .._support.errors import PinochleError
from ._draws import Draw

MAX_SETS = 10_000
MAX_BYTES = 150_000_000  # for the states after one card; two such layers are in memory at a time

_Need: TypeAlias = Counter[Card]


def count_completing(draw: Draw, sets: Iterable[Hand]) -> int:
    """How many of the draw's `ways` leave the hand holding one of the sets."""
    held = Counter(draw.hand)
    needs = [need for cards in dict.fromkeys(sets) if (need := Counter(cards) - held).total() <= draw.size]
    if not all(needs):
        return draw.ways
    if len(needs) > MAX_SETS:
        raise PinochleError(f"can count at most {MAX_SETS:,} different sets at once, got {len(needs):,}")

    bits = draw.count_bits
    kept = (1 << bits * (draw.size + 1)) - 1
    most_states = MAX_BYTES // (150 + (kept.bit_length() + len(needs)) // 7)
    states, completed, others = {(1 << len(needs)) - 1: 1}, 0, len(draw.unseen)
    for card in _in_order(needs):
        copies = draw.unseen.count(card)
        others -= copies
        outcomes: Counter[int] = Counter()
        for drawn in range(copies + 1):
            outcomes[_mask(need[card] <= drawn for need in needs)] += comb(copies, drawn) << bits * drawn
        for need in needs:
            del need[card]
        finished = _mask(not need for need in needs)
        completed = completed * outcomes.total() & kept
        following: defaultdict[int, int] = defaultdict(int)
        for alive, ways in states.items():
            for survivors, factor in outcomes.items():
                if (left := alive & survivors) & finished:
                    completed += ways * factor & kept
                elif left:
                    following[left] += ways * factor & kept
            if len(following) > most_states:
                raise PinochleError(
                    f"these {len(needs):,} sets overlap in too many ways to count exactly in a draw of "
                    f"{draw.size}: ask about fewer sets, or fewer different cards"
                )
        states = _merged(following, needs, draw.size, bits)
    return draw.completions(completed, others)


def _in_order(needs: list[_Need]) -> list[Card]:
    """The order in which to decide the cards.

    Each half-decided set multiplies the states, so the next card is the one that does most to finish sets.
    """
    order, undecided = [], [list(need) for need in needs]
    while any(undecided):
        urgency: defaultdict[Card, float] = defaultdict(float)
        for cards, need in zip(undecided, needs, strict=True):
            for card in cards:
                urgency[card] += (1 + (len(cards) < len(need))) * need[card] / len(cards)
        order.append(max(urgency, key=urgency.__getitem__))
        undecided = [[card for card in cards if card != order[-1]] for cards in undecided]
    return order


def _merged(states: dict[int, int], needs: list[_Need], size: int, bits: int) -> dict[int, int]:
    """Merge the states that must end alike. This empties `states`, to save memory.

    While a set is alive, any set that needs the same cards and more cannot change the outcome, so it is
    always marked alive too. A set that needs more cards than are left to draw is marked dead.
    """
    harder = list(_supersets(needs))
    easier = _mask(sets != 1 << index for index, sets in enumerate(harder))
    sizes = [need.total() for need in needs]
    in_reach = [_mask(cards <= size - drawn for cards in sizes) for drawn in range(size + 1)]
    merged: defaultdict[int, int] = defaultdict(int)
    while states:
        alive, ways = states.popitem()
        if not ways:
            continue
        unvisited = alive & easier
        while unvisited:
            sets = harder[unvisited.bit_length() - 1]
            alive |= sets
            unvisited &= ~sets
        fewest_drawn = ((ways & -ways).bit_length() - 1) // bits
        if alive := alive & in_reach[fewest_drawn]:
            merged[alive] += ways
    return merged


def _supersets(needs: list[_Need]) -> Iterator[int]:
    """For each set, those that need at least its cards, itself among them."""
    wanted = {item for need in needs for item in need.items()}
    at_least = {(card, copies): _mask(need[card] >= copies for need in needs) for card, copies in wanted}
    for need in needs:
        sets = (1 << len(needs)) - 1
        for item in need.items():
            sets &= at_least[item]
        yield sets


def _mask(flags: Iterable[bool]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)

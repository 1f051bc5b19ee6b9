"""Count the ways in which some cards can lie in several hands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from math import comb

from .._support.checks import one_a_seat, whole
from .._support.errors import PinochleError

MAX_HANDS = 16
MAX_HAND_SIZE = 200
MAX_SPLITS = 200_000


def checked_sizes(hands: Iterable[int]) -> list[int]:
    sizes = one_a_seat("hands", hands, "a number of cards", MAX_HANDS + 1)
    if not 1 <= len(sizes) <= MAX_HANDS:
        why = f"hands must have from 1 to {MAX_HANDS} sizes, got {'more' if sizes else 'none'}"
        raise PinochleError(why, code="wrong_count")
    return [whole("the size of a hand", size, 0, MAX_HAND_SIZE) for size in sizes]


def count_splits(cards: int, sizes: list[int], ordered: bool) -> dict[tuple[int, ...], int]:
    """Each split with its share of the `comb(sum(sizes), cards)` ways to give the cards their places."""
    splits: dict[tuple[int, ...], int] = {(): 1}
    later = sum(sizes)
    for size in sizes:
        later -= size
        shares = [
            range(max(cards - sum(split) - later, 0), min(cards - sum(split), size) + 1) for split in splits
        ]
        if sum(map(len, shares)) > MAX_SPLITS:
            remedy = "ordered=False, which joins those of one shape" if ordered else "fewer cards or hands"
            why = f"{cards} cards lie in {len(sizes)} hands in more than {MAX_SPLITS:,} ways: try {remedy}"
            raise PinochleError(why, code="too_large", field="cards")
        choices = [comb(size, share) for share in range(size + 1)]
        longer: defaultdict[tuple[int, ...], int] = defaultdict(int)
        for (split, ways), possible in zip(splits.items(), shares, strict=True):
            for share in possible:
                grown = (*split, share)
                longer[grown if ordered else tuple(sorted(grown, reverse=True))] += ways * choices[share]
        splits = longer
    return splits

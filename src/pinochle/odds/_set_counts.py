"""Count the draws that complete at least one of several sets of cards.

`_condition_counts` could count these too, but takes ten times as long.

The cards are decided one kind at a time. After each kind, all that matters is which sets can still be
completed. Those are "alive", with one bit for each, and draws with the same bits are counted together. Their
counts by the number of cards drawn are a series, as `Draw.count_bits` describes, so that a single
multiplication extends them all.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import reduce
from itertools import accumulate, pairwise
from math import comb
from operator import and_, or_

from .._core import Card, Hand
from .._support.errors import PinochleError
from ._budget import Budget
from ._draws import Draw

MAX_SETS = 10_000
_SETS_A_STEP = 4_000  # The work on a state counts once more for each so many bits that it has.
_MERGES_A_STEP = 12


def count_completing(draw: Draw, sets: Iterable[Hand]) -> int:
    """How many of the draw's `ways` leave the hand holding one of the sets."""
    held = Counter(draw.hand)
    lacking = [need for cards in dict.fromkeys(sets) if (need := Counter(cards) - held).total() <= draw.size]
    if not all(lacking):
        return draw.ways
    if len(lacking) > MAX_SETS:
        why = f"can count at most {MAX_SETS:,} different sets at once, got {len(lacking):,}"
        raise PinochleError(why, code="too_large")
    budget = Budget(
        f"these {len(lacking):,} sets overlap in too many ways to count exactly in a draw of {draw.size}",
        "Ask about fewer sets, or fewer different cards",
    )
    needs, bits = _Needs(lacking, draw), draw.count_bits
    kept = (1 << bits * (draw.size + 1)) - 1
    states, completed, others = {needs.every: 1}, 0, len(draw.unseen)
    while needs.of_card:
        card = needs.most_urgent()
        copies, survivors = draw.unseen.count(card), needs.decide(card)
        others -= copies
        outcomes: Counter[int] = Counter()
        for drawn in range(copies + 1):
            outcomes[survivors[drawn]] += comb(copies, drawn) << bits * drawn
        completed = completed * outcomes.total() & kept
        budget.begin_table(len(states), len(needs.of_card) + 1)
        budget.spend(len(states) * len(outcomes) * needs.weight // 3)
        following: defaultdict[int, int] = defaultdict(int)
        for alive, ways in states.items():
            for sets_left, factor in outcomes.items():
                if (left := alive & sets_left) & needs.within[0]:
                    completed += ways * factor & kept
                elif left:
                    following[left] += ways * factor & kept
        states = _merged(following, needs, draw, budget)
    return draw.completions(completed, others)


class _Needs:
    """What the sets need of the cards that are not yet decided. A group of sets has a bit for each."""

    def __init__(self, lacking: list[Counter[Card]], draw: Draw) -> None:
        self._lacking, self._begun = lacking, 0
        self.every, self.weight = (1 << len(lacking)) - 1, 1 + len(lacking) // _SETS_A_STEP
        by_size = [0] * (draw.size + 1)
        by_copies: defaultdict[Card, list[int]] = defaultdict(lambda: [0] * (draw.rules.copies + 2))
        for index, need in enumerate(lacking):
            by_size[need.total()] |= 1 << index
            for card, copies in need.items():
                by_copies[card][copies] |= 1 << index
        # `within[n]` has the sets that need at most n more cards, and `of_card[card][n]` those that need at
        # least n + 1 copies of that card.
        self.within = list(accumulate(by_size, or_))
        self.of_card = {card: list(accumulate(sets[:0:-1], or_))[::-1] for card, sets in by_copies.items()}

    def most_urgent(self) -> Card:
        """Each half-decided set multiplies the states, so this is the card that does most to finish sets."""
        steps = enumerate(pairwise(self.within), 1)
        by_size = {size: more ^ fewer for size, (fewer, more) in steps if more != fewer}

        def urgency(card: Card) -> float:
            return sum(
                ((sets & alike).bit_count() + (sets & alike & self._begun).bit_count()) / size
                for size, alike in by_size.items()
                for sets in self.of_card[card]
            )

        return max(self.of_card, key=urgency)

    def decide(self, card: Card) -> list[int]:
        """Take the card out of every need. Returns the sets that live on 0, 1, 2 ... copies of it."""
        needing = self.of_card.pop(card)
        self._begun |= needing[0]
        exactly = [sets ^ more for sets, more in pairwise([self.every, *needing])]
        before, self.within = self.within + [self.every] * len(exactly), [0] * len(self.within)
        for copies, sets in enumerate(exactly):
            if sets:
                self.within = [
                    new | sets & old for new, old in zip(self.within, before[copies:], strict=False)
                ]
        return [self.every ^ sets for sets in needing]

    def harder(self) -> list[int]:
        """For each set, those that need at least its cards, itself among them."""
        of_card = self.of_card
        return [
            reduce(and_, [of_card[card][n - 1] for card, n in need.items() if card in of_card], self.every)
            for need in self._lacking
        ]


def _merged(states: dict[int, int], needs: _Needs, draw: Draw, budget: Budget) -> dict[int, int]:
    """Merge the states that must end alike. This empties `states`, to save memory.

    While a set is alive, any set that needs the same cards and more cannot change the outcome, so it is
    always marked alive too. A set that needs more cards than are left to draw is marked dead.
    """
    harder, bits = needs.harder(), draw.count_bits
    easier = sum(1 << index for index, sets in enumerate(harder) if sets & (sets - 1))
    merged: defaultdict[int, int] = defaultdict(int)
    while states:
        alive, ways = states.popitem()
        if not ways:
            continue
        unvisited, merges = alive & easier, 0
        while unvisited:
            sets = harder[unvisited.bit_length() - 1]
            alive |= sets
            unvisited &= ~sets
            merges += 1
        if merges >= _MERGES_A_STEP:
            budget.spend(merges * needs.weight // _MERGES_A_STEP)
        fewest_drawn = ((ways & -ways).bit_length() - 1) // bits
        if alive := alive & needs.within[draw.size - fewest_drawn]:
            merged[alive] += ways
    return merged

"""What a seat knows of the unseen cards: its view, what the caller adds, and the meld that bids show."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from .._core import Hand, Inference, meld_points, signalled_melds, whole_deck
from .._game.deal import View
from .._ruleset import Rules
from .._support.errors import RulesError
from .models import Model

_EXAMPLES = 12
_MOST_TRIES = 200_000

# The least and the most meld with no trump. A most of 0 means that there is no upper bound.
Promise = tuple[int, int]


@dataclass(frozen=True)
class Knowledge:
    """The arguments of an `Inference`, in a form that can be pickled and sent to another process."""

    view: View
    known: dict[int | None, Hand]
    promises: dict[int, Promise]
    examples: list[dict[int, Hand]]

    @staticmethod
    def of(
        view: View, judge: Model, known: Mapping[int | None, Hand] = {}, melds: Mapping[int, int] = {}
    ) -> Knowledge:
        """Meld that the caller gives must be possible. A meld bid that cannot be true is ignored."""
        promises = {seat: (least, 0) for seat, least in melds.items() if least}
        examples = _examples(view, known, promises)
        if promises and not examples:
            wanted = " and ".join(f"{least} for seat {seat}" for seat, (least, _) in promises.items())
            raise RulesError(f"the unseen cards cannot make so much meld with no trump: {wanted}")
        if view.phase in ("auction", "trump") and not (
            view.rules.widow and not view.rules.trump_before_widow
        ):
            for seat, promise in signalled_melds(view, judge).items():
                is_news = seat != view.seat and seat not in melds
                if is_news and (more := _examples(view, known, promises | {seat: promise})):
                    promises[seat], examples = promise, more
        return Knowledge(view, dict(known), promises, examples)

    def inference(self, judge: Model | None) -> Inference:
        return Inference(self.view, self.known, self.promises, self.examples, judge)


def _examples(
    view: View, known: Mapping[int | None, Hand], promises: Mapping[int, Promise]
) -> list[dict[int, Hand]]:
    """Some ways in which the unseen cards can keep all the promises at once."""
    if not promises:
        return []
    rules, unseen = view.rules, whole_deck(view.rules) - view.hand
    for cards in known.values():
        unseen -= cards
    melds, found = _single_melds(rules), list[dict[int, Hand]]()
    # Each search starts from a different meld, so that the examples vary. They all cover the same
    # combinations, so if the first finds none there is no point in trying the others.
    for first in range(_EXAMPLES):
        search = _MeldSearch(rules, melds[first % len(melds) :] + melds[: first % len(melds)])
        found += islice(search.for_seats(list(promises.items()), known, unseen), 1)
        if not found:
            break
    return found


def _single_melds(rules: Rules) -> list[Hand]:
    arounds = [" ".join(rank + suit for suit in "SHDC") for rank in dict.fromkeys("AKQJ" + rules.roundhouse)]
    return [Hand(cards) for cards in (*arounds, "QS JD", *(f"K{suit} Q{suit}" for suit in "SHDC"))]


class _MeldSearch:
    """Searches for cards that add up to a promised meld, by trying every multiple of every meld.

    One card may serve in several melds, so their masks are joined with OR and not added.
    """

    def __init__(self, rules: Rules, melds: list[Hand]) -> None:
        self._rules, self._tries = rules, 0
        self._multiples = [
            [Hand([*meld] * count).mask for count in range(rules.copies, 0, -1)] for meld in melds
        ]

    def for_seats(
        self, promises: list[tuple[int, Promise]], known: Mapping[int | None, Hand], unseen: Hand
    ) -> Iterator[dict[int, Hand]]:
        if not promises:
            yield {}
            return
        (seat, promise), held = promises[0], known.get(promises[0][0], Hand())
        for hand in self._hands(held.mask, (unseen + held).mask, promise, 0):
            for others in self.for_seats(promises[1:], known, unseen + held - hand):
                yield {seat: hand, **others}

    def _hands(self, mask: int, available: int, promise: Promise, first: int) -> Iterator[Hand]:
        self._tries += 1
        hand, (least, most) = Hand.from_mask(mask), promise
        if (meld := meld_points(hand, None, rules=self._rules)) >= least:
            yield from [] if 0 < most < meld else [hand]
            return
        for index in range(first, len(self._multiples)):
            for cards in self._multiples[index]:
                fits = not cards & ~available and (mask | cards).bit_count() <= self._rules.hand_size
                if fits and cards & ~mask and self._tries < _MOST_TRIES:
                    yield from self._hands(mask | cards, available, promise, index + 1)

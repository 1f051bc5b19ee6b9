"""Where to stop bidding: the limit that is worth most, when the auction is played out with each."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from operator import add

from .._cards.suits import Suit
from .._core import GAIN_UNITS, sum_limits
from .._game.deal import View
from .._ruleset.bids import bid_ranges
from .lookahead import Lookahead

_FEWEST_SAMPLES = 64
_FINEST_STEP = 1 / 40  # The limits that are tried lie at least this share of their size apart.

# Few sampled opponents ever push a great hand to its limit. So that those few do not decide it, the seat is
# also taken to be left with the contract at any level, in this share of deals for each deal's worth of trick
# points that the bidding rises.
_LEFT_AT_ANY_LEVEL = 0.15
# Of the limits that are this near to the best, as a share of a deal's trick points, the highest is given.
# Later turns see more and have other samples, and this keeps them from going on past it.
_AS_GOOD = 0.005

_Sums = tuple[int, list[tuple[int, list[int], list[int]]]]


class Ladder:
    """What each limit is worth with one trump: the core's sums, with an entry for each of the `bids`."""

    def __init__(self, bids: list[int], trick_points: int) -> None:
        self._bids, self._trick_points = bids, max(trick_points, 1)
        self._samples = self._declared = 0
        self._bidding = self._declaring = [0] * len(bids)

    def add(self, samples: int, declared: int, bidding: list[int], declaring: list[int]) -> None:
        self._samples += samples
        self._declared += declared
        self._bidding = list(map(add, self._bidding, bidding))
        self._declaring = list(map(add, self._declaring, declaring))

    def declaring(self, bid: int) -> float:
        """How much better than passing it is to have the contract at about this bid."""
        place = min(bisect_left(self._bids, bid), len(self._bids) - 1)
        return self._declaring[place] / (GAIN_UNITS * max(self._declared, 1))

    def break_even(self) -> int | None:
        """The highest bid at which it is better to have the contract than to pass now."""
        return max((bid for bid in self._bids if self.declaring(bid) > 0), default=None)

    def best(self) -> int:
        """The limit that is worth most, even if passing is worth more."""
        worths = self._worths()
        return max(worths, key=worths.__getitem__)

    def limit(self) -> int | None:
        """The highest limit that is about as good as the best, or None if passing is better than any."""
        worths = self._worths()
        enough = max(0, *worths.values()) - _AS_GOOD * self._trick_points
        good = (bid for bid in worths if worths[bid] >= enough and self._declared)
        return max(good, default=self.break_even())

    def _worths(self) -> dict[int, float]:
        """From the break-even up. Only luck favours a lower limit, as a raise also pushes the others."""
        worths, if_left, lowest = {}, 0.0, self.break_even() or 0
        for below, bid, bidding in zip([self._bids[0], *self._bids], self._bids, self._bidding, strict=False):
            if_left += _LEFT_AT_ANY_LEVEL * (bid - below) / self._trick_points * self.declaring(bid)
            worths[bid] = bidding / (GAIN_UNITS * max(self._samples, 1)) + if_left
        return {bid: worth for bid, worth in worths.items() if bid >= lowest}


def climb(look: Lookahead, view: View, trumps: Sequence[Suit | None], playouts: int) -> list[Ladder]:
    """A ladder for each trump, all on the same samples. None leaves the trump to the seat's player.

    The seat must still be in the auction, with a higher bid to make.
    """
    bids, plans = _bids_to_try(view), 1 + len(trumps)
    ladders = [Ladder(bids, view.rules.total_trick_points) for _ in trumps]

    def task(candidates: range) -> _Sums:
        return sum_limits(look.trials, bids, list(trumps), candidates.start, len(candidates))

    def collect(sums: _Sums) -> None:
        samples, by_trump = sums
        for ladder, more in zip(ladders, by_trump, strict=True):
            ladder.add(samples, *more)

    look.run(task, collect, max(int(playouts / (plans + look.cost_of_a_sample)), _FEWEST_SAMPLES), plans)
    return ladders


def can_bid(view: View) -> bool:
    """Whether the seat has a turn to come in the auction, and a bid that it could make."""
    is_out = view.seat in view.passed or (view.rules.auction == "one-round" and has_spoken(view))
    return view.phase == "auction" and not is_out and bool(_bids_to_try(view))


def has_spoken(view: View) -> bool:
    return any(seat == view.seat for seat, _ in view.bids)


def _bids_to_try(view: View) -> list[int]:
    """Legal bids from the next one up, further apart as they grow."""
    bids, wanted = list[int](), (view.bid or 0) + 1
    for legal in bid_ranges(view.rules):
        while legal := legal[max(-((legal.start - wanted) // legal.step), 0) :]:
            bids.append(legal.start)
            wanted = legal.start + max(int(_FINEST_STEP * legal.start), 1)
    return bids

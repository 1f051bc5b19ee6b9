"""Puts into words how a deal was scored and a game won. Nothing here decides a score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .._core import rounded_trick_points
from .._ruleset import Rules
from .._support.wording import counted
from .names import Names


class Side(NamedTuple):
    """One side of a finished deal. `points` and `melds` are by member, and the rest is for them all."""

    seats: tuple[int, ...]
    points: tuple[int, ...]
    melds: tuple[int, ...]
    trick_points: int
    won_a_trick: bool

    @property
    def meld(self) -> int:
        return sum(self.melds)


class Ending(NamedTuple):
    """What became of a contract. Its methods give a sentence for a side."""

    rules: Rules
    names: Names
    bid: int | None
    made: bool
    conceded: bool
    moon: bool

    def of_bidders(self, side: Side) -> str:
        who, points = self.names.of(side.seats), side.points[0]
        if self.conceded:
            return f"{who} conceded the bid of {self.bid} and lost {-points}{self._uncounted(side)}."
        if self.moon and not self.made:
            missed = f"{who} missed the moon, since another side won a trick, and lost {-points}"
            return f"{missed}{self._uncounted(side)}."
        if self.moon and self.rules.moon_adds:
            parts = f"{self.rules.moon} for the moon + {self._sum(side.meld, side)}"
            return f"{who} shot the moon and scored {parts} = {points}."
        if self.moon:
            return f"{who} shot the moon and scored {points}, in place of meld and tricks."
        if self.made:
            return f"{who} made the bid of {self.bid} with {self._sum(side.meld, side)} = {points}."
        total = side.meld + rounded_trick_points(self.rules, side.trick_points)
        short = f"{self._sum(side.meld, side)} = {total} did not reach the bid"
        return f"{who} went set and lost {-points}: {self._missed_minimum(side) or short}."

    def of_defenders(self, side: Side) -> str:
        who = self.names.of(side.seats)
        if self.moon and self.made:
            return f"{who} scored nothing, since the moon was made{self._uncounted(side)}."
        if too_few := self._too_few_tricks(side):
            return f"{who} scored nothing: {too_few}{self._uncounted(side)}."
        if self._too_little_meld(side):
            lost = f"; {side.meld} meld did not count, being under the minimum of {self.rules.min_meld}"
            return f"{who} scored {self._earnings(0, side, side.points[0])}{lost if side.meld else ''}."
        if self.rules.defenders_share_meld:
            return f"{who} scored {self._earnings(side.meld, side, side.points[0])}."
        members = zip(side.seats, side.melds, side.points, strict=True)
        return " ".join(
            f"{self.names.of([seat])} scored {self._earnings(meld, side, points)}."
            for seat, meld, points in members
        )

    def fell_under_a_minimum(self, side: Side, *, bids: bool) -> bool:
        """Whether the side lost points by missing a minimum of meld or tricks."""
        if bids:
            return not (self.made or self.conceded or self.moon) and bool(self._missed_minimum(side))
        if self.moon and self.made:
            return False
        lost_all = self._too_few_tricks(side) and side.meld + side.trick_points
        return bool(lost_all) or (side.meld > 0 and self._too_little_meld(side))

    def _missed_minimum(self, side: Side) -> str:
        short = f"{side.meld} meld is under the minimum of {self.rules.min_meld}"
        reasons = [short if self._too_little_meld(side) else "", self._too_few_tricks(side)]
        return ", and ".join(filter(None, reasons))

    def _too_little_meld(self, side: Side) -> bool:
        return side.meld < self.rules.min_meld and not self.rules.stock

    def _too_few_tricks(self, side: Side) -> str:
        rules = self.rules
        if self.conceded or rules.stock:
            return ""
        if rules.meld_needs_trick and not side.won_a_trick:
            return "a side must win a trick to score"
        if side.trick_points < rules.min_trick_points:
            return f"{side.trick_points} in tricks is under the minimum of {rules.min_trick_points}"
        return ""

    def _uncounted(self, side: Side) -> str:
        return f"; {side.meld} meld did not count" if side.meld else ""

    def _earnings(self, meld: int, side: Side, points: int) -> str:
        if not self.conceded:
            return f"{self._sum(meld, side)} = {points}" if meld else self._tricks(side)
        if not (bonus := self.rules.concede_bonus):
            return f"{meld} meld" if meld else "nothing"
        return f"{meld} meld + {bonus} for the concession = {points}"

    def _sum(self, meld: int, side: Side) -> str:
        return f"{meld} meld + {self._tricks(side)}"

    def _tricks(self, side: Side) -> str:
        rounded = rounded_trick_points(self.rules, side.trick_points)
        rounding = f" (rounded from {side.trick_points})" if rounded != side.trick_points else ""
        return f"{rounded} in tricks{rounding}"


def standing(rules: Rules, names: Names, totals: Sequence[int], winners: Sequence[int], deals: int) -> str:
    """Who has won and why, or else what will end the game. `deals` are those that count."""
    if not winners:
        return _still_to_play(rules, totals, deals)
    total = totals[winners[0]]
    won = f"{names.doing(winners, 'win')} with {total}"
    by_mercy = f"{won}, since a total has sunk to {-rules.mercy}."
    if rules.game_deals:
        return f"{won}, after {counted(deals, 'deal')}." if deals >= rules.game_deals else by_mercy
    if total < rules.target:
        return by_mercy
    if sum(other >= total for other in totals) == len(winners):
        return f"{won}."
    why = "only a made bid wins" if rules.must_bid_to_win else "the bidding side goes out first"
    return f"{won}, since {why}."


def _still_to_play(rules: Rules, totals: Sequence[int], deals: int) -> str:
    mercy = f", or when a total sinks to {-rules.mercy}" if rules.mercy else ""
    if rules.game_deals:
        return f"The game ends after {counted(rules.game_deals - deals, 'more deal')}{mercy}."
    if rules.must_bid_to_win and not rules.stock:
        reached = f"A total has reached {rules.target}, but only a made bid wins. "
        ends = f"The game ends when a side makes its bid and has {rules.target}{mercy}."
        return reached * (max(totals) >= rules.target) + ends
    return f"The game ends when a total reaches {rules.target}{mercy}."

"""Puts into words how a deal was scored and a game won. Nothing here decides a score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .._core import rounded_trick_points, set_payment
from .._ruleset import Rules
from .._ruleset.prose import part_of_bid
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
            return f"{who} conceded the bid of {self.bid} and lost {self._loss(side)}{self._uncounted(side)}."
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
        return f"{who} went set and lost {self._loss(side)}: {self._missed_minimum(side) or short}."

    def of_defenders(self, side: Side) -> str:
        why = self._why_uncounted(side)
        if why or self.rules.defenders_share_meld:
            earnings = self._earnings(0 if why else side.meld, side, side.points[0])
            return f"{self.names.of(side.seats)} scored {earnings}{why}."
        members = zip(side.seats, side.melds, side.points, strict=True)
        return " ".join(
            f"{self.names.of([seat])} scored {self._earnings(meld, side, points)}."
            for seat, meld, points in members
        )

    def fell_under_a_minimum(self, side: Side, *, bids: bool) -> bool:
        """Whether the side lost points by missing a minimum of meld or tricks."""
        if bids:
            return not (self.made or self.conceded or self.moon) and bool(self._missed_minimum(side))
        if not self._leaves_meld():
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
        if self._is_shut_out() or rules.stock:
            return ""
        if rules.meld_needs_trick and not side.won_a_trick:
            return "a side must win a trick to score"
        if side.trick_points < rules.min_trick_points:
            return f"{side.trick_points} in tricks is under the minimum of {rules.min_trick_points}"
        return ""

    def _uncounted(self, side: Side) -> str:
        return f"; {side.meld} meld did not count" if side.meld else ""

    def _is_shut_out(self) -> bool:
        """Whether the others had no tricks to count, and so need none."""
        return self.conceded or (self.moon and self.made)

    def _leaves_meld(self) -> bool:
        """Whether the others may score meld in a deal that ends so."""
        if self.conceded:
            return self.rules.concede_meld
        return self.rules.moon_spares_meld or not self._is_shut_out()

    def _why_uncounted(self, side: Side) -> str:
        """The end of the sentence for defenders whose meld does not count. Otherwise empty."""
        uncounted = self._uncounted(side)
        if not self._leaves_meld() and self.moon:
            return f", since the moon was made{uncounted}"
        if not self._leaves_meld():
            return uncounted and f"{uncounted}, since none does in a conceded deal"
        if too_few := self._too_few_tricks(side):
            return f": {too_few}{uncounted}"
        if self._too_little_meld(side):
            return uncounted and f"{uncounted}, being under the minimum of {self.rules.min_meld}"
        return ""

    def _loss(self, side: Side) -> str:
        loss = -side.points[0]
        if loss in (0, self.bid):
            return str(loss or "nothing")
        return f"{loss} ({part_of_bid(self.rules.set_penalty)})"

    def _earnings(self, meld: int, side: Side, points: int) -> str:
        parts = [f"{meld} meld"] if meld else []
        if meld and self.moon and self.made:
            parts[0] += " (spared by the moon)"
        if not self._is_shut_out() and not self._too_few_tricks(side):
            parts.append(self._tricks(side))
        if self.bid and not self.made:
            bonus = self.rules.concede_bonus if self.conceded else self.rules.set_bonus
            if share := set_payment(self.rules, self.bid, self.conceded) - bonus:
                parts.append(f"{share} as a share of the bid")
            if bonus:
                parts.append(f"{bonus} for the {'concession' if self.conceded else 'set'}")
        return f"{' + '.join(parts)} = {points}" if len(parts) > 1 else "".join(parts) or "nothing"

    def _sum(self, meld: int, side: Side) -> str:
        return f"{meld} meld + {self._tricks(side)}"

    def _tricks(self, side: Side) -> str:
        rounded = rounded_trick_points(self.rules, side.trick_points)
        rounding = f" (rounded from {side.trick_points})" if rounded != side.trick_points else ""
        return f"{rounded} in tricks{rounding}"


class GameSoFar(NamedTuple):
    """A game so far. `deals` are those that count toward `game_deals`."""

    rules: Rules
    names: Names
    totals: Sequence[int]
    deals: int

    def won_by(self, winners: Sequence[int], *, by_moon: bool) -> str:
        rules, total = self.rules, self.totals[winners[0]]
        if by_moon:
            return f"{self.names.doing(winners, 'win')}, since a made moon wins the game."
        won = f"{self.names.doing(winners, 'win')} with {total}"
        if 0 < rules.game_deals <= self.deals:
            return f"{won}, after {counted(self.deals, 'deal')}."
        if total >= rules.target and not rules.game_deals:
            if sum(other >= total for other in self.totals) == len(winners):
                return f"{won}."
            why = "only a made bid wins" if rules.must_bid_to_win else "the bidding side goes out first"
            return f"{won}, since {why}."
        if rules.mercy and min(self.totals) <= -rules.mercy:
            return f"{won}, since a total has sunk to {-rules.mercy}."
        return f"{won}, since a lead of {rules.win_by_lead} wins."

    def tied_by(self, seats: Sequence[int]) -> str:
        return f"{self.names.doing(seats, 'tie')} with {self.totals[seats[0]]}, so another deal is played."

    def still_to_play(self) -> str:
        rules = self.rules
        others = f", or when a total sinks to {-rules.mercy}" * bool(rules.mercy)
        others += f", or when a side leads by {rules.win_by_lead}" * bool(rules.win_by_lead)
        others += ", or when a moon is made" * (rules.moon_wins and not rules.stock)
        if rules.game_deals:
            return (
                f"The game ends after {counted(max(rules.game_deals - self.deals, 1), 'more deal')}{others}."
            )
        if rules.must_bid_to_win and not rules.stock:
            reached = f"A total has reached {rules.target}, but only a made bid wins. "
            ends = f"The game ends when a side makes its bid and has {rules.target}{others}."
            return reached * (max(self.totals) >= rules.target) + ends
        return f"The game ends when a total reaches {rules.target}{others}."

"""`ScoreSheet`: a game's running score, and who has won."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Self

from .._core import game_winners
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.checks import one_a_seat
from .._support.errors import IllegalActionError, PinochleError, RulesError, quote
from .._support.results import plain
from . import records
from .scoring import DealScore, score_deal

MAX_NAME = 40

# What `score_deal` is told of a deal. A record holds only these, so its points can never disagree with them.
_FIGURES: records.Shape = {
    "bidder": (int, None),
    "partner": (int, None),
    "bid": (int, None),
    "trump": (str, None),
    "conceded": (bool,),
    "meld": (list[int],),
    "trick_points": (list[int],),
    "tricks_won": (list[int], None),
    "moon": (bool,),
}
_ADDED_FIGURES = {"tricks_won": None, "moon": False}


class ScoreSheet:
    """The running score of one game. `names`, if given, has one for each seat."""

    def __init__(self, *, rules: RulesLike = DEFAULT_RULES, names: Iterable[str] | None = None) -> None:
        self._rules = resolve_rules(rules)
        self._names = () if names is None else _checked_names(names, self._rules.players)
        self._deals: list[DealScore] = []
        self._totals = (0,) * self._rules.players

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat. Empty if they have none."""
        return self._names

    @property
    def deals(self) -> tuple[DealScore, ...]:
        """The score of each deal so far."""
        return tuple(self._deals)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        return self._totals

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won or share the win. Empty until the game is over."""
        if not self._deals:
            return ()
        last = self._deals[-1]
        return game_winners(self._rules, self._totals, self._played(), last.bidding_side, last.made)

    def _played(self) -> int:
        """The deals that count toward `game_deals`, where that is set."""
        deals = self._deals if self._rules.game_deals else ()
        return sum(score.bidder is not None or self._rules.stock > 0 for score in deals)

    def add(self, score: DealScore) -> None:
        """Write down a deal, from `score_deal` or `Deal.score`. It must be scored by this sheet's rules."""
        if not isinstance(score, DealScore):
            hint = ": a deal has no score until it is over" if score is None else ""
            raise TypeError(f"expected a DealScore, from score_deal or deal.score, got {quote(score)}{hint}")
        self._append(self._scored_again(score))

    def undo(self) -> DealScore:
        """Take back the last deal, and return its score."""
        if not self._deals:
            raise IllegalActionError("cannot undo: the sheet has no deals")
        score = self._deals.pop()
        self._totals = tuple(total - won for total, won in zip(self._totals, score.points, strict=True))
        return score

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types."""
        return {name: plain(getattr(self, name)) for name in ("rules", "names", "deals", "totals", "winners")}

    def to_json(self) -> str:
        """A versioned record, with the whole rule set and each deal's figures."""
        deals = [_figures(score) for score in self._deals]
        return records.write(records.SHEET, self._rules, names=self._names, deals=deals)

    @classmethod
    def from_json(cls, text: str | bytes | bytearray) -> Self:
        """The sheet in a record, with every deal checked and scored again."""
        record = records.read(records.SHEET, text)
        with records.within("the score sheet"):
            sheet = cls(rules=record["rules"], names=record["names"])
        for number, figures in enumerate(record["deals"], 1):
            with records.within(f"deal {number} of the score sheet"):
                figures = records.upgraded(figures, record["version"], _FIGURES, _ADDED_FIGURES)
                sheet._append(score_deal(**figures, rules=sheet.rules))
        return sheet

    def _append(self, score: DealScore) -> None:
        if self.winners:
            reached = not self._rules.game_deals and max(self._totals) >= self._rules.target
            cause = f", since a total has reached {self._rules.target}" if reached else ""
            raise IllegalActionError(f"cannot add a deal: the game is over{cause}")
        self._totals = tuple(total + won for total, won in zip(self._totals, score.points, strict=True))
        self._deals.append(score)

    def _scored_again(self, score: DealScore) -> DealScore:
        misfit = f"this score does not fit the sheet's rules ({self._rules.name})"
        try:
            again = score_deal(**_figures(score), rules=self._rules)
        except RulesError as cause:
            raise RulesError(f"{misfit}: {cause}") from None
        for field in fields(again):
            ours, theirs = getattr(again, field.name), getattr(score, field.name)
            if ours != theirs:
                raise RulesError(f"{misfit}: they give {field.name} {ours}, not {quote(theirs)}")
        return again

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ScoreSheet):
            return NotImplemented
        return (self._rules, self._names, self._deals) == (other._rules, other._names, other._deals)

    def __getstate__(self) -> dict[str, object]:
        # So that `copy.copy` gives a sheet with a list of its own.
        return {**vars(self), "_deals": self._deals.copy()}

    def __repr__(self) -> str:
        count = len(self._deals)
        return (
            f"<ScoreSheet: {self._rules.name}, totals {self._totals} after {count} deal{'s' * (count != 1)}>"
        )


def _figures(score: DealScore) -> dict[str, Any]:
    return {name: getattr(score, name) for name in _FIGURES}


def _checked_names(names: Iterable[str], players: int) -> tuple[str, ...]:
    listed = one_a_seat("names", names, "a name", players + 1)
    if listed and len(listed) != players:
        raise RulesError(
            f"these rules are for {players} players, so need {players} names, got {quote(names)}"
        )
    for seat, name in enumerate(listed):
        if not isinstance(name, str):
            raise TypeError(f"a name must be text, got {quote(name)}")
        if not name.strip() or len(name) > MAX_NAME:
            raise PinochleError(f"a name must have 1 to {MAX_NAME} characters, got {quote(name)}")
        if name in listed[:seat]:
            raise PinochleError(f"two seats are named {quote(name)}")
    return tuple(map(str, listed))

"""`ScoreSheet`: a game's running score, and who has won."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Self

from .._core import game_winners
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.errors import IllegalActionError, RulesError, quote
from .._support.results import plain
from .._support.schemas import as_result
from .._support.wording import counted
from . import records
from .explanations import Standing
from .names import Names, checked_names, teams_of
from .scoring import DealScore, score_deal

# What `score_deal` is told of a deal. A record holds only these, so its points can never disagree with them.
_FIGURES_OF_VERSION_1: records.Shape = {
    "bidder": (int, None),
    "partner": (int, None),
    "bid": (int, None),
    "trump": (str, None),
    "conceded": (bool,),
    "meld": (list[int],),
    "trick_points": (list[int],),
}
_FIGURES: records.Shape = {**_FIGURES_OF_VERSION_1, "tricks_won": (list[int], None), "moon": (bool,)}
_DICT_TYPES = {
    "rules": Rules,
    "names": list[str],
    "deals": list[DealScore],
    "totals": list[int],
    "winners": list[int],
}


class ScoreSheet:
    """The running score of one game.

    Args:
        rules: The rule set.
        names: A name for each seat; or where there are `teams`, for each team.

    >>> sheet = pn.ScoreSheet(rules="double-deck", names=["Us", "Them"])
    >>> sheet.add(pn.score_deal(bidder=0, bid=55, meld=[30, 22], trick_points=[28, None], rules=sheet.rules))
    >>> sheet.teams, sheet.totals
    (((0, 2), (1, 3)), (58, 44, 58, 44))
    """

    __get_pydantic_core_schema__ = as_result(lambda _: _DICT_TYPES)

    def __init__(self, *, rules: RulesLike = DEFAULT_RULES, names: Iterable[str] | None = None) -> None:
        self._rules = resolve_rules(rules)
        self._names = checked_names(names, self._rules)
        self._deals: list[DealScore] = []
        self._totals = (0,) * self._rules.players

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        """The names as they were given, by seat or by team. Empty if there are none."""
        return self._names

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team, where partners are fixed and always score alike. Otherwise empty."""
        return teams_of(self._rules)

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
        return self._winners(self._rules)

    def _winners(self, rules: Rules) -> tuple[int, ...]:
        last = next((score for score in reversed(self._deals) if score.bid or rules.stock), None)
        if last is None:
            return ()
        return game_winners(rules, self._totals, self._played(), last.bidding_side, last.made, last.moon)

    def _played(self) -> int:
        """The deals that count toward `game_deals`, where that is set."""
        deals = self._deals if self._rules.game_deals else ()
        return sum(score.bidder is not None or self._rules.stock > 0 for score in deals)

    def add(self, score: DealScore) -> None:
        """Write down a deal.

        Args:
            score: From `score_deal` or `Deal.score`, under this sheet's rules.

        >>> sheet = pn.ScoreSheet(rules="two-handed")
        >>> sheet.add(pn.score_deal(bidder=None, meld=[190, 80], trick_points=[137, 113], rules=sheet.rules))
        >>> sheet.totals
        (330, 190)
        """
        if not isinstance(score, DealScore):
            hint = ": a deal has no score until it is over" if score is None else ""
            raise TypeError(f"expected a DealScore, from score_deal or deal.score, got {quote(score)}{hint}")
        self._append(self._scored_again(score))

    def undo(self) -> DealScore:
        """Take back the last deal, and return its score.

        >>> sheet = pn.ScoreSheet(rules="double-deck")
        >>> sheet.add(pn.score_deal(bidder=0, bid=55, meld=[30, 22], conceded=True, rules=sheet.rules))
        >>> sheet.undo().bid, sheet.totals
        (55, (0, 0, 0, 0))
        """
        if not self._deals:
            raise IllegalActionError("cannot undo: the sheet has no deals")
        score = self._deals.pop()
        self._totals = tuple(total - won for total, won in zip(self._totals, score.points, strict=True))
        return score

    def explain(self) -> str:
        """Who has won and why, or else what will end the game.

        >>> pn.ScoreSheet().explain()
        'The game ends when a total reaches 240.'
        """
        return self._explained(Names(self._names, self._rules))

    def _explained(self, names: Names) -> str:
        rules, standing = self._rules, Standing(self._rules, names, self._totals, self._played())
        if self.winners:
            last = self._deals[-1]
            return standing.won_by(self.winners, by_moon=rules.moon_wins and last.moon and last.made)
        if rules.play_on_ties and (tied := self._winners(rules.replace(play_on_ties=False))):
            return standing.tied_by(tied)
        return standing.still_to_play()

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types.

        >>> pn.ScoreSheet(rules="cutthroat").to_dict()["totals"]
        [0, 0, 0]
        """
        return {name: plain(getattr(self, name)) for name in _DICT_TYPES}

    def to_json(self) -> str:
        """A versioned record, with the whole rule set and each deal's figures.

        >>> '"format": "pinochle-score-sheet"' in pn.ScoreSheet().to_json()
        True
        """
        deals = [_figures(score) for score in self._deals]
        return records.write(records.SHEET, self._rules, names=self._names, deals=deals)

    @classmethod
    def from_json(cls, text: str | bytes | bytearray) -> Self:
        """The sheet in a record, with every deal checked and scored again.

        Args:
            text: What `to_json` or `pinochle score` wrote.

        >>> sheet = pn.ScoreSheet(rules="double-deck", names=["Us", "Them"])
        >>> pn.ScoreSheet.from_json(sheet.to_json()).names
        ('Us', 'Them')
        """
        record = records.read(records.SHEET, text)
        with records.within("the score sheet"):
            sheet = cls(rules=record["rules"], names=record["names"])
        for number, figures in enumerate(record["deals"], 1):
            with records.within(f"deal {number} of the score sheet"):
                records.check_shape(figures, _FIGURES_OF_VERSION_1 if record["version"] == 1 else _FIGURES)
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
            if field.compare and ours != theirs:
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
        deals = counted(len(self._deals), "deal")
        return f"<ScoreSheet: {self._rules.name}, totals {self._totals} after {deals}>"


def _figures(score: DealScore) -> dict[str, Any]:
    return {name: getattr(score, name) for name in _FIGURES}

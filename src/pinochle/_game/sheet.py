"""`ScoreSheet`: a game's running score, and who has won."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Self, TypeAlias

from .._core import game_winners
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.checks import whole
from .._support.errors import IllegalActionError, RulesError, quote
from .._support.results import Result
from .._support.wording import counted
from . import records
from .adjustments import Adjustment, checked_adjustment
from .explanations import GameSoFar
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
# `after` is the number of deals above it on the sheet.
_ADJUSTMENT: records.Shape = {"after": (int,), "points": (list[int],), "note": (str,)}

Line: TypeAlias = DealScore | Adjustment


class ScoreSheet(Result):
    """The running score of one game.

    Args:
        rules: The rule set.
        names: A name for each seat; or where there are `teams`, for each team.

    >>> sheet = pn.ScoreSheet(rules="double-deck", names=["Us", "Them"])
    >>> sheet.add(pn.score_deal(bidder=0, bid=55, meld=[30, 22], trick_points=[28, None], rules=sheet.rules))
    >>> sheet.teams, sheet.totals
    (((0, 2), (1, 3)), (58, 44, 58, 44))
    """

    _properties = ("rules", "names", "deals", "lines", "totals", "winners")

    def __init__(self, *, rules: RulesLike = DEFAULT_RULES, names: Iterable[str] | None = None) -> None:
        self._rules = resolve_rules(rules)
        self._names = checked_names(names, self._rules)
        self._lines: list[Line] = []
        self._totals = (0,) * self._rules.players
        self._played = 0  # the deals that count toward `game_deals`

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        """The names as they were given, by seat or by team. Empty if there are none."""
        return self._names

    @property
    def seat_names(self) -> tuple[str, ...]:
        """What each seat is called: its name, or its team's, or else as in "Seat 0"."""
        seats, names = range(self._rules.players), self._names
        return tuple(names[seat % len(names)] if names else f"Seat {seat}" for seat in seats)

    @property
    def team_names(self) -> tuple[str, ...]:
        """What each of the `teams` is called: its name, or else its members'."""
        if not self._names:
            return tuple(f"Seats {' + '.join(map(str, team))}" for team in self.teams)
        names = self.seat_names
        return tuple(" + ".join(dict.fromkeys(names[seat] for seat in team)) for team in self.teams)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team, where partners are fixed and always score alike. Otherwise empty."""
        return teams_of(self._rules)

    @property
    def deals(self) -> tuple[DealScore, ...]:
        """The score of each deal so far."""
        return tuple(line for line in self._lines if isinstance(line, DealScore))

    @property
    def lines(self) -> tuple[Line, ...]:
        """The deals and the adjustments, in order. Each has `points` by seat, and `explain`."""
        return tuple(self._lines)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        return self._totals

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won or share the win. Empty until the game is over."""
        return self._winners(self._rules)

    def _winners(self, rules: Rules) -> tuple[int, ...]:
        last = next(filter(self._counts, reversed(self._lines)), None)
        if last is None or (isinstance(last, Adjustment) and rules.must_bid_to_win and not rules.stock):
            return ()
        contract = (last.bidding_side, last.made, last.moon) if isinstance(last, DealScore) else ()
        return game_winners(rules, self._totals, self._played, *contract)

    def _counts(self, line: Line) -> bool:
        """A redeal is on the sheet, but plays no part in the game."""
        return isinstance(line, Adjustment) or line.bidder is not None or self._rules.stock > 0

    def add(self, score: DealScore) -> None:
        """Write down a deal.

        Args:
            score: From `score_deal` or `Deal.score`, under this sheet's rules.

        >>> sheet = pn.ScoreSheet(rules="two-handed")
        >>> sheet.add(pn.score_deal(bidder=None, meld=[190, 80], trick_points=[137, 113], rules=sheet.rules))
        >>> sheet.totals
        (330, 190)
        """
        self._append(self._scored_again(score))

    def adjust(self, points: Iterable[int], note: str = "") -> None:
        """Write down a line that is no deal, such as a penalty. It can end the game, and be undone.

        Args:
            points: A signed figure for each seat; or where teams are fixed, for each team.
            note: Why, in up to 200 characters.

        >>> sheet = pn.ScoreSheet(rules="double-deck")
        >>> sheet.adjust([-30, 0], note="renege")
        >>> sheet.totals, sheet.deals
        ((-30, 0, -30, 0), ())
        """
        self._append(checked_adjustment(points, note, self._rules))

    def undo(self) -> Line:
        """Take back the last line, a deal or an adjustment, and return it.

        >>> sheet = pn.ScoreSheet(rules="double-deck")
        >>> sheet.add(pn.score_deal(bidder=0, bid=55, meld=[30, 22], conceded=True, rules=sheet.rules))
        >>> sheet.undo().bid, sheet.totals
        (55, (0, 0, 0, 0))
        """
        if not self._lines:
            raise IllegalActionError("cannot undo: the sheet has no deals")
        line = self._lines.pop()
        self._played -= isinstance(line, DealScore) and self._counts(line)
        self._totals = tuple(total - won for total, won in zip(self._totals, line.points, strict=True))
        return line

    def correct(self, index: int, score: DealScore) -> None:
        """Replace a deal's score, unless the game would then have ended before its last line.

        Args:
            index: The deal's place in `deals`, from 0.
            score: The right one. `ScoreEntry` makes it from just the figures that change.

        >>> sheet = pn.ScoreSheet(rules="double-deck")
        >>> sheet.add(pn.score_deal(bidder=0, bid=55, meld=[30, 22], conceded=True, rules=sheet.rules))
        >>> sheet.correct(0, pn.ScoreEntry(sheet, {"bid": 50}, correcting=sheet.deals[0]).score())
        >>> sheet.totals
        (-50, 22, -50, 22)
        """
        places = [place for place, line in enumerate(self._lines) if isinstance(line, DealScore)]
        if not places:
            raise IllegalActionError("cannot correct a deal: the sheet has no deals", field="index")
        lines, again = self._lines.copy(), ScoreSheet(rules=self._rules)
        lines[places[whole("index", index, 0, len(places) - 1)]] = self._scored_again(score)
        for line in lines:
            if again.winners:
                why = f"with that change the game ends at deal {len(again.deals)}: first undo the later lines"
                raise IllegalActionError(why, code="game_over", field="score")
            again._append(line)
        self._lines, self._totals, self._played = lines, again._totals, again._played

    def rename(self, names: Iterable[str] | None) -> None:
        """Give the seats or the teams other `names`, or none.

        >>> sheet = pn.ScoreSheet(rules="double-deck")
        >>> sheet.rename(["Ann", "Bob", "Cy", "Di"])
        >>> sheet.team_names
        ('Ann + Cy', 'Bob + Di')
        """
        self._names = checked_names(names, self._rules)

    def explain(self) -> str:
        """Who has won and why, or else what will end the game.

        >>> pn.ScoreSheet().explain()
        'The game ends when a total reaches 240.'
        """
        return self._explained(Names(self._names, self._rules))

    def notes(self) -> tuple[str, ...]:
        """Sentences for under the sheet: its last line in full, each adjustment, and what minimums took away.

        >>> sheet = pn.ScoreSheet(rules="double-deck", names=["Us", "Them"])
        >>> sheet.adjust([0, -30], note="renege")
        >>> sheet.notes()
        ('Adjustment: Them lost 30 (renege).',)
        """
        notes, number = [], 0
        for place, line in enumerate(self._lines, 1):
            if isinstance(line, Adjustment):
                notes.append(f"Adjustment: {line.explain(self._names)}")
            else:
                number += 1
                text = line.explain(self._names, brief=place < len(self._lines))
                notes += [f"Deal {number}: {sentence}" for sentence in text.splitlines()]
        return tuple(notes)

    def _explained(self, names: Names) -> str:
        rules, game = self._rules, GameSoFar(self._rules, names, self._totals, self._played)
        if self.winners:
            last = self._lines[-1]
            by_moon = rules.moon_wins and isinstance(last, DealScore) and last.moon and last.made
            return game.won_by(self.winners, by_moon=by_moon)
        if rules.play_on_ties and (tied := self._winners(rules.replace(play_on_ties=False))):
            return game.tied_by(tied)
        return game.still_to_play()

    def to_json(self) -> str:
        """A versioned record, with the whole rule set and each deal's figures.

        >>> '"format": "pinochle-score-sheet"' in pn.ScoreSheet().to_json()
        True
        """
        deals, adjustments = [], []
        for line in self._lines:
            if isinstance(line, DealScore):
                deals.append(_figures(line))
            else:
                adjustments.append({"after": len(deals), **line.to_dict()})
        return records.write(
            records.SHEET, self._rules, names=self._names, deals=deals, adjustments=adjustments
        )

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
        shape = _FIGURES_OF_VERSION_1 if record["version"] == 1 else _FIGURES
        deals, done = record["deals"], 0
        for number, entry in enumerate(record.get("adjustments", ()), 1):
            place = f"adjustment {number} of the score sheet"
            with records.within(place):
                records.check_shape(entry, _ADJUSTMENT)
                after = whole("after", entry["after"], done, len(deals))
            sheet._read_deals(deals, range(done, after), shape)
            with records.within(place):
                sheet.adjust(entry["points"], entry["note"])
            done = after
        sheet._read_deals(deals, range(done, len(deals)), shape)
        return sheet

    def _read_deals(self, deals: list[dict[str, Any]], indexes: range, shape: records.Shape) -> None:
        for index in indexes:
            with records.within(f"deal {index + 1} of the score sheet"):
                records.check_shape(deals[index], shape)
                self._append(score_deal(**deals[index], rules=self._rules))

    def _append(self, line: Line) -> None:
        if self.winners:
            reached = not self._rules.game_deals and max(self._totals) >= self._rules.target
            cause = f", since a total has reached {self._rules.target}" if reached else ""
            what = "a deal" if isinstance(line, DealScore) else "an adjustment"
            raise IllegalActionError(f"cannot add {what}: the game is over{cause}", code="game_over")
        self._totals = tuple(total + won for total, won in zip(self._totals, line.points, strict=True))
        self._lines.append(line)
        self._played += isinstance(line, DealScore) and self._counts(line)

    def _scored_again(self, score: DealScore) -> DealScore:
        if not isinstance(score, DealScore):
            hint = ": a deal has no score until it is over" if score is None else ""
            raise TypeError(f"expected a DealScore, from score_deal or deal.score, got {quote(score)}{hint}")
        misfit = f"this score does not fit the sheet's rules ({self._rules.name})"
        try:
            again = score_deal(**_figures(score), rules=self._rules)
        except RulesError as cause:
            raise RulesError(f"{misfit}: {cause}", code="contradiction", field="score") from None
        for field in fields(again):
            ours, theirs = getattr(again, field.name), getattr(score, field.name)
            if field.compare and ours != theirs:
                why = f"{misfit}: they give {field.name} {ours}, not {quote(theirs)}"
                raise RulesError(why, code="contradiction", field="score")
        return again

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ScoreSheet):
            return NotImplemented
        return (self._rules, self._names, self._lines) == (other._rules, other._names, other._lines)

    def __getstate__(self) -> dict[str, object]:
        # So that `copy.copy` gives a sheet with a list of its own.
        return {**vars(self), "_lines": self._lines.copy()}

    def __repr__(self) -> str:
        deals = counted(len(self.deals), "deal")
        return f"<ScoreSheet: {self._rules.name}, totals {self._totals} after {deals}>"


def _figures(score: DealScore) -> dict[str, Any]:
    return {name: getattr(score, name) for name in _FIGURES}

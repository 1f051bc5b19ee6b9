"""A line of a score sheet that is no deal: a penalty, a fine or a score carried over."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .._ruleset import Rules
from .._ruleset.kinds import MAX_POINTS
from .._support.errors import PinochleError, RulesError, quote
from .._support.results import Result
from .._support.wording import printable
from .names import Names, checked_names, teams_of
from .scoring import signed_by_seat

MAX_NOTE = 200


@dataclass(frozen=True, slots=True)
class Adjustment(Result):
    """What `ScoreSheet.adjust` wrote down: signed `points` by seat, and a `note` that says why.

    >>> sheet = pn.ScoreSheet(rules="double-deck")
    >>> sheet.adjust([-30, 0], note="renege")
    >>> sheet.lines
    (Adjustment(points=(-30, 0, -30, 0), note='renege'),)
    """

    points: tuple[int, ...]
    note: str
    _rules: Rules = field(compare=False, repr=False)

    def explain(self, names: Iterable[str] | None = None) -> str:
        """A sentence on who gained or lost what, and why.

        Args:
            names: A name for each seat, or for each team.

        >>> sheet = pn.ScoreSheet(rules="double-deck")
        >>> sheet.adjust([-30, 10], note="renege")
        >>> sheet.lines[0].explain(["Us", "Them"])
        'Us lost 30; Them gained 10 (renege).'
        """
        who, parts = Names(checked_names(names, self._rules), self._rules), []
        for points in filter(None, dict.fromkeys(self.points)):
            seats = [seat for seat, own in enumerate(self.points) if own == points]
            parts.append(f"{who.of(seats)} {'gained' if points > 0 else 'lost'} {abs(points)}")
        note = f" ({printable(self.note)})" if self.note else ""
        return f"{'; '.join(parts) or 'No total changed'}{note}."


def checked_adjustment(points: Iterable[int], note: str, rules: Rules) -> Adjustment:
    if not isinstance(note, str):
        raise TypeError(f"note must be text, got {quote(note)}")
    if len(note) > MAX_NOTE:
        why = f"a note may have up to {MAX_NOTE} characters, got {quote(note)}"
        raise PinochleError(why, code="too_large", field="note")
    by_seat = signed_by_seat("points", points, rules, MAX_POINTS)
    if any(by_seat[seat] != by_seat[team[0]] for team in teams_of(rules) for seat in team):
        raise RulesError(
            f"partners always score alike here, so give one figure for each of {rules.teams} teams, "
            f"got {list(by_seat)}",
            code="contradiction",
            field="points",
        )
    return Adjustment(by_seat, str(note), rules)

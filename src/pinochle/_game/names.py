"""What the seats and teams of a game are called."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

from .._core import sides_of
from .._ruleset import Rules
from .._support.checks import one_a_seat
from .._support.errors import PinochleError, RulesError, quote
from .._support.text import fold
from .._support.wording import listed, printable

MAX_NAME = 40
YOU = "You"

_NOBODY = ("", "-", "none", "nobody", "alone", "redeal", "misdeal")
_AND = r"\s*[&+/]\s*|\s+and\s+"


def teams_of(rules: Rules) -> tuple[tuple[int, ...], ...]:
    """The seats of each team, where partners are fixed and always score alike. Otherwise none."""
    sides = sides_of(rules)
    return sides if len(sides) < rules.players and rules.defenders_share_meld else ()


def checked_names(names: Iterable[str] | None, rules: Rules, *, of_teams: bool = True) -> tuple[str, ...]:
    """A name for each seat, or no names. With `of_teams`, one for each team is allowed too."""
    players, teams = rules.players, len(teams_of(rules)) if of_teams else 0
    given = [] if names is None else one_a_seat("names", names, "a name", players + 1)
    if len(given) not in (0, players, teams):
        or_teams = f", or one for each of {teams} teams" if teams else ""
        why = f"these rules are for {players} players, so need {players} names{or_teams}, got {quote(names)}"
        raise RulesError(why, code="wrong_count", field="names")
    for seat, name in enumerate(given):
        if not isinstance(name, str):
            raise TypeError(f"a name must be text, got {quote(name)}")
        if not name.strip() or len(name) > MAX_NAME:
            why = f"a name must have 1 to {MAX_NAME} characters, got {quote(name)}"
            raise PinochleError(why, code="too_large" if name.strip() else "missing", field="names")
        if name in given[:seat]:
            whose = "teams" if len(given) == teams else "seats"
            raise PinochleError(f"two {whose} are named {quote(name)}", code="ambiguous", field="names")
    return tuple(map(str, given))


def seat_named(text: str, names: Sequence[str], rules: Rules) -> int | None:
    """A seat by its name or its number, or None for nobody.

    A team's name gives its lowest seat, and so does "Cy" for the team "Ann & Cy".
    """
    word = _spelling(text)
    seats = {seat for seat, name in enumerate(names) if name == text}
    seats = seats or {seat for seat, name in enumerate(names) if word and _spelling(name) == word}
    seats |= {seat for seat in range(rules.players) if word in (str(seat), f"seat {seat}")}
    if not seats and word not in _NOBODY and len(names) < rules.players:
        seats = {seat for seat, name in enumerate(names) if word in re.split(_AND, _spelling(name))}
    if len(seats) > 1:
        why = f"{quote(text)} could be two players: write a seat, as in 'seat 0'"
        raise PinochleError(why, code="ambiguous")
    if not seats and word not in _NOBODY:
        known = f"{printable(', '.join(names))} or " if names else ""
        why = f"expected {known}a seat from 0 to {rules.players - 1}, got {quote(text)}"
        raise PinochleError(why, code="unknown_name")
    return min(seats, default=None)


def _spelling(name: str) -> str:
    """The name in a form for comparing, which ignores letter case and how accents are encoded."""
    return fold(unicodedata.normalize("NFC", name))


class Names:
    """Checked names, for use in sentences. The `viewer` is "You", and a seat with no name is numbered."""

    def __init__(self, names: Sequence[str], rules: Rules, viewer: int | None = None) -> None:
        self._are_teams = 0 < len(names) < rules.players
        self._by_seat: list[str] = []
        for seat in range(rules.players):
            name = printable(names[seat % len(names)]) if names else None
            if viewer is not None and name == YOU:  # A seat named "You" would be taken for the viewer.
                name = None
            self._by_seat.append(YOU if seat == viewer else name or f"Seat {seat}")

    def of(self, seats: Iterable[int]) -> str:
        """As in "You, Bob and Cy"."""
        names = dict.fromkeys(self._by_seat[seat] for seat in seats)
        return listed(sorted(names, key=lambda name: name != YOU))

    def doing(self, seats: Sequence[int], verb: str) -> str:
        """As in "Ann passes" and "You pass"."""
        who = self.of(seats)
        if len(seats) > 1 or self._are_teams or who == YOU:
            return f"{who} {verb}"
        return f"{who} { {'pass': 'passes', 'bury': 'buries'}.get(verb, verb + 's') }"

"""The person's seat in a match: who sits with them, and what they are asked to decide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ... import Action, Match, PinochleError, Rules
from ..._support.checks import whole
from ...players import LearnedPlayer, Player
from ..computers import PLAYERS

OPPONENTS: dict[str, Callable[[], Player]] = {**PLAYERS, "easy": partial(LearnedPlayer, slip=0.3)}

_COMPUTERS = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")


def new_match(rules: Rules, seed: int | None, seat: int, opponents: str) -> Match:
    seat = whole("seat", seat, 0, rules.players - 1)
    players = [None if each == seat else OPPONENTS[opponents]() for each in range(rules.players)]
    names = (*_COMPUTERS[:seat], "You", *_COMPUTERS[seat : rules.players - 1])
    return Match(players, rules=rules, seed=seed, names=names)


def person_in(match: Match) -> int:
    people = [seat for seat, player in enumerate(match.players) if player is None]
    if len(people) != 1:
        raise PinochleError(f"this command seats one person, and the saved game has {len(people)}")
    return people[0]


def play_on(match: Match, seat: int) -> None:
    """Play on until the person has a decision to make, or the deal is over. A forced draw is not one."""
    match.advance(deal_on=False)
    while match.view(seat).legal_actions() == (Action("draw"),):
        match.apply("draw")
        match.advance(deal_on=False)


def act(match: Match, actions: Sequence[Action]) -> None:
    """Take all of the person's actions, or if one is illegal on a copy of the deal, none."""
    for table in match.deal, match:
        for action in actions:
            table.apply(action)

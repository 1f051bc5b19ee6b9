"""The person's seat in a match: who sits with them, and decisions of more than one action."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from ... import Action, Match, PinochleError, Rules, View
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


def must_draw(view: View) -> bool:
    """Whether drawing is the seat's only choice, which is not worth a question."""
    return view.legal_actions() == (Action("draw"),)


def play_on(match: Match, seat: int) -> None:
    """Play on until the person has a decision to make, or the deal is over."""
    while match.turn is not None:
        if must_draw(match.view(seat)):
            match.apply("draw")
        elif not match.step():
            return


def act(match: Match, seat: int, actions: Iterable[Action]) -> None:
    """Take all of the person's actions, or if one is illegal, none."""
    start, waiting = match.steps, list(actions)
    try:
        while waiting:
            # Take a legal action first, since a melded card may be buried only after the unmelded ones.
            legal = match.view(seat).legal_actions()
            action = next((each for each in waiting if each in legal), waiting[0])
            match.apply(action, seat)
            waiting.remove(action)
    except PinochleError:
        while match.steps > start:
            match.undo()
        raise


def take_back(match: Match, seat: int) -> list[Action]:
    """Go back to the person's last decision, and return it. A whole pass or burial is one decision."""
    taken = [match.undo()]
    while must_draw(match.view(seat)):
        taken = [match.undo()]
    while taken[0].kind in ("give", "bury"):
        last = match.events(seat, since=match.steps - 1)[0]
        if (last.seat, last.kind) != (seat, taken[0].kind):
            break
        taken.insert(0, match.undo())
    return taken

"""The `Player` protocol, and the two players that the core runs by itself."""

from __future__ import annotations

import copy
from typing import Protocol, Self, runtime_checkable

from .._core import Action, Chooser
from .._game.deal import View
from .._support.checks import resolve_seed
from .._support.errors import quote


@runtime_checkable
class Player(Protocol):
    """Anything that chooses actions from a view."""

    def act(self, view: View) -> Action | str:
        """One of `view.legal_actions()`, or its text."""
        ...


# Inside the class, a type checker would take it for a member of the protocol.
Player.__module__ = "pinochle.players"


class BuiltInPlayer:
    """One of our own. In a run, its choices depend only on the seed, the deal's number and the seat."""

    def __init__(self, *, seed: int | None = None) -> None:
        self._seed = None if seed is None else resolve_seed(seed)

    @property
    def seed(self) -> int | None:
        """The player's own seed. Without one, it takes the seed of each run that it plays in."""
        return self._seed

    def _seated(self, run_seed: int, deal: int, seat: int) -> BuiltInPlayer:
        """This player as it acts in one seat of one deal of a run."""
        return self

    def _twin(self) -> Self:
        """A copy with slots of its own, for chance. It shares all else, so that a subclass can remember."""
        twin = copy.copy(self)
        twin.__dict__ = self.__dict__
        return twin

    def __getstate__(self) -> object:
        # The oldest pickle protocols refuse slots unless this is spelt out.
        return super().__getstate__()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'' if self._seed is None else f'seed={self._seed}'})"


def checked_view(view: View) -> View:
    """Players are given a view and never the deal, so that they cannot see too much."""
    if not isinstance(view, View):
        raise TypeError(f"expected a View, as from deal.view(deal.turn), got {quote(view)}")
    return view


class RulePlayer(BuiltInPlayer):
    """Plays like a sound club player, by fixed rules and in nanoseconds. It uses no chance."""

    __module__ = "pinochle.players"

    def act(self, view: View) -> Action:
        """The action for the seat on turn."""
        return Chooser().choose(checked_view(view))


class RandomPlayer(BuiltInPlayer):
    """Passes or makes the least bid, evenly; concedes only when it must; and is otherwise uniform."""

    __module__ = "pinochle.players"
    __slots__ = ("_chooser",)

    def __init__(self, *, seed: int | None = None) -> None:
        super().__init__(seed=seed)
        self._chooser = Chooser(resolve_seed(seed))

    def act(self, view: View) -> Action:
        """The action for the seat on turn."""
        return self._chooser.choose(checked_view(view))

    def _seated(self, run_seed: int, deal: int, seat: int) -> RandomPlayer:
        player = self._twin()
        player._chooser = Chooser(run_seed if self._seed is None else self._seed, deal, seat)
        return player

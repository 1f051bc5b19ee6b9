"""The `Player` protocol, and the players that the core runs by itself."""

from __future__ import annotations

import copy
import os
from typing import Protocol, Self, runtime_checkable

from .._core import Action, choose_action
from .._game.deal import View
from .._support.checks import checked_share, resolve_seed
from .._support.errors import about, quote
from .models import RULE_MODEL, Model, read_weights, shipped_weights, unpack_weights


@runtime_checkable
class Player(Protocol):
    """Anything that chooses actions from a view. A class needs only the method `act`, and no base.

    >>> class Timid:
    ...     def act(self, view):
    ...         return "pass" if view.phase == "auction" else pn.players.RulePlayer().act(view)
    >>> pn.simulate(5, players=Timid(), seed=1).passed_out_rate
    1.0
    """

    def act(self, view: View) -> Action | str:
        """Choose for the seat on turn, from its `view`: one of `view.legal_actions()`, or its text.

        >>> class First:
        ...     def act(self, view):
        ...         return view.legal_actions()[0]
        >>> First().act(pn.Deal(seed=7).view(1))
        Action('pass')
        """
        ...


class BuiltInPlayer:
    """The base of the library's players. In a run, choices depend only on the seed, deal and seat."""

    # `_seated` copies the player for each deal. A copy has its own `_deal` and `_key` but shares `__dict__`,
    # so that what a subclass stores on itself lasts from deal to deal.
    __slots__ = ("__dict__", "__weakref__", "_deal", "_key")

    def __init__(self, *, seed: int | None = None) -> None:
        self._key = resolve_seed(seed)
        self._seed = None if seed is None else self._key
        self._deal: int | None = None

    @property
    def seed(self) -> int | None:
        """The player's own seed. Without one, it takes the seed of each run that it plays in."""
        return self._seed

    def _seated(self, run_seed: int, deal: int) -> Self:
        """This player as it acts in one deal of a run."""
        twin = copy.copy(self)
        twin.__dict__ = self.__dict__
        twin._key, twin._deal = run_seed if self._seed is None else self._seed, deal
        return twin

    def _model(self) -> Model | None:
        """How the core would play as this player, if it can."""
        return None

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
    """Plays by fixed rules: the plainest and fastest player. It uses no chance, so `seed` changes nothing.

    >>> view = pn.Deal(seed=7).view(1)
    >>> pn.players.RulePlayer().act(view) in view.legal_actions()
    True
    """

    # A subclass need not call __init__, since it has nothing to set up.
    _seed = None

    def act(self, view: View) -> Action:
        """The action for the seat on turn, given that seat's `view`. It does not change the deal.

        >>> deal, player = pn.Deal(seed=7), pn.players.RulePlayer()
        >>> while not deal.is_over:
        ...     deal.apply(player.act(deal.view(deal.turn)))
        >>> len(deal.score.points)
        5
        """
        return choose_action(view if type(view) is View else checked_view(view), RULE_MODEL, 0)

    def _seated(self, run_seed: int, deal: int) -> Self:
        return self

    def _model(self) -> Model:
        return RULE_MODEL


class RandomPlayer(BuiltInPlayer):
    """Passes or makes the least bid, evenly; concedes only when it must; and is otherwise uniform.

    It never claims a misdeal or shoots the moon. `seed` fixes its chances.

    >>> view = pn.Deal(seed=7).view(1)
    >>> str(pn.players.RandomPlayer(seed=1).act(view)) in ("pass", "bid 40")
    True
    """

    __slots__ = ("_asked", "_turn")

    def __init__(self, *, seed: int | None = None) -> None:
        super().__init__(seed=seed)
        self._turn = self._asked = -1

    def act(self, view: View) -> Action:
        """The action for the seat on turn, given that seat's `view`. It does not change the deal.

        >>> deal, player = pn.Deal(seed=7), pn.players.RandomPlayer(seed=1)
        >>> while not deal.is_over:
        ...     deal.apply(player.act(deal.view(deal.turn)))
        >>> len(deal.score.points)
        5
        """
        # In a run, its first answer at each turn is the one that the core would give. If it is asked again,
        # or outside a run, `_asked` goes up so that each answer is a new random choice.
        turn = -1 if self._deal is None else checked_view(view)._count()
        self._turn, self._asked = turn, self._asked + 1 if turn == self._turn else 0
        return choose_action(checked_view(view), self._model(), (self._deal or 0) + (self._asked << 32))

    def _seated(self, run_seed: int, deal: int) -> Self:
        twin = super()._seated(run_seed, deal)
        twin._turn = -1
        return twin

    def _model(self) -> Model:
        return Model("random", self._key)


class LearnedPlayer(BuiltInPlayer):
    """Bids, passes and plays by a small net that was trained by self-play. It sees only its seat.

    Args:
        seed: Fixes its slips. It uses no other chance.
        slip: The share of its cards that it plays at random, from 0 to 1. 0.3 is an easy opponent.
        signals: Whether it makes and reads meld bids. None means where the rules have `meld_bids`.
        weights: A file that the trainer wrote, in place of the shipped one.
        quick: Whether a smaller net plays and buries its cards, for quicker playouts. It bids the same.

    >>> view = pn.Deal(seed=7).view(1)
    >>> pn.players.LearnedPlayer().act(view) in view.legal_actions()
    True
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        slip: float = 0.0,
        signals: bool | None = None,
        weights: str | os.PathLike[str] | None = None,
        quick: bool = False,
    ) -> None:
        super().__init__(seed=seed)
        if not isinstance(quick, bool):
            raise TypeError(f"quick must be True or False, got {quote(quick)}")
        self._quick = quick
        self._slip, self._signals = checked_share("slip", slip), checked_signals(signals)
        self._weights = weights
        with about("weights", code="bad_file"):
            self._file = None if weights is None else read_weights(weights)

    @property
    def slip(self) -> float:
        """The share of its cards that it plays at random."""
        return self._slip

    @property
    def signals(self) -> bool | None:
        """Whether it makes and reads meld bids, or None for where tables usually do."""
        return self._signals

    @property
    def weights(self) -> str | os.PathLike[str] | None:
        """The file of its weights, or None for the shipped ones."""
        return self._weights

    @property
    def quick(self) -> bool:
        """Whether the smaller net plays and buries its cards."""
        return self._quick

    def act(self, view: View) -> Action:
        """The action for the seat on turn, given that seat's `view`. It does not change the deal.

        >>> deal, player = pn.Deal(seed=7), pn.players.LearnedPlayer()
        >>> while not deal.is_over:
        ...     deal.apply(player.act(deal.view(deal.turn)))
        >>> len(deal.score.points)
        5
        """
        # Outside a run, its cards stand for the deal's number, so that its slips differ from deal to deal.
        number = self._deal if self._deal is not None else checked_view(view).hand.mask % (2**61 - 1)
        return choose_action(checked_view(view), self._model(), number)

    def _model(self) -> Model:
        weights = shipped_weights() if self._file is None else unpack_weights(self._file)
        seed = self._key if self._slip else 0
        return Model("learned", seed, self._slip, self._signals, weights, self._quick)

    def __repr__(self) -> str:
        given = {
            "seed": self._seed,
            "slip": self._slip or None,
            "signals": self._signals,
            "weights": self._weights,
            "quick": self._quick or None,
        }
        arguments = ", ".join(f"{name}={value!r}" for name, value in given.items() if value is not None)
        return f"{type(self).__name__}({arguments})"


def checked_signals(signals: bool | None) -> bool | None:
    if signals is not None and not isinstance(signals, bool):
        raise TypeError(f"signals must be True, False or None, got {quote(signals)}")
    return signals

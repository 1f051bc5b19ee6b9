"""`SearchPlayer`, and the weighing of a view's actions that it shares with `advise`."""

from __future__ import annotations

from collections.abc import Sequence

from .._core import Action, Trials, splitmix64
from .._game.deal import View
from .._support.checks import resolve_seed, whole
from .builtin import BuiltInPlayer, RulePlayer, checked_view
from .conventions import worth_trying
from .halving import Standing, race

MAX_EFFORT = 10**9
DEFAULT_EFFORT = 25_000

# Solving wins once so few cards are left. Earlier, it buys too few samples.
_SOLVED_CARDS = 20
_PLAYOUTS_A_SOLVE = 15
_MARGIN = 0.5  # standard errors


def weigh(
    view: View, actions: Sequence[Action], seed: int, effort: int, walks: int, threads: int
) -> list[Standing]:
    """The actions, best first, with the rule player's own winning ties."""
    rules = view.rules
    solves = view.phase == "play" and len(view.hand) * rules.players <= _SOLVED_CARDS
    trials = [Trials.of_view(view, key, solves) for key in splitmix64(seed, walks)]
    plans = [(action,) for action in actions]
    playouts = effort // _PLAYOUTS_A_SOLVE if solves else effort
    return race(trials, plans, playouts, favourite=(RulePlayer().act(view),), threads=threads)


class SearchPlayer(BuiltInPlayer):
    """Samples the unseen cards, tries its choices on each sample, and takes the one that scores best.

    `effort` roughly bounds the deals that it plays out for a decision. An action depends only on the view,
    the seed and the effort.
    """

    __module__ = "pinochle.players"
    __slots__ = ("_key",)

    def __init__(self, *, seed: int | None = None, effort: int = DEFAULT_EFFORT) -> None:
        super().__init__(seed=seed)
        self._key = resolve_seed(seed)
        self._effort = whole("effort", effort, 1, MAX_EFFORT)

    @property
    def effort(self) -> int:
        """A rough bound on the deals that it plays out for a decision."""
        return self._effort

    def act(self, view: View) -> Action:
        """The action for the seat on turn."""
        by_rule = RulePlayer().act(checked_view(view))
        actions = worth_trying(view, by_rule)
        if len(actions) == 1:
            return by_rule
        key = splitmix64(self._key ^ len(view.actions), 1)[0]
        standings = weigh(view, actions, key, self._effort, 1, 1)
        deficit = next(standing.deficit for standing in standings if standing.plan == (by_rule,))
        # Most small leads are luck, so the rules stand unless the samples really say otherwise.
        return standings[0].plan[0] if deficit.mean > _MARGIN * deficit.error else by_rule

    def _seated(self, run_seed: int, deal: int, seat: int) -> SearchPlayer:
        player = self._twin()
        key = splitmix64(run_seed if self._seed is None else self._seed, 1)[0]
        player._key = splitmix64(key ^ (8 * deal + seat), 1)[0]
        return player

    def __repr__(self) -> str:
        return f"SearchPlayer(seed={self._seed}, effort={self._effort})"

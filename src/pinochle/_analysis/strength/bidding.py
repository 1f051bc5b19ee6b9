"""The valuation of the auction behind a `Strength`, which is worked out on first use."""

from __future__ import annotations

from dataclasses import dataclass

from ..._game.deal import View
from ..._players.builtin import LearnedPlayer
from ..._players.models import Model
from ..._players.reading import Knowledge
from ..._support.checks import resolve_threads
from ..advice.auction import Outlook, outlook_for
from ..advice.hints import Hint, hint_for_call


@dataclass(slots=True)
class Bidding:
    """It holds a player and not a model, so that it can be pickled."""

    knowledge: Knowledge
    judge: LearnedPlayer
    effort: int
    seed: int
    threads: int | None
    _outlook: Outlook | None = None

    @property
    def view(self) -> View:
        return self.knowledge.view

    @property
    def model(self) -> Model:
        return model_of(self.judge)

    def outlook(self) -> Outlook:
        if self._outlook is None:
            threads = resolve_threads(self.threads)
            self._outlook = outlook_for(self.knowledge, self.model, self.effort, self.seed, threads)
        return self._outlook

    def hint(self) -> Hint | None:
        return hint_for_call(self.view, self.model, self.outlook()) if self.outlook().valuation else None


def model_of(judge: LearnedPlayer) -> Model:
    """The judge as advice takes it: the full net, with no slips."""
    return judge._model()._replace(seed=0, slip=0.0, quick=False)

"""What a seat knows of the unseen cards: its view, what the caller adds, and the meld that bids show."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from .._core import Hand, Inference, NoLayoutError, signalled_melds
from .._game.deal import View
from .._game.inference import Known, Promises, infer
from .._support.errors import RulesError
from .models import Model


@dataclass(frozen=True)
class Knowledge:
    """The arguments of an `Inference`, in a form that can be pickled and sent to another process."""

    view: View
    known: Known = ()
    promises: Promises = ()

    @staticmethod
    def of(
        view: View, judge: Model, known: Mapping[int | None, Hand] = {}, melds: Mapping[int, int] = {}
    ) -> Knowledge:
        """Meld that the caller gives must be possible. A meld bid that cannot be true is ignored."""
        given = tuple((seat, (least, 0)) for seat, least in sorted(melds.items()) if least)
        shown = tuple(each for each in _meld_bids(view, judge).items() if each[0] not in melds)
        knowledge = Knowledge(view, tuple(known.items()), given)
        if not given + shown or knowledge._with(shown)._is_possible(judge):
            return knowledge._with(shown)
        if not knowledge._is_possible(judge):
            wanted = " and ".join(f"{least} for seat {seat}" for seat, (least, _) in given)
            why = f"the unseen cards cannot make so much meld with no trump: {wanted}"
            raise RulesError(why, code="impossible", field="known_meld")
        for promise in shown:
            if knowledge._with((promise,))._is_possible(judge):
                knowledge = knowledge._with((promise,))
        return knowledge

    def inference(self, judge: Model | None) -> Inference:
        return infer(self.view, self.known, self.promises, judge)

    def _with(self, promises: Promises) -> Knowledge:
        return replace(self, promises=self.promises + promises)

    def _is_possible(self, judge: Model) -> bool:
        try:
            self.inference(judge)
        except NoLayoutError:
            return False
        return True


def _meld_bids(view: View, judge: Model) -> dict[int, tuple[int, int]]:
    """What the others' noted bids promise, for as long as they hold the hands that they bid on."""
    if view.phase not in ("auction", "trump") or (view.rules.widow and not view.rules.trump_before_widow):
        return {}
    speakers = {seat for seat, _ in view.bids} - {view.seat}
    return {seat: promise for seat, promise in signalled_melds(view, judge).items() if seat in speakers}

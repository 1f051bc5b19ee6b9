"""`read_notes`: a person's notes as a view, with what a program needs to talk to that person about it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .._core import Meld
from .._ruleset import Rules, RulesLike
from .._support.results import Result
from .deal import View, fitting_view
from .notes import view_in_notes

_TO_DO = {
    "auction": "bid or pass",
    "trump": "name trump",
    "call": "call a card",
    "passing": "pass cards",
    "bury": "bury",
    "play": "play",
    "meld": "meld or draw",
}


@dataclass(frozen=True, slots=True)
class TableNotes(Result):
    """What `read_notes` understood: the writer's `view`, and `names` by seat, with "you" for the writer.

    `is_dealer_inferred` is true if the dealer was taken to be whoever makes it the writer's turn.

    >>> notes = pn.read_notes("hand: AATKQJ.KQ.AJJ.ATKJ\\nnames: Ann Bob Cy Di\\nbids: Bob 42, pass")
    >>> notes.names, notes.missing
    (('you', 'Ann', 'Bob', 'Cy', 'Di'), 'Di is on turn, to bid or pass: add what happens up to your own turn')
    """

    view: View
    names: tuple[str, ...]
    is_dealer_inferred: bool

    @property
    def missing(self) -> str | None:
        """Why there is nothing for the writer to decide, or None if it is their turn."""
        turn = self.view.turn
        if turn is None:
            return "the deal is over, so there is nothing to advise"
        if turn == self.view.seat:
            return None
        who, what = self.names[turn], _TO_DO[self.view.phase]
        return f"{who} is on turn, to {what}: add what happens up to your own turn"

    @property
    def remarks(self) -> tuple[str, ...]:
        """A sentence for each meld that was overlooked."""
        return tuple(self._overlooked(seat, meld) for seat, meld in self.view.overlooked)

    def _overlooked(self, seat: int | None, meld: Meld | None) -> str:
        who = "someone" if seat is None else self.names[seat]
        what = "meld" if meld is None else f"{meld.title.lower()} ({meld.cards})"
        return f"By these notes, {who} overlooked {what}. Only the meld that was shown is scored."


def read_notes(
    text: str | bytes = "",
    *,
    more: Iterable[tuple[str, str]] = (),
    rules: RulesLike | None = None,
    find_rules: Callable[[str], Rules] = Rules.named,
) -> TableNotes:
    """Read someone's notes of a deal. An error's `field` is the heading at fault, and its `span` those lines.

    Args:
        text: Lines such as "trump: S", as `pinochle advise` reads them; or the bytes of such a file.
        more: Pairs of a heading and its text, as from a form. They add to the text's bids, meld, play and
            settings, and replace its other lines.
        rules: In place of a `rules` line, or of the five-player game. Any `set` lines still apply.
        find_rules: Reads a `rules` line. By default that names a preset, and never a file.

    >>> notes = pn.read_notes(more=[("hand", "AATKQJ.KQ.AJJ.ATKJ"), ("bids", "42 pass")])
    >>> notes.view.dealer, notes.is_dealer_inferred, notes.view.least_bid
    (2, True, 43)
    """
    view, seats, is_dealer_inferred = view_in_notes(text, rules, fitting_view, more, find_rules)
    return TableNotes(view, tuple(map(seats.name, range(view.rules.players))), is_dealer_inferred)

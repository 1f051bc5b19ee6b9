"""A game as the server keeps it: the match, who holds each seat, and what each of them may be shown."""

from __future__ import annotations

import hmac
from dataclasses import replace
from functools import cached_property
from typing import Any

import pinochle as pn

from . import limits
from .asking import digest
from .sheets import sheet_in_full, standing_of
from .store import Kept


class SeatedGame:
    """`tokens` has the digest of each taken seat's token. The seats in `ready` have read the last score."""

    def __init__(self, kept: Kept, match: pn.Match | None = None) -> None:
        self.kept, self._match = kept, match
        self.tokens: dict[int, str] = {int(seat): each for seat, each in kept.notes.get("tokens", {}).items()}
        self.ready: set[int] = set(kept.notes.get("ready", ()))

    @cached_property
    def match(self) -> pn.Match:
        return self._match or pn.Match.from_json(self.kept.record)

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.match.players) if player is None]

    @property
    def is_secret(self) -> bool:
        """A record's seed tells every card to come, so among several people it stays here until the end."""
        return len(self.people) > 1 and not self.match.is_over

    def seat_of(self, token: str | None) -> int | None:
        """None for an onlooker."""
        given = digest(token or "")
        return next((seat for seat, held in self.tokens.items() if hmac.compare_digest(held, given)), None)

    def own_seat(self, token: str | None) -> int:
        if (seat := self.seat_of(token)) is None:
            raise pn.PinochleError(
                "only someone with a seat in this game may do that", code="forbidden", field="Seat-Token"
            )
        return seat

    def sit(self, seat: int, token: str) -> None:
        if self.seat_of(token) not in (None, seat):
            raise pn.PinochleError("that token already has another seat", code="conflict", field="token")
        if seat not in self.people or self.tokens.setdefault(seat, digest(token)) != digest(token):
            raise pn.PinochleError(f"seat {seat} is not free", code="conflict", field="seat")

    def to_keep(self) -> Kept:
        match = self.match
        if len(match.sheet.deals) + (match.turn is not None) > limits.DEALS_OF_A_GAME:
            raise pn.PinochleError(
                f"a game here has at most {limits.DEALS_OF_A_GAME} deals", code="too_large"
            )
        summary = standing_of(match.sheet) | {"free_seats": len(self.people) - len(self.tokens)}
        notes = self.kept.notes | {"tokens": self.tokens, "ready": sorted(self.ready)}
        return replace(self.kept, summary=summary, notes=notes, record=match.to_json())

    def shown_to(self, seat: int | None) -> dict[str, Any]:
        """It comes from the seat's view and the sheet, so it holds no card that the seat has not seen."""
        match, view = self.match, self.match.view(seat)
        dealt_at = match.steps - len(view.actions)
        return {
            "id": self.kept.id,
            "revision": self.kept.revision,
            "steps": match.steps,
            "seat": seat,
            "people": self.people,
            "free_seats": [each for each in self.people if each not in self.tokens],
            "ready": sorted(self.ready),
            "is_secret": self.is_secret,
            "is_from_file": self.kept.notes.get("is_from_file", False),
            "view": view.to_dict(),
            "cards_due": view.cards_due,
            "offered_melds": {
                str(action): f"{meld.title}, {meld.points}" for action, meld in view.offered_melds().items()
            },
            "events": [event.to_dict() for event in match.events(seat, since=dealt_at - 1)],
            "sheet": sheet_in_full(match.sheet),
        }

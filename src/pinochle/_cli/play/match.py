"""A game between one person and the computer: its deals, taking back, and its file."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ... import Action, Rules
from ..._game import records
from ..._game.deal import View, numbered_deal
from ..._game.sheet import ScoreSheet
from ..._players.seating import seat_players, take_turn
from ..._support.checks import resolve_seed, whole
from ..._support.errors import PinochleError, quote, suggest
from ..computers import PLAYERS

_COMPUTERS = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")


class Match:
    """The deals stay private. All that leaves this class for the screen is the person's view."""

    def __init__(self, rules: Rules, seed: int | None, seat: int, opponents: str) -> None:
        if opponents not in PLAYERS:
            raise PinochleError(f"unknown opponents {quote(opponents)}: {suggest(opponents, PLAYERS)}")
        self.rules, self.seed, self.opponents = rules, resolve_seed(seed), opponents
        self.seat = whole("seat", seat, 0, rules.players - 1)
        self.names = (*_COMPUTERS[:seat], "You", *_COMPUTERS[seat : rules.players - 1])
        self._deals = [numbered_deal(rules, self.seed, 0)]

    @property
    def number(self) -> int:
        """The current deal's number, from 1."""
        return len(self._deals)

    @property
    def view(self) -> View:
        return self._deals[-1].view(self.seat)

    @property
    def sheet(self) -> ScoreSheet:
        sheet = ScoreSheet(rules=self.rules, names=self.names)
        for score in filter(None, (deal.score for deal in self._deals)):
            sheet.add(score)
        return sheet

    @property
    def has_begun(self) -> bool:
        """Whether the person has made a decision."""
        return any(self.seat in deal._turns() for deal in self._deals)

    def next_deal(self) -> None:
        self._deals.append(numbered_deal(self.rules, self.seed, len(self._deals)))

    def let_others_act(self) -> None:
        """Play on until it is the person's turn, or the deal is over."""
        deal, computers = self._deals[-1], [PLAYERS[self.opponents]()] * self.rules.players
        while deal.turn not in (self.seat, None):
            # Seeded for each decision, so that neither taking back nor resuming changes what they do.
            decision = self.number << 24 | len(deal.actions)
            take_turn(deal, seat_players(computers, self.seed, decision), self.number)

    def act(self, actions: Iterable[Action]) -> None:
        """Take all of the person's actions, or if one is illegal, none."""
        deal, waiting = self._deals[-1].copy(), list(actions)
        while waiting:
            # In an order that is legal, if there is one: a melded card can be buried only after the others.
            action = next((each for each in waiting if each in deal.legal_actions()), waiting[0])
            deal.apply(action)
            waiting.remove(action)
        self._deals[-1] = deal

    def undo(self) -> list[Action]:
        """Go back to the person's last decision, and return it. A whole pass or burial is one decision."""
        if not self.has_begun:
            raise PinochleError("there is nothing to take back yet")
        while self.seat not in self._deals[-1]._turns():
            self._deals.pop()
        deal = self._deals[-1]
        taken = [deal.undo()]
        while deal.turn != self.seat:
            taken = [deal.undo()]
        kind = taken[0].kind
        while kind in ("give", "bury") and (deal._turns()[-1], deal.actions[-1].kind) == (self.seat, kind):
            taken.insert(0, deal.undo())
        return taken

    def to_json(self) -> str:
        return records.write(
            records.SAVED_GAME,
            self.rules,
            seed=str(self.seed),  # as a number, programs that read JSON into floats would round it
            seat=self.seat,
            opponents=self.opponents,
            deals=[deal.actions for deal in self._deals],
        )

    @classmethod
    def from_json(cls, text: str) -> Match:
        record = records.read(records.SAVED_GAME, text)
        with records.within("the saved game"):
            if not re.fullmatch(r"[0-9]{1,20}", record["seed"]):
                raise PinochleError(f"seed must be 1 to 20 digits, got {quote(record['seed'])}")
            match = cls(record["rules"], int(record["seed"]), record["seat"], record["opponents"])
        sheet = match.sheet
        for number, actions in enumerate(record["deals"], 1):
            place = f"deal {number} of the saved game"
            if number > 1:
                score = match._deals[-1].score
                if score is not None:
                    sheet.add(score)
                if score is None or sheet.winners:
                    raise PinochleError(f"{place} follows {'a win' if score else 'an unfinished deal'}")
                match.next_deal()
            records.replay(match._deals[-1], actions, place)
        return match

"""What has happened in a deal, told from one seat's view. As the deal goes on, the story only grows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ... import Hand
from ..._cards.words import meld_title
from ..._game.deal import View
from ..._game.scoring import DealScore
from ..scoreboard import listed
from ..terminal import card_text, hand_text, suit_text, table


class Story:
    def __init__(self, view: View, names: Sequence[str]) -> None:
        self.view, self.names = view, names

    def __iter__(self) -> Iterator[RenderableType]:
        view = self.view
        if view.phase == "auction":
            return
        highest = {seat: bid for seat, bid in view.bids if bid is not None}
        calls = (f"{name} {highest.get(seat, 'none')}" for seat, name in enumerate(self.names))
        yield f"Highest bids: {', '.join(calls)}."
        if view.bidder is None:
            yield "Nobody bid, so the cards are thrown in."
            return
        yield from self._contract(view.bidder)
        yield from self._passes(view.bidder)
        if view.melds and view.trump is not None:
            yield self._melds()
        yield from self._burial(view.bidder)
        yield from self._tricks()
        if view.score is not None:
            yield self._outcome(view.score, view.bidder)
            yield from self._shutouts(view.score)

    def _does(self, seat: int, verb: str) -> str:
        third_person = verb.removesuffix("y") + "ies" if verb == "bury" else f"{verb}s"
        return f"{self.names[seat]} {verb if seat == self.view.seat else third_person}"

    def _contract(self, bidder: int) -> Iterator[RenderableType]:
        view, rules = self.view, self.view.rules
        forced = ", as the dealer must" if len(view.passed) == rules.players else ""
        yield f"{self._does(bidder, 'take')} the bid at {view.bid}{forced}."
        if not rules.trump_before_widow:
            yield from self._widow(bidder)
        if view.trump is None:
            return
        yield Text.assemble(self._does(bidder, "name"), " ", suit_text(view.trump, name=True), " as trump.")
        if view.phase == "call":
            return
        if view.partner is not None and rules.partner != "fixed":
            yield f"{self._does(view.partner, 'become')} the bidder's partner."
        elif view.partner is None and rules.partner != "none":
            yield f"{self._does(bidder, 'play')} alone."
        if rules.trump_before_widow:
            yield from self._widow(bidder)

    def _widow(self, bidder: int) -> Iterator[RenderableType]:
        if self.view.rules.widow:
            yield _with_cards(f"{self._does(bidder, 'take')} the widow", self.view.widow)

    def _passes(self, bidder: int) -> Iterator[RenderableType]:
        size, partner = self.view.rules.passing, self.view.partner
        given = [action.card for action in self.view.actions if action.kind == "give"]
        if not given or partner is None:
            return
        for giver, taker, cards in (partner, bidder, given[:size]), (bidder, partner, given[size:]):
            if len(cards) == size:
                whom = "you" if taker == self.view.seat else self.names[taker]
                words = f"{self._does(giver, 'give')} {whom} {_cards(size)}"
                yield _with_cards(words, Hand(filter(None, cards)))

    def _melds(self) -> RenderableType:
        rows = table("Meld", "Points", "For", "Cards shown", numbers=["Points"])
        for name, score in zip(self.names, self.view.melds, strict=True):
            titles = ", ".join(meld_title(meld.name, meld.count).lower() for meld in score.melds)
            rows.add_row(name, str(score.total), titles, hand_text(score.cards))
        return rows

    def _burial(self, bidder: int) -> Iterator[RenderableType]:
        count = sum(action.kind == "bury" for action in self.view.actions)
        if count == self.view.rules.widow > 0:
            yield _with_cards(f"{self._does(bidder, 'bury')} {_cards(count)}", self.view.buried)

    def _tricks(self) -> Iterator[RenderableType]:
        for number, trick in enumerate(self.view.tricks, 1):
            names = [*self.names[trick.leader :], *self.names[: trick.leader]]
            plays = Text(", ").join(
                Text.assemble(name, " ", card_text(card))
                for name, card in zip(names, trick.cards, strict=True)
            )
            yield Text.assemble(
                f"Trick {number}: ", plays, f". {self._does(trick.winner, 'take')} {trick.points}."
            )

    def _outcome(self, score: DealScore, bidder: int) -> RenderableType:
        if score.conceded:
            why = ", with no marriage to name as trump" if score.trump is None else ""
            return Text(f"{self._does(bidder, 'concede')}{why}.", "bold")
        rules, side = self.view.rules, score.bidding_side
        meld, tricks = _sums(score, side)
        verdict = "made" if score.made else "set"
        if not score.made and meld + tricks >= (score.bid or 0):
            short = (
                f"{rules.min_meld} in meld"
                if meld < rules.min_meld
                else f"{rules.min_trick_points} in tricks"
            )
            verdict += f", for lack of {short}"
        who = listed([self.names[seat] for seat in side])
        sums = f"{meld} meld + {tricks} in tricks = {meld + tricks}"
        return Text(f"{who}: {sums}. The bid of {score.bid} is {verdict}.", "bold")

    def _shutouts(self, score: DealScore) -> Iterator[RenderableType]:
        """Why defenders who had meld or took tricks have no points."""
        least = self.view.rules.min_trick_points
        for side in self.view.sides:
            meld, tricks = _sums(score, side)
            if side != score.bidding_side and not score.conceded and tricks < least and meld + tricks:
                who = listed([self.names[seat] for seat in side])
                yield f"{who}: no points, with {tricks} in tricks where it takes {least}."


def _sums(score: DealScore, side: Sequence[int]) -> tuple[int, int]:
    """A side's meld and its trick points."""
    return sum(score.meld[seat] for seat in side), sum(score.trick_points[seat] for seat in side)


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"


def _with_cards(words: str, cards: Hand) -> Text:
    """A sentence, with the cards if the seat saw them."""
    return Text.assemble(words, ": ", hand_text(cards)) if cards else Text(f"{words}.")

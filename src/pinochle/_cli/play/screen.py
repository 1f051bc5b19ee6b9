"""The table and the hand, drawn from one seat's view and the score sheet."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console, RenderableType
from rich.text import Text

from ... import Card
from ..._game.deal import View
from ..._game.sheet import ScoreSheet
from ..terminal import card_text, suit_text, table


def show_turn(out: Console, view: View, sheet: ScoreSheet) -> None:
    """All that the person needs for a decision."""
    out.print()
    out.print(_heading(view))
    out.print(_seats(view, sheet))
    out.print()
    out.print(Text.assemble(("Your hand  ", "bold"), _marked_hand(view)))


def _heading(view: View) -> Text:
    if view.phase == "auction":
        return Text("Auction", "bold")
    trick = f"Trick {len(view.tricks) + 1} of {view.rules.hand_size}"
    stage = {"trump": "Naming trump", "passing": "Passing", "bury": "Burying"}.get(view.phase, trick)
    trump = "" if view.trump is None else Text.assemble(", trump ", suit_text(view.trump, name=True))
    return Text.assemble((stage, "bold"), f": bid {view.bid}", trump)


def _seats(view: View, sheet: ScoreSheet) -> RenderableType:
    """A row for each seat, in the order of play: from the leader, or else from the dealer's left."""
    players = view.rules.players
    first = view.dealer + 1 if view.leader is None else view.leader
    seats = [(first + step) % players for step in range(players)]
    columns: dict[str, Sequence[str | Text]] = {
        "Player": [sheet.names[seat] for seat in seats],
        "Role": [_role(view, seat) for seat in seats],
        "Score": [str(sheet.totals[seat]) for seat in seats],
    }
    if view.phase == "auction":
        calls = [[str(bid or "pass") for who, bid in view.bids if who == seat] for seat in seats]
        columns["Bids"] = [" ".join(said[-6:]) for said in calls]
    if view.melds:
        columns["Meld"] = [str(view.melds[seat].total) for seat in seats]
    if view.phase == "play":
        tricks = view.tricks
        columns["Taken"] = [str(sum(each.points for each in tricks if each.winner == seat)) for seat in seats]
        columns["Card"] = [*map(card_text, view.trick), *[""] * (players - len(view.trick))]
    rows = table(*columns, numbers=["Score", "Meld", "Taken"])
    for seat, *cells in zip(seats, *columns.values(), strict=True):
        rows.add_row(*cells, style="bold" if seat == view.seat else "")
    return rows


def _role(view: View, seat: int) -> str:
    fixed = seat != view.seat and any(seat in side and view.seat in side for side in view.sides)
    if view.phase == "auction" or view.bidder is None:
        return ", ".join(["your partner"] * fixed + ["dealer"] * (seat == view.dealer))
    if seat == view.bidder:
        return "bidder"
    if view.trump is None:  # the sides may not be known yet
        return "your partner" * fixed
    return (
        "bidder's partner" if any(seat in side and view.bidder in side for side in view.sides) else "defender"
    )


def _marked_hand(view: View) -> Text:
    """The hand by suits, with brackets around the cards that may be chosen: ♠ [A 10] K  ♥ Q."""
    legal = {action.card for action in view.legal_actions() if action.card}
    suits = []
    for suit, held in groupby(view.hand, lambda card: card.suit):
        parts = [suit_text(suit)]
        for allowed, cards in groupby(held, legal.__contains__):
            ranks = Text(" ").join(map(_rank, cards))
            parts.append(Text.assemble("[", ranks, "]", style="bold") if allowed else ranks)
            if legal and not allowed:
                ranks.stylize("dim")
        suits.append(Text(" ").join(parts))
    return Text("  ").join(suits)


def _rank(card: Card) -> Text:
    text = card_text(card)
    return Text(text.plain[:-1], text.style)

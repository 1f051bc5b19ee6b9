"""The position as it was understood."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rich.table import Table
from rich.text import Text

from ... import Card, TableNotes, View
from ..terminal import card_text, cards_text, console, hand_text, suit_text, user_text

Row = tuple[str, Text]


def show_position(notes: TableNotes) -> None:
    view, names = notes.view, notes.names
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    rows = [("Rules", user_text(view.rules.name + ", with meld bids" * view.rules.has_meld_bids))]
    if view.bids or view.bidder is None:  # Where the auction was not noted, the dealer does not matter.
        rows += [
            ("Dealer", user_text(names[view.dealer] + ", since it is your turn" * notes.is_dealer_inferred))
        ]
    if view.totals is not None:
        rows += [("Totals", user_text(", ".join(map("{}: {}".format, names, view.totals))))]
    rows += _stock(view) if view.rules.stock else _contract(view, names)
    for row in [*rows, *_melds(view, names), *_tricks(view, names), ("Hand", hand_text(view.hand))]:
        grid.add_row(*row)
    console().print(grid)
    for remark in notes.remarks:
        console().print(user_text(remark))


def _contract(view: View, names: Sequence[str]) -> Iterator[Row]:
    if view.bids:
        yield "Bids", user_text(", ".join(f"{names[seat]}: {bid or 'pass'}" for seat, bid in view.bids))
    if view.phase != "auction" and view.bidder is not None:
        contract = user_text(f"{view.bid}, by {names[view.bidder]}")
        if view.sides:
            [side] = [side for side in view.sides if view.bidder in side]
            partners = " and ".join(names[seat] for seat in side if seat != view.bidder)
            contract += user_text(f" with {partners}" if partners else " alone")
        yield "Contract", contract + (", shooting the moon" if view.moon else "")
    if view.trump is not None:
        yield "Trump", suit_text(view.trump, name=True)
    passed = [action.card for action in view.actions if action.kind == "give" and action.card]
    moved = {
        "Called": [view.called] if view.called else [],
        "Widow": list(view.widow),
        "Got" if view.seat == view.bidder else "Gave": passed[: view.rules.passing],
        "Gave" if view.seat == view.bidder else "Got": passed[view.rules.passing :],
        "Buried": list(view.buried),
    }
    yield from ((heading, cards_text(cards)) for heading, cards in moved.items() if cards)


def _stock(view: View) -> Iterator[Row]:
    yield "Trump", suit_text(view.trump, name=True)
    if view.turned is None:
        yield "Stock", Text("gone")
    else:
        yield "Stock", Text.assemble(f"{view.stock_size} cards, with ", card_text(view.turned), " turned")


def _melds(view: View, names: Sequence[str]) -> Iterator[Row]:
    for seat in [*range(view.seat, len(names)), *range(view.seat)] if view.melds else ():
        line = user_text(f"{names[seat]}: {view.melds[seat].total}")
        if cards := view.tabled[seat] if view.rules.stock else view.melds[seat].cards:
            line += Text.assemble(", with " if view.rules.stock else ", from ", hand_text(cards))
            line += " on the table" if view.rules.stock else ""
        yield "Meld" * (seat == view.seat), line


def _tricks(view: View, names: Sequence[str]) -> Iterator[Row]:
    def played(leader: int, cards: Iterable[Card]) -> Text:
        plays = zip([*names[leader:], *names[:leader]], cards, strict=False)
        return Text(", ").join(Text.assemble(user_text(name), " ", card_text(card)) for name, card in plays)

    for number, trick in enumerate(view.tricks, 1):
        taken = user_text(f": {trick.points} to {names[trick.winner]}")
        yield f"Trick {number}", played(trick.leader, trick.cards) + taken
    if view.trick and view.leader is not None:
        yield f"Trick {len(view.tricks) + 1}", played(view.leader, view.trick)

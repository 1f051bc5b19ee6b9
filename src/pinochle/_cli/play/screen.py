"""The table, the hand and the prompt, drawn from one seat's view."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console, RenderableType
from rich.text import Text

from ... import Card, View
from ..terminal import card_text, cards_text, hand_text, suit_text, table, user_text

WORDS = ("pass", "misdeal", "concede", "moon", "dix", "draw")  # each is a whole action

_STAGES = {
    "auction": "Auction",
    "trump": "Naming trump",
    "call": "Calling a card",
    "passing": "Passing",
    "bury": "Burying",
    "meld": "Melding",
}


def show_turn(out: Console, view: View, names: Sequence[str]) -> None:
    """All that the person needs for a decision."""
    out.print()
    out.print(_heading(view))
    out.print(_seats(view, names))
    out.print()
    out.print(Text.assemble(("Your hand  ", "bold"), _marked_hand(view)))
    if view.phase == "meld":
        out.print()
        out.print(_melds_on_offer(view))


def question(view: View) -> str:
    """The prompt for the person's turn."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return f"Enter to {legal[0]}"
    if view.phase == "trump":
        return f"Name trump ({' '.join(str(action.suit) for action in legal)})"
    if view.phase == "auction":
        task = _choice_of("Bid", [action.bid for action in legal if action.bid])
    elif view.phase == "meld":
        task = _choice_of("Meld", list(range(1, len(view.offered_melds()) + 1)))
    else:
        task = f"{legal[0].kind} {f'{view.cards_due} cards' if view.cards_due > 1 else 'a card'}"
    words = [action.kind for action in legal if action.kind in WORDS and action.kind != "dix"]
    return ", or ".join(filter(None, [task, *words])).capitalize()


def _choice_of(verb: str, numbers: list[int]) -> str:
    return f"{verb} {numbers[0]}{f' to {numbers[-1]}' if numbers[1:] else ''}" if numbers else ""


def _heading(view: View) -> Text:
    rules, facts = view.rules, list[Text]()
    trick = f"Trick {len(view.tricks) + 1} of {(rules.deck_size - rules.widow) // rules.players}"
    if view.phase != "auction" and view.bid is not None:
        facts.append(Text(f"bid {view.bid}{', shooting the moon' * view.moon}"))
    if view.trump is not None:
        facts.append(Text.assemble("trump ", suit_text(view.trump, name=True)))
    if view.called is not None:
        facts.append(Text.assemble("called ", card_text(view.called)))
    if view.turned is not None:
        facts.append(Text.assemble(f"{view.stock_size} in the stock, turned ", card_text(view.turned)))
    elif rules.stock:
        facts.append(Text("stock gone"))
    return Text.assemble((_STAGES.get(view.phase, trick), "bold"), ": " * bool(facts), Text(", ").join(facts))


def _seats(view: View, names: Sequence[str]) -> RenderableType:
    """A row for each seat, in the order of play: from the leader, or else from the dealer's left."""
    rules, totals = view.rules, view.totals or (0,) * view.rules.players
    first = view.dealer + 1 if view.leader is None else view.leader
    seats = [(first + step) % rules.players for step in range(rules.players)]
    columns: dict[str, Sequence[str | Text]] = {"Player": [user_text(names[seat]) for seat in seats]}
    if not rules.stock:
        columns["Role"] = [_role(view, seat) for seat in seats]
    columns["Total"] = [str(totals[seat]) for seat in seats]
    if view.phase == "auction":
        calls = view.bids
        columns["Bids"] = [
            " ".join(str(bid or "pass") for who, bid in calls if who == seat) for seat in seats
        ]
    if view.melds:
        columns["Meld"] = [str(view.melds[seat].total) for seat in seats]
    if view.phase in ("play", "meld"):
        tricks = view.tricks
        won = [[trick.points for trick in tricks if trick.winner == seat] for seat in seats]
        if view.moon or (rules.meld_needs_trick and not rules.stock):
            columns["Tricks won"] = [str(len(each)) for each in won]
        columns["Trick points"] = [str(sum(each)) for each in won]
    if view.stock_size:
        columns["On the table"] = [hand_text(view.tabled[seat]) for seat in seats]
    if view.phase == "play":
        columns["Card"] = [*map(card_text, view.trick), *[""] * (rules.players - len(view.trick))]
    rows = table(*columns, numbers=["Total", "Meld", "Tricks won", "Trick points"])
    for seat, *cells in zip(seats, *columns.values(), strict=True):
        rows.add_row(*cells, style="bold" if seat == view.seat else "")
    return rows


def _role(view: View, seat: int) -> str:
    def are_partners(other: int | None) -> bool:
        return seat != other and any(seat in side and other in side for side in view.sides)

    if view.phase == "auction":
        return ", ".join(["your partner"] * are_partners(view.seat) + ["dealer"] * (seat == view.dealer))
    if seat == view.bidder:
        return "bidder"
    if are_partners(view.bidder):
        return "bidder's partner"
    # With three teams or more, not every defender is on the person's side.
    if len(view.sides) > 2 and are_partners(view.seat):
        return "your partner"
    return "defender" if view.sides else ""


def _melds_on_offer(view: View) -> RenderableType:
    rows = table("", "On offer", "Cards", "Points", numbers=["", "Points"])
    for number, meld in enumerate(view.offered_melds().values(), 1):
        rows.add_row(str(number), meld.title, cards_text(meld.cards), str(meld.points))
    return rows


def _marked_hand(view: View) -> Text:
    """The hand by suits, with brackets around the cards that may be chosen: ♠ [A 10] K  ♥ Q."""
    legal = {action.card for action in view.legal_actions() if action.card and action.kind != "call"}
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

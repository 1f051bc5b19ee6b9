"""A score sheet in the terminal."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from .._game.scoring import DealScore
from .._game.sheet import ScoreSheet
from .terminal import suit_text, table, user_text


def seat_names(sheet: ScoreSheet) -> tuple[str, ...]:
    """What each seat is called: its name, or else its number."""
    return sheet.names or tuple(f"Seat {seat}" for seat in range(sheet.rules.players))


def listed(words: Sequence[str]) -> str:
    """Words as in a sentence: "Ann, Bob and Cy"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def show_sheet(out: Console, sheet: ScoreSheet) -> None:
    """A row for each deal, the totals, and the winners if there are any."""
    rows = table("Deal", "Bidder", "Bid", "Result", numbers=["Deal"])
    rows.collapse_padding = True
    for name in seat_names(sheet):
        rows.add_column(user_text(name), justify="right", overflow="fold")
    for number, score in enumerate(sheet.deals, 1):
        rows.add_row(str(number), *_contract(score, sheet), *map(str, score.points))
    rows.add_row("", "Total", "", "", *map(str, sheet.totals), style="bold")
    out.print(rows)
    if sheet.winners:
        out.print()
        out.print(user_text(_victory(sheet), "bold"))


def _contract(score: DealScore, sheet: ScoreSheet) -> tuple[Text, Text, str]:
    if score.bidder is None:
        return Text(), Text(), "redeal"
    # Fixed partners go without saying.
    seats = [score.bidder] if sheet.rules.partner == "fixed" else [score.bidder, score.partner]
    who = " + ".join(sheet.names[seat] if sheet.names else str(seat) for seat in seats if seat is not None)
    if score.partner is None and sheet.rules.partner != "none":  # or a forgotten partner would go unnoticed
        who += " alone"
    bid = (
        Text(str(score.bid))
        if score.trump is None
        else Text.assemble(f"{score.bid} ", suit_text(score.trump))
    )
    return user_text(who), bid, "made" if score.made else "conceded" if score.conceded else "set"


def _victory(sheet: ScoreSheet) -> str:
    names = [seat_names(sheet)[seat] for seat in sheet.winners]
    total = sheet.totals[sheet.winners[0]]
    verb = "wins" if len(names) == 1 and names != ["You"] else "win"
    overtaken = sum(other >= total for other in sheet.totals) > len(names)
    why = ", since the bidding side goes out first" if overtaken else ""
    return f"{listed(names)} {verb} with {total}{why}."

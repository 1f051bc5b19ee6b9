"""A score sheet in the terminal."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from rich.console import Console
from rich.text import Text

from .. import Adjustment, DealScore, Rules, ScoreSheet
from .._support.wording import counted
from .terminal import suit_text, table, user_text


def game_title(rules: Rules) -> str:
    """The rule set and the length of the game."""
    length = f"of {counted(rules.game_deals, 'deal')}" if rules.game_deals else f"at {rules.target}"
    return f"{rules.name} rules, game {length}"


def show_sheet(out: Console, sheet: ScoreSheet, *, notes: bool = True) -> None:
    """A row for each line, the totals, and unless `notes` is off the sheet's notes."""
    rules, deals = sheet.rules, sheet.deals
    contracts = () if rules.stock else ("Bidder", "Bid", "Result")
    rows = table("Deal", *contracts, numbers=["Deal"])
    rows.collapse_padding = True
    sides = sheet.teams or [(seat,) for seat in range(rules.players)]
    is_itemised = bool(sheet.teams or rules.stock)
    # The second line of the heading fits in 80 columns only with two sides.
    key = "\nmeld + tricks  score" if is_itemised and deals and len(sides) == 2 else ""
    for name in sheet.team_names or sheet.seat_names:
        rows.add_column(
            Text.assemble(user_text(name), (key, "dim not bold")), justify="right", overflow="fold"
        )
    numbers = map(str, count(1))
    for line in sheet.lines:
        if isinstance(line, Adjustment):
            changes = (f"{line.points[side[0]]:+}" if line.points[side[0]] else "" for side in sides)
            rows.add_row(*(("", "", "", "adjusted") if contracts else ("Adjusted",)), *changes)
        else:
            cells = [_itemised(line, side) if is_itemised else str(line.points[side[0]]) for side in sides]
            rows.add_row(next(numbers), *(_contract(line, sheet) if contracts else ()), *cells)
    label = ("", "Total", "", "") if contracts else ("Total",)
    rows.add_row(*label, *(str(sheet.totals[side[0]]) for side in sides), style="bold")
    out.print(rows)
    lines = [user_text(line) for line in sheet.notes()] if notes else []
    ends_otherwise = (
        rules.game_deals,
        rules.mercy,
        rules.must_bid_to_win,
        rules.win_by_lead,
        rules.play_on_ties,
    )
    if sheet.winners or (sheet.lines and any(ends_otherwise)):
        lines.append(user_text(sheet.explain(), "bold" if sheet.winners else "dim"))
    if lines:
        out.print("", *lines, sep="\n")


def _itemised(score: DealScore, side: Sequence[int]) -> Text:
    meld, tricks = (sum(figures[seat] for seat in side) for figures in (score.meld, score.trick_points))
    parts = (
        f"{meld} + {'-' if score.conceded else tricks:>2}"
        if score.bidder is not None or tricks + meld
        else ""
    )
    return Text.assemble((parts, "dim"), f" {score.points[side[0]]:>6}")


def _contract(score: DealScore, sheet: ScoreSheet) -> tuple[Text, Text, str]:
    if score.bidder is None:
        return Text(), Text(), "redeal"
    # A fixed partner is not shown.
    seats = [score.bidder] if sheet.rules.partner == "fixed" else [score.bidder, score.partner]
    who = " + ".join(
        sheet.seat_names[seat] if sheet.names else str(seat) for seat in seats if seat is not None
    )
    # Saying "alone" draws the eye to a partner that was left out by mistake.
    if score.partner is None and sheet.rules.partner != "none":
        who += " alone"
    bid = Text.assemble(str(score.bid), *(() if score.trump is None else (" ", suit_text(score.trump))))
    if score.moon:
        return user_text(who), bid, "moon" if score.made else "moon set"
    return user_text(who), bid, "made" if score.made else "conceded" if score.conceded else "set"

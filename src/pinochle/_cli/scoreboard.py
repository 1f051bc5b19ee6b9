"""A score sheet in the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from .. import DealScore, Rules, ScoreSheet
from .terminal import suit_text, table, user_text


def seat_names(sheet: ScoreSheet) -> tuple[str, ...]:
    """What each seat is called: its name, or its team's, or else its number."""
    seats, names = range(sheet.rules.players), sheet.names
    return tuple(names[seat % len(names)] if names else f"Seat {seat}" for seat in seats)


def team_names(sheet: ScoreSheet) -> tuple[str, ...]:
    """What each team is called: its name, or else its members'."""
    if len(sheet.names) == len(sheet.teams):
        return sheet.names
    if sheet.names:
        return tuple(" + ".join(sheet.names[seat] for seat in team) for team in sheet.teams)
    return tuple(f"Seats {' + '.join(map(str, team))}" for team in sheet.teams)


def game_title(rules: Rules) -> str:
    """The rule set and the length of the game."""
    deals = f"of {rules.game_deals} deal{'s' * (rules.game_deals != 1)}"
    return f"{rules.name} rules, game {deals if rules.game_deals else f'at {rules.target}'}"


def show_sheet(out: Console, sheet: ScoreSheet, *, notes: bool = True) -> None:
    """A row for each deal, and the totals. `notes` explain the last deal, and others' lost points."""
    rules, deals = sheet.rules, sheet.deals
    contracts = () if rules.stock else ("Bidder", "Bid", "Result")
    rows = table("Deal", *contracts, numbers=["Deal"])
    rows.collapse_padding = True
    sides = sheet.teams or [(seat,) for seat in range(rules.players)]
    is_itemised = bool(sheet.teams or rules.stock)
    # The second line of the heading fits in 80 columns only with two sides.
    key = "\nmeld + tricks  score" if is_itemised and deals and len(sides) == 2 else ""
    for name in team_names(sheet) or seat_names(sheet):
        rows.add_column(
            Text.assemble(user_text(name), (key, "dim not bold")), justify="right", overflow="fold"
        )
    for number, score in enumerate(deals, 1):
        cells = [_itemised(score, side) if is_itemised else str(score.points[side[0]]) for side in sides]
        rows.add_row(str(number), *(_contract(score, sheet) if contracts else ()), *cells)
    label = ("", "Total", "", "") if contracts else ("Total",)
    rows.add_row(*label, *(str(sheet.totals[side[0]]) for side in sides), style="bold")
    out.print(rows)
    lines = [user_text(line) for line in _notes(sheet)] if notes else []
    if sheet.winners or (deals and (rules.game_deals or rules.mercy or rules.must_bid_to_win)):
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
        seat_names(sheet)[seat] if sheet.names else str(seat) for seat in seats if seat is not None
    )
    # Saying "alone" draws the eye to a partner that was left out by mistake.
    if score.partner is None and sheet.rules.partner != "none":
        who += " alone"
    bid = Text.assemble(str(score.bid), *(() if score.trump is None else (" ", suit_text(score.trump))))
    if score.moon:
        return user_text(who), bid, "moon" if score.made else "moon set"
    return user_text(who), bid, "made" if score.made else "conceded" if score.conceded else "set"


def _notes(sheet: ScoreSheet) -> Iterator[str]:
    deals = sheet.deals
    for number, score in enumerate(deals, 1):
        if text := score.explain(sheet.names, brief=number < len(deals)):
            yield from (f"Deal {number}: {line}" for line in text.split("\n"))

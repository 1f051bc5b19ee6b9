"""Play many deals among computer players, and show how bids and scores fall.

With --set, the same deals are played with and without the change.

examples:
  pinochle simulate
  pinochle simulate 1e5 --rules double-deck --set min_meld=0 --plot change.png
  pinochle simulate 100000 --rules cutthroat --players learned,rule,random
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from .. import Comparison, Histogram, PinochleError, Summary, compare_rules, simulate
from .._support.wording import name_players
from .charts import bar, binned, bins_for
from .computers import add_players, has_searcher, players_from
from .options import DEFAULT_RULES, count, file_name, find_rules, noted
from .pictures import picture_format, save_picture
from .streams import print_json
from .terminal import console, table, user_text
from .workers import add_worker_options, executor_from

DEFAULT_DEALS = 1_000_000
SEARCHED_DEALS = 100

_BID_ROWS = 10
_BAR_WIDTH = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "count",
        metavar="DEALS",
        nargs="?",
        type=count,
        help=f"how many (default: {DEFAULT_DEALS:,}, or {SEARCHED_DEALS} with search)",
    )
    parser.add_argument("-n", "--deals", metavar="DEALS", type=count, help="the same, as an option")
    add_players(parser, "learned")
    parser.add_argument(
        "--plot", type=file_name, metavar="FILE", help="draw what --set changes in a .png, .svg or .pdf"
    )
    add_worker_options(parser)


def run(args: argparse.Namespace) -> int:
    base = find_rules(DEFAULT_RULES if args.rules is None else args.rules)
    rules, players = noted(base.with_settings(*args.set), args), players_from(args)
    counts = {args.count, args.deals} - {None} or {SEARCHED_DEALS if has_searcher(players) else DEFAULT_DEALS}
    if len(counts) > 1:
        raise PinochleError(f"the number of deals is given twice: {args.count} and {args.deals}")
    if 0 in counts:
        raise PinochleError("the number of deals must be at least 1, got 0")
    # A player for each seat cannot also fill a table of another size.
    compares = args.set and (base.players == rules.players or not isinstance(players, list))
    if args.plot is not None and not compares:
        raise PinochleError("--plot draws what --set changes, among the same players", field="plot")
    picture = args.plot and picture_format(args.plot)
    with executor_from(args) as executor:
        options = {"players": players, "seed": args.seed, "threads": args.threads, "executor": executor}
        comparison = compare_rules(base, rules, *counts, **options) if compares else None
        summary = comparison.second if comparison else simulate(*counts, rules=rules, **options)
    if args.json:
        print_json(summary.to_dict() | ({"changes": comparison.to_dict()["figures"]} if comparison else {}))
    else:
        title = f"{base.name}, and with {', '.join(args.set)}" if comparison else rules.name
        _show(title, summary, comparison)
    if comparison and picture:
        save_picture(comparison.plot, args.plot, picture)
    return 0


def _show(title: str, summary: Summary, comparison: Comparison | None) -> None:
    out = console()
    out.print(Text.assemble("Rules       ", user_text(title)))
    signal = summary.rules.has_meld_bids and {"learned", "search"} & set(summary.players)
    out.print(f"Among       {name_players(summary.players)}{', with meld bids' if signal else ''}")
    out.print(f"Deals       {summary.count:,}, with the seed {summary.seed}")
    if comparison:
        headings = "Without", "With", "Difference (95%)"
        rows = table("", *headings, "", numbers=headings)
        for *cells, noise in comparison.table():
            rows.add_row(*cells, Text(noise, "dim"))
        out.print("", rows, "\nWith the change:", sep="\n")
    if not summary.rules.stock:
        out.print(f"Passed out  {summary.passed_out_rate:.1%} of deals")
    if summary.rules.misdeal_nines and not summary.rules.stock:
        out.print(f"No contract {1 - summary.bids.count / summary.count:.1%} of deals, misdeals included")
    if summary.bids:
        made = f"{summary.made_rate:.1%}", "bold"
        out.print(
            Text.assemble("Made        ", made, f" of contracts, at a mean bid of {summary.bids.mean:.1f}")
        )
        out.print(f"Conceded    {summary.conceded_rate:.1%} of contracts\n")
        out.print(_bids(summary))
    out.print()
    out.print(_figures(summary))
    out.print("\nEach figure is a mean, beside the range that holds the middle 80%.")


def _bids(summary: Summary) -> Table:
    bins = bins_for([summary.bids], _BID_ROWS, 0.01)
    bids, made = binned(summary.bids, bins), binned(summary.bids_made, bins)
    rows = table("Bid", "Share", "Made", "", numbers=("Bid", "Share", "Made"))
    rest = iter(summary.bids.items())
    for times, times_made in zip(bids, made, strict=True):
        if times:
            share = bar(round(_BAR_WIDTH * times / max(bids)))
            rows.add_row(
                _span(rest, times), f"{times / summary.bids.count:.1%}", f"{times_made / times:.1%}", share
            )
    return rows


def _span(bids: Iterator[tuple[int, int]], contracts: int) -> str:
    """The lowest and highest bids among the next so many contracts."""
    held = []
    while contracts > 0:
        bid, times = next(bids)
        held.append(bid)
        contracts -= times
    return str(held[0]) if len(held) == 1 else f"{held[0]}-{held[-1]}"


def _figures(summary: Summary) -> Table:
    names = ("Meld", "Trick points", "Score")
    rows = table("", *(heading for name in names for heading in (name, "")), numbers=names)
    rows.collapse_padding = True
    roles = {role.capitalize(): figures for role, figures in summary.by_role.items() if figures.points}
    seats = {f"Seat {seat}": figures for seat, figures in enumerate(summary.by_seat)}
    for label, figures in (roles | seats).items():
        histograms = figures.meld, figures.trick_points, figures.points
        rows.add_row(label, *(cell for histogram in histograms for cell in _mean_and_range(histogram)))
    return rows


def _mean_and_range(figures: Histogram) -> tuple[str, Text]:
    return f"{figures.mean:.1f}", Text(f"({figures.quantile(0.1)} to {figures.quantile(0.9)})", "dim")

"""Play many deals among computer players, and show how bids and scores fall.

examples:
  pinochle simulate
  pinochle simulate 1e7 --rules double-deck --set min_meld=0 --seed 1
  pinochle simulate 100000 --rules cutthroat --players learned,rule,random
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from .. import Histogram, PinochleError, Summary, simulate
from .._support.wording import name_players
from .charts import bar, binned, bins_for
from .computers import add_players, has_searcher, players_from
from .options import count, rules_from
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
    add_worker_options(parser)


def run(args: argparse.Namespace) -> int:
    rules, players = rules_from(args), players_from(args)
    counts = {args.count, args.deals} - {None} or {SEARCHED_DEALS if has_searcher(players) else DEFAULT_DEALS}
    if len(counts) > 1:
        raise PinochleError(f"the number of deals is given twice: {args.count} and {args.deals}")
    if 0 in counts:
        raise PinochleError("the number of deals must be at least 1, got 0")
    with executor_from(args) as executor:
        summary = simulate(
            counts.pop(),
            players=players,
            rules=rules,
            seed=args.seed,
            threads=args.threads,
            executor=executor,
        )
    if args.json:
        print_json(summary.to_dict())
    else:
        _show(summary)
    return 0


def _show(summary: Summary) -> None:
    out = console()
    out.print(Text.assemble("Rules       ", user_text(summary.rules.name)))
    out.print(f"Among       {name_players(summary.players)}")
    out.print(f"Deals       {summary.count:,}, with the seed {summary.seed}")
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

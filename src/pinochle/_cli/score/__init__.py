"""Keep the score of a game at a real table, in a file.

With only the file, it shows the totals, and starts the sheet if there is none.
A sheet keeps the rules and the names that it was started with.

examples:
  pinochle score friday.json --names Ann Bob Cy Di Ed
  pinochle score friday.json --add --bidder Ann --partner Cy --bid 55
  pinochle score teams.json --rules double-deck --names Us Them
  pinochle score teams.json --bidder Us --bid 55 --meld 30 22 --tricks 28
  pinochle score pair.json --rules two-handed --meld 190 80 --tricks 137
  pinochle score teams.json --fix 1 --meld 30 24
  pinochle score teams.json --adjust -30 0 --note renege
  pinochle score friday.json --undo
"""

from __future__ import annotations

import argparse
import sys

from ... import ScoreSheet
from ..._support.files import quote_path, reason
from ..options import count, file_name
from ..scoreboard import game_title, show_sheet
from ..stored import quoted, record_file
from ..streams import discard_unwritten, is_closed_pipe, print_json, warn
from ..terminal import console, user_text
from .editing import Edit, edit_sheet, flags_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", type=file_name, metavar="SHEET.json", help="the file that holds the score")
    parser.add_argument(
        "--names", nargs="+", metavar="NAME", help="the players in the order of their seats, or fixed teams"
    )
    parser.add_argument("--undo", action="store_true", help="take back the last deal or adjustment")
    parser.add_argument(
        "--adjust",
        nargs="+",
        metavar="N",
        help="a signed figure for each seat or team, as in -30 0",
    )
    parser.add_argument("--note", metavar="TEXT", help="why the score is adjusted")
    parser.add_argument(
        "--fix", metavar="N", type=count, help="change what the flags below give in deal N, and keep the rest"
    )
    deal = parser.add_argument_group("adding or fixing a deal")
    deal.add_argument("--add", action="store_true", help="ask for whatever the flags below leave out")
    deal.add_argument("--bidder", metavar="WHO", help="a name, a seat from 0, or none for a redeal")
    deal.add_argument("--partner", metavar="WHO", help="leave out if partners are fixed, or there was none")
    deal.add_argument("--bid", metavar="N", help="the contract")
    deal.add_argument("-t", "--trump", metavar="SUIT", help="only for the record")
    deal.add_argument(
        "--meld", nargs="+", metavar="N", help="each seat's meld, or each team's; 10+14 is a sum"
    )
    deal.add_argument(
        "--trick-points",
        "--tricks",
        nargs="+",
        metavar="N",
        help="likewise, or where partners change the bidding side's and the defenders'; with the last trick "
        "and buried counters. One may be ? for the rest, and the last side's may be left out",
    )
    deal.add_argument(
        "--tricks-won", nargs="+", metavar="N", help="likewise; needed only if a trick without points matters"
    )
    deal.add_argument("--moon", action="store_const", const="yes", help="the bidder declared the moon")
    deal.add_argument("--conceded", action="store_const", const="yes", help="the bidder threw the hand in")


def run(args: argparse.Namespace) -> int:
    file = record_file(args.sheet, "score sheet")
    try:
        _report(edit_sheet(file, args), file.path, args)
    except KeyboardInterrupt:
        if file.written:
            warn(f"{quote_path(file.path)} was saved")
        raise
    except OSError as error:
        if not file.written or is_closed_pipe(error):
            raise
        # Exit with success: after a failure the user would try again, and add the deal twice.
        warn(f"{quote_path(file.path)} was saved, but cannot be shown: {reason(error)}")
        discard_unwritten(sys.stdout)
    return 0


def _report(edit: Edit, path: str, args: argparse.Namespace) -> None:
    if edit.taken_back:
        what = "took back" if args.undo else f"deal {args.fix} was"
        warn(f"{what} {' '.join(map(quoted, flags_for(edit.taken_back, edit.sheet)))}")
    if args.json:
        print_json(edit.sheet.to_dict())
    else:
        _show(edit.sheet, f"Started {path}" if edit.stored is None else path)
    sys.stdout.flush()


def _show(sheet: ScoreSheet, title: str) -> None:
    out = console()
    out.print(user_text(f"{title}: {game_title(sheet.rules)}"), soft_wrap=True)
    out.print()
    show_sheet(out, sheet)
    if not sheet.lines:
        out.print("\nAdd a deal with --add, which asks for it, or with the flags in --help.")

"""Keep the score of a game at a real table, in a file.

With only the file, it shows the totals, and starts the sheet if there is none.
A sheet keeps the rules and the names that it was started with.

examples:
  pinochle score friday.json --names Ann Bob Cy Di Ed
  pinochle score friday.json --bidder Ann --partner Cy --bid 55 \\
      --meld 25 4 6 0 10 --trick-points 20 5 10 5 10
  pinochle score friday.json --add
  pinochle score friday.json --undo
"""

from __future__ import annotations

import argparse
import os

from ..._game import records
from ..._game.sheet import ScoreSheet
from ..._support.errors import PinochleError
from ..._support.files import write_atomically
from ..options import rules_from
from ..scoreboard import show_sheet
from ..stored import check_same_rules, record_text
from ..streams import print_json, warn
from ..terminal import console, user_text
from .entry import FIGURES, flags_for, read_deal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", metavar="SHEET.json", help="the file that holds the score")
    parser.add_argument("--names", nargs="+", metavar="NAME", help="the players, from seat 0 to the left")
    parser.add_argument("--undo", action="store_true", help="take back the last deal")
    deal = parser.add_argument_group("adding a deal")
    deal.add_argument("--add", action="store_true", help="ask for whatever the flags below leave out")
    deal.add_argument("--bidder", metavar="WHO", help="a name, a seat from 0, or none for a redeal")
    deal.add_argument("--partner", metavar="WHO", help="leave out if partners are fixed, or there was none")
    deal.add_argument("--bid", metavar="N", help="the contract")
    deal.add_argument("-t", "--trump", metavar="SUIT", help="only for the record")
    deal.add_argument("--meld", nargs="+", metavar="N", help="each seat's meld")
    deal.add_argument(
        "--trick-points",
        "--tricks",
        nargs="+",
        metavar="N",
        help="each seat's, with the last trick and buried counters",
    )
    deal.add_argument("--conceded", action="store_const", const="yes", help="the bidder threw the hand in")


def run(args: argparse.Namespace) -> int:
    path = os.path.expanduser(args.sheet)
    flags = {name: getattr(args, name) for name in FIGURES if getattr(args, name) is not None}
    if args.undo and (flags or args.add):
        raise PinochleError("--undo cannot be combined with a new deal: take one back, then add the other")
    stored = _load(path) if args.undo or os.path.exists(path) else None
    sheet = _sheet_for(args, stored)
    taken_back = sheet.undo() if args.undo else None
    if flags or args.add:
        if stored is None and not args.names:  # as likely a slip in the name of tonight's sheet
            warn(f"there is no sheet {path!r} yet, so this deal would start one")
        if sheet.winners:
            raise PinochleError(
                "the game is over: start another sheet, or take the last deal back with --undo"
            )
        score = read_deal(sheet, flags, prompts=args.add, stderr=args.json)
        if (_load(path) if os.path.exists(path) else None) != stored:
            raise PinochleError(f"{path!r} has changed in the meantime, so the deal was not added")
        sheet.add(score)
    if sheet != stored:
        write_atomically(path, sheet.to_json())
    if taken_back:
        warn(f"took back {flags_for(taken_back)}")
    if args.json:
        print_json(sheet.to_dict())
    else:
        _show(sheet, f"Started {path}" if stored is None else path)
    return 0


def _load(path: str) -> ScoreSheet:
    return ScoreSheet.from_json(record_text(path, records.SHEET))


def _sheet_for(args: argparse.Namespace, stored: ScoreSheet | None) -> ScoreSheet:
    """A sheet to work on: a new one, or a copy of the stored one, which may gain names."""
    names = tuple(filter(None, (name.strip() for word in args.names or () for name in word.split(","))))
    if stored is None:
        return ScoreSheet(rules=rules_from(args), names=names)
    check_same_rules(args, stored.rules, "sheet")
    if names and stored.names not in ((), names):
        raise PinochleError(
            f"this sheet's players are {', '.join(stored.names)}: edit the file to rename one"
        )
    sheet = ScoreSheet(rules=stored.rules, names=names or stored.names)
    for score in stored.deals:
        sheet.add(score)
    return sheet


def _show(sheet: ScoreSheet, title: str) -> None:
    out = console()
    out.print(user_text(f"{title}: {sheet.rules.name} rules, game at {sheet.rules.target}"), soft_wrap=True)
    out.print()
    show_sheet(out, sheet)
    if not sheet.deals:
        out.print("\nAdd a deal with --add, which asks for it, or with the flags in --help.")

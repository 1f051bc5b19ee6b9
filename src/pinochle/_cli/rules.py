"""List the presets, or print a rule set: in words, or as a TOML file to edit.

examples:
  pinochle rules
  pinochle rules double-deck --describe
  pinochle rules double-deck > house.toml
  pinochle rules house.toml --set target=350
"""

from __future__ import annotations

import argparse
import shutil
import textwrap

from .. import Rules
from .._support.errors import PinochleError
from .options import DEFAULT_RULES, rules_from
from .streams import print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="NAME|FILE", help="the preset or the rule file to print")
    parser.add_argument("--describe", action="store_true", help="say how the game is played, in words")


def run(args: argparse.Namespace) -> int:
    if args.name:
        if args.rules is not None:
            raise PinochleError("name the rule set once: as an argument, or with --rules")
        args.rules = " ".join(args.name)
    if args.describe:
        args.has_noted = True  # The description has the notes, so they are not also printed as warnings.
        _describe(rules_from(args), args.json)
    elif args.rules is not None or args.set:
        rules = rules_from(args)
        if args.json:
            print_json(rules.to_dict())
        else:
            print(rules.to_toml().rstrip("\n"))
    elif args.json:
        print_json({name: Rules.named(name).to_dict() for name in Rules.presets()})
    else:
        _list_presets()
    return 0


def _describe(rules: Rules, as_json: bool) -> None:
    if as_json:
        print_json({"description": rules.describe(), "notes": rules.notes()})
        return
    paragraphs = [*rules.describe().split("\n\n"), *(f"Note: {note}." for note in rules.notes())]
    width = max(min(shutil.get_terminal_size().columns, 100), 20)
    print("\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs))


def _list_presets() -> None:
    from .terminal import console, table

    figures = ("Players", "Deck", "Hand", "Widow", "Least bid", "Target")
    presets = table("Preset", *figures, "Partner", numbers=figures)
    for name in Rules.presets():
        rules = Rules.named(name)
        bid = "-" if rules.stock else rules.min_bid
        row = (rules.players, rules.deck_size, rules.hand_size, rules.widow, bid, rules.target)
        presets.add_row(name, *map(str, row), rules.partner)
    out = console()
    out.print(presets)
    out.print(f"\nThe default is {DEFAULT_RULES}. To read how one is played:")
    out.print("  pinochle rules double-deck --describe")
    out.print("To make house rules, edit a copy and pass it to --rules:")
    out.print("  pinochle rules double-deck > house.toml")

"""List the presets, or print a rule set as a TOML file to edit.

examples:
  pinochle rules
  pinochle rules double-deck > house.toml
  pinochle rules house.toml --set target=350
"""

from __future__ import annotations

import argparse

from .. import Rules
from .._ruleset import DEFAULT_RULES
from .._support.errors import PinochleError
from .options import rules_from
from .streams import print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="NAME|FILE", help="the preset or the rule file to print")


def run(args: argparse.Namespace) -> int:
    if args.name:
        if args.rules is not None:
            raise PinochleError("name the rule set once: as an argument, or with --rules")
        args.rules = " ".join(args.name)
    if args.rules is not None or args.set:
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


def _list_presets() -> None:
    from .terminal import console, table

    figures = ("Players", "Deck", "Hand", "Widow", "Least bid", "Game")
    presets = table("Preset", *figures, "Partner", numbers=figures)
    for name in Rules.presets():
        rules = Rules.named(name)
        row = (rules.players, rules.deck_size, rules.hand_size, rules.widow, rules.min_bid, rules.target)
        presets.add_row(name, *map(str, row), rules.partner)
    out = console()
    out.print(presets)
    out.print(f"\nThe default is {DEFAULT_RULES}. To make house rules, edit a copy and pass it to --rules:")
    out.print("  pinochle rules double-deck > house.toml")

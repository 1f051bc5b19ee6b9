"""The arguments that commands share, and the values that they stand for."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import Hand, Rules
from .._support.checks import MAX_SEED
from .._support.errors import NotationError, PinochleError, RulesError, quote
from .streams import warn

DEFAULT_RULES = Rules.presets()[0]
_FILE_ENDINGS = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".ods")


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    """--rules, --set, --seed and --json."""
    group = parser.add_argument_group("shared options")
    group.add_argument(
        "--rules", metavar="NAME|FILE", help=f"a preset or a rule file (default: {DEFAULT_RULES})"
    )
    group.add_argument(
        "--set",
        metavar="OPTION=VALUE",
        action="append",
        help="change one option of the rules; may be repeated",
    )
    group.add_argument("--seed", metavar="N", type=_seed, help="the same seed gives the same result")
    group.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(set=[], has_noted=False)


def add_hand(parser: argparse.ArgumentParser, *, required: bool = True, help: str = "the cards") -> None:
    """A hand, as one quoted argument or many."""
    parser.add_argument(
        "hand", nargs="+" if required else "*", metavar="CARD", help=f"{help}, such as AS 10H KD"
    )


def hand_from(args: argparse.Namespace) -> Hand:
    text = " ".join(args.hand)
    try:
        return Hand(text)
    except NotationError:
        if hasattr(args, "file") and (os.path.isfile(text) or text.lower().endswith(_FILE_ENDINGS)):
            raise PinochleError(
                f"{quote(text)} is no hand: for a file of hands, put --file before it"
            ) from None
        raise


def rules_from(args: argparse.Namespace, default: Rules | None = None) -> Rules:
    """The rule set that --rules names, or else the default, with each --set applied. Its notes are shown."""
    rules = find_rules(args.rules) if args.rules is not None else default or Rules.named(DEFAULT_RULES)
    return noted(rules.with_settings(*args.set), args) if args.rules is not None or args.set else rules


def noted(rules: Rules, args: argparse.Namespace) -> Rules:
    """The rules, after printing their `notes()` on standard error, once in a run."""
    if rules.name == "custom" and not args.has_noted:
        args.has_noted = True
        for note in rules.notes():
            warn(f"note: {note}")
    return rules


def file_name(word: str) -> str:
    """The path with `~` as the home folder. Windows' shells leave that to the program."""
    return os.path.expanduser(word)


def find_rules(name: str) -> Rules:
    """A preset if there is one of this name, and otherwise a file."""
    try:
        return Rules.named(name)
    except RulesError:
        if not (os.path.exists(name) or re.search(r"[./\\]", name)):
            raise
    return Rules.load(Path(file_name(name)))


def count(text: str) -> int:
    """An argument such as 1000000, 1,000,000, 1_000_000 or 1e6."""
    match = re.fullmatch(r"([0-9]{1,20}|[0-9]{1,3}(?:[,_][0-9]{3}){1,6})(?:[eE]([0-9]{1,2}))?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected a whole number, such as 50000 or 1e6, got {quote(text)}")
    return int(match[1].replace(",", "")) * int(10 ** int(match[2] or 0))


def default_of(function: Callable[..., object], parameter: str) -> Any:
    """The library's default, so that an option cannot drift away from it."""
    from inspect import signature

    return signature(function).parameters[parameter].default


def _seed(text: str) -> int:
    if not re.fullmatch(r"[0-9][0-9_]{0,30}", text) or (seed := int(text.replace("_", ""))) > MAX_SEED:
        raise argparse.ArgumentTypeError(f"expected a whole number from 0 to 2**64 - 1, got {quote(text)}")
    return seed


def add_file_of_hands(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    files = parser.add_argument_group("a file of hands")
    files.add_argument(
        "--file",
        type=file_name,
        metavar="FILE",
        help="text, CSV, TSV, JSON, .xlsx or .ods, or - for standard input; --trump is for rows with none",
    )
    files.add_argument("--sheet", metavar="NAME", help="a workbook's sheet (default: the first with hands)")
    files.add_argument("--format", type=str.lower, choices=("table", "csv", "jsonl"), help="(default: table)")
    files.add_argument("--encoding", metavar="NAME", help="the file's encoding (default: detected)")
    return files


def file_format(args: argparse.Namespace) -> str:
    """The format in which to print the rows of --file."""
    if args.hand:
        raise PinochleError("--file cannot be combined with a hand")
    if args.json and args.format not in (None, "jsonl"):
        raise PinochleError(f"--json cannot be combined with --format {args.format}")
    return "jsonl" if args.json else args.format or "table"


def check_no_file_options(args: argparse.Namespace) -> None:
    if args.format or args.encoding or args.sheet:
        raise PinochleError("--format, --sheet and --encoding go with --file; for one hand there is --json")

"""One command's change to a sheet, made so that no other command's deal is lost."""

from __future__ import annotations

import argparse
import copy
import os
import re
import sys
from typing import NamedTuple

from ... import Adjustment, DealScore, PinochleError, ScoreEntry, ScoreSheet
from ..._support.errors import quote
from ..._support.files import quote_path
from ..._support.saves import SavedFile
from ..._support.text import fold
from ..options import rules_from
from ..prompts import ask, at_terminal
from ..stored import check_same_rules, command_for
from ..streams import warn


class Edit(NamedTuple):
    """The sheet that was read, if there was one, and what the command makes of it."""

    stored: ScoreSheet | None
    sheet: ScoreSheet
    taken_back: DealScore | Adjustment | None = None


def edit_sheet(file: SavedFile, args: argparse.Namespace) -> Edit:
    """Do what the arguments ask, and save the sheet if that changes it."""
    # No lock yet: looking must work in a read-only folder, and the prompts may take minutes.
    edit = _prepare(file, args)
    if edit.sheet == edit.stored:
        return edit
    try:
        with file.locked():
            # Flags are simply applied to the newer sheet. After prompts the save is refused instead,
            # since the other command may have added the same deal.
            if not args.add and file.has_changed():
                edit = _prepare(file, args)
            if edit.sheet != edit.stored:
                file.write(edit.sheet.to_json())
    except PinochleError as error:
        if not args.add:
            raise
        flags = flags_for(edit.sheet.deals[-1 if args.fix is None else args.fix - 1], edit.sheet)
        verb, fix = ("add", []) if args.fix is None else ("fix", ["--fix", str(args.fix), "--add"])
        again = command_for("score", file.path, *_setup_flags(args), *fix, *flags)
        raise PinochleError(f"{error}, so the deal was not {verb}ed. To {verb} it:\n{again}") from error
    return edit


def _prepare(file: SavedFile, args: argparse.Namespace) -> Edit:
    given = {name: getattr(args, name) for name in ScoreEntry.FIGURES if getattr(args, name) is not None}
    flags = {name: " ".join(words) if isinstance(words, list) else words for name, words in given.items()}
    has_deal, fixes = bool(flags or args.add), args.fix is not None
    if args.undo + bool(args.adjust) + (has_deal or fixes) > 1:
        raise PinochleError("--undo, --adjust and a deal cannot be combined: to correct a deal, use --fix N")
    if args.note is not None and not args.adjust:
        raise PinochleError("--note goes with --adjust")
    stored = ScoreSheet.from_json(file.read()) if args.undo or fixes or os.path.exists(file.path) else None
    sheet = _sheet_for(args, stored)
    if args.undo:
        return Edit(stored, sheet, sheet.undo())
    if fixes:
        if not 1 <= args.fix <= len(sheet.deals):
            has = f"deals 1 to {len(sheet.deals)}" if sheet.deals else "no deals"
            raise PinochleError(f"cannot fix deal {args.fix}: the sheet has {has}")
        if not has_deal:
            raise PinochleError(
                "--fix needs the flags that change, such as --meld, or --add to be asked afresh"
            )
        old = sheet.deals[args.fix - 1]
        sheet.correct(
            args.fix - 1, _scored(ScoreEntry(sheet, flags, correcting=None if args.add else old), args)
        )
        return Edit(stored, sheet, old)
    if has_deal or args.adjust:
        if stored is None and not args.names:  # the file's name may have been mistyped
            warn(f"there is no sheet {quote_path(file.path)} yet, so this would start one")
        if sheet.winners:
            raise PinochleError(
                "the game is over: start another sheet, or take the last line back with --undo"
            )
    if args.adjust:
        sheet.adjust(_signed(args.adjust), args.note or "")
    elif has_deal:
        sheet.add(_scored(ScoreEntry(sheet, flags), args))
    return Edit(stored, sheet)


def _scored(entry: ScoreEntry, args: argparse.Namespace) -> DealScore:
    if args.add and at_terminal():
        print("Ctrl-C leaves the sheet as it is.", file=sys.stderr)
    try:
        while args.add and entry.question:
            ask(entry.question, entry.answer, stderr=args.json)
        return entry.score()
    except EOFError:
        raise PinochleError("the input ended before the deal did: nothing was added") from None
    except PinochleError:
        # Where a flag is wrong, and not missing, `missing` raises that error again.
        raise PinochleError(
            f"{_flag(str(entry.missing))} is missing: give it, or use --add to be asked"
        ) from None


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
    sheet = copy.copy(stored)
    sheet.rename(names or stored.names)
    return sheet


def flags_for(line: DealScore | Adjustment, sheet: ScoreSheet) -> list[str]:
    """The flags that would add this line."""
    if isinstance(line, Adjustment):
        note = (
            [f"--note={line.note}"] if line.note.startswith("-") else ["--note", line.note] * bool(line.note)
        )
        return ["--adjust", *map(str, line.points[: len(sheet.teams) or None]), *note]
    words = ["--bidder", "none"] * (line.bidder is None and not sheet.rules.stock)
    for name, value in line.figures.items():
        if isinstance(value, tuple):
            words += [_flag(name), *map(str, value)]
        elif name in ("bidder", "partner") and value is not None:
            who = sheet.names[value] if value < len(sheet.names) else ""
            words += [_flag(name), who if who.isalpha() else str(value)]  # a shell could misread other names
        elif name in ("bid", "trump"):
            words += [_flag(name), str(value)]
    return words + ["--conceded"] * line.conceded + ["--moon"] * line.moon


def _flag(figure: str) -> str:
    return "--tricks" if figure == "trick_points" else f"--{figure.replace('_', '-')}"


def _setup_flags(args: argparse.Namespace) -> list[str]:
    """This command's --rules, --set and --names, which must be repeated after a failed save."""
    words = [] if args.rules is None else ["--rules", args.rules]
    words += [word for setting in args.set for word in ("--set", setting)]
    return [*words, "--names", *args.names] if args.names else words


def _signed(words: list[str]) -> list[int]:
    """The figures of --adjust, with spaces or commas between them."""
    text = " ".join(map(fold, words))
    if re.search(r"\d [-+\d]", text) and (grouped := re.search(r"\d+,\d{3}\b", text)):
        raise PinochleError(f"{quote(grouped[0])} could be one figure or two: write it without the comma")
    figures = re.split(" ?, ?| ", text.removesuffix(","))
    for figure in figures:
        if not re.fullmatch(r"[-+]?[0-9]{1,12}", figure):
            raise PinochleError(f"--adjust: expected a whole number, such as -30, got {quote(figure)}")
    return list(map(int, figures))

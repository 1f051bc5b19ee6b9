"""One command's change to a sheet, made so that no other command's deal is lost."""

from __future__ import annotations

import argparse
import os
from typing import Any, NamedTuple

from ... import DealScore, PinochleError, ScoreSheet
from ..._support.files import quote_path
from ..._support.saves import SavedFile
from ..options import rules_from
from ..stored import check_same_rules, command_for
from ..streams import warn
from .entry import FIGURES, flags_for, read_deal


class Edit(NamedTuple):
    """The sheet that was read, if there was one, and what the command makes of it."""

    stored: ScoreSheet | None
    sheet: ScoreSheet
    taken_back: DealScore | None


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
    flags = {name: getattr(args, name) for name in FIGURES if getattr(args, name) is not None}
    if args.undo and (flags or args.add or args.fix is not None):
        raise PinochleError("--undo cannot be combined with another change: to correct a deal, use --fix N")
    must_exist = args.undo or args.fix is not None
    stored = ScoreSheet.from_json(file.read()) if must_exist or os.path.exists(file.path) else None
    sheet = _sheet_for(args, stored)
    if args.fix is not None:
        return Edit(stored, sheet, _fix(sheet, flags, args))
    if flags or args.add:
        if stored is None and not args.names:  # the file's name may have been mistyped
            warn(f"there is no sheet {quote_path(file.path)} yet, so this deal would start one")
        if sheet.winners:
            raise PinochleError(
                "the game is over: start another sheet, or take the last deal back with --undo"
            )
        sheet.add(read_deal(sheet, flags, prompts=args.add, stderr=args.json))
    return Edit(stored, sheet, sheet.undo() if args.undo else None)


def _fix(sheet: ScoreSheet, flags: dict[str, Any], args: argparse.Namespace) -> DealScore:
    """Put a corrected deal in the place of deal `args.fix`, and return the old one."""
    if not 1 <= args.fix <= len(sheet.deals):
        has = f"deals 1 to {len(sheet.deals)}" if sheet.deals else "no deals"
        raise PinochleError(f"cannot fix deal {args.fix}: the sheet has {has}")
    if not (flags or args.add):
        raise PinochleError("--fix needs the flags that change, such as --meld, or --add to be asked afresh")
    old, *later = sheet.deals[args.fix - 1 :]
    kept = None if args.add else old
    new = read_deal(sheet, flags, prompts=args.add, stderr=args.json, kept=kept)
    for _ in (old, *later):
        sheet.undo()
    for score in (new, *later):
        if sheet.winners:
            raise PinochleError(
                f"with that change the game ends at deal {len(sheet.deals)}: "
                "first take the later deals back with --undo"
            )
        sheet.add(score)
    return old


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


def _setup_flags(args: argparse.Namespace) -> list[str]:
    """This command's --rules, --set and --names, which must be repeated after a failed save."""
    words = [] if args.rules is None else ["--rules", args.rules]
    words += [word for setting in args.set for word in ("--set", setting)]
    return [*words, "--names", *args.names] if args.names else words

"""What the commands that keep a game in a file have in common."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import sys

from .. import Rules, RulesError
from .._support.files import MAX_RECORD_BYTES
from .._support.saves import SavedFile
from .options import rules_from
from .streams import warn


def record_file(path: str, kind: str) -> SavedFile:
    """The file that holds this kind of record, or is to hold it."""
    return SavedFile(path, kind, MAX_RECORD_BYTES)


def command_for(command: str, path: str, *words: str) -> str:
    """A command about this file, to paste into the system's shell."""
    if path.startswith("-"):
        path = os.path.join(os.curdir, path)
    return " ".join(["pinochle", command, *map(quoted, (path, *words))])


def quoted(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:~\\/-]+", word) else '"{}"'.format(word.replace('"', '""'))


def check_same_rules(args: argparse.Namespace, kept: Rules, what: str) -> None:
    """--rules and --set may repeat the rules that a file holds, but cannot change them."""
    given = rules_from(args, default=kept)
    changes = [name for name in kept.to_dict() if getattr(given, name) != getattr(kept, name)]
    # A file from before that option has an inferred meld_bids, which the flags that began it may not give.
    if changes == ["meld_bids"] and kept.with_settings(*args.set).meld_bids == kept.meld_bids:
        warn(f"this {what} keeps its own meld_bids = {kept.meld_bids}")
    elif given != kept:
        options = ", ".join(changes[:4]) + (" and more" if len(changes) > 4 else "")
        raise RulesError(
            f"this {what} keeps its own rules ({kept.name}), and those given differ in {options}: "
            f"leave out --rules and --set, or start another {what}"
        )

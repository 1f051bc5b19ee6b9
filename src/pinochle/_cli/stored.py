"""What the commands that keep a game in a file have in common."""

from __future__ import annotations

import argparse

from .. import Rules
from .._game import records
from .._support.errors import PinochleError, RulesError
from .._support.files import read_text
from .options import rules_from


def record_text(path: str, kind: records.Format) -> str:
    """The text of a file that should hold this kind of record."""
    return read_text(path, kind.title, records.MAX_BYTES, PinochleError)


def check_same_rules(args: argparse.Namespace, kept: Rules, what: str) -> None:
    """--rules and --set may repeat the rules that a file holds, but cannot change them."""
    changes = list(rules_from(args, default=kept)._changes_from(kept))
    if changes:
        options = ", ".join(changes[:4]) + (" and more" if len(changes) > 4 else "")
        raise RulesError(
            f"this {what} keeps its own rules ({kept.name}), and those given differ in {options}: "
            f"leave out --rules and --set, or start another {what}"
        )

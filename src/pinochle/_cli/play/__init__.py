"""Play a whole game in the terminal, against computer players.

Type 'help' at any turn. The game is saved after each move; name its file to
resume it.

examples:
  pinochle play
  pinochle play --rules double-deck --opponents rule
  pinochle play friday.json
"""

from __future__ import annotations

import argparse
import contextlib
import os
import shlex

from ..._support.errors import PinochleError
from ..._support.files import write_atomically
from ..computers import PLAYERS
from ..options import rules_from
from ..stored import check_same_rules
from ..streams import print_json
from ..terminal import user_text
from . import saving
from .match import Match
from .session import Session

DEFAULT_OPPONENTS = "search"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="GAME.json",
        help="resume this game, or start it there",
    )
    parser.add_argument(
        "--opponents",
        type=str.lower,
        choices=PLAYERS,
        help=f"the other players (default: {DEFAULT_OPPONENTS})",
    )
    parser.add_argument("--seat", type=int, metavar="N", help="your seat; seat 0 deals first (default: 0)")


def run(args: argparse.Namespace) -> int:
    path = os.path.expanduser(args.file) if args.file else None
    if path is not None and os.path.exists(path):
        match, opening = _resume(path, args), f"Resuming {path}"
    else:
        match = Match(rules_from(args), args.seed, args.seat or 0, args.opponents or DEFAULT_OPPONENTS)
        opening = "A new game"
        if path is not None:
            write_atomically(path, match.to_json())
    session = Session(match, saving.GameFile(path), stderr=args.json)
    session.out.print(user_text(f"{opening}: {match.rules.name} rules, game at {match.rules.target}."))
    session.out.print("Type 'help' for help, 'hint' for advice, and 'quit' to save and leave.")
    try:
        with contextlib.suppress(EOFError):
            session.play()
    finally:
        _leave(session)
    if args.json:
        print_json(match.sheet.to_dict())
    return 0


def _resume(path: str, args: argparse.Namespace) -> Match:
    match = saving.load(path)
    check_same_rules(args, match.rules, "game")
    for name in ("seed", "seat"):
        if getattr(args, name) not in (None, getattr(match, name)):
            raise PinochleError(
                f"a saved game keeps its own {name}: leave out --{name}, or start another game"
            )
    match.opponents = args.opponents or match.opponents
    return match


def _leave(session: Session) -> None:
    match, file = session.match, session.file
    file.update(match)
    if match.sheet.winners:
        session.out.print(f"--seed {match.seed} deals the same cards again.", style="dim")
    elif file.path is not None:
        session.out.print(
            user_text(f"Saved. To go on: pinochle play {shlex.quote(file.path)}"), soft_wrap=True
        )

"""Play a whole game in the terminal, against computer players.

Type 'help' at any turn. Leaving saves the game, and naming its file resumes it.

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
import signal
from collections.abc import Iterator

from ..._errors import PinochleError
from ..options import rules_from
from ..stored import check_same_rules
from ..streams import print_json
from ..terminal import user_text
from . import saving
from .match import OPPONENTS, Match
from .sitting import Sitting

DEFAULT_OPPONENTS = "rule"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="GAME.json",
        help="resume this game, or start it; it is saved after each move",
    )
    parser.add_argument(
        "--opponents",
        type=str.lower,
        choices=OPPONENTS,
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
            saving.save(match, path)
    sitting = Sitting(match, path, stderr=args.json)
    sitting.out.print(user_text(f"{opening}: {match.rules.name} rules, game at {match.rules.target}."))
    sitting.out.print("Type 'help' for help, 'hint' for advice, and 'quit' to save and leave.")
    try:
        with contextlib.suppress(EOFError), _ending_as_interrupt():
            sitting.play()
    finally:
        _leave(sitting)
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


def _leave(sitting: Sitting) -> None:
    match, over = sitting.match, bool(sitting.match.sheet.winners)
    if sitting.path is not None or (match.has_begun and not over):
        path = saving.save_somewhere(match, sitting.path)
        words = f"Saved in {path}." if over else f"Saved. To go on: pinochle play {shlex.quote(path)}"
        sitting.out.print(user_text(words), soft_wrap=True)
    if over:
        sitting.out.print(f"--seed {match.seed} deals the same cards again.", style="dim")


@contextlib.contextmanager
def _ending_as_interrupt() -> Iterator[None]:
    """Closing the window or ending the process then saves the game, as Ctrl-C does."""
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    with contextlib.ExitStack() as restore:
        with contextlib.suppress(ValueError):  # only the main thread has signals
            for number in numbers:
                restore.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        yield

"""Play a whole game in the terminal, against computer players.

Type 'help' at any turn. The game is saved after each move; name its file to
resume it.

examples:
  pinochle play
  pinochle play --rules double-deck --opponents rule
  pinochle play --rules two-handed --opponents easy
  pinochle play friday.json
"""

from __future__ import annotations

import argparse
import contextlib
import os

from ... import Match, PinochleError
from ..._support.files import quote_path
from ..options import file_name, rules_from
from ..scoreboard import game_title
from ..stored import check_same_rules, command_for
from ..streams import is_closed_pipe, print_json, warn
from ..terminal import user_text
from .saving import GameFile
from .seat import OPPONENTS, new_match, person_in
from .session import Session

DEFAULT_OPPONENTS = "search"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=file_name,
        metavar="GAME.json",
        help="resume this game, or start it there",
    )
    parser.add_argument(
        "--opponents",
        type=str.lower,
        choices=OPPONENTS,
        help=f"the other players; easy is a learned one that often slips (default: {DEFAULT_OPPONENTS})",
    )
    parser.add_argument("--seat", type=int, metavar="N", help="your seat; seat 0 deals first (default: 0)")


def run(args: argparse.Namespace) -> int:
    file = GameFile(args.file or None)
    if file.path is not None and os.path.exists(file.path):
        match, opening = _resume(file.read(), args), f"Resuming {file.path}"
    else:
        match = new_match(rules_from(args), args.seed, args.seat or 0, args.opponents or DEFAULT_OPPONENTS)
        opening = "A new game"
        file.start(match.to_json())
    session = Session(match, file, stderr=args.json)
    try:
        session.out.print(user_text(f"{opening}: {game_title(match.rules)}."))
        session.out.print("Type 'help' for help, 'hint' for advice, and 'quit' to save and leave.")
        with contextlib.suppress(EOFError):
            session.play()
    except OSError as error:  # the terminal or the pipe has failed, so nothing more can be shown
        if (path := session.save(leaving=True)) is not None and not is_closed_pipe(error):
            warn(f"the game is saved in {quote_path(path)}")
        raise
    except BaseException:
        _leave(session)
        raise
    _leave(session)
    if args.json:
        print_json(match.sheet.to_dict())
    return 0


def _resume(text: str, args: argparse.Namespace) -> Match:
    match = Match.from_json(text, players=OPPONENTS[args.opponents]() if args.opponents else None)
    check_same_rules(args, match.rules, "game")
    for name, kept in (("seed", match.seed), ("seat", person_in(match))):
        if getattr(args, name) not in (None, kept):
            raise PinochleError(
                f"a saved game keeps its own {name}: leave out --{name}, or start another game"
            )
    return match


def _leave(session: Session) -> None:
    match, path = session.match, session.save(leaving=True)
    if match.is_over:
        session.out.print(f"--seed {match.seed} deals the same cards again.", style="dim")
    elif path is not None:
        session.out.print(user_text(f"Saved. To go on: {command_for('play', path)}"), soft_wrap=True)

"""The computer players, by the names that the commands give them."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial

from .._support.errors import PinochleError, quote, suggest
from ..players import LearnedPlayer, Player, RandomPlayer, RulePlayer, SearchPlayer

PLAYERS: dict[str, Callable[[], Player]] = {
    "learned": LearnedPlayer,
    "quick": partial(LearnedPlayer, quick=True),
    "rule": RulePlayer,
    "random": RandomPlayer,
    "search": SearchPlayer,
}


def add_players(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--players",
        metavar="KINDS",
        default=default,
        help=f"{', '.join(PLAYERS)}: one for all seats, or one for each, with commas (default: {default})",
    )


def players_from(args: argparse.Namespace) -> Player | list[Player]:
    """One player for all the seats, or a list with one for each."""
    players = [_player(kind.strip()) for kind in args.players.split(",")]
    return players[0] if len(players) == 1 else players


def has_searcher(players: Player | list[Player]) -> bool:
    """Whether any is a `SearchPlayer`, which is far too slow for the default number of deals."""
    return any(
        isinstance(each, SearchPlayer) for each in (players if isinstance(players, list) else [players])
    )


def _player(kind: str) -> Player:
    if kind.isdigit():
        raise PinochleError(f"--players takes kinds of player; for their number use --set players={kind}")
    if kind.lower() not in PLAYERS:
        raise PinochleError(f"unknown player {quote(kind)}; {suggest(kind, PLAYERS)}")
    return PLAYERS[kind.lower()]()

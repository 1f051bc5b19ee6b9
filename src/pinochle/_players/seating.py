"""Seating players, and playing a deal out among them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import cast

from .._game.deal import Deal
from .._ruleset import Rules
from .._support.checks import one_a_seat
from .._support.errors import IllegalActionError, NotationError, PinochleError, in_item, quote
from .builtin import BuiltInPlayer, LearnedPlayer, Player


def checked_player(player: object, name: str) -> Player:
    """The player itself. `name` says which argument it is, in a message."""
    if isinstance(player, type) and hasattr(player, "act"):
        raise TypeError(f"{name} must be a player and not its class: write {player.__name__}()")
    if not isinstance(player, Player) or not callable(player.act):
        raise TypeError(f"{name} must be a player, with a method act(view), got {quote(player)}")
    return player


def resolve_players(players: Player | Iterable[Player] | None, rules: Rules) -> tuple[Player, ...]:
    """A player for each seat: from a list of them, from one for every seat, or None for the default."""
    given = one_for_each_seat(LearnedPlayer() if players is None else players, rules)
    return tuple(checked_player(player, name) for name, player in given)


def kinds_of(players: Iterable[Player]) -> tuple[str, ...]:
    """The word for each of the library's players, such as "learned". A user's own go by their class."""
    return tuple(
        kind.__name__.removesuffix("Player").lower()
        if kind.__module__.startswith("pinochle.")
        else kind.__name__
        for kind in map(type, players)
    )


def one_for_each_seat(players: Player | Iterable[object], rules: Rules) -> list[tuple[str, object]]:
    """A pair for each seat: its name in error messages, and what was given for it, still unchecked."""
    if hasattr(players, "act"):
        return [("players", players)] * rules.players
    listed = one_a_seat("players", players, "a player", 101)
    if len(listed) != rules.players:
        count = len(listed) if len(listed) <= 100 else "more than 100"
        why = f"the {rules.name} rules need {rules.players} players, got {count}"
        raise PinochleError(why, code="wrong_count", field="players")
    return [(f"seat {seat} of players", player) for seat, player in enumerate(listed)]


def seat_players(players: Sequence[Player], run_seed: int, number: int) -> list[Player]:
    """The players as they act in deal `number` of a run. A user's own are left as they are."""
    return [
        cast(Player, player._seated(run_seed, number)) if isinstance(player, BuiltInPlayer) else player
        for player in players
    ]


def take_turn(deal: Deal, seated: Sequence[Player], number: int) -> None:
    """Let the player on turn act. An action that is refused is reported with whose it was."""
    seat = deal.turn
    assert seat is not None
    action = seated[seat].act(deal.view(seat))
    try:
        deal.apply(action)
    except (IllegalActionError, NotationError, TypeError) as error:
        who = f"{type(seated[seat]).__name__} in seat {seat} of deal {number}"
        raise in_item(error, who, "players") from None

"""The record of a match."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from .._game import records
from .._game.deal import Deal
from .._game.names import YOU, checked_names
from .._players.builtin import LearnedPlayer, Player, RandomPlayer, RulePlayer
from .._players.search import SearchPlayer
from .._players.seating import checked_player, one_for_each_seat
from .._ruleset import Rules
from .._support.checks import resolve_seed, whole
from .._support.errors import PinochleError, RulesError, quote, suggest

Players: TypeAlias = tuple[Player | None, ...]

_SEED, _SIGNALS = {"seed": (str, None)}, {"signals": (bool, None)}
# Each built-in player's class, and the arguments that make it again.
_BUILT_IN: dict[str, tuple[type[Player], records.Shape]] = {
    "rule": (RulePlayer, _SEED),
    "random": (RandomPlayer, _SEED),
    "learned": (LearnedPlayer, {**_SEED, "slip": (float, int), **_SIGNALS, "quick": (bool,)}),
    "search": (SearchPlayer, {**_SEED, "effort": (int,), **_SIGNALS}),
}
_PERSON, _OWN = "person", "own"
_VERSION_1_NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")


def resolve_seats(players: Player | Iterable[Player | None], rules: Rules) -> Players:
    """A player or None for each seat: from a list of them, or from one player for every seat."""
    return tuple(
        None if player is None else checked_player(player, name)
        for name, player in one_for_each_seat(players, rules)
    )


def line_of(deal: Deal) -> records.Verbatim:
    return records.Verbatim(json.dumps(list(map(str, deal.actions))))


def described(player: Player | None) -> dict[str, object]:
    """A seat's entry in the record.

    A record never names a class or a file to load, so a player that needs one is saved only as "own".
    """
    for kind, (cls, shape) in _BUILT_IN.items():
        if type(player) is cls and getattr(player, "weights", None) is None:
            arguments = {name: getattr(player, name) for name in shape}
            seed = arguments["seed"]
            return {"kind": kind, **arguments, "seed": None if seed is None else str(seed)}
    return {"kind": _PERSON if player is None else _OWN}


def read(text: records.RecordText, players: Player | Iterable[Player | None] | None) -> dict[str, Any]:
    """The checked fields, with the actions still as text. Any `players` take the place of the saved ones."""
    record = records.read(records.SAVED_GAME, text)
    rules = record["rules"]
    with records.within("the saved game"):
        if record["version"] == 1:
            record |= _seating_of_version_1(record["seat"], record["opponents"], rules)
        seed, entries = _seed(record["seed"]), record["players"]
        names = checked_names(record["names"], rules, of_teams=False)
        if len(entries) != rules.players:
            raise RulesError(f"these rules need {rules.players} players, got {len(entries)}")
    saved = []
    for seat, entry in enumerate(entries):
        with records.within(f"players[{seat}] of the saved game"):
            saved.append(_player(entry))
    kinds = [entry["kind"] for entry in entries]
    if players is None and _OWN in kinds:
        raise PinochleError(
            f"seat {kinds.index(_OWN)} of the saved game has a player of a program's own, which a record "
            "cannot hold: give Match.from_json the players=",
            code="missing",
            field="players",
        )
    seats = tuple(saved) if players is None else resolve_seats(players, rules)
    if hasattr(players, "act"):
        seats = tuple(None if kind == _PERSON else player for kind, player in zip(kinds, seats, strict=True))
    return record | {"seed": seed, "names": names, "players": seats}


def _seating_of_version_1(seat: int, opponents: str, rules: Rules) -> dict[str, object]:
    """That version had one person, among computer players of one kind."""
    seat, kinds = whole("seat", seat, 0, rules.players - 1), ("rule", "random", "search")
    if opponents not in kinds:
        raise PinochleError(f"unknown opponents {quote(opponents)}: {suggest(opponents, kinds)}")
    computer = _BUILT_IN[opponents][0]()
    return {
        "names": [*_VERSION_1_NAMES[:seat], YOU, *_VERSION_1_NAMES[seat : rules.players - 1]],
        "players": [described(None if each == seat else computer) for each in range(rules.players)],
    }


def _player(entry: Mapping[str, Any]) -> Player | None:
    kind, kinds = entry.get("kind"), [_PERSON, *_BUILT_IN, _OWN]
    if kind not in kinds:
        raise PinochleError(f"unknown kind {quote(kind)}: {suggest(kind, kinds)}")
    cls, shape = _BUILT_IN.get(kind, (None, {}))
    if cls is LearnedPlayer:  # Version 2 has no such key.
        entry = {"quick": False, **entry}
    records.check_shape(entry, {"kind": (str,), **shape})
    if cls is None:
        return None
    arguments = {name: entry[name] for name in shape}
    return cls(**arguments | {"seed": None if entry["seed"] is None else _seed(entry["seed"])})


def _seed(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,20}", text):
        raise PinochleError(f"seed must be 1 to 20 digits, got {quote(text)}")
    return resolve_seed(int(text))

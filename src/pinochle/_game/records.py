"""Records: the JSON envelope that every format shares, and the record of a deal.

What a version means never changes. A new key, or a new option of the rules, needs a new version.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

from .._core import Hand, Referee, whole_deck
from .._ruleset import Rules
from .._ruleset.rules import from_record
from .._support.decoding import decode
from .._support.errors import PinochleError, RulesError, about, in_item, quote, suggest
from .._support.files import MAX_RECORD_BYTES
from .._support.results import plain
from .._support.strict_json import read_json

VERSION = 3
MAX_BYTES = MAX_RECORD_BYTES

RecordText: TypeAlias = str | bytes | bytearray
# The JSON types that each key may have. `list[str]` is a list whose items are all text.
Shape: TypeAlias = Mapping[str, tuple[object, ...]]

AnyDeal = TypeVar("AnyDeal", bound=Referee)


class Format(NamedTuple):
    """A kind of record: its name in the file, its name in messages, what opens it, and its own keys."""

    name: str
    title: str
    opener: str
    shapes: tuple[Shape, ...]  # by version, from 1. The last also serves for every later version.


class Verbatim(str):
    """Text that is JSON already, and so is written as it stands."""

    __slots__ = ()


_DEAL_1: Shape = {"dealer": (int,), "hands": (list[str],), "widow": (str,), "actions": (list[str],)}
_DEAL_2: Shape = {**_DEAL_1, "stock": (str,)}
_DEAL_3: Shape = {**_DEAL_2, "shown": (dict,)}
_SHEET_1: Shape = {"names": (list[str],), "deals": (list[dict[str, object]],)}
_GAME: Shape = {"seed": (str,), "deals": (list[list[str]],)}
_GAME_1: Shape = {**_GAME, "seat": (int,), "opponents": (str,)}
_GAME_2: Shape = {**_GAME, "names": (list[str],), "players": (list[dict[str, object]],)}

DEAL = Format("pinochle-deal", "deal record", "Deal.from_json", (_DEAL_1, _DEAL_2, _DEAL_3))

SHEET = Format(
    "pinochle-score-sheet",
    "score sheet",
    "'pinochle score' or ScoreSheet.from_json",
    (_SHEET_1, _SHEET_1, {**_SHEET_1, "adjustments": (list[dict[str, object]],)}),
)
SAVED_GAME = Format(
    "pinochle-saved-game", "saved game", "'pinochle play' or Match.from_json", (_GAME_1, _GAME_2)
)

_ENVELOPE: Shape = {"format": (str,), "version": (int,), "rules": (dict,)}
_OPTIONAL = ("shown",)
_TYPE_WORDS: dict[object, str] = {
    None: "null",
    bool: "true or false",
    int: "a whole number",
    float: "a decimal",
    str: "text",
    list: "a list",
    dict: "an object",
}


def write(kind: Format, rules: Rules, **fields: object) -> str:
    """A record's text: ASCII, with a line for each option, hand, action and deal."""
    record = {"format": kind.name, "version": VERSION, "rules": rules, **fields}
    text = _laid_out(plain(record), 0) + "\n"
    if len(text) > MAX_BYTES:  # it would not load again
        why = f"the {kind.title} would be larger than the limit of {MAX_BYTES:,} bytes"
        raise PinochleError(why, code="too_large")
    return text


def _laid_out(value: object, depth: int) -> str:
    if isinstance(value, Verbatim):
        return value
    if depth == 2 or not value or not isinstance(value, dict | list):
        return json.dumps(value)
    if isinstance(value, dict):
        ends, lines = "{}", [f'"{key}": {_laid_out(item, depth + 1)}' for key, item in value.items()]
    else:
        ends, lines = "[]", [_laid_out(item, depth + 1) for item in value]
    margin = "\n" + "  " * depth
    return ends[0] + ",".join(f"{margin}  {line}" for line in lines) + margin + ends[1]


def read(kind: Format, data: RecordText) -> dict[str, Any]:
    """The fields that a record's version has, each of the right JSON type, with `rules` as a `Rules`."""
    if not isinstance(data, RecordText):
        raise TypeError(f"expected the text or the bytes of a {kind.title}, got {quote(data)}")
    with about("text", code="bad_record"):
        data = bytes(data) if isinstance(data, bytearray) else data
        record = read_json(decode(data, kind.title, MAX_BYTES, PinochleError), f"the {kind.title}")
        _check_format(kind, record)
    with within(f"the {kind.title}"):
        check_shape(record, {**_ENVELOPE, **kind.shapes[: record["version"]][-1]})
    with within(f"the rules of the {kind.title}"):
        return {**record, "rules": from_record(record["rules"], record["version"])}


@contextlib.contextmanager
def within(place: str, field: str = "text", *, keeps_code: bool = False) -> Iterator[None]:
    """Say where in a record an error arose. Any fault there, even a wrong type, is damage to the record."""
    try:
        yield
    except PinochleError as cause:
        if not keeps_code or cause.code == PinochleError.code:
            cause.code = "bad_record"
        raise in_item(cause, f"in {place}", field) from None
    except TypeError as cause:
        raise damaged(f"in {place}: {cause}", field) from None


def damaged(why: str, field: str = "text") -> PinochleError:
    return PinochleError(why, code="bad_record", field=field)


def _check_format(kind: Format, record: object) -> None:
    if not isinstance(record, dict):
        raise PinochleError(f"this is not a {kind.title}: expected a JSON object, got {quote(record, 40)}")
    name, version = record.get("format"), record.get("version")
    for other in (DEAL, SHEET, SAVED_GAME):
        if name == other.name != kind.name:
            raise PinochleError(f"this is a {other.title}, not a {kind.title}: open it with {other.opener}")
    if name != kind.name:
        found = f"got {quote(name)}" if "format" in record else "and it has none"
        raise PinochleError(f"this is not a {kind.title}: its 'format' must be {kind.name!r}, {found}")
    # Before the keys are checked, since a newer version may have others.
    if type(version) is int and version > VERSION:
        raise PinochleError(
            f"the {kind.title} has format version {version}, which is newer than this release reads "
            f"({VERSION}): upgrade pinochle-kit",
            code="newer_version",
        )
    if type(version) is not int or version < 1:
        found = f"got {quote(version)}" if "version" in record else "and it has none"
        raise PinochleError(f"the {kind.title}'s 'version' must be from 1 to {VERSION}, {found}")


def check_shape(fields: Mapping[str, object], shape: Shape) -> None:
    """Every key must be there and no other, so that a misspelt one is never passed over."""
    for key in fields:
        if key not in shape:
            raise PinochleError(f"unknown key {quote(key)}: {suggest(key, shape)}")
    for key, types in shape.items():
        if key in fields:
            _check_type(key, fields[key], types)
        elif key not in _OPTIONAL:
            raise PinochleError(f"{key!r} is missing")


def _check_type(name: str, value: object, types: tuple[object, ...]) -> None:
    outer = [getattr(each, "__origin__", each) for each in types]
    if (None if value is None else type(value)) not in outer:
        wanted = " or ".join(_TYPE_WORDS[each] for each in outer)
        raise PinochleError(f"{name} must be {wanted}, got {quote(value)}")
    if isinstance(value, list):
        for index, item in enumerate(value):
            _check_type(f"{name}[{index}]", item, getattr(types[0], "__args__", ()))


def replay(deal: AnyDeal, actions: list[str], place: str) -> AnyDeal:
    """The deal after these actions, each of which the referee checks."""
    try:
        for action in actions:
            deal.apply(action)
    except PinochleError:
        with within(f"action {len(deal.actions) + 1} of {place}"):
            raise
    return deal


def write_deal(deal: Referee) -> str:
    """The record of a deal at any point."""
    hands, stock = map(deal._dealt, range(deal.rules.players)), " ".join(map(str, deal._dealt_stock()))
    shown = {seat: cards for seat, cards in enumerate(deal._laid_down()) if cards is not None}
    return write(
        DEAL,
        deal.rules,
        dealer=deal.dealer,
        hands=list(hands),
        widow=deal.widow,
        stock=stock,
        actions=deal.actions,
        **({"shown": shown} if shown else {}),
    )


def read_deal(data: RecordText, from_hands: Callable[..., AnyDeal]) -> AnyDeal:
    """The deal that a record replays to."""
    record = read(DEAL, data)
    hands, players = [], record["rules"].players
    if len(record["hands"]) != players:
        why = f"the deal record has {len(record['hands'])} hands, and its rules need {players}"
        raise RulesError(why, code="bad_record", field="text")
    for seat, text in enumerate(record["hands"]):
        with within(f"hands[{seat}] of the deal record"):
            hands.append(Hand(text))
    with within("the widow of the deal record"):
        widow = Hand(record["widow"])
    with within("the deal record"):
        deal = from_hands(
            hands, widow, record["dealer"], stock=record.get("stock", ""), rules=record["rules"]
        )
    with within("'shown' of the deal record"):
        _show_only(deal, record.get("shown", {}))
    replay(deal, record["actions"], "the deal record")
    if record.get("shown") and (deal.rules.stock or not deal.melds):
        raise damaged("the deal record has 'shown', but in its actions no meld is shown")
    return deal


def _show_only(deal: Referee, shown: Mapping[str, object]) -> None:
    """Have these seats, which overlooked meld at a real table, lay down just these cards."""
    seats = [str(seat) for seat in range(deal.rules.players)] if shown else []
    check_shape(shown, {seat: (str,) for seat in seats if seat in shown})
    laid_down = tuple(Hand(str(shown[seat])) if seat in shown else None for seat in seats)
    deal._overlook(
        tuple(Hand() if cards is None else whole_deck(deal.rules) for cards in laid_down), laid_down
    )

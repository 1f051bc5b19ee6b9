"""A deal or a view as a dict: its keys, the type under each, and reading a view back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NotRequired, TypeVar, get_origin

from .._cards.suits import Suit
from .._core import Action, Card, Hand, Meld, MeldScore, Position
from .._ruleset import Rules
from .._ruleset.rules import from_record
from .._support.errors import PinochleError, quote
from .._support.results import plain
from .records import Shape, check_shape, within
from .scoring import DealScore
from .transcript import transcript_of
from .tricks import Trick

AnyView = TypeVar("AnyView", bound=Position)

_COMMON: dict[str, object] = {
    "rules": Rules,
    "dealer": int,
    "phase": str,
    "turn": int | None,
    "is_over": bool,
    "bids": list[tuple[int, int | None]],
    "passed": list[int],
    "bid": int | None,
    "bidder": int | None,
    "trump": Suit | None,
    "called": Card | None,
    "partner": int | None,
    "sides": list[list[int]],
    "widow": Hand,
    "melds": list[MeldScore],
    "buried": Hand,
    "moon": bool,
    "leader": int | None,
    "trick": list[Card],
    "tricks": list[Trick],
    "actions": list[Action],
    "score": DealScore | None,
}
# A key that is not required is there only where the rules have a stock.
_STOCK: dict[str, object] = {
    "stock_size": NotRequired[int],
    "turned": NotRequired[Card | None],
    "tabled": NotRequired[list[Hand]],
}
DEAL = {"hands": list[Hand], "dealt": list[Hand], "stock": NotRequired[list[Card]], **_COMMON, **_STOCK}
VIEW = {
    "seat": int | None,
    "hand": Hand,
    "totals": list[int] | None,
    **_COMMON,
    **_STOCK,
    "legal_actions": list[Action],
    "hand_as_dealt": Hand,
    "first_turned": NotRequired[Card | None],
    "drawn": NotRequired[list[Card]],
    "laid_down": NotRequired[list[list[Hand]]],
}

# The keys from which the view is made. The others follow from them.
_SOURCES: Shape = {
    "rules": (dict,),
    "seat": (int, None),
    "dealer": (int,),
    "hand_as_dealt": (str,),
    "actions": (list[str],),
    "widow": (str,),
    "partner": (int, None),
    "melds": (list[dict[str, object]],),
    "totals": (list[int], None),
}
_STOCK_SOURCES: Shape = {"first_turned": (str,), "drawn": (list[str],), "laid_down": (list[list[str]],)}
_MELD_SCORE: Shape = {
    "total": (int,),
    "melds": (list[dict[str, object]],),
    "cards": (str,),
    "trump": (str, None),
}
_MELD: Shape = {"name": (str,), "count": (int,), "points": (int,), "cards": (str,)}


def write(position: Position, keys: Mapping[str, object], **given: object) -> dict[str, object]:
    """Each key has the position's attribute of that name, unless it is `given`."""
    names = [name for name in keys if position.rules.stock or get_origin(keys[name]) is not NotRequired]
    return {name: plain(given[name] if name in given else getattr(position, name)) for name in names}


def write_view(view: Position) -> dict[str, object]:
    seen = transcript_of(view)
    of_a_stock = {"first_turned": seen.turned, "drawn": seen.drawn, "laid_down": seen.melds}
    return write(view, VIEW, legal_actions=view.legal_actions(), hand_as_dealt=seen.hand, **of_a_stock)


def read_view(fields: Mapping[str, Any], from_table: Callable[..., AnyView]) -> AnyView:
    """Keys that a view does not have are passed over, so that an app may send its own beside them."""
    if not isinstance(fields, Mapping):
        raise TypeError(f"expected the dict of a view, got {quote(fields)}")
    with within("the view", "fields", keeps_code=True):
        _check(fields, _SOURCES)
        rules = from_record(fields["rules"], 2)  # A client may have kept it from before the newest options.
        if rules.stock:
            _check(fields, _STOCK_SOURCES)
            shown = {"melds": fields["laid_down"], "turned": fields["first_turned"], "drawn": fields["drawn"]}
        else:
            shown = {"melds": [_meld_score(each) for each in fields["melds"]]}
        given = {name: fields[name] for name in ("seat", "dealer", "widow", "partner", "totals")}
        if fields.get("bids") == []:  # Then a contract stands for an auction that was not noted.
            given |= {"bidder": fields.get("bidder"), "bid": fields.get("bid")}
        view = from_table(fields["hand_as_dealt"], fields["actions"], rules=rules, **given, **shown)
        for name, value in write_view(view).items():
            if name != "rules" and fields.get(name, value) != value:
                raise PinochleError(
                    f"{name} is {quote(fields[name])}, but the actions make it {quote(value)}"
                )
    return view


def _check(fields: Mapping[str, Any], shape: Shape) -> None:
    check_shape({name: fields[name] for name in shape if name in fields}, shape)


def _meld_score(fields: Mapping[str, Any]) -> MeldScore:
    check_shape(fields, _MELD_SCORE)
    for meld in fields["melds"]:
        check_shape(meld, _MELD)
    try:
        melds = [Meld(*(meld[name] for name in _MELD)) for meld in fields["melds"]]
        return MeldScore(fields["total"], melds, fields["cards"], fields["trump"])
    except OverflowError:
        raise PinochleError(f"a meld has a figure that is too large: {quote(fields)}") from None

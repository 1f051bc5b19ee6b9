"""The extra keys that let a view be rebuilt from its dict, and reading such a dict."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from .._core import Meld, MeldScore, Position
from .._ruleset.rules import from_record
from .._support.errors import PinochleError, quote
from .._support.results import plain
from .records import Shape, check_shape, within
from .transcript import transcript_of


class _HasDict(Protocol):
    def to_dict(self) -> dict[str, object]: ...


AnyView = TypeVar("AnyView", bound=_HasDict)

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


def extra_fields(view: Position) -> dict[str, object]:
    transcript = transcript_of(view)
    fields: dict[str, object] = {"legal_actions": view.legal_actions(), "hand_as_dealt": transcript.hand}
    if view.rules.stock:
        fields |= {
            "first_turned": transcript.turned,
            "drawn": transcript.drawn,
            "laid_down": transcript.melds,
        }
    return {name: plain(value) for name, value in fields.items()}


def read(fields: Mapping[str, Any], from_table: Callable[..., AnyView]) -> AnyView:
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
        for name, value in view.to_dict().items():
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

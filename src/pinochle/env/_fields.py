"""The fields of an observation, in the order in which `_native/environment/observation.pxd` writes them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import OBSERVED_PHASES
from .._ruleset import Rules
from .._support.frozen import FrozenMap
from ..batch import _checks as checks

_CARDS = 24
_POINTS = np.dtype("<i4")


class _Field(NamedTuple):
    name: str
    shape: checks.Shape
    dtype: np.dtype[Any] = np.dtype(np.uint8)


class Fields:
    """Where each field lies in an observation under these rules, with so many numbered bids."""

    def __init__(self, rules: Rules, bids: int) -> None:
        self._fields = [*_common(rules), *(_stock(rules) if rules.stock else _contract(rules, bids))]
        places, self.size = {}, 0
        for name, shape, dtype in self._fields:
            start, self.size = self.size, self.size + math.prod(shape) * dtype.itemsize
            places[name] = slice(start, self.size)
        self.places = FrozenMap(places)

    def decode(self, observation: ArrayLike) -> dict[str, NDArray[Any]]:
        rows = checks.integers(observation, "observation", (self.size,))
        return {
            name: rows[..., self.places[name]]
            .astype(np.uint8, "C")
            .view(dtype)
            .reshape(rows.shape[:-1] + shape)
            for name, shape, dtype in self._fields
        }


def _common(rules: Rules) -> Iterator[_Field]:
    seats = rules.players
    yield _Field("hand", (_CARDS,))
    yield _Field("phase", (len(OBSERVED_PHASES),))
    yield _Field("trump", (4,))
    yield from (_Field(name, (seats,)) for name in ("seat", "turn", "dealer", "leader", "winning"))
    yield _Field("beating", (_CARDS,))
    yield _Field("trick", (seats, _CARDS))
    yield _Field("played", (seats, _CARDS))
    yield _Field("unplayed", (_CARDS,))
    yield _Field("voids", (seats, 4))
    yield _Field("tricks_won", (seats,))
    yield _Field("trick_points", (seats,), _POINTS)
    yield _Field("meld", (seats,), _POINTS)
    yield _Field("plays", (rules.deck_size - rules.widow,))


def _contract(rules: Rules, bids: int) -> Iterator[_Field]:
    seats = rules.players
    yield from (_Field(name, (seats,)) for name in ("passed", "bidder", "partner", "bidding_side", "allies"))
    yield from (_Field(name, ()) for name in ("moon", "conceded", "misdeal"))
    yield _Field("bid", (), _POINTS)
    yield _Field("last_bid", (seats,), _POINTS)
    if rules.partner.startswith("called"):
        yield _Field("called", (_CARDS,))
    yield _Field("shown", (seats, _CARDS))
    if rules.widow:
        yield _Field("widow", (_CARDS,))
    for name, size in ("buried", rules.widow), ("to_bidder", rules.passing), ("to_partner", rules.passing):
        if size:
            yield _Field(name, (_CARDS,))
            yield _Field(f"{name}_order", (size,))
    yield _Field("auction", (bids,))


def _stock(rules: Rules) -> Iterator[_Field]:
    yield from (_Field(name, ()) for name in ("stock_size", "has_melded", "first_turned"))
    yield _Field("turned", (_CARDS,))
    yield _Field("tabled", (2, _CARDS))
    yield _Field("known", (2, _CARDS))
    yield _Field("served", (2, 3, _CARDS))
    yield _Field("drawn", (rules.stock // 2,))
    yield _Field("declarations", (rules.stock + rules.copies, 2))

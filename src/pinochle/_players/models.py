"""What the core needs to know to play as one of its own players, and the learned player's weights."""

from __future__ import annotations

import os
import struct
import sys
import zlib
from array import array
from functools import lru_cache
from typing import Literal, NamedTuple

from .._core import WEIGHT_BYTES, Weights
from .._support.errors import PinochleError
from .._support.files import quote_path, reason

SHIPPED_WEIGHTS = os.path.join(os.path.dirname(__file__), "learned.weights")

# Raise the number whenever a feature of the net changes, since older weights then mean something else.
_HEADER = b"pinochle net" + struct.pack("<I", 1)


class Model(NamedTuple):
    """A compiled player: its kind, and what that kind plays by."""

    kind: Literal["random", "rule", "learned"]
    seed: int = 0
    slip: float = 0.0
    signals: bool | None = None
    weights: Weights | None = None
    quick: bool = False


RULE_MODEL = Model("rule")


def learned_model(*, slip: float = 0.0, signals: bool | None = None) -> Model:
    """With the weights that are shipped."""
    return Model("learned", 0, slip, signals, shipped_weights())


@lru_cache(maxsize=1)
def shipped_weights() -> Weights:
    return unpack_weights(read_weights(SHIPPED_WEIGHTS))


def read_weights(path: str | os.PathLike[str]) -> bytes:
    """The file as it is, once it is known to hold weights."""
    name = os.fspath(path)
    try:
        with open(name, "rb") as file:
            data = file.read(2 * WEIGHT_BYTES)
    except (OSError, ValueError) as cause:
        raise PinochleError(f"cannot read the weights {quote_path(name)}: {reason(cause)}") from cause
    try:
        unpack_weights(data)
    except PinochleError as cause:
        raise PinochleError(f"cannot use the weights {quote_path(name)}: {cause}") from None
    return data


@lru_cache(maxsize=4)
def unpack_weights(data: bytes) -> Weights:
    """After the header, a zlib stream holds the rows one after another, as little-endian 16-bit integers."""
    if not data.startswith(_HEADER):
        is_other_version = data.startswith(_HEADER[:-4])
        raise PinochleError(
            "they are for another release's net" if is_other_version else "it is not a file of weights"
        )
    stream = zlib.decompressobj()
    try:
        rows = stream.decompress(data[len(_HEADER) :], WEIGHT_BYTES + 1)
    except zlib.error:
        rows = b""
    if len(rows) != WEIGHT_BYTES or not stream.eof:
        raise PinochleError("the file is damaged or cut short")
    return Weights(_in_byte_order(rows))


def pack_weights(rows: bytes) -> bytes:
    """The file for these rows, which are in this machine's byte order."""
    return _HEADER + zlib.compress(_in_byte_order(rows), 9)


def _in_byte_order(rows: bytes) -> bytes:
    if sys.byteorder == "little":
        return rows
    swapped = array("h", rows)
    swapped.byteswap()
    return swapped.tobytes()

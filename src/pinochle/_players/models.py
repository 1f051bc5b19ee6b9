"""What the core needs to know to play as one of its own players, and the learned player's weights."""

from __future__ import annotations

import os
import zlib
from functools import lru_cache
from typing import Literal, NamedTuple

from .._core import WEIGHT_BYTES, Weights
from .._support.errors import PinochleError
from .._support.files import quote_path, reason

SHIPPED_WEIGHTS = os.path.join(os.path.dirname(__file__), "learned.weights")

_MARK = b"pinochle net"
_HEADER_BYTES = len(_MARK) + 4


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
            data = file.read(2 * max(WEIGHT_BYTES.values()))
    except (OSError, ValueError) as cause:
        raise PinochleError(f"cannot read the weights {quote_path(name)}: {reason(cause)}") from cause
    try:
        unpack_weights(data)
    except PinochleError as cause:
        raise PinochleError(f"cannot use the weights {quote_path(name)}: {cause}") from None
    return data


@lru_cache(maxsize=4)
def unpack_weights(data: bytes) -> Weights:
    return Weights(body_of(data))


def body_of(data: bytes) -> bytes:
    """The rows in a file of weights, laid out as docs/training.md says."""
    if not data.startswith(_MARK):
        raise PinochleError("it is not a file of weights")
    size = WEIGHT_BYTES.get(int.from_bytes(data[len(_MARK) : _HEADER_BYTES], "little"))
    if size is None:
        raise PinochleError("they are for another release's net")
    stream = zlib.decompressobj()
    try:
        body = stream.decompress(data[_HEADER_BYTES:], size + 1)
    except zlib.error:
        body = b""
    if len(body) != size or not stream.eof:
        raise PinochleError("the file is damaged or cut short")
    return body


def pack_weights(body: bytes) -> bytes:
    """The file of the latest version for these rows."""
    return _MARK + max(WEIGHT_BYTES).to_bytes(4, "little") + zlib.compress(body, 9)

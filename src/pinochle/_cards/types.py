"""What the arguments of the public functions may be, for type checkers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol, TypeAlias

from .suits import Suit


class HasSuit(Protocol):
    """A `Card`, or another program's card with a suit and a rank or value."""

    @property
    def suit(self) -> object: ...


CardLike: TypeAlias = str | HasSuit | Mapping[str, object]
HandLike: TypeAlias = CardLike | Iterable[CardLike]
SuitLike: TypeAlias = Suit | str | int
TrumpLike: TypeAlias = SuitLike | None

"""The base of result objects."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from enum import Enum
from typing import get_type_hints

from .schemas import as_result


class Result:
    """Gives a class its `to_dict`, and makes it a response model for pydantic.

    The dict has a dataclass's public fields, and then the properties that `_properties` names.
    """

    __slots__ = ()

    _properties = tuple[str, ...]()

    __get_pydantic_core_schema__ = as_result(lambda cls: cls._dict_types())

    @classmethod
    def _dict_keys(cls) -> list[str]:
        if not dataclasses.is_dataclass(cls):
            return list(cls._properties)
        return [*(field.name for field in dataclasses.fields(cls) if field.name[0] != "_"), *cls._properties]

    @classmethod
    def _dict_types(cls) -> dict[str, object]:
        """The type under each key of `to_dict`. A class that overrides that method overrides this too."""
        types = get_type_hints(cls)
        types |= {name: get_type_hints(getattr(cls, name).fget)["return"] for name in cls._properties}
        return {name: types[name] for name in cls._dict_keys()}

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types. Cards, hands, suits and actions become their text.

        Every result has this method. Here it is on a deal's score:

        >>> score = pn.score_deal(bidder=0, bid=55, meld=[30, 22], conceded=True, rules="double-deck")
        >>> score.to_dict()
        {'points': [-55, 22, -55, 22], 'made': False, 'bidding_side': [0, 2], 'bidder': 0, ...}
        """
        return {name: plain(getattr(self, name)) for name in self._dict_keys()}


def plain(value: object) -> object:
    """A value as JSON's types. Cards, hands, suits and actions become their text."""
    if value is None or (isinstance(value, int | float | str) and not isinstance(value, Enum)):
        return value
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple | list) else str(value)

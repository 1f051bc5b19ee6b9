"""The `Rules` value."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any, NoReturn, TypeAlias, final

from .._cards.suits import fold
from .._support.checks import whole
from .._support.errors import RulesError, about, quote, suggest
from .._support.files import quote_path
from .._support.schemas import as_form
from . import files
from .bids import has_meld_bids, implied_meld_bids, least_bid, least_contract
from .combinations import check_combination
from .kinds import MAX_POINTS, MELD_ROWS, one_of
from .options import COMMON, OPTIONS, Option, OptionValues, read_option
from .presets import PRESETS

DEFAULT_RULES = "five-player"
_PRESET_BY_NAME = {name: name for name in PRESETS} | {"racehorse": "single-deck"}


@final
class Rules(OptionValues):
    """An immutable rule set, with each option as an attribute.

    Start from a preset with `Rules.named`, and change it with `replace`. `print(rules.to_toml())` explains
    every option.

    Args:
        **options: Those that differ from the five-player game.

    >>> house = pn.Rules(min_bid=50, melds={"pinochle": (15, 30, 45, 60)})
    >>> house.min_bid, pn.meld_points("QS JD", "H", rules=house)
    (50, 15)
    """

    # The core keeps its tables for this set in `_compiled`.
    __slots__ = (*OPTIONS, "_compiled", "_hash", "_key")

    _key: tuple[object, ...]
    _hash: int

    __get_pydantic_core_schema__ = as_form(*PRESETS)

    def __new__(cls, /, **options: object) -> Rules:
        return _preset(DEFAULT_RULES).replace(**options)

    @staticmethod
    def presets() -> tuple[str, ...]:
        """The names of the presets, for `Rules.named`. The first is the default.

        >>> pn.Rules.presets()[:3]
        ('five-player', 'double-deck', 'single-deck')
        """
        return tuple(PRESETS)

    @staticmethod
    def named(name: str) -> Rules:
        """A preset, by its `name` in any letter case, with spaces, hyphens or underscores.

        "racehorse" is another name for "single-deck".

        >>> pn.Rules.named("Double Deck").hand_size
        20
        """
        if not isinstance(name, str):
            raise TypeError(f"a preset's name must be text, got {quote(name)}")
        return _named(name, "name")

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Rules:
        """House rules from the TOML file at `path`: `base`, a preset's name, and the options that differ.

        >>> from pathlib import Path
        >>> _ = Path("house.toml").write_text('base = "cutthroat" \\n target = 150')
        >>> pn.Rules.load("house.toml")
        Rules.named('cutthroat').replace(target=150)
        """
        return _loaded(path, "path")

    @staticmethod
    def from_dict(options: Mapping[str, object]) -> Rules:
        """House rules from what a rule file holds. No text in it is ever taken for a path.

        Args:
            options: `base`, a preset's name, and the options that differ. Without `base` they change the
                five-player game, and `meld_bids`, if left out, is 50 at a table that bids like double deck.

        >>> pn.Rules.from_dict({"base": "double-deck", "target": 350})
        Rules.named('double-deck').replace(target=350)
        """
        if not isinstance(options, Mapping):
            raise TypeError(f"expected a dict of options, got {quote(options)}")
        base = _base_named(options.get("base", DEFAULT_RULES))
        given = {name: value for name, value in options.items() if name != "base"}
        rules = base.replace(**{name: read_option(name, _with_whole_numbers(given[name])) for name in given})
        if "base" in options or "meld_bids" in options:
            return rules
        return rules.replace(meld_bids=implied_meld_bids(rules))

    @staticmethod
    def schema() -> dict[str, Any]:
        """The JSON Schema (2020-12) of what `from_dict` takes, from which an app can make a form.

        Each option has a `title`, a `description`, and its range or choices. `x-section` is its heading, and
        `x-common` marks those that tables most often change. An option that is left out has the value of the
        `base`, so none has a default. Rules between options are checked only by `from_dict`.

        >>> pn.Rules.schema()["properties"]["auction"]["enum"]
        ['open', 'one-round']
        """
        base = Option(
            "Preset", "Game", DEFAULT_RULES, "the preset that the other options change", one_of(*PRESETS)
        )
        properties = {}
        for name, (section, title, _, meaning, kind, _) in {"base": base, **OPTIONS}.items():
            words = {"title": title, "description": f"{meaning[0].upper()}{meaning[1:]}."}
            properties[name] = {**words, **kind.schema, "x-section": section, "x-common": name in COMMON}
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "Rules",
            "description": "A pinochle rule set: a preset, and the options that differ from it.",
            "type": "object",
            "properties": _plain(properties),
            "additionalProperties": False,
        }

    def replace(self, /, **options: object) -> Rules:
        """A new set with these `options` changed. `melds` merges by key; all else is replaced whole.

        `print(rules.to_toml())` lists every option with its meaning. A row of `melds` has the points for a
        single, a double and so on.

        >>> pn.Rules.named("single-deck").replace(passing=3, moon=50).passing
        3
        >>> house = pn.Rules.named("double-deck").replace(melds={"pinochle": (15, 30, 45, 60)})
        >>> pn.meld_points("QS JD", "H", rules=house)
        15
        """
        if "melds" in options:
            options["melds"] = {**self.melds, **read_option("melds", options["melds"])}
        return from_options({**self._options(), **options})

    def with_settings(self, *settings: str) -> Rules:
        """A new set with `settings` as `--set` takes them: OPTION=VALUE, where a value is TOML or a word.

        >>> house = pn.Rules().with_settings("target=350", "melds.run=[16, 150, 225, 300]")
        >>> house.target, house.melds["run"][0]
        (350, 16)
        """
        from .settings import read_settings

        changes = read_settings(settings, self.to_dict())
        # All at once, since options such as players and widow may be valid only together.
        return self.replace(**changes) if changes else self

    def scaled(self, factor: int) -> Rules:
        """A new set with every point figure, bids included, multiplied by `factor`. Percentages stay.

        >>> pn.meld_points("KS QS", "S", rules=pn.Rules.named("single-deck").scaled(10))
        40
        """
        factor = whole("factor", factor, 1, MAX_POINTS, RulesError)
        figures = {name: getattr(self, name) for name, option in OPTIONS.items() if option.kind.in_points}
        return self.replace(**_plain(figures, lambda points: points * factor))

    @property
    def name(self) -> str:
        """The name of the preset that this set equals, or else "custom"."""
        return next((name for name in PRESETS if _preset(name) == self), "custom")

    @property
    def has_meld_bids(self) -> bool:
        """Whether first bids show meld: `meld_bids` is set, partners are fixed and the auction is open."""
        return has_meld_bids(self)

    @property
    def least_bid(self) -> int | None:
        """The lowest bid that may be spoken, or None in a game with a stock."""
        return None if self.stock else least_bid(self)

    @property
    def least_contract(self) -> int | None:
        """What a stuck dealer must take, or else the least bid. None in a game with a stock."""
        return None if self.stock else least_contract(self)

    def describe(self) -> str:
        """The rule set in prose: a paragraph for each part of the game, with a blank line between them.

        >>> pn.Rules.named("cutthroat").describe().split(". ")[0]
        'There are 3 players and 48 cards: 2 each of A, 10, K, Q, J and 9 in every suit, from high to low'
        """
        from .prose import describe

        return describe(self)

    def notes(self) -> tuple[str, ...]:
        """A sentence for each minimum that is high for these hands, with a figure that would fit.

        Such a set is legal, but its bidders are often set. The figures are rough.

        >>> pn.Rules.named("double-deck").notes()
        ()
        >>> len(pn.Rules.named("single-deck").replace(min_bid=250).notes())
        1
        """
        from .reach import notes

        return notes(self)

    def to_dict(self) -> dict[str, object]:
        """Every option, as JSON's types. `Rules(**rules.to_dict())` is the same set.

        >>> pn.Rules.named("cutthroat").to_dict()["players"]
        3
        """
        return {name: _plain(value) for name, value in self._options().items()}

    def to_toml(self) -> str:
        """The text of a rule file that sets and explains every option.

        >>> "target = 350" in pn.Rules(target=350).to_toml()
        True
        """
        return files.write_options(self.to_dict())

    def _options(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in OPTIONS}

    def _changes_from(self, base: Rules) -> dict[str, object]:
        changes = {name: value for name, value in self._options().items() if value != getattr(base, name)}
        if "melds" in changes:
            changes["melds"] = {key: row for key, row in self.melds.items() if row != base.melds[key]}
        return changes

    def __repr__(self) -> str:
        base = min(PRESETS, key=lambda name: len(self._changes_from(_preset(name))))
        changes = ", ".join(f"{key}={value!r}" for key, value in self._changes_from(_preset(base)).items())
        return f"Rules.named({base!r})" + (f".replace({changes})" if changes else "")

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        import json

        return _unpickled, (json.dumps(self.to_dict()),)

    def __setattr__(self, name: str, value: NoReturn) -> NoReturn:
        raise AttributeError(f"a rule set cannot be changed: use rules.replace({name}=...)")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a rule set cannot be changed")


RulesLike: TypeAlias = Rules | str | os.PathLike[str]


def resolve_rules(rules: RulesLike, field: str = "rules") -> Rules:
    """What any `rules=` argument stands for. `field` is its name."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return _named(rules, field)
    if isinstance(rules, os.PathLike):
        return _loaded(rules, field)
    raise TypeError(f"rules must be a Rules, a preset's name or a file's Path, got {quote(rules)}")


def from_options(options: Mapping[str, object]) -> Rules:
    """The set with exactly these options, all of which must be given."""
    values = {name: read_option(name, value) for name, value in options.items()}
    missing = [name for name in OPTIONS if name not in values]
    missing = missing or [f"melds.{key}" for key in MELD_ROWS if key not in values["melds"]]
    if missing:
        why = f"the rule set lacks {', '.join(missing)}"
        raise RulesError(why, code="missing", field=missing[0].partition(".")[0])
    # A rank worth 0 and a rank left out are the same rule.
    counters = frozenset(item for item in values["card_points"].items() if item[1])
    key = tuple(counters if name == "card_points" else values[name] for name in OPTIONS)
    rules = object.__new__(Rules)
    for name, value in {**values, "_compiled": None, "_key": key, "_hash": hash(key)}.items():
        object.__setattr__(rules, name, value)
    with about(None, code="contradiction"):
        check_combination(rules)
    return rules


def from_record(options: Mapping[str, object], version: int) -> Rules:
    """The set in a record, which has every option that there was in its `version`."""
    later = {name: option.default for name, option in OPTIONS.items() if option.since > version}
    rules = from_options({**later, **options})
    return rules if "meld_bids" in options else rules.replace(meld_bids=implied_meld_bids(rules))


@lru_cache(maxsize=16)
def _unpickled(options: str) -> Rules:
    """Cached, since each task brings a worker the same rules, which would otherwise be compiled afresh."""
    import json

    return from_options(json.loads(options))


@cache
def _preset(name: str) -> Rules:
    options = dict(PRESETS[name])
    if "base" not in options:
        return from_options(options)
    base = _preset(options.pop("base"))
    return base.scaled(options["scaled"]) if "scaled" in options else base.replace(**options)


def _named(name: str, field: str) -> Rules:
    letters = _letters(name[:200])
    for known, preset in _PRESET_BY_NAME.items():
        if letters == _letters(known):
            return _preset(preset)
    hint = "pass a rule file as a Path" if name.endswith(".toml") else suggest(name, _PRESET_BY_NAME)
    raise RulesError(f"unknown rule set {quote(name)}: {hint}", code="unknown_name", field=field)


def _loaded(path: str | os.PathLike[str], field: str) -> Rules:
    """A file that cannot be read is the fault of `field`, and a wrong option in it is the option's."""
    with about(field, code="bad_file"):
        options = files.read_options(os.fspath(path))
    with about(None, f"the rule file {quote_path(path)}"):
        return Rules.from_dict(options)


def _base_named(base: object) -> Rules:
    if not isinstance(base, str) or base.endswith(".toml"):
        why = f"base must be a preset's name, got {quote(base)}"
        raise RulesError(why, code="unknown_name", field="base")
    return _named(base, "base")


def _with_whole_numbers(value: object, depth: int = 2) -> object:
    """To JSON Schema, 5.0 is the whole number 5. No option's figures lie deeper than `depth`."""
    if depth and isinstance(value, dict):
        return {key: _with_whole_numbers(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list):
        return [_with_whole_numbers(item, depth - 1) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _plain(value: object, convert: Callable[[Any], object] = lambda leaf: leaf) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item, convert) for key, item in value.items()}
    return [_plain(item, convert) for item in value] if isinstance(value, tuple) else convert(value)

"""Changes to a rule set as people type them: "target=350"."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from .._support.errors import PinochleError, RulesError, quote

MAX_SETTING = 1_000


def read_settings(settings: Iterable[str], options: Mapping[str, object]) -> dict[str, Any]:
    """The arguments of `Rules.replace` that make these changes to the present `options`."""
    changes: dict[str, Any] = {}
    for setting in settings:
        option, key, value = _read_setting(setting)
        if key:
            table = changes.get(option, options.get(option, {}))
            if not isinstance(table, dict):
                raise RulesError(f"{option} is not a table, so it has no entry {quote(key)}", field=option)
            value = {**table, key: value}
        elif option == "melds" and isinstance(value, dict) and isinstance(changes.get(option), dict):
            value = changes[option] | value
        changes[option] = value
    return changes


def _read_setting(setting: str) -> tuple[str, str, object]:
    """The option, its key if it is a table ("melds.run"), and the value: TOML or a bare word."""
    if not isinstance(setting, str):
        raise TypeError(f"a setting must be text, such as 'target=350', got {quote(setting)}")
    name, equals, text = (part.strip() for part in setting.partition("="))
    if not (name and equals and text) or len(setting) > MAX_SETTING:
        why = f"a setting is OPTION=VALUE, such as target=350, got {quote(setting)}"
        raise PinochleError(why, code="notation", field="settings")
    option, _, key = name.replace("-", "_").partition(".")
    option = option.lower()
    try:
        document = tomllib.loads(f"value = {text.lower() if text.lower() in ('true', 'false') else text}")
    except (ValueError, RecursionError):
        if text[0] not in "[{\"'":
            return option, key, text
    else:
        if len(document) == 1:
            return option, key, document["value"]
    example = '"melds.run=[15, 150, 225, 300]"'
    why = f"a setting takes a TOML value or a bare word, as in {example}, got {quote(setting)}"
    raise PinochleError(why, code="notation", field=option)

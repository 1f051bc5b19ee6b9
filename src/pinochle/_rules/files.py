"""Rule files: TOML in and out."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping

from .._errors import RulesError
from .._files import read_text
from .options import OPTIONS

MAX_FILE_BYTES = 65_536
MAX_DOTS_IN_KEY = 32


def read_options(path: str | os.PathLike[str]) -> dict[str, object]:
    """The keys and values of a rule file, unchecked."""
    text = read_text(path, "rule file", MAX_FILE_BYTES, RulesError)
    where = f"the rule file {os.fspath(path)!r}"
    # The TOML parser takes quadratic time and memory in the length of a dotted key.
    if any(line.count(".") > MAX_DOTS_IN_KEY for line in text.split("\n") if _may_hold_key(line)):
        raise RulesError(f"{where} is nested too deeply")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise RulesError(f"{where} is nested too deeply") from None
    except ValueError as cause:
        raise RulesError(f"{where} is not valid TOML: {cause}") from None


def _may_hold_key(line: str) -> bool:
    return not line.lstrip().startswith("#")


def read_preset(name: str) -> dict[str, object]:
    """The keys and values of a preset's file in the package."""
    with open(os.path.join(os.path.dirname(__file__), "presets", f"{name}.toml"), "rb") as file:
        return tomllib.load(file)


def write_options(options: Mapping[str, object]) -> str:
    """A rule file that sets every option, each with its meaning as a comment."""
    lines = []
    for name, value in options.items():
        meaning = OPTIONS[name][1]
        if name == "melds" and isinstance(value, Mapping):
            lines += ["", f"{'[melds]':<39} # {meaning}"]
            lines += [f"{key} = {_toml(row)}" for key, row in value.items()]
        else:
            lines.append(f"{f'{name} = {_toml(value)}':<39} # {meaning}")
    return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {item}" for key, item in value.items()) + " }"
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else str(value)

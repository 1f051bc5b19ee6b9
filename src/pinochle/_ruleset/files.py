"""Rule files: TOML in and out."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from itertools import groupby

from .._support.errors import RulesError, quote
from .._support.files import quote_path, read_text
from .options import OPTIONS

MAX_FILE_BYTES = 65_536
MAX_DOTS_IN_KEY = 32


def read_options(path: str | os.PathLike[str]) -> dict[str, object]:
    """The keys and values of a rule file, unchecked."""
    import tomllib

    text = read_text(path, "rule file", MAX_FILE_BYTES, RulesError)
    where = f"the rule file {quote_path(path)}"
    if not text.strip():  # what a failed `pinochle rules NAME > FILE` leaves
        raise RulesError(f"{where} is empty")
    # The TOML parser takes quadratic time and memory in the length of a dotted key.
    if any(line.count(".") > MAX_DOTS_IN_KEY for line in text.split("\n") if _may_hold_key(line)):
        why = f"{where} is nested too deeply: the limit is {MAX_DOTS_IN_KEY} dots in a line"
        raise RulesError(why, code="too_large")
    try:
        # Text pasted from a web page or a word processor often has no-break spaces, which TOML refuses.
        options = _in_lower_case(tomllib.loads(re.sub(r"[^\S\r\n]", " ", text)))
    except RecursionError:
        raise RulesError(f"{where} is nested too deeply", code="too_large") from None
    except tomllib.TOMLDecodeError as cause:
        raise RulesError(f"{where} is not valid TOML: {cause}{_show_line(text, str(cause))}") from None
    except ValueError:
        raise RulesError(f"{where} is not valid TOML: a number has too many digits") from None
    if isinstance(melds := options.get("melds"), dict):
        options["melds"] = _in_lower_case(melds)
    return options


def _in_lower_case(table: dict[str, object]) -> dict[str, object]:
    """Reads `Min-Bid` as `min_bid`. If two keys would become one, all stay as typed, and are refused."""
    plain = {key.lower().replace("-", "_"): value for key, value in table.items()}
    return plain if len(plain) == len(table) else table


def _show_line(text: str, message: str) -> str:
    """The line that the parser names, and any character in it that only looks like a plain one."""
    place = re.search(r"\(at line ([0-9]+), column ([0-9]+)\)$", message)
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    character = line[int(place[2]) - 1 :][:1]
    if character.isascii():
        return f": {quote(line)}"
    import unicodedata

    name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    return f": {quote(line)}; retype this character ({name}) as a plain one"


def _may_hold_key(line: str) -> bool:
    return not line.lstrip().startswith("#")


def write_options(options: Mapping[str, object]) -> str:
    """A rule file that sets every option, each with its meaning as a comment."""
    lines = []
    for heading, section in groupby(OPTIONS.items(), lambda item: item[1].section):
        lines += ["", f"# {heading}"]
        for name, option in section:
            value, choices = options[name], ", ".join(option.kind.schema.get("enum", ()))
            meaning = f"{option.meaning}: {choices}" if choices else option.meaning
            if name == "melds" and isinstance(value, Mapping):
                lines += ["", f"{'[melds]':<39} # {meaning}"]
                lines += [f"{key} = {_toml(row)}" for key, row in value.items()]
            else:
                lines.append(f"{f'{name} = {_toml(value)}':<39} # {meaning}")
    return "\n".join(lines[1:]) + "\n"


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {item}" for key, item in value.items()) + " }"
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else str(value)

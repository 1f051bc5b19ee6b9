"""Turns of phrase that messages and prose share."""

import re
from collections.abc import Iterable, Sequence

# What a terminal would obey: control codes, line separators, and changes of writing direction.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    """A user's text on one line, with its control characters spelt out."""
    return text if text.isprintable() else re.sub(_CONTROLS, lambda control: ascii(control[0])[1:-1], text)


def counted(number: int, thing: str) -> str:
    """As in "1 card" and "3 cards"."""
    return f"{number} {thing}{'s' * (number != 1)}"


def listed(items: Iterable[object]) -> str:
    """As in "Ann, Bob and Cy". There must be at least one."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def name_players(kinds: Sequence[str]) -> str:
    """Who sat at a table, given the kind in each seat: "learned players", or "players rule, random, rule"."""
    return f"{kinds[0]} players" if len(set(kinds)) == 1 else f"players {', '.join(kinds)}"


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> tuple[str, ...]:
    """The names, with a number after any that is `taken` or came before: "x", "x_2", "x_3"."""
    uses, found = dict.fromkeys(taken, 1), []
    for stem in names:
        name = stem
        while name in uses:
            uses[stem] += 1
            name = f"{stem}_{uses[stem]}"
        uses[name] = 1
        found.append(name)
    return tuple(found)

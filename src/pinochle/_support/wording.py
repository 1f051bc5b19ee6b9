"""Turns of phrase that messages and prose share."""

from collections.abc import Iterable, Sequence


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

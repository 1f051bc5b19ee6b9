"""Turns of phrase that messages and prose share."""

from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    """As in "1 card" and "3 cards"."""
    return f"{number} {thing}{'s' * (number != 1)}"


def listed(items: Iterable[object]) -> str:
    """As in "Ann, Bob and Cy". There must be at least one."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last

"""What players call the melds."""

from __future__ import annotations

_MULTIPLES = {2: "double", 3: "triple", 4: "quadruple"}
_AROUNDS = ("aces", "kings", "queens", "jacks")


def meld_title(name: str, count: int) -> str:
    """The heading for `count` of the meld with this key: "Double run", "Aces around"."""
    if name == "run_extra":
        return "Extra king or queen" if count == 1 else f"{count} extra kings or queens"
    words = f"{name} around" if name in _AROUNDS else name.replace("_", " ")
    return (words if count == 1 else f"{_MULTIPLES[count]} {words}").capitalize()

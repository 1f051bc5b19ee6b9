"""A hand's text as it was written and as it is read, and refusals that point into it."""

from __future__ import annotations

import unicodedata

from ..._support.errors import NotationError, quote
from ..._support.text import fold_character

MAX_TEXT = 10_000

_CONTEXT = 60  # characters shown on each side of a fault


class Source:
    """The written text, and its folded form. Positions count in the folded form."""

    def __init__(self, written: str) -> None:
        if len(written) > MAX_TEXT:
            raise NotationError(
                f"a hand's text is limited to {MAX_TEXT:,} characters, got {len(written):,}: {quote(written)}"
            )
        pieces = [fold_character(character) for character in written]
        self.written = written
        self.folded = "".join(pieces)
        self._origins = [index for index, piece in enumerate(pieces) for _ in piece]

    def excerpt(self, start: int, end: int) -> str:
        """What was written at these positions."""
        return self.written[self._origins[start] : self._origins[end - 1] + 1]

    def refuse(self, start: int, end: int, why: str) -> NotationError:
        """An error in three lines: a message that is complete by itself, the text, and an underline."""
        while start > 0 and _in_word(self.folded[start - 1]) and _in_word(self.folded[start]):
            start -= 1
        while end < len(self.folded) and _in_word(self.folded[end - 1]) and _in_word(self.folded[end]):
            end += 1
        fault = self.excerpt(start, end)
        first = self._origins[start]
        before, after = self.written[:first], self.written[first + len(fault) :]
        before = _shown(before if len(before) <= _CONTEXT else "..." + before[-_CONTEXT:])
        after = _shown(after if len(after) <= _CONTEXT else after[:_CONTEXT] + "...")
        marked = _shown(fault if len(fault) <= _CONTEXT else fault[:_CONTEXT] + "...")
        underline = " " * _width(before) + "^" * max(_width(marked), 1)
        line = (before + marked + after).rstrip()
        return NotationError(f"cannot read {quote(fault)}: {why}\n  {line}\n  {underline}")


def _in_word(character: str) -> bool:
    return character.isalnum() or character in "♠♥♦♣"


def _shown(text: str) -> str:
    """The text on one line, without control characters."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text if fold_character(c))


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))

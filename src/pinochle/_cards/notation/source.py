"""Text as it was written and as it is read, and refusals that point into it."""

from __future__ import annotations

import copy
import re
import unicodedata

from ..._support.errors import NotationError, quote
from ..._support.text import fold_character

MAX_TEXT = 10_000

_CONTEXT = 60  # characters shown on each side of a fault


class Source:
    """The written text, and its folded form. Positions count in the folded form, and spans in the written."""

    def __init__(self, written: str) -> None:
        if len(written) > MAX_TEXT:
            why = f"text is limited to {MAX_TEXT:,} characters, got {len(written):,}: {quote(written)}"
            raise NotationError(why, code="too_large", span=(0, len(written)))
        pieces = [fold_character(character) for character in written]
        self.written = written
        self.folded = "".join(pieces)
        self._origins = [index for index, piece in enumerate(pieces) for _ in piece]

    def part(self, start: int, end: int) -> Source:
        """These positions as a source of their own, whose refusals still point into the whole text."""
        part = copy.copy(self)
        part.folded, part._origins = self.folded[start:end], self._origins[start:end]
        return part

    def replace(self, pattern: str, replacement: str) -> None:
        """Read each match of the pattern as the replacement. Refusals still show what was written."""
        for match in reversed(list(re.finditer(pattern, self.folded))):
            start, end = match.span()
            origins = [self._origins[start]] * len(replacement)
            origins[1:] = [self._origins[end - 1]] * (len(replacement) - 1)
            self._origins[start:end] = origins
            self.folded = self.folded[:start] + replacement + self.folded[end:]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where these positions were written."""
        return (self._origins[start], self._origins[end - 1] + 1) if start < end else (0, len(self.written))

    def excerpt(self, start: int, end: int) -> str:
        """What was written at these positions."""
        return self.written[slice(*self.span(start, end))]

    def refuse(self, start: int, end: int, why: str, code: str | None = None) -> NotationError:
        """An error that points at the whole words in these positions."""
        folded = self.folded
        while start < end - 1 and folded[start].isspace():
            start += 1
        while start < end - 1 and folded[end - 1].isspace():
            end -= 1
        while 0 < start < end and _in_word(folded[start - 1]) and _in_word(folded[start]):
            start -= 1
        while start < end < len(folded) and _in_word(folded[end - 1]) and _in_word(folded[end]):
            end += 1
        return self.underline(self.span(start, end), why, code)

    def doubt(self, start: int, end: int, why: str) -> NotationError:
        """A refusal of words that have more than one reading."""
        return self.refuse(start, end, why, code="ambiguous")

    def underline(self, span: tuple[int, int], why: str, code: str | None = None) -> NotationError:
        """An error in three lines: a message that is complete by itself, the text, and an underline."""
        first, last = span
        before, fault, after = self.written[:first], self.written[first:last], self.written[last:]
        before = _shown(before if len(before) <= _CONTEXT else "..." + before[-_CONTEXT:])
        after = _shown(after if len(after) <= _CONTEXT else after[:_CONTEXT] + "...")
        marked = _shown(fault if len(fault) <= _CONTEXT else fault[:_CONTEXT] + "...")
        underline = " " * _width(before) + "^" * max(_width(marked), 1)
        line = (before + marked + after).rstrip()
        return NotationError(
            f"cannot read {quote(fault)}: {why}\n  {line}\n  {underline}", code=code, span=span
        )


def _in_word(character: str) -> bool:
    return character.isalnum() or character in "♠♥♦♣"


def _shown(text: str) -> str:
    """The text on one line, without control characters."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text if fold_character(c))


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))

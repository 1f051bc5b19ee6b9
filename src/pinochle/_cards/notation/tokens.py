"""What the lexer hands to the parser."""

from __future__ import annotations

import enum


class Kind(enum.Enum):
    RANK = enum.auto()
    SUIT = enum.auto()
    VOID = enum.auto()
    COUNT = enum.auto()


class Form(enum.Enum):
    LETTER = enum.auto()  # K, 10, S; or a count that is a bare digit
    SYMBOL = enum.auto()  # ♠
    NAME = enum.auto()  # king, spades, two
    PLURAL = enum.auto()  # kings
    PREFIX = enum.auto()  # 2x
    SUFFIX = enum.auto()  # x2
    LOOSE = enum.auto()  # (2), x 2, 2 x


SPELT_OUT = (Form.NAME, Form.PLURAL)


class Token:
    """One rank, suit, void or count.

    Tokens with the same `word` touch. Those of a `phrase` have no comma or "and" between them, and those
    of a `line` no line break, semicolon, full stop, bracket or quote.
    """

    def __init__(self, kind: Kind, value: int, form: Form, start: int, end: int) -> None:
        self.kind, self.value, self.form, self.start, self.end = kind, value, form, start, end
        self.word = self.phrase = self.line = 0
        self.dots = 0  # the number of dots before this token
        self.length: int | None = None  # of a suit, as in "Spades (3):"
        self.after_of = self.after_and = self.after_dash = self.before_dash = self.before_colon = False


def neighbours(tokens: list[Token], index: int) -> tuple[Token | None, Token | None]:
    """The tokens on each side, if they are in the same phrase."""
    phrase = tokens[index].phrase
    left = tokens[index - 1] if index > 0 and tokens[index - 1].phrase == phrase else None
    right = tokens[index + 1] if index + 1 < len(tokens) and tokens[index + 1].phrase == phrase else None
    return left, right

"""Lists and records written as JSON or as Python prints them.

Python's parser reads both. Its tree is walked here, since `ast.literal_eval` would silently drop a repeated
key or set member, and would not say where a faulty item stands.
"""

from __future__ import annotations

import ast
import itertools
import re
from typing import TypeVar

from ..._support.text import fold, fold_character
from .source import Source

MAX_DEPTH = 8

_START = re.compile(r"\s*[\w.]*[(\[{]")
# Without quotes, keys or a class's name, brackets are mere punctuation.
_SIGNS = re.compile(r"""["'=]|<\w+\.|\{.*:|hand\(""", re.DOTALL)
_ODD = re.compile("[^ -~]")
_ENUM = re.compile(r"<(\w+\.\w+): [^<>]{1,20}>")  # as Python prints a member: <Suit.CLUBS: 3>
_STRING = re.compile(r"""u?(["'])(?:(?!\1)[^\\]|\\[\\"'nrtuUx])*\1""")
# Outside strings: operators and keywords, which could nest the parser too deep, and a word that a digit
# starts, of which it would print a warning.
_CODE = re.compile(r"[^\w .,:=()\[\]{}]|\w +\w|lambda|\b[0-9][0-9.]*[^\W0-9]|[)\]}] *[(\[.]|\.\w+\.\w+\.")
_UNORDERED = ("hand", "set", "frozenset")
_WRAPPERS = ("card", "array", "str_", "counter", *_UNORDERED)


class Written:
    """A value that knows its `span` in the text."""

    span: tuple[int, int]


class Quoted(Written, str):
    """A string, with the span of what stands between its quotes."""


class Listed(Written, list[object]):
    """A list or a tuple."""


class Unordered(Listed):
    """The members of a set or a `Hand`, repeats included."""


class Keyed(Written, dict[str, object]):
    """A mapping, or a call with keywords."""


_Value = TypeVar("_Value", bound=Written)


def read_literal(source: Source) -> object:
    """The lists, dicts, strings and numbers that the text spells, or None if it is not a literal."""
    if not _START.match(source.folded) or not _SIGNS.search(source.folded):
        return None
    # Each step keeps every character in its place. The second undoes JSON's escape of a slash.
    text = _ODD.sub(_plain_mark, source.written).replace("\\/", " /")
    text = re.sub(r"(?<=[\w♠♥♦♣]') (?= *'\w)", ",", text)  # NumPy prints an array without commas
    text = _ENUM.sub(lambda member: f" {member[1]}".ljust(len(member[0])), text)
    outline = _STRING.sub("_", text)
    depths = itertools.accumulate(1 if mark in "([{" else -1 for mark in re.findall(r"[][(){}]", outline))
    if _CODE.search(outline) or max(depths, default=0) > MAX_DEPTH:
        return None
    try:
        line = f"({text})".encode()
        return _Walk(source, line).value(ast.parse(line, mode="eval").body)
    except (SyntaxError, UnicodeError):
        return None


def _plain_mark(odd: re.Match[str]) -> str:
    """Folds punctuation and spaces alone: the case of a card matters, and errors quote it as written."""
    character = odd[0]
    plain = fold_character(character).strip("\0 \t\n\r\f\v")
    return " " if not plain else plain if plain in "\"'()[]{}:=," else character


class _Walk:
    """Turns the tree of `line`, which is the source in brackets, into values."""

    def __init__(self, source: Source, line: bytes) -> None:
        self._source, self._line = source, line

    def value(self, node: ast.expr | None) -> object:
        match node:
            case ast.Constant(str() as text):
                if not text.isascii():  # JSON writes a playing card as two surrogates, which this joins.
                    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                return self._placed(Quoted(text), node, quotes=1)
            case ast.Constant(value):
                return value
            case ast.Name(name) | ast.Attribute(attr=name):
                return None if name == "null" else self._placed(Quoted(name), node)
            case ast.List(items) | ast.Tuple(items):
                return self._placed(Listed(map(self.value, items)), node)
            case ast.Set(items):
                return self._placed(Unordered(map(self.value, items)), node)
            case ast.Dict(keys, values):
                return self._keyed(node, list(map(self.value, keys)), values)
            case ast.Call(args=[], keywords=fields):
                return self._keyed(node, [field.arg for field in fields], [field.value for field in fields])
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [item]) if name.lower() in _WRAPPERS:
                inner = self.value(item)
                if name.lower() not in _UNORDERED:
                    return inner
                return self._placed(Unordered(inner if isinstance(inner, list) else [inner]), node)
        raise SyntaxError

    def _keyed(self, node: ast.expr, keys: list[object], values: list[ast.expr]) -> Keyed:
        record, seen = self._placed(Keyed(), node), set()
        for key, value in zip(keys, values, strict=True):
            if not isinstance(key, str):
                raise SyntaxError
            if fold(key) in seen:
                span = key.span if isinstance(key, Written) else record.span
                raise self._source.underline(span, "a key is repeated; give each one once")
            seen.add(fold(key))
            record[key] = self.value(value)
        return record

    def _placed(self, value: _Value, node: ast.expr, quotes: int = 0) -> _Value:
        # The parser counts bytes, and the line has a bracket more at each end.
        start = len(self._line[1 : node.col_offset].decode())
        end = len(self._line[1:-1][: (node.end_col_offset or 1) - 1].decode())
        value.span = start + quotes, end - quotes
        return value

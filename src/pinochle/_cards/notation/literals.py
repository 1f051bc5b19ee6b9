"""Lists and records as other programs print them: JSON, Python, JavaScript and the like.

`json` and `ast` would each read one dialect, and both silently drop a repeated key or set member.
"""

from __future__ import annotations

import re

from ..._support.text import fold, fold_character
from .source import Source

MAX_DEPTH = 8

_OPENS = r"(?:[A-Za-z_][\w.]*(?:[ ](?=\{))?)?[(\[{]"
_START = re.compile(rf"\s*{_OPENS}")
_SIGNS = re.compile(r"""["'=]|\{.*:|(?:Card|Hand|List)\(|<\w+\.\w+:""", re.DOTALL)
_ASSIGNED = re.compile(r"(?:\w+ )?(?:my_?)?(?:hand|cards) *= *", re.IGNORECASE)
_PIECE = re.compile(
    rf"""\s*(?:
        u?"(?P<double>(?:[^"\\]|\\.)*)" | u?'(?P<single>(?:[^'\\]|\\.)*)'
      | (?P<open>{_OPENS}) | (?P<close>[)\]}}]) | (?P<key>=>|[:=]) | (?P<comma>,)
      | <(?P<member>\w+\.\w+):[^>]*> | (?P<bare>[^"'()\[\]{{}}:=,\s][^"'()\[\]{{}}:=,]*)
    )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5})|x([0-9a-fA-F]{2})|([nrt\"'/]))")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_UNORDERED = ("hand", "counter", "set")
_WRAPPERS = ("card", "array", "deque", "list", "listof", "tuple", "str_", *_UNORDERED)


class Unordered(list[object]):
    """The members of a written set or `Hand`, repeats included."""


class _NotLiteralError(Exception):
    """The text is not a literal, so it will be read as an ordinary hand."""


def read_literal(source: Source) -> object:
    """The lists, dicts, strings and numbers that the text spells, or None if it is not a literal."""
    try:
        return _parse(source)
    except _NotLiteralError:
        return None


def _parse(source: Source) -> object:
    text = "".join(map(_plain_mark, source.written)).strip().removesuffix(";")
    if assigned := _ASSIGNED.match(text):
        text = text[assigned.end() :]
    # Without quotes, keys or a class's name, brackets are mere punctuation.
    if not _START.match(text) or not _SIGNS.search(text):
        raise _NotLiteralError
    stack = [_Container("[")]
    position = 0
    while position < len(text):
        piece = _PIECE.match(text, position)
        if not piece or not piece.lastgroup or len(stack) > MAX_DEPTH:
            raise _NotLiteralError
        kind, content, position = piece.lastgroup, piece[piece.lastgroup], piece.end()
        if kind == "open":
            stack.append(_Container(content))
        elif kind == "close":
            if len(stack) == 1:
                raise _NotLiteralError
            value = stack.pop().close(content, source)
            stack[-1].items.append(value)
        elif kind == "key":
            stack[-1].keys.append(len(stack[-1].items) - 1)
        elif kind in ("double", "single"):
            stack[-1].items.append(_unescape(content))
        elif kind != "comma":
            stack[-1].items.append(_bare(content.strip()))
    if len(stack) > 1 or stack[0].keys:
        raise _NotLiteralError
    return stack[0].items[0] if len(stack[0].items) == 1 else stack[0].items


def _plain_mark(character: str) -> str:
    """Folds punctuation alone: the case of a card matters, and errors quote it as written."""
    plain = fold_character(character)
    return character if plain.strip("\"'()[]{}:=,; \n") else plain


class _Container:
    def __init__(self, opening: str) -> None:
        self.name, self.bracket = opening[:-1].rpartition(".")[2].strip().lower(), opening[-1]
        self.items: list[object] = []
        self.keys: list[int] = []  # which items a colon or an equals sign follows

    def close(self, bracket: str, source: Source) -> object:
        if bracket != _CLOSERS[self.bracket]:
            raise _NotLiteralError
        if self.name == "array" and self.keys == [1]:  # NumPy adds the dtype
            return self.items[0]
        if self.keys:
            return self._record(source)
        if self.name and not self.name.endswith(_WRAPPERS):
            raise _NotLiteralError
        if self.name.endswith(_UNORDERED) and len(self.items) == 1 and not isinstance(self.items[0], dict):
            return Unordered(self.items[0] if isinstance(self.items[0], list) else self.items)
        if self.name and len(self.items) == 1:  # Card('AS')
            return self.items[0]
        return Unordered(self.items) if bracket == "}" else self.items

    def _record(self, source: Source) -> dict[str, object]:
        keys = [key for key in self.items[::2] if isinstance(key, str)]
        if self.keys != list(range(0, len(self.items), 2)) or len(self.items) != 2 * len(keys):
            raise _NotLiteralError
        if len(set(map(fold, keys))) < len(keys):
            raise source.refuse(0, len(source.folded), "a key is repeated; give each one once")
        return dict(zip(keys, self.items[1::2], strict=True))


def _bare(word: str) -> object:
    if word in ("null", "None"):
        return None
    return int(float(word)) if re.fullmatch(r"-?[0-9]{1,9}(?:\.0)?", word) else word


def _unescape(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1] or escape[2] or escape[3]
        return chr(int(code, 16)) if code else {"n": "\n", "r": "\r", "t": "\t"}.get(escape[4], escape[4])

    # JSON writes a playing card as two surrogates, which the round trip joins.
    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

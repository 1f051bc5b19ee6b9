"""Notes as text under headings, in the order in which they were written."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple, TypeVar

from ..._core import Hand
from ..._support.decoding import decode
from ..._support.errors import NotationError, PinochleError, RulesError, about, quote, suggest
from ..._support.text import fold, fold_character

T = TypeVar("T")
Span = tuple[int, int]

MAX_BYTES = 65_536
MAX_LINES = 2_000

_ONE_LINE = ("rules", "seat", "dealer", "bidder", "bid", "trump", "call", "partner", "turned")
_MANY_LINES = ("hand", "names", "totals", "widow", "gave", "got", "buried", "tabled")
_REPEATED = ("set", "bids", "meld", "play", "trick", "draw", "dix", "moon")
HEADINGS = (*_ONE_LINE, *_MANY_LINES, *_REPEATED)
_SYNONYMS = {
    **dict.fromkeys(("bidding", "auction"), "bids"),
    **dict.fromkeys(("plays", "played", "tricks"), "play"),
    **dict.fromkeys(("total", "score", "scores"), "totals"),
    "contract": "bid",
    "declarer": "bidder",
    "cards": "hand",
    "players": "names",
    "kitty": "widow",
    "trumps": "trump",
    "called": "call",
    "give": "gave",
    "received": "got",
    "melds": "meld",
    "bury": "buried",
    "drew": "draw",
}
_HEADING = re.compile(
    r"(?:--|[-*•] +)?(trick *[0-9]+(?= *[:=.)\t])[.)]?|[a-z]+\b)[ \t]*([:=]?)[,;]?", re.IGNORECASE
)
_OF_A_SEAT = re.compile(r"seat [0-9][\s:=]+\S", re.IGNORECASE)  # as in "seat 2: pass", which is no heading


class Entry(NamedTuple):
    heading: str
    text: str
    span: Span | None = None  # of its lines
    number: int | None = None  # the 2 of "trick 2:"


class Entries:
    """The lines of a text, and then `more` (heading, text) pairs, which add to them or replace them."""

    def __init__(self, text: str | bytes, more: Iterable[tuple[str, str]]) -> None:
        if not isinstance(text, str | bytes):
            raise TypeError(f"expected the notes as text, got {quote(text)}")
        self.in_order = _each_once(_read_text(text)) + _each_once(_read_pairs(more))

    def all(self, heading: str) -> list[str]:
        return [entry.text for entry in self.in_order if entry.heading == heading]

    def one(self, heading: str) -> str | None:
        return next(reversed(self.all(heading)), None)

    def read(self, heading: str, reader: Callable[[str], T]) -> T | None:
        """What the reader makes of the heading's text, if it has any."""
        text = self.one(heading)
        with self.about(heading), about(None, f"'{heading}'"):
            return None if text is None else reader(text)

    def refuse(self, headings: Iterable[str], why: str) -> None:
        for heading in filter(self.all, headings):
            raise RulesError(f"'{heading}' has no place here: {why}", code="contradiction", field=heading)

    def about(self, heading: str) -> AbstractContextManager[None]:
        return blaming(heading, self.span_of(heading))

    def span_of(self, heading: str | None) -> Span | None:
        """From the first line that counts under the heading to the last, unless `more` has a part in it."""
        entries = [entry for entry in self.in_order if entry.heading == heading]
        if not entries or entries[0].span is None or entries[-1].span is None:
            return None
        return entries[0].span[0], entries[-1].span[1]


@contextmanager
def blaming(heading: str | None, span: Span | None) -> Iterator[None]:
    """Place any error in the notes. The span that it came with is one within a heading's text."""
    try:
        yield
    except PinochleError as error:
        error.field, error.span = heading, span
        raise


def _read_pairs(pairs: Iterable[tuple[str, str]]) -> list[Entry]:
    entries, size = list[Entry](), 0
    for pair in pairs:
        if not isinstance(pair, tuple | list) or list(map(type, pair)) != [str, str]:
            raise TypeError(f"more must hold pairs of a heading and its text, got {quote(pair)}")
        if pair[0] not in HEADINGS:
            why = f"unknown heading {quote(pair[0])}; {suggest(pair[0], HEADINGS)}"
            raise NotationError(why, code="unknown_name", field="more")
        if (size := size + len(pair[1])) > MAX_BYTES or len(entries) == MAX_LINES:
            why = f"more is limited to {MAX_LINES:,} pairs and {MAX_BYTES:,} characters"
            raise PinochleError(why, code="too_large", field="more")
        entries.append(Entry(*pair))
    return entries


def _read_text(text: str | bytes) -> list[Entry]:
    with about("text", code="bad_file"):
        decoded = decode(text, "text" if isinstance(text, str) else "file", MAX_BYTES, PinochleError)
    entries, start = list[Entry](), 0
    lines = (text if isinstance(text, str) else decoded).splitlines(keepends=True)
    if sum(not line.isspace() for line in lines) > MAX_LINES:
        why = f"the notes are longer than the limit of {MAX_LINES:,} lines"
        raise PinochleError(why, code="too_large", field="text")
    for number, line in enumerate(lines, 1):
        span = start, start + len(line.rstrip())
        with blaming("text", span), about(None, f"line {number}"):
            _read_line(_plain(line), span, entries)
        start += len(line)
    # A heading with nothing under it is one that the deal has not reached.
    return [entry for entry in entries if entry.text.strip() or entry.heading in ("dix", "draw", "moon")]


def _plain(line: str) -> str:
    """The line without its comment, and with plain spaces and signs. Letter case is kept, for names."""
    line = "".join(each if each.isalpha() else fold_character(each) for each in line)
    line = re.sub(r"(?:^|\s)#.*", "", line).strip().removesuffix("\x1a")
    return "" if re.fullmatch(r"[-=_*]{3,}|[,;]+", line) else line


def _read_line(line: str, span: Span, entries: list[Entry]) -> None:
    if not line:
        return
    start = None if _OF_A_SEAT.match(line) else _HEADING.match(line)
    word = re.sub("[^a-z]", "", start[1].lower()) if start else ""
    heading, last = _SYNONYMS.get(word, word), entries[-1].heading if entries else None
    if start and heading in HEADINGS:
        # A spreadsheet saves a heading and its text as two cells, and pads the row with empty ones.
        text = unquoted(line[start.end() :].rstrip(",;" if start[0][-1] in ",;" else ""))
        number = re.search("[0-9]{1,9}", start[1])
        if word == "bid" and not re.fullmatch("[0-9]+", text):
            heading = "bids"
        entries.append(Entry(heading, text, span, int(number[0]) if number else None))
    elif last is None and is_cards(line):
        entries.append(Entry("hand", line, span))
    elif last is None and not (start and start[2] and suggest(word, HEADINGS).endswith("?")):
        return  # a title
    elif start and start[2] and last != "meld" and not (is_cards(line) or _is_player(word, entries)):
        why = f"unknown heading {quote(start[1])}; {suggest(word, HEADINGS)}"
        raise NotationError(why, code="unknown_name")
    elif last in _MANY_LINES:
        first = entries[-1].span or span
        entries[-1] = Entry(last, f"{entries[-1].text}\n{line}", (first[0], span[1]))
    elif last in _REPEATED:
        entries.append(Entry("play" if last in ("draw", "dix", "moon") else last, line, span))
    else:
        raise NotationError(
            f"expected a heading, as in 'trump: S', got {quote(line)}; a comment starts with #"
        )


def _is_player(word: str, entries: list[Entry]) -> bool:
    names = " ".join(entry.text for entry in entries if entry.heading == "names")
    return word in ("me", "you", "left", "across", "right", *re.findall(r"\w+", names.lower()))


def _each_once(entries: list[Entry]) -> list[Entry]:
    seen: dict[str, str] = {}
    for heading, text, span, _ in entries:
        if heading in seen and heading not in _REPEATED:
            twice = f"{quote(seen[heading])} and {quote(text)}"
            why = f"'{heading}' is given twice: {twice}"
            raise PinochleError(why, code="contradiction", field=heading, span=span)
        seen[heading] = text
    return entries


def unquoted(text: str) -> str:
    inner = re.fullmatch(r'"([^"]+)"', text := text.strip())
    return inner[1] if inner else text


def is_cards(text: str) -> bool:
    try:
        return bool(Hand(text))
    except NotationError:
        return False


def means_none(text: str) -> bool:
    return fold(text) in ("", "-", "none", "nothing", "nobody", "alone", "no", "no meld", "nil")

"""What the person has noted of the deal, as options or in a file: text under headings, in its order."""

from __future__ import annotations

import argparse
import os
import re
import sys
from dataclasses import dataclass
from typing import Any, NamedTuple

from ... import Hand, NotationError, PinochleError
from ..._support.decoding import decode
from ..._support.errors import quote, suggest
from ..._support.files import read_text
from ..._support.text import fold, fold_character
from ..options import file_name

MAX_BYTES = 65_536

# Each heading of a file is also an option. These are the option's placeholder and its help.
_HEADINGS = {
    "names": ("NAMES", 'the other players, from your left, such as "Ann Bob Cy"'),
    "seat": ("N", "your number (default: 0)"),
    "dealer": ("SEAT", "a name, a number, me, left, across or right"),
    "bids": ("TEXT", 'the auction from its start, such as "52 pass 54" or "Ann 52, Bob pass"'),
    "bidder": ("SEAT", "who has the contract; once trump is named, give this or the dealer"),
    "widow": ("CARDS", "once you have seen it"),
    "trump": ("SUIT", "S, H, D or C"),
    "call": ("CARD", "the card that the bidder called"),
    "partner": ("SEAT", "the bidder's, once announced, or none"),
    "gave": ("CARDS", "those that you passed"),
    "got": ("CARDS", "those that were passed to you"),
    "meld": ("CARDS", 'what the others laid down, from your left: "KH QH; none; QS JD", or Ann="KH QH"'),
    "buried": ("CARDS", "those that you buried"),
    "play": (
        "CARDS",
        "the cards played, in order; also moon, and with a stock meld CARDS, dix and draw CARD",
    ),
    "trick": ("CARDS", "the same for one trick, whose number of cards is checked"),
    "turned": ("CARD", "with a stock, the card that was first turned"),
    "tabled": ("CARDS", "with a stock, all that the other has laid down, in order; seldom needed"),
}
_IN_FILES = (*_HEADINGS, "hand", "rules", "set", "draw", "dix", "moon")
_SYNONYMS = {
    **dict.fromkeys(("bid", "bidding", "auction"), "bids"),
    **dict.fromkeys(("plays", "played", "tricks"), "play"),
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
_REPEATED = ("set", "bids", "meld", "play", "trick", "draw", "dix", "moon")
_BEYOND_ONE_LINE = ("hand", "names", "bids", "widow", "gave", "got", "buried", "tabled")
_HEADING = re.compile(
    r"(?:--|[-*•] +)?(trick *[0-9]+(?= *[:=.)\t])[.)]?|[a-z]+\b)[ \t]*([:=]?)", re.IGNORECASE
)


class Entry(NamedTuple):
    heading: str
    text: str
    number: int | None = None  # the 2 of "trick 2:"


@dataclass(frozen=True)
class Notes:
    entries: list[Entry]

    def all(self, heading: str) -> list[str]:
        return [entry.text for entry in self.entries if entry.heading == heading]

    def one(self, heading: str) -> str | None:
        """The last text under the heading, so that an option overrides a line of the file."""
        return next(reversed(self.all(heading)), None)


def add_headings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what has happened")
    for heading, (metavar, help) in _HEADINGS.items():
        flags = [f"--{heading}", *["-t"] * (heading == "trump")]
        words = "+" if heading in _REPEATED + _BEYOND_ONE_LINE else 1
        group.add_argument(*flags, metavar=metavar, help=help, nargs=words, action=_AddEntry)
        if others := [f"--{word}" for word, meant in _SYNONYMS.items() if meant == heading]:
            group.add_argument(*others, dest=heading, help=argparse.SUPPRESS, nargs=words, action=_AddEntry)
    group.add_argument("--hand", "--cards", dest="hand", help=argparse.SUPPRESS, nargs="+", action=_AddEntry)
    parser.set_defaults(entries=[])


class _AddEntry(argparse.Action):
    """Appends every option to one list, so that their order is kept."""

    def __call__(self, parser: object, args: argparse.Namespace, words: Any, flag: str | None = None) -> None:
        # `--meld KH QH` is one seat's meld, but `--meld "KH QH" none` is that of two seats.
        by_seat = self.dest == "meld" and any(" " in word or means_none(word) for word in words)
        args.entries = [*args.entries, Entry(self.dest, (";" if by_seat else " ").join(words))]


def notes_from(args: argparse.Namespace) -> Notes:
    """The file's entries, and then the options'."""
    file, hand = args.file, args.hand
    if file is None and len(hand) == 1 and _is_file_name(file_name(hand[0])):
        file, hand = file_name(hand[0]), []
    options = [*args.entries, *([Entry("hand", " ".join(hand))] if hand else [])]
    _check_once(options, "--{}")
    return Notes([*([] if file is None else _read_file(file)), *options])


def _is_file_name(word: str) -> bool:
    return word == "-" or os.path.isfile(word) or word.lower().endswith(".txt")


def _read_file(name: str) -> list[Entry]:
    if name == "-":
        text = decode(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input", MAX_BYTES, PinochleError)
    else:
        text = read_text(name, "file", MAX_BYTES, PinochleError)
    entries: list[Entry] = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            _read_line(_plain(line), entries)
        except PinochleError as cause:
            raise NotationError(f"in line {number}: {cause}") from None
    # A heading with nothing under it is one that the deal has not reached.
    entries = [entry for entry in entries if entry.text.strip() or entry.heading in ("dix", "draw", "moon")]
    _check_once(entries, "'{}'")
    return entries


def _plain(line: str) -> str:
    """The line without its comment, and with plain spaces and signs. Letter case is kept, for names."""
    line = "".join(each if each.isalpha() else fold_character(each) for each in line)
    return re.sub(r"(?:^|\s)#.*", "", line).strip()


def _read_line(line: str, entries: list[Entry]) -> None:
    if not line:
        return
    start = _HEADING.match(line)
    word = re.sub("[^a-z]", "", start[1].lower()) if start else ""
    heading, last = _SYNONYMS.get(word, word), entries[-1].heading if entries else None
    if start and heading in _IN_FILES:
        number = re.search("[0-9]{1,9}", start[1])
        entries.append(Entry(heading, unquoted(line[start.end() :]), int(number[0]) if number else None))
    elif start and start[2] and last != "meld" and not (is_cards(line) or _is_player(word, entries)):
        raise NotationError(f"unknown heading {quote(start[1])}; {suggest(word, _IN_FILES)}")
    elif last in _BEYOND_ONE_LINE:
        entries[-1] = Entry(last, f"{entries[-1].text}\n{line}")
    elif last in _REPEATED:
        entries.append(Entry(last if last in ("set", "meld", "trick") else "play", line))
    elif last is None and is_cards(line):
        entries.append(Entry("hand", line))
    else:
        raise NotationError(
            f"expected a heading, as in 'trump: S', got {quote(line)}; a comment starts with #"
        )


def _is_player(word: str, entries: list[Entry]) -> bool:
    names = re.findall(r"\w+", " ".join(Notes(entries).all("names")).lower())
    return word in ("me", "you", "left", "across", "right", *names)


def unquoted(text: str) -> str:
    inner = re.fullmatch(r'"([^"]+)"', text := text.strip())
    return inner[1] if inner else text


def is_cards(line: str) -> bool:
    try:
        Hand(line)
    except NotationError:
        return False
    return True


def _check_once(entries: list[Entry], form: str) -> None:
    seen: dict[str, str] = {}
    for heading, text, _ in entries:
        if heading in seen and heading not in _REPEATED:
            raise PinochleError(
                f"{form.format(heading)} is given twice: {quote(seen[heading])} and {quote(text)}"
            )
        seen[heading] = text


def means_none(text: str) -> bool:
    return fold(text) in ("", "-", "none", "nothing", "nobody", "alone", "no", "no meld", "nil")

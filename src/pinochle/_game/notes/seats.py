"""The seats at the table, by the words that people have for them."""

from __future__ import annotations

import re
from functools import cached_property

from ..._support.errors import PinochleError, quote
from ..._support.text import fold
from ..names import MAX_NAME
from .entries import Entries, is_cards, means_none

_OWN = ("me", "you", "i")


class Seats:
    """`own` is the person's seat, and `others` go round from their left."""

    def __init__(self, notes: Entries, players: int) -> None:
        self._words = {form.format(seat): seat for seat in range(players) for form in ("{}", "seat {}")}
        self._names: dict[int, str] = {}
        with notes.about("seat"):
            self.own = self.find(notes.one("seat") or "0", "your seat")
        self.others = [(self.own + step) % players for step in range(1, players)]
        self._words |= dict.fromkeys(_OWN, self.own)
        self._words |= {"left": self.others[0], "right": self.others[-1]}
        if players % 2 == 0:
            self._words["across"] = self.others[players // 2 - 1]
        if (names := notes.one("names")) is not None:
            with notes.about("names"):
                self._add_names(names)

    def _add_names(self, text: str) -> None:
        names = re.split(r"[,;\n]" if re.search("[,;]", text) else r"\s", text)
        names = [name.strip() for name in names if name.strip()]
        own = [place for place, name in enumerate(names) if fold(name) in _OWN]
        if len(own) == 1:  # the list includes "me", so start it from the next name
            names = names[own[0] + 1 :] + names[: own[0]]
        if len(names) != len(self.others):
            raise PinochleError(
                f"name the {len(self.others)} other players, from your left, "
                f"got {len(names)}: {quote(names)}",
                code="wrong_count",
            )
        for seat, name in zip(self.others, names, strict=True):
            if (
                fold(name) in self._words
                or means_none(name)
                or re.search("[:=]", name)
                or len(name) > MAX_NAME
            ):
                raise PinochleError(f"{quote(name)} cannot be a name: it is taken, too long, or holds : or =")
            self._words[fold(name)], self._names[seat] = seat, name

    def knows(self, word: str) -> bool:
        return fold(word) in self._words

    def find(self, word: str, role: str) -> int:
        if not self.knows(word):
            known = ", ".join(each for each in self._words if not each.startswith("seat "))
            raise PinochleError(f"{role} cannot be {quote(word)}: choose from {known}", code="unknown_name")
        return self._words[fold(word)]

    def parts(self, text: str) -> list[tuple[int | None, str]]:
        """The text cut at each seat that is named in it, as in "Ann 52, Bob: pass", with that seat."""
        first, *rest = re.split(self._label, text, flags=re.IGNORECASE)
        seats = [self.find(one or other, "a seat") for one, other in zip(rest[::3], rest[1::3], strict=True)]
        return [(None, first), *zip(seats, rest[2::3], strict=True)]

    @cached_property
    def _label(self) -> str:
        """A pattern for a seat that is named before its bid or its cards."""
        words = [*(word for word in self._words if not word.isdigit()), *self._names.values()]
        # A name that could be a card, such as JD, counts as a name only before a colon or an equals sign.
        plain = [word for word in words if not is_cards(word)]
        any_word, plain_word = (
            "|".join(map(re.escape, sorted(each, key=len, reverse=True))) for each in (words, plain)
        )
        return rf"(?<![^\s,;|/])(?:({any_word})\s*[:=]|({plain_word})(?=\s+(?!of\b)\S))"

    def name(self, seat: int) -> str:
        return "you" if seat == self.own else self._names.get(seat, f"seat {seat}")

    def in_message(self, message: str) -> str:
        """The message, with each "seat 2" replaced by that player's name."""

        def named(match: re.Match[str]) -> str:
            seat = int(match[1])
            return f"{match[0]} (you)" if seat == self.own else self._names.get(seat, match[0])

        return re.sub(r"\bseat ([0-9])\b", named, message)

"""A deal's figures, from flags and from answers to prompts."""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Mapping
from functools import partial
from typing import Any

from ..._cards.notation import read_trump
from ..._cards.suits import fold
from ..._game.scoring import DealScore, score_deal
from ..._game.sheet import ScoreSheet
from ..._ruleset.bids import least_bid
from ..._support.errors import PinochleError, quote
from ..prompts import ask, at_terminal

FIGURES = ("bidder", "partner", "bid", "trump", "conceded", "meld", "trick_points")

_NOBODY = ("", "-", "none", "nobody", "alone", "redeal")


def read_deal(sheet: ScoreSheet, flags: Mapping[str, Any], *, prompts: bool, stderr: bool) -> DealScore:
    """The score of the deal that the flags describe. With `prompts`, what they leave out is asked for."""
    entry = _Entry(sheet)
    if prompts and at_terminal():
        print("Ctrl-C leaves the sheet as it is.", file=sys.stderr)
    for name in FIGURES:
        if name in flags:
            entry.read(name, " ".join(flags[name]) if isinstance(flags[name], list) else flags[name])
        elif not entry.applies(name) or (name == "conceded" and "trick_points" in flags):
            continue
        elif prompts:
            try:
                ask(entry.question(name), partial(entry.read, name), stderr=stderr)
            except EOFError:
                raise PinochleError("the input ended before the deal did: nothing was added") from None
        elif name in ("bidder", "bid", "meld", "trick_points"):
            raise PinochleError(f"--{name.replace('_', '-')} is missing: give it, or use --add to be asked")
    return score_deal(**entry.figures, rules=sheet.rules)


def flags_for(score: DealScore) -> list[str]:
    """The flags that would add this deal."""
    if score.bidder is None:
        return ["--bidder", "none"]
    given = {"bidder": score.bidder, "partner": score.partner, "bid": score.bid, "trump": score.trump}
    words = [word for name, value in given.items() if value is not None for word in (f"--{name}", value)]
    ending = ["--conceded"] if score.conceded else ["--tricks", *score.trick_points]
    return list(map(str, [*words, "--meld", *score.meld, *ending]))


class _Entry:
    """The figures so far. Each is checked as it comes, so that a slip costs one answer and not the deal."""

    def __init__(self, sheet: ScoreSheet) -> None:
        self.rules, self.names = sheet.rules, sheet.names
        self.figures: dict[str, Any] = {}

    def applies(self, name: str) -> bool:
        if name == "bidder":
            return True
        if self.figures["bidder"] is None:
            return False
        if name == "partner":
            return self.rules.partner not in ("fixed", "none")
        return name != "trick_points" or not self.figures.get("conceded")

    def question(self, name: str) -> str:
        seats = ", ".join(self.names) or f"seats 0 to {self.rules.players - 1}"
        return {
            "bidder": f"Bidder ({seats}{'; none for a redeal' if self.rules.all_pass == 'redeal' else ''})",
            "partner": "Partner (Enter for none)",
            "bid": "Bid",
            "trump": "Trump (Enter to skip)",
            "conceded": "Conceded? (y/N)",
            "meld": f"Meld ({seats})",
            "trick_points": f"Trick points ({seats}; {self.rules.total_trick_points} in all)",
        }[name]

    def read(self, name: str, text: str) -> None:
        figures = {**self.figures, name: self._value(name, text.strip())}
        score_deal(**{**self._stand_ins(figures), **figures}, rules=self.rules)
        self.figures = figures

    def _stand_ins(self, figures: Mapping[str, Any]) -> dict[str, Any]:
        """Figures for the rest of a possible deal, so that `score_deal` can judge those that are known."""
        if figures["bidder"] is None:
            return {}
        rules = self.rules
        tricks = None if figures.get("conceded") else [rules.total_trick_points, *[0] * (rules.players - 1)]
        return {"bid": least_bid(rules), "meld": [0] * rules.players, "trick_points": tricks}

    def _value(self, name: str, text: str) -> object:
        if name == "bidder" and not text:
            raise PinochleError("the bidder is missing")
        if name in ("bidder", "partner"):
            return self._seat(text)
        if name == "bid":
            return _number("the bid", text)
        if name == "trump":
            return read_trump(text) if text else None
        return _yes(text) if name == "conceded" else _numbers(name.replace("_", " "), text)

    def _seat(self, text: str) -> int | None:
        """A seat by its player's name or its number, or None for nobody."""
        word = _spelling(text)
        seats = {seat for seat, name in enumerate(self.names) if name == text}
        seats = seats or {seat for seat, name in enumerate(self.names) if word and _spelling(name) == word}
        seats |= {seat for seat in range(self.rules.players) if word in (str(seat), f"seat {seat}")}
        if len(seats) > 1:
            raise PinochleError(f"{quote(text)} could be two players: write a seat, as in 'seat 0'")
        if not seats and word not in _NOBODY:
            names = f"{', '.join(self.names)} or " if self.names else ""
            last = self.rules.players - 1
            raise PinochleError(f"expected {names}a seat from 0 to {last}, got {quote(text)}")
        return min(seats, default=None)


def _spelling(name: str) -> str:
    """The same for a name in any letter case, whether its accents are joined to their letters or not."""
    return fold(unicodedata.normalize("NFC", name))


def _yes(text: str) -> bool:
    if fold(text) not in ("", "n", "no", "y", "yes"):
        raise PinochleError(f"expected yes or no, got {quote(text)}")
    return fold(text).startswith("y")


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", fold(text)):
        raise PinochleError(f"expected a whole number for {name}, got {quote(text)}")
    return int(fold(text))


def _numbers(name: str, text: str) -> list[int]:
    """Figures with spaces or commas between them."""
    # Where spaces part the figures, "1,500" is more likely one figure than two.
    if re.search(r"\d\s+\d", text) and (grouped := re.search(r"\d+,\d{3}\b", text)):
        raise PinochleError(f"{quote(grouped[0])} could be one figure or two: write it without the comma")
    words = re.split(r"\s*[,;]\s*|\s+", " ".join(text.strip("[]()").split()))
    return [_number(name, word) for word in words]

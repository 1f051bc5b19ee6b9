"""A deal's figures, from flags and from answers to prompts."""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Container, Mapping
from functools import partial
from typing import Any

from ... import Deal, DealScore, PinochleError, ScoreSheet, score_deal
from ..._support.errors import quote
from ..._support.text import fold
from ..prompts import ask, at_terminal
from ..scoreboard import team_names

FIGURES = ("bidder", "partner", "bid", "trump", "conceded", "moon", "meld", "trick_points", "tricks_won")

_NOBODY = ("", "-", "none", "nobody", "alone", "redeal", "misdeal")
_OF_A_CONTRACT = ("partner", "bid", "conceded", "moon")
_THE_REST = ("?", "-", "rest")
_PLUS = re.compile(r"(?<=\d)\+(?=\d)")
_AND = re.compile(r"\s*[&+/]\s*|\s+and\s+")


def read_deal(
    sheet: ScoreSheet, flags: Mapping[str, Any], *, prompts: bool, stderr: bool, kept: DealScore | None = None
) -> DealScore:
    """The score of the deal that the flags describe.

    What they leave out is taken from the `kept` deal, or with `prompts` is asked for.
    """
    entry, old = _Entry(sheet), _texts(kept, sheet) if kept else {}
    if prompts and at_terminal():
        print("Ctrl-C leaves the sheet as it is.", file=sys.stderr)
    for name in FIGURES:
        if name in flags and sheet.rules.stock and name in _OF_A_CONTRACT:
            raise PinochleError(f"--{name} has no place in a game with a stock: give --meld and --tricks")
        if name in flags:
            entry.read(name, " ".join(flags[name]) if isinstance(flags[name], list) else flags[name])
        elif name == "conceded" and flags.keys() & {"trick_points", "moon"}:
            continue
        elif name in old and entry.allows(name):
            entry.read(name, old[name])
        elif not entry.applies(name):
            continue
        elif prompts:
            try:
                ask(entry.question(name), partial(entry.read, name), stderr=stderr)
            except EOFError:
                raise PinochleError("the input ended before the deal did: nothing was added") from None
        elif name in ("bidder", "bid", "meld", "trick_points"):
            raise PinochleError(f"--{name.replace('_', '-')} is missing: give it, or use --add to be asked")
    return score_deal(**entry.figures, rules=sheet.rules)


def flags_for(score: DealScore, sheet: ScoreSheet) -> list[str]:
    """The flags that would add this deal."""
    words = []
    for name, text in _texts(score, sheet).items():
        flag = "--tricks" if name == "trick_points" else f"--{name.replace('_', '-')}"
        if name in ("bidder", "partner"):
            words += [flag, _name_for(text, sheet)]
        else:
            words += [flag] if name in ("conceded", "moon") else [flag, *text.split()]
    return words


def _name_for(seat: str, sheet: ScoreSheet) -> str:
    """The name of a seat that is given by number. The number stays if a shell could misread the name."""
    name = {str(number): name for number, name in enumerate(sheet.names)}.get(seat, "")
    return name if name.isalpha() else seat


def _texts(score: DealScore, sheet: ScoreSheet) -> dict[str, str]:
    """The deal's figures as they would be typed, without those that need not be."""
    if score.bidder is None and not sheet.rules.stock:
        return {"bidder": "none"}
    teams, texts = len(sheet.teams), {}
    for name in ("bidder", "partner", "bid", "trump"):
        if (value := getattr(score, name)) is not None and not (name == "partner" and teams):
            texts[name] = str(value)
    for name in ("meld",) if score.conceded else ("meld", "trick_points", "tricks_won"):
        if (figures := getattr(score, name)) is not None:
            texts[name] = " ".join(
                map(str, figures[:teams] if teams and not any(figures[teams:]) else figures)
            )
    return texts | {name: "yes" for name in ("conceded", "moon") if getattr(score, name)}


class _Entry:
    """The figures so far. Each is checked as it comes, so that a slip costs one answer and not the deal."""

    def __init__(self, sheet: ScoreSheet) -> None:
        self.sheet, self.rules, self.names = sheet, sheet.rules, sheet.names
        self.figures: dict[str, Any] = {"bidder": None}

    def applies(self, name: str) -> bool:
        """Whether the figure is worth asking for."""
        if self.rules.stock:
            return name in ("meld", "trick_points")
        if name == "bidder" or self.figures["bidder"] is None:
            return name == "bidder"
        if name == "partner":
            return self.rules.partner not in ("fixed", "none")
        is_played = not self.figures.get("conceded")
        if name == "moon":
            return is_played and self.rules.moon > 0
        if name == "tricks_won":
            return is_played and self._points_leave_a_doubt()
        return is_played or name != "trick_points"

    def allows(self, name: str) -> bool:
        """Whether the figure has a place in the deal, even if it would not be asked for."""
        return self.applies("trick_points" if name == "tricks_won" else name)

    def _points_leave_a_doubt(self) -> bool:
        """Whether it matters which sides won a trick, and their trick points do not tell."""
        rules, score = self.rules, score_deal(**self.figures, rules=self.rules)
        buried = rules.widow * max(rules.card_points.values(), default=0) * rules.meld_needs_trick
        return (score.moon or rules.meld_needs_trick) and any(
            sum(score.trick_points[seat] for seat in side) <= buried * (side == score.bidding_side)
            for side in score.sides
        )

    def question(self, name: str) -> str:
        rules = self.rules
        seats = ", ".join(self.names) or f"seats 0 to {rules.players - 1}"
        sides = ", ".join(team_names(self.sheet)) or seats
        redeal = "; none for a redeal" if rules.all_pass == "redeal" or rules.misdeal_nines else ""
        last = ", and the last may be left out" if self.sheet.teams or rules.stock else ""
        return {
            "bidder": f"Bidder ({seats}{redeal})",
            "partner": "Partner (Enter for none)",
            "bid": "Bid",
            "trump": "Trump (Enter to skip)",
            "conceded": "Conceded? (y/N)",
            "moon": "Moon declared? (y/N)",
            "meld": f"Meld ({sides})",
            "trick_points": f"Trick points ({sides}; {rules.total_trick_points} in all{last})",
            "tricks_won": f"Number of tricks won ({sides})",
        }[name]

    def read(self, name: str, text: str) -> None:
        figures = {**self.figures, name: self._value(name, text.strip())}
        score_deal(**{**self._stand_ins(figures), **figures}, rules=self.rules)
        self.figures = figures

    def _sides(self) -> int:
        """The number of sides if they are fixed, so that the last one's figure may be left out; else 0."""
        return self.rules.teams if self.rules.partner == "fixed" else 2 if self.rules.stock else 0

    def _stand_ins(self, figures: Mapping[str, Any]) -> dict[str, Any]:
        """Valid placeholders for the figures still to come, so that `score_deal` can check the others."""
        rules = self.rules
        if figures["bidder"] is None and not rules.stock:
            return {}
        tricks = None if figures.get("conceded") else [None, *[0] * (rules.players - 1)]
        bid = None if rules.stock else Deal(seed=0, rules=rules).legal_actions()[1].bid
        return {"bid": bid, "meld": [0] * rules.players, "trick_points": tricks}

    def _value(self, name: str, text: str) -> object:
        if name == "bidder" and not text:
            raise PinochleError("the bidder is missing")
        if name == "bidder" and self.rules.stock and self._seat(text) is not None:
            raise PinochleError("a game with a stock has no bidder: give --meld and --tricks")
        if name in ("bidder", "partner"):
            return self._seat(text)
        if name == "bid":
            return _number("the bid", text)
        if name == "trump":
            return text or None
        if name in ("conceded", "moon"):
            return _yes(text)
        figures = _numbers(name.replace("_", " "), text, () if name == "meld" else _THE_REST)
        return [*figures, None] if name != "meld" and len(figures) == self._sides() - 1 else figures

    def _seat(self, text: str) -> int | None:
        """A seat by its name or its number, or None for nobody.

        A team's name gives its lowest seat, and so does "Cy" for the team "Ann & Cy".
        """
        word = _spelling(text)
        seats = {seat for seat, name in enumerate(self.names) if name == text}
        seats = seats or {seat for seat, name in enumerate(self.names) if word and _spelling(name) == word}
        seats |= {seat for seat in range(self.rules.players) if word in (str(seat), f"seat {seat}")}
        if not seats and word not in _NOBODY and len(self.names) < self.rules.players:
            seats = {seat for seat, name in enumerate(self.names) if word in _AND.split(_spelling(name))}
        if len(seats) > 1:
            raise PinochleError(f"{quote(text)} could be two players: write a seat, as in 'seat 0'")
        if not seats and word not in _NOBODY:
            names = f"{', '.join(self.names)} or " if self.names else ""
            last = self.rules.players - 1
            raise PinochleError(f"expected {names}a seat from 0 to {last}, got {quote(text)}")
        return min(seats, default=None)


def _spelling(name: str) -> str:
    """The name in a form for comparing, which ignores letter case and how accents are encoded."""
    return fold(unicodedata.normalize("NFC", name))


def _yes(text: str) -> bool:
    if fold(text) not in ("", "n", "no", "y", "yes"):
        raise PinochleError(f"expected yes or no, got {quote(text)}")
    return fold(text).startswith("y")


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", fold(text)):
        raise PinochleError(f"expected a whole number for {name}, got {quote(text)}")
    return int(fold(text))


def _numbers(name: str, text: str, blanks: Container[str]) -> list[int | None]:
    """Figures with spaces or commas between them. One may be a sum, "10+14", and one of `blanks` is None."""
    # Where spaces part the figures, "1,500" is more likely one figure than two.
    if re.search(r"\d\s+\d", text) and (grouped := re.search(r"\d+,\d{3}\b", text)):
        raise PinochleError(f"{quote(grouped[0])} could be one figure or two: write it without the comma")
    text = " ".join(text.strip("[]()").split()).replace(" + ", "+")
    return [
        None if fold(word) in blanks else sum(_number(name, term) for term in _PLUS.split(word))
        for word in re.split(r"\s*[,;]\s*|\s+", text)
    ]

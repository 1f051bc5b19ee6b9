"""`ScoreEntry`: a deal's figures as a score keeper gives them, one at a time and as text."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from typing import Any, ClassVar

from .._core import sides_of
from .._ruleset.bids import least_contract
from .._support.errors import PinochleError, quote, suggest
from .._support.text import fold
from .names import seat_named
from .scoring import FIGURES, DealScore, score_deal
from .sheet import ScoreSheet

_NEEDED = ("bidder", "bid", "meld", "trick_points")
_OF_A_CONTRACT = ("bidder", "partner", "bid", "conceded", "moon")

_THE_REST = ("?", "-", "rest")
_PLUS = re.compile(r"(?<=\d)\+(?=\d)")


class ScoreEntry:
    """A deal on its way to a sheet. It knows which figure to ask for next, and checks each as it comes.

    Args:
        sheet: Gives the rules and the names. It is left unchanged.
        figures: Any arguments of `score_deal` that are known. Each may be text as a person would type it:
            a name for a seat, "yes", or "10+14 22" for meld.
        correcting: A deal whose other figures are kept, as far as they still have a place.

    >>> sheet = pn.ScoreSheet(rules="double-deck", names=["Us", "Them"])
    >>> entry = pn.ScoreEntry(sheet, {"bidder": "us", "bid": 55, "trump": None, "conceded": False})
    >>> entry.missing, entry.question
    ('meld', 'Meld (Us, Them)')
    >>> entry.answer("10+20 22")
    >>> entry.answer("28")
    >>> entry.missing, entry.score().points
    (None, (58, 44, 58, 44))
    >>> pn.ScoreEntry(sheet, {"bid": 60}, correcting=entry.score()).score().points
    (-60, 44, -60, 44)
    """

    FIGURES: ClassVar[tuple[str, ...]] = FIGURES

    def __init__(
        self,
        sheet: ScoreSheet,
        figures: Mapping[str, object] | None = None,
        *,
        correcting: DealScore | None = None,
    ) -> None:
        if not isinstance(sheet, ScoreSheet):
            raise TypeError(f"expected a ScoreSheet, got {quote(sheet)}")
        if not isinstance(correcting, DealScore | None):
            raise TypeError(f"correcting must be a DealScore, got {quote(correcting)}")
        self._sheet, self._rules, self._given = sheet, sheet.rules, dict(figures or {})
        for name in self._given:
            if name not in FIGURES:
                why = f"unknown figure {quote(name)}: {suggest(name, FIGURES)}"
                raise PinochleError(why, code="unknown_name", field="figures")
        self._kept = {} if correcting is None else correcting.figures
        if self._given.get("moon") or self._given.get("trick_points") is not None:
            self._kept["conceded"] = False
        self._to_come = list(FIGURES)
        self._figures: dict[str, Any] = {"bidder": None}

    @property
    def missing(self) -> str | None:
        """The next figure to ask for, or None if the deal is complete. A given one that is wrong raises."""
        while self._to_come:
            name = self._to_come[0]
            if name in self._given:
                self._take(name, self._given[name])
            elif name in self._kept and self._applies("trick_points" if name == "tricks_won" else name):
                self._take(name, self._kept[name])
            elif self._applies(name):
                return name
            else:
                del self._to_come[0]
        return None

    @property
    def question(self) -> str | None:
        """How to ask for the `missing` figure, with the order in which the seats or sides are wanted."""
        rules, sheet, name = self._rules, self._sheet, self.missing
        seats = ", ".join(sheet.names) or f"seats 0 to {rules.players - 1}"
        teams = sides = ", ".join(sheet.team_names) or seats
        if not sides_of(rules) and name in ("trick_points", "tricks_won"):
            sides = f"{self._labels(name)[0]}, then the defenders"
        redeal = "; none for a redeal" * (len(self._labels("bidder")) > rules.players)
        last = ", and the last may be left out" * (self._piles() == 2)
        return (
            name
            and {
                "bidder": f"Bidder ({seats}{redeal})",
                "partner": "Partner (Enter for none)",
                "bid": "Bid",
                "trump": "Trump (Enter to skip)",
                "conceded": "Conceded? (y/N)",
                "moon": "Moon declared? (y/N)",
                "meld": f"Meld ({teams})",
                "trick_points": f"Trick points ({sides}; {rules.total_trick_points} in all{last})",
                "tricks_won": f"Number of tricks won ({sides})",
            }[name]
        )

    def form(self) -> dict[str, tuple[str, ...]]:
        """To ask for everything at once: each figure that has a place, given those that are known.

        A list has a label for each of its numbers. A seat has each seat's name, and then one for None if that
        is allowed.

        >>> sheet = pn.ScoreSheet(names=["Ann", "Bob", "Cy", "Di", "Ed"])
        >>> form = pn.ScoreEntry(sheet, {"bidder": 3, "partner": 1}).form()
        >>> list(form)[:3], form["trick_points"]
        (['bidder', 'partner', 'bid'], ('Di + Bob', 'The defenders'))
        """
        trial, known, form = ScoreEntry(self._sheet), self._kept | self._given, {}
        while name := trial.missing:
            form[name] = trial._labels(name, known.get(name))
            try:
                trial.answer(known[name])
            except (KeyError, PinochleError):
                if name in ("trick_points", "tricks_won"):
                    break
                stand_ins = {"bidder": 0, "conceded": False, "moon": False} | trial._stand_ins(trial._figures)
                trial.answer(stand_ins.get(name))
        return form

    def _labels(self, name: str, known: object = None) -> tuple[str, ...]:
        rules, seats = self._rules, self._sheet.seat_names
        if name in ("bidder", "partner"):
            may_be_none = name == "partner" or rules.all_pass == "redeal" or rules.misdeal_nines > 0
            return seats + ("Nobody",) * may_be_none
        if name not in ("meld", "trick_points", "tricks_won"):
            return ()
        if isinstance(known, list | tuple) and len(known) == rules.players:
            return seats
        if name == "meld" or sides_of(rules):
            return self._sheet.team_names or seats
        bidders = (self._figures[role] for role in ("bidder", "partner"))
        return " + ".join(seats[seat] for seat in bidders if seat is not None), "The defenders"

    def answer(self, value: object) -> None:
        """Give the `missing` figure its `value`. If that is refused, the figure is still missing.

        >>> entry = pn.ScoreEntry(pn.ScoreSheet(names=["Ann", "Bob", "Cy", "Di", "Ed"]))
        >>> entry.answer("Cy")
        >>> entry.missing
        'partner'
        """
        if (name := self.missing) is None:
            raise PinochleError(f"no figure is missing, got {quote(value)}", field="value")
        self._take(name, value)

    def score(self) -> DealScore:
        """The deal's score. A missing partner, trump, concession, moon or count of tricks is taken as none.

        >>> pn.ScoreEntry(pn.ScoreSheet(), {"bidder": 0, "bid": 45}).score()
        Traceback (most recent call last):
        pinochle.PinochleError: meld is missing
        """
        while name := self.missing:
            if name in _NEEDED:
                raise PinochleError(f"{name} is missing", code="missing", field=name)
            self._take(name, False if name in ("conceded", "moon") else None)
        return score_deal(**self._figures, rules=self._rules)

    def _applies(self, name: str) -> bool:
        """Whether the figure is worth asking for, given those before it."""
        if self._rules.stock:
            return name in ("meld", "trick_points") or (name == "trump" and name in self._kept)
        if name == "bidder" or self._figures["bidder"] is None:
            return name == "bidder"
        if name == "partner":
            return not sides_of(self._rules)
        is_played = not self._figures.get("conceded")
        if name == "moon":
            return is_played and self._rules.moon > 0
        if name == "tricks_won":
            return is_played and self._points_leave_a_doubt()
        return is_played or name != "trick_points"

    def _points_leave_a_doubt(self) -> bool:
        """Whether it matters which sides won a trick, and their trick points do not tell."""
        rules, score = self._rules, score_deal(**self._figures, rules=self._rules)
        buried = rules.widow * max(rules.card_points.values(), default=0) * rules.meld_needs_trick
        return (score.moon or rules.meld_needs_trick) and any(
            sum(score.trick_points[seat] for seat in side) <= buried * (side == score.bidding_side)
            for side in score.sides
        )

    def _take(self, name: str, value: object) -> None:
        try:
            figure = self._read(name, value.strip()) if isinstance(value, str) else value
            if self._rules.stock and name in _OF_A_CONTRACT and figure is not None and figure is not False:
                why = f"a game with a stock has no {name}: give the meld and the trick points"
                raise PinochleError(why, code="contradiction")
            figures = {**self._figures, name: figure}
            score_deal(**{**self._stand_ins(figures), **figures}, rules=self._rules)
        except PinochleError as error:
            error.field, error.span = name, None
            raise
        self._figures = figures
        del self._to_come[0]

    def _stand_ins(self, figures: Mapping[str, Any]) -> dict[str, Any]:
        """Valid placeholders for the figures still to come, so that `score_deal` can check the others."""
        rules = self._rules
        if figures["bidder"] is None and not rules.stock:
            return {}
        tricks = None if figures.get("conceded") else [None, *[0] * (rules.players - 1)]
        bid = None if rules.stock else least_contract(rules)
        return {"bid": bid, "meld": [0] * rules.players, "trick_points": tricks}

    def _piles(self) -> int:
        return len(sides_of(self._rules)) or 2

    def _read(self, name: str, text: str) -> object:
        if name == "bidder" and not text:
            raise PinochleError("the bidder is missing", code="missing")
        if name in ("bidder", "partner"):
            return seat_named(text, self._sheet.names, self._rules)
        if name == "bid":
            return _number("the bid", text)
        if name == "trump":
            return text or None
        if name in ("conceded", "moon"):
            return _yes(text)
        figures = _numbers(name.replace("_", " "), text, () if name == "meld" else _THE_REST)
        # Among three or more who play alone, a short list is more likely a slip.
        may_omit = name != "meld" and (self._rules.partner != "none" or self._rules.stock)
        return [*figures, None] if may_omit and len(figures) == self._piles() - 1 else figures


def _yes(text: str) -> bool:
    if fold(text) not in ("", "n", "no", "y", "yes"):
        raise PinochleError(f"expected yes or no, got {quote(text)}", code="notation")
    return fold(text).startswith("y")


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", fold(text)):
        raise PinochleError(f"expected a whole number for {name}, got {quote(text)}", code="notation")
    return int(fold(text))


def _numbers(name: str, text: str, blanks: Container[str]) -> list[int | None]:
    """Figures with spaces or commas between them. One may be a sum, "10+14", and one of `blanks` is None."""
    text = " ".join(text.strip("[]()").split()).replace(" + ", "+")
    # Where spaces part the figures, "1,500" is more likely one figure than two.
    if re.search(r"\d \d", text) and (grouped := re.search(r"(?<!\d)\d+,\d{3}\b", text)):
        why = f"{quote(grouped[0])} could be one figure or two: write it without the comma"
        raise PinochleError(why, code="ambiguous")
    return [
        None if fold(word) in blanks else sum(_number(name, term) for term in _PLUS.split(word))
        for word in re.split(r" ?[,;] ?| ", text)
    ]

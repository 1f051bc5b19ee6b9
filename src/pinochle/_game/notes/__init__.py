"""Reads what a person has noted of a deal at a real table."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from ..._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from ..._support.errors import PinochleError
from ..transcript import Transcript
from .entries import HEADINGS, Entries
from .position import ContractDeal, StockDeal
from .seats import Seats

AnyView = TypeVar("AnyView")


def view_in_notes(
    text: str | bytes,
    rules: RulesLike | None,
    check: Callable[[Transcript], AnyView],
    more: Iterable[tuple[str, str]] = (),
    find_rules: Callable[[str], Rules] = Rules.named,
) -> tuple[AnyView, Seats, bool]:
    """The view that `check` makes of the notes, their seats, and whether they leave the dealer to a guess."""
    notes = Entries(text, more)
    if rules is None:
        rules = notes.read("rules", find_rules) or DEFAULT_RULES
    rules = resolve_rules(rules)
    with notes.about("set"):
        rules = rules.with_settings(*notes.all("set"))
    seats = Seats(notes, rules.players)
    try:
        deal = (StockDeal if rules.stock else ContractDeal)(notes, seats, rules)
        transcript = deal.transcript()
        try:
            return check(transcript), seats, not deal.clues
        except PinochleError as error:
            error.args, error.span = (seats.in_message(str(error)),), None
            error.field = {"melds": "tabled" if rules.stock else "meld"}.get(error.field or "", error.field)
            raise
    except PinochleError as error:
        error.field = error.field if error.field in HEADINGS else "text"
        error.span = error.span or notes.span_of(error.field)
        raise

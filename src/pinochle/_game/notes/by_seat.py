"""What is noted for each seat: the cards of its meld, and its total in the game."""

from __future__ import annotations

import re

from ..._core import Hand
from ..._ruleset import Rules
from ..._support.errors import NotationError, PinochleError, RulesError, about, quote
from ..._support.text import fold
from ..names import teams_of
from .entries import means_none, unquoted
from .seats import Seats


def read_totals(text: str, seats: Seats, rules: Rules) -> list[int]:
    """A figure for each seat or team, in order from seat 0 or after their names: "me 120, Ann -40"."""
    sides = teams_of(rules) or [(seat,) for seat in range(rules.players)]
    (_, unnamed), *named = seats.parts(text)
    figures = _figures(unnamed)
    if not named and len(figures) in (rules.players, len(sides)):
        return [figures[seat % len(figures)] for seat in range(rules.players)]
    by_side = [{each for seat, part in named if seat in side for each in _figures(part)} for side in sides]
    if figures or any(len(side) != 1 for side in by_side):
        raise RulesError(
            f"give one total for each of the {len(sides)} {'teams' if teams_of(rules) else 'players'}, "
            f'in order from seat 0 or as in "me 120, left -40"; got {quote(text)}',
            code="wrong_count",
        )
    return [min(by_side[seat % len(sides)]) for seat in range(rules.players)]


def _figures(text: str) -> list[int]:
    words = re.findall(r"[^\s,;|/]+", fold(text))
    for word in words:
        if not re.fullmatch("[-+]?(0|[1-9][0-9]{0,14})", word):
            raise NotationError(f"a total is a whole number, such as 1020 or -40, got {quote(word)}")
    return list(map(int, words))


def read_shown(texts: list[str], seats: Seats) -> list[Hand | None]:
    """The cards that each seat laid down. The writer's are None unless given. Empty if there are no texts."""
    parts = [part for text in texts for part in (text.strip(" ;") or "-").split(";")]
    labelled = [meld for part in parts for meld in _melds_in(part, seats)]
    if not parts:
        return []
    if all(seat is None for seat, _ in labelled):
        if len(parts) != len(seats.others):
            raise RulesError(
                f"give the meld of each of the {len(seats.others)} others and not your own, from your "
                f'left, as in "KH QH; none; ..."; got {len(parts)}: {quote(list(map(str.strip, parts)))}',
                code="wrong_count",
            )
        labelled = [(seat, cards) for seat, (_, cards) in zip(seats.others, labelled, strict=True)]
    melds: list[Hand | None] = [None] * (len(seats.others) + 1)
    for seat, cards in labelled:
        if seat is None:
            raise RulesError(f"say whose meld is {cards or 'none'}, as the other melds do", code="ambiguous")
        if melds[seat] is not None:
            raise RulesError(f"the meld of {seats.name(seat)} is given twice", code="contradiction")
        melds[seat] = cards
    for seat in seats.others:
        if melds[seat] is None:
            why = f"the meld of {seats.name(seat)} is missing: give its cards, or none"
            raise RulesError(why, code="missing")
    return melds


def _melds_in(text: str, seats: Seats) -> list[tuple[int | None, Hand]]:
    """One meld, or several that each follow a name, as bids may: "Ann KH QH, Bob none"."""
    # Names are looked for second, since a player called K must not take the king from "K Q of clubs".
    try:
        return [_labelled(text, seats)]
    except PinochleError:
        (_, before), *named = seats.parts(text)
        if before.strip() or not named:
            raise
    return [(seat, _labelled(cards.strip(" ,"), seats)[1]) for seat, cards in named]


def _labelled(text: str, seats: Seats) -> tuple[int | None, Hand]:
    """A meld, and its seat if that is written before it with a colon or an equals sign."""
    label, cards = ["", *re.split("[:=]", text, maxsplit=1)][-2:]
    if re.fullmatch(r"[0-9\s,]+", cards) and re.search("[1-9]", cards):
        why = f"give the cards of a meld and not its points, got {quote(text.strip())}"
        raise RulesError(why, code="notation")
    is_empty = means_none(cards) or cards.strip() == "0"
    if seats.knows(label):
        return seats.find(label, "a seat"), Hand("" if is_empty else unquoted(cards))
    try:
        with about("meld", "'meld'"):
            return None, Hand("" if is_empty and not label else text)
    except PinochleError:
        if label:
            seats.find(label.strip(), "the seat of a meld")
        raise

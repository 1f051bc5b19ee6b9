"""Deals whose cards the caller gives."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._cards.suits import Rank, Suit
from .._core import Card, unpack_rows
from .._game.deal import Deal
from .._ruleset import Rules
from .._support.errors import NotationError, PinochleError, RulesError, in_item, quote
from .._support.frames import is_frame
from . import _checks as checks
from ._frames import by_rows
from ._packing import HandsLike, as_packed, malformed_mask

_CARDS = [Card(rank, suit) for suit in Suit for rank in Rank]


@dataclass(frozen=True)
class GivenDeals:
    """Some of the caller's deals, from row `start` of an array of that `shape`. They are not yet checked."""

    piles: NDArray[np.uint32]  # for each deal, the seats' packed hands and then the widow
    stock: NDArray[np.uint8]
    shape: checks.Shape
    start: int = 0

    def part(self, rows: range) -> GivenDeals:
        cut = slice(rows.start, rows.stop)
        return replace(self, piles=self.piles[cut], stock=self.stock[cut], start=self.start + rows.start)

    def deal(self, row: int, dealer: int, rules: Rules) -> Deal:
        """That row as a `Deal`, or the error that says why it is none."""
        piles, stock = self.piles[row], self.stock[row].tolist()
        hands = unpack_rows(piles, piles.shape[1])
        try:
            if len(hands) < len(piles):
                raise NotationError(
                    malformed_mask(piles[len(hands)].tolist()),
                    field="widow" if len(hands) == rules.players else "hands",
                )
            if max(stock, default=0) >= len(_CARDS):
                place = stock.index(max(stock))
                raise NotationError(
                    f"a stock's cards are 0 to 23, and the one at index {place} is not", field="stock"
                )
            cards = [_CARDS[code] for code in stock]
            return Deal.from_hands(hands[:-1], hands[-1], dealer, stock=cards, rules=rules)
        except PinochleError as cause:
            raise in_item(cause, checks.row_name(self.start + row, self.shape)) from None


def given_deals(
    hands: HandsLike, widow: HandsLike | None, stock: ArrayLike | None, rules: Rules
) -> GivenDeals:
    """A copy of the cards, once the arrays' shapes fit each other and the rules."""
    held = as_packed(by_rows(hands, "hands") if is_frame(hands) else hands, "hands")  # a column for each seat
    if held.shape[-2:-1] != (rules.players,):
        raise RulesError(
            f"the {rules.name} rules need {rules.players} hands in each deal, so hands must have the shape "
            f"(..., {rules.players}, {held.shape[-1]}) once packed, got {held.shape}",
            code="wrong_count",
            field="hands",
        )
    shape = held.shape[:-2]
    aside, count = _widows(widow, shape, rules), math.prod(shape)
    piles = checks.allocate((count, rules.players + 1, max(held.shape[-1], aside.shape[-1])), np.uint32)
    piles.fill(0)
    for cards, target in (held, piles[:, :-1]), (aside, piles[:, -1:]):
        words = cards.shape[-1]
        target[..., :words] = checks.as_rows(cards, np.uint32, words).reshape(*target.shape[:2], words)
    return GivenDeals(piles, _stocks(stock, shape, rules), shape)


def _widows(widow: HandsLike | None, shape: checks.Shape, rules: Rules) -> NDArray[Any]:
    if widow is None:
        if rules.widow:
            why = f"the {rules.name} rules have a widow of {rules.widow}: give it as widow="
            raise RulesError(why, code="missing", field="widow")
        return np.zeros((*shape, 4), np.uint32)
    aside = as_packed(widow, "widow")
    _check_one_a_deal("widow", aside, shape)
    return aside


def _stocks(stock: ArrayLike | None, shape: checks.Shape, rules: Rules) -> NDArray[np.uint8]:
    if not rules.stock:
        if stock is not None and checks.as_array(stock, "stock").size:
            why = f"the {rules.name} rules have no stock, got {quote(stock)}"
            raise RulesError(why, code="contradiction", field="stock")
        return np.zeros((math.prod(shape), 0), np.uint8)
    if stock is None:
        why = f"the {rules.name} rules have a stock of {rules.stock}: give it as stock="
        raise RulesError(why, code="missing", field="stock")
    cards = checks.integers(stock, "stock", (rules.stock,))
    _check_one_a_deal("stock", cards, shape)
    return checks.as_rows(cards, np.uint8, rules.stock).copy()


def _check_one_a_deal(name: str, cards: NDArray[Any], shape: checks.Shape) -> None:
    if cards.shape[:-1] != shape:
        raise PinochleError(
            f"{name} must have a row for each deal, in the shape {(*shape, cards.shape[-1])}, "
            f"got {cards.shape}",
            code="wrong_count",
            field=name,
        )

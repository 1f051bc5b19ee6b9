"""Checks that a rule set's options can be played together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._support.errors import RulesError
from .bids import bid_ranges

if TYPE_CHECKING:
    from .rules import Rules


def check_combination(rules: Rules) -> None:
    """Raise RulesError if no deal could be played and scored under these options."""
    _check_seating(rules)
    _check_bids(rules)
    _check_melds(rules)
    if rules.min_trick_points > rules.total_trick_points:
        raise RulesError(
            f"min_trick_points = {rules.min_trick_points}, but a deal holds only {rules.total_trick_points}"
        )


def _check_seating(rules: Rules) -> None:
    if rules.hand_size < 1 or rules.hand_size * rules.players + rules.widow != rules.deck_size:
        even = rules.deck_size % rules.players
        raise RulesError(
            f"{rules.deck_size} cards less a widow of {rules.widow} do not make equal hands for "
            f"{rules.players} players: try widow = {even} or {even + rules.players}"
        )
    if rules.partner == "fixed" and rules.players % 2:
        raise RulesError(f"partner = 'fixed' needs an even number of players, got {rules.players}")
    if rules.passing > rules.hand_size:
        raise RulesError(f"passing = {rules.passing}, but a hand has only {rules.hand_size} cards")


def _check_bids(rules: Rules) -> None:
    for name in ("max_bid", "max_opening_bid"):
        if getattr(rules, name) < rules.min_bid:
            raise RulesError(f"{name} = {getattr(rules, name)} is below min_bid = {rules.min_bid}")
    if rules.bid_steps[0][0] > rules.min_bid:
        raise RulesError(f"bid_steps start at {rules.bid_steps[0][0]}, above min_bid = {rules.min_bid}")
    if not any(bids and bids[0] <= rules.max_opening_bid for bids in bid_ranges(rules)):
        raise RulesError(
            f"no opening bid from min_bid = {rules.min_bid} to {min(rules.max_opening_bid, rules.max_bid)} "
            f"is a multiple of its step in bid_steps = {rules.bid_steps}"
        )


def _check_melds(rules: Rules) -> None:
    rows = {f"melds.{key}": row for key, row in rules.melds.items()}
    for name, row in {**rows, "roundhouse_bonus": rules.roundhouse_bonus}.items():
        if len(row) < rules.copies:
            raise RulesError(f"{name} needs a value for each of {rules.copies} copies, got {list(row)}")
    if "K" not in rules.run_cards or "Q" not in rules.run_cards:
        raise RulesError(f"run_cards must include the king and the queen, got {rules.run_cards!r}")
    for name in ("run_cards", "roundhouse"):
        if "9" in getattr(rules, name) and not rules.nines:
            raise RulesError(f"{name} = {getattr(rules, name)!r} needs a deck with nines")

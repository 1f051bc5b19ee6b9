"""Checks that a rule set's options can be played together. Each refusal says what would fit."""

from __future__ import annotations

from .._support.errors import RulesError
from .bids import bid_ranges
from .options import OptionValues


def check_combination(rules: OptionValues) -> None:
    """Raise RulesError if no deal could be played and scored under these options."""
    if rules.stock or rules.players == 2:
        # The options that play no part with a stock may have any values.
        _check_stock(rules)
        _check_teams(rules)
        _check_melds(rules)
        return
    _check_hands(rules)
    _check_teams(rules)
    _check_bids(rules)
    _check_misdeal(rules)
    _check_scoring(rules)
    _check_melds(rules)
    _check_row(rules, "roundhouse_bonus", rules.roundhouse_bonus)
    _check_ranks(rules, "roundhouse", rules.roundhouse)
    if rules.min_trick_points > rules.total_trick_points:
        raise RulesError(
            f"min_trick_points = {rules.min_trick_points}, but a deal holds only {rules.total_trick_points}",
            field="min_trick_points",
        )


def _check_stock(rules: OptionValues) -> None:
    if not rules.stock:
        raise RulesError("two players need a stock: start from the 'two-handed' preset", field="stock")
    needed = {"players": 2, "partner": "none", "widow": 0, "passing": 0}
    wrong = [f"{name} = {value!r}" for name, value in needed.items() if getattr(rules, name) != value]
    if wrong:
        hint = "" if rules.players == 2 else "; the presets for more players have no stock"
        raise RulesError(
            f"stock = {rules.stock} needs {' and '.join(wrong)}, as in 'two-handed'{hint}", field="stock"
        )
    if rules.stock % 2 or rules.hand_size < 1:
        raise RulesError(
            f"stock = {rules.stock} must be an even number below the deck's {rules.deck_size} cards: "
            f"try stock = {rules.deck_size // 2}",
            field="stock",
        )
    # A meld is announced by its cards alone.
    if rules.run_cards == "KQ":
        raise RulesError(
            "with a stock, run_cards = 'KQ' could not be told from a royal marriage: add a rank",
            field="run_cards",
        )


def _check_hands(rules: OptionValues) -> None:
    if not _deals_evenly(rules, rules.deck_size):
        even = rules.deck_size % rules.players
        fits = [f"widow = {even} or {even + rules.players}", *_other_decks(rules)]
        raise RulesError(
            f"{rules.deck_size} cards less a widow of {rules.widow} do not make equal hands for "
            f"{rules.players} players: try {', or '.join(fits)}",
            field="players",
        )
    if rules.passing > rules.hand_size:
        raise RulesError(
            f"passing = {rules.passing}, but a hand has only {rules.hand_size} cards", field="passing"
        )


def _deals_evenly(rules: OptionValues, cards: int) -> bool:
    return cards > rules.widow and (cards - rules.widow) % rules.players == 0


def _other_decks(rules: OptionValues) -> list[str]:
    """Each change of one option to the deck that deals evenly, and that the meld table can score."""
    most = min(map(len, (*rules.melds.values(), rules.roundhouse_bonus)))
    pack = rules.deck_size // rules.copies
    decks = {f"nines = {str(not rules.nines).lower()}": (20 if rules.nines else 24) * rules.copies}
    decks |= {f"copies = {copies}": pack * copies for copies in range(2, most + 1)}
    return [f"{change} ({cards} cards)" for change, cards in decks.items() if _deals_evenly(rules, cards)]


def _check_teams(rules: OptionValues) -> None:
    if rules.partner != "fixed":
        if rules.teams != 2:
            raise RulesError(
                f"teams = {rules.teams} needs partner = 'fixed', got {rules.partner!r}", field="teams"
            )
        return
    possible = [teams for teams in range(2, rules.players) if rules.players % teams == 0]
    if not possible:
        raise RulesError(
            f"partner = 'fixed' needs an even number of players, got {rules.players}: "
            "try partner = 'first-ace', 'called-left' or 'none'",
            field="partner",
        )
    if rules.teams not in possible:
        raise RulesError(
            f"{rules.players} players do not make {rules.teams} equal teams of two or more: "
            f"try teams = {' or '.join(map(str, possible))}",
            field="teams",
        )


def _check_bids(rules: OptionValues) -> None:
    low = [name for name in ("max_bid", "max_opening_bid") if getattr(rules, name) < rules.min_bid]
    if low:
        raise RulesError(
            f"{low[0]} = {getattr(rules, low[0])} is below min_bid = {rules.min_bid}: "
            f"raise {' and '.join(low)} to at least {rules.min_bid}, or lower min_bid",
            field=low[0],
        )
    if rules.stuck_bid > rules.min_bid:
        raise RulesError(
            f"stuck_bid = {rules.stuck_bid} is above min_bid = {rules.min_bid}: "
            "lower it, or use 0 for the same as min_bid",
            field="stuck_bid",
        )
    if rules.bid_steps[0][0] > rules.min_bid:
        raise RulesError(
            f"bid_steps start at {rules.bid_steps[0][0]}, above min_bid = {rules.min_bid}: start them at 0",
            field="bid_steps",
        )
    if not any(bids and bids[0] <= rules.max_opening_bid for bids in bid_ranges(rules)):
        raise RulesError(
            f"no opening bid from min_bid = {rules.min_bid} to {min(rules.max_opening_bid, rules.max_bid)} "
            f"is a multiple of its step in bid_steps = {rules.bid_steps}",
            field="bid_steps",
        )


def _check_misdeal(rules: OptionValues) -> None:
    if rules.misdeal_nines and not rules.nines:
        raise RulesError(
            f"misdeal_nines = {rules.misdeal_nines} needs a deck with nines", field="misdeal_nines"
        )
    most = min(4 * rules.copies, rules.hand_size)
    if rules.misdeal_nines > most:
        raise RulesError(
            f"misdeal_nines = {rules.misdeal_nines}, but a hand holds at most {most} nines",
            field="misdeal_nines",
        )


def _check_scoring(rules: OptionValues) -> None:
    for name in ("moon_wins", "moon_spares_meld"):
        if getattr(rules, name) and not rules.moon:
            raise RulesError(f"{name} needs a moon: set the option moon to what it scores", field=name)
    if rules.trump_needs_marriage and rules.no_marriage_meld and not rules.concede_meld:
        raise RulesError(
            "no_marriage_meld counts meld when the bidder must concede, but concede_meld = false counts none "
            "in a conceded deal: change one of them",
            field="concede_meld",
        )


def _check_melds(rules: OptionValues) -> None:
    for key, row in rules.melds.items():
        _check_row(rules, f"melds.{key}", row)
    if "K" not in rules.run_cards or "Q" not in rules.run_cards:
        raise RulesError(
            f"run_cards must include the king and the queen, got {rules.run_cards!r}", field="run_cards"
        )
    _check_ranks(rules, "run_cards", rules.run_cards)


def _check_row(rules: OptionValues, name: str, row: tuple[int, ...]) -> None:
    if len(row) < rules.copies:
        hint = ": add values, or start from the 'triple-deck' preset, which has six" * (rules.copies > 4)
        raise RulesError(
            f"{name} needs a value for each of {rules.copies} copies, got {list(row)}{hint}",
            field=name.partition(".")[0],
        )


def _check_ranks(rules: OptionValues, name: str, ranks: str) -> None:
    if "9" in ranks and not rules.nines:
        raise RulesError(f"{name} = {ranks!r} needs a deck with nines", field=name)

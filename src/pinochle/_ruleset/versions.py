"""The options that older records and rule files lack, with the values that leave their games as they were."""

from __future__ import annotations

from collections.abc import Mapping

from .bids import allows_meld_bids, bid_ranges
from .values import OptionValues

# By the version of the records that first had them.
ADDED: Mapping[int, Mapping[str, object]] = {
    2: {
        "stock": 0,
        "stuck_bid": 0,
        "misdeal_nines": 0,
        "no_marriage_meld": False,
        "concede_bonus": 0,
        "teams": 2,
        "meld_upgrade": "full",
        "lead_trump": False,
        "round_up_from": 0,
        "meld_needs_trick": False,
        "moon": 0,
        "moon_adds": False,
        "moon_penalty": 0,
        "must_bid_to_win": False,
        "game_deals": 0,
        "mercy": 0,
    },
    3: {
        "meld_bids": 0,  # but see `implied_meld_bids`
        "set_penalty": 100,
        "set_share": 0,
        "set_bonus": 0,
        "concede_meld": True,
        "moon_spares_meld": False,
        "moon_wins": False,
        "play_on_ties": False,
        "win_by_lead": 0,
    },
}


def added_since(version: int) -> dict[str, object]:
    return {name: value for later in ADDED if later > version for name, value in ADDED[later].items()}


def implied_meld_bids(rules: OptionValues) -> int:
    """Before it was an option, partners who passed no cards and bid from 50 by ones had meld bids."""
    if not allows_meld_bids(rules) or rules.passing or rules.min_bid != 50:
        return 0
    first = next(bids for bids in bid_ranges(rules) if bids)
    return 50 if first.step == 1 and first[-1] >= 59 else 0

"""The bids that a rule set allows, whatever has been said at the table."""

from __future__ import annotations

from .._support.checks import whole
from .._support.errors import RulesError
from .options import OptionValues


def bid_ranges(rules: OptionValues) -> list[range]:
    """Every bid that may be spoken, as one rising range for each step. Some may be empty."""
    ends = [start for start, _ in rules.bid_steps[1:]] + [rules.max_bid + 1]
    return [
        range(-(-max(start, rules.min_bid) // step) * step, min(end, rules.max_bid + 1), step)
        for (start, step), end in zip(rules.bid_steps, ends, strict=True)
    ]


def least_bid(rules: OptionValues) -> int:
    """The lowest bid that may be spoken. The rules must have an auction."""
    return next(bids[0] for bids in bid_ranges(rules) if bids)


def greatest_bid_to(rules: OptionValues, amount: int) -> int | None:
    """The highest bid of `amount` or less that an auction can reach."""
    affordable = (range(bids.start, min(bids.stop, amount + 1), bids.step) for bids in bid_ranges(rules))
    return max((bids[-1] for bids in affordable if bids), default=None)


def step_at(rules: OptionValues, amount: float) -> tuple[int, int]:
    """The pair of `bid_steps` that is in force at that amount. Below them all, it is the first."""
    return max((pair for pair in rules.bid_steps if pair[0] <= amount), default=rules.bid_steps[0])


def allows_meld_bids(rules: OptionValues) -> bool:
    return rules.partner == "fixed" and rules.auction == "open"


def has_meld_bids(rules: OptionValues) -> bool:
    """Whether the option is set, and some bid above the least can show meld by it."""
    if not rules.meld_bids or not allows_meld_bids(rules):
        return False
    bids = _ten_steps_from(rules, rules.meld_bids)
    return bids[-1] > max(bids[0], least_bid(rules))


def counted_meld_bids(rules: OptionValues) -> range:
    """The figure that openings count from, and the steps above it at which a first bid shows meld.

    At a table without meld bids, a player who is told to make them counts from the least bid.
    """
    return _ten_steps_from(rules, rules.meld_bids if has_meld_bids(rules) else least_bid(rules))


def implied_meld_bids(rules: OptionValues) -> int:
    """Before it was an option, partners who passed no cards and bid from 50 by ones had meld bids."""
    if not allows_meld_bids(rules) or rules.passing or rules.min_bid != 50:
        return 0
    first = next(bids for bids in bid_ranges(rules) if bids)
    return 50 if first.step == 1 and first[-1] >= 59 else 0


def _ten_steps_from(rules: OptionValues, figure: int) -> range:
    """Fewer, if the step changes or the bids end before that."""
    _, step = step_at(rules, figure)
    first = figure - figure % step
    ends = [start for start, _ in rules.bid_steps[1:] if start > figure]
    return range(first, min(first + 10 * step, max(rules.max_bid, first) + 1, *ends), step)


def stuck_contract(rules: OptionValues) -> int | None:
    """What the dealer must take when all pass, or None if the cards are dealt again."""
    return (rules.stuck_bid or rules.min_bid) if rules.all_pass == "dealer" else None


def check_has_contract(rules: OptionValues) -> None:
    if rules.stock:
        why = "this game is played with a stock, and has no auction and no contract"
        raise RulesError(why, code="contradiction", field="rules")


def least_contract(rules: OptionValues) -> int:
    """The lowest contract, whether spoken or forced on the dealer. With a stock there is none."""
    check_has_contract(rules)
    return stuck_contract(rules) or least_bid(rules)


def checked_contract(rules: OptionValues, bid: int) -> int:
    """The bid, if it can be spoken or be forced on the dealer."""
    bid = whole("bid", bid, min(least_contract(rules), rules.min_bid), rules.max_bid, RulesError)
    if bid == stuck_contract(rules) or any(bid in bids for bids in bid_ranges(rules)):
        return bid
    if bid < rules.min_bid:
        cause = f"bids start at {least_bid(rules)}, and a stuck dealer's contract is {rules.stuck_bid}"
    else:
        cause = step_rule(rules, bid)
    raise RulesError(f"{bid} cannot be bid: {cause}", code="out_of_range", field="bid")


def step_rule(rules: OptionValues, bid: int) -> str:
    """The step in force at a bid, in words."""
    start, step = step_at(rules, bid)
    return f"bids{f' from {start}' if start else ''} are multiples of {step}"

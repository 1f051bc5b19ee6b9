"""Notes on minimums that are legal but hard to reach, as when a preset is given more players."""

from __future__ import annotations

from collections import Counter
from itertools import product
from math import comb

from .bids import least_bid, step_at
from .options import OptionValues


def notes(rules: OptionValues) -> tuple[str, ...]:
    """A sentence for each minimum that is high beside what an average bidding side holds."""
    if rules.stock:
        return ()
    meld, tricks = _average_bidding_side(rules)
    found = []

    def note(name: str, average: str, fitting: int) -> None:
        if fitting < getattr(rules, name):
            found.append(
                f"{name} = {getattr(rules, name)} is high for {rules.players} hands of {rules.hand_size}, "
                f"where a side with average cards has about {average}: try {name} = {fitting}"
            )

    # The thresholds are set so that no preset gets a note. As shares of an average side's figures, the
    # presets reach 1.03 for the least bid, 0.58 for min_meld and 0.8 for min_trick_points.
    if least_bid(rules) > 1.25 * (meld + tricks):
        note("min_bid", f"{meld + tricks:.0f} points", _on_a_step(rules, 0.9 * (meld + tricks)))
    if rules.min_meld > 0.9 * meld:
        note("min_meld", f"{meld:.0f} in meld", round(0.5 * meld))
    if rules.min_trick_points > 1.1 * tricks:
        note("min_trick_points", f"{tricks:.0f} in tricks", round(0.8 * tricks))
    return tuple(found)


def _on_a_step(rules: OptionValues, amount: float) -> int:
    _, step = step_at(rules, amount)
    return step * max(1, round(amount / step))


def _average_bidding_side(rules: OptionValues) -> tuple[float, float]:
    """Roughly its meld and its even share of the trick points, if cards and trump were drawn blind."""
    seats = {"none": 1, "fixed": rules.players // rules.teams}.get(rules.partner, 2)
    seen = rules.hand_size + rules.widow + rules.passing * (seats > 1)
    meld = _average_meld(rules, seen) + (seats - 1) * _average_meld(rules, rules.hand_size)
    return meld, rules.total_trick_points * seats / rules.players


def _average_meld(rules: OptionValues, cards: int) -> float:
    """The mean meld in so many random cards. It is rough: a run's king and queen count as a marriage too."""
    sizes = {"run": len(rules.run_cards), "royal_marriage": 2, "marriage": 2, "pinochle": 2, "dix": 1}
    times = {"marriage": 3, "dix": int(rules.nines)}
    return sum(
        times.get(name, 1) * (points - fewer) * _chance(rules, cards, sizes.get(name, 4), count)
        for name, row in rules.melds.items()
        for count, fewer, points in zip(range(1, rules.copies + 1), (0, *row), row, strict=False)
    )


def _chance(rules: OptionValues, cards: int, kinds: int, count: int) -> float:
    """The chance that so many random `cards` hold at least `count` copies of each of `kinds` given cards."""
    ways = Counter({0: 1})  # by the number of cards of those kinds
    for _ in range(kinds):
        before, ways = ways, Counter()
        for held, copies in product(before, range(count, rules.copies + 1)):
            ways[held + copies] += before[held] * comb(rules.copies, copies)
    others = rules.deck_size - kinds * rules.copies
    hands = sum(ways[held] * comb(others, cards - held) for held in ways if held <= cards)
    return hands / comb(rules.deck_size, cards)

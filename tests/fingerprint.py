"""Prints a hash of each kind of seeded result, which must be the same on every path and every system."""

import hashlib
import random

import numpy as np
from generators import finished_deal, random_rules, random_stock_rules, rich_hand

import pinochle as pn
from pinochle import batch
from pinochle.players import LearnedPlayer, RandomPlayer, RulePlayer, compare

SEEDED = {"seed": 3, "threads": 1}
# More than the widest path has lanes, and no multiple of any width.
ROWS = 41


def scoring(rng, rules):
    hands = [pn.Hand(rich_hand(rng, rules)) for _ in range(ROWS)]
    packed = batch.pack(hands, rules=rules)
    yield "deal", batch.deal(ROWS, rules=rules, **SEEDED).hands
    yield "meld", batch.meld_points(packed, "H", rules=rules)
    yield "meld by row", batch.meld_points(packed, np.arange(ROWS) % 5 - 1, rules=rules)
    yield "meld by trump", batch.meld_points_by_trump(packed, rules=rules)
    yield "itemised", [pn.score_meld(hand, "D", rules=rules).to_dict() for hand in hands[:5]]
    yield "refereed", finished_deal(rng, rules).view(0).to_dict()


def playing(rules):
    mixed = [LearnedPlayer(slip=0.2, seed=1), RandomPlayer(seed=2), RulePlayer()] * 3
    tables = {
        "rule": RulePlayer(),
        "learned": LearnedPlayer(),
        "quick": LearnedPlayer(quick=True),
        "mixed": mixed,
    }
    for name, players in tables.items():
        seated = players[: rules.players] if players is mixed else players
        yield f"{name} players", batch.play(ROWS, players=seated, rules=rules, **SEEDED)
    yield "duplicate", compare(LearnedPlayer(), RulePlayer(), ROWS, rules=rules, **SEEDED).mean


def analysing(rules):
    deal, player = pn.Deal(seed=5, rules=rules), LearnedPlayer()
    while not deal.is_over:
        view, number = deal.view(deal.turn), len(deal.actions)
        if number == 1 and deal.phase == "auction":
            yield "strength", pn.hand_strength(view, ROWS, **SEEDED).to_dict()
        if number % 20 == 2:
            advice = pn.advise(view, effort=100, **SEEDED)
            yield f"advice {number}", [(each.action, each.value.mean) for each in advice]
        deal.apply(player.act(view))


def results():
    rng = random.Random(1)
    house_rules = [*(random_rules(rng) for _ in range(16)), random_stock_rules(rng)]
    for number, rules in enumerate([*map(pn.Rules.named, pn.Rules.presets()), *house_rules]):
        analyses = analysing(rules) if number < len(pn.Rules.presets()) + 3 else ()
        for name, result in (*scoring(rng, rules), *playing(rules), *analyses):
            yield f"rule set {number}, {name}", result
    yield "winners", batch.trick_winners(np.random.default_rng(1).integers(0, 24, (999, 4)), "H")


if __name__ == "__main__":
    for name, result in results():
        data = result.tobytes() if isinstance(result, np.ndarray) else ascii(result).encode()
        print(f"{name}: {hashlib.sha256(data).hexdigest()[:16]}")

"""Random house rules to train under, so that the net learns the options and not the presets."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

import pinochle as pn

T = TypeVar("T")

_MELDS = ("run", "royal_marriage", "marriage", "pinochle", "aces", "kings", "queens", "jacks", "dix")
_OPTIONS: dict[str, Sequence[object]] = {
    "widow_shown": (False, True),
    "trump_before_widow": (False, True),
    "auction": ("open", "open", "one-round"),
    "all_pass": ("dealer", "redeal"),
    "trump_needs_marriage": (False, False, True),
    "no_marriage_meld": (False, True),
    "run_marriage": ("used", "shared", "counted"),
    "bury": ("any", "unmelded"),
    "follow": ("suit", "suit", "suit-or-trump"),
    "must_trump": (False, True),
    "must_head": ("never", "trump-lead", "trump", "always", "even-if-trumped"),
    "lead_trump": (False, False, True),
    "meld_needs_trick": (False, True),
    "defenders_share_meld": (False, True, True),
}
_CARD_POINTS = (
    {"A": 1, "T": 1, "K": 1},
    {"A": 10, "T": 10, "K": 5, "Q": 5},
    {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2},
)


def pick(random: Random, choices: Sequence[T]) -> T:
    """Like `random.choice`, but built on `random()`, whose results alone stay the same in every Python."""
    return choices[int(random.random() * len(choices))]


def house_rules(random: Random) -> pn.Rules:
    """Half are a preset with a few changes, as families play. The rest may be any table at all."""
    while True:
        try:
            return _varied_preset(random) if random.random() < 0.5 else _any_table(random)
        except pn.RulesError:
            continue


def stock_rules(random: Random) -> pn.Rules:
    """Two-handed pinochle under other options."""
    return pn.Rules.named("two-handed").replace(
        meld_upgrade=pick(random, ("full", "difference", "none")),
        must_head=pick(random, _OPTIONS["must_head"]),
        card_points=pick(random, _CARD_POINTS[1:]),
        stock=pick(random, (16, 24, 24, 28)),
    )


def _varied_preset(random: Random) -> pn.Rules:
    rules = pn.Rules.named(pick(random, [name for name in pn.Rules.presets() if name != "two-handed"]))
    options = {name: pick(random, values) for name, values in _OPTIONS.items() if random.random() < 0.25}
    if random.random() < 0.3:
        options |= _partners(random, rules.players) | {"passing": pick(random, (0, 0, 2, 3, 4))}
    if random.random() < 0.15 and rules.last_trick < 10:
        rules = rules.scaled(10).replace(
            card_points=pick(random, _CARD_POINTS[1:]), round_up_from=pick(random, (0, 7))
        )
    return _with_stakes(random, rules.replace(**options))


def _any_table(random: Random) -> pn.Rules:
    players, copies, nines = (
        pick(random, range(3, 9)),
        pick(random, (1, 2, 2, 3, 4, 4, 5, 6)),
        random.random() < 0.5,
    )
    usual = pn.Rules.named("triple-deck").melds
    own_table, step = random.random() < 0.6, pick(random, (1, 1, 2, 5))
    min_bid = step * pick(random, range(1, 13))
    rules = pn.Rules.named("triple-deck").replace(
        players=players,
        copies=copies,
        nines=nines,
        widow=4 * (5 + nines) * copies % players + players * pick(random, (0, 1)),
        passing=pick(random, (0, 0, 0, 1, 2, 3, 4)),
        melds={name: _meld_row(random) if own_table else usual[name] for name in _MELDS},
        run_cards=pick(random, ("ATKQJ", "ATKQJ", "ATKQJ", "ATKQ", "AKQ")),
        card_points=pick(
            random, (*_CARD_POINTS, {pick(random, "ATKQJ"): pick(random, (1, 2, 3)) for _ in range(4)})
        ),
        last_trick=pick(random, (0, 1, 2, 10)),
        min_bid=min_bid,
        max_opening_bid=min_bid + pick(random, (0, 20, 1000)),
        max_bid=min_bid + pick(random, (25, 60, 1000, 1000)),
        bid_steps=[[0, step]],
        min_meld=pick(random, (0, 0, 4, 20)),
        min_trick_points=0,
        **_partners(random, players),
        **{name: pick(random, values) for name, values in _OPTIONS.items()},
    )
    return _with_stakes(
        random, rules.replace(min_trick_points=pick(random, (0, 1, rules.total_trick_points // 3)))
    )


def _partners(random: Random, players: int) -> dict[str, object]:
    teams = [count for count in range(2, players // 2 + 1) if players % count == 0]
    kinds = (
        "first-ace",
        "left-neighbour",
        "none",
        "called-left",
        "called-right",
        *["fixed"] * 3 * bool(teams),
    )
    kind = pick(random, kinds)
    return {"partner": kind, "teams": pick(random, teams) if kind == "fixed" else 2}


def _meld_row(random: Random) -> list[int]:
    single = pick(random, range(21))
    more = sorted(pick(random, range(21, 400)) for _ in range(5))
    return [single, *more] if random.random() < 0.8 else [single] * 6


def _with_stakes(random: Random, rules: pn.Rules) -> pn.Rules:
    points, options = rules.total_trick_points, dict[str, object]()
    if random.random() < 0.35:
        options |= {"moon": points * pick(random, (1, 2, 4, 6, 10)), "moon_adds": random.random() < 0.4}
        options["moon_penalty"] = pick(random, (0, 0, 2 * points))
    if random.random() < 0.4 and rules.nines:
        options["misdeal_nines"] = max(rules.hand_size // 6 + pick(random, (1, 2, 3)), 1)
    if random.random() < 0.15:
        options["concede_bonus"] = points * pick(random, (1, 2, 4)) // 4
    if random.random() < 0.15:
        options["stuck_bid"] = max(rules.min_bid * 3 // 4, 1)
    if random.random() < 0.25:
        options["set_penalty"] = pick(random, (0, 50, 200, 200))
    if random.random() < 0.15:
        options["set_share"] = pick(random, (50, 100))
    if random.random() < 0.1:
        options["set_bonus"] = points * pick(random, (1, 2)) // 4
    if random.random() < 0.1:
        options["concede_meld"] = False
    if options.get("moon"):
        options["moon_spares_meld"] = random.random() < 0.3
    if random.random() < 0.15:
        options["meld_bids"] = rules.min_bid - rules.bid_steps[0][1] * pick(random, (0, 0, 1))
    return rules.replace(**options)

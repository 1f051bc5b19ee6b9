"""Trains the learned player by self-play. With no options, it remakes the shipped weights.

It needs the package installed from this checkout with the extra `train`, and GCC or Clang.
"""

from __future__ import annotations

import argparse
import math
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from building import SOURCES, build_learners
from house_rules import house_rules, pick, stock_rules

import pinochle as pn
from pinochle import _core
from pinochle._players.models import Model, body_of, pack_weights, read_weights
from pinochle.players import LearnedPlayer, RulePlayer, compare

START = SOURCES.parent / "tests" / "samples" / "weights-v1.weights"
STEPS = 80_000
COPYING_STEPS = 400  # At first the quick net only copies the full one, since its playouts would mislead.
HOUSE_RULES = 1500
HOUSE_SHARE = 0.22  # of the drills; the rest are under presets
REPORTS = 8
SHARES = 2  # Each share of a step's drills has its own gradient, so threads cannot change the weights.
COOLING_SHARE = 0.6  # of the steps, the last, over which the rates fall to 0

# The rate, the floor and the decay of each part: see `Pace` in gradients.pxi.
PACES = {"first": (0.003, 1.0, 0.0), "further": (0.0045, 1.0, 0.02), "quick": (0.05, 1.0, 0.005)}

PRESETS = (
    *["five-player"] * 9,
    *["double-deck"] * 7,
    *["single-deck"] * 3,
    "single-deck-classic",
    *["cutthroat"] * 3,
    "triple-deck",
)


@dataclass(frozen=True)
class Lesson:
    """One kind of choice. `Drill` in learner.pyx says what most of the figures mean."""

    name: str
    drills: int  # in a step
    episodes: int  # in a drill
    wandering: int
    effort: float
    contract_weight: float
    heat: float
    reach: float
    against_rule: float = 0.5  # the share of drills with rule players in the other teams' seats
    alone: bool = False  # whether rule players take every other seat, its partners' too


LESSONS = (
    Lesson("playing", 24, 1, 12, 1.0, 0.35, 0.03, 8),
    Lesson("bidding", 2, 4, 4, 1.5, 1.0, 0.02, 8),
    Lesson("passing", 2, 4, 4, 0.7, 0.6, 0.016, 12),
    Lesson("burying", 2, 2, 2, 0.5, 0.6, 0.014, 12),
    Lesson("naming", 1, 3, 0, 4.0, 0.6, 0.04, 12),
    Lesson("opening", 1, 8, 0, 50.0, 1.0, 0.15, 20),
)
# Self-play settles on bids that do worse against other bidders, and on passes that only its own kind of
# partner makes the most of. So it ends among others.
LAST_COURSE = (
    Lesson("bidding", 16, 4, 4, 1.5, 1.0, 0.02, 8, against_rule=0.7),
    Lesson("passing", 8, 4, 4, 0.7, 0.6, 0.016, 12, alone=True),
)
LAST_SHARE = 0.08  # so many more steps, as a share of the others


@dataclass(frozen=True)
class Table:
    """A rule set, with its learned players seated with and without meld bids."""

    rules: pn.Rules
    seatings: tuple[Any, ...]
    teams: tuple[tuple[int, ...], ...]
    spread: float  # of the points that a seat gains in a deal

    def has(self, lesson: Lesson) -> bool:
        passes = self.rules.passing and self.rules.partner != "none"
        return bool({"passing": passes, "burying": self.rules.widow}.get(lesson.name, True))


def table_for(rules: pn.Rules, weights: Any) -> Table:
    seatings = tuple(
        _core.Seating(rules, [Model("learned", 0, 0, signals, weights)] * rules.players, rehearses=False)
        for signals in (None, None, None, None, False, True)
    )
    played = pn.batch.play(256, players=RulePlayer(), rules=rules, seed=0, threads=1, progress=False)
    low, high = np.sort(played["points"][:, 0])[[40, 215]].tolist()
    teams = _core.sides_of(rules) or tuple((seat,) for seat in range(rules.players))
    return Table(rules, seatings, teams, max((high - low) / 2, rules.total_trick_points / 3, 1))


class Nets:
    """The weights, as floats for learning and as integers for play. `net` is laid out as the core's is."""

    def __init__(self, learner: Any, start: bytes, seed: int) -> None:
        self.first_fact, self.first_quick, rows, units, suit_units = learner.SHAPE
        one, self.fact_step, quick_one = learner.SCALES
        self.net = _on_cache_lines((rows, units), np.int16)
        self.quick_net = self.net[self.first_quick :].view(np.int8)[:, :suit_units]
        self.net[: self.first_fact] = np.frombuffer(start, "<i2").reshape(-1, units)
        bits = np.array(_core.splitmix64(seed, self.quick_net.size // 8), "<u8").view(np.uint8)
        self.quick_net[:] = (bits % 6).astype(np.int8).reshape(-1, suit_units) - 2
        self.full = _on_cache_lines((self.first_quick, 2, units), np.float32)
        self.quick = _on_cache_lines((len(self.quick_net), 2, suit_units), np.float32)
        self.full[:, 0], self.quick[:, 0] = self.net[: self.first_quick] / one, self.quick_net / quick_one

    def blank_gradient(self) -> tuple[Any, Any, Any]:
        full, quick = (_on_cache_lines(part[:, 0].shape, np.float32) for part in (self.full, self.quick))
        return full, quick, np.zeros(len(self.net), np.uint8)

    def save(self, path: Path) -> None:
        """A quick row that was never met is saved as 0, so that its random start affects no score."""
        first = self.net[: self.first_fact].astype("<i2")
        further = (self.net[self.first_fact : self.first_quick] // self.fact_step).astype(np.int8)
        quick = self.quick_net * self.quick[:, 1].any(axis=1, keepdims=True)
        path.write_bytes(pack_weights(first.tobytes() + further.tobytes() + quick.tobytes()))


def _on_cache_lines(shape: tuple[int, ...], dtype: type[np.number[Any]]) -> Any:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + 128, np.uint8)
    start = -room.ctypes.data % 128
    return room[start : start + size].view(dtype).reshape(shape)


class Trainer:
    def __init__(self, seed: int, house_rule_sets: int) -> None:
        wide, narrow = build_learners()
        start = body_of(read_weights(START))
        self.seed, self.random, self.episodes, self.steps_of = seed, Random(seed), 0, wide.STEPS
        self.nets = nets = Nets(wide, start, seed)
        gradients = [nets.blank_gradient() for _ in range(SHARES)]
        self.wide, self.narrow = (
            [module.Learner(nets.net, *gradient) for gradient in gradients] for module in (wide, narrow)
        )
        weights, single = _core.Weights(start), pn.Rules.named("single-deck")
        presets = [*map(pn.Rules.named, PRESETS), single.replace(passing=0)]
        houses = [house_rules(self.random) for _ in range(house_rule_sets)]
        stocks = [pn.Rules.named("two-handed")] * 12 + [stock_rules(self.random) for _ in range(8)]
        self.presets, self.houses, self.stocks = (
            [table_for(rules, weights) for rules in group] for group in (presets, houses, stocks)
        )

    def step(self, pool: ThreadPoolExecutor, number: int, steps: int) -> None:
        """Steps from `steps` on are those of the last course."""
        copies, is_last = number < min(COPYING_STEPS, steps // 4), number >= steps
        course = LAST_COURSE if is_last else LESSONS
        lessons = [(lesson, self._table(lesson)) for lesson in course for _ in range(lesson.drills)]
        if is_last:
            cooling = 1 - (number - steps) / (LAST_SHARE * steps)
        else:
            lessons.append((LESSONS[0], pick(self.random, self.stocks)))
            cooling = min((steps - number) / (COOLING_SHARE * steps), 1)
        drills = [(table, *self._drill(lesson, table, copies)) for lesson, table in lessons]
        paces = {
            part: {"rate": rate * cooling, "floor": floor, "decay": decay}
            for part, (rate, floor, decay) in PACES.items()
        }

        def practise(share: int) -> None:
            for table, seating, drill in drills[share::SHARES]:
                (self.narrow if table.rules.stock else self.wide)[share].practise(seating, drill)

        def take_step(share: int) -> None:
            self.wide[0].take_step(self.wide[1], share, self.nets.full, self.nets.quick, paces)

        list(pool.map(practise, range(SHARES)))
        list(pool.map(take_step, range(SHARES)))

    def _table(self, lesson: Lesson) -> Table:
        while True:
            table = pick(self.random, self.houses if self.random.random() < HOUSE_SHARE else self.presets)
            if table.has(lesson):
                return table

    def _drill(self, lesson: Lesson, table: Table, copies: bool) -> tuple[Any, dict[str, object]]:
        random, rules = self.random, table.rules
        # Rule players sometimes take the other teams' seats, so that the net does not expect only itself.
        own = pick(random, table.teams)
        own = (pick(random, own),) if lesson.alone else own
        meets_rule = lesson.alone or random.random() < lesson.against_rule
        rule_seats = [seat for seat in range(rules.players) if meets_rule and seat not in own]
        # `hand_strength` plays any hand with any trump, so some drills give seat 0 the contract unbid.
        is_exact = lesson.name in ("bidding", "opening")
        rich = lesson.name == "passing" and random.random() < 0.3
        given_contract = rich or (not is_exact and not rules.stock and random.random() < 0.15)
        in_tricks = 0.15 * rules.total_trick_points + 0.5 * table.spread * bool(rules.stock)
        episodes = lesson.episodes * (2 if rules.stock else 1)
        drill = {
            "seed": self.seed,
            "first": self.episodes,
            "episodes": episodes,
            # With a rich partner only the pass to the bidder is practised, or the bidder would count on one.
            "steps": sum(1 << step for step in self.steps_of[lesson.name][: 1 if rich else None]),
            "rule_seats": sum(15 << 4 * seat for seat in rule_seats),
            "given_contract": given_contract,
            "any_trump": given_contract and not rich and lesson.name != "naming" and random.random() < 0.5,
            "rich": rich,
            "wandering": lesson.wandering * (random.random() < 0.3),
            "effort": 0 if copies else lesson.effort,
            "contract_weight": lesson.contract_weight,
            "blur": 0 if is_exact else 0.06 * rules.total_trick_points,
            "scale": max(in_tricks if lesson.name == "playing" else 0.5 * table.spread, 1),
            "heat": lesson.heat,
            "reach": lesson.reach,
        }
        self.episodes += episodes
        return pick(random, table.seatings), drill


def gains(player: LearnedPlayer, seed: int) -> dict[str, pn.Estimate]:
    """The player's gain over the rule player in each preset."""
    return {
        name: compare(player, RulePlayer(), 10_000, rules=name, seed=seed, threads=1, progress=False)
        for name in pn.Rules.presets()
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--steps", type=int, default=STEPS, help="each of about 1,000 deals (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=SOURCES / "pinochle" / "_players" / "learned.weights")
    arguments = parser.parse_args()
    if arguments.steps < 1:
        parser.error(f"--steps must be at least 1, got {arguments.steps}")
    start, steps = time.monotonic(), arguments.steps
    trainer = Trainer(arguments.seed, min(HOUSE_RULES, steps // 4 + 1))
    end = steps + int(LAST_SHARE * steps)
    draft = arguments.out.with_name(arguments.out.name + ".draft")
    with ThreadPoolExecutor(SHARES) as pool:
        for step in range(1, end + 1):
            trainer.step(pool, step - 1, steps)
            if step % math.ceil(steps / REPORTS) and step < end:
                continue
            trainer.nets.save(draft)
            for name in ("full", "quick"):
                # Training never meets the deals of the next seed.
                found = gains(LearnedPlayer(weights=draft, quick=name == "quick"), arguments.seed + 1)
                figures = ", ".join(f"{rules} {gain:+.1f}" for rules, gain in found.items())
                print(f"step {step}, {time.monotonic() - start:.0f} s, {name}: {figures}", flush=True)
    if weak := [rules for rules, gain in found.items() if gain.mean < 4 * gain.error]:
        print(f"left in {draft}, since the quick net shows no gain at {', '.join(weak)}", file=sys.stderr)
        return 1
    draft.replace(arguments.out)
    return 0


if __name__ == "__main__":
    sys.exit(main())

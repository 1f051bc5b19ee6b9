"""Trains the learned player by self-play. With no options, it remakes the shipped weights.

It needs the package installed from this checkout with the extra `train`, and GCC or Clang.
"""

from __future__ import annotations

import argparse
import math
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from building import SOURCES, build_learners
from house_rules import house_rules, pick, stock_rules

import pinochle as pn
from pinochle import _core
from pinochle._players.models import Model, pack_weights
from pinochle.players import LearnedPlayer, RulePlayer, compare

STEPS = 13_000
SHARES = 2  # Each share of a step's drills has its own gradient, so threads cannot change the weights.
DRILLS_A_SHARE = 16
EPISODES_A_DRILL = 8
HOUSE_RULES = 1500
PRESET_SHARE = 0.6  # of the drills; the rest are under house rules
REPORTS = 4

RATE, DECAY, FLOOR = 0.01, 0.01, 0.1
PRESETS = (
    *["five-player"] * 4,
    *["double-deck"] * 4,
    *["single-deck"] * 3,
    "single-deck-classic",
    *["cutthroat"] * 2,
    "triple-deck",
)


@dataclass(frozen=True)
class Lesson:
    """One kind of choice. The entropy bonus falls from its first figure to its last."""

    number: int
    group: int
    contract_weight: float
    entropy: tuple[float, float]


CARD_PLAY = Lesson(0, 8, 0.2, (0.04, 0.004))
CONTRACT = Lesson(1, 8, 0.6, (0.03, 0.003))
BIDDING = Lesson(2, 4, 1.0, (0.02, 0.002))
LESSONS = (*[CARD_PLAY] * 10, *[CONTRACT] * 3, *[BIDDING] * 3)


@dataclass(frozen=True)
class Table:
    """A rule set, with its learned players seated with and without meld bids."""

    rules: pn.Rules
    seatings: tuple[Any, ...]
    teams: tuple[tuple[int, ...], ...]
    spread: float  # of the points that a seat gains in a deal


def table_for(rules: pn.Rules, weights: Any) -> Table:
    seatings = tuple(
        _core.Seating(rules, [Model("learned", 0, 0, signals, weights)] * rules.players, rehearses=False)
        for signals in (None, None, None, False, True)
    )
    points = pn.batch.play(
        256, players=pn.players.RulePlayer(), rules=rules, seed=0, threads=1, progress=False
    )["points"][:, 0]
    low, high = np.sort(points)[[40, 215]].tolist()
    teams = _core.sides_of(rules) or tuple((seat,) for seat in range(rules.players))
    return Table(rules, seatings, teams, max((high - low) / 2, 1))


class Trainer:
    """The net's weights, as floats for learning and as integers for play."""

    def __init__(self, seed: int, house_rule_sets: int) -> None:
        self.wide, self.narrow = build_learners()
        self.seed, self.random, self.episodes = seed, Random(seed), 0
        rows, units = self.wide.SHAPE
        self.state = np.zeros((rows, 3, units), np.float32)
        bits = np.array(_core.splitmix64(seed, rows * units), np.uint64).reshape(rows, units)
        self.net = _on_cache_lines(rows, units)
        self.net[:] = (bits % np.uint64(41)).astype(np.int16) - 20
        self.state[:, 0] = self.net / 256
        self.sums, self.touched = (
            np.zeros((SHARES, rows, units), np.float32),
            np.zeros((SHARES, rows), np.uint8),
        )
        self.learners = [
            [
                module.Learner(self.net, self.sums[share], self.touched[share])
                for module in (self.wide, self.narrow)
            ]
            for share in range(SHARES)
        ]
        seat = partial(table_for, weights=_core.Weights(self.net))
        self.presets = [seat(pn.Rules.named(name)) for name in PRESETS]
        self.presets += [seat(pn.Rules.named("single-deck").replace(passing=0))] * 3
        self.houses = [seat(house_rules(self.random)) for _ in range(house_rule_sets)]
        self.stocks = [seat(pn.Rules.named("two-handed"))] * 12 + [
            seat(stock_rules(self.random)) for _ in range(8)
        ]

    def step(self, pool: ThreadPoolExecutor, progress: float) -> None:
        """`progress` runs from 0 to 1."""
        drills = [[self._drill(index, progress) for index in range(DRILLS_A_SHARE)] for _ in range(SHARES)]

        def practise(share: int) -> None:
            for table, seating, drill in drills[share]:
                self.learners[share][bool(table.rules.stock)].practise(seating, drill)

        def take_step(share: int) -> None:
            rate = RATE * min(1 - progress, 0.1 + 100 * progress)
            self.wide.take_step(self.state, self.net, self.sums, self.touched, share, rate, DECAY, FLOOR)

        list(pool.map(practise, range(SHARES)))
        list(pool.map(take_step, range(SHARES)))

    def _drill(self, index: int, progress: float) -> tuple[Table, Any, dict[str, object]]:
        random, lesson, episodes = self.random, LESSONS[index % len(LESSONS)], EPISODES_A_DRILL
        table = pick(random, self.presets if random.random() < PRESET_SHARE else self.houses)
        if index == 0:  # The game with a stock runs one deal at a time, so it gets fewer episodes.
            table, episodes = pick(random, self.stocks), episodes // 4
        rules = table.rules
        # Rule players sometimes take the other teams' seats, so that the net does not expect only itself.
        own = pick(random, table.teams)
        rule_seats = (
            [seat for seat in range(rules.players) if seat not in own] if random.random() < 0.25 else []
        )
        # `hand_strength` plays any hand with any trump, so some drills give seat 0 the contract unbid.
        given_contract = lesson is not BIDDING and not rules.stock and random.random() < 0.25
        first, last = lesson.entropy
        self.episodes += episodes
        in_tricks = 0.15 * rules.total_trick_points + 0.5 * table.spread * bool(rules.stock)
        return (
            table,
            pick(random, table.seatings),
            {
                "lesson": lesson.number,
                "group": lesson.group,
                "episodes": episodes,
                "rule_seats": sum(15 << 4 * seat for seat in rule_seats),
                "given_contract": given_contract,
                "any_trump": given_contract and random.random() < 0.5,
                "seed": self.seed,
                "first": self.episodes - episodes,
                "scale": max(in_tricks if lesson is CARD_PLAY else 0.5 * table.spread, 1),
                "contract_weight": lesson.contract_weight,
                "entropy": first + (last - first) * progress,
            },
        )

    def save(self, path: Path) -> None:
        """A row that training never touched is saved as 0, so that its random start affects no score."""
        met = self.state[:, 2].any(axis=1, keepdims=True)
        path.write_bytes(pack_weights((self.net * met).tobytes()))


def _on_cache_lines(rows: int, units: int) -> Any:
    room = np.zeros((rows + 1) * units, np.int16)
    start = -room.ctypes.data % 64 // 2
    return room[start : start + rows * units].reshape(rows, units)


def gains(trainer: Trainer, deals: int) -> dict[str, pn.Estimate]:
    """The net's gain over the rule player in each preset, on deals that training never meets."""
    with tempfile.TemporaryDirectory() as folder:
        trainer.save(Path(folder, "weights"))
        player = LearnedPlayer(weights=Path(folder, "weights"))
    seed = trainer.seed + 1
    return {
        name: compare(player, RulePlayer(), deals, rules=name, seed=seed, progress=False)
        for name in pn.Rules.presets()
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--steps", type=int, default=STEPS, help="each of about 4,000 deals (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=SOURCES / "pinochle" / "_players" / "learned.weights")
    arguments = parser.parse_args()
    if arguments.steps < 1:
        parser.error(f"--steps must be at least 1, got {arguments.steps}")
    start, steps = time.monotonic(), arguments.steps
    trainer = Trainer(arguments.seed, min(HOUSE_RULES, steps // 4 + 1))
    reports = []
    with ThreadPoolExecutor(SHARES) as pool:
        for step in range(steps + 1):
            if step % math.ceil(steps / REPORTS) == 0 or step == steps:
                reports.append(gains(trainer, 10_000))
                found = ", ".join(f"{name} {gain:+.1f}" for name, gain in reports[-1].items())
                print(f"step {step}, {time.monotonic() - start:.0f} s: {found}", flush=True)
            if step < steps:
                trainer.step(pool, step / steps)
    first, last = reports[0], reports[-1]
    stuck = [name for name in last if last[name].mean - first[name].mean < 4 * first[name].error]
    if stuck:
        print(f"nothing was saved, since the net plays no better at {', '.join(stuck)}", file=sys.stderr)
        return 1
    trainer.save(arguments.out)
    return 0


if __name__ == "__main__":
    sys.exit(main())

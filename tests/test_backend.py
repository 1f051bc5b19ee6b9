"""The choice of compiled path, and what an import loads. Both are settled once a process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

FINGERPRINT = """
import hashlib, random
import numpy as np
import pinochle as pn
from generators import PRESETS, finished_deal, random_rules, rich_hand
from pinochle import batch

def show(name, data):
    print(name, hashlib.sha256(data).hexdigest())

rng = random.Random(1)
for rules in [*map(pn.Rules.named, PRESETS), *(random_rules(rng) for _ in range(25))]:
    hands = [pn.Hand(rich_hand(rng, rules)) for _ in range(41)]
    packed = batch.pack(hands, rules=rules)
    show("deal", batch.deal(100, seed=2, rules=rules).hands.tobytes())
    show("meld", batch.meld_points(packed, np.arange(41) % 5 - 1, rules=rules).tobytes())
    show("by trump", batch.meld_points_by_trump(packed, rules=rules).tobytes())
    show("itemised", repr([pn.score_meld(hand, "D", rules=rules).to_dict() for hand in hands[:5]]).encode())
    show("refereed", repr(finished_deal(rng, rules).view(0).to_dict()).encode())
    show("played", repr(batch.play(40, seed=3, rules=rules).tolist()).encode())
show("winners", batch.trick_winners(np.random.default_rng(1).integers(0, 24, (999, 4)), "H").tobytes())
"""


def run(code, **variables):
    """A fresh interpreter, which chooses its own path unless told."""
    environment = {name: value for name, value in os.environ.items() if name != "PINOCHLE_CPU"}
    environment["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    return subprocess.run(
        [sys.executable, "-c", code], env=environment | variables, capture_output=True, text=True, timeout=120
    )


def output(code, **variables):
    result = run(code, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_the_portable_path_can_be_forced():
    assert output("import pinochle; print(pinochle.backend())", PINOCHLE_CPU="portable") == ["portable"]


def test_the_tuned_path_is_chosen_where_the_cpu_has_it():
    cpuinfo = Path("/proc/cpuinfo")
    if not cpuinfo.exists():
        pytest.skip("the CPU's features are read from /proc/cpuinfo")
    expected = "avx2" if {"avx2", "bmi2"} <= set(cpuinfo.read_text().split()) else "portable"
    assert output("import pinochle; print(pinochle.backend())") == [expected]


def test_an_unknown_path_gets_a_warning():
    result = run("import pinochle", PINOCHLE_CPU="fastest")
    assert result.returncode == 0
    assert "PINOCHLE_CPU='fastest'" in result.stderr


def test_results_depend_on_neither_the_path_nor_the_order_of_sets():
    tuned = output(FINGERPRINT, PYTHONHASHSEED="1")
    assert len(tuned) == 31 * 6 + 1
    assert output(FINGERPRINT, PYTHONHASHSEED="2", PINOCHLE_CPU="portable") == tuned


def test_scoring_a_hand_loads_neither_numpy_nor_rich():
    code = (
        "import sys, pinochle as pn; print(pn.score_meld('KS QS', 'S').total, pn.meld_points('KS QS', 'H'));"
        "print(sorted({'numpy', 'rich'} & set(sys.modules)))"
    )
    assert output(code) == ["4 2", "[]"]

"""Whole deals and hand strength: on one thread, on two, and on two Dask workers."""

import subprocess
import sys
import time
from functools import partial

import pytest
from memory import peak_mebibytes
from timing import SHUFFLE, Baseline

import pinochle as pn
from pinochle import batch
from pinochle.players import RandomPlayer, RulePlayer, compare

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
QUIET = {"seed": 1, "progress": False}
simulate = partial(pn.simulate, **QUIET)
strength = partial(pn.hand_strength, HAND, **QUIET)


@pytest.mark.parametrize("rules", ["five-player", "double-deck", "single-deck", "cutthroat"])
def test_a_simulated_deal(versus, rules):
    target = 2.5 if rules == "five-player" else None
    versus(partial(simulate, 100_000, rules=rules, threads=1), SHUFFLE, each=100_000, at_most=target)


def test_a_row_of_batch_play(versus):
    versus(partial(batch.play, 100_000, threads=1, **QUIET), SHUFFLE, each=100_000)


def test_a_duplicate_deal(versus):
    versus(partial(compare, RulePlayer(), RandomPlayer(), 10_000, threads=1, **QUIET), SHUFFLE, each=10_000)


def test_strength_for_a_sample_and_suit(versus):
    versus(partial(strength, 25_000, threads=1), SHUFFLE, each=100_000, at_most=2.5)


@pytest.mark.parametrize(
    "run", [partial(simulate, 300_000), partial(strength, 75_000)], ids=["simulate", "strength"]
)
def test_one_thread(versus, run):
    """Many rounds, since a shared machine leaves two cores alone less often than one."""
    two = Baseline("two threads", partial(run, threads=2))
    versus(partial(run, threads=1), two, at_least=1.8, rounds=25)


def test_strength_on_two_threads_for_ten_seconds(versus):
    distributed = pytest.importorskip("distributed")
    start = time.perf_counter()
    strength(100_000, threads=2)
    run = partial(strength, int(100_000 * 10 / (time.perf_counter() - start)))
    options = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        on_dask = Baseline("two Dask workers", partial(run, executor=client.get_executor()))
        versus(partial(run, threads=2), on_dask, at_least=0.85, rounds=1)


def test_the_strength_command(versus):
    def python(*words):
        return partial(subprocess.run, [sys.executable, *words], check=True, stdout=subprocess.DEVNULL)

    numpy = Baseline("import numpy", python("-c", "import numpy"))
    versus(python("-m", "pinochle", "strength", HAND), numpy, at_most=5, rounds=7)


def test_peak_memory_of_simulate(capsys):
    few, many = (peak_mebibytes(f"pinochle.simulate({deals}, seed=1)") for deals in (10**6, 10**8))
    with capsys.disabled():
        print(f"\npeak memory of simulate: {few:.1f} MiB for 1 million deals, {many:.1f} MiB for 100 million")
    assert many < 1.25 * few

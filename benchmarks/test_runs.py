"""Whole deals and hand strength: on one thread, on two, and on two Dask workers."""

import subprocess
import sys
import time
from functools import partial

import pytest
from memory import peak_mebibytes
from timing import SHUFFLE, Baseline, on_this_path

import pinochle as pn
from pinochle import batch
from pinochle.players import LearnedPlayer, RandomPlayer, RulePlayer, compare

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
QUIET = {"seed": 1, "progress": False}
simulate = partial(pn.simulate, players=RulePlayer(), **QUIET)
strength = partial(pn.hand_strength, HAND, **QUIET)


@pytest.mark.parametrize("rules", pn.Rules.presets())
def test_a_simulated_deal(versus, rules):
    target = {
        "five-player": on_this_path(portable=0.8, avx2=0.4, avx512=0.22),
        "triple-deck": None,
        "two-handed": 2,
    }.get(rules, on_this_path(portable=1.2, avx2=0.6, avx512=0.33))
    versus(partial(simulate, 50_000, rules=rules, threads=1), SHUFFLE, each=50_000, at_most=target)


def test_a_triple_deck_deal(versus):
    double = Baseline("a double-deck deal", partial(simulate, 50_000, rules="double-deck", threads=1), 50_000)
    versus(partial(simulate, 50_000, rules="triple-deck", threads=1), double, each=50_000, at_most=2)


def test_a_deal_among_learned_players(versus):
    versus(
        partial(simulate, 10_000, players=LearnedPlayer(), threads=1),
        SHUFFLE,
        each=10_000,
        at_most=on_this_path(avx2=6.2, avx512=6.2),
    )


@pytest.mark.parametrize("player", [LearnedPlayer(), RulePlayer()], ids=["learned", "rule"])
def test_comparing_rules_with_their_whole_games(versus, player):
    options = {"players": player, "threads": 1, **QUIET}
    alone = Baseline("simulate", partial(pn.simulate, 30_000, **options))
    versus(partial(pn.compare_rules, pn.Rules(), pn.Rules(min_bid=45), 30_000, **options), alone, at_most=2.3)


def test_a_row_of_batch_play(versus):
    versus(partial(batch.play, 100_000, players=RulePlayer(), threads=1, **QUIET), SHUFFLE, each=100_000)


def test_a_duplicate_deal(versus):
    versus(partial(compare, RulePlayer(), RandomPlayer(), 10_000, threads=1, **QUIET), SHUFFLE, each=10_000)


def test_strength_for_a_sample_and_suit(versus):
    versus(
        partial(strength, 2500, threads=1), SHUFFLE, each=10_000, at_most=on_this_path(avx2=1.2, avx512=0.85)
    )


def test_a_default_strength_call(versus):
    versus(partial(strength, threads=1), SHUFFLE, at_most=on_this_path(avx2=70_000, avx512=50_000))


def test_the_same_with_its_limit_and_advice(versus):
    versus(lambda: strength(threads=1).advice(), SHUFFLE, at_most=on_this_path(avx2=140_000, avx512=100_000))


def test_a_sample_among_rule_players(versus):
    target = on_this_path(portable=0.55, avx2=0.25, avx512=0.12)
    versus(partial(strength, 25_000, players=RulePlayer(), threads=1), SHUFFLE, each=100_000, at_most=target)


@pytest.mark.parametrize(
    "run", [partial(simulate, 500_000), partial(strength, 20_000)], ids=["simulate", "strength"]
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


@pytest.mark.usefixtures("bytecode")
def test_the_strength_command(versus):
    def python(*words):
        return partial(subprocess.run, [sys.executable, *words], check=True, stdout=subprocess.DEVNULL)

    numpy = Baseline("import numpy", python("-c", "import numpy"))
    versus(python("-m", "pinochle", "strength", HAND), numpy, at_most=5, rounds=7)


def test_peak_memory_of_simulate(capsys):
    run = "pinochle.simulate({}, players=pinochle.players.RulePlayer(), seed=1)"
    few, many = (peak_mebibytes(run.format(deals)) for deals in (10**6, 10**8))
    with capsys.disabled():
        print(f"\npeak memory of simulate: {few:.1f} MiB for 1 million deals, {many:.1f} MiB for 100 million")
    assert many < 1.25 * few

"""The library from many threads at once, and in a forked child, gives what it gives alone."""

import contextlib
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pinochle as pn

THREADS = 8
TIMEOUT = 300
HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"


def ending(rules):
    deal, player = pn.Deal(seed=3, rules=rules), pn.players.RulePlayer()
    while len(deal.actions) < 75:
        deal.apply(player.act(deal.view(deal.turn)))
    return deal


def view_of(deal):
    return deal.view(deal.turn)


def meld_in_arrays(rules):
    # More rows than one task takes, so that the call starts threads of its own.
    hands = pn.batch.deal(60_000, rules=rules, seed=1, threads=2).hands
    return pn.batch.meld_points(hands, "S", rules=rules, threads=2).tobytes()


JOBS = {
    "meld": lambda rules: pn.score_meld("two kings of hearts and a queen of hearts", "Hearts", rules=rules),
    "arrays": meld_in_arrays,
    "record": lambda rules: pn.Deal.from_json(ending(rules).to_json()),
    "game": lambda rules: pn.play_game(rules=rules, seed=1).totals,
    "simulate": lambda rules: pn.simulate(2000, rules=rules, seed=1, threads=2),
    "rows": lambda rules: pn.batch.play(500, rules=rules, seed=1, threads=2).tobytes(),
    "compare": lambda rules: pn.players.compare(
        pn.players.RandomPlayer(), pn.players.RulePlayer(), 100, rules=rules, seed=1, threads=2
    ),
    "strength": lambda rules: pn.hand_strength(HAND, 200, rules=rules, seed=1, threads=2),
    "odds": lambda rules: pn.odds.meld_distribution("S", hand=HAND, draw=2, rules=rules),
    "advise": lambda rules: pn.advise(view_of(ending(rules)), effort=200, seed=1, threads=2),
    "solve": lambda rules: pn.solve(ending(rules)),
}


def unused_rules():
    """Equal each time, but a new object, for which the core has made no tables yet."""
    return pn.Rules(last_trick=3, must_trump=True)


def all_jobs(rules):
    return {name: job(rules) for name, job in JOBS.items()}


def at_once(work, items):
    """The work on each item, on threads that start together and are switched as often as can be."""
    start, interval = threading.Barrier(len(items), timeout=TIMEOUT), sys.getswitchinterval()

    def run(item):
        start.wait()
        return work(item)

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(items)) as pool:
            return list(pool.map(run, items))
    finally:
        sys.setswitchinterval(interval)


@pytest.fixture(scope="module")
def alone():
    return all_jobs(unused_rules())


@pytest.mark.parametrize("name", JOBS)
def test_threads_share_the_first_use_of_a_rule_set(name, alone):
    assert at_once(JOBS[name], [unused_rules()] * THREADS) == [alone[name]] * THREADS


def test_different_jobs_share_the_first_use_of_a_rule_set(alone):
    rules = unused_rules()
    assert at_once(lambda job: job(rules), list(JOBS.values())) == list(alone.values())


def test_threads_keep_their_rule_sets_apart():
    def work(name):
        return pn.simulate(1000, rules=name, seed=1), pn.Deal(seed=1, rules=name).hands

    assert at_once(work, pn.Rules.presets()) == list(map(work, pn.Rules.presets()))


def test_threads_share_a_view_and_a_search_player():
    view, player = view_of(ending("five-player")), pn.players.SearchPlayer(seed=1, effort=200)

    def work(seed):
        return player.act(view), view.sample(seed=seed), view.to_dict()

    assert at_once(work, range(THREADS)) == list(map(work, range(THREADS)))


def test_games_on_many_threads_share_a_random_player():
    seats = [pn.players.RandomPlayer(seed=1), *[pn.players.RulePlayer()] * 4]

    def work(seed):
        return pn.play_game(seats, seed=seed)

    assert at_once(work, range(THREADS)) == list(map(work, range(THREADS)))


@pytest.mark.parametrize("rules", ["five-player", "two-handed"])
def test_a_deal_that_threads_change_and_read_at_once_stays_whole(rules):
    deal = pn.Deal(seed=1, rules=rules)

    def change():
        for action in deal.legal_actions()[-1:] or [None] * 30:
            with contextlib.suppress(pn.IllegalActionError):  # another thread was first
                deal.apply(action) if action else deal.undo()

    def read():
        view = deal.view(0)
        assert len(view.actions) >= len(view.bids)
        return deal.bids, deal.trick, deal.melds, deal.buried, deal.actions, deal.hands, view.tricks

    def replay():
        copy = deal.copy()
        assert pn.Deal.from_json(copy.to_json()).view(0) == copy.view(0)

    def work(job):
        for _ in range(50 if job is replay else 1500):
            job()

    at_once(work, [change, change, change, read, read, replay])
    replay()


def test_threads_step_one_environment_in_turn():
    def work(tables):
        for _ in range(100):
            with contextlib.suppress(pn.IllegalActionError):  # another thread was first
                tables.step(tables.reset(seed=1).legal.argmax(axis=1))
        return tables.reset(seed=1).observation.tobytes()

    assert at_once(work, [pn.env.VectorEnv(64)] * THREADS) == [work(pn.env.VectorEnv(64))] * THREADS


def in_a_new_process(code):
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    result = subprocess.run(
        [sys.executable, "-c", f"from test_concurrency import *\n{code}"],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )
    assert result.returncode == 0, result.stderr


def test_threads_may_be_the_first_to_load_each_part():
    in_a_new_process("""
assert "pinochle.batch" not in sys.modules and "pinochle._cards.notation" not in sys.modules
together = at_once(lambda job: job(unused_rules()), list(JOBS.values()))
assert together == list(all_jobs(unused_rules()).values())
""")


def test_threads_need_no_more_stack_than_the_manual_says():
    in_a_new_process("threading.stack_size(512 * 1024); at_once(all_jobs, [unused_rules()])")


def in_forked_child(work, *arguments):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply_async(work, arguments).get(TIMEOUT)


def unseeded_cards():
    return pn.Deal().hands


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork:DeprecationWarning")
class TestAfterFork:
    def test_a_child_of_a_parent_that_has_used_threads_gets_the_same_results(self, alone):
        assert in_forked_child(all_jobs, unused_rules()) == alone
        assert all_jobs(unused_rules()) == alone

    def test_a_child_forked_in_the_middle_of_a_run_gets_the_same_results(self, alone):
        children = []

        def fork_once(done, total):
            if not children:
                children.append(in_forked_child(all_jobs, unused_rules()))

        summary = pn.simulate(50_000, seed=1, threads=2, progress=fork_once)
        assert children == [alone]
        assert summary == pn.simulate(50_000, seed=1)

    def test_children_without_a_seed_get_different_cards(self):
        assert len({unseeded_cards(), in_forked_child(unseeded_cards), in_forked_child(unseeded_cards)}) == 3


def test_no_thread_outlives_its_call():
    before = set(threading.enumerate())
    all_jobs(unused_rules())
    assert set(threading.enumerate()) <= before

"""Threads, executors, progress and interruption, which all the runs share."""

import concurrent.futures
import importlib
import io
import multiprocessing
import os
import signal
import sys
import threading
import tracemalloc
import types
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import pinochle as pn
from pinochle import batch
from pinochle._cli import main
from pinochle._players import limits
from pinochle._runs import progress
from pinochle._runs.halt import check_halt
from pinochle._runs.runner import Runner
from pinochle.players import RandomPlayer, RulePlayer, SearchPlayer, compare

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
MIXED = [RulePlayer(), RandomPlayer(), RulePlayer(), RandomPlayer(seed=4), RulePlayer()]
FOR_EVER = 10**15


def every_run(**options):
    return (
        pn.simulate(9001, players=MIXED, seed=1, **options),
        batch.play(5001, seed=1, **options).tobytes(),
        compare(RandomPlayer(), RulePlayer(), deals=1001, rules="cutthroat", seed=1, **options),
        pn.hand_strength(HAND, samples=2001, seed=1, **options),
        pn.hand_strength(HAND, error=0.2, seed=1, **options),
    )


@pytest.fixture(scope="module")
def on_one_thread():
    return every_run(threads=1)


class AtOnce(Executor):
    """Runs each task as it comes, and knows how many results are still to be fetched."""

    def __init__(self):
        self.waiting = self.most_waiting = self.tasks = 0

    def submit(self, task, /, *arguments):
        future, result = Future(), task(*arguments)
        future.set_result(result)
        self.tasks, self.waiting = self.tasks + 1, self.waiting + 1
        self.most_waiting = max(self.most_waiting, self.waiting)

        def fetch():
            self.waiting -= 1
            return result

        future.result = fetch
        return future


def interrupt(done, total):
    raise KeyboardInterrupt


def own_threads():
    """Those that do not end. A pool cannot wait for one that Ctrl-C caught it starting."""
    threads = [thread for thread in threading.enumerate() if thread.name.startswith("pinochle")]
    for thread in threads:
        thread.join(60)
    return [thread for thread in threads if thread.is_alive()]


@pytest.mark.parametrize("threads", [2, 7, None])
def test_threads_change_nothing(on_one_thread, threads):
    assert every_run(threads=threads) == on_one_thread


def test_a_process_pool_changes_nothing(on_one_thread):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert every_run(executor=pool) == on_one_thread


def test_callers_on_many_threads(on_one_thread):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: every_run(threads=2), range(3))) == [on_one_thread] * 3


def test_tasks_in_flight_are_bounded():
    executor = AtOnce()

    def stop(done, total):
        if executor.waiting < executor.tasks - 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pn.simulate(FOR_EVER, executor=executor, threads=1, progress=stop)
    assert 1 < executor.most_waiting <= 4


def test_memory_does_not_grow_with_the_deals():
    def peak(deals):
        tracemalloc.start()
        try:
            pn.simulate(deals, rules="cutthroat", seed=1, threads=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(100_000) < 2 * peak(10_000)


def test_own_players_act_on_this_thread_and_in_order():
    class Watcher(RulePlayer):
        def act(self, view):
            threads.add(threading.current_thread())
            if not view.actions:
                dealers.append(view.dealer)
            return super().act(view)

    threads, dealers = set(), []
    pn.simulate(20, players=Watcher(), threads=4)
    assert threads == {threading.current_thread()}
    assert dealers == [0, 1, 2, 3, 4] * 4


def test_an_error_in_a_player_reaches_the_caller():
    class Broken:
        def act(self, view):
            return 1 / 0

    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError):
        pn.simulate(FOR_EVER, players=Broken(), executor=pool)


def test_an_interrupted_task_stops_in_the_middle_of_its_deal():
    class Slow(RulePlayer):
        def act(self, view):
            if view.dealer:
                later_actions.append(view)
                interrupted.wait()
            return super().act(view)

    later_actions, interrupted = [], threading.Event()
    with ThreadPoolExecutor(1) as pool:
        try:
            with pytest.raises(KeyboardInterrupt):
                pn.simulate(FOR_EVER, players=Slow(), executor=pool, progress=interrupt)
        finally:
            interrupted.set()
    assert len(later_actions) <= 1


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_ends_a_run_and_its_threads(threads):
    with pytest.raises(KeyboardInterrupt):
        pn.hand_strength(
            HAND, FOR_EVER, threads=threads, progress=lambda *_: signal.raise_signal(signal.SIGINT)
        )
    assert not own_threads()


@pytest.mark.parametrize(
    "run",
    [
        lambda player: pn.simulate(100, players=player, seed=1, threads=3),
        lambda player: batch.play(100, players=player, seed=1, threads=3),
        lambda player: compare(player, player, seed=1, threads=3),
    ],
    ids=["simulate", "play", "compare"],
)
def test_ctrl_c_ends_a_search_in_the_middle_of_a_decision(monkeypatch, run):
    def press_once(*arguments):
        if first.acquire(blocking=False):
            signal.raise_signal(signal.SIGINT)
        return sum_limits(*arguments)

    def act(self, view):
        action = search(self, view)
        decided.append(action)
        return action

    first, decided, search = threading.Lock(), [], SearchPlayer.act
    sum_limits = limits.sum_limits
    monkeypatch.setattr(limits, "sum_limits", press_once)
    monkeypatch.setattr(SearchPlayer, "act", act)
    with pytest.raises(KeyboardInterrupt):
        run(SearchPlayer(effort=10**9))
    assert not own_threads()
    assert not decided


@pytest.mark.parametrize(("trials", "threads"), [(1, 1), (5, 1), (5, 2)])
def test_a_run_inside_a_task_is_abandoned_with_it(trials, threads):
    def inner(part):
        begun.set()
        try:
            while True:
                check_halt()
        except CancelledError:
            halted.append(part)
            raise

    def outer(part):
        if part.start == 0:
            begun.wait()
            raise KeyboardInterrupt
        with Runner("Inner", threads, None, None) as runner:
            runner.run(inner, range(trials), print, least=1)

    begun, halted = threading.Event(), []
    with pytest.raises(KeyboardInterrupt), Runner("Outer", 2, None, None) as runner:
        runner.run(outer, range(2), print, least=1)
    assert halted
    assert not own_threads()


def test_an_abandoned_run_leaves_no_mark_on_the_thread_that_it_used():
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            pn.simulate(FOR_EVER, executor=pool, progress=interrupt)
        assert pool.submit(pn.simulate, 10, seed=1).result() == pn.simulate(10, seed=1)


def test_no_wait_is_without_a_timeout():
    """Windows, before Python 3.14, ignores Ctrl-C during such a wait."""

    class Late(Future):
        def exception(self, timeout=None):
            timeouts.append(timeout)
            if len(timeouts) % 3:
                raise TimeoutError
            self.set_result(self.work())

        def result(self, timeout=None):
            assert self.done()
            return super().result()

    class Lazy(Executor):
        def submit(self, task, /, *arguments):
            future = Late()
            future.work = lambda: task(*arguments)
            return future

    timeouts = []
    assert pn.simulate(5000, seed=1, executor=Lazy()) == pn.simulate(5000, seed=1)
    assert 0 < max(timeouts) < 0.5


def test_a_timeout_in_a_player_is_not_taken_for_a_slow_task():
    class Remote:
        def act(self, view):
            raise TimeoutError("no answer")

    with ThreadPoolExecutor(1) as pool, pytest.raises(TimeoutError, match="no answer"):
        pn.simulate(3, players=Remote(), executor=pool)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="subinterpreters have a pool from Python 3.14")
def test_a_pool_of_subinterpreters_is_refused():
    with (
        concurrent.futures.InterpreterPoolExecutor(1) as pool,
        pytest.raises(pn.PinochleError, match="ProcessPoolExecutor"),
    ):
        pn.simulate(10, executor=pool)


@pytest.mark.parametrize("options", [{"samples": 3000}, {"error": 0.2}])
def test_progress_rises_to_the_total(options):
    calls = []
    strength = pn.hand_strength(HAND, seed=1, progress=lambda *call: calls.append(call), **options)
    done = [call[0] for call in calls]
    assert len(done) > 1
    assert done == sorted(set(done))
    assert all(done <= total for done, total in calls)
    assert calls[-1] == (strength.samples, strength.samples)


@pytest.mark.parametrize(
    ("terminal", "quiet", "wanted", "drawn"),
    [
        (True, 0, True, True),
        (True, 0, False, False),
        (True, 0, None, False),
        (False, 0, True, False),
        (True, 1e9, True, False),
    ],
)
def test_the_bar_is_for_long_runs_on_a_terminal(monkeypatch, terminal, quiet, wanted, drawn):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(os, "environ", {"TERM": "xterm"})
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet)
    pn.simulate(5000, progress=wanted)
    assert ("Simulating" in screen.getvalue()) == drawn
    assert sys.stderr is screen


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    # Even without a dashboard the scheduler serves HTTP, by default on every interface.
    options = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_dask_changes_nothing(client, on_one_thread):
    assert every_run(executor=client.get_executor()) == on_one_thread
    with pytest.raises(TypeError, match=r"client\.get_executor\(\)"):
        pn.simulate(1, executor=client)


def test_a_refusal_comes_back_whole_from_dask(client):
    with pytest.raises(pn.NotationError) as refusal:
        client.get_executor(pure=False).submit(pn.score_meld, "AS KZ", "S").result()
    assert (refusal.value.code, refusal.value.field, refusal.value.span) == ("notation", "hand", (3, 5))


@pytest.mark.parametrize("command", [["simulate", "5000"], ["strength", HAND, "--samples", "2000"]])
def test_the_scheduler_option(client, capsys, command):
    def tasks_run():
        return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)

    command = [*command, "--seed", "1", "--json"]
    assert main(command) == 0
    here, before = capsys.readouterr().out, tasks_run()
    assert main([*command, "--scheduler", client.scheduler.address]) == 0
    assert capsys.readouterr().out == here
    assert tasks_run() > before


@pytest.mark.parametrize(
    ("package", "message"),
    [(None, "cannot import pinochle"), (types.SimpleNamespace(__version__="0.1"), "has pinochle 0.1")],
)
def test_a_cluster_without_this_release_is_refused(client, capsys, monkeypatch, package, message):
    def hide():
        sys.modules["hidden"], sys.modules["pinochle"] = importlib.import_module("pinochle"), package

    def restore():
        sys.modules["pinochle"] = sys.modules.pop("hidden")

    def refusal():
        assert main(["simulate", "10", "--scheduler", client.scheduler.address]) == 2
        return capsys.readouterr().err

    worker = next(iter(client.nthreads()))
    client.run(hide, workers=[worker])
    try:
        assert f"the worker at {worker} {message}" in refusal()
    finally:
        client.run(restore, workers=[worker])
    # The scheduler runs in this process.
    monkeypatch.setitem(sys.modules, "pinochle", package)
    assert f"the scheduler {message}" in refusal()


def test_a_result_that_dask_mislays_is_computed_again():
    class Mislaying(AtOnce):
        def submit(self, task, /, *arguments):
            future = super().submit(task, *arguments)
            if self.tasks == 2:
                _, error, traceback = future.result()
                try:
                    error.with_traceback(traceback)
                except AttributeError as slip:
                    future = Future()
                    future.set_exception(slip)
            return future

    executor = Mislaying()
    assert pn.simulate(20_000, seed=1, executor=executor) == pn.simulate(20_000, seed=1)
    assert executor.tasks > 2


def test_a_dask_worker_may_die_in_mid_run(client):
    def end_a_worker(done, total):
        if victims:
            assert done < total / 10
            os.kill(victims.pop(), signal.SIGTERM)

    workers = client.run(os.getpid)
    victims = [next(iter(workers.values()))]
    summary = pn.simulate(150_000, seed=1, executor=client.get_executor(), progress=end_a_worker)
    assert summary == pn.simulate(150_000, seed=1)
    assert client.nthreads().keys() != workers.keys()

"""Runs numbered trials, in tasks, on this thread, on a pool of threads or on the caller's executor.

A trial depends only on its number, and results merge exactly. So the size of a task cannot show in a
result, and it is free to follow the clock.
"""

from __future__ import annotations

import functools
import os
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import closing
from typing import Self, TypeVar

from .._ruleset import Rules
from .._support.checks import resolve_threads
from .._support.errors import quote
from .progress import Progress, ProgressLike
from .threads import on_executor

T = TypeVar("T")

# A task is long enough to hide the cost of handing it over, and short enough for a prompt Ctrl-C.
# A pool waits for its last tasks as it closes. A cluster does not, and its hand-over costs far more.
THREAD_SECONDS = 0.03
POOL_SECONDS = 0.2
CLUSTER_SECONDS = 1.0
GROWTH = 32
TASKS_A_WORKER = 3
MOST_IN_FLIGHT = 4096


class Halt:
    """Tells the slow tasks of a run that nobody waits for them. A copy in another process is never told."""

    def __init__(self) -> None:
        self.called = False
        # Dask takes tasks that pickle alike for one, so without this two runs could cancel each other's.
        self._run = os.urandom(16)

    def check(self) -> None:
        if self.called:
            raise CancelledError


class Runner:
    """One call's threads, executor and progress. Use it in a `with` statement."""

    def __init__(
        self, description: str, threads: int | None, executor: Executor | None, progress: ProgressLike
    ) -> None:
        if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
            raise TypeError(f"executor must be a concurrent.futures.Executor, got {quote(executor)}")
        if hasattr(executor, "get_executor"):
            raise TypeError("executor must be a concurrent.futures.Executor: pass client.get_executor()")
        self._workers = resolve_threads(threads)
        workers, self._seconds = _capacity_of(executor)
        if workers and threads is None:
            self._workers = workers
        self._executor = executor
        self._progress = Progress(progress, description)
        self._halt = Halt()
        self._pool: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._halt.called = True
        try:
            if self._pool is not None:
                # A slow player may be deep in thought, and its thread ends by itself when it is done.
                self._pool.shutdown(wait=exception[0] is None, cancel_futures=True)
        finally:
            self._progress.close()

    def run(
        self,
        task: Callable[[range, Halt], T],
        trials: range,
        collect: Callable[[T], object],
        *,
        least: int,
        threadsafe: bool = True,
        expected: int | None = None,
    ) -> None:
        """Give each range's result to `collect`, in order and on this thread.

        `least` is the fewest trials that are worth a task. Trials count from 0 for progress, up to
        `expected` if more are to follow these.
        """
        executor = self._executor
        workers = self._workers if threadsafe or executor is not None else 1
        pace = _Pace(least, self._seconds, workers)
        if executor is None and workers > 1 and len(trials) > least:
            # A pool for each call: one that outlived it would not survive a fork.
            executor = self._pool = self._pool or ThreadPoolExecutor(workers, thread_name_prefix="pinochle")
        timed = functools.partial(run_trials, task, self._halt)
        results: Generator[tuple[T, range, float]]
        if executor is None:
            results = (timed(part) for part in pace.split(trials))
        else:
            in_flight = min(TASKS_A_WORKER * workers, MOST_IN_FLIGHT)
            results = on_executor(timed, pace.split(trials), executor, in_flight)
        with closing(results):
            for result, part, seconds in results:
                pace.observe(len(part), seconds)
                collect(result)
                self._progress.report(part.stop, expected or trials.stop)


def run_trials(task: Callable[[range, Halt], T], halt: Halt, trials: range) -> tuple[T, range, float]:
    """One task, timed where it runs."""
    halt.check()
    start = time.perf_counter()
    return task(trials, halt), trials, time.perf_counter() - start


@functools.lru_cache(maxsize=16)
def familiar(rules: Rules) -> Rules:
    """The first equal rule set seen here. Each task brings a new copy, which would be compiled afresh."""
    return rules


class _Pace:
    """Sizes the next task by how long the last one took."""

    def __init__(self, least: int, seconds: float, workers: int) -> None:
        self._least = self._size = least
        self._seconds, self._workers = seconds, workers

    def observe(self, size: int, seconds: float) -> None:
        self._size = int(size * min(GROWTH, self._seconds / max(seconds, 1e-9)))

    def split(self, trials: range) -> Iterator[range]:
        while trials:
            # Tasks shrink toward the end, down to an eighth, so that the workers finish together.
            share = max(len(trials) // (2 * self._workers - 1), self._size // 8)
            size = max(self._least, min(self._size, share))
            yield trials[:size]
            trials = trials[size:]


def _capacity_of(executor: Executor | None) -> tuple[int | None, float]:
    """Its workers, if known, and the seconds for a task. Executors have no public way to tell."""
    if executor is None:
        return None, THREAD_SECONDS
    client = getattr(executor, "_client", None)
    if client is not None and hasattr(client, "nthreads"):
        return sum(client.nthreads().values()), CLUSTER_SECONDS
    workers = getattr(executor, "_max_workers", None)
    return workers if isinstance(workers, int) else None, POOL_SECONDS

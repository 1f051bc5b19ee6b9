"""Runs numbered trials, in tasks, on this thread, on a pool of threads or on the caller's executor.

A trial depends only on its number, and results merge exactly. So the size of a task cannot show in a
result, and it is free to follow the clock.
"""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import Self, TypeVar

from .._support.checks import resolve_threads
from .._support.errors import PinochleError, quote
from .halt import Halt, check_halt
from .progress import Progress, ProgressLike

T = TypeVar("T")

# A task is long enough to hide the cost of handing it over, and short enough for a prompt Ctrl-C.
# A pool waits for its last tasks as it closes. A cluster does not, and its hand-over costs far more.
THREAD_SECONDS = 0.03
POOL_SECONDS = 0.2
CLUSTER_SECONDS = 1.0
GROWTH = 32
TASKS_A_WORKER = 3
MOST_IN_FLIGHT = 4096
# Before Python 3.14, Windows notices Ctrl-C only once a wait has ended.
WAIT_SECONDS = 0.05


class Runner:
    """One call's threads, executor and progress. Use it in a `with` statement."""

    def __init__(
        self, description: str, threads: int | None, executor: Executor | None, progress: ProgressLike
    ) -> None:
        # Counting the cores costs more than a tiny run does, so it waits until there is work to share.
        self._workers = None if threads is None else resolve_threads(threads)
        self._seconds = THREAD_SECONDS
        if executor is not None:
            _check_executor(executor)
            workers, self._seconds = _capacity_of(executor)
            self._workers = self._workers or workers
        self._executor = executor
        self._progress = Progress(progress, description)
        self._halt = Halt(travels=executor is not None)
        self._pool: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._halt.called = True
        try:
            if self._pool is not None:
                # A task may write to the caller's arrays, so none may outlive the call.
                self._pool.shutdown(cancel_futures=True)
        finally:
            self._progress.close()

    def run(
        self,
        task: Callable[..., T],
        trials: range,
        collect: Callable[[T], object],
        *,
        least: int,
        threadsafe: bool = True,
        expected: int | None = None,
        input_of: Callable[[range], object] | None = None,
    ) -> None:
        """Call `task` on ranges of the trials, and give each result to `collect`, in order on this thread.

        `least` is the fewest trials that are worth a task. Trials count from 0 for progress, up to
        `expected` if more are to follow these. `input_of` makes a second argument for each range's task, so
        that a worker is sent only its own input.
        """

        def task_for(part: range) -> Callable[[], T]:
            return partial(task, part) if input_of is None else partial(task, part, input_of(part))

        if self._executor is None and 0 < len(trials) <= least:
            self._halt.check()
            collect(task_for(trials)())
            self._progress.report(trials.stop, expected or trials.stop)
            return
        executor = self._executor
        workers = (self._workers or resolve_threads(None)) if threadsafe or executor is not None else 1
        pace = _Pace(least, self._seconds, workers)
        if executor is None and workers > 1:
            # A pool for each call: one that outlived it would not survive a fork.
            executor = self._pool = self._pool or ThreadPoolExecutor(workers, thread_name_prefix="pinochle")
        jobs = (partial(run_trials, task_for(part), self._halt, part) for part in pace.split(trials))
        results: Generator[tuple[T, range, float]]
        if executor is None:
            results = (job() for job in jobs)
        else:
            in_flight = min(TASKS_A_WORKER * workers, MOST_IN_FLIGHT)
            results = _on_executor(jobs, executor, in_flight)
        with closing(results):
            for result, part, seconds in results:
                pace.observe(len(part), seconds)
                collect(result)
                self._progress.report(part.stop, expected or trials.stop)


def run_trials(task: Callable[[], T], halt: Halt, trials: range) -> tuple[T, range, float]:
    """One task, timed where it runs."""
    halt.check()
    start = time.perf_counter()
    with halt.in_force():
        return task(), trials, time.perf_counter() - start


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


def _on_executor(jobs: Iterator[Callable[[], T]], executor: Executor, in_flight: int) -> Generator[T]:
    """Each job's result, in order. Closing the generator cancels what has not begun."""
    sent: deque[tuple[Callable[[], T], Future[T]]] = deque()
    try:
        while True:
            sent.extend((job, executor.submit(job)) for job in islice(jobs, in_flight - len(sent)))
            if not sent:
                return
            job, future = sent[0]
            try:
                result = _wait_for(future)
            except AttributeError as error:
                # If a worker dies just as its result arrives, Dask's executor tries to raise that result.
                if error.name != "with_traceback" or not isinstance(error.obj, range):
                    raise
                sent[0] = job, executor.submit(job)
            else:
                sent.popleft()
                yield result
    finally:
        for _, future in sent:
            future.cancel()


def _wait_for(future: Future[T]) -> T:
    while not future.done():
        check_halt()
        # Unlike `result`, this never raises a TimeoutError that is the task's own.
        with suppress(TimeoutError):
            future.exception(WAIT_SECONDS)
    return future.result()


def _check_executor(executor: object) -> None:
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, got {quote(executor)}")
    if hasattr(executor, "get_executor"):
        raise TypeError("executor must be a concurrent.futures.Executor: pass client.get_executor()")
    if any(base.__name__ == "InterpreterPoolExecutor" for base in type(executor).__mro__):
        raise PinochleError(
            "an InterpreterPoolExecutor cannot be used, as the compiled core does not load in "
            "subinterpreters: give threads=, which run without the GIL, or a ProcessPoolExecutor",
            field="executor",
        )


def _capacity_of(executor: Executor) -> tuple[int | None, float]:
    """Its workers, if known, and the seconds for a task. Executors have no public way to tell."""
    client = getattr(executor, "_client", None)
    if client is not None and hasattr(client, "nthreads"):
        return sum(client.nthreads().values()), CLUSTER_SECONDS
    workers = getattr(executor, "_max_workers", None)
    return workers if isinstance(workers, int) else None, POOL_SECONDS

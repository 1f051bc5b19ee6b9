"""Runs ranges of trials on threads or on any executor, a bounded number at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")

TASKS_A_THREAD = 4


def split(trials: range, size: int) -> Iterator[range]:
    """The trials as consecutive ranges of at most `size`."""
    return (trials[start : start + size] for start in range(0, len(trials), size))


def on_threads(task: Callable[[range], T], trials: range, size: int, threads: int) -> Generator[T]:
    """The task's result for each range of `size` trials, in order. The task should release the GIL."""
    if threads == 1 or len(trials) <= size:
        yield from map(task, split(trials, size))
        return
    from concurrent.futures import ThreadPoolExecutor

    # A pool for each run: one that outlived it would not survive a fork.
    with ThreadPoolExecutor(threads, thread_name_prefix="pinochle") as pool:
        yield from on_executor(task, split(trials, size), pool, TASKS_A_THREAD * threads)


def on_executor(
    task: Callable[[range], T], ranges: Iterable[range], executor: Executor, in_flight: int
) -> Generator[T]:
    """The task's result for each range, in order. Closing the generator cancels what has not begun."""
    waiting = iter(ranges)
    sent: deque[tuple[range, Future[T]]] = deque()
    try:
        while True:
            sent.extend(
                (part, executor.submit(task, part)) for part in islice(waiting, in_flight - len(sent))
            )
            if not sent:
                return
            part, future = sent[0]
            try:
                result = future.result()
            except AttributeError as error:
                # If a worker dies just as its result arrives, Dask's executor tries to raise that result.
                if error.name != "with_traceback" or not isinstance(error.obj, range):
                    raise
                sent[0] = part, executor.submit(task, part)
            else:
                sent.popleft()
                yield result
    finally:
        for _, future in sent:
            future.cancel()

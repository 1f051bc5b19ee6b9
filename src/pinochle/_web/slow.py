"""Work that plays many deals out. It runs off the event loop, and stops when its caller leaves."""

from __future__ import annotations

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import CancelledError

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from .. import PinochleError, cancel_on
from .._support.checks import resolve_threads
from . import limits
from .refusals import Json


class SlowWork:
    def __init__(self) -> None:
        # One core stays free for the moves of games and the lines of sheets.
        self._cores = asyncio.Semaphore(max(resolve_threads(None) - 1, 1))
        self._in_hand: set[threading.Event] = set()

    @contextlib.asynccontextmanager
    async def while_wanted(self, request: Request) -> AsyncIterator[threading.Event]:
        """Stops the library's slow calls within, on any worker thread, and sets the event to say so."""
        await request.body()
        unwanted = threading.Event()
        # The body has been read, so the next message can only say that the caller has left.
        left = asyncio.ensure_future(request.receive())
        left.add_done_callback(lambda _: unwanted.set())
        self._in_hand.add(unwanted)
        try:
            with cancel_on(unwanted):
                yield unwanted
        except CancelledError:
            raise PinochleError("the work was stopped: ask again", code="busy") from None
        finally:
            self._in_hand.discard(unwanted)
            left.cancel()

    async def answer(self, request: Request, work: Callable[[], object]) -> Response:
        """The work's result as JSON, once a core is free. It should use one thread."""
        if len(self._in_hand) >= limits.SLOW_REQUESTS:
            raise PinochleError("the server has too many questions in hand: try again", code="busy")
        async with self.while_wanted(request) as unwanted, self._cores:
            if unwanted.is_set():
                raise CancelledError
            return await run_in_threadpool(lambda: Json(work()))

    def stop_all(self) -> None:
        for unwanted in self._in_hand:
            unwanted.set()

"""Work that plays many deals out. It waits its turn, off the event loop, and stops when its caller leaves."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fastapi import Request, Response

from .. import PinochleError, cancel_on
from .._support.checks import resolve_threads
from . import limits
from .refusals import Json


class SlowWork:
    def __init__(self) -> None:
        # One core stays free for the moves of games and the lines of sheets.
        self._pool = ThreadPoolExecutor(max(resolve_threads(None) - 1, 1), thread_name_prefix="pinochle-slow")
        self._in_hand: set[threading.Event] = set()

    async def answer(self, request: Request, work: Callable[[], object]) -> Response:
        """The work's result as JSON. It should use one thread."""
        await request.body()
        if len(self._in_hand) >= limits.SLOW_REQUESTS:
            raise PinochleError("the server has too many questions in hand: try again", code="busy")
        unwanted = threading.Event()

        def respond() -> Response:
            with cancel_on(unwanted):
                return Json(work())

        self._in_hand.add(unwanted)
        done = asyncio.wrap_future(self._pool.submit(respond))
        # The body has been read, so the next message can only say that the caller has left.
        left = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait(list[asyncio.Future[Any]]([done, left]), return_when=asyncio.FIRST_COMPLETED)
            if done.cancelled() or not done.done():
                raise PinochleError("the work was stopped: ask again", code="busy")
            return done.result()
        finally:
            unwanted.set()
            self._in_hand.discard(unwanted)
            done.cancel()
            left.cancel()

    def close(self) -> None:
        for unwanted in self._in_hand:
            unwanted.set()
        self._pool.shutdown(wait=False, cancel_futures=True)

"""Changing what several phones share, and telling the others."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from fastapi import Response
from starlette.concurrency import run_in_threadpool

from . import limits
from .refusals import Json
from .store import Kept, Store

# Far more than can come between a request and its repeat.
_REQUESTS_REMEMBERED = 32

Show: TypeAlias = Callable[[Kept], object]


class Keeper:
    """The store, as the event loop uses it. Each method answers with `show` of what is then kept."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._changed, self._is_closing = asyncio.Event(), False

    async def change(
        self, kind: str, id: str, change_id: str, edit: Callable[[Kept], Kept], show: Show
    ) -> Response:
        """Save what `edit` makes of it. If another change comes in between, `edit` is tried again on that."""

        def save() -> Response:
            while True:
                kept = self.store.get(kind, id)
                done = kept.notes.get("requests", [])
                if change_id in done or (edited := edit(kept)) is kept:
                    return Json(show(kept))
                done = [*done, change_id][-_REQUESTS_REMEMBERED:]
                if saved := self.store.update(replace(edited, notes=edited.notes | {"requests": done})):
                    return Json(show(saved))

        response = await run_in_threadpool(save)
        self._wake()
        return response

    async def watch(self, kind: str, id: str, seen: int, show: Show) -> Response:
        """Answer as soon as the revision is not the one that was `seen`, or else after a while."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.WAIT_SECONDS):
                while not self._is_closing:
                    changed = self._changed
                    if (await run_in_threadpool(self.store.get, kind, id)).revision != seen:
                        break
                    await changed.wait()
        return await run_in_threadpool(lambda: Json(show(self.store.get(kind, id))))

    async def delete(self, kind: str, id: str) -> Response:
        await run_in_threadpool(self.store.delete, kind, id)
        self._wake()
        return Json({})

    def release_watchers(self) -> None:
        self._is_closing = True
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

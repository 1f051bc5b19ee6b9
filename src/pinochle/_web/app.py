"""The routes put together, and run on a socket."""

from __future__ import annotations

import socket
import sys
from collections.abc import Collection
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Route

from .. import PinochleError, __version__
from . import games, house_rules, questions, sheets
from .gate import Gate
from .keeper import Keeper
from .refusals import Refusal, answer_error
from .slow import SlowWork
from .store import Store

PAGE = Path(__file__).with_name("page")
# Stated here, since Windows' registry often gives scripts a type that browsers refuse.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# A thread that wants the GIL from slow work waits this long. Python's 5 ms is longer than a move takes.
_SWITCH_SECONDS = 0.0005


class Server(uvicorn.Server):
    """`hosts` and `secret` are as for the `Gate`."""

    def __init__(self, store: Store, hosts: Collection[str], secret: str | None) -> None:
        self._keeper, self._slow = Keeper(store), SlowWork()
        self.app = Gate(_app(self._keeper, self._slow), hosts, secret)
        config = uvicorn.Config(
            self.app,
            ws="none",
            lifespan="off",
            proxy_headers=False,
            log_level="warning",
            access_log=False,  # It would hold the secret.
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        super().run(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._keeper.release_watchers()
        self._slow.stop_all()
        await super().shutdown(sockets)


def _app(keeper: Keeper, slow: SlowWork) -> FastAPI:
    app = FastAPI(
        title="pinochle",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from another host.
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": Refusal, "description": "A refusal"}},
        exception_handlers=dict.fromkeys(
            (PinochleError, RequestValidationError, HTTPException), answer_error
        ),
    )
    for router in (
        questions.routes(slow),
        sheets.routes(keeper),
        games.routes(keeper, slow),
        house_rules.routes(keeper),
    ):
        app.include_router(router, prefix="/api")
    for file in PAGE.iterdir():
        if file.suffix in _TYPES:
            path = "/" if file.name == "index.html" else f"/page/{file.name}"
            app.router.routes.append(
                Route(path, Response(file.read_bytes(), media_type=_TYPES[file.suffix]), methods=["GET"])
            )
    return app

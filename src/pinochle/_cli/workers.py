"""Where the commands that play many deals run: on threads, or on a cluster."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import pkgutil
import re
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from typing import Any

from .. import __version__
from .._support.errors import PinochleError, quote
from .._support.extras import needing
from .options import count
from .streams import warn

CONNECT_SECONDS = 10


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", metavar="N", type=int, help="how many to use (default: every core)")


def add_ranking_options(parser: argparse.ArgumentParser, effort: object) -> None:
    """For a command that ranks choices by playing deals out."""
    parser.add_argument("--top", metavar="N", type=count, default=5, help="choices to show (default: 5)")
    parser.add_argument(
        "--effort", metavar="N", type=count, default=effort, help="deals to play out (default: %(default)s)"
    )
    add_threads(parser)


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    add_threads(parser)
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on the Dask cluster that has this scheduler"
    )


@contextlib.contextmanager
def executor_from(args: argparse.Namespace) -> Iterator[Executor | None]:
    """The cluster that --scheduler names, or None to run here."""
    if args.scheduler is None:
        yield None
        return
    with needing("dask", "--scheduler needs Dask"):
        dask = importlib.import_module("distributed")

    # Given no address, Dask would choose one or start a cluster of its own.
    if not re.fullmatch(r"(\w+://)?[^\s/]+:\d{1,5}", args.scheduler):
        raise PinochleError(
            f"--scheduler expects an address such as tcp://HOST:8786, got {quote(args.scheduler)}"
        )
    try:
        client = dask.Client(args.scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError) as cause:
        raise PinochleError(f"cannot reach a scheduler at {quote(args.scheduler)}: {cause}") from cause
    with client:
        _check_release(client)
        if not client.nthreads():
            warn("the cluster has no workers yet; waiting for one")
        try:
            yield client.get_executor()
        except (CancelledError, dask.KilledWorker, ImportError) as cause:
            raise PinochleError(f"the cluster did not finish the run: {cause!r}") from cause


def _check_release(client: Any) -> None:
    """The scheduler unpickles each task, so it needs the package as the workers do."""
    # Ask through a standard function, which even a machine without this package can unpickle.
    question = pkgutil.resolve_name, "pinochle:__version__"
    remedy = f"install pinochle-kit {__version__} on the scheduler and on every worker"
    try:
        answers = {"the scheduler": client.run_on_scheduler(*question)}
    except (ImportError, AttributeError) as cause:
        raise PinochleError(f"the scheduler cannot import pinochle ({cause}): {remedy}") from cause
    for address, answer in client.run(*question, on_error="return").items():
        answers[f"the worker at {address}"] = answer
    for machine, answer in answers.items():
        if isinstance(answer, ImportError | AttributeError):
            raise PinochleError(f"{machine} cannot import pinochle ({answer}): {remedy}")
        if isinstance(answer, str) and answer != __version__:
            raise PinochleError(f"{machine} has pinochle {answer}: {remedy}")

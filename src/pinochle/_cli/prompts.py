"""Asking a person, at a terminal or through a pipe."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from typing import TypeVar

from .. import PinochleError
from .._support.wording import printable
from .streams import as_typed

T = TypeVar("T")


def at_terminal() -> bool:
    """Whether somebody is typing the input."""
    return sys.stdin.isatty()


def read_line(prompt: str, *, stderr: bool = False) -> str:
    """One answer, without the spaces around it. The end of the input is an EOFError."""
    out = sys.stderr if stderr else sys.stdout
    if at_terminal() and not stderr:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 - gives `input` its arrow keys
    try:
        if stderr:
            print(prompt, end="", file=out, flush=True)
        answer = as_typed(input("" if stderr else prompt)).lstrip("\ufeff").strip()
    except (EOFError, KeyboardInterrupt):
        print(file=out)
        raise
    if not at_terminal():
        print(printable(answer[:200]), file=out)  # as a terminal would echo it
    if "\0" in answer:
        raise PinochleError("this answer is binary data or UTF-16: give the answers in UTF-8")
    return answer


def ask(question: str, read: Callable[[str], T], *, stderr: bool = False) -> T:
    """What `read` makes of the answer. One that it refuses is asked for again."""
    while True:
        try:
            return read(read_line(f"{printable(question)}: ", stderr=stderr))
        except PinochleError as slip:
            print(sentence(str(slip)), file=sys.stderr if stderr else sys.stdout)


def sentence(message: str) -> str:
    """An error's message as it is shown between prompts."""
    return "\n".join(map(printable, (message[:1].upper() + message[1:]).split("\n")))

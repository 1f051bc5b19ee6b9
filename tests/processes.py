"""The command in a process of its own, which a test can hold at a chosen point."""

import contextlib
import os
import subprocess
import sys

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, links or permissions")

# `pause_at(owner, name)` makes the first call of a function say "paused", then wait for a line of input.
_PROGRAM = """
import os, sys
from pinochle._cli import main

def pause_at(owner, name, when=lambda *args: True):
    function = getattr(owner, name)
    def pausing(*args, **keywords):
        if when(*args):
            setattr(owner, name, function)
            print("paused", flush=True)
            sys.stdin.readline()
        return function(*args, **keywords)
    setattr(owner, name, pausing)

{setup}
sys.exit(main())
"""


@contextlib.contextmanager
def running(words, setup="", **options):
    """The process, with both outputs in one pipe. `setup` is Python that runs before the command."""
    command = [sys.executable, "-c", _PROGRAM.format(setup=setup), *words.split()]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process, text):
    seen = b""
    while not seen.endswith(text.encode()):
        byte = process.stdout.read(1)
        assert byte, f"ended before {text!r}:\n{seen.decode()}"
        seen += byte


def send(process, line=""):
    process.stdin.write(f"{line}\n".encode())
    process.stdin.flush()


def finish(process, typed=""):
    """The exit status, and the rest of the output."""
    with contextlib.suppress(OSError):  # it may have ended already
        process.stdin.write(typed.encode())
        process.stdin.close()
    shown = process.stdout.read().decode()
    return process.wait(), shown

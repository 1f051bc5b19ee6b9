"""The `pinochle` command.

A command is a line in `COMMANDS`, and a module of that name with `add_arguments(parser)` and
`run(args) -> int`, whose docstring is its help. Only the one that is asked for is imported. It calls the
library by its public names, and reports bad input by raising `PinochleError`.

Commands share `options` and `workers` for their arguments, `terminal` for tables, `streams` for JSON and
messages, `prompts` for questions, `stored` for a game's file, and `hand_files` for `--file`.
"""

from __future__ import annotations

import argparse
import importlib
import re
import sys
from collections.abc import Sequence
from typing import Any

from .._support.errors import PinochleError, quote, suggest
from .options import add_shared_options
from .streams import discard_unwritten, explain, is_closed_pipe, prepare_streams, warn

COMMANDS = {
    "serve": "count, bid, keep score and play from a phone's browser",
    "meld": "score a hand's meld, or a file of hands",
    "strength": "estimate how high a hand can bid in each suit",
    "odds": "count the exact odds of meld, of the cards that you need, or of a split",
    "discard": "rank the cards to bury or to pass",
    "advise": "say what to bid or play, at a real table",
    "score": "keep the score of a game at a real table",
    "play": "play a game against the computer",
    "review": "find the costliest decisions in a deal or a saved game",
    "simulate": "play many deals, and show what a house rule changes",
    "rules": "list the presets, or print one in words or as a file to edit",
    "bench": "measure this machine's throughput",
}

BAD_INPUT = 2
# The exit statuses that a shell reports for a program ended by SIGINT and by SIGPIPE.
INTERRUPTED = 130
CLOSED_PIPE = 141


class _Parser(argparse.ArgumentParser):
    def _print_message(self, message: str, file: Any = None) -> None:
        if file is sys.stdout:  # argparse would pass over a failure to write the help or the version
            file.write(message)
        else:
            super()._print_message(message, file)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    prepare_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except SystemExit as stop:  # argparse, after --help or a mistake in the arguments
        return stop.code if isinstance(stop.code, int) else 0
    except KeyboardInterrupt:
        warn("interrupted")
        return INTERRUPTED
    except PinochleError as error:
        warn(str(error))
    except MemoryError:
        warn("there is not enough memory for that")
    except OSError as error:
        if is_closed_pipe(error):
            return CLOSED_PIPE
        warn(explain(error))
    finally:
        discard_unwritten(sys.stdout)
        discard_unwritten(sys.stderr)
    return BAD_INPUT


def _run(words: list[str]) -> int:
    if not words or words[0].startswith("-"):
        _run_without_command(words)
        return 0
    name, *rest = words
    if name == "help":
        return _run([*rest[:1], "--help"])
    if name not in COMMANDS:
        raise PinochleError(f"unknown command {quote(name)}; {suggest(name, COMMANDS)}")
    command = importlib.import_module(f".{name}", __name__)
    parser = _Parser(
        prog=f"pinochle {name}",
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    if name != "serve":  # Its page chooses the rules.
        add_shared_options(parser)
    # A space keeps a hand with a void, "-.AKQ.TJ.AA", or figures, "-30,0", from being taken for an option.
    rest = [f" {word}" if re.match(r"-+[.♠♥♦♣]|-[0-9]+,", word) else word for word in rest]
    return int(command.run(parser.parse_intermixed_args(rest)))


def _run_without_command(words: list[str]) -> None:
    from .. import __version__

    listing = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="pinochle",
        usage="pinochle COMMAND [options]",
        description=f"Score, simulate, analyse and play pinochle.\n\ncommands:\n{listing}",
        epilog="example:\n  pinochle meld AS TS KS QS JS JD --trump S\n\nEach command has its own --help.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pinochle {__version__}")
    if parser.parse_known_args(words)[1]:
        parser.error(f"the command comes first, then its options; got {quote(words[0])}")
    parser.print_help()

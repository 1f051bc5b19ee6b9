"""`pinochle meld --file`: read lines, find their layout, then score and write the rows in batches."""

from __future__ import annotations

import contextlib
import sys

from ... import Rules
from ..._support.errors import PinochleError
from ..._support.files import reason
from ..streams import warn
from .layout import find_layout
from .lines import Lines
from .scorer import Scorer
from .writers import WRITERS


def score_file(path: str, *, rules: Rules, trump: str | None, output: str, encoding: str | None) -> int:
    """Print the score of each good row, report each bad one, and return how many were bad."""
    with contextlib.ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        except (OSError, ValueError) as cause:
            raise PinochleError(f"cannot read the file {path!r}: {reason(cause)}") from cause
        lines = Lines(file, encoding)
        layout = find_layout(lines)
        scorer = Scorer(rules, trump, WRITERS[output]())
        scorer.score(lines, layout)
    if scorer.failed:
        warn(f"{scorer.failed:,} of {scorer.failed + scorer.scored:,} rows could not be scored")
    elif not scorer.scored:
        warn("the file holds no hands")
    return scorer.failed

"""What is said on standard error about single rows, and about the file when it ends."""

from __future__ import annotations

from collections import Counter

from ..streams import warn

_MOST_NOTES = 10  # of one kind
_PASSED_OVER = "with no hand and no trump"


class Report:
    def __init__(self) -> None:
        self.unit = "line"
        self._failed = 0
        self._notes: Counter[str] = Counter()

    def fail(self, number: int, why: str) -> None:
        """A row that cannot be scored."""
        self._failed += 1
        warn(f"{self.unit} {number}: {why}")

    def note(self, kind: str, text: str, first: int, last: int = 0) -> None:
        """A doubt that does not stop the row. `kind` finishes the phrase "3 more rows ..."."""
        self._notes[kind] += 1
        if self._notes[kind] <= _MOST_NOTES:
            warn(f"{self.unit}s {first} to {last}: {text}" if last else f"{self.unit} {first}: {text}")

    def pass_over(self, number: int) -> None:
        self.note(_PASSED_OVER, "passed over, as it has no hand and no trump", number)

    def finish(self, *, scored: int) -> bool:
        """Sum up, and return whether all went well. An empty file is no error, but rows with no hands are."""
        for kind, count in self._notes.items():
            if (more := count - _MOST_NOTES) > 0:
                warn(f"{more:,} more row{'s' * (more > 1)} {kind}")
        if self._failed:
            warn(f"{self._failed:,} of {self._failed + scored:,} rows could not be scored")
        elif not scored:
            warn("the file holds no hands")
        return not self._failed and bool(scored or not self._notes[_PASSED_OVER])

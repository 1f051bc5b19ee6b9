"""What is pointed out about a file without stopping it."""

from __future__ import annotations

from collections import Counter

_MOST_OF_A_KIND = 10


class Warnings:
    """`given` holds them in order. It stays short, as only the first few of each kind are kept."""

    def __init__(self) -> None:
        self.given: list[str] = []
        self.counts: Counter[str] = Counter()

    def about_file(self, text: str) -> None:
        if len(self.given) < 10 * _MOST_OF_A_KIND and text not in self.given:
            self.given.append(text)

    def about_row(self, kind: str, text: str) -> None:
        """`kind` finishes the phrase "3 more rows ..."."""
        self.counts[kind] += 1
        if self.counts[kind] <= _MOST_OF_A_KIND:
            self.given.append(text)

    def sum_up(self) -> None:
        for kind, count in self.counts.items():
            if (more := count - _MOST_OF_A_KIND) > 0:
                self.given.append(f"{more:,} more row{'s' * (more > 1)} {kind}")

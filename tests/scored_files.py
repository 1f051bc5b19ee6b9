"""Running `pinochle meld --file` on some content."""

import json
import re
from typing import NamedTuple

import pytest

from pinochle._cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def totals(self):
        return [record["total"] for record in self.records]

    @property
    def bad_lines(self):
        return [int(number) for number in re.findall(r"(?:line|row|item) (\d+): (?!passed over)", self.err)]

    @property
    def passed_over(self):
        return [int(number) for number in re.findall(r"(\d+): passed over", self.err)]


@pytest.fixture(name="score")
def score_fixture(tmp_path, capsys):
    def score(content, *options, output="jsonl"):
        path = tmp_path / "hands"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Result(main(["meld", "--file", str(path), "--format", output, *options]), *capsys.readouterr())

    return score

"""`pinochle meld --file` beside a copy of the same file through the csv module."""

import contextlib
import csv
import os
import random

import pytest
from memory import peak_mebibytes
from timing import Baseline

from pinochle._cli import main

ROWS = 1_000_000
DECK = [rank + suit for rank in "ATKQJ" for suit in "SHDC"] * 4
ROW_FORMS = {".csv": "{},{}\n", ".txt": "{}\n", ".jsonl": '{{"hand": "{}", "trump": "{}"}}\n'}


def write_hands(path, rows):
    rng = random.Random(1)
    hands = [" ".join(rng.sample(DECK, 15)) for _ in range(10_000)]
    with open(path, "w") as file:
        if path.suffix == ".csv":
            file.write("hand,trump\n")
        for _ in range(rows):
            file.write(ROW_FORMS[path.suffix].format(rng.choice(hands), rng.choice("SHDC")))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hands")
    for suffix in ROW_FORMS:
        write_hands(folder / f"large{suffix}", ROWS)
        write_hands(folder / f"small{suffix}", ROWS // 10)
    yield folder
    for path in folder.iterdir():
        path.unlink()


def score(path, *options):
    with open(os.devnull, "w") as output, contextlib.redirect_stdout(output):
        assert main(["meld", "--file", str(path), *options]) == 0


def copy_of(path):
    def copy():
        with open(path, newline="") as source, open(os.devnull, "w", newline="") as output:
            csv.writer(output).writerows(csv.reader(source))

    return Baseline("csv copy", copy, ROWS)


@pytest.mark.parametrize("output", ["csv", "jsonl", "table"])
def test_csv_file(versus, folder, output):
    path = folder / "large.csv"
    name = f"a CSV row to {output}"
    versus(lambda: score(path, "--format", output), copy_of(path), each=ROWS, at_most=3, name=name, rounds=1)


@pytest.mark.parametrize("output", ["csv", "jsonl"])
def test_json_lines(versus, folder, output):
    path = folder / "large.jsonl"
    name = f"a JSON line to {output}"
    versus(lambda: score(path, "--format", output), copy_of(path), each=ROWS, at_most=3, name=name, rounds=1)


@pytest.mark.parametrize("trump", [("--trump", "S"), ()], ids=["one trump", "best trump"])
def test_plain_list(versus, folder, trump):
    path = folder / "large.txt"
    name = f"a plain line to csv, {'one' if trump else 'best'} trump"
    versus(
        lambda: score(path, "--format", "csv", *trump),
        copy_of(path),
        each=ROWS,
        at_most=3,
        name=name,
        rounds=1,
    )


def test_ten_times_the_rows(versus, folder):
    """The small file is scored ten times over, since a short run alone can fall within a quiet spell."""

    def ten_small_files():
        for _ in range(10):
            score(folder / "small.csv", "--json")

    tenth = Baseline("a tenth of the rows", ten_small_files, 10)
    versus(lambda: score(folder / "large.csv", "--json"), tenth, at_most=11, rounds=7)


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_memory_does_not_grow(folder, capsys, kind):
    def peak(name):
        words = ["meld", "--file", str(folder / name), "--format", "csv"]
        return peak_mebibytes(f"import pinochle._cli; pinochle._cli.main({words})")

    few, many = peak(f"small.{kind}"), peak(f"large.{kind}")
    with capsys.disabled():
        print(f"\npeak memory for {kind}: {few:.1f} MiB for a tenth of the rows, {many:.1f} MiB for all")
    assert many < 1.1 * few

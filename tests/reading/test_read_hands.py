"""`read_hands`. The forms of file are covered through the command, in tests/cli."""

import io
import json
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import pinochle as pn
from pinochle._cli import main

SAMPLES = Path(__file__).parents[1] / "samples"


def read(content, **options):
    return list(
        pn.read_hands(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)
    )


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ('Friday\n\nPlayer;Hand;Trump\nAnn;"KH\nQH";hearts\n\nBob;QS JD;none\n', [4, 7]),
        (
            '{"Player": "Ann", "hand": "KH QH", "trump": "H"}\n\n'
            '{"trump": "none", "hand": ["QS", "JD"], "Player": "Bob"}',
            [1, 3],
        ),
        ('{"Player": ["Ann", "Bob"], "hand": ["KH QH", "QS JD"], "trump": ["H", "none"]}', [1, 2]),
    ],
    ids=["csv", "jsonl", "json"],
)
def test_every_format_gives_the_same_rows(content, lines):
    rows = read(content)
    assert [row.line for row in rows] == lines
    assert [(row.hand, row.trump, row.has_trump, row.cells, row.error, row.notes) for row in rows] == [
        (pn.Hand("KH QH"), pn.Suit.HEARTS, True, {"Player": "Ann"}, None, ()),
        (pn.Hand("QS JD"), None, True, {"Player": "Bob"}, None, ()),
    ]


@pytest.mark.parametrize("name", ["hands.xlsx", "hands.ods"])
@pytest.mark.parametrize("kind", [Path, str])
def test_a_workbook_by_its_path(name, kind):
    file = pn.read_hands(kind(SAMPLES / name))
    first, second, third = file
    assert (file.unit, first.line) == ("row", 4)
    assert first.cells == {"Player": "José", "Date": "2024-03-04", "Stake": "1.5"}
    assert (second.trump, third.error.field) == (pn.Suit.SPADES, "trump")


@pytest.mark.parametrize(
    ("trump", "expected"),
    [(None, (None, False)), ("none", (None, True)), ("d", (pn.Suit.DIAMONDS, True))],
)
def test_the_trump_of_rows_that_give_none(trump, expected):
    (row,) = read("KH QH", trump=trump)
    assert (row.trump, row.has_trump) == expected


def test_a_bad_row_keeps_its_cells_and_says_which_is_at_fault():
    rows = read("who,hand,trump\nAnn,KH 8H,H\nBob,KH,X\nCy,KH,\nDi,KH,H,more\nEd,KH QH,H\n")
    assert [row.cells["who"] for row in rows] == ["Ann", "Bob", "Cy", "Di", "Ed"]
    assert [row.error.field for row in rows[:4]] == ["hand", "trump", "trump", None]
    assert [row.hand is None for row in rows] == [True] * 4 + [False]
    with pytest.raises(pn.NotationError) as alone:
        pn.Hand("KH 8H")
    assert (type(rows[0].error), rows[0].error.span) == (pn.NotationError, alone.value.span)


def test_a_value_of_the_wrong_type_is_an_error_of_its_row():
    rows = read('{"hand": 5}\n{"hand": "KH", "trump": ["S"]}\n')
    assert [(type(row.error), row.error.field) for row in rows] == [
        (pn.NotationError, "hand"),
        (pn.NotationError, "trump"),
    ]


def test_the_notes_are_what_the_command_prints_and_nothing_is_printed(tmp_path, capsys):
    path = tmp_path / "hands.csv"
    path.write_text("who,hand,note,suit\nZoë,KH QH,QS JD,S\nSubtotal\nAnn,KS QS,,H\nTotal", "cp1252")
    rows = list(pn.read_hands(path))
    assert capsys.readouterr() == ("", "")
    assert [len(row.notes) for row in rows] == [3, 2]
    assert main(["meld", "--file", str(path)]) == 0
    assert capsys.readouterr().err.splitlines() == [f"pinochle: {note}" for row in rows for note in row.notes]


def test_a_row_is_an_immutable_result():
    (row,) = read('{"hand": "QH KH", "trump": "H", "stake": [1.5]}')
    assert json.loads(json.dumps(row.to_dict())) == {
        "line": 1,
        "hand": "KH QH",
        "trump": "H",
        "has_trump": True,
        "error": None,
        "notes": [],
        "cells": {"stake": [1.5]},
    }
    assert pickle.loads(pickle.dumps(row)) == row
    with pytest.raises(AttributeError):
        row.hand = None


def test_rows_are_read_as_they_are_asked_for_and_the_stream_is_left_open():
    stream = io.BytesIO(b"KH QH\n" * 200_000)
    assert next(pn.read_hands(stream)).line == 1
    assert stream.tell() < 200_000
    assert not stream.closed


class Trickle:
    """A stream that gives one byte at a time."""

    def __init__(self, data):
        self._bytes = io.BytesIO(data)

    def read(self, size):
        return self._bytes.read(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_character_may_arrive_in_pieces(encoding):
    (row,) = pn.read_hands(Trickle("who,hand\r\nZoë,KH QH\r\n".encode(encoding)))
    assert (row.line, row.cells) == (2, {"who": "Zoë"})


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("place", [2**15 - 1, 2**15, 50_000])
def test_the_first_letter_that_is_not_ascii_may_be_anywhere(encoding, place):
    start = "who,hand\n" + f"{'x' * 993},KH QH\n" * (place // 1000)
    name = "x" * (place - len(start)) + "ë"
    assert read(f"{start}{name},KH QH\n".encode(encoding))[-1].cells == {"who": name}


def test_json_lines_with_two_hands_name_their_keys():
    (row,) = read('{"hand1": "KH QH", "hand2": "KS QS", "trump": "H"}')
    assert "expected a key named 'hand', got ['hand1', 'hand2', 'trump']" in str(row.error)


def test_a_wrapper_around_a_text_file_is_refused():
    with tempfile.TemporaryFile() as binary, tempfile.NamedTemporaryFile("w+") as text:
        assert list(pn.read_hands(binary)) == []
        with pytest.raises(TypeError, match="'rb'"):
            pn.read_hands(text)


def test_a_file_that_changes_its_encoding_is_refused():
    with pytest.raises(pn.PinochleError, match="not valid UTF-8 at byte 55,013"):
        read(("who,hand\n" + "Zoë,KH QH\n" * 5000).encode() + b"Zoe \xeb,KH QH\n")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"file": io.StringIO("KH QH")}, TypeError, "'rb'"),
        ({"file": b"KH QH"}, TypeError, "path"),
        ({"file": 0}, TypeError, "path"),
        ({"file": "no such file.csv"}, pn.PinochleError, "cannot read the file 'no such file.csv'"),
        ({"trump": "X"}, pn.NotationError, "'X'"),
        ({"sheet": 0}, TypeError, "sheet"),
        ({"encoding": "nothing"}, pn.PinochleError, "unknown encoding"),
    ],
)
def test_a_bad_argument_is_refused_at_the_call(options, error, words):
    with pytest.raises(error, match=words):
        pn.read_hands(**{"file": io.BytesIO(b"KH QH")} | options)


def test_plain_text_loads_no_library():
    program = (
        "import io, sys, pinochle as pn; pn.meld_points(next(pn.read_hands(io.BytesIO(b'KH QH'))).hand, 'H');"
        "print(sorted({'numpy', 'rich', 'chardet', 'pyexpat'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"

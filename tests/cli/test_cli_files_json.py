"""JSON documents for `pinochle meld --file`."""

import json

import pytest
from scored_files import score_fixture  # noqa: F401

from pinochle._reading import json_documents

ROWS = [{"who": "José", "hand": "KH QH", "trump": "S"}, {"who": "Ann", "hand": "QS JD KS", "trump": "S"}]
NAMES, CELLS = list(ROWS[0]), [list(row.values()) for row in ROWS]
SHAPES = {
    "array": ROWS,
    "wrapped": {"version": 1, "tags": ["club"], "hands": ROWS},
    "wrapped under another name": {"data": ROWS},
    "one trump for all": {"trump": "S", "rows": [{"who": r["who"], "hand": r["hand"]} for r in ROWS]},
    "columns": {name: [row[name] for row in ROWS] for name in NAMES},
    "columns of a data frame": {name: {str(n): row[name] for n, row in enumerate(ROWS)} for name in NAMES},
    "lists of cells": [NAMES, *CELLS],
    "names apart from the cells": {"columns": NAMES, "index": [0, 1], "data": CELLS},
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_document_is_scored_like_the_same_rows_in_csv(score, shape, indent):
    result = score(json.dumps(SHAPES[shape], indent=indent), output="csv")
    assert result == (0, "who,hand,trump,total\nJosé,KH QH,S,2\nAnn,QS JD KS,S,8\n", "")


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS, indent=1).replace("\n", "\r\n").encode("utf-16"),
        f"[{json.dumps(ROWS[0])},\n{json.dumps(ROWS[1])}]",
        f"// saved on Monday\n{json.dumps(ROWS, indent=1)}",
        "\n".join(json.dumps(row, indent=1) for row in ROWS),
        "\n".join(json.dumps([row]) for row in ROWS),
        "\n".join(map(json.dumps, CELLS)),
    ],
    ids=["utf-16", "an item a line", "comment", "objects in turn", "arrays in turn", "cells on each line"],
)
def test_however_a_document_was_laid_out(score, content):
    result = score(content)
    assert (result.status, result.totals) == (0, [2, 8])


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    ("value", "totals"),
    [
        (["KH QH", "QS JD"], [4, 4]),
        ([["KH", "QH"], ["QS", "JD"]], [4, 4]),
        ([{"cards": ["KH", "QH"]}], [4]),
        ({"Ann": "KH QH", "Bob": ["QS", "JD"]}, [4, 4]),
        ({"0": ROWS[0], "1": ROWS[1]}, [2, 8]),
        ({"hearts": "KH QH", "spades": "KS QS"}, [6]),
        (["KH", "QH"], [4]),
        ([{"suit": "H", "rank": "K"}, {"suit": "H", "rank": "Q"}], [4]),
        ({"hand": ["KH", "QH"], "tags": ["a", "b"]}, [4]),
        ({"hand": {"hearts": "KH QH", "spades": "KS QS"}}, [6]),
        ({"hand": "KH QH", "tricks": ["AS KS QS", "AD KD QD"]}, [4]),
        ([], []),
    ],
)
def test_a_list_of_cards_is_one_hand_and_a_list_of_hands_several(score, value, totals, indent):
    result = score(json.dumps(value, indent=indent))
    assert (result.status, result.totals) == (0, totals)


def test_the_trump_of_a_document_is_for_rows_with_none(score):
    rows = [{"hand": "KH QH", "trump": trump} for trump in ("S", None, "", "none")]
    assert score(json.dumps({"trump": "H", "hands": rows}), "--trump", "C").totals == [2, 4, 4, 2]


@pytest.mark.parametrize(
    "lines",
    [
        ['{"hand": "KH", "hand": "QH"}'],
        ['{"hand" : "KH", "hand": "QH"}'],
        ['{"hand": "KH", "x": [', "{}]}"],
        ['{"hand": "KH"}, 5'],
        ['{"hand": "KH"}, {"hand": "KS", "x": [', "{}]}"],
    ],
)
def test_a_bad_line_is_found_among_plain_ones(score, lines):
    result = score("\n".join(['{"hand": "KH QH"}', *lines, '{"hand": "KS QS"}']))
    assert (result.bad_lines, result.totals) == (list(range(2, len(lines) + 2)), [4, 4])


def test_a_bad_hand_is_reported_though_another_key_numbers_the_hands(score):
    assert "no eights" in score('{"Hand #": 1, "hand": "KH 8H"}').err
    assert "the hand is empty" in score('{"Hand": 1, "cards": "", "trump": "S"}').err


def test_a_misspelt_trump_under_a_longer_key_is_an_error(score):
    assert score('{"hand": "KH QH", "trump_called": "spdaes"}').bad_lines == [1]
    assert score('{"hand": "KH QH", "trump_called": true}').totals == [4]


def test_an_array_on_one_line_may_be_longer_than_a_row(score):
    assert score(json.dumps(ROWS * 1500)).totals == [2, 8] * 1500


def test_bad_items_are_reported_by_their_place(score):
    deep = json.loads("[" * 600 + "]" * 600)
    result = score(
        json.dumps([ROWS[0], {"hand": "8H"}, 5, {"hnad": "KH QH"}, {"hand": "AS", "x": deep}, ROWS[1]])
    )
    assert (result.status, result.totals, result.bad_lines) == (2, [2, 8], [2, 3, 4, 5])
    assert "item 2: cannot read '8H'" in result.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[\n{"hand": "KH QH"},\n{"hand": "KS', "line 3: not JSON"),
        ('[\n{"hand": "KH", "hand": "QH"}]', "repeated"),
        ('[\n{"hand": "KH QH"},\n]', "trailing comma"),
        ("[\n" * 200_000, "lists and objects"),
    ],
    ids=["cut short", "repeated key", "trailing comma", "deep"],
)
def test_a_broken_document_is_refused_whole(score, content, cause):
    result = score(content)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_only_a_document_has_a_limit(score, monkeypatch):
    monkeypatch.setattr(json_documents, "MAX_DOCUMENT", 1_000)
    result = score(json.dumps(ROWS * 50))
    assert (result.status, result.out) == (2, "")
    assert "limit of 1,000 characters" in result.err
    assert score("\n".join(map(json.dumps, ROWS * 50))).totals == [2, 8] * 50


def test_a_first_line_that_breaks_off_is_a_bad_row_and_no_document(score):
    result = score('{"hand": "KS QS",\n{"hand": "KH QH"}\n')
    assert (result.bad_lines, result.totals) == ([1], [4])

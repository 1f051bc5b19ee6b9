"""`pinochle meld --file`."""

import csv
import io
import sys
import types

import pytest
from scored_files import score_fixture  # noqa: F401

from pinochle import Suit
from pinochle._cli import main
from pinochle._cli.hand_files import print_file
from pinochle._reading.lines import MAX_ROW

CSV = 'player,hand,trump\nJosé,KH QH,H\nAnn,"QS, JD, KS",none\n'


SAVED = {
    "clean": CSV,
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "no last newline": CSV.rstrip(),
    "semicolons": "sep=;\nplayer;hand;trump\nJosé;KH QH;H\nAnn;QS, JD, KS;none\n",
    "tabs": "player\thand\ttrump\nJosé\tKH QH\tH\nAnn\tQS JD KS\tNT\n",
    "title": f"Hands,,\nAce of Spades\n,,\n{CSV}",
    "empty rows": CSV.replace("H\n", 'H\n\n,,\n  \n"","",""\n# a comment\n'),
    "order and case": "TRUMP,Hand ,player\nhearts,king and queen of hearts,José\nNo trump,Q♠J♦K♠,Ann\n",
    "padding": 'player, hand, trump,\nJosé, KH QH, H,\nAnn, "QS, JD, KS", none\n',
    "header again": CSV.replace("H\n", "H\n\ufeffplayer,hand,trump\n"),
    "header again in capitals": CSV.replace("H\n", "H\nPlayer,Hand,Trump\n"),
    "comment with commas": CSV.replace("H\n", "H\n# late, tired, losing\n"),
    "numbered hands": "player,Hand,Cards,Trump suit\nJosé,1,KH QH,H\nAnn,2,QS JD KS,none\n",
    "longer names": CSV.replace("hand,trump", "Hand dealt,Trump called"),
    "a program's names": CSV.replace("hand,trump", "starting_hand,trumpSuit"),
    "names on two lines": CSV.replace("hand,trump", '"Hand\ndealt","Trump\n(suit)"'),
    "hand number": "player,Hand #,Hand,Trump\nJosé,1,KH QH,H\nAnn,2,QS JD KS,none\n",
    "markdown": "|player|hand|trump|\n|---|---|---|\n|José|KH QH|H|\n|Ann|QS JD KS|none|\n",
    "json lines": '{"player": "José", "Hand": ["KH", "QH"], "trump": "H"}\n\n'
    '{"trump": "none", "hand": "QS JD KS", "player": "Ann"}',
    **{name: CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")},
}


@pytest.mark.parametrize("name", SAVED)
def test_however_it_was_saved(score, name):
    result = score(SAVED[name])
    assert result.status == 0
    assert [(record["player"], record["total"]) for record in result.records] == [("José", 4), ("Ann", 6)]


def test_a_plain_list_takes_the_given_trump_or_the_best(score):
    hands = 'KH,QH\n# next\n["KC", "QC"]\n'
    assert [(r["trump"], r["total"]) for r in score(hands, "-t", "h").records] == [("H", 4), ("H", 2)]
    assert [(r["best_trump"], r["total"]) for r in score(hands).records] == [("H", 4), ("C", 4)]


def test_without_a_header_a_lone_suit_is_the_trump_and_not_a_card(score):
    result = score("KH QH,H,10\nKH QH,S,9\n")
    assert result.records[0] == {"hand": "KH QH", "trump": "H", "column_3": "10", "total": 4}
    assert result.totals == [4, 2]
    assert score("S,KH QH,A\nH,KH QH,A\n").totals == [2, 4]
    assert score("KH,QH\nKS QS,H\nAS,KS\n").bad_lines == [2]


def test_four_trumps_in_turn_are_no_diagram(score):
    assert score("".join(f"{suit}\tKH QH\n" for suit in "SHDC")).totals == [2, 4, 2, 2]


def test_a_column_that_may_be_the_trump_is_pointed_out(score):
    assert score("Hand,Trump (S/H/D/C)\nKH QH,S\n").totals == [2]
    assert "'Suit' is only carried" in score("Hand,Suit\nKH QH,S\n").err


def test_an_empty_trump_is_never_guessed(score):
    rows = "hand,trump\nKH QH,\nKH QH,S\n"
    assert score(rows).bad_lines == [2]
    assert score(rows, "--trump", "H").totals == [4, 2]


@pytest.mark.parametrize(
    "content",
    [
        "hand,trump\nAS TS KS QS JS,\n",
        *(f"hand,trump\nAS TS KS QS JS,{null}\n" for null in ("NaN", "nan", "NA", "<NA>", "null", "NULL")),
        '{"hand": "AS TS KS QS JS", "trump": null}',
        '{"hand": "AS TS KS QS JS", "trump_called": null}',
        '{"hand": "AS TS KS QS JS", "trump": NaN}',
        '[{"hand": "AS TS KS QS JS", "trump": null}]',
        '{"hand": {"0": "AS TS KS QS JS"}, "trump": {"0": null}}',
        '{"columns": ["hand", "trump"], "data": [["AS TS KS QS JS", null]]}',
        '{"trump": null, "hands": ["AS TS KS QS JS"]}',
    ],
)
def test_a_missing_trump_is_missing_in_every_format(score, content):
    assert score(content, "--trump", "S").totals == [15]
    result = score(content)
    assert (result.status, result.totals) == (2, [])
    assert "the trump is empty" in result.err


def test_bad_rows_are_reported_by_line_and_the_rest_scored(score):
    rows = [
        "hand,trump,note",
        'KH QH,H,"two\nlines"',
        "KH 8H,H,",
        "KH QH,X,",
        ",H,no hand",
        "KH,QH,H,a comma too many",
        'KH QH,H,"never closed',
        "9S,S,not in this deck",
        "KH QH,H," + "x" * 3 * MAX_ROW,
        'KH QH,S,"fine"',
    ]
    result = score("\n".join(rows))
    assert (result.status, result.totals, result.bad_lines) == (2, [4, 2], [4, 5, 6, 7, 8, 9, 10])
    assert result.records[0]["note"] == "two\nlines"
    assert "7 of 9 rows" in result.err


def test_bad_records_are_reported_by_line(score):
    records = [
        '{"hand": "KH QH", "trump": "H", "x": NaN}',
        '{"hand": "KH QH"',
        '{"hand": 5}',
        '{"hand": "", "trump": "S"}',
        '{"hand": "KH", "trump": 0}',
        '{"hand": "KH", "hand": "QH"}',
        '{"name": "KH"}',
        "[" * 10_000,
        '{"hand": "KH", "x": ' + "9" * 5000 + "}",
        '{"hand": "KH"} {"hand": "QH"}',
    ]
    result = score("\n".join(records))
    assert result.records == [{"hand": "KH QH", "trump": "H", "x": "NaN", "total": 4}]
    assert result.bad_lines == list(range(2, 11))


def test_a_record_is_never_taken_for_a_header(score):
    assert score('{"n": 1, "hand": "", "trump": "S"}\n{"n": 2, "hand": "AS", "trump": "S"}').bad_lines == [1]


def test_a_hand_above_the_header_is_not_lost_in_silence(score):
    assert score("KH QH,H\nhand,trump\nKH QH,S\n").bad_lines == [1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,first,second\nAnn,KH,QH\nBob,KS,QS\n", "column named 'hand'"),
        ("name,north,south\nAnn,KH QH,KS QS\n", "column named 'hand'"),
        ("Hand dealt,Final hand\nKH QH,KS QS\n", "more than one column"),
        (
            "hand1,hand2,trump\nKH QH,KS QS,H\n",
            "more than one column could hold the hand: ['hand1', 'hand2']",
        ),
        ("id,hand_a,hand_b\n1,KH QH,KS QS\n", "['hand_a', 'hand_b']"),
        (";Hand A;Hand B\n0;KH QH;KS QS\n", "['Hand A', 'Hand B']"),
        ("Friday\nnorth\tsouth\nKH QH\tKS QS\n", "['north', 'south']"),
        ("<html><table><tr><td>KH QH</td></tr></table>", "web page"),
        ("hand,Hand\nKH,QH\n", "more than one column"),
        ("♠ A K\n♥ Q\n♦ -\n♣ J\n", "each line holds one suit"),
        ("trump,hand,,\nH,KH,QH,JH\n", "column with no name"),
        (b"PK\x03\x04", "damaged"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
        (bytes(100), "binary"),
    ],
)
def test_a_file_of_another_kind_is_refused_whole(score, content, cause):
    result = score(content)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_an_encoding_can_be_named(score):
    content = "name,hand\nИван,KH QH\n".encode("cp1251")
    assert "Windows-1252" in score(content).err
    assert score(content, "--encoding", "cp1251").records[0]["name"] == "Иван"
    assert "unknown encoding" in score(content, "--encoding", "base64").err


def test_an_empty_file_says_so(score):
    result = score("hand,trump\n", output="csv")
    assert (result.status, result.out) == (0, "hand,trump,total\n")
    assert "no hands" in result.err


def test_clashing_names_give_way_to_the_total(score):
    (record,) = score("hand,trump,total,x,x,,%s\nKH QH,H,99,a,b,c,%d\n").records
    assert list(record) == ["hand", "trump", "input_total", "x", "x_2", "column_6", "%s", "total"]
    assert score('{"hand": "KH QH", "trump": "H", "total": 99}').records[0]["input_total"] == 99


def test_csv_output_holds_no_formula(score):
    notes = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "-5", "+1.5", "a-b", 'say "x", y']
    source = io.StringIO()
    csv.writer(source).writerows([["hand", "trump", "=note"], *(["KH", "H", note] for note in notes)])
    written = [row[2] for row in csv.reader(io.StringIO(score(source.getvalue(), output="csv").out))]
    assert written == ["'=note", *(f"'{note}" for note in notes[:6]), *notes[6:]]


@pytest.mark.parametrize("cell", ["=1", " ＝1", "é;=1", "a\t=1"])
def test_one_formula_in_a_column_is_enough_to_be_guarded(score, cell):
    written = score(f"hand,note\nKH QH,a-b\nKH QH,{cell}\n", output="csv").out.splitlines()[2]
    assert written in (f"KH QH,'{cell},H,4", f'KH QH,"{cell}",H,4')
    assert ("'" in written) == (cell[0] not in "éa")


def test_json_output_has_a_record_on_each_line_whatever_the_cells_hold(score):
    result = score('{"hand": "KH QH", "a": "}, {"}\n{"hand": "AS", "a": [{"b": 1}, {"b": 2}]}\n')
    assert [record["a"] for record in result.records] == ["}, {", [{"b": 1}, {"b": 2}]]


@pytest.mark.parametrize("output", ["table", "csv", "jsonl"])
def test_markup_and_escape_codes_stay_text(score, output):
    result = score("hand,trump,\x1b[1m\nKH,H,[red]x[/] :smile:\x1b[2J\x9b\n\x1b[2J,H,\n", output=output)
    assert "[red]x[/] :smile:" in result.out
    assert not {"\x1b", "\x9b"} & set(result.out + result.err)


def test_the_table_lines_up(score):
    lines = score("who,hand,trump\n李,KH QH,H\nAnn,QS JD,S\n", output="table").out.splitlines()
    assert [lines[0], *lines[2:]] == [
        "who  hand   trump  total",
        "李   KH QH  H          4",
        "Ann  QS JD  S          4",
    ]


def test_records_become_columns(score):
    result = score('{"hand": ["KH", "QH"], "trump": "H"}\n{"hand": "AS", "trump": "S", "n": 1}', output="csv")
    assert result.out.splitlines() == ["hand,trump,n,total", '"[""KH"", ""QH""]",H,,4', "AS,S,1,0"]


def test_rows_are_whole_across_blocks(score):
    result = score(("n,hand,trump\r\n" + "".join(f"{n},K♥ Q♥,H\r\n" for n in range(5000))).encode("utf-16"))
    assert [(record["n"], record["total"]) for record in result.records] == [(str(n), 4) for n in range(5000)]


@pytest.mark.parametrize(
    "start", [(b"ha", b"nd,trump\n", b"KH QH,H\n"), (b'{"hand"', b': "KH QH", ', b'"trump": "H"}\n')]
)
def test_standard_input_is_scored_as_it_arrives(monkeypatch, capsys, start):
    chunks = [*start, b"".join(start).splitlines(keepends=True)[-1], b""]
    printed = []

    def read(size):
        printed.append(capsys.readouterr().out.count("total"))
        return chunks.pop(0)

    pipe = types.SimpleNamespace(read=read, seekable=lambda: False)
    monkeypatch.setattr(sys, "stdin", types.SimpleNamespace(buffer=pipe))
    assert main(["meld", "--file", "-", "--json"]) == 0
    assert printed == [0, 0, 0, 1, 1]


def test_a_single_column_keeps_its_quoted_cells_whole(score):
    result = score('hand\n"Spades: Q\nDiamonds: J"\n"KH, QH"\n"[""KS"", ""QS""]"\n"KD","QD"\n"KC\nAS\n')
    assert result.totals == [4, 4, 4, 4, 0]
    assert result.records[1]["hand"] == "KH, QH"
    assert result.bad_lines == [7]


@pytest.mark.parametrize(
    "content", ["hand\n#N/A\nKH QH\n", "hand,trump\n#REF!,\nKH QH,H\n", "id,hand,trump\n#1,KH\n#2,KH QH,H\n"]
)
def test_a_bad_row_is_not_taken_for_a_comment(score, content):
    result = score(content)
    assert (result.status, result.bad_lines, result.totals) == (2, [2], [4])


@pytest.mark.parametrize(
    "content",
    [
        "1\tKS\tQS\n2\tKH\tQH\n",
        "id hand\n0 AS\n1 KS QS\n2 KH QH\n",
        "2 AS\n3 KS\n4 KH\n",
        "2 QS JD JD\n4 KH QH QH\n",
        "hand\n3 QS JD JD\n1 KH QH",
    ],
)
def test_row_numbers_are_not_taken_for_counts(score, content):
    result = score(content)
    assert (result.status, result.out) == (2, "")
    assert "numbered" in result.err


def test_counts_are_not_taken_for_row_numbers(score):
    assert score("1 ace of spades\n2 kings of hearts\n").totals == [0, 0]
    assert score("2 QS 2 JD\n2 JD, 2 QS\n").totals == [30, 30]
    result = score("KH QH\n2 QS JD JD\n")
    assert result.totals == [4, 30]
    assert "it is read as a count" in result.err


@pytest.mark.parametrize("content", ["Tuesday, hands\nhand,name\nKH QH,Ann\n", "Hands\nhand\nKH QH\n"])
def test_a_title_may_look_like_a_header(score, content):
    result = score(content)
    assert (result.status, result.totals) == (0, [4])


def test_json_lines_may_start_with_many_bad_rows(score):
    result = score('{"id": 1}\n' * 6 + '{"hand": "KH QH", "trump": "S"}\n')
    assert (result.passed_over, result.totals) == ([1, 2, 3, 4, 5, 6], [2])


@pytest.mark.parametrize("content", ["hand\nKH QH AS\n", '{"hand": "KH QH AS"}'])
@pytest.mark.parametrize(
    ("output", "last_line"),
    [
        ("csv", "KH QH AS,C,3,0.5"),
        ("table", "KH QH AS  C               3    0.5"),
        ("jsonl", '{"hand": "KH QH AS", "best_trump": "C", "cards": 3, "share": 0.5}'),
    ],
)
def test_a_calculation_may_have_several_results(tmp_path, capsys, content, output, last_line):
    (path := tmp_path / "hands").write_text(content)
    args = types.SimpleNamespace(file=str(path), trump=None, encoding=None, sheet=None)
    assert print_file(args, output, ["cards", "share"], None, lambda hand: (Suit.CLUBS, (len(hand), 0.5)))
    assert capsys.readouterr().out.splitlines()[-1] == last_line

"""Files for `pinochle meld --file` that could be read in the wrong way without an error."""

import pytest
from scored_files import score_fixture  # noqa: F401


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ('hand,trump,place\nKD QD,D,home\nKS QS,S,"\nQS JD,S,"\n', "3 to 4"),
        ('who;hand;note\nAnn;KH QH;"so\nBob;KS QS;x\nCy;QS JD;close"\nDi;KC QC;y\n', "2 to 4"),
        ('who\thand\ttrump\n"Ann\tKH QH\tH\nBob"\tKS QS\tS\n', "2 to 3"),
        ('hand,trump,note\nKH QH,H,"a\nKS 8S,S,b"\n', "2 to 3"),
        ('who,hand,note\n"Lee, Ann",KH QH,"a\nBob,KS QS,b"\n', "2 to 3"),
        ('hand,trump,"note\nKH QH,H,5"\nKS QS,S,x\n', "1 to 2"),
        ('Ann,KH QH,H,"\nBob,KS QS,S,"\nCy,QS JD,S,x\n', "1 to 2"),
        ('"KH QH AS\nKS QS"\nQS JD\n', "1 to 2"),
        ('hand\n"KH QH\nKS QS"\nQS JD\n', "2 to 3"),
    ],
)
def test_quotes_that_swallow_rows_are_pointed_out(score, content, lines):
    assert f"lines {lines}: a quoted cell holds what look like rows" in score(content).err


@pytest.mark.parametrize(
    "content",
    [
        'hand,trump,note\nKH QH,H,"first, this\nthen KS QS, that"\n',
        'who,hand,trump\n"Ann\nSmith",KH QH,H\n',
        'who,hand,trump\nAnn,"Hearts: K, Q\nSpades: A, 10",H\n',
        'who,hand\nAnn,"KH QH\nAS TS"\n',
        'hand\n"♥ K Q\n♠ A 10"\n',
        'hand\n"KH QH\nAS TS\nAD TD\nTC TC"\n',
    ],
)
def test_a_cell_may_have_several_lines(score, content):
    result = score(content)
    assert (result.status, result.totals, result.err) == (0, [4], "")


@pytest.mark.parametrize(
    "line",
    [
        *('"KH QH","KS QS"', '"KH, QH";"AS"', '"KH QH", "QS JD"', '"KH QH" "KS QS"'),
        *("KH QH,QS JD", "KH QH AS\tKS QS", "KH QH|QS JD"),
    ],
)
@pytest.mark.parametrize("header", ["", "hand\n"])
def test_two_hands_in_a_row_do_not_merge(score, header, line):
    result = score(f"{header}{line}\nKD QD\n")
    assert (result.status, result.totals) == (2, [4])
    assert "more than one cell holds a hand" in result.err


@pytest.mark.parametrize(
    "line",
    ["KH QH, QS JD", '"KH QH,QS JD"', "QS AS,KH QH,JD TD", '"KH","QH","QS","JD"', '"KH" "QH" "QS" "JD"'],
)
def test_one_hand_may_be_written_in_groups(score, line):
    result = score(line)
    assert (result.status, result.totals, result.err) == (0, [8], "")


def test_two_cells_of_one_suit_each_are_one_hand_with_a_note(score):
    result = score("KH QH\tKS QS\n")
    assert result.totals == [6]
    assert "read as one hand" in result.err


@pytest.mark.parametrize(
    "content",
    ["hand,note\nKH,QH\n", "trump;hand;a;b\nH;K♥;Q♥;A♥\n", "hand,note\nking of hearts,queen of hearts\n"],
)
def test_one_card_before_another_is_refused(score, content):
    result = score(content)
    assert (result.status, result.bad_lines, result.totals) == (2, [2], [])
    assert "holds cards too" in result.err


@pytest.mark.parametrize("row", ["KH QH,QS JD", "♥ K Q,A"])
def test_cards_beside_a_hand_are_pointed_out_however_far_down(score, row):
    result = score("hand,note\n" + "KS QS,ok\n" * 100 + row)
    assert (result.status, result.totals) == (0, [4] * 101)
    assert "line 102: the cell beside the hand holds cards too" in result.err


def test_a_column_may_be_meant_for_other_cards(score):
    assert score("hand,widow\nKH QH,QS JD\n").err == ""
    assert "holds cards too" in score("hand,meld\nKH,QH\n").err
    assert score("hand,note\n♥ K Q,10\nKH QH,at the club\nKH QH,A\n").err == ""


def test_notes_of_one_kind_are_counted_after_the_first_few(score):
    messages = score("hand,who\n" + "KH QH,JD\n" * 25).err.splitlines()
    assert len(messages) == 11
    assert "15 more rows" in messages[-1]


@pytest.mark.parametrize("mark", ["\t", ",", ";", " | "])
@pytest.mark.parametrize("header", ["", "hand\n"])
def test_a_number_in_its_own_cell_is_no_count(score, header, mark):
    result = score(f"{header}2{mark}QS JD JD\n3{mark}KS QS QS\n")
    assert (result.status, result.totals) == (0, [4, 4])


@pytest.mark.parametrize("labels", [("1.", "2."), ("1)", "2)"), ("#1", "#2"), ("Ann:", "Bob Lee:")])
def test_labels_that_are_in_no_cell_of_their_own_are_named(score, labels):
    result = score("{} QS JD\n{} KH QH\n".format(*labels))
    assert (result.status, result.totals) == (2, [])
    assert "a name or a number stands before each hand" in result.err


def test_a_numbered_row_in_a_plain_list_is_refused(score):
    result = score("KH QH\nKS QS\n2\tQS JD JD\n")
    assert (result.bad_lines, result.totals) == ([3], [4, 4])


@pytest.mark.parametrize(
    "content",
    [
        "Ann,AS TS KS QS JS\nBob,KH QH\n",
        "AS TS KS QS JS;Ann\nKH QH;Bob;late\n",
        'Ann, 2024-03-04, "AS, TS, KS, QS, JS"\nBob, 2024-03-05, "KH, QH"\n',
        "Dana,AS TS KS QS JS\nDana,KH QH",
        "♠ A 10 K Q J,Ann\n♥ K Q,Ann",
        "JD,AS TS KS QS JS\nBob,KH QH\n",
        "S\tAS TS KS QS JS\nW\tKH QH\n",
        "Pinochle hands\n\nAnn,AS TS KS QS JS\nBob,KH QH\n",
        "Spieler;Blatt\nAnn;AS TS KS QS JS\nBob;KH QH\n",
        "Hand,Deal\n1,AS TS KS QS JS\n2,KH QH\n",
        ",hand\n0,AS TS KS QS JS\n1,KH QH\n",
    ],
)
def test_one_column_of_cards_needs_no_name(score, content):
    result = score(content)
    assert (result.status, result.totals) == (0, [15, 4])


def test_a_name_may_stand_on_its_first_row_alone(score):
    assert score("Bob,KH QH\n,KS QS\n,QS JD\n")[::2] == (0, "")


def test_a_header_in_other_words_keeps_its_names(score):
    result = score("joueur,main,atout\nAnn,KH QH,S\n")
    assert result.records == [{"joueur": "Ann", "main": "KH QH", "atout": "S", "best_trump": "H", "total": 4}]
    assert "'main' is read as the hands" in result.err
    assert "'atout' is only carried" in result.err


@pytest.mark.parametrize("line", ["KH QH,8H", "KH QH, KZ", "KH QH,A", "two kings of hearts, qeen of hearts"])
def test_a_mistyped_card_is_not_taken_for_another_column(score, line):
    assert score(line).bad_lines == [1]


def test_a_bad_first_row_is_not_taken_for_a_header(score):
    result = score("Ann,KH 8H\nBob,KH QH\n")
    assert (result.bad_lines, result.totals) == ([1], [4])


@pytest.mark.parametrize(
    "entry", ['"suit": "S"', '"trump_led": "S"', '"atout": "S"', '"bid": {"trump": "S"}']
)
def test_a_key_that_may_be_the_trump_is_pointed_out_once(score, entry):
    result = score('{"hand": "AS"}\n' + f'{{"hand": "KH QH", {entry}}}\n' * 3)
    assert result.totals == [0, 4, 4, 4]
    assert result.err.count("is only carried through") == 1


def test_a_longer_name_is_the_trump_only_over_suits(score):
    assert score("hand,Trump called\nKH QH,S\n").totals == [2]
    assert score('{"Hand dealt": "KH QH", "trump_called": "S"}').totals == [2]
    result = score("hand,Trump called\nKH QH,yes\n")
    assert result.totals == [4]
    assert "only carried" in result.err


@pytest.mark.parametrize(
    "content",
    [
        "who,hand,trump,stake\nAnn,KH QH,H,6\nTotal,,,6.00\n",
        "who,hand,trump,stake\nAnn,KH QH,H,6\nSaved on Monday\n",
        "who,hand,trump,stake\nAnn,KH QH,H,6\n,,Total:,6\n",
        "who,hand,trump,stake\nAnn,KH QH,H,6\nGrand total,1,,6\n",
        "hand,stake\nKH QH,6\nTOTAL,6\n",
        "who,hand\nAnn,KH QH\nBob,\n",
        '\n{"hand": "KH QH", "trump": "H"}\n{"who": "Total", "hand": null, "trump": ""}\n',
    ],
)
def test_a_row_with_no_hand_and_no_trump_is_passed_over(score, content):
    result = score(content)
    assert (result.status, result.totals, result.passed_over) == (0, [4], [3])


@pytest.mark.parametrize("row", ["Bob,,H", "KH QH,,", "Total,KH 8H,", "Bob,misdeal,"])
def test_a_row_with_a_trump_or_cards_is_not_passed_over(score, row):
    assert score(f"who,hand,trump\n{row}\n").bad_lines == [2]


def test_a_file_whose_rows_are_all_passed_over_fails(score):
    result = score("who,hand\nAnn,\n")
    assert result.status == 2
    assert "no hands" in result.err

"""Workbooks for `pinochle meld --file`."""

import io
import sys
import zipfile
from pathlib import Path

import pytest
from scored_files import score_fixture  # noqa: F401

from pinochle._cli import main
from pinochle._reading import workbooks
from pinochle._reading.workbooks import sheets

SAMPLES = Path(__file__).parents[1] / "samples"
HANDS = [["who", "hand", "trump"], ["Ann", "KH QH", "H"], ["Bob", "KS, QS", "H"]]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(sheets, more="", shared="", hidden=(), after="", formats=(), settings=""):
    """`more` is the XML of further rows, which may refer to the one `shared` string, and to the `formats`."""

    def cells(row):
        return "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' if text else "<c/>" for text in row)

    states = {name: "veryHidden" if name in hidden else "visible" for name in sheets}
    listed = "".join(f'<sheet name="{name}" state="{states[name]}" r:id="{name}"/>' for name in sheets)
    codes = "".join(f"<numFmt numFmtId='9{n}9' formatCode='{code}'/>" for n, code in enumerate(formats))
    styles = "".join(f'<xf numFmtId="9{n}9"/>' for n in range(len(formats)))
    links = "".join(
        f'<Relationship Id="{name}" Target="worksheets/{name}.xml" Type="/worksheet"/>' for name in sheets
    )
    parts = {
        "_rels/.rels": '<Relationships><Relationship Id="a" Target="xl/workbook.xml" '
        'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        "xl/workbook.xml": '<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">'
        f"{settings}<sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": f"<styleSheet>{codes}<cellXfs>{styles}</cellXfs></styleSheet>",
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
    }
    for name, rows in sheets.items():
        data = "".join(f"<row>{cells(row)}</row>" for row in rows) + more
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{data}</sheetData>{after}</worksheet>"
    return zipped(parts)


def ods_row(*texts, times=1, across=1):
    value = 'office:value-type="string"'
    cells = "".join(
        f'<table:table-cell table:number-columns-repeated="{across}" '
        + (f"{value}><text:p>{text}</text:p></table:table-cell>" if text else "/>")
        for text in texts
    )
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(sheets, more="", hidden=()):
    tables = '<style:style style:name="True"><style:table-properties table:display="false"/></style:style>'
    for name, rows in sheets.items():
        tables += f'<table:table table:name="{name}" table:style-name="{name in hidden}">'
        tables += f"{''.join(ods_row(*row) for row in rows)}{more}</table:table>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


each_kind = pytest.mark.parametrize("workbook", [xlsx, ods])


@pytest.mark.parametrize("name", ["hands.xlsx", "hands.ods"])
def test_a_workbook_as_libreoffice_saves_it(score, name):
    """A cover sheet, a title, a margin, a formula, a merged trump, an error, and a line of totals."""
    result = score((SAMPLES / name).read_bytes(), "--trump", "C", output="csv")
    assert result.out.splitlines() == [
        "Player,Date,Hand,Trump,Stake,total",
        "José,2024-03-04,A♠ 10♠ K♠ Q♠ J♠,S,1.5,15",
        "Bob,2024-03-05,KS QS,S,12,4",
    ]
    assert (result.status, result.bad_lines, result.passed_over) == (2, [6], [7])
    assert "#N/A" in result.err


@each_kind
@pytest.mark.parametrize(
    "rows",
    [
        HANDS,
        HANDS[1:],
        [["KH QH"], ["KS, QS"]],
        [["KH", "QH"], ["KS", "QS"]],
        [["Hands"], [""], ["hand", "trump", "note"], ["KH\nQH", "H", '"'], ["KS QS", "H", '"']],
        [["hand,trump"], ["KH QH,H"], ["KS QS,H"]],
    ],
    ids=["header", "no header", "one column", "a card a cell", "line breaks and dittos", "pasted CSV"],
)
def test_however_a_sheet_is_laid_out(score, workbook, rows):
    result = score(workbook({"A": rows}), "--trump", "H")
    assert (result.status, result.totals, result.err) == (0, [4, 2], "")


@each_kind
def test_one_sheet_is_scored_and_the_others_named(score, workbook):
    content = workbook({"Help": [["Write a hand as", "AS KS"]], "May": HANDS, "June": HANDS[:2], "Blank": []})
    result = score(content)
    assert result.totals == [4, 2]
    assert "only the sheet 'May' is scored; --sheet names another of ['Help', 'June']" in result.err
    assert score(content, "--sheet", "june")[::2] == (0, "")
    assert score(content, "--sheet", "june").totals == [4]
    assert "no sheet 'July'" in score(content, "--sheet", "July").err


@pytest.mark.parametrize("first", ["hand", "KS QS"], ids=["the trump's name", "a trump with no header"])
def test_a_formula_with_no_result_may_hide_the_column_of_trumps(score, first):
    row = '<row><c t="inlineStr"><is><t>{}</t></is></c><c><f>Z1</f></c></row>'
    result = score(xlsx({"A": []}, more=row.format(first) + row.format("KH QH")), "--trump", "S")
    assert (result.status, result.totals) == (2, [])
    assert "the cell B1 holds a formula with no saved result" in result.err


def test_a_text_file_has_no_sheets(score):
    assert "--sheet goes with a workbook" in score("KH QH", "--sheet", "May").err


def test_a_workbook_may_come_through_a_pipe(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(xlsx({"A": HANDS}))))
    assert main(["meld", "--file", "-", "--format", "csv"]) == 0
    assert "Ann,KH QH,H,4" in capsys.readouterr().out


def with_row(workbook, *cells, **options):
    """HANDS, and a row of cells: text, or the XML of one."""

    def xml(cell):
        if workbook is xlsx:
            return cell if cell[0] == "<" else f'<c t="inlineStr"><is><t>{cell}</t></is></c>'
        return cell if cell[0] == "<" else f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>"

    tag = "row" if workbook is xlsx else "table:table-row"
    return workbook({"A": HANDS}, f"<{tag}>{''.join(map(xml, cells))}</{tag}>", **options)


@pytest.mark.parametrize(
    ("workbook", "cell"),
    [
        (xlsx, "<c><f>H10</f><v/></c>"),
        (xlsx, "<c><f>H10</f></c>"),
        (xlsx, '<c t="str"><f>H10</f></c>'),
        (ods, '<table:table-cell table:formula="of:=H10"/>'),
        (ods, '<table:table-cell table:formula="of:=H10" office:value-type="string"/>'),
    ],
)
def test_a_formula_with_no_saved_result_is_refused_by_its_cell(score, workbook, cell):
    """As text, this one would pass for the ten of hearts."""
    for place, cells in ("C4", ["Cy", "KH QH", cell]), ("B4", ["Cy", cell, "H"]):
        result = score(with_row(workbook, *cells), "--trump", "S")
        assert (result.totals, result.bad_lines) == ([4, 2], [4])
        assert f"the cell {place} holds a formula with no saved result, '=H10'" in result.err
    assert score(with_row(workbook, cell, "KH QH", "H")).totals == [4, 2, 4]


def test_a_formula_with_no_saved_result_is_refused_in_a_plain_list(score):
    result = score(xlsx({"A": [["KH QH"]]}, "<row><c><f>H10</f></c></row>"))
    assert (result.totals, result.bad_lines) == ([4], [2])


@pytest.mark.parametrize(
    ("workbook", "cell"),
    [
        (xlsx, '<c t="str"><f>""</f><v></v></c>'),
        (ods, '<table:table-cell table:formula="of:=A1"><text:p/></table:table-cell>'),
    ],
)
def test_a_formula_may_give_an_empty_cell(score, workbook, cell):
    assert score(with_row(workbook, "Cy", "KS QS", cell), "--trump", "S").totals == [4, 2, 4]


@pytest.mark.parametrize(
    ("workbook", "cell"),
    [
        (xlsx, '<c t="inlineStr"><is><r><t>KH</t></r><r><t> QH</t></r><rPh><t>QS JD</t></rPh></is></c>'),
        *(
            (ods, f"<table:table-cell>{inside}</table:table-cell>")
            for inside in (
                "<text:p>KH QH</text:p><draw:custom-shape><text:p>QS JD</text:p></draw:custom-shape>",
                "<office:annotation><text:p>QS JD</text:p></office:annotation><text:p>KH QH</text:p>",
                "<text:p>KH<draw:frame><text:p>QS JD</text:p></draw:frame> QH</text:p>",
                "\n  <text:p>K<text:span>H</text:span><text:s/>QH</text:p>\n",
            )
        ),
    ],
)
def test_only_a_cells_own_text_counts(score, workbook, cell):
    assert score(with_row(workbook, "Cy", cell, "H")).records[2]["hand"] == "KH QH"


@pytest.mark.parametrize(
    ("code", "number", "text"),
    [
        ("d mmm yy", 45355, "2024-03-04"),
        ("d mmm yy", 15, "1900-01-15"),
        ("yyyy-mm-dd hh:mm", 45355.4375, "2024-03-04 10:30:00"),
        ("h:mm", 0.4375, "10:30:00"),
        ("[h]:mm", 1.5, "1 day, 12:00:00"),
        ("[h]:mm", 10**12, "1000000000000"),
        ("d mmm yy", -(10**12), "-1000000000000"),
        ('[Red]0.0 "days"', 1200.5, "1200.5"),
    ],
)
def test_a_number_in_excel_may_be_a_time(score, code, number, text):
    content = with_row(xlsx, f"<c><v>{number}</v></c>", "KH QH", "H", formats=[code])
    assert score(content).records[2]["who"] == text


def test_dates_may_count_from_1904(score):
    options = {"formats": ["yy"], "settings": '<workbookPr date1904="1"/>'}
    assert (
        score(with_row(xlsx, "<c><v>31</v></c>", "KH QH", "H", **options)).records[2]["who"] == "1904-02-01"
    )


def test_a_merged_cell_counts_in_its_own_rows_alone(score):
    rows = [["hand", "trump"], ["KH QH", "H"], ["KH QH"], ["KH QH"]]
    content = xlsx({"A": rows}, after='<mergeCells><mergeCell ref="B2:B3"/></mergeCells>')
    assert score(content, "--trump", "S").totals == [4, 4, 2]


@each_kind
def test_a_visible_sheet_comes_before_a_hidden_one(score, workbook):
    content = workbook({"Old": HANDS, "New": [["QS JD JD QS"]]}, hidden=["Old"])
    assert score(content).totals == [30]
    assert score(content, "--sheet", "Old").totals == [4, 2]
    result = score(workbook({"Old": HANDS, "Cover": [["Our club"]]}, hidden=["Old"]))
    assert result.totals == [4, 2]
    assert "the hidden 'Old' is scored" in result.err


def test_repeated_rows_are_each_scored(score):
    assert score(ods({"A": HANDS}, ods_row("Cy", "QS JD", "S", times=3))).totals == [4, 2, 4, 4, 4]


@pytest.mark.parametrize(
    "content",
    [
        xlsx({"A": HANDS}, '<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
        ods({"A": HANDS}, ods_row("", times=1_048_000, across=16_384)),
    ],
    ids=["xlsx", "ods"],
)
def test_empty_cells_with_a_format_do_not_count(score, content):
    assert score(content).totals == [4, 2]


REFUSED = {
    "far cell": (
        xlsx({"A": HANDS}, '<row r="900000"><c r="CV900000"><v>1</v></c></row>'),
        "row 900,000 and column 100",
    ),
    "far cell in ods": (
        ods({"A": HANDS}, ods_row("", times=900_000) + ods_row("x", across=100)),
        "5,000,000 cells",
    ),
    "repeated rows": (ods({"A": HANDS}, ods_row("KH QH", times=10**9)), "5,000,000 cells"),
    "many sheets": (ods(dict.fromkeys("ABCDEF", ()), ods_row("x", times=10**6)), "5,000,000 cells"),
    "repeated text": (ods({"A": []}, ods_row("x" * 1_000, times=10**6)), "100,000,000 bytes"),
    "repeated spaces": (ods({"A": [['<text:s text:c="2000000000"/>']]}), "100,000,000 bytes"),
    "shared text": (
        xlsx({"A": []}, '<row><c t="s"><v>0</v></c></row>' * 4_000, "x" * 30_000),
        "100,000,000 bytes",
    ),
    "merged text": (
        xlsx({"A": [["x" * 1_000]]}, after='<mergeCell ref="A1:A1000000"/>'),
        "100,000,000 bytes",
    ),
    "cut short": (xlsx({"A": HANDS})[:-30], "damaged"),
    "bad XML": (xlsx({"A": HANDS}, "<row>"), "damaged"),
    "bad number": (ods({"A": HANDS}, ods_row("x", times="many")), "damaged"),
    "missing part": (zipped({"xl/workbook.xml": "<workbook/>"}), "damaged"),
    "document type": (zipped({"xl/workbook.xml": "<!DOCTYPE workbook><workbook/>"}), "document type"),
    "zipped CSV": (zipped({"hands.csv": "KH QH"}), "no .xlsx or .ods"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_workbook_is_refused_whole(score, name):
    content, cause = REFUSED[name]
    result = score(content)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_values_are_counted_before_any_is_parsed(score, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_CELLS", 100)
    assert "holds 101 values" in score(xlsx({"A": []}, "<" + "<c><v>1</v></c>" * 101)).err


def test_the_unpacked_size_is_checked_before_anything_is_read(score, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_UNPACKED", 10_000)
    assert "unpacks to more than" in score(xlsx({"A": HANDS}, "<" * 10_000)).err

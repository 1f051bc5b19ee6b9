"""A file of hands in, and the same rows out with the results of a calculation added.

`sources` opens text or a workbook as numbered lines. They are JSON (`records`, `documents`), or else
`layout` finds their columns and `delimited` splits them. `scorer` gives each hand to the calculation, and
`writers` print the rows.
"""

from __future__ import annotations

from .documents import read_document, starts_document
from .layout import find_layout
from .lines import Lines, TextLines
from .records import Records, find_records
from .report import Report
from .scorer import Calculation, Scorer
from .sources import open_lines
from .writers import WRITERS


def score_file(
    path: str,
    calculation: Calculation,
    *,
    trump: str | None,
    output: str,
    encoding: str | None,
    sheet: str | None,
    rows_at_once: int = 10_000,
) -> bool:
    """Print each good row with its results, and report each bad one. Returns whether all went well.

    Rows are printed in batches of `rows_at_once`, or sooner if a read may have to wait for input.
    """
    writer = WRITERS[output](len(calculation.columns))
    report = Report()
    scorer = Scorer(calculation, trump, writer, report, rows_at_once)
    with open_lines(path, encoding=encoding, sheet=sheet, before_waiting=writer.flush) as lines:
        rows: Records | Lines
        if isinstance(lines, TextLines) and starts_document(lines):
            rows = read_document(lines)
        else:
            rows = find_records(lines) or lines
        report.unit = rows.unit
        if isinstance(rows, Records):
            scorer.score_records(rows)
        else:
            scorer.score_rows(rows, find_layout(rows))
    writer.finish()
    return report.finish(scored=writer.written)

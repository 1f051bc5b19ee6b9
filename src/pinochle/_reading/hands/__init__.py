"""Files of hands.

`sources` opens text or a workbook (`xlsx`, `ods`) as numbered `lines`. Those are JSON (`records`,
`documents`), or else a table, whose `layout` is judged from its first lines. Either way they become
entries: a number, the `columns`, and the cells. `rows` alone turns an entry into a hand and a trump.

A new format needs only to give `Lines`, or rows of cells for `grid_lines`.
"""

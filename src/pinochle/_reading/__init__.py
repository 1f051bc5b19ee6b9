"""Files of hands, for `read_hands`. This package reads, and never prints.

1. `sources` tells the kind of file from its first bytes, and opens text or a sheet as numbered `lines`.
2. JSON is read by `json_lines` and `json_documents`. Any other lines are a table or a list, for `tables`:
   `layout` finds its header and its delimiter, and `doubts` checks each row for signs of a misreading.
3. Either way the rows are now `entries`: a number, the columns, and the cells.
4. `rows` alone turns an entry into a hand and a trump.

A new format is a branch in `sources.open_entries` that hands its rows of cells to `lines.grid_lines`.
A table's notes are read in `_game/notes`, melds by name in `_melds`, and a hand itself in `_cards/notation`.
"""

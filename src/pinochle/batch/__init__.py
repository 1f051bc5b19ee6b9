"""Whole arrays of hands, tricks and deals at once.

A packed hand is four `uint32`, one a suit (S H D C). Each holds a nibble a rank (9 J Q K 10 A, from the
lowest), with one bit a copy. For rules with more than four copies it is eight, the second four
holding the fifth and sixth. Suits are 0 to 3, ranks 0 to 5, and -1 is none. Every function checks each
row, and names the first bad one. `threads` defaults to all cores, and never changes a result.

>>> packed = pn.batch.pack(["KH QH", "AS TS KS QS JS"])
>>> pn.batch.meld_points(packed, "S").tolist()
[2, 15]
"""

from ._columns import columns
from ._dealing import Dealt, deal
from ._packing import counts, pack, unpack
from ._playing import play
from ._scoring import meld_points, meld_points_by_trump, trick_winners
from ._strength import StrengthTable, hand_strength

__all__ = [
    "Dealt",
    "StrengthTable",
    "columns",
    "counts",
    "deal",
    "hand_strength",
    "meld_points",
    "meld_points_by_trump",
    "pack",
    "play",
    "trick_winners",
    "unpack",
]


def __dir__() -> list[str]:
    return list(__all__)

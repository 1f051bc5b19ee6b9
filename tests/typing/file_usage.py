"""Files of hands, as a user's typed program reads them."""

import io
from typing import assert_type

import pinochle as pn


def main() -> None:
    file = pn.read_hands(io.BytesIO(b"who,hand\nAnn,KH QH"), trump="H")
    assert_type(file, pn.HandFile)
    for row in file:
        assert_type(row, pn.HandRow)
        assert_type((row.line, row.has_trump, row.notes), tuple[int, bool, tuple[str, ...]])
        assert_type(row.error, pn.PinochleError | None)
        if row.hand is not None:
            assert_type(pn.meld_points(row.hand, row.trump), int)


if __name__ == "__main__":
    main()

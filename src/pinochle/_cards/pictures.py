"""Cards and melds drawn as SVG.

Suits are paths and not characters, which some fonts lack and others turn into emoji. Every picture brings
its own background, so it reads the same on a light page and a dark one. There are no ids or style sheets,
which would clash when a notebook shows several pictures.
"""

from __future__ import annotations

from collections.abc import Sequence

from .suits import Rank, Suit
from .words import meld_title

Cards = Sequence[tuple[Rank, Suit]]

_WIDTH, _HEIGHT = 54, 76  # of a card
_STEP = 29  # how much of a covered card shows
_SUIT_GAP = 8
_MARGIN = 16
_LETTER_WIDTH = 10  # generous, since the reader's fonts are unknown
_POINTS_WIDTH = 80
_ROW = _HEIGHT + 12
_MOST_IN_A_ROW = 25

_FELT, _CHALK, _GOLD, _RED, _BLACK = "#1d5c42", "#f4f1e8", "#ffd978", "#c4202c", "#1b1b1f"

# Each fills a square from -10 to 10.
_PIPS = {
    Suit.SPADES: "M0-10C3-5 9-2 9 3C9 7 4 8 1 4.5Q1.5 8 4 10H-4Q-1.5 8-1 4.5C-4 8-9 7-9 3C-9-2-3-5 0-10Z",
    Suit.HEARTS: "M0 10C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 10Z",
    Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    Suit.CLUBS: "M-2.8-1.8A4.6 4.6 0 1 1 2.8-1.8A4.6 4.6 0 1 1 1 4Q1.5 8 4 10H-4Q-1.5 8-1 4"
    "A4.6 4.6 0 1 1-2.8-1.8Z",
}


def hand_svg(cards: Cards) -> str:
    """A hand fanned out on the table. One too long for a row gets a row for each suit."""
    if not cards:
        return _picture(140, 52, "No cards", [_text(70, 31, "No cards", 15, _CHALK, "middle")])
    by_suit = [[card for card in cards if card[1] is suit] for suit in Suit]
    rows = [cards] if len(cards) <= _MOST_IN_A_ROW else [row for row in by_suit if row]
    shapes = [_fan(row, _MARGIN, _MARGIN + index * _ROW, _SUIT_GAP) for index, row in enumerate(rows)]
    width = max(_offsets(row, _SUIT_GAP)[-1] for row in rows) + _WIDTH + 2 * _MARGIN
    return _picture(width, (len(rows) - 1) * _ROW + _HEIGHT + 2 * _MARGIN, _names(cards), shapes)


def meld_svg(melds: Sequence[tuple[str, int, int, Cards]], total: int, trump: Suit | None) -> str:
    """A row for each meld, given as its name, count, points and cards, and then the total."""
    longest = max((len(cards) for *_, cards in melds), default=2)
    fan_width = (min(longest, _MOST_IN_A_ROW) - 1) * _STEP + _WIDTH
    title_width = _LETTER_WIDTH * max([18, *(len(meld_title(name, count)) for name, count, *_ in melds)])
    width = 2 * _MARGIN + title_width + fan_width + _POINTS_WIDTH
    right, y = width - _MARGIN, _MARGIN
    shapes = []
    for name, count, points, cards in melds:
        baseline = y + _HEIGHT // 2 + 6
        shapes.append(_text(_MARGIN, baseline, meld_title(name, count), 16, _CHALK))
        shapes.append(_text(right, baseline, str(points), 18, _CHALK, "end"))
        for start in range(0, len(cards), _MOST_IN_A_ROW):
            shapes.append(_fan(cards[start : start + _MOST_IN_A_ROW], _MARGIN + title_width, y, 0))
            y += _ROW
    if not melds:
        shapes.append(_text(_MARGIN, y + 16, "No meld", 16, _CHALK))
        y += 32
    caption = f"Total with {trump.name.lower()} as trump" if trump is not None else "Total with no trump"
    shapes.append(f'<path d="M{_MARGIN} {y}H{right}" stroke="{_CHALK}" stroke-opacity=".4"/>')
    shapes.append(_text(_MARGIN, y + 28, caption, 16, _GOLD))
    shapes.append(_text(right, y + 28, str(total), 22, _GOLD, "end"))
    listing = "".join(f"{meld_title(name, count)}: {points}. " for name, count, points, _ in melds)
    return _picture(width, y + 28 + _MARGIN, f"{listing}{caption}: {total}.", shapes)


def _picture(width: int, height: int, title: str, shapes: list[str]) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" '
            'font-weight="bold">',
            f"<title>{title}</title>",
            f'<rect width="{width}" height="{height}" rx="12" fill="{_FELT}"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _names(cards: Cards) -> str:
    return " ".join(f"{rank}{suit}" for rank, suit in cards)


def _offsets(cards: Cards, suit_gap: int) -> list[int]:
    offsets = [0]
    for index in range(1, len(cards)):
        offsets.append(offsets[-1] + _STEP + suit_gap * (cards[index][1] is not cards[index - 1][1]))
    return offsets


def _fan(cards: Cards, x: int, y: int, suit_gap: int) -> str:
    placed = zip(cards, _offsets(cards, suit_gap), strict=True)
    return "\n".join(
        _card(rank, suit, x + offset, y, on_top=index == len(cards))
        for index, ((rank, suit), offset) in enumerate(placed, 1)
    )


def _card(rank: Rank, suit: Suit, x: int, y: int, *, on_top: bool) -> str:
    ink = _RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else _BLACK
    # Half of a large pip would peep out from under the next card, so only the top card has one.
    large_pip = _pip(suit, 35, 56, 1.3, ink) if on_top else ""
    return (
        f'<g transform="translate({x} {y})">'
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="5" fill="#fffefa" stroke="#7d857f"/>'
        f"{_text(14, 20, '10' if rank is Rank.TEN else str(rank), 17, ink, 'middle')}"
        f"{_pip(suit, 14, 33, 0.7, ink)}{large_pip}</g>"
    )


def _pip(suit: Suit, x: int, y: int, scale: float, ink: str) -> str:
    return f'<path transform="translate({x} {y}) scale({scale})" fill="{ink}" d="{_PIPS[suit]}"/>'


def _text(x: int, y: int, text: str, size: int, ink: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{ink}" text-anchor="{anchor}">{text}</text>'

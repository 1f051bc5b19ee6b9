"""Cards and melds drawn as SVG.

Suits are paths and not characters, which some fonts lack and others turn into emoji. On its felt a picture
reads the same on a light page and a dark one. There are no ids or style sheets, which would clash when a page
shows several pictures.
"""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import chain, zip_longest

from .suits import Rank, Suit
from .words import rank_label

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
_PAPER, _EDGE, _BLUE = "#fffefa", "#7d857f", "#27478c"
_PAGE_INK = "currentColor"
_RED_SUITS = (Suit.HEARTS, Suit.DIAMONDS)

# Each fills a square from -10 to 10.
_PIPS = {
    Suit.SPADES: "M0-10C3-5 9-2 9 3C9 7 4 8 1 4.5Q1.5 8 4 10H-4Q-1.5 8-1 4.5C-4 8-9 7-9 3C-9-2-3-5 0-10Z",
    Suit.HEARTS: "M0 10C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 10Z",
    Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    Suit.CLUBS: "M-2.8-1.8A4.6 4.6 0 1 1 2.8-1.8A4.6 4.6 0 1 1 1 4Q1.5 8 4 10H-4Q-1.5 8-1 4"
    "A4.6 4.6 0 1 1-2.8-1.8Z",
}


def card_svg(rank: Rank, suit: Suit) -> str:
    """One card, which fills the picture."""
    return _picture(_WIDTH, _HEIGHT, f"{rank}{suit}", [_card(rank, suit, 0, 0, on_top=True)], felt=False)


def back_svg() -> str:
    """A card that lies face down."""
    panel = f'<rect x="4" y="4" width="{_WIDTH - 8}" height="{_HEIGHT - 8}" rx="3" fill="{_BLUE}"/>'
    pips = [_pip(Suit.DIAMONDS, x, y, 0.55, _PAPER) for x in (14, 27, 40) for y in (14, 26, 38, 50, 62)]
    return _picture(_WIDTH, _HEIGHT, "A card face down", [_blank(), panel, *pips], felt=False)


def hand_svg(cards: Cards, felt: bool) -> str:
    """A hand fanned out on the table. One too long for a row gets a row for each suit."""
    if not cards:
        words = _text(70, 31, "No cards", 15, _CHALK if felt else _PAGE_INK, "middle")
        return _picture(140, 52, "No cards", [words], felt=felt)
    by_suit, margin = _alternating_suits(cards), _MARGIN if felt else 0
    cards = list(chain(*by_suit))
    rows = [cards] if len(cards) <= _MOST_IN_A_ROW else by_suit
    shapes = [_fan(row, margin, margin + index * _ROW, _SUIT_GAP) for index, row in enumerate(rows)]
    width = max(_offsets(row, _SUIT_GAP)[-1] for row in rows) + _WIDTH + 2 * margin
    return _picture(width, (len(rows) - 1) * _ROW + _HEIGHT + 2 * margin, _names(cards), shapes, felt=felt)


def meld_svg(melds: Sequence[tuple[str, int, Cards]], total: int, trump: Suit | None, felt: bool) -> str:
    """A row for each meld, given as its title, points and cards, and then the total."""
    ink, bright = (_CHALK, _GOLD) if felt else (_PAGE_INK, _PAGE_INK)
    longest = max((len(cards) for *_, cards in melds), default=2)
    fan_width = (min(longest, _MOST_IN_A_ROW) - 1) * _STEP + _WIDTH
    title_width = _LETTER_WIDTH * max([18, *(len(title) for title, *_ in melds)])
    width = 2 * _MARGIN + title_width + fan_width + _POINTS_WIDTH
    right, y = width - _MARGIN, _MARGIN
    shapes = []
    for title, points, cards in melds:
        baseline, cards = y + _HEIGHT // 2 + 6, list(chain(*_alternating_suits(cards)))
        shapes.append(_text(_MARGIN, baseline, title, 16, ink))
        shapes.append(_text(right, baseline, str(points), 18, ink, "end"))
        for start in range(0, len(cards), _MOST_IN_A_ROW):
            shapes.append(_fan(cards[start : start + _MOST_IN_A_ROW], _MARGIN + title_width, y, 0))
            y += _ROW
    if not melds:
        shapes.append(_text(_MARGIN, y + 16, "No meld", 16, ink))
        y += 32
    caption = f"Total with {trump.name.lower()} as trump" if trump is not None else "Total with no trump"
    shapes.append(f'<path d="M{_MARGIN} {y}H{right}" stroke="{ink}" stroke-opacity=".4"/>')
    shapes.append(_text(_MARGIN, y + 28, caption, 16, bright))
    shapes.append(_text(right, y + 28, str(total), 22, bright, "end"))
    listing = "".join(f"{title}: {points}. " for title, points, _ in melds)
    return _picture(width, y + 28 + _MARGIN, f"{listing}{caption}: {total}.", shapes, felt=felt)


def _alternating_suits(cards: Cards) -> list[Cards]:
    """The cards by suit, with the colours in turn as far as the suits that are held allow."""
    held = {suit: [card for card in cards if card[1] is suit] for suit in Suit}
    black = [row for suit, row in held.items() if row and suit not in _RED_SUITS]
    red = [row for suit, row in held.items() if row and suit in _RED_SUITS]
    pairs = zip_longest(red, black) if len(red) > len(black) else zip_longest(black, red)
    return [row for pair in pairs for row in pair if row]


def _picture(width: int, height: int, title: str, shapes: list[str], *, felt: bool) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" '
            'font-weight="bold">',
            f"<title>{escape(title)}</title>",
            *([f'<rect width="{width}" height="{height}" rx="12" fill="{_FELT}"/>'] if felt else []),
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
    ink = _RED if suit in _RED_SUITS else _BLACK
    # Half of a large pip would peep out from under the next card, so only the top card has one.
    large_pip = _pip(suit, 35, 56, 1.3, ink) if on_top else ""
    return (
        f'<g transform="translate({x} {y})">{_blank()}'
        f"{_text(14, 20, rank_label(rank), 17, ink, 'middle')}"
        f"{_pip(suit, 14, 33, 0.7, ink)}{large_pip}</g>"
    )


def _blank() -> str:
    # Inset by half the stroke, so that the edge of a picture does not clip it.
    size = f'width="{_WIDTH - 1}" height="{_HEIGHT - 1}"'
    return f'<rect x=".5" y=".5" {size} rx="5" fill="{_PAPER}" stroke="{_EDGE}"/>'


def _pip(suit: Suit, x: int, y: int, scale: float, ink: str) -> str:
    return f'<path transform="translate({x} {y}) scale({scale})" fill="{ink}" d="{_PIPS[suit]}"/>'


def _text(x: int, y: int, text: str, size: int, ink: str, anchor: str = "start") -> str:
    style = f'font-size="{size}" fill="{ink}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>'

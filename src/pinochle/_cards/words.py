"""What players call the melds, the cards and numbers. Every reader of text takes its words from here."""

from __future__ import annotations

from .suits import Rank, Suit

MULTIPLES = {1: "single", 2: "double", 3: "triple", 4: "quadruple", 5: "quintuple", 6: "sextuple"}
AROUNDS = ("aces", "kings", "queens", "jacks")
NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)

# Patterns, for text in lower case.
RANK_NAME = "(?:ace|ten|king|queen|jack|nine)"
SUIT_NAME = "(?:spade|heart|diamond|club)s?"
SUIT = rf"(?:{SUIT_NAME}|[shdc♠♥♦♣])(?!\w)"


def meld_title(name: str, count: int) -> str:
    """The heading for `count` of the meld with this key: "Double run", "Aces around"."""
    if name == "run_extra":
        return "Extra king or queen" if count == 1 else f"{count} extra kings or queens"
    words = f"{name} around" if name in AROUNDS else name.replace("_", " ")
    return (words if count == 1 else f"{MULTIPLES.get(count, count)} {words}").capitalize()


def rank_label(rank: Rank) -> str:
    """As in the corner of a card, where a ten is 10."""
    return "10" if rank is Rank.TEN else str(rank)


def card_label(rank: Rank, suit: Suit) -> str:
    """A card for people to read: 10♥."""
    return rank_label(rank) + suit.symbol

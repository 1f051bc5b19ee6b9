"""The deck, the order of cards, and the packed form of a hand."""

from collections import Counter

SUITS = "SHDC"
RANKS = "9JQKTA"  # low to high


def height(card):
    return RANKS.index(card[0])


def of_suit(cards, suit):
    return [card for card in cards if card[1] == suit]


def in_order(cards):
    """As a hand is written: suit by suit, high to low."""
    return sorted(cards, key=lambda card: (SUITS.index(card[1]), -height(card)))


def deck(options):
    ranks = RANKS if options["nines"] else RANKS[1:]
    return [rank + suit for suit in SUITS for rank in ranks for _ in range(options["copies"])]


def mask(cards):
    """32 bits a suit, four bits a rank, one bit a copy. Copies past the fourth are in a second 128 bits."""
    return sum(
        1 << (128 * (copy // 4) + 32 * SUITS.index(card[1]) + 4 * height(card) + copy % 4)
        for card, copies in Counter(cards).items()
        for copy in range(copies)
    )

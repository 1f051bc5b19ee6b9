"""A slow, plain implementation of the rules, for the tests to hold the library against.

It imports nothing from the library. A card is text such as "TS", a hand is a list of cards, a suit is a
letter, and `options` is the plain dict of `Rules.to_dict()`.
"""

from .cards import RANKS, SUITS, deck, in_order, mask
from .meld import Meld, laid_down, meld_points, melds
from .referee import Referee
from .scoring import bidding_side, score_deal, sides, winners
from .tricks import legal_cards, total_trick_points, trick_points, trick_winner

__all__ = [
    "RANKS",
    "SUITS",
    "Meld",
    "Referee",
    "bidding_side",
    "deck",
    "in_order",
    "laid_down",
    "legal_cards",
    "mask",
    "meld_points",
    "melds",
    "score_deal",
    "sides",
    "total_trick_points",
    "trick_points",
    "trick_winner",
    "winners",
]

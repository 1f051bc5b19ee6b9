"""The English that a hand may hold, and what to say about words that are not cards."""

from __future__ import annotations

import re

from ..suits import RANK_WORDS, SUIT_WORDS
from ..words import NUMBERS

MAX_COPIES = 6  # of one card in a hand

COUNTS = {NUMBERS[count]: count for count in range(1, 9)}  # A higher number is a rank, or no part of a hand.
VOIDS = frozenset({"void", "none", "no", "nil", "nothing", "empty"})

# Words that the letters of ranks and suits happen to spell, and that would pass for cards.
ENGLISH = frozenset(
    re.findall(
        r"\w+",
        """9th 10th acts an ands ankh ant ants at attacks can canada canasta cancan cant cantata casa cask
        cast cat dada dan dana dank dat data dna hack haha hank hanna hasnt hast hat kansas knacks nah nth
        sack san sank santa santana sat satan skank skat snack stack stan stank stat tac tacks tact tad tan
        tank tanks tans tasks tat tats thad thanks thats""",
    )
)
COUNT_WORDS = tuple(COUNTS)[:MAX_COPIES]
RANKS = "the ranks are A, 10, K, Q, J and 9"
TOO_MANY_COPIES = f"no deck has more than {COUNT_WORDS[-1]} copies of a card"

_PLURALS = {number: word + ("es" if word == "six" else "s") for word, number in COUNTS.items()}
_OTHER_GAMES = ("joker", "knight", "deuce", "trey", "page", "cup", "sword", "wand", "coin", "acorn", "bell")
_MELDS = ("run", "marriage", "pinochle", "roundhouse", "around", "dix", "double", "triple")


def explain_number(digits: str) -> str:
    """Why a number is not a rank."""
    if digits == "1":
        return "1 could be an ace or a ten; write A or 10"
    if len(digits) == 1 and int(digits) in _PLURALS:
        return f"pinochle has no {_PLURALS[int(digits)]}; {RANKS}"
    return f"it is neither a rank nor a count from 1 to {MAX_COPIES}; {RANKS}"


def explain_word(word: str) -> str:
    """Why a word is not cards, and what may have been meant."""
    import difflib

    singular = word.removesuffix("s")
    if singular in _OTHER_GAMES:
        return f"pinochle has no {singular}s; {RANKS}, and the suits S, H, D and C"
    if word in _PLURALS.values():
        return f"pinochle has no {word}; {RANKS}"
    if singular in _MELDS:
        return "name the cards and not the meld, as in 'KH QH'"
    if singular == "trump":
        return "a hand holds only cards; name their suit, and give the trump separately"
    if re.fullmatch(r"[1il]o[shdc]?|[il]0[shdc]?", word):
        return f"did you mean '10{word[2:].upper()}'?"
    if word[:-1] in RANK_WORDS and len(word) <= 3:
        return f"{word[-1].upper()} is not a suit; the suits are S, H, D and C"
    if len(word) == 2 and word[1] in SUIT_WORDS:
        return f"{word[0].upper()} is not a rank; {RANKS}"
    names = [name for name in (*RANK_WORDS, *SUIT_WORDS) if len(name) > 2]
    if nearest := difflib.get_close_matches(word[:20], names, n=1, cutoff=0.7):
        return f"did you mean {nearest[0]!r}?"
    return "expected a card, such as 'AS', '10♥' or 'king of clubs'"

"""Random hands in every form of notation, and random text."""

import collections
import json

from hypothesis import given
from hypothesis import strategies as st

import pinochle as pn
from pinochle._cards.notation import read_cards

RANK_NAMES = {"A": "ace", "T": "ten", "K": "king", "Q": "queen", "J": "jack", "9": "nine"}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SYMBOLS = ["♠♥♦♣", "♤♡♢♧", [symbol + "\ufe0f" for symbol in "♠♥♦♣"]]
DECK = [rank + suit for suit in SUIT_NAMES for rank in RANK_NAMES] * 4


def in_english(rank, suit, count):
    number = ["an" if rank == "A" else "a", "two", "3", "four"][count - 1]
    return f"{number} {RANK_NAMES[rank]}{'s' * (count > 1)} of {SUIT_NAMES[suit]}"


def forms(cards, rng):
    """The same cards in every supported form, with random spellings."""
    short = {"T": rng.choice(["T", "10"]), "9": rng.choice("9N")}
    symbol = dict(zip("SHDC", rng.choice(SYMBOLS), strict=True))
    mark = rng.choice([symbol, {suit: suit for suit in "SHDC"}])
    pairs = [(short.get(rank, rank), mark[suit]) for rank, suit in cards]
    held = {suit: [short.get(r, r) for r, s in cards if s == suit] for suit in "SHDC"}
    suits = [suit for suit in rng.sample("SHDC", 4) if held[suit]]
    counts = collections.Counter(cards).items()
    between = rng.choice(["", " ", ",", ", ", ";", " / ", "\t", "\r\n", "|", "-", "\u00a0", " and "])
    within = rng.choice(["", " ", ", ", "-"])
    case = rng.choice([str.upper, str.lower, str.title])

    # In capitals, since a few short hands spell an English word. AND is one even so.
    yield between.join(rank + suit for rank, suit in pairs)
    yield between.join(suit + rank for rank, suit in pairs)
    yield case(", ".join(f"{rank}-{suit}" for rank, suit in pairs))
    yield "".join(chr(ord(c) + 0xFEE0) if c != " " else "\u3000" for c in " ".join(cards))
    yield between.join(chr(0x1F0A0 + 16 * "SHDC".index(s) + " A       9TJ QK".index(r)) for r, s in cards)
    yield case(" ".join(f"{symbol[suit]} {within.join(held[suit]) or '-'}" for suit in "SHDC"))
    yield " ".join(f"{within.join(held[suit]) or '-'} {symbol[suit]}" for suit in "SHDC")
    yield " ".join(symbol[suit] + " ".join(held[suit]) for suit in suits)
    yield " ".join(" ".join(held[suit]) + symbol[suit] for suit in suits)
    yield " ".join(mark[suit] + "".join(held[suit]) for suit in suits)
    yield case(" ".join(f"{suit}: {within.join(held[suit])}" for suit in suits))
    yield case("\n".join(f"{SUIT_NAMES[suit]}: {within.join(held[suit]) or 'none'}" for suit in "SHDC"))
    yield ", ".join(f"{' '.join(held[suit])} of {SUIT_NAMES[suit]}" for suit in suits)
    yield case(".".join("".join(held[suit]) or rng.choice(["", "-"]) for suit in "SHDC"))
    yield case(rng.choice([", ", " and "]).join(in_english(*card, count) for card, count in counts))
    yield ", ".join(
        rng.choice(["{1}x {0}", "{0} x{1}", "{0}×{1}", "{1} {0}"]).format(*count) for count in counts
    )
    for listing in (
        [rank + suit for rank, suit in pairs],
        [f"{SUIT_NAMES[suit][:-1]}_{RANK_NAMES[rank]}" for rank, suit in cards],
        [{"suit": SUIT_NAMES[suit], rng.choice(["rank", "value"]): rank} for rank, suit in cards],
        dict(counts),
        held,
    ):
        yield from (listing, json.dumps(listing), repr(listing))


def test_random_hands_read_back_from_every_form(rng):
    for _ in range(120):
        cards = rng.sample(DECK, rng.choice([1, 2, 3, 5, 12, 15, 20, 25]))
        for form in forms(cards, rng):
            assert pn.Hand(form) == pn.Hand(" ".join(cards)), form


def test_the_compiled_reader_agrees_with_the_grammar(rng):
    for _ in range(300):
        cards = rng.sample(DECK, rng.randrange(6))
        text = "".join(
            rng.choice([rank, rank.lower(), rank.replace("T", "10")])
            + rng.choice([suit, suit.lower(), pn.Suit(suit).symbol])
            + rng.choice([" ", ",", ", ", "\t", "\r\n"])
            for rank, suit in cards
        )
        assert ["9JQKTA"[code % 6] + "SHDC"[code // 6] for code in read_cards(text)] == cards
        assert pn.Hand(text) == pn.Hand(map(pn.Card, cards))


PIECES = [
    *"AKQT9aSH♠♥x2-.,:;\n()[]{}'\"= ",
    "10",
    "of",
    "and",
    "king",
    "kings",
    "hearts",
    "two",
    "none",
    "suit",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        hand = pn.Hand(text)
    except pn.NotationError as error:
        hand, (start, end) = None, error.span
    assert 0 <= start < end <= len(text) if hand is None else pn.Hand(str(hand)) == hand

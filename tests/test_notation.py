import collections
import enum
import itertools
import json
import re
import types
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pinochle as pn
from pinochle._cards.notation import MAX_TEXT, read_cards, read_trump

READ = {
    # separators, symbols and odd characters
    "AS; KS | QH / JD + 10c": "AS KS QH JD TC",
    "AS-KS-QH": "AS KS QH",
    "AS:KS:QH": "AS KS QH",
    "AS.KS.QH.": "AS KS QH",
    "a_s k-h 10 - d": "AS KH TD",
    "A S K H": "AS KH",
    "S A, H K": "AS KH",
    "A\n♠\nK\n♥": "AS KH",
    "ahahkh109d": "AH AH KH TD 9D",
    "♠A♥10♦N": "AS TH 9D",
    "A♠\ufe0f K❤\ufe0f Q♢ J♣\ufe0e": "AS KH QD JC",
    "\ufeffAS\u00a0K\u200bS\u3000\u200eQS": "AS KS QS",
    "１０Ｓ，ＫＨ 𝐐𝐃": "TS KH QD",
    "🂡🂩🂽 x2": "AS 9S QH QH",
    "- AS\n- K♥\n* QD\n• **JC**": "AS KH QD JC",
    "Hand: AS KS": "AS KS",
    "AS ♥K, queen of clubs": "AS KH QC",
    "AS -> KH → QD > JC then 10C\\KS": "AS KS KH QD TC JC",
    "A/S K/H": "AS KH",
    "🅰♠・K♥│Q♦\u2800J♣": "AS KH QD JC",
    "A:spades: K:hearts:": "AS KH",
    "**AS** **KH**": "AS KH",
    "AS - AS - KS": "AS AS KS",
    # a suit named once
    "♠ A K ♥ Q ♦ J ♣": "AS KS QH JD",
    "A,K♠ Q,J♥": "AS KS QH JH",
    "Spades: A, Hearts: K, no diamonds, Clubs: J": "AS KH JC",
    "sAT hKQ": "AS TS KH QH",
    "S: A H: (none) D: empty C: ∅": "AS",
    "- spades\nJ hearts\n- diamonds\n9 clubs": "JH 9C",
    "- spades: A K\n- hearts: Q": "AS KS QH",
    "♠A K Q ♥10 J": "AS KS QS TH JH",
    "A K Q♠ 10 J♥": "AS KS QS TH JH",
    "A K ♠ Q ♥": "AS KS QH",
    "SAKQ HTJ": "AS KS QS TH JH",
    "AKQS TJH": "AS KS QS TH JH",
    "S-AK H-Q D- C-A": "AS KS QH AC",
    "SAT CAN": "AS TS AC 9C",
    "♠ at ♥ an": "AS TS AH 9H",
    "♠AKQ♥TJ♦-♣AA": "AS KS QS TH JH AC AC",
    "♠ A K ♥Q J": "AS KS QH JH",
    "♠ A-K-Q ♥ — ♦ void ♣ 10": "AS KS QS TC",
    "♠AK ♥ ♦J ♣": "AS KS JD",
    "♠ A K\n♥ Q\n♦ J\n♣": "AS KS QH JD",
    "- ♠ A K ♥ Q ♦ - ♣": "AH KH QD",
    "A K ♠ - ♥ Q ♦ J ♣": "AS KS QD JC",
    "S:AK H: D:Q C:": "AS KS QD",
    "S=AK; H=Q": "AS KS QH",
    "Spades - A K\nHearts - none\nClubs - 10": "AS KS TC",
    "Spades\nA\nK\nHearts\nQ": "AS KS QH",
    "Spades: A, K,\n Q": "AS KS QS",
    "Spades: AS KS\nHearts: QH": "AS KS QH",
    "♠ Spades: A K\n♥ Hearts: Q": "AS KS QH",
    "Spades (♠): A K\nHearts ♥: Q": "AS KS QH",
    "A K (spades), Q (hearts)": "AS KS QH",
    "A K spades, no hearts, void in clubs": "AS KS",
    "Spades (2): A K Hearts (1 card): Q": "AS KS QH",
    "Spades: A; K; Q": "AS KS QS",
    "Spades: A | K\nHearts: Q | J": "AS KS QH JH",
    "In spades: A K. In hearts: Q": "AS KS QH",
    "S: A\nH: (-)\nD: no cards\nC: Ø": "AS",
    "♠ - ♥ - ♦ - ♣ K": "KC",
    "S: NAN": "AS 9S 9S",
    "AK10.109.—.": "AS TS KS TH 9H",
    "-.at.void.an": "AH TH AC 9C",
    "A K . Q . - . J": "AS KS QH JC",
    "AKQ…": "AS KS QS",
    "...": "",
    # English
    "a king of hearts": "KH",
    "A king of hearts and an ace of clubs.": "KH AC",
    "A KING AND A QUEEN OF HEARTS": "KH QH",
    "a K of hearts": "KH",
    "a 10 of hearts and a king of clubs": "TH KC",
    "A 10 of hearts": "AH TH",
    "I have an A♠, a K♦ and a 10♥": "AS KD TH",
    "a K and a Q of hearts": "KH QH",
    "a 10♠ k q♥": "AS TS KH QH",
    "a k q of hearts": "AH KH QH",
    "AS and KS AND QS & JS": "AS KS QS JS",
    "I have the ace, ten, and king of spades": "AS TS KS",
    "two kings and two queens of hearts": "KH KH QH QH",
    "two kings and a queen of hearts": "KH KH QH",
    "ace of spades 2 kings of hearts": "AS KH KH",
    "a pair of nines of clubs": "9C 9C",
    "two 10s of hearts, 2 K's of clubs": "TH TH KC KC",
    "Hearts: two aces, a king": "AH AH KH",
    "nine of diamonds ten of clubs": "9D TC",
    "king of\nhearts": "KH",
    "KingOfHearts ace_of_spades CLUB_10 DiamondJack": "AS KH JD TC",
    "spade ace, heart king": "AS KH",
    "ace of spades ♠ king of hearts ♥ and then QD": "AS KH QD",
    "My hand is AS KS": "AS KS",
    "I was dealt 9S KS": "KS 9S",
    "I've got 2 AS": "AS AS",
    "both kings of hearts, two of the aces of spades": "AS AS KH KH",
    # counts
    "AS x2 KS": "AS AS KS",
    "AS 2x KS": "AS KS KS",
    "2x AS 3x KS": "AS AS KS KS KS",
    "AS x 2 KS x 2": "AS AS KS KS",
    "2 x AS, KS*2": "AS AS KS KS",
    "AS (2), KS (x2) QS(2) JS": "AS AS KS KS QS QS JS",
    "2 AS 2 KS, 1 QS": "AS AS KS KS QS",
    "2x10S 9Sx2 10Hx2": "TS TS 9S 9S TH TH",
    "2 ♠A, ♥K x2": "AS AS KH KH",
    "♠ A×2 K ♥ 10 x2": "AS AS KS TH TH",
    "king of hearts x2": "KH KH",
    "two KH": "KH KH",
    "king of hearts×2, 2xjack of clubs, 2xnines of clubs": "KH KH JC JC 9C 9C",
    "heart_jack*3 2xAceOfSpades": "AS AS JH JH JH",
    "two aces of spades, KH twice, all four jacks of clubs": "AS AS KH KH JC JC JC JC",
    "AN A♠": "AS",
    "2 copies of AS, KH [x2] QH (2x)": "AS AS KH KH QH QH",
    "1 AS, 2 KS": "AS KS KS",
    "♠ AA KK Q": "AS AS KS KS QS",
    "♠ AKQ J 10": "AS TS KS QS JS",
    "A K Q, J 10 of hearts": "AH TH KH QH JH",
    "A, K, Q, J, spades": "AS KS QS JS",
    # copies that a program has numbered
    "10D_1 9C_1 9C_2": "TD 9C 9C",
    "QS_0,QS_1,J♦_3": "QS QS JD",
    "HK#2 queen_of_hearts_2": "KH QH",
    '["AS_2", "AS_4"]': "AS AS",
    # other programs' lists
    "[AS, KH]": "AS KH",
    "[A♠] [K♥]": "AS KH",
    "{AS, AS}": "AS AS",
    "{'AS', 'AS'}": "AS AS",
    "('AS',)": "AS",
    "['AS' 'KH']": "AS KH",
    '"AS","KH"': "AS KH",
    "[“AS”, “KH”]": "AS KH",
    '["A\\u2660", "\\ud83c\\udcbe"]': "AS KH",
    "[Card('AS'), Card('KH')]": "AS KH",
    "Hand('AS KH')": "AS KH",
    "[Card(rank='K', suit='hearts'), Card(rank=10, suit=<Suit.CLUBS: 3>)]": "KH TC",
    "[{suit: 'hearts', rank: 'K', points: 4}]": "KH",
    '{"Suit": "S", "Value": "ACE", "count": 2}': "AS AS",
    "[('A', 'S'), ('hearts', 10)]": "AS TH",
    '{"spades": ["A", 10], "hearts": "K Q", "clubs": []}': "AS TS KH QH",
    "Counter({'AS': 2, 'KH': 1})": "AS AS KH",
    '{"hand": ["AS"]}': "AS",
    "[]": "",
    "array(['AS', 'KH'], dtype='<U2')": "AS KH",
    "[u'AS', u'KH']": "AS KH",
    '[{"suit": "S", "rank": 10.0}]': "TS",
    "const myHand = ['AS', 'KH'];": "AS KH",
    'listOf("AS", "KH")': "AS KH",
    "frozenset({'AS', 'KH'})": "AS KH",
    "［“AS”，“KH”］": "AS KH",
    "[Card { suit: Hearts, rank: King }]": "KH",
    "[<Card: AS>, <Card: KH>]": "AS KH",
    "[Card.ACE_OF_SPADES]": "AS",
    "[<Card.ACE_OF_SPADES: 1>]": "AS",
    '{"S": {"A": 2, "K": 1}}': "AS AS KS",
    '[{"card": "AS", "count": "2"}]': "AS AS",
    '[{"suit": "H", "name": "King", "value": 10}]': "KH",
    '[{"suit": "H", "value": "KING", "code": "KH", "name": "Charles"}]': "KH",
}

REFUSED = {
    "AS 8H": "no eights",
    "S8": "no eights",
    "2♥": "no twos",
    "two of hearts": "no twos",
    "two hearts": "no twos",
    "three sevens of hearts": "no sevens",
    "♠ A K 3": "no threes",
    "♠ A 2 ♥K": "count",
    "♠ 2 ♥K ♦Q ♣J": "counts",
    "♠ 2 A": "counts",
    "3 K Q of hearts": "counts",
    "AK8.Q.J.A": "no eights",
    "AK32.Q.J.A": "neither a rank",
    "1S": "ace or a ten",
    "11S": "neither a rank",
    "19S": "neither a rank",
    "0S": "neither a rank",
    "1OS": "'10S'",
    "AS jokers": "no jokers",
    "🃏": "black joker",
    "🂢": "two of spades",
    "🂠": "not a pinochle card",
    "AS KZ": "Z is not a suit",
    "BS": "B is not a rank",
    "АS": "cyrillic",
    "AS\\nKS": "reverse solidus",
    "AS²": "superscript",
    "\u202eAS KS": "override",
    "A? K?": "symbol was lost",
    "Aâ™\xa0": "encoding",
    "qeen of hearts": "'queen'",
    "♠AKxx": "unknown card",
    "♠ A K x": "unknown card",
    "XH": "write T or 10 for a ten",
    "AS X♥": "write T or 10 for a ten",
    "AXK.Q.J.A": "write T or 10 for a ten",
    "AS heart_2": "no twos",
    "AS_7": "no sevens",
    "AS_12": "neither a rank",
    "♠AKx2": "whole group",
    "AKx.Q.J.A": "unknown card",
    "AS KS ...": "left out",
    "AS KS…": "left out",
    "run in hearts": "not the meld",
    "AS KS trump H": "trump separately",
    "-": "expected cards",
    "AS ~~KS~~ QH": "struck out",
    "AS nan": "missing value",
    "Spades: A\nHearts: n/a": "missing value",
    "JD: AS KS": "a name or cards",
    "AS (ace of spades)": "the same card again",
    "AS = A♠": "the same card again",
    # a rank or a suit on its own, and mixed-up groups
    "A K Q J": "no suit",
    "AS K QH": "no suit",
    "SA K HQ": "no suit",
    "A K QH": "no suit",
    "A♠ K♠ Q J♦": "no suit",
    "A♠, K, Q♥": "no suit",
    "A ♠K": "no suit",
    "♠ A K\nQ J": "no suit",
    "A K\nQ J of hearts": "no suit",
    "AK.Q.J.A♠": "no suit",
    "heart_king queen": "no suit",
    "AS ♥": "no rank",
    "AS KS, spades": "no rank",
    "spades": "no rank",
    "♠ A K ♥": "no rank",
    "♠\nJ ♥\n♦\n9 ♣": "before its ranks, or after",
    "A♠, K♥, Q, J♦": "no suit",
    "ace of spades and hearts": "no rank",
    "AS and a heart": "expected a rank",
    "ASK": "do not pair up",
    "♠ A K Q♥": "spades or to hearts",
    "♠ A K of hearts": "spades or to hearts",
    "Spades: A K QH": "under spades",
    "Spades: AS KH": "under spades",
    "A K ♠ ♥ Q": "before its ranks, or after",
    "♠ none A": "void",
    "♠ A K ♠ -": "void",
    "no ace of spades": "void",
    "TTKJ|ATKJ9|A9|S": "separate groups",
    "AK/QJ/T9/AA/♥": "separate groups",
    "A T K; Q J; A 9; clubs": "separate groups",
    "AKQ AJ T9 KQ H": "separate groups",
    "AKQ-AJ-9-D": "separate groups",
    "S|AKQ|J|T": "separate groups",
    "A|K|Q|J|S": "separate groups",
    "AKQ\nTJ\nspades": "separate groups",
    "AKQ.TJ.AA": "got 3",
    "A.K.Q.J.9": "got 5",
    "N:AKQ.TJ..AA": "only ranks",
    "AK.Q.J.A\nKQ": "a dot",
    # English
    "and": "a card before",
    "AS and": "a card next",
    "king of": "a suit next",
    "ASandKS": "English word",
    "an K of hearts": "English word",
    "AS cat": "English word",
    "AS KS thanks!": "English word",
    "JackH": "apart from its suit",
    "SJack": "apart from its suit",
    "a j♠, two k♣": "ace or the article",
    "double KH QH": "not the meld",
    "AKQ.TJ.Q.AA;S": "a dot parts it",
    "A, K, Q...": "left out",
    "AS has KS": "pair up",
    "AS at hearts": "English word",
    "AS or KS": "expected a card",
    "not AS": "expected a card",
    "kings of hearts": "plural",
    "a kings of hearts": "plural",
    "two kings and queens of hearts": "plural",
    "ten kings of hearts": "plural",
    "Ks and Qs of hearts": "plural",
    "two Ks and two Qs of hearts": "plural or a spade",
    "a 10 of hearts": "ace or the article",
    "A king queen of hearts": "ace or the article",
    "a k♠ and a q♥": "ace or the article",
    "A K♠ and a Q♥": "ace or the article",
    "Spades: a K": "ace or the article",
    "a K Q of hearts": "ace or the article",
    "A-J of hearts": "range",
    # counts
    "AS 2 KS": "before it or the one after",
    "AS x 2 KS": "before it or the one after",
    "AS (2) KS": "before it or the one after",
    "AS 2": "no twos",
    "AS, x2": "which card",
    "2x AS x2": "which card",
    "KQ♥ x2": "which card",
    "2x K Q of hearts": "whole group",
    "♥KQ x2": "whole group",
    "two king and queen of hearts": "whole group",
    "1. AS\n2. KS": "ace or a ten",
    "1 AS 2 KS 3 QS": "place in a list",
    "1 - AS, 2 - KS": "place in a list",
    "Hand 2: AS KS": "place in a list",
    "KH-QH x2": "whole group",
    "Spades (2) A K": "which card",
    "Spades (3): A K": "given as 3, but it has 2",
    "(2): AS": "a suit before it",
    "AS x7": "from 1 to 6",
    "AS x0": "from 1 to 6",
    "AS x10": "from 1 to 6",
    "ASx10H": "from 1 to 6",
    "seven aces of spades": "seven",
    "AS x3, AS x4": "seventh AS",
    # lists
    '["AS", "KH"': "never closed",
    '"AS"]': "closes nothing",
    '["A", "K♥"]': "no suit",
    '["AS KS", "QH JH"]': "list of hands",
    '[["AS", "KS"], ["QH", "JH"]]': "expected a card",
    '["AS", null]': "expected a card",
    '[{"suit": "H", "value": 11}]': "expected a rank",
    '[{"suit": 1, "rank": "K"}]': "expected a suit",
    '[{"suit": "H"}]': "no rank",
    '[{"rank": "K"}]': "no suit",
    '{"suit": "H", "rank": "K", "value": "Q"}': "disagree",
    '{"suit": "H", "rank": "K", "code": "KS"}': "disagree",
    '{"suit": "H", "rank": 10, "name": "King"}': "disagree",
    '{"hand": ["AS"], "trump": "S"}': "value of 'hand' alone",
    "['AS', '...']": "left out",
    '{"AS": 1, "AS": 1}': "repeated",
    '{"AS": 7}': "copies",
    '{"S": 9}': "ranks held",
    '{"S": ["KH"]}': "under spades",
    "[" * 5000: "never closed",
    "AS " * 1000: "so many cards",
    "AS " * MAX_TEXT: "limited to 10,000",
}


@pytest.mark.parametrize("text", READ, ids=ascii)
def test_reads(text):
    assert pn.Hand(text) == pn.Hand(READ[text])


@pytest.mark.parametrize("text", REFUSED, ids=lambda text: ascii(text[:40]))
def test_refuses_and_names_the_cause(text):
    with pytest.raises(pn.NotationError) as refusal:
        pn.Hand(text)
    assert REFUSED[text] in str(refusal.value).splitlines()[0]


def test_a_refusal_underlines_the_place_as_written():
    with pytest.raises(pn.NotationError) as refusal:
        pn.Hand("\ufeffＡＳ\tKZ \x1b[2J")
    assert str(refusal.value).splitlines()[1:] == ["  ＡＳ KZ ?[2J", "       ^^"]


class Colour(enum.IntEnum):
    CLUBS = 0
    HEARTS = 3


class Face(enum.Enum):
    KING = 10
    TEN = 9
    HIGH = "A"


Foreign = collections.namedtuple("Foreign", "rank suit")


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (["heart_king", "10 of clubs", "", "JD x2"], "KH JD JD TC"),
        ((card for card in ("♠A", pn.Card("KH"))), "AS KH"),
        ([Foreign(Face.KING, Colour.CLUBS), Foreign(Face.TEN, Colour.HEARTS)], "TH KC"),
        (Foreign(Face.HIGH, "Spades"), "AS"),
        ([types.SimpleNamespace(suit="♥", rank="K", value=10), {"suit": "S", "value": 9}], "9S KH"),
        ([{"suit": "S", "rank": 10, "value": "K"}], "KS"),
        ([(pn.Rank.ACE, pn.Suit.CLUBS)], "AC"),
        ([types.SimpleNamespace(Suit="Hearts", Rank="K")], "KH"),
        ({"hand": pn.Hand("AS KH")}, "AS KH"),
        (("A", "spades"), "AS"),
        ({"S": "A", "H": None}, "AS"),
        ([enum.Enum("Deck", "ACE_OF_SPADES").ACE_OF_SPADES], "AS"),
        (collections.Counter({pn.Card("AS"): 2, "KH": 1, "QH": 0}), "AS AS KH"),
        ({pn.Suit.SPADES: [pn.Rank.ACE, "AS"], "h": "-", "D": "9", "C": ""}, "AS AS 9D"),
    ],
)
def test_reads_objects(cards, expected):
    assert pn.Hand(cards) == pn.Hand(expected)


@pytest.mark.parametrize(
    "cards",
    [
        5,
        None,
        b"AS",
        [5],
        [None],
        [["AS", "KS"]],
        [pn.Hand("AS")],
        {"AS": True},
        {"AS": 1.5},
        [pn.Suit.CLUBS],
    ],
)
def test_a_wrong_type_is_a_type_error(cards):
    with pytest.raises(TypeError):
        pn.Hand(cards)


@pytest.mark.parametrize("item", ["AS", "", "A of spades"])
def test_an_endless_iterator_is_refused(item):
    with pytest.raises(pn.NotationError):
        pn.Hand(itertools.repeat(item))


@pytest.mark.parametrize(
    "trick", ["♥K ♠J ♥A", "king of hearts, JS and a ten of hearts", '["KH", "spade_jack"]']
)
def test_a_trick_keeps_its_written_order(trick):
    assert pn.trick_winner(trick, "S") == 1


@pytest.mark.parametrize(
    "trick",
    [
        *("J.K..", "{'KH', 'JS'}", "{KH, JS}", '{"H": "K"}', "set(['KH', 'JS'])"),
        *({"KH", "JS"}, {"KH": 1}, ["J.K.."], pn.Hand("KH"), {"cards": pn.Hand("KH")}),
    ],
)
def test_a_trick_without_an_order_is_refused(trick):
    with pytest.raises(pn.PinochleError, match="order"):
        pn.trick_winner(trick, "S")


@pytest.mark.parametrize("trick", ["Hand('AH KH')", "Hand(['AH', 'KH'])"])
def test_a_printed_hand_is_no_trick(trick):
    assert pn.Hand(trick) == pn.Hand("AH KH")
    with pytest.raises(pn.NotationError, match="order"):
        pn.trick_winner(trick, "S")


@pytest.mark.parametrize(
    "text",
    [
        "♥ Hearts",
        "Hearts (♥)",
        "Suit.HEARTS",
        "hearts.",
        "h",
        " Hearts ",
        "HEART",
        "♥",
        "♡",
        "♥\ufe0f",
        "❤",
        "Ｈ",
        "\ufeffh",
        "'H'",
    ],
)
def test_suits_are_as_forgiving(text):
    assert pn.Suit(text) is read_trump(text) is pn.Suit.HEARTS


@pytest.mark.parametrize("text", ["trump: H", "Hearts are trump", "in hearts", "♥ trumps"])
def test_trump_may_say_that_it_is(text):
    assert read_trump(text) is pn.Suit.HEARTS


def test_trump_may_be_none_but_not_missing():
    assert {read_trump(text) for text in ("none", "No Trump", "NT", "no-trumps")} == {None}
    for text in ("", "N", "♠ hearts", "SH", "trump", "not hearts"):
        with pytest.raises(pn.NotationError, match="trump suit"):
            read_trump(text)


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
    except pn.NotationError:
        return
    assert pn.Hand(str(hand)) == hand


def test_the_tables_in_the_docs_are_true():
    page = (Path(__file__).parent.parent / "docs" / "notation.md").read_text(encoding="utf-8")
    read = re.findall(r"\| `(.+)` \| ([A-Z0-9 ]+) \|$", page, re.MULTILINE)
    refused = re.findall(r"^\| `(.+?)` \|", page, re.MULTILINE)
    assert read
    assert refused
    assert [str(pn.Hand(text)) for text, _ in read] == [cards for _, cards in read]
    for text in refused:
        with pytest.raises(pn.NotationError):
            pn.Hand(text)

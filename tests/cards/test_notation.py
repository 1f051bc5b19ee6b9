"""Text that is read as cards or as a suit, and text that is refused."""

import re
from pathlib import Path

import pytest

import pinochle as pn
from pinochle._cards.notation import MAX_TEXT, read_trump
from pinochle._support.errors import quote

READ = {
    # separators, symbols and odd characters
    "AS; KS | QH / JD + 10c": "AS KS QH JD TC",
    "AS-KS-QH": "AS KS QH",
    "AS:KS:QH": "AS KS QH",
    "AS.KS.QH.": "AS KS QH",
    "a_s k-h 10 - d": "AS KH TD",
    "as_kh_qd": "AS KH QD",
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
    "J◆ Q♠ K◇ A🔶 K🖤 Q☘": "QS KH AD KD JD QC",
    "AS+KS + 9H~QD!": "AS KS 9H QD",
    "♠ A 10 + ♥ 9": "AS TS 9H",
    "10 hearts, 9 clubs": "TH 9C",
    "AK♠ Q♥ J♦ and no clubs": "AS KS QH JD",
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
    "[Card(rank='K', suit='hearts'), Card(rank=10, suit=Suit.CLUBS)]": "KH TC",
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
    "[np.str_('AS'), np.str_('KH')]": "AS KH",
    "['heart_king' 'spade_ace'\n '10♦']": "AS KH TD",
    '[{"suit": "S", "rank": "A", "image": "cards\\/AS.png", "up": true}]': "AS",
    "frozenset({'AS', 'KH'})": "AS KH",
    "［“AS”，“KH”］": "AS KH",
    "\ufeff[{“suit”: “H”,\r\n “rank”: “K”}]": "KH",
    "[<Card: AS>, <Card: KH>]": "AS KH",
    "[Card(rank=<Rank.KING: 'K'>, suit=<Suit.CLUBS: 3>)]": "KC",
    "[<Card.ACE_OF_SPADES: 1>]": "AS",
    "[Card.ACE_OF_SPADES]": "AS",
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
    "Dana": "English word",
    "Ananas": "English word",
    "hand_a": "English word",
    "has_a": "English word",
    "canasta": "English word",
    "10th": "English word",
    # conditions
    "9+ hearts and no clubs": "'9+': it reads as a condition",
    "10+hearts": "condition",
    "10 + hearts": "condition",
    "ten plus hearts": "condition",
    "hearts 9+, spades 10": "condition",
    "K+ hearts": "condition",
    "9-10 hearts": "condition",
    "hearts >= 10": "condition",
    "AS != KS": "condition",
    "~AS": "condition",
    "AS and !KS": "condition",
    "no clubs": "condition",
    "void in clubs": "condition",
    "clubs void": "condition",
    "no cards in clubs": "condition",
    "QS JD and no clubs": "condition",
    "ace of spades and no clubs": "condition",
    "9 hearts, no clubs": "condition",
    "hearts > 9": "a length or a card",
    "H=9 S=10": "a length or a card",
    "I have ten spades": "a length or a card",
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
    "hand 2: AS KS": "place in a list",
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


@pytest.mark.parametrize("text", REFUSED, ids=lambda text: ascii(text[:40]))
def test_a_refusal_s_span_holds_what_it_quotes(text):
    with pytest.raises(pn.NotationError) as refusal:
        pn.Hand(text)
    start, end = refusal.value.span
    assert 0 <= start < end <= len(text)
    if str(refusal.value).startswith("cannot read"):
        assert str(refusal.value).startswith(f"cannot read {quote(text[start:end])}")


@pytest.mark.parametrize(
    ("read", "marked"),
    [
        (pn.Hand, "\ufeffA♠\ufe0f 🔟♥ K\u200bS «ＫＺ» QS"),
        (pn.Hand, '["A♠", "«8H»"]'),
        (pn.Hand, '  [\n"🂡", "«KZ»"]'),
        (pn.Hand, '[{"suit": "S", "rank": "A"}, {"suit": "«cups»", "rank": "A"}]'),
        (pn.Hand, '[{"suit": "S", "rank": "A"}, «{"rank": "A"}»]'),
        (pn.Hand, '{"S": "A K", "H": "«Q 8»"}'),
        (pn.Hand, '{"AS": 1, "«AS»": 1}'),
        (pn.Hand, '["AS", "«K\\u2660 8H»"]'),
        (pn.Card, " «AS KS» "),
        (pn.Suit, " «cups»"),
        (pn.Rank, "«8» "),
        (pn.Action, " «dance» AS"),
        (pn.Action, "play:  «8H»"),
        (pn.Action, "meld KS «QZ» "),
        (pn.Action, "trump «cups»"),
        (pn.Action, "bid «lots»"),
        (pn.Action, "«bid»"),
        (pn.Deal(seed=1).apply, "bury QC «QZ» KS"),
        (lambda text: pn.read_move(text, pn.Deal(seed=1, rules="two-handed").view(1)), "play  «KZ»"),
        (lambda text: pn.read_move(text, pn.Deal(seed=1, rules="two-handed").view(1)), " «KZ»"),
    ],
)
def test_a_span_counts_in_the_text_as_it_was_written(read, marked):
    with pytest.raises(pn.NotationError) as refusal:
        read(marked.replace("«", "").replace("»", ""))
    assert refusal.value.span == (marked.index("«"), marked.index("»") - 1)


@pytest.mark.parametrize(
    ("call", "field", "span"),
    [
        (lambda: pn.score_meld("AS KZ", "S"), "hand", (3, 5)),
        (lambda: pn.meld_points("AS", "cups"), "trump", (0, 4)),
        (lambda: pn.meld_points("AS", 7), "trump", None),
        (lambda: pn.meld_points("9S", "S"), "hand", None),
        (lambda: pn.meld_points(["AS", "KZ"], "S"), "hand", None),
        (lambda: pn.legal_cards("AS", "KH 8H", "S"), "trick", (3, 5)),
        (lambda: pn.legal_cards("8S", "KH", "S"), "hand", (0, 2)),
        (lambda: pn.best_discards("AS KZ", "S"), "hand", (3, 5)),
        (lambda: pn.trick_points("9S"), "trick", None),
        (lambda: pn.odds.chance("AS", hand="AS KZ"), "hand", (3, 5)),
        (lambda: pn.odds.chance("AS", draw=99), "draw", None),
        (lambda: pn.odds.meld_distribution("bets"), "trump", (0, 4)),
        (lambda: pn.odds.count("queens of spads"), "cards", (10, 15)),
    ],
)
def test_a_refusal_names_the_argument(call, field, span):
    with pytest.raises(pn.PinochleError) as refusal:
        call()
    assert (refusal.value.field, refusal.value.span) == (field, span)


def test_a_refusal_underlines_the_place_as_written():
    with pytest.raises(pn.NotationError) as refusal:
        pn.Hand("\ufeffＡＳ\tKZ \x1b[2J")
    assert str(refusal.value).splitlines()[1:] == ["  ＡＳ KZ ?[2J", "       ^^"]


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


def test_the_tables_in_the_docs_are_true():
    page = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
    read = re.findall(r"\| `(.+)` \| ([A-Z0-9 ]+) \|$", page, re.MULTILINE)
    refused = re.findall(r"^\| `(.+?)` \|", page, re.MULTILINE)
    assert read
    assert refused
    assert [str(pn.Hand(text)) for text, _ in read] == [cards for _, cards in read]
    for text in refused:
        with pytest.raises(pn.NotationError):
            pn.Hand(text)

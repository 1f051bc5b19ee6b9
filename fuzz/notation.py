"""Hands, cards, tricks, suits, actions, melds by name and conditions, from text and from Python objects."""

from types import SimpleNamespace

from harness import Source, fuzz, pn, refusals, refusals_of_any_type

SEEDS = [
    "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC",
    "10♠, a♡; K♦️ | c9 NH",
    "🂡🂺🃋🃝",
    "\ufeffＡＳ\u00a0１０Ｈ",
    "Spades: A K Q\r\nHearts: -\nD: 10 10 J\nclubs void",
    "AKQ.-.TTJ.A9",
    "meld KS QS",
    "two kings of hearts, a queen of spades and JD x3",
    "ace, ten and king of clubs; 2x QS",
    '["AS", "spades_10", {"suit": "hearts", "rank": "K", "value": 10}]',
    "{'S': ['A', 'K'], 'H': []}",
    "run with an extra king, double pinochle, marriages in hearts and clubs",
    "Marriage (KH QH): 2\nAces around (AS AH AD AC): 10\nTotal: 12",
    "(5+ hearts or aces + tens >= 6) and no marriage, but not QS JD",
]
VOCABULARY = """A K Q J T N 9 10 1 2 3 4 S H D C ♠ ♡ ♦️ 🂡 AS QS JD 10h sK x x2 ×3
    a an and of the no void two three four ace king queen jack ten nine aces tens
    spades heart diamonds clubs suit rank value hearts_king
    run marriage royal pinochle dix roundhouse around double extra kings trump in or not exactly than more"""
WORDS = [*VOCABULARY.split(), *" .,;:-_/|\n\t()[]{}\"'*+&<="]


def read_every_way(written, allowed):
    with allowed():
        pn.Card(written)
    with allowed():
        pn.meld_points("KS QS", written)
    with allowed():
        pn.trick_winner(written, "S")
    with allowed():
        pn.Action(written)
    with allowed():
        assert pn.Hand(pn.read_cards(written)) == pn.Hand(written)
    with allowed():
        assert pn.check_meld(cards := pn.read_melds(written, "S"), cards, "S").overlooked == ()
    with allowed():
        pn.check_meld("AS TS KS KS QS QS JS KH QH JD", written, "S")
    with allowed():
        assert 0 <= pn.odds.chance(written, draw=1, trump="S") <= 1
    hand = None
    with allowed():
        hand = pn.Hand(written)
    if hand is not None:
        assert pn.Hand(str(hand)) == pn.Hand(list(hand)) == pn.Hand.from_mask(hand.mask) == hand
        with refusals():
            assert sum(meld.points for meld in pn.score_meld(hand, "S").melds) == pn.meld_points(written, "S")


def any_text(data):
    read_every_way(data.decode(errors="surrogateescape"), refusals)


def known_words(data):
    read_every_way("".join(WORDS[byte % 128 % len(WORDS)] + " " * (byte // 128) for byte in data), refusals)


def objects(data):
    source = Source(data)

    def card():
        suit, rank = source.value(WORDS, 1), source.value(WORDS, 1)
        forms = [rank, (rank, suit), {"suit": suit, "value": rank}, SimpleNamespace(suit=suit, rank=rank)]
        return source.pick([*forms, source.pick(list(pn.Suit)), pn.Card("JD"), pn.Hand("KH QH")])

    cards = [card() for _ in range(source.between(0, 6))]
    read_every_way(
        source.pick([cards, tuple(cards), card(), source.value(WORDS), data]), refusals_of_any_type
    )


if __name__ == "__main__":
    fuzz([any_text, known_words, objects], [seed.encode() for seed in SEEDS])

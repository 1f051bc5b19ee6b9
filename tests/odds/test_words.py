"""Conditions in a player's words."""

import re
from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from draws import every_draw
from generators import random_rules, rich_hand

import pinochle as pn
from pinochle.odds import chance, count, holds, read_condition
from pinochle.odds._conditions import any_of

HEARTS, NINES = count("H"), count("9")


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("Exactly four hearts", HEARTS == 4),
        ("4 hearts exactly", HEARTS == 4),
        ("H=4", HEARTS == 4),
        ("♥ ≠ 4", HEARTS != 4),
        ("five nines", NINES >= 5),
        ("5+ nines", NINES >= 5),
        ("5 nines or more", NINES >= 5),
        ("9+ hearts", HEARTS >= 9),
        ("at least nine hearts", HEARTS >= 9),
        ("hearts < ten", HEARTS < 10),
        ("6+ A + 10", count("A") + count("T") >= 6),
        ("hearts = 9", HEARTS == 9),
        ("a heart", HEARTS >= 1),
        ("more than 2 nines", NINES > 2),
        ("no more than 2 nines", NINES <= 2),
        ("2 or fewer nines", NINES <= 2),
        ("less than 2 nines", NINES < 2),
        ("no nines", NINES == 0),
        ("0 nines", NINES == 0),
        ("void in hearts", HEARTS == 0),
        ("hearts void", HEARTS == 0),
        ("a void in hearts", HEARTS == 0),
        ("a void", (count("S") == 0) | (HEARTS == 0) | (count("D") == 0) | (count("C") == 0)),
        ("3-5 hearts", (HEARTS >= 3) & (HEARTS <= 5)),
        ("between 3 and 5 hearts", (HEARTS >= 3) & (HEARTS <= 5)),
        ("3 <= hearts <= 5", (HEARTS >= 3) & (HEARTS <= 5)),
        ("no nines and 3 or 5 hearts", (NINES == 0) & ((HEARTS == 3) | (HEARTS == 5))),
        ("hearts = 4 or 5 nines", (HEARTS == 4) | (NINES >= 5)),
        ("2 AS and 4 or more hearts", holds("AS AS") & (HEARTS >= 4)),
        ("4 nines or more hearts than nines", (NINES >= 4) | (HEARTS > NINES)),
        ("(hearts + nines) > 6", HEARTS + NINES > 6),
        ("2*nines - hearts < 1", 2 * NINES - HEARTS < 1),
        ("exactly 1 ace of spades", count("AS") == 1),
        ("at least 2 of AS KS QS", count("AS KS QS") >= 2),
        ("AS and no hearts", holds("AS") & (HEARTS == 0)),
        ("AS, 2 nines, and 3 hearts", holds("AS") & (NINES >= 2) & (HEARTS >= 3)),
        ("AS or KS and not QS JD", holds("AS") | holds("KS") & ~holds("QS JD")),
        ("(AS | KS) & ~QS", (holds("AS") | "KS") & ~holds("QS")),
        ("10+ hearts and no clubs", (HEARTS >= 10) & (count("C") == 0)),
        ("none of hearts", HEARTS == 0),
        ("no cards in hearts", HEARTS == 0),
        ("AS and hearts void", holds("AS") & (HEARTS == 0)),
        ("AS, nothing in hearts", holds("AS") & (HEARTS == 0)),
        ("a 10 and no nines", (count("T") >= 1) & (NINES == 0)),
        ("10 hearts or more", HEARTS >= 10),
        ("1 AS or fewer", count("AS") <= 1),
        ("9-10 hearts", (HEARTS >= 9) & (HEARTS <= 10)),
        (">= 5 nines", NINES >= 5),
        ("AS > KS", count("AS") > count("KS")),
        ("AS || KS", holds("AS") | "KS"),
        ("10 trumps", HEARTS >= 10),
        ("the ace of trump", holds("AH")),
        ("void in hearts or clubs", (HEARTS == 0) | (count("C") == 0)),
        ("a 7-card suit", any_of(count(suit) >= 7 for suit in "SHDC")),
        ("2 of AS, KS or QS", count("AS KS QS") >= 2),
        ("no hearts or nines", (HEARTS == 0) & (NINES == 0)),
        ("no hearts or 5 nines", (HEARTS == 0) | (NINES >= 5)),
        ("neither AS nor KS", (count("AS") == 0) & (count("KS") == 0)),
        ("AS, AH or AD", holds("AS") | "AH" | "AD"),
        ("AS or KS, and no nines", (holds("AS") | "KS") & (NINES == 0)),
        ("AS or KS but no nines", (holds("AS") | "KS") & (NINES == 0)),
        ("AS and AS and no nines", holds("AS") & "AS AS" & (NINES == 0)),
        ("king and queen of spades and no hearts", holds("KS QS") & (HEARTS == 0)),
        ("a king and two queens of clubs", holds("KC QC QC")),
        ('["AS", "KH"]', holds("AS KH")),
        ("I have a Double Pinochle?", holds("QS QS JD JD")),
        ("exactly one pinochle", holds("QS JD") & ~holds("QS QS JD JD")),
        ("1000 aces", holds("AS AS AH AH AD AD AC AC")),
        ("aces or kings around", holds("AS AH AD AC") | "KS KH KD KC"),
        ("no aces and kings around", (count("A") == 0) & "KS KH KD KC"),
        ("no pinochle or dix", ~holds("QS JD") & ~holds("9H")),
        ("run, pinochle or aces around", holds("AH TH KH QH JH") | "QS JD" | "AS AH AD AC"),
        ("marriages in spades and clubs", holds("KS QS") & "KC QC"),
        ("marriage in spades and hearts > 4", holds("KS QS") & (HEARTS > 4)),
        ("pinochle without a royal marriage", holds("QS JD") & ~holds("KH QH")),
    ],
)
def test_what_words_mean(text, condition):
    assert str(read_condition(text, trump="H", rules="single-deck")) == str(condition)


def test_a_length_is_not_a_card():
    ways = sum(comb(20, hearts) * comb(60, 20 - hearts) for hearts in range(10, 21))
    assert chance("10+ hearts", rules="double-deck") == Fraction(ways, comb(80, 20))


def test_words_beside_a_condition_are_read_under_the_rules_of_the_question():
    for rules, cards in (("double-deck", "KQ"), ("five-player", "AKQJ")):
        roundhouse = [rank + suit for rank in cards for suit in "SHDC"]
        expected = chance((HEARTS >= 5) & roundhouse | (count("S") >= 10), draw=20, rules=rules)
        assert chance((HEARTS >= 5) & "roundhouse" | "10+ spades", draw=20, rules=rules) == expected


def test_without_a_trump_a_run_may_be_in_any_suit():
    assert chance("a run") == chance(*([rank + suit for rank in "ATKQJ"] for suit in "SHDC"))
    with pytest.raises(pn.NotationError, match="only in trump"):
        chance("a run", trump=None)


def listed(hand, trump, rules):
    """How many of each meld `score_meld` lists, and under "most" the largest multiple of a marriage."""
    found = Counter()
    for meld in pn.score_meld(hand, trump, rules=rules).melds:
        found[meld.name] += meld.count
        if meld.name == "roundhouse" and meld.points > rules.roundhouse_bonus[0] and meld.count == 1:
            found.update(("aces", "kings", "queens", "jacks"))
    pairs = [meld.count for meld in pn.score_meld(hand, None, rules=rules).melds if meld.name == "marriage"]
    found["pairs"], found["most"] = sum(pairs), max(pairs, default=0)
    return found


NAMED = {
    "pinochle": lambda n: n["pinochle"] >= 1,
    "double pinochle": lambda n: n["pinochle"] >= 2,
    "exactly a double pinochle": lambda n: n["pinochle"] == 2,
    "pinochles <= 1": lambda n: n["pinochle"] <= 1,
    "aces around and no kings around": lambda n: n["aces"] and not n["kings"],
    "queens or jacks around": lambda n: n["queens"] or n["jacks"],
    "double queens": lambda n: n["queens"] >= 2,
    "roundhouse": lambda n: n["roundhouse"],
    "no run": lambda n: not n["run"],
    "no marriage": lambda n: not n["pairs"],
    "exactly 3 marriages": lambda n: n["pairs"] == 3,
    "double marriage": lambda n: n["most"] >= 2,
    "2+ plain marriages": lambda n: n["marriage"] >= 2,
    "a run and a royal marriage": lambda n: n["run"] and n["royal_marriage"],
    "2 extra kings or queens": lambda n: n["run_extra"] >= 2,
    "dix": lambda n: n["dix"],
}


def test_named_melds_equal_what_score_meld_lists(rng):
    uncertain = Counter()
    for turn in range(60):
        rules = random_rules(rng)
        rules = rules.replace(
            melds=dict.fromkeys(rules.melds, (1, 3, 5, 7, 9, 11)),
            roundhouse_bonus=(1,) * 6,
            run_extra=turn % 2,
            run_marriage=rng.choice(["used", "shared", "counted"]),
        )
        hand, trump = rich_hand(rng, rules), rng.choice("SHDC")
        draw = min(rng.randint(1, 2), rules.deck_size - len(hand))
        draws = [(listed(cards, trump, rules), share) for cards, share in every_draw(hand, draw, rules)]
        for text, is_met in NAMED.items():
            unlisted = "royal" if rules.run_extra else "extra"
            if (
                unlisted in text
                or ("double" in text and rules.copies < 2)
                or (text == "dix" and not rules.nines)
            ):
                continue
            expected = sum(share for found, share in draws if is_met(found))
            assert chance(text, hand=hand, draw=draw, trump=trump, rules=rules) == expected, (
                text,
                hand,
                rules,
            )
            uncertain[text] += 0 < expected < 1
    assert all(uncertain[text] for text in NAMED), uncertain


@pytest.mark.parametrize(
    ("marked", "why"),
    [
        ("«10 hearts»", "'TH' or 'at least 10 hearts'"),
        ("AS and «nine  spades»", "a card or a length"),
        ("9 spades «10 hearts»", "a card or a length"),
        ("AS «|» KS", "write 'and' or 'or'"),
        ("KS QS and «QS JD»", "could share a card"),
        ("«QS, JD or aces around»", "what the commas join"),
        ("no AS or «KS»", "write 'nor'"),
        ("no «KH QH»", "a set or its cards"),
        ("2 «Ks»", "'kings' or 'KS'"),
        ("«A» K", "no suit"),
        ("«a» k", "no suit"),
        ("«7» of hearts", "no sevens"),
        ("«100 aces»", "'aces around' or 'double aces around'"),
        ("«marriage in hearts and a marriage»", "'2 marriages'"),
        ("«royal marriage»", "'marriage in hearts'"),
        ("6 «trumps»", "which suit is trump"),
        ("\ufeffA♠\ufe0f  or\n4 «ｈａｒｔｓ»", "did you mean 'hearts'"),
        ("AS or «double pinocle»", "did you mean 'pinochle'"),
        ("30 «meld»", "meld_distribution"),
        ("«banana»", "such as 'aces around'"),
        ("«(»4 hearts", "not closed"),
        ("4 hearts «and»", "missing"),
        ("no «nines»", "has no nines"),
        ("AS or «quintuple pinochle»", "has only 4"),
    ],
)
def test_a_refusal_points_at_its_cause(marked, why):
    with pytest.raises(pn.PinochleError, match=re.escape(why)) as refusal:
        chance(marked.replace("«", "").replace("»", ""))
    assert (refusal.value.field, refusal.value.span) == ("sets", (marked.index("«"), marked.index("»") - 1))


def test_a_jumble_of_words_is_read_or_refused(rng):
    words = "0 4 9 10 ten a no not and or ( ) , + - * = < != more than to of in void H AS aces"
    words += " run double marriage"
    read, refused = 0, []
    for _ in range(1500):
        text = " ".join(rng.choices(words.split(), k=rng.randint(1, 5)))
        try:
            read += read_condition(text).cards is None
        except pn.PinochleError as error:
            refused.append((*error.span, len(text)))
    assert all(0 <= start < end <= length for start, end, length in refused)
    assert read > 20

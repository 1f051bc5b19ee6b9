"""Melds by name, and the check of what was laid down."""

import json
import re
import subprocess
import sys

import pytest
from generators import random_rules, rich_hand

import pinochle as pn
from pinochle._cli import main

RUN = "AS TS KS QS JS"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("run, double pinochle, marriage in hearts", f"{RUN} QS JD JD KH QH"),
        ("run double pinochle aces", f"{RUN} QS JD JD AH AD AC"),
        ("I have a Family, a pinochle & a ♥ marriage.", f"{RUN} JD KH QH"),
        ("run and royal marriage", f"{RUN} KS QS"),
        ("run + marriage in trump", f"{RUN} KS QS"),
        ("run with an extra queen", f"{RUN} QS"),
        ("pinochle, pinochle", "QS QS JD JD"),
        ("two pinochles", "QS QS JD JD"),
        ("pinochle x2", "QS QS JD JD"),
        ("kings and queens around", "KS QS KH QH KD QD KC QC"),
        ("double aces, jacks around", "AS AS AH AH AD AD AC AC JS JH JD JC"),
        ("four kings", "KS KH KD KC"),
        ("eight kings", "KS KS KH KH KD KD KC KC"),
        ("- run\n- marriage: hearts\n• marriage - clubs", f"{RUN} KH QH KC QC"),
        ("1. “run”\n2) pinochle!", f"{RUN} JD"),
        ("double_pinochle, aces_around", "QS QS JD JD AS AH AD AC"),
        (["Run", "Aces around", "KH QH"], f"{RUN} AH AD AC KH QH"),
        ("800 kings", "KS KS KH KH KD KD KC KC"),
        ("two marriages in hearts and clubs", "KH QH KC QC"),
        ("marriage (hearts)\nmarriage of clubs", "KH QH KC QC"),
        ("round house, run", f"{RUN} KH QH KD QD KC QC"),
        ("2 dix", "9S 9S"),
        ("run, nine of trump, KH QH", f"{RUN} 9S KH QH"),
        ("♠ A K  ♥ Q", "AS KS QH"),
        ("no meld", ""),
    ],
)
def test_names_give_the_fewest_cards(text, cards):
    assert pn.read_melds(text, "S", rules="single-deck") == pn.Hand(cards)


def test_what_was_shown_may_be_a_list_of_names_or_of_cards():
    hand = f"{RUN} JD KH QH"
    assert pn.check_meld(hand, ["run", "pinochle"], "S").total == 19
    assert pn.check_meld(hand, ["KH", "QH"], "S").total == 2
    with pytest.raises(pn.PinochleError, match="lacks") as refusal:
        pn.check_meld(hand, ["run", "aces around"], "S")
    assert (refusal.value.field, refusal.value.span) == ("shown", None)


@pytest.mark.parametrize(
    ("run_marriage", "text", "spare"),
    [
        ("used", "run, royal marriage", "KS QS"),
        ("shared", "run, royal marriage", "KS QS"),
        ("shared", "run, double royal marriage", "KS QS"),
        ("counted", "run, royal marriage", ""),
    ],
)
def test_a_marriage_beside_a_run_follows_the_rules(run_marriage, text, spare):
    assert pn.read_melds(text, "S", rules=pn.Rules(run_marriage=run_marriage)) == pn.Hand(RUN) + spare


def test_points_name_an_around_where_the_table_leaves_no_doubt():
    assert pn.read_melds("hundred aces", "S", rules="two-handed") == pn.Hand("AS AH AD AC")


def said(meld):
    suit = next(iter(meld.cards)).suit.name
    return f"{meld.title} in {suit}" if meld.name == "marriage" else meld.title


def test_every_title_reads_back(rng):
    seen = set()
    for _ in range(150):
        rules, trump = random_rules(rng), rng.choice([*"SHDC", None])
        hand = pn.Hand(rich_hand(rng, rules))
        score = pn.score_meld(hand, trump, rules=rules)
        for text in (str(score), ", ".join(map(said, score.melds))):
            cards = pn.read_melds(text, trump, rules=rules)
            again = pn.score_meld(cards, trump, rules=rules)
            assert {*map(said, score.melds)} <= {*map(said, again.melds)}, (text, rules)
            # A run that is worth nothing has no title, though it may use up a marriage.
            assert again.total == score.total or 0 in rules.melds["run"], (text, rules)
        assert pn.check_meld(hand, str(score), trump, rules=rules).overlooked == ()
        for meld in score.melds:
            alone = pn.read_melds(said(meld), trump, rules=rules)
            assert meld.cards in alone or (meld.name == "run_extra" and len(alone) > len(meld.cards))
            seen.add(meld.name)
    assert seen == {*pn.Rules().melds, "roundhouse", "run_extra"}


@pytest.mark.parametrize(
    ("marked", "why"),
    [
        ("run, «marriage»", "'marriage in spades', 'marriage in hearts', 'marriage in diamonds'"),
        ("«two marriages»", "several suits"),
        ("«marriage in hearts or clubs»", "several suits"),
        ("«aces or kings around»", "which of them"),
        ("«80 kings»", "'kings around' or 'double kings around'"),
        ("pinochle,  «ｒｕｎ in hearts»", "only in trump, which is spades"),
        ("«plain marriage in spades»", "royal"),
        ("run, «pinocle»", "did you mean 'pinochle'"),
        ("«tens around»", "the melds are run,"),
        ("run, «8H»", "no eights"),
        ("AS «KZ»", "not a suit"),
        ("run, «KS QS»", "cards or names alone"),
        ("marriage («KH QC»)", "not the cards"),
        ("«0 pinochles»", "only melds that are shown"),
        ("«dix»", "has no nines"),
        ("triple pinochle, «double pinochle»", "deck has 4"),
    ],
)
def test_a_refusal_points_at_the_name(marked, why):
    with pytest.raises(pn.PinochleError, match=re.escape(why)) as refusal:
        pn.read_melds(marked.replace("«", "").replace("»", ""), "S")
    assert (refusal.value.field, refusal.value.span) == ("melds", (marked.index("«"), marked.index("»") - 1))


def test_without_a_trump_a_run_names_its_suit():
    assert pn.read_melds("run in spades", None) == pn.Hand(RUN)
    with pytest.raises(pn.NotationError, match="'run in hearts'"):
        pn.read_melds("run", None)


@pytest.mark.parametrize(
    ("shown", "total", "overlooked", "stray"),
    [
        ("run, royal marriage, double pinochle, marriage", 51, [], ""),
        ("run, pinochle", 19, ["Royal marriage", "Marriage", "Double pinochle"], ""),
        ("KS QS KH AC", 4, ["Run", "Marriage", "Double pinochle"], "KH AC"),
        (["KH", "QH"], 2, ["Run", "Royal marriage", "Double pinochle"], ""),
    ],
)
def test_a_check_finds_what_was_overlooked_and_what_is_stray(shown, total, overlooked, stray):
    check = pn.check_meld(f"{RUN} KS QS JD JD KH QH AC", shown, "S")
    assert (check.total, [meld.title for meld in check.overlooked]) == (total, overlooked)
    assert (check.stray, sum(meld.points for meld in check.melds)) == (pn.Hand(stray), total)


def test_the_arounds_of_a_shown_roundhouse_are_not_overlooked():
    roundhouse = pn.read_melds("roundhouse", "S")
    check = pn.check_meld(roundhouse + "AS AH AD AC", roundhouse, "S")
    assert [meld.title for meld in check.overlooked] == ["Double aces around"]


@pytest.mark.parametrize(
    ("hand", "shown", "why", "field"),
    [
        ("QS JD", "QS QS JD", "the hand lacks QS", "shown"),
        ("QS JD", "double pinochle", "the hand lacks QS JD", "shown"),
        ("KH QH KC QC", "marriage", "several suits", "shown"),
        ("KH QC", "marriage", "the hand lacks", "shown"),
        ("QS JZ", "pinochle", "not a suit", "hand"),
    ],
)
def test_a_check_refuses(hand, shown, why, field):
    with pytest.raises(pn.PinochleError, match=why) as refusal:
        pn.check_meld(hand, shown, "S")
    assert refusal.value.field == field


def test_the_command_takes_names(capsys):
    assert main(["meld", "run,", "double", "pinochle", "--trump", "S", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["total"] == 45
    assert main(["meld", "run"]) == 2
    assert "'run in spades'" in capsys.readouterr().err


def test_names_need_no_numpy():
    code = (
        "import sys, pinochle as pn; pn.check_meld('QS JD', 'pinochle', 'S'); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"

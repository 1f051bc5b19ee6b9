from pathlib import Path
from xml.etree import ElementTree

import pytest

import pinochle as pn

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
DECK = " ".join([rank + suit for rank in "ATKQJ" for suit in "SHDC"] * 4)
SVG = "{http://www.w3.org/2000/svg}"


def texts(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def test_a_hand_shows_each_card_in_its_colour():
    root = ElementTree.fromstring(pn.Hand("AS TH TH")._repr_svg_())
    ace, ten, other_ten = root.iter(f"{SVG}text")
    assert (ace.text, ten.text, other_ten.text) == ("A", "10", "10")
    assert ace.get("fill") != ten.get("fill") == other_ten.get("fill")


def test_a_score_shows_each_meld_and_the_total():
    shown = texts(pn.score_meld("QS QS JD JD", None)._repr_svg_())
    assert shown == ["Double pinochle", "30", "Q", "Q", "J", "J", "Total with no trump", "30"]


@pytest.mark.parametrize(
    ("hand", "order"), [("AS KH QD JC", "AS KH JC QD"), ("AS KH QD", "KH AS QD"), ("AS QD JC", "AS QD JC")]
)
def test_red_and_black_suits_alternate(hand, order):
    assert texts(pn.Hand(hand).svg()) == [card[0] for card in order.split()]


@pytest.mark.parametrize("subject", [pn.Hand(HAND), pn.Hand(), pn.score_meld(HAND, "S")], ids=repr)
def test_the_felt_is_optional(subject):
    on_felt, bare = (ElementTree.fromstring(subject.svg(felt=felt)) for felt in (True, False))
    assert (len(on_felt.findall(f"{SVG}rect")), len(bare.findall(f"{SVG}rect"))) == (1, 0)
    assert {text.get("fill") for text in bare.findall(f"{SVG}text")} <= {"currentColor"}
    assert texts(subject.svg(felt=False)) == texts(subject._repr_svg_())


def test_a_face_and_a_back_are_of_one_size():
    face, back = pn.Card("TH").svg(), pn.Card.back_svg()
    assert (texts(face), texts(back)) == (["10"], [])
    assert ElementTree.fromstring(face).get("viewBox") == ElementTree.fromstring(back).get("viewBox")


def test_the_name_of_a_meld_stays_text():
    assert texts(pn.MeldScore(1, [pn.Meld("<b>&", 9, 1, "AS")], "AS", None).svg())[0] == "9 <b>&"


def test_nothing_to_show_is_said():
    assert texts(pn.Hand("")._repr_svg_()) == ["No cards"]
    assert texts(pn.score_meld("AS", "S")._repr_svg_())[0] == "No meld"


@pytest.mark.parametrize("subject", [pn.Hand(HAND), pn.Hand(DECK), pn.score_meld(DECK, "H")], ids=type)
def test_every_card_lies_inside_the_picture(subject):
    root = ElementTree.fromstring(subject._repr_svg_())
    cards = root.findall(f"{SVG}g")
    assert len(cards) >= 15
    for card in cards:
        x, y = map(int, card.get("transform").removeprefix("translate(").removesuffix(")").split())
        assert x + int(card[0].get("width")) < int(root.get("width"))
        assert y + int(card[0].get("height")) < int(root.get("height"))


def test_the_picture_in_the_readme_is_current():
    saved = (Path(__file__).parents[2] / "docs" / "meld.svg").read_text(encoding="utf-8")
    assert saved == pn.score_meld(HAND, "S")._repr_svg_(), (
        f"run: pinochle meld {HAND} -t S --svg docs/meld.svg"
    )

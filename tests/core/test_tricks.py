"""Legal cards, the winner of a trick, and its points."""

import itertools

import pytest
import reference
from generators import CHOICES, random_hand, random_rules, random_trump, texts

import pinochle as pn

FIVE = pn.Rules.named("five-player")
SINGLE = pn.Rules.named("single-deck")


def legal(hand, trick, rules):
    """Spades are trump."""
    return " ".join(texts(pn.legal_cards(hand, trick, "S", rules=rules)))


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("JH", 0),
        ("KH TH", 1),
        ("TH AH", 1),
        ("KH AH AH", 1),
        ("9H AD AC", 0),
        ("KH AH AH JS", 3),
        ("AH JS JS", 1),
        ("AH JS QS AH 9S", 2),
    ],
)
def test_the_winner(trick, winner):
    assert (
        pn.trick_winner(trick, "S") == pn.trick_winner(map(pn.Card, trick.split()), pn.Suit.SPADES) == winner
    )


def test_every_trick_of_three_cards():
    cards = [rank + suit for rank in reference.RANKS for suit in "SHD"]
    for trick, trump in itertools.product(itertools.product(cards, repeat=3), ["H", None]):
        assert pn.trick_winner(trick, trump) == reference.trick_winner(trick, trump), (trick, trump)


def test_five_players_may_trump_while_holding_the_led_suit():
    assert legal("JS AH JH AD", "KH", FIVE) == "JS AH JH"


def test_five_players_may_play_anything_when_void():
    assert legal("JS AD JC", "KH", FIVE) == "JS AD JC"


def test_the_leader_plays_any_card_and_copies_are_listed_once():
    assert legal("AS AS JH JH", "", SINGLE) == legal("AS AS JH JH", [], SINGLE) == "AS JH"


def test_a_player_who_cannot_overtrump_still_has_a_card():
    assert legal("JS 9S AD", "KH AS", SINGLE) == "JS 9S"
    assert legal("AS 9S AD", "AS", SINGLE) == "AS 9S"


@pytest.mark.parametrize(
    ("must_head", "on_trump_lead", "when_void", "on_plain_lead", "when_trumped"),
    [
        ("never", "AS JS", "AS JS", "AH JH", "AH JH"),
        ("trump-lead", "AS", "AS JS", "AH JH", "AH JH"),
        ("trump", "AS", "AS", "AH JH", "AH JH"),
        ("always", "AS", "AS", "AH", "AH JH"),
        ("even-if-trumped", "AS", "AS", "AH", "AH"),
    ],
)
def test_when_the_trick_must_be_headed(must_head, on_trump_lead, when_void, on_plain_lead, when_trumped):
    rules = SINGLE.replace(must_head=must_head)
    found = [legal("AS JS AH JH", trick, rules) for trick in ("KS", "KD KS", "KH", "KH KS")]
    assert found == [on_trump_lead, when_void, on_plain_lead, when_trumped]


def test_a_permitted_overtrump_comes_before_beating_the_led_suit():
    rules = FIVE.replace(must_head="even-if-trumped")
    assert legal("AS JS AH JH", "KH KS", rules) == "AS"
    assert legal("JS AH JH", "KH KS", rules) == "AH"


@pytest.mark.parametrize("must_head", CHOICES["must_head"])
@pytest.mark.parametrize("must_trump", CHOICES["must_trump"])
@pytest.mark.parametrize("follow", CHOICES["follow"])
def test_legal_cards_agree_with_the_reference(follow, must_trump, must_head, rng):
    rules = FIVE.replace(nines=True, widow=6, follow=follow, must_trump=must_trump, must_head=must_head)
    options = rules.to_dict()
    deck = reference.deck(options)
    for _ in range(500):
        played, trump = rng.randint(0, 4), random_trump(rng)
        cards = rng.sample(deck, played + rng.randint(1, 10))
        trick, hand = cards[:played], cards[played:]
        found = texts(pn.legal_cards(hand, trick, trump, rules=rules))
        assert found == reference.legal_cards(hand, trick, trump, options), (hand, trick, trump)
        assert found


def test_points_agree_with_the_reference(rng):
    assert pn.trick_points("KH AH AH JS") == 3
    assert pn.trick_points("") == 0
    for _ in range(100):
        rules = random_rules(rng)
        trick = random_hand(rng, rules, rules.players)
        assert pn.trick_points(trick, rules=rules) == reference.trick_points(trick, rules.to_dict())


def test_an_empty_trick_has_no_winner():
    with pytest.raises(pn.PinochleError):
        pn.trick_winner("", "S")


def test_a_hand_has_lost_the_order_that_a_trick_needs():
    with pytest.raises((TypeError, pn.PinochleError)):
        pn.trick_winner(pn.Hand("KH AS"), "D")
    with pytest.raises((TypeError, pn.PinochleError)):
        pn.legal_cards("AH", {"KH", "AS"}, "D")


def test_nobody_plays_to_a_full_trick():
    with pytest.raises(pn.PinochleError):
        pn.legal_cards("AS", "KH AH QH JH", "S", rules=SINGLE)


def test_a_very_long_trick_is_refused():
    with pytest.raises(pn.PinochleError):
        pn.trick_winner(["AS", "KS", "QS"] * 1000, "S")


@pytest.mark.parametrize(
    ("hand", "trick", "rules"), [("9H", "KH", FIVE), ("KH", "9H", FIVE), ("AH AH", "AH", SINGLE)]
)
def test_cards_that_the_deck_does_not_hold(hand, trick, rules):
    with pytest.raises(pn.RulesError):
        pn.legal_cards(hand, trick, "S", rules=rules)
    with pytest.raises(pn.RulesError):
        pn.trick_points(f"{hand} {trick}", rules=rules)


def test_a_word_that_is_not_a_card_is_quoted():
    for call in (
        pn.trick_points,
        lambda trick: pn.trick_winner(trick, "S"),
        lambda trick: legal("AS", trick, FIVE),
    ):
        with pytest.raises(pn.NotationError, match="ZX"):
            call("KH ZX")

"""A view without its deal: from what a seat noted at the table, from a dict, and from a pickle."""

import copy
import json
import pickle

import pytest
from generators import random_stock_rules
from tables import mistaken, noted_positions, rule_sets, tells_the_same

import pinochle as pn
from pinochle._game.deal import view_of

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
AUCTION = ["bid 44", *["pass"] * 4]
# Seat 3 has the contract in diamonds, and this seat is its partner.
FIVE = {
    "hand": HAND,
    "actions": [*AUCTION, "trump D", *["bury ?"] * 5, "play AH", "play JH"],
    "dealer": 2,
    "partner": 0,
    "melds": [None, "KC QC", "", "QS JD", "KD QD"],
}
SINGLE = {
    "hand": "AS TS KS 9S KH QH AD TD JD 9D QC 9C",
    "actions": ["bid 25", *["pass"] * 3, "trump H", *["give ?"] * 8],
    "melds": [None, "9H 9H", "", ""],
    "rules": "single-deck",
}
TWO = {
    "hand": "AS TS KS QS 9S KH QH AD JD 9D AC QC",
    "actions": ["play 9C", "play QC", "meld KH QH", "draw"],
    "turned": "JH",
    "drawn": ["TD"],
    "melds": ["KH QH", ""],
    "rules": "two-handed",
}


def any_seat(rng, rules):
    return rng.choice([None, *range(rules.players)])


def test_every_way_gives_the_deals_own_view(rng):
    phases = set()
    for rules in rule_sets(rng, 24):
        for deal, notes in noted_positions(rng, rules, 0.05):
            view = view_of(deal, seat := any_seat(rng, rules))
            fields = json.loads(json.dumps(view.to_dict()))
            for twin in (
                pn.View.from_table(**notes.of(seat)),
                pn.View.from_dict(fields),
                pickle.loads(pickle.dumps(view)),
            ):
                assert (twin, hash(twin), twin.to_dict()) == (view, hash(view), fields)
            assert copy.deepcopy(view) == view
            phases.add(view.phase)
    assert phases == {"auction", "trump", "call", "passing", "bury", "play", "meld", "over"}


def test_an_onlookers_sample_keeps_the_duties_once_the_stock_is_gone(rng):
    for rules in [pn.Rules.named("two-handed")] * 3 + [random_stock_rules(rng) for _ in range(6)]:
        for deal, _ in noted_positions(rng, rules, 0.1):
            view = view_of(deal, None)
            assert view_of(view.sample(seed=rng.getrandbits(64)), None) == view


def test_a_slip_is_refused_or_is_itself_what_some_deal_would_show(rng):
    outcomes = []
    for rules in rule_sets(rng, 6):
        for _, notes in noted_positions(rng, rules, 0.03):
            given = mistaken(rng, notes.of(any_seat(rng, rules)))
            try:
                view = pn.View.from_table(**given)
            except pn.PinochleError:
                outcomes.append("refused")
            else:
                assert tells_the_same(view.sample(seed=1), given), given
                outcomes.append("accepted")
    assert min(outcomes.count("refused"), outcomes.count("accepted")) > 10


def then(notes, *actions):
    return notes | {"actions": [*notes["actions"], *actions]}


def with_meld(notes, seat, cards):
    return notes | {"melds": [cards if each == seat else meld for each, meld in enumerate(notes["melds"])]}


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        (FIVE | {"hand": "AS KS"}, "has 15 cards, got 2"),
        (FIVE | {"partner": ...}, "the partner is missing"),
        (FIVE | {"partner": 2}, r"seat 2 the partner \(seen: AD with seat 0, .*\). The bidder's partner is"),
        (FIVE | {"partner": None}, "do not leave the bidder alone"),
        (FIVE | {"partner": 3}, "cannot be the partner of seat 3"),
        (FIVE | {"melds": None}, "meld of seat 1 is missing"),
        (FIVE | {"melds": [None, ""]}, "an entry for each of 5 seats"),
        (FIVE | {"widow": "AS AH AH AD AC"}, "has not seen a widow"),
        (FIVE | {"seat": 3, "partner": 4}, "the widow is missing"),
        (FIVE | {"actions": AUCTION}, "no partner is known"),
        (FIVE | {"actions": AUCTION, "partner": ...}, "no meld has been shown"),
        (FIVE | {"actions": [*AUCTION, "trump D", "bury AS"]}, r"write 'bury \?'"),
        (FIVE | {"actions": [*AUCTION, "trump D", "play AS"]}, "must bury now"),
        (FIVE | {"turned": "KH"}, "no stock"),
        (FIVE | {"drawn": "KH"}, "too many draws"),
        (FIVE | {"totals": [1, 2]}, "each of 5 seats"),
        (with_meld(FIVE, 0, "KD QD"), "own meld is"),
        (with_meld(FIVE, 1, "KC QC AH"), "AH is part of no meld"),
        (with_meld(FIVE, 1, "KS QS QS JD"), "listed once"),
        (with_meld(FIVE, 1, "QS QS JD JD"), "JD is seen 5 times"),
        (then(FIVE, "play AS"), r"action 14 \(trick 1\): cannot play AS: you must follow hearts"),
        (then(FIVE, "play TH"), "not in the hand of seat 0"),
        (then(FIVE, "play QH", "play 9H"), "not in the deck"),
        (then(FIVE, "play QH", "moon"), "no moon"),
        (
            then(FIVE, "play QH", "play JC", "play JH", "play AH", "play JH", "play KH", "play TH"),
            "still held TH",
        ),
        (TWO | {"turned": None}, "turned is missing"),
        (TWO | {"drawn": None}, "a draw is missing"),
        (TWO | {"drawn": "TD AH"}, "too many draws"),
        (TWO | {"drawn": pn.Hand("TD AH")}, "need their order"),
        (TWO | {"drawn": "JH", "hand": TWO["hand"].replace("9S", "JH")}, "JH is seen 3 times"),
        (with_meld(TWO, 0, "KH"), "its melds do not list it"),
        (with_meld(TWO, 1, "KC QC"), "no action of seat 1 puts KC QC"),
        (then(TWO, "play 9D", "play AD", "meld KC JC"), r"after trick 2.*not one meld"),
    ],
)
def test_what_is_missing_or_impossible_is_refused_with_its_cause(notes, cause):
    with pytest.raises(pn.PinochleError, match=cause):
        pn.View.from_table(**notes)


def test_the_nine_under_the_stock_may_be_listed_or_not():
    notes = then(TWO, "play 9D", "play AD", "dix", "dix")
    view = pn.View.from_table(**with_meld(notes, 1, "9H"))
    assert view == pn.View.from_table(**with_meld(notes, 1, "9H 9H"))
    assert (view.tabled[1], view.turned, view.melds[1].total) == (pn.Hand("9H"), pn.Card("9H"), 20)


def test_the_only_dix_may_be_drawn_twice():
    """Once from the stock, and again as the turned card after it was exchanged."""
    rules = pn.Rules.named("two-handed").replace(copies=1, stock=6)
    hands = ["AS TS KS QS JS 9S AD TD KD", "AH TH QH AC TC KC QC JC 9C"]
    deal = pn.Deal.from_hands(hands, dealer=1, stock="9H JD 9D QD JH KH", rules=rules)
    for trick in ("play AS, play 9C", "play TS, play JC, dix", "play KS, play QH"):
        for action in [*trick.split(", "), "draw"]:
            deal.apply(action)
    noted = {"dealer": 1, "turned": "KH", "drawn": "9H 9D 9H", "rules": rules}
    assert pn.View.from_table(hands[0], deal.actions, **noted) == deal.view(0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"turn": 3}, "turn is 3, but the actions make it 0"),
        ({"hand": HAND[3:]}, "hand is"),
        ({"actions": "pass"}, "actions"),
    ],
)
def test_a_dict_that_disagrees_with_itself_is_refused(change, cause):
    with pytest.raises(pn.PinochleError, match=cause):
        pn.View.from_dict(pn.View.from_table(**FIVE).to_dict() | change)


@pytest.mark.parametrize("notes", [FIVE, SINGLE, TWO])
def test_a_view_from_a_table_serves_players_and_advice(notes):
    view = pn.View.from_table(**then(notes, *["play AC", "play 9C", "play JC"] * (notes is SINGLE)))
    for player in pn.players.RulePlayer(), pn.players.LearnedPlayer(), pn.players.SearchPlayer(effort=200):
        assert player.act(view) in view.legal_actions()
    assert {each.action for each in pn.advise(view, effort=200, seed=1)} == set(view.legal_actions())


def test_cards_are_read_in_their_order():
    assert pn.read_cards("j♦ 10H, ace of spades jd") == tuple(map(pn.Card, ["JD", "TH", "AS", "JD"]))
    with pytest.raises(pn.NotationError, match="order"):
        pn.read_cards({"AS", "KS"})

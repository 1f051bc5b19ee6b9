"""What happens only at a real table: meld is overlooked, and nobody notes the auction."""

import json
import pickle

import pytest
import reference
from generators import random_action, texts
from tables import noted_positions, rule_sets

import pinochle as pn

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
AFTER_AUCTION = ["trump D", *["bury ?"] * 5, "play AH", "play JH"]
SEEN = {"partner": 0, "melds": [None, "KC QC", "", "QS JD", "KD QD"]}
SINGLE = {
    "hand": "AS TS KS 9S KH QH AD TD JD 9D QC 9C",
    "actions": ["bid 25", *["pass"] * 3, "trump H", *["give ?"] * 8],
    "rules": "single-deck",
}


def twins_of(view):
    return pickle.loads(pickle.dumps(view)), pn.View.from_dict(json.loads(json.dumps(view.to_dict())))


def titles(view):
    return [(seat, meld and meld.name) for seat, meld in view.overlooked]


def test_any_meld_may_be_overlooked(rng):
    found = 0
    for rules in rule_sets(rng, 9):
        if rules.stock or rules.bury == "unmelded":  # There, less meld would allow other cards to be buried.
            continue
        for deal, notes in noted_positions(rng, rules, 0.08):
            if not (holders := [seat for seat, meld in enumerate(deal.melds) if meld.total]):
                continue
            careless, given = rng.choice(holders), notes.of(rng.randrange(rules.players))
            cards = deal.melds[careless].cards
            less = pn.score_meld(cards - [rng.choice(list(cards))], deal.trump, rules=rules)
            if pn.score_meld(less.cards, deal.trump, rules=rules) != less:
                continue
            given["melds"][careless] = less.cards
            view = pn.View.from_table(**given)
            shown = [less if seat == careless else meld for seat, meld in enumerate(deal.melds)]
            sample = view.sample(seed=rng.getrandbits(32))
            assert list(view.melds) == list(sample.melds) == shown
            assert sample.view(view.seat) == view
            assert sample.score == view.score
            assert all((twin, twin.overlooked) == (view, view.overlooked) for twin in twins_of(view))
            assert pickle.loads(pickle.dumps(sample)) == sample == pn.Deal.from_json(sample.to_json())
            found += bool(view.overlooked)
    assert found > 10


def test_the_rest_of_the_meld_still_tells_what_each_seat_lacks():
    plays = [f"play {card}" for card in ("KC", "JC", "JC", "QC", "QC")]
    notes = SINGLE | {"actions": SINGLE["actions"] + plays, "melds": [None, "9H 9H", "", ""]}
    view = pn.View.from_table(**notes)
    assert titles(view) == [(1, "marriage")]
    for seed in range(20):
        sample = view.sample(seed=seed)
        assert [pn.meld_points(hand, "H", rules="single-deck") for hand in sample.hands[1:]] == [2, 0, 0]


def test_a_dix_that_nobody_showed_may_be_with_anyone():
    view = pn.View.from_table(**SINGLE, melds=[None, "9H", "", ""])
    assert titles(view) == [(None, "dix")]
    holders = set()
    for seed in range(30):
        sample = view.sample(seed=seed)
        assert [meld.total for meld in sample.melds[1:]] == [1, 0, 0]
        assert sum(pn.meld_points(hand, "H", rules="single-deck") for hand in sample.hands[1:]) == 2
        holders |= {seat for seat in (2, 3) if "9H" in sample.hands[seat]}
    assert holders == {2, 3}


def test_a_bidder_who_showed_no_marriage_in_trump_has_overlooked_it():
    hand = "AS AS TS KS KS QS JS AH TH KH JH AD TD QD QD JD AC TC KC JC"
    view = pn.View.from_table(
        hand, ["trump H"], bidder=1, bid=50, melds=[None, "", "", ""], rules="double-deck"
    )
    assert [seat for seat, _ in view.overlooked] == [1]
    assert "KH QH" in view.sample(seed=1).hands[1]


def test_ones_own_meld_may_be_overlooked_but_not_invented():
    def with_own(cards):
        melds = [cards, *SEEN["melds"][1:]]
        return pn.View.from_table(HAND, AFTER_AUCTION, bidder=3, bid=44, partner=0, melds=melds)

    view = with_own("KH QH KS QS")
    assert (view.melds[0].total, titles(view)) == (4, [(0, "pinochle")])
    assert with_own("KH QH KS QS JD").overlooked == ()
    with pytest.raises(pn.RulesError, match="own meld is KS QS KH QH JD, not KD QD") as caught:
        with_own("KD QD")
    assert caught.value.field == "melds"


def test_a_sample_is_scored_by_what_was_shown(rng):
    view = pn.View.from_table(**SINGLE, melds=["", "9H", "", ""])
    sample = view.sample(seed=1)
    while not sample.is_over:
        sample.apply(random_action(rng, [each for each in sample.legal_actions() if each.card]))
    assert sample.score.meld == (0, 1, 0, 0)
    assert sample.copy().melds == view.melds
    while sample.melds:
        assert sample.melds == view.melds
        last = sample.undo()
    sample.apply(last)
    assert [meld.total for meld in sample.melds] == [
        pn.meld_points(hand, "H", rules="single-deck") for hand in sample.hands
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shown": {"0": "KS QS"}}, "seat 0 cannot meld KS QS"),
        ({"shown": {"0": "AS"}}, "seat 0 cannot meld AS"),
        ({"shown": {"4": ""}}, "unknown key '4'"),
        ({"shown": {"0": 4}}, "must be text"),
        ({"actions": []}, "no meld is shown"),
    ],
)
def test_a_record_shows_only_meld_that_was_held(change, message):
    view = pn.View.from_table(**SINGLE, melds=["", "9H 9H", "", ""])
    record = json.loads(view.sample(seed=1).to_json())
    assert record["shown"] == {"0": ""}
    assert pn.Deal.from_json(json.dumps(record)).view(1).sample(seed=1).melds == view.melds
    with pytest.raises(pn.PinochleError, match=message):
        pn.Deal.from_json(json.dumps(record | change))


def fewest_calls(rules, dealer, bidder, bid):
    """By a search of every auction, with the reference's referee."""
    deal = pn.Deal(seed=0, rules=rules)
    auctions = [[]]
    for calls in auctions:
        referee = reference.Referee(
            [texts(hand) for hand in deal.hands], texts(deal.widow), dealer, rules.to_dict(), []
        )
        for call in calls:
            referee.apply(call)
        if referee.phase == "auction":
            auctions += [[*calls, call] for call in referee.legal_actions() if call != "misdeal"]
        elif (referee.bidder, referee.bid) == (bidder, bid):
            return len(calls)
    return None


@pytest.mark.parametrize("auction", ["open", "one-round"])
def test_a_sample_has_the_shortest_auction_that_ends_so(auction):
    rules = pn.Rules.named("cutthroat").replace(
        min_bid=20, stuck_bid=18, all_pass="dealer", max_opening_bid=20, max_bid=22, auction=auction
    )
    deal = pn.Deal(seed=1, rules=rules)
    for bidder in range(3):
        for bid in (18, 20, 21, 22):
            notes = {"dealer": 0, "bidder": bidder, "bid": bid, "rules": rules, "widow": deal.widow}
            if (calls := fewest_calls(rules, 0, bidder, bid)) is None:
                with pytest.raises(pn.RulesError, match="no auction gives"):
                    pn.View.from_table(deal.hands[0], **notes)
                continue
            sample = pn.View.from_table(deal.hands[0], **notes).sample(seed=1)
            assert (sample.bidder, sample.bid, len(sample.bids)) == (bidder, bid, calls)


def test_the_bidder_and_the_bid_stand_for_any_auction(rng):
    for rules in rule_sets(rng, 6):
        for deal, notes in noted_positions(rng, rules, 0.01):
            if deal.trump is None or rules.stock:
                continue
            given = notes.of(seat := rng.randrange(rules.players))
            contract = {"bidder": deal.bidder, "bid": deal.bid}
            assert pn.View.from_table(**given, **contract) == deal.view(seat)
            view = pn.View.from_table(**given | {"actions": given["actions"][len(deal.bids) :]}, **contract)
            unheard = {"bids": [], "passed": [], "actions": given["actions"][len(deal.bids) :]}
            assert view.to_dict() == deal.view(seat).to_dict() | unheard
            sample = view.sample(seed=1)
            assert (view, view, view) == (*twins_of(view), pickle.loads(pickle.dumps(sample)).view(seat))
            assert pn.Deal.from_json(sample.to_json()) == sample


def test_nothing_is_inferred_from_calls_that_were_not_noted():
    """Had they been heard, 55 would show 50 meld, and the seats before the bidder would have poor hands."""
    hand = "AS AS TS KS KS QS JS AH TH KH JH AD TD QD QD JD AC TC KC JC"
    views = [
        pn.View.from_table(hand, bidder=0, bid=55, dealer=dealer, rules="double-deck") for dealer in (0, 3)
    ]
    first, second = (pn.advise(view, effort=300, seed=1, threads=1) for view in views)
    assert first == second


@pytest.mark.parametrize(
    ("notes", "field", "message"),
    [
        ({"bidder": 3}, "bid", "the bid is missing"),
        ({"bid": 44}, "bidder", "the bidder is missing"),
        ({"bidder": 5, "bid": 44}, "bidder", "from 0 to 4"),
        ({"bidder": 3, "bid": 7}, "bid", "got 7"),
        ({"bidder": 3, "bid": 45, "actions": ["bid 44"], "dealer": 2}, "bid", "the auction makes it 44"),
        ({"bidder": 1, "bid": 50, "hand": SINGLE["hand"], "rules": "two-handed"}, "rules", "no auction"),
    ],
)
def test_a_contract_that_cannot_be_is_refused(notes, field, message):
    with pytest.raises(pn.PinochleError, match=message) as caught:
        pn.View.from_table(**{"hand": HAND} | notes)
    assert caught.value.field == field


def test_a_stuck_dealer_need_not_be_named():
    rules = pn.Rules(stuck_bid=30)
    assert pn.View.from_table(HAND, bidder=3, bid=30, rules=rules).dealer == 3

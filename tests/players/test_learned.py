"""The learned player: its strength, its bidding, its slips and its weights."""

import zlib
from pathlib import Path

import numpy as np
import pytest
from generators import PRESETS, deals_with, random_rules, random_stock_rules

import pinochle as pn
from pinochle import batch
from pinochle._core import options_of
from pinochle._players.models import SHIPPED_WEIGHTS, learned_model
from pinochle.players import LearnedPlayer, RulePlayer, SearchPlayer, compare

SINGLE, DOUBLE = pn.Rules.named("single-deck"), pn.Rules.named("double-deck")
VERSION_1 = Path(__file__).parents[1] / "samples" / "weights-v1.weights"
EVERYONE = pytest.mark.parametrize(
    "player", [RulePlayer(), LearnedPlayer(), SearchPlayer(seed=1)], ids=["rule", "learned", "search"]
)


class LearnedInPython(LearnedPlayer):
    def act(self, view):
        return super().act(view)


@pytest.mark.parametrize(
    ("rules", "gain"),
    [
        ("five-player", 5.5),
        ("double-deck", 17),
        ("single-deck", 4),
        ("single-deck-classic", 40),
        ("cutthroat", 2),
        ("triple-deck", 8),
        ("two-handed", 20),
    ],
)
@pytest.mark.parametrize("quick", [False, True])
def test_it_beats_the_rule_player(rules, gain, quick):
    assert compare(LearnedPlayer(quick=quick), RulePlayer(), 3000, rules=rules, seed=77).mean > gain


def test_weights_of_version_1_still_play_and_lose_to_both_nets():
    old = LearnedPlayer(weights=VERSION_1)
    assert compare(old, RulePlayer(), 2000, rules=DOUBLE, seed=1).mean > 15
    assert compare(LearnedPlayer(weights=VERSION_1, quick=True), old, 100, rules=DOUBLE, seed=1).mean == 0
    for quick in (False, True):
        assert compare(LearnedPlayer(quick=quick), old, 4000, rules=DOUBLE, seed=1).mean > 1


def test_the_quick_player_differs_only_in_the_cards_that_it_plays_and_buries():
    differing = set()
    for seed, rules in enumerate([pn.Rules(), SINGLE] * 8):
        deal = pn.Deal(seed=seed, rules=rules)
        while not deal.is_over:
            full, quick = (LearnedPlayer(quick=each).act(deal.view(deal.turn)) for each in (False, True))
            differing |= {full.kind, quick.kind} if full != quick else set()
            deal.apply(full)
    assert differing == {"play", "bury"}


def test_the_full_net_stands_in_where_other_cards_count():
    rules = SINGLE.replace(card_points={"Q": 2, "J": 3})
    assert compare(LearnedPlayer(quick=True), LearnedPlayer(), 100, rules=rules, seed=1).mean == 0


def test_every_legal_card_is_weighed():
    deal, choices = pn.Deal(seed=3, rules=DOUBLE.replace(min_meld=0)), 0
    while not deal.is_over:
        view = deal.view(deal.turn)
        if view.tricks and len(legal := view.legal_actions()) > 1:
            assert set(options_of(view, learned_model())) == set(legal)
            choices += 1
        deal.apply(RulePlayer().act(view))
    assert choices > 20


def test_the_bidder_remembers_what_it_buried():
    """The same hand at the first lead, after two different widows were buried."""
    rules, scores = pn.Rules.named("cutthroat").replace(widow_shown=False, min_bid=1), []
    hand = "AS AS TS TS KS QS JS AH TH 9H AD TD AC TC 9C"
    rest = list(
        pn.Hand([rank + suit for rank in "ATKQJ9" for suit in "SHDC"] * 2) - pn.Hand(f"{hand} AH TH TD TC")
    )
    for widow, others in ("AH TH 9D", "TD TC"), ("TD TC 9D", "AH TH"):
        cards = [*pn.Hand(others), *pn.Hand(rest) - pn.Hand("9D")]
        deal = pn.Deal.from_hands([hand, cards[:15], cards[15:]], widow=widow, dealer=2, rules=rules)
        for action in ("bid 1", "pass", "pass", "trump S", f"bury {widow}"):
            deal.apply(action)
        scores.append(options_of(deal.view(0), learned_model()))
    assert scores[0].keys() == scores[1].keys()
    assert scores[0] != scores[1]


def test_it_beats_the_rule_player_under_house_rules(rng):
    gains = [compare(LearnedPlayer(), RulePlayer(), 1000, rules=random_rules(rng), seed=1) for _ in range(8)]
    assert sum(gain.mean > 2 * gain.error for gain in gains) >= 5
    assert all(gain.mean >= -3 * gain.error for gain in gains)


def test_it_loses_nothing_where_bids_cannot_price_a_hand():
    for options in ({"max_bid": 10}, {"max_bid": 12, "auction": "one-round"}, {"max_bid": 10, "passing": 0}):
        rules = SINGLE.scaled(10).replace(min_bid=10, max_opening_bid=10, **options)
        assert compare(LearnedPlayer(), RulePlayer(), 2000, rules=rules, seed=1).mean > 0


@pytest.mark.parametrize("quick", [False, True])
def test_lanes_play_as_a_single_deal_does(rng, quick):
    for rules in [*PRESETS, random_stock_rules(rng), *(random_rules(rng) for _ in range(8))]:
        options = {"seed": 2, "slip": rng.choice([0, 0.3]), "signals": rng.choice([None, True, False])}
        options["quick"] = quick
        ours, theirs = (
            batch.play(19, players=kind(**options), rules=rules, seed=5)
            for kind in (LearnedPlayer, LearnedInPython)
        )
        assert np.all(ours == theirs)


def test_more_slips_make_an_easier_opponent():
    gains = [compare(LearnedPlayer(slip=slip), LearnedPlayer(), 2000, seed=1).mean for slip in (0, 0.3, 1)]
    assert 0 == gains[0] > gains[1] + 1 > gains[2] + 2


def test_most_triple_deck_contracts_are_made():
    assert 0.6 < pn.simulate(3000, players=LearnedPlayer(), rules="triple-deck", seed=1).made_rate < 0.9


@EVERYONE
@pytest.mark.parametrize(
    ("hand", "trump", "wanted"),
    [
        ("KS QS QS AH TH JH 9H 9H QD JD JC 9C", "D", "QS QS JD"),
        ("QS JS AH AH KH JD AC AC KC KC QC QC", "S", "QS JD"),
    ],
)
def test_a_pinochle_is_passed_whole(player, hand, trump, wanted):
    (deal,) = deals_with(SINGLE, {2: hand}, "bid 27", "pass", "pass", "pass", f"trump {trump}", count=1)
    while deal.turn == 2:
        deal.apply(player.act(deal.view(2)))
    assert pn.Hand(wanted) in pn.Hand(hand) - deal.hands[2]


@pytest.mark.parametrize("trump", "SHDC")
def test_a_double_pinochle_is_seldom_split(rng, trump):
    both, splits = pn.Hand("QS QS JD JD"), 0
    others = list(pn.Hand([rank + suit for rank in "ATKQJ9" for suit in "SHDC"] * 2) - both)
    for _ in range(25):
        hands = {2: str(both + pn.Hand(rng.sample(others, 8)))}
        (deal,) = deals_with(SINGLE, hands, "bid 27", "pass", "pass", "pass", f"trump {trump}", count=1)
        while deal.turn == 2:
            deal.apply(LearnedPlayer().act(deal.view(2)))
        splits += 0 < sum(card in both for card in deal.hands[2]) < 4
    assert splits <= 1


@EVERYONE
def test_a_run_and_25_meld_opens_in_double_deck(player):
    dealt = (pn.Deal(seed=seed, rules=DOUBLE).hands[0] for seed in range(400))
    hands = list(filter(is_strong_opener, dealt))[: 12 if isinstance(player, SearchPlayer) else None]
    assert len(hands) >= 12
    views = [pn.View.from_table(hand, dealer=3, rules=DOUBLE) for hand in hands]
    passed = [view.hand for view in views if player.act(view).kind != "bid"]
    # With a bare run, the search may find a pass as good.
    assert len(passed) <= isinstance(player, SearchPlayer), passed


@EVERYONE
@pytest.mark.parametrize("name", ["five-player", "single-deck", "cutthroat"])
def test_nobody_jumps_once_all_the_others_have_passed(player, name):
    rules = pn.Rules.named(name).replace(all_pass="redeal")
    for seed in range(3 if isinstance(player, SearchPlayer) else 50):
        deal = pn.Deal(seed=seed, rules=rules)
        for _ in range(rules.players - 1):
            deal.apply("pass")
        assert player.act(deal.view(deal.turn)).bid in (None, rules.min_bid)


def is_strong_opener(hand):
    return any(
        pn.Hand([rank + suit for rank in "ATKQJ"]) in hand and pn.meld_points(hand, suit, rules=DOUBLE) >= 25
        for suit in "SHDC"
    )


def test_a_meld_bid_tells_the_truth_and_is_made_only_by_agreement():
    shown = 0
    for seed in range(300):
        view = pn.Deal(seed=seed, dealer=3, rules=DOUBLE).view(0)
        bid = LearnedPlayer().act(view).bid
        assert LearnedPlayer(signals=True).act(view).bid == bid
        if bid and 52 <= bid < 60:
            assert min(pn.meld_points(view.hand, None, rules=DOUBLE) // 10, 9) == bid - 50
            shown += 1
        if bid == 51:
            assert pn.Hand("AS AH AD AC") in view.hand
    assert shown > 10
    signs, silent = (
        batch.play(200, players=LearnedPlayer(signals=signals), rules=DOUBLE, seed=1)
        for signals in (True, False)
    )
    assert np.any(signs["bid"] != silent["bid"])


def test_it_concedes_a_contract_that_is_out_of_reach():
    rows = batch.play(500, players=LearnedPlayer(), rules=SINGLE, seed=1)
    assert 0.02 < rows["conceded"].mean() < 0.4
    actions = "bid 45", "pass", "pass", "pass", "trump H"
    hands = {0: "AH TH KH QH JH 9H AS 9S 9D JC 9C 9C", 2: "JS JS 9S 9D TD TD TC TC"}
    for deal in deals_with(SINGLE.replace(passing=0), hands, *actions):
        assert LearnedPlayer().act(deal.view(0)).kind == "concede"


def test_it_shoots_the_moon_with_every_trick_and_not_without():
    rules, actions = SINGLE.replace(passing=0, moon=300), ("bid 25", "pass", "pass", "pass", "trump S")
    for hand, shoots in (
        ("AS AS TS TS KS KS QS QS JS JS AH AH", True),
        ("AS TS KS QS JS 9H 9H JD 9D AC 9C JC", False),
    ):
        for deal in deals_with(rules, {0: hand}, *actions):
            assert (LearnedPlayer().act(deal.view(0)).kind == "moon") == shoots


def test_it_claims_a_misdeal_on_a_bad_hand():
    rules = SINGLE.replace(misdeal_nines=5)
    for deal in deals_with(rules, {0: "9S 9S 9H 9H 9D 9C JS JH JC TD QH KC"}):
        assert LearnedPlayer().act(deal.view(0)).kind == "misdeal"


def test_other_weights_are_read_from_a_file(tmp_path):
    shipped = Path(SHIPPED_WEIGHTS).read_bytes()
    assert len(shipped) + VERSION_1.stat().st_size < 4_000_000
    (tmp_path / "same").write_bytes(shipped)
    (tmp_path / "blank").write_bytes(shipped[:16] + zlib.compress(bytes(len(zlib.decompress(shipped[16:])))))
    same, blank = (
        compare(LearnedPlayer(weights=tmp_path / name), LearnedPlayer(), 200, seed=1).mean
        for name in ("same", "blank")
    )
    assert same == 0 > blank


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], "damaged or cut short"),
        (lambda data: data[:16] + zlib.compress(bytes(2**22)), "damaged or cut short"),
        (lambda data: data[:12] + b"\x01" + data[13:], "damaged or cut short"),
        (lambda data: data[:12] + b"\x09" + data[13:], "another release"),
        (lambda data: b"", "not a file of weights"),
    ],
)
def test_damaged_weights_are_refused(tmp_path, damage, message):
    (tmp_path / "weights").write_bytes(damage(Path(SHIPPED_WEIGHTS).read_bytes()))
    with pytest.raises(pn.PinochleError, match=message):
        LearnedPlayer(weights=tmp_path / "weights")


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"slip": 1.5}, ValueError),
        ({"slip": "a"}, TypeError),
        ({"signals": 1}, TypeError),
        ({"quick": 1}, TypeError),
    ],
)
def test_bad_arguments(options, error):
    with pytest.raises(error, match=next(iter(options))):
        LearnedPlayer(**options)

"""A deal, refereed action by action."""

import copy
import pickle

import pytest
import reference
from generators import PRESETS, as_dealt, random_action, random_deal, random_rules, referee_of, texts

import pinochle as pn

FIVE = pn.Rules.named("five-player")
PHASES = ("auction", "trump", "passing", "bury", "play", "over")
EVERY_PHASE = FIVE.replace(passing=2)

# One copy of each card, four to a hand, and a widow of four.
SMALL = FIVE.replace(players=4, copies=1, widow=4, min_bid=5)
HANDS = ["AS KS QS JH", "JS KH QH AD", "TS AH KD JC", "TH QD AC KC"]
WIDOW = "TD JD TC QC"
SEAT_0_BIDS = ("bid 5", "pass", "pass", "pass")
BURIALS = tuple(f"bury {card}" for card in WIDOW.split())


def after(deal, *actions):
    for action in actions:
        deal.apply(action)
    return deal


def small(*actions, **options):
    """The small deal, in which seat 0 speaks first."""
    return after(pn.Deal.from_hands(HANDS, widow=WIDOW, dealer=3, rules=SMALL.replace(**options)), *actions)


def state_of(deal):
    return {
        "phase": deal.phase,
        "turn": deal.turn,
        "is_over": deal.is_over,
        "hands": [texts(hand) for hand in deal.hands],
        "widow": texts(deal.widow),
        "legal": sorted(texts(deal.legal_actions())),
        "actions": len(deal.actions),
        "auction": (list(deal.bids), sorted(deal.passed), deal.bid, deal.bidder),
        "contract": (deal.trump and str(deal.trump), deal.partner),
        "melds": [(score.total, texts(score.cards)) for score in deal.melds],
        "buried": sorted(texts(deal.buried)),
        "trick": texts(deal.trick),
        "tricks": [(trick.leader, texts(trick.cards), trick.winner, trick.points) for trick in deal.tricks],
        "points": deal.score and list(deal.score.points),
    }


def expected_state(referee):
    return {
        "phase": referee.phase,
        "turn": referee.turn,
        "is_over": referee.phase == "over",
        "hands": [reference.in_order(hand) for hand in referee.hands],
        "widow": reference.in_order(referee.widow),
        "legal": sorted(referee.legal_actions()),
        "actions": len(referee.history),
        "auction": (referee.bids, sorted(referee.passed), referee.bid, referee.bidder),
        "contract": (referee.trump, referee.partner),
        "melds": list(zip(referee.meld, referee.shown, strict=True)),
        "buried": sorted(referee.buried),
        "trick": referee.trick,
        "tricks": referee.tricks,
        "points": referee.points,
    }


def assert_refereed_alike(rng, rules):
    deal = pn.Deal(seed=rng.getrandbits(64), dealer=rng.randrange(rules.players), rules=rules)
    referee, options = referee_of(deal), rules.to_dict()
    while not deal.is_over:
        assert state_of(deal) == expected_state(referee), rules
        action = random_action(rng, deal.legal_actions())
        deal.apply(action)
        referee.apply(str(action))
    assert state_of(deal) == expected_state(referee), rules
    assert texts(deal.actions) == [action for _, action in referee.history]

    score = deal.score
    assert (score.bidder, score.partner, score.bid, score.trump) == (
        deal.bidder,
        deal.partner,
        deal.bid,
        deal.trump,
    )
    assert (score.made, score.conceded) == (referee.made, referee.conceded)
    assert list(score.meld) == (referee.meld or [0] * rules.players)
    assert list(score.trick_points) == referee.trick_points
    if deal.tricks:
        gone = [action.card for action in deal.actions if action.kind in ("bury", "play")]
        assert sorted(texts(gone)) == sorted(reference.deck(options))
        assert sum(score.trick_points) == reference.total_trick_points(options)


@pytest.mark.parametrize("name", PRESETS)
def test_presets_agree_with_the_reference(name, rng):
    for _ in range(3):
        assert_refereed_alike(rng, pn.Rules.named(name))


def test_random_options_agree_with_the_reference(rng):
    for _ in range(100):
        assert_refereed_alike(rng, random_rules(rng))


def test_exactly_the_legal_actions_are_accepted(rng):
    cards = [rank + suit for rank in reference.RANKS for suit in reference.SUITS]
    candidates = ["pass", "concede", *(f"trump {suit}" for suit in reference.SUITS)]
    candidates += [f"{kind} {card}" for kind in ("give", "bury", "play") for card in cards]
    for _ in range(40):
        rules = random_rules(rng)
        deal = random_deal(rng, rules)
        before = state_of(deal)
        for action in candidates + [
            f"bid {amount}" for amount in range(rules.min_bid - 1, rules.max_bid + 2)
        ]:
            if action in before["legal"]:
                after(deal, action).undo()
            else:
                with pytest.raises(pn.IllegalActionError):
                    deal.apply(action)
        assert state_of(deal) == before


@pytest.mark.parametrize("dealer", range(5))
def test_the_first_bidder_moves_with_the_dealer(dealer):
    deal = after(pn.Deal(seed=1, dealer=dealer), "pass", "bid 41", "pass", "pass", "pass")
    assert deal.bids[0] == ((dealer + 1) % 5, None)
    assert (deal.bidder, deal.turn, deal.phase) == ((dealer + 2) % 5, (dealer + 2) % 5, "trump")


def test_a_player_who_passed_is_not_asked_again():
    deal = after(pn.Deal(seed=1), "pass", "bid 40", "pass", "bid 41", "pass", "bid 42", "bid 70", "pass")
    assert [seat for seat, _ in deal.bids] == [1, 2, 3, 4, 0, 2, 4, 2]
    assert (deal.bidder, deal.bid) == (4, 70)


def test_only_the_opening_bid_is_held_to_60():
    deal = pn.Deal(seed=1)
    assert texts(deal.legal_actions()) == ["pass", *(f"bid {amount}" for amount in range(40, 61))]
    assert [action.bid for action in after(deal, "bid 60").legal_actions()] == [None, *range(61, 501)]


def test_bids_go_in_fives_from_60_in_double_deck():
    deal = after(pn.Deal(seed=1, rules="double-deck"), "bid 58")
    assert texts(deal.legal_actions())[:5] == ["pass", "bid 59", "bid 60", "bid 65", "bid 70"]


def test_after_the_highest_bid_the_others_must_still_pass():
    deal = after(pn.Deal(seed=1), "bid 40", "bid 500")
    assert (deal.phase, texts(deal.legal_actions())) == ("auction", ["pass"])


def test_the_dealer_speaks_last_and_is_stuck_if_all_pass():
    deal = after(pn.Deal(seed=1, dealer=2), *["pass"] * 4)
    assert (deal.phase, deal.turn) == ("auction", 2)
    assert (after(deal, "pass").bidder, deal.bid, deal.phase) == (2, 40, "trump")


def test_a_redeal_has_no_bidder_and_no_points():
    score = small(*["pass"] * 4, all_pass="redeal").score
    assert (score.bidder, score.bid, score.bidding_side, score.points) == (None, None, (), (0,) * 4)


def test_in_one_round_each_seat_speaks_once():
    deal = small("bid 5", "bid 6", "bid 7", "pass", auction="one-round")
    assert (deal.phase, deal.bidder, deal.bid) == ("trump", 2, 7)


@pytest.mark.parametrize(
    ("rule", "partners"), [("first-ace", [2, 2, 1, 3]), ("left-neighbour", [None, None, 1, None])]
)
def test_finding_the_partner(rule, partners):
    assert [small(*SEAT_0_BIDS, f"trump {suit}", partner=rule).partner for suit in "SHDC"] == partners


def test_a_bidder_with_every_trump_is_alone_and_passes_nothing():
    hands = ["AS TS KS QS", "AH TH KH QH", "AD TD KD QD", "AC TC KC QC"]
    deal = pn.Deal.from_hands(hands, widow="JS JH JD JC", dealer=3, rules=SMALL.replace(passing=1))
    assert (after(deal, *SEAT_0_BIDS, "trump S").partner, deal.phase) == (None, "bury")


def test_a_bidder_with_no_marriage_can_only_concede():
    deal = small("pass", "pass", "bid 5", "pass", trump_needs_marriage=True, partner="fixed")
    assert texts(deal.legal_actions()) == ["concede"]
    assert (after(deal, "concede").trump, deal.score.points) == (None, (-5, 0, -5, 0))


def test_meld_is_scored_with_the_widow_and_stands_after_burying():
    deal = small(*SEAT_0_BIDS, "trump S")
    assert (len(deal.hands[0]), deal.melds[0].total) == (8, 8)
    assert after(deal, "bury QS", "bury KS", "bury JD", "bury JH").melds[0].total == 8


def test_melded_cards_are_kept_under_unmelded():
    deal = small(*SEAT_0_BIDS, "trump S", bury="unmelded")
    assert texts(deal.legal_actions()) == ["bury AS", "bury JH", "bury TD", "bury TC", "bury QC", "concede"]


def test_winners_are_seats_and_buried_counters_are_the_bidders():
    plays = "JH KH AH TH  KD QD QS AD  AS JS TS KC  KS QH JC AC"
    deal = small(*SEAT_0_BIDS, "trump S", *BURIALS, *(f"play {card}" for card in plays.split()))
    assert [(trick.leader, trick.winner, trick.points) for trick in deal.tricks] == [
        (0, 2, 3),
        (2, 0, 2),
        (0, 0, 3),
        (0, 0, 4),
    ]
    assert (deal.score.trick_points, deal.score.points) == ((11, 0, 3, 0), (22, 2, 22, 2))
    assert deal.score == pn.score_deal(
        bidder=0, partner=2, bid=5, trump="S", meld=[8, 2, 0, 0], trick_points=[11, 0, 3, 0], rules=SMALL
    )


@pytest.mark.parametrize(
    ("actions", "action", "words"),
    [
        ((), "bid 61", ["bid 61", "60"]),
        ((), "bid 4", ["bid 4", "5"]),
        (("bid 9",), "bid 9", ["bid 9", "10"]),
        ((), "play AS", ["play AS", "pass"]),
        (SEAT_0_BIDS, "trump H", ["marriage", "S"]),
        ((*SEAT_0_BIDS, "trump S"), "bury QS", ["bury QS", "meld", "JH"]),
        ((*SEAT_0_BIDS, "trump S"), "bury AH", ["bury AH", "not in the hand"]),
    ],
)
def test_a_refusal_gives_the_rule_and_what_is_legal(actions, action, words):
    deal = small(*actions, trump_needs_marriage=True, bury="unmelded")
    with pytest.raises(pn.IllegalActionError) as caught:
        deal.apply(action)
    assert [word for word in words if word not in str(caught.value)] == []


def test_a_refused_card_is_told_what_to_beat():
    hands = ["KH AS TS KS QS", "AH TH JH JS JD", "QH AD TD KD QD", "AC TC KC QC JC"]
    rules = SMALL.replace(widow=0, follow="suit", must_head="always")
    deal = after(pn.Deal.from_hands(hands, dealer=3, rules=rules), *SEAT_0_BIDS, "trump S", "play KH")
    with pytest.raises(pn.IllegalActionError, match=r"cannot play JH: .*beat KH.*legal: AH TH"):
        deal.apply("play JH")
    with pytest.raises(pn.IllegalActionError, match=r"cannot play JD: .*follow.*legal: AH TH"):
        deal.apply("play JD")


@pytest.mark.parametrize(
    "action",
    [
        "",
        "fold",
        "bid",
        "bid x",
        "bid 4.5",
        "bid -45",
        "bid 45 46",
        "pass 1",
        "trump X",
        "play AS KS",
        45,
        None,
    ],
)
def test_what_is_not_an_action_changes_nothing(action):
    deal = pn.Deal(seed=1)
    with pytest.raises(pn.PinochleError if isinstance(action, str) else TypeError):
        deal.apply(action)
    assert state_of(deal) == state_of(pn.Deal(seed=1))


@pytest.mark.parametrize("amount", [str(2**16 + 45), str(2**32 + 45), str(2**64 + 45), "9" * 5000], ids=len)
def test_a_huge_bid_does_not_wrap_round(amount):
    with pytest.raises(pn.PinochleError):
        pn.Deal(seed=1).apply(f"bid {amount}")


def test_nothing_follows_the_end_and_nothing_precedes_the_start():
    with pytest.raises(pn.IllegalActionError, match="over"):
        small(*SEAT_0_BIDS, "trump S", "concede", "pass")
    with pytest.raises(pn.PinochleError, match="undo"):
        small().undo()


def test_undo_retraces_every_state(rng):
    for _ in range(10):
        deal, states = pn.Deal(seed=rng.getrandbits(64), rules=random_rules(rng)), []
        while not deal.is_over:
            states.append(state_of(deal))
            deal.apply(random_action(rng, deal.legal_actions()))
        while states:
            deal.undo()
            assert state_of(deal) == states.pop()


def test_the_longest_auction_can_be_undone():
    deal = after(pn.Deal(seed=1), *(f"bid {amount}" for amount in range(40, 501)))
    assert (len(deal.bids), deal.bid) == (461, 500)
    assert [deal.undo().bid for _ in range(461)] == list(range(500, 39, -1))
    assert state_of(deal) == state_of(pn.Deal(seed=1))


@pytest.mark.parametrize("phase", PHASES)
def test_copies_are_whole_and_independent(phase, rng):
    deal = random_deal(rng, EVERY_PHASE, phase)
    before = state_of(deal)
    for twin in (deal.copy(), copy.copy(deal), copy.deepcopy(deal), pickle.loads(pickle.dumps(deal))):
        assert (state_of(twin), twin.rules, twin.dealer) == (before, deal.rules, deal.dealer)
        assert as_dealt(twin) == as_dealt(deal)
        if twin.is_over:
            twin.undo()
        else:
            twin.apply(twin.legal_actions()[0])
        assert state_of(deal) == before


def test_actions_are_values():
    steps = ("pass", "bid 5", "pass", "pass", "trump H", "give AH", "give JS", "bury TD", "concede")
    actions = small(*steps, passing=1).actions
    assert texts(actions) == list(steps)
    assert [action.kind for action in actions] == [step.split()[0] for step in steps]
    assert (actions[1].bid, actions[4].suit, actions[5].card) == (5, pn.Suit.HEARTS, pn.Card("AH"))
    assert (actions[1].card, actions[4].bid, actions[5].suit) == (None, None, None)
    assert len(set(actions)) == len(set(steps))
    for action in actions:
        assert (
            action
            == eval(repr(action), {"Action": pn.Action})
            == pickle.loads(pickle.dumps(action))
            != str(action)
        )


def test_legal_actions_are_a_sequence_that_later_play_does_not_change():
    deal = pn.Deal(seed=1)
    actions = deal.legal_actions()
    deal.apply("bid 60")
    assert (len(actions), str(actions[-1]), texts(actions[1:3])) == (22, "bid 60", ["bid 40", "bid 41"])
    assert actions[3] in actions


@pytest.mark.parametrize("name", ["phase", "turn", "bid", "trump", "hands", "actions", "rules", "dealer"])
def test_a_deal_changes_only_by_actions(name):
    with pytest.raises(AttributeError):
        setattr(pn.Deal(seed=1), name, None)


@pytest.mark.parametrize(
    ("hands", "widow"),
    [
        (HANDS[:3], WIDOW),
        ([*HANDS, ""], WIDOW),
        ([*HANDS[:2], "TS AH KD", "TH QD AC KC JC"], WIDOW),
        (HANDS, "TD JD TC"),
        (HANDS, "TD JD TC AS"),
        (HANDS, "TD JD TC 9C"),
        (HANDS, "TD JD TC ZX"),
    ],
    ids=["too few hands", "too many", "uneven", "short widow", "a card twice", "a nine", "not a card"],
)
def test_cards_that_are_not_the_deck_are_refused(hands, widow):
    with pytest.raises(pn.PinochleError):
        pn.Deal.from_hands(hands, widow=widow, rules=SMALL)


@pytest.mark.parametrize(
    "arguments",
    [{"dealer": 5}, {"dealer": -1}, {"dealer": 1.0}, {"seed": -1}, {"seed": 2**64}, {"seed": "1"}],
    ids=str,
)
def test_a_bad_dealer_or_seed_is_refused(arguments):
    with pytest.raises((pn.PinochleError, TypeError), match=next(iter(arguments))):
        pn.Deal(**arguments)

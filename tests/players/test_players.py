"""The computer players: what they may see, how well they play, and the blunders that they must not make."""

import pickle
from collections import Counter

import pytest
from generators import PRESETS, deals_with, exchange_unseen, random_deal, random_rules

import pinochle as pn
from pinochle.players import LearnedPlayer, RandomPlayer, RulePlayer, SearchPlayer, compare

SINGLE = pn.Rules.named("single-deck")
NO_PASS = SINGLE.replace(passing=0, min_bid=1)


@pytest.fixture(params=[RulePlayer(), SearchPlayer(seed=1, effort=3000)], ids=["rule", "search"])
def player(request):
    return request.param


def choice(player, deal):
    return player.act(deal.view(deal.turn))


def moved(player, deal, count):
    """Let the player take so many turns, and return the cards that it moved."""
    for _ in range(count):
        deal.apply(choice(player, deal))
    return pn.Hand([action.card for action in deal.actions[-count:]])


SEAT_0_HAS_HEARTS = ("bid 25", "pass", "pass", "pass", "trump H")


def test_passing_back_keeps_a_large_meld_whole(player):
    bidder, partner = "AH TH KH QH JH QS QS JD JD 9C 9C JC", "AC TC KS 9S"
    gives = [f"give {card}" for card in partner.split()]
    for deal in deals_with(SINGLE, {0: bidder, 2: partner}, *SEAT_0_HAS_HEARTS, *gives):
        moved(player, deal, 4)
        assert "AH TH KH QH JH QS QS JD JD" in deal.hands[0]


def test_the_bidder_is_passed_trumps_and_aces_and_no_nines(player):
    partner = "AH TH JH AC 9S 9S 9D 9C JC JS KD TC"
    for deal in deals_with(SINGLE, {2: partner}, *SEAT_0_HAS_HEARTS):
        assert moved(player, deal, 4) == pn.Hand("AH TH JH AC")


def test_aces_around_are_passed_whole():
    for deal in deals_with(SINGLE, {2: "AS JS 9S AH TH 9H AD KD 9D AC JC 9C"}, *SEAT_0_HAS_HEARTS):
        assert moved(RulePlayer(), deal, 4) == pn.Hand("AS AH AD AC")


def test_nines_are_not_passed_while_better_cards_are_held(player):
    partner = "KH AC AD AS 9S 9S 9D 9D 9C 9C JC JS"
    for deal in deals_with(SINGLE, {2: partner}, *SEAT_0_HAS_HEARTS):
        assert moved(player, deal, 4) == pn.Hand("KH AC AD AS")


@pytest.mark.parametrize(
    ("name", "hand", "bid"),
    [
        ("single-deck", "QS QS JD JD KS 9S 9H 9H 9D 9C JC JH", 31),
        ("double-deck", "KS KS KH KH KD KD KC KC QH AH AH AH TH TH TH AS AS AD TD TS", 75),
        ("five-player", "JS JS JH JH JD JD JC JC QS QS QH QC TC TD TH", 60),
    ],
)
def test_nobody_drops_out_below_the_meld_in_hand(player, name, hand, bid):
    for deal in deals_with(pn.Rules.named(name), {1: hand}, f"bid {bid}"):
        assert choice(player, deal).kind == "bid"


def test_a_partner_is_not_bid_up_with_a_worse_hand(player):
    for deal in deals_with(
        SINGLE, {0: "AS KS QS 9S AH JH TD QD 9D KC JC 9C"}, "bid 25", "pass", "bid 26", "pass"
    ):
        assert str(choice(player, deal)) == "pass"


def test_a_partner_is_outbid_with_a_far_better_hand(player):
    for deal in deals_with(SINGLE, {2: "AS AS TS TS KS KS QS QS JS AH AD AC"}, "bid 25", "pass"):
        assert choice(player, deal).kind == "bid"


@pytest.mark.parametrize("opponent", ["bid 27", "pass"])
def test_a_double_run_is_not_left_to_a_partner_who_bids_again(player, opponent):
    calls = ("bid 25", "pass", "bid 26", opponent, "bid 28")
    for deal in deals_with(SINGLE, {2: "AS AS TS TS KS KS QS QS JS JS AC AD"}, *calls):
        assert choice(player, deal).kind == "bid"


def test_meld_that_scores_under_any_trump_is_no_reason_to_take_a_partners_contract():
    player = RulePlayer()
    hand = "AS TS KS KS QS QS TH KH KH QH AD TD KD KD JD JD AC KC KC QC"
    for deal in deals_with(pn.Rules.named("double-deck"), {3: hand}, "pass", "bid 50", "pass"):
        assert str(choice(player, deal)) == "pass"


def test_rule_players_outbid_a_partner_once_at_most_beyond_their_meld():
    hands = {0: "AS AS TS TS KS KS QS QS JS 9S AC AD", 2: "AH AH TH TH KH KH QH QH JH 9H AC AD"}
    (deal,) = deals_with(SINGLE, hands, "bid 25", "pass", "bid 26", "pass", count=1)
    while deal.phase == "auction":
        deal.apply(choice(RulePlayer(), deal))
    assert deal.bid <= 27


@pytest.mark.parametrize(
    ("name", "hand"),
    [
        ("five-player", "AH AH TH TH KH JH JH JH KS QS AD TD JD AC JC"),
        ("double-deck", "AH AH AH TH TH KH QH QH QH KS KS QS QS AD TD JD AC TC JC JC"),
        ("single-deck", "AH AH TH TH KH JH 9H KS QS AD JD 9C"),
    ],
)
def test_a_long_strong_suit_is_named_over_a_short_one(player, name, hand):
    rules = pn.Rules.named(name)
    for deal in deals_with(rules, {0: hand}, f"bid {rules.min_bid}", *["pass"] * (rules.players - 1)):
        assert str(choice(player, deal)) == "trump H"


def test_a_lost_trick_gets_no_counter_and_a_won_one_does(player):
    hands = {0: "AS AS", 1: "KS 9S", 2: "KS 9S", 3: "JS"}
    for deal in deals_with(NO_PASS, hands, "bid 1", "pass", "pass", "pass", "trump H", "play AS"):
        assert not pn.trick_points(list(moved(player, deal, 1)), rules=NO_PASS)
        assert pn.trick_points(list(moved(RulePlayer(), deal, 1)), rules=NO_PASS)


def test_the_ace_of_trumps_gets_no_counter_though_a_partner_is_still_to_play():
    hands = {0: "AH", 1: "KH 9H TS KS JS 9S TD KD JD 9D TC 9C"}
    for deal in deals_with(NO_PASS, hands, "bid 1", "pass", "pass", "pass", "trump H", "play AH"):
        assert {str(choice(SearchPlayer(seed=seed, effort=1), deal)) for seed in range(20)} == {"play 9H"}


@pytest.mark.parametrize("name", PRESETS)
def test_the_last_to_play_never_gives_the_opponents_a_counter_for_nothing(name):
    rules, checked = pn.Rules.named(name), 0
    for seed in range(20):
        deal = pn.Deal(seed=seed, rules=rules)
        while not deal.is_over:
            seat, legal = deal.turn, [action.card for action in deal.legal_actions()]
            closes = len(deal.trick) == rules.players - 1
            action = choice(RulePlayer(), deal)
            deal.apply(action)
            if closes and deal.tricks[-1].winner not in next(side for side in deal.sides if seat in side):
                checked += 1
                least = min(pn.trick_points([card], rules=rules) for card in legal)
                assert pn.trick_points([action.card], rules=rules) == least
    assert checked > 50


def test_a_search_with_too_few_samples_keeps_to_the_learned_choice():
    deal = pn.Deal(seed=1, rules=SINGLE)
    while not deal.is_over:
        action = choice(LearnedPlayer(), deal)
        assert choice(SearchPlayer(seed=1, effort=10), deal) == action
        deal.apply(action)


def test_the_bidder_buries_counters_and_keeps_trumps_and_aces():
    hand = "AH AH TH KH QH JH JH AS AD AC TS TS KS TD KC"
    for deal in deals_with(pn.Rules(), {0: hand}, "bid 40", *["pass"] * 4, "trump H"):
        buried = moved(RulePlayer(), deal, 5)
        assert all(card.suit != pn.Suit.HEARTS and card.rank != pn.Rank.ACE for card in buried)
        assert pn.trick_points(list(buried)) >= 4


def test_a_hopeless_contract_is_conceded_and_a_sound_one_is_played(player):
    for bid, kind in ((90, "concede"), (20, "play")):
        hands = {0: "AH TH KH QH JH 9H AS 9S 9D JC 9C 9C", 2: "JS JS 9S 9D TD TD TC TC"}
        for deal in deals_with(NO_PASS, hands, f"bid {bid}", "pass", "pass", "pass", "trump H"):
            assert choice(player, deal).kind == kind


def test_the_bidder_draws_trump_from_strength():
    hands = {0: "AH AH TH TH KH QH JH AS 9S 9D JC 9C"}
    for deal in deals_with(NO_PASS, hands, "bid 20", "pass", "pass", "pass", "trump H"):
        assert str(choice(RulePlayer(), deal)) == "play AH"


@pytest.mark.parametrize("name", PRESETS)
def test_rule_players_bid_soundly(name):
    rows = pn.batch.play(20_000, players=RulePlayer(), rules=name, seed=1)
    assert 0.65 <= rows["made"].mean() <= 0.90
    assert rows["passed_out"].mean() < 0.25


def test_the_rule_player_takes_its_share_of_tricks_from_random_cards():
    taken = []
    for seed in range(400):
        for side in (0, 1):
            deal = pn.Deal(seed=seed, dealer=3, rules=NO_PASS)
            ((longest, _),) = Counter(card.suit for card in deal.hands[0]).most_common(1)
            for action in ("bid 1", "pass", "pass", "pass", f"trump {longest}"):
                deal.apply(action)
            players = [RulePlayer(), RandomPlayer(seed=seed)]
            while not deal.is_over:
                deal.apply(choice(players[(deal.turn + side) % 2], deal))
            taken.append(sum(deal.score.trick_points[side::2]))
    assert sum(taken) / len(taken) >= 14.7


def test_the_search_player_beats_the_rule_player():
    gain = compare(SearchPlayer(effort=300), RulePlayer(), deals=20, rules="cutthroat", seed=1)
    assert gain.mean > 0


def test_unseen_cards_never_change_a_choice_or_the_advice(rng):
    exchanged = 0
    for _ in range(24):
        deal = random_deal(rng, random_rules(rng))
        if twin := exchange_unseen(rng, deal, deal.turn):
            exchanged += 1
            for player in (RulePlayer(), LearnedPlayer(), SearchPlayer(seed=3, effort=200)):
                assert choice(player, deal) == choice(player, twin) in deal.legal_actions()
            one, other = (pn.advise(each.view(deal.turn), effort=200, seed=3) for each in (deal, twin))
            assert one == other
    assert exchanged > 12


def test_the_random_player_passes_or_bids_the_least_evenly_and_is_otherwise_uniform():
    deal, player = pn.Deal(seed=1), RandomPlayer(seed=1)
    calls = Counter(str(choice(player, deal)) for _ in range(2000))
    assert set(calls) == {"pass", "bid 40"}
    assert 900 < calls["pass"] < 1100
    for action in (*["pass"] * 5, "trump S"):
        deal.apply(action)
    buries = Counter(choice(player, deal) for _ in range(400 * (len(deal.legal_actions()) - 1)))
    assert set(buries) == set(deal.legal_actions()[:-1])
    assert all(320 < count < 480 for count in buries.values())


@pytest.mark.parametrize("make", [RulePlayer, RandomPlayer, LearnedPlayer, SearchPlayer])
def test_players_pickle_and_refuse_what_is_not_their_turn(make):
    deal, player = pn.Deal(seed=1), make(seed=2)
    assert choice(pickle.loads(pickle.dumps(player)), deal) == choice(player, deal)
    with pytest.raises(pn.IllegalActionError, match="seat 1's turn"):
        player.act(deal.view(0))
    with pytest.raises(TypeError, match="expected a View"):
        player.act(deal)
    with pytest.raises(pn.PinochleError, match="seed"):
        make(seed=-1)


@pytest.mark.parametrize("base", [RandomPlayer, SearchPlayer])
def test_a_subclass_remembers_what_it_did_in_a_run(base):
    class Counting(base):
        turns = 0

        def act(self, view):
            self.turns += 1
            return RulePlayer().act(view)

    player = Counting()
    game = pn.play_game(player, seed=1)
    assert player.turns == sum(len(deal.actions) for deal in game.deals)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_an_unseeded_player_pickles_with_its_chance(protocol):
    player, view = RandomPlayer(), pn.Deal(seed=1).view(1)
    twin = pickle.loads(pickle.dumps(player, protocol))
    assert [twin.act(view) for _ in range(40)] == [player.act(view) for _ in range(40)]

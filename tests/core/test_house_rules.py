"""House rules and larger tables: random play against the reference, and a worked example of each."""

from collections import Counter

import pytest
import reference
from agreement import assert_agrees, assert_all_occurred, finished_alike, game_played_alike, played_alike
from generators import deal_from, random_options, random_rules, texts

import pinochle as pn

SINGLE = pn.Rules.named("single-deck")
# One copy of each card, and teams of two. With spades as trump the melds are 4, 2, 3 and 2.
SMALL = SINGLE.replace(copies=1, passing=0, min_bid=5, max_bid=7, min_trick_points=0)
HANDS = ["AS TS KS QS AH 9C", "JS KH QH 9H 9D AC", "9S TH AD TD KC QC", "JH KD QD JD TC JC"]
SPADES = "bid 5, pass, pass, pass, trump S"
ALL_PASS = "pass, pass, pass, pass"


def small(actions="", hands=HANDS, **options):
    """The small deal after these actions. Seat 0 speaks first, and any cards left over are the widow."""
    rules = SMALL.replace(**options)
    piles = [hand.split() for hand in hands]
    widow = Counter(reference.deck(rules.to_dict())) - Counter(" ".join(hands).split())
    dealer = rules.players - 1
    return deal_from([*piles, list(widow.elements())], dealer, rules, filter(None, actions.split(", ")))


def legal(deal):
    return ", ".join(texts(deal.legal_actions()))


def scored(meld, trick_points=None, bid=25, tricks_won=None, declared=False, **options):
    """The points of the two teams in single deck, with seat 0 as the bidder. Without tricks it concedes."""
    score = pn.score_deal(
        bidder=0,
        bid=bid,
        meld=[*meld, 0, 0],
        trick_points=trick_points and [*trick_points, 0, 0],
        tricks_won=tricks_won and [*tricks_won, 0, 0],
        conceded=trick_points is None,
        moon=declared,
        rules=SINGLE.replace(**{"min_trick_points": 0} | options),
    )
    assert score.points[:2] == score.points[2:]
    return score.points[:2]


def short_rules(rng):
    """Random rules with hands of a few cards."""
    while (options := random_options(rng))["copies"] > 1:
        pass
    return pn.Rules(**options)


def events_of(referee):
    options, actions = referee.options, [action for _, action in referee.history]
    played, called = bool(referee.tricks), any(action.startswith("call") for action in actions)
    trickless = [side for side in referee.sides if played and not any(referee.tricks_won[s] for s in side)]
    nobody_bid = referee.bidder is not None and not any(amount for _, amount in referee.bids)
    return {
        "made moon": referee.moon and referee.made and not options["moon_adds"],
        "made moon that adds": referee.moon and referee.made and options["moon_adds"],
        "failed moon": referee.moon and not referee.made,
        "misdeal": actions[-1] == "misdeal",
        "misdeal after a bid": actions[-1] == "misdeal" and any(amount for _, amount in referee.bids),
        "cheaper stuck bid": nobody_bid and referee.bid < options["min_bid"],
        "meld with no trump": referee.trump is None and any(referee.meld),
        "concession bonus": referee.conceded and options["concede_bonus"] > 0,
        "called partner": called and referee.partner is not None,
        "call in vain": called and referee.partner is None,
        "trickless bidders": options["meld_needs_trick"] and referee.bidding_side in trickless,
        "trickless defenders": options["meld_needs_trick"]
        and any(referee.bidder not in s for s in trickless),
        "rounding": played and options["round_up_from"] > 0,
        "trump lead": played and options["lead_trump"],
        **{f"{teams} teams": played and options["teams"] == teams for teams in (3, 4)},
        **{f"{copies} copies": played and options["copies"] == copies for copies in (5, 6)},
    }


def test_random_play_agrees_with_the_reference_in_every_rare_event(rng):
    counts = Counter()
    house = [*(random_rules(rng) for _ in range(110)), *(short_rules(rng) for _ in range(250))]
    two_tricks = {"players": 8, "widow": 8, "moon": 50, "round_up_from": 5, "min_meld": 4}
    for rules in house + [SMALL.replace(**two_tricks, moon_adds=adds) for adds in (False, True)] * 50:
        deal, referee = finished_alike(rng, rules)
        counts.update(events := events_of(referee))
        if deal.tricks:
            gone = [card for trick in deal.tricks for card in trick.cards] + list(deal.buried)
            assert sorted(texts(gone)) == sorted(reference.deck(referee.options))
    assert_all_occurred(counts, events)


def test_undo_takes_back_every_new_action(rng):
    undone = Counter()
    for _ in range(150):
        for deal, referee in played_alike(rng, short_rules(rng)):
            offered = {action.split()[0]: action for action in referee.legal_actions()}
            for kind in offered.keys() & {"misdeal", "call", "moon", "concede"}:
                deal.apply(offered[kind])
                deal.undo()
                assert_agrees(deal, referee)
                undone[kind] += 1
    assert_all_occurred(undone, ("misdeal", "call", "moon", "concede"))


def test_the_new_actions_are_refused_wherever_they_are_not_legal(rng):
    for _ in range(30):
        for deal, referee in played_alike(rng, short_rules(rng)):
            candidates = {"misdeal", "moon", "concede", "call AS", "call 9S", "dix", "draw", "meld KS QS"}
            for action in candidates - set(referee.legal_actions()):
                with pytest.raises(pn.IllegalActionError):
                    deal.apply(action)


def test_a_table_is_scored_like_the_refereed_deal(rng):
    for _ in range(150):
        deal, referee = finished_alike(rng, short_rules(rng))
        if referee.tricks:
            names = ("bidder", "partner", "bid", "meld", "trick_points", "moon")
            figures = {name: getattr(referee, name) for name in names}
            score = pn.score_deal(
                **figures, trump=referee.trump, tricks_won=referee.tricks_won, rules=deal.rules
            )
            assert score == deal.score
            expected = reference.score_deal(**figures, conceded=False, options=referee.options)
            score = pn.score_deal(**figures, rules=deal.rules)
            assert (list(score.points), score.made) == expected


def test_games_end_as_the_reference_says(rng):
    counts = Counter()
    for _ in range(80):
        rules = short_rules(rng).replace(target=rng.randint(10, 80))
        sheet = game_played_alike(rng, rules, most_deals=6)
        reached, won = max(sheet.totals) >= rules.target, bool(sheet.winners)
        events = {
            "deals": won and rules.game_deals > 0,
            "mercy": won and not reached and not rules.game_deals,
            "target": won and reached and not rules.game_deals,
            "no win without a bid": reached and not won and not rules.game_deals,
        }
        counts.update(events)
    assert_all_occurred(counts, events, least=2)


def test_a_stuck_dealer_has_a_cheaper_contract():
    deal = small(f"{ALL_PASS}, trump S, concede", stuck_bid=3)
    assert (deal.bidder, deal.bid, deal.score.points) == (3, 3, (7, -3, 7, -3))
    assert legal(small("pass, pass, pass", stuck_bid=3)) == "pass, bid 5, bid 6, bid 7"
    assert scored([10, 0], [11, 14], bid=21, stuck_bid=21, bid_steps=[(0, 5)]) == (21, 14)
    with pytest.raises(pn.RulesError, match="22 cannot be bid"):
        scored([10, 0], [11, 14], bid=22, stuck_bid=21)


def test_a_misdeal_is_claimed_with_enough_nines_at_the_first_turn():
    assert legal(small(misdeal_nines=2)) == "pass, bid 5, bid 6, bid 7"
    assert legal(small("bid 5", misdeal_nines=2)) == "pass, bid 6, bid 7, misdeal"
    assert legal(small("bid 5", misdeal_nines=3)) == "pass, bid 6, bid 7"
    assert legal(small("pass, bid 5, bid 6, pass", misdeal_nines=2)) == "pass, bid 7"


def test_a_misdeal_leaves_no_bidder_and_no_points():
    deal = small("bid 5, misdeal", misdeal_nines=2)
    assert (deal.is_over, deal.bidder, deal.bid, deal.score.points) == (True, None, None, (0,) * 4)
    assert pn.score_deal(bidder=None, rules=deal.rules) == deal.score


@pytest.mark.parametrize(
    ("options", "meld", "points"),
    [
        ({}, (0, 0, 0, 0), (-5, 0, -5, 0)),
        ({"no_marriage_meld": True}, (0, 2, 2, 2), (-5, 4, -5, 4)),
        ({"no_marriage_meld": True, "min_meld": 5}, (0, 2, 2, 2), (-5, 0, -5, 0)),
        ({"no_marriage_meld": True, "trump_before_widow": False}, (4, 2, 2, 2), (-5, 4, -5, 4)),
        ({"concede_bonus": 3}, (0, 0, 0, 0), (-5, 3, -5, 3)),
    ],
    ids=str,
)
def test_a_bidder_without_a_marriage(options, meld, points):
    """The widow, 9S JH JD 9C, would make a pinochle with the bidder's queen."""
    hands = ["AS TS QS AH AC", "JS KH QH 9H 9D", "TH AD TD KC QC", "KS KD QD TC JC"]
    deal = small("bid 5, pass, pass, pass", hands, widow=4, trump_needs_marriage=True, **options)
    assert legal(deal) == "concede"
    deal.apply("concede")
    assert (deal.trump, deal.score.meld, deal.score.points) == (None, meld, points)


def test_the_bonus_for_a_concession_needs_no_meld():
    assert scored([20, 12], concede_bonus=5) == (-25, 17)
    assert scored([20, 12], concede_bonus=5, min_meld=20) == (-25, 5)
    assert scored([2, 12], [10, 15], concede_bonus=5) == (-25, 27)


def test_any_card_of_the_deck_may_be_called_and_nothing_else_done():
    deal = small(SPADES, partner="called-left")
    assert (deal.phase, deal.turn, deal.partner, deal.sides) == ("call", 0, None, ())
    assert texts(deal.legal_actions()) == [f"call {rank}{suit}" for suit in "SHDC" for rank in "ATKQJ9"]
    with pytest.raises(pn.IllegalActionError, match="cannot concede: the bidder must call a card first"):
        deal.apply("concede")


@pytest.mark.parametrize(
    ("way", "card", "partner", "sides"),
    [
        ("left", "KH", 1, ((0, 1), (2, 3))),
        ("right", "KH", 3, ((0, 3), (1, 2))),
        ("left", "AH", 2, ((0, 2), (1, 3))),
        ("right", "AS", None, ((0,), (1, 2, 3))),
    ],
)
def test_the_first_other_holder_that_way_round_is_the_partner(way, card, partner, sides):
    hands = [
        f"{one} {other}" for one, other in zip(HANDS, (HANDS[0], HANDS[3], HANDS[2], HANDS[1]), strict=True)
    ]
    hands[0], hands[2] = hands[0].replace("AH", "TH", 1), hands[2].replace("TH", "AH", 1)
    deal = small(f"{SPADES}, call {card}", hands, copies=2, partner=f"called-{way}")
    assert (deal.partner, deal.sides, deal.phase) == (partner, sides, "play")


def test_the_call_comes_before_the_widow_and_the_passing():
    hands = [hand[:-3] for hand in HANDS]
    options = {"widow": 4, "partner": "called-left", "passing": 1}
    assert len(small(SPADES, hands, **options).hands[0]) == 5
    deal = small(f"{SPADES}, call AD", hands, **options)
    assert (len(deal.hands[0]), deal.phase, deal.turn) == (9, "passing", 2)
    deal = small(f"{SPADES}, call AC", hands, **options)  # it lies in the widow
    assert (deal.partner, deal.phase) == (None, "bury")


def test_three_teams_sit_apart_and_each_is_a_side():
    hands = ["AS TS KS QS", "JS 9S AH TH", "KH QH JH 9H", "AD TD KD QD", "JD 9D AC TC", "KC QC JC 9C"]
    deal = small("pass, bid 5, pass, pass, pass, pass, trump S", hands, players=6, teams=3, passing=1)
    assert (deal.sides, deal.partner, deal.turn) == (((0, 3), (1, 4), (2, 5)), 4, 4)
    rules = deal.rules.replace(min_trick_points=2)
    score = pn.score_deal(
        bidder=1, bid=5, meld=[4, 1, 2, 2, 0, 2], trick_points=[3, 4, 1, 0, 5, 0], rules=rules
    )
    assert score.points == (9, 10, 0, 9, 10, 0)


def test_the_first_lead_alone_must_be_a_trump_if_one_is_held():
    trumps = "play AS, play TS, play KS, play QS"
    assert legal(small(SPADES, lead_trump=True)) == f"{trumps}, concede"
    assert legal(small(f"{SPADES}, moon", lead_trump=True, moon=50)) == trumps
    assert "play AH" in legal(small(f"{SPADES}, play AS, play JS, play 9S, play JC", lead_trump=True))
    assert legal(small("bid 5, pass, pass, pass, trump D", lead_trump=True)) == legal(small(SPADES))


def test_meld_needs_a_trick_but_not_a_counter():
    assert scored([10, 8], [25, 0], tricks_won=[12, 0]) == (35, 8)
    assert scored([10, 8], [25, 0], tricks_won=[12, 0], meld_needs_trick=True) == (35, 0)
    assert scored([10, 8], [25, 0], tricks_won=[11, 1], meld_needs_trick=True) == (35, 8)
    assert scored([10, 8], [25, 0], meld_needs_trick=True) == (35, 0)
    assert scored([10, 8], meld_needs_trick=True) == (-25, 8)


def test_buried_counters_do_not_save_a_bidder_who_wins_no_trick():
    figures = {"meld": [30, 8], "trick_points": [3, 22], "tricks_won": [0, 11], "widow": 4}
    assert scored(**figures) == (33, 30)
    assert scored(**figures, meld_needs_trick=True) == (-25, 30)


def test_trick_points_are_rounded_for_the_bid_but_not_for_the_minimum():
    assert scored([5, 0], [17, 8], round_up_from=7) == (25, 10)
    assert scored([9, 0], [16, 9], round_up_from=7) == (-25, 10)
    assert scored([15, 4], [17, 8], round_up_from=8) == (25, 14)
    assert scored([5, 4], [17, 8], round_up_from=7, min_trick_points=9) == (25, 0)
    assert scored([15, 4], [14, 11], round_up_from=7, min_trick_points=11) == (25, 14)


def test_it_is_the_sum_of_a_side_that_is_rounded():
    rules = SINGLE.replace(round_up_from=5)
    score = pn.score_deal(bidder=0, bid=25, meld=[10, 0, 0, 0], trick_points=[4, 4, 13, 4], rules=rules)
    assert (score.points, score.trick_points) == ((30, 10, 30, 10), (4, 4, 13, 4))


def test_the_moon_takes_the_place_of_conceding():
    leads = "play AS, play TS, play KS, play QS, play AH, play 9C"
    assert legal(small(SPADES)) == f"{leads}, concede"
    assert legal(small(SPADES, moon=50)) == f"{leads}, moon, concede"
    assert legal(small(f"{SPADES}, moon", moon=50)) == leads
    assert legal(small(f"{SPADES}, play AS", moon=50)) == "play JS"
    for action in ("moon", "concede"):
        with pytest.raises(pn.IllegalActionError, match=f"cannot {action}: the moon has been declared"):
            small(f"{SPADES}, moon, {action}", moon=50)


@pytest.mark.parametrize(
    ("trump", "made", "points"), [("S", True, (50, 0, 50, 0)), ("H", False, (-50, 30, -50, 30))]
)
def test_a_moon_is_played_to_the_end(trump, made, points):
    hands = [" ".join(rank + suit for rank in "ATKQJ9") for suit in "SHDC"]
    deal = small(f"bid 5, pass, pass, pass, trump {trump}, moon", hands, moon=50, melds={"dix": [0]})
    while not deal.is_over:
        deal.apply(deal.legal_actions()[0])
    assert (len(deal.tricks), deal.score.moon, deal.score.made) == (6, True, made)
    assert deal.score.points == points


def test_a_made_moon_heeds_neither_the_bid_nor_the_minimums():
    every_trick = {"meld": [4, 30], "trick_points": [25, 0], "bid": 90, "declared": True, "min_meld": 20}
    assert scored(**every_trick, moon=60) == (60, 0)
    assert scored(**every_trick, moon=60, moon_adds=True) == (89, 0)
    assert scored(**every_trick, moon=60, moon_adds=True, round_up_from=5) == (94, 0)
    assert scored([4, 30], [25, 0], moon=60) == (29, 30)  # not declared


def test_a_failed_moon_loses_the_penalty_or_the_bid():
    one_trick_lost = {"meld": [40, 6], "trick_points": [25, 0], "tricks_won": [11, 1], "declared": True}
    assert scored(**one_trick_lost, moon=60) == (-60, 6)
    assert scored(**one_trick_lost, moon=60, moon_penalty=30) == (-30, 6)
    assert scored(**one_trick_lost, moon=60, moon_penalty=30, bid=45) == (-45, 6)


def winners_after(*deals, **options):
    """Each deal is (bidder, bid, the meld of seats 0 and 1), with 13 and 12 in tricks; or None, a redeal."""
    rules = SINGLE.replace(all_pass="redeal", **options)
    sheet = pn.ScoreSheet(rules=rules)
    for deal in deals:
        figures = {"bidder": None}
        if deal:
            figures = {
                "bidder": deal[0],
                "bid": deal[1],
                "meld": [*deal[2:], 0, 0],
                "trick_points": [13, 12, 0, 0],
            }
        sheet.add(pn.score_deal(**figures, rules=rules))
    return sheet.winners


def test_a_game_of_so_many_deals_ignores_redeals_and_the_target():
    assert winners_after((0, 25, 200, 0), None, game_deals=2) == ()
    assert winners_after((0, 25, 200, 0), None, (1, 25, 0, 170), game_deals=2) == (0, 2)
    assert winners_after((0, 25, 20, 21), game_deals=1) == (0, 1, 2, 3)


def test_mercy_ends_the_game_for_the_highest_total():
    assert winners_after((0, 49, 0, 0), mercy=50) == ()
    assert winners_after((0, 50, 0, 0), mercy=50) == (1, 3)
    assert winners_after((0, 50, 0, 0), mercy=50, game_deals=5) == (1, 3)
    assert winners_after((0, 50, 0, 0), mercy=50, must_bid_to_win=True) == (1, 3)


def test_only_a_made_contract_wins_where_one_must_bid_to_win():
    defenders_pass_the_target = (0, 25, 20, 200)
    assert winners_after(defenders_pass_the_target) == (1, 3)
    assert winners_after(defenders_pass_the_target, must_bid_to_win=True) == ()
    assert winners_after(defenders_pass_the_target, (1, 25, 0, 0), must_bid_to_win=True) == ()
    assert winners_after(defenders_pass_the_target, (1, 25, 0, 20), must_bid_to_win=True) == (1, 3)
    assert winners_after(defenders_pass_the_target, (0, 25, 110, 0), must_bid_to_win=True) == (0, 2)


@pytest.mark.parametrize(
    ("cards", "five", "six"),
    [("AS TS KS QS JS", 375, 450), ("KH QH", 10, 12), ("QS JD", 94, 120), ("JS JH JD JC", 100, 120)],
)
def test_five_and_six_of_a_meld_in_triple_deck(cards, five, six):
    assert [pn.meld_points(cards.split() * count, "S", rules="triple-deck") for count in (5, 6)] == [
        five,
        six,
    ]

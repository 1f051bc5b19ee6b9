"""Advice whose right value is known: certain values, and positions that were once valued wrongly."""

import statistics
import tracemalloc
from pathlib import Path

import pytest
from generators import finished_deal, random_action
from tables import rule_sets

import pinochle as pn
from pinochle._analysis.advice.advise import weigh_actions
from pinochle.players import LearnedPlayer, RulePlayer

TWENTY = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC AH KS QD JH TD"
# Cutthroat, with the seed 4064, up to the last card of trick 14.
CUTTHROAT = [
    *(
        "bid 20",
        "pass",
        *(f"bid {bid}" for bid in range(21, 28)),
        "pass",
        "trump C",
        "bury TS",
        "bury TH",
        "bury KH",
    ),
    *(
        f"play {card}"
        for card in pn.read_cards(
            "AC JC QC AS QS 9S AD QD 9D 9C AC TC AD 9D JD AS JS 9S TD JD QD TS JS KS KS QS KC TC JC 9H "
            "KC QC JH KD 9H TD AH QH JH AH KH"
        )
    ),
]
SINGLE = pn.Rules.named("single-deck").replace(trump_needs_marriage=True)
BURYING = ["bid 40", "pass", "pass", "pass", "bid 63", "pass", "trump H"]


def after(deal, actions):
    deal = deal.copy()
    for action in actions:
        deal.apply(action)
    return deal


def gain(deal, seat):
    """The seat's points in a finished deal, less the mean of its opponents'."""
    points = deal.score.points
    side = next((side for side in deal.sides if seat in side), None)
    if side is None:  # No partner was found, so the bidder stood alone.
        side = [other for other in range(len(points)) if (other == deal.bidder) == (seat == deal.bidder)]
    others = [each for other, each in enumerate(points) if other not in side]
    return points[seat] - statistics.fmean(others or [0])


def every_end(deal, seat):
    if deal.is_over:
        return {gain(deal, seat)}
    return {end for action in deal.legal_actions() for end in every_end(after(deal, [action]), seat)}


def perfect_end(deal, seat):
    if deal.is_over:
        return gain(deal, seat)
    ends = [perfect_end(after(deal, [action]), seat) for action in deal.legal_actions()]
    return max(ends) if deal.turn == seat else min(ends)


def ends_of(rng, deal, seat):
    """What the seat may gain: by every line in a short ending, and otherwise by a few."""
    cards = sum(map(len, deal.hands))
    if deal.rules.stock and not deal.stock_size:  # Every card is known, and the value is for perfect play.
        return {perfect_end(deal, seat)} if cards < 8 else set()
    if deal.phase == "play" and deal.tricks and cards < 9:
        return every_end(deal, seat)
    ends = set()
    for player in RulePlayer(), LearnedPlayer(), None:
        line = deal.copy()
        while not line.is_over:
            # The value is that of playing on.
            legal = line.legal_actions()
            plain = [each for each in legal if each.kind not in ("concede", "moon", "misdeal")] or legal
            action = player and player.act(line.view(line.turn))
            line.apply(action if action in plain else random_action(rng, plain))
        ends.add(gain(line, seat))
    return ends


def certain_values(rng, rules, effort):
    """(deal, standing) for each value without an error, mostly near the end of a random deal.

    `advise` shows the first action of each plan. A card to pass or bury has the value of its whole set.
    """
    deal = finished_deal(rng, rules)
    for undone in range(len(deal.actions)):
        deal.undo()
        if rng.random() < (0.4 if undone < 2.5 * rules.players else 0.03):
            advice = weigh_actions(deal.view(deal.turn), effort, rng.getrandbits(32), 1)
            yield from ((deal, each) for each in advice if each.value.error == 0)


def test_a_value_without_an_error_is_the_true_value(rng):
    checked = 0
    for rules in rule_sets(rng, 11):
        for deal, advice in certain_values(rng, rules, 300):
            for end in ends_of(rng, after(deal, advice.plan), deal.turn):
                assert end == pytest.approx(advice.value.mean), deal.to_json()
                checked += 1
    assert checked > 40


def test_opponents_who_each_score_alone_are_valued_so():
    view = after(pn.Deal(seed=4064, rules="cutthroat"), CUTTHROAT).view(1)
    values = [
        (str(each.action), each.value.mean, each.value.error) for each in pn.advise(view, effort=2000, seed=1)
    ]
    assert values == [("play TH", 23.5, 0), ("play QH", -3, 0)]
    assert str(pn.players.SearchPlayer(seed=1).act(view)) == "play TH"


def test_conceding_has_an_exact_value_once_all_meld_is_face_up():
    advice = pn.advise(after(pn.Deal(seed=11), BURYING).view(0), effort=2000, seed=1)
    [value] = [each.value for each in advice if each.action.kind == "concede"]
    assert (value.mean, value.error) == (-89, 0)


def test_a_hopeless_bidder_is_told_to_concede_and_not_what_to_bury():
    deal = after(pn.Deal(seed=11, rules=pn.Rules(max_opening_bid=300)), ["bid 300", *["pass"] * 4, "trump H"])
    assert str(pn.hint(deal.view(1), effort=2000, seed=1)) == "concede"


def test_a_hint_does_not_concede_a_deal_that_would_give_the_game_away():
    hand = "AS AS TS KS QS JS JS AH TH KH JH AD TD QD JD TC KC QC JC JC"
    melds = [None, "KD QD KC QC KH QH KS QS", "", ""]
    actions, table = ["pass", "pass", "pass", "bid 100", "trump S"], {"rules": "double-deck", "melds": melds}
    early, late = (pn.View.from_table(hand, actions, totals=[total] * 4, **table) for total in (0, 490))
    assert pn.hint(early, effort=2000, seed=1).actions[0].kind == "concede"
    assert pn.hint(late, effort=2000, seed=1).actions[0].kind == "play"


def test_a_hint_says_where_to_stop_only_if_the_auction_goes_on():
    hand, rules = "AS AS AS TS TS KS KS QS QS JS JS AH AD AC TC", pn.Rules(all_pass="redeal")
    for passes in (3, 4):
        view = pn.View.from_table(hand, ["pass"] * passes, dealer=4 - passes, rules=rules)
        text = pn.hint(view, effort=2000, seed=1).text
        assert (text[:4], "stop at" in text) == ("bid ", passes == 3)


def test_advice_on_one_card_reckons_with_the_best_rest():
    """So following it card by card ends at a set as good as the best, within the noise."""
    deal = after(pn.Deal(seed=11), BURYING)
    known_good = after(deal, [f"bury {card}" for card in ("TS", "TS", "JS", "JC", "KC")])
    while deal.phase == "bury":
        deal.apply(pn.advise(deal.view(0), effort=20_000, seed=1)[0].action)
    followed, good = (pn.advise(each.view(0), effort=20_000, seed=2)[0].value for each in (deal, known_good))
    assert followed.mean > good.mean - 3 * (followed.error**2 + good.error**2) ** 0.5


@pytest.mark.parametrize(
    "ask",
    [
        lambda: pn.best_discards(TWENTY, "C", rules=pn.Rules(trump_needs_marriage=True)),
        lambda: pn.value_of_conceding(TWENTY, "C", rules=pn.Rules(trump_needs_marriage=True)),
        # The partner holds both kings.
        lambda: pn.best_passes("KD KD AS TS KS 9S KH QH AD TD QC 9C", "D", rules=SINGLE),
        lambda: pn.best_passes(
            "AS TS KS 9S KH QH AD TD 9D JD QC 9C KD AH JC JS", "D", to_bidder=False, rules=SINGLE
        ),
    ],
)
def test_a_trump_that_the_bidder_could_not_name_is_refused(ask):
    with pytest.raises(pn.RulesError, match="trump needs a marriage"):
        ask()


def test_the_default_contract_lies_on_the_bid_steps():
    rules = pn.Rules(min_bid=41, bid_steps=[[0, 5]], all_pass="redeal")
    options = {"rules": rules, "effort": 500, "top": 2, "seed": 1}
    assert pn.best_discards(TWENTY, "H", **options) == pn.best_discards(TWENTY, "H", bid=45, **options)
    with pytest.raises(pn.RulesError, match="multiples of 5"):
        pn.best_discards(TWENTY, "H", bid=41, **options)


def test_a_stuck_dealers_contract_may_lie_off_the_steps():
    options = {"rules": pn.Rules(min_bid=41, bid_steps=[[0, 5]]), "effort": 500, "top": 2, "seed": 1}
    assert pn.best_discards(TWENTY, "H", **options) == pn.best_discards(TWENTY, "H", bid=41, **options)


def test_a_small_effort_in_an_auction_plays_out_two_deals_for_each_action():
    view = pn.Deal(seed=1).view(1)
    played = sum(each.value.samples for each in pn.advise(view, effort=100, seed=1))
    assert played <= max(100, 2 * len(view.legal_actions()))


def test_a_view_that_few_layouts_explain_is_sampled():
    deal = pn.Deal.from_json(
        (Path(__file__).parents[1] / "samples" / "deal-hard-to-sample.json").read_bytes()
    )
    for seed in range(20):
        assert deal.view(1).sample(seed=seed).view(1) == deal.view(1)


@pytest.mark.parametrize("player", [RulePlayer(), LearnedPlayer()], ids=repr)
def test_players_jump_when_melds_are_worth_a_million(player):
    rules = pn.Rules(melds={name: [10**6] * 4 for name in pn.Rules().melds}, max_bid=10**6)
    for seed in range(3):
        deal = pn.Deal(seed=seed, rules=rules)
        while deal.phase == "auction":
            deal.apply(player.act(deal.view(deal.turn)))
            assert len(deal.actions) < 500


def test_a_view_does_not_copy_the_actions_of_a_long_deal():
    def bytes_for_a_view(bids):
        deal = pn.Deal(seed=1, rules=pn.Rules(max_bid=10**6))
        for bid in range(40, 40 + bids):
            deal.apply(f"bid {bid}")
        tracemalloc.start()
        try:
            RulePlayer().act(deal.view(deal.turn))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    bytes_for_a_view(1)  # The player practises once.
    assert bytes_for_a_view(20_000) < bytes_for_a_view(10) + 5000

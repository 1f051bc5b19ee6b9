"""The players answer to the table's meld bids, and to what a set costs."""

import pytest

import pinochle as pn
from pinochle import batch
from pinochle.players import LearnedPlayer, RulePlayer

DOUBLE = pn.Rules.named("double-deck")


@pytest.mark.parametrize("player", [RulePlayer(), LearnedPlayer()], ids=["rule", "learned"])
@pytest.mark.parametrize("preset", ["five-player", "single-deck"])
def test_they_bid_higher_where_a_set_is_free_and_concede_more_where_it_costs_double(player, preset):
    free, usual, double = (
        batch.play(1000, players=player, rules=pn.Rules.named(preset).replace(set_penalty=percent), seed=1)
        for percent in (0, 100, 200)
    )
    assert free["bid"].mean() > usual["bid"].mean() + 1
    assert double["conceded"].mean() > usual["conceded"].mean()


@pytest.mark.parametrize(
    "options", [{"min_bid": 51, "stuck_bid": 50}, {"passing": 3}, {"min_bid": 53}, {"min_bid": 45}]
)
def test_meld_bids_count_from_50_under_house_rules(options):
    rules, shown = DOUBLE.replace(**options), 0
    assert rules.has_meld_bids
    for seed in range(300):
        view = pn.Deal(seed=seed, dealer=3, rules=rules).view(0)
        if max(rules.min_bid, 51) < (bid := LearnedPlayer().act(view).bid or 0) < 59:
            assert pn.meld_points(view.hand, None, rules=rules) // 10 == bid - 50
            shown += 1
    assert shown > 0


@pytest.mark.parametrize(
    "options",
    [
        {"meld_bids": 0},
        {"auction": "one-round"},
        {"partner": "first-ace"},
        {"min_bid": 60},
        {"meld_bids": 900},
    ],
)
def test_where_no_bid_can_show_meld_the_option_has_no_effect(options):
    rules = DOUBLE.replace(**options)
    assert not rules.has_meld_bids
    assert "meld bids" not in rules.describe()
    usual, silent = (
        batch.play(100, players=LearnedPlayer(signals=signals), rules=rules, seed=1)
        for signals in (None, False)
    )
    assert (usual == silent).all()


def test_strength_expects_what_a_set_costs():
    hand = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
    for percent in (0, 200):
        spades = pn.hand_strength(
            hand, 100, players=RulePlayer(), rules=pn.Rules(set_penalty=percent), seed=1
        )["S"]
        assert spades.expected_score(500).mean == -5 * percent


def test_a_match_ends_on_a_lead():
    game = pn.play_game(players=RulePlayer(), rules=DOUBLE.replace(win_by_lead=60, target=10**6), seed=1)
    assert game.totals[game.winners[0]] - min(game.totals) >= 60

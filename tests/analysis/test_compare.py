"""Duplicate play."""

import statistics
from fractions import Fraction

import pytest
from generators import PRESETS, random_rules

import pinochle as pn
from pinochle import batch
from pinochle.players import RandomPlayer, RulePlayer, SearchPlayer, compare

HUGE = pn.Rules(
    card_points={"A": 1_000_000, "K": 999_983}, min_bid=1_000, max_opening_bid=10**6, max_bid=10**6
)


class RandomInPython(RandomPlayer):
    pass


def gain(row, seat, rules):
    points, side = row["points"].tolist(), row["bidding_side"]
    seats = range(rules.players)
    teams = {"none": rules.players, "fixed": rules.teams}.get(rules.partner)
    rivals = [s for s in seats if ((s - seat) % teams if teams else side[s] != side[seat])]
    return points[seat] - Fraction(sum(points[rival] for rival in rivals), len(rivals)) if rivals else 0


def gains_from_rows(first, second, deals, rules):
    seats = range(rules.players)
    par, gains = batch.play(deals, players=second, rules=rules, seed=1), [0] * deals
    for seat in seats:
        taken = seats[seat % rules.teams :: rules.teams] if rules.partner == "fixed" else [seat]
        players = [first if other in taken else second for other in seats]
        for number, row in enumerate(batch.play(deals, players=players, rules=rules, seed=1)):
            gains[number] += (gain(row, seat, rules) - gain(par[number], seat, rules)) / Fraction(
                rules.players
            )
    return gains


def test_the_gain_is_as_defined(rng):
    for rules in [*map(pn.Rules.named, PRESETS), HUGE, *(random_rules(rng) for _ in range(20))]:
        gains = gains_from_rows(RulePlayer(), RandomPlayer(), 16, rules)
        estimate = compare(RulePlayer(), RandomPlayer(), deals=16, rules=rules, seed=1)
        assert estimate.mean == float(statistics.mean(gains))
        assert estimate.error == pytest.approx(statistics.stdev(gains) / 4, rel=1e-12)
        assert estimate.samples == 16


def test_players_in_python_get_the_results_of_compiled_ones(rng):
    for rules in [*PRESETS, *(random_rules(rng) for _ in range(5))]:
        ours, theirs = (
            compare(first, RulePlayer(), deals=4, rules=rules, seed=2)
            for first in (RandomPlayer(), RandomInPython())
        )
        assert ours == theirs


@pytest.mark.parametrize("player", [RulePlayer(), RandomPlayer()])
def test_a_player_is_exactly_even_with_itself(player):
    assert compare(player, player, deals=200, seed=1) == pn.Estimate(0, 0, 200)


@pytest.mark.parametrize("rules", PRESETS)
def test_rules_beat_chance(rules):
    estimate = compare(RulePlayer(), RandomPlayer(), deals=300, rules=rules, seed=1)
    assert estimate.mean > 4 * estimate.error > 0


def test_search_players_give_one_result_on_any_threads():
    first, second = (
        compare(SearchPlayer(effort=20), RulePlayer(), deals=4, rules="single-deck", seed=1, threads=threads)
        for threads in (1, 3)
    )
    assert first == second


def test_bad_arguments():
    with pytest.raises(TypeError, match="second must be a player"):
        compare(RulePlayer(), "random")
    with pytest.raises(pn.PinochleError, match="deals must be from 1"):
        compare(RulePlayer(), RulePlayer(), deals=0)

"""`batch.play`, and `simulate`, which summarises the same deals."""

import json
import pickle
from collections import Counter

import numpy as np
import pytest
from generators import PRESETS, random_rules

import pinochle as pn
from pinochle import batch
from pinochle.players import RandomPlayer, RulePlayer

HUGE = pn.Rules.named("double-deck").scaled(1999).replace(card_points={"A": 999_983, "T": 65_537, "J": 1})
REDEALS = pn.Rules.named("cutthroat").replace(all_pass="redeal", min_bid=24)


class RuleInPython(RulePlayer):
    pass


class RandomInPython(RandomPlayer):
    pass


class Passer:
    def act(self, view):
        return view.legal_actions()[0]


def replay(dealt, number, rules):
    hands, widow = batch.unpack(dealt.hands[number]), batch.unpack(dealt.widow[number])
    deal = pn.Deal.from_hands(hands, widow, number % rules.players, rules=rules)
    while not deal.is_over:
        deal.apply(RulePlayer().act(deal.view(deal.turn)))
    return deal


def as_row(deal):
    score = deal.score
    row = {name: -1 if value is None else value for name, value in score.to_dict().items()}
    if not (deal.rules.moon or deal.rules.meld_needs_trick):
        del row["moon"], row["tricks_won"]
    return row | {
        "trump": -1 if score.trump is None else score.trump.value,
        "bidding_side": [seat in score.bidding_side for seat in range(deal.rules.players)],
        "dealer": deal.dealer,
        "passed_out": len(deal.passed) == deal.rules.players,
    }


def test_each_row_is_that_deal_replayed(rng):
    for rules in [*map(pn.Rules.named, PRESETS), REDEALS, HUGE, *(random_rules(rng) for _ in range(15))]:
        dealt = batch.deal(12, rules=rules, seed=3)
        rows = batch.play(12, players=RulePlayer(), rules=rules, seed=3)
        for number, row in enumerate(rows):
            assert {name: row[name].tolist() for name in rows.dtype.names} == as_row(
                replay(dealt, number, rules)
            )


def test_players_in_python_get_the_results_of_compiled_ones(rng):
    for rules in [*map(pn.Rules.named, PRESETS), REDEALS, *(random_rules(rng) for _ in range(8))]:
        pairs = [
            (RulePlayer(), RuleInPython()),
            (RandomPlayer(), RandomInPython()),
            (RandomPlayer(seed=0), RandomInPython(seed=0)),
        ]
        compiled, plain = zip(*rng.choices(pairs, k=rules.players), strict=True)
        for play in batch.play, pn.simulate:
            ours, theirs = (play(8, players=players, rules=rules, seed=5) for players in (compiled, plain))
            assert np.all(ours == theirs)


@pytest.mark.parametrize("rules", [*PRESETS, REDEALS, HUGE], ids=[*PRESETS, "redeals", "huge"])
def test_the_summary_counts_the_rows(rules):
    rows, summary = batch.play(3000, rules=rules, seed=2), pn.simulate(3000, rules=rules, seed=2)
    contracts = rows[rows["bidder"] >= 0]
    assert summary.count == 3000
    assert summary.made_rate == contracts["made"].mean()
    assert summary.conceded_rate == contracts["conceded"].mean()
    assert summary.passed_out_rate == rows["passed_out"].mean()
    assert summary.bids == Counter(contracts["bid"].tolist())
    assert summary.bids_made == Counter(rows["bid"][rows["made"]].tolist())
    bidders = contracts["bidder"][:, None] == np.arange(summary.rules.players)
    side = contracts["bidding_side"]
    for name in "meld", "trick_points", "points":
        for role, seats in {"bidder": bidders, "partner": side & ~bidders, "defender": ~side}.items():
            assert getattr(summary.by_role[role], name) == Counter(contracts[name][seats].tolist())
        by_seat = [Counter(column.tolist()) for column in rows[name].T]
        assert [getattr(figures, name) for figures in summary.by_seat] == by_seat


@pytest.mark.parametrize("player", [RandomPlayer(), RandomInPython()])
def test_a_run_can_be_played_in_parts(player):
    whole = batch.play(12, players=player, seed=4)
    assert np.array_equal(batch.play(5, first=7, players=player, seed=4), whole[7:])


def test_no_deals():
    assert batch.play(0).dtype == batch.play(1).dtype
    assert batch.play(0).shape == (0,)


def test_a_players_own_seed_outranks_that_of_the_run():
    def play(seed):
        return pn.simulate(50, players=RandomPlayer(seed=seed), seed=9)

    assert play(None) == play(9) != play(10)


def test_an_unseeded_run_can_be_repeated():
    summary = pn.simulate(100)
    assert summary == pn.simulate(100, seed=summary.seed)
    assert summary.seed != pn.simulate(1).seed


def test_a_run_without_a_contract():
    summary = pn.simulate(4, players=Passer(), rules=REDEALS)
    assert (summary.made_rate, summary.passed_out_rate, summary.bids) == (0, 1, {})
    assert summary.by_seat[2].points == {0: 4}
    assert json.loads(json.dumps(summary.to_dict(), allow_nan=False))["by_role"]["bidder"]["meld"] == {}
    assert "100.0% passed out" in summary._repr_html_()


def test_a_summary_is_a_value():
    summary = pn.simulate(20, seed=1)
    copy = pickle.loads(pickle.dumps(summary))
    assert (copy, hash(copy)) == (summary, hash(summary))
    with pytest.raises(AttributeError):
        summary.count = 1
    with pytest.raises(TypeError):
        summary.bids[40] = 1


def test_a_wrong_action_is_reported_with_its_player():
    class Reckless:
        def act(self, view):
            return "bid 499"

    with pytest.raises(pn.IllegalActionError, match=r"Reckless in seat 1 of deal 0: .*499"):
        pn.simulate(1, players=Reckless())


@pytest.mark.parametrize("play", [pn.simulate, batch.play])
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"n": -1}, pn.PinochleError, "n must be from"),
        ({"n": 1e3}, TypeError, "whole number"),
        ({"players": [RulePlayer()] * 4}, pn.PinochleError, "need 5 players, got 4"),
        ({"players": RulePlayer}, TypeError, r"write RulePlayer\(\)"),
        ({"players": [RulePlayer()] * 4 + ["rule"]}, TypeError, "seat 4"),
        ({"players": 5}, TypeError, "a player for each seat"),
        ({"threads": 0}, pn.PinochleError, "threads"),
        ({"seed": -1}, pn.PinochleError, "seed"),
        ({"executor": "dask"}, TypeError, "Executor"),
        ({"progress": "yes"}, TypeError, "progress"),
    ],
)
def test_bad_arguments(play, arguments, error, message):
    with pytest.raises(error, match=message):
        play(**{"n": 1} | arguments)


def test_more_rows_than_fit_are_refused():
    with pytest.raises(pn.PinochleError, match="memory"):
        batch.play(10**14)


def test_learned_players_are_the_default_of_every_run():
    learned = pn.players.LearnedPlayer()
    assert pn.simulate(200, seed=1) == pn.simulate(200, players=learned, seed=1)
    assert batch.play(200, seed=1).tobytes() == batch.play(200, players=learned, seed=1).tobytes()
    assert pn.play_game(seed=1) == pn.play_game(learned, seed=1)


def test_results_name_the_kind_of_player_in_each_seat():
    class Mine(RulePlayer):
        pass

    options = {
        "players": [Mine(), RandomPlayer(), pn.players.LearnedPlayer()],
        "rules": "cutthroat",
        "seed": 1,
    }
    summary = pn.simulate(2, **options)
    assert summary.players == pn.play_game(**options).players == ("Mine", "random", "learned")
    assert summary.to_dict()["players"] == ["Mine", "random", "learned"]
    assert "among players Mine, random, learned" in summary._repr_html_()

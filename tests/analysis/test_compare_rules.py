"""`compare_rules`, and `pinochle simulate --set`."""

import json
import math
import pickle
import statistics
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import pinochle as pn
from pinochle._cli import main
from pinochle.players import RandomPlayer, RulePlayer

USUAL = pn.Rules.named("single-deck")
HOUSE = USUAL.replace(min_bid=30, all_pass="redeal", target=100)
QUICK = {"players": RulePlayer(), "threads": 1}


def terms_of(rows):
    """For each figure of single deals, what each deal adds above and below the line."""
    contract, ones = rows["bidder"] >= 0, np.ones(len(rows))
    is_bidder = np.arange(rows["points"].shape[1]) == rows["bidder"][:, None]
    roles = {
        "bidder": is_bidder,
        "defender": contract[:, None] & ~rows["bidding_side"],
    }
    return {
        **{name: (rows[name] * contract, contract) for name in ("bid", "made", "conceded")},
        "passed_out": (rows["passed_out"], ones),
        **{f"{role}_points": ((rows["points"] * has).sum(1), has.sum(1)) for role, has in roles.items()},
        **{name: (rows[name].mean(1), ones) for name in ("meld", "points")},
    }


@pytest.mark.parametrize("scale", [1, 1000])
def test_figures_and_errors_are_those_of_the_deals_one_by_one(scale):
    pair, n = (USUAL.scaled(scale), HOUSE.scaled(scale)), 5000
    comparison = pn.compare_rules(*pair, n, seed=3, **QUICK)
    first, second = (terms_of(pn.batch.play(n, rules=rules, seed=3, **QUICK)) for rules in pair)
    for name in first:
        means = [above.sum() / below.sum() for above, below in (first[name], second[name])]
        one, two = (
            (above - mean * below) / below.mean()
            for (above, below), mean in zip((first[name], second[name]), means, strict=True)
        )
        change = comparison[name]
        estimates = change.first, change.second, change.difference
        assert [each.mean for each in estimates] == pytest.approx([*means, means[1] - means[0]])
        errors = [each.std(ddof=1) / math.sqrt(n) for each in (one, two, two - one)]
        if name in ("made", "conceded", "passed_out"):
            wholes = [first[name][1].sum(), second[name][1].sum()]
            errors = np.hypot(errors, math.sqrt(2) / np.array([*wholes, min(wholes)]))
        assert [each.error for each in estimates] == pytest.approx(errors, rel=1e-3)
    summaries = [pn.simulate(n, rules=rules, seed=3, **QUICK) for rules in pair]
    assert [comparison.first, comparison.second] == summaries


@pytest.mark.parametrize("rules", pn.Rules.presets())
def test_a_rule_set_does_not_differ_from_itself(rules):
    comparison = pn.compare_rules(rules, rules, 300, seed=1)
    found = [change for change in comparison.values() if change.difference is not None]
    assert {(each.difference.mean, each.difference.error, each.is_clear) for each in found} == {(0, 0, False)}
    assert comparison["deals_a_game"] in found


@pytest.mark.parametrize(
    "options", [{}, {"game_deals": 3, "all_pass": "redeal", "min_bid": 35}, {"must_bid_to_win": True}]
)
def test_the_first_game_is_that_of_play_game(options):
    rules = USUAL.replace(**options)
    for seed in range(5):
        length = len(pn.play_game(RulePlayer(), rules=rules, seed=seed).deals)
        enough, too_few = (
            pn.compare_rules(rules, rules, n, seed=seed, **QUICK) for n in (length, length - 1)
        )
        assert enough["deals_a_game"].first == pn.Estimate(length, math.inf, 1)
        assert too_few["deals_a_game"].first is None


def test_intervals_cover_the_truth_as_often_as_they_say():
    runs = [pn.compare_rules(USUAL, HOUSE, 600, seed=seed, **QUICK) for seed in range(120)]
    truth = pn.compare_rules(USUAL, HOUSE, 200_000, seed=1000, **QUICK)
    covered = {
        name: statistics.mean(
            abs(run[name].difference.mean - change.difference.mean) <= 1.96 * run[name].difference.error
            for run in runs
        )
        for name, change in truth.items()
    }
    assert min(covered.values()) >= 0.88
    assert 0.93 <= statistics.mean(covered.values()) <= 0.975


def test_a_figure_that_does_not_exist_is_none():
    comparison = pn.compare_rules("two-handed", "cutthroat", 300, seed=1, **QUICK)
    for name in ("bid", "made", "conceded", "passed_out", "bidder_points", "defender_points"):
        change = comparison[name]
        assert (change.first, change.difference, change.is_clear) == (None, None, False)
        assert change.second.samples == 300
    assert pn.compare_rules("two-handed", "two-handed", 1)["bid"] == pn.Change(None, None, None, False)
    assert json.loads(json.dumps(comparison.to_dict()))["figures"]["bid"]["first"] is None


@pytest.mark.parametrize("deals", [500, 5000])
def test_games_that_never_end_leave_the_others_their_length(deals):
    change = pn.compare_rules(USUAL, USUAL.replace(target=10**6), deals, seed=1, **QUICK)["deals_a_game"]
    assert (change.second, change.difference) == (None, None)
    assert 3 < change.first.mean < 20


def test_threads_processes_and_players_in_python_change_nothing():
    class InPython(RandomPlayer):
        pass

    expected = pn.compare_rules(USUAL, HOUSE, 9001, seed=1, **QUICK)
    assert pn.compare_rules(USUAL, HOUSE, 9001, seed=1, players=RulePlayer(), threads=3) == expected
    with ProcessPoolExecutor(1) as pool:
        assert pn.compare_rules(USUAL, HOUSE, 9001, seed=1, players=RulePlayer(), executor=pool) == expected
    assert pickle.loads(pickle.dumps(expected)) == expected
    compiled, plain = (
        pn.compare_rules(USUAL, HOUSE, 20, seed=1, players=iter([kind(), RulePlayer()] * 2))
        for kind in (RandomPlayer, InPython)
    )
    assert compiled == plain


def test_one_round_of_bidding_lowers_the_bids_of_the_default_players():
    change = pn.compare_rules(pn.Rules(), pn.Rules(auction="one-round"), 2000, seed=1)["bid"]
    assert change.difference.mean < -5 * change.difference.error


COMMAND = ["simulate", "2000", "--rules", "single-deck", "--set", "target=60", "--seed", "1"]


def test_the_command_shows_the_change_beside_the_base(capsys):
    assert main(COMMAND) == 0
    printed = " ".join(capsys.readouterr().out.split())
    comparison = pn.compare_rules(USUAL, USUAL.replace(target=60), 2000, seed=1)
    assert "single-deck, and with target=60" in printed
    assert "learned players" in printed
    assert all(" ".join(row).strip() in printed for row in comparison.table())
    assert [row[-1] for row in comparison.table()][-2:] == ["within the noise", ""]


def test_its_json_is_the_summary_of_the_changed_rules_and_the_changes(capsys):
    assert main([*COMMAND, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed.pop("changes")["deals_a_game"]["is_clear"]
    assert printed == pn.simulate(2000, rules=USUAL.replace(target=60), seed=1).to_dict()


def test_it_draws_the_changes(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    assert main([*COMMAND, "--plot", str(tmp_path / "change.svg")]) == 0
    assert "Deals in a game" in (tmp_path / "change.svg").read_text("utf-8")
    assert main(["simulate", "10", "--plot", str(tmp_path / "none.svg")]) == 2
    assert "--set" in capsys.readouterr().err


def test_players_for_the_changed_table_alone_give_a_summary(capsys):
    assert main(["simulate", "10", "--set", "players=3", "--players", "rule,random,rule", "--json"]) == 0
    assert "changes" not in json.loads(capsys.readouterr().out)

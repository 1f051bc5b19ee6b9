"""Whole games."""

import json
import os
import pickle
import subprocess
import sys

import pytest
from generators import PRESETS

import pinochle as pn
from pinochle import batch
from pinochle.players import RandomPlayer, RulePlayer


class Passer:
    def act(self, view):
        return view.legal_actions()[0]


class Overbidder:
    def act(self, view):
        return view.legal_actions()[-1]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_ends_with_the_first_deal_that_reaches_the_target(preset):
    rules = pn.Rules.named(preset)
    game = pn.play_game([RulePlayer()] * rules.players, rules=preset, seed=1)
    totals = [0] * rules.players
    for deal in game.deals:
        assert max(totals) < rules.target
        totals = [total + won for total, won in zip(totals, deal.score.points, strict=True)]
    assert game.totals == tuple(totals)
    assert min(game.totals[seat] for seat in game.winners) >= rules.target


def test_the_cards_are_those_of_the_seed():
    game = pn.play_game(seed=5)
    dealt = batch.deal(len(game.deals), seed=5)
    assert [batch.pack(deal.dealt).tolist() for deal in game.deals] == dealt.hands.tolist()


def test_the_dealer_and_the_first_bidder_move_left_after_a_redeal_too():
    class PassesAtFirst:
        calls = 0

        def act(self, view):
            self.calls += 1
            return "pass" if self.calls <= 10 else RulePlayer().act(view)

    deals = pn.play_game(PassesAtFirst(), rules=pn.Rules(all_pass="redeal"), seed=2).deals
    assert [deal.bidder for deal in deals[:2]] == [None, None]
    assert [(deal.dealer, deal.bids[0][0]) for deal in deals] == [
        (n % 5, (n + 1) % 5) for n in range(len(deals))
    ]


def test_the_seed_of_a_game_plays_it_again_with_unseeded_players():
    players, rules = [RandomPlayer(), *[RulePlayer()] * 4], pn.Rules(target=60)
    game = pn.play_game(players, rules=rules)
    assert pn.play_game(players, rules=rules, seed=game.seed) == game


def test_a_seeded_game_does_not_depend_on_the_order_of_sets():
    code = "import json, pinochle as pn; print(json.dumps(pn.play_game(rules='cutthroat', seed=3).to_dict()))"
    for order in "12":
        env = {**os.environ, "PYTHONHASHSEED": order}
        printed = subprocess.run(
            [sys.executable, "-c", code], env=env, capture_output=True, check=True
        ).stdout
        assert json.loads(printed) == pn.play_game(rules="cutthroat", seed=3).to_dict()


@pytest.mark.parametrize(("player", "all_pass"), [(Passer(), "redeal"), (Overbidder(), "dealer")])
def test_an_endless_game_is_stopped(player, all_pass):
    with pytest.raises(pn.PinochleError, match="nobody has reached 240 after max_deals=30"):
        pn.play_game(player, rules=pn.Rules(all_pass=all_pass), seed=1, max_deals=30)


def test_a_game_may_be_won_in_its_last_allowed_deal():
    game = pn.play_game(seed=1)
    assert pn.play_game(seed=1, max_deals=len(game.deals)) == game


def test_bad_arguments():
    with pytest.raises(pn.PinochleError, match="need 5 players, got 4"):
        pn.play_game([RulePlayer()] * 4)
    with pytest.raises(pn.PinochleError, match="max_deals must be from 1"):
        pn.play_game(max_deals=0)


def test_a_game_is_an_immutable_value():
    game = pn.play_game(seed=1)
    game.deals[0].undo()
    assert game.deals[0].is_over
    with pytest.raises(AttributeError):
        game.totals = ()
    again = pickle.loads(pickle.dumps(game))
    assert (again, hash(again)) == (game, hash(game))
    assert set(game.to_dict()) == {"rules", "seed", "players", "deals", "totals", "winners"}

"""One table for PettingZoo."""

import copy
from functools import partial

import numpy as np
import pytest
from generators import random_action, random_rules, random_stock_rules
from observed import expected_fields

import pinochle as pn
from pinochle import batch, env

conformance = pytest.importorskip("pettingzoo.test")

each_preset = pytest.mark.parametrize("rules", pn.Rules.presets())


# Its API test warns of any masked observation that is not from one of its own games, by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@each_preset
def test_pettingzoos_own_tests(rules):
    make = partial(env.pettingzoo, rules=rules)
    conformance.api_test(make(seed=1), num_cycles=40)
    conformance.seed_test(make, num_cycles=20)
    conformance.render_test(make)


def test_every_agent_observes_its_own_view_to_the_end(rng):
    for make in [random_rules] * 10 + [random_stock_rules] * 2:
        rules = make(rng)
        table, tables = env.pettingzoo(rules=rules, seed=1), env.VectorEnv(1, rules=rules)
        table.reset()
        while True:
            deal = table.deal
            for seat, agent in enumerate(table.possible_agents):
                if deal.is_over or rng.random() < (0.02 if deal.phase == "play" else 0.2):
                    seen = table.observe(agent)
                    fields = table.decode(seen["observation"])
                    for name, value in expected_fields(deal.view(seat), tables).items():
                        assert np.array_equal(fields[name], value), name
                    assert seen["action_mask"].any() == (seat == deal.turn)
            if deal.is_over:
                break
            assert table.agent_selection == f"player_{deal.turn}"
            mask = table.last()[0]["action_mask"]
            table.step(table.action_id(random_action(rng, map(table.action, np.flatnonzero(mask)))))
        rewards = {}
        for agent in table.agent_iter():
            _, rewards[agent], ended, cut_short, info = table.last()
            assert (ended, cut_short, list(info)) == (True, False, ["gain"])
            table.step(None)
        assert rewards == dict(zip(table.possible_agents, deal.score.points, strict=True))


def test_episodes_are_the_deals_of_a_seed():
    table, hands = env.pettingzoo(seed=4), batch.unpack(batch.deal(3, seed=4).hands)
    for number, seed in (0, None), (1, None), (2, None), (0, 4), (1, None):
        table.reset(seed=seed)
        assert (list(table.deal.hands), table.deal.dealer) == (hands[number], number)


def test_an_illegal_action_says_why_and_changes_nothing():
    table = env.pettingzoo(seed=1)
    table.reset()
    before = copy.deepcopy(table)
    with pytest.raises(pn.IllegalActionError, match="the opening bid is at most 60"):
        table.step(table.action_id("bid 70"))
    with pytest.raises(pn.PinochleError, match="from 0 to 514"):
        table.step(515)
    with pytest.raises(TypeError):
        table.step(None)
    assert table.deal == before.deal
    assert np.array_equal(table.observe("player_1")["observation"], before.observe("player_1")["observation"])


def test_it_renders_as_text(capsys):
    table = env.pettingzoo(rules="cutthroat", seed=1)
    table.reset()
    while not table.deal.trick:
        table.step(table.action_id(table.deal.legal_actions()[0]))
    text = table.render()
    assert all(str(hand) in text for hand in table.deal.hands)
    assert f"trick, led by player_0: {table.deal.trick[0]}" in text
    assert capsys.readouterr().out == ""
    env.pettingzoo(render_mode="human").reset()
    assert capsys.readouterr().out.startswith("five-player: auction, player_1 to act\n")
    with pytest.raises(pn.PinochleError, match="'rgb_array'"):
        env.pettingzoo(render_mode="rgb_array")


@pytest.mark.parametrize("steps", [0, 3])
def test_after_a_wrapper_truncates_each_agent_leaves_with_none(steps):
    table = pn.env.pettingzoo(seed=1)
    table.reset()
    for _ in range(steps):
        table.step(table.last()[0]["action_mask"].argmax())
    table.unwrapped.truncations = dict.fromkeys(table.agents, True)
    left = []
    for agent in table.agent_iter():
        assert table.last()[1:4] == (0, False, True)
        table.step(None)
        left.append(agent)
    assert sorted(left) == table.possible_agents
    table.reset()
    table.step(table.action_id("pass"))

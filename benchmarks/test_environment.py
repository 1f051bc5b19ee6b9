"""A table's step among 4,096, with its observation and mask, on one thread."""

import random

import numpy as np
import pytest
from timing import SHUFFLE, Baseline

import pinochle as pn
from pinochle import env
from pinochle.players import RulePlayer

TABLES = 4096
STEPS = 150  # more than a deal of any preset


def replay(tables):
    """Random play, which is recorded first so that the time of choosing is left out."""
    step, generator, chosen = tables.reset(), np.random.default_rng(1), []
    for _ in range(STEPS):
        rows, ids = np.nonzero(step.legal)
        counts = np.bincount(rows)
        # Among many bids it takes one of the lowest, or nearly every contract would be hopeless.
        chosen.append(ids[counts.cumsum() - counts + generator.integers(np.where(counts > 24, 3, counts))])
        step = tables.step(chosen[-1])

    def play():
        step = tables.reset()
        for ids in chosen:
            step = tables.step(ids)  # An agent still holds one step while the next is written.
        return step

    return play


@pytest.mark.parametrize("rules", pn.Rules.presets())
def test_a_tables_step(versus, rules):
    play = replay(env.VectorEnv(TABLES, rules=rules, seed=1))
    versus(play, SHUFFLE, each=TABLES * STEPS, at_most=0.15, rounds=5)


def test_a_tables_step_among_three_rule_players(versus):
    tables = env.VectorEnv(TABLES, players=[None, *[RulePlayer()] * 3], rules="double-deck", seed=1)
    versus(replay(tables), SHUFFLE, each=TABLES * STEPS, rounds=3)


def test_a_tables_step_beside_skat(versus):
    """Skat's play is recorded too. Its steps of chance, which deal the cards, are timed but not counted."""
    game, rng = pytest.importorskip("pyspiel").load_game("skat"), random.Random(1)
    deals, steps = [], 0
    for _ in range(300):
        state, moves = game.new_initial_state(), []
        while not state.is_terminal():
            moves.append((state.is_chance_node(), rng.choice(state.legal_actions())))
            steps += not state.is_chance_node()
            state.apply_action(moves[-1][1])
        deals.append(moves)

    def play_skat():
        for moves in deals:
            state = game.new_initial_state()
            for by_chance, action in moves:
                if not by_chance:
                    state.observation_tensor()
                    state.legal_actions()
                state.apply_action(action)

    play = replay(env.VectorEnv(TABLES, rules="double-deck", seed=1))
    skat = Baseline("a step of OpenSpiel's skat", play_skat, steps)
    versus(play, skat, each=TABLES * STEPS, at_most=1 / 25, rounds=5)

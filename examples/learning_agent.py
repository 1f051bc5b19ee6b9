"""An agent learns single-deck pinochle from its scores alone, by REINFORCE with a linear policy.

    python examples/learning_agent.py [ROUNDS] [DEALS]

In each round, a pair of agents plays a deal against a pair of `RandomPlayer`s at each of 512 tables.
Then the agent is measured on new deals.
"""

import os
import sys

# The matrices are so small that more threads only slow their products down.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

import pinochle as pn
from pinochle.players import RandomPlayer, compare

RULES = pn.Rules.named("single-deck").replace(max_opening_bid=30, max_bid=40)  # Fewer bids, fewer actions.
FIELDS = "phase", "hand", "trump", "beating", "winning", "bidder"
LEARNING_RATE = 0.05


class Agent:
    def __init__(self, tables):
        self.tables = tables
        self.inputs = np.r_[tuple(tables.fields[name] for name in FIELDS)]
        self.weights = np.zeros((len(self.inputs), tables.action_count), np.float32)
        self.scale = np.zeros_like(self.weights)

    def scores(self, observation, legal):
        return np.where(legal, observation[..., self.inputs] @ self.weights, -np.inf)

    def train(self, rng):
        """Play a deal at every table, and favour the actions of those that went better than the rest."""
        step = self.tables.reset(seed=int(rng.integers(2**63)))
        playing, gain, turns = np.ones(len(self.tables), bool), 0, []
        while playing.any():
            scores = self.scores(step.observation, step.legal)
            chances = np.exp(scores - scores.max(axis=1, keepdims=True))
            chances /= chances.sum(axis=1, keepdims=True)
            ids = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)  # a draw with those chances
            chosen = ids[:, None] == np.arange(self.tables.action_count)
            turns.append((step.observation[:, self.inputs], (chosen - chances) * playing[:, None]))
            step = self.tables.step(ids)
            gain += step.gain[:, 0] * playing
            playing &= ~step.done
        advantage = (gain - gain.mean())[:, None]
        gradient = sum((seen * advantage).T @ slope for seen, slope in turns)
        self.scale = 0.9 * self.scale + 0.1 * gradient**2
        self.weights += LEARNING_RATE * gradient / (np.sqrt(self.scale) + 1e-6)
        return gain.mean()

    def act(self, view):
        """This makes it a player like any other."""
        return self.tables.action(self.scores(*self.tables.observe(view)).argmax())


def learn(rounds=30, deals=200):
    players = [None, RandomPlayer(), None, RandomPlayer()]
    agent, rng = Agent(pn.env.VectorEnv(512, players=players, rules=RULES)), np.random.default_rng(1)
    for done in range(int(rounds)):
        gain = agent.train(rng)
        if done % 5 == 0:
            print(f"Round {done:3}: {gain:+5.1f} points a deal")
    gain = compare(agent, RandomPlayer(), deals=int(deals), rules=RULES, seed=1)
    print(f"Against RandomPlayer() on new deals: {gain:+.1f} points a deal")


if __name__ == "__main__":
    learn(*sys.argv[1:])

"""`batch` and `env` in a user's typed program. NumPy's own type for an array has Any for its shape."""
# mypy: disallow-any-expr=False

from importlib.util import find_spec
from typing import Any, assert_type

import numpy as np
from numpy.typing import NDArray

import pinochle as pn
from pinochle import batch, env

dealt = assert_type(batch.deal(10, seed=1), batch.Dealt)
assert_type((dealt.hands, dealt.widow), tuple[NDArray[np.uint32], NDArray[np.uint32]])
packed = assert_type(batch.pack(["AS KS QS", pn.Hand("QS JD")]), NDArray[np.uint32])
copies = assert_type(batch.counts(packed), NDArray[np.uint8])
assert_type(batch.pack(copies), NDArray[np.uint32])
assert_type(batch.pack(batch.unpack(dealt.hands)), NDArray[np.uint32])
hand = batch.unpack(packed[0])
assert isinstance(hand, pn.Hand)
assert_type(hand, pn.Hand)

points = assert_type(batch.meld_points(packed, "S"), NDArray[np.int32])
assert_type(batch.meld_points(packed, [pn.Suit.HEARTS, None], out=points), NDArray[np.int32])
assert_type(batch.meld_points(packed, np.array([0, -1])), NDArray[np.int32])
assert_type(batch.meld_points_by_trump(packed), NDArray[np.int32])
assert_type(batch.trick_winners([[9, 11, 1]], "S"), NDArray[np.int32])
assert_type(batch.play(10, seed=1), NDArray[np.void])
rows = assert_type(batch.play(hands=dealt.hands, widow=dealt.widow, seed=1), NDArray[np.void])
assert_type(batch.columns(rows), dict[str, NDArray[Any]])
table = assert_type(batch.hand_strength(dealt.hands[:2, 0], samples=10, seed=1), batch.StrengthTable)
assert_type((table.total, table.error), tuple[NDArray[np.float64], NDArray[np.float64]])

tables = env.VectorEnv(4, players=[None, pn.players.RulePlayer(), None], rules="cutthroat", seed=1)
step = assert_type(tables.step(tables.reset().legal.argmax(axis=1)), env.Step)
assert_type((step.observation, step.legal), tuple[NDArray[np.uint8], NDArray[np.bool_]])
assert_type(tables.action(tables.action_id("play AS")), pn.Action)
if find_spec("pettingzoo"):
    env.pettingzoo(rules="cutthroat", seed=1).reset()

"""Count the draws that meet a condition.

Cards that the condition does not tell apart make a pile, and the draw is decided a pile at a time. After each
pile, only the part of the condition that is still open matters, so draws that leave the same part are counted
together. Their counts by the number of cards drawn are a series, as `Draw.count_bits` describes.
"""

from __future__ import annotations

from collections import defaultdict
from math import comb

from ._circuits import FALSE, TRUE, Remainders
from ._draws import Draw
from ._formulas import Formula
from ._wiring import Wiring


def count_meeting(draw: Draw, condition: Formula) -> int:
    """How many of the draw's `ways` leave the hand meeting the condition."""
    wiring = Wiring(condition, draw)
    circuit, piles = wiring.circuit, wiring.sizes
    bits, size, others = draw.count_bits, draw.size, len(draw.unseen)
    states, met = {wiring.gate(condition): 1}, 0
    for pile in range(len(piles) + 1):
        met += draw.completions(states.pop(TRUE, 0), others)
        states.pop(FALSE, None)
        if not states:
            break
        cards = piles[pile]
        circuit.budget.begin_table(len(states), len(piles) - pile)
        # Keep only the draws that are not too large, and that the remaining cards can still fill.
        others -= cards
        fewest = max(size - others, 0)
        kept = (1 << bits * (size + 1)) - (1 << bits * fewest)
        outcomes = [
            (Remainders(circuit, pile, drawn), comb(cards, drawn), bits * drawn)
            for drawn in range(min(cards, size) + 1)
        ]
        following: defaultdict[int, int] = defaultdict(int)
        for gate, ways in states.items():
            lowest, highest = ((ways & -ways).bit_length() - 1) // bits, (ways.bit_length() - 1) // bits
            for remainders, choices, shift in outcomes[max(fewest - highest, 0) : size - lowest + 1]:
                if (left := remainders[gate]) != FALSE:
                    following[left] += ways * choices << shift
        states = {gate: possible for gate, ways in following.items() if (possible := ways & kept)}
    return met

"""Holds the NEON kernel equal to the package's scalar one. The arguments are the command that runs neon.c."""

import random
import subprocess
import sys

import numpy as np
from generators import PRESETS, random_hand, random_rules, rich_hand

import pinochle as pn
from pinochle import _core

LANES, MAX_ROWS = 4, 64
TRUMP_BY_ROW, EVERY_TRUMP = 4, 5
TABLE_ROWS = ("run", "royal_marriage", "marriage", "pinochle", "aces", "kings", "queens", "jacks", "dix")


def nibbles(ranks, tally=15):
    return sum(tally << 4 * pn.Rank(letter).value for letter in ranks)


def table_and_deck(rules):
    """The bytes of a `pn_meld_table` and of the deck's word. Only the scalar kernel reads `by_tally`."""
    extras = [rules.run_extra * count for count in range(1, 5)]
    by_count = np.zeros((11, 8), np.int32)
    for row, values in enumerate(
        [*(rules.melds[name] for name in TABLE_ROWS), rules.roundhouse_bonus, extras]
    ):
        by_count[row, 1 : 1 + len(values)] = values
    fields = [
        nibbles(rules.run_cards),
        nibbles(rules.roundhouse),
        ("used", "shared", "counted").index(rules.run_marriage),
        rules.run_extra != 0,
        any(rules.roundhouse_bonus),
        nibbles("ATKQJ9" if rules.nines else "ATKQJ", 2**rules.copies - 1),
    ]
    return by_count.tobytes() + bytes(11 * 16 * 4) + np.int32(fields).tobytes()


def cases(rng):
    """For each trump under each rule set: sound rows, and the same with one bit changed."""
    for rules in [*map(pn.Rules.named, PRESETS), *(random_rules(rng) for _ in range(400))]:
        sound = pn.batch.pack([rng.choice([rich_hand, random_hand])(rng, rules) for _ in range(MAX_ROWS)])
        for trump in range(-1, EVERY_TRUMP + 1):
            trumps = np.int8([rng.randint(-1, 3) for _ in range(MAX_ROWS)])
            changed = sound.copy()
            changed[rng.randrange(MAX_ROWS), rng.randrange(4)] ^= np.uint32(1 << rng.randrange(32))
            yield rules, sound, rng.randint(0, MAX_ROWS), trump, trumps
            yield rules, changed, MAX_ROWS, trump, trumps


def question(rules, hands, rows, trump, trumps):
    return table_and_deck(rules) + np.int32([rows, trump]).tobytes() + hands.tobytes() + trumps.tobytes()


def scalar_points(rules, hands, rows, trump, trumps):
    """The points of the rows that fill whole vectors, or None if one of them is malformed."""
    rows -= rows % LANES
    out = np.zeros((rows, 4 if trump == EVERY_TRUMP else 1), np.int32)
    trump = {TRUMP_BY_ROW: trumps[:rows], EVERY_TRUMP: None}.get(trump, trump)
    return out if _core.meld_rows(rules, hands[:rows], trump, out) < 0 else None


def main():
    assert pn.backend() == "portable"
    asked = list(cases(random.Random(1)))
    questions = b"".join(question(*case) for case in asked)
    output = subprocess.run(sys.argv[1:], input=questions, stdout=subprocess.PIPE, check=True).stdout
    answers = np.frombuffer(output, np.int32).reshape(-1, 1 + 4 * MAX_ROWS)
    scored = refused = 0
    for case, answer in zip(asked, answers, strict=True):
        expected = scalar_points(*case)
        if expected is None:
            assert answer[0] == 0, case
            refused += 1
        else:
            assert answer[0] == len(expected), case
            assert answer[1:].tolist() == [*expected.flat] + [0] * (4 * MAX_ROWS - expected.size), case
            scored += len(expected)
    assert scored
    assert refused
    print(f"the kernels agree on {scored:,} rows, and on {refused:,} arrays with a malformed row")


main()

"""The cards of a seed: SplitMix64 seeds xoshiro256++, which drives a Fisher-Yates shuffle."""

import itertools
import math

from .cards import deck, in_order

WORD = 2**64
SWAPS_A_WORD = 8


def splitmix64(state, index):
    """Output number `index` of the generator that starts in `state`."""
    mixed = (state + (index + 1) * 0x9E3779B97F4A7C15) % WORD
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % WORD
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % WORD
    return mixed ^ mixed >> 31


def rotated(word, places):
    return (word << places | word >> 64 - places) % WORD


def xoshiro256pp(state):
    a, b, c, d = state
    while True:
        yield (rotated((a + d) % WORD, 23) + a) % WORD
        a, b, c, d = a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17) % WORD, rotated(b ^ d, 45)


def roll(words, sizes):
    """A fair number below each size: the digits of one fair number below their product."""
    outcomes = math.prod(sizes)
    word = next(word for word in words if word * outcomes % WORD >= WORD % outcomes)
    number, digits = word * outcomes // WORD, []
    for size in reversed(sizes):
        number, digit = divmod(number, size)
        digits.insert(0, digit)
    return digits


def deal(seed, number, options):
    """The hands of a seed's deal of that number, and the rest: the widow, or the stock from the top."""
    key = splitmix64(seed, 0)
    words = xoshiro256pp([splitmix64(key, 4 * number + word) for word in range(4)])
    cards = deck(options)
    for largest in range(len(cards), 0, -SWAPS_A_WORD):
        sizes = range(largest, 0, -1)[:SWAPS_A_WORD]
        for size, place in zip(sizes, roll(words, sizes), strict=True):
            cards[place], cards[size - 1] = cards[size - 1], cards[place]

    hand_size = (len(cards) - options["widow"] - options["stock"]) // options["players"]
    shuffled = iter(cards)
    hands = [in_order(itertools.islice(shuffled, hand_size)) for _ in range(options["players"])]
    return hands, list(shuffled) if options["stock"] else in_order(shuffled)

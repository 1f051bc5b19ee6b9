"""Meld, found by counting cards."""

from collections import Counter
from typing import NamedTuple

from .cards import SUITS, in_order

AROUNDS = {"aces": "A", "kings": "K", "queens": "Q", "jacks": "J"}


class Meld(NamedTuple):
    name: str
    count: int
    points: int
    cards: list


def times_held(held, cards):
    return min(held[card] for card in cards)


def from_table(name, count, cards, options):
    points = options["melds"][name][count - 1] if count else 0
    return Meld(name, count, points, cards * count)


def simple(name, cards, held, options):
    return from_table(name, times_held(held, cards), cards, options)


def run_of(held, trump, options):
    return simple("run", [rank + trump for rank in options["run_cards"]], held, options)


def trump_melds(held, trump, options):
    run = run_of(held, trump, options)
    dix = simple("dix", ["9" + trump], held, options)
    couple = ["K" + trump, "Q" + trump]

    if run.count and options["run_extra"]:
        spare = [card for card in couple for _ in range(held[card] - run.count)]
        return [run, Meld("run_extra", len(spare), len(spare) * options["run_extra"], spare), dix]

    couples = times_held(held, couple)
    royal = {
        "used": couples - run.count,
        "shared": couples if couples > run.count else 0,
        "counted": couples,
    }[options["run_marriage"]]
    return [run, from_table("royal_marriage", royal, couple, options), dix]


def arounds_and_roundhouse(held, options):
    arounds = [simple(name, [rank + suit for suit in SUITS], held, options) for name, rank in AROUNDS.items()]
    cards = [rank + suit for rank in options["roundhouse"] for suit in SUITS]
    count = times_held(held, cards)
    # Only a rule set with a stock may have a row that is too short.
    bonus = options["roundhouse_bonus"][count - 1] if 0 < count <= len(options["roundhouse_bonus"]) else 0

    if set(options["roundhouse"]) == set("AKQJ") and all(around.count == 1 for around in arounds):
        return [Meld("roundhouse", 1, sum(around.points for around in arounds) + bonus, cards)]
    return [*arounds, Meld("roundhouse", count, bonus, cards * count)]


def melds(hand, trump, options):
    """Every meld of the hand that is worth something."""
    held = Counter(hand)
    found = trump_melds(held, trump, options) if trump else []
    found += [simple("marriage", ["K" + suit, "Q" + suit], held, options) for suit in SUITS if suit != trump]
    found += [simple("pinochle", ["QS", "JD"], held, options)]
    found += arounds_and_roundhouse(held, options)
    return [meld._replace(cards=in_order(meld.cards)) for meld in found if meld.points]


def meld_points(hand, trump, options):
    return sum(meld.points for meld in melds(hand, trump, options))


def laid_down(hand, trump, options):
    """The cards that show every meld. One card serves several melds, except beside a run."""
    table = Counter()
    for meld in melds(hand, trump, options):
        needed = Counter(meld.cards)
        if meld.name == "run_extra":
            needed += Counter(run_of(Counter(hand), trump, options).cards)
        elif meld.name == "royal_marriage" and options["run_marriage"] == "used":
            run = run_of(Counter(hand), trump, options)
            needed += Counter(run.cards if run.points else [])
        elif meld.name == "roundhouse" and not options["roundhouse_bonus"][meld.count - 1]:
            # Without a bonus it only stands for its arounds, and some of those may be worth nothing.
            ranks = [rank for name, rank in AROUNDS.items() if options["melds"][name][0]]
            needed = Counter(card for card in meld.cards if card[0] in ranks)
        table |= needed
    return in_order(table.elements())

"""What a hand is worth as the bidder's, by playing it out against random deals of the other cards."""

from __future__ import annotations

import math
from collections.abc import Mapping
from concurrent.futures import Executor
from functools import partial

from ... import _core
from ..._cards.suits import Suit
from ..._cards.types import HandLike
from ..._core import Hand
from ..._parallel.progress import ProgressLike
from ..._parallel.runner import Halt, Runner, familiar
from ..._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from ..._simulation.lineup import COMPILED_DEALS
from ..._support.checks import MAX_TRIALS, checked_number, resolve_seed, whole
from ..._support.errors import PinochleError, RulesError, quote
from ..._support.frozen import FrozenMap
from .results import BySuit, Strength, SuitStrength, suit_strength

DEFAULT_SAMPLES = 20_000

# Toward an error target. The first look is large enough to have met the rare, large melds.
FIRST_LOOK = 4096
MOST_GROWTH = 16
MOST_SAMPLES = 10**9


def hand_strength(
    hand: HandLike,
    samples: int | None = None,
    *,
    error: float | None = None,
    known: Mapping[int, HandLike] | None = None,
    widow: HandLike | None = None,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: ProgressLike = True,
) -> Strength:
    """Give the hand the contract in seat 0, and play it out among `RulePlayer`s with each suit as trump.

    It takes so many `samples` (20,000 by default), or else as many as bring the standard `error` of every
    suit's total down to that. `known` maps other seats to cards that they were dealt, and `widow` is cards
    known to lie in it. The others' bids are not taken into account.
    """
    rules, key = resolve_rules(rules), resolve_seed(seed)
    cards = _checked_cards(hand, {} if known is None else known, "" if widow is None else widow, rules)
    goal, error = _checked_effort(samples, error)
    task, counts, done = partial(_count, rules, cards, key), _core.Counts(), 0
    expected = goal
    with Runner("Sampling", threads, executor, progress) as runner:
        while done < goal:
            runner.run(task, range(done, goal), counts.merge, least=COMPILED_DEALS // 4, expected=expected)
            figures, done = _core.sample_figures(counts), goal
            suits = {suit: suit_strength(suit, figures[suit], rules) for suit in Suit}
            if error is not None:
                expected = _samples_needed(max(each.total.error for each in suits.values()), done, error)
                goal = min(expected, MOST_GROWTH * done)
    return Strength(
        hand=cards[0],
        samples=done,
        suits=BySuit(suits),
        best=max(suits.values(), key=SuitStrength._rank),
        after_widow=suit_strength(None, figures[-1], rules) if any(figures[-1]) else None,
        known=FrozenMap({seat: held for seat, held in enumerate(cards[:-1]) if seat and held}),
        widow=cards[-1],
        rules=rules,
        seed=key,
    )


def _count(rules: Rules, cards: tuple[Hand, ...], seed: int, samples: range, halt: Halt) -> _core.Counts:
    return _core.count_samples(familiar(rules), cards, seed, samples.start, len(samples))


def _samples_needed(error: float, done: int, target: float) -> int:
    """It rests on the figures of the first `done` samples alone, so every machine stops at the same place."""
    if error <= target:
        return done
    needed = done * (error / target) * (error / target)
    if needed > MOST_SAMPLES:
        least = error * math.sqrt(done / MOST_SAMPLES)
        raise PinochleError(
            f"error = {target:g} is too small to reach: {MOST_SAMPLES:,} samples would give about "
            f"{least:.1g}. Ask for a larger error, or for a number of samples"
        )
    # A little over, so that one more look is usually the last.
    return math.ceil(1.03 * needed)


def _checked_effort(samples: int | None, error: float | None) -> tuple[int, float | None]:
    """The samples to start with, and the error to go on to."""
    if error is None:
        return DEFAULT_SAMPLES if samples is None else whole("samples", samples, 1, MAX_TRIALS), None
    if samples is not None:
        raise PinochleError(f"give samples or error, not both; got {quote(samples)} and {quote(error)}")
    target = checked_number("error", error)
    if not 0 < target < math.inf:
        raise PinochleError(f"error must be a number of points above 0, such as 0.05, got {quote(error)}")
    return FIRST_LOOK, target


def _checked_cards(
    hand: HandLike, known: Mapping[int, HandLike], widow: HandLike, rules: Rules
) -> tuple[Hand, ...]:
    """The cards known of each seat, and then of the widow."""
    cards = [_core.hand_in_deck(hand, rules)] + [Hand()] * rules.players
    if len(cards[0]) != rules.hand_size:
        raise RulesError(_wrong_size(cards[0], rules))
    if not isinstance(known, Mapping):
        raise TypeError(f"known must map seats to cards, as in {{2: 'AH'}}, got {quote(known)}")
    places = [
        (whole("a seat in known (the hand is seat 0)", seat, 1, rules.players - 1, RulesError), held)
        for seat, held in known.items()
    ]
    unseen = _core.whole_deck(rules) - cards[0]
    for place, text in [*places, (rules.players, widow)]:
        is_widow = place == rules.players
        name, room = ("the widow", rules.widow) if is_widow else (f"seat {place}", rules.hand_size)
        held = cards[place] = _core.hand_in_deck(text, rules)
        if len(held) > room:
            size = f"{name} has only {room} cards" if room else f"the {rules.name} rules have no widow"
            raise RulesError(f"{size}, got {len(held)}: {held}")
        for card in held:
            if held.count(card) > unseen.count(card):
                copies = rules.copies - unseen.count(card) + held.count(card)
                raise RulesError(
                    f"{name} cannot hold {held}: with the other known cards that makes {copies} copies of "
                    f"{card}, but the {rules.name} deck has only {rules.copies}"
                )
        unseen -= held
    return tuple(cards)


def _wrong_size(hand: Hand, rules: Rules) -> str:
    cause = f"a {rules.name} hand has {rules.hand_size} cards, got {len(hand)}: {quote(str(hand))}"
    if rules.widow and len(hand) == rules.hand_size + rules.widow:
        return f"{cause}; give the widow's {rules.widow} cards apart, as `widow` (--widow)"
    for name in Rules.presets():
        if Rules.named(name).hand_size == len(hand) and hand in _core.whole_deck(name):
            return f"{cause}; the {name!r} rules deal {len(hand)}"
    return cause

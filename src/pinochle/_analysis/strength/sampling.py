"""What a hand is worth as the bidder's, by playing it out against sampled deals of the other cards."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from functools import partial

from ..._cards.suits import Suit
from ..._cards.types import HandLike
from ..._core import Counts, count_samples, sample_figures
from ..._game.deal import View
from ..._players.builtin import Player
from ..._players.lookahead import MAX_EFFORT
from ..._players.reading import Knowledge
from ..._players.run_setup import RunSetup
from ..._players.seating import kinds_of
from ..._ruleset import DEFAULT_RULES, RulesLike
from ..._ruleset.bids import allows_meld_bids
from ..._runs.progress import ProgressLike
from ..._runs.runner import Runner
from ..._support.checks import MAX_TRIALS, checked_number, whole
from ..._support.errors import PinochleError, quote
from ..._support.frozen import FrozenMap
from ..advice.advise import DEFAULT_EFFORT
from .bidding import Bidding, model_of
from .question import checked_question, judge_among, lineup_for
from .refereed import count_refereed
from .results import BySuit, Strength
from .suits import SuitStrength, suit_strength

DEFAULT_SAMPLES = 20_000

# By default, after so many samples it stops the suits that cannot be the one to name.
LOOKS_AT_SUITS = (1024, 4096)
_CLEARLY_BEHIND = 4  # standard errors

# A run with `error=` grows in rounds. The first is large enough to have met the rare, large melds.
FIRST_LOOK = 4096
MOST_GROWTH = 16
MOST_SAMPLES = 10**9

_LEAST_EFFORT = 5000  # With less, a limit would be mostly luck.

# A few milliseconds of work for the core.
SAMPLES_A_TASK = 512


def hand_strength(
    hand: HandLike | View,
    samples: int | None = None,
    *,
    error: float | None = None,
    known: Mapping[int, HandLike] | None = None,
    known_meld: Mapping[int, int] | None = None,
    widow: HandLike | None = None,
    players: Player | Iterable[Player] | None = None,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: ProgressLike = True,
) -> Strength:
    """Give the hand the contract, and play it out with each suit as trump.

    Args:
        hand: A hand as it was dealt, which sits in seat 0. Or a `View` in the auction or naming trump: its
            seat gets the contract, and the unseen cards are drawn in keeping with the bids.
        samples: Deals to play in each suit. By default 20,000, but a suit stops once it cannot be the one to
            name, and so has a larger error.
        error: In place of `samples`: go on until the standard error of every suit's total is this small.
        known: Cards that other seats were dealt, by seat.
        known_meld: The meld that other seats hold at least, with no trump, by seat.
        widow: Cards known to lie in the widow.
        players: The model of the table: one for all seats, or one for each. By default
            `LearnedPlayer(quick=True)`.
        rules: The rule set. A view has its own.

    `seed`, `threads`, `executor` and `progress` are as for `simulate`.

    >>> strength = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 1000, seed=1)
    >>> strength.best.trump, strength.best.chance(50) > 0.9, strength.limit > 60
    (Suit.SPADES, True, True)
    """
    view, cards, melds = checked_question(hand, known, known_meld, widow, rules)
    rules, setup = view.rules, lineup_for(players, view.rules, seed)
    judge = judge_among(setup)
    knowledge = Knowledge.of(view, model_of(judge), cards, melds)
    goal, error = _checked_effort(samples, error)
    counts, done, expected, playing = Counts(), 0, goal, list(Suit)
    looks = [*LOOKS_AT_SUITS] if samples is None and error is None else []
    with Runner("Sampling", threads, executor, progress) as runner:
        while done < goal:
            trials = range(done, looks.pop(0) if looks else goal)
            runner.run(
                partial(_count, setup, knowledge, playing),
                trials,
                counts.merge,
                least=SAMPLES_A_TASK if setup.models() else 1,
                threadsafe=setup.threadsafe,
                expected=expected,
            )
            figures, done = sample_figures(counts), trials.stop
            bidding = Bidding(knowledge, judge, _effort_for(done), setup.seed, threads)
            suits = {suit: suit_strength(suit, figures[suit], rules, bidding) for suit in Suit}
            if error is not None:
                expected = _samples_needed(max(each.total.error for each in suits.values()), done, error)
                goal = min(expected, MOST_GROWTH * done)
            else:
                best = max(suits.values(), key=SuitStrength._rank)
                playing = [suit for suit in playing if not _is_outclassed(suits[suit], best)]
    after_widow = suit_strength(None, figures[-1], rules, bidding) if any(figures[-1]) else None
    return Strength(
        hand=view.hand,
        samples=done,
        suits=BySuit(suits),
        best=max(suits.values(), key=SuitStrength._rank),
        after_widow=after_widow,
        known=FrozenMap({seat: held for seat, held in cards.items() if seat is not None and held}),
        widow=cards.get(None) or view.widow,
        players=kinds_of(setup.players),
        meld_bids=allows_meld_bids(rules)
        and (rules.has_meld_bids if judge.signals is None else judge.signals),
        rules=rules,
        seed=setup.seed,
        _bidding=bidding,
    )


def _count(setup: RunSetup, knowledge: Knowledge, suits: list[Suit], samples: range) -> Counts:
    inference = knowledge.inference(model_of(judge_among(setup)))
    if seating := setup.seating(plays_on=True):
        mask = sum(1 << suit.value for suit in suits)
        return count_samples(inference, seating, setup.seed, samples.start, len(samples), mask)
    return count_refereed(setup, knowledge.view, inference, suits, samples)


def _effort_for(samples: int) -> int:
    """The effort of the auction's valuation. The default samples give that of `hint`."""
    return min(max(DEFAULT_EFFORT * samples // DEFAULT_SAMPLES, _LEAST_EFFORT), MAX_EFFORT)


def _is_outclassed(suit: SuitStrength, best: SuitStrength) -> bool:
    """Whether the suit is clearly behind the best one in its mean total, and no safer.

    A mean may owe its lead to a rare large meld, which does little for a bid.
    """
    if best.nameable and not suit.nameable:
        return True
    weight = suit.nameable_chance / best.nameable_chance if best.nameable else 1
    gap = best.total.mean - weight * suit.total.mean
    is_safer = (suit.safe_bid() or 0) > (best.safe_bid() or 0)
    return gap > _CLEARLY_BEHIND * math.hypot(best.total.error, suit.total.error) and not is_safer


def _samples_needed(error: float, done: int, target: float) -> int:
    """The samples that would bring `error` down to `target`.

    It rests on the first `done` samples alone, so every machine stops at the same place.
    """
    if error <= target:
        return done
    needed = done * (error / target) * (error / target)
    if needed > MOST_SAMPLES:
        least = error * math.sqrt(done / MOST_SAMPLES)
        raise PinochleError(
            f"error = {target:g} is too small to reach: {MOST_SAMPLES:,} samples would give about "
            f"{least:.1g}. Ask for a larger error, or for a number of samples",
            code="too_large",
            field="error",
        )
    # Aim 3% over, so that the next round is usually the last.
    return math.ceil(1.03 * needed)


def _checked_effort(samples: int | None, error: float | None) -> tuple[int, float | None]:
    """The samples to start with, and the error to go on to."""
    if error is None:
        return DEFAULT_SAMPLES if samples is None else whole("samples", samples, 1, MAX_TRIALS), None
    if samples is not None:
        why = f"give samples or error, not both; got {quote(samples)} and {quote(error)}"
        raise PinochleError(why, code="contradiction", field="error")
    target = checked_number("error", error)
    if not 0 < target < math.inf:
        why = f"error must be a number of points above 0, such as 0.05, got {quote(error)}"
        raise PinochleError(why, code="out_of_range", field="error")
    return FIRST_LOOK, target

"""`pinochle strength --file`: a few figures of each hand's strength, added to its row."""

from __future__ import annotations

import argparse
import itertools
import math
import sys
from collections.abc import Callable, Sequence
from functools import partial

from .. import Hand, Rules, Strength, Suit, SuitStrength, batch, hand_strength
from .._support.checks import resolve_seed
from .._support.errors import PinochleError
from ..players import Player
from .hand_files import Figures, print_file
from .streams import warn
from .workers import executor_from

# Rows are printed in small batches, so that the first results appear soon.
_ROWS_AT_ONCE = 20


def rate_file(
    args: argparse.Namespace, rules: Rules, players: Player | list[Player], bids: Sequence[int], output: str
) -> bool:
    """Returns whether every row was rated."""
    for option in ("bids", "known", "known_meld", "widow", "plot"):
        if getattr(args, option) not in (None, []):
            raise PinochleError(f"--file cannot be combined with --{option.replace('_', '-')}")
    if args.error is not None and (args.samples is not None or not 0 < args.error < math.inf):
        raise PinochleError(f"--error takes a number above 0, in place of --samples; got {args.error:g}")
    if args.trump is not None:
        Suit(args.trump)
    options = {"players": players, "rules": rules, "seed": resolve_seed(args.seed), "threads": args.threads}
    # Rating no hands checks the other arguments, so that a bad one is reported once and not on every row.
    batch.hand_strength([], 1 if args.samples is None else args.samples, **options)
    with executor_from(args) as executor:
        rate = partial(
            hand_strength,
            samples=args.samples,
            error=args.error,
            executor=executor,
            progress=False,
            **options,
        )
        if args.samples is None and args.error is None:
            warn("note: each hand gets thousands of samples; for a long file, ask for fewer: --samples 100")
        return _print_ratings(
            args, output, _counted(rate) if sys.stderr.isatty() else rate, sorted(set(bids))
        )


def _print_ratings(
    args: argparse.Namespace, output: str, rate: Callable[..., Strength], bids: Sequence[int]
) -> bool:
    def figures(suit: SuitStrength) -> Figures:
        error = round(suit.total.error, 2) if suit.total.samples > 1 else None
        chances = (round(suit.chance(bid), 4) for bid in bids)
        return round(suit.total.mean, 2), error, suit.safe_bid(args.chance), suit.limit, *chances

    def with_trump(hand: Hand, trump: Suit | None) -> Figures:
        if trump is None:
            raise PinochleError("a contract needs a suit as trump, and this row has none")
        strength = rate(hand)
        if strength[trump].total.samples < strength.samples:  # It was stopped as not worth naming.
            strength = rate(hand, samples=strength.samples)
        return figures(strength[trump])

    def with_best_trump(hand: Hand) -> tuple[Suit, Figures]:
        best = rate(hand).best
        assert best.trump is not None
        return best.trump, figures(best)

    headings = ["total", "error", "safe_bid", "limit", *(f"chance_{bid}" for bid in bids)]
    return print_file(args, output, headings, with_trump, with_best_trump, _ROWS_AT_ONCE)


def _counted(rate: Callable[..., Strength]) -> Callable[..., Strength]:
    """Shows which hand is being rated. The line is wiped after each, so that it never mixes with the rows."""
    numbers = itertools.count(1)

    def rate_and_show(hand: Hand, **options: int) -> Strength:
        line = f"Rating hand {next(numbers):,}"
        print(line, end="\r", file=sys.stderr, flush=True)
        try:
            return rate(hand, **options)
        finally:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)

    return rate_and_show

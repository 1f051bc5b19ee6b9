"""Score a hand's meld, some melds by name, or a file with a hand in each row.

examples:
  pinochle meld AS TS KS QS JS KH QH JD --trump S
  pinochle meld "♠ A K Q  ♥ K Q  ♦ J J" --rules double-deck
  pinochle meld run, double pinochle, marriage in hearts --trump S
  pinochle meld --file hands.csv --format csv > scored.csv
"""

from __future__ import annotations

import argparse
import sys

from .. import Hand, MeldScore, NotationError, Rules, Suit, meld_points, score_meld
from .._support.errors import PinochleError
from .._support.files import write_atomically
from .._support.wording import counted
from .options import (
    add_file_of_hands,
    add_hand,
    check_no_file_options,
    file_format,
    file_name,
    hand_from,
    rules_from,
)
from .streams import print_json

_SUITS = tuple(Suit)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_hand(parser, required=False)
    parser.add_argument("-t", "--trump", metavar="SUIT", help="S, H, D, C or none (default: try each suit)")
    parser.add_argument(
        "--svg",
        type=file_name,
        metavar="FILE",
        help="also save the meld as a picture, or - to print only that",
    )
    add_file_of_hands(parser)


def run(args: argparse.Namespace) -> int:
    rules = rules_from(args)
    if args.file is not None:
        return _run_file(args, rules)
    if not args.hand:
        raise PinochleError("give a hand, as in 'pinochle meld AS KS QS --trump S', or --file FILE")
    check_no_file_options(args)
    hand = _cards(args, rules)
    trumps = _SUITS if args.trump is None else (args.trump,)
    scores = [score_meld(hand, trump, rules=rules) for trump in trumps]
    best = max(scores, key=lambda score: score.total)
    if args.svg == "-":
        if args.json:
            raise PinochleError("--svg - and --json would both print; save the picture in a file")
        sys.stdout.write(best.svg())
        return 0
    if args.svg is not None:
        write_atomically(args.svg, best.svg())
    if not args.json:
        _show(hand, scores, best, rules)
    elif args.trump is None:
        print_json({str(score.trump): score.to_dict() for score in scores})
    else:
        print_json(best.to_dict())
    return 0


def _cards(args: argparse.Namespace, rules: Rules) -> Hand:
    try:
        return hand_from(args)
    except NotationError:
        from .. import read_melds

        return read_melds(" ".join(args.hand), args.trump, rules=rules)


def _run_file(args: argparse.Namespace, rules: Rules) -> int:
    from . import BAD_INPUT
    from .hand_files import print_file

    if args.svg is not None:
        raise PinochleError("--file cannot be combined with --svg")

    def with_trump(hand: Hand, trump: Suit | None) -> tuple[int]:
        return (meld_points(hand, trump, rules=rules),)

    def with_best_trump(hand: Hand) -> tuple[Suit, tuple[int]]:
        best, most = _SUITS[0], -1
        for suit in _SUITS:
            if (total := meld_points(hand, suit, rules=rules)) > most:
                best, most = suit, total
        return best, (most,)

    return 0 if print_file(args, file_format(args), ["total"], with_trump, with_best_trump) else BAD_INPUT


def _show(hand: Hand, scores: list[MeldScore], best: MeldScore, rules: Rules) -> None:
    """One table, with a column of points for each trump that was tried."""
    from rich.text import Text

    from .terminal import cards_text, console, hand_text, show_facts, suit_text, table

    rows: dict[tuple[str, Hand], list[str]] = {}
    for column, score in enumerate(scores):
        for meld in score.melds:
            key = (meld.title, meld.cards)
            rows.setdefault(key, [""] * len(scores))[column] = str(meld.points)
    melds = table("Meld", "Cards")
    for score in scores:
        melds.add_column(suit_text(score.trump) if len(scores) > 1 else "Points", justify="right")
    for (title, cards), points in rows.items():
        melds.add_row(title, cards_text(cards), *points)
    if not rows:
        melds.add_row("No meld")
    melds.add_row("Total", "", *(str(score.total) for score in scores), style="bold")

    out, held = console(), Text.assemble(hand_text(hand), (f"  ({counted(len(hand), 'card')})", "dim"))
    leaders = Text(" or ").join(
        suit_text(score.trump, name=True) for score in scores if score.total == best.total
    )
    trump = {} if len(scores) > 1 else {"trump": leaders if best.trump is not None else Text("none")}
    show_facts(out, hand=held, rules=rules.name, **trump)
    out.print(melds)
    if any(score.total < best.total for score in scores):
        out.print(
            Text.assemble("\nThe most meld is ", (str(best.total), "bold"), ", with ", leaders, " as trump.")
        )
    if rules.stock:
        out.print("\nThis is the hand as it stands. With a stock, each meld needs a trick won for it.")

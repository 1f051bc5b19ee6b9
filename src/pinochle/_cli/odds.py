"""Count the exact odds of each total of meld, or of the cards that you need.

Cards are drawn from the rest of the deck: by default, as many as fill the hand.

examples:
  pinochle odds --rules single-deck
  pinochle odds AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC --trump S --draw 5
  pinochle odds --need QS JD
  pinochle odds AS AD AC QS JD JD --draw 5 --need "AS AH AD AC" "QS QS JD JD"
"""

from __future__ import annotations

import argparse
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate

from rich.text import Text

from .. import Hand, Suit, odds
from .._analysis.odds.draws import Draw, resolve_draw, resolve_trumps
from .._support.errors import NotationError, PinochleError
from .charts import bar
from .options import add_hand, hand_from, rules_from
from .streams import print_json
from .terminal import cards_text, console, hand_text, suit_text, table, user_text

_RARE = Fraction(1, 1000)
_BAR_WIDTH = 24


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_hand(parser, required=False, help="the cards already held, if any")
    parser.add_argument(
        "-t", "--trump", metavar="SUIT", help="S, H, D, C, none, or best after the draw (default: best)"
    )
    parser.add_argument(
        "--draw", metavar="N", type=int, help="cards that join the hand (default: as many as fill it)"
    )
    parser.add_argument(
        "--need",
        metavar="CARDS",
        nargs="+",
        action="append",
        help="the chance of holding these cards; for any of several sets, quote each or repeat --need",
    )
    parser.add_argument("--all", action="store_true", help="give even the rarest totals a row each")


def run(args: argparse.Namespace) -> int:
    draw = resolve_draw(hand_from(args), args.draw, rules_from(args))
    if args.need is None:
        _run_meld(args, draw)
    elif args.trump is not None or args.all:
        raise PinochleError("--trump and --all are for the table of meld, and do not go with --need")
    else:
        _run_need(args, draw)
    if not args.json and args.draw is None and not draw.size:
        example = f"--draw {draw.rules.widow} for the widow" if draw.rules.widow else "--draw N to draw more"
        console().print(f"\nThe hand is full, so nothing was drawn. Add {example}.")
    return 0


def _run_meld(args: argparse.Namespace, draw: Draw) -> None:
    trump = "best" if args.trump is None else args.trump
    trumps = resolve_trumps(trump)
    exactly = odds.meld_distribution(trump, hand=draw.hand, draw=draw.size, rules=draw.rules)
    at_least = dict(zip(reversed(exactly), accumulate(reversed(exactly.values())), strict=True))
    mean = sum((points * chance for points, chance in exactly.items()), Fraction())
    if args.json:
        rows = [
            {"points": points, **_both("chance", chance), **_both("at_least", at_least[points])}
            for points, chance in exactly.items()
        ]
        name = "best" if len(trumps) > 1 else str(trumps[0]) if trumps else None
        print_json({**_question(draw), "trump": name, **_both("mean", mean), "distribution": rows})
        return

    shown = {str(points): (chance, at_least[points]) for points, chance in exactly.items()}
    rare = [] if args.all else [points for points in exactly if at_least[points] < _RARE]
    if len(rare) > 1:
        shown = dict(list(shown.items())[: -len(rare)])
        shown[f"{rare[0]}+"] = at_least[rare[0]], at_least[rare[0]]
    numbers = ("Meld", "Exactly", "At least", "1 in")
    melds, tallest = table(*numbers, "", numbers=numbers), max(exactly.values())
    for label, (chance, or_more) in shown.items():
        share = bar(round(_BAR_WIDTH * chance / tallest))
        melds.add_row(label, _percent(chance), _percent(or_more), _one_in(or_more), share)

    out = console()
    out.print(_heading(draw))
    out.print(Text.assemble("Trump  ", _trump_text(trumps), "\n"))
    out.print(melds)
    out.print(Text.assemble("\nThe mean is ", (f"{float(mean):,.2f}", "bold"), "."))
    if len(rare) > 1:
        out.print(f"The last row joins {len(rare):,} totals, up to {rare[-1]}; --all lists them.")


def _run_need(args: argparse.Namespace, draw: Draw) -> None:
    sets = [cards for words in args.need for cards in _read_sets(words)]
    if not all(sets):
        raise PinochleError("--need takes at least one card in each set, as in --need QS JD")
    chance = odds.chance(*sets, hand=draw.hand, draw=draw.size, rules=draw.rules)
    if args.json:
        print_json({**_question(draw), "sets": list(map(str, sets)), **_both("chance", chance)})
        return
    out = console()
    out.print(_heading(draw))
    out.print(Text.assemble("Need   ", Text("\n  or   ").join(map(cards_text, sets)), "\n"))
    if 0 < chance < 1:
        ending = f", or 1 in {_one_in(chance)}.\nExactly: {chance}"
    else:
        ending = ": it is certain." if chance else ": it cannot happen."
    out.print(Text.assemble("The chance is ", (_percent(chance), "bold"), ending))


def _read_sets(words: list[str]) -> list[Hand]:
    """Loose cards make one set, as they make one hand. Quoted groups of cards are a set each."""
    try:
        sets = [Hand(word) for word in words]
    except NotationError:  # a word such as "♠" has a meaning only beside the next
        sets = []
    return sets if any(len(cards) > 1 for cards in sets) else [Hand(" ".join(words))]


def _question(draw: Draw) -> dict[str, object]:
    return {"hand": str(draw.hand), "draw": draw.size, "rules": draw.rules.name}


def _both(key: str, value: Fraction) -> dict[str, object]:
    """JSON has no fractions, so the exact one goes beside the float as text."""
    return {key: float(value), f"{key}_exact": str(value)}


def _heading(draw: Draw) -> Text:
    lines = [
        Text.assemble("Hand   ", hand_text(draw.hand) if draw.hand else "no cards yet"),
        Text(f"Draw   {draw.size} of {len(draw.unseen)} unseen"),
        Text.assemble("Rules  ", user_text(draw.rules.name)),
    ]
    return Text("\n").join(lines)


def _trump_text(trumps: tuple[Suit, ...]) -> Text:
    if len(trumps) > 1:
        return Text("the suit that melds most after the draw")
    return suit_text(trumps[0], name=True) if trumps else Text("none")


def _percent(chance: Fraction) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    if chance.denominator == 1:
        return f"{100 * chance}%"
    if chance < Fraction(1, 1000):
        return f"{Decimal(f'{float(100 * chance):.1e}'):f}%"
    return ">99.99%" if chance > Fraction(9999, 10000) else f"{float(chance):.2%}"


def _one_in(chance: Fraction) -> str:
    times = 1 / chance
    return (
        f"{round(times):,}" if times >= 100 or times.denominator == 1 else f"{float(times):#.3g}".rstrip(".")
    )

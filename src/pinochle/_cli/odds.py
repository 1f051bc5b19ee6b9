"""Count the exact odds of meld, of what you need, or of how a suit splits.

Cards are drawn from the rest of the deck: by default, as many as fill the hand.

examples:
  pinochle odds --rules single-deck
  pinochle odds AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC --trump S --draw 5
  pinochle odds --need QS JD
  pinochle odds AS AD AC QS JD JD --draw 5 --need "aces around" "a run"
  pinochle odds --need exactly 4 hearts
  pinochle odds --need "5 or more nines and no aces" --rules single-deck
  pinochle odds --need "(6+ spades or spades > hearts) and KS QS"
  pinochle odds --split 9 --among 18 18 18
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import accumulate

from rich.text import Text

from .. import Hand, NotationError, PinochleError, Rules, Suit, odds, score_meld
from .._support.errors import quote
from .._support.text import fold
from .charts import bar
from .options import add_hand, hand_from, rules_from
from .streams import print_json
from .terminal import cards_text, console, hand_text, show_facts, suit_text, table

_RARE = Fraction(1, 1000)
_BAR_WIDTH = 24


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_hand(parser, required=False, help="the cards already held, if any")
    parser.add_argument(
        "-t",
        "--trump",
        metavar="SUIT",
        default="best",
        help="S, H, D, C, none, or best after the draw (the default)",
    )
    parser.add_argument(
        "--draw", metavar="N", type=int, help="cards that join the hand (default: as many as fill it)"
    )
    parser.add_argument(
        "--need",
        metavar="WHAT",
        nargs="+",
        action="append",
        help='the chance of these cards, or of words such as "exactly 4 hearts" or "no marriage"; '
        "for any of several, quote each or repeat --need",
    )
    parser.add_argument(
        "--split",
        metavar="N|SUIT",
        help="how so many unseen cards, or the rest of a suit, lie among the others",
    )
    parser.add_argument(
        "--among",
        metavar="SIZE",
        nargs="+",
        type=int,
        help="the sizes of the hands for --split (default: the other players' hands, and the widow)",
    )
    parser.add_argument("--all", action="store_true", help="give even the rarest results a row each")


def run(args: argparse.Namespace) -> int:
    hand, rules = hand_from(args), rules_from(args)
    odds.chance(hand=hand, draw=args.draw, rules=rules)  # Refuses a hand or a draw that the deck cannot give.
    if args.split is not None:
        _run_split(args, hand, rules)
        return 0
    if args.among is not None:
        raise PinochleError("--among goes with --split, as in --split 9 --among 18 18 18")
    draw = max(rules.hand_size - len(hand), 0) if args.draw is None else args.draw
    (_run_meld if args.need is None else _run_need)(args, hand, draw, rules)
    if not args.json and args.draw is None and not draw:
        example = f"--draw {rules.widow} for the widow" if rules.widow else "--draw N to draw more"
        console().print(f"\nThe hand is full, so nothing was drawn. Add {example}.")
    return 0


def _run_meld(args: argparse.Namespace, hand: Hand, draw: int, rules: Rules) -> None:
    exactly = odds.meld_distribution(args.trump, hand=hand, draw=draw, rules=rules)
    is_best = fold(args.trump) == "best"
    suit = None if is_best else score_meld("", args.trump).trump
    at_least = dict(zip(reversed(exactly), accumulate(reversed(exactly.values())), strict=True))
    mean = sum((points * chance for points, chance in exactly.items()), Fraction())
    if args.json:
        rows = [
            {"points": points, **_both("chance", chance), **_both("at_least", at_least[points])}
            for points, chance in exactly.items()
        ]
        name = "best" if is_best else suit and str(suit)
        _print_answer(hand, draw, rules, trump=name, **_both("mean", mean), distribution=rows)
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

    out, named = console(), suit_text(suit, name=True) if suit else "none"
    _show_question(hand, draw, rules, trump="the suit that melds most after the draw" if is_best else named)
    out.print(melds)
    out.print(Text.assemble("\nThe mean is ", (f"{float(mean):,.2f}", "bold"), "."))
    if len(rare) > 1:
        out.print(f"The last row joins {len(rare):,} totals, up to {rare[-1]}; --all lists them.")


def _run_need(args: argparse.Namespace, hand: Hand, draw: int, rules: Rules) -> None:
    if args.all:
        raise PinochleError("--all is for a table, and does not go with --need")
    read = partial(odds.read_condition, trump=args.trump, rules=rules)
    needs = [need for words in args.need for need in _needs(words, read)]
    if any(need.cards == Hand() for need in needs):
        raise PinochleError("--need takes at least one card in each set, as in --need QS JD")
    chance = odds.chance(*needs, hand=hand, draw=draw, rules=rules)
    if args.json:
        asked = {"sets": [str(need) for need in needs if need.cards]}
        if conditions := [str(need) for need in needs if not need.cards]:
            asked["conditions"] = conditions
        _print_answer(hand, draw, rules, **asked, **_both("chance", chance))
        return
    lines = [cards_text(need.cards) if need.cards else Text(str(need)) for need in needs]
    _show_question(hand, draw, rules, need=Text("\n  or   ").join(lines))
    if 0 < chance < 1:
        ending = f", or 1 in {_one_in(chance)}.\nExactly: {chance}"
    else:
        ending = ": it is certain." if chance else ": it cannot happen."
    console().print(Text.assemble("The chance is ", (_percent(chance), "bold"), ending))


def _needs(words: list[str], read: Callable[[str], odds.Condition]) -> list[odds.Condition]:
    """Each quoted group is a need of its own. Loose cards, and words such as "♠" or "double", make one."""
    needs = []
    for word in words:
        try:
            needs.append(read(word))
        except NotationError:
            if " " in word.strip():
                raise
            return [read(" ".join(words))]
    are_loose_cards = all(need.cards is not None and len(need.cards) <= 1 for need in needs)
    return [read(" ".join(words))] if are_loose_cards else needs


def _run_split(args: argparse.Namespace, hand: Hand, rules: Rules) -> None:
    if args.need is not None or args.draw is not None:
        raise PinochleError("--split does not go with --need or --draw")
    cards, sizes = _cards_to_split(args, hand, rules), args.among
    if sizes is None:
        if len(hand) not in (0, rules.hand_size, rules.hand_size + rules.widow):
            raise PinochleError(
                f"a {rules.name} hand has {rules.hand_size} cards, got {len(hand)}: give the whole hand, or "
                "the sizes of the others with --among"
            )
        widow = [rules.widow] if rules.widow and len(hand) <= rules.hand_size else []
        sizes = [rules.hand_size] * (rules.players - 1) + widow
    shapes = odds.split(cards, sizes, ordered=False)
    if args.json:
        rows = [{"split": list(shape), **_both("chance", chance)} for shape, chance in shapes.items()]
        print_json({"cards": cards, "among": sizes, "splits": rows})
        return

    shown = {"-".join(map(str, shape)): chance for shape, chance in shapes.items()}
    rare = [] if args.all else [label for label, chance in shown.items() if chance < _RARE]
    if len(rare) > 1:
        shown["others"] = sum((shown.pop(label) for label in rare), Fraction())
    splits, tallest = table("Split", "Chance", "1 in", "", numbers=("Chance", "1 in")), max(shown.values())
    for label, chance in shown.items():
        splits.add_row(label, _percent(chance), _one_in(chance), bar(round(_BAR_WIDTH * chance / tallest)))
    out = console()
    show_facts(out, cards=str(cards), among=f"hands of {', '.join(map(str, sizes))}, in any order")
    out.print(splits)
    if len(rare) > 1:
        out.print(f"\nThe last row joins {len(rare):,} splits; --all lists them.")


def _cards_to_split(args: argparse.Namespace, hand: Hand, rules: Rules) -> int:
    if re.fullmatch(r"[0-9]{1,9}", args.split):
        return int(args.split)
    name = args.trump if args.split.lower() in ("trump", "trumps") else args.split
    try:
        suit = Suit(name)
    except NotationError:
        raise PinochleError(
            f"--split takes a number of cards, a suit, or 'trumps' beside --trump S; got {quote(args.split)}"
        ) from None
    if not hand:
        raise PinochleError(
            "to split the rest of a suit, give your hand; or give the number, as in --split 9"
        )
    return rules.deck_size // len(Suit) - sum(card.suit is suit for card in hand)


def _print_answer(hand: Hand, draw: int, rules: Rules, **answer: object) -> None:
    print_json({"hand": str(hand), "draw": draw, "rules": rules.name, **answer})


def _both(key: str, value: Fraction) -> dict[str, object]:
    """JSON has no fractions, so the exact one goes beside the float as text."""
    return {key: float(value), f"{key}_exact": str(value)}


def _show_question(hand: Hand, draw: int, rules: Rules, **asked: str | Text) -> None:
    held, drawn = hand_text(hand) or "no cards yet", f"{draw} of {rules.deck_size - len(hand)} unseen"
    show_facts(console(), hand=held, draw=drawn, rules=rules.name, **asked)


def _percent(chance: Fraction) -> str:
    """The chance as a percentage, which is never rounded to 0% or to 100%."""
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

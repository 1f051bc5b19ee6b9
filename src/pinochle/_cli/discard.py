"""Rank the sets of cards to bury or to pass, by playing the deal out with each.

The number of cards says which choice it is: the bidder's hand with the widow
buries, the partner's hand passes to the bidder, and the bidder's hand with
those cards passes back.

examples:
  pinochle discard AATKQJ.KQ.AJJ.ATKJ --widow K.AJ.TQ.- --trump S --bid 60
  pinochle discard ATK9.KQ.ATJ9.Q9 --trump D --rules single-deck
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial

from .. import Choice, Hand, Suit, best_discards, best_passes, value_of_conceding, which_exchange
from .options import add_hand, count, default_of, hand_from, rules_from
from .streams import print_json
from .terminal import VALUE_EXPLAINED, cards_text, console, hand_text, show_facts, suit_text, table
from .workers import add_ranking_options

_CHOICES: dict[str, tuple[Callable[..., tuple[Choice, ...]], str]] = {
    "bury": (best_discards, "bury"),
    "pass": (best_passes, "pass to the bidder"),
    "return": (partial(best_passes, to_bidder=False), "pass back"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_hand(parser, help="all the cards now held")
    parser.add_argument(
        "--widow",
        metavar="CARDS",
        action="append",
        default=[],
        help="the widow, unless it is among the cards already",
    )
    parser.add_argument("-t", "--trump", metavar="SUIT", required=True, help="S, H, D or C")
    parser.add_argument("--bid", metavar="N", type=count, help="the contract (default: the least bid)")
    add_ranking_options(parser, default_of(best_discards, "effort"))


def run(args: argparse.Namespace) -> int:
    hand = hand_from(args) + Hand(" ".join(args.widow))
    trump, rules = Suit(args.trump), rules_from(args)
    step, bid = which_exchange(hand, rules=rules), rules.least_contract if args.bid is None else args.bid
    rank, heading = _CHOICES[step]
    choices = rank(
        hand,
        trump,
        bid=args.bid,
        top=args.top,
        effort=args.effort,
        rules=rules,
        seed=args.seed,
        threads=args.threads,
    )
    conceding = (
        value_of_conceding(hand, trump, bid=bid, rules=rules, seed=args.seed) if step == "bury" else None
    )
    if args.json:
        listed, concede = [choice.to_dict() for choice in choices], conceding and conceding.to_dict()
        print_json({"step": step, "trump": str(trump), "bid": bid, "choices": listed, "concede": concede})
        return 0
    ranking = table(heading.capitalize(), "Value", "Loss", numbers=("Value", "Loss"))
    for place, choice in enumerate(choices):
        loss = f"{choices[0].value.mean - choice.value.mean:.1f}" if place else ""
        ranking.add_row(cards_text(choice.cards), f"{choice.value:.1f}", loss)
    out = console()
    contract = f"{bid}{' (the least; give the contract with --bid)' * (args.bid is None)}"
    show_facts(out, hand=hand_text(hand), rules=rules.name, trump=suit_text(trump, name=True), bid=contract)
    out.print(ranking)
    out.print(f"\n{VALUE_EXPLAINED}")
    if conceding and conceding.mean > choices[0].value.mean:
        out.print(f"Conceding is worth {conceding:.1f}, which is more than playing on.")
    return 0

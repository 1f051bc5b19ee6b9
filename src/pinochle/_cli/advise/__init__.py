"""Advise someone at a real table, who knows only their own cards.

Give your hand as it was dealt, and then what has happened, up to your turn.
You are seat 0, and seat 1 is on your left. Turn order says whose each bid and
card is; a name written before one is checked. The position is printed first,
so that you can check it too.

In a file, each line is an option without its dashes, as in "trump: S".
Options add to the file's bids, meld and play, and replace its other lines.

examples:
  pinochle advise AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC --bids "42 pass"
  pinochle advise ATKQ9.KQ.AJ9.AQ --rules two-handed --dealer 1 --turned JH
  pinochle advise table.txt --play "AH JH"

where table.txt holds:
  hand: AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC
  bids: 44 pass pass pass pass
  bidder: 3
  trump: D
  partner: me
  meld: KC QC; none; QS JD; KD QD
"""

from __future__ import annotations

import argparse
import secrets

from ... import PinochleError, advise, hint
from ..options import add_hand, default_of, file_name, rules_from
from ..streams import print_json
from ..workers import add_ranking_options
from .notes import add_headings, notes_from
from .position import view_from
from .screen import show_advice, show_position
from .seats import Seats

# The other phases get no ranking: the values of neighbouring bids differ by less than their errors, and
# cards to pass or bury are judged as whole sets.
_RANKED_PHASES = ("trump", "call", "play", "meld")
_TO_DO = {
    "auction": "bid or pass",
    "trump": "name trump",
    "call": "call a card",
    "passing": "pass cards",
    "bury": "bury",
    "play": "play",
    "meld": "meld or draw",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "pinochle advise CARD...|FILE [options]"
    add_hand(parser, required=False, help="your hand as it was dealt")
    parser.add_argument(
        "--file", type=file_name, metavar="FILE", help="the position as text, or - for standard input"
    )
    add_headings(parser)
    add_ranking_options(parser, default_of(advise, "effort"))


def run(args: argparse.Namespace) -> int:
    notes = notes_from(args)
    args.rules = notes.one("rules") if args.rules is None else args.rules
    args.set = [*notes.all("set"), *args.set]
    rules = rules_from(args)
    seats = Seats(notes, rules.players)
    view, is_dealer_inferred = view_from(notes, seats, rules)
    if not args.json:
        show_position(view, seats, is_dealer_inferred=is_dealer_inferred)
    if view.turn is None:
        raise PinochleError("the deal is over, so there is nothing to advise")
    if view.turn != view.seat:
        who, what = seats.name(view.turn), _TO_DO[view.phase]
        raise PinochleError(f"{who} is on turn, to {what}: add what happens up to your own turn")
    # The hint and the ranking share a seed, so that they agree on the best choice.
    seed = secrets.randbits(64) if args.seed is None else args.seed
    best = hint(view, effort=args.effort, seed=seed, threads=args.threads)
    is_ranked = view.phase in _RANKED_PHASES and args.top
    choices = (
        advise(view, effort=args.effort, seed=seed, threads=args.threads)[: args.top] if is_ranked else ()
    )
    if args.json:
        listed = [choice.to_dict() for choice in choices]
        print_json({"view": view.to_dict(), "hint": best.to_dict(), "choices": listed})
    else:
        show_advice(view, best, choices)
    return 0

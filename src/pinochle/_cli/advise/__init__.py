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
  bidder: 3
  bid: 44
  trump: D
  partner: me
  meld: KC QC; none; QS JD; KD QD
"""

from __future__ import annotations

import argparse
import os
import secrets
import sys
from typing import Any

from ... import PinochleError, advise, hint, read_notes
from ..._support.files import MAX_RECORD_BYTES, read_bytes
from ..advice import show_choices, show_hint
from ..options import add_hand, default_of, file_name, find_rules, noted
from ..streams import print_json
from ..terminal import console
from ..workers import add_ranking_options
from .screen import show_position

# The other phases get no ranking: the values of neighbouring bids differ by less than their errors, and
# cards to pass or bury are judged as whole sets.
_RANKED_PHASES = ("trump", "call", "play", "meld")

# The headings of the notes, each with its option's placeholder and help. A plural takes many words.
_HEADINGS = {
    "names": ("NAMES", 'the other players, from your left, such as "Ann Bob Cy"'),
    "seat": ("N", "your number (default: 0)"),
    "totals": ("POINTS", 'the game\'s score before this deal, by seat or team from 0, or "me 120, Ann 85"'),
    "dealer": ("SEAT", "a name, a number, me, left, across or right"),
    "bids": ("CALLS", 'the auction from its start, such as "52 pass 54" or "Ann 52, Bob pass"'),
    "bidder": ("SEAT", "who has the contract; once trump is named, give this or the dealer"),
    "bid": ("N", "the contract; with --bidder it stands for an auction that you did not note"),
    "widow": ("CARDS", "once you have seen it"),
    "trump": ("SUIT", "S, H, D or C"),
    "call": ("CARD", "the card that the bidder called"),
    "partner": ("SEAT", "the bidder's, once announced, or none"),
    "gave": ("CARDS", "those that you passed"),
    "got": ("CARDS", "those that were passed to you"),
    "meld": ("CARDS", 'what the others laid down, from your left: "KH QH; none; QS JD", or Ann="KH QH"'),
    "buried": ("CARDS", "those that you buried"),
    "play": ("CARDS", "those played, in order; also moon, and with a stock meld CARDS, dix and draw CARD"),
    "trick": ("CARDS", "the same for one trick, whose number of cards is checked"),
    "turned": ("CARD", "with a stock, the card that was first turned"),
    "tabled": ("CARDS", "with a stock, all that the other has laid down, in order; seldom needed"),
}


class _AddToNotes(argparse.Action):
    """Appends every option to one list, so that their order is kept."""

    def __call__(self, parser: object, args: argparse.Namespace, words: Any, flag: str | None = None) -> None:
        # `--meld KH QH` is one seat's meld, but `--meld "KH QH" none` is that of two seats.
        by_seat = self.dest == "meld" and any(
            " " in word or word.lower() in ("", "-", "none") for word in words
        )
        args.more = [*args.more, (self.dest, (";" if by_seat else " ").join(words))]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "pinochle advise CARD...|FILE [options]"
    add_hand(parser, required=False, help="your hand as it was dealt")
    parser.add_argument(
        "--file", type=file_name, metavar="FILE", help="the position as text, or - for standard input"
    )
    group = parser.add_argument_group("what has happened")
    for heading, (metavar, help) in _HEADINGS.items():
        flags, words = [f"--{heading}", *["-t"] * (heading == "trump")], "+" if metavar.endswith("S") else 1
        group.add_argument(*flags, metavar=metavar, help=help, nargs=words, action=_AddToNotes)
    parser.set_defaults(more=[])
    add_ranking_options(parser, default_of(advise, "effort"))


def run(args: argparse.Namespace) -> int:
    file, hand = args.file, " ".join(args.hand)
    if file is None and (hand == "-" or os.path.isfile(file_name(hand)) or hand.lower().endswith(".txt")):
        file, hand = file_name(hand), ""
    if file is None and not hand:
        raise PinochleError(
            "give your hand as it was dealt, or a file; 'pinochle advise --help' has examples"
        )
    more = [*args.more, *[("hand", hand)] * bool(hand), *(("set", setting) for setting in args.set)]
    rules = None if args.rules is None else find_rules(args.rules)
    notes = read_notes(_contents(file), more=more, rules=rules, find_rules=find_rules)
    view = notes.view
    noted(view.rules, args)
    if not args.json:
        show_position(notes)
    if notes.missing:
        raise PinochleError(notes.missing)
    # The hint and the ranking share a seed, so that they agree on the best choice.
    seed = secrets.randbits(64) if args.seed is None else args.seed
    best = hint(view, effort=args.effort, seed=seed, threads=args.threads)
    is_ranked = view.phase in _RANKED_PHASES and args.top
    choices = (
        advise(view, effort=args.effort, seed=seed, threads=args.threads)[: args.top] if is_ranked else ()
    )
    if args.json:
        listed = [choice.to_dict() for choice in choices]
        print_json(
            {"view": view.to_dict(), "hint": best.to_dict(), "choices": listed, "remarks": notes.remarks}
        )
        return 0
    out = console()
    if len(choices) > 1:
        out.print()
        show_choices(out, choices)
    out.print()
    show_hint(out, best)
    return 0


def _contents(file: str | None) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES)
    return b"" if file is None else read_bytes(file, "file", MAX_RECORD_BYTES, PinochleError)

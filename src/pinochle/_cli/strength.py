"""Estimate how high a hand can bid in each suit, by playing out random deals.

The hand is seat 0 and gets the contract, and seat 1 is on its left. Computer
players take every seat. With --bids, the unseen cards are dealt in keeping
with the auction. The last lines give the call to make now, and the limit:
where to stop if you are outbid.

examples:
  pinochle strength AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC
  pinochle strength AATKQJ.KQ.AJJ.ATKJ --bids "42 pass 44" --bid 60
  pinochle strength AATKQJ.KQ.AJJ.ATKJ --known 2=AH --known-meld 3=20
  pinochle strength ATKQJ9.KQ.AJ.A9 --rules single-deck --plot bids.png
  pinochle strength --file hands.csv --samples 2000 --format csv > rated.csv
"""

from __future__ import annotations

import argparse
import re

from rich.text import Text

from .. import Hand, Rules, Strength, SuitStrength, View, hand_strength, read_notes
from .._support.checks import whole
from .._support.errors import PinochleError, quote
from .._support.wording import name_players
from .charts import binned, bins_for, sparkline
from .computers import add_players, has_searcher, players_from
from .options import (
    add_file_of_hands,
    add_hand,
    check_no_file_options,
    count,
    default_of,
    file_format,
    file_name,
    hand_from,
    rules_from,
)
from .pictures import picture_format, save_picture
from .streams import print_json
from .terminal import console, hand_text, suit_text, table, user_text
from .workers import add_worker_options, executor_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_hand(parser, required=False, help="the hand as it was dealt")
    parser.add_argument(
        "--bids", metavar="TEXT", help='the auction so far, ending at this hand\'s turn, such as "52 pass 54"'
    )
    parser.add_argument(
        "--samples",
        metavar="N",
        type=count,
        help="deals to play in each suit (default: 20,000, and fewer in a hopeless suit)",
    )
    parser.add_argument(
        "--error", metavar="POINTS", type=float, help="sample until each total's standard error is this small"
    )
    parser.add_argument(
        "--known",
        metavar="SEAT=CARDS",
        action="append",
        default=[],
        help='cards that another seat holds, such as 2="AH KH"; may be repeated',
    )
    parser.add_argument(
        "--known-meld",
        metavar="SEAT=POINTS",
        action="append",
        default=[],
        help="the least meld that another seat holds with no trump, such as 2=20; may be repeated",
    )
    parser.add_argument(
        "--widow", metavar="CARDS", action="append", default=[], help='cards in the widow, such as "KS QD"'
    )
    parser.add_argument(
        "--bid", metavar="N", type=count, action="append", default=[], help="show the chance of this bid too"
    )
    parser.add_argument(
        "--chance",
        metavar="SHARE",
        type=_chance,
        default=default_of(Strength.advice, "chance"),
        help="how often a safe bid is made, such as 0.9 or 90%% (default: %(default)s)",
    )
    parser.add_argument(
        "--plot", type=file_name, metavar="FILE", help="draw the chance of each bid in a .png, .svg or .pdf"
    )
    add_players(parser, "quick")
    add_worker_options(parser)
    add_file_of_hands(parser).add_argument("--trump", metavar="SUIT", help="S, H, D or C (default: the best)")


def run(args: argparse.Namespace) -> int:
    rules, players = rules_from(args), players_from(args)
    if has_searcher(players) and args.samples is None:
        raise PinochleError("searching players take seconds for each sample, so say how many with --samples")
    bids = [whole("a bid", bid, 1, rules.max_bid) for bid in args.bid]
    if args.file is not None:
        from . import BAD_INPUT
        from .strength_file import rate_file

        return 0 if rate_file(args, rules, players, bids, file_format(args)) else BAD_INPUT
    if not args.hand:
        raise PinochleError("give a hand as it was dealt, or --file FILE")
    check_no_file_options(args)
    if args.trump is not None:
        raise PinochleError("--trump goes with --file; one hand is rated in every suit")
    hand, widow = hand_from(args), Hand(" ".join(args.widow))
    view = None if args.bids is None else _view_after(args.bids, hand, widow, rules)
    known, melds = _known(args.known), _known_meld(args.known_meld)
    picture = None if args.plot is None else picture_format(args.plot)
    with executor_from(args) as executor:
        strength = hand_strength(
            hand if view is None else view,
            args.samples,
            error=args.error,
            known=known,
            known_meld=melds,
            widow=widow,
            players=players,
            rules=rules,
            seed=args.seed,
            threads=args.threads,
            executor=executor,
        )
    if args.json:
        print_json(_as_dict(strength, args.chance, bids))
    else:
        _show_question(strength, view, melds)
        _show_figures(strength, args.chance, bids)
    if picture is not None:
        save_picture(strength.plot, args.plot, picture)
    return 0


def _view_after(text: str, hand: Hand, widow: Hand, rules: Rules) -> View:
    """Seat 0's view after the bids. The dealer is chosen so that it is now seat 0's turn."""
    notes = [("hand", str(hand)), ("bids", text)]
    try:
        view = read_notes(more=notes, rules=rules).view
    except PinochleError as error:
        if error.field != "widow":  # Until the seat has seen it, a widow is only supposed.
            raise
        view = read_notes(more=[*notes, ("widow", str(widow))], rules=rules).view
    if view.is_over:
        raise PinochleError("every seat has passed, so the cards are dealt again")
    return view


def _chance(text: str) -> float:
    match = re.fullmatch(r"([0-9]*\.?[0-9]+)(%?)", text)
    share = float(match[1]) / (100 if match[2] else 1) if match else 0
    if not 0 < share <= 1:
        raise argparse.ArgumentTypeError(f"expected a chance such as 0.9 or 90%, got {quote(text)}")
    return share


def _known(settings: list[str]) -> dict[int, Hand]:
    known: dict[int, Hand] = {}
    for setting in settings:
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*[=:](.+)", setting, re.DOTALL)
        if not match:
            raise PinochleError(
                f'--known expects SEAT=CARDS, such as 2="AH KH", got {quote(setting)}', field="known"
            )
        known[int(match[1])] = known.get(int(match[1]), Hand()) + match[2]
    return known


def _known_meld(settings: list[str]) -> dict[int, int]:
    melds = {}
    for setting in settings:
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*[=:]\s*([0-9]{1,9})\s*", setting)
        if not match:
            raise PinochleError(
                f"--known-meld expects SEAT=POINTS, such as 2=20, got {quote(setting)}", field="known_meld"
            )
        if (seat := int(match[1])) in melds:
            raise PinochleError(f"--known-meld is given twice for seat {seat}", field="known_meld")
        melds[seat] = int(match[2])
    return melds


def _as_dict(strength: Strength, chance: float, bids: list[int]) -> dict[str, object]:
    """`Strength.to_dict()`, with the advice and each suit's safe bid and chances added."""
    bids, hint = sorted({*strength.bids, *bids}), strength.hint()

    def described(suit: SuitStrength) -> dict[str, object]:
        chances = {str(bid): suit.chance(bid) for bid in bids}
        return suit.to_dict() | {"safe_bid": suit.safe_bid(chance), "chances": chances}

    return strength.to_dict() | {
        "suits": {str(trump): described(suit) for trump, suit in strength.items()},
        "best": described(strength.best),
        "after_widow": strength.after_widow and described(strength.after_widow),
        "advice": strength.advice(chance),
        "hint": hint and hint.to_dict(),
    }


def _show_question(strength: Strength, view: View | None, melds: dict[int, int]) -> None:
    out = console()
    out.print(Text.assemble("Hand    ", hand_text(strength.hand)))
    if view is not None and view.bids:
        said = (f"{f'seat {seat}' if seat else 'you'}: {bid or 'pass'}" for seat, bid in view.bids)
        out.print(f"Bids    {', '.join(said)}")
    for seat, cards in strength.known.items():
        out.print(Text.assemble(f"Seat {seat}  ", hand_text(cards)))
    for seat, meld in melds.items():
        out.print(f"Seat {seat}  at least {meld} meld")
    if strength.widow:
        out.print(Text.assemble("Widow   ", hand_text(strength.widow)))
    out.print(
        Text.assemble("Rules   ", user_text(strength.rules.name), ", with meld bids" * strength.meld_bids)
    )
    out.print(f"Samples {strength.samples:,}, among {name_players(strength.players)}\n")


def _show_figures(strength: Strength, chance: float, bids: list[int]) -> None:
    suits, choice = [*strength.values(), *filter(None, [strength.after_widow])], strength.recommended(chance)
    (corner, *titles), *rows = strength.table(chance, bids)
    figures = table(corner)
    figures.collapse_padding = True
    for suit, title in zip(suits, titles, strict=True):
        heading = Text(title) if suit.trump is None else suit_text(suit.trump, name=True)
        figures.add_column(heading, justify="right", style="bold" if suit is choice else "", overflow="fold")
    for row in rows:
        figures.add_row(*row)
    if totals := [suit.distribution for suit in suits if suit.nameable]:
        bins = bins_for(totals, 12 if len(suits) == 4 else 10, 0.03)
        heights = [
            [times / suit.total.samples for times in binned(suit.distribution, bins)[:-1] if suit.nameable]
            for suit in suits
        ]
        tallest = max(height for each in heights for height in each)
        charts = [Text(sparkline(each, tallest), "cyan") for each in heights]
        figures.add_row(f"Totals {bins.start}-{bins[-1] + bins.step - 1}", *charts)

    out = console()
    out.print(figures)
    out.print(Text("\n" + strength.advice(chance), "bold"))

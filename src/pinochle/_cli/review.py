"""Find the costliest decisions in a deal record or a saved game.

Each is judged on what its player knew at the time. Its loss is the value of
the best choice less that of the one taken. A loss that could be sampling error
is not listed.

examples:
  pinochle review pinochle-game.json
  pinochle review friday.json --deal 3 --top 10
  pinochle review deal.json --seat 2 --effort 1e5
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.progress import track
from rich.text import Text

from .. import Action, Deal, Match, Note, PinochleError, View, review
from .._support.checks import resolve_seed, whole
from .._support.errors import quote
from .._support.text import fold
from .._support.wording import counted
from ..players import RulePlayer
from .options import count, file_name
from .stored import check_same_rules, record_file
from .streams import can_show, print_json
from .terminal import card_text, cards_text, console, hand_text, suit_text, user_text
from .workers import add_threads

_TOP = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=file_name, metavar="FILE", help="a saved game, or a deal record")
    parser.add_argument(
        "--seat", metavar="WHO", help="a name or a seat (default: the people, or else everyone)"
    )
    parser.add_argument("--deal", type=int, metavar="N", help="only this deal of a game, counting from 1")
    parser.add_argument(
        "--top", type=int, default=_TOP, metavar="N", help=f"how many to list (default: {_TOP})"
    )
    parser.add_argument(
        "--effort", type=count, metavar="N", help="about how many deals to play for a decision"
    )
    add_threads(parser)


def run(args: argparse.Namespace) -> int:
    text = record_file(args.file, "record").read()
    if re.search(r'"format"\s*:\s*"pinochle-saved-game"', text):
        # No more moves will be made, so any player can stand in for those that the record does not hold.
        match = Match.from_json(text, players=RulePlayer())
        deals, names = dict(enumerate(match.deals, 1)), match.sheet.seat_names
        people = [seat for seat, player in enumerate(match.players) if player is None]
    else:
        deals, people = {1: Deal.from_json(text)}, []
        names = tuple(f"Seat {seat}" for seat in range(deals[1].rules.players))
    check_same_rules(args, deals[1].rules, "record")
    seats = (people or range(len(names))) if args.seat is None else [_seat(args.seat, names)]
    if args.deal is not None:
        deals = {args.deal: deals[whole("--deal", args.deal, 1, len(deals))]}
    top, effort = whole("--top", args.top, 1, 10**6), {} if args.effort is None else {"effort": args.effort}
    found = review_deals(deals, seats, seed=resolve_seed(args.seed), threads=args.threads, **effort)
    if args.json:
        print_json([{"deal": number, "seat": note.view.seat, **note.to_dict()} for number, note in found])
    else:
        show_mistakes(console(), found, names, top)
    return 0


def _seat(text: str, names: Sequence[str]) -> int:
    for seat, name in [*enumerate(names), *((seat, str(seat)) for seat in range(len(names)))]:
        if fold(name) == fold(text):
            return seat
    raise PinochleError(
        f"expected {', '.join(names)} or a seat from 0 to {len(names) - 1}, got {quote(text)}"
    )


def review_deals(deals: Mapping[int, Deal], seats: Sequence[int], **options: Any) -> list[tuple[int, Note]]:
    """Each note with its deal's number: the mistakes first, and each kind by its cost."""
    jobs, errors = [(number, seat) for number in deals for seat in seats], console(stderr=True)
    # With only one job, `review` shows its own progress bar.
    has_bar = len(jobs) > 1 and errors.is_terminal
    # Older releases of rich print an empty line even for a bar that is disabled.
    tracked = track(jobs, "Reviewing", console=errors, transient=True) if has_bar else jobs
    found = [
        (number, note)
        for number, seat in tracked
        for note in review(deals[number], seat, progress=not has_bar, **options)
    ]
    return sorted(found, key=lambda each: (not each[1].is_mistake, -each[1].loss.mean))


def show_mistakes(
    out: Console, found: Sequence[tuple[int, Note]], names: Sequence[str], top: int = _TOP
) -> None:
    mistakes = [(number, note) for number, note in found if note.is_mistake]
    if not found:
        out.print("There is no decision to review.")
        return
    verdict = counted(len(mistakes), "clear mistake") if mistakes else "no clear mistakes"
    listing = f", of which these {top} cost most" if len(mistakes) > top > 1 else ""
    out.print(f"{counted(len(found), 'decision')}, {verdict}{listing}.", style="bold")
    for number, note in mistakes[:top]:
        view, loss = note.view, f"{note.loss.mean:.1f}"
        if note.loss.error:
            loss += f" {'±' if can_show('±') else '+/-'} {note.loss.error:.1f}"
        out.print()
        out.print(Text.assemble(f"Deal {number}, ", _moment(view), "."))
        out.print(Text.assemble("  ", user_text(names[view.seat]), " held ", hand_text(view.hand)))
        chosen, best = _action_text(note.action), _action_text(note.best)
        if note.best_cards:
            best = Text.assemble(f"{note.best.kind} ", cards_text(note.best_cards))
        out.print(Text.assemble("  and chose to ", chosen, ". Best was to ", best, "."))
        out.print(Text.assemble("  The loss was ", (loss, "bold"), "."))


def _moment(view: View) -> Text:
    if view.phase == "auction":
        return Text("opening the auction" if view.bid is None else f"in the auction, at {view.bid}")
    if view.trump is None:
        return Text(f"naming trump at {view.bid}")
    trump = Text.assemble(", with ", suit_text(view.trump), " trump")
    if view.phase == "play":
        place = Text.assemble("after ", cards_text(view.trick)) if view.trick else "on lead"
        return Text.assemble(f"trick {len(view.tricks) + 1}, ", place, trump)
    stages = {"call": "calling a card", "bury": "burying", "meld": f"after trick {len(view.tricks)}"}
    return Text.assemble(stages.get(view.phase, view.phase), trump)


def _action_text(action: Action) -> Text:
    if action.suit is not None:
        return Text.assemble("name ", suit_text(action.suit, name=True))
    if action.card or action.cards:
        return Text.assemble(
            f"{action.kind} ", card_text(action.card) if action.card else cards_text(action.cards or ())
        )
    phrases = {"moon": "shoot the moon", "dix": "show the dix", "misdeal": "claim a misdeal"}
    return Text(phrases.get(action.kind, str(action)))

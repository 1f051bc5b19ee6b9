"""Tables and cards, in colour on a terminal and plain anywhere else."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .. import Card, Rank, Suit
from .._support.wording import printable
from .streams import can_show

VALUE_EXPLAINED = "The value is your side's expected score in the deal, less the opponents'."

# Wide enough that nothing is wrapped or cut on its way to a file.
_PIPED_WIDTH = 200


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # `main` decides the exit status


def console(*, stderr: bool = False) -> Console:
    """A console that never takes a string for markup. Style comes from `Text` and from columns."""
    terminal = (sys.stderr if stderr else sys.stdout).isatty()
    colour = terminal and not os.environ.get("NO_COLOR")
    return _Console(
        stderr=stderr,
        force_terminal=None if terminal else False,
        color_system="auto" if colour else None,
        # On an old Windows console, rich would set colours even with no colour system.
        legacy_windows=None if colour else False,
        width=None if terminal else _PIPED_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
    )


def table(*headings: str, numbers: Iterable[str] = ()) -> Table:
    """An empty table in the house style. The columns named in `numbers` align to the right."""
    right = set(numbers)
    result = Table(box=box.SIMPLE_HEAD if can_show("─") else _ASCII_HEAD, show_edge=False, pad_edge=False)
    result.safe_box = False
    for heading in headings:
        result.add_column(
            user_text(heading), justify="right" if heading in right else "left", overflow="fold"
        )
    return result


_ASCII_HEAD = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


def show_facts(out: Console, **facts: str | Text) -> None:
    """A line for each fact, after its name, and then an empty one."""
    for name, fact in facts.items():
        out.print(Text.assemble(f"{name.title():<7}", fact if isinstance(fact, Text) else user_text(fact)))
    out.print()


def user_text(text: str, style: str = "") -> Text:
    """Text from a user or a file, which stays text whatever it holds."""
    return Text(printable(text), style)


def suit_text(suit: Suit | None, *, name: bool = False) -> Text:
    """The symbol, or the letter where the terminal has no symbols; with `name`, "♠ spades"."""
    if suit is None:
        return Text("no trump")
    symbol = Text(_symbol(suit), _style(suit))
    if not name:
        return symbol
    return Text.assemble(symbol, " ", suit.name.lower()) if can_show(suit.symbol) else Text(suit.name.lower())


def card_text(card: Card) -> Text:
    """One card: 10♥."""
    return Text(_rank(card.rank) + _symbol(card.suit), _style(card.suit))


def cards_text(cards: Iterable[Card]) -> Text:
    """Cards one by one, in the order given: A♠ 10♠ K♥."""
    return Text(" ").join(map(card_text, cards))


def hand_text(cards: Iterable[Card]) -> Text:
    """A hand by suits: ♠ A 10 K  ♥ K Q."""
    groups = (
        Text(" ".join([_symbol(suit), *(_rank(card.rank) for card in held)]), _style(suit))
        for suit, held in itertools.groupby(cards, lambda card: card.suit)
    )
    return Text("  ").join(groups)


def _rank(rank: Rank) -> str:
    return "10" if rank is Rank.TEN else str(rank)


def _symbol(suit: Suit) -> str:
    return suit.symbol if can_show(suit.symbol) else str(suit)


def _style(suit: Suit) -> str:
    # Black suits keep the terminal's own colour, which shows on a light or a dark background.
    return "red" if suit in (Suit.HEARTS, Suit.DIAMONDS) else ""

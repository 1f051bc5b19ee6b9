"""A hint and a ranking of choices, as `advise` and `play` print them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from .. import Advice, Card, Hint
from .terminal import VALUE_EXPLAINED, card_text, table, user_text


def show_hint(out: Console, hint: Hint) -> None:
    out.print(Text.assemble(_with_cards(hint.text[0].upper() + hint.text[1:]), ".", style="bold"))
    out.print(Text.assemble("Why: ", _with_cards(hint.reason), "."))


def show_choices(out: Console, choices: Sequence[Advice]) -> None:
    columns = ["Value", *["Contract made"] * any(choice.chance is not None for choice in choices)]
    ranking = table("Choice", *columns, numbers=columns)
    for choice in choices:
        made = [] if choice.chance is None else [f"{choice.chance:.0%}"]
        ranking.add_row(_with_cards(str(choice.action)), f"{choice.value:.1f}", *made)
    out.print(ranking)
    out.print(VALUE_EXPLAINED, style="dim")


def _with_cards(words: str) -> Text:
    """The library's words, with each card as the terminal shows one."""
    parts = re.split(r"\b((?:10|[ATKQJ9])(?:[SHDC]\b|[♠♥♦♣]))", words)
    return Text.assemble(
        *(card_text(Card(part)) if place % 2 else user_text(part) for place, part in enumerate(parts))
    )

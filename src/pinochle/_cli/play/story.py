"""A match's events, laid out for the terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from ... import Event, View
from ..streams import can_show
from ..terminal import hand_text, table, user_text

# Single cards are not reported until their trick or set is complete. The score sheet reports the win.
_LEFT_OUT = ("play", "give", "bury", "win")
_PARAGRAPHS = {"pass": "auction", "bid": "auction", "draw": "draws", "shown": "meld"}


def story(events: Iterable[Event], view: View, names: Sequence[str]) -> Iterator[RenderableType]:
    """The events of the view's deal, as lines to print. The bids are joined into one paragraph."""
    told = (event for event in events if event.kind not in _LEFT_OUT)
    for paragraph, run in groupby(told, lambda event: _PARAGRAPHS.get(event.kind)):
        if paragraph == "meld":
            yield _melds(view, names)
        elif paragraph:
            yield _in_colour(" ".join(event.text for event in run))
        else:
            for event in run:
                style = "bold" if event.kind in ("deal", "score") else ""
                yield from (_in_colour(line, style) for line in event.text.split("\n"))


def _melds(view: View, names: Sequence[str]) -> RenderableType:
    rows = table("Meld", "Points", "For", "Cards shown", numbers=["Points"])
    for name, score in zip(names, view.melds, strict=True):
        titles = ", ".join(meld.title.lower() for meld in score.melds)
        rows.add_row(user_text(name), str(score.total), titles, hand_text(score.cards))
    return rows


def _in_colour(words: str, style: str = "") -> Text:
    if not can_show("♠"):
        words = re.sub(r" [♠♥♦♣] ", " ", words).translate(str.maketrans("♠♥♦♣", "SHDC"))
    text = user_text(words, style)
    text.highlight_regex(r"(10|[AKQJ9])?[♥♦]", "red")
    return text

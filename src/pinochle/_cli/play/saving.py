"""Where a game is saved. No file is ever replaced but the game's own."""

from __future__ import annotations

import itertools
import os
import tempfile

from ..._errors import PinochleError
from ..._files import read_text, write_atomically
from ..._game import records
from ..streams import warn
from .match import Match


def load(path: str) -> Match:
    return Match.from_json(read_text(path, records.SAVED_GAME.title, records.MAX_BYTES, PinochleError))


def save(match: Match, own: str | None, name: str = "") -> str:
    """Save under `name`, or else in the game's own file, or else in a new one. Returns the path."""
    path = os.path.expanduser(name) or own or _unused_name("")
    if os.path.lexists(path) and not (own and os.path.realpath(path) == os.path.realpath(own)):
        raise PinochleError(f"{path!r} exists already: choose another name")
    write_atomically(path, match.to_json())
    return path


def save_somewhere(match: Match, own: str | None) -> str:
    """As the program ends there is nobody to ask for another place, so the temporary folder stands in."""
    try:
        return save(match, own)
    except PinochleError as error:
        path = save(match, None, _unused_name(tempfile.gettempdir()))
        warn(str(error))
        return path


def _unused_name(folder: str) -> str:
    names = (f"pinochle-game{f'-{number}' if number > 1 else ''}.json" for number in itertools.count(1))
    return next(path for name in names if not os.path.lexists(path := os.path.join(folder, name)))

"""Where a game is saved. No file is ever replaced but the game's own."""

from __future__ import annotations

import contextlib
import itertools
import os
import tempfile

from ..._game import records
from ..._support.errors import PinochleError
from ..._support.files import write_atomically
from ..stored import record_text
from ..streams import warn
from .match import Match


def load(path: str) -> Match:
    return Match.from_json(record_text(path, records.SAVED_GAME))


class GameFile:
    """The file that follows a game, move by move, so that no way of ending the program loses it."""

    def __init__(self, path: str | None) -> None:
        self.path = path
        self._asked_for = path is not None  # otherwise it is only a safety net, and goes when it has served

    def save_as(self, match: Match, name: str = "") -> None:
        """Save at the person's wish: under `name`, or else where the game is, or else in a new file."""
        path = os.path.expanduser(name) or self.path or _unused_name("")
        own = self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)
        if os.path.lexists(path) and not own:
            raise PinochleError(f"{path!r} exists already: choose another name")
        write_atomically(path, match.to_json())
        if not own:
            self._remove_safety_net()
        self.path, self._asked_for = path, True

    def update(self, match: Match) -> None:
        """Save if there is anything to lose. Where that fails, the temporary folder stands in."""
        if not self._asked_for and (match.sheet.winners or not match.has_begun):
            self._remove_safety_net()
            return
        text, path = match.to_json(), self.path or _unused_name("")
        try:
            write_atomically(path, text)
        except PinochleError as error:
            path = _unused_name(tempfile.gettempdir())
            write_atomically(path, text)
            warn(f"{error}; the game is kept in {path!r} instead")
        self.path = path

    def _remove_safety_net(self) -> None:
        if self.path is not None and not self._asked_for:
            with contextlib.suppress(OSError):
                os.remove(self.path)
            self.path = None


def _unused_name(folder: str) -> str:
    names = (f"pinochle-game{f'-{number}' if number > 1 else ''}.json" for number in itertools.count(1))
    return next(path for name in names if not os.path.lexists(path := os.path.join(folder, name)))

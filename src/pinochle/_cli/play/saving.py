"""Where a game is saved. Only its own file is replaced, and only if nobody else has changed it."""

from __future__ import annotations

import contextlib
import itertools
import os
import tempfile

from ... import PinochleError
from ..._support.files import quote_path
from ..._support.saves import SavedFile
from ..options import file_name
from ..stored import record_file
from ..streams import warn

DEFAULT_NAME = "pinochle-game.json"


class GameFile:
    """The file that follows a game, move by move. It knows the game only as text."""

    def __init__(self, path: str | None) -> None:
        self._file = None if path is None else _game_file(path)
        self._kept: str | None = None
        self.asked_for = path is not None  # if not, the file is removed when the game is won

    @property
    def path(self) -> str | None:
        return None if self._file is None else self._file.path

    def read(self) -> str:
        """The game in the file that was named."""
        assert self._file is not None
        self._kept = self._file.read()
        return self._kept

    def start(self, text: str) -> None:
        """Create the file that was named, if any, so that a bad name is refused before the game begins."""
        if self._file is not None:
            self._file.write(text)
            self._kept = text

    def keep(self, text: str, *, verify: bool = False) -> None:
        """Save the game: in its own file, or else in a new one beside it, or else in the temporary folder.

        A game that was saved already is saved again only if the file has gone, or with `verify`.
        """
        if text == self._kept and os.path.exists(self.path or "") and not verify:
            return
        try:
            if self._file is None:
                self._file = _create(DEFAULT_NAME, text)
            else:
                self._file.write(text)
        except PinochleError as error:
            self._file = _create_elsewhere(self.path or DEFAULT_NAME, text)
            warn(f"{error}; this game is kept in {quote_path(self._file.path)} instead")
        self._kept = text

    def save_as(self, text: str, name: str = "") -> None:
        """Save at the person's wish: under `name`, or else where the game is, or else in a new file."""
        path = file_name(name)
        if not path or self._is_own(path):
            self.keep(text, verify=True)
        elif file := _create_exactly(path, text):
            self.discard()
            self._file, self._kept = file, text
        else:
            raise PinochleError(f"{quote_path(path)} exists already: choose another name")
        self.asked_for = True

    def discard(self) -> None:
        """Remove the automatic save, unless the person asked for it or another window has changed it."""
        if self._file is not None and not self.asked_for:
            with contextlib.suppress(PinochleError):
                self._file.remove()
            self._file = self._kept = None

    def _is_own(self, path: str) -> bool:
        try:
            return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)
        except (OSError, ValueError):
            return False


def _game_file(path: str) -> SavedFile:
    return record_file(path, "saved game")


def _create_exactly(path: str, text: str) -> SavedFile | None:
    """A new file with this name, or None if the name is taken."""
    if os.path.lexists(path):
        return None
    file = _game_file(path)
    with file.locked():
        if file.has_changed():
            return None
        file.write(text)
    return file


def _create(path: str, text: str) -> SavedFile:
    """A new file with this name, or else the first free one of name-2, name-3 and so on."""
    stem, suffix = os.path.splitext(path)
    names = itertools.chain([path], (f"{stem}-{number}{suffix}" for number in itertools.count(2)))
    return next(file for name in names if (file := _create_exactly(name, text)))


def _create_elsewhere(path: str, text: str) -> SavedFile:
    try:
        return _create(path, text)
    except PinochleError as error:
        try:
            folder = tempfile.gettempdir()
        except OSError:  # no folder at all can be written
            raise error from None
    return _create(os.path.join(folder, DEFAULT_NAME), text)

"""A file that is read, changed and saved again, while other processes may do the same."""

from __future__ import annotations

import contextlib
import errno
import os
from collections.abc import Iterator

from . import atomic
from .decoding import decode
from .errors import PinochleError
from .files import quote_path, read_bytes, writing


class SavedFile:
    """Replaces or removes a file only while it holds what was last read or written here.

    Until it is read, the file is expected not to exist. `what` names its kind in messages, and `limit` is its
    most bytes.
    """

    def __init__(self, path: str, what: str, limit: int) -> None:
        self.path, self._what, self._limit = path, what, limit
        self.written = False
        self._seen: bytes | None = None
        self._locked_target: str | None = None
        with contextlib.suppress(OSError, ValueError):  # reading or writing will report a bad path
            atomic.clear_leftovers(os.path.dirname(os.path.realpath(path)))

    def read(self) -> str:
        """The file's text. This needs no lock, because a save replaces the file in one step."""
        self._seen = read_bytes(self.path, self._what, self._limit, PinochleError)
        return decode(self._seen, f"{self._what} {quote_path(self.path)}", self._limit, PinochleError)

    @contextlib.contextmanager
    def locked(self) -> Iterator[str]:
        """Lock the file between a read and a write. Others wait, so never prompt a person while holding it.

        Yields the path with its links resolved, which is the same by whichever link the file is named.
        """
        if self._locked_target is not None:
            yield self._locked_target
            return
        with writing(self.path):
            if os.path.exists(self.path) and not os.path.isfile(self.path):
                raise OSError(errno.EINVAL, "it is not an ordinary file")
            target = os.path.realpath(self.path)
            with atomic.locked(target):
                self._locked_target = target
                try:
                    yield target
                finally:
                    self._locked_target = None

    def has_changed(self) -> bool:
        """Whether another program has created, changed or removed the file."""
        with self.locked() as target:
            return self._content(target) != self._seen

    def write(self, text: str) -> None:
        """Save the text as UTF-8. A file that has been removed is created again."""
        with self.locked() as target:
            data, found = text.encode(), self._content(target)
            if found not in (None, self._seen):
                raise PinochleError(f"{quote_path(self.path)} has changed in the meantime")
            if found != data:
                atomic.replace(target, data)
            self._seen, self.written = data, True

    def remove(self) -> None:
        """Remove the file, unless it now holds another program's work."""
        with self.locked() as target:
            if self._seen is not None and not self.has_changed():
                atomic.once_free(lambda: os.remove(target))
                self._seen = None

    def _content(self, target: str) -> bytes | None:
        try:
            with atomic.once_free(lambda: open(target, "rb")) as file:
                return file.read(self._limit + 1)
        except FileNotFoundError:
            return None

"""A file that is read, changed and saved again, while other processes may do the same."""

from __future__ import annotations

import contextlib
import errno
import os
from collections.abc import Iterator

from .decoding import decode
from .errors import PinochleError
from .files import quote_path, read_bytes, write_atomically, writing

# One lock serves a whole folder. It is never removed, or two processes could each lock a file of that name.
LOCK_NAME = ".pinochle.lock"
# A save holds the lock for milliseconds, so a longer wait means that its process has been stopped.
LOCK_SECONDS = 10.0
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


class SavedFile:
    """Replaces or removes a file only while it holds what was last read or written here.

    Until it is read, the file is expected not to exist. `what` names its kind in messages, and `limit` is its
    most bytes.
    """

    def __init__(self, path: str, what: str, limit: int) -> None:
        self.path, self._what, self._limit = path, what, limit
        self.written = False
        self._seen: bytes | None = None

    def read(self) -> str:
        """The file's text. This needs no lock, because a save replaces the file in one step."""
        self._seen = read_bytes(self.path, self._what, self._limit, PinochleError)
        return decode(self._seen, f"{self._what} {quote_path(self.path)}", self._limit, PinochleError)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the file between a read and a write. Others wait, so never prompt a person meanwhile."""
        import filelock  # slow to import, and only a save needs it

        with writing(self.path), contextlib.ExitStack() as stack:
            if os.path.exists(self.path) and not os.path.isfile(self.path):
                raise OSError("it is not an ordinary file")
            folder = os.path.dirname(os.path.realpath(self.path))
            os.stat(folder)  # filelock would create a missing folder
            # Everyone who shares the folder must be able to open the lock. A singleton is re-entrant.
            lock = filelock.FileLock(os.path.join(folder, LOCK_NAME), mode=0o666, is_singleton=True)
            try:
                stack.enter_context(lock.acquire(LOCK_SECONDS))
            except filelock.Timeout:
                raise OSError("another pinochle command is still saving in its folder") from None
            except OSError as cause:
                if cause.errno not in _NO_LOCKS:
                    raise
            yield

    def has_changed(self) -> bool:
        """Whether another program has created, changed or removed the file."""
        return self._content() != self._seen

    def write(self, text: str) -> None:
        """Save the text as UTF-8. A file that has been removed is created again."""
        with self.locked():
            data, found = text.encode(), self._content()
            if found not in (None, self._seen):
                raise PinochleError(f"{quote_path(self.path)} has changed in the meantime", code="bad_file")
            try:
                if found != data:
                    write_atomically(self.path, data)
            finally:  # Ctrl-C may come just before the file is replaced, or just after
                if self._content() == data[: self._limit + 1]:
                    self._seen, self.written = data, True

    def remove(self) -> None:
        """Remove the file, unless it now holds another program's work."""
        with self.locked():
            if self._seen is not None and not self.has_changed():
                os.remove(os.path.realpath(self.path))
                self._seen = None

    def _content(self) -> bytes | None:
        exists = os.path.exists(self.path)
        return read_bytes(self.path, self._what, self._limit, PinochleError) if exists else None

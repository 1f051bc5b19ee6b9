"""Replacing a file in one step, by one process at a time. Every failure is an OSError.

A save uses two hidden files beside its target: a lock, and the new content until it is renamed. Their names
hold a key made from the target's name. Only the holder of that key's lock may create or remove either, so
whatever is found there while the lock is free was left by a process that died.
"""

from __future__ import annotations

import contextlib
import errno
import hashlib
import os
import re
import stat
import time
import unicodedata
from collections.abc import Callable, Iterator
from typing import TypeVar

from .signals import signals_deferred

T = TypeVar("T")

# A save holds the lock for milliseconds, so a longer wait means that its process has been stopped.
LOCK_SECONDS = 10.0
# Virus scanners and backup programs keep a file open for a moment after it changes.
IN_USE_SECONDS = 2.0
_POLL_SECONDS = 0.02

_WORK_FILE = re.compile(r"\.pinochle-([0-9a-f]{12})(?:\.lock|(?:-[0-9a-f]{8})?\.tmp)")
_NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


@contextlib.contextmanager
def locked(target: str) -> Iterator[None]:
    """Keep other processes from saving `target`, a path with its links resolved."""
    with _lock(os.path.dirname(target), _key(target), LOCK_SECONDS):
        yield


def replace(target: str, data: bytes) -> None:
    """Put the data in the file, whose lock the caller holds. It keeps its permissions."""
    mode = None
    with contextlib.suppress(FileNotFoundError):
        mode = stat.S_IMODE(os.stat(target).st_mode)
        if not os.access(target, os.W_OK):  # a rename would replace even a read-only file
            raise PermissionError(errno.EACCES, "the file is read-only")
    folder = os.path.dirname(target)
    temporary = os.path.join(folder, f".pinochle-{_key(target)}-{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        once_free(lambda: os.replace(temporary, target))
    except BaseException:
        _remove(temporary)
        raise
    _sync(folder)


def once_free(use: Callable[[], T]) -> T:
    """Use a file, trying again for a short time if Windows refuses because another program has it open."""
    deadline = time.monotonic() + IN_USE_SECONDS
    while True:
        try:
            return use()
        except PermissionError as cause:
            if time.monotonic() >= deadline:
                raise PermissionError(cause.errno, f"{cause.strerror} (is it open elsewhere?)") from cause
        time.sleep(_POLL_SECONDS)


def clear_leftovers(folder: str) -> None:
    """Remove what killed saves have left in the folder, as far as that is allowed."""
    try:
        found = list(filter(None, map(_WORK_FILE.fullmatch, os.listdir(folder))))
    except OSError:
        return
    for name in found:
        with contextlib.suppress(OSError), _lock(folder, name[1], 0) as held:
            if held and name[0].endswith(".tmp"):  # a lock file is removed by releasing the lock
                _remove(os.path.join(folder, name[0]))


def _key(target: str) -> str:
    """The same for all the spellings that some file system takes for one name."""
    name = unicodedata.normalize("NFC", os.path.basename(target)).casefold()
    return hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:12]


@contextlib.contextmanager
def _lock(folder: str, key: str, seconds: float) -> Iterator[bool]:
    """Yields False on a file system without locks. Signals wait until the lock file has gone."""
    import filelock  # slow to import, and only a save needs it

    os.stat(folder)  # filelock would create a missing folder
    path = os.path.join(folder, f".pinochle-{key}.lock")
    # Everyone who shares the folder must be able to open the lock.
    lock = filelock.FileLock(path, mode=0o666)
    try:
        lock.acquire(timeout=seconds, poll_interval=_POLL_SECONDS)
    except filelock.Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "another pinochle command is still saving it") from None
    except OSError as cause:
        if cause.errno not in _NO_LOCKS:
            raise
    with signals_deferred():
        try:
            yield lock.is_locked
        finally:
            # Removed before the release, so that a waiter sees that it has gone and locks a new file.
            # Windows refuses to remove an open file, and there filelock does it after the release.
            _remove(path)
            lock.release()


def _remove(path: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(path)


def _sync(folder: str) -> None:
    """Make a rename outlast a power cut, on systems where a folder can be opened."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

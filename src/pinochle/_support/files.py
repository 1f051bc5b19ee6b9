"""Reading the text files that people save, and writing files whole or not at all."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from .decoding import decode
from .errors import PinochleError

MAX_RECORD_BYTES = 4_000_000
_ACCESS_LIST = "system.posix_acl_access"
# Windows will not replace a file while any program has it open, as a reader or a virus scanner briefly does.
_PAUSES = (0.01, 0.05, 0.2, 0.7) if sys.platform == "win32" else ()


def read_text(path: str | os.PathLike[str], what: str, limit: int, error: type[PinochleError]) -> str:
    """The text of a small file. `what` names its kind in messages, and `limit` is its most bytes."""
    name = os.fspath(path)
    return decode(read_bytes(name, what, limit, error), f"{what} {quote_path(name)}", limit, error)


def read_bytes(name: str, what: str, limit: int, error: type[PinochleError]) -> bytes:
    """A small file's bytes: at most one more than `limit`, which is enough for `decode` to refuse them."""
    try:
        with open(name, "rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as cause:
        raise error(f"cannot read the {what} {quote_path(name)}: {reason(cause)}", code="bad_file") from cause


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Save the content, with text as UTF-8. Whatever goes wrong, the file is wholly old or wholly new.

    This is for output that does not depend on the file's old content. Otherwise use `saves.SavedFile`.
    """
    name = os.fspath(path)
    with writing(name):
        data = content.encode() if isinstance(content, str) else content
        if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device must not be renamed away
            with open(name, "wb") as file:
                file.write(data)
        else:
            _replace(os.path.realpath(name), data)


def _replace(target: str, data: bytes) -> None:
    old = os.stat(target) if os.path.exists(target) else None
    if old and not os.access(target, os.W_OK):  # a rename would replace even a read-only file
        raise PermissionError("the file is read-only")
    folder, mode = os.path.dirname(target), old.st_mode & 0o777 if old else 0o666
    temporary = os.path.join(folder, f".pinochle-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
            if old:
                _copy_access(target, old, file.fileno())
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.remove(temporary)
        raise
    with contextlib.suppress(OSError), contextlib.ExitStack() as stack:  # Windows cannot open a folder
        stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
        os.fsync(descriptor)  # so that the rename outlasts a power cut


def _rename(temporary: str, target: str) -> None:
    for seconds in _PAUSES:
        try:
            return os.replace(temporary, target)
        except PermissionError:
            time.sleep(seconds)
    return os.replace(temporary, target)


def _copy_access(target: str, old: os.stat_result, descriptor: int) -> None:
    """Give a new file the old one's group, access list, mode and owner, each as far as the system allows."""
    if sys.platform == "win32":  # there a file has the permissions of its folder
        return
    with contextlib.suppress(OSError):
        os.fchown(descriptor, -1, old.st_gid)
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setxattr(descriptor, _ACCESS_LIST, os.getxattr(target, _ACCESS_LIST))
    with contextlib.suppress(OSError):
        os.fchmod(descriptor, old.st_mode & 0o777)
    with contextlib.suppress(OSError):
        os.fchown(descriptor, old.st_uid, -1)


@contextlib.contextmanager
def writing(name: str) -> Iterator[None]:
    """Around a save: turns the system's refusal into an error that names the file."""
    try:
        yield
    except PinochleError:
        raise
    except (OSError, ValueError) as cause:
        raise PinochleError(f"cannot write {quote_path(name)}: {reason(cause)}", code="bad_file") from cause


def quote_path(path: str | os.PathLike[str]) -> str:
    """The path for a message: its repr, but with Windows' backslashes single, as people type them."""
    text = repr(os.fspath(path))
    return text.replace("\\\\", "\\") if os.name == "nt" else text


def reason(cause: Exception) -> str:
    """Why a file could not be used, without the error number and the repeated path."""
    return cause.strerror if isinstance(cause, OSError) and cause.strerror else str(cause)

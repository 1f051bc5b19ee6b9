"""The server's database: score sheets, games and rule sets, each as the library's own record."""

from __future__ import annotations

import contextlib
import json
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .. import PinochleError
from .._support.files import quote_path
from . import limits

VERSION = 1
APPLICATION = int.from_bytes(b"pino")
# Every request waits while another program, such as a backup, holds the file.
_LOCK_SECONDS = 0.5

_TABLES = """
CREATE TABLE server (secret TEXT NOT NULL);
CREATE TABLE kept (
    kind TEXT, id TEXT, revision INTEGER NOT NULL, changed REAL NOT NULL,
    summary TEXT NOT NULL, notes TEXT NOT NULL, record TEXT NOT NULL, PRIMARY KEY (kind, id)
);
"""
_TITLES = {"sheet": "score sheet", "game": "game", "rules": "rule set"}


@dataclass(frozen=True)
class Kept:
    """`summary` is its entry in a list, and `notes` what only the server knows, such as who sits where."""

    kind: str
    id: str
    summary: dict[str, Any]
    notes: dict[str, Any]
    record: str
    revision: int = 1
    changed: float = 0


class Store:
    """Any thread may call it. A change is on the disk by the time that its method returns."""

    def __init__(self, path: Path) -> None:
        self._lock, self._path = threading.Lock(), path
        with self._faults_refused():
            if path.exists() and not path.is_file():
                raise OSError("it is not an ordinary file")
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            # SQLite would make the file readable by all. Its journal takes the mode of the file.
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
            # Only in a full path are names such as ":memory:" plain files to SQLite.
            self._db = sqlite3.connect(
                path.absolute(), timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            with contextlib.ExitStack() as on_failure:
                on_failure.callback(self._db.close)
                self._prepare(path)
                on_failure.pop_all()

    @contextlib.contextmanager
    def _faults_refused(self) -> Iterator[None]:
        """A full disk or another program's lock leaves the data as it was, and the caller is told why."""
        try:
            yield
        except (OSError, sqlite3.Error) as cause:
            message = f"cannot keep the server's data in {quote_path(self._path)}: {cause}"
            raise PinochleError(message, code="bad_file") from None

    def _prepare(self, path: Path) -> None:
        application, version, tables = (
            self._ask(f"PRAGMA {name}")[0][0] for name in ("application_id", "user_version", "schema_version")
        )
        if tables and application != APPLICATION:
            raise sqlite3.DatabaseError("it is another program's database")
        if version > VERSION:
            raise sqlite3.DatabaseError(
                f"it is of version {version}, which needs a later release of pinochle"
            )
        with contextlib.suppress(OSError):  # Some file systems have no modes.
            path.chmod(0o600)
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        if not tables:
            self._db.executescript(
                f"BEGIN; PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}; {_TABLES}"
                f"INSERT INTO server VALUES ('{secrets.token_urlsafe(16)}'); COMMIT"
            )
        # It outlasts a restart, so that the phones at the table need no new link.
        self.secret: str = self._ask("SELECT secret FROM server")[0][0]

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def summaries(self, kind: str) -> list[dict[str, Any]]:
        """The most recently changed come first."""
        rows = self._ask("SELECT id, changed, summary FROM kept WHERE kind = ? ORDER BY changed DESC", kind)
        return [{"id": id, "changed": changed, **json.loads(summary)} for id, changed, summary in rows]

    def get(self, kind: str, id: str) -> Kept:
        query = "SELECT summary, notes, record, revision, changed FROM kept WHERE kind = ? AND id = ?"
        for summary, notes, *rest in self._ask(query, kind, id):
            return Kept(kind, id, json.loads(summary), json.loads(notes), *rest)
        raise PinochleError(f"there is no such {_TITLES[kind]}; it may have been deleted", code="not_found")

    def add(self, new: Kept) -> Kept:
        """Keep it, unless its id is taken. Either way, return what has that id."""
        most = limits.KEPT[new.kind]
        self._ask(
            "INSERT OR IGNORE INTO kept SELECT ?, ?, 1, ?, ?, ?, ? "
            "WHERE (SELECT count(*) FROM kept WHERE kind = ?) < ?",
            *(new.kind, new.id, *_columns(new), new.kind, most),
        )
        with contextlib.suppress(PinochleError):
            return self.get(new.kind, new.id)
        raise PinochleError(
            f"the server keeps at most {most:,} {_TITLES[new.kind]}s: delete one", code="too_large"
        )

    def update(self, changed: Kept) -> Kept | None:
        """Save the change, and return it with its new revision. None if another change came first."""
        if len(changed.record) > limits.BODY_BYTES:
            raise PinochleError(f"this {_TITLES[changed.kind]} is full: start another", code="too_large")
        query = (
            "UPDATE kept SET revision = revision + 1, changed = ?, summary = ?, notes = ?, record = ? "
            "WHERE kind = ? AND id = ? AND revision = ?"
        )
        with self._lock, self._faults_refused():
            saved = self._db.execute(query, (*_columns(changed), changed.kind, changed.id, changed.revision))
            return replace(changed, revision=changed.revision + 1) if saved.rowcount else None

    def delete(self, kind: str, id: str) -> None:
        self._ask("DELETE FROM kept WHERE kind = ? AND id = ?", kind, id)

    def _ask(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._faults_refused():
            return self._db.execute(query, values).fetchall()


def _columns(kept: Kept) -> tuple[object, ...]:
    return time.time(), json.dumps(kept.summary), json.dumps(kept.notes), kept.record

"""A profile's file: a log in SQLite that only grows, so undoing a change loses nothing.

SQLite gives transactions, but has no checksums. So each entry has one that runs on from the entry
before, and the last is also kept apart, which shows an entry that is changed, missing or moved.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from typing import Any, TypeVar
from urllib.parse import quote

from isal.isal_zlib import crc32

from kipfast._support.atomic import PathLike, creating
from kipfast.errors import ProfileError
from kipfast.glossary import Glossary
from kipfast.profiles.log import Draft, Entry, Log

Result = TypeVar("Result")

APPLICATION_ID = int.from_bytes(b"KIPp")
VERSION = 2
_PATIENCE_SECONDS, _ATTEMPT_SECONDS, _PAUSE_SECONDS = 120, 0.25, 0.005

_SCHEMA = (
    "CREATE TABLE last (id INTEGER, checksum INTEGER)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, kind BLOB, facts BLOB, data BLOB, checksum INTEGER)",
)

_FOREIGN = "it is not a kipfast profile, or is damaged; name another file, or restore it"
_UNOPENED = "it cannot be opened; check that its folder exists and is writable"
_REMEDIES = {
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_FULL: "the disk is full; earlier changes are safe, so free some space and retry",
    sqlite3.SQLITE_BUSY: "another program keeps it locked; retry when that has finished",
    sqlite3.SQLITE_CANTOPEN: _UNOPENED,
    sqlite3.SQLITE_READONLY: "it is read-only; check its permissions and its folder's",
    sqlite3.SQLITE_PERM: "access is denied; check its permissions",
    sqlite3.SQLITE_IOERR: "it cannot be read or written; check the disk",
}
_PRIMARY_CODE = 0xFF

# Guards every store's memory. A fork waits for it, since a child that was forked during a
# transaction would inherit SQLite's locks, and no thread to release them.
_GATE = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_GATE.acquire, after_in_parent=_GATE.release, after_in_child=_GATE.release
    )


def address_of(path: str) -> str:
    """Slashes are escaped too, as SQLite refuses a URI with a host, such as a Windows share's.

    The mode never creates a file. "ro" could not roll back a killed writer's journal.
    """
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw"


def _checksum(kind: bytes, facts: bytes, data: bytes, before: int) -> int:
    checksum: int = crc32(data, crc32(b"%b %b %d " % (kind, facts, len(data)), before))
    return checksum


def _sealed(earlier: list[Entry], entries: Iterable[Entry]) -> list[Entry]:
    checksum, sealed = earlier[-1].checksum if earlier else 0, []
    for kind, facts, data, _ in entries:
        checksum = _checksum(kind, facts, data, checksum)
        sealed.append(Entry(kind, facts, data, checksum))
    return sealed


def _append(db: sqlite3.Connection, earlier: int, entries: list[Entry]) -> None:
    rows = [(number, *entry) for number, entry in enumerate(entries, earlier + 1)]
    db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?)", rows)
    db.execute("UPDATE last SET id = ?, checksum = ?", (earlier + len(rows), entries[-1].checksum))


def _lay_out(db: sqlite3.Connection, entries: list[Entry]) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")
    for statement in (*_SCHEMA, "INSERT INTO last VALUES (0, 0)"):
        db.execute(statement)
    _append(db, 0, entries)


def _check_pages(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [(b"ok",)]:
        raise sqlite3.DatabaseError("its pages do not fit together")


def _entries_after(db: sqlite3.Connection, earlier: list[Entry]) -> list[Entry]:
    schema = db.execute("SELECT sql FROM sqlite_master WHERE name IN ('last', 'log') ORDER BY name")
    if schema.fetchall() != [(statement.encode(),) for statement in _SCHEMA]:
        raise sqlite3.DatabaseError("its tables are not those of a profile")
    number, checksum, entries = len(earlier), earlier[-1].checksum if earlier else 0, []
    for row in db.execute("SELECT * FROM log WHERE id > ? ORDER BY id", (number,)):
        number, entry = number + 1, Entry._make(row[1:])
        try:
            checksum = _checksum(entry.kind, entry.facts, entry.data, checksum)
        except TypeError:
            checksum = -1
        if (number, checksum) != (row[0], entry.checksum):
            raise sqlite3.DatabaseError(f"entry {number} of its log fails its checksum")
        entries.append(entry)
    if not number or db.execute("SELECT * FROM last").fetchall() != [(number, checksum)]:
        raise sqlite3.DatabaseError("its log does not end where it should")
    return entries


class Store:
    """The file, and a checked copy of its log. Each call reads only what has been added since."""

    last_write = object()
    """Replaced when this process writes to any profile, so its readers need not ask the disk."""

    def __init__(self, path: PathLike) -> None:
        self.path = os.path.abspath(path)
        self._entries: list[Entry] = []
        self._log: Log | None = None
        self._old_revision: list[Any] | None = None
        self._is_planned = False

    def _error(self, reason: str) -> ProfileError:
        return ProfileError(f"cannot use the profile {self.path}: {reason}")

    def _transaction(self, begin: str, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Waiting for another process is done in spells, so that forks and other threads go on."""
        address, deadline = address_of(self.path), time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                with (
                    _GATE,
                    closing(
                        sqlite3.connect(
                            address, timeout=_ATTEMPT_SECONDS, isolation_level=None, uri=True
                        )
                    ) as db,
                ):
                    db.text_factory = bytes
                    db.execute("PRAGMA synchronous = EXTRA")
                    db.execute("PRAGMA fullfsync = ON")
                    db.execute(begin)
                    return work(db)
            except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite may quote damaged text
                code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
                if code != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    damaged = f"it is damaged ({error}); restore it from a copy"
                    raise self._error(_REMEDIES.get(code, damaged)) from error
            time.sleep(_PAUSE_SECONDS)

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            empty = "it is empty; restore it from a copy, or delete it to begin a new one"
            raise self._error(_FOREIGN if os.path.getsize(self.path) else empty)
        if not 1 <= version <= VERSION:
            raise self._error(
                f"it has format {version}, and this kipfast reads formats 1 to {VERSION};"
                " upgrade kipfast, or restore the file if it is damaged"
            )
        return version

    def _read_news(self, db: sqlite3.Connection) -> None:
        self._is_planned = False
        if self._version(db) == 1:
            from kipfast.profiles import format_1

            if (revision := format_1.revision(db)) != self._old_revision:
                _check_pages(db)
                self._entries, self._old_revision = _sealed([], format_1.entries(db)), revision
            return
        self._old_revision = None
        known = db.execute("SELECT checksum FROM log WHERE id = ?", (len(self._entries),))
        if self._entries and known.fetchall() == [(self._entries[-1].checksum,)]:
            self._entries += _entries_after(db, self._entries)
        else:  # the first reading, or another file has taken its place
            _check_pages(db)
            self._entries = _entries_after(db, [])

    def _current(self) -> Log:
        log, self._log = self._log, None  # so that Ctrl-C leaves none that is half up to date
        if log is None or log.entries is not self._entries:
            log = Log(self._entries)
        log.catch_up()
        self._log = log
        return log

    def read(self, look: Callable[[Log], Result]) -> Result:
        """A profile that is in use outlives its file."""
        if not self._entries or os.path.exists(self.path):
            self._transaction("BEGIN", self._read_news)
        with _GATE:
            return look(self._current())

    def write(self, decide: Callable[[Draft], Result]) -> Result:
        """All of the draft is on the disk on return, or none of it on failure.

        `decide` sees the log as it stands under the file's lock, and may be called again.
        """

        def work(db: sqlite3.Connection) -> Result:
            self._read_news(db)
            result = decide(draft := Draft(self._current()))
            if draft.entries:
                if self._old_revision is not None:
                    self._migrate(db)
                _append(db, len(self._entries), _sealed(self._entries, draft.entries))
                db.execute("COMMIT")
                Store.last_write = object()
            return result

        with _GATE:
            if self._is_planned and not os.path.exists(self.path):
                result = decide(draft := Draft(self._current()))
                if not draft.entries or self.create(draft.entries):
                    return result
        return self._transaction("BEGIN IMMEDIATE", work)

    def _migrate(self, db: sqlite3.Connection) -> None:
        from kipfast.profiles import format_1

        for table in format_1.TABLES:
            db.execute(f"DROP TABLE {table}")
        _lay_out(db, self._entries)

    def plan(self, base: Glossary) -> None:
        """Stand for a new profile, whose file the first change or `create` makes."""
        if not os.access(os.path.dirname(os.path.realpath(self.path)), os.W_OK):
            raise self._error(_UNOPENED)
        draft = Draft(Log([]))
        draft.set_base("create", base)
        self._entries, self._is_planned = _sealed([], draft.entries), True

    def create(self, entries: Iterable[Entry] = ()) -> bool:
        """Whether this call made the file. It appears whole, so an empty one is always damaged."""
        with _GATE:
            if not self._is_planned:
                return False
            entries = self._entries + _sealed(self._entries, entries)
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
                _lay_out(db, entries)
                contents = db.serialize()
            try:
                self._remove_stray_journal()
                with creating(self.path) as file:
                    file.write(contents)
            except FileExistsError:
                return False
            except OSError as error:
                raise self._error(f"{error.strerror}; check its folder and the disk") from error
            self._entries += entries[len(self._entries) :]
            self._is_planned, Store.last_write = False, object()
        return True

    def _remove_stray_journal(self) -> None:
        """SQLite would play a deleted profile's journal back into the new one."""
        journal = f"{os.path.realpath(self.path)}-journal"
        if os.path.exists(journal) and not os.path.exists(self.path):
            with suppress(FileNotFoundError):
                os.remove(journal)

"""One program's connection to the history file."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dicegui.errors import SetupError
from dicegui.stats.formatting import counted
from dicegui.store import backups, copies, schema
from dicegui.store.failures import DamagedError, detecting_damage, explaining, require_sqlite
from dicegui.store.history import History
from dicegui.store.records import Record, Session, holds, merge
from dicegui.store.side_files import SideFiles
lazy from dicegui.store.recovery import recover  # its file lock is slow to import

_STORED_AGAIN = (
    "The history file was replaced by one that lacks some of what this window holds. "
    "All of that is stored again."
)
#: How often the folders are searched for side files.
_SEARCH_SECONDS = 1


class Notice(NamedTuple):
    """News for the user, with any records that History lacks and that they may want back."""

    text: str
    lost: Sequence[Record] = ()


class HistoryFile:
    """Keeps a History and the file in step. When it cannot, SetupError names the cause."""

    def __init__(self, folder: Path, history: History, wait_seconds: float = 10) -> None:
        self.path, self.history = folder / "history.sqlite", history
        #: News of recoveries and failed backups, for the caller to pass on and clear.
        self.notices: list[Notice] = []
        #: Goes up whenever something new is read.
        self.reads = 0
        self._wait_seconds = wait_seconds
        self._side_files = SideFiles(folder)
        self._connection: sqlite3.Connection | None = None
        #: How the file stood when it was last read. None until it has been verified.
        self._stored: dict[str, Record] | None = None
        self._data_version: int | None = None
        self._seen_on_disk: tuple[int, ...] = ()
        self._needs_backup = False
        self._next_search = 0.0

    def sync(self) -> None:
        """Reads what other programs have changed, and saves what is unsaved."""
        if self._stored is None or not self.history.unsaved():
            self._transact(self._read_changes, write=False)
        if time.monotonic() > self._next_search:
            waiting = self._side_files.read(drafts=not self._next_search)
            self._next_search = time.monotonic() + _SEARCH_SECONDS
            if waiting:
                self.history.receive(waiting, [record.id for record in waiting])
                self.reads += 1
        if self.history.unsaved():
            self._save(lambda: None)
        if not self.history.unsaved():
            self._side_files.delete_held()

    def edit(self, change: Callable[[], object]) -> None:
        """Calls `change` once under the write lock, so it sees every other program's edits."""
        self.sync()
        pending = [change]
        self._save(lambda: pending.pop()() if pending else None)

    def put_aside_unsaved(self) -> Path | None:
        """Writes unsaved records to a side file for the next start. None if it could not."""
        unsaved = self.history.unsaved()
        return self._side_files.write(unsaved) if unsaved else None

    @property
    def is_safe(self) -> bool:
        """Whether every edit is on disk, if only in a side file."""
        return set(self.history.unsaved()) <= self._side_files.written

    def back_up(self) -> None:
        """Makes a backup if this program has written since its last. Failure adds a notice."""

        def snapshot(connection: sqlite3.Connection) -> bytes:
            copies.verified(connection)
            return connection.serialize()

        if self._needs_backup:
            try:
                content = self._transact(snapshot, write=False)
                with explaining(self.path.parent):
                    backups.back_up(self.path.parent, content)
                self._needs_backup = False
            except SetupError as error:
                text = f"No backup of history could be made, because {error}."
                self.notices.append(Notice(text))

    def close(self) -> None:
        """Closes the connection without saving. The next use opens another."""
        if self._connection:
            self._connection.close()
        self._connection = self._data_version = None

    def _save(self, before: Callable[[], object]) -> None:
        def work(connection: sqlite3.Connection) -> list[Record]:
            self._read_changes(connection)
            before()
            schema.save(connection, records := self.history.unsaved())
            return records

        records = self._transact(work, write=True)
        assert self._stored is not None
        self._stored.update((record.id, record) for record in records)
        self.history.mark_saved(records)
        self._needs_backup = self._needs_backup or bool(records)

    def _read_changes(self, connection: sqlite3.Connection) -> None:
        data_version = schema.pragma(connection, "data_version")
        if data_version == self._data_version:
            return
        known = self._stored or {}
        missing: set[str] = set()
        if self._stored is None:
            records = copies.verified(connection)[1]
            self._compare_with_backup(connection, records)
        else:
            now = schema.checksums(connection)
            changed = [id for id in now if id not in known or schema.checksum(known[id]) != now[id]]
            records, missing = schema.load(connection, changed), known.keys() - now.keys()
            if missing or not all(holds(r, known[r.id]) for r in records if r.id in known):
                self.notices.append(Notice(_STORED_AGAIN))
        self.history.receive(records, missing)
        for id in missing:
            del known[id]
        known.update((record.id, record) for record in records)
        self._stored, self._data_version = known, data_version
        if records or not self.history.loaded:
            self.reads += 1
        self.history.loaded = True

    def _compare_with_backup(self, connection: sqlite3.Connection, records: list[Record]) -> None:
        """Notices a file that was replaced from outside, or one whose last writer was killed."""
        folder = self.path.parent
        if backups.is_backed_up(folder, connection):
            return
        lost = backups.lost_since_backup(folder, connection)
        self._needs_backup = self._needs_backup or bool(records or lost)
        if lost:
            self.notices.append(Notice(_replaced(records, lost), lost))

    def _transact[Result](
        self, work: Callable[[sqlite3.Connection], Result], write: bool
    ) -> Result:
        require_sqlite()
        with explaining(self.path.parent):
            with suppress(DamagedError):
                return self._attempt(work, write)
            known = self.history.records() if self.history.loaded else []
            if notice := recover(self.path, known, self._wait_seconds):
                self.notices.append(Notice(notice))
                self._needs_backup = True
            return self._attempt(work, write)

    def _attempt[Result](self, work: Callable[[sqlite3.Connection], Result], write: bool) -> Result:
        with detecting_damage(self.path):
            try:
                connection = self._connect()
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if schema.format_of(connection) < schema.FORMAT:
                    self._upgrade(connection)
                result = work(connection)
                connection.execute("COMMIT")
            except BaseException:
                # Closing rolls back, and a new connection notices a file that is writable again.
                self.close()
                raise
        self._seen_on_disk = self._on_disk()
        return result

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        records = copies.verified(connection)[1]
        try:
            connection.execute("ROLLBACK")
            connection.execute("BEGIN IMMEDIATE")
            version, records = copies.verified(connection)
            if version < schema.FORMAT:
                copies.set_aside(self.path.parent, f"format-{version}", connection.serialize())
                schema.rewrite(connection, records)
                self._needs_backup = True
        except sqlite3.OperationalError, OSError:
            # A file that cannot be written to still opens whole.
            if not self.history.loaded:
                self.history.receive(records)
                self.history.loaded, self.reads = True, self.reads + 1
            raise

    def _on_disk(self) -> tuple[int, ...]:
        with suppress(FileNotFoundError):
            status = self.path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns
        return ()

    def _connect(self) -> sqlite3.Connection:
        # SQLite would go on trusting its cache of a file that was replaced or overwritten.
        on_disk = self._on_disk()
        if on_disk != self._seen_on_disk:
            self.close()
        if not on_disk:
            raise DamagedError
        self._connection = self._connection or schema.connect(self.path, self._wait_seconds)
        return self._connection


def _replaced(records: list[Record], lost: list[Record]) -> str:
    now = {record.id: record for record in records}
    pairs = [(now.get(each.id), merge(now.get(each.id), each)) for each in lost]
    rolls = sum(
        max(whole.rolls - (part.rolls if isinstance(part, Session) else 0), 0)
        for part, whole in pairs
        if isinstance(whole, Session)
    )
    what = counted(rolls, "roll") if rolls else "some later changes"
    return f"The history file was replaced by one that lacks {what}. A backup still has them."

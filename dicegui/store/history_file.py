"""One program's connection to the history file."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from dicegui.errors import SetupError
from dicegui.store import copies, schema
from dicegui.store.backups import back_up
from dicegui.store.failures import DamagedError, detecting_damage, explaining, require_sqlite
from dicegui.store.history import History
from dicegui.store.records import Record
from dicegui.store.side_files import SideFiles

Result = TypeVar("Result")


class HistoryFile:
    """Keeps a History and the file in step. When it cannot, SetupError names the cause."""

    def __init__(self, folder: Path, history: History, wait_seconds: float = 10) -> None:
        self.path, self.history = folder / "history.sqlite", history
        #: News of recoveries and failed backups, for the caller to pass on and clear.
        self.notices: list[str] = []
        #: Goes up whenever something new is read.
        self.reads = 0
        self._wait_seconds = wait_seconds
        self._side_files = SideFiles(folder)
        self._connection: sqlite3.Connection | None = None
        #: How the file stood when it was last read. None until it has been verified.
        self._stored: dict[str, Record] | None = None
        self._data_version: int | None = None
        self._seen_on_disk: tuple[int, ...] = ()
        self._needs_backup = self._took_side_files = False

    def sync(self) -> None:
        """Reads what other programs have changed, and saves what is unsaved."""
        if self._stored is None or not self.history.unsaved():
            self._transact(self._read_changes, write=False)
        if not self._took_side_files:
            self._took_side_files = True
            if waiting := self._side_files.read():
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
        return self._side_files.write(self.history.unsaved())

    def back_up(self) -> None:
        """Makes a backup if this program has written since its last. Failure adds a notice."""

        def snapshot(connection: sqlite3.Connection) -> tuple[bytes, set[str]]:
            ids = {record.id for record in copies.verified(connection)[1]}
            return connection.serialize(), ids

        if self._needs_backup:
            try:
                content, ids = self._transact(snapshot, write=False)
                with explaining(self.path.parent):
                    back_up(self.path.parent, content, ids)
                self._needs_backup = False
            except SetupError as error:
                self.notices.append(f"No backup of history could be made, because {error}.")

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
        else:
            now = schema.checksums(connection)
            changed = [id for id in now if id not in known or schema.checksum(known[id]) != now[id]]
            records, missing = schema.load(connection, changed), known.keys() - now.keys()
        self.history.receive(records, missing)
        known.update((record.id, record) for record in records)
        self._stored, self._data_version = known, data_version
        if records or not self.history.loaded:
            self.reads += 1
        self.history.loaded = True

    def _transact(self, work: Callable[[sqlite3.Connection], Result], write: bool) -> Result:
        require_sqlite()
        with explaining(self.path.parent):
            with suppress(DamagedError):
                return self._attempt(work, write)
            from dicegui.store.recovery import recover  # its file lock is slow to import

            known = self.history.records() if self.history.loaded else []
            if notice := recover(self.path, known, self._wait_seconds):
                self.notices.append(notice)
                self._needs_backup = True
            return self._attempt(work, write)

    def _attempt(self, work: Callable[[sqlite3.Connection], Result], write: bool) -> Result:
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
        from dicegui.store import format_1

        records = copies.verified(connection)[1]
        try:
            connection.execute("ROLLBACK")
            connection.execute("BEGIN IMMEDIATE")
            if schema.format_of(connection) < schema.FORMAT:
                copies.set_aside(self.path.parent, "format-1", connection.serialize())
                format_1.upgrade(connection)
                self._needs_backup = True
        except (sqlite3.OperationalError, OSError):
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

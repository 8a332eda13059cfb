"""One program's connection to the history file. Every call is one transaction."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from dicegui.errors import SetupError
from dicegui.store import schema
from dicegui.store.backups import Backups, obstacle
from dicegui.store.records import Edit, Key, Record, Shelf

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]
# A damaged schema makes SQLite quote bytes that are not text.
_FILE_ERRORS = (sqlite3.Error, UnicodeDecodeError)


class HistoryFile:
    """Methods raise SetupError, with a clause naming the cause, when the file cannot be used."""

    def __init__(self, folder: Path, patience: float = 10) -> None:
        self.path = folder / "history.sqlite"
        #: News of recoveries, for the caller to pass on and clear.
        self.notices: list[str] = []
        self._patience = patience
        self._backups = Backups(self.path, patience)
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._verified = False
        self._needs_backup = False
        #: What has been read since another program last committed.
        self._data_version = 0
        self._records: dict[Key, Record | None] = {}

    def read(
        self, keys: Iterable[Key] = (), shelf: Shelf | None = None
    ) -> dict[Key, Record | None]:
        """The records with these keys, and all those on the shelf."""

        def work(connection: sqlite3.Connection) -> dict[Key, Record | None]:
            shelved = schema.keys(connection, shelf) if shelf else []
            return {key: self._load(connection, key) for key in (*keys, *shelved)}

        return self._run(work)

    def apply(self, edits: Sequence[tuple[Key, Edit]]) -> None:
        def work(connection: sqlite3.Connection) -> None:
            before = {key: self._load(connection, key) for key, _ in edits}
            for key, edit in edits:
                self._records[key] = edit(self._records[key])
            for key, old in before.items():
                schema.save(connection, key, old, self._records[key])

        # Rolls written into a damaged file would be set aside with it.
        self.verify()
        self._run(work, write=True)
        self._needs_backup = True

    def verify(self) -> None:
        if not self._verified:
            self._run(schema.verify)
            self._verified = True

    def back_up(self) -> None:
        """Does nothing unless this program has written. A failure costs only the newer backup."""
        if self._needs_backup:
            with suppress(SetupError):
                self._run(self._backups.make)
                self._needs_backup = False

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._records.clear()

    def _load(self, connection: sqlite3.Connection, key: Key) -> Record | None:
        if key not in self._records:
            self._records[key] = schema.load(connection, key)
        return self._records[key]

    def _run(self, work: Work[Result], write: bool = False) -> Result:
        try:
            try:
                return self._transact(work, write)
            except _FILE_ERRORS as error:
                if isinstance(error, sqlite3.Error) and obstacle(error):
                    raise
            if notice := self._backups.recover():
                self.notices.append(notice)
            return self._transact(work, write)
        except sqlite3.Error as error:
            raise SetupError(obstacle(error) or f"the history file failed: {error}") from error
        except OSError as error:
            raise SetupError(f"{self.path.parent} cannot be used ({error.strerror})") from error

    def _transact(self, work: Work[Result], write: bool) -> Result:
        try:
            connection = self._connect()
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if schema.format_version(connection) < len(schema.MIGRATIONS):
                if not write:
                    connection.execute("ROLLBACK")
                    connection.execute("BEGIN IMMEDIATE")
                schema.migrate(connection)
            data_version = schema.pragma(connection, "data_version")
            if data_version != self._data_version:
                self._data_version = data_version
                self._records.clear()
            result = work(connection)
            connection.execute("COMMIT")
        except BaseException:
            # Closing rolls back, and a new connection notices a file that is writable again.
            self.close()
            raise
        return result

    def _connect(self) -> sqlite3.Connection:
        if not self.path.exists() or self.path.stat().st_ino != self._inode:
            self.close()
        if self._backups.was_lost():
            raise sqlite3.DatabaseError("it is missing or empty")
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = schema.connect(self.path, self._patience)
            self._inode = self.path.stat().st_ino
        return self._connection

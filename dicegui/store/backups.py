"""The automatic backup, and recovery from a damaged history file."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from dicegui.store import schema

#: Errors that come from the disk or from other programs, and say nothing against the file.
OBSTACLES = {
    sqlite3.SQLITE_BUSY: "another program has locked the history file",
    sqlite3.SQLITE_LOCKED: "another program has locked the history file",
    sqlite3.SQLITE_READONLY: "the history file or its folder is read-only",
    sqlite3.SQLITE_PERM: "the history file or its folder is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_CANTOPEN: "the history file cannot be opened or created",
    sqlite3.SQLITE_IOERR: "the disk reported an error, or is full",
    sqlite3.SQLITE_NOMEM: "memory ran out",
}


def obstacle(error: sqlite3.Error) -> str | None:
    return OBSTACLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


class Backups:
    def __init__(self, history: Path, patience: float) -> None:
        self._history, self._patience = history, patience
        self._backup = history.with_suffix(".backup.sqlite")
        self._draft = history.with_suffix(".draft")

    @contextmanager
    def _one_program_at_a_time(self) -> Iterator[None]:
        with closing(schema.connect(self._history.with_suffix(".lock"), self._patience)) as lock:
            lock.execute("PRAGMA journal_mode = OFF").fetchall()
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def was_lost(self) -> bool:
        """SQLite would start afresh on a missing or empty file, and the backup would follow."""
        history = self._history
        return self._backup.exists() and not (history.exists() and history.stat().st_size)

    def make(self, connection: sqlite3.Connection) -> None:
        """Call in a transaction. The old backup stays until the new one is checked and whole."""
        schema.verify(connection)
        with self._one_program_at_a_time():
            schema.copy_to(connection, self._draft)
            self._draft.replace(self._backup)

    def recover(self) -> str | None:
        """Sets a damaged file aside and restores the backup. Returns what to tell the user."""
        with self._one_program_at_a_time():
            # Another program may have recovered it while this one waited.
            if not self.was_lost() and self._is_sound(self._history):
                return None
            restorable = self._backup.exists() and self._is_sound(self._backup)
            cause = "The history file was missing."
            if self._history.exists():
                aside = self._set_aside(self._history)
                cause = f"The history file was damaged, and is set aside as {aside}."
            if restorable:
                shutil.copyfile(self._backup, self._draft)
                self._draft.replace(self._history)
                made = datetime.fromtimestamp(self._backup.stat().st_mtime)
                outcome = f"The backup of {made:%Y-%m-%d %H:%M} was restored."
            else:
                if self._backup.exists():
                    self._set_aside(self._backup)
                    self._backup.unlink()
                self._history.unlink(missing_ok=True)
                outcome = "There was no good backup, so history starts afresh."
            return f"{cause} {outcome}"

    def _is_sound(self, path: Path) -> bool:
        try:
            with closing(schema.connect(path, self._patience)) as connection:
                connection.execute("BEGIN")
                schema.verify(connection)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if isinstance(error, sqlite3.Error) and obstacle(error):
                raise
            return False
        return True

    def _set_aside(self, path: Path) -> Path:
        """Copies it, so that no other program finds the name free and starts an empty history."""
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
        names = (path.with_suffix(f".damaged-{stamp}-{number}.sqlite") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            shutil.copyfile(path, aside)
        except OSError:
            aside.unlink(missing_ok=True)
            raise
        journal = Path(f"{path}-journal")
        if journal.exists():
            journal.replace(f"{aside}-journal")
        return aside

"""The history file's format, and the SQL that reads and writes it."""

import sqlite3
from contextlib import closing
from datetime import date
from itertools import repeat
from pathlib import Path

import numpy as np

from dicegui.errors import SetupError
from dicegui.stats.tally import Tally
from dicegui.store.records import Key, Record, Shelf

APPLICATION_ID = 0x44494345  # "DICE"

#: Item n takes a file from format n to format n + 1. Append only: never edit a released item.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE records (
            id INTEGER PRIMARY KEY,
            shelf TEXT NOT NULL,
            identity TEXT NOT NULL,
            since TEXT NOT NULL,
            name TEXT NOT NULL,
            sides INTEGER NOT NULL,
            recent BLOB NOT NULL,
            UNIQUE (shelf, identity)
        ) STRICT""",
        """CREATE TABLE counts (
            record INTEGER NOT NULL REFERENCES records,
            outcome INTEGER NOT NULL,
            count INTEGER NOT NULL CHECK (count > 0),
            PRIMARY KEY (record, outcome)
        ) STRICT, WITHOUT ROWID""",
    ),
]


class NewerFormatError(SetupError):
    def __init__(self) -> None:
        super().__init__(
            "the history file comes from a newer dicegui and is left untouched; "
            "update dicegui to use it"
        )


def connect(path: Path, patience: float) -> sqlite3.Connection:
    # The default rollback journal stays: WAL fails on the network folders that schools use.
    return sqlite3.connect(path, timeout=patience, isolation_level=None)


def pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchall()[0][0])


def format_version(connection: sqlite3.Connection) -> int:
    version = pragma(connection, "user_version")
    blank = not version and not connection.execute("SELECT 1 FROM sqlite_master").fetchall()
    if not blank and (version < 1 or pragma(connection, "application_id") != APPLICATION_ID):
        raise sqlite3.DatabaseError("it is not a dicegui history")
    if version > len(MIGRATIONS):
        raise NewerFormatError
    return version


def migrate(connection: sqlite3.Connection) -> None:
    """Call under the write lock, so that every step lands or none does."""
    for version in range(format_version(connection), len(MIGRATIONS)):
        for statement in MIGRATIONS[version]:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {version + 1}")


def verify(connection: sqlite3.Connection) -> None:
    """Raises DatabaseError if any part of the file is damaged."""
    version = format_version(connection)
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise sqlite3.DatabaseError("it fails its integrity check")
    if version:
        dates = "SELECT 1 FROM records WHERE since IS NOT date(since)"
        if connection.execute(dates).fetchall():
            raise sqlite3.DatabaseError("it holds an unreadable date")
        connection.execute("SELECT record, outcome, count FROM counts LIMIT 1").fetchall()


def copy_to(connection: sqlite3.Connection, path: Path) -> None:
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as copy:
        connection.backup(copy)


def keys(connection: sqlite3.Connection, shelf: Shelf) -> list[Key]:
    rows = connection.execute("SELECT identity FROM records WHERE shelf = ?", (shelf,))
    return [Key(shelf, identity) for (identity,) in rows.fetchall()]


def load(connection: sqlite3.Connection, key: Key) -> Record | None:
    found = connection.execute(
        "SELECT id, since, name, sides, recent FROM records WHERE shelf = ? AND identity = ?", key
    ).fetchall()
    if not found:
        return None
    record, since, name, sides, recent = found[0]
    rows = connection.execute(
        "SELECT outcome, count FROM counts WHERE record = ? ORDER BY outcome", (record,)
    )
    pairs = np.fromiter(rows, dtype=(np.int64, 2))
    try:
        return Record(Tally(*pairs.T), date.fromisoformat(since), name, sides, tuple(recent))
    except (TypeError, ValueError) as error:
        raise sqlite3.DatabaseError(error) from error


def save(connection: sqlite3.Connection, key: Key, old: Record | None, new: Record | None) -> None:
    """Writes only the counts that differ."""
    after = new or Record()
    ((record,),) = connection.execute(
        """INSERT INTO records (shelf, identity, since, name, sides, recent)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET since = excluded.since, name = excluded.name, recent = excluded.recent
        RETURNING id""",
        (*key, after.since.isoformat(), after.name, after.sides, bytes(after.recent)),
    ).fetchall()
    was, now = (old or Record()).tally, after.tally
    gone = was.outcomes[now.counts_at(was.outcomes) == 0].tolist()
    connection.executemany(
        "DELETE FROM counts WHERE record = ? AND outcome = ?", zip(repeat(record), gone)
    )
    changed = now.counts != was.counts_at(now.outcomes)
    connection.executemany(
        "INSERT OR REPLACE INTO counts VALUES (?, ?, ?)",
        zip(repeat(record), now.outcomes[changed].tolist(), now.counts[changed].tolist()),
    )
    if new is None:
        connection.execute("DELETE FROM records WHERE id = ?", (record,))

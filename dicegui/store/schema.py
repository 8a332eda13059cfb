"""The history file's format, and the SQL that reads and writes it."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from dicegui.errors import SetupError
from dicegui.store.failures import DamagedError
from dicegui.store.records import NamedDice, Record, Session

APPLICATION_ID = 0x44494345  # "DICE"
FORMAT = 2

# A file's tables must match this text exactly, so any edit makes a new format.
_LAYOUT = (
    "CREATE TABLE named_dice (checksum INTEGER, id TEXT PRIMARY KEY, source TEXT, dice TEXT,"
    " name TEXT, state INTEGER, labelled INTEGER, sure INTEGER) STRICT",
    "CREATE TABLE sessions (checksum INTEGER, id TEXT PRIMARY KEY, source TEXT, dice TEXT,"
    " started TEXT, name TEXT, state INTEGER, labelled INTEGER, counted INTEGER,"
    " fingerprint TEXT, counts BLOB, added BLOB, entries BLOB) STRICT",
)
_TABLES: dict[type[Record], str] = {NamedDice: "named_dice", Session: "sessions"}


def connect(path: Path, wait_seconds: float) -> sqlite3.Connection:
    """Opens the file, with transactions left to the caller. It waits so long for a lock."""
    # The default rollback journal stays: WAL fails on the network folders that schools use.
    return sqlite3.connect(path, timeout=wait_seconds, isolation_level=None)


def pragma(connection: sqlite3.Connection, name: str) -> int:
    """Reads one of SQLite's whole-number settings."""
    return int(connection.execute(f"PRAGMA {name}").fetchall()[0][0])


def format_of(connection: sqlite3.Connection) -> int:
    """The file's format number. Raises SetupError if it is newer, and DamagedError if unsound.

    A blank file counts as damaged: it may be all that is left of a history.
    """
    version = pragma(connection, "user_version")
    if pragma(connection, "application_id") != APPLICATION_ID or version < 1:
        raise DamagedError
    # A cursor with a name would live on in an error's traceback, and keep the file locked.
    query = "SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name"
    is_current = tuple(sql for (sql,) in connection.execute(query).fetchall()) == _LAYOUT
    # Today's tables under a far later number, one bit away, are no newer dicegui's work.
    flipped = is_current and version > FORMAT + 1 and (version ^ FORMAT).bit_count() == 1
    if version > FORMAT and not flipped:
        raise SetupError(
            "the history file comes from a newer dicegui and is left untouched; "
            "update dicegui to use it"
        )
    if is_current != (version == FORMAT):
        raise DamagedError
    return version


def check_integrity(connection: sqlite3.Connection) -> None:
    """Finds broken pages, and rows that have dropped out of their table or its index."""
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamagedError


def create(connection: sqlite3.Connection) -> None:
    """Makes the empty tables, and marks the file as dicegui's current format."""
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
    for statement in _LAYOUT:
        connection.execute(statement)


def in_memory(records: Iterable[Record]) -> sqlite3.Connection:
    """A whole history file that holds just these records."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    create(connection)
    save(connection, records)
    return connection


def checksum(record: Record) -> int:
    """CRC-32 of a record's text and numbers, one a line, and then of its blobs."""
    if isinstance(record, NamedDice):
        return crc32("".join(f"{value}\n" for value in record).encode())
    id, source, dice, started, name, state, labelled, counted, mark, counts, added, entries = record
    text = (
        f"{id}\n{source}\n{dice}\n{started}\n{name}\n{state}\n{labelled}\n{counted}\n"
        f"{mark}\n{len(counts)}\n{len(added)}\n"
    )
    return crc32(counts + added + entries, crc32(text.encode()))


def checksums(connection: sqlite3.Connection) -> dict[str, int]:
    """Each record's checksum by its id, which shows what another program has changed."""
    queries = (f"SELECT id, checksum FROM {table}" for table in _TABLES.values())
    return dict(connection.execute(" UNION ALL ".join(queries)).fetchall())


def load(connection: sqlite3.Connection, ids: Iterable[str] | None = None) -> list[Record]:
    """The records with these ids, or all of them."""
    records: list[Record] = []
    for kind, table in _TABLES.items():
        if ids is None:
            rows = connection.execute(f"SELECT * FROM {table}").fetchall()
        else:
            query = f"SELECT * FROM {table} WHERE id = ?"
            rows = [row for id in ids for row in connection.execute(query, (id,)).fetchall()]
        records += _checked(kind, rows)
    return records


def salvage(connection: sqlite3.Connection) -> list[Record]:
    """The records of a damaged file that can be reached and still match their checksums."""
    connection.text_factory = lambda text: text.decode(errors="replace")
    records = []
    for kind, table in _TABLES.items():
        # Reading from both ends gets round one broken page.
        for order in ("ASC", "DESC"):
            with suppress(sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
                for row in connection.execute(f"SELECT * FROM {table} ORDER BY rowid {order}"):
                    with suppress(DamagedError):
                        records += _checked(kind, [row])
                break
    return records


def _checked(kind: type[Record], rows: list[tuple[Any, ...]]) -> list[Record]:
    with suppress(TypeError):  # a value has changed its type
        records = [kind._make(row[1:]) for row in rows]
        if list(map(checksum, records)) == [row[0] for row in rows]:
            return records
    raise DamagedError


def save(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Writes each record with its checksum, in place of any row with its id."""
    for record in records:
        places = ", ".join("?" * (len(record) + 1))
        statement = f"INSERT OR REPLACE INTO {_TABLES[type(record)]} VALUES ({places})"
        connection.execute(statement, (checksum(record), *record))

"""The history file's format, and the SQL that reads and writes it."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from dicegui.errors import SetupError
from dicegui.store.failures import DamagedError
from dicegui.store.records import Document, NamedDice, Record, Session

APPLICATION_ID = 0x44494345  # "DICE"
FORMAT = 3

_NAMED_DICE = (
    "CREATE TABLE named_dice (checksum INTEGER, id TEXT PRIMARY KEY, source TEXT, dice TEXT,"
    " name TEXT, state INTEGER, labelled INTEGER, sure INTEGER) STRICT"
)
_SESSIONS = (
    "CREATE TABLE sessions (checksum INTEGER, id TEXT PRIMARY KEY, source TEXT, dice TEXT,"
    " started TEXT, name TEXT, state INTEGER, labelled INTEGER, counted INTEGER,"
    " fingerprint TEXT, counts BLOB, added BLOB, entries BLOB{}) STRICT"
)
# A file's tables must match this text exactly, so any edit makes a new format.
# Format 3 only adds to format 2, so the same code reads both.
_LAYOUTS = {
    2: (_NAMED_DICE, _SESSIONS.format("")),
    3: (
        "CREATE TABLE documents (checksum INTEGER, id TEXT PRIMARY KEY, kind TEXT, content TEXT,"
        " name TEXT, state INTEGER, labelled INTEGER) STRICT",
        _NAMED_DICE,
        _SESSIONS.format(", began INTEGER, commands BLOB, sequence BLOB"),
    ),
}
_TABLES: dict[type[Record], str] = {
    NamedDice: "named_dice",
    Session: "sessions",
    Document: "documents",
}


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
    layout = tuple(sql for (sql,) in connection.execute(query).fetchall())
    by_layout = next((number for number, each in _LAYOUTS.items() if each == layout), 1)
    # Known tables under a number that is one bit away are no newer dicegui's work.
    flipped = by_layout > 1 and (version ^ by_layout).bit_count() == 1
    if version > FORMAT and not flipped:
        raise SetupError(
            "the history file comes from a newer dicegui and is left untouched; "
            "update dicegui to use it"
        )
    if version != by_layout:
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
    for statement in _LAYOUTS[FORMAT]:
        connection.execute(statement)


def rewrite(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Replaces a file of any format with these records. Call it under the write lock."""
    for (table,) in connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table'"
    ).fetchall():
        connection.execute(f'DROP TABLE "{table}"')
    create(connection)
    save(connection, records)


def in_memory(records: Iterable[Record]) -> sqlite3.Connection:
    """A whole history file that holds just these records."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    create(connection)
    save(connection, records)
    return connection


def checksum(record: Record) -> int:
    """CRC-32 of a record's text and numbers, one a line, and then of its blobs."""
    if not isinstance(record, Session):
        return crc32("".join(f"{value}\n" for value in record).encode())
    id, source, dice, started, name, state, labelled, counted, mark = record[:9]
    counts, added, entries, began, commands, sequence = record[9:]
    text = (
        f"{id}\n{source}\n{dice}\n{started}\n{name}\n{state}\n{labelled}\n{counted}\n"
        f"{mark}\n{len(counts)}\n{len(added)}\n"
    )
    # What format 3 added is left out while it is blank, so older rows keep their checksums.
    if began or commands or sequence:
        text += f"{began}\n{len(entries)}\n{len(commands)}\n"
    return crc32(counts + added + entries + commands + sequence, crc32(text.encode()))


def _tables_in(connection: sqlite3.Connection) -> list[tuple[type[Record], str]]:
    is_format_2 = pragma(connection, "user_version") == 2
    return [each for each in _TABLES.items() if not (is_format_2 and each[0] is Document)]


def checksums(connection: sqlite3.Connection) -> dict[str, int]:
    """Each record's checksum by its id, which shows what another program has changed."""
    queries = (f"SELECT id, checksum FROM {table}" for _, table in _tables_in(connection))
    return dict(connection.execute(" UNION ALL ".join(queries)).fetchall())


def load(connection: sqlite3.Connection, ids: Iterable[str] | None = None) -> list[Record]:
    """The records with these ids, or all of them."""
    records: list[Record] = []
    for kind, table in _tables_in(connection):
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
        records = [kind(*row[1:]) for row in rows]
        if list(map(checksum, records)) == [row[0] for row in rows]:
            return records
    raise DamagedError


def save(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Writes each record with its checksum, in place of any row with its id."""
    for record in records:
        places = ", ".join("?" * (len(record) + 1))
        statement = f"INSERT OR REPLACE INTO {_TABLES[type(record)]} VALUES ({places})"
        connection.execute(statement, (checksum(record), *record))

"""Reads and writes whole copies of a history."""

import os
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from dicegui.errors import SetupError
from dicegui.store import schema
from dicegui.store.failures import DamagedError, detecting_damage, has_bad_header
from dicegui.store.records import Record, holds, new_id
lazy from dicegui.store import format_1  # needed once in a file's life

#: In memory there is no lock or full disk, so every error means damage.
_DAMAGE = DamagedError, sqlite3.DatabaseError, UnicodeDecodeError
#: Begins the name of a file that is still being written.
DRAFT = ".draft-"


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file so that its name never holds part of it, even after a power cut."""
    draft = path.with_name(f"{DRAFT}{path.stem}-{new_id()}")
    try:
        for tries_left in range(9, -1, -1):
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            try:
                draft.replace(path)
                return
            except FileNotFoundError:  # a program that is starting took it for a leftover
                if not tries_left:
                    raise
    finally:
        draft.unlink(missing_ok=True)


def name_for(label: str, content: bytes) -> str:
    """It follows from the content, so setting the same aside again makes no second copy."""
    return f"history.{label}-{sha256(content).hexdigest()[:8]}.sqlite"


def set_aside(folder: Path, label: str, content: bytes) -> Path:
    """Keeps a copy of a history file under a label, and returns its path."""
    path = folder / name_for(label, content)
    if not path.exists():
        write_whole(path, content)
    return path


def verified(connection: sqlite3.Connection) -> tuple[int, list[Record]]:
    """A file's format and all of its records, or else DamagedError."""
    version = schema.format_of(connection)
    schema.check_integrity(connection)
    if version > 1:
        return version, schema.load(connection)
    return version, format_1.load(connection)


def read(path: Path, wait_seconds: float = 0) -> tuple[int | None, list[Record]]:
    """A file's format and records. If it is damaged: None, and the records that survive."""
    if not path.is_file():
        return None, []
    try:
        if has_bad_header(path):
            raise DamagedError
        with detecting_damage(path), closing(schema.connect(path, wait_seconds)) as connection:
            connection.execute("BEGIN")
            return verified(connection)
    except DamagedError:
        with closing(schema.connect(path, wait_seconds)) as connection:
            return None, schema.salvage(connection)


def read_copy(content: bytes) -> tuple[int | None, list[Record]]:
    """Like `read`, for the bytes of a backup or a side file."""
    with _opened(content) as connection:
        try:
            return verified(connection)
        except _DAMAGE:
            return None, schema.salvage(connection)


def beyond(content: bytes, history: sqlite3.Connection) -> list[Record] | None:
    """The records of a copy that hold something that the history lacks.

    None if that cannot be told, because the copy is damaged or of another format.
    """
    with _opened(content) as copy:
        try:
            if schema.format_of(copy) == 1:
                return None
            differing = schema.checksums(copy).items() - schema.checksums(history).items()
            ids = [id for id, _ in differing]
            records = schema.load(copy, ids)
        except (*_DAMAGE, SetupError):
            return None
    stored = {record.id: record for record in schema.load(history, ids)}
    return [record for record in records if not holds(stored.get(record.id), record)]


def _opened(content: bytes) -> closing[sqlite3.Connection]:
    connection = sqlite3.connect(":memory:")
    if content:
        connection.deserialize(content)
    return closing(connection)

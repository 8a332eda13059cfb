"""Reads and writes whole copies of a history."""

import os
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from dicegui.store import schema
from dicegui.store.failures import DamagedError, detecting_damage, has_bad_header
from dicegui.store.records import Record, new_id


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file so that its name never holds part of it, even after a power cut."""
    draft = path.with_name(f".draft-{new_id()}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(folder: Path, label: str, content: bytes) -> Path:
    """Keeps a copy of a history file under a label, and returns its path.

    The name follows from the content, so trying again never makes another copy.
    """
    path = folder / f"history.{label}-{sha256(content).hexdigest()[:8]}.sqlite"
    if not path.exists():
        write_whole(path, content)
    return path


def verified(connection: sqlite3.Connection) -> tuple[int, list[Record]]:
    """A file's format and all of its records, or else DamagedError."""
    version = schema.format_of(connection)
    schema.check_integrity(connection)
    if version == schema.FORMAT:
        return version, schema.load(connection)
    from dicegui.store import format_1  # needed once in a file's life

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

"""Makes a history file where there is none, from everything that survives of the last."""

import os
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime
from itertools import chain
from pathlib import Path

from filelock import FileLock, Timeout

from dicegui.errors import SetupError
from dicegui.store import copies, schema
from dicegui.store.backups import backups
from dicegui.store.failures import LOCKED
from dicegui.store.records import Record, merge


def recover(path: Path, known: list[Record], wait_seconds: float) -> str:
    """Rebuilds a missing or damaged file, and returns what to tell the user, if anything.

    `known` is what this program has read before.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path.with_suffix(".lock"), timeout=wait_seconds):
            version, salvaged = copies.read(path, wait_seconds)
            # Another program may have recovered it while this one waited.
            return "" if version else _rebuild(path, [*known, *salvaged], wait_seconds)
    except Timeout:
        raise SetupError("another program is restoring the history file") from None


def _rebuild(path: Path, survivors: list[Record], wait_seconds: float) -> str:
    folder = path.parent
    cause = "The history file was empty." if path.exists() else "The history file was missing."
    damaged = path.exists() and path.stat().st_size > 0
    if damaged:
        aside = copies.set_aside(folder, "damaged", path.read_bytes())
        cause = f"The history file was damaged, and is set aside as {aside}."
    aside_before = (folder.glob(f"history.{label}-*.sqlite") for label in ("format", "replaced"))
    sources = [*backups(folder), *chain(*aside_before)]
    records, newest = _gather([*sources, *folder.glob("history.damaged-*.sqlite")], survivors)
    with closing(schema.in_memory(records)) as rebuilt:
        _overwrite(path, rebuilt, wait_seconds)
    if newest:
        return (
            f"{cause} The backup of {newest:%Y-%m-%d %H:%M} was restored, "
            "with all later rolls that could be found."
        )
    if records:
        return f"{cause} There was no good backup, but all rolls that could be found are restored."
    if damaged or sources:
        return f"{cause} There was no good backup, so history starts afresh."
    return ""


def _gather(paths: Iterable[Path], survivors: list[Record]) -> tuple[list[Record], datetime | None]:
    """The latest state of every record in these files, and the time of the newest sound one."""
    sound: list[Path] = []
    in_format_1: dict[Path, list[Record]] = {}
    for path in paths:
        with suppress(FileNotFoundError):  # another program has thinned the backups out
            content = path.read_bytes()
            version, found = copies.read_copy(content)
            if version == 1:
                in_format_1[path] = found
                continue
            survivors = survivors + found
            if version:
                sound.append(path)
            elif "backup" in path.name:
                copies.set_aside(path.parent, "damaged", content)
    records: dict[str, Record] = {}
    for record in survivors:
        records[record.id] = merge(records.get(record.id), record)
    # Format 1 cannot say which of two copies is later, so its newest file only fills gaps.
    if in_format_1 and not sound:
        sound = [max(in_format_1, key=lambda path: path.stat().st_mtime)]
        records = {record.id: record for record in in_format_1[sound[0]]} | records
    newest = datetime.fromtimestamp(sound[0].stat().st_mtime) if sound else None
    return list(records.values()), newest


def _overwrite(path: Path, source: sqlite3.Connection, wait_seconds: float) -> None:
    """Writes into the file under SQLite's lock: Windows cannot replace one that is open."""
    deadline = time.monotonic() + wait_seconds

    def give_up_late(status: int, remaining: int, pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) and time.monotonic() > deadline:
            raise SetupError(LOCKED)

    def copy() -> None:
        with closing(schema.connect(path, wait_seconds)) as target:
            source.backup(target, progress=give_up_late, sleep=0.01)

    try:
        copy()
    except sqlite3.DatabaseError, UnicodeDecodeError:
        # SQLite will not write to a file whose header is broken. Its copy is already set aside.
        os.truncate(path, 0)
        copy()

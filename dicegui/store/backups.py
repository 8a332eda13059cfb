"""Several generations of backup."""

import sqlite3
from collections.abc import Set
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from dicegui.store import copies, schema

_NEWEST = "history.backup.sqlite"
_OLDER_KEPT = 3
_DAYS_KEPT = 7


def backups(folder: Path) -> list[Path]:
    """The backup files in the folder, newest first."""
    return [path for path in [folder / _NEWEST, *_older(folder)] if path.is_file()]


def back_up(folder: Path, content: bytes, ids: Set[str]) -> None:
    """Writes a new backup, and thins out the older ones.

    `content` is a history that has just been verified, and `ids` are its records.
    """
    newest = folder / _NEWEST
    # Another program may move it first.
    with suppress(FileNotFoundError):
        made = datetime.fromtimestamp(newest.stat().st_mtime)
        newest.replace(folder / f"history.backup-{made:%Y%m%d-%H%M%S-%f}.sqlite")
    copies.write_whole(newest, content)
    older = _older(folder)
    last_of_day = {path.name.split("-")[1]: path for path in reversed(older)}
    kept = {*older[:_OLDER_KEPT], *list(last_of_day.values())[-_DAYS_KEPT:]}
    for path in older:
        if path not in kept:
            _delete_if_superseded(path, ids)


def _older(folder: Path) -> list[Path]:
    return sorted(folder.glob("history.backup-*.sqlite"), reverse=True)


def _delete_if_superseded(path: Path, ids: Set[str]) -> None:
    """Ids never leave a history, so a backup with one that is now absent may be its last copy."""
    with suppress(sqlite3.DatabaseError, OSError), closing(sqlite3.connect(":memory:")) as copy:
        copy.deserialize(path.read_bytes())
        if schema.checksums(copy).keys() <= ids:
            path.unlink()

"""Several generations of backup. None is deleted unless all that it holds is stored."""

import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from dicegui.store import copies
from dicegui.store.records import Record

_NEWEST = "history.backup.sqlite"
_OLDER_KEPT = 3
_DAYS_KEPT = 7


def backups(folder: Path) -> list[Path]:
    """The backup files in the folder, newest first."""
    return [path for path in [folder / _NEWEST, *_older(folder)] if path.is_file()]


def back_up(folder: Path, content: bytes) -> None:
    """Writes a new backup from a history that has just been verified, and thins out the rest."""
    newest = folder / _NEWEST
    # Another program may move it first.
    with suppress(FileNotFoundError):
        newest.replace(folder / _dated(min(newest.stat().st_mtime, time.time())))
    copies.write_whole(newest, content)
    older, now = _older(folder), _dated(time.time())
    past = [path for path in older if path.name <= now]
    last_of_day = {path.name.split("-")[1]: path for path in reversed(past)}
    kept = {*past[:_OLDER_KEPT], *list(last_of_day.values())[-_DAYS_KEPT:]}
    with closing(sqlite3.connect(":memory:")) as history:
        history.deserialize(content)
        for path in set(older) - kept:
            with suppress(OSError):
                old = path.read_bytes()
                if copies.beyond(old, history) == []:
                    path.unlink()
                else:
                    path.replace(folder / copies.name_for("replaced", old))


def is_backed_up(folder: Path, history: sqlite3.Connection) -> bool:
    """Whether the newest backup is the history as it stands."""
    with suppress(OSError):
        return (folder / _NEWEST).read_bytes() == history.serialize()
    return False


def lost_since_backup(folder: Path, history: sqlite3.Connection) -> list[Record]:
    """What the newest backup holds and the history lacks, as it does once it has been replaced.

    A copy of that backup is then set aside, where no later one pushes it out.
    """
    lacking: list[Record] = []
    with suppress(OSError):
        content = (folder / _NEWEST).read_bytes()
        if lacking := copies.beyond(content, history) or []:
            copies.set_aside(folder, "replaced", content)
    return lacking


def _dated(seconds: float) -> str:
    """In UTC, so that a change of time zone keeps the order."""
    return f"history.backup-{datetime.fromtimestamp(seconds, UTC):%Y%m%d-%H%M%S-%f}.sqlite"


def _older(folder: Path) -> list[Path]:
    """Those that a wrong clock has dated in the future come last."""
    now = _dated(time.time())
    paths = folder.glob("history.backup-*.sqlite")
    return sorted(paths, key=lambda path: (path.name <= now, path.name), reverse=True)

"""Tells a damaged file from an obstacle that says nothing against it, and both from a bug."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dicegui.errors import SetupError

#: STRICT tables arrived in 3.37. Older releases report a file that has them as corrupt.
_OLDEST_SQLITE = (3, 37)
LOCKED = "another program has locked the history file"
_OBSTACLES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: "the history file or its folder is read-only",
    sqlite3.SQLITE_PERM: "the history file or its folder is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_CANTOPEN: "the history file cannot be opened or created",
    sqlite3.SQLITE_IOERR: "the disk reported an error, or is full",
    sqlite3.SQLITE_NOMEM: "memory ran out",
    sqlite3.SQLITE_PROTOCOL: LOCKED,
}


class DamagedError(Exception):
    """A file is missing, or does not hold what dicegui wrote."""


def require_sqlite() -> None:
    """Raises SetupError if this Python's SQLite is too old for the history file."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        raise SetupError(f"it needs SQLite 3.37 or newer, and this Python has {found}")


def _code(error: sqlite3.Error) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


@contextmanager
def detecting_damage(path: Path) -> Iterator[None]:
    """Raises DamagedError for each way that SQLite reports damage. Close the file inside it."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite quoted a damaged schema
        raise DamagedError from error
    except sqlite3.Error as error:
        code = _code(error)
        if (
            code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            or str(error).startswith("Could not decode to UTF-8")
            or (code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_ERROR) and has_bad_header(path))
        ):
            raise DamagedError from error
        raise


def has_bad_header(path: Path) -> bool:
    """Whether the file's header has an impossible write version or schema format.

    SQLite takes an impossible write version or schema format for a later SQLite's work.
    """
    with path.open("rb") as file:
        header = file.read(48)
    return len(header) == 48 and (header[18] > 2 or int.from_bytes(header[44:48]) > 4)


@contextmanager
def explaining(folder: Path) -> Iterator[None]:
    """Turns each known obstacle into a SetupError, whose text completes "because …"."""
    try:
        yield
    except DamagedError as error:
        raise SetupError("the history file is damaged, and cannot be restored yet") from error
    except sqlite3.Error as error:
        if obstacle := _OBSTACLES.get(_code(error) or 0):
            raise SetupError(obstacle) from error
        raise
    except OSError as error:
        raise SetupError(f"{folder} cannot be used ({error.strerror})") from error

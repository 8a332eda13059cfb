"""Holds records that the history file would not take, until a later start can add them."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path

from dicegui.errors import SetupError
from dicegui.store import copies, schema
from dicegui.store.failures import require_sqlite
from dicegui.store.records import Record, new_id


class SideFiles:
    """Writes this program's side file, and takes in those that others have left.

    Records merge, so taking a file in twice does no harm.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._id = new_id()
        #: Files whose records this program holds, to delete once those are saved.
        self._held: set[Path] = set()

    def _prefixes(self) -> Iterator[Path]:
        """The data folder, then places that may be on another disk."""
        yield self._folder / "unsaved"
        name = f"dicegui-unsaved-{sha256(bytes(self._folder.absolute())).hexdigest()[:16]}"
        yield user_state_path("dicegui", appauthor=False) / name
        with suppress(OSError):
            yield Path(tempfile.gettempdir()) / name

    def write(self, records: list[Record]) -> Path | None:
        """Writes the records to the first place that takes them. Returns its path, or None."""
        with suppress(SetupError):
            require_sqlite()
            with closing(schema.in_memory(records)) as connection:
                content = connection.serialize()
            for prefix in self._prefixes():
                path = prefix.with_name(f"{prefix.name}-{self._id}.sqlite")
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    copies.write_whole(path, content)
                    self._held.add(path)
                    return path
        return None

    def read(self) -> list[Record]:
        """The records of every side file that can be read now."""
        records = []
        for prefix in self._prefixes():
            with suppress(OSError):
                for path in prefix.parent.glob(f"{prefix.name}-*.sqlite"):
                    # One that cannot be read now waits for a later start.
                    with suppress(OSError, SetupError, sqlite3.OperationalError):
                        if path.parent == self._folder or _is_ours(path):
                            records += copies.read(path)[1]
                            self._held.add(path)
        return records

    def delete_held(self) -> None:
        """Deletes the files that were written or read. Call it once their records are saved."""
        while self._held:
            with suppress(OSError):
                self._held.pop().unlink()


def _is_ours(path: Path) -> bool:
    """Other users can write to the temporary folder too."""
    return sys.platform == "win32" or path.stat().st_uid == os.getuid()

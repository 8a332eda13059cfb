"""Holds records that the history file would not take, until a later start can add them."""

import os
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

    Records merge, so taking a file in twice does no harm. A file is never rewritten under its
    name, so one program cannot delete what another has added since.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        #: This program's own file, and what is in it.
        self._own: Path | None = None
        self.written: set[Record] = set()
        #: Others' files whose records this program holds, as they were when it read them.
        self._taken: dict[Path, bytes] = {}

    def _prefixes(self) -> Iterator[Path]:
        """The data folder, then places that may be on another disk."""
        yield self._folder / "unsaved"
        name = f"dicegui-unsaved-{sha256(bytes(self._folder.absolute())).hexdigest()[:16]}"
        yield user_state_path("dicegui", appauthor=False) / name
        with suppress(OSError):
            yield Path(tempfile.gettempdir()) / name

    def write(self, records: list[Record]) -> Path | None:
        """Writes all that is unsaved to the first place that takes it. None if no place does."""
        if self._own and set(records) == self.written and self._own.exists():
            return self._own
        with suppress(SetupError):
            require_sqlite()
            with closing(schema.in_memory(records)) as connection:
                content = connection.serialize()
            for prefix in self._prefixes():
                path = prefix.with_name(f"{prefix.name}-{new_id()}.sqlite")
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    copies.write_whole(path, content)
                    self._delete_own()
                    self._own, self.written = path, set(records)
                    return path
        return None

    def read(self, drafts: bool) -> list[Record]:
        """The records of the side files that are new. `drafts` adds what kills left half done."""
        records = []
        for path in self._found(drafts):
            # One that cannot be read now waits for a later start.
            with suppress(OSError, SetupError):
                if path != self._own and (path.parent == self._folder or _is_ours(path)):
                    records += self._take(path)
        return records

    def _found(self, drafts: bool) -> Iterator[Path]:
        for prefix in self._prefixes():
            with suppress(OSError):
                yield from prefix.parent.glob(f"{prefix.name}-*.sqlite")
                if drafts:
                    name = "" if prefix.parent == self._folder else prefix.name
                    yield from prefix.parent.glob(f"{copies.DRAFT}{name}*")

    def _take(self, path: Path) -> list[Record]:
        content = path.read_bytes()
        if content == self._taken.get(path):
            return []
        version, records = copies.read_copy(content)
        if version is None and not path.name.startswith(copies.DRAFT):
            copies.set_aside(self._folder, "damaged", content)
        self._taken[path] = content
        # A draft in format 1 is of a history that has yet to be upgraded, and is still there.
        return [] if version == 1 else records

    def delete_held(self) -> None:
        """Deletes the files that were written or read. Call it once their records are saved."""
        self._delete_own()
        while self._taken:
            path, content = self._taken.popitem()
            with suppress(OSError):
                if path.read_bytes() == content:
                    path.unlink()

    def _delete_own(self) -> None:
        if self._own:
            with suppress(OSError):
                self._own.unlink()
        self._own, self.written = None, set()


def _is_ours(path: Path) -> bool:
    """Other users can write to the temporary folder too."""
    return sys.platform == "win32" or path.stat().st_uid == os.getuid()

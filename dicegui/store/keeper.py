"""Keeps the history file in step from a thread, so that the disk never holds up a roll."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from dicegui.errors import SetupError
from dicegui.store.history_file import HistoryFile
from dicegui.store.records import Edit, Key, Record, Shelf

_POLL_SECONDS = 0.25
_BACKUP_SECONDS = 60


class Keeper:
    """What it shows is always the stored records with the unsaved edits on top."""

    def __init__(self, folder: Path, on_news: Callable[[], None]) -> None:
        """`on_news` is called from the thread when records, `problem` or `notice` change."""
        #: Why edits are not being saved, as a clause; empty while all is well.
        self.problem = ""
        self.notice = ""
        self._file = HistoryFile(folder, patience=0.5)
        self._on_news = on_news
        self._lock = threading.Condition()
        self._wake = threading.Event()
        self._unsaved: list[tuple[Key, Edit]] = []
        self._stored: dict[Key, Record | None] = {}
        self._shown: dict[Key, Record | None] = {}
        self._watched: tuple[Key, ...] = ()
        self._shelf: Shelf | None = None
        self._closing = False
        self._thread = threading.Thread(target=self._keep, name="keeper", daemon=True)
        self._thread.start()

    def watch(self, key: Key) -> None:
        self._watched = (key,)
        self._wake.set()

    def watch_shelf(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._wake.set()

    def record(self, key: Key) -> Record | None:
        return self._shown.get(key)

    def shelf(self, shelf: Shelf) -> dict[Key, Record]:
        with self._lock:
            shown = self._shown.items()
            return {key: record for key, record in shown if record and key.shelf is shelf}

    def edit(self, key: Key, edit: Edit) -> None:
        with self._lock:
            self._shown[key] = edit(self._shown.get(key))
            self._unsaved.append((key, edit))
        self._wake.set()

    def flush(self, seconds: float) -> bool:
        """Waits for one fresh attempt to save and catch up. True if nothing is unsaved."""
        with self._lock:
            # The round under way may have begun before the last edit.
            for _ in range(2):
                self._wake.set()
                self._lock.wait(seconds / 2)
            return not self._unsaved

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self._thread.join()

    def _keep(self) -> None:
        next_backup = time.monotonic() + _BACKUP_SECONDS
        last_round = False
        while not last_round:
            self._wake.wait(_POLL_SECONDS)
            self._wake.clear()
            last_round = self._closing
            try:
                self._round()
                if last_round or time.monotonic() > next_backup:
                    next_backup = time.monotonic() + _BACKUP_SECONDS
                    self._file.back_up()
            except Exception as error:
                # The edits stay queued, so even a bug here loses no rolls.
                if self._report(f"of an unexpected error ({error})"):
                    logging.getLogger("dicegui").exception("Saving history failed")
            with self._lock:
                self._lock.notify_all()
        self._file.close()

    def _round(self) -> None:
        with self._lock:
            edits = list(self._unsaved)
        problem = ""
        try:
            if edits:
                self._file.apply(edits)
                with self._lock:
                    del self._unsaved[: len(edits)]
                    for key, _ in edits:
                        self._stored.pop(key, None)
        except SetupError as error:
            problem = str(error)
        try:
            self._catch_up()
            self._file.verify()
        except SetupError as error:
            problem = problem or str(error)
        self._report(problem)

    def _catch_up(self) -> None:
        shelf = self._shelf
        known = self.shelf(shelf) if shelf else {}
        stored = self._file.read((*self._watched, *known), shelf)
        news = False
        with self._lock:
            for key, record in stored.items():
                if key in self._stored and self._stored[key] is record:
                    continue
                self._stored[key] = record
                for edited, edit in self._unsaved:
                    if edited == key:
                        record = edit(record)
                if record != self._shown.get(key):
                    self._shown[key], news = record, True
        if news:
            self._on_news()

    def _report(self, problem: str) -> bool:
        news = problem != self.problem or bool(self._file.notices)
        if self._file.notices:
            self.notice = self._file.notices.pop()
        self.problem = problem
        if news:
            self._on_news()
        return news

"""Keeps the history file in step from a thread, so that the disk never holds up a roll."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from dicegui.errors import SetupError
from dicegui.store.history import History
from dicegui.store.history_file import HistoryFile, Notice

_POLL_SECONDS = 0.25
_BACKUP_SECONDS = 60
#: After a failure, the next try waits at least this many times the processor time it took.
_BACK_OFF = 30


class Autosave:
    """Owns a History, and the thread that saves its edits and reads other programs' changes."""

    def __init__(self, folder: Path, on_news: Callable[[], None]) -> None:
        """`on_news` is called from the thread when records are read, or `problem` changes."""
        #: Why edits are not being saved, as a clause; empty while all is well.
        self.problem = ""
        self.notices: deque[Notice] = deque()
        self._edited, self._hurried = threading.Event(), threading.Event()
        self.history = History(self._edited.set)
        self._file = HistoryFile(folder, self.history, wait_seconds=0.5)
        self._on_news = on_news
        self._round_ended = threading.Condition()
        self._closing = False
        self._next_backup = time.monotonic() + _BACKUP_SECONDS
        self._thread = threading.Thread(target=self._run, name="autosave", daemon=True)
        self._thread.start()

    def flush(self, seconds: float, back_up: bool = False) -> bool:
        """Waits for one fresh try. True if every edit is on disk, if only in a side file."""
        if back_up:
            self._next_backup = 0
        with self._round_ended:
            # The round under way may have begun before the last edit.
            for _ in range(2):
                self._hurry()
                self._round_ended.wait(seconds / 2)
        return self._file.is_safe

    def close(self) -> None:
        """Makes a last try to save and back up, and waits for the thread to end."""
        self._closing = True
        self._hurry()
        self._thread.join()

    def _hurry(self) -> None:
        self._edited.set()
        self._hurried.set()

    def _run(self) -> None:
        while True:
            self._edited.clear()
            self._hurried.clear()
            last_round, began = self._closing, time.thread_time()
            wants_backup = last_round or time.monotonic() > self._next_backup
            if wants_backup:
                self._next_backup = time.monotonic() + _BACKUP_SECONDS
            self._round(wants_backup)
            with self._round_ended:
                self._round_ended.notify_all()
            if last_round:
                break
            if self.problem:
                self._hurried.wait(max(_POLL_SECONDS, _BACK_OFF * (time.thread_time() - began)))
            else:
                self._edited.wait(_POLL_SECONDS)
        self._file.close()

    def _round(self, back_up: bool) -> None:
        reads, problem = self._file.reads, ""
        try:
            try:
                self._file.sync()
            finally:
                if back_up:
                    self._file.back_up()
        except SetupError as error:
            problem = str(error)
        except Exception as error:
            # The edits stay unsaved, so even a bug here loses no rolls.
            problem = f"of an unexpected error ({error})"
            if problem != self.problem:
                logging.getLogger("dicegui").exception("Saving history failed")
        if problem:
            # At once and not only on quitting, because logging off may give no warning.
            self._file.put_aside_unsaved()
        notices, self._file.notices = self._file.notices, []
        self.notices += notices
        before, self.problem = self.problem, problem
        if notices or problem != before or self._file.reads != reads:
            self._on_news()

"""Runs a generator on a thread, and hands its items to the window once a frame."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from dicegui.checkpoints import on_checkpoint, on_progress
from dicegui.errors import InputError
from dicegui.features.model import Job

_FRAME_MS = 12
#: Work this short is waited for, so that its result comes with the click.
_GRACE_SECONDS = 0.02
#: A window that has missed its frame for this long is busy, and the thread stands aside.
_LATE_SECONDS = 0.02
_MOST_WAITING = 128


class _CancelledError(Exception):
    pass


class _Run:
    """The thread's side. It touches nothing of Qt."""

    def __init__(self, items: Iterable[Any], thread: ThreadPoolExecutor) -> None:
        self.ready: deque[Any] = deque()
        self.error: Exception | None = None
        self.cancelled = False
        self.progress = 0.0
        self._beat = threading.Event()
        self._beat_time = time.monotonic()
        self._future = thread.submit(self._work, items)

    @property
    def over(self) -> bool:
        return self._future.done()

    def wait_briefly(self) -> None:
        wait([self._future], _GRACE_SECONDS)

    def beat(self) -> None:
        self._beat_time = time.monotonic()
        self._beat.set()

    def _must_wait(self) -> bool:
        late = time.monotonic() - self._beat_time > _LATE_SECONDS
        return not self.cancelled and (late or len(self.ready) >= _MOST_WAITING)

    def _checkpoint(self) -> None:
        # Painting takes the interpreter lock hundreds of times; a busy thread would delay each.
        while self._must_wait():
            self._beat.clear()
            if self._must_wait():
                self._beat.wait()
        if self.cancelled:
            raise _CancelledError

    def _work(self, items: Iterable[Any]) -> None:
        on_checkpoint.set(self._checkpoint)
        on_progress.set(partial(setattr, self, "progress"))
        try:
            self._checkpoint()
            for item in items:
                self.ready.append(item)
                self._checkpoint()
        except _CancelledError:
            pass
        except Exception as error:
            self.error = error


def _reraise(error: InputError) -> None:
    raise error


def _refuse(job: Job, on_refusal: Callable[[InputError], None], error: InputError) -> None:
    job.refuse(error)
    on_refusal(error)


class Worker(QObject):
    """Does one job at a time. Starting another drops whatever the last had not handed over."""

    #: The share of a job that is done, while it has no item to hand over.
    progressed = Signal(float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._run: _Run | None = None
        # One thread serves every job: flint never frees what it sets aside for a thread.
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._closed = False
        self._job: Job | None = None
        self._paused_at: float | None = None
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        """Whether a job has yet to hand over all of its items."""
        return self._run is not None

    @property
    def paused(self) -> bool:
        """Whether handing over is on hold."""
        return self._paused_at is not None

    def start[Item](
        self,
        items: Iterable[Item],
        on_items: Callable[[list[Item]], None],
        on_end: Callable[[], None] = lambda: None,
        on_refusal: Callable[[InputError], None] = _reraise,
        show_at: Callable[[Item], float] = lambda item: 0,
        at_once: bool = True,
    ) -> None:
        """Draws the items on the thread, and calls `on_items`, then `on_end`, on the window's.

        `show_at` gives the seconds after the start at which an item may be shown.

        With `at_once`, short work is waited for and handed over before this returns.
        """
        self.cancel()
        if self._closed:
            return
        self._on_items: Callable[[list[Any]], None] = on_items
        self._show_at: Callable[[Any], float] = show_at
        self._on_end, self._on_refusal = on_end, on_refusal
        self._began = time.monotonic()
        self._run = run = _Run(items, self._thread)
        self._timer.start()
        if at_once:
            run.wait_briefly()
            # Otherwise the thread now stands aside, until the window has shown that it is waiting.
            if run.ready or run.over:
                self._tick()

    def compute[Item](
        self,
        work: Callable[[], Item],
        on_result: Callable[[Item], None],
        on_refusal: Callable[[InputError], None] = _reraise,
        at_once: bool = True,
    ) -> None:
        """Like `start`, for work that has one result."""

        def once() -> Iterator[Item]:
            yield work()

        self.start(
            once(), lambda results: on_result(results[0]), on_refusal=on_refusal, at_once=at_once
        )

    def follow(
        self, job: Job | None, at_once: bool, on_refusal: Callable[[InputError], None] = _reraise
    ) -> None:
        """Starts a model's job if it is a new one, and drops any before it."""
        if job is not self._job:
            self._job = job
            self.cancel()
            if job:
                self.compute(job.work, job.take, partial(_refuse, job, on_refusal), at_once)

    def set_paused(self, paused: bool) -> None:
        """Holds the items back, or goes on. Time spent paused does not count for `show_at`."""
        if paused and self._run and self._paused_at is None:
            self._paused_at = time.monotonic()
            self._timer.stop()
        elif not paused and self._paused_at is not None:
            self._began += time.monotonic() - self._paused_at
            self._paused_at = None
            self._timer.start()

    def stop(self) -> None:
        """Ends the job here, as if it had finished."""
        if self._run:
            self.cancel()
            self._on_end()

    def cancel(self) -> None:
        """Drops the job without calling `on_end`. The thread stops at its next checkpoint."""
        self._timer.stop()
        self._paused_at = None
        if self._run:
            self._run.cancelled = True
            self._run.beat()
            self._run = None

    def finish(self) -> None:
        """Blocks until a job that must not be dropped, such as saving a file, is done."""
        while run := self._run:
            run.wait_briefly()
            self._tick()

    def close(self) -> None:
        """Cancels the job and waits for the thread. No job can start afterwards."""
        self.cancel()
        self._closed = True
        self._thread.shutdown()

    def _tick(self) -> None:
        run = self._run
        if run is None:
            return
        over, elapsed = run.over, time.monotonic() - self._began
        items = []
        while run.ready and self._show_at(run.ready[0]) <= elapsed:
            items.append(run.ready.popleft())
        if items:
            self._on_items(items)
            run.progress = 0
        elif run.progress and not run.ready:
            self.progressed.emit(run.progress)
        run.beat()
        if run is self._run and over and not run.ready:
            self.stop()
            if isinstance(run.error, InputError):
                self._on_refusal(run.error)
            elif run.error:
                raise run.error

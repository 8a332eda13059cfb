"""Lets a worker follow, pause or cancel long calculations that know nothing of threads."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar

on_checkpoint: ContextVar[Callable[[], None]] = ContextVar("on_checkpoint", default=lambda: None)
#: Is told what share of some work is done, while that work has no result to show yet.
on_progress: ContextVar[Callable[[float], None]] = ContextVar("on_progress", default=lambda _: None)


def checkpoint() -> None:
    """Gives a worker its chance to pause the work by blocking, or to end it by raising.

    Call it every few milliseconds in long work.
    """
    on_checkpoint.get()()


class Progress:
    """Reports how far some work has come, from loops that may lie inside each other."""

    def __init__(self) -> None:
        self._start, self._width = 0.0, 1.0

    def parts(self, count: int) -> Iterator[int]:
        """Like `range`. Each part gets an equal share of the part that it lies in."""
        start, width = self._start, self._width
        for index in range(count):
            self._start, self._width = start + width * index / count, width / count
            on_progress.get()(self._start)
            yield index
        self._start, self._width = start, width

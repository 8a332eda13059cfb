"""Slow drawing takes turns, so that the window answers between one chart and the next."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

#: Painting what was drawn takes about twice as long again.
_TURN_SECONDS = 0.018
_REST_MS = 2


class Turns(QTimer):
    """A window's queue of drawing. Work that is asked for twice before its turn is done once."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, singleShot=True)
        self._waiting: dict[Callable[[], object], QWidget] = {}
        self.timeout.connect(self._take_turn)

    @classmethod
    def of(cls, widget: QWidget) -> Turns:
        """The queue of the window that holds the widget."""
        window = widget.window()
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        return window.findChild(cls, options=direct) or cls(window)

    @classmethod
    def ask(cls, widget: QWidget, work: Callable[[], object]) -> None:
        """Calls `work` once the window has handled its events, unless the widget has gone."""
        turns = cls.of(widget)
        turns._waiting[work] = widget
        if not turns.isActive():
            turns.start(0)

    def finish(self) -> None:
        """Does all that is waiting, now."""
        while self._waiting:
            self._take_turn()

    def _take_turn(self) -> None:
        deadline = time.perf_counter() + _TURN_SECONDS
        try:
            while self._waiting and time.perf_counter() < deadline:
                work = next(iter(self._waiting))
                if isValid(self._waiting.pop(work)):
                    work()
        finally:
            # The short rest lets timers that came due meanwhile go first.
            self.start(_REST_MS)
            if not self._waiting:
                self.stop()

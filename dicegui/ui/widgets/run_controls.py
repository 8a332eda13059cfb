"""The pace, progress and Stop of a run that can be watched."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from dicegui.errors import InputError
from dicegui.ui.widgets.controls import button, choice, named
from dicegui.ui.widgets.layouts import boxed, row
from dicegui.ui.worker import Worker

KEEP_TIP = "Set it beside the next runs, until you press Clear kept"
_SLOW_SECONDS = 1.2


class Pace(StrEnum):
    """How a run is shown: at once, over a few seconds, or one item at a time."""

    INSTANT = "Instant"
    WATCH = "Watch"
    SLOW = "Slow"


class Timed(Protocol):
    """A piece of a run that can be shown at its own moment."""

    @property
    def show_at(self) -> float:
        """When to show it in a watched run, from 0 to 1."""

    @property
    def done(self) -> int:
        """How many rolls, games or samples the run has made with it."""


class RunControls(QObject):
    """Runs a job at the chosen pace. The tab places its `buttons` and `progress`."""

    #: True just before a run starts, and False when it has ended.
    toggled = Signal(bool)

    def __init__(
        self, tab: QWidget, default_pace: Pace, watch_seconds: float, slow: bool = False
    ) -> None:
        super().__init__(tab)
        self._tab, self._watch_seconds = tab, watch_seconds
        self.worker = Worker(self)
        self.pace = choice("Pace", (pace for pace in Pace if slow or pace is not Pace.SLOW))
        self.pace.setCurrentText(default_pace)
        self.stop_button = button("Stop", self.worker.stop)
        self.pause_button = button("Pause", self._toggle_pause)
        self.buttons = boxed(row(self.pace, self.pause_button, self.stop_button, gap=6))
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.worker.progressed.connect(self._show_progress)
        self._show_state()

    @property
    def running(self) -> bool:
        """Whether a run is under way, paused or not."""
        return self.worker.running

    @property
    def is_watched(self) -> bool:
        """Whether the chosen pace spreads a run out."""
        return self._chosen() is not Pace.INSTANT

    @property
    def is_slow(self) -> bool:
        """Whether the chosen pace shows one roll or sample at a time."""
        return self._chosen() is Pace.SLOW

    def start[Item: Timed](
        self,
        items: Iterable[Item],
        total: int,
        on_items: Callable[[list[Item]], None],
        on_refusal: Callable[[InputError], None],
    ) -> None:
        """Draws the items on a thread, and hands them to `on_items` when they are due."""
        began_slow = self.is_slow

        def show_at(item: Item) -> float:
            """Choosing a quicker pace hurries a run that is under way."""
            if began_slow and self.is_slow:
                return _SLOW_SECONDS * (item.done - 1)
            return item.show_at * self._watch_seconds if self.is_watched else 0

        def show(shown: list[Item]) -> None:
            self._show_progress(shown[-1].done / total)
            on_items(shown)

        # With no maximum the bar shows that work is going on, until there is progress to show.
        self.progress.setMaximum(0)
        instant = not self.is_watched
        self.toggled.emit(True)
        self.worker.start(items, show, self._on_end, on_refusal, show_at, at_once=instant)
        self._show_state()

    def _on_end(self) -> None:
        self._show_state()
        self.toggled.emit(False)

    def _show_progress(self, share: float) -> None:
        # Setting a value would otherwise repaint the window there and then.
        self.progress.setUpdatesEnabled(False)
        self.progress.setMaximum(1000)
        self.progress.setValue(int(1000 * share))
        self.progress.setUpdatesEnabled(True)

    def _chosen(self) -> Pace:
        return Pace(self.pace.currentText())

    def _toggle_pause(self) -> None:
        self.worker.set_paused(not self.worker.paused)
        self._show_state()

    def _show_state(self) -> None:
        for each in (self.pause_button, self.stop_button):
            if each.hasFocus() and not self.running:
                self._tab.setFocus()
            each.setVisible(self.running)
            each.setEnabled(self.running)
        self.pause_button.setText("Resume" if self.worker.paused else "Pause")
        self.progress.setVisible(self.running)

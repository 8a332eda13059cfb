"""What every tab has: controls above results, commands, an undo stack and an enlarged chart."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QLayout,
    QLineEdit,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from dicegui.dice.expression import Expression
from dicegui.errors import InputError
from dicegui.features.model import Model
from dicegui.reports.figure import Figure
from dicegui.reports.table import Table
from dicegui.ui.charts.chart import Chart
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.export.report import Report
from dicegui.ui.settings import follow
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.theme import GAP, MARGIN
from dicegui.ui.widgets.controls import action, announce, menu_button
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.layouts import boxed
from dicegui.ui.widgets.run_controls import RunControls
from dicegui.ui.worker import Worker

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class Stage(NamedTuple):
    """What a class needs of a tab, when it is presented."""

    summary: str
    charts: Sequence[Chart]
    tray: DiceTray | None = None
    buttons: Sequence[QPushButton] = ()
    on_space: Callable[[], object] = lambda: None
    on_enter: Callable[[], object] = lambda: None
    #: A field that must be filled before the buttons work.
    field: QLineEdit | None = None
    #: Makes a view of its own, which follows the model and fills the screen.
    board: Callable[[], QWidget] | None = None
    over_board: str = ""


class Tab(QWidget):
    """The base of the tabs. The window's menus and Present reach them only through this."""

    #: Dice that the user wants to take to the Roll tab.
    roll_asked = Signal(object)
    mystery_asked = Signal()
    redrawn = Signal()

    def __init__(self, model: Model) -> None:
        """Once the tab is built, it calls `start`."""
        super().__init__()
        self._model, self.undo_stack = model, model.undo_stack
        self._solver = Worker(self)
        #: For the Actions menu, and for the list of shortcuts in Help.
        self.commands: list[QAction] = []
        self.charts: list[Chart] = []
        self._enlarged: Chart | None = None
        self._wants_results, self._news = True, ""

    def arrange(
        self, controls: QLayout, results: QLayout, table: DataTable, charts: list[Chart]
    ) -> None:
        """Lays the tab out, and names the table and charts that the menus act on."""
        self.table, self.charts = table, charts
        self.large_chart = Chart("Enlarged chart", enlarged=True)
        self.large_chart.resize_asked.connect(self.escape_chart)
        self.large_chart.clicked_at.connect(
            lambda x: self._enlarged.clicked_at.emit(x) if self._enlarged else None
        )
        self._results = boxed(results)
        self.large_chart.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(MARGIN, GAP + 2, MARGIN, GAP + 2)
        layout.setSpacing(GAP - 2)
        layout.addLayout(controls)
        layout.addWidget(self._results, 1)
        layout.addWidget(self.large_chart, 1)
        for chart in charts:
            chart.resize_asked.connect(partial(self.enlarge, chart))

    def start(self) -> None:
        """Shows the model, and from now on does its jobs and shows its changes."""
        for listener in (self.start_work, self.redraw, self.after_drawing):
            follow(self._model.changes, self, listener)
        self._model.changes.announce()

    def after_drawing(self) -> None:
        """Tells Present, and has a screen reader say any news once no run is under way."""
        self.redrawn.emit()
        is_running = any(each.running for each in self.findChildren(RunControls, options=_DIRECT))
        if not is_running and (news := self.news()) != self._news:
            self._news = news
            announce(self.window() if self._is_in_front() else self, news)

    def _is_in_front(self) -> bool:
        """It may be presented, and so hidden itself."""
        page = self.parentWidget()
        return bool(page and (page := page.parentWidget()) and not page.isHidden())

    def news(self) -> str:
        """The answer or verdict that the tab now shows."""
        return self.stage().summary

    def show_results(self, wanted: bool) -> None:
        """Without the results, the controls take the whole tab."""
        self._wants_results = wanted
        self._results.setVisible(wanted and not self._enlarged)

    def preparations(self) -> Iterator[object]:
        """Does ahead of need what would be slow on opening, a short step for each item."""
        return (chart.prepare() for chart in self.charts)

    def start_work(self) -> None:
        """Starts any job that the model has newly asked for, on another thread."""
        self._solver.follow(self._model.job, self.isVisible(), self.show_refusal)

    def show_refusal(self, error: InputError) -> None:
        """Says why the model's job could not be done, beside the field that is at fault."""

    def command(
        self, text: str, keys: str | QKeySequence.StandardKey, slot: Callable[[], object]
    ) -> QAction:
        """Adds an item to the Actions menu, whose keys work while this tab is in front."""
        self.commands.append(action(self, text, slot, keys))
        return self.commands[-1]

    def export_button(self, *more: QAction) -> QToolButton:
        """An Export menu that is the same on every tab, with whatever else the tab can save."""
        actions = [
            action(self, "Save report…", self.save_report),
            action(self, "Copy table", lambda: self.table.copy_all()),
            action(self, "Save table as CSV…", lambda: self.table.save()),
            *more,
            action(self, "Save all charts as PNG…", self.save_charts),
        ]
        return menu_button("Export", "Export the results", actions)

    def notes(self) -> list[str]:
        """The settings and the summary, for a report."""
        return []

    def opened(self) -> None:
        """Called each time the user turns to this tab, which may show what another has changed."""
        self._model.changes.announce()

    def stage(self) -> Stage:
        """What to show when the tab is presented."""
        return Stage("", self.charts)

    def figures(self) -> list[Figure]:
        """The charts that are saved, alone or in a report."""
        return [chart.figure for chart in self.charts if chart.figure]

    def tables(self) -> list[Table]:
        """For a report, which takes its title from the first."""
        return [self.table.table.unfolded or self.table.table]

    def save_charts(self) -> None:
        """Asks for a folder, and saves each chart there as a PNG."""
        Exporter.of(self).save_images(self.figures(), Chart.image)

    def save_report(self) -> None:
        """Asks where to save the notes, the table and the charts as one document."""
        if self.table.table.rows:
            tables = self.tables()
            report = Report(tables[0].title, self.notes(), tables, self.figures())
            Exporter.of(self).save_report(report, Chart.image)
        else:
            Exporter.of(self).toast.say("There is nothing to report yet")

    def enlarge(self, chart: Chart) -> None:
        """Shows the chart in place of all the results, and keeps it up to date."""
        self._enlarged = chart
        chart.mirror_to(self.large_chart)
        self._results.hide()
        self.large_chart.show()
        self.large_chart.setFocus()

    def escape_chart(self) -> bool:
        """Brings the results back. Returns whether a chart was enlarged."""
        chart, self._enlarged = self._enlarged, None
        if chart:
            chart.mirror_to(None)
            self.large_chart.hide()
            self.show_results(self._wants_results)
            chart.setFocus()
        return chart is not None

    def escape(self) -> None:
        """Esc leaves an enlarged chart, or else stops what is running."""
        if not self.escape_chart():
            self.stop()

    def stop(self) -> None:
        """Ends any run that is under way, and keeps what it has made so far."""
        for runs in self.findChildren(RunControls, options=_DIRECT):
            runs.worker.stop()

    def receive(self, dice: Expression) -> None:
        """Takes dice from another tab, if this tab rolls dice."""

    def open_mystery(self) -> None:
        """Turns to the mystery die, if this tab has it."""

    def redraw(self) -> None:
        """Shows the state of the model. Only the model's announcements call it."""
        raise NotImplementedError

    def undo(self) -> None:
        """Stops any run, takes the last step back, and says which it was."""
        self.stop()
        Exporter.of(self).toast.say(f"Undid {self.undo_stack.next_undo}")
        self.undo_stack.undo()

    def redo(self) -> None:
        """Stops any run, and does the last undone step again."""
        self.stop()
        self.undo_stack.redo()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.stage().on_space()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # These take their size from the window's.
        for widget in (*self.findChildren(DiceTray), *self.findChildren(DataTable)):
            widget.updateGeometry()

    def take_focus(self) -> None:
        """Puts the focus on the tab's main control."""
        self.setFocus()
        if isinstance(field := self.focusProxy(), QLineEdit):
            go_to(field)


def go_to(field: QLineEdit) -> None:
    """Puts the focus in the field, so that typing replaces its text."""
    field.setFocus(Qt.FocusReason.ShortcutFocusReason)
    field.selectAll()

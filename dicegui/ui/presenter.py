"""Shows a tab full screen, with only what a class needs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from dicegui.reports.figure import Figure
from dicegui.ui.charts.chart import Chart
from dicegui.ui.tab import Tab
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.theme import MARGIN, current_sheet
from dicegui.ui.widgets.controls import button, label, named
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.field import Message
from dicegui.ui.widgets.layouts import boxed, column, row

#: How many lines of text fill the screen's height. Few enough to read from the back of a room.
_LINES = 27
#: A table needs all its rows, so its text is at most this share of the rest.
_TABLE_TEXT = 0.8
_STEPS = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_PageUp: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_PageDown: 1,
}


class Presenter(QWidget):
    """One large view at a time: the board, or a chart or the table under a line of summary.

    It copies what the tab shows, so no tab needs to know that it is presented.
    """

    def __init__(self, tab: Tab, leave: Callable[[], None]) -> None:
        super().__init__()
        self._tab, self.place, stage = tab, 0, tab.stage()
        self._shown: object = None
        self._table_text = _TABLE_TEXT
        self.board = stage.board() if stage.board else None
        self.tray = DiceTray("Roll the dice")
        self.tray.throws = stage.tray.throws if stage.tray else 0
        self.tray.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tray.clicked.connect(lambda: tab.stage().on_space())
        self.buttons = [self._twin(each) for each in stage.buttons]
        self.summary, self.hint = label(role="stage", wrap=True), label(role="hint")
        self.chart, self.table = Chart("Chart", enlarged=True, bare=True), DataTable("Table")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.field = QLineEdit(maxLength=12)
        self.field.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.field.textEdited.connect(self._on_typed)
        self._messages = tab.findChildren(Message)
        buttons = column(*self.buttons)
        self._top = boxed(row(self.tray, (self.summary, 1), self.field, buttons, gap=2 * MARGIN))
        back, on = (
            named(button(arrow, partial(self._step, step), "stage"), name)
            for arrow, step, name in (("←", -1, "Previous view"), ("→", 1, "Next view"))
        )
        foot = row(None, back, self.hint, on, None, button("Leave (Esc)", leave, "stage"))
        views = ((each, 1) for each in (self.board, self.chart, self.table) if each)
        self.rules = label(role="hint", wrap=True)
        self.setLayout(column(self._top, self.rules, *views, foot))
        self.setContentsMargins(MARGIN, MARGIN, MARGIN, 4)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # Once a frame at most, and after the tab has redrawn.
        self._timer = QTimer(self, interval=12, singleShot=True)
        self._timer.timeout.connect(self.refresh)
        tab.redrawn.connect(self._refresh_soon)

    def _refresh_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _twin(self, original: QPushButton) -> QPushButton:
        made = button(original.text(), original.click, "primary")
        made.clicked.connect(self._refresh_soon)
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return made

    def _on_typed(self, text: str) -> None:
        if field := self._tab.stage().field:
            field.setText(text)
            self._refresh_soon()

    def _step(self, step: int) -> None:
        self.place += step
        self.refresh()

    def refresh(self) -> None:
        """Copies the tab's dice, its summary and the chosen chart or table."""
        stage, table = self._tab.stage(), self._tab.table.table
        figures = (chart.figure for chart in stage.charts if chart.figure)
        views = [*filter(None, [self.board]), *figures]
        views += [table] if table.rows or not views else []
        self.place %= len(views)
        view = views[self.place]
        # The tab's own messages are out of sight, so a refusal takes the summary's place.
        errors = (each.error for each in self._messages if each.error)
        self.summary.setText(next(errors, stage.summary))
        focus = self.window().focusWidget()
        self.field.setVisible(stage.field is not None)
        self.tray.setVisible(stage.tray is not None)
        if stage.tray:
            self.tray.show_dice(stage.tray.dice, stage.tray.headline, "", stage.tray.throws)
        for twin, original in zip(self.buttons, stage.buttons, strict=False):
            twin.setEnabled(original.isEnabled())
        self.rules.setText(stage.over_board)
        self.rules.setVisible(view is self.board and bool(stage.over_board))
        self.hint.setText(f"{self.place + 1} of {len(views)}")
        if view is not self._shown:
            self._shown = view
            self._top.setVisible(view is not self.board)
            self.chart.setVisible(isinstance(view, Figure))
            self.table.setVisible(view is table)
            if self.board:
                self.board.setVisible(view is self.board)
            if isinstance(view, Figure):
                self.chart.show_figure(view)
            elif view is table:
                self.table.show_table(table)
        if stage.field and not self.field.hasFocus():
            self.field.setText(stage.field.text())
            self.field.setPlaceholderText(stage.field.accessibleName())
            self.field.setAccessibleName(stage.field.accessibleName())
        wanted = self.board if view is self.board else self.field if stage.field else self
        if wanted and not (isinstance(focus, QPushButton) and focus.isVisible()):
            wanted.setFocus()
        # Text shrinks until every column is on the screen, since nobody can scroll from a desk.
        room = self.width() - 2 * MARGIN
        if view is table and self.table.sizeHint().width() > room and self._table_text > 0.4:
            self._table_text *= 0.98 * room / self.table.sizeHint().width()
            self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._table_text = _TABLE_TEXT
        self.tray.setFixedSize(round(0.42 * self.width()), round(0.3 * self.height()))
        self._restyle()

    def _restyle(self) -> None:
        points = self.height() / _LINES * 72 / self.logicalDpiY()
        sizes = {
            "QWidget": points,
            "QTableView, QHeaderView": max(self._table_text, 0.4) * points,
            'QLabel[role="hint"], QPushButton[role="stage"]': 0.6 * points,
        }
        rules = "".join(f"{kind} {{ font-size: {size:.1f}pt; }}" for kind, size in sizes.items())
        self.setStyleSheet(current_sheet() + rules)
        self._refresh_soon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, stage = Qt.Key(event.key()), self._tab.stage()
        if key == Qt.Key.Key_Space:
            stage.on_space()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            stage.on_enter()
        self._step(_STEPS.get(key, 0))

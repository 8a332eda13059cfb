"""Shows a tab full screen, with only what a class needs."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from dicegui.reports.figure import Figure
from dicegui.ui.charts.chart import Chart
from dicegui.ui.tab import Tab
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.theme import MARGIN, current_sheet
from dicegui.ui.widgets.controls import button, label
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.field import Message
from dicegui.ui.widgets.layouts import column, row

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
    """One line of summary and one large view, which the arrow keys change.

    It copies what the tab shows, once a frame, so no tab needs to know that it is presented.
    """

    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self._tab, self.place = tab, 0
        self._shown: object = None
        self._table_text = _TABLE_TEXT
        self.tray = DiceTray("Roll the dice", (32, 9))
        self.tray.throws = tray.throws if (tray := tab.stage().tray) else 0
        self.tray.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tray.clicked.connect(lambda: tab.stage().on_space())
        self.buttons = [self._twin(each) for each in tab.stage().buttons]
        self.summary, self.hint = label(role="stage", wrap=True), label(role="hint")
        self.chart, self.table = Chart("Chart", enlarged=True, bare=True), DataTable("Table")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.field = QLineEdit(maxLength=12)
        self.field.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.field.textEdited.connect(self._on_typed)
        self._messages = tab.findChildren(Message)
        top = row(self.tray, (self.summary, 1), self.field, column(*self.buttons), gap=2 * MARGIN)
        self.setLayout(column(top, (self.chart, 1), (self.table, 1), self.hint))
        self.setContentsMargins(MARGIN, MARGIN, MARGIN, 4)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        timer = QTimer(self, interval=25)
        timer.timeout.connect(self.refresh)
        timer.start()

    def _twin(self, original: QPushButton) -> QPushButton:
        made = button(original.text(), original.click, "primary")
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return made

    def _on_typed(self, text: str) -> None:
        if field := self._tab.stage().field:
            field.setText(text)

    def refresh(self) -> None:
        """Copies the tab's dice, its summary and the chosen chart or table."""
        stage, table = self._tab.stage(), self._tab.table.table
        views = [*(chart.figure for chart in stage.charts if chart.figure), table]
        self.place %= len(views)
        view = views[self.place]
        # The tab's own messages are out of sight, so a refusal takes the summary's place.
        errors = (each.error for each in self._messages if each.error)
        self.summary.setText(next(errors, stage.summary))
        self.field.setVisible(stage.field is not None)
        if stage.field and not self.field.hasFocus():
            self.field.setText(stage.field.text())
            self.field.setPlaceholderText(stage.field.accessibleName())
            self.field.setAccessibleName(stage.field.accessibleName())
            self.field.setFocus()
        elif not stage.field and self.window().focusWidget() is not self:
            self.setFocus()
        self.tray.setVisible(stage.tray is not None)
        if stage.tray and (stage.tray.dice, stage.tray.headline) != (
            self.tray.dice,
            self.tray.headline,
        ):
            self.tray.show_dice(stage.tray.dice, stage.tray.headline, "", stage.tray.throws)
        self.hint.setText(f"← {self.place + 1} of {len(views)} →      Esc leaves")
        if view is not self._shown:
            self._shown = view
            self.chart.setVisible(view is not table)
            self.table.setVisible(view is table)
            if isinstance(view, Figure):
                self.chart.show_figure(view)
            else:
                self.table.show_table(table)
        # Text shrinks until every column is on the screen, since nobody can scroll from a desk.
        room = self.width() - 2 * MARGIN
        if view is table and self.table.sizeHint().width() > room and self._table_text > 0.4:
            self._table_text *= 0.98 * room / self.table.sizeHint().width()
            self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._table_text = _TABLE_TEXT
        self._restyle()

    def _restyle(self) -> None:
        points = self.height() / _LINES * 72 / self.logicalDpiY()
        sizes = {
            "QWidget": points,
            "QTableView, QHeaderView": max(self._table_text, 0.4) * points,
            'QLabel[role="hint"]': 0.5 * points,
        }
        rules = "".join(f"{kind} {{ font-size: {size:.1f}pt; }}" for kind, size in sizes.items())
        self.setStyleSheet(current_sheet() + rules)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, stage = Qt.Key(event.key()), self._tab.stage()
        if key == Qt.Key.Key_Space:
            stage.on_space()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            stage.on_enter()
        self.place += _STEPS.get(key, 0)
        self.refresh()

"""The lower half of the Roll tab: a session and History against the odds."""

from html import escape

from PySide6.QtCore import QModelIndex, QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from dicegui.features.roll.comparison import Beside, Comparison, RollResults, View
from dicegui.reports.display import Display
from dicegui.reports.sessions import session_title
from dicegui.reports.terms import explained
from dicegui.settings import settings_of
from dicegui.stats.distribution import Distribution
from dicegui.ui.charts.chart import Chart
from dicegui.ui.charts.chart_group import ChartGroup
from dicegui.ui.roll.ways import Ways
from dicegui.ui.settings import tick_box
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.tables.table_beside import TableBeside
from dicegui.ui.widgets.controls import (
    Segments,
    button,
    choice,
    label,
    labelled,
    menu_button,
    restyle,
    tool_button,
)
from dicegui.ui.widgets.layouts import boxed, column, flow, row

_SESSIONS_OFFERED = 12
_ANOTHER = "Another session…"


class Results(QObject):
    """The view buttons, the summary, the table and two charts. `layout` holds them all."""

    #: The user wants to pick a session that the short list lacks.
    list_asked = Signal()

    def __init__(self, model: Comparison, sessions: QWidget, export: QWidget) -> None:
        super().__init__()
        self._model = model
        self._revealed: Distribution | None = None
        #: What is on screen. None while the odds are worked out.
        self.shown: RollResults | None = None
        self._rivals: list[Beside | str] = []
        self.view = Segments("View", (view.value for view in View))
        self.beside = choice("Compare with", ())
        self.beside.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.beside.setMinimumContentsLength(16)
        self._beside_box = labelled("with", self.beside)
        self.extras = {name: tick_box(self, model, s) for name, s in settings_of(Display).items()}
        self.extras["differences"] = tick_box(self, model, Comparison.differences)
        self.extras["over_time"] = tick_box(self, model, Comparison.over_time)
        self.expected = self.extras["expected"]
        self.summary = label(wrap=True)
        self.back_button = button("Back to this session", model.show_open_session, "link")
        self.table = DataTable("Actual against expected")
        self.table.setObjectName("rollTable")
        self.bars, self.mean = Chart("Totals"), Chart("Over time")
        first = [self.extras[name] for name in ("expected", "counts", "differences", "over_time")]
        rest = [each for each in self.extras.values() if each not in first]
        show = menu_button("Show", "Choose what to show", [*first, *rest])
        self.show_menu = show.menu()
        self.show_menu.insertSeparator(rest[0])
        self.ways, self._followed = Ways(), label(role="strong")
        stop = tool_button("✕", "Stop following this total", "link")
        stop.clicked.connect(lambda: model.follow(model.followed or 0))
        self._following = boxed(row(self._followed, (self.ways, 1), stop))
        self.group = ChartGroup([self.bars, self.mean], ["0 0 0 1 1"])
        self.bars.clicked_at.connect(model.follow)
        for signal in (self.table.clicked, self.table.activated):
            signal.connect(self._follow_row)
        self.layout = column(
            row((flow(self.view, self._beside_box), 1), column(row(export, sessions, show), None)),
            row((self.summary, 1), self.back_button),
            (TableBeside(self.table, column((self.group, 1), self._following, gap=2)), 1),
        )
        self.view.changed.connect(lambda text: model.change(Comparison.view, View(text)))
        self.beside.activated.connect(self._on_beside)

    def redraw(self) -> None:
        """Shows the model's choice of view, and its results."""
        model = self._model
        self.view.select(model.view.value)
        for name in ("fractions", "ranges", "chi_square", "differences"):
            self.extras[name].setEnabled(model.display.expected)
        self.view.offer_last(model.has_ours)
        has_both = model.over_time or model.followed is not None
        self.group.offer(["Totals", "Over time"][: 1 + has_both])
        self._following.setVisible(model.followed is not None)
        self._followed.setText(
            f"Following {model.odds.label(model.followed or 0) if model.odds else ''}"
        )
        self.ways.show_ways(model.ways())
        self.back_button.setVisible(
            model.viewed is not None and model.view in (View.SESSION, View.BOTH)
        )
        self._beside_box.setVisible(model.view is View.BOTH)
        if model.view is View.BOTH:
            self._offer_rivals()
        self.shown = results = None if model.is_waiting else model.results(model.odds)
        # A long line breaks between its figures, not inside one.
        summary = results.summary.replace(" = ", "\u00a0=\u00a0") if results else " "
        self.summary.setText(summary)
        self.summary.setToolTip(explained(summary))
        # Several lines of large text would take the table's room.
        restyle(self.summary, "role", "figures" if "\n" in summary else "")
        self.table.show_table(
            results.table if results else None,
            "Totals appear here." if results else "Working out the odds…",
        )
        self.bars.show_figure(results.bars if results else None)
        self.mean.show_figure(results.means if results else None)
        if (odds := model.odds) is not self._revealed:
            self._revealed = odds
            # The first rows of many dice hardly ever come up.
            if odds and model.display.expected and odds.shares[0] < odds.shares.max() / 1000:
                self.table.reveal(int(odds.shares.argmax()))

    def _offer_rivals(self) -> None:
        model, sessions = self._model, self._model.rival_choices(_SESSIONS_OFFERED)
        self._rivals = [*model.choices(), *(session.id for session in sessions)]
        names = [session.name for session in sessions]
        titles = (
            s.name if s.name and names.count(s.name) == 1 else session_title(s) for s in sessions
        )
        texts = [*(each.value for each in model.choices()), *titles]
        if len(sessions) >= _SESSIONS_OFFERED - 1:
            texts.append(_ANOTHER)
        with QSignalBlocker(self.beside):
            if texts != [self.beside.itemText(place) for place in range(self.beside.count())]:
                self.beside.clear()
                self.beside.addItems(texts)
                self.beside.view().setMinimumWidth(self.beside.view().sizeHintForColumn(0) + 20)
            chosen = self._rivals.index(model.beside) if model.beside in self._rivals else 0
            self.beside.setCurrentIndex(chosen)
            self.beside.setToolTip(f"<p>{escape(self.beside.currentText())}</p>")

    def _on_beside(self, place: int) -> None:
        if place < len(self._rivals):
            self._model.set_beside(self._rivals[place])
        else:
            self._offer_rivals()
            self.list_asked.emit()

    def _follow_row(self, index: QModelIndex) -> None:
        if (odds := self._model.odds) and len(self.table.selected_rows()) < 2:
            self.table.clearSelection()
            self._model.follow(int(odds.outcomes[index.row()]))

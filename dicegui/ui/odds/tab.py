"""What are the chances? Answered exactly, as one types."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from dicegui.dice.notation.sweeps import Sweep
from dicegui.errors import InputError
from dicegui.features.odds.model import OddsModel, RollRefusedError
from dicegui.features.odds.tables import Shown, grid_table, single_die_table
from dicegui.settings import Settings
from dicegui.ui.charts.chart import Chart
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.odds.facts import Facts
from dicegui.ui.odds.form import OddsForm
from dicegui.ui.settings import tick_box
from dicegui.ui.tab import Stage, Tab, go_to
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.tables.table_beside import TableBeside
from dicegui.ui.widgets.controls import Choices, button, label, menu_button
from dicegui.ui.widgets.layouts import column, row

_VIEWS = ("Table and chart", "Outcome grid", "Single dice")


class OddsTab(Tab):
    """The calculator: a form, its exact answer, and the distribution as a table and a chart."""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        super().__init__(model := OddsModel(settings))
        self.model = model
        self.form, self.facts = OddsForm(settings, link.history, model.undo_stack), Facts()
        self.view = Choices(self, settings, "odds/view", _VIEWS)
        self.shown = Choices(self, settings, "odds/shown", (each.value for each in Shown))
        self.totals, self.chart = DataTable("Distribution"), Chart("Distribution chart")
        self.grid = DataTable("Outcome grid", centred=True)
        self.single_dice = DataTable("Chance of each face on one die", centred=True)
        self.single_dice.show_table(single_die_table())
        self.footnote = label(role="small", wrap=True)
        self._views = QStackedWidget()
        beside = TableBeside(self.totals, row(self.chart))
        for page in (beside, self.grid, self.single_dice):
            self._views.addWidget(page)

        self.roll_button = button("Roll these", self._roll_these, "primary")
        self.copy_item = self.command("&Copy results", "Ctrl+Shift+R", self._copy_results)
        self.all_figures = tick_box(self, model, OddsModel.shows_all)
        items = [*self.view.actions(), *self.shown.actions(), self.all_figures]
        show = menu_button("Show", "Choose what to show", items)
        for first in (self.shown.actions()[0], self.all_figures):
            show.menu().insertSeparator(first)
        self.form.add_to_question(self.roll_button, show, self.export_button(self.copy_item))
        results = column((self._views, 1), self.footnote, gap=6)
        self.arrange(column(self.form, self.facts, gap=6), results, self.totals, [self.chart])
        self.setFocusProxy(self.form.notation)
        self.command("&Roll these", "Ctrl+R", self._roll_these)
        self.command("Type &notation", "Ctrl+L", partial(go_to, self.form.notation))
        self.command("Type the &question's number", "Ctrl+T", partial(go_to, self.form.first))
        self.command("S&tart again", "Ctrl+N", self.form.reset)
        self.view.changed.connect(self._show_view)
        self.shown.changed.connect(lambda text: model.show(Shown(text)))
        self.form.changed.connect(self._ask)
        model.show(Shown(self.shown.current))
        self._ask()
        self.start()

    def _ask(self) -> None:
        try:
            self.model.ask(self.form.read(), self.form.names())
        except InputError:
            self.model.ask([])

    def show_refusal(self, error: InputError) -> None:
        """Marks the roll that has no exact answer."""
        place = error.place if isinstance(error, RollRefusedError) else 0
        self.form.roll_fields()[place].show_error(error)

    def opened(self) -> None:
        """No other tab changes what this one shows."""

    def redraw(self) -> None:
        """Shows the answers, or why there are none."""
        model, answers = self.model, self.model.answers
        self.shown.setEnabled(model.has_totals)
        self.facts.show_answers(answers, model.waiting, bool(model.curves), model.shows_all)
        is_ready = bool(answers or model.curves)
        self.copy_item.setEnabled(is_ready)
        self.roll_button.setEnabled(bool(answers) or model.is_refused)
        self.totals.show_table(model.table() if is_ready else None, model.waiting)
        self.chart.show_figure(model.figure() if is_ready else None)
        if answers:
            self.totals.reveal(model.row_of_interest())
        self._show_view()

    def _show_view(self) -> None:
        index, answers = _VIEWS.index(self.view.current), self.model.answers
        self._views.setCurrentIndex(index)
        self.table = (self.totals, self.grid, self.single_dice)[index]
        note = " "
        if self.table is self.single_dice:
            note = "The chance of each face on one throw of each die."
        elif self.table is self.grid:
            table = grid_table(answers[0]) if answers else None
            self.grid.show_table(
                table, "The grid is for two dice of up to 100 sides, such as 2d6 or abs(d6-d8)."
            )
            if table:
                note = "One die runs down, the other across. Each cell is one outcome."
        else:
            note = self.model.footnote() or note
        self.footnote.setText(note)
        self.footnote.setVisible(note != " ")

    def stage(self) -> Stage:
        """The answer in one line, over the chart."""
        return Stage(self.model.headline(), self.charts)

    def notes(self) -> list[str]:
        """The answer as Copy results gives it, with long numbers shortened."""
        return self.model.text().split("\n\n")

    def _roll_these(self) -> None:
        with suppress(InputError):
            if not isinstance(dice := self.form.dice(), Sweep):
                self.roll_asked.emit(dice)

    def _copy_results(self) -> None:
        if text := self.model.text(full=True):
            Exporter.of(self).copy_text(text, "Results")

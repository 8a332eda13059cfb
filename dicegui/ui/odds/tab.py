"""What are the chances? Answered exactly, as one types."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from dicegui.dice.expression import Expression
from dicegui.errors import InputError
from dicegui.models.odds import OddsModel
from dicegui.reports.answer import Answer
from dicegui.reports.odds import distribution_table, grid_table, single_die_table
from dicegui.reports.odds_figure import odds_figure
from dicegui.stats.formatting import fixed
from dicegui.ui.odds.facts import Facts
from dicegui.ui.odds.form import OddsForm
from dicegui.ui.settings import Settings
from dicegui.ui.tab import Tab, go_to
from dicegui.ui.widgets.chart import Chart
from dicegui.ui.widgets.controls import Segments, action, button, label, menu_button
from dicegui.ui.widgets.data_table import DataTable
from dicegui.ui.widgets.exporter import Exporter
from dicegui.ui.widgets.layouts import column, flow, row
from dicegui.ui.widgets.table_beside import TableBeside
from dicegui.ui.worker import Worker

_VIEWS = ("Distribution", "Outcome grid", "Single dice")


class OddsTab(Tab):
    HELP = """
Choose how many dice and how many sides, then complete the question. The answer is exact, and
appears as you type. Outcome grid shows every outcome of two dice, with the favorable ones lit.

Notation: 3d6+2 adds, 4d6kh3 keeps the highest three (kl the lowest, dl1 drops the lowest),
2d6r1 rerolls ones (ro1 only once), 3d6! explodes on the top face, and 5d10cs>=8 counts the dice
that show 8 or more. d% and dF work too, as do * / ( ) abs, min and max. The line below the
question says how your text was read.

Roll these takes the dice to the Roll tab. Copy Results gives huge numbers in full.
"""

    def __init__(self, settings: Settings, roll: Callable[[Expression], None]) -> None:
        super().__init__()
        self._roll, self._solver = roll, Worker(self)
        self.model = OddsModel()
        self.form, self.facts = OddsForm(settings), Facts()
        self.view = Segments("View", _VIEWS)
        self.totals, self.chart = DataTable("Distribution"), Chart("Distribution chart")
        self.grid = DataTable("Outcome grid", centred=True)
        self.single_dice = DataTable("Chance of each face on one die", centred=True)
        self.single_dice.show_table(single_die_table())
        self.footnote = label(role="small", wrap=True)
        self._views = QStackedWidget()
        for page in (TableBeside(self.totals, row(self.chart)), self.grid, self.single_dice):
            self._views.addWidget(page)

        self.roll_button = button("Roll these", self._roll_these, "primary")
        self.copy_button = button("Copy Results", self._copy_results)
        exports = [
            action(self, "Copy table", lambda: self.table.copy_all()),
            action(self, "Save table as CSV…", lambda: self.table.save()),
        ]
        export = menu_button("Export", "Export the table", exports)
        buttons = flow(
            self.view, self.roll_button, self.copy_button, export, button("Reset", self.form.reset)
        )
        results = column(buttons, (self._views, 1), self.footnote, gap=6)
        self.arrange(column(self.form, self.facts, gap=6), results, self.totals, [self.chart])
        self.setFocusProxy(self.form.notation)
        self.command("&Roll these", "Ctrl+R", self._roll_these)
        self.command("Type &notation", "Ctrl+L", partial(go_to, self.form.notation))
        self.command("Type the &question's number", "Ctrl+T", partial(go_to, self.form.first))
        self.command("&Copy Results", "Ctrl+Shift+R", self._copy_results)
        self.command("Rese&t", "Ctrl+N", self.form.reset)
        self.view.changed.connect(self._show_view)
        self.form.changed.connect(self._solve)
        self._solve()

    def _solve(self) -> None:
        self._solver.cancel()
        try:
            work = self.model.ask(*self.form.read())
        except InputError:
            self._show(None)
            return
        self._solver.compute(work, self._show, self._on_refusal)
        if self.model.answer is None and self._solver.running:
            self._show(None, "Working it out…")

    def _on_refusal(self, error: InputError) -> None:
        self.form.notation.show_error(error)
        self._show(None)

    def _show(
        self, answer: Answer | None, waiting: str = "No answer until the text above is complete."
    ) -> None:
        self.model.take(answer)
        self.facts.show_answer(answer, waiting)
        self.copy_button.setEnabled(answer is not None)
        self.roll_button.setEnabled(answer is not None)
        if answer:
            odds, question = answer.odds, answer.question
            self.totals.show_table(distribution_table(answer.dice, odds, question))
            asked = (
                question.numbers[0] if question and not question.ask.about_faces else odds.modes[0]
            )
            self.totals.reveal(min(int(odds.outcomes.searchsorted(asked)), len(odds) - 1))
            self.chart.show_figure(odds_figure(answer))
        else:
            self.totals.show_table(None, waiting)
            self.chart.show_figure(None)
        self._show_view()

    def _show_view(self) -> None:
        index, answer = _VIEWS.index(self.view.current), self.model.answer
        self._views.setCurrentIndex(index)
        self.table = (self.totals, self.grid, self.single_dice)[index]
        note = "The chance of each face on one throw of each die."
        if self.table is self.grid:
            table = grid_table(answer.dice, answer.question) if answer else None
            self.grid.show_table(
                table, "The grid is for two plain dice of up to 100 sides, such as 2d6 or d6+d8."
            )
            note = "One die runs down, the other across. Each cell is one outcome, with its total."
            note = note if table else " "
        elif self.table is self.totals:
            note = (
                f"The last column adds up to the expected value, {fixed(answer.odds.mean, 4)}."
                if answer
                else " "
            )
        self.footnote.setText(note)

    def _roll_these(self) -> None:
        with suppress(InputError):
            self._roll(self.form.dice())

    def _copy_results(self) -> None:
        if self.model.answer:
            Exporter.of(self).copy_text(self.model.answer.as_text(), "Results")

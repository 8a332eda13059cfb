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
from dicegui.ui.tab import Stage, Tab, go_to
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.tables.table_beside import TableBeside
from dicegui.ui.widgets.controls import Segments, button, label
from dicegui.ui.widgets.layouts import column, flow, row

_VIEWS = ("Distribution", "Outcome grid", "Single dice")


class OddsTab(Tab):
    """The calculator: a form, its exact answer, and the distribution as a table and a chart."""

    HELP = """
Type some dice, or choose how many and how many sides, then complete the question. The answer is
exact, and appears as you type. “Exactly” takes a list, such as 7, 11. Questions and examples asks
about faces, sets, runs and more, and writes the notation for you. It also has real questions to
start from; Undo brings back what you had. Compare sets up to seven more rolls beside the first, and
“# Sword” after a roll names it.

Notation: 3d6+2 adds, 4d6kh3 keeps the highest three (kl the lowest, dl1 drops the lowest),
2d6r1 rerolls ones (ro1 only once), 3d6! explodes on the top face, and 5d10cs>=8 counts the dice
that show 8 or more. d{1,2,2,3} has any faces. The lines below the question say how your text was
read.

A comparison such as d20+5 >= 15 is a yes-or-no question. repeat(3, …) rolls something three times.
“a = d20; …” names a roll, “if … then … else …” branches, and “given …” sets a condition.
“… for n in 1..10” gives a table and a line. A die may have words, as in d{heads,tails}.

Outcome grid shows every outcome of two dice. Roll these takes the dice to the Roll tab. Copy
Results gives huge numbers in full.
"""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        super().__init__(model := OddsModel(settings))
        self.model = model
        self.form, self.facts = OddsForm(settings, link.history, model.undo_stack), Facts()
        self.view = Segments("View", _VIEWS)
        self.shown = Segments("Chance shown", (each.value for each in Shown))
        self.totals, self.chart = DataTable("Distribution"), Chart("Distribution chart")
        self.grid = DataTable("Outcome grid", centred=True)
        self.single_dice = DataTable("Chance of each face on one die", centred=True)
        self.single_dice.show_table(single_die_table())
        self.footnote = label(role="small", wrap=True)
        self._views = QStackedWidget()
        beside = TableBeside(
            self.totals, column((self.chart, 1), row(None, self.shown, None), gap=4)
        )
        for page in (beside, self.grid, self.single_dice):
            self._views.addWidget(page)

        self.roll_button = button("Roll these", self._roll_these, "primary")
        self.copy_button = button("Copy Results", self._copy_results)
        export = self.export_button()
        buttons = flow(
            self.view, self.roll_button, self.copy_button, button("Reset", self.form.reset), export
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
        self.shown.changed.connect(lambda text: model.show(Shown(text)))
        self.form.changed.connect(self._ask)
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
        self.shown.setVisible(model.has_totals)
        self.facts.show_answers(answers, model.waiting, bool(model.curves))
        is_ready = bool(answers or model.curves)
        self.copy_button.setEnabled(is_ready)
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

    def stage(self) -> Stage:
        """The answer in one line, over the chart."""
        return Stage(self.model.headline(), self.charts)

    def notes(self) -> list[str]:
        """The answer as Copy Results gives it, with long numbers shortened."""
        return self.model.text().split("\n\n")

    def _roll_these(self) -> None:
        with suppress(InputError):
            if not isinstance(dice := self.form.dice(), Sweep):
                self.roll_asked.emit(dice)

    def _copy_results(self) -> None:
        if text := self.model.text(full=True):
            Exporter.of(self).copy_text(text, "Results")

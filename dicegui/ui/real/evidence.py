"""A die's verdict, table and chart."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from dicegui.reports.table import Column
from dicegui.reports.tally import tally_table
from dicegui.stats.distribution import Distribution
from dicegui.stats.fairness import Fairness
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.ui.widgets.chart import Chart
from dicegui.ui.widgets.controls import label, menu_button, restyle
from dicegui.ui.widgets.data_table import DataTable
from dicegui.ui.widgets.figure import Layer, steady_top
from dicegui.ui.widgets.layouts import column, row
from dicegui.ui.widgets.table_beside import TableBeside
from dicegui.ui.widgets.tally_figure import tally_figure


class Evidence(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.reason = label(role="heading", wrap=True), label(wrap=True)
        self.figures = label(role="muted", wrap=True)
        self.table, self.chart = DataTable("Actual against expected"), Chart("Faces chart")
        self._export = menu_button("Export", "Export the table", self.table.actions())
        verdict = column(self.headline, self.reason, self.figures, gap=2)
        top = row((verdict, 1), column(None, self._export))
        self.setLayout(column(top, (TableBeside(self.table, row(self.chart)), 1)))

    def say(self, headline: str, reason: str, figures: str = " ", verdict: str = "") -> None:
        restyle(self.headline, "verdict", verdict)
        self.headline.setText(headline)
        self.reason.setText(reason)
        self.figures.setText(figures)

    def judge(self, tally: Tally, sides: int) -> None:
        evidence = Fairness(tally, sides)
        self.say(evidence.headline, evidence.reason, evidence.figures, evidence.verdict.value)

    def show_nothing(self) -> None:
        self._export.setEnabled(False)
        self.table.show_table(None, "The count of each face appears here.")
        self.chart.show_figure(None, "The chart appears here.")

    def show_rolls(
        self, name: str, sides: int, tally: Tally, truth: Distribution | None = None
    ) -> None:
        self._export.setEnabled(True)
        fair, tallies = Distribution.fair_die(sides), {"session": tally}
        table = tally_table(name, fair, tallies, outcome="Face")
        named = Column("Die", str, lambda row: name, on_screen=False)
        self.table.show_table(replace(table, columns=[*table.columns, named]))
        figure = tally_figure(f"Faces of {name}", fair, tallies, outcome="Face", label="Rolled")
        figure = replace(figure, caption=f"{counted(tally.total, 'roll')} of a d{sides}")
        if truth:
            weights = Layer("d", "pink", truth.outcomes, truth.shares, "True chance", 14)
            top = max(figure.y.high, steady_top(1 / sides, truth.shares.max() * 1.05))
            figure = replace(
                figure, layers=[*figure.layers, weights], y=replace(figure.y, high=top)
            )
        self.chart.show_figure(figure)

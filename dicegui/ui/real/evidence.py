"""A die's verdict, table and chart."""

from PySide6.QtWidgets import QProgressBar, QWidget

from dicegui.features.real.evidence import Evidence
from dicegui.reports.terms import explained
from dicegui.ui.charts.chart import Chart
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.tables.table_beside import TableBeside
from dicegui.ui.widgets.controls import label, named, restyle
from dicegui.ui.widgets.layouts import boxed, column, row


class EvidenceView(QWidget):
    """The verdict and its reason, over the counts and their chart."""

    def __init__(self, export: QWidget) -> None:
        super().__init__()
        self.headline, self.reason = label(role="heading", wrap=True), label(wrap=True)
        self.figures = label(role="muted", wrap=True)
        self.table, self.chart = DataTable("Actual against expected"), Chart("Faces chart")
        self.goal = label(wrap=True)
        self.progress = named(QProgressBar(textVisible=False, maximum=1000), "Rolls towards that")
        self._aim = boxed(column(self.goal, self.progress, gap=2))
        self._export = export
        self._verdict = verdict = column(self.headline, self.reason, self._aim, self.figures, gap=2)
        top = row((verdict, 1), column(None, self._export))
        self.setLayout(column(top, (TableBeside(self.table, row(self.chart)), 1)))

    def add_below_verdict(self, widget: QWidget) -> None:
        """Makes room for a question about the verdict, just under its reason."""
        self._verdict.insertWidget(2, widget)

    def show_evidence(self, evidence: Evidence) -> None:
        """Shows the words, the table and the chart for one die."""
        restyle(self.headline, "verdict", evidence.verdict)
        self.headline.setText(evidence.headline)
        self.reason.setText(evidence.reason)
        self.goal.setText(evidence.goal)
        self.progress.setValue(round(1000 * evidence.progress))
        self._aim.setVisible(bool(evidence.goal))
        self.figures.setText(evidence.figures)
        self.figures.setToolTip(explained(evidence.figures))
        self._export.setEnabled(evidence.table is not None)
        self.table.show_table(evidence.table, "The count of each face appears here.")
        self.chart.show_figure(evidence.figure, "The chart appears here.")

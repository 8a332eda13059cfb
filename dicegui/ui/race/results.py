"""The race's table, read-out and charts, all from one sample."""

from PySide6.QtWidgets import QGridLayout, QWidget

from dicegui.errors import InputError
from dicegui.race.rules import Rules
from dicegui.race.simulation import MAX_LISTED_GAMES, Sample
from dicegui.reports.race import (
    CONVENTIONS,
    finishing_chances,
    frequency_table,
    games_table,
    summary_table,
)
from dicegui.stats.distribution import Distribution
from dicegui.stats.parsing import parse_count
from dicegui.ui.race.figures import TITLES, RaceFigures
from dicegui.ui.race.play import PlayOne
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.chart import Chart
from dicegui.ui.widgets.controls import action, label
from dicegui.ui.widgets.data_table import DataTable
from dicegui.ui.widgets.exporter import Exporter
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import column, row


class RaceResults(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.sample: Sample | None = None
        self.exact: Distribution | None = None
        self._figures: RaceFigures | None = None
        self._hidden = self._live = False
        self.table = DataTable("Simulated beside exact", whole=True)
        self.table.setObjectName("raceSummary")
        self.chances = Message()
        self.rolls = Field("Rolls to finish in", parse_count, self.chances, digits=5)
        self.rolls.textChanged.connect(self._show_chances)
        self.play = PlayOne()
        self.play.result_changed.connect(self._refresh)
        self.charts = [Chart(title) for title in TITLES]
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for place, chart in enumerate(self.charts):
            grid.addWidget(chart, *divmod(place, 2), 1, 2 if chart is self.charts[-1] else 1)
        for line, stretch in enumerate((11, 9, 11)):
            grid.setRowStretch(line, stretch)
        side = column(
            (self.table, 1),
            label(CONVENTIONS, "small", wrap=True),
            row(label("Chance of finishing in"), self.rolls, label("rolls"), None, gap=6),
            self.chances,
            self.play,
            gap=4,
        )
        self.setLayout(row((side, 1), (grid, 2)))
        self._frequencies = action(self, "Save frequency table as CSV…", self._save_frequencies)
        self._games = action(
            self, "Save one row per game as CSV… (up to a million)", self._save_games
        )
        self._copy = action(self, "Copy frequency table", self._copy_frequencies)
        charts = action(self, "Save all five charts as PNG…", lambda: Chart.save_all(self.charts))
        self.exports = [*self.table.actions(), self._copy, self._frequencies, self._games, charts]

    def begin(self, rules: Rules, exact: Distribution, games: int) -> None:
        """Clears the last run away, and fixes the axes for the next."""
        self.sample, self.exact = None, exact
        self._figures = RaceFigures(rules, exact, games)
        self.play.set_rules(rules, exact)
        self.table.show_table(summary_table(None, None))
        self.table.refit()

    def show_sample(self, sample: Sample | None, hidden: bool = False, live: bool = False) -> None:
        self.sample, self._hidden, self._live = sample, hidden, live
        self._refresh()

    def _refresh(self) -> None:
        sample = None if self._hidden else self.sample
        self.table.show_table(summary_table(sample, None if self._hidden else self.exact))
        if self._figures and not self._hidden:
            figures = self._figures.draw(sample, self.play.game.length, self._live)
            for chart, figure in zip(self.charts, figures, strict=True):
                chart.show_figure(figure)
        else:
            for chart in self.charts:
                chart.show_figure(None, f"{chart.accessibleName()}\nappears when you press Run")
        for each in (self._copy, self._frequencies):
            each.setEnabled(sample is not None)
        self._games.setEnabled(sample is not None and sample.tally.total <= MAX_LISTED_GAMES)
        self._show_chances()

    def _show_chances(self) -> None:
        if self._hidden or not self.exact:
            self.rolls.setPlaceholderText("")
            self.chances.say("Hidden until you press Run.\n")
            return
        self.rolls.setPlaceholderText(str(self.exact.median))
        try:
            rolls = self.rolls.value() if self.rolls.text().strip() else self.exact.median
        except InputError:
            return
        tally = self.sample.tally if self.sample else None
        self.chances.say(finishing_chances(rolls, tally, self.exact))

    def _copy_frequencies(self) -> None:
        if self.sample and self.exact:
            Exporter.of(self).copy_table(frequency_table(self.sample, self.exact))

    def _save_frequencies(self) -> None:
        if self.sample and self.exact:
            table = frequency_table(self.sample, self.exact)
            Exporter.of(self).save_table(table.title, lambda: table)

    def _save_games(self) -> None:
        if sample := self.sample:
            Exporter.of(self).save_table(
                f"Race games seed {sample.seed}", lambda: games_table(sample)
            )

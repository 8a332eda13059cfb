"""The race's table, read-out and charts, all from one sample."""

from contextlib import suppress
from itertools import zip_longest

from PySide6.QtWidgets import QGridLayout, QWidget

from dicegui.errors import InputError
from dicegui.models.racing import RaceModel
from dicegui.race.simulation import MAX_LISTED_GAMES
from dicegui.reports.race import (
    CONVENTIONS,
    frequency_table,
    games_table,
)
from dicegui.reports.race_figures import TITLES
from dicegui.stats.parsing import parse_count
from dicegui.ui.race.play import PlayOne
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.chart import Chart
from dicegui.ui.widgets.controls import action, label
from dicegui.ui.widgets.data_table import DataTable
from dicegui.ui.widgets.exporter import Exporter
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import column, row


class RaceResults(QWidget):
    def __init__(self, model: RaceModel) -> None:
        super().__init__()
        self._model = model
        self.table = DataTable("Simulated beside exact", whole=True)
        self.table.setObjectName("raceSummary")
        self.chances = Message()
        self.rolls = Field("Rolls to finish in", parse_count, self.chances, digits=5)
        self.rolls.textChanged.connect(self._show_chances)
        self.play = PlayOne(model)
        self.play.result_changed.connect(self.refresh)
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

    def refresh(self) -> None:
        model, sample = self._model, self._model.shown_sample
        self.table.show_table(model.summary())
        if not model.running:
            self.table.refit()
        for chart, figure in zip_longest(self.charts, model.figures()):
            chart.show_figure(figure, f"{chart.accessibleName()}\nappears when you press Run")
        for each in (self._copy, self._frequencies):
            each.setEnabled(sample is not None)
        self._games.setEnabled(sample is not None and sample.tally.total <= MAX_LISTED_GAMES)
        self.play.refresh()
        self._show_chances()

    def _show_chances(self) -> None:
        model = self._model
        median = model.exact.median if model.exact and not model.hidden else 0
        self.rolls.setPlaceholderText(str(median or ""))
        with suppress(InputError):
            rolls = self.rolls.value() if self.rolls.text().strip() else median
            self.chances.say(model.chances(rolls))

    def _copy_frequencies(self) -> None:
        if self._model.sample and self._model.exact:
            Exporter.of(self).copy_table(frequency_table(self._model.sample, self._model.exact))

    def _save_frequencies(self) -> None:
        if self._model.sample and self._model.exact:
            table = frequency_table(self._model.sample, self._model.exact)
            Exporter.of(self).save_table(table.title, lambda: table)

    def _save_games(self) -> None:
        if sample := self._model.sample:
            Exporter.of(self).save_table(
                f"Race games seed {sample.seed}", lambda: games_table(sample)
            )

"""The race's table, read-out and charts."""

from contextlib import suppress
from functools import partial
from itertools import zip_longest

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicegui.errors import InputError
from dicegui.features.race.figures import BAR_WIDTHS, TITLES
from dicegui.features.race.model import RaceModel
from dicegui.features.race.simulation import MAX_LISTED_GAMES
from dicegui.features.race.tables import CONVENTIONS, games_table
from dicegui.features.race.words import rules_name
from dicegui.stats.parsing import parse_count
from dicegui.ui.charts.chart import Chart
from dicegui.ui.charts.chart_group import ChartGroup
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.race.play import PlayOne
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.tables.table_dialog import show_table
from dicegui.ui.widgets.controls import action, choice, label, menu_button
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import column, row


class RaceResults(QWidget):
    """Everything under the race's controls: statistics, chances, the hand game and five charts."""

    def __init__(self, model: RaceModel) -> None:
        super().__init__()
        self._model = model
        self.table = DataTable("Simulated beside exact", wide=True)
        self.table.setObjectName("raceSummary")
        self.chances = Message()
        self.rolls = Field("Rolls to finish in", parse_count, self.chances, digits=5)
        self.rolls.textChanged.connect(self._mark)
        self.play = PlayOne(model)
        self.charts = charts = [Chart(title) for title in TITLES]
        for chart in charts[:4]:
            chart.clicked_at.connect(lambda x: self.rolls.setText(str(max(round(x), 1))))
        self.bar_width = choice(
            "Width of a bar", ["Automatic bars", *(f"Bars of {n}" for n in BAR_WIDTHS)]
        )
        self.bar_width.currentIndexChanged.connect(
            lambda index: model.set_bar_width((None, *BAR_WIDTHS)[index])
        )
        self.games = menu_button("Open a game", "Open a game as a table", [])
        self.games.menu().aboutToShow.connect(self._list_games)
        rows = {tuple(charts[:2]): 11, tuple(charts[2:4]): 10, (charts[4],): 10}
        self.group = ChartGroup(rows, beside=(self.bar_width, self.games))
        self._conventions = label(CONVENTIONS, "small", wrap=True)
        side = column(
            (self.table, 1),
            self._conventions,
            row(label("Chance of finishing in"), self.rolls, label("rolls"), None, gap=6),
            self.chances,
            self.play,
            gap=4,
        )
        self.setLayout(row((side, 1), (self.group, 2)))
        self._frequencies = [
            action(self, "Copy frequency table", self._copy_frequencies),
            action(self, "Save frequency table as CSV…", self._save_frequencies),
        ]
        self.save_games = action(
            self, "Save one row per game as CSV… (up to a million)", self._save_games
        )
        self.exports = [*self._frequencies, self.save_games]

    def _mark(self, text: str) -> None:
        with suppress(InputError):
            self._model.mark(self.rolls.value() if text.strip() else None)

    def redraw(self) -> None:
        """Shows the model's run beside the exact answer and any kept runs."""
        model, sample = self._model, self._model.shown_sample
        self.table.show_table(model.summary())
        if not model.running:
            self.table.refit()
        for chart, figure in zip_longest(self.charts, model.figures()):
            placeholder = f"{chart.accessibleName()}\nappears when you press Run"
            chart.show_figure(figure, placeholder)
        for each in self._frequencies:
            each.setEnabled(sample is not None)
        self.save_games.setEnabled(sample is not None and sample.tally.total <= MAX_LISTED_GAMES)
        self.games.setEnabled(bool(sample or model.hand_game.faces))
        self.play.redraw()
        median = model.exact.median if model.exact and not model.hidden else 0
        self.rolls.setPlaceholderText(str(median or ""))
        self.chances.say(model.chances(model.marked or median))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The table's tooltips say the same, so its rows come first.
        self._conventions.setVisible(self.window().height() > 52 * self.fontMetrics().height())

    def _list_games(self) -> None:
        self.games.menu().clear()
        for name, table in self._model.game_tables().items():
            self.games.menu().addAction(f"{name} game…", partial(show_table, self, table))

    def _copy_frequencies(self) -> None:
        if table := self._model.frequencies():
            Exporter.of(self).copy_table(table)

    def _save_frequencies(self) -> None:
        if table := self._model.frequencies():
            Exporter.of(self).save_table(table.title, lambda: table)

    def _save_games(self) -> None:
        if sample := self._model.sample:
            title = f"Games of the {rules_name(sample.rules)}, seed {sample.seed}"
            Exporter.of(self).save_table(title, partial(games_table, sample))

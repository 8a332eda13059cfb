"""A game's table, read-out and charts."""

from contextlib import suppress
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from dicegui.dice.conditions import MAX_VALUE
from dicegui.errors import InputError
from dicegui.features.play.figures import BAR_WIDTHS
from dicegui.features.play.game import MAX_LISTED_GAMES
from dicegui.features.play.model import PlayModel
from dicegui.features.play.shown import Shown
from dicegui.features.play.tables import games_table
from dicegui.stats.parsing import parse_whole
from dicegui.ui.charts.chart import Chart
from dicegui.ui.charts.chart_group import ChartGroup
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.tables.table_dialog import show_table
from dicegui.ui.widgets.controls import action, choice, label, menu_button
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import boxed, column, row

_PLANS = ("01", "012", "01 22", "01 23", "014 234", "01 23 44")
_FIRST_CHARTS = 2


class GameResults(QWidget):
    """Six statistics and two charts, or all of both."""

    def __init__(self, model: PlayModel) -> None:
        super().__init__()
        self._model, self._shown = model, Shown(model)
        self.table = DataTable("Simulated beside exact", wide=True)
        self.chances = Message()
        parse = partial(parse_whole, lowest=-MAX_VALUE, highest=MAX_VALUE)
        self.asked = Field("Result", parse, self.chances, digits=5)
        self.asked.textChanged.connect(self._mark)
        self._asking = boxed(
            column(row(label("How likely is"), self.asked, label("?"), None), self.chances, gap=2)
        )
        self.charts = [Chart("Chart") for _ in range(5)]
        for chart in self.charts:
            chart.clicked_at.connect(partial(self._on_click, chart))
        self.bar_width = choice(
            "Width of a bar", ["Automatic bars", *(f"Bars of {n}" for n in BAR_WIDTHS)]
        )
        self.bar_width.currentIndexChanged.connect(
            lambda index: model.set_bar_width((None, *BAR_WIDTHS)[index])
        )
        self.games = menu_button("Open a game", "Open a game as a table", [])
        self.games.menu().aboutToShow.connect(self._list_games)
        self.group = ChartGroup(self.charts, _PLANS, beside=(self.bar_width, self.games))
        self.setLayout(row((column((self.table, 1), self._asking, gap=4), 2), (self.group, 5)))
        self.exports = [
            action(self, "Copy frequency table", self._copy_frequencies),
            action(self, "Save frequency table as CSV…", self._save_frequencies),
            action(self, "Save one row per game as CSV… (up to a million)", self._save_games),
        ]

    def _on_click(self, chart: Chart, x: float) -> None:
        if chart.figure and chart.figure.is_of_results:
            self.asked.setText(str(self._shown.result_at(x)))

    def _mark(self, text: str) -> None:
        with suppress(InputError):
            self._model.mark(self.asked.value() if text.strip() else None)

    def blank(self) -> None:
        """Leaves nothing to export."""
        self.table.show_table(None)
        for chart in self.charts:
            chart.show_figure(None)

    def redraw(self) -> None:
        """Shows the model's run beside the exact answer and any kept runs."""
        model, shown, run = self._model, self._shown, self._shown.run
        self.table.show_table(None if model.problem else shown.summary(not model.shows_all))
        if not model.running:
            self.table.refit()
        figures = shown.figures()
        waiting = "Mend the rules to see the charts." if model.problem else "Press Run to find out."
        for chart, figure in zip_longest(self.charts, figures):
            chart.show_figure(figure, waiting)
        has_numbers = not (model.measure.labels or model.problem)
        self.bar_width.setVisible(model.shows_all and has_numbers)
        self.games.setVisible(model.shows_all)
        titles = [figure.title for figure in figures] or ["Chart"]
        self.group.offer(titles if model.shows_all else titles[:_FIRST_CHARTS])
        for each in self.exports:
            each.setEnabled(run is not None)
        self.exports[-1].setEnabled(run is not None and run.done <= MAX_LISTED_GAMES)
        self._asking.setVisible(has_numbers and (model.shows_all or bool(self.asked.text())))
        median = shown.exact.median if shown.exact else 1
        self.asked.setPlaceholderText(str(median) if shown.exact else "")
        if not self._asking.isHidden():
            self.chances.say(shown.tails(median if model.marked is None else model.marked))

    def _list_games(self) -> None:
        menu = self.games.menu()
        menu.clear()
        for name, table in self._shown.game_tables().items():
            menu.addAction(f"{name} game…", partial(show_table, self, table))
        if menu.isEmpty():
            menu.addAction("Play a game first").setEnabled(False)

    def _copy_frequencies(self) -> None:
        if table := self._shown.frequencies():
            Exporter.of(self).copy_table(table)

    def _save_frequencies(self) -> None:
        if table := self._shown.frequencies():
            Exporter.of(self).save_table(table.title, lambda: table)

    def _save_games(self) -> None:
        if run := self._shown.run:
            title = f"Games of the {run.rules.name}, seed {run.seed}"
            Exporter.of(self).save_table(title, partial(games_table, run))

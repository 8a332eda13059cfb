"""Why do two classes get different results?"""

from contextlib import suppress
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout

from dicegui.dice.shown import unrolled_dice
from dicegui.dice.words import labels_of, parse_label, words_of
from dicegui.errors import InputError
from dicegui.features.odds.questions import parse_total
from dicegui.features.roll.model import RollModel
from dicegui.features.samples.model import SamplesModel
from dicegui.features.samples.sampling import (
    MAX_SAMPLES,
    MAX_SIZE,
    ROLLS_SHOWN,
    Design,
    Statistic,
)
from dicegui.features.saved_dice import parse_or_recall
from dicegui.settings import Settings
from dicegui.stats.parsing import parse_whole
from dicegui.ui.charts.chart import Chart
from dicegui.ui.charts.chart_group import ChartGroup
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.samples.tray import SampleTray
from dicegui.ui.settings import remember, tick_box
from dicegui.ui.tab import Stage, Tab, go_to
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.widgets.controls import button, choice, label, labelled, menu_button
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import column, flow, row
from dicegui.ui.widgets.run_controls import KEEP_TIP, Pace, RunControls
from dicegui.ui.widgets.seed import SeedBox

_STATISTICS = {
    Statistic.MEAN: "the mean",
    Statistic.TOTAL: "the total",
    Statistic.SHARE: "the share of",
}


class SamplesTab(Tab):
    """Takes samples of rolls, and builds their distribution under the exact one."""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        super().__init__(model := SamplesModel(link.history, settings))
        self.model, self._settings, self._history = model, settings, link.history
        self.runs = RunControls(self, Pace.WATCH, 4, slow=True)
        charts = [Chart(name) for name in ("The dice", "Latest sample", "All samples")]
        self.summary, self.message = label(wrap=True), Message()
        self.tray = SampleTray()
        self.tray.clicked.connect(self.take_one)
        table = DataTable("Simulated beside exact", wide=True, row_lines=1.5, snug=True)
        table.setObjectName("sampleSummary")
        self.unusual = Message()
        self.value = Field("Value", self.model.parse_value, self.unusual, hint="a value", digits=10)
        self.value.textChanged.connect(model.ask_about)
        charts[2].clicked_at.connect(self._mark)
        asking = row(label("How unusual is"), self.value, label("?"), None, gap=6)
        side = column((self.tray, 1), (table, 100), asking, self.unusual)
        group = ChartGroup(charts, ["0 0 0 1 1 1 2 2 2 2 2"], first=2)
        self.arrange(self._controls(), row((side, 2), (group, 3)), table, charts)
        self.setFocusProxy(self.one_button)
        self.command("Take &one sample (or Space)", "Ctrl+R", self.take_one)
        self.command("Take &many", "Ctrl+Return", self.take_many)
        self.command("&Pause or resume", "Ctrl+P", self.runs.pause_button.click)
        self.command("&Keep this run", "Ctrl+K", self.keep_button.click)
        self.command("Type other &dice", "Ctrl+L", partial(go_to, self.dice))
        self.command("Rese&t", "Ctrl+N", self._reset)
        self.runs.toggled.connect(model.set_running)
        link.changed.connect(lambda: model.changes.announce() if self.isVisible() else None)
        self.start()

    def _controls(self) -> QLayout:
        message = self.message
        self.dice = Field("Dice", partial(parse_or_recall, self._history), message, digits=12)
        self.sample_size = Field(
            "Rolls in a sample", lambda t: parse_whole(t, 1, MAX_SIZE), message, "30", digits=6
        )
        self.sample_size.setObjectName("sampleSize")
        self.statistic = choice("What to record", _STATISTICS.values())
        self.target = Field("Total", self._parse_target, message, digits=7)
        self.count = Field(
            "Samples", lambda t: parse_whole(t, 1, MAX_SAMPLES), message, "1,000", digits=9
        )
        self.count.setObjectName("sampleCount")
        seed_box = SeedBox(message)
        self.seed = seed_box.field
        self.one_button = button("Take one sample", self.take_one, "primary")
        self.many_button = button("Take many", self.take_many, "primary")
        self.many_button.setObjectName("sampleRun")
        self.keep_button = button("Keep this run", self._keep, tip=KEEP_TIP)
        self.forget_button = button("Clear kept", self.model.kept_runs.clear)
        self.reset_button = button("Reset", self._reset)
        self.normal = tick_box(self, self.model, SamplesModel.normal)
        self.zoomed = tick_box(self, self.model, SamplesModel.zoomed)
        for key in ("sample_size", "count", "statistic", "target"):
            remember(self._settings, f"samples/{key}", getattr(self, key))
        remember(self._settings, "samples/pace", self.runs.pace)
        for field in (self.dice, self.sample_size, self.target):
            field.editingFinished.connect(self._take_design)
            field.returnPressed.connect(self.take_one)
        for each in (self.count, self.seed):
            each.returnPressed.connect(self.take_many)
        self.statistic.currentIndexChanged.connect(self._on_statistic)
        design = flow(
            labelled("Dice", self.dice),
            labelled("Rolls in a sample", self.sample_size),
            labelled("Record", self.statistic, self.target),
            seed_box,
            gap=12,
        )
        buttons = flow(
            self.one_button,
            self.many_button,
            self.count,
            self.runs.buttons,
            self.keep_button,
            self.forget_button,
            self.reset_button,
            menu_button("Show", "Choose what to show", [self.normal, self.zoomed, seed_box.item]),
            self.export_button(),
            gap=6,
        )
        self.target.setVisible(self._statistic is Statistic.SHARE)
        return column(
            design, buttons, column(self.summary, message, self.runs.progress, gap=0), gap=6
        )

    def opened(self) -> None:
        """Takes the Roll tab's dice, until the user has typed others or taken a sample."""
        if not self.dice.isModified():
            self.dice.setText(self.model.own_dice or str(self._settings.value(RollModel.dice)))
            self._take_design()
        super().opened()

    @property
    def _statistic(self) -> Statistic:
        return list(_STATISTICS)[self.statistic.currentIndex()]

    def _on_statistic(self) -> None:
        is_share = self._statistic is Statistic.SHARE
        self.target.setVisible(is_share)
        if is_share and self.model.theory and not self.target.isModified():
            odds = self.model.theory.dice_odds
            self.target.setText(str(odds.label(odds.modes[-1])))
        self.value.clear()
        self._take_design()

    def _parse_target(self, text: str) -> int:
        labels = labels_of(dice := self.dice.value())
        is_number = not labels or (text.strip().isdigit() and not words_of(dice))
        return parse_total(text) if is_number else parse_label(labels, text)

    def _offer_a_word(self) -> None:
        """New dice with words have no mean, so the share of their first word is recorded."""
        words, design = words_of(dice := self.dice.value()), self.model.design
        if words and not (design and design.dice == dice):
            with QSignalBlocker(self.statistic):
                self.statistic.setCurrentText(_STATISTICS[Statistic.SHARE])
            self.target.show()
            if self.target.text().casefold() not in map(str.casefold, words.values()):
                self.target.setText(next(iter(words.values())))

    def _take_design(self) -> bool:
        """False if a field cannot be read."""
        try:
            self._offer_a_word()
            statistic = self._statistic
            target = self.target.value() if statistic is Statistic.SHARE else 0
            design = Design(self.dice.value(), self.sample_size.value(), statistic, target)
        except InputError:
            return False
        if self.dice.isModified():
            self.model.change(SamplesModel.own_dice, str(design.dice))
        if design != self.model.design:
            self.stop()
            self.message.clear_error()
            self.model.choose(design)
        return True

    def show_refusal(self, error: InputError) -> None:
        """Says why such samples cannot be taken."""
        self.dice.show_error(error)

    def take_one(self) -> None:
        """Takes one sample, and shows its rolls."""
        self._take(1)

    def take_many(self) -> None:
        """Takes as many samples as the field says, at the chosen pace."""
        with suppress(InputError):
            self._take(self.count.value())

    def _take(self, samples: int) -> None:
        if not self.runs.running and self._take_design():
            with suppress(InputError):
                self.model.ask_for(samples, self.seed.value())

    def start_work(self) -> None:
        """Also starts any samples that are due."""
        super().start_work()
        if samples := self.model.due():
            self.message.clear_error()
            batches = self.model.take(samples, self.runs.is_slow)
            self.runs.start(batches, samples, self.model.add, self.count.show_error)

    def _keep(self) -> None:
        self.model.keep()
        go_to(self.sample_size)

    def _reset(self) -> None:
        self.stop()
        self.model.clear()

    def _mark(self, x: float) -> None:
        self.value.setText(self.model.value_at(x))

    def notes(self) -> list[str]:
        """The design and seed, the summary, and how unusual the typed value is."""
        model = self.model
        return list(
            filter(None, [model.stamp(), model.summary(), model.limit_note(), model.how_unusual()])
        )

    def stage(self) -> Stage:
        """Both buttons and the summary, with the chart of all samples first."""
        buttons = self.one_button, self.many_button
        summary = self.model.summary() if self.model.theory else ""
        return Stage(summary, self.charts[::-1], None, buttons, self.take_one, self.take_many)

    def _show_dice(self) -> None:
        model, design = self.model, self.model.design
        if not (design and model.theory):
            self.tray.show_rolls((), (), "", 0)
            return
        results, shown = model.latest_rolls(), min(design.size, ROLLS_SHOWN)
        first = f"The first {shown} rolls of the" if design.size > shown else "The"
        caption = f"{first} latest sample" if results else "Click to take a sample"
        dice = model.dice if results else [unrolled_dice(design.dice)] * shown
        self.tray.show_rolls(dice, results, caption, model.scores.total)

    def redraw(self) -> None:
        """Shows the table, the charts and the words for the samples so far."""
        model, ready = self.model, self.model.theory is not None
        with suppress(InputError):
            self.value.value()  # shows why it cannot be read
        waiting = "Working out the odds…" if model.design else " "
        self.table.show_table(model.table() if ready else None, waiting)
        for chart, figure in zip_longest(self.charts, model.figures() if ready else ()):
            chart.show_figure(figure)
        self.summary.setText(model.summary() if ready else waiting)
        self.message.say(model.limit_note())
        self.value.setPlaceholderText(
            "a share, in %" if self._statistic is Statistic.SHARE else "a value"
        )
        self.unusual.say(model.how_unusual() if ready else "")
        self._show_dice()
        for each in (self.keep_button, self.reset_button):
            each.setVisible(bool(model.scores))
        self.forget_button.setVisible(bool(model.kept_runs.runs))
        self.keep_button.setEnabled(model.can_keep)

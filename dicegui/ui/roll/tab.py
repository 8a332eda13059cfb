"""Click to roll, Auto Roll, and compare with the odds."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy

from dicegui.dice.expression import Expression
from dicegui.dice.notation import parse
from dicegui.dice.odds import exact_odds
from dicegui.dice.reading import describe
from dicegui.dice.rolling import Batch
from dicegui.dice.session import Session
from dicegui.errors import InputError
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted
from dicegui.stats.parsing import parse_count, parse_seed
from dicegui.store.records import Record, adding, history_key, removing
from dicegui.ui.archive import Archive, Step
from dicegui.ui.roll.results import Results
from dicegui.ui.settings import Settings
from dicegui.ui.tab import Tab, go_to
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.controls import Segments, button, label
from dicegui.ui.widgets.dialog import confirm
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import column, flow, row
from dicegui.ui.widgets.run_controls import RunControls
from dicegui.ui.worker import Worker

_PRESETS = {"One": "d6", "Two": "2d6", "Three": "3d6"}


class RollTab(Tab):
    HELP = """
Click the dice, or press Space, to roll once. Auto Roll makes any number of rolls: type 5000, 10k
or 2 million. At the Watch pace they are spread over a few seconds.

Session is what you have rolled since you opened the window or pressed New session. History is
every roll that was ever saved. Each choice of dice has its own. The grey band behind each bar is
where chance puts it 95 times in 100. To show why 7 wins, tick Exact figures, or open the Outcome
grid on the Odds tab.

For other dice, type notation such as d20+5 or 4d6kh3. On the tray a struck-out die was dropped,
↻ was rerolled, ! exploded and ✓ counts as a success.

A seed makes a session repeatable. That is a replay, so it stays out of history.
"""

    def __init__(self, settings: Settings, archive: Archive) -> None:
        super().__init__()
        self._settings, self._archive = settings, archive
        self.runs, self._solver = RunControls(self, "Instant", watch_seconds=4), Worker(self)
        self._sessions: dict[tuple[Expression, int | None], Session] = {}
        self._odds: Distribution | None = None
        self._seed: int | None = None
        self.results = Results(settings)
        self.arrange(
            self._controls(),
            self.results.layout,
            self.results.table,
            [self.results.bars, self.results.mean],
        )
        self.setFocusProxy(self.tray)
        self.command("&Roll once (or Space)", "Ctrl+R", self.roll_once)
        self.command("&Auto Roll", "Ctrl+Return", self.auto_roll)
        self.command("Type other &dice", "Ctrl+L", partial(go_to, self.notation))
        self.command("&New session", QKeySequence.StandardKey.New, self.new_session)
        self.command("&Hide or show expected", "Ctrl+H", self.results.hide_expected.toggle)
        self.command("&Clear history…", "", self._ask_to_clear)

        try:
            dice = parse(settings.get("roll/dice", "2d6"))
        except InputError:
            dice = parse("2d6")
        self.session = Session(dice, None)
        self._choose(dice)
        self.presets.changed.connect(lambda name: self._choose(parse(_PRESETS[name])))
        self.results.view.changed.connect(self._refresh)
        self.results.hide_expected.toggled.connect(self._refresh)
        self.results.details.toggled.connect(self._refresh)
        self.runs.changed.connect(self._show_running)
        archive.changed.connect(self._refresh)
        self.undo_stack.indexChanged.connect(self._offer_undo)

    def _controls(self) -> QLayout:
        self.message = Message()
        self.tray = DiceTray("Roll the dice")
        self.tray.setObjectName("dice")
        self.tray.clicked.connect(self.roll_once)
        self.tray.installEventFilter(self)
        self.presets = Segments("Number of dice", _PRESETS)
        self.notation = Field(
            "Other dice", parse, self.message, hint="other dice, such as 4d6kh3", digits=22
        )
        self.notation.editingFinished.connect(self._take_notation)
        self.notation.returnPressed.connect(lambda: self.message.error or self.tray.setFocus())
        self.count = Field("Rolls", parse_count, self.message, "1,000", digits=11)
        self.count.setObjectName("autoRollCount")
        self.count.returnPressed.connect(self._auto_roll_and_return)
        self.auto_button = button("Auto Roll", self._auto_roll_and_return, "primary")
        self.auto_button.setObjectName("autoRollButton")
        self._settings.remember("roll/count", self.count)
        self._settings.remember("roll/pace", self.runs.pace)
        self.seed = Field("Seed", parse_seed, self.message, hint="optional", digits=7)
        self.seed.setToolTip("A whole number that makes the session repeatable")
        self.seed.editingFinished.connect(self._take_seed)
        self.clear_button = button("Clear history…", self._ask_to_clear)
        self.undo_button = button("Undo clear", self.undo_stack.undo)
        self.undo_button.hide()
        self.recent = label(role="strong")
        self.recent.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        new_session = button("New session", self.new_session, tip="Start from zero; history stays")

        runs, form = self.runs, QGridLayout()
        form.setSpacing(GAP - 2)
        form.setHorizontalSpacing(GAP)
        rows = {
            "Dice": row(self.presets, self.notation, None),
            "Rolls": row(flow(self.count, self.auto_button, runs.pace, runs.stop_button)),
            "Seed": row(flow(self.seed, new_session, self.clear_button, self.undo_button)),
            "Recent": row(self.recent),
        }
        for place, (name, controls) in enumerate(rows.items()):
            form.addWidget(label(name, "muted"), place, 0)
            form.addLayout(controls, place, 1)
        form.addWidget(self.message, len(rows), 0, 1, 2)
        form.setColumnStretch(1, 1)
        return column(row(self.tray, (form, 1), gap=2 * GAP), runs.progress, gap=2)

    def receive(self, dice: Expression) -> None:
        self._choose(dice)
        self.roll_once()
        self.tray.setFocus()

    def _choose(self, dice: Expression) -> None:
        self.stop()
        if dice != self.session.dice:
            self._odds = None
        self.session = self._sessions.setdefault((dice, self._seed), Session(dice, self._seed))
        preset = next((name for name, text in _PRESETS.items() if text == str(dice)), None)
        if preset:
            with QSignalBlocker(self.presets):
                self.presets.select(preset)
            self.notation.clear()
        else:
            self.presets.clear()
            self.notation.setText(str(dice))
            self.notation.setCursorPosition(0)
        self._settings.put("roll/dice", dice)
        self._archive.keeper.watch(history_key(dice))
        replay = f"Seed {self._seed}: this session is a replay, and stays out of history."
        self.message.say(
            " ".join([describe(dice)] * (not preset) + [replay] * (self._seed is not None))
        )
        self._offer_undo()
        self._show_dice(tumble=False)
        if self._odds is None:
            self._solver.compute(lambda: exact_odds(dice).warmed(), self._on_odds)
            if self._odds is None:
                self.results.show_waiting()
        else:
            self._refresh()

    def _on_odds(self, odds: Distribution) -> None:
        self._odds = odds
        self._refresh()

    def _take_notation(self) -> bool:
        """Returns whether the field is usable."""
        if self.notation.isModified() and self.notation.text().strip():
            try:
                self._choose(self.notation.value())
            except InputError:
                return False
            self.notation.setModified(False)
        return True

    def _take_seed(self) -> bool:
        try:
            seed = self.seed.value()
        except InputError:
            return False
        if seed != self._seed:
            # A replay always starts from its beginning; unseeded sessions wait where they were.
            self._sessions = {key: kept for key, kept in self._sessions.items() if key[1] is None}
            self._seed = seed
            self._choose(self.session.dice)
        return True

    def roll_once(self) -> None:
        if self._take_notation() and self._take_seed():
            self._add(list(self.session.roll(1)))

    def _auto_roll_and_return(self) -> None:
        """Hands the focus to the dice, so that Space rolls and Enter repeats."""
        self.auto_roll()
        if not self.message.error and not self.auto_button.hasFocus():
            self.tray.setFocus()

    def auto_roll(self) -> None:
        if self.runs.running or not (self._take_notation() and self._take_seed()):
            return
        try:
            batches = self.session.roll(self.count.parse(self.count.text()))
        except InputError as error:
            self.count.blame(error)
            return
        self.message.forgive()
        self.runs.start(batches, self._add)

    def stop(self) -> None:
        self.runs.worker.stop()

    def _show_running(self) -> None:
        if self.runs.running and self.auto_button.hasFocus():
            self.tray.setFocus()
        self.auto_button.setEnabled(not self.runs.running)

    def _add(self, batches: list[Batch]) -> None:
        added = self.session.add(batches)
        if self.session.seed is None:
            self._archive.keeper.edit(history_key(self.session.dice), adding(Record(added)))
        self._show_dice(tumble=True)
        self._refresh()

    def new_session(self) -> None:
        if self._take_seed():
            self._sessions.pop((self.session.dice, self._seed), None)
            self._choose(self.session.dice)

    def _history(self) -> Record | None:
        return self._archive.keeper.record(history_key(self.session.dice))

    def _ask_to_clear(self) -> None:
        self.stop()
        if history := self._history():
            dice = self.session.dice
            rolls = counted(history.tally.total, "saved roll")
            text = f"This removes {rolls}. You can undo it until you quit."
            confirm(self, f"Clear the history of {dice}?", text, "Clear history", self._clear)

    def _clear(self) -> None:
        if history := self._history():
            dice = self.session.dice
            edits = removing(history.tally), adding(history)
            self.undo_stack.push(Step(f"clearing {dice}", self._archive, history_key(dice), *edits))

    def _offer_undo(self) -> None:
        step = self.undo_stack.command(self.undo_stack.index() - 1)
        self.undo_button.setVisible(
            isinstance(step, Step) and step.key == history_key(self.session.dice)
        )

    def _show_dice(self, tumble: bool) -> None:
        session = self.session
        total = f"{session.recent[-1]:,}" if session.recent else ""
        name = (
            f" {session.dice}" if not self.presets.current and len(str(session.dice)) < 20 else ""
        )
        self.tray.show_dice(
            session.last_dice, total, f"Click to roll{name}, or press Space", tumble
        )
        self.recent.setText("   ".join(map(str, reversed(session.recent))) or "–")

    def _refresh(self) -> None:
        self.clear_button.setEnabled(self._history() is not None)
        if self._odds:
            self.results.show(self.session, self._history(), self._odds)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.roll_once()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the dice, a digit starts a new count and Enter repeats Auto Roll."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.auto_roll()
        elif event.text().isdigit():
            go_to(self.count)
            self.count.insert(event.text())
        else:
            return False
        return True

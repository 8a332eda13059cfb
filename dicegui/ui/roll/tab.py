"""Click to roll, Auto Roll, and compare with the odds."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLayout

from dicegui.dice.expression import Expression
from dicegui.dice.notation.english import describe
from dicegui.dice.rolling.runs import Batch, rolls_at_once
from dicegui.dice.words import labels_of, result_text
from dicegui.errors import InputError
from dicegui.features.roll.comparison import Comparison
from dicegui.features.roll.game_night import GameNight
from dicegui.features.roll.model import RollModel
from dicegui.features.sessions import parse_name
from dicegui.reports.sessions import session_table
from dicegui.settings import Settings
from dicegui.stats.parsing import parse_count, parse_seed
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.roll.dice_picker import DicePicker
from dicegui.ui.roll.latest import LatestRolls
from dicegui.ui.roll.night_stage import NightStage
from dicegui.ui.roll.results import Results
from dicegui.ui.roll.shortcuts import Shortcuts
from dicegui.ui.settings import remember, tick_box
from dicegui.ui.tab import Stage, Tab, go_to
from dicegui.ui.theme import GAP, MARGIN
from dicegui.ui.widgets.controls import button, label, menu_button
from dicegui.ui.widgets.dialog import ask
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import column, flow, row
from dicegui.ui.widgets.run_controls import Pace, RunControls
from dicegui.ui.widgets.sessions_dialog import SessionsDialog
lazy from dicegui.dice.real import real_dice  # these stay out of the first paint
lazy from dicegui.ui.roll.class_rolls import ClassRollsDialog


class RollTab(Tab):
    """The dice to click and the Auto Roll controls, over the results."""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        self.model = model = RollModel(link.history, settings=settings)
        self.comparison, self._settings = Comparison(model), settings
        super().__init__(self.comparison)
        self.game_night = GameNight(link.history, settings, model.undo_stack)
        self.runs = RunControls(self, Pace.INSTANT, watch_seconds=4, slow=True)
        self._shown_dice: Expression | None = None
        self._last_auto_roll: object = None
        self.command("&Roll once (or Space)", "Ctrl+R", self.roll_once)
        self.command("&Auto Roll", "Ctrl+Return", self.auto_roll)
        self.command("&Pause or resume", "Ctrl+P", self.runs.pause_button.click)
        self.command("Type other &dice", "Ctrl+L", lambda: go_to(self.picker.field))
        self.command("Sa&ve these dice under a name…", "Ctrl+D", lambda: self.shortcuts.save())
        sessions = [
            self.command("&New session", QKeySequence.StandardKey.New, self.new_session),
            self.command("New session with a na&me…", "Ctrl+Shift+N", self._ask_for_name),
            self.command("All s&essions…", "Ctrl+O", self.list_sessions),
            self.command("Enter &our rolls…", "Ctrl+T", self.enter_our_rolls),
            self.command("Re&play with a seed…", "", self._ask_for_seed),
        ]
        self.sessions_button = menu_button("Sessions", "Start afresh, or look back", sessions)
        self._export = self.export_button()
        self.results = results = Results(self.comparison, self.sessions_button, self._export)
        self.night = tick_box(self, self.game_night, GameNight.is_on)
        results.show_menu.addSeparator()
        results.show_menu.addAction(self.night)
        self.command("&Game night, or the charts", "Ctrl+Shift+G", self.night.trigger)
        self.command("&Hide or show expected", "Ctrl+G", results.expected.trigger)
        self.arrange(self._controls(), results.layout, results.table, [results.bars, results.mean])
        self.setFocusProxy(self.tray)
        results.list_asked.connect(self.list_sessions)
        self.runs.toggled.connect(self._show_running)
        link.changed.connect(model.changes.announce)
        self.start()

    def _controls(self) -> QLayout:
        self.message = Message()
        self.tray = DiceTray("Roll the dice")
        self.tray.setObjectName("dice")
        self.tray.clicked.connect(self.roll_once)
        self.tray.installEventFilter(self)
        self.picker = DicePicker(self.model.history, self.message)
        self.picker.chosen.connect(self._choose)
        self.picker.field.returnPressed.connect(self._roll_and_return)
        self.count = Field("Rolls", parse_count, self.message, "1,000", digits=11)
        self.count.setObjectName("autoRollCount")
        self.count.returnPressed.connect(self._auto_roll_and_return)
        self.auto_button = button("Auto Roll", self._auto_roll_and_return, "primary")
        self.auto_button.setObjectName("autoRollButton")
        remember(self._settings, "roll/count", self.count)
        remember(self._settings, "roll/pace", self.runs.pace)
        self.end_replay = button("End replay", partial(self.set_seed, None))
        self.shortcuts = Shortcuts(self.game_night)
        self.shortcuts.picked.connect(self._roll_text)
        self.latest = LatestRolls(self.tray)
        self.latest.activated.connect(
            lambda at: self._roll_text(self.game_night.latest[at.row()].dice)
        )

        runs, form = self.runs, QGridLayout()
        form.setSpacing(GAP - 2)
        self.charts_button = button("Show the charts", self.night.trigger)
        more = self.end_replay, self.charts_button
        buttons = flow(self.count, self.auto_button, runs.buttons, *more, gap=6)
        for index, (name, controls) in enumerate({"Dice": self.picker, "Rolls": buttons}.items()):
            form.addWidget(label(name, "muted"), index, 0)
            form.addWidget(controls, index, 1)
        form.setColumnStretch(1, 1)
        middle = column(form, self.shortcuts, self.message, None, gap=GAP - 2)
        self._dice_side = row(self.tray, (middle, 1), gap=MARGIN)
        self._top = row((self._dice_side, 3), self.latest, gap=MARGIN)
        return column((self._top, 1), runs.progress, gap=2)

    def _make_room(self) -> None:
        """On a game night the dice stand over their controls, and the log runs down the side."""
        is_night, ways = self.game_night.is_on, QBoxLayout.Direction
        self._dice_side.setDirection(ways.TopToBottom if is_night else ways.LeftToRight)
        for index, stretch in enumerate((1, 0) if is_night else (0, 1)):
            self._dice_side.setStretch(index, stretch)
        self._top.setStretch(1, 2 * is_night)
        # With large text in a small window, the controls need the list's room.
        has_room = self.width() > 52 * self.fontMetrics().height()
        self.latest.setVisible(is_night or (has_room and bool(self.latest.table.rows)))
        self.charts_button.setVisible(is_night)
        self.show_results(not is_night)
        self.table = self.latest if is_night else self.results.table

    def _roll_text(self, dice: str) -> None:
        self.picker.pick(dice)
        self._roll_and_return()

    def receive(self, dice: Expression) -> None:
        """Takes dice from another tab, and rolls them once."""
        self._choose(dice)
        self._roll_and_return()

    def _choose(self, dice: Expression) -> None:
        self.stop()
        with self.model.changes:
            self.model.change(RollModel.dice, dice)
            self.picker.show_dice(dice)  # even if they are the same, it tidies what was typed

    def roll_once(self) -> None:
        """Rolls the chosen dice, or any that have just been typed."""
        if self._take_dice():
            try:
                if rolls_at_once(self.model.dice):
                    with self.model.changes:
                        self.model.roll_once()
                        self.game_night.note_single_roll(self.model.session)
                elif not self.runs.running:
                    batches = self.model.auto_roll(1)
                    self.runs.start(batches, 1, partial(self._add, 1), self.picker.field.show_error)
            except InputError as error:
                self.picker.field.show_error(error)

    def auto_roll(self) -> None:
        """Starts as many rolls as the field says, at the chosen pace."""
        if self.runs.running or not self._take_dice():
            return
        try:
            rolls = parse_count(self.count.text())
            batches = self.model.auto_roll(rolls, self.runs.is_slow)
        except InputError as error:
            self.count.show_error(error)
            self.count.setFocus()
            return
        self.message.clear_error()
        with self.model.changes:
            self.game_night.note_use(str(self.model.dice))
            self.runs.start(batches, rolls, partial(self._add, rolls), self.count.show_error)

    def _take_dice(self) -> bool:
        """After a slip the focus goes back to the field, so that the next key mends it."""
        usable = self.picker.take_typed()
        if not usable:
            self.picker.field.setFocus()
        return usable

    def _roll_and_return(self) -> None:
        """Hands the focus to the dice, so that Space and Enter go on rolling."""
        if self._take_dice():
            self.roll_once()
            self.tray.setFocus()

    def _auto_roll_and_return(self) -> None:
        self.auto_roll()
        if not self.message.error and not self.auto_button.hasFocus():
            self.tray.setFocus()

    def notes(self) -> list[str]:
        """How the dice are read, and the summary."""
        shown = self.results.shown
        return [describe(self.model.dice), shown.summary if shown else ""]

    def stage(self) -> Stage:
        """The dice and Auto Roll, with the line of the summary that matters most."""
        summary = self.results.shown.headline if self.results.shown else ""
        stage = Stage(
            summary, self.charts, self.tray, [self.auto_button], self.roll_once, self.roll_once
        )
        night = partial(NightStage, self.game_night, self.tray, self.latest, self._roll_text)
        return stage._replace(board=night) if self.game_night.is_on else stage

    def news(self) -> str:
        """The tray says each single roll, so this is for an Auto Roll."""
        runs = self.model.session.runs
        return super().news() if runs and self._last_auto_roll is runs[-1] else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room()

    def _show_running(self, running: bool) -> None:
        if running and self.auto_button.hasFocus():
            self.tray.setFocus()
        self.auto_button.setEnabled(not running)

    def _add(self, rolls: int, batches: list[Batch]) -> None:
        with self.model.changes:
            self.model.add(batches)
            self._last_auto_roll = self.model.session.runs[-1]
            self.game_night.note_auto_roll(self.model.session, batches, rolls)

    def new_session(self, name: str = "") -> None:
        """Starts counting from nothing. The earlier rolls stay in History."""
        self.stop()
        self.model.new_session(name)

    def set_seed(self, seed: int | None) -> None:
        """Starts a replay with this seed, or ends the replay if it is None."""
        self.stop()
        self.model.set_seed(seed)

    def _ask_for_name(self) -> None:
        ask(
            self,
            "New session",
            "Name",
            parse_name,
            "Start",
            self.new_session,
            hint="such as Period 2",
        )

    def _ask_for_seed(self) -> None:
        note = "With the same seed, the same clicks give the same rolls. They stay out of History."
        seed = "" if self.model.seed is None else str(self.model.seed)
        ask(self, "Replay", "Seed", parse_seed, "Start", self.set_seed, seed, "such as 42", note)

    def list_sessions(self) -> None:
        """Opens the list of the chosen dice's sessions."""
        self.stop()
        model = self.model
        SessionsDialog(
            self,
            str(model.dice),
            model.session_list(),
            model.session.id,
            partial(session_table, model.dice),
            self.comparison.show,
            self.comparison.compare,
            means=not labels_of(model.dice),
        )

    def enter_our_rolls(self) -> None:
        """Opens a dialog for a class's real rolls, and sets them beside the computer's."""
        try:
            dice = real_dice(str(self.model.dice))
        except InputError as error:
            self.picker.field.show_error(error)
            return
        self.stop()
        with self.model.changes:
            self.comparison.show_ours()
            ClassRollsDialog(self, self.model, dice, self.comparison.compare)

    def redraw(self) -> None:
        """Shows the dice and the results."""
        dice, seed, session = self.model.dice, self.model.seed, self.model.session
        if dice != self._shown_dice:
            self._shown_dice = dice
            self.picker.show_dice(dice)
        self.results.redraw()
        typed = not self.picker.presets.current
        notes = [describe(dice)] if typed else []
        if seed is not None:
            notes.insert(0, f"Seed {seed}: this session is a replay, and stays out of History.")
        self.message.say_briefly(" ".join(notes))
        self.end_replay.setVisible(seed is not None)
        self.shortcuts.redraw(str(dice), is_preset=not typed)
        latest = self.game_night.table(session) if self.game_night.latest else None
        self.latest.show_table(latest, "Your rolls appear here")
        self._make_room()
        self._export.setVisible(any(each.tally for each in self.comparison.series()))
        name = self.game_night.title(str(dice))
        name = f" {name}" if (typed or name != str(dice)) and len(name) < 20 else ""
        total = "" if session.last_total is None else result_text(dice, session.last_total)
        self.tray.show_dice(
            session.last_dice, total, f"Click to roll{name}, or press Space", self.model.throws
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the dice, Enter rolls once and a digit starts a new count."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.roll_once()
        elif event.text().isdigit():
            go_to(self.count)
            self.count.insert(event.text())
        else:
            return False
        return True

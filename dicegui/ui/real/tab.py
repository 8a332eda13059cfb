"""Are these real dice fair?"""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from dicegui.dice.real import RealDice, real_dice
from dicegui.features.real.evidence import Evidence
from dicegui.features.real.model import RealDiceModel, example_evidence
from dicegui.features.real.mystery import MysteryModel
from dicegui.reports.figure import Figure
from dicegui.settings import Settings
from dicegui.stats.formatting import shortened
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.real.bag import Bag
from dicegui.ui.real.die_controls import DieControls
from dicegui.ui.real.evidence import EvidenceView
from dicegui.ui.real.import_dialog import dropped
from dicegui.ui.real.mystery import Mystery
from dicegui.ui.real.new_die import NewDieDialog
from dicegui.ui.real.starters import starters
from dicegui.ui.tab import Stage, Tab
from dicegui.ui.widgets.controls import Segments, button, label, menu_button
from dicegui.ui.widgets.layouts import boxed, column, row

#: A report on the bag goes into detail for so many dice, from the top of its table.
_MOST_REPORTED = 24
_MINE, _MYSTERY = "My dice", "Mystery die"


class RealTab(Tab):
    """Shows the whole bag, one real die with its verdict, or the mystery die."""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        super().__init__(model := RealDiceModel(link.history, settings=settings))
        self.model = model
        #: The verdict on screen. None while the whole bag is shown.
        self._evidence: Evidence | None = None
        self.mode = Segments("Mode", (_MINE, _MYSTERY))
        self._more = menu_button("More", "More for this die", [])
        self.controls = controls = DieControls(model, self._more)
        self.bag = Bag(
            model,
            self.new_die,
            controls.import_log,
            starters(self._test_a_d6, self.open_mystery, partial(model.choose, example=True)),
            self.export_button(),
        )
        self.mystery, self.evidence = (
            Mystery(MysteryModel(settings, model.undo_stack)),
            EvidenceView(self.export_button()),
        )
        self.back_button, self.title = button("← All dice", self.show_bag), label(role="heading")
        self.other_button = button("", lambda: self._describe(other=True), "primary")
        self.same_button = button("", lambda: self._describe(other=False))
        self._question = boxed(row(self.other_button, self.same_button, None))
        self.evidence.add_below_verdict(self._question)
        top = row(self.mode, self.back_button, (self.title, 1), gap=14)
        results = column(self.bag, self.evidence)
        self.arrange(
            column(top, controls, self.mystery), results, self.evidence.table, [self.evidence.chart]
        )
        self.setAcceptDrops(True)
        for text, keys, slot in (
            ("&New die…", "Ctrl+N", self.new_die),
            ("Type a ro&ll", "Ctrl+L", self.take_focus),
            ("Add a &tally…", "Ctrl+T", controls.add_tally),
            ("&Import a log…", "Ctrl+O", controls.import_log),
            ("&Paste a log…", "Ctrl+V", self._paste),
            ("&All dice", "Alt+Left", self.show_bag),
        ):
            self.command(text, keys, partial(self._on_my_dice, slot))
        self._for_a_die = [
            self.command("&Rename die…", "F2", controls.rename),
            self.command("&Change its dice…", "", controls.describe),
            self.command("&Delete die…", "", controls.delete),
        ]
        self._more.menu().addActions(self._for_a_die)
        self.bag.opened.connect(self.open_die)
        link.changed.connect(model.changes.announce)
        self.mode.changed.connect(self._follow_mode)
        self.start()

    @property
    def _is_mystery(self) -> bool:
        return self.mode.current == _MYSTERY

    def _on_my_dice(self, command: Callable[[], object]) -> None:
        self.mode.select(_MINE)
        command()

    def undo(self) -> None:
        """Leaves the mystery die first, so that the change to a real die is seen."""
        self._on_my_dice(super().undo)

    def redo(self) -> None:
        """Leaves the mystery die first, as `undo` does."""
        self._on_my_dice(super().redo)

    def open_mystery(self) -> None:
        """For the shelf of games."""
        self.mode.select(_MYSTERY)

    def new_die(self) -> None:
        """Asks for a die's name and notation, and opens it."""

        def create(name: str, dice: RealDice) -> None:
            self.model.create(name, dice)
            self.open_die(self.model.chosen_id)

        NewDieDialog(self, self.model.parse_name, create)

    def _test_a_d6(self) -> None:
        self.model.create("My die", real_dice("d6"))
        self.take_focus()

    def open_die(self, id: str) -> None:
        """Shows the die with this id, or the whole bag if the id is empty."""
        self.model.choose(id)
        self.take_focus()

    def show_bag(self) -> None:
        """Goes back to the list of all dice."""
        self.open_die("")

    def _describe(self, other: bool) -> None:
        if die := self.model.die:
            suggested = self.model.judged(die).other_dice
            self.model.describe_as(die, suggested if other and suggested else real_dice(die.dice))
            self.open_die(die.id)

    def _follow_mode(self) -> None:
        self.model.changes.announce()
        if not any(each.hasFocus() for each in self.mode.buttons.values()):
            self.take_focus()

    def _paste(self) -> None:
        self.controls.import_log(dropped(QApplication.clipboard().mimeData()))

    def take_focus(self) -> None:
        """Puts the focus where the next roll or choice is made."""
        bag = self.bag.table if self.model.dice else self.bag.new_button
        mine = self.controls.entry.field if self.model.die else bag
        (self.mystery.tray if self._is_mystery else mine).setFocus()

    def redraw(self) -> None:
        """Shows whichever of the bag, a die, the example and the mystery die is chosen."""
        mystery = self._is_mystery
        die = None if mystery else self.model.die
        example = self.model.shows_example and not (mystery or self.model.dice)
        in_bag = not (mystery or die or example)
        judged = self.model.judged(die) if die else None
        for widget, visible in (
            (self.mystery, mystery),
            (self.controls, die),
            (self.back_button, die or example),
            (self.bag, in_bag),
            (self.evidence, not in_bag),
            (self._question, judged and judged.other_dice),
        ):
            widget.setVisible(bool(visible))
        for command in self._for_a_die:
            command.setEnabled(die is not None)
        self.table = self.bag.table if in_bag else self.evidence.table
        self.title.setText("Rudolf Wolf's red die" if example else "")
        if die and judged:
            kind = "" if die.dice in die.name.lower().split() else f" · {die.dice}"
            self.title.setText(shortened(die.name + kind, 44))
            deleted = "Another window has deleted this die. Entering a roll starts it afresh."
            self.controls.redraw(deleted if die.state else "")
            self._evidence = judged.evidence()
            if other := judged.other_dice:
                self.other_button.setText(f"Test them as {other.name}")
                self.same_button.setText(f"They are from {shortened(die.dice, 20)}")
        elif in_bag:
            self.bag.redraw()
            self.evidence.chart.show_figure(None)
            self._evidence = None
        else:
            self._evidence = self.mystery.model.evidence() if mystery else example_evidence()
        if mystery:
            self.mystery.redraw()
        if self._evidence:
            self.evidence.show_evidence(self._evidence)

    def stage(self) -> Stage:
        """The verdict over the chart, with the mystery die and its calls if it is being played."""
        if not self._is_mystery:
            summary = self._evidence.for_a_class if self._evidence else self.bag.flagged
            return Stage(summary, self.charts)
        tray = self.mystery.tray
        buttons = [self.mystery.rollers[0], *self.mystery.calls, self.mystery.next_button]
        summary = f"{self._evidence.headline} · {self._evidence.figures}" if self._evidence else ""
        return Stage(summary, self.charts, tray, buttons, tray.click, tray.click)

    def news(self) -> str:
        """The verdict with its reason."""
        return f"{super().news()}. {self._evidence.reason}" if self._evidence else ""

    def notes(self) -> list[str]:
        """The verdict and its figures, or the note on the whole bag."""
        if shown := self._evidence:
            return [f"{shown.headline}. {shown.reason} {shown.goal}".strip(), shown.figures]
        said = (f"{name}: {each.headline}. {each.reason}" for name, each in self._whole_bag())
        cut = f"Sentences and charts are for the first {_MOST_REPORTED} dice."
        return [
            self.bag.flagged,
            *said,
            *([cut] if len(self.bag.in_order) > _MOST_REPORTED else []),
        ]

    def figures(self) -> list[Figure]:
        """The chart that is shown, or else one for each die of the bag."""
        if self._evidence:
            return super().figures()
        return [each.figure for _, each in self._whole_bag() if each.figure]

    def _whole_bag(self) -> list[tuple[str, Evidence]]:
        rolled = [die for die in self.bag.in_order if die.rolls]
        return [(die.name, die.evidence()) for die in rolled[:_MOST_REPORTED]]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._on_my_dice(partial(self.controls.import_log, dropped(event.mimeData())))
        event.acceptProposedAction()

"""Is this real die fair?"""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from dicegui.models.real_dice import RealDiceModel
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.real.evidence import EvidenceView
from dicegui.ui.real.import_dialog import dropped
from dicegui.ui.real.mystery import Mystery
from dicegui.ui.real.recorder import Recorder
from dicegui.ui.settings import Settings
from dicegui.ui.tab import Tab
from dicegui.ui.widgets.controls import Segments
from dicegui.ui.widgets.layouts import column, row


class RealTab(Tab):
    HELP = """
Name a die, then roll it and enter each result: type the number and press Enter, or click its
face. Every entry is saved at once. To fix a slip, undo it, or select it among the entries and
press Delete. Paste or drop a log of rolls, or add a whole class's tally.

“Biased” rests on a test that stays valid however often you look: a fair die is ever called
biased less than one time in twenty. No number of rolls proves a die fair, so the verdict says
how large a bias could still be hiding.

Mystery die is a game: decide whether a die is loaded, in as few rolls as you dare.
"""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        model = RealDiceModel(link.history, settings.get("real/die"))
        super().__init__(model.undo_stack)
        self.model, self._settings = model, settings
        self.mode = Segments("Mode", ("My dice", "Mystery die"))
        self.recorder = recorder = Recorder(model, self.undo)
        self.mystery, self.evidence = Mystery(), EvidenceView()
        controls = column(row(self.mode, None), recorder, self.mystery)
        self.arrange(controls, row(self.evidence), self.evidence.table, [self.evidence.chart])
        self.setAcceptDrops(True)
        for text, keys, slot in (
            ("&New die…", "Ctrl+N", recorder.new_die),
            ("&Rename die…", "F2", recorder.rename),
            ("&Delete die", "", recorder.delete),
            ("Type a ro&ll", "Ctrl+L", self.take_focus),
            ("Remo&ve the newest or selected entry", "", recorder.entry.remove),
            ("Add a &tally…", "Ctrl+T", recorder.add_tally),
            ("&Import a log…", "Ctrl+O", recorder.import_log),
            ("&Paste a log…", "Ctrl+V", self._paste),
        ):
            self.command(text, keys, partial(self._on_my_dice, slot))
        self.mode.changed.connect(self.refresh)
        self.mode.changed.connect(self._follow_mode)
        link.changed.connect(self.refresh)
        recorder.changed.connect(self.refresh)
        self.mystery.changed.connect(self.refresh)
        self.refresh()

    def _on_my_dice(self, command: Callable[[], object]) -> None:
        self.mode.select("My dice")
        command()

    def undo(self) -> None:
        """It acts on real dice, so it must be seen to."""
        self._on_my_dice(super().undo)

    def redo(self) -> None:
        self._on_my_dice(super().redo)

    def _follow_mode(self) -> None:
        if not any(each.hasFocus() for each in self.mode.buttons.values()):
            self.take_focus()

    def _paste(self) -> None:
        self.recorder.import_log(dropped(QApplication.clipboard().mimeData()))

    def take_focus(self) -> None:
        recorder = self.recorder
        mine = recorder.entry.field if self.model.die else recorder.new_button
        (mine if self.mystery.isHidden() else self.mystery.tray).setFocus()

    def refresh(self) -> None:
        mystery = self.mode.current == "Mystery die"
        self.recorder.refresh()
        self.recorder.setVisible(not mystery)
        self.mystery.setVisible(mystery)
        self.evidence.show_evidence((self.mystery.model if mystery else self.model).evidence())
        if die := self.model.die:
            self._settings.put("real/die", die.id)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._on_my_dice(partial(self.recorder.import_log, dropped(event.mimeData())))
        event.acceptProposedAction()

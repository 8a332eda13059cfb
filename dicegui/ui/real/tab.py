"""Is this real die fair?"""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from dicegui.reports.evidence import Evidence, judged
from dicegui.ui.archive import Archive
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

    def __init__(self, settings: Settings, archive: Archive) -> None:
        super().__init__()
        self.mode = Segments("Mode", ("My dice", "Mystery die"))
        self.recorder = recorder = Recorder(settings, archive, self.undo_stack)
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
        self.mode.changed.connect(self._refresh)
        self.mode.changed.connect(self._follow_mode)
        # Undo acts on real dice, so it must be seen to.
        self.undo_stack.indexChanged.connect(lambda: self.mode.select("My dice"))
        recorder.changed.connect(self._refresh)
        self.mystery.changed.connect(self._refresh)
        self._refresh()

    def _on_my_dice(self, command: Callable[[], object]) -> None:
        self.mode.select("My dice")
        command()

    def _follow_mode(self) -> None:
        if not any(each.hasFocus() for each in self.mode.buttons.values()):
            self.take_focus()

    def _paste(self) -> None:
        self.recorder.import_log(dropped(QApplication.clipboard().mimeData()))

    def take_focus(self) -> None:
        recorder = self.recorder
        mine = recorder.entry.field if recorder.die else recorder.new_button
        (mine if self.mystery.isHidden() else self.mystery.tray).setFocus()

    def _refresh(self) -> None:
        mystery, die = self.mode.current == "Mystery die", self.recorder.die
        self.recorder.setVisible(not mystery)
        self.mystery.setVisible(mystery)
        shown = (
            judged(die.name, die.sides, die.tally)
            if die
            else Evidence(
                "Is your die fair?",
                "Press New die and enter its rolls, or drop a log of rolls here.",
            )
        )
        self.evidence.show_evidence(self.mystery.model.evidence() if mystery else shown)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._on_my_dice(partial(self.recorder.import_log, dropped(event.mimeData())))
        event.acceptProposedAction()

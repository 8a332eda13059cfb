"""The user's own dice: choosing, naming and adding to them, each as one undo step."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QComboBox, QWidget

from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.store import records
from dicegui.store.records import Edit, Key, Record, Shelf
from dicegui.ui.archive import Archive, Step
from dicegui.ui.real.entry import PROMPT, Entry
from dicegui.ui.real.import_dialog import ImportDialog
from dicegui.ui.real.name_dialog import NameDialog
from dicegui.ui.settings import Settings
from dicegui.ui.widgets.controls import button, choice, labelled, restyle
from dicegui.ui.widgets.dialog import confirm
from dicegui.ui.widgets.layouts import column, flow


def _title(die: Record) -> str:
    kind = f"d{die.sides}"
    return die.name if kind in die.name.lower().split() else f"{die.name} · {kind}"


class Recorder(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings, archive: Archive, undo_stack: QUndoStack) -> None:
        super().__init__()
        self._settings, self._archive, self._undo_stack = settings, archive, undo_stack
        self._dice: dict[Key, Record] = {}
        self._key = Key(Shelf.REAL, settings.get("real/die"))
        self._undo_index = 0
        self.picker = choice("Die", ())
        self.picker.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.picker.setMinimumContentsLength(16)
        self.picker.setPlaceholderText("No dice yet")
        self.new_button = button("New die…", self.new_die)
        self.undo_button = button("Undo", undo_stack.undo)
        self._need_a_die = [button("Rename…", self.rename), button("Delete", self.delete)]
        adders = [button("Add tally…", self.add_tally), button("Import…", self.import_log)]
        self.entry = Entry()
        buttons = flow(
            labelled("Die", self.picker),
            self.new_button,
            *self._need_a_die,
            *adders,
            self.undo_button,
        )
        self.setLayout(column(buttons, self.entry))

        self.picker.currentIndexChanged.connect(lambda index: self._select(list(self._dice)[index]))
        self.entry.entered.connect(self._enter)
        self.entry.removed.connect(self._remove)
        self.entry.pasted.connect(self.import_log)
        undo_stack.indexChanged.connect(self._follow_undo)
        archive.changed.connect(self._reload)
        archive.keeper.watch_shelf(Shelf.REAL)
        self._reload()

    @property
    def die(self) -> Record | None:
        return self._dice.get(self._key)

    def _select(self, key: Key) -> None:
        self._key = key
        self._settings.put("real/die", key.identity)
        self._reload()

    def _reload(self) -> None:
        shelf = self._archive.keeper.shelf(Shelf.REAL)
        self._dice = dict(sorted(shelf.items(), key=lambda item: item[1].name.casefold()))
        if self._dice and self._key not in self._dice:
            self._key = next(iter(self._dice))
        names = [_title(die) for die in self._dice.values()]
        with QSignalBlocker(self.picker):
            if names != [self.picker.itemText(index) for index in range(self.picker.count())]:
                self.picker.clear()
                self.picker.addItems(names)
            self.picker.setCurrentIndex(list(self._dice).index(self._key) if self._dice else -1)
        die, was_empty = self.die, self.entry.isHidden()
        for widget in (self.picker, *self._need_a_die):
            widget.setEnabled(die is not None)
        restyle(self.new_button, "role", "" if die else "primary")
        self.entry.setVisible(die is not None)
        if die:
            self.entry.show_die(die.sides, die.recent)
            if was_empty and self.isVisible():
                self.entry.field.setFocus()
        self.undo_button.setEnabled(self._undo_stack.canUndo())
        self.changed.emit()

    def _follow_undo(self, index: int) -> None:
        """Shows the die that an undo or redo has just changed."""
        undone = index < self._undo_index
        step = self._undo_stack.command(index if undone else index - 1)
        self._undo_index = index
        if step and (undone or step.text().startswith("removing")):
            self.entry.message.say(f"{'Undid' if undone else 'Done'} {step.text()}.", "strong")
        else:
            self.entry.message.say(PROMPT)
        self.undo_button.setEnabled(self._undo_stack.canUndo())
        if isinstance(step, Step) and step.key != self._key and step.key in self._dice:
            self._select(step.key)

    def _step(self, key: Key, text: str, do: Edit, undo: Edit) -> None:
        self._undo_stack.push(Step(text, self._archive, key, do, undo))

    def _adding(self, die: Record, rolls: Tally, recent: tuple[int, ...] = ()) -> Edit:
        return records.adding(Record(rolls, name=die.name, sides=die.sides, recent=recent))

    def _enter(self, face: int) -> None:
        if die := self.die:
            add = self._adding(die, Tally([face], [1]), (face,))
            self._step(self._key, f"entering {face}", add, records.removing_entry(face, 0))

    def _remove(self, face: int, later: int) -> None:
        edits = records.removing_entry(face, later), records.restoring_entry(face, later)
        self._step(self._key, f"removing {face}", *edits)

    def _names(self) -> set[str]:
        return {die.name for die in self._dice.values()}

    def new_die(self, then: Callable[[], None] = lambda: None) -> None:
        def create(name: str, sides: int) -> None:
            self._key = Key(Shelf.REAL, uuid4().hex)
            self._settings.put("real/die", self._key.identity)
            self._step(
                self._key,
                "the new die",
                records.adding(Record(name=name, sides=sides)),
                records.deleting(Tally()),
            )
            self.entry.field.setFocus()
            then()

        NameDialog(self, self._names(), create)

    def rename(self) -> None:
        if die := self.die:
            key, old = self._key, die.name

            def apply(name: str, sides: int) -> None:
                self._step(key, "renaming", records.renaming(name), records.renaming(old))

            NameDialog(self, self._names() - {old}, apply, renaming=old)

    def delete(self) -> None:
        if die := self.die:
            edits = records.deleting(die.tally), records.adding(die)
            delete = partial(self._step, self._key, "deleting the die", *edits)
            rolls = counted(die.tally.total, "roll")
            text = f"This removes it and its {rolls}. You can undo it until you quit."
            confirm(self, f"Delete {die.name}?", text, "Delete die", delete)

    def add_tally(self) -> None:
        self._import(None, tally=True)

    def import_log(self, source: Path | str | None = None) -> None:
        self._import(source, tally=False)

    def _import(self, source: Path | str | None, tally: bool) -> None:
        die, key = self.die, self._key
        if die is None:
            self.new_die(partial(self._import, source, tally))
            return

        def add(rolls: Tally) -> None:
            self._step(
                key,
                f"adding {counted(rolls.total, 'roll')}",
                self._adding(die, rolls),
                records.removing(rolls),
            )

        dialog = ImportDialog(self, die.name, die.sides, add, tally)
        if source:
            dialog.load(source)

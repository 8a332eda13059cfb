"""The controls for the user's own dice."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from dicegui.errors import InputError
from dicegui.models.real_dice import RealDiceModel
from dicegui.stats.formatting import counted
from dicegui.store.records import NamedDice
from dicegui.ui.real.entry import PROMPT, Entry
from dicegui.ui.real.import_dialog import ImportDialog
from dicegui.ui.real.name_dialog import NameDialog
from dicegui.ui.widgets.controls import button, choice, labelled, restyle
from dicegui.ui.widgets.dialog import ask, confirm
from dicegui.ui.widgets.layouts import column, flow


def _title(die: NamedDice) -> str:
    title = die.name if die.dice in die.name.lower().split() else f"{die.name} · {die.dice}"
    return f"{title} (deleted)" if die.state else title


class Recorder(QWidget):
    changed = Signal()

    def __init__(self, model: RealDiceModel, undo: Callable[[], None]) -> None:
        super().__init__()
        self._model = model
        self._listed: list[NamedDice] = []
        self.picker = choice("Die", ())
        self.picker.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.picker.setMinimumContentsLength(16)
        self.picker.setPlaceholderText("No dice yet")
        self.new_button = button("New die…", self.new_die)
        self.undo_button = button("Undo", undo)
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

        self.picker.currentIndexChanged.connect(
            lambda index: self._do(model.choose, self._listed[index].id)
        )
        self.entry.entered.connect(partial(self._do, model.enter))
        self.entry.removed.connect(partial(self._do, model.remove_entry))
        self.entry.pasted.connect(self.import_log)

    def refresh(self) -> None:
        model, die = self._model, self._model.die
        self._listed = [*model.dice, *([die] if die and die.state else [])]
        names = list(map(_title, self._listed))
        with QSignalBlocker(self.picker):
            if names != [self.picker.itemText(index) for index in range(self.picker.count())]:
                self.picker.clear()
                self.picker.addItems(names)
            self.picker.setCurrentIndex(self._listed.index(die) if die in self._listed else -1)
        was_empty = self.entry.isHidden()
        for widget in (self.picker, *self._need_a_die):
            widget.setEnabled(die is not None)
        restyle(self.new_button, "role", "" if die else "primary")
        self.entry.setVisible(die is not None)
        if die:
            self.entry.show_die(model.sides, model.latest_entries())
            if was_empty and self.isVisible():
                self.entry.field.setFocus()
        if die and die.state:
            words = "Another window has deleted this die. Entering a roll brings it back."
            self.entry.message.say(words, "strong")
        elif undone := model.undo_stack.next_redo:
            self.entry.message.say(f"Undid {undone}.", "strong")
        else:
            self.entry.message.say(PROMPT)
        self.undo_button.setEnabled(bool(model.undo_stack.next_undo))

    def _do(self, edit: Callable[..., object], *arguments: object) -> None:
        try:
            edit(*arguments)
        except InputError as error:
            self.entry.field.show_error(error)
        self.changed.emit()

    def new_die(self, then: Callable[[], None] = lambda: None) -> None:
        def create(name: str, sides: int) -> None:
            self._do(self._model.create, name, sides)
            self.entry.field.setFocus()
            then()

        NameDialog(self, self._model.parse_name, create)

    def rename(self) -> None:
        if die := self._model.die:
            parse = partial(self._model.parse_name, renaming=True)
            rename = partial(self._do, self._model.rename, die)
            ask(self, "Rename die", "Name", parse, "Rename", rename, die.name)

    def delete(self) -> None:
        if die := self._model.die:
            rolls = counted(self._model.tally.total, "roll")
            text = f"This removes it and its {rolls}. You can undo it until you quit."
            delete = partial(self._do, self._model.delete, die)
            confirm(self, f"Delete {die.name}?", text, "Delete die", delete)

    def add_tally(self) -> None:
        self._import(None, tally=True)

    def import_log(self, source: Path | str | None = None) -> None:
        self._import(source, tally=False)

    def _import(self, source: Path | str | None, tally: bool) -> None:
        die = self._model.die
        if die is None:
            self.new_die(partial(self._import, source, tally))
            return
        add = partial(self._model.add, die, name="Tally" if tally else "Import")
        dialog = ImportDialog(self, die.name, self._model.sides, partial(self._do, add), tally)
        if source:
            dialog.load(source)

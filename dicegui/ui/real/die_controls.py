"""The controls for one real die: its entries, tallies, imports and sessions."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dicegui.dice.real import real_dice
from dicegui.features.real.evidence import rolls_evidence
from dicegui.features.real.importing import ImportModel
from dicegui.features.real.model import RealDiceModel
from dicegui.features.real.tally_sheet import TallySheet
from dicegui.stats.formatting import counted
from dicegui.ui.real.entry import Entry
from dicegui.ui.real.import_dialog import ImportDialog
from dicegui.ui.real.tally_dialog import TallyDialog
from dicegui.ui.widgets.controls import button
from dicegui.ui.widgets.dialog import ask, confirm
from dicegui.ui.widgets.layouts import column, flow
from dicegui.ui.widgets.sessions_dialog import SessionsDialog


class DieControls(QWidget):
    """Every way to give the chosen die rolls, or to take them away."""

    def __init__(self, model: RealDiceModel, *more: QWidget) -> None:
        super().__init__()
        self._model = model
        # On the Roll tab, earlier steps are Auto Rolls, which this Undo must not reach.
        self._step_before = model.undo_stack.latest
        self.entry = Entry(model)
        self.undo_button = button("Undo", model.undo_stack.undo)
        buttons = flow(
            button("Add tally…", self.add_tally),
            button("Import…", self.import_log),
            button("Sessions…", self.list_sessions),
            *more,
            self.undo_button,
        )
        self.setLayout(column(self.entry, buttons, gap=4))
        self.entry.pasted.connect(self.import_log)

    def redraw(self, note: str = "") -> None:
        """Shows the die's entries, with the note in place of the usual prompt."""
        self.entry.redraw(note)
        self.undo_button.setEnabled(self._model.undo_stack.has_steps_since(self._step_before))

    def rename(self) -> None:
        """Asks for a new name for the die."""
        if die := self._model.die:
            parse = partial(self._model.parse_name, renaming=True)
            rename = partial(self._model.rename, die)
            ask(self, "Rename die", "Name", parse, "Rename", rename, die.name)

    def describe(self) -> None:
        """Asks which notation the die's rolls should be tested against."""
        if die := self._model.die:
            change = partial(self._model.describe_as, die)
            ask(
                self,
                "Which dice are these?",
                "Dice",
                partial(self._model.parse_other_dice, die),
                "Change",
                change,
                die.dice,
            )

    def delete(self) -> None:
        """Deletes the die and its rolls, once the user agrees."""
        if die := self._model.die:
            rolls = counted(self._model.judged(die).rolls.total, "roll")
            text = f"This removes it and its {rolls}. You can undo it until you quit."
            delete = partial(self._model.delete, die)
            confirm(self, f"Delete {die.name}?", text, "Delete die", delete)

    def list_sessions(self) -> None:
        """Opens the list of the die's sittings, tallies and imports."""
        if die := self._model.die:
            dice = real_dice(die.dice)
            SessionsDialog(
                self,
                die.name,
                self._model.sessions(die),
                "",
                lambda session: rolls_evidence(die.name, dice, dice.fitted(session.tally))[0],
                as_counted=lambda session: session.holding(dice.fitted(session.tally)),
                means=not dice.odds.labels,
            )

    def add_tally(self) -> None:
        """Opens a dialog for each group's count of each result."""
        if self._model.die:
            TallyDialog(self, TallySheet(self._model, self._model.die))

    def import_log(self, source: Path | str | None = None) -> None:
        """Opens the import dialog on a file or a text, or else empty."""
        dialog = ImportDialog(self, ImportModel(self._model))
        if source:
            dialog.load(source)

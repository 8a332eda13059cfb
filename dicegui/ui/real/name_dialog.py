"""Asks for a real die's name, and for its sides if it is new."""

from collections.abc import Callable, Collection
from contextlib import suppress

from PySide6.QtWidgets import QFormLayout, QWidget

from dicegui.errors import InputError
from dicegui.stats.fairness import parse_real_sides
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.field import Field, Message

_LONGEST_NAME = 60


class NameDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        taken: Collection[str],
        on_done: Callable[[str, int], None],
        renaming: str = "",
    ) -> None:
        super().__init__(parent, "Rename die" if renaming else "New die")
        self._taken, self._on_done = taken, on_done
        self.message = Message()
        self.name = Field("Name", self._parse_name, self.message, renaming, "such as Red d20", 26)
        self.sides = Field("Sides", parse_real_sides, self.message, "6", "2 to 100", 6)
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Sides", self.sides)
        form.setRowVisible(1, not renaming)
        self.body.addLayout(form)
        self.body.addWidget(self.message)
        self.add_buttons("Rename" if renaming else "Create", self._finish)
        self.name.selectAll()
        self.name.textEdited.connect(self._suggest_sides)
        self.open_sized(52)

    def _suggest_sides(self, name: str) -> None:
        """A name such as "Red d20" says how many sides there are."""
        for word in name.lower().split():
            if word.startswith("d") and not self.sides.isModified():
                with suppress(InputError):
                    self.sides.setText(str(parse_real_sides(word)))

    def _parse_name(self, text: str) -> str:
        name = " ".join(text.split())
        if not name:
            raise InputError("Give the die a name.")
        if len(name) > _LONGEST_NAME:
            raise InputError(f"Keep it to {_LONGEST_NAME} characters.")
        if name in self._taken:
            raise InputError("Another die has that name.")
        return name

    def _finish(self) -> None:
        try:
            name, sides = self.name.value(), self.sides.value()
        except InputError:
            return
        self.accept()
        self._on_done(name, sides)

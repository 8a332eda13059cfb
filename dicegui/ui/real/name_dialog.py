"""Asks for a new real die's name and sides."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QFormLayout, QWidget

from dicegui.errors import InputError
from dicegui.stats.fairness import parse_real_sides
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.field import Field, Message


class NameDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        parse_name: Callable[[str], str],
        on_done: Callable[[str, int], None],
    ) -> None:
        super().__init__(parent, "New die")
        self._on_done = on_done
        self.message = Message()
        self.name = Field("Name", parse_name, self.message, "", "such as Red d20", 26)
        self.sides = Field("Sides", parse_real_sides, self.message, "6", "2 to 100", 6)
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Sides", self.sides)
        self.body.addLayout(form)
        self.body.addWidget(self.message)
        self.add_buttons("Create", self._finish)
        self.name.textEdited.connect(self._suggest_sides)
        self.open_sized(52)

    def _suggest_sides(self, name: str) -> None:
        """A name such as "Red d20" says how many sides there are."""
        for word in name.lower().split():
            if word.startswith("d") and not self.sides.isModified():
                with suppress(InputError):
                    self.sides.setText(str(parse_real_sides(word)))

    def _finish(self) -> None:
        try:
            name, sides = self.name.value(), self.sides.value()
        except InputError:
            return
        self.accept()
        self._on_done(name, sides)

"""The seed of a run, which stays one click away until it is wanted."""

from PySide6.QtWidgets import QWidget

from dicegui.stats.parsing import parse_seed
from dicegui.ui.widgets.controls import button, labelled
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import row


class SeedBox(QWidget):
    """A link that turns into the field for a seed."""

    def __init__(self, message: Message) -> None:
        super().__init__()
        self.field = Field("Seed", parse_seed, message, hint="any", digits=8)
        self._link = button("Seed…", self.open, "link", "A whole number that repeats a run")
        self._box = labelled("Seed", self.field)
        self._box.hide()
        self.setLayout(row(self._link, self._box))
        self.field.textChanged.connect(self._reveal)

    def open(self) -> None:
        """Shows the field, and puts the focus there."""
        self._reveal()
        self.field.setFocus()

    def _reveal(self) -> None:
        self._box.show()
        self._link.hide()

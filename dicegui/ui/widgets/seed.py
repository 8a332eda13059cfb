"""The seed of a run, which stays under Show until it is wanted."""

from PySide6.QtWidgets import QWidget

from dicegui.reports.terms import TERMS
from dicegui.stats.parsing import parse_seed
from dicegui.ui.widgets.controls import action, label
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import row


class SeedBox(QWidget):
    """A field that `item` shows and hides. It is never hidden while it holds a seed."""

    def __init__(self, message: Message) -> None:
        super().__init__()
        self.field = Field("Seed", parse_seed, message, hint="any", digits=8)
        self.field.setToolTip(TERMS["Seed"])
        self.item = action(self, "&Seed, to repeat a run", self.field.setFocus, checked=False)
        self.setLayout(row(label("Seed", "muted"), self.field, gap=6))
        self.hide()
        self.item.toggled.connect(self._show)
        self.field.textChanged.connect(lambda text: self.item.setChecked(True) if text else None)

    def _show(self, wanted: bool) -> None:
        self.setVisible(wanted)
        if not wanted:
            self.field.clear()

"""The choice of what to do with rolls that a die may have already."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dicegui.features.real.offers import Offers
from dicegui.ui.widgets.controls import Segments, checkbox
from dicegui.ui.widgets.layouts import row

_REPLACE, _ADD = "Yes, it replaces them", "No, these are other rolls"


class KnownRolls(QWidget):
    """A tick box where there is a safe default, and two answers where there is none."""

    #: Whether to leave them out.
    chosen = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.box = checkbox("", "Adding the same rolls twice makes chance look like bias")
        self.answers = Segments("Does this replace them?", (_REPLACE, _ADD))
        self.setLayout(row(self.box, self.answers, None))
        self.box.clicked.connect(self.chosen)
        for text, each in self.answers.buttons.items():
            each.clicked.connect(lambda *_, text=text: self.chosen.emit(text == _REPLACE))

    def show_offers(self, offers: Offers) -> None:
        """Shows the choice that these offers leave, or nothing."""
        self.setVisible(bool(offers.choice or offers.must_ask))
        self.box.setVisible(bool(offers.choice))
        self.box.setText(offers.choice)
        self.box.setChecked(bool(offers.leaves_out))
        self.answers.setVisible(offers.must_ask)
        if offers.leaves_out is None:
            self.answers.clear()

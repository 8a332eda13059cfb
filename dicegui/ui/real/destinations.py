"""Each die of a log, with the die of the bag that its rolls go to."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QScrollArea, QWidget

from dicegui.dice.real import RealDice, parse_real_dice
from dicegui.errors import InputError
from dicegui.features.real.importing import ImportModel, Part
from dicegui.stats.formatting import shortened
from dicegui.store.records import NamedDice
from dicegui.ui.widgets.controls import choice, label
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import boxed, column, row


class Destinations(QScrollArea):
    """For each die that a log holds, a choice of a new die or one from the bag."""

    changed = Signal()

    def __init__(self, model: ImportModel, message: Message) -> None:
        super().__init__(widgetResizable=True)
        self._model, self._message = model, message
        self.setAccessibleName("Where the rolls go")
        self.targets: list[QComboBox] = []
        self._kinds: list[tuple[Part, Field[RealDice]]] = []

    def refresh(self) -> None:
        """Builds one row for each part of the log as it is now read."""
        self.targets, self._kinds = [], []
        if old := self.takeWidget():
            old.deleteLater()  # one of its fields may be the cause of this
        self.setWidget(boxed(column(*map(self._row, self._model.parts), None)))

    def _row(self, part: Part) -> QWidget:
        dice, die = self._model.bag.dice, part.offer.whole.die
        dice += [die] if die and die not in dice else []
        self.targets.append(
            box := choice("Add to", ["New die", *(shortened(d.name, 18) for d in dice)])
        )
        box.setCurrentIndex(dice.index(die) + 1 if die else 0)
        targets: list[NamedDice | RealDice] = [part.offer.whole.dice, *dice]
        box.activated.connect(lambda index: self._set(part, targets[index]))
        kind = Field("Dice", parse_real_dice, self._message, part.offer.whole.dice.name, digits=6)
        kind.setEnabled(die is None)
        kind.editingFinished.connect(self.take_typed)
        self._kinds.append((part, kind))
        name = f"{shortened(part.label, 24)}: " if part.label else ""
        heading = label(name + part.note, "strong", wrap=True)
        target = row(label("→", "muted"), box, kind, None, gap=4)
        detail = [label(part.detail, "muted")] if part.detail else []
        detail = [label(part.offer.words, wrap=True), *detail] if part.offer.words else detail
        return boxed(column(heading, target, *detail, gap=2))

    def take_typed(self) -> bool:
        """Uses dice that are still being typed. False means that they cannot be read."""
        for part, kind in self._kinds:
            if kind.isModified():
                try:
                    dice = kind.value()
                except InputError:
                    return False
                kind.setModified(False)
                self._set(part, dice)
        return True

    def _set(self, part: Part, target: NamedDice | RealDice) -> None:
        self._model.set_target(part.label, target)
        self.changed.emit()

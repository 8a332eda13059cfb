"""A row of buttons that roll saved and recently used dice at once."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from dicegui.features.roll.game_night import GameNight, Shortcut
from dicegui.stats.formatting import shortened
from dicegui.store.records import NamedDice
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.widgets.controls import action, button
from dicegui.ui.widgets.dialog import ask
from dicegui.ui.widgets.layouts import add_to, flow, row


class Shortcuts(QWidget):
    """One button for each saved or recent roll, with Alt+1 to Alt+9 as their keys."""

    #: The notation of the dice to roll.
    picked = Signal(str)

    def __init__(self, model: GameNight) -> None:
        super().__init__()
        self._model = model
        self._state: object = None
        self._dice = ""
        self.buttons: list[QPushButton] = []
        self._row = flow(gap=4)
        self.setLayout(row(self._row))

    def redraw(self, dice: str, is_preset: bool) -> None:
        """Builds the buttons again if they have changed, and offers to save unnamed dice."""
        shortcuts = self._model.shortcuts()
        can_save = not is_preset and self._model.title(dice) == dice
        self._dice = dice
        if (shortcuts, can_save) == self._state:
            return
        self._state = shortcuts, can_save
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = [self._button(each, index) for index, each in enumerate(shortcuts, 1)]
        if can_save:
            self.buttons.append(
                button("☆ Save…", self.save, "link", "Save these dice under a name")
            )
        for each in self.buttons:
            add_to(self._row, each)
        self.setVisible(bool(self.buttons))

    def _button(self, shortcut: Shortcut, index: int) -> QPushButton:
        keys = f"Alt+{index}" if index < 10 else ""
        tip = f"<p>Roll {escape(shortcut.dice)}{f' ({keys})' if keys else ''}</p>"
        text = shortened(shortcut.title, 30 if shortcut.saved else 16).replace("&", "&&")
        made = button(
            text, partial(self._pick, shortcut), "saved" if shortcut.saved else "recent", tip
        )
        made.addAction(roll := action(made, "Roll", partial(self._pick, shortcut), keys))
        roll.setAutoRepeat(False)
        made.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        if saved := shortcut.saved:
            made.addAction(action(made, "Rename…", partial(self._rename, saved)))
            made.addAction(action(made, "Change its dice…", partial(self._redefine, saved)))
            for side, step in (("left", -1), ("right", 1)):
                made.addAction(action(made, f"Move {side}", partial(self._model.move, saved, step)))
            made.addAction(action(made, "Forget", partial(self._forget, saved)))
        else:
            made.addAction(action(made, "Save…", partial(self.save, shortcut.dice)))
        return made

    def _pick(self, shortcut: Shortcut) -> None:
        self._model.choose(shortcut)
        self.picked.emit(shortcut.dice)

    def save(self, dice: str = "") -> None:
        """Asks for a name for these dice, or else for the dice that are chosen."""
        dice = dice or self._dice

        save = partial(self._model.save, dice)

        title = f"Save {shortened(dice, 30)}"
        note = "Right-click its button later to change, move or forget it."
        ask(self, title, "Name", self._model.parse_name, "Save", save, "", "such as Attack", note)

    def _rename(self, saved: NamedDice) -> None:
        rename = partial(self._model.rename, saved)

        parse = partial(self._model.parse_name, renaming=saved)
        ask(self, "Rename saved dice", "Name", parse, "Rename", rename, saved.name)

    def _redefine(self, saved: NamedDice) -> None:
        change = partial(self._model.redefine, saved)
        ask(
            self,
            f"Change {saved.name}",
            "Dice",
            self._model.parse_dice,
            "Change",
            change,
            saved.dice,
        )

    def _forget(self, saved: NamedDice) -> None:
        self._model.forget(saved)
        Exporter.of(self).toast.say(f"Forgot {saved.name}. Undo brings it back.")

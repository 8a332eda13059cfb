"""Make your own: four fields, said back in plain English."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QGridLayout, QPlainTextEdit, QSizePolicy, QWidget

from dicegui.dice.notation.english import describe
from dicegui.features.games.own import EXAMPLES, FIELDS, FieldError, Own
from dicegui.features.games.shelf import GamesModel, saved_games
from dicegui.settings import Setting, settings_of
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.widgets.controls import button, label, menu_button, named
from dicegui.ui.widgets.dialog import ask, confirm
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import boxed, column, row


class Editor(QWidget):
    """Every key changes the game at once. The tab places `buttons`."""

    def __init__(
        self,
        model: GamesModel,
        change: Callable[[Setting[Any], Any], None],
        load: Callable[[Own], None],
    ) -> None:
        super().__init__()
        self._model, self._load = model, load
        self.fields: dict[str, Field[str]] = {}
        self.errors = {name: Message() for name in FIELDS}
        self.english, grid = named(QPlainTextEdit(readOnly=True), "In plain English"), QGridLayout()
        self.english.setObjectName("said")
        self.english.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.english.setMinimumHeight(3 * self.fontMetrics().height())
        grid.setVerticalSpacing(3)
        for index, name in enumerate(FIELDS):
            setting = settings_of(Own)[name]
            self.fields[name] = field = Field(setting.label, str, self.errors[name])
            field.setPlaceholderText(f"such as {setting.default}")
            field.textChanged.connect(partial(change, setting))
            grid.addWidget(label(setting.label, "muted"), 2 * index, 0)
            grid.addWidget(field, 2 * index, 1)
            grid.addWidget(self.errors[name], 2 * index + 1, 1)
        grid.setColumnStretch(1, 1)
        self.setLayout(column(grid, (self.english, 1), gap=4))
        self.open_button = menu_button("Open", "Open an example or a saved game", [])
        self.open_button.menu().aboutToShow.connect(self._list_games)
        self.save_button = button("Save…", self.save)
        self.copy_button = button("Copy as text", self._copy, tip="One line, for others to paste")
        self.buttons = boxed(row(self.open_button, self.save_button, self.copy_button))

    def redraw(self, rules: Own) -> None:
        """Shows the fields, and the game in words or what is wrong with it."""
        problem = self._model.problem
        # Only a trial finds that a game cannot end, and then it is about when to stop.
        fault = problem.field if isinstance(problem, FieldError) else problem and "stop"
        for name, field in self.fields.items():
            if field.text() != getattr(rules, name):
                field.setText(getattr(rules, name))
                field.setCursorPosition(0)
            self.errors[name].clear_error()
            self.errors[name].setVisible(name == fault)
            if problem and name == fault:
                field.show_error(problem.cause if isinstance(problem, FieldError) else problem)
        if (english := "" if problem else describe(rules.dice)) != self.english.toPlainText():
            self.english.setPlainText(english)
        self.copy_button.setEnabled(not problem)

    def _list_games(self) -> None:
        menu, saved = self.open_button.menu(), saved_games(self._model.history)
        menu.clear()
        for games in (EXAMPLES, saved):
            for game in games:
                menu.addAction(game.title.replace("&", "&&"), partial(self._load, game))
            menu.addSeparator()
        menu.addAction("Paste a game…", self.paste)
        if (title := self._model.settings.record(Own).title) in [game.title for game in saved]:
            menu.addAction(f"Delete {title.replace('&', '&&')}", partial(self._forget, title))

    def paste(self) -> None:
        """Asks for a line that someone has copied, and offers what the clipboard holds."""
        text = " ".join(QApplication.clipboard().text()[:3000].split())
        ask(self, "Paste a game", "Game", Own.of_line, "Open", self._load, text)

    def _copy(self) -> None:
        if isinstance(rules := self._model.chosen, Own):
            Exporter.of(self).copy_text(rules.line, "Game")

    def save(self) -> None:
        """Asks for a name, and again before another game of that name is replaced."""

        def save_as(name: str) -> None:
            if self._model.has_other(name):
                text = "Another game is saved under that name."
                confirm(self, f"Replace {name}?", text, "Replace", partial(self._model.save, name))
            else:
                self._model.save(name)

        title = self._model.settings.record(Own).title
        title = "" if any(title == each.title for each in EXAMPLES) else title
        ask(self, "Save this game", "Name", self._model.parse_title, "Save", save_as, title)

    def _forget(self, title: str) -> None:
        self._model.forget(title)
        Exporter.of(self).toast.say(f"Deleted {title}. Undo brings it back.")

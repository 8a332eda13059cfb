"""The calculator's inputs: the dice, any to compare them with, and the question."""

import math
from contextlib import suppress
from functools import partial
from html import escape
from itertools import zip_longest

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QWidget

from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.dice.notation.sweeps import Sweep
from dicegui.dice.words import labels_of
from dicegui.errors import InputError
from dicegui.features.odds.asking import Asked, is_prose, name_in, parse_asked, questions_about
from dicegui.features.odds.curves import reading as sweep_reading
from dicegui.features.odds.examples import EXAMPLES, Example
from dicegui.features.odds.model import MAX_COMPARED
from dicegui.features.odds.questions import Ask, Question, parse_total, parse_totals
from dicegui.features.saved_dice import parse_or_recall, saved_dice
from dicegui.features.undo import UndoStack
from dicegui.settings import Settings
from dicegui.stats.formatting import shortened
from dicegui.store.history import History
from dicegui.ui.odds.simple_dice import SimpleDice
from dicegui.ui.settings import remember
from dicegui.ui.tab import go_to
from dicegui.ui.widgets.controls import button, choice, label, labelled, menu_button, tool_button
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import add_to, boxed, column, flow, row

_ASKS = [ask for ask in Ask if ask is not Ask.YES]
_MOST_STEPS = 6
_USE_THE_MENUS = (
    "This field takes notation, such as 2d6. Type just the dice, then pick your question "
    "under “Questions and examples”."
)


def _words(ask: Ask) -> str:
    return str(ask.value) if ask.about_faces else f"the total is {ask.value}"


class OddsForm(QWidget):
    """The fields of the Odds tab. It signals every change, and remembers what was typed."""

    changed = Signal()

    def __init__(self, settings: Settings, history: History, undo_stack: UndoStack) -> None:
        super().__init__()
        self._settings, self._history = settings, history
        self._undo_stack, parse = undo_stack, self._parse
        self.message = message = Message()
        self.notation = Field(
            "Notation", parse, message, "2d6", "such as 3d6+2, or pick an example"
        )
        self.simple = SimpleDice(message)
        self.rivals = [
            Field("Compare with", parse, message, hint="such as d12")
            for _ in range(MAX_COMPARED - 1)
        ]
        self._rival_boxes = [self._rival_box(field) for field in self.rivals]
        self._rival_grid = QGridLayout()
        self._rival_grid.setSpacing(4)
        self._rival_row = boxed(row(label("Beside", "muted"), (self._rival_grid, 1)))
        self._long_text = label(role="strong", wrap=True)
        self.compare_button = button(
            "+ Compare", self._add_rival, tip="Set another roll beside these dice"
        )
        self.ask = choice("Question", map(_words, _ASKS))
        self.ask.setCurrentText(_words(Ask.AT_LEAST))
        self.first = Field("First number", self._parse_first, message, digits=9)
        self.joiner = label(role="muted")
        self.second = Field("Second number", parse_total, message, digits=7)
        self._question = labelled("Chance that", self.ask, self.first, self.joiner, self.second)
        for key in ("notation", "ask", "first", "second"):
            remember(settings, f"odds/{key}", getattr(self, key))
        for number, field in enumerate(self.rivals, 1):
            remember(settings, f"odds/rival{number if number > 1 else ''}", field)
        self.examples = menu_button("Questions and examples", "They write the notation for you", [])
        self._question_menus: list[QMenu] = []
        self.examples.menu().addSeparator()
        self.examples.menu().aboutToShow.connect(self._list_questions)
        self._saved = self.examples.menu().addMenu("Your saved dice")
        self.examples.menu().aboutToShow.connect(self._list_saved)
        for heading, examples in EXAMPLES.items():
            menu = self.examples.menu().addMenu(heading)
            for example in examples:
                menu.addAction(example.title, partial(self.show_example, example))
        self.examples.menu().addAction("Start again", self.reset)

        dice = row(label("Dice", "muted"), (self.notation, 1), self.simple)
        self._row = question = flow(self._question, self.examples, self.compare_button)
        self.setLayout(column(dice, self._long_text, self._rival_row, question, message, gap=6))
        self._follow_notation()
        self._follow_ask()
        self._show_rivals()
        self.simple.edited.connect(self._follow_simple)
        self.notation.textChanged.connect(self._follow_notation)
        self.notation.returnPressed.connect(
            lambda: go_to(self.first) if self.first.isVisible() else None
        )
        self.ask.activated.connect(self._suggest_numbers)
        self.ask.currentTextChanged.connect(self._follow_ask)
        fields: list[QLineEdit] = [self.first, self.second, *self.rivals]
        for each in fields:
            each.textChanged.connect(self.changed)

    def add_to_question(self, *widgets: QWidget) -> None:
        """Puts the tab's buttons at the end of the question's row."""
        for widget in widgets:
            add_to(self._row, widget)

    def _parse(self, text: str) -> Asked:
        try:
            return parse_asked(self._history, text, [each.text() for each in self.roll_fields()])
        except InputError as error:
            if is_prose(error):
                raise InputError(_USE_THE_MENUS) from None
            raise

    def _list_questions(self) -> None:
        dice, menu = parse("2d6"), self.examples.menu()
        with suppress(InputError):
            dice = parse_or_recall(self._history, self.notation.text())
        while self._question_menus:
            menu.removeAction((old := self._question_menus.pop()).menuAction())
            old.deleteLater()
        separator = menu.actions()[0]
        for heading, questions in questions_about(dice).items():
            self._question_menus.append(group := QMenu(heading, menu))
            menu.insertMenu(separator, group)
            for question, notation in questions.items():
                text = f"{question}\t{shortened(notation, 40)}".replace("&", "&&")
                group.addAction(text, partial(self._write, notation))

    def _write(self, notation: str) -> None:
        rolls = notation, *(field.text() for field in self.rivals)
        self.show_example(
            Example("", rolls, self._ask if not self._ask.about_faces else Ask.AT_LEAST),
            "the question",
        )

    def _list_saved(self) -> None:
        self._saved.clear()
        for saved in saved_dice(self._history):
            text = saved.name.replace("&", "&&")
            self._saved.addAction(
                text, partial(self.notation.setText, f"{saved.dice} # {saved.name}")
            )
        self._saved.menuAction().setVisible(not self._saved.isEmpty())

    def _rival_box(self, field: Field[Asked]) -> QWidget:
        remove = tool_button("✕", "Stop comparing with this", "link")
        remove.clicked.connect(field.clear)
        remove.clicked.connect(lambda: self._show_rivals())
        box = boxed(row((field, 1), remove, gap=2))
        box.setParent(self)
        field.editingFinished.connect(lambda: self._show_rivals(self._added))
        return box

    def _width_of(self, field: QLineEdit) -> int:
        return field.fontMetrics().horizontalAdvance(field.text())

    def _make_room(self) -> None:
        """Long notation takes the whole row, and is shown in full below if that is too little."""
        width, line = self._width_of(self.notation), self.fontMetrics().height()
        self.simple.setVisible(width < self.width() - 20 * line)
        self._long_text.setText(self.notation.text())
        self._long_text.setVisible(width > self.width() - 5 * line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _show_rivals(self, also: int = -1) -> None:
        """Shows the fields that hold text, and one more if asked."""
        self._added = also
        shown = [bool(field.text()) or index == also for index, field in enumerate(self.rivals)]
        boxes = [box for box, visible in zip(self._rival_boxes, shown, strict=True) if visible]
        longest = max(self._width_of(field) for field in self.rivals)
        # Long texts get a row each, as far as there is room for that.
        across = max(min(self.width() // (longest + 120), 4), math.ceil(len(boxes) / 3), 1)
        for box in self._rival_boxes:
            self._rival_grid.removeWidget(box)
        for index, box in enumerate(boxes):
            self._rival_grid.addWidget(box, *divmod(index, across))
        for box in self._rival_boxes:
            box.setVisible(box in boxes)
        self._rival_row.setVisible(any(shown))
        self.compare_button.setEnabled(not all(shown))

    def _add_rival(self) -> None:
        index = next(index for index, field in enumerate(self.rivals) if not field.text())
        self._show_rivals(also=index)
        self.rivals[index].setFocus()

    def reset(self) -> None:
        """Goes back to two dice and no question."""
        self.show_example(Example("", ("2d6",)), "starting again")

    def show_example(self, example: Example, step: str = "the example") -> None:
        """Fills every field from the example, as a step that Undo takes back."""
        texts = tuple(field.text() for field in (self.notation, *self.rivals))
        before = Example("", texts, self._ask, (self.first.text(), self.second.text()))
        self._undo_stack.do(step, partial(self._fill, example), partial(self._fill, before))

    def _fill(self, example: Example) -> None:
        with QSignalBlocker(self):
            self.ask.setCurrentText(_words(example.ask))
            for field, text in zip_longest([self.notation, *self.rivals], example.rolls):
                field.setText(text or "")
                field.setCursorPosition(0)
            first, second = (*example.numbers, "", "")[:2]
            self.first.setText(first)
            self.second.setText(second)
        self._show_rivals()
        self._follow_notation()

    @property
    def _ask(self) -> Ask:
        return _ASKS[self.ask.currentIndex()]

    def _parse_first(self, text: str) -> tuple[int, ...]:
        return parse_totals(text) if self._ask is Ask.EXACTLY else (parse_total(text),)

    def _follow_simple(self, notation: str) -> None:
        if notation:
            with QSignalBlocker(self.notation):
                self.notation.setText(notation)
            self._settings.put("odds/notation", notation)
        self.changed.emit()

    def _follow_notation(self) -> None:
        self.simple.follow(self.notation.text())
        self._make_room()
        self.changed.emit()

    def _follow_ask(self) -> None:
        ask = self._ask
        showing = ask is Ask.SHOWING
        self.first.setVisible(ask.numbers > 0)
        self.first.setPlaceholderText({Ask.SHOWING: "dice", Ask.EXACTLY: "7, 11"}.get(ask, "total"))
        self.first.setAccessibleName("Dice showing" if showing else "Total")
        self.joiner.setText("of the dice. Face" if showing else "and")
        self.joiner.setVisible(ask.numbers > 1)
        self.second.setVisible(ask.numbers > 1)
        self.second.setPlaceholderText("face" if showing else "total")
        self.second.setAccessibleName("Face" if showing else "Second total")
        self.changed.emit()

    def _suggest_numbers(self) -> None:
        """A total left over from the last question would make no sense as a number of dice."""
        if self._ask is Ask.SHOWING:
            self.first.setText("1")
            self.second.setText(self.simple.sides.currentText().lstrip("d") or "1")

    def roll_fields(self) -> list[Field[Asked]]:
        """The field of the dice, then those that hold dice to compare with."""
        return [self.notation, *(field for field in self.rivals if field.text().strip())]

    def names(self) -> list[str]:
        """What the user calls each roll, if anything."""
        return [name_in(self._history, field.text()) for field in self.roll_fields()]

    def dice(self) -> Asked:
        """The first dice. Raises InputError, after showing it."""
        self.simple.check()
        return self.notation.value()

    def read(self) -> list[tuple[Asked, Question | None]]:
        """Each roll with the question to ask of it. Raises InputError, after showing it."""
        self.message.clear_error()
        rolls = [self.dice(), *(field.value() for field in self.roll_fields()[1:])]
        self._show_reading(rolls)
        # Only numbers leave a question to ask.
        labels = [labels_of(next(d.cases()) if isinstance(d, Sweep) else d) for d in rolls]
        self._question.setVisible(not all(labels))
        question = None if self._question.isHidden() else self._read_question()
        return [
            (dice, None if named else question) for dice, named in zip(rolls, labels, strict=True)
        ]

    def _read_question(self) -> Question | None:
        ask, numbers = self._ask, list[int]()
        if ask.numbers > 0 and self.first.text().strip():
            numbers += self.first.value()
        if ask.numbers > 1 and self.second.text().strip():
            numbers.append(self.second.value())
        return Question(ask, tuple(numbers)) if len(numbers) >= ask.numbers else None

    def _show_reading(self, rolls: list[Asked]) -> None:
        readings = [sweep_reading(d) if isinstance(d, Sweep) else describe(d) for d in rolls]
        for field, reading in zip(self.roll_fields(), readings, strict=True):
            field.setToolTip(f'<p style="white-space:pre-wrap">{escape(reading)}</p>')
        # Of several, the one being typed is the one to check.
        typed = [index for index, field in enumerate(self.roll_fields()) if field.hasFocus()]
        reading = readings[typed[0] if typed else 0]
        self.message.say(
            reading if reading.count("\n") < _MOST_STEPS else reading.replace("\n", "  ")
        )

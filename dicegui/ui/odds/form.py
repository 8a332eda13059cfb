"""The calculator's inputs: the dice, any to compare them with, and the question."""

from functools import partial
from html import escape
from itertools import pairwise, zip_longest

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from dicegui.dice.expression import Expression, is_yes_or_no
from dicegui.dice.notation.english import describe
from dicegui.features.odds.examples import EXAMPLES, Example
from dicegui.features.odds.model import MAX_COMPARED
from dicegui.features.odds.questions import Ask, Question, parse_total, parse_totals
from dicegui.features.roll.game_night import parse_or_recall, saved_dice
from dicegui.settings import Settings
from dicegui.store.history import History
from dicegui.ui.odds.simple_dice import SimpleDice
from dicegui.ui.settings import remember
from dicegui.ui.tab import go_to
from dicegui.ui.widgets.controls import button, choice, label, labelled, menu_button, tool_button
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import boxed, column, flow, row

_ASKS = [ask for ask in Ask if ask is not Ask.YES]
_MOST_STEPS = 6


def _words(ask: Ask) -> str:
    return str(ask.value) if ask.about_faces else f"the total is {ask.value}"


class OddsForm(QWidget):
    """The fields of the Odds tab. It signals every change, and remembers what was typed."""

    changed = Signal()

    def __init__(self, settings: Settings, history: History) -> None:
        super().__init__()
        self._settings, self._history = settings, history
        parse = partial(parse_or_recall, history)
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
        self._rival_row = boxed(
            row(label("Beside", "muted"), *((box, 1) for box in self._rival_boxes))
        )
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
        for key, field in zip(("rival", "rival2", "rival3"), self.rivals, strict=True):
            remember(settings, f"odds/{key}", field)
        self.examples = menu_button("Examples", "Real questions to start from", [])
        self._saved = self.examples.menu().addMenu("Your saved dice")
        self.examples.menu().aboutToShow.connect(self._list_saved)
        for heading, examples in EXAMPLES.items():
            menu = self.examples.menu().addMenu(heading)
            for example in examples:
                menu.addAction(example.title, partial(self.show_example, example))

        dice = row(label("Dice", "muted"), (self.notation, 1), self.simple, self.examples)
        question = flow(self._question, self.compare_button, gap=14)
        self.setLayout(column(dice, self._rival_row, question, message, gap=6))
        order = [
            self.notation,
            self.ask,
            self.first,
            self.second,
            self.compare_button,
            *self.rivals,
        ]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)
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

    def _list_saved(self) -> None:
        self._saved.clear()
        for saved in saved_dice(self._history):
            text = saved.name.replace("&", "&&")
            self._saved.addAction(text, partial(self.notation.setText, saved.dice))
        self._saved.menuAction().setVisible(not self._saved.isEmpty())

    def _rival_box(self, field: Field[Expression]) -> QWidget:
        remove = tool_button("✕", "Stop comparing with this", "link")
        remove.clicked.connect(field.clear)
        remove.clicked.connect(lambda: self._show_rivals())
        return boxed(row((field, 1), remove, gap=2))

    def _show_rivals(self, also: int = -1) -> None:
        """Shows the fields that hold text, and one more if asked."""
        shown = [bool(field.text()) or place == also for place, field in enumerate(self.rivals)]
        for box, visible in zip(self._rival_boxes, shown, strict=True):
            box.setVisible(visible)
        self._rival_row.setVisible(any(shown))
        self.compare_button.setEnabled(not all(shown))

    def _add_rival(self) -> None:
        place = next(place for place, field in enumerate(self.rivals) if not field.text())
        self._show_rivals(also=place)
        self.rivals[place].setFocus()

    def reset(self) -> None:
        """Goes back to two dice and no question."""
        self.show_example(Example("", ("2d6",)))

    def show_example(self, example: Example) -> None:
        """Fills every field from the example, and signals once."""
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

    def roll_fields(self) -> list[Field[Expression]]:
        """The field of the dice, then those that hold dice to compare with."""
        return [self.notation, *(field for field in self.rivals if field.text().strip())]

    def dice(self) -> Expression:
        """The first dice. Raises InputError, after showing it."""
        self.simple.check()
        return self.notation.value()

    def read(self) -> list[tuple[Expression, Question | None]]:
        """Each roll with the question to ask of it. Raises InputError, after showing it."""
        self.message.clear_error()
        rolls = [self.dice(), *(field.value() for field in self.roll_fields()[1:])]
        self._show_reading(rolls)
        # A yes-or-no roll is its own question.
        self._question.setVisible(not all(map(is_yes_or_no, rolls)))
        question = None if self._question.isHidden() else self._read_question()
        return [(dice, None if is_yes_or_no(dice) else question) for dice in rolls]

    def _read_question(self) -> Question | None:
        ask, numbers = self._ask, list[int]()
        if ask.numbers > 0 and self.first.text().strip():
            numbers += self.first.value()
        if ask.numbers > 1 and self.second.text().strip():
            numbers.append(self.second.value())
        return Question(ask, tuple(numbers)) if len(numbers) >= ask.numbers else None

    def _show_reading(self, rolls: list[Expression]) -> None:
        readings = list(map(describe, rolls))
        for field, reading in zip(self.roll_fields(), readings, strict=True):
            field.setToolTip(f'<p style="white-space:pre-wrap">{escape(reading)}</p>')
        # Of several, the one being typed is the one to check.
        typed = [place for place, field in enumerate(self.roll_fields()) if field.hasFocus()]
        reading = readings[typed[0] if typed else 0]
        self.message.say(
            reading if reading.count("\n") < _MOST_STEPS else reading.replace("\n", "  ")
        )

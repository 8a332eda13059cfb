"""The calculator's inputs. The plain form and the notation field stay in step."""

from contextlib import suppress
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from dicegui.dice.events import Ask, Question, parse_total
from dicegui.dice.expression import Expression, Pool
from dicegui.dice.limits import MAX_DICE, MAX_SIDES
from dicegui.dice.notation import parse
from dicegui.dice.reading import describe
from dicegui.errors import InputError
from dicegui.stats.parsing import parse_sides, parse_whole
from dicegui.ui.settings import Settings
from dicegui.ui.tab import go_to
from dicegui.ui.widgets.controls import button, choice, label, labelled
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import column, flow

_SIDES = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")
_EXAMPLES = ("3d6", "d20+5", "4d6kh3", "2d20kh1", "3d6!", "5d10cs>=8")
_ASKS = {(ask.value if ask.about_faces else f"the total is {ask.value}"): ask for ask in Ask}
_FIRST_ASK = "the total is at least"


class OddsForm(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.message = message = Message()
        self.count = Field(
            "Number of dice", lambda t: parse_whole(t, 1, MAX_DICE), message, digits=4
        )
        self.sides_field = Field("Sides", lambda t: parse_sides(t, 1, MAX_SIDES), message)
        self.sides = choice("Sides", _SIDES)
        self.sides.setLineEdit(self.sides_field)
        self.sides.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.sides.setCompleter(None)  # type: ignore[arg-type]
        self.sides.setMinimumContentsLength(6)
        self.notation = Field("Notation", parse, message, "2d6", digits=18)
        self.rival = Field(
            "Compare with",
            lambda t: parse(t) if t.strip() else None,
            message,
            hint="such as d12",
            digits=11,
        )
        self.ask = choice("Question", _ASKS)
        self.ask.setCurrentText(_FIRST_ASK)
        self.first = Field("First number", parse_total, message, digits=7)
        self.joiner = label(role="muted")
        self.second = Field("Second number", parse_total, message, digits=7)
        for key in ("notation", "ask", "first", "second", "rival"):
            settings.remember(f"odds/{key}", getattr(self, key))
        examples = [
            button(text, partial(self.notation.setText, text), "link", describe(parse(text)))
            for text in _EXAMPLES
        ]

        dice = flow(
            labelled("Dice", self.count),
            labelled("Sides", self.sides),
            labelled("or notation", self.notation),
            labelled("Try", *examples),
            gap=14,
        )
        question = flow(
            labelled("Chance that", self.ask, self.first, self.joiner, self.second),
            labelled("Compare with", self.rival),
            gap=14,
        )
        self.setLayout(column(dice, question, message, gap=6))
        self._form_error: tuple[Field[int], InputError] | None = None
        self._form_in_use = True
        order = [self.notation, self.ask, self.first, self.second, self.rival, *examples]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)
        self._follow_notation()
        self._follow_ask()
        self.count.textChanged.connect(self._follow_form)
        self.sides.currentTextChanged.connect(self._follow_form)
        self.notation.textChanged.connect(self._follow_notation)
        self.notation.returnPressed.connect(
            lambda: go_to(self.first) if self.first.isVisible() else None
        )
        self.ask.activated.connect(self._suggest_numbers)
        self.ask.currentTextChanged.connect(self._follow_ask)
        for field in (self.first, self.second, self.rival):
            field.textChanged.connect(self.changed)

    def reset(self) -> None:
        with QSignalBlocker(self):
            for field in (self.first, self.second, self.rival):
                field.clear()
            self.ask.setCurrentText(_FIRST_ASK)
            self.notation.setText("2d6")
        self._follow_notation()

    def _follow_form(self) -> None:
        numbers, self._form_error = [], None
        # After notation that the form cannot show, both are blank, and one is enough to start.
        starting = not self._form_in_use
        for field, usual in ((self.count, "1"), (self.sides_field, "d6")):
            if starting and not field.text():
                with QSignalBlocker(field), QSignalBlocker(self.sides):
                    field.setText(usual)
            try:
                numbers.append(field.parse(field.text()))
            except InputError as error:
                self._form_error = self._form_error or (field, error)
        self._form_in_use = True
        if not self._form_error:
            with QSignalBlocker(self.notation):
                self.notation.setText("{}d{}".format(*numbers))
            self._settings.put("odds/notation", self.notation.text())
        self.changed.emit()

    def _follow_notation(self) -> None:
        count = sides = ""
        with suppress(InputError):
            dice = parse(self.notation.text())
            if isinstance(dice, Pool) and dice.plain and not dice.die.fudge:
                count, sides = str(dice.count), f"d{dice.die.sides}"
        with QSignalBlocker(self.count), QSignalBlocker(self.sides):
            self.count.setText(count)
            self.sides.setCurrentIndex(self.sides.findText(sides))
            self.sides.setEditText(sides)
        self._form_error, self._form_in_use = None, bool(count)
        self.changed.emit()

    def _follow_ask(self) -> None:
        ask = _ASKS[self.ask.currentText()]
        showing = ask is Ask.SHOWING
        self.first.setVisible(ask.numbers > 0)
        self.first.setPlaceholderText("dice" if showing else "total")
        self.first.setAccessibleName("Dice showing" if showing else "Total")
        self.joiner.setText("of the dice. Face" if showing else "and")
        self.joiner.setVisible(ask.numbers > 1)
        self.second.setVisible(ask.numbers > 1)
        self.second.setPlaceholderText("face" if showing else "total")
        self.second.setAccessibleName("Face" if showing else "Second total")
        self.changed.emit()

    def _suggest_numbers(self) -> None:
        """A total left over from the last question would make no sense as a number of dice."""
        if _ASKS[self.ask.currentText()] is Ask.SHOWING:
            self.first.setText("1")
            self.second.setText(self.sides.currentText().lstrip("d") or "1")

    def dice(self) -> Expression:
        """Raises InputError, after showing it."""
        if self._form_error:
            field, error = self._form_error
            field.show_error(error)
            raise error
        return self.notation.value()

    def read(self) -> tuple[Expression, Question | None, Expression | None]:
        """Raises InputError, after showing it."""
        self.message.clear_error()
        dice, ask = self.dice(), _ASKS[self.ask.currentText()]
        fields = [
            field for field in (self.first, self.second)[: ask.numbers] if field.text().strip()
        ]
        numbers, rival = tuple(field.value() for field in fields), self.rival.value()
        self.message.say(
            describe(dice) + (f" Compared with {rival}: {describe(rival)}" if rival else "")
        )
        return dice, Question(ask, numbers) if len(numbers) == ask.numbers else None, rival

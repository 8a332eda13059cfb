"""The calculator's answer in words and figures."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from dicegui.features.odds import words as odds_text
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.tables import COLORS
from dicegui.reports.terms import explained
from dicegui.stats.formatting import shortened
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.controls import label, plain_tip, restyle
from dicegui.ui.widgets.layouts import boxed, column, flow, row

_MOST_FACTS = 9


class _Figure(QWidget):
    """A value under its name, with a note below."""

    def __init__(self, role: str, color: str = "") -> None:
        super().__init__()
        self.name, self.value, self.note = (
            label(role="small"),
            label(role=role),
            label(role="small"),
        )
        self.value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        restyle(self.value, "series", color)
        self.setLayout(column(self.name, self.value, self.note, None, gap=0))

    def say(self, name: str = "", value: str = "", note: str = "") -> None:
        for widget, text in ((self.name, name), (self.value, value), (self.note, note)):
            widget.setText(text)
            widget.setVisible(bool(text))
        self.setToolTip(explained(name, note))
        self.setVisible(bool(value))


class Facts(QWidget):
    """The large answer and its sentence, over a row of figures such as the mean."""

    def __init__(self) -> None:
        super().__init__()
        self._rolls = [_Figure("answer", color) for color in COLORS]
        self.headline, self.sentence = self._rolls[0].value, label(wrap=True)
        self.sentence.setMinimumWidth(100)
        self.figures = [_Figure("strong") for _ in range(_MOST_FACTS)]
        self._fact_row = flow(*self.figures, gap=20)
        top = boxed(row(*self._rolls, (self.sentence, 1), gap=20))
        self.setLayout(column(top, self._fact_row, gap=4))
        self.setContentsMargins(0, 2, 0, GAP - 2)
        self.show_answers(())

    def event(self, event: QEvent) -> bool:
        is_resized = event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange)
        if is_resized and self._lines != self.window().width() // self.fontMetrics().height():
            self.show_answers(*self._shown)
        return super().event(event)

    def show_answers(
        self,
        answers: Sequence[Answer],
        waiting: str = "",
        is_settled: bool = False,
        shows_all: bool = True,
    ) -> None:
        """Shows one answer in full or several side by side, and `waiting` if there are none."""
        self._shown = answers, waiting, is_settled, shows_all
        self._lines = self.window().width() // self.fontMetrics().height()
        several = len(answers) > 1
        has_room = not several or (len(answers) <= 4 and self._lines >= 11 * len(answers) + 14)
        for figure, answer in zip_longest(self._rolls, answers):
            restyle(figure.value, "role", "answer" if has_room else "heading")
            if answer and several:
                name = shortened(answer.name, 20 if has_room else 12)
                figure.say(name, odds_text.headline(answer), odds_text.brief(answer) * has_room)
                figure.value.setToolTip(odds_text.brief(answer) * (not has_room))
            else:
                figure.say(value=odds_text.headline(answer) if answer else "")
        sentence = odds_text.sentence(answers) if answers else waiting
        # Where it is tight, what is left out is in the tooltips.
        is_tight = several and self._lines < 7 * len(answers) + 22
        self.sentence.setText(sentence.partition("\n")[0] if is_tight else sentence)
        self.sentence.setToolTip(plain_tip(sentence * is_tight))
        facts = odds_text.facts(answers[0]) if len(answers) == 1 else {}
        if not shows_all:
            facts.pop("Standard deviation", "")
            facts = {
                name.replace("Expected value", "Average"): text for name, text in facts.items()
            }
        for figure, fact in zip_longest(self.figures, facts.items(), fillvalue=None):
            if figure:
                figure.say(*fact or ())
        self._fact_row.setVisible(bool(facts))
        # The results below must not jump while a half-typed text has no answer.
        self.setMinimumHeight(0 if answers or is_settled else self.height())

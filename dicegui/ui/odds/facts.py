"""The calculator's answer in words and figures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from dicegui.reports.answer import Answer
from dicegui.reports.odds import chance_facts, distribution_facts
from dicegui.stats.formatting import fixed
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.controls import label
from dicegui.ui.widgets.layouts import boxed, column, flow, row

_CHANCE = ("Favorable outcomes", "Total outcomes", "Fraction", "How often", "Odds against")
_SHAPE = ("Expected value", "Standard deviation", "Median", "Likeliest")


class Facts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.sentence = label(role="answer"), label(wrap=True)
        self.sentence.setMinimumWidth(100)
        self.values = {name: label(role="strong") for name in (*_CHANCE, *_SHAPE)}
        self._cells = {
            name: boxed(column(label(name, "small"), value, gap=0))
            for name, value in self.values.items()
        }
        for each in (self.headline, *self.values.values()):
            each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        top = row(self.headline, (self.sentence, 1), gap=14)
        self.setLayout(column(top, flow(*self._cells.values(), gap=20), gap=4))
        self.setContentsMargins(0, 0, 0, GAP)

    def show_answer(self, answer: Answer | None, waiting: str = "") -> None:
        facts: dict[str, str] = {}
        headline, sentence = "–", waiting
        if answer:
            facts = distribution_facts(answer.odds)
            headline = fixed(answer.odds.mean)
            sentence = f"is the average total of {answer.dice}. Complete the question for a chance."
            if chance := answer.chance:
                facts |= chance_facts(chance)
                headline = chance.percent
                sentence = f"is the chance that {answer.question}, with {answer.dice}."
                sentence += {0: " It is impossible.", chance.outcomes: " It is certain."}.get(
                    chance.favorable, ""
                )
            if answer.contest and answer.chance:
                sentence += f"\n{answer.contest_line}"
            elif answer.contest:
                headline, sentence = answer.contest[0].percent, answer.contest_line
        self.headline.setText(headline)
        self.sentence.setText(sentence)
        for name, value in self.values.items():
            value.setText(facts.get(name, "–"))

"""The calculator: the answer to the question that is on its form."""

from collections.abc import Callable
from functools import partial

from dicegui.dice.events import Question
from dicegui.dice.expression import Expression
from dicegui.reports.answer import Answer


class OddsModel:
    def __init__(self) -> None:
        #: None while the form is incomplete or being worked out, so no old answer ever shows.
        self.answer: Answer | None = None
        self._last_solved: Answer | None = None

    def ask(
        self, dice: Expression, question: Question | None, rival: Expression | None = None
    ) -> Callable[[], Answer]:
        """The work of answering, which any thread may do. Hand its result to `take`."""
        self.answer = None
        return partial(Answer.solve, dice, question, rival, self._last_solved)

    def take(self, answer: Answer | None) -> None:
        self.answer = answer
        self._last_solved = answer or self._last_solved

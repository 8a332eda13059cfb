"""The calculator: one question, asked of up to four rolls."""

from collections.abc import Callable, Sequence

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Expression
from dicegui.errors import InputError
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.figures import odds_figure
from dicegui.features.odds.questions import Question
from dicegui.features.odds.tables import Shown, comparison_table, distribution_table
from dicegui.reports.figure import Figure
from dicegui.reports.table import Table
from dicegui.stats.distribution import Distribution

MAX_COMPARED = 4


class RollRefusedError(InputError):
    """A refusal of one of the compared rolls."""

    def __init__(self, error: InputError, place: int) -> None:
        super().__init__(str(error))
        self.place = place


class OddsModel:
    """The calculator's latest answers, and their table and chart."""

    def __init__(self) -> None:
        #: Empty while the form is incomplete or being worked out, so no old answer ever shows.
        self.answers: list[Answer] = []
        self.shown = Shown.EXACTLY
        self._solved: dict[Expression, Distribution] = {}

    def ask(
        self, rolls: Sequence[tuple[Expression, Question | None]]
    ) -> Callable[[], list[Answer]]:
        """The work of answering, which any thread may do. Hand its result to `take`."""
        if len(rolls) > MAX_COMPARED:
            raise InputError(f"At most {MAX_COMPARED} rolls can be compared at once.")
        self.answers, solved = [], self._solved

        def work() -> list[Answer]:
            answers: list[Answer] = []
            for place, (dice, question) in enumerate(rolls):
                try:
                    odds = solved.get(dice) or exact_odds(dice).warmed()
                    answers.append(Answer.of(dice, odds, question, answers[0] if place else None))
                except InputError as error:
                    raise RollRefusedError(error, place) from None
            return answers

        return work

    def take(self, answers: list[Answer]) -> None:
        """Shows these answers, and keeps their odds for the next question about the same dice."""
        self.answers = answers
        if answers:
            self._solved = {answer.dice: answer.odds for answer in answers}

    def table(self) -> Table:
        """The odds of the one roll, or of several side by side. There must be an answer."""
        if len(self.answers) > 1:
            return comparison_table(self.answers, self.shown)
        return distribution_table(self.answers[0])

    def figure(self) -> Figure:
        """The chart of the answers. There must be at least one."""
        return odds_figure(self.answers, self.shown)

    def row_of_interest(self) -> int:
        """The row of the table to scroll to."""
        if len(self.answers) > 1:
            return 0
        question, odds = self.answers[0].question, self.answers[0].subject
        asked = question.numbers[0] if question and question.numbers else odds.modes[0]
        return min(int(odds.outcomes.searchsorted(asked)), len(odds) - 1)

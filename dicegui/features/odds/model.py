"""The calculator: one question, asked of up to four rolls."""

from collections.abc import Sequence

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Expression
from dicegui.errors import InputError
from dicegui.features.model import Job, Model, announced
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.figures import odds_figure
from dicegui.features.odds.questions import Question
from dicegui.features.odds.tables import Shown, comparison_table, distribution_table
from dicegui.reports.figure import Figure
from dicegui.reports.table import Table
from dicegui.settings import Settings
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import fixed

MAX_COMPARED = 4
_INCOMPLETE = "No answer until the text above is complete."


class RollRefusedError(InputError):
    """A refusal of one of the compared rolls."""

    def __init__(self, error: InputError, place: int) -> None:
        super().__init__(str(error))
        self.place = place


class OddsModel(Model):
    """The calculator's latest answers, and their table and chart."""

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__(settings)
        #: Empty while the form is incomplete or being worked out, so no old answer ever shows.
        self.answers: list[Answer] = []
        #: Why there are no answers.
        self.waiting = _INCOMPLETE
        self.is_refused, self._shown = False, Shown.EXACTLY
        self._solved: dict[Expression, Distribution] = {}

    @announced
    def ask(self, rolls: Sequence[tuple[Expression, Question | None]]) -> None:
        """Asks for the answers to be worked out. No rolls means that the form is incomplete."""
        if len(rolls) > MAX_COMPARED:
            raise InputError(f"At most {MAX_COMPARED} rolls can be compared at once.")
        self.answers, self.is_refused, solved = [], False, self._solved
        self.waiting = "Working it out…" if rolls else _INCOMPLETE

        def work() -> list[Answer]:
            answers: list[Answer] = []
            for place, (dice, question) in enumerate(rolls):
                try:
                    odds = solved.get(dice) or exact_odds(dice).warmed()
                    answers.append(Answer.of(dice, odds, question, answers[0] if place else None))
                except InputError as error:
                    raise RollRefusedError(error, place) from None
            return answers

        self.job = Job(work, self.take, self._refuse) if rolls else None

    @announced
    def _refuse(self, error: InputError) -> None:
        self.waiting, self.is_refused = "There is no exact answer for that.", True

    @announced
    def show(self, shown: Shown) -> None:
        """Chooses between the chances of exactly, at least and at most each result."""
        self._shown = shown

    @property
    def has_totals(self) -> bool:
        """Whether any answer is more than a yes or no, so that `show` makes a difference."""
        return not all(answer.is_yes_or_no for answer in self.answers)

    @property
    def shown(self) -> Shown:
        """Which chance of each result the chart has."""
        return self._shown if self.has_totals else Shown.EXACTLY

    def footnote(self) -> str:
        """A line under the table of one roll's totals. Empty for any other table."""
        if len(self.answers) != 1 or not self.has_totals:
            return ""
        mean = fixed(self.answers[0].subject.mean, 4)
        return f"The last column adds up to the expected value, {mean}."

    @announced
    def take(self, answers: list[Answer]) -> None:
        """Shows these answers, and keeps their odds for the next question about the same dice."""
        self.answers = answers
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

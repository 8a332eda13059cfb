"""The calculator: one question, asked of up to eight rolls."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from dicegui.dice.exact.budget import TooLargeError, budget
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Expression
from dicegui.dice.notation.sweeps import Sweep
from dicegui.dice.words import words_of
from dicegui.errors import InputError
from dicegui.features.model import Job, Model, announced
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.asking import Asked
from dicegui.features.odds.curves import Curve, curves_figure, curves_table, curves_title, reading
from dicegui.features.odds.figures import odds_figure
from dicegui.features.odds.questions import Question
from dicegui.features.odds.tables import Shown, comparison_table, distribution_table
from dicegui.features.odds.words import as_text, one_line
from dicegui.reports.figure import Figure
from dicegui.reports.table import Table, as_terminal_text
from dicegui.settings import Settings, switch
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import fixed, shortened

MAX_COMPARED = 8
#: The estimated time for all the points of one curve.
_CURVE_SECONDS = 5
_INCOMPLETE = "No answer until the text above is complete."


class RollRefusedError(InputError):
    """A refusal of one of the compared rolls."""

    def __init__(self, error: InputError, place: int) -> None:
        super().__init__(str(error))
        self.place = place


@contextmanager
def _at(place: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RollRefusedError(error, place) from None


def _told_apart(names: list[str]) -> list[str]:
    """Rolls whose names would look alike are numbered."""
    short = [shortened(name, 16) for name in names]
    is_twice = [short.count(each) > 1 for each in short]
    return [f"{name} ({n + 1})" if is_twice[n] else name for n, name in enumerate(names)]


def _renumbered(odds: Distribution, words: dict[str, str]) -> Distribution:
    """Compared rolls must give a word the same number. `words` gathers those seen so far."""
    for word in odds.labels.values():
        words.setdefault(word.casefold(), word)
    number = {old: list(words).index(word.casefold()) for old, word in odds.labels.items()}
    shared = Distribution.of_ways({number[old]: ways for old, ways in odds.items()})
    shared.labels = {new: list(words.values())[new] for new in number.values()}
    return shared


class OddsModel(Model):
    """The calculator's latest answers, and their table and chart."""

    shows_all = switch("odds/show-all", "&Standard deviation, and how the mean adds up")

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__(settings)
        #: Empty while the form is incomplete or being worked out, so no old answer ever shows.
        self.answers: list[Answer] = []
        #: In place of answers, where the rolls have a `for`.
        self.curves: list[Curve] = []
        #: Why there are no answers.
        self.waiting = _INCOMPLETE
        self.is_refused, self._shown = False, Shown.EXACTLY
        self._solved: dict[Expression, Distribution] = {}

    @announced
    def ask(
        self, rolls: Sequence[tuple[Asked, Question | None]], names: Sequence[str] = ()
    ) -> None:
        """Asks for the answers to be worked out. No rolls means that the form is incomplete."""
        if len(rolls) > MAX_COMPARED:
            raise InputError(f"At most {MAX_COMPARED} rolls can be compared at once.")
        self.answers, self.curves, self.is_refused, solved = [], [], False, self._solved
        self.waiting = "Working it out…" if rolls else _INCOMPLETE
        given = zip(rolls, names or [""] * len(rolls), strict=True)
        names = _told_apart([name or str(dice) for (dice, _), name in given])
        sweeps = [(dice, question) for dice, question in rolls if isinstance(dice, Sweep)]
        plain = [(dice, question) for dice, question in rolls if not isinstance(dice, Sweep)]

        def curves() -> list[Curve]:
            found: list[Curve] = []
            for place, (sweep, question) in enumerate(sweeps):
                with _at(place), budget(_CURVE_SECONDS):
                    found.append(Curve.of(sweep, question, names[place]))
                    if sweep.name != found[0].sweep.name:
                        raise InputError(
                            f"A table is over one name. Use {found[0].sweep.name} here too."
                        )
                    if found[-1].is_chance != found[0].is_chance:
                        raise InputError("A chance and a mean cannot share a chart.")
            return found

        def answers() -> list[Answer]:
            found, words = list[Answer](), dict[str, str]()
            for place, (dice, question) in enumerate(plain):
                with _at(place):
                    odds = solved.get(dice) or exact_odds(dice).warmed()
                    if bool(words_of(dice)) != bool(words_of(plain[0][0])):
                        raise InputError("Words can only be compared with words.")
                    if words_of(dice):
                        odds = _renumbered(odds, words)
                    found.append(Answer.of(dice, odds, question, found, names[place]))
            return found

        self.job = Job(answers, self.take, self._refuse) if rolls else None
        if sweeps:
            self.job = Job(curves, self._take_curves, self._refuse)

    @announced
    def _take_curves(self, curves: list[Curve]) -> None:
        self.curves, self.waiting = (
            curves,
            f"{curves_title(curves)}. Point at the chart to read it.",
        )

    @announced
    def _refuse(self, error: InputError) -> None:
        self.is_refused, is_too_large = True, isinstance(error.__context__, TooLargeError)
        self.waiting = "There is no exact answer for that." if is_too_large else _INCOMPLETE

    @announced
    def show(self, shown: Shown) -> None:
        """Chooses between the chances of exactly, at least and at most each result."""
        self._shown = shown

    @property
    def has_totals(self) -> bool:
        """Whether any answer is more than a yes or no, so that `show` makes a difference."""
        return not all(answer.labels for answer in self.answers)

    @property
    def shown(self) -> Shown:
        """Which chance of each result the chart has."""
        return self._shown if self.has_totals else Shown.EXACTLY

    def footnote(self) -> str:
        """A line under the table of one roll's totals. Empty for any other table."""
        if len(self.answers) != 1 or not (self.has_totals and self.shows_all):
            return ""
        mean = fixed(self.answers[0].subject.mean, 4)
        return f"The last column adds up to the expected value, {mean}."

    @announced
    def take(self, answers: list[Answer]) -> None:
        """Shows these answers, and keeps their odds for the next question about the same dice."""
        self.answers = answers
        self._solved = {each.dice: each.odds for each in answers if not words_of(each.dice)}

    def table(self) -> Table:
        """The odds of the one roll, or of several side by side. There must be an answer."""
        if self.curves:
            return curves_table(self.curves)
        if len(self.answers) > 1:
            return comparison_table(self.answers, self.shown)
        *columns, last = (table := distribution_table(self.answers[0])).columns
        is_extra = "×" in last.title and not self.shows_all
        return replace(table, columns=[*columns, replace(last, on_screen=not is_extra)])

    def figure(self) -> Figure:
        """The chart of the answers. There must be at least one."""
        if self.curves:
            return curves_figure(self.curves)
        return odds_figure(self.answers, self.shown)

    def headline(self) -> str:
        """The answer in one line."""
        return curves_title(self.curves) if self.curves else one_line(self.answers)

    def text(self, full: bool = False) -> str:
        """The answer as plain text. `full` gives huge numbers digit by digit."""
        if not self.curves:
            return as_text(self.answers, full)
        readings = (f"{each.name}\n{reading(each.sweep)}" for each in self.curves)
        table = f"{self.headline()}\n{as_terminal_text(self.table())}"
        return "\n\n".join([*readings, table] if full else readings)

    def row_of_interest(self) -> int:
        """The row of the table to scroll to."""
        if len(self.answers) != 1:
            return 0
        question, odds = self.answers[0].question, self.answers[0].subject
        asked = question.numbers[0] if question and question.numbers else odds.modes[0]
        return min(int(odds.outcomes.searchsorted(asked)), len(odds) - 1)

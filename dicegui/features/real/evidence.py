"""What the rolls of real dice say: one die in full, or the whole bag in a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from dicegui.dice.real import RealDice, better_fit
from dicegui.features.real import verdict
from dicegui.reports.display import Display
from dicegui.reports.figure import Figure, Layer, steady_top
from dicegui.reports.series import Series
from dicegui.reports.table import Column, Table, counts, labels
from dicegui.reports.tally import tally_table
from dicegui.reports.tally_figure import tally_figure
from dicegui.stats.distribution import Distribution
from dicegui.stats.fairness import Fairness, Verdict
from dicegui.stats.formatting import MISSING, counted, fixed, p_value
from dicegui.stats.tally import Tally

_INKS = {Verdict.BIASED: "error", Verdict.SUSPICIOUS: "caution"}


@dataclass(frozen=True)
class Evidence:
    """What is shown about one die: a headline, the reason, the numbers, a table and a chart."""

    headline: str
    reason: str
    figures: str = " "
    table: Table | None = None
    figure: Figure | None = None
    verdict: str = ""
    #: How many rolls to aim for and why, and the share of them that is done.
    goal: str = ""
    progress: float = 0

    @property
    def for_a_class(self) -> str:
        """The headline, after which die it is about and how often that was rolled."""
        if self.figure is None:
            return self.headline
        return f"{self.figure.title}, {self.figure.caption}. {self.headline}"


@dataclass(frozen=True)
class Judged:
    """The rolls of one real die, with the test of whether it is fair."""

    name: str
    dice: RealDice
    rolls: Tally
    #: The user has said that these are the right dice.
    sure: bool = False

    @cached_property
    def counted_rolls(self) -> Tally:
        """The rolls as these dice count them, without any that they cannot give."""
        return self.dice.fitted(self.rolls)

    @cached_property
    def _test(self) -> Fairness | None:
        test = self.dice.judge(self.rolls)
        return test if test.tally else None

    @cached_property
    def other_dice(self) -> RealDice | None:
        """Dice that fit the rolls far better, if any. Asking about them replaces the verdict."""
        return better_fit(self.dice, self._test) if self._test and not self.sure else None

    @property
    def test(self) -> Fairness | None:
        """The test of fairness. None with no rolls to judge, or while other dice fit better."""
        return None if self.other_dice else self._test

    @property
    def headline(self) -> str:
        """The verdict in a few words, or the question of which dice these are."""
        if self.other_dice:
            return f"Is it {self.other_dice.name}?"
        return verdict.headline(self.test) if self.test else "No rolls yet"

    def evidence(self) -> Evidence:
        """The verdict in full. It leaves out rolls that these dice cannot give, and says so."""
        tally = self.counted_rolls
        shown = rolls_evidence(self.name, self.dice, tally)
        if self.other_dice:
            return Evidence(
                self.headline, verdict.other_dice_question(self.dice, self.other_dice), " ", *shown
            )
        if not (test := self.test):
            prompt = "Roll and enter each result. The verdict follows every entry."
            return Evidence(self.headline, prompt, " ", *shown)
        figures = verdict.figures(test)
        if impossible := self.rolls.total - tally.total:
            figures += (
                f" · leaves out {counted(impossible, 'roll')} that {self.dice.name} cannot give"
            )
        said = Evidence(self.headline, verdict.reason(test), figures, *shown, test.verdict.value)
        if goal := test.goal:
            progress = tally.total / goal.rolls
            return replace(said, goal=verdict.goal_sentence(test, goal), progress=progress)
        return said


def rolls_evidence(
    name: str, dice: RealDice, tally: Tally, truth: Distribution | None = None
) -> tuple[Table, Figure]:
    """The rolls against fair dice. `truth` marks the chances that they really have."""
    series, noun = [Series("Rolled", tally)], dice.noun.title()
    table = tally_table(
        name if dice.name in name else f"{name} ({dice.name})", dice.odds, series, outcome=noun
    )
    named = Column("Die", str, lambda row: name, on_screen=False)
    figure = tally_figure(
        f"{noun}s of {name}", dice.odds, series, outcome=noun, display=Display(ranges=True)
    )
    figure = replace(
        figure,
        tag="" if dice.name in name else f"({dice.name})",
        caption=f"{counted(tally.total, 'roll')} of {dice.name}",
    )
    if truth:
        weights = Layer("d", "pink", truth.outcomes, truth.shares, "True chance", 14)
        top = max(figure.y.high, steady_top(dice.odds.shares.max(), truth.shares.max() * 1.05))
        figure = replace(figure, layers=[*figure.layers, weights], y=replace(figure.y, high=top))
    return replace(table, columns=[*table.columns, named]), figure


def bag_table(bag: Sequence[Judged]) -> Table:
    """A row for each die, with its verdict and χ² test. Suspicious or biased dice are marked."""

    def tested(
        title: str, figure: Callable[[Fairness], float], text: Callable[[float], str]
    ) -> Column:
        def value(row: int) -> float | None:
            test = bag[row].test
            return figure(test) if test and not test.chi_square_is_rough else None

        return Column(title, lambda row: MISSING if (v := value(row)) is None else text(v), value)

    def mean(row: int) -> float | None:
        rolls = bag[row].counted_rolls
        return float(rolls.mean) if rolls and expected(row) is not None else None

    def expected(row: int) -> Fraction | None:
        return None if bag[row].dice.odds.labels else bag[row].dice.odds.mean

    def ink(row: int) -> str:
        test = bag[row].test
        return _INKS.get(test.verdict, "") if test else ""

    columns = [
        labels("Die", lambda row: bag[row].name, is_words=True),
        labels("Dice", lambda row: bag[row].dice.name, is_words=True),
        labels("Verdict", lambda row: bag[row].headline, is_words=True),
        counts("Rolls", lambda row: bag[row].counted_rolls.total),
        Column("Mean", lambda row: fixed(mean(row)), mean),
        Column("Expected", lambda row: fixed(expected(row)), expected),
        tested("χ²", lambda test: test.chi_square.statistic, fixed),
        tested("df", lambda test: test.chi_square.df, str),
        tested("p", lambda test: test.chi_square.p, lambda p: p_value(p)[2:].removeprefix("= ")),
    ]
    return Table("My dice", len(bag), columns, ink=ink)

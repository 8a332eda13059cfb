"""Samples beside their theory, as a table and in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist

from dicegui.dice.sampling import Design, Statistic, Theory
from dicegui.reports.table import Column, Table, Value, labels
from dicegui.stats.fit import Z_95
from dicegui.stats.formatting import MISSING, Number, counted, fixed, percent, trimmed, whole
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Weighted

_ROWS = {
    "Samples": "How many samples were taken.",
    "Mean": "The average of what was recorded.",
    "Std. deviation": "How far a sample typically falls from that: the standard error.",
    "Middle 95% from": "The 2.5% point: one sample in forty falls lower.",
    "Middle 95% to": "The 97.5% point: one sample in forty falls higher.",
}
#: With fewer samples, not even one is expected in each tail.
FEWEST_FOR_95 = 40
_TAILS = Fraction(1, 40), Fraction(39, 40)


@dataclass(frozen=True)
class SampleResult:
    """The scores of the samples taken with one design, and the theory of that design."""

    theory: Theory
    scores: Tally
    color: str = "session"

    @property
    def name(self) -> str:
        """The size of each sample, such as "10 rolls", which tells results apart."""
        return counted(self.theory.design.size, "roll")


def recorded(design: Design) -> str:
    """What is recorded of each sample, in words: "mean", "total" or "share of 6"."""
    return (
        f"share of {design.target:,}"
        if design.statistic is Statistic.SHARE
        else design.statistic.value
    )


def value_text(design: Design, score: Number, places: int = 2) -> str:
    """A sample's score, written as the mean, total or percentage that it stands for."""
    if design.statistic is Statistic.SHARE:
        return f"{fixed(100 * design.unit * Fraction(score), places)}%"
    return (trimmed if design.statistic is Statistic.TOTAL else fixed)(
        design.unit * Fraction(score), places
    )


def samples_table(title: str, results: Sequence[SampleResult]) -> Table:
    """The mean, SD and middle 95% of the samples, with a column for each result.

    The first result stands beside its theory, and kept ones follow.
    """

    def column(
        name: str, color: str, theory: Theory, count: int | None, scores: Sequence[Number | None]
    ) -> Column:
        design = theory.design
        scale = design.unit * (100 if design.statistic is Statistic.SHARE else 1)
        cells: list[tuple[str, Value]] = [(MISSING if count is None else whole(count), count)]
        for score, places in zip(scores, (3, 3, 2, 2), strict=True):
            cell = (
                None
                if score is None
                else (value_text(design, score, places), scale * Fraction(score))
            )
            cells.append(cell or (MISSING, None))
        return Column(name, lambda row: cells[row][0], lambda row: cells[row][1], series=color)

    def figures(scores: Weighted) -> list[Number | None]:
        if not scores:
            return [None] * 4
        too_few = isinstance(scores, Tally) and scores.total < FEWEST_FOR_95
        return [scores.mean, scores.sd, *(None if too_few else scores.quantile(q) for q in _TAILS)]

    def simulated(result: SampleResult) -> Column:
        name = result.name if len(results) > 1 else "Simulated"
        return column(
            name, result.color, result.theory, result.scores.total, figures(result.scores)
        )

    theory, names = results[0].theory, list(_ROWS)
    ends = [float(theory.mean) + z * theory.sd for z in (-Z_95, Z_95)]
    normal: list[Number | None] = [theory.mean, theory.sd, *ends]
    expected = figures(theory.exact) if theory.exact else normal
    columns = [
        labels(recorded(theory.design).capitalize(), names.__getitem__, is_words=True),
        simulated(results[0]),
        column("Exact" if theory.exact else "Normal", "expected", theory, None, expected),
        *map(simulated, results[1:]),
    ]
    return Table(title, len(names), columns, tip=lambda row: _ROWS[names[row]])


def tail(theory: Theory, value: Fraction) -> tuple[float, float]:
    """The scores from that value outwards, on whichever side of the mean it lies."""
    score = value / theory.design.unit
    return (math.ceil(score), math.inf) if score >= theory.mean else (-math.inf, math.floor(score))


def how_unusual(result: SampleResult, value: Fraction) -> str:
    """A line with the chance of a sample at this value or further from the mean."""
    theory, ends = result.theory, tail(result.theory, value)
    upper = ends[1] == math.inf
    if theory.exact:
        chance = f"{percent(theory.exact.between(*ends), theory.exact.total)} exact"
    else:
        distance = abs((ends[0] - 0.5 if upper else ends[1] + 0.5) - theory.mean) / (
            theory.sd or 1e-9
        )
        share = max(NormalDist().cdf(-distance), 1e-9)
        chance = f"{percent(*share.as_integer_ratio())} by the normal curve"
    if result.scores:
        chance += f", {percent(result.scores.between(*ends), result.scores.total)} simulated"
    shown = value_text(theory.design, value / theory.design.unit)
    return f"{shown} or {'more' if upper else 'less'}: {chance}"

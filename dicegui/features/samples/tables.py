"""Samples beside their theory, as a table and in words."""

import math
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import NormalDist

from dicegui.dice.words import result_text
from dicegui.features.samples.sampling import Design, Statistic, Theory
from dicegui.reports.table import Column, Table, Value, labels
from dicegui.stats.chance import Chance
from dicegui.stats.fit import Z_95
from dicegui.stats.formatting import (
    MISSING,
    Number,
    counted,
    fixed,
    shortened,
    trimmed,
    whole,
)
from dicegui.stats.parsing import parse_decimal, parse_number
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Weighted

_ROWS = {
    "Samples": "How many samples were taken.",
    "Mean": "The average of what was recorded.",
    "Std. deviation": "How far a sample typically falls from that: the standard error.",
    "Middle 95% from": "The 2.5% point: at most one sample in forty falls lower.",
    "Middle 95% to": "The 97.5% point: at most one sample in forty falls higher.",
}
#: With fewer samples, not even one is expected in each tail.
FEWEST_FOR_95 = 40
_TAILS = Fraction(1, 40), Fraction(39, 40)


@dataclass(frozen=True)
class SampleResult:
    """The scores of the samples taken with one design."""

    design: Design
    scores: Tally
    color: str = "session"

    def name(self, others: Sequence[SampleResult]) -> str:
        """Its size, such as "10 rolls", and whatever else tells it from the others."""
        design, name = self.design, counted(self.design.size, "roll")
        if self is others[0] and any(each.design == design for each in others[1:]):
            return "This run" if self.scores else "Next run"
        if any(each.design.dice != design.dice for each in others):
            name += f" of {shortened(str(design.dice), 12)}"
        if any(recorded(each.design) != recorded(design) for each in others):
            name += f", {recorded(design)}"
        return name


def recorded(design: Design) -> str:
    """What is recorded of each sample, in words: "mean", "total" or "share of 6"."""
    return (
        f"share of {result_text(design.dice, design.target)}"
        if design.statistic is Statistic.SHARE
        else design.statistic.value
    )


def _scale(design: Design) -> Fraction:
    """What a score of 1 is printed as."""
    return design.unit * (100 if design.statistic is Statistic.SHARE else 1)


def _places(design: Design) -> int:
    """Enough decimals for no two scores to look alike."""
    return max(len(str(math.ceil(1 / _scale(design)) - 1)), 2)


def value_text(design: Design, score: Number, places: int = 0) -> str:
    """A sample's score, written as the mean, total or percentage that it stands for."""
    write = trimmed if design.statistic is Statistic.TOTAL else fixed
    text = write(_scale(design) * Fraction(score), max(places, _places(design)))
    return f"{text}%" if design.statistic is Statistic.SHARE else text


def parse_score(theory: Theory, text: str) -> Fraction:
    """The score that a typed value stands for. One that prints so is meant: 3.33% is 1 in 30."""
    design, scale = theory.design, _scale(theory.design)
    is_share = design.statistic is Statistic.SHARE
    text = text.strip().removesuffix("%") if is_share else text
    low, high = (float(scale * Fraction(end)) for end in theory.reach)
    # A total is whole, so there 7,125 has one reading.
    is_whole = design.statistic is Statistic.TOTAL and re.fullmatch(r".*,[0-9]{3}\s*", text)
    value = parse_number(text) if is_whole else parse_decimal(text, low, high)
    nearest = round(value / scale)
    places = _typed_places(design, value)
    is_print = fixed(scale * nearest, places) == fixed(value, places)
    return Fraction(nearest) if is_print else value / scale


def _typed_places(design: Design, value: Fraction) -> int:
    return next((n for n in range(_places(design), 9) if 10**n % value.denominator == 0), 9)


def samples_table(title: str, theory: Theory, results: Sequence[SampleResult]) -> Table:
    """The mean, SD and middle 95% of the samples, with a column for each result.

    The first result stands beside its theory, and kept ones follow.
    """

    def column(
        name: str, color: str, design: Design, count: int | None, scores: Sequence[Number | None]
    ) -> Column:
        scale = _scale(design)
        cells: list[tuple[str, Value]] = [(MISSING if count is None else whole(count), count)]
        for score, places in zip(scores, (3, 3, 2, 2), strict=True):
            cell = (
                None
                if score is None
                else (value_text(design, score, places), scale * Fraction(score))
            )
            cells.append(cell or (MISSING, None))
        heading = "\n".join(textwrap.wrap(name, 10, break_long_words=False))
        return Column(
            name, lambda r: cells[r][0], lambda r: cells[r][1], series=color, heading=heading
        )

    def figures(scores: Weighted) -> list[Number | None]:
        if not scores:
            return [None] * 4
        too_few = isinstance(scores, Tally) and scores.total < FEWEST_FOR_95
        return [scores.mean, scores.sd, *(None if too_few else scores.quantile(q) for q in _TAILS)]

    def simulated(result: SampleResult) -> Column:
        name = result.name(results) if len(results) > 1 else "Simulated"
        return column(
            name, result.color, result.design, result.scores.total, figures(result.scores)
        )

    names, (low, high) = list(_ROWS), theory.reach
    ends = [min(max(float(theory.mean) + z * theory.sd, low), high) for z in (-Z_95, Z_95)]
    normal: list[Number | None] = [theory.mean, theory.sd, *ends]
    expected = figures(theory.exact) if theory.exact else normal
    columns = [
        replace(
            labels(recorded(theory.design).capitalize(), names.__getitem__, is_words=True),
            text=lambda row: names[row].replace("Std.", "Standard"),
        ),
        simulated(results[0]),
        column("Exact" if theory.exact else "Normal", "expected", theory.design, None, expected),
        *map(simulated, results[1:]),
    ]
    return Table(title, len(names), columns, tip=lambda row: _ROWS[names[row]])


def tail(theory: Theory, score: Fraction) -> tuple[float, float]:
    """The scores from that one outwards, on whichever side of the mean it lies."""
    return (math.ceil(score), math.inf) if score >= theory.mean else (-math.inf, math.floor(score))


def how_unusual(theory: Theory, scores: Tally, score: Fraction) -> str:
    """A line with the chance of a sample with this score, or one further from the mean."""
    design, ends = theory.design, tail(theory, score)
    upper, (lowest, highest) = ends[1] == math.inf, theory.reach
    if theory.exact:
        chance = f"{theory.exact.chance(*ends).percent} exact"
    elif ends[0] > highest or ends[1] < lowest:
        chance = f"{Chance(0, 1).percent} exact"
    else:
        gap = (ends[0] - 0.5 if upper else ends[1] + 0.5) - theory.mean
        share = NormalDist().cdf((-gap if upper else gap) / (theory.sd or 1e-9))
        chance = f"{Chance(*share.as_integer_ratio(), share in (0, 1)).percent} by the normal curve"
    if scores:
        chance += f", {scores.chance(*ends).percent} simulated"
    places = 0 if score.denominator == 1 else _typed_places(design, score * _scale(design))
    return f"{value_text(design, score, places)} or {'more' if upper else 'less'}: {chance}"


def spread_sentence(design: Design, scores: Tally) -> str:
    """The range of the samples or, once there are 40, of their middle 95% or just over."""
    few = scores.total < FEWEST_FOR_95
    ends = (scores.lowest, scores.highest) if few else [scores.quantile(q) for q in _TAILS]
    low, high = (value_text(design, end) for end in ends)
    spread = f"{recorded(design)} " + (f"of {low}" if low == high else f"from {low} to {high}")
    taken, inside = counted(scores.total, "sample"), scores.chance(*ends)
    if few:
        return f"{taken}, with a {spread}."
    share = "all" if inside.probability == 1 else inside.percent_to(0)
    return f"{taken}: {share} of them have a {spread}."

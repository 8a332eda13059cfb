"""A chance or a mean for each value of a number: the table, the line chart and the words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.sweeps import Sweep
from dicegui.errors import InputError
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.figures import marked_line
from dicegui.features.odds.questions import Question
from dicegui.features.odds.tables import COLORS
from dicegui.reports.figure import Axis, Figure
from dicegui.reports.table import Column, Table, labels
from dicegui.stats.chance import Chance
from dicegui.stats.formatting import MISSING, fixed, shortened


class Point(NamedTuple):
    """All that is kept of one answer, since 200 whole tables could fill the memory."""

    mean: Fraction
    chance: Chance | None

    @property
    def height(self) -> Fraction:
        """The chance, or else the mean."""
        return self.chance.probability if self.chance else self.mean

    def __str__(self) -> str:
        return self.chance.percent if self.chance else fixed(self.mean)


class Curve(NamedTuple):
    """One roll's answer for each value of its `for`."""

    name: str
    sweep: Sweep
    question: Question | None
    points: dict[int, Point]

    @classmethod
    def of(cls, sweep: Sweep, question: Question | None, name: str) -> Curve:
        """Works out every point."""
        points = {}
        for value, dice in zip(sweep.values, sweep.cases(), strict=True):
            answer = Answer.of(dice, exact_odds(dice), question)
            if answer.labels and not answer.chance:
                raise InputError('Words have no mean. Ask for one, as in (…) = "hit".')
            points[value] = Point(answer.odds.mean, answer.chance)
        return cls(name, sweep, question, points)

    @property
    def is_chance(self) -> bool:
        """Whether its points are chances, and not means."""
        return all(point.chance for point in self.points.values())


def reading(sweep: Sweep) -> str:
    """The dice in English, by way of their first value."""
    first = describe(next(sweep.cases()))
    return f"With {sweep.name} = {sweep.values[0]}:{chr(10) if chr(10) in first else ' '}{first}"


def _what(curves: Sequence[Curve]) -> str:
    first = curves[0]
    if not first.is_chance:
        return "Mean"
    return f"Chance that {first.question}" if first.question else "Chance of yes"


def curves_title(curves: Sequence[Curve]) -> str:
    """Such as "Chance of yes for each ac"."""
    return f"{_what(curves)} for each {curves[0].sweep.name}"


def curves_table(curves: Sequence[Curve]) -> Table:
    """A row for each value, and a column for each roll."""
    values = sorted({value for curve in curves for value in curve.points})

    def column(curve: Curve, color: str) -> Column:
        points, scale = list(map(curve.points.get, values)), 100 if curve.is_chance else 1
        return Column(
            curve.name,
            lambda row: str(points[row] or MISSING),
            lambda row: scale * point.height if (point := points[row]) else None,
            "%" if curve.is_chance else "",
            color,
            heading=shortened(curve.name, 18),
        )

    columns = [
        labels(curves[0].sweep.name, values.__getitem__),
        *map(column, curves, COLORS, strict=False),
    ]
    return Table(curves_title(curves), len(values), columns)


def curves_figure(curves: Sequence[Curve]) -> Figure:
    """A line for each roll."""
    name, values = curves[0].sweep.name, sorted({v for curve in curves for v in curve.points})
    heights = [[float(point.height) for point in curve.points.values()] for curve in curves]
    layers = [
        layer
        for index, (curve, y) in enumerate(zip(curves, heights, strict=True))
        for layer in marked_line(index, list(curve.points), y, shortened(curve.name, 30))
    ]
    low, high = min(0, *map(min, heights)), max(0, *map(max, heights))
    y = Axis("Mean", 1.08 * low, 1.08 * high or 1, "decimal")
    if curves[0].is_chance:
        y = Axis("Chance", 0, min(y.high, 1.04), "percent")

    def readout(at: float) -> str:
        value = min(values, key=lambda each: abs(each - at))
        lines = (f"{shortened(c.name, 30)}: {c.points[value]}" for c in curves if value in c.points)
        return "\n".join([f"{name} = {value}", *lines])

    margin = 0.03 * (values[-1] - values[0]) or 1
    x = Axis(name, values[0] - margin, values[-1] + margin)
    return Figure(curves_title(curves), x, y, layers, "Exact", readout)

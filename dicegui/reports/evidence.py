"""What the rolls of a real die say about it."""

from dataclasses import dataclass, replace

from dicegui.reports.figure import Figure, Layer, steady_top
from dicegui.reports.series import Series
from dicegui.reports.table import Column, Table
from dicegui.reports.tally import tally_table
from dicegui.reports.tally_figure import tally_figure
from dicegui.stats.distribution import Distribution
from dicegui.stats.fairness import Fairness
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally


@dataclass(frozen=True)
class Evidence:
    headline: str
    reason: str
    figures: str = " "
    table: Table | None = None
    figure: Figure | None = None
    verdict: str = ""


def judged(name: str, sides: int, tally: Tally) -> Evidence:
    """The verdict on a die, with its table and chart."""
    table, figure = rolls_evidence(name, sides, tally)
    if not tally:
        prompt = "Roll the die and enter each result. The verdict follows every entry."
        return Evidence("No rolls yet", prompt, table=table, figure=figure)
    test = Fairness(tally, sides)
    return Evidence(test.headline, test.reason, test.figures, table, figure, test.verdict.value)


def rolls_evidence(
    name: str, sides: int, tally: Tally, truth: Distribution | None = None
) -> tuple[Table, Figure]:
    """The rolls against a fair die. `truth` marks the chances that the die really has."""
    fair, tallies = Distribution.fair_die(sides), [Series("Rolled", tally)]
    table = tally_table(name, fair, tallies, outcome="Face")
    named = Column("Die", str, lambda row: name, on_screen=False)
    figure = tally_figure(f"Faces of {name}", fair, tallies, outcome="Face")
    figure = replace(figure, caption=f"{counted(tally.total, 'roll')} of a d{sides}")
    if truth:
        weights = Layer("d", "pink", truth.outcomes, truth.shares, "True chance", 14)
        top = max(figure.y.high, steady_top(1 / sides, truth.shares.max() * 1.05))
        figure = replace(figure, layers=[*figure.layers, weights], y=replace(figure.y, high=top))
    return replace(table, columns=[*table.columns, named]), figure

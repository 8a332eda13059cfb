"""The results of a run as tables and sentences."""

import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from dicegui.dice.conditions import MAX_VALUE
from dicegui.features.play.game import Game, Measure, Run
from dicegui.reports.series import Series
from dicegui.reports.table import Column, Table, Value, counts, labels, percentages, stamped
from dicegui.stats.box import Box
from dicegui.stats.chance import Chance
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import (
    MISSING,
    fixed,
    outcome_list,
    percent,
    signed,
    trimmed,
    whole,
)
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Weighted

CONVENTIONS = (
    "A quartile is the first result to reach its share of games. SD divides by n\u00a0−\u00a01. "
    "Tied modes are all listed. Outliers: over 1.5 IQR from the box."
)
_STATISTICS = {
    "Games": "How many games were played.",
    "Mean": "The average: all the results added up, and divided by the number of games.",
    "Standard error": "How far the simulated mean typically falls from the exact one: SD / √n.",
    "Median": "The middle result: the smallest that half of the games do not pass.",
    "Mode": "The commonest result. Ties are all listed.",
    "Std. deviation": "How far results typically lie from the mean. It divides by n − 1.",
    "Minimum": "The lowest result that came up, and the lowest that the rules allow.",
    "10th percentile": "The smallest result that 10% of the games do not pass.",
    "Lower quartile": "The smallest result that 25% of the games do not pass.",
    "Upper quartile": "The smallest result that 75% of the games do not pass.",
    "90th percentile": "The smallest result that 90% of the games do not pass.",
    "Maximum": "The highest result that came up, and the highest that the rules allow.",
    "Skewness": "The third moment divided by the cube of the population SD.",
    "Outlier fence": "The upper quartile plus 1.5 × the interquartile range.",
    "Outliers": "Games more than 1.5 × the interquartile range beyond either quartile.",
    "Outliers (%)": "Outliers as a share of all games.",
}
#: The rows that show until all are asked for, and their plainer names.
_FIRST = {
    "Mean": "Mean",
    "Median": "Median",
    "Mode": "Mode",
    "Std. deviation": "Standard deviation",
    "Minimum": "Least",
    "Maximum": "Most",
}
Cell = tuple[str, Value]
_BLANK: Cell = (MISSING, None)


class Exact(NamedTuple):
    """Some rules, and the exact chance of each result under them."""

    rules: Game
    odds: Distribution


def _end(value: float) -> Cell:
    return (whole(int(value)), int(value)) if abs(value) <= MAX_VALUE else ("no limit", "no limit")


def _cells(results: Weighted | None, games: int) -> list[Cell]:
    if not results:
        return [_BLANK] * len(_STATISTICS)
    box, simulated = Box.of(results), isinstance(results, Tally)
    error = results.standard_error if isinstance(results, Tally) else None
    modes, outliers = results.modes, box.outlier_weight / results.total
    quantiles = [results.quantile(Fraction(share, 100)) for share in (10, 25, 75, 90)]
    ends = [results.lowest, results.highest, *(end for ends in results.hidden for end in ends)]
    expected: Cell = (
        (fixed(outliers * games, 1 if games < 10**5 else 0), outliers * games) if games else _BLANK
    )
    return [
        (whole(games), games) if simulated else _BLANK,
        (fixed(results.mean), results.mean),
        (fixed(error, _error_places(error)), error),
        (whole(box.median), box.median),
        (outcome_list(modes), modes[0] if len(modes) == 1 else " and ".join(map(str, modes))),
        (fixed(results.sd), results.sd),
        *map(_end, (min(ends), *quantiles, max(ends))),
        (fixed(results.skewness), results.skewness),
        (trimmed(box.upper_fence), box.upper_fence),
        (whole(box.outlier_weight), box.outlier_weight) if simulated else expected,
        (percent(box.outlier_weight, results.total), 100 * outliers),
    ]


def _error_places(error: float | None) -> int:
    """Enough decimals for two significant digits."""
    return next((places for places in range(2, 8) if not error or error >= 10 ** (1 - places)), 8)


def _heading(name: str) -> str:
    return "\n".join(textwrap.wrap(name, 11, break_long_words=False, max_lines=3, placeholder="…"))


def _side_by_side(
    runs: Sequence[Series],
    exacts: Sequence[Exact | None],
    column: Callable[[str, Weighted | None, int], Column],
) -> list[Column]:
    """A column for each run, followed by the exact answer for its rules.

    Runs with the same rules share the first one's exact column.
    """
    columns = []
    several = len({exact.rules for exact in exacts if exact}) > 1
    for index, (run, exact) in enumerate(zip(runs, exacts, strict=True)):
        made = column(run.name, run.tally, run.tally.total)
        columns.append(replace(made, series=run.color, heading=_heading(run.name)))
        if not any(other and exact and other.rules == exact.rules for other in exacts[:index]):
            made = column("Exact", exact.odds if exact else None, run.tally.total)
            made = replace(made, series="expected", heading="Exact")
            if several:
                # On screen it follows its run, and more than two would crowd the charts out.
                shown = not index or len(runs) == 2
                made = replace(made, title=f"Exact ({run.name})", on_screen=shown)
            columns.append(made)
    return columns


def summary_table(
    title: str,
    measure: Measure,
    runs: Sequence[Series],
    exacts: Sequence[Exact | None],
    brief: bool,
) -> Table:
    """Statistics of the results, or the share of each word. `brief` shows six statistics."""
    stamps = "; ".join(run.title for run in runs if run.title)
    if measure.labels:
        return stamped(_share_table(title, measure, runs, exacts), "Run", stamps)

    def column(name: str, results: Weighted | None, games: int) -> Column:
        cells = _cells(results, games)
        return Column(name, lambda row: cells[row][0], lambda row: cells[row][1])

    names, tips = list(_STATISTICS), list(_STATISTICS.values())
    heading = f"{measure.title} per game" if measure.unit else measure.title
    columns = [
        labels(heading, names.__getitem__, is_words=True),
        *_side_by_side(runs, exacts, column),
    ]
    table = stamped(Table(title, len(names), columns, tip=tips.__getitem__), "Run", stamps)
    if not brief:
        return table
    rows = list(map(names.index, _FIRST))
    few = [labels(heading, list(_FIRST.values()).__getitem__, is_words=True)]
    few += [_of_rows(each, rows) for each in columns[1:]]
    table = Table(title, len(rows), few, tip=lambda row: tips[rows[row]], unfolded=table)
    return stamped(table, "Run", stamps)


def _of_rows(column: Column, rows: list[int]) -> Column:
    return replace(
        column, text=lambda r: column.text(rows[r]), value=lambda r: column.value(rows[r])
    )


def _share_table(
    title: str, measure: Measure, runs: Sequence[Series], exacts: Sequence[Exact | None]
) -> Table:
    results = list(measure.labels)

    def column(name: str, weights: Weighted | None, games: int) -> Column:
        known = weights or Tally()
        return percentages(name, lambda row: known.chance(results[row], results[row]))

    columns = [
        labels(measure.noun, lambda row: measure.labels[results[row]], is_words=True),
        counts("Games", lambda row: runs[0].tally.weight(results[row]), "session"),
        *_side_by_side(runs, exacts, column),
    ]
    if measure.per_roll and exacts[0]:
        columns.append(replace(column("One roll", measure.per_roll, 0), series="pink"))
    return Table(title, len(results), columns)


def mean_differences(
    unit: str, runs: Sequence[Series], exacts: Sequence[Exact | None]
) -> list[str]:
    """A sentence for each kept run, on how its mean differs from the first run's."""
    first, sentences = runs[0], []
    for run, exact in zip(runs[1:], exacts[1:], strict=True):
        if first.tally and exact and exacts[0]:
            gap = signed(run.tally.mean - first.tally.mean, 2) + (f" {unit}s" if unit else "")
            true_gap = signed(exact.odds.mean - exacts[0].odds.mean, 2)
            sentences.append(
                f"Mean of “{run.name}” minus mean of “{first.name}”: {gap} (exact {true_gap})."
            )
    return sentences


def _stamped(table: Table, run: Run) -> Table:
    """An exported table names the run that it came from."""
    title = f"{table.title} of the {run.rules.name}, seed {run.seed}"
    return stamped(replace(table, title=title), "Run", run.stamp)


def frequency_table(run: Run, exact: Distribution | None, kept: Sequence[Series] = ()) -> Table:
    """For each result: how many games had it, and its simulated and exact shares."""
    tally, measure = run.tally, run.rules.measure
    seen = Tally.sum([tally, *(each.tally for each in kept)]).outcomes
    possible = exact.outcomes[exact.outcomes <= seen[-1]] if exact else seen
    results = np.union1d(seen, possible).tolist()

    def games(those: Tally) -> Callable[[int], int]:
        return lambda row: those.weight(results[row])

    def exactly(weights: Weighted) -> Callable[[int], Chance]:
        return lambda row: weights.chance(results[row], results[row])

    def at_most(weights: Weighted) -> Callable[[int], Chance]:
        return lambda row: weights.chance(high=results[row])

    sources: dict[str, Weighted] = {"Simulated": tally} | ({"Exact": exact} if exact else {})
    columns = [
        labels(measure.title, lambda row: measure.labels.get(results[row], results[row])),
        counts("Games", games(tally)),
        *(percentages(name, exactly(each)) for name, each in sources.items()),
    ]
    if not measure.labels:
        columns += [percentages(f"{name} at most", at_most(each)) for name, each in sources.items()]
    table = _stamped(Table("Frequencies", len(results), columns), run)
    others = [counts(f"Games ({each.name})", games(each.tally)) for each in kept]
    return replace(table, columns=[*table.columns, *others])


def games_table(run: Run) -> Table:
    """A row for each game of the run, with its result."""
    results, measure = run.results().tolist(), run.rules.measure
    columns = [
        labels("Game", lambda row: row + 1),
        labels(measure.title, lambda row: measure.labels.get(results[row], results[row])),
    ]
    return _stamped(Table("Games", len(results), columns), run)


def both_tails(
    result: int, measure: Measure, tally: Tally | None, exact: Distribution | None
) -> str:
    """The chances of at most, and of at least, this result."""
    sources = [(name, each) for name, each in (("simulated", tally), ("exact", exact)) if each]
    return "\n".join(
        f"{label} {measure.text(result)}: "
        + ", ".join(f"{each.chance(*ends).percent} {name}" for name, each in sources)
        for label, ends in (("At most", (-math.inf, result)), ("At least", (result, math.inf)))
    )


def guess_line(guess: Fraction, measure: Measure, results: Weighted) -> str:
    """A sentence on how far a guess is from the mean, or from the share that was asked for."""
    kind = "simulated" if isinstance(results, Tally) else "exact"
    if measure.labels:
        chance = results.chance(measure.guessed, measure.guessed)
        miss, mine = guess - 100 * chance.probability, f"{trimmed(guess)}%"
        truth = f"{kind} share is {chance.percent}"
    else:
        miss, mine, truth = (
            guess - results.mean,
            trimmed(guess),
            f"{kind} mean is {fixed(results.mean)}",
        )
    how = f"{fixed(abs(miss))} too {'high' if miss > 0 else 'low'}"
    return (
        f"Your guess of {mine} is {'spot on' if fixed(abs(miss)) == '0.00' else how}: the {truth}."
    )

"""The race's results as tables."""

import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from dicegui.features.race.rules import Rules
from dicegui.features.race.simulation import SEPARATE_GAMES, RaceSample
from dicegui.features.race.words import rules_name
from dicegui.reports.series import Series
from dicegui.reports.table import Column, Table, Value, counts, labels, percentages, stamped
from dicegui.stats.box import Box
from dicegui.stats.chance import Chance
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import (
    MISSING,
    counted,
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
    "A quartile is the first length to reach its share of games. SD divides by n\u00a0−\u00a01. "
    "Tied modes are all listed. Outliers: over 1.5 IQR from the box."
)
_STATISTICS = {
    "Games": "How many games were played.",
    "Mean": "The average number of rolls.",
    "Standard error": "How far the simulated mean typically falls from the exact one: SD / √n.",
    "Median": "The smallest length by which half of the games have ended.",
    "Mode": "The commonest length. Ties are all listed.",
    "Std. deviation": "The sample standard deviation, which divides by n − 1.",
    "Minimum": "The shortest game.",
    "10th percentile": "The smallest length by which 10% of the games have ended.",
    "Lower quartile": "The smallest length by which 25% of the games have ended.",
    "Upper quartile": "The smallest length by which 75% of the games have ended.",
    "90th percentile": "The smallest length by which 90% of the games have ended.",
    "Maximum": "The longest game, and the longest that the rules allow.",
    "Skewness": "The third moment divided by the cube of the population SD.",
    "Outlier fence": "The upper quartile plus 1.5 × the interquartile range.",
    "Outliers": "Games more than 1.5 × the interquartile range beyond either quartile.",
    "Outliers (%)": "Outliers as a share of all games.",
}
Cell = tuple[str, Value]
_BLANK: Cell = (MISSING, None)


class Exact(NamedTuple):
    """Some rules, and the exact lengths of a game under them."""

    rules: Rules
    lengths: Distribution


def stamp(sample: RaceSample) -> str:
    """What is needed to repeat a run: its size, rules and seed, and versions if it is large."""
    games = counted(sample.planned, "game")
    if sample.tally.total < sample.planned:
        games = f"The first {whole(sample.tally.total)} of {games}"
    words = f"{games} · {rules_name(sample.rules)} · seed {sample.seed}"
    return f"{words} · {sample.versions}" if sample.planned > SEPARATE_GAMES else words


def _cells(lengths: Weighted | None, games: int, limit: int | None = None) -> list[Cell]:
    if not lengths:
        return [_BLANK] * len(_STATISTICS)
    box, simulated = Box.of(lengths), isinstance(lengths, Tally)
    error = lengths.standard_error if isinstance(lengths, Tally) else None
    modes, outliers = lengths.modes, box.outlier_weight / lengths.total
    quantiles = [lengths.quantile(Fraction(share, 100)) for share in (10, 25, 75, 90)]
    longest = lengths.highest if simulated else limit
    expected: Cell = (
        (fixed(outliers * games, 1 if games < 10**5 else 0), outliers * games) if games else _BLANK
    )
    return [
        (whole(games), games) if simulated else _BLANK,
        (fixed(lengths.mean), lengths.mean),
        (fixed(error, _error_places(error)), error),
        (whole(box.median), box.median),
        (outcome_list(modes), modes[0] if len(modes) == 1 else " and ".join(map(str, modes))),
        (fixed(lengths.sd), lengths.sd),
        *((whole(length), length) for length in (lengths.lowest, *quantiles)),
        (whole(longest), longest) if longest else ("no limit", "no limit"),
        (fixed(lengths.skewness), lengths.skewness),
        (trimmed(box.upper_fence), box.upper_fence),
        (whole(box.outlier_weight), box.outlier_weight) if simulated else expected,
        (percent(box.outlier_weight, lengths.total), 100 * outliers),
    ]


def _error_places(error: float | None) -> int:
    """Enough decimals for two significant digits."""
    return next((places for places in range(2, 8) if not error or error >= 10 ** (1 - places)), 8)


def summary_table(title: str, runs: Sequence[Series], exacts: Sequence[Exact | None]) -> Table:
    """Statistics of game lengths: each run, followed by the exact answer for its rules.

    Runs with the same rules share the first one's exact column.
    """
    names = list(_STATISTICS)

    def column(name: str, color: str, cells: list[Cell]) -> Column:
        heading = "\n".join(
            textwrap.wrap(name, 11, break_long_words=False, max_lines=3, placeholder="…")
        )
        return Column(
            name, lambda r: cells[r][0], lambda r: cells[r][1], series=color, heading=heading
        )

    columns = [labels("Rolls per game", names.__getitem__, is_words=True)]
    several = len({exact.rules for exact in exacts if exact}) > 1
    for index, (run, exact) in enumerate(zip(runs, exacts, strict=True)):
        games = run.tally.total
        columns.append(column(run.name, run.color, _cells(run.tally, games)))
        if not any(other and exact and other.rules == exact.rules for other in exacts[:index]):
            cells = (
                _cells(exact.lengths, games, exact.rules.longest_possible)
                if exact
                else _cells(None, 0)
            )
            made = column("Exact", "expected", cells)
            if several:
                # On screen it follows its run, and more than two would crowd the charts out.
                shown = not index or len(runs) == 2
                made = replace(made, title=f"Exact ({run.name})", on_screen=shown)
            columns.append(made)
    table = Table(title, len(names), columns, tip=lambda row: _STATISTICS[names[row]])
    return stamped(table, "Run", "; ".join(run.title for run in runs if run.title))


def mean_differences(runs: Sequence[Series], exacts: Sequence[Exact | None]) -> list[str]:
    """A sentence for each kept run, on how its mean differs from the first run's."""
    first, sentences = runs[0], []
    for run, exact in zip(runs[1:], exacts[1:], strict=True):
        if first.tally and exact and exacts[0]:
            gap = run.tally.mean - first.tally.mean
            true_gap = exact.lengths.mean - exacts[0].lengths.mean
            sentences.append(
                f"Mean of “{run.name}” minus mean of “{first.name}”: "
                f"{signed(gap, 2)} rolls (exact {signed(true_gap, 2)})."
            )
    return sentences


def _stamped(table: Table, sample: RaceSample) -> Table:
    """An exported table names the run that it came from."""
    return stamped(
        replace(
            table, title=f"{table.title} of the {rules_name(sample.rules)}, seed {sample.seed}"
        ),
        "Run",
        stamp(sample),
    )


def frequency_table(sample: RaceSample, exact: Distribution, kept: Sequence[Series] = ()) -> Table:
    """For each length of game: how many games had it, and its simulated and exact shares."""
    tally = sample.tally
    shortest = min([exact.lowest, *(run.tally.lowest for run in kept)])
    longest = max([tally.highest, *(run.tally.highest for run in kept)])

    def length(row: int) -> int:
        return shortest + row

    def games(run: Tally) -> Callable[[int], int]:
        return lambda row: run.weight(length(row))

    def exactly(lengths: Weighted) -> Callable[[int], Chance]:
        return lambda row: lengths.chance(length(row), length(row))

    def at_most(lengths: Weighted) -> Callable[[int], Chance]:
        return lambda row: lengths.chance(high=length(row))

    columns = [
        labels("Rolls", length),
        counts("Games", games(tally)),
        percentages("Simulated", exactly(tally)),
        percentages("Exact", exactly(exact)),
        percentages("Simulated at most", at_most(tally)),
        percentages("Exact at most", at_most(exact)),
    ]
    table = _stamped(Table("Frequencies", longest - shortest + 1, columns), sample)
    others = [counts(f"Games ({run.name})", games(run.tally)) for run in kept]
    return replace(table, columns=[*table.columns, *others])


def games_table(sample: RaceSample) -> Table:
    """A row for each game of the run, with its number of rolls."""
    lengths = sample.game_lengths().tolist()
    columns = [labels("Game", lambda row: row + 1), labels("Rolls", lengths.__getitem__)]
    return _stamped(Table("Games", len(lengths), columns), sample)


def finishing_chances(rolls: int, tally: Tally | None, exact: Distribution) -> str:
    """The chances of needing at most, and at least, this many rolls."""
    lines = []
    for label, ends in (("At most", (0, rolls)), ("At least", (rolls, math.inf))):
        chance = f"{exact.chance(*ends).percent} exact"
        if tally:
            chance = f"{tally.chance(*ends).percent} simulated, {chance}"
        lines.append(f"{label} {counted(rolls, 'roll')}: {chance}")
    return "\n".join(lines)


def guess_line(guess: Fraction, exact: Distribution) -> str:
    """A sentence on how far a guess is from the exact mean length."""
    miss = guess - exact.mean
    how = f"{fixed(abs(miss))} too {'high' if miss > 0 else 'low'}"
    verdict = "spot on" if fixed(abs(miss)) == "0.00" else how
    return f"Your guess of {trimmed(guess)} is {verdict}: the exact mean is {fixed(exact.mean)}."

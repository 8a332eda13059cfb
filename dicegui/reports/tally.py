"""Actual against expected, as a table and as one line."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from dicegui.dice.exact.budget import TooLargeError
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Expression, has_countable_outcomes
from dicegui.dice.words import YES_OR_NO, labels_of
from dicegui.reports.display import USUAL, Display
from dicegui.reports.series import Series
from dicegui.reports.table import Column, Table, counts, labels, percentages
from dicegui.reports.tally_figure import result_noun
from dicegui.stats.chance import Chance
from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import pooled_chi_square
from dicegui.stats.formatting import MISSING, Number, counted, fixed, signed, whole
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats

_FEW_ROLLS = 10


def main_result(odds: Distribution) -> int:
    """Of results that are words, the one whose share stands in for a mean: Yes, or the first."""
    return 1 if odds.labels is YES_OR_NO else min(odds.labels)


def percent_places(odds: Distribution) -> int:
    """Decimals for percentages: 2, or 4 where all totals are so rare that rows would read alike."""
    return 2 if odds.shares.max() >= 0.005 else 4


def seen_only(dice: Expression, all_series: Sequence[Series]) -> Distribution:
    """Stands in for odds that are too large to work out: the totals that have come up."""
    seen = Tally.sum(series.tally for series in all_series)
    odds = Distribution(seen.outcomes if seen else [0], [1] * max(len(seen), 1))
    odds.labels = labels_of(dice)
    return odds


def rolls_table(title: str, dice: Expression, series: Series) -> tuple[Table, str]:
    """One set of rolls as a table and a line, against the odds if they can be worked out."""
    try:
        odds, known = exact_odds(dice), True
    except TooLargeError:
        odds, known = seen_only(dice, [series]), False
    display = Display(chi_square=True) if known else USUAL.without_answers()
    table = tally_table(title, odds, [series], display=display, ways=has_countable_outcomes(dice))
    return table, tally_summary(series.tally, odds, display)


def tally_table(
    title: str,
    odds: Distribution,
    all_series: Sequence[Series],
    *,
    outcome: str = "",
    display: Display = USUAL,
    ways: bool = True,
    followed: int | None = None,
    plain: bool = False,
) -> Table:
    """One row for each possible outcome. `ways` says whether counting them means anything.

    A `plain` table keeps the differences for its files, and a handful of rolls out of percent.
    """
    places = percent_places(odds)
    columns = [
        labels(outcome or result_noun(odds), lambda row: odds.label(int(odds.outcomes[row])))
    ]
    differences: list[Column] = []
    expected_counts: list[Column] = []
    for series in all_series:
        prefix = f"{series.label}\n" if len(all_series) > 1 else ""
        count, share, points, drift, expected = (
            # Files have room for the whole name.
            replace(
                column,
                title=column.title.replace(prefix, f"{series.name}\n", 1),
                heading=column.heading or column.title,
            )
            if prefix
            else column
            for column in _tally_columns(prefix, series, odds, places)
        )
        if plain and 0 < series.tally.total < _FEW_ROLLS:
            share = replace(share, text=partial(_out_of, count, series.tally.total))
        columns += [count, replace(share, on_screen=not display.counts)]
        differences.append(replace(drift if display.counts else points, on_screen=not plain))
        expected_counts.append(replace(expected, on_screen=display.counts))

    def lit(row: int, column: int) -> bool:
        return int(odds.outcomes[row]) == followed

    def weights() -> Floats:
        """Any total that has come up counts for more than any that has not."""
        rolled = [s.tally.counts_at(odds.outcomes) / s.tally.total for s in all_series if s.tally]
        return sum((shares + (shares > 0) for shares in rolled), odds.shares * display.expected)

    if not display.expected:
        return Table(title, len(odds), columns, lit, weights=weights)

    def fraction(row: int) -> str:
        return f"{whole(odds.weights[row])}/{whole(odds.total)}"

    def tip(row: int) -> str:
        lines = [f"Exact chance: {fraction(row)}"] if ways else []
        lines += [f"{c.title}: {c.text(row)}".replace("\n", " ") for c in expected_counts]
        return "\n".join(lines)

    chances = percentages("Expected", odds.chance_at, "expected", places)
    columns.append(replace(chances, on_screen=not display.counts))
    if ways:
        # A spreadsheet would read 6/36 as a date, so there it is two columns.
        columns.append(
            Column("Ways", fraction, odds.weights.__getitem__, on_screen=display.fractions)
        )
        columns.append(counts("Out of", lambda row: odds.total, show=False))
    last = [*expected_counts, *differences] if display.counts else [*differences, *expected_counts]
    return Table(title, len(odds), [*columns, *last], lit, tip, weights=weights)


def _out_of(count: Column, rolls: int, row: int) -> str:
    return f"{count.text(row)} of {rolls}" if count.value(row) else MISSING


def _tally_columns(prefix: str, series: Series, odds: Distribution, places: int) -> list[Column]:
    """Count, share, difference in points, difference in rolls, and expected count."""
    seen, rolls, color = series.tally.counts_at(odds.outcomes), series.tally.total, series.color
    # Differences shrink with the root of the rolls, and would soon all read 0.00.
    finer = places + max(len(str(rolls)) - 6, 0) // 2

    def name(title: str) -> str:
        return prefix + title.lower() if prefix else title

    def count(row: int) -> int:
        return int(seen[row])

    def expected(row: int) -> Fraction:
        return Fraction(rolls * odds.weights[row], odds.total)

    def difference(unit: str, short: str, times: int, per: int, decimals: int) -> Column:
        def value(row: int) -> Fraction:
            return Fraction(
                times * (count(row) * odds.total - rolls * odds.weights[row]), per * odds.total
            )

        return Column(
            name("Diff." if prefix else "Difference"),
            lambda row: signed(value(row), decimals) if rolls else MISSING,
            lambda row: value(row) if rolls else None,
            f"({unit})",
            color,
            heading=f"{prefix}± {short}" if prefix else f"Difference\n({unit})",
        )

    return [
        counts(name("Count"), count, color),
        percentages(name("Actual"), lambda row: Chance(count(row), rolls), color, places),
        difference("% points", "points", 100, rolls, finer),
        difference("rolls", "rolls", 1, 1, 1),
        Column(
            f"{prefix}expected" if prefix else "Expected\ncount",
            lambda r: fixed(expected(r), 1),
            expected,
        ),
    ]


def tally_summary(tally: Tally, odds: Distribution, display: Display = USUAL) -> str:
    """One line with the number of rolls and their mean, and the SD and χ² if they are shown."""
    if not tally:
        return "No rolls yet"

    def figure(name: str, actual: Number | None, expected: Number | None) -> str:
        return f"{name} {fixed(actual)}" + (
            f" (expected {fixed(expected)})" if display.expected else ""
        )

    parts = [counted(tally.total, "roll"), figure("mean", tally.mean, odds.mean)]
    if odds.labels:
        word = main_result(odds)
        parts[1] = f"{odds.label(word)} {tally.chance(word, word).percent}"
        parts[1] += f" (expected {odds.chance(word, word).percent})" if display.expected else ""
    elif display.sd:
        parts.append(figure("SD", tally.sd, odds.sd))
    if display.chi_square and (fit := pooled_chi_square(tally, odds)):
        parts.append(str(fit))
    return " · ".join(parts)

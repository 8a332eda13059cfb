"""Actual against expected, as a table and as one line."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from dicegui.dice.budget import TooLargeError
from dicegui.dice.expression import Expression, has_countable_outcomes
from dicegui.dice.odds import exact_odds
from dicegui.reports.series import Series
from dicegui.reports.table import Column, Table, counts, labels, percentages
from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import pooled_chi_square
from dicegui.stats.formatting import MISSING, counted, fixed, signed, whole
from dicegui.stats.tally import Tally


def percent_places(odds: Distribution) -> int:
    """Where every total is rare, two decimals would make the rows read alike."""
    return 2 if odds.shares.max() >= 0.005 else 4


def seen_only(all_series: Sequence[Series]) -> Distribution:
    """Stands in for odds that are too large to work out: the totals that have come up."""
    seen = Tally.sum(series.tally for series in all_series)
    return Distribution(seen.outcomes if seen else [0], [1] * max(len(seen), 1))


def rolls_table(title: str, dice: Expression, series: Series) -> tuple[Table, str]:
    """One set of rolls as a table and a line, against the odds if they can be worked out."""
    try:
        odds, known = exact_odds(dice), True
    except TooLargeError:
        odds, known = seen_only([series]), False
    table = tally_table(title, odds, [series], expected=known, ways=has_countable_outcomes(dice))
    return table, tally_summary(series.tally, odds, known)


def tally_table(
    title: str,
    odds: Distribution,
    all_series: Sequence[Series],
    *,
    outcome: str = "Total",
    expected: bool = True,
    details: bool = False,
    ways: bool = True,
) -> Table:
    """One row for each possible outcome. `ways` says whether counting them means anything."""
    places = percent_places(odds)
    columns = [labels(outcome, lambda row: int(odds.outcomes[row]))]
    after: list[Column] = []
    extras: list[Column] = []
    for series in all_series:
        prefix = f"{series.label}\n" if len(all_series) > 1 else ""
        count, actual, difference, expected_count = _tally_columns(
            prefix, series.color, series.tally, odds, places
        )
        columns += [count, actual]
        after.append(difference)
        extras.append(replace(expected_count, on_screen=details))
    if not expected:
        return Table(title, len(odds), columns)

    def fraction(row: int) -> str:
        return f"{whole(odds.weights[row])}/{whole(odds.total)}"

    def tip(row: int) -> str:
        lines = [f"Exact chance: {fraction(row)}"] if ways else []
        lines += [f"{column.title}: {column.text(row)}".replace("\n", " ") for column in extras]
        return "\n".join([*lines, "Differences are in percentage points."])

    columns.append(
        percentages("Expected", odds.weights.__getitem__, odds.total, "expected", places)
    )
    if ways:
        # A spreadsheet would read 6/36 as a date, so there it is two columns.
        columns.append(Column("Ways", fraction, odds.weights.__getitem__, on_screen=details))
        columns.append(counts("Out of", lambda row: odds.total, show=False))
    return Table(title, len(odds), [*columns, *after, *extras], tip=tip)


def _tally_columns(
    prefix: str, series: str, tally: Tally, odds: Distribution, places: int
) -> tuple[Column, Column, Column, Column]:
    seen, rolls = tally.counts_at(odds.outcomes), tally.total

    # Differences shrink with the root of the rolls, and would soon all read 0.00.
    finer = places + max(len(str(rolls)) - 6, 0) // 2

    def name(title: str) -> str:
        return prefix + title.lower() if prefix else title

    def count(row: int) -> int:
        return int(seen[row])

    def expected_count(row: int) -> Fraction:
        return Fraction(rolls * odds.weights[row], odds.total)

    def points(row: int) -> Fraction:
        return Fraction(
            100 * (count(row) * odds.total - rolls * odds.weights[row]), rolls * odds.total
        )

    return (
        counts(name("Count"), count, series),
        percentages(name("Actual"), count, rolls, series, places),
        Column(
            name("Diff." if prefix else "Difference"),
            lambda row: signed(points(row), finer) if rolls else MISSING,
            lambda row: points(row) if rolls else None,
            "(% points)",
            series,
        ),
        Column(
            f"{prefix[:-1]} expected\ncount" if prefix else "Expected\ncount",
            lambda r: fixed(expected_count(r), 1),
            expected_count,
        ),
    )


def tally_summary(tally: Tally, odds: Distribution, expected: bool = True) -> str:
    if not tally:
        return "No rolls yet"
    line = f"{counted(tally.total, 'roll')} · mean {fixed(tally.mean)}"
    if not expected:
        return line
    fit = pooled_chi_square(tally, odds)
    return f"{line} (expected {fixed(odds.mean)})" + (f" · {fit}" if fit else "")

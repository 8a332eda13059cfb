"""A table described once, for the screen, the terminal and spreadsheets."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from dicegui.checkpoints import checkpoint
from dicegui.stats.chance import Chance
from dicegui.stats.formatting import MISSING, significant, whole
from dicegui.stats.weighted import Floats

Value = int | float | Decimal | Fraction | str | None


@dataclass(frozen=True)
class Column:
    """A heading, and functions that give the cell in each row.

    Cells are worked out on demand from the row number, so a long table costs nothing.
    """

    title: str
    #: The cell as it is read.
    text: Callable[[int], str]
    #: The cell as a spreadsheet should get it: unrounded and without separators.
    value: Callable[[int], Value]
    unit: str = ""
    #: What the column is about (session, history, expected), which picks its colour.
    series: str = ""
    on_screen: bool = True
    is_words: bool = False
    #: Stands in for a title that is too long for the screen.
    heading: str = ""


@dataclass(frozen=True)
class Table:
    """A title, a number of rows and the columns, with how to mark and explain each row."""

    title: str
    rows: int
    columns: Sequence[Column]
    highlighted: Callable[[int, int], bool] = lambda row, column: False
    tip: Callable[[int], str] = lambda row: ""
    #: The name of a theme colour for a row that should stand out or fade, or nothing.
    ink: Callable[[int], str] = lambda row: ""
    #: How much each row matters, for choosing some of a long table.
    weights: Callable[[], Floats] | None = None
    #: Where some rows are put away: the table with all of them, for files and reports.
    unfolded: Table | None = None

    def main_rows(self, most: int) -> Sequence[int]:
        """Up to so many rows, in order: those with the most weight, or else the first."""
        if self.weights is None or self.rows <= most:
            return range(min(self.rows, most))
        return sorted((-self.weights()).argsort(kind="stable")[:most].tolist())

    @property
    def shown(self) -> list[Column]:
        """The columns that are on screen. The others are only exported."""
        return [column for column in self.columns if column.on_screen]


def labels(title: str, label: Callable[[int], int | str], is_words: bool = False) -> Column:
    """A column of names or plain numbers, shown as they are."""
    return Column(title, lambda row: str(label(row)), label, is_words=is_words)


def counts(title: str, count: Callable[[int], int], series: str = "", show: bool = True) -> Column:
    """A column of whole numbers, with thousands separators."""
    return Column(title, lambda row: whole(count(row)), count, series=series, on_screen=show)


def percentages(
    title: str, chance: Callable[[int], Chance], series: str = "", places: int = 2
) -> Column:
    """A column of chances or shares, in percent."""
    return Column(
        title,
        lambda row: chance(row).percent_to(places),
        lambda row: chance(row).in_percent,
        "%",
        series,
    )


def _in_natural_order(text: str) -> str:
    """A key that puts d4 before d10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), text.casefold())


def sorted_rows(table: Table, column: int, descending: bool) -> list[int]:
    """The row numbers, in the order of a column on screen. Rows with no value come last."""
    values = list(map(table.shown[column].value, range(table.rows)))
    keys: list[Any] = [
        _in_natural_order(value) if isinstance(value, str) else value for value in values
    ]
    filled = [row for row, key in enumerate(keys) if key is not None]
    empty = [row for row, key in enumerate(keys) if key is None]
    return sorted(filled, key=keys.__getitem__, reverse=descending) + empty


def stamped(table: Table, heading: str, words: str) -> Table:
    """Adds a column, for exports only, whose first cell says where the table came from."""
    stamp = Column(heading, str, lambda row: None if row else words, on_screen=False)
    return replace(table, columns=[*table.columns, stamp])


def _cell(value: Value, decimal_comma: bool) -> object:
    if isinstance(value, Fraction | float):
        value = significant(*value.as_integer_ratio())
    if isinstance(value, Decimal) and decimal_comma:
        return str(value).replace(".", ",")
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # or a spreadsheet would run it as a formula
    return "" if value is None or value == MISSING else value


def _delimited(
    table: Table, rows: Sequence[int], delimiter: str, line_end: str, decimal_comma: bool
) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end)
    writer.writerow(_cell(" ".join(f"{c.title} {c.unit}".split()), False) for c in table.columns)
    for row in rows:
        checkpoint()
        writer.writerow([_cell(column.value(row), decimal_comma) for column in table.columns])
    return text.getvalue()


def as_clipboard_text(table: Table, rows: Sequence[int], decimal_comma: bool = False) -> str:
    """The headings and these rows' unrounded values, separated by tabs."""
    return _delimited(table, rows, "\t", "\n", decimal_comma)


def as_csv_text(table: Table) -> str:
    """The whole table as CSV for a terminal, the same in every locale."""
    return _delimited(table, range(table.rows), ",", "\n", False)


def as_csv(table: Table, decimal_comma: bool = False) -> bytes:
    """The whole table as the bytes of a CSV file for a spreadsheet.

    Where the comma marks decimals, spreadsheets expect semicolons between cells.
    """
    text = _delimited(
        table, range(table.rows), ";" if decimal_comma else ",", "\r\n", decimal_comma
    )
    return text.encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def as_terminal_text(table: Table) -> str:
    """The columns that are on screen, lined up with spaces."""
    columns = []
    for column in table.shown:
        cells = [
            (column.heading or column.title).replace("\n", " "),
            *map(column.text, range(table.rows)),
        ]
        pad, width = str.ljust if column.is_words else str.rjust, max(map(len, cells))
        columns.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))

"""Checks, apart from the proposal, that every number that a reading leaves out is explained.

A wrong proposal then costs a question, and never a verdict.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import numpy as np

from dicegui.dice.real import RealDice
from dicegui.logs.cells import Block, Grid
from dicegui.logs.proposing import is_numbered_from_0
from dicegui.logs.reading import QuestionError, Reading, Role, count_in
from dicegui.logs.words import DERIVED, WHO_OR_WHEN, in_words
from dicegui.stats.formatting import shortened
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats

_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d\d|\d:\d\d")
_NUMBER = re.compile(r"[#(]?([-+]?\d*[.,]?\d+(?:[eE][-+]?\d\d?)?) ?[.):%]?", re.ASCII)
_SEVERAL_NUMBERS = re.compile(r"\b\d+[\s,;]+\d+[\s,;]+\d+\b")
_ZEROS = str.maketrans("123456789", "0" * 9)
#: Enough of a column to hold a summary of any real dice.
_FIRST_KEPT = 1_020


@lru_cache(maxsize=4096)
def number_in(cell: str) -> float:
    """NaN for a blank, a date, a time or words. Infinity for other things with digits in them."""
    cell = cell.strip().replace("−", "-")
    if found := _NUMBER.fullmatch(cell):
        return float(found[1].replace(",", "."))
    if not any(map(str.isdigit, cell)) or _DATE.search(cell):
        return math.nan
    is_words = any(map(str.isalpha, cell)) and not _SEVERAL_NUMBERS.search(cell)
    return math.nan if is_words else math.inf


def _numbers(cells: list[str]) -> Floats | None:
    """`number_in` for each cell, or None if none holds a number. The first two ways are quick."""
    text = "\n".join(cells)
    if text[:1].isdigit() and not text.encode().translate(None, b"0123456789.\n"):
        digits = text.replace(".\n", "\n").rstrip(".") if "." in text else text
        if "." not in digits and len(found := np.fromstring(digits, np.int64, sep="\n")) == len(
            cells
        ):
            return found.astype(float)
    kinds = set(cells) if len(set(cells[:50])) < 25 else set(text.translate(_ZEROS).split("\n"))
    if all(math.isnan(number_in(each)) for each in kinds):
        return None
    return np.fromiter(map(number_in, cells), float, len(cells))


@dataclass
class _LeftOut:
    """The numbers of a column that is not counted, and how far each explanation holds for them."""

    #: The row and the text of the first, and the values of the first thousand.
    example: tuple[int, str]
    first: list[float] = field(default_factory=list)
    has_stray: bool = False
    last: float | None = None
    numbers: int = 0
    #: Steps from one number to the next: of one up, of none, and back to other than the start.
    ups: int = 0
    sames: int = 0
    falls: int = 0
    results: int = 0
    fractions: int = 0
    odd: int = 0
    #: Rows where it is the sum of the counted cells, a part of the counted sum, or a running sum.
    sums: int = 0

    def take(self, values: Floats, dice: RealDice) -> bool:
        """Takes the next numbers. Returns whether they plainly count up."""
        self.first += values[: _FIRST_KEPT - len(self.first)].tolist()
        finite = values[np.isfinite(values)]
        self.numbers, self.odd = self.numbers + len(values), self.odd + len(values) - len(finite)
        run = finite if self.last is None else np.append(self.last, finite)
        steps, self.last = np.diff(run), run[-1] if len(run) else None
        self.ups += (ups := int(np.count_nonzero(steps == 1)))
        if ups == len(steps) > 20:
            return True
        self.sames += int(np.count_nonzero(steps == 0))
        self.falls += int(np.count_nonzero((steps < 0) & (run[1:] > max(self.first[0], 1))))
        self.results += int(np.isin(finite, list(dice.indexes)).sum())
        self.fractions += int(np.count_nonzero(finite % 1))
        return False


class Accounts:
    """Follows the columns that a reading ignores through the whole log."""

    def __init__(self, grid: Grid, reading: Reading, dice: RealDice) -> None:
        self._grid, self._reading, self._dice = grid, reading, dice
        self._read = reading.columns(Role.ROLLS, Role.COUNTS)
        names = [n for n in reading.columns(Role.DIE) if not reading.heading(n)]
        self._ignored = [
            n for n in reading.columns(Role.IGNORED) + names if n not in reading.chosen
        ]
        # Where the log runs across, a title above it has become a column.
        for column in range(min(self._read, default=0)) if reading.across else ():
            cells = [row[column] for row in grid.head]
            if column in self._ignored and sum(map(bool, cells)) > 3 and _is_title(cells):
                self._ignored.remove(column)
        self._columns: dict[int, _LeftOut] = {}
        self._rows, self._running = 0, 0.0

    def take(self, block: Block, rows: slice, summary_rows: Sequence[int] = ()) -> None:
        """Takes these of the block's rows, without any at its foot that sum up the others."""

        def cells_of(column: int) -> list[str]:
            cells = block.down(column)
            for row in summary_rows:
                cells[row - block.row] = ""
            return cells[rows] if rows != slice(0, None) else cells

        others: dict[int, Floats] = {}
        for column in self._ignored:
            cells = cells_of(column)
            self._rows += len(cells) * (column == self._ignored[0])
            if (values := _numbers(cells)) is None:
                continue
            filled = ~np.isnan(values)
            first = int(filled.argmax())
            example = block.row + rows.start + first, cells[first].strip()
            account = self._columns.setdefault(column, _LeftOut(example))
            if not account.take(values if filled.all() else values[filled], self._dice):
                others[column] = values
                if 2 * account.ups > account.numbers and not account.has_stray:
                    # Among row numbers, the one to point at is the one that is out of line.
                    falls = (np.diff(values, prepend=0) < 0) & (values > 1)
                    if len(
                        strays := np.flatnonzero(
                            falls | (filled & (values != values.round())) | np.isinf(values)
                        )
                    ):
                        account.example = (
                            block.row + rows.start + int(strays[0]),
                            cells[strays[0]].strip(),
                        )
                        account.has_stray = True
        if others:
            read = [each for n in self._read if (each := _numbers(cells_of(n))) is not None]
            self._note_sums(others, np.nansum(read, axis=0))

    def _note_sums(self, others: dict[int, Floats], counted: Floats) -> None:
        running = self._running + counted.cumsum()
        self._running = running[-1]
        parts = {n: v for n, v in others.items() if not self._counts_up(self._columns[n])}
        for column, values in others.items():
            is_part = len(parts) > 1 and np.sum(list(parts.values()), axis=0) == counted
            ways = [values == running, is_part, len(self._read) > 1 and values == counted]
            self._columns[column].sums += max(map(np.count_nonzero, ways))  # type: ignore[assignment]

    def check(self, rolls: Tally) -> None:
        """Raises QuestionError for the first number that is not explained."""
        reading, word = self._reading, self._grid.row_word
        for row, cells in enumerate(
            [] if reading.start_chosen else self._grid.head[: reading.start]
        ):
            if not _is_title(cells) and tuple(cells) != reading.headings:
                raise QuestionError(
                    f"{word} {row + 1} holds numbers, but the data seems to start at "
                    f"{word.lower()} {reading.start + 1}.",
                    "Say where it starts with --first-row.",
                )
        for column, account in sorted(self._columns.items()):
            if not self._is_explained(account, in_words(reading.heading(column)), rolls):
                row, cell = account.example
                name = reading.heading(column)
                where = (
                    f"“{name}”" if name else f"{'row' if reading.across else 'column'} {column + 1}"
                )
                raise QuestionError(
                    f"The numbers in {where}, such as “{shortened(cell, 24)}” in {word.lower()} "
                    f"{row + 1:,}, would be left out, and nothing explains them.",
                    name_the_columns(self._grid, reading),
                )

    @staticmethod
    def _counts_up(account: _LeftOut) -> bool:
        """As row numbers do, though some may be missing or come twice, and they may start again."""
        steps = account.numbers - 1
        is_steady = not account.falls and not account.fractions and not account.odd
        if not steps:
            return account.first[0] in (0, 1)
        return (
            is_steady
            and 3 * account.ups >= steps
            and 5 * (account.ups + account.sames) >= 2 * steps
        )

    def _is_explained(self, account: _LeftOut, heading: str, rolls: Tally) -> bool:
        numbers, is_tally = account.numbers, Role.COUNTS in self._reading.roles
        is_full = 2 * numbers >= self._rows
        is_constant = is_full and 2 < numbers == account.sames + 1
        is_sorted = not account.falls and not account.odd
        is_clock = (
            is_sorted and not (account.results or is_tally) and numbers > max(7, 2 * account.sames)
        )
        is_about_roller = (
            bool(WHO_OR_WHEN.search(heading))
            and is_full
            and (is_sorted or 2 * account.sames > numbers or 2 * account.results < numbers)
        )
        # Beside whole counts, fractions and columns that are headed so are worked out from them.
        is_derived = is_tally and bool(account.fractions or DERIVED.search(heading))
        return (
            (self._counts_up(account) and (numbers > 1 or is_full))
            or account.sums == numbers
            or (is_constant and not is_tally)
            or is_clock
            or is_about_roller
            or is_derived
            or (numbers < _FIRST_KEPT and self._is_summary(account.first, rolls))
        )

    def _is_summary(self, values: list[float], rolls: Tally) -> bool:
        """A count or a share for each result, and perhaps their total or the mean."""
        if not rolls:
            return False
        counts, fair = rolls.counts_at(self._dice.odds.outcomes), self._dice.odds.shares
        listed, rest = np.array(values[: len(counts)]), values
        for each in (counts, counts / rolls.total, fair, fair * rolls.total):
            for scale in (1, 100) if len(listed) == len(counts) else ():
                if np.allclose(listed, scale * each, rtol=0.005 if each is not counts else 0):
                    rest = [value for value in values[len(counts) :] if value not in (1, 100)]
        # A number that could be a roll would agree with the mode or the median by chance.
        return all(v not in self._dice.indexes and _agrees(v, rolls) for v in rest)

    def untrue_summaries(self, rows: Sequence[int], rolls: Tally) -> Iterator[tuple[int, int, str]]:
        """The row, column and text of each counted cell of these rows that does not agree."""
        columns = {column: Counter[str]() for column in self._read}
        claims = []
        for block in self._grid.blocks() if rows else ():
            for column, seen in columns.items():
                cells = block.down(column)
                claims += [
                    (n, column, cells[n - block.row])
                    for n in rows
                    if 0 <= n - block.row < len(cells)
                ]
                seen.update(cells[max(self._reading.start - block.row, 0) : self._stop(block)])
        for _, column, cell in claims:
            columns[column][cell] -= 1
        for row, column, cell in claims:
            counts = [(count_in(text), times) for text, times in columns[column].items()]
            own = Tally.sum(Tally([value], [times]) for value, times in counts if value is not None)
            value = number_in(cell) if count_in(cell) is None else count_in(cell) or 0
            if not (
                math.isnan(value) or any(_agrees(value, each) for each in (own, rolls) if each)
            ):
                yield row, column, cell.strip()

    def _stop(self, block: Block) -> int | None:
        return self._reading.stop and max(self._reading.stop - block.row, 0)


def _is_title(cells: list[str]) -> bool:
    values = [value for value in map(number_in, cells) if not math.isnan(value)]
    words = sum(any(map(str.isalpha, cell)) for cell in cells)
    return (len(values) <= min(words, 3) and math.inf not in values) or is_numbered_from_0(cells)


def _agrees(value: float, tally: Tally) -> bool:
    """Whether it is one of the usual statistics, to as many decimals as it has."""
    ends, spread = (tally.lowest, tally.highest), float(tally.variance)
    halves = tally.median, tally.outcomes[tally.shares.cumsum() > 0.5 + 1e-12][0]
    figures = [tally.total, tally.outcome_sum, tally.mean, sum(halves) / 2, *halves, *tally.modes]
    figures += [
        *ends,
        ends[1] - ends[0],
        spread,
        math.sqrt(spread),
        tally.sd or 0,
        (tally.sd or 0) ** 2,
    ]
    places = min(len(f"{value:.10g}".partition(".")[2]), 6)
    return any(
        abs(float(each) - value) <= (0.51 * 10.0**-places if places else 0.051) for each in figures
    )


def _may_be_rolls(cells: list[str], heading: str) -> bool:
    """Not if they are words or row numbers. A headed column may be filled further down."""
    cells = list(filter(None, cells))
    are_row_numbers = len(cells) > 6 and all(
        number_in(b) - number_in(a) == 1 for a, b in pairwise(cells)
    )
    return bool(re.search(r"[-+0-9]", "".join(cells)) if cells else heading) and not are_row_numbers


def name_the_columns(grid: Grid, reading: Reading) -> str:
    """The remedy for most questions."""
    return f"Name each column to count with --column: {column_choices(grid, reading)}."


def column_choices(grid: Grid, reading: Reading) -> str:
    """The columns that hold numbers, and the headings of any table further down."""
    rows = grid.head[reading.start :]
    filled = [
        column
        for column in range(len(reading.roles))
        if reading.roles[column] is not Role.FACES
        and _may_be_rolls([row[column] for row in rows], reading.heading(column))
    ]
    lower = (rows[n] for n in range(1, len(rows)) if begins_table(rows[n - 1], rows[n], reading))
    later = ", ".join(f"“{cell}”" for cell in next(lower, []) if cell)
    return reading.choices(filled) + (f", or further down {later}" if later else "")


def begins_table(above: Sequence[str], row: Sequence[str], reading: Reading) -> bool:
    """Whether the row, after a blank one, holds other headings than the first table's."""
    words = [cell.strip() for cell in row if cell.strip()]
    is_new = words != [each for each in reading.headings if each]
    are_words = len(words) > 1 and all(math.isnan(number_in(each)) for each in words)
    return is_new and are_words and not any(map(str.strip, above))

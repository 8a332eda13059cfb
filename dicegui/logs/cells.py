"""Any file or pasted text as a grid of cells, handed over a block at a time."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from dicegui.checkpoints import checkpoint
from dicegui.errors import InputError
from dicegui.stats.weighted import Ints

_BLOCK = 100_000
HEAD_ROWS, HEAD_COLUMNS = 200, 120
_HEAD_CELLS = 2_500
_MOST_ROWS_ACROSS = 1_000
# A lone "#" is a heading, "#3" a row number and "#REF!" a cell in error; none is a comment.
_COMMENT_LINE = r"^ *(?:(?:#(?![,;\t|0-9]|[A-Z/0]+[!?]|N/A)|//|```).*|\|?[ :]*---[-|: ]*$)"
_LABEL = re.compile(r"^ *([0-9]+[.)]|[^:\n,;\t]{1,30}:) +(?=\S)", re.M)


@dataclass(frozen=True)
class Block:
    """A stretch of a grid's cells, row after row in one flat list."""

    cells: list[str]
    #: Gives, for each cell, whether it ends its row.
    find_ends: Callable[[], NDArray[np.bool_]]
    #: Where the first cell stands. A very long row runs on through several blocks.
    row: int
    column: int = 0

    @cached_property
    def places(self) -> tuple[Ints, Ints]:
        """The row and the column of each cell."""
        starts = np.flatnonzero(np.append(True, self.find_ends()[:-1]))
        rows = np.arange(len(starts)).repeat(np.diff(starts, append=len(self.cells)))
        starts[0] = -self.column
        return rows + self.row, np.arange(len(self.cells)) - starts[rows]


def block_of(rows: list[list[str]], first: int) -> Block:
    """A block of these whole rows, which begin at row number `first`."""
    rows = [row or [""] for row in rows]
    cells = list(chain.from_iterable(rows))
    ends = np.zeros(len(cells), dtype=bool)
    ends[np.cumsum(list(map(len, rows))) - 1] = True
    return Block(cells, lambda: ends, first)


@dataclass(frozen=True)
class Grid:
    """A log's cells. Each call of `blocks` goes through them from the start."""

    blocks: Callable[[], Iterator[Block]]
    #: What its rows are called in the file.
    row_word: str = "Line"

    @cached_property
    def head(self) -> list[list[str]]:
        """The top left corner, trimmed, with its rows made equally long."""
        rows: dict[int, list[str]] = {}
        for block in islice(self.blocks(), 8):
            row, column = block.places
            for place in np.flatnonzero((row < HEAD_ROWS) & (column < HEAD_COLUMNS)).tolist():
                rows.setdefault(int(row[place]), []).append(block.cells[place].strip()[:200])
            if row[-1] >= HEAD_ROWS or sum(map(len, rows.values())) > _HEAD_CELLS:
                break
        width = max(
            (n + 1 for row in rows.values() for n, cell in enumerate(row) if cell), default=0
        )
        return [(row + [""] * width)[:width] for row in rows.values()]

    @cached_property
    def turned(self) -> "Grid":
        """With rows and columns swapped, for a log that runs across the page."""

        # Joined up again, a row takes a fraction of the memory of its cells.
        parts: dict[int, list[str]] = {}
        for block in self.blocks():
            starts = [0, *(np.flatnonzero(block.find_ends()[:-1]) + 1).tolist()]
            if block.row + len(starts) > _MOST_ROWS_ACROSS:
                raise InputError(f"A log that runs across may have {_MOST_ROWS_ACROSS:,} rows.")
            for row, (start, end) in enumerate(zip_longest(starts, starts[1:]), block.row):
                parts.setdefault(row, []).append("\0".join(block.cells[start:end]))

        def blocks() -> Iterator[Block]:
            lines = (
                chain.from_iterable(part.split("\0") for part in row) for row in parts.values()
            )
            cells, done = chain.from_iterable(zip_longest(*lines, fillvalue="")), 0
            while some := list(islice(cells, len(parts) * (1 + _BLOCK // 4 // len(parts)))):
                checkpoint()
                ends = np.arange(1, len(some) + 1) % len(parts) == 0
                yield Block(some, ends.copy, done)
                done += len(some) // len(parts)

        return Grid(blocks, "Column")


def text_grid(text: str) -> Grid:
    """Splits text into cells, on the separator that its first lines suggest. Comments go."""
    if "\n" not in text[:_BLOCK]:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    sample = text[:20_000].replace("\r", "\n").removeprefix("\ufeff")
    sample = re.sub(_COMMENT_LINE + r"|\s(?:#|//) .*", "", sample, flags=re.M)
    lines = [line for line in sample.split("\n")[:HEAD_ROWS] if re.search(r"[0-9+-]", line)]
    later = lines[len(lines) // 3 :]  # past any title
    marks = [found[1][-1] for line in later if (found := _LABEL.match(line))]
    mark = marks[0] if 2 * len(marks) > len(later) else ""
    later = [_LABEL.sub("", line).strip(" ") for line in later]
    if any(re.search(r"\d \d", line) for line in later):  # then 2,000 is one number
        later = [re.sub(r",(?=\d{3}\b)", "", line) for line in later]
    usual = [s for s in "\t;|, " if 2 * sum(s in line for line in later) >= max(len(later), 1)]
    # Of two, the true one is in the headings as well. Any title has spaces.
    usual.sort(
        key=lambda s: s != " " and sum(s in line for line in sample.split("\n")), reverse=True
    )
    # Notes beside a few of the rolls leave most lines without a separator.
    rare = (s for s in "\t;|," if any(re.match(rf"\d+ *[{s}]", line) for line in lines))
    separator = next(chain(usual, rare), "\t")
    if mark == ":" and separator == ",":
        separator = " "
    return Grid(lambda: _text_blocks(text, separator, mark))


def _text_blocks(text: str, separator: str, mark: str) -> Iterator[Block]:
    """`mark` ends a label at the start of each line, as in "1. 4" or "Monday: 4 1"."""
    start, row, column = int(text.startswith("\ufeff")), 0, 0
    while start < len(text):
        checkpoint()
        end = _block_end(text, start, separator)
        part = text[start:end] if end < len(text) else text[start:].rstrip() + "\n"
        part, parted_by = _tidied(part, separator, mark)
        ends_row = part.endswith("\n")
        part = part if ends_row or part.endswith(parted_by) else part + parted_by
        if '"' in part and not _quotes_are_idle(part, parted_by):
            block = _quoted_block(part, parted_by, row)
            rows = part.count("\n") if not ends_row else int(block.places[0][-1]) + 1 - row
        else:
            cells = part.replace('"', "").replace("\n", parted_by).split(parted_by)
            cells.pop()
            block, rows = Block(cells, _Ends(part, parted_by).find, row, column), part.count("\n")
        yield block
        if ends_row:
            column = 0
        else:
            column = int(block.places[1][-1]) + 1 if rows else column + len(block.cells)
        start, row = end, row + rows


@dataclass(frozen=True)
class _Ends:
    text: str
    separator: str

    def find(self) -> NDArray[np.bool_]:
        signs = np.frombuffer(self.text.encode(errors="replace"), np.uint8)
        ends: NDArray[np.bool_] = signs[(signs == 10) | (signs == ord(self.separator))] == 10
        return ends


def _block_end(text: str, start: int, separator: str) -> int:
    """After a row and outside quotes if that is near, or else after a cell."""
    near, far = start + _BLOCK, start + 3 * _BLOCK
    if far >= len(text):
        return len(text)
    end = text.find("\n", near, far) + 1
    if not end:
        return text.find(separator, near, far) + 1 or near
    while end < far and text.find('"', start, end) >= 0 and text.count('"', start, end) % 2:
        end = text.find("\n", end) + 1 or len(text)
    return end


def _tidied(part: str, separator: str, mark: str) -> tuple[str, str]:
    """The text without comments, and the separator that now parts its cells."""
    if "\r" in part:
        part = part.replace("\r\n", "\n").replace("\r", "\n")
    if "#" in part or ("/" in part and "//" in part) or "`" in part or "---" in part:
        rest = ".*" if separator in " \t" else f"[^{separator}\n]*$"
        part = re.sub(rf"{_COMMENT_LINE}| (?:#|//) {rest}", "", part, flags=re.M)
    if separator != " ":
        for each in ".)" if mark in (".", ")") else mark:
            part = part.replace(f"{each} ", each + separator)
        return part, separator
    part = part.replace("\t", " ")
    while "  " in part:
        part = part.replace("  ", " ")
    part = part.replace("\n ", "\n").removeprefix(" ")
    if mark != ":":
        return part, " "
    lines = (line.rpartition(": ") for line in part.split("\n"))
    return "\n".join(
        (f"{label}:\t" if label else "") + "\t".join(rest.replace(",", " ").split())
        for label, _, rest in lines
    ), "\t"


def _quotes_are_idle(part: str, separator: str) -> bool:
    """Whether no pair of quotes holds a separator or a line end, so that they can just go."""
    signs = np.frombuffer(part.encode(errors="replace"), np.uint8)
    quotes = np.flatnonzero(signs[(signs == 34) | (signs == 10) | (signs == ord(separator))] == 34)
    return len(quotes) % 2 == 0 and bool((quotes[1::2] - quotes[::2] == 1).all())


def _quoted_block(part: str, separator: str, row: int) -> Block:
    reader = csv.reader(io.StringIO(part), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return block_of(list(reader), row)
    except csv.Error:
        raise InputError(
            f"A quotation mark is not closed by line {row + reader.line_num:,}."
        ) from None

"""Any file or pasted text as a grid of cells, handed over a block at a time."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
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
#: Stands for a lone quotation mark, which means "as above".
DITTO = "〃"
# A lone "#" is a heading, "#3" a row number and "#REF!" a cell in error; none is a comment.
_COMMENT_LINE = r"^ *(?:(?:#(?![,;\t|0-9]|[A-Z/0]+[!?]|N/A)|//|```).*|\|?[ :]*---[-|: ]*$)"
#: Such a line stands between stretches of rolls, and its number is none of them.
_SECTION_WORDS = "session|day|week|round|game|group|team|class|period|table"
_SECTION = re.compile(rf"(?im)^ *(?:{_SECTION_WORDS}) +#?[0-9]+:? *$")
_LABEL = re.compile(r"^ *([0-9]+[.)]|[^:\n,;\t]{1,30}:) +(?=\S)", re.M)


@dataclass(frozen=True)
class Block:
    """A stretch of a grid's cells, row after row in one flat list."""

    cells: list[str]
    find_ends: Callable[[], NDArray[np.bool_]]
    #: Where the first cell stands. A very long row runs on through several blocks.
    row: int
    column: int = 0

    @cached_property
    def ends(self) -> NDArray[np.bool_]:
        """For each cell, whether it ends its row."""
        return self.find_ends()

    @cached_property
    def places(self) -> tuple[Ints, Ints]:
        """The row and the column of each cell."""
        starts = np.flatnonzero(np.append(True, self.ends[:-1]))
        rows = np.arange(len(starts)).repeat(np.diff(starts, append=len(self.cells)))
        starts[0] = -self.column
        return rows + self.row, np.arange(len(self.cells)) - starts[rows]

    @cached_property
    def width(self) -> int:
        """How many cells each row has, if it holds whole rows of one length. Otherwise 0."""
        ends = self.ends
        width = int(ends.argmax()) + 1
        is_even = np.count_nonzero(ends) * width == len(ends) and ends[width - 1 :: width].all()
        return width if is_even and not self.column else 0

    def down(self, column: int) -> list[str]:
        """The cell of each row in this column, blank where a row is too short."""
        if column < self.width:
            return self.cells[column :: self.width]
        rows, columns = self.places
        cells = [""] * (int(rows[-1]) + 1 - self.row)
        places = np.flatnonzero(columns == column)
        for row, index in zip((rows[places] - self.row).tolist(), places.tolist(), strict=True):
            cells[row] = self.cells[index]
        return cells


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
            for index in np.flatnonzero((row < HEAD_ROWS) & (column < HEAD_COLUMNS)).tolist():
                rows.setdefault(int(row[index]), []).append(block.cells[index].strip()[:200])
            if row[-1] >= HEAD_ROWS or sum(map(len, rows.values())) > _HEAD_CELLS:
                break
        width = max(
            (n + 1 for row in rows.values() for n, cell in enumerate(row) if cell), default=0
        )
        return [(row + [""] * width)[:width] for row in rows.values()]

    @cached_property
    def turned(self) -> Grid:
        """With rows and columns swapped, for a log that runs across the page."""

        # Joined up again, a row takes a fraction of the memory of its cells.
        parts: dict[int, list[str]] = {}
        for block in self.blocks():
            starts = [0, *(np.flatnonzero(block.find_ends()[:-1]) + 1).tolist()]
            if block.row + len(starts) > _MOST_ROWS_ACROSS:
                raise InputError(f"A log of over {_MOST_ROWS_ACROSS:,} rows cannot run across.")
            for row, (start, end) in enumerate(zip_longest(starts, starts[1:]), block.row):
                parts.setdefault(row, []).append("\0".join(block.cells[start:end]))

        def blocks() -> Iterator[Block]:
            lines = [
                chain.from_iterable(part.split("\0") for part in row) for row in parts.values()
            ]
            width, done = len(parts), 0
            while any(some := [list(islice(line, 1 + _BLOCK // 2 // width)) for line in lines]):
                checkpoint()
                rows = max(map(len, some))
                cells, ends = [""] * (rows * width), np.zeros(rows * width, dtype=bool)
                for column, texts in enumerate(some):
                    cells[column : len(texts) * width : width] = texts
                ends[width - 1 :: width] = True
                yield Block(cells, ends.copy, done)
                done += rows

        return Grid(blocks, "Column")


def tabbed_grid(text: str, row_word: str) -> Grid:
    """The cells of rows that each end in a line break, with tabs between, taken as they are."""

    def blocks() -> Iterator[Block]:
        start = row = 0
        while start < len(text):
            checkpoint()
            part = text[start : text.find("\n", start + _BLOCK) + 1 or len(text)]
            yield Block(part[:-1].replace("\n", "\t").split("\t"), _Ends(part, "\t").find, row)
            start, row = start + len(part), row + part.count("\n")

    return Grid(blocks, row_word)


def text_grid(text: str) -> Grid:
    """Splits text into cells, on the separator that its first lines suggest. Comments go."""
    if "\n" not in text[:_BLOCK]:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    sample = text[:20_000].replace("\r", "\n").removeprefix("\ufeff")
    sample = re.sub(_COMMENT_LINE + r"|\s(?:#|//) .*", "", sample, flags=re.M)
    sample = _SECTION.sub("", sample)
    lines = [line for line in sample.split("\n")[:HEAD_ROWS] if re.search(r"[0-9+-]", line)]
    lines = lines or list(filter(None, sample.split("\n")[:HEAD_ROWS]))  # the rolls may be words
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
        # Quoted cells are matched first, and stay. A comment beside a roll follows its number.
        quoted = rf'((?:^|[{separator}]) *"[^"]+"(?=[{separator}]|$))'
        rest = ".*" if separator == " " else f"[^{separator}\n]*$"
        beside = rf"(?<=[-+0-9]) +(?:#|//) {rest}"
        part = re.sub(f"{quoted}|{_COMMENT_LINE}|{beside}", r"\1", part, flags=re.M)
    small = part.lower() if " " in part else ""
    if any(word in small for word in _SECTION_WORDS.split("|")):
        part = _SECTION.sub("", part)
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
    """A quotation mark may also be a ditto or an inch, and must not swallow the rows after it."""

    def read(text: str) -> list[list[str]]:
        lines = io.StringIO(text)
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))

    dittoed = re.sub(rf'(^|[{separator}]) *" *(?=[{separator}]|$)', rf"\1{DITTO}", part, flags=re.M)
    with suppress(csv.Error):
        if len(rows := read(dittoed)) == len(re.findall("\n|.\\Z", part)):
            return block_of(rows, row)
    with suppress(csv.Error):
        rows = read(part)
        row_inside = re.compile(rf"\n *[-+]?[0-9]+ *(?:[{separator}\n]|$)")
        if not any(row_inside.search(cell) for each in rows for cell in each if "\n" in cell):
            return block_of(rows, row)
    rows = []
    for line in dittoed.removesuffix("\n").split("\n"):
        try:
            rows += read(line) or [[]]
        except csv.Error:
            rows.append(line.split(separator))
    return block_of(rows, row)

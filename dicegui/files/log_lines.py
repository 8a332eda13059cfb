"""Turns a roll log into numbered rows of cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from dicegui.checkpoints import checkpoint
from dicegui.errors import InputError
from dicegui.stats.parsing import parse_number

MAX_BYTES = 50_000_000
_CHUNK = 50_000
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
# A lone "#" before a separator is a column heading, and #N/A or #REF! is a spreadsheet's error.
_HASH = r"""#(?!"?[,;\t|]\s*"?[^\W\d]|N/A|[A-Z/0]+[!?])"""
_COMMENT = re.compile(rf"""^\s*"?(?:{_HASH}|//|sep=).*|(?<=[\d,;])\s+(?:{_HASH}|//).*""")
# "Monday: 3 5 1 2" is a list of rolls; "Sides: 6" is not.
_LABEL = re.compile(r"^\s*[^\W\d][^:,;\t]*:\s+(?=(?:\d+[,;\s]+){2}\d)")
_PAIR = re.compile(r"^(\s*\d+)\s*(?:[=:]|\s[-–]\s|->)\s*(?=\d+\s*$)")
_LINE_END = re.compile(r"\r\n?|\n")
_SEPARATORS = ("\t", ";", "|", ",", " ")


def read_text(path: Path) -> str:
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            data = b"" if path.stat().st_size > MAX_BYTES else file.read(MAX_BYTES + 1)
            check_size(max(len(data), path.stat().st_size))
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None
    if data.startswith(_WORKBOOK_MARKS) or path.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise InputError(f"{path.name} is a workbook. Paste its cells, or save it as CSV.")
    decoded = from_bytes(data).best()
    if decoded is None:
        raise InputError(f"{path.name} is not a text file. Save the rolls as text or CSV.")
    return str(decoded)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"That log is over {MAX_BYTES // 10**6} MB. Split it, or make a tally.")


@lru_cache(maxsize=4096)
def whole_number(cell: str) -> int | None:
    """Also reads 4.0, as spreadsheets save it, and the "4." or "4)" of a numbered list."""
    if cell.isascii() and cell.isdigit() and len(cell) < 20:
        return int(cell)
    if re.search(r"[^\W\deE]|\s|[eE](?![-+]\d)", cell):
        return None
    try:
        value = parse_number(re.sub(r"[):]$|[.,]0{1,2}$", "", cell))
    except InputError:
        return None
    return int(value) if value.denominator == 1 else None


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def chunks(text: str) -> Iterator[tuple[int, list[str]]]:
    """Lines in small runs, each with the number of its first, so that memory stays small."""
    start, line = 0, 1
    while start < len(text):
        checkpoint()
        found = _LINE_END.search(text, start + _CHUNK)
        end = found.end() if found else len(text)
        run = (
            text[start:end].replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
        )
        yield line, run
        start, line = end, line + len(run)


def split_cells(line: str, separator: str) -> list[str]:
    """The cells of a line, without its comment or label. An empty row has no cells."""
    if "#" in line or "/" in line or "=" in line:
        line = _COMMENT.sub("", line)
    if ":" in line or "=" in line or "-" in line or "–" in line:
        line = _PAIR.sub(rf"\1{separator}", _LABEL.sub("", line))
    line = line.strip("\ufeff\x1a[]")
    if separator == " ":
        cells = [cell.strip('"') for cell in re.split(r"[\s;|]+|,(?!\d\d\d\b)", line.strip())]
        cells = [cell for cell in cells if cell]
    elif '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    cells = list(map(str.strip, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def first_rows(text: str, most: int) -> tuple[str, list[Row]]:
    """The log's separator, and its first rows."""
    lines: list[tuple[int, str]] = []
    for first, run in chunks(text):
        # The start of a very long line is enough to tell its shape.
        starts = (line if len(line) < 5000 else line[:5000].rstrip("0123456789") for line in run)
        lines += [(n, line) for n, line in enumerate(starts, first) if split_cells(line, " ")]
        if len(lines) >= most:
            break

    separator = _best_separator(lines[:60])
    rows = (Row(number, split_cells(line, separator)) for number, line in lines[:most])
    return separator, [row for row in rows if row.cells]


def _best_separator(lines: list[tuple[int, str]]) -> str:
    """The first separator that stands beside a number in most of the lines that hold numbers."""
    with_digits = [line for _, line in lines if re.search(r"\d", line)]
    # Titles and headings, which may hold numbers too, come first.
    with_digits = with_digits[len(with_digits) // 2 :]
    for separator in _SEPARATORS[:-1]:
        rows = [split_cells(line, separator) for line in with_digits if separator in line]
        numeric = sum(any(whole_number(cell) is not None for cell in row) for row in rows)
        if 2 * numeric > len(with_digits):
            return separator
    return " "

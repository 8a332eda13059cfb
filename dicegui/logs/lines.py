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
CHUNK = 50_000
_SAMPLE_ROWS = 500
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_LINE_END = re.compile(r"\r\n?|\n")
# A lone "#" before a separator is a column heading, and #N/A or #REF! is a spreadsheet's error.
_HASH = r"""#(?!"?[,;\t|]\s*"?[^\W\d]|N/A|[A-Z/0]+[!?])"""
_COMMENT = re.compile(rf"""^\s*"?(?:{_HASH}|//|sep=).*|(?<=[\d,;])\s+(?:{_HASH}|//).*""")
# "Monday: 3 5" and "2) 3, 5" are labelled rolls; "Sides: 6" is not.
_LABEL = re.compile(
    r"^\s*(?:\d+[.):]|\d+[-/.]\d+[-/.]\d+:|(?:\d+ )?[^\W\d][^:,;\t]{0,30}?(?::| [-–]))\s+"
    r"(?=\d+[,;\s]+\d[\d,;\s]*$)"
)
_PAIR = re.compile(r"^(\s*\d+)\s*(?:[=:]|\s[-–]\s|->)\s*(?=\d+\s*$)")
_MARKS = ("#", "=", "–", "//", ": ", ". ", ") ", " -", ":\t", ".\t", ")\t")


def read_text(path: Path) -> str:
    from charset_normalizer import from_bytes

    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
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

    @property
    def numbers(self) -> list[int]:
        return [number for number in map(whole_number, self.cells) if number is not None]


def chunks(text: str) -> Iterator[tuple[int, list[str]]]:
    """Lines in small runs, each with the number of its first, so that memory stays small."""
    start, line = 0, 1
    while start < len(text):
        checkpoint()
        found = _LINE_END.search(text, start + CHUNK)
        end = found.end() if found else len(text)
        plain = text[start:end].replace("\r\n", "\n").replace("\r", "\n")
        run = plain.removesuffix("\n").split("\n")
        yield line, run
        start, line = end, line + len(run)


def is_marked(text: str) -> bool:
    """Whether it could hold a comment or a label."""
    return any(mark in text for mark in _MARKS)


def split_cells(line: str, separator: str, pairs: bool = True) -> list[str]:
    """The cells of a line, without its comment or label. `pairs` splits "1: 23" or "1=23"."""
    if is_marked(line):
        line = _LABEL.sub("", _COMMENT.sub("", line))
    if pairs and _PAIR.match(line):
        line = _PAIR.sub(rf"\1{separator}", line)
    line = line.strip("\ufeff\x1a[]")
    if separator == " ":
        cells = [cell.strip('"') for cell in re.split(r"[\s;|]+|,(?!\d\d\d\b)", line)]
        cells = [cell for cell in cells if cell]
    elif '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    cells = list(map(str.strip, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def first_rows(text: str) -> tuple[str, list[Row]]:
    """The log's separator, and enough of its first rows to tell its shape."""
    check_size(len(text))
    lines: list[tuple[int, str]] = []
    for first, run in chunks(text):
        for number, line in enumerate(run, first):
            start = line if len(line) < 5000 else line[:5000].rstrip("0123456789")
            if len(lines) < _SAMPLE_ROWS and start and split_cells(start, " "):
                lines.append((number, start))
        if len(lines) == _SAMPLE_ROWS:
            break
    separator = _best_separator([line for _, line in lines[:60]])
    rows = (Row(number, split_cells(line, separator)) for number, line in lines)
    return separator, [row for row in rows if row.cells]


def _best_separator(lines: list[str]) -> str:
    """The first separator that stands beside a number in most of the lines that hold numbers."""
    with_digits = [line for line in lines if re.search(r"\d", line)]
    # Titles and headings, which may hold numbers too, come first.
    later = with_digits[len(with_digits) // 2 :]

    def separates(separator: str, line: str) -> bool:
        # In "5 2,000" the comma only groups digits.
        if separator == "," and re.search(r"\d \d", line) and not re.search(r",(?!\d{3}\b)", line):
            return False
        return separator in line and bool(Row(0, split_cells(line, separator)).numbers)

    for separator in "\t;|,":
        if 2 * sum(separates(separator, line) for line in later) > len(later):
            return separator
        # Under headings such as "Result,Notes", most rows may leave the last cell out.
        headed = lines and separator in lines[0] and lines[0] not in with_digits
        if headed and any(separates(separator, line) for line in with_digits):
            return separator
    return " "

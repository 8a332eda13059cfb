"""Reads a log of real rolls into a tally, and says how it was read."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from dicegui.checkpoints import checkpoint
from dicegui.errors import InputError
from dicegui.files.log_columns import as_face
from dicegui.files.log_lines import check_size, chunks, first_rows, split_cells, whole_number
from dicegui.files.log_shape import TALLY, Shape, find_shape
from dicegui.stats.parsing import MAX_COUNT, parse_whole
from dicegui.stats.tally import Tally

_SAMPLE_ROWS = 500
_PROBLEMS_LISTED = 200
_TOTAL = re.compile(r"(?i)(total|totals|sum|summe|gesamt):?")
#: What one line adds: (face, count) pairs, and why any of it cannot be used.
_Line = tuple[list[tuple[int, int]], str | None]


@dataclass(frozen=True)
class RollLog:
    tally: Tally
    description: str
    #: The first few lines that cannot be used, each with its reason, and how many there are.
    problems: list[str]
    problem_count: int
    choices: tuple[str, ...]


def read_log(text: str, sides: int, choice: str | None = None) -> RollLog:
    """`choice` names a column, or settles an ambiguity that ChoiceNeededError reported."""
    check_size(len(text))
    separator, rows = first_rows(text, _SAMPLE_ROWS)
    shape = find_shape(rows, separator, sides, choice)
    reader = _LineReader(shape, separator, sides)
    counts: Counter[int] = Counter()
    problems: list[str] = []
    problem_count = 0
    for first, lines in chunks(text):
        skipped = max(shape.start - first, 0)
        lines = lines[skipped:]
        reasons: dict[str, str] = {}
        # Logs repeat themselves, so each different line is read once.
        for line, repeats in Counter(lines).items():
            found, reason = reader.read(line)
            for face, count in found:
                counts[face] += count * repeats
            if reason:
                reasons[line] = reason
                problem_count += repeats
        if reasons and len(problems) < _PROBLEMS_LISTED:
            numbered = enumerate(lines, first + skipped)
            problems += [f"Line {n}: {reasons[line]}" for n, line in numbered if line in reasons]
    if counts.total() > 1000 * MAX_COUNT:
        raise InputError("Those counts add up to more rolls than any die has had.")
    above = [row.line for row in rows if row.line < shape.start]
    description = f"Read as {shape.description}."
    if above:
        which = f"Line {above[0]} is" if len(above) == 1 else f"Lines {above[0]} to {above[-1]} are"
        description += f" {which} taken as title or headings."
    tally = Tally.of_counts(counts)
    return RollLog(tally, description, problems[:_PROBLEMS_LISTED], problem_count, shape.choices)


def read_face(text: str, sides: int) -> int:
    face = as_face(text.strip(), sides)
    if face is None:
        raise InputError(_not_a_face(text.strip(), sides))
    return face


def _not_a_face(cell: str, sides: int) -> str:
    shown = cell if len(cell) <= 40 else cell[:40] + "…"
    return f"“{shown}” is not a face of a d{sides} (1 to {sides})."


class _LineReader:
    def __init__(self, shape: Shape, separator: str, sides: int) -> None:
        self._shape, self._separator, self._sides = shape, separator, sides
        self._face = lru_cache(maxsize=1024)(lambda cell: as_face(cell, sides))

    def read(self, line: str) -> _Line:
        shape = self._shape
        if shape.columns is None:
            return self._list(line)
        cells = split_cells(line, self._separator)
        if not cells or cells == shape.header:
            return [], None
        if shape.header and len(cells) > len(shape.header):
            return [], f"it has {len(cells)} cells under {len(shape.header)} headings."
        if shape.face_column is not None or shape.faces_across:
            return self._tally(cells, shape.columns)
        found, reason = [], None
        for place in shape.columns:
            if place < len(cells) and (cell := cells[place]):
                if face := self._face(cell):
                    found.append((face, 1))
                else:
                    reason = _not_a_face(cell, self._sides)
        if not shape.header and len(cells) == 1 and not found:
            reason = f"“{cells[0][:40]}” stands alone, outside the columns of rolls."
        return found, reason

    def _list(self, line: str) -> _Line:
        cells: Counter[str] = Counter()
        for piece in self._pieces(line):
            for cell, repeats in Counter(split_cells(piece, self._separator)).items():
                for word in [cell] if self._face(cell) else cell.split():
                    cells[word] += repeats
        if " ".join(cells) == " ".join(self._shape.header):
            return [], None
        found = [(face, repeats) for cell, repeats in cells.items() if (face := self._face(cell))]
        strays = [cell for cell in cells if not self._face(cell)]
        words = sum(cells[cell] for cell in strays if whole_number(cell) is None)
        # The 2 in "Day 2" is no roll, but one slip should not cost a whole line of rolls.
        if 4 * words >= cells.total() > 0:
            return [], _not_a_face(line.strip(" \t,;"), self._sides)
        return found, _not_a_face(strays[0], self._sides) if strays else None

    def _pieces(self, line: str) -> Iterator[str]:
        """A very long line in parts that end at a separator."""
        start = 0
        while start < len(line):
            checkpoint()
            end = line.find(self._separator, start + 50_000) + 1 or len(line)
            yield line[start:end]
            start = end

    def _tally(self, cells: list[str], places: tuple[int, ...]) -> _Line:
        if any(_TOTAL.fullmatch(cell) for cell in cells[: max(places[0], 1)]):
            return [], None
        cells = cells + [""] * (max(places) + 1)
        try:
            if self._shape.face_column is None:
                faces = self._shape.faces_across
            else:
                faces = (read_face(cells[self._shape.face_column], self._sides),) * len(places)
            amounts = [parse_whole(cells[place] or "0", 0, MAX_COUNT) for place in places]
        except InputError as error:
            return [], str(error)
        return list(zip(faces, amounts, strict=True)), None


def read_counts(text: str, sides: int, choice: str | None = None) -> RollLog:
    """Reads a class tally: one count for each face in order, or else faces with their counts."""
    lines = [line.strip() for line in text.strip().splitlines() if line.strip()]
    if len(lines) == 1:
        lines = re.split(r"\s*[\t;]\s*|,? +", lines[0].rstrip(",;"))
        lines = lines if len(lines) > 1 else lines[0].split(",")
    elif any(re.search(r"[^\d.,']|,(?!\d\d\d\b)", line) for line in lines):
        return read_log(text, sides, choice or TALLY)
    if len(lines) != sides:
        raise InputError(
            f"A d{sides} needs {sides} counts, one for each face; there are {len(lines)}."
        )
    counts = [parse_whole(count, 0, MAX_COUNT) for count in lines]
    description = f"Read as the counts of faces 1 to {sides}, in order."
    return RollLog(Tally(range(1, sides + 1), counts), description, [], 0, ())

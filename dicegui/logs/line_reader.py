"""Reads single lines of a roll log whose shape is known."""

import csv
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from operator import itemgetter

from dicegui.checkpoints import checkpoint
from dicegui.errors import InputError
from dicegui.logs.columns import as_face
from dicegui.logs.lines import CHUNK, is_marked, split_cells, whole_number
from dicegui.logs.shape import Shape
from dicegui.stats.parsing import MAX_COUNT, parse_whole

_TOTAL = re.compile(r"(?i)(total|totals|sum|summe|gesamt):?")
#: What one line adds: (face, count) pairs, and why any of it cannot be used.
Found = tuple[list[tuple[int, int]], str | None]


def read_face(text: str, sides: int) -> int:
    face = as_face(text, sides)
    if face is None:
        raise InputError(_not_a_face(text, sides))
    return face


def _not_a_face(cell: str, sides: int) -> str:
    shown = cell if len(cell) <= 40 else cell[:40] + "…"
    return f"“{shown}” is not a face of a d{sides} (1 to {sides})."


class LineReader:
    def __init__(self, shape: Shape, separator: str, sides: int) -> None:
        self._shape, self._separator, self._sides = shape, separator, sides

    def read_flawless(self, lines: list[str]) -> Counter[int] | None:
        """The rolls of a list that holds faces and nothing else; otherwise None."""
        if self._shape.columns is not None:
            return None
        words: Counter[str] = Counter()
        for piece in self._pieces("\n".join(lines)):
            words.update(piece.replace(self._separator, " ").split())
        rolls: Counter[int] = Counter()
        for word, repeats in words.items():
            if not (word.isdigit() and (face := as_face(word, self._sides))):
                return None
            rolls[face] += repeats
        return rolls

    def kinds(self, lines: list[str]) -> Sequence[Hashable]:
        """A key for each line. Lines that differ only in a date or a row number share one."""
        shape, text = self._shape, "\n".join(lines)
        if not shape.columns or shape.is_tally or is_marked(text) or len(text) > 2 * CHUNK:
            return lines
        if self._separator != " ":
            rows = list(csv.reader(lines, delimiter=self._separator, skipinitialspace=True))
        else:
            rows = [] if re.search('[,;|"]', text) else list(map(str.split, lines))
        if len(rows) != len(lines):
            return lines
        rolls, label = itemgetter(*shape.columns), shape.numbering or 0
        last = max(label, *shape.columns)
        return [
            (len(row), rolls(row), row[label].isdigit() or shape.numbering is None or row[label])
            if last < len(row) == len(shape.filled) and row[-1].strip()
            else line
            for row, line in zip(rows, lines, strict=True)
        ]

    def read(self, line: str) -> Found:
        shape = self._shape
        if shape.columns is None:
            return self._list(line)
        cells = split_cells(line, self._separator)
        if not cells or cells == shape.header:
            return [], None
        if shape.header and len(cells) > len(shape.header):
            return [], f"it has {len(cells)} cells under {len(shape.header)} headings."
        read = self._tally if shape.is_tally else self._row
        return read(cells + [""] * (max(shape.columns) + 1), shape.columns)

    def _row(self, cells: list[str], places: tuple[int, ...]) -> Found:
        numbering = self._shape.numbering
        label = "" if numbering is None else "".join(cells[numbering : numbering + 1])
        written = [cells[place] for place in places if cells[place]]
        if label and whole_number(label) is None:
            return [], f"“{label[:40]}” stands where a row number should."
        if written and numbering is not None and not label:
            return [], "it has no row number."
        unseen = [cell for place, cell in enumerate(cells) if place not in self._shape.filled]
        if self._shape.filled and any(as_face(cell, self._sides) for cell in unseen):
            return [], "it has a roll in a column that the first rows leave empty."
        if not written and not self._shape.header and not label:
            return [], "it has nothing in the column of rolls."
        faces = [as_face(cell, self._sides) for cell in written]
        reason = _not_a_face(written[faces.index(None)], self._sides) if None in faces else None
        return [(face, 1) for face in faces if face], reason

    def _list(self, line: str) -> Found:
        cells: Counter[str] = Counter()
        for piece in self._pieces(line.rstrip().removesuffix(".")):
            for cell, repeats in Counter(split_cells(piece, self._separator, pairs=False)).items():
                for word in cell.split():
                    cells[word] += repeats
        if [" ".join(cells)] == self._shape.header:
            return [], None
        # "4)" and "4:" number something; they are not rolls.
        faces = {cell: as_face(cell, self._sides) if cell[-1].isdigit() else None for cell in cells}
        found = [(face, cells[cell]) for cell, face in faces.items() if face]
        strays = [cell for cell, face in faces.items() if not face]
        words = sum(cells[cell] for cell in strays if not cell.isdigit())
        # The 2 in "Day 2" is no roll, but one slip should not cost a whole line of rolls.
        if words and words >= sum(count for _, count in found):
            return [], _not_a_face(line.strip(" \t,;"), self._sides)
        return found, _not_a_face(strays[0], self._sides) if strays else None

    def _pieces(self, line: str) -> Iterator[str]:
        """A very long line in parts that end at a separator."""
        start = 0
        while start < len(line):
            checkpoint()
            end = line.find(self._separator, start + CHUNK) + 1 or len(line)
            yield line[start:end]
            start = end

    def _tally(self, cells: list[str], places: tuple[int, ...]) -> Found:
        side = self._shape.face_column
        if any(_TOTAL.fullmatch(cell) for cell in cells[: max(places[0], 1)]):
            return [], None
        try:
            if side is None:
                faces = self._shape.faces_across
            else:
                faces = (read_face("".join(cells[side : side + 1]), self._sides),) * len(places)
            amounts = [parse_whole(cells[place] or "0", 0, MAX_COUNT) for place in places]
        except InputError as error:
            return [], str(error)
        return list(zip(faces, amounts, strict=True)), None

"""Works out from its first rows how a roll log is laid out, or asks when that is ambiguous."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from dicegui.errors import InputError
from dicegui.files.log_lines import Row, whole_number
from dicegui.stats.formatting import listed

ALL, TALLY = "all", "tally"
_COUNT_WORDS = re.compile(r"count|freq|tall|times|occurr|observed|anzahl|häufig|quantity|^n$")
_FACE_WORDS = re.compile(r"face|side|pips|augen|value|result|outcome|score")
_NUMBERING_WORDS = re.compile(r"^(#|no\.?|nr\.?|id|index|row|trial|attempt)$|(#| no\.?| nr\.?)$")
_THROW_WORDS = re.compile(r"^(roll|throw|toss|turn|wurf)( ?(number|num))?$")
_CALENDAR_WORDS = re.compile(r"^(date|day|week|month|year|time|hour|minute|timestamp)$")
_LABEL_WORDS = re.compile(r"^(die|dice|group|name|student|sides|session)( ?_?(name|id))?$")


class ChoiceNeededError(InputError):
    def __init__(self, cause: str, choices: list[str]) -> None:
        super().__init__(f"{cause} Choose {listed((f'“{name}”' for name in choices), 'or')}.")
        self.choices = choices


@dataclass(frozen=True)
class Shape:
    description: str
    #: The first line of data. Those before it are titles and headings.
    start: int
    header: list[str]
    #: Where the rolls are; None stands for every cell. In a tally, where the counts are.
    columns: tuple[int, ...] | None = None
    #: Set for a tally that runs down the page: where its faces are.
    face_column: int | None = None
    #: Set for a tally that runs across the page: the face of each column.
    faces_across: tuple[int, ...] = ()
    #: Other readings that the user may pick.
    choices: tuple[str, ...] = ()


def as_face(cell: str, sides: int) -> int | None:
    number = whole_number(cell)
    if number == 0 and sides in (10, 100):
        return sides
    return number if number is not None and 1 <= number <= sides else None


@dataclass(frozen=True)
class _Column:
    place: int
    heading: str
    cells: list[str]
    sides: int

    @property
    def name(self) -> str:
        return self.heading or str(self.place + 1)

    @property
    def numbers(self) -> list[int]:
        return [number for number in map(whole_number, self.cells) if number is not None]

    @property
    def is_numeric(self) -> bool:
        return 2 * sum(bool(re.fullmatch(r"[\d.,'’\s]+[):]?", c)) for c in self.cells) > len(
            self.cells
        )

    @property
    def strays(self) -> int:
        """How many cells are not faces of the die."""
        return sum(as_face(cell, self.sides) is None for cell in self.cells)

    @property
    def lists_faces(self) -> bool:
        """Whether it could be the side of a tally: each face at most once."""
        numbers = self.numbers
        distinct = len(set(numbers)) == len(numbers)
        return distinct and 0 < len(numbers) <= self.sides + 1 and self.strays <= 2

    @property
    def counts_up(self) -> bool:
        steps = [after - before for before, after in pairwise(self.numbers)]
        if len(steps) < 7:
            return len(steps) > 1 and set(steps) == {1} and self.numbers[0] in (0, 1)
        return min(steps) > 0 or max(steps) < 0 or steps.count(1) >= 0.75 * len(steps)

    @property
    def is_constant(self) -> bool:
        return len(self.cells) > 4 and len(set(self.cells)) == 1

    def says(self, words: re.Pattern[str]) -> bool:
        return bool(words.search(self.heading.casefold()))

    @property
    def is_bookkeeping(self) -> bool:
        """Row numbers and dates, which are never rolls."""
        return self.counts_up or self.says(_NUMBERING_WORDS) or self.says(_CALENDAR_WORDS)


def find_shape(rows: list[Row], sides: int, choice: str | None) -> Shape:
    start = _first_data_row(rows)
    body = rows[start:]
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    header = _header(rows[:start], width)
    # A short row may be a date or a title; a table's own columns are filled in most rows.
    columns = [
        _Column(
            place,
            " ".join(header[place].split()) if place < len(header) else "",
            [row.cells[place] for row in body if place < len(row.cells) and row.cells[place]],
            sides,
        )
        for place in range(max(len(header), *(len(row.cells) for row in body)))
    ]
    finder = _Finder(body, header, [column for column in columns if column.cells], sides, choice)
    return _tally_across(rows, start, sides, choice) or finder.shape(width)


def _is_word(cell: str) -> bool:
    return bool(cell) and whole_number(cell) is None


def _first_data_row(rows: list[Row]) -> int:
    """Titles and headings have words where the rows below them have numbers."""
    numeric = [row for row in rows if any(whole_number(cell) is not None for cell in row.cells)]
    if not numeric:
        raise InputError("There are no rolls in that: it holds no whole numbers.")
    later = numeric[len(numeric) // 2 :]
    filled = Counter(place for row in later for place, cell in enumerate(row.cells) if cell)
    words = Counter(p for row in later for p, cell in enumerate(row.cells) if _is_word(cell))
    for row in numeric:
        odd = [
            cell
            for place, cell in enumerate(row.cells)
            if _is_word(cell) and 2 * words[place] <= filled[place]
            if re.search(r"[^\W\d]|\d[-/.]\d+[-/.]\d", cell)
        ]
        # One slip among many rolls is a row of data, and is reported as such.
        if 4 * len(odd) < len(row.filled):
            return rows.index(row)
    return rows.index(numeric[-1])


def _header(above: list[Row], width: int) -> list[str]:
    fitting = [
        row.cells for row in above if len(row.cells) >= width and len(row.filled) >= width - 1
    ]
    if width == 1 and fitting:
        return [" ".join(fitting[-1])]
    return fitting[-1] if fitting else []


def _tally_across(rows: list[Row], start: int, sides: int, choice: str | None) -> Shape | None:
    """Faces 1 to K along one row, with counts beneath."""
    for index in range(max(start - 1, 0), min(start + 1, len(rows) - 1)):
        faces = {place: as_face(cell, sides) for place, cell in enumerate(rows[index].cells)}
        places = tuple(place for place, face in faces.items() if face)
        in_order = tuple(range(1, sides + 1))
        if tuple(faces[place] for place in places) != in_order or choice == ALL:
            continue
        below = [row.cells[p] for row in rows[index + 1 :] for p in places if p < len(row.cells)]
        strays = sum(as_face(cell, sides) is None for cell in below)
        if choice == TALLY or len(rows[index].filled) > sides or 4 * strays > len(below):
            description = "a tally, with the faces across and their counts beneath"
            return Shape(description, rows[index + 1].line, [], places, faces_across=in_order)
        if len(rows) == index + 2:
            cause = "These two rows can be a tally of faces and counts, or all rolls."
            raise ChoiceNeededError(cause, [TALLY, ALL])
    return None


@dataclass(frozen=True)
class _Finder:
    body: list[Row]
    header: list[str]
    columns: list[_Column]
    sides: int
    choice: str | None

    def shape(self, width: int) -> Shape:
        if self.choice == ALL and not self.header and not self._has_bookkeeping():
            return self._every_cell()
        if (width == 1 and len(self.columns) == 1) or (not self.header and width == 1):
            self._chosen(self.columns[:1])
            return self._every_cell()
        if len(self.body) == 1 and not self.header:
            self._chosen([])
            return self._every_cell()
        numeric = [column for column in self.columns if column.is_numeric]
        return self._tally(numeric) or self._roll_columns(numeric)

    def _has_bookkeeping(self) -> bool:
        """A short run of faces may count up by chance; nothing else here can be rolls."""
        return any(not c.is_numeric or (c.is_bookkeeping and c.strays) for c in self.columns)

    def _make(self, description: str, chosen: list[_Column], choices: list[str]) -> Shape:
        places = tuple(column.place for column in chosen)
        return Shape(description, self.body[0].line, self.header, places, choices=tuple(choices))

    def _every_cell(self) -> Shape:
        return Shape("a list of rolls", self.body[0].line, self.header)

    def _chosen(self, candidates: list[_Column]) -> list[_Column] | None:
        """The columns that the user picked, by name or else by number."""
        if self.choice is None:
            return None
        wanted = " ".join(self.choice.split()).casefold()
        named = [column for column in self.columns if column.name.casefold() == wanted]
        if len(named) > 1:
            cause = f"More than one column is named “{self.choice}”."
            raise ChoiceNeededError(cause, [str(column.place + 1) for column in named])
        if not named and wanted == ALL:
            return candidates
        named = named or [column for column in self.columns if str(column.place + 1) == wanted]
        if named and named[0] in candidates:
            return named
        cause = (
            f"Column “{self.choice}” holds row numbers, dates or words, not rolls."
            if named
            else f"There is no column “{self.choice}”."
        )
        if not candidates:
            raise InputError(cause)
        raise ChoiceNeededError(cause, [column.name for column in candidates])

    def _tally(self, numeric: list[_Column]) -> Shape | None:
        counting = [column for column in numeric if column.says(_COUNT_WORDS)]
        counting = [column for column in counting if "expect" not in column.heading.casefold()]
        others = [column for column in numeric if column not in counting]
        # With headings that say so, faces may repeat: several groups' tallies, one below another.
        named = [column for column in others if counting and column.says(_FACE_WORDS)]
        if counting and counting[0].counts_up and len(self.body) > self.sides + 1:
            return None
        side = next(iter(named + [column for column in others if column.lists_faces]), None)
        if side is None or side.says(_CALENDAR_WORDS):
            return None
        rest = [column for column in numeric if column is not side]
        whole = [c for c in rest if c.numbers and "%" not in c.heading and not c.says(_LABEL_WORDS)]
        amounts = counting or whole
        if not amounts or (not counting and not self._reads_as_tally(side, amounts)):
            return None
        picked = None if self.choice in (TALLY, side.name) else self._chosen(amounts)
        names = [*(column.name for column in amounts), ALL] if len(amounts) > 1 else []
        if picked is None and names:
            raise ChoiceNeededError("This tally has several columns of counts.", names)
        picked = picked or amounts
        description = (
            f"a tally, with faces in column “{side.name}” and counts in "
            f"{listed(f'“{column.name}”' for column in picked)}"
        )
        places = tuple(column.place for column in picked)
        return Shape(
            description, self.body[0].line, self.header, places, side.place, choices=tuple(names)
        )

    def _reads_as_tally(self, side: _Column, amounts: list[_Column]) -> bool:
        """Whether faces beside other numbers are a tally, or else a short list of rolls."""
        strays = sum(column.strays for column in amounts)
        numbered = side.says(_THROW_WORDS) or side.says(_NUMBERING_WORDS)
        if self.choice == TALLY or strays > len(amounts):
            return True
        if side.says(_FACE_WORDS):
            return True
        if (numbered and side.counts_up) or amounts[0].says(_FACE_WORDS) or len(amounts) > 1:
            return False
        if self.choice is not None or (self.header and not side.counts_up):
            return False
        other = amounts[0].name if side.counts_up else ALL
        what = "numbered rolls" if side.counts_up else "rolls, two to a line"
        raise ChoiceNeededError(
            f"These two columns can be a tally of faces and counts, or {what}.", [TALLY, other]
        )

    def _roll_columns(self, numeric: list[_Column]) -> Shape:
        if not self.header and len(numeric) == len(self.columns) and self.choice is None:
            full = [column for column in numeric if 2 * len(column.cells) > len(self.body)]
            numbered = self.columns[0].counts_up or any(c.counts_up and c.strays for c in full)
            # A column with no faces is a year or a label, and puts its neighbours in doubt.
            foreign = len(self.body) > 2 and any(c.strays == len(c.cells) for c in full)
            if not numbered and not foreign:
                return self._every_cell()
        rolls = [column for column in numeric if not column.is_bookkeeping]
        if self.choice is None and len(rolls) > 1:
            rolls = [c for c in rolls if not (c.says(_LABEL_WORDS) and c.is_constant)] or rolls
        if not rolls:
            raise InputError("No column holds rolls: there are only row numbers, dates or words.")
        names = [*(column.name for column in rolls), ALL] if len(rolls) > 1 else []
        picked = self._chosen(rolls)
        if picked is None and names and not self._is_numbered_grid(rolls):
            raise ChoiceNeededError("Several columns could hold the rolls.", names)
        picked = picked or rolls
        which = listed(f"“{column.name}”" for column in picked)
        return self._make(f"rolls in column{'s' * (len(picked) > 1)} {which}", picked, names)

    def _is_numbered_grid(self, rolls: list[_Column]) -> bool:
        """No headings, row numbers past the last face down the side, and rolls everywhere else."""
        first = self.columns[0]
        plain = not any(column.is_constant or column.strays > 1 for column in rolls)
        return not self.header and rolls == self.columns[1:] and first.strays > 0 and plain

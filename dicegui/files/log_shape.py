"""Works out from its first rows how a roll log is laid out, or asks when that is ambiguous."""

import re
from dataclasses import dataclass

from dicegui.errors import InputError
from dicegui.files.log_columns import (
    CALENDAR_WORDS,
    COUNT_WORDS,
    FACE_WORDS,
    LABEL_WORDS,
    NUMBERING_WORDS,
    THROW_WORDS,
    LogColumn,
    as_face,
)
from dicegui.files.log_headings import split_headings
from dicegui.files.log_lines import Row
from dicegui.stats.formatting import listed

ALL, TALLY = "all", "tally"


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


def find_shape(rows: list[Row], separator: str, sides: int, choice: str | None) -> Shape:
    header, start, width = split_headings(rows, separator)
    body = rows[start:]
    columns = [
        LogColumn(
            place,
            " ".join(header[place].split()) if place < len(header) else "",
            [row.cells[place] for row in body if place < len(row.cells) and row.cells[place]],
            sides,
        )
        for place in range(max(len(header), *(len(row.cells) for row in body)))
    ]
    finder = _Finder(body, header, [column for column in columns if column.cells], sides, choice)
    return _tally_across(rows, start, sides, choice) or finder.shape(width)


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
    columns: list[LogColumn]
    sides: int
    choice: str | None

    def shape(self, width: int) -> Shape:
        if self.choice == ALL and not self.header and not self._has_bookkeeping():
            return self._every_cell()
        if (
            width == 1
            and self.header
            and re.fullmatch(r"\S+ (count|frequency)", self.header[0].lower())
        ):
            raise InputError("The headings are those of a tally, but there are no counts.")
        if width == 1:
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

    def _make(self, description: str, chosen: list[LogColumn], choices: list[str]) -> Shape:
        places = tuple(column.place for column in chosen)
        return Shape(description, self.body[0].line, self.header, places, choices=tuple(choices))

    def _every_cell(self) -> Shape:
        return Shape("a list of rolls", self.body[0].line, self.header)

    def _chosen(self, candidates: list[LogColumn]) -> list[LogColumn] | None:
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

    def _tally(self, numeric: list[LogColumn]) -> Shape | None:
        counting = [column for column in numeric if column.says(COUNT_WORDS)]
        counting = [column for column in counting if "expect" not in column.heading.casefold()]
        others = [column for column in numeric if column not in counting]
        # With headings that say so, faces may repeat: several groups' tallies, one below another.
        named = [column for column in others if counting and column.says(FACE_WORDS)]
        if counting and counting[0].counts_up and len(self.body) > self.sides + 1:
            return None
        side = next(iter(named + [column for column in others if column.lists_faces]), None)
        if side is None or side.says(CALENDAR_WORDS):
            return None
        rest = [column for column in numeric if column is not side]
        whole = [c for c in rest if c.numbers and "%" not in c.heading and not c.says(LABEL_WORDS)]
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

    def _reads_as_tally(self, side: LogColumn, amounts: list[LogColumn]) -> bool:
        """Whether faces beside other numbers are a tally, or else a short list of rolls."""
        strays = sum(column.strays for column in amounts)
        numbered = side.says(THROW_WORDS) or side.says(NUMBERING_WORDS)
        if self.choice == TALLY or strays > len(amounts):
            return True
        if side.says(FACE_WORDS):
            return True
        if (numbered and side.counts_up) or amounts[0].says(FACE_WORDS) or len(amounts) > 1:
            return False
        if self.choice is not None or (self.header and not side.counts_up):
            return False
        other = amounts[0].name if side.counts_up else ALL
        what = "numbered rolls" if side.counts_up else "rolls, two to a line"
        raise ChoiceNeededError(
            f"These two columns can be a tally of faces and counts, or {what}.", [TALLY, other]
        )

    def _roll_columns(self, numeric: list[LogColumn]) -> Shape:
        if not self.header and len(numeric) == len(self.columns) and self.choice is None:
            full = [column for column in numeric if 2 * len(column.cells) > len(self.body)]
            numbered = self.columns[0].counts_up or any(c.counts_up and c.strays for c in full)
            # A column with no faces is a year or a label, and puts its neighbours in doubt.
            foreign = len(self.body) > 2 and any(c.strays == len(c.cells) for c in full)
            if not numbered and not foreign:
                return self._every_cell()
        rolls = [column for column in numeric if not column.is_bookkeeping]
        if self.choice is None:
            rolls = [c for c in rolls if not (c.says(LABEL_WORDS) and c.is_constant)]
        if not rolls:
            raise InputError("No column holds rolls: there are only row numbers, dates or labels.")
        names = [*(column.name for column in rolls), ALL] if len(rolls) > 1 else []
        picked = self._chosen(rolls)
        if picked is None and names and not self._is_numbered_grid(rolls):
            raise ChoiceNeededError("Several columns could hold the rolls.", names)
        picked = picked or rolls
        which = listed(f"“{column.name}”" for column in picked)
        return self._make(f"rolls in column{'s' * (len(picked) > 1)} {which}", picked, names)

    def _is_numbered_grid(self, rolls: list[LogColumn]) -> bool:
        """No headings, row numbers past the last face down the side, and rolls everywhere else."""
        first = self.columns[0]
        plain = not any(column.is_constant or column.strays > 1 for column in rolls)
        return not self.header and rolls == self.columns[1:] and first.strays > 0 and plain

"""Works out from its first rows how a roll log is laid out.

A reading is taken only where the cells or the headings rule the others out. Otherwise it asks.
"""

from dataclasses import dataclass
from functools import cached_property

from dicegui.errors import InputError
from dicegui.logs.columns import Heading, LogColumn, as_face
from dicegui.logs.headings import split_headings
from dicegui.logs.lines import Row, whole_number
from dicegui.stats.formatting import listed

ALL, TALLY, BELOW = "all", "tally", "below"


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
    #: For a tally that runs down the page: where its faces are.
    face_column: int | None = None
    #: For a tally that runs across the page: the face of each column.
    faces_across: tuple[int, ...] = ()
    #: Where the row numbers are. A word there marks a summary row, such as "Median".
    numbering: int | None = None
    #: For columns of rolls: every column that held something in the first rows.
    filled: tuple[int, ...] = ()
    #: The readings that the user may pick from.
    choices: tuple[str, ...] = ()

    @property
    def is_tally(self) -> bool:
        return self.face_column is not None or bool(self.faces_across)


def find_shape(rows: list[Row], separator: str, sides: int, choice: str | None) -> Shape:
    header, start = split_headings(rows, separator, sides)
    choice = choice and " ".join(choice.split())
    table = _Table(rows[start:], header, sides, choice)
    return table.across(rows[: start + 2][-3:]) or table.tally() or table.rolls()


def _quoted(columns: list[LogColumn]) -> str:
    return f"column{'s' * (len(columns) > 1)} " + listed(f"“{each.name}”" for each in columns)


def _names(columns: list[LogColumn]) -> list[str]:
    return [column.name for column in columns] + [ALL] * (len(columns) > 1)


@dataclass(frozen=True)
class _Table:
    body: list[Row]
    header: list[str]
    sides: int
    choice: str | None

    @cached_property
    def columns(self) -> list[LogColumn]:
        width = max(len(self.header), *(len(row.cells) for row in self.body))
        headings = [" ".join(text.split()) for text in self.header] + [""] * width
        folded = [heading.casefold() for heading in headings]
        columns = []
        for place, heading in enumerate(headings[:width]):
            cells = [row.cells[place] for row in self.body if place < len(row.cells)]
            unique = heading and folded.count(folded[place]) == 1
            name = heading if unique else str(place + 1)
            columns.append(LogColumn(place, heading, name, list(filter(None, cells)), self.sides))
        return [column for column in columns if column.cells or column.heading]

    @cached_property
    def numeric(self) -> list[LogColumn]:
        return [column for column in self.columns if column.is_numeric]

    @cached_property
    def full(self) -> list[LogColumn]:
        """The columns that are filled in most rows."""
        return [column for column in self.columns if 2 * len(column.cells) > len(self.body)]

    def _is_chosen(self, reading: str) -> bool:
        return self.choice is not None and self.choice.casefold() == reading.casefold()

    def _pick(self, candidates: list[LogColumn], cause: str) -> list[LogColumn]:
        """The only candidate, or those that the user chose by name or number."""
        named = [column for column in self.columns if self._is_chosen(column.name)]
        named = named or [c for c in self.columns if self._is_chosen(str(c.place + 1))]
        if named and named[0] in candidates:
            return named[:1]
        if named:
            cause = f"Column “{self.choice}” holds row numbers, dates or words, not rolls."
        elif self._is_chosen(ALL) or (len(candidates) == 1 and self.choice in (None, TALLY)):
            return candidates
        elif self.choice not in (None, TALLY):
            cause = f"There is no single column “{self.choice}”."
        raise ChoiceNeededError(cause, _names(candidates))

    def across(self, top: list[Row]) -> Shape | None:
        """A row that runs 1, 2, 3 holds faces with counts beneath, or numbers the rolls beneath."""
        least = min(self.sides, 3)
        runs = [r for r in top if r.numbers == list(range(1, max(len(r.numbers), least) + 1))]
        row = next((run for run in runs if run.line <= self.body[0].line), None)
        below = [other for other in self.body if row and other.line > row.line]
        down = len(self.body) > 2 and self.columns[0].counts_up
        if row is None or not below or down or self.header[1:] or self._is_chosen(ALL):
            return None
        places = tuple(p for p, cell in enumerate(row.cells) if whole_number(cell) is not None)
        cells = [other.cells[p] for other in below for p in places if p < len(other.cells)]
        strays = sum(as_face(cell, self.sides) is None for cell in cells if cell)
        label, next_label = row.cells[0], below[0].cells[0]
        could_tally = len(places) == self.sides
        choices = (TALLY,) * could_tally + (BELOW,) + (ALL,) * (not places[0])
        said_tally = Heading.FACE.fits(label) or Heading.COUNT.fits(next_label) or strays > 1
        if could_tally and not self._is_chosen(BELOW) and (said_tally or self._is_chosen(TALLY)):
            description = "a tally, with the faces across and their counts beneath"
            faces = tuple(row.numbers)
            return Shape(
                description, below[0].line, [], places, faces_across=faces, choices=choices
            )
        said_rolls = Heading.RESULT.fits(next_label) or (places[0] and not could_tally)
        if len(places) > self.sides or said_rolls or self._is_chosen(BELOW):
            return Shape(
                "rolls beneath a row of numbers", below[0].line, [], places, choices=choices
            )
        uses = ["the faces of a tally"] * could_tally + ["numbers for the rolls below"]
        uses += ["rolls like all the rest"] * (not places[0])
        cause = f"Line {row.line} counts up from 1. It could be {listed(uses, 'or')}."
        raise ChoiceNeededError(cause, list(choices))

    def tally(self) -> Shape | None:
        counted = any(c.says(Heading.COUNT) and not c.counts_up for c in self.numeric)
        # With headings that say so, faces may repeat: several groups' tallies, one below another.
        sides = [c for c in self.numeric if counted and c.says(Heading.RESULT)]
        sides += [
            c
            for c in self.numeric
            if c.lists_faces and c in self.full and not c.says(Heading.COUNT)
        ]
        if not sides or sides[0].says(Heading.CALENDAR) or (len(self.body) < 2 and not counted):
            return None
        side = sides[0]
        amounts = [
            column
            for column in self.numeric
            if column is not side and column.numbers
            if column in self.full or column.says(Heading.COUNT)
            if not column.says(Heading.DERIVED, Heading.CALENDAR, Heading.LABEL)
            if not column.counts_up or side.counts_up
        ]
        if not amounts or not self._is_tally(side, amounts):
            return None
        chose_side = self._is_chosen(side.name) and len(amounts) == 1
        picked = amounts if chose_side else self._pick(amounts, "Several columns could be counts.")
        description = f"a tally, with faces in {_quoted([side])} and counts in {_quoted(picked)}"
        places, choices = tuple(column.place for column in picked), tuple(_names(amounts))
        return Shape(
            description, self.body[0].line, self.header, places, side.place, choices=choices
        )

    def _is_tally(self, side: LogColumn, amounts: list[LogColumn]) -> bool:
        """Whether distinct faces beside other numbers are a tally, or a short list of rolls."""
        if self._is_chosen(TALLY) or any(column.says(Heading.COUNT) for column in amounts):
            return True
        if all(column.strays > 1 for column in amounts) and 2 * len(side.numbers) > self.sides:
            return True
        if side.says(Heading.FACE) and side.counts_up:
            return True
        # With one row for each face, "Result" may as well head the counts.
        complete = len(side.numbers) == self.sides and side.counts_up
        said_rolls = side.says(Heading.THROW) or (amounts[0].says(Heading.RESULT) and not complete)
        named_dice = self.header and not side.counts_up and not amounts[0].strays
        ragged = not self.header and len(self.numeric) > 2
        if self.choice or len(amounts) > 1 or said_rolls or named_dice or ragged:
            return False
        other = amounts[0].name if side.counts_up else side.name if self.header else ALL
        raise ChoiceNeededError(
            "These two columns could be a tally of faces and their counts, or could hold rolls.",
            [TALLY, other],
        )

    def rolls(self) -> Shape:
        start, first = self.body[0].line, self.columns[0]
        if (
            len(self.columns) == 1
            and first.counts_up
            and first.says(Heading.NUMBERING, Heading.THROW)
        ):
            raise InputError(f"Column “{first.name}” holds row numbers, and there is no other.")
        if self._is_list() and (self.choice is None or self._is_chosen(ALL)):
            narrow = 1 < len(self.numeric) <= 12 and len(self.body) > 1
            return Shape(
                "a list of rolls", start, self.header, choices=tuple(_names(self.numeric) * narrow)
            )
        # A lone column is all there is to read, even if its rolls are in order.
        lone = len(self.columns) == 1
        rolls = [column for column in self.numeric if lone or not column.is_bookkeeping]
        if self.choice is None:
            rolls = [c for c in rolls if not (c.says(Heading.LABEL) and c.is_constant)]
        if not rolls:
            raise InputError("No column holds rolls: there are only row numbers, dates or labels.")
        numbered = [c for c in self.numeric if c.counts_up and c not in rolls]
        # No headings, numbers past the last face down the side, and rolls everywhere else.
        is_grid = not self.header and rolls == self.columns[1:] and self.columns[0].strays > 0
        if is_grid and numbered and self.choice is None and not any(c.is_orderly for c in rolls):
            picked = rolls
        else:
            picked = self._pick(rolls, "Several columns could hold the rolls.")
        return Shape(
            f"rolls in {_quoted(picked)}",
            start,
            self.header,
            tuple(column.place for column in picked),
            numbering=numbered[0].place if numbered else None,
            filled=tuple(column.place for column in self.columns if column.cells),
            choices=tuple(_names(rolls)),
        )

    def _is_list(self) -> bool:
        """Whether every cell is meant as a roll."""
        full = self.full
        if len(self.header) > 1:
            return False
        if len(self.body) == 1 or len(full) < 2:
            # Row numbers, most of them with no roll beside them yet, are not a list.
            return len(self.columns) == 1 or len(self.body) == 1 or not self.columns[0].counts_up
        if not all(column.is_numeric for column in full):
            return False
        if self._is_chosen(ALL):
            return not any(column.counts_up and column.strays for column in full)
        orderly = [c.is_orderly and (c is full[0] or len(c.cells) > 3) for c in full]
        # Rolls that were sorted, or written in a pattern, make every column orderly.
        return not any(orderly) or (all(orderly) and not full[0].counts_up and not full[0].strays)

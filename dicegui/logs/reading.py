"""How a grid is read: where its data starts, and what each column holds."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from dicegui.dice.real import RealDice
from dicegui.errors import InputError
from dicegui.logs.cells import Grid
from dicegui.stats.formatting import counted, listed, shortened
from dicegui.stats.parsing import MAX_COUNT, parse_whole

#: A `stop` that leaves no row out.
END = 2**62
_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {
    word + ending: str(number)
    for number, word in enumerate(_WORDS.split(), 1)
    for ending in ("", "s", "es")
}
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,'’\s])[0-9]{3}(\1[0-9]{3})*")


class QuestionError(InputError):
    """The log can be read only once the user has said how."""

    def __init__(self, text: str, remedy: str) -> None:
        super().__init__(text)
        #: The options of `dicegui check` that settle it. The window has its own controls.
        self.remedy = remedy

    def report(self) -> str:
        """The question, and how to answer it."""
        return f"{self} {self.remedy}"


class Role(Enum):
    """What a column holds. The values are the words that the user chooses from."""

    ROLLS = "Rolls"
    FACES = "Faces"
    COUNTS = "Counts"
    DIE = "Which die"
    IGNORED = "Ignore"


@dataclass(frozen=True)
class Reading:
    """Which way a log runs, where its data starts, and the role of each column."""

    #: The first row of data. The row above it may hold headings.
    start: int
    roles: tuple[Role, ...]
    headings: tuple[str, ...] = ()
    across: bool = False
    #: Several columns of rolls or counts are of one die, and not a die each.
    pooled: bool = False
    #: Each digit is a roll of its own.
    digits: bool = False
    #: What the cells leave open, for the user to settle.
    doubt: str = ""
    #: The cells of a row are dice whose total is one roll.
    summed: bool = False
    #: The row after the last one of data, if the user has said.
    stop: int | None = None
    #: What the user has settled needs no explaining: these columns, and the rows above the data.
    chosen: frozenset[int] = frozenset()
    start_chosen: bool = False

    def confirmed(self) -> Reading:
        """The same reading, with every part of it as the user's own choice."""
        every = frozenset(range(len(self.roles)))
        return replace(self, doubt="", chosen=every, start_chosen=True, stop=self.stop or END)

    def oriented(self, grid: Grid) -> Grid:
        """The grid, turned if the log runs across, so that its data always runs down."""
        return grid.turned if self.across else grid

    def columns(self, *roles: Role) -> list[int]:
        """The columns that have any of these roles, counted from 0."""
        return [column for column, role in enumerate(self.roles) if role in roles]

    def heading(self, column: int) -> str:
        """The column's heading. Empty if it has none."""
        return self.headings[column] if column < len(self.headings) else ""

    def name(self, column: int) -> str:
        """The column's heading, or else its number counted from 1."""
        return self.heading(column) or str(column + 1)

    def choices(self, columns: Iterable[int]) -> str:
        """The first few of these columns, as --column takes them."""
        return ", ".join(f"“{self.name(column)}”" for column in list(columns)[:12])

    def __str__(self) -> str:
        def names(role: Role) -> str:
            found, kind = self.columns(role), "row" if self.across else "column"
            if len(found) > 4:
                return counted(len(found), kind)
            return listed(
                f"“{shortened(self.heading(n), 30)}”" if self.heading(n) else f"{kind} {n + 1}"
                for n in found
            )

        what = "a roll for each digit" if self.digits else "rolls"
        what = f"the total of each {'column' if self.across else 'row'}" if self.summed else what
        parts = [
            f"{words} {names(role)}"
            for role, words in (
                (Role.ROLLS, f"{what} from"),
                (Role.FACES, "faces from"),
                (Role.COUNTS, "counts from"),
                (Role.DIE, "dice named in"),
                (Role.IGNORED, "ignoring"),
            )
            if role in self.roles
        ]
        kind = "a tally" if Role.COUNTS in self.roles else "a list"
        return f"Read as {kind}: {'; '.join(parts)}."


def face_index(text: str, dice: RealDice) -> int | None:
    """The place among the dice's outcomes of a face such as "3:", "Threes" or "3s", or None."""
    text = text.strip().lower().rstrip(".:)")
    if dice.odds.labels:
        return dice.index_of(text)
    return dice.index_of(_NUMBER_WORDS.get(text) or re.sub(r"^(?:face|side) ?|'?s$", "", text))


def count_in(text: str) -> int | None:
    """The count in a cell, or None. A count is whole, so 1.812 and 1 812 are both 1812."""
    text = text.strip()
    with suppress(InputError):
        return parse_whole(
            re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text, 0, MAX_COUNT
        )
    return None

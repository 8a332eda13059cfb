"""What a column of a roll log looks like, by its heading and its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from dicegui.files.log_lines import whole_number

COUNT_WORDS = re.compile(r"count|freq|tall|times|occurr|observed|anzahl|häufig|quantity|^n$")
FACE_WORDS = re.compile(r"face|side|pips|augen|value|result|outcome|score")
NUMBERING_WORDS = re.compile(r"^(#|no\.?|nr\.?|id|index|row|trial|attempt)$|(#| no\.?| nr\.?)$")
THROW_WORDS = re.compile(r"^(roll|throw|toss|turn|wurf)( ?(number|num))?$")
CALENDAR_WORDS = re.compile(r"^(date|day|week|month|year|time|hour|minute|timestamp)$")
LABEL_WORDS = re.compile(r"^(die|dice|group|name|student|sides|session)( ?_?(name|id))?$")


def as_face(cell: str, sides: int) -> int | None:
    number = whole_number(cell)
    if number == 0 and sides in (10, 100):
        return sides
    return number if number is not None and 1 <= number <= sides else None


@dataclass(frozen=True)
class LogColumn:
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
        return 2 * sum(
            bool(re.fullmatch(r"[\d.,'’\s]+(?:[):]|[eE][-+]\d+)?", c)) for c in self.cells
        ) > len(self.cells)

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
        return len(self.cells) > 4 and max(Counter(self.cells).values()) >= 0.95 * len(self.cells)

    def says(self, words: re.Pattern[str]) -> bool:
        return bool(words.search(self.heading.casefold()))

    @property
    def is_bookkeeping(self) -> bool:
        """Row numbers and dates, which are never rolls."""
        return self.counts_up or self.says(NUMBERING_WORDS) or self.says(CALENDAR_WORDS)

"""What a column of a roll log looks like, by its heading and its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import pairwise

from dicegui.logs.lines import whole_number

_NUMBER_LIKE = re.compile(r"[\d.,'’\s]+(?:[):]|[eE][-+]\d+)?")


class Heading(Enum):
    """What a heading may say. These only settle what the cells leave open."""

    COUNT = (
        r"^(observed |absolute )?(counts?|freq(uency|uencies|\.)?|tall(y|ies)|times( rolled)?"
        r"|occurrences|observed|how many|anzahl|häufigkeit|quantity|n)$"
    )
    FACE = r"^(die )?(faces?|sides?|pips|augen(zahl)?)$"
    RESULT = r"^(die )?(faces?|sides?|pips|augen(zahl)?|values?|results?|outcomes?|score|rolled)$"
    NUMBERING = r"^(#|no\.?|nr\.?|id|index|row|trial|attempt)$|(#| no\.?| nr\.?| number)$"
    THROW = r"^(throw|toss|turn|trial|attempt|wurf|(roll|throw) ?(#|no\.?|number))$"
    CALENDAR = r"^(date|day|week|month|year|time|hour|minute|timestamp)\b"
    LABEL = r"^(die|dice|group|name|student|sides|session)[ _]?(name|id)?$"
    DERIVED = r"%|percent|cumul|relative|theor|expect|differ|^ways$|^out of$"

    def fits(self, heading: str) -> bool:
        return bool(re.search(self.value, heading.casefold()))


def as_face(cell: str, sides: int) -> int | None:
    number = whole_number(cell)
    if number == 0 and sides in (10, 100):
        return sides
    return number if number is not None and 1 <= number <= sides else None


@dataclass(frozen=True)
class LogColumn:
    place: int
    heading: str
    #: Its heading if that is unique, or else its number.
    name: str
    cells: list[str]
    sides: int

    def says(self, *kinds: Heading) -> bool:
        return any(kind.fits(self.heading) for kind in kinds)

    @cached_property
    def numbers(self) -> list[int]:
        return [number for number in map(whole_number, self.cells) if number is not None]

    @property
    def is_numeric(self) -> bool:
        return 2 * sum(bool(_NUMBER_LIKE.fullmatch(cell)) for cell in self.cells) > len(self.cells)

    @cached_property
    def strays(self) -> int:
        """How many cells are not faces of the die."""
        return sum(as_face(cell, self.sides) is None for cell in self.cells)

    @property
    def lists_faces(self) -> bool:
        """Whether it could be the side of a tally: each face at most once."""
        distinct = len(set(self.numbers)) == len(self.numbers) <= self.sides + 1
        return distinct and self.strays <= 2 and self.strays < len(self.cells)

    @cached_property
    def _steps(self) -> list[int]:
        return [after - before for before, after in pairwise(self.numbers)]

    @property
    def counts_up(self) -> bool:
        steps = self._steps
        if len(steps) < 7:
            even = len(steps) > 2 and len(set(steps)) == 1 and steps[0] > 0
            return (even or set(steps) == {1}) and self.numbers[0] in (0, 1)
        if min(steps) > 0 or max(steps) < 0:
            return True
        # Numbering may have slips, or start again with each round; a short run proves neither.
        restarts = self.numbers[1:].count(1) if 2 * steps.count(1) > len(steps) else 0
        return len(steps) >= 19 and steps.count(1) + restarts >= 0.9 * len(steps)

    @property
    def is_constant(self) -> bool:
        return len(self.cells) > 4 and max(Counter(self.cells).values()) >= 0.95 * len(self.cells)

    @property
    def is_orderly(self) -> bool:
        """Too regular for a die: constant, in order, or never a face at all."""
        in_order = len(self._steps) >= 9 and min(self._steps) >= 0
        return self.is_constant or in_order or self.counts_up or self.strays == len(self.cells) > 2

    @property
    def is_bookkeeping(self) -> bool:
        """Row numbers and dates, which are never rolls. A few faces may count up by chance."""
        by_chance = len(self.cells) < 4 and self.place > 0
        return (self.counts_up and not by_chance) or self.says(Heading.NUMBERING, Heading.CALENDAR)

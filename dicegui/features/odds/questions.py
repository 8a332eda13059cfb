"""Questions about a roll, and their exact chances."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

from dicegui.dice.conditions import MAX_VALUE
from dicegui.dice.exact import faces
from dicegui.dice.expression import Expression, plain_pools
from dicegui.errors import InputError
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, listed, whole
from dicegui.stats.parsing import parse_whole
from dicegui.stats.weighted import Ranges


def parse_total(text: str) -> int:
    """Reads one total, which may be negative."""
    return parse_whole(text, -MAX_VALUE, MAX_VALUE)


def parse_totals(text: str) -> tuple[int, ...]:
    """Reads 7, or a list such as "7, 11" or "7 or 11". 1,000 and 1 000 are one number."""
    with suppress(InputError):
        return (parse_total(text),)
    words = re.split(r"(?i)\s*(?:;|,\s|\bor\b|\band\b)\s*", text.strip(" {},"))
    if len(words) == 1:
        words = words[0].replace(",", " ").split() or [""]
    return tuple(sorted({parse_total(word) for word in words if word or len(words) == 1}))


class Ask(Enum):
    """The kinds of question. The values are their words on screen."""

    EXACTLY = "exactly"
    ABOVE = "greater than"
    BELOW = "less than"
    AT_LEAST = "at least"
    AT_MOST = "at most"
    BETWEEN = "between"
    SHOWING = "a face shows on at least"
    DOUBLES = "two or more dice are alike"
    ALL_ALIKE = "all the dice are alike"
    ALL_DIFFERENT = "all the dice are different"
    YES = "the answer is yes"

    @property
    def about_faces(self) -> bool:
        """Whether it asks what the dice show, and not what they add up to."""
        return self in (Ask.SHOWING, Ask.DOUBLES, Ask.ALL_ALIKE, Ask.ALL_DIFFERENT)

    @property
    def numbers(self) -> int:
        """How many fields complete the question."""
        if self in (Ask.BETWEEN, Ask.SHOWING):
            return 2
        return 0 if self.about_faces or self is Ask.YES else 1


@dataclass(frozen=True)
class Question:
    """A kind of question, with the numbers that complete it."""

    ask: Ask
    #: The totals, the two ends of a range, or the number of dice and their face.
    numbers: tuple[int, ...] = ()
    #: Where the results are words, the one that is asked for.
    word: str = ""

    def __str__(self) -> str:
        if self.word:
            return f"the result is {self.word}"
        if self.ask is Ask.SHOWING:
            dice, face = self.numbers
            return f"at least {counted(dice, 'die shows', 'dice show')} {face}"
        if self.ask is Ask.BETWEEN:
            return "the total is from {:,} to {:,}".format(*sorted(self.numbers))
        if not self.numbers:
            return str(self.ask.value)
        if len(self.numbers) > 1:
            return f"the total is {listed(map(whole, self.numbers), 'or')}"
        return f"the total is {self.ask.value} {self.numbers[0]:,}"

    @property
    def favorable(self) -> Ranges:
        """The outcomes of its `subject` that it asks for."""
        if not self.numbers:
            return [(1, 1)]
        first = self.numbers[0]
        ranges: dict[Ask, Ranges] = {
            Ask.ABOVE: [(first + 1, math.inf)],
            Ask.BELOW: [(-math.inf, first - 1)],
            Ask.AT_LEAST: [(first, math.inf)],
            Ask.SHOWING: [(first, math.inf)],
            Ask.AT_MOST: [(-math.inf, first)],
            Ask.BETWEEN: [(min(self.numbers), max(self.numbers))],
        }
        return ranges.get(self.ask, [(total, total) for total in self.numbers])

    def favors(self, outcome: int) -> bool:
        """Whether this outcome of its `subject` is one that it asks for."""
        return any(low <= outcome <= high for low, high in self.favorable)

    def holds(self, shown: Sequence[int], total: int) -> bool:
        """Whether the answer is yes for one roll, given its faces and its total."""
        match self.ask:
            case Ask.SHOWING:
                return self.favors(shown.count(self.numbers[1]))
            case Ask.DOUBLES:
                return len(set(shown)) < len(shown)
            case Ask.ALL_ALIKE:
                return len(set(shown)) == 1
            case Ask.ALL_DIFFERENT:
                return len(set(shown)) == len(shown)
        return self.favors(total)

    def subject(self, expression: Expression, odds: Distribution) -> Distribution:
        """What it is about: the totals, how many dice show a face, or 1 for yes and 0 for no."""
        if not self.ask.about_faces:
            return odds
        dice: faces.Dice = Counter()
        for pool in plain_pools(expression):
            dice[pool.die] += pool.count
        if not dice:
            raise InputError("Questions about faces need plain dice, such as 3d6 or d6+d8.")
        if self.ask is Ask.SHOWING:
            return faces.dice_showing(dice, self.numbers[1])
        ways = faces.all_alike(dice) if self.ask is Ask.ALL_ALIKE else faces.all_different(dice)
        others = faces.outcomes(dice) - ways
        return Distribution.of_ways(
            {1: others, 0: ways} if self.ask is Ask.DOUBLES else {1: ways, 0: others}
        )

"""Questions about a roll, and their exact chances."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from flint import fmpz_poly

from dicegui.dice.die import FUDGE_FACES
from dicegui.dice.expression import Expression, as_plain_sum, plain_dice
from dicegui.dice.limits import MAX_VALUE
from dicegui.dice.polynomials import power, times
from dicegui.errors import InputError
from dicegui.stats.chance import Chance
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted
from dicegui.stats.parsing import parse_whole

MAX_GRID_SIDES = 100


def parse_total(text: str) -> int:
    return parse_whole(text, -MAX_VALUE, MAX_VALUE)


class Ask(Enum):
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

    @property
    def about_faces(self) -> bool:
        return self in (Ask.SHOWING, Ask.DOUBLES, Ask.ALL_ALIKE, Ask.ALL_DIFFERENT)

    @property
    def numbers(self) -> int:
        """How many numbers complete the question."""
        if self in (Ask.BETWEEN, Ask.SHOWING):
            return 2
        return 0 if self.about_faces else 1


@dataclass(frozen=True)
class Question:
    ask: Ask
    #: The target, the two ends of a range, or the number of dice and their face.
    numbers: tuple[int, ...] = ()

    def __str__(self) -> str:
        if self.ask is Ask.SHOWING:
            dice, face = self.numbers
            return f"at least {counted(dice, 'die shows', 'dice show')} {face}"
        if self.ask is Ask.BETWEEN:
            return "the total is from {:,} to {:,}".format(*sorted(self.numbers))
        if self.ask.about_faces:
            return str(self.ask.value)
        return f"the total is {self.ask.value} {self.numbers[0]:,}"

    @property
    def totals(self) -> tuple[float, float]:
        """The lowest and highest favorable total. A question about faces favors none."""
        if self.ask.about_faces:
            return math.inf, -math.inf
        low, high = min(self.numbers), max(self.numbers)
        return {
            Ask.ABOVE: (low + 1, math.inf),
            Ask.BELOW: (-math.inf, high - 1),
            Ask.AT_LEAST: (low, math.inf),
            Ask.AT_MOST: (-math.inf, high),
        }.get(self.ask, (low, high))

    def holds(self, faces: Sequence[int], total: int) -> bool:
        match self.ask:
            case Ask.SHOWING:
                return faces.count(self.numbers[1]) >= self.numbers[0]
            case Ask.DOUBLES:
                return len(set(faces)) < len(faces)
            case Ask.ALL_ALIKE:
                return len(set(faces)) == 1
            case Ask.ALL_DIFFERENT:
                return len(set(faces)) == len(faces)
        low, high = self.totals
        return low <= total <= high

    def chance(self, expression: Expression, odds: Distribution) -> Chance:
        if not self.ask.about_faces:
            return Chance(odds.between(*self.totals), odds.total)
        dice = plain_dice(expression)
        if not dice:
            raise InputError("Questions about faces need plain dice, such as 3d6 or d6+d8.")
        if self.ask is Ask.SHOWING:
            favorable = _showing(dice, *self.numbers)
        elif self.ask is Ask.ALL_ALIKE:
            favorable = min(die.stop for die in dice) - max(die.start for die in dice)
        else:
            different = _all_different(dice)
            favorable = different if self.ask is Ask.ALL_DIFFERENT else odds.total - different
        return Chance(favorable, odds.total)


def _showing(dice: list[range], at_least: int, face: int) -> int:
    by_hits = fmpz_poly([1])
    for faces, count in Counter(dice).items():
        hit = int(face in faces)
        by_hits = times(by_hits, power(fmpz_poly([len(faces) - hit, hit]), count))
    return sum(map(int, by_hits.coeffs()[max(at_least, 0) :]))


def _all_different(dice: list[range]) -> int:
    fudge = dice.count(FUDGE_FACES)
    sides = sorted(len(faces) for faces in dice if faces != FUDGE_FACES)

    def numbered(taken: int) -> int:
        # Smallest die first: each larger one has all the faces already used.
        return math.prod(max(size - used, 0) for used, size in enumerate(sides, taken))

    # Fudge dice share only the face 1 with numbered dice, and at most one of them shows it.
    with_one = fudge * math.perm(2, fudge - 1) * numbered(1) if fudge else 0
    return math.perm(2, fudge) * numbered(0) + with_one


def outcome_grid(expression: Expression) -> tuple[range, range, list[list[int]]] | None:
    """For two plain dice: the faces of each, and the total of every pair."""
    plain, dice = as_plain_sum(expression), plain_dice(expression)
    if plain is None or len(dice) != 2 or max(map(len, dice)) > MAX_GRID_SIDES:
        return None
    terms, modifier = plain
    down, across = terms[0][0], terms[-1][0]
    return dice[0], dice[1], [[down * a + across * b + modifier for b in dice[1]] for a in dice[0]]

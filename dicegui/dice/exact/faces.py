"""Exact odds for questions about which faces show, in a sum of plain dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise, product
from operator import mul

from dicegui.dice.die import Die
from dicegui.dice.exact.budget import budget, pair_seconds, spend
from dicegui.dice.exact.combining import summed
from dicegui.dice.scores import Alike, Different, Score
from dicegui.stats.distribution import Distribution

#: How many of each die there are.
Dice = Counter[Die]


def outcomes(dice: Dice) -> int:
    """How many equally likely ways the dice can fall."""
    return math.prod(die.sides**count for die, count in dice.items())


def _weight(die: Die, face: int) -> int:
    return sum(run.weight for run in die.runs if run.low <= face <= run.high)


def _stretches(dice: Dice) -> list[tuple[int, list[int]]]:
    """Neighbouring faces that every die treats alike: how many, and their weight on each die."""
    edges = sorted({edge for die in dice for run in die.runs for edge in (run.low, run.high + 1)})
    return [(stop - low, [_weight(die, low) for die in dice]) for low, stop in pairwise(edges)]


def dice_showing(dice: Dice, face: int) -> Distribution:
    """The odds of how many of the dice show this face."""
    hits = [(_weight(die, face), die.sides, count) for die, count in dice.items()]
    with budget():
        return summed([(Distribution.of_ways({0: n - w, 1: w}), count) for w, n, count in hits])


def all_alike(dice: Dice) -> int:
    """In how many outcomes every die shows the same face."""
    counts = list(dice.values())
    return sum(
        length * math.prod(map(pow, weights, counts, strict=True))
        for length, weights in _stretches(dice)
    )


def all_different(dice: Dice) -> int:
    """In how many outcomes no two dice show the same face."""
    if all(die.numbered for die in dice):
        # Smallest die first: each larger one has all the faces already used.
        sides = sorted(die.sides for die in dice.elements())
        return math.prod(max(size - used, 0) for used, size in enumerate(sides))
    # Stretch by stretch, some of the dice that are still unplaced take different faces of it.
    ways = {tuple(dice.values()): 1}
    with budget():
        for length, weights in _stretches(dice):
            after: defaultdict[tuple[int, ...], int] = defaultdict(int)
            for left, so_far in ways.items():
                options = [
                    range(min(n, length * w) + 1) for n, w in zip(left, weights, strict=True)
                ]
                spend(math.prod(map(len, options)) * (5e-6 + sum(left) * 2e-7))
                for placed in product(*options):
                    choices = math.prod(map(math.comb, left, placed, strict=True)) * math.prod(
                        map(pow, weights, placed, strict=True)
                    )
                    rest = tuple(n - used for n, used in zip(left, placed, strict=True))
                    after[rest] += so_far * choices * math.perm(length, sum(placed))
            ways = {left: count for left, count in after.items() if count}
    return ways.get((0,) * len(dice), 0)


def _different_faces(dice: int, sides: int) -> dict[int, int]:
    """Each further die shows a face that has come up already, or a new one."""
    spend(pair_seconds(dice, dice * math.log2(sides)) * min(dice, sides))
    ways = [1]
    for _ in range(dice):
        steps = enumerate(pairwise([0, *ways, 0][: sides + 2]))
        ways = [fewer * (sides - seen + 1) + same * seen for seen, (fewer, same) in steps]
        spend(0)
    return dict(enumerate(ways))


def _largest_sets(dice: int, sides: int) -> dict[int, int]:
    """Counts the rolls with no set above each size, by Miller's recurrence for a series' power."""
    spend(pair_seconds(dice**2, dice * math.log2(sides)) * dice / 2)
    terms = [
        [((sides + 1) * k - n) * math.comb(n, k) for k in range(1, n + 1)] for n in range(dice + 1)
    ]
    within = [0]
    for most in range(1, dice + 1):
        ways = [sides**n for n in range(most + 1)]
        for n in range(most + 1, dice + 1):
            ways.append(sum(map(mul, terms[n][:most], reversed(ways), strict=False)) // n)
        within.append(ways[dice])
        spend(0)
    return {size: more - fewer for size, (fewer, more) in enumerate(pairwise(within), 1)}


#: Where all faces are equally likely, these are far quicker than going through them.
ON_FAIR_DICE: dict[Score, Callable[[int, int], dict[int, int]]] = {
    Alike(): _largest_sets,
    Different(): _different_faces,
}

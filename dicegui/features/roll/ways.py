"""The ways in which a few plain dice make a total."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import prod

from dicegui.dice.expression import Constant, Expression, plain_pools, signed_terms
from dicegui.dice.pool import Pool
from dicegui.dice.shown import ShownDie

_MOST_OUTCOMES = 10_000


@lru_cache(maxsize=4)
def ways_to(expression: Expression, total: int) -> list[tuple[list[ShownDie], int]]:
    """Each way, with how many orders it stands for. Two dice show every order; more are grouped."""
    pools, terms = plain_pools(expression), signed_terms(expression)
    if (
        not pools
        or sum(p.count for p in pools) > 5
        or prod(p.die.sides**p.count for p in pools) > _MOST_OUTCOMES
    ):
        return []
    dice = [(sign, t.die) for sign, t in terms if isinstance(t, Pool) for _ in range(t.count)]
    needed = total - sum(term.value for _, term in terms if isinstance(term, Constant))
    kinds = [dice.index(each) for each in dice]
    ways: Counter[tuple[int, ...]] = Counter()
    for faces in product(*(die.all_sides.tolist() for _, die in dice)):
        if sum(sign * face for (sign, _), face in zip(dice, faces, strict=True)) == needed:
            grouped = tuple(face for _, face in sorted(zip(kinds, faces, strict=True)))
            ways[faces if len(dice) <= 2 else grouped] += 1
    return [
        (
            [
                ShownDie(die, (face,), subtracted=sign < 0)
                for (sign, die), face in zip(dice, faces, strict=True)
            ],
            orders,
        )
        for faces, orders in ways.items()
    ]

"""Builds the forms that use a roll's single dice: patterns, looks at a name, and wins."""

from dataclasses import replace

from dicegui.dice import building
from dicegui.dice.conditions import ANY_VALUE
from dicegui.dice.expression import (
    Constant,
    Definition,
    Expression,
    Hand,
    Look,
    Name,
    Operation,
    Wins,
)
from dicegui.dice.operators import AND, COMPARISONS
from dicegui.dice.scores import TOTAL, Keep, Score, Successes, in_turn

#: Dice that have yet to be scored: a hand, or some of the dice of a name.
Dice = Hand | Look


def rescored(dice: Dice, keep: Keep | None, score: Score) -> Expression:
    """Some of those dice, under a score."""
    changed = replace(dice, keep=in_turn(dice.keep, keep), score=score)
    is_bare = isinstance(changed, Look) and changed == Look(changed.name)
    return Name(changed.name) if is_bare and isinstance(changed, Look) else changed


def wins(first: Dice, second: Dice, pairs: int, is_fixed: bool, label: str) -> Wins:
    """Compares up to so many pairs. `is_fixed` says that there are always that many."""
    # No typed name starts with a digit.
    sides = first, second
    looks = [s if isinstance(s, Look) else Look(f"{n}{label}") for n, s in enumerate(sides)]
    tests = []
    for rank in range(pairs):
        die = Keep("dh", rank, Keep("kh", 1))
        test: Expression = Operation(
            COMPARISONS[">"], tuple(rescored(s, die, TOTAL) for s in looks)
        )
        if not is_fixed:
            test = Operation(AND, (*(rescored(s, die, Successes(ANY_VALUE)) for s in looks), test))
        tests.append((1, test))
    worked = building.add([*tests, (1, Constant(0))])
    for side, look in zip(sides[::-1], looks[::-1], strict=True):
        worked = worked if isinstance(side, Look) else Definition(look.name, side, worked)
    shown = rescored(first, None, TOTAL), rescored(second, None, TOTAL)
    return Wins(shown, (looks[0].name, looks[1].name), worked)

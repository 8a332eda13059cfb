"""The dice of one roll, as a person sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from dicegui.dice.die import Die
from dicegui.dice.expression import Expression, Hand, Varied, kinds_of, pools, with_each_part
from dicegui.dice.pool import Pool
from dicegui.dice.scores import Scoring

#: More dice than this are not traced, though the total counts them.
MOST_SHOWN = 24


@dataclass(frozen=True)
class ShownDie:
    """One die of a roll: what it showed, and how that was counted."""

    die: Die
    #: The face that stood, then any extra faces from exploding. Empty before the first roll.
    faces: tuple[int, ...]
    #: The first face, if it was thrown away by a reroll.
    rerolled_from: int | None = None
    dropped: bool = False
    #: Set where the pool counts matches instead of adding.
    success: bool | None = None
    subtracted: bool = False
    exploded: bool = False
    #: 1 for the dice of the second side of a contest, which have another colour.
    side: int = 0
    #: The name of its hand, if that is scored by its dice; and whether it only says how many.
    hand: str = ""
    is_count: bool = False

    @property
    def value(self) -> int:
        """What it counts as: its faces added up, then clamped."""
        return self.die.clamp(sum(self.faces))

    def __str__(self) -> str:
        text = "+".join(map(self.die.face_text, self.faces)) or "not rolled yet"
        if self.rerolled_from is not None:
            text += f" rerolled from {self.rerolled_from}"
        if self.faces and self.value != sum(self.faces):
            text += f" counts as {self.value}"
        marks = {
            "of the second side": self.side,
            "dropped": self.dropped,
            "counted": self.success,
            "subtracted": self.subtracted,
        }
        return " ".join([text, *(word for word, applies in marks.items() if applies)])


def picked_out(dice: list[ShownDie], hands: list[Hand], name: str) -> list[ShownDie]:
    """The dice of a hand, ticked by the first of its scores that ticks any."""
    kinds = kinds_of(hands[0], 1)
    if len(dice) > MOST_SHOWN or not all(
        isinstance(k, Pool) and k == Pool(1, k.die) for k, _ in kinds
    ):
        return dice  # only where all are shown, and each is one value
    own = [at for at, die in enumerate(dice) if not die.is_count]
    marked = [replace(die, hand=name) if at in own else die for at, die in enumerate(dice)]
    for hand in hands:
        dropped = Scoring(len(own), hand.keep).dropped_dice(
            np.array([dice[at].value for at in own])
        )
        kept = [at for index, at in enumerate(own) if index not in dropped]
        if picks := hand.score.picks([dice[at].value for at in kept]):
            for at, is_picked in zip(kept, picks, strict=True):
                marked[at] = replace(marked[at], success=is_picked)
            break
    return marked


def paired_off(dice: list[ShownDie], first: str, second: str) -> list[ShownDie]:
    """Two named hands as pairs from the highest down, with the winner of each pair ticked."""
    sides = [
        sorted((d for d in dice if d.hand == name and not d.dropped), key=lambda d: -d.value)
        for name in (first, second)
    ]
    pairs, spare = [], min(map(len, sides))
    for mine, theirs in zip(*sides, strict=False):
        wins = mine.value > theirs.value
        pairs += [replace(mine, success=wins), replace(theirs, success=not wins)]
    unpaired = [replace(die, dropped=True) for side in sides for die in side[spare:]]
    others = [die for die in dice if die.hand not in (first, second) or die.dropped]
    return [replace(d, side=1) if d.hand == second else d for d in pairs + unpaired + others]


def unrolled_dice(expression: Expression) -> list[ShownDie]:
    """The dice with no faces yet, up to one more than can be shown."""
    dice = (
        ShownDie(pool.die, ()) for pool in pools(_one_case(expression)) for _ in range(pool.count)
    )
    return list(islice(dice, MOST_SHOWN + 1))


def _one_case(expression: Expression) -> Expression:
    if isinstance(expression, Varied):
        expression = replace(expression, cases=expression.cases[:1])
    return with_each_part(expression, _one_case)


def dice_text(dice: Sequence[ShownDie]) -> str:
    """The dice of a roll in words, for a terminal or a screen reader."""
    text = ", ".join(map(str, dice[:MOST_SHOWN])) or "no dice"
    return f"{text} and more" if len(dice) > MOST_SHOWN else text


def faces_text(dice: Sequence[ShownDie]) -> str:
    """The dice of a roll as bare numbers. A die that does not count is in brackets."""

    def brief(die: ShownDie) -> str:
        text = (
            f"−{die.value}" if die.subtracted and die.value >= 0 else die.die.face_text(die.value)
        )
        return f"({text})" if die.dropped else text

    return " ".join([*map(brief, dice[:MOST_SHOWN]), *("…" for _ in dice[MOST_SHOWN:])])

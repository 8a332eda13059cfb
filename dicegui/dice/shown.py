"""The dice of one roll, as a person sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from dicegui.dice.die import Die
from dicegui.dice.expression import Expression, Varied, pools, with_each_part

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

    @property
    def value(self) -> int:
        """What it counts as: its faces added up, then clamped."""
        return self.die.clamp(sum(self.faces))

    def __str__(self) -> str:
        text = "+".join(map(str, self.faces)) or "not rolled yet"
        if self.rerolled_from is not None:
            text += f" rerolled from {self.rerolled_from}"
        if self.faces and self.value != sum(self.faces):
            text += f" counts as {self.value}"
        marks = {"dropped": self.dropped, "counted": self.success, "subtracted": self.subtracted}
        return " ".join([text, *(word for word, applies in marks.items() if applies)])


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
        text = f"−{die.value}" if die.subtracted and die.value >= 0 else str(die.value)
        return f"({text})" if die.dropped else text

    return " ".join([*map(brief, dice[:MOST_SHOWN]), *("…" for _ in dice[MOST_SHOWN:])])

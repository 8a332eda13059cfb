"""Reads the forms that use a roll's single dice: patterns, looks at a name, and wins."""

import re
from collections.abc import Callable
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
    Repeat,
    Wins,
    count_of,
    free_names,
    is_operation,
    looks_like_pool,
    parts_of,
    pools,
)
from dicegui.dice.limits import size_of
from dicegui.dice.notation.modifier_numbers import DiceScanner
from dicegui.dice.notation.modifiers import read_keep, read_score, single_bang_refusal
from dicegui.dice.notation.scanner import Fix, NotationError
from dicegui.dice.notation.slips import stray
from dicegui.dice.notation.word_rules import WordRules
from dicegui.dice.operators import ADD, AND, COMPARISONS
from dicegui.dice.pool import Pool
from dicegui.dice.scores import PATTERNS, TOTAL, Keep, Score, Scoring, Successes, in_turn

#: Dice that have yet to be scored: a hand, or some of the dice of a name.
Dice = Hand | Look


_MOST_PAIRS = 100
#: What may follow a name and make it stand for its dice.
LOOK = r"(k[hl]?|d[hl]|cs)(?![^\W\d])"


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


class HandReader:
    """Knows which values and names have single dice, and reads the forms that use those."""

    def __init__(
        self, scanner: DiceScanner, definitions: dict[str, Expression], words: WordRules
    ) -> None:
        self._scanner, self._definitions, self._words = scanner, definitions, words
        self._unsimplified: tuple[Expression, Hand, int] | None = None
        #: For each name in scope: its dice, or why it has none to use.
        self._dice: dict[str, Dice | NotationError] = {}

    def note_dice(self, value: Expression, hand: Hand) -> None:
        """The value that has just been read is this hand simplified, as 6d6 is of three 2d6."""
        self._unsimplified = value, hand, self._scanner.end

    def define(self, name: str, value: Expression, start: int) -> Expression:
        """Notes the dice of a name, and returns them if it has any, or else its value."""
        self._dice[name] = dice = self._dice_of(value, start)
        return dice if isinstance(dice, Hand) else value

    def forget_dice(self, name: str, refusal: NotationError) -> None:
        """From here on, the name is only a number."""
        self._dice[name] = refusal

    def _dice_of(self, value: Expression, start: int) -> Dice | NotationError:
        """The single dice of a value that has just been read, or the refusal to use it so."""
        scanner, written = self._scanner, self._scanner.text[start : self._scanner.end]
        if self._unsimplified:
            simple, hand, end = self._unsimplified
            value = (
                hand
                if simple is value and set(scanner.tidied(end, scanner.end)) <= {")"}
                else value
            )
        if type(value) is Name:
            dice = self._dice[value.name]
            return Look(value.name) if isinstance(dice, Hand) else dice
        each = value.body if isinstance(value, Repeat) and looks_like_pool(value) else value
        if not (isinstance(value, Dice) and isinstance(each, Dice) and each.score == TOTAL):
            fixes = []
            if is_operation(value, ADD) and all(isinstance(p, Pool) for p in parts_of(value)):
                dice_text = ",".join(
                    str(replace(p, count=1)) for p in pools(value) for _ in range(p.count)
                )
                fixes = [
                    Fix(scanner.edited(start, scanner.end, f"{{{dice_text}}}"), "use each die")
                ]
            message = f"“{written}” is a number, and not dice such as 5d6 or {{d6,d8}}."
            return scanner.refuse(message, *fixes, since=start)
        bang = re.search("(?<!!)!(?!!)[^!]*$", written)
        if bang and isinstance(each, Pool) and each.die.explode and "repeat" not in written.lower():
            return single_bang_refusal(scanner, start + bang.start())
        return value

    def _needed(self, value: Expression, start: int) -> Dice:
        if isinstance(dice := self._dice_of(value, start), NotationError):
            raise dice
        return dice

    def _most_dice(self, dice: Dice) -> tuple[int, bool]:
        """How many of them can count, and whether it is always so many."""
        if isinstance(dice, Look):
            named = self._dice[dice.name]
            return self._most_dice(dice.at(named)) if isinstance(named, Hand) else (0, True)
        low, high = size_of(self.in_scope(count_of(dice)))[:2]
        return Scoring(max(high, 0), dice.keep).kept, low == high

    def in_scope(self, part: Expression) -> Expression:
        """The part, inside the definitions that it needs."""
        for name, value in reversed(self._definitions.items()):
            part = Definition(name, value, part) if name in free_names(part) else part
        return part

    def read_look(self, name: Expression, start: int) -> Expression:
        """Reads the keeps and the count that follow a name."""
        scanner, dice = self._scanner, self._needed(name, start)
        most, is_fixed = self._most_dice(dice)
        count = Constant(most) if is_fixed else name
        return scanner.varied(
            f"{name} ", lambda: rescored(dice, read_keep(scanner, count), self.read_score(dice))
        )

    def read_score(self, each: Expression) -> Score:
        """Reads any count of successes among values of this kind."""
        return read_score(self._scanner, of_words=bool(self._words.of(each)))

    def read_function(
        self, name: str, start: int, read_value: Callable[[], Expression]
    ) -> Expression:
        """A pattern, or wins."""
        scanner, hands = self._scanner, list[Dice]()
        while scanner.take("," if hands else r"\("):
            begins, value = scanner.position, read_value()
            hands.append(self._needed(value, begins))
        if not scanner.take(r"\)"):
            raise stray(scanner)
        if name in PATTERNS and len(hands) == 1:
            return rescored(hands[0], None, PATTERNS[name])
        if name in PATTERNS or len(hands) != 2:
            example = (
                f"one pool, as in {name}(5d6)"
                if name in PATTERNS
                else "two pools, as in wins(3d6, 2d6)"
            )
            raise scanner.refuse(f"“{name}” takes {example}.", since=start)
        (mine, is_fixed), (theirs, is_also_fixed) = map(self._most_dice, hands)
        if not 0 < min(mine, theirs) <= _MOST_PAIRS:
            raise scanner.refuse(f"“wins” pairs off from 1 to {_MOST_PAIRS} dice.", since=start)
        if any(map(self._words.of, hands)):
            raise scanner.refuse("Words have no order, and “wins” needs one.", since=start)
        label = "{},{}".format(*hands)
        return wins(hands[0], hands[1], min(mine, theirs), is_fixed and is_also_fixed, label)

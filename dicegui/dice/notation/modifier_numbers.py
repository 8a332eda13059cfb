"""Reads the number of a modifier, which may be a name or a bracket, and so may be rolled."""

import re
from collections.abc import Callable
from typing import NamedTuple

from dicegui.dice.expression import Constant, Expression, Name, Varied, Word, pools
from dicegui.dice.notation.scanner import WORD, NotationError, Scanner
from dicegui.dice.pool import BARE_WORD

#: Dice are read again for each value of a rolled number. Large dice count as several.
MOST_CASES = 400
_SIDES_PER_CASE = 500
_LONGEST_WORD = 40
_MODIFIERS = re.compile(r"((r[ro]?|min|max|[kd][hl]?|cs)[0-9]*)+")


class Operand(NamedTuple):
    """A name or a bracket: what it stands for, and every value that it can take."""

    number: Expression
    values: list[int]


class _UnsettledError(Exception):
    """A rolled number has come up, and no value has been chosen for it yet."""


class DiceScanner(Scanner):
    """A scanner that knows the names in scope, and reads a modifier's number."""

    def __init__(self, text: str, read_operand: Callable[[], Operand]) -> None:
        super().__init__(text)
        #: What each name in scope stands for: itself, or a number.
        self.names: dict[str, Expression] = {}
        #: Where the last modifier that could have had a condition, and had none, ended.
        self.bare_end = -1
        #: Whether the last number that was taken is one value of a rolled number.
        self.rolled = False
        self._read_operand = read_operand
        #: By where each begins: the operand, and where it ends.
        self._operands: dict[int, tuple[Operand, int]] = {}
        self._chosen: dict[object, int] = {}
        self._cases_left = MOST_CASES
        self.words: dict[str, Word] = {}

    def take_text(self, bare: bool = False) -> Word | None:
        """Moves past a word in quotation marks, or with `bare` one without. None if none comes."""
        start = self.position
        if self.peek('"') and not self.peek('"[^"]*"'):
            raise self.refuse("This quotation mark is never closed.")
        if not (self.take('"[^"]*"') or (bare and self.take(BARE_WORD.pattern))):
            return None
        text = " ".join(self.text[start : self.end].strip('"“”„').split())
        if not 0 < len(text) <= _LONGEST_WORD or not text.isprintable():
            raise self.refuse(f"A word has from 1 to {_LONGEST_WORD} characters.", since=start)
        return self.words.setdefault(text.casefold(), Word(len(self.words), text))

    def at_operand(self, after_sign: bool) -> bool:
        """Whether a bracket or a name comes next. A name such as k or cs needs a sign before it."""
        word = self.peek(WORD)
        is_name = word in self.names and (after_sign or not _MODIFIERS.fullmatch(word))
        return is_name or bool(self.peek(r"\("))

    def take_modifier_number(self, signed: bool = False) -> int | None:
        """Moves past a number, a name or a bracket, and returns its value. None if none comes."""
        self.rolled, start = False, self.position
        if not self.at_operand(signed):
            return self.take_number(signed)
        if start not in self._operands:
            self._operands[start] = self._read_operand(), self.end
        operand, end = self._operands[start]
        self.move_to(end)
        self.rolled = not isinstance(operand.number, Constant)
        if not self.rolled:
            return operand.values[0]
        key = operand.number if isinstance(operand.number, Name) else start
        if key not in self._chosen:
            raise _UnsettledError(key, operand)
        return self._chosen[key]

    def varied(self, opening: str, read: Callable[[], Expression]) -> Expression:
        """Calls `read` for each value of any rolled number. `opening` prints what came before."""
        outer, self._chosen, start = self._chosen, {}, self.end
        try:
            return self._cases(opening, start, read)
        finally:
            self._chosen = outer

    def _cases(self, opening: str, start: int, read: Callable[[], Expression]) -> Expression:
        self.move_to(start)
        try:
            dice = read()
        except _UnsettledError as unsettled:
            key, (number, values) = unsettled.args
        else:
            if self._chosen:
                self._cases_left -= 1 + sum(p.die.sides for p in pools(dice)) // _SIDES_PER_CASE
            if self._cases_left < 0:
                raise self.refuse("That makes too many different dice.", since=start)
            return dice
        cases = []
        for value in values:
            self._chosen[key] = value
            try:
                cases.append(self._cases(opening, start, read))
            except NotationError as error:
                if self._cases_left >= 0:
                    error.args, error.fixes = (f"{number} can be {value}. {error.args[0]}",), []
                raise
        del self._chosen[key]
        return Varied(number, tuple(values), tuple(cases), self._printed(opening, start))

    def _printed(self, text: str, start: int) -> str:
        for position, (operand, end) in sorted(self._operands.items()):
            if start <= position < self.end:
                text, start = f"{text}{self.tidied(start, position)}({operand.number})", end
        text += self.tidied(start, self.end)
        # A modifier with no number would take a comparison that follows for its own.
        return text if text[-1].isdigit() or text[-1] == ")" else f"({text})"

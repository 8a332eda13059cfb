"""A roll for each value of a number, as in d20+5 >= ac for ac in 10..20."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from dicegui.dice.die import joined
from dicegui.dice.expression import Expression
from dicegui.dice.notation.grammar import NOT_A_NAME
from dicegui.dice.notation.modifiers import read_runs
from dicegui.dice.notation.parsing import parse_with
from dicegui.dice.notation.scanner import WORD, NotationError, Scanner

MAX_VALUES = 200
_CLAUSE = re.compile(rf'\bfor\s+({WORD})\s+in\b(?=[^"]*$)')


@dataclass(frozen=True)
class Sweep:
    """Notation with a name in it, and the values that the name takes."""

    text: str
    name: str
    values: tuple[int, ...]
    clause: str

    def cases(self) -> Iterator[Expression]:
        """The dice for each value. They are read only when asked for, since that can be slow."""
        # 3d6 >= n might count dice while n is a face, but not if n goes on past the faces.
        is_sure = self._reads(self.text, self.values[-1])
        for value in self.values:
            try:
                yield self._read(self.text, value, is_sure)
            except NotationError as error:
                opening = f"With {self.name} = {value}: " if value != self.values[0] else ""
                error.args = (opening + error.args[0],)
                fixes = (fix for fix in error.fixes if self._reads(fix.text, value))
                error.fixes = [
                    fix._replace(text=f"{fix.text.strip()} {self.clause}".strip()) for fix in fixes
                ]
                raise

    def _read(self, text: str, value: int, is_sure: bool = False) -> Expression:
        """Here the name is never rolled, so nd6, dn and d(n) can each mean only one thing."""
        name = self.name
        # dF is the Fate die, even where the name is f.
        sides = rf"(?i)(?<![^\W\d])({name})?d(?:(?!f\b){name}\b|\(\s*{name}\s*\))"
        text = re.sub(sides, lambda found: f"{found[1] or ''}d{value}", text)
        text = re.sub(rf"(?i)\b{name}(?=d[0-9%{{])", f"({name})", text)
        return parse_with(text, name, value, is_sure)

    def _reads(self, text: str, value: int) -> bool:
        with suppress(NotationError):
            return bool(self._read(text, value))
        return False

    def __str__(self) -> str:
        return " ".join(self.text.split())


def sweep_in(text: str) -> Sweep | None:
    """The sweep that the text ends in, or None. Its dice are not read yet."""
    scanner = Scanner(text)
    if not (clause := _CLAUSE.search(" " * scanner.position + scanner.rest)):
        return None
    scanner.move_to(clause.end())
    if NOT_A_NAME.fullmatch(clause[1]):
        raise NotationError(
            "That has a meaning already. Choose another name.", text, *clause.span(1)
        )
    if scanner.take("{"):
        runs = [range(run.low, run.high + 1) for run in joined(read_runs(scanner))]
    else:
        ends = scanner.take_number(True), scanner.take(r"\.\.|…|to"), scanner.take_number(True)
        if ends[0] is None or not ends[1] or ends[2] is None:
            raise scanner.refuse("After “in” come the values, as in 10..20 or {2,4,8}.")
        runs = [range(min(ends[0], ends[2]), max(ends[0], ends[2]) + 1)]
    if scanner.rest:
        raise scanner.refuse("“for” comes once, and last in the text.")
    if sum(run.stop - run.start for run in runs) > MAX_VALUES:
        raise scanner.refuse(f"Use at most {MAX_VALUES} values.", since=clause.start())
    values = tuple(value for run in runs for value in run)
    return Sweep(text[: clause.start()], clause[1], values, text[clause.start() :])

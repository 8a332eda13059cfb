"""Refuses notation that can be read, but often means something else to the person who typed it."""

import re
from typing import NamedTuple

from dicegui.dice.expression import Constant, Expression, Operation, Repeat, looks_like_pool
from dicegui.dice.notation.scanner import COMPARISON, WORD, Fix, NotationError, Scanner
from dicegui.dice.operators import COMPARISONS, OR, Binding, Operator
from dicegui.dice.pool import Pool
from dicegui.dice.scores import TOTAL

_BARE_NUMBER = re.compile(r"[-+(]*[0-9]+\)*")


class Written(NamedTuple):
    """A part of an expression, and where it stands in the text."""

    value: Expression
    start: int
    end: int


def check_comparison(scanner: Scanner, left: Written, symbol: str, right: Expression) -> None:
    """Elsewhere 5d10>=8 counts dice. That is in doubt only if many are added and 8 is a face."""
    value, written = left.value, scanner.text[left.start : left.end]
    pool = value.body if isinstance(value, Repeat) else value
    if (
        isinstance(pool, Pool)
        and pool.score == TOTAL
        and (pool is not value or pool.scoring.kept >= 3)
        and (looks_like_pool(value) or written[0] == "(")
        and re.fullmatch(r"(?i)([0-9]+|\(.*\))\s*[dw][^+*()]*", written)
        and type(right) is Constant
        and any(run.low <= right.value <= run.high for run in pool.die.runs)
    ):
        raise _at_sign(
            scanner,
            left,
            f"Tools disagree on what “{symbol}” means straight after several dice.",
            Fix(
                f"{scanner.text[: left.end]}cs{scanner.text[left.end :].lstrip()}",
                "count the dice that match",
            ),
            _in_brackets(scanner, left, "compare their total"),
        )


def open_condition(scanner: Scanner, left: Written, right: Written) -> NotationError:
    """The refusal for 5d10cs>=d6, where the comparison may be the modifier's or the score's."""
    return _at_sign(
        scanner,
        left,
        "A modifier's condition is =, <, <=, > or >=, and then a number, a name or a bracket.",
        _in_brackets(scanner, right, "make that the modifier's number"),
        _in_brackets(scanner, left, "compare the result"),
    )


def check_logic(scanner: Scanner, operator: Operator, parts: list[Written], nested: bool) -> None:
    """`d20 = 19 or 20` is always true, and `2d6 = 7 or 2d6 = 11` rolls twice."""
    for part in parts:
        if isinstance(part.value, Constant) and (
            part.value.value not in (0, 1)
            or _BARE_NUMBER.fullmatch(scanner.tidied(part.start, part.end))
        ):
            message = f"Each side of “{operator.symbol}” needs a comparison of its own."
            fixes = _as_list(scanner, operator, parts)
            raise NotationError(message, scanner.text, part.start, part.end, *fixes)
    tests = [p for p in parts if isinstance(_subject(p), Pool) and scanner.text[p.start].isdigit()]
    for first in () if nested else tests:
        pool, same = _subject(first), [p for p in tests if _subject(p) == _subject(first)]
        several = isinstance(pool, Pool) and pool.count > 1 and pool.score == TOTAL
        if several and len({part.value for part in same}) > 1:
            fixes = _as_list(scanner, operator, parts) or [_named(scanner, same)]
            again = Fix(_with_each(scanner, same, "({})"), "roll them again for each test")
            message = f"That can mean one roll of {pool}, or a roll for each test."
            raise NotationError(message, scanner.text, first.start, same[-1].end, *fixes, again)


def _subject(part: Written) -> Expression | None:
    """What it compares with a number, if it does that."""
    match part.value:
        case Operation(operator, (subject, Constant())) if operator.binding is Binding.COMPARISON:
            return subject
    return None


def _subject_text(scanner: Scanner, part: Written) -> str:
    """Up to the last comparison, since a modifier may have one too."""
    found = re.match(rf"(.*[^<>=\s])\s*({COMPARISON})", scanner.text[part.start : part.end])
    return found[1] if found else ""


def _as_list(scanner: Scanner, operator: Operator, parts: list[Written]) -> list[Fix]:
    """The fix with `in`, if every part is one value of the same roll."""
    subject, numbers = _subject(parts[0]), []
    for value, _, _ in parts:
        if isinstance(value, Operation) and value.operator is COMPARISONS["="]:
            value = value.parts[1] if value.parts[0] == subject else value
        numbers.append(value)
    if operator is not OR or not subject or not all(type(n) is Constant for n in numbers):
        return []
    text = f"{_subject_text(scanner, parts[0])} in {{{','.join(map(str, numbers))}}}"
    before, after = scanner.text[: parts[0].start], scanner.text[parts[-1].end :]
    return [Fix(f"{before}{text}{after}".strip(), "ask whether one roll is any of them")]


def _with_each(scanner: Scanner, parts: list[Written], pattern: str) -> str:
    text = scanner.text
    for part in reversed(parts):
        subject = _subject_text(scanner, part)
        text = text[: part.start] + pattern.format(subject) + text[part.start + len(subject) :]
    return text.strip()


def _named(scanner: Scanner, parts: list[Written]) -> Fix:
    used = re.findall(WORD, scanner.text.lower())
    name = next((each for each in "atx" if each not in used), "total")
    text = f"{name} = {_subject_text(scanner, parts[0])}; {_with_each(scanner, parts, name)}"
    return Fix(text, "test one roll")


def _in_brackets(scanner: Scanner, part: Written, purpose: str) -> Fix:
    bracketed = f"({scanner.text[part.start : part.end]})"
    return Fix(scanner.edited(part.start, part.end, bracketed), purpose)


def _at_sign(scanner: Scanner, left: Written, message: str, *fixes: Fix) -> NotationError:
    scanner.move_to(left.end)
    return scanner.refuse(message, *fixes)

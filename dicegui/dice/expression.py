"""Dice expressions. The builders put equal dice into one form, whose text keys the history."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from dicegui.dice.die import Die

FunctionName = Literal["abs", "min", "max"]


@dataclass(frozen=True)
class Constant:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. The kept ones are added up, or counted if there is a success range."""

    count: int
    die: Die
    dropped: int = 0
    keep_lowest: bool = False
    success: range | None = None

    @property
    def kept(self) -> int:
        return self.count - self.dropped

    @property
    def plain(self) -> bool:
        return self.die.plain and not self.dropped and self.success is None

    def __str__(self) -> str:
        die = self.die
        text = f"{self.count if self.count > 1 else ''}d{'F' if die.fudge else die.sides}"
        for run in runs(die.reroll):
            word = "ro" if die.reroll_once else "r"
            inner = run[0] != die.faces[0] and run[-1] != die.faces[-1]
            for part in [range(face, face + 1) for face in run] if inner else [run]:
                text += word + _condition(part, die.faces)
        if die.explode:
            text += "!!" if self.dropped or self.success is not None else "!"
            if die.explode != die.faces[-1:]:
                text += _condition(die.explode, die.faces)
        if self.dropped:
            text += f"{'kl' if self.keep_lowest else 'kh'}{self.kept}"
        if self.success is not None:
            condition = _condition(self.success, die.values)
            text += "cs" + "=" * condition[0].isdigit() + condition
        return text


@dataclass(frozen=True)
class Sum:
    #: Each term has its sign, 1 or -1.
    terms: tuple[tuple[int, "Expression"], ...]
    modifier: int

    def __str__(self) -> str:
        text = ""
        for sign, term in self.terms:
            # A leading minus binds tighter than division, which rounds down.
            guarded = sign < 0 and not text and isinstance(term, Quotient)
            text += ("+" if sign > 0 else "-") + (f"({term})" if guarded else str(term))
        return text.removeprefix("+") + (f"{self.modifier:+}" if self.modifier else "")


@dataclass(frozen=True)
class Product:
    factors: tuple["Expression", ...]
    scale: int

    def __str__(self) -> str:
        parts = [f"({f})" if isinstance(f, Sum | Quotient) else str(f) for f in self.factors]
        return "*".join(parts + [str(self.scale)] * (self.scale != 1))


@dataclass(frozen=True)
class Quotient:
    dividend: "Expression"
    divisor: int

    def __str__(self) -> str:
        top = f"({self.dividend})" if isinstance(self.dividend, Sum) else str(self.dividend)
        return f"{top}/{self.divisor}"


@dataclass(frozen=True)
class Function:
    name: FunctionName
    arguments: tuple["Expression", ...]

    def __str__(self) -> str:
        return f"{self.name}({','.join(map(str, self.arguments))})"


Expression = Constant | Pool | Sum | Product | Quotient | Function


def runs(faces: Iterable[int]) -> list[range]:
    """The faces as ascending stretches of neighbours."""
    stretches: list[range] = []
    for face in sorted(faces):
        start = stretches.pop().start if stretches and stretches[-1].stop == face else face
        stretches.append(range(start, face + 1))
    return stretches


def _condition(matching: range, values: range) -> str:
    if not matching:
        return f">{values[-1]}"
    if len(matching) == 1:
        return "=" * (matching[0] < 0) + str(matching[0])
    return f">={matching[0]}" if matching[-1] == values[-1] else f"<={matching[-1]}"


def _order(part: Expression) -> tuple[int, int, str]:
    if isinstance(part, Pool):
        return 0, part.die.sides, str(part)
    return 1 + isinstance(part, Constant), 0, str(part)


def add(parts: Iterable[tuple[int, Expression]]) -> Expression:
    modifier = 0
    flat: list[tuple[int, Expression]] = []
    for sign, part in parts:
        if isinstance(part, Constant):
            modifier += sign * part.value
        elif isinstance(part, Sum):
            modifier += sign * part.modifier
            flat += [(sign * inner, term) for inner, term in part.terms]
        else:
            flat.append((sign, part))
    terms: list[tuple[int, Expression]] = []
    alike: Counter[tuple[int, Pool]] = Counter()
    for sign, term in flat:
        if isinstance(term, Product) and not term.scale:
            sign = 1
        if isinstance(term, Pool) and not term.dropped:
            alike[sign, replace(term, count=1)] += term.count
        else:
            terms.append((sign, term))
    terms += [(sign, replace(pool, count=count)) for (sign, pool), count in alike.items()]
    if not terms:
        return Constant(modifier)
    if len(terms) == 1 and terms[0][0] > 0 and not modifier:
        return terms[0][1]
    terms.sort(key=lambda term: (-term[0], _order(term[1])))
    return Sum(tuple(terms), modifier)


def multiply(*parts: Expression) -> Expression:
    scale = 1
    factors: list[Expression] = []
    for part in parts:
        if isinstance(part, Sum) and len(part.terms) == 1 and not part.modifier:
            scale, part = -scale, part.terms[0][1]
        if isinstance(part, Constant):
            scale *= part.value
        elif isinstance(part, Product):
            scale *= part.scale
            factors += part.factors
        else:
            factors.append(part)
    if not factors:
        return Constant(scale)
    alone = len(factors) == 1 and abs(scale) == 1
    size = factors[0] if alone else Product(tuple(sorted(factors, key=_order)), abs(scale))
    return add([(int(math.copysign(1, scale)), size)])


def divide(dividend: Expression, divisor: int) -> Expression:
    if isinstance(dividend, Constant):
        return Constant(dividend.value // divisor)
    return dividend if divisor == 1 else Quotient(dividend, divisor)


def call(name: FunctionName, arguments: list[Expression]) -> Expression:
    values = [part.value for part in arguments if isinstance(part, Constant)]
    if len(values) == len(arguments):
        return Constant({"abs": abs(values[0]), "min": min(values), "max": max(values)}[name])
    return Function(name, tuple(sorted(arguments, key=_order)))


def pools(expression: Expression) -> Iterator[Pool]:
    """Every pool, from left to right."""
    match expression:
        case Pool():
            yield expression
        case Sum(terms):
            for _, term in terms:
                yield from pools(term)
        case Product(parts) | Function(_, parts):
            for part in parts:
                yield from pools(part)
        case Quotient(dividend):
            yield from pools(dividend)


def as_plain_sum(expression: Expression) -> tuple[list[tuple[int, Pool]], int] | None:
    """The signed pools and the modifier, if the expression only adds up plain dice."""
    whole = expression if isinstance(expression, Sum) else Sum(((1, expression),), 0)
    plain = [(sign, term) for sign, term in whole.terms if isinstance(term, Pool) and term.plain]
    return (plain, whole.modifier) if len(plain) == len(whole.terms) else None


def plain_dice(expression: Expression) -> list[range]:
    """The faces of each die in a sum of plain dice, and nothing for any other expression."""
    plain = as_plain_sum(expression)
    return [pool.die.faces for _, pool in plain[0] for _ in range(pool.count)] if plain else []

"""The forms of a dice expression. Its printed name keys its history, and reads back as itself."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import assert_never

import numpy as np

from dicegui.dice.conditions import ANY_VALUE
from dicegui.dice.die import FaceRun, FaceRuns
from dicegui.dice.operators import (
    ADD,
    DIVIDE,
    DIVIDE_UP,
    MOD,
    MULTIPLY,
    NEGATE,
    NOT,
    Binding,
    Operator,
)
from dicegui.dice.pool import Pool, runs_text
from dicegui.dice.scores import TOTAL, Keep, Score, Scoring, Sum, in_turn
from dicegui.stats.weighted import Ints


@dataclass(frozen=True)
class Constant:
    """A whole number."""

    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Word(Constant):
    """The engines know a word by its number: 0 for the first to appear in the text, and so on."""

    text: str

    def __str__(self) -> str:
        return f'"{self.text}"'


@dataclass(frozen=True)
class Name:
    """Stands for the value that a Definition rolled."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Look(Name):
    """Another score of the dice that a name has rolled, as in p kh1 or alike(p)."""

    keep: Keep | None = None
    score: Score = TOTAL

    def at(self, hand: Hand) -> Hand:
        """The name's dice, scored in this way."""
        return replace(hand, keep=in_turn(hand.keep, self.keep), score=self.score)

    def __str__(self) -> str:
        return self.score.written(f"{self.name} {self.keep or ''}", ANY_VALUE).replace(" )", ")")


@dataclass(frozen=True)
class Operation:
    """An operator or function, applied to one part or more."""

    operator: Operator
    parts: tuple[Expression, ...]

    def apply(self, *values: Ints) -> Ints:
        """Works it out from a value for each part, or from the result so far and the next."""
        apply = self.operator.apply
        result = apply(*values) if len(self.parts) == 1 else reduce(apply, values)
        return np.asarray(result, dtype=np.int64)

    def __str__(self) -> str:
        operator, (first, *others) = self.operator, self.parts
        if operator in (ADD, NEGATE):
            return _sum_text(self.parts if operator is ADD else (self,))
        if operator is MULTIPLY:
            return "*".join(_printed(part, Binding.VALUE) for part in self.parts)
        if operator.is_unary and operator.binding is Binding.COMPARISON:
            return f"{_printed(first, Binding.SUM)} {operator.symbol}"
        if operator in (DIVIDE, DIVIDE_UP):
            # Inside ceil, a second division would leave it open which of the two rounds up.
            twice = operator is DIVIDE_UP and is_operation(first, DIVIDE, MOD)
            text = f"{_printed(first, Binding.VALUE if twice else Binding.PRODUCT)}/{others[0]}"
            return text if operator is DIVIDE else f"ceil({text})"
        if operator is NOT:
            return f"not {_printed(first, Binding.NOT)}"
        if operator.binding is Binding.VALUE:
            return f"{operator.symbol}({','.join(map(str, self.parts))})"
        if operator.binding is Binding.COMPARISON:
            left = _printed(first, Binding.SUM)
            # Straight after dice, a comparison could be taken for one of their modifiers.
            if left.endswith("!") or (looks_like_pool(first) and not _is_lone_die(first)):
                left = f"({first})"
            return f"{left}{operator.symbol}{_printed(others[0], Binding.SUM)}"
        return f" {operator.symbol} ".join(_printed(p, operator.binding + 1) for p in self.parts)


@dataclass(frozen=True)
class Member:
    """1 if the value is one of these, or else 0."""

    value: Expression
    runs: FaceRuns

    @classmethod
    def of_range(cls, value: Expression, wanted: range) -> Member:
        """The test of whether the value lies in one range."""
        return cls(value, (FaceRun(wanted.start, wanted.stop - 1),))

    def apply(self, values: Ints) -> Ints:
        """For each value, 1 if it is in the list, or else 0."""
        edges = [edge for run in self.runs for edge in (run.low, run.high + 1)]
        return np.searchsorted(edges, values, side="right") % 2

    def __str__(self) -> str:
        return f"{_printed(self.value, Binding.SUM)} in {runs_text(self.runs)}"


@dataclass(frozen=True)
class If:
    """Rolls `then` if the condition is not 0, or else `otherwise`."""

    condition: Expression
    then: Expression
    otherwise: Expression

    def __str__(self) -> str:
        condition, then = (_printed(part, Binding.OR) for part in (self.condition, self.then))
        return f"if {condition} then {then} else {_printed(self.otherwise, Binding.IF)}"


@dataclass(frozen=True)
class Definition:
    """The value is rolled once, and the body may use it by name."""

    name: str
    value: Expression
    body: Expression

    @cached_property
    def looks(self) -> dict[str, Hand]:
        """Each score that the body takes of its dice, by notation. Empty if it just adds."""
        if not isinstance(hand := self.value, Hand):
            return {}
        mine = [each for each in uses(self.body) if each.name == self.name]
        if not any(isinstance(use, Look) for use in mine):
            return {}
        return {str(use): use.at(hand) if isinstance(use, Look) else hand for use in mine}

    @property
    def heading(self) -> str:
        """Its notation up to the semicolon."""
        value = as_dice(self.value) if self.looks else _printed(self.value, Binding.IF)
        return f"{self.name} = {value}"

    def __str__(self) -> str:
        return f"{self.heading}; {self.body}"


#: In a game, and after it, this name stands for the number of turns so far.
TURNS = "turns"
Steps = tuple[tuple[str, "Expression"], ...]


@dataclass(frozen=True)
class Loop:
    """A game: each turn takes the steps in order, until the condition holds. Then the body."""

    #: Each name from before the game that a step updates, with its number or its old self.
    starts: Steps
    steps: Steps
    until: Expression
    body: Expression

    @cached_property
    def names(self) -> set[str]:
        """The names that it gives values to."""
        return {TURNS, *(name for name, _ in self.steps)}

    @cached_property
    def recorded(self) -> list[Name]:
        """What the body needs of the last turn's steps."""
        return list(dict.fromkeys(u for u in uses(self.body) if u.name in self.names - {TURNS}))

    @cached_property
    def turn(self) -> list[Definition]:
        """The steps, each as a definition whose body is all that may use it."""
        rest: Expression = Listed((self.until, *self.recorded, *(Name(n) for n, _ in self.starts)))
        steps = []
        for name, value in reversed(self.steps):
            steps.append(rest := Definition(name, value, rest))
        return steps[::-1]

    def __str__(self) -> str:
        starts = "".join(f"{n} = {v}; " for n, v in self.starts if isinstance(v, Constant))
        steps = "; ".join(step.heading for step in self.turn)
        return f"{starts}do {steps} until {_printed(self.until, Binding.IF)}; {self.body}"


@dataclass(frozen=True)
class Given:
    """Only the rolls where the condition holds. It stands last, inside any opening definitions."""

    body: Expression
    condition: Expression

    def __str__(self) -> str:
        return f"{_printed(self.body, Binding.IF)} given {_printed(self.condition, Binding.IF)}"


@dataclass(frozen=True)
class Repeat:
    """The body is rolled afresh `count` times, and the results are scored like a pool's dice."""

    count: Expression
    body: Expression
    keep: Keep | None = None
    score: Score = TOTAL

    @property
    def adds_each(self) -> bool:
        """Whether its score is the sum of what each result would score on its own."""
        return not self.keep and isinstance(self.score, Sum)

    @property
    def plain(self) -> bool:
        """Whether it only adds up the results."""
        return not self.keep and self.score == TOTAL

    def scoring(self, count: int) -> Scoring:
        """How the results are scored when the count comes to this number."""
        return Scoring(count, self.keep, self.score)

    def __str__(self) -> str:
        if looks_like_pool(self):
            return f"({self.count}){self.body}"
        return self.score.written(f"repeat({self.count},{self.body}){self.keep or ''}", ANY_VALUE)


@dataclass(frozen=True)
class Listed:
    """Different rolls that are scored like a pool's dice, as in {d6,d8,d8}kh2."""

    values: tuple[Expression, ...]
    keep: Keep | None = None
    score: Score = TOTAL

    def __str__(self) -> str:
        values = ",".join(map(str, self.values))
        return self.score.written(f"{{{values}}}{self.keep or ''}", ANY_VALUE)


@dataclass(frozen=True)
class Wins:
    """Two pools are paired off from their highest dice: how many pairs the first wins."""

    sides: tuple[Expression, Expression]
    #: The names of their dice, and the same count as a sum of comparisons.
    names: tuple[str, str]
    worked: Expression

    def __str__(self) -> str:
        return "wins({},{})".format(*map(as_dice, self.sides))


@dataclass(frozen=True)
class Varied:
    """Dice with a rolled number in a modifier, as in 5d10cs>=(d6): a case for each value."""

    number: Expression
    values: tuple[int, ...]
    cases: tuple[Expression, ...]
    text: str

    def __str__(self) -> str:
        return self.text


#: What has dice to keep and to score.
Hand = Pool | Repeat | Listed
Expression = (
    Constant | Name | Hand | Operation | Member | If | Definition | Given | Varied | Wins | Loop
)
Kinds = list[tuple[Expression, int]]


def count_of(hand: Hand) -> Expression:
    """How many values it has, before any are dropped."""
    if isinstance(hand, Repeat):
        return hand.count
    return Constant(hand.count if isinstance(hand, Pool) else len(hand.values))


def kinds_of(hand: Hand, count: int) -> Kinds:
    """What gives its values, and how many each gives, when there are so many in all."""
    if isinstance(hand, Listed):
        return list(Counter(hand.values).items())
    return [(Pool(1, hand.die) if isinstance(hand, Pool) else hand.body, count)]


def as_dice(hand: Expression) -> str:
    """Its notation where its single dice matter, so that explosions must be said to compound."""
    die = str(hand.body if isinstance(hand, Repeat) else hand)
    if looks_like_pool(hand):
        return str(hand).removesuffix(die) + (re.sub("!+", "!!", die) if explodes(hand) else die)
    return str(hand)


def is_operation(expression: Expression, *operators: Operator) -> bool:
    """Whether the outermost form is one of these operators."""
    return isinstance(expression, Operation) and expression.operator in operators


def looks_like_pool(expression: Expression) -> bool:
    """Whether it prints as 3d6 or (d4)d6 does."""
    if isinstance(expression, Repeat) and expression.plain:
        return (
            looks_like_pool(body := expression.body) and isinstance(body, Pool) and body.count == 1
        )
    return isinstance(expression, Pool) and isinstance(expression.score, Sum)


def _is_lone_die(expression: Expression) -> bool:
    return isinstance(expression, Pool) and expression.plain and expression.count == 1


def _printed(part: Expression, needed: int) -> str:
    """In brackets, if it binds more loosely than its place needs."""
    loose = {Member: Binding.COMPARISON, If: Binding.IF}
    loose |= dict.fromkeys((Definition, Loop), Binding.DEFINITION)
    binding = part.operator.binding if isinstance(part, Operation) else loose.get(type(part))
    return str(part) if binding is None or binding >= needed else f"({part})"


def signed_terms(expression: Expression) -> list[tuple[int, Expression]]:
    """The terms of a sum, each with 1 or -1. Anything else is one term."""
    parts = parts_of(expression) if is_operation(expression, ADD) else (expression,)
    return [(-1, parts_of(p)[0]) if is_operation(p, NEGATE) else (1, p) for p in parts]


def _sum_text(parts: tuple[Expression, ...]) -> str:
    text = ""
    for sign, term in signed_terms(Operation(ADD, parts)):
        # A leading minus binds tighter than division, which rounds down.
        guarded = sign < 0 and not text and is_operation(term, DIVIDE, MOD)
        printed = _printed(term, Binding.VALUE if guarded else Binding.PRODUCT)
        if isinstance(term, Constant):
            text += f"{term.value:+}"
        else:
            text += f"-{printed}" if sign < 0 else f"+{printed}"
    return text.removeprefix("+")


def parts_of(expression: Expression) -> tuple[Expression, ...]:
    """The expressions directly inside it, from left to right."""
    match expression:
        case Constant() | Name() | Pool():
            return ()
        case Operation(_, parts) | Listed(parts):
            return parts
        case Member(value) | Wins(worked=value):
            return (value,)
        case If(condition, then, otherwise):
            return condition, then, otherwise
        case Definition(_, first, second) | Given(first, second) | Repeat(first, second):
            return first, second
        case Varied(number, _, cases):
            return number, *cases
        case Loop(starts, steps, until, body):
            return *(value for _, value in starts + steps), until, body
        case _:
            assert_never(expression)


def with_each_part(
    expression: Expression, change: Callable[[Expression], Expression]
) -> Expression:
    """A copy with `change` applied to each expression directly inside it."""
    parts = tuple(map(change, parts_of(expression)))
    match expression:
        case Constant() | Name() | Pool():
            return expression
        case Operation(operator):
            return Operation(operator, parts)
        case Member(_, runs):
            return Member(parts[0], runs)
        case If() | Given():
            return type(expression)(*parts)
        case Definition(name):
            return Definition(name, *parts)
        case Repeat():
            return replace(expression, count=parts[0], body=parts[1])
        case Listed():
            return replace(expression, values=parts)
        case Wins():
            return replace(expression, worked=parts[0])
        case Varied():
            return replace(expression, number=parts[0], cases=parts[1:])
        case Loop(starts, steps):
            named = tuple(zip((name for name, _ in starts + steps), parts, strict=False))
            return Loop(named[: len(starts)], named[len(starts) :], parts[-2], parts[-1])
        case _:
            assert_never(expression)


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and everything in it, from left to right."""
    yield expression
    for part in parts_of(expression):
        yield from walk(part)


def pools(expression: Expression) -> list[Pool]:
    """Every pool of dice in it, from left to right."""
    return [part for part in walk(expression) if isinstance(part, Pool)]


def uses(expression: Expression) -> list[Name]:
    """Each use of a name that it does not define itself, from left to right."""
    match expression:
        case Name():
            return [expression]
        case Definition(name, value, body):
            return uses(value) + [use for use in uses(body) if use.name != name]
        case Loop(starts):
            parts = parts_of(expression)
            inner = (use for part in parts[len(starts) :] for use in uses(part))
            outer = [use for part in parts[: len(starts)] for use in uses(part)]
            return outer + [use for use in inner if use.name not in expression.names]
    return [use for part in parts_of(expression) for use in uses(part)]


def free_names(expression: Expression) -> set[str]:
    """The names that it uses and does not define."""
    return {use.name for use in uses(expression)}


def with_values(expression: Expression, values: Mapping[str, int]) -> Expression:
    """A copy with numbers in place of these names and looks."""
    if isinstance(expression, Name) and str(expression) in values:
        return Constant(values[str(expression)])
    if isinstance(expression, Loop):
        # A name that the game updates has its old value only at the start.
        starts = tuple((name, with_values(start, values)) for name, start in expression.starts)
        outer = {str(use) for use in uses(expression) if use.name not in expression.names}
        expression = replace(expression, starts=starts)
        values = {key: value for key, value in values.items() if key in outer}
    return with_each_part(expression, lambda part: with_values(part, values))


def condition_of(expression: Expression) -> Expression | None:
    """What follows `given`, with the definitions that it needs, as an expression of its own."""
    if isinstance(expression, Definition | Loop) and (condition := condition_of(expression.body)):
        needed = isinstance(expression, Loop) or expression.name in free_names(condition)
        return replace(expression, body=condition) if needed else condition
    return expression.condition if isinstance(expression, Given) else None


def is_yes_or_no(expression: Expression) -> bool:
    """Whether its result is that of a test, so that 1 means yes and 0 means no."""
    match expression:
        case Definition(body=body) | Given(body=body) | Loop(body=body):
            return is_yes_or_no(body)
        case If(_, then, otherwise):
            return is_yes_or_no(then) and is_yes_or_no(otherwise)
    is_test = isinstance(expression, Operation) and expression.operator.is_test
    return is_test or isinstance(expression, Member)


def is_game(expression: Expression) -> bool:
    """Whether any part of it goes on turn after turn."""
    return any(isinstance(part, Loop) for part in walk(expression))


def explodes(expression: Expression) -> bool:
    """Whether any die in it can earn extra throws."""
    return any(pool.die.explode for pool in pools(expression))


def has_countable_outcomes(expression: Expression) -> bool:
    """Whether it has equally likely outcomes: not so where a roll decides how many dice follow."""
    return not explodes(expression) and not any(
        (isinstance(part, If) and (pools(part.then) or pools(part.otherwise)))
        or (isinstance(part, Repeat) and not isinstance(part.count, Constant))
        or isinstance(part, Varied | Loop)
        for part in walk(expression)
    )


def plain_pools(expression: Expression) -> list[Pool]:
    """The pools of a sum of plain dice, and nothing for any other expression."""
    terms = [term for _, term in signed_terms(expression) if not isinstance(term, Constant)]
    plain = [term for term in terms if isinstance(term, Pool) and term.plain]
    return plain if len(plain) == len(terms) else []

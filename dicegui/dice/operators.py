"""Every operator and function: how it is written, worked out, bounded and put into words."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from itertools import product
from typing import Any

import numpy as np

from dicegui.dice.conditions import check_values

#: The lowest and the highest value that something can have.
Span = tuple[int, int]
Apply = Callable[..., Any]


class Binding(IntEnum):
    """How tightly a form holds together in print, from loosest to tightest."""

    DEFINITION = 0
    IF = 1
    OR = 2
    AND = 3
    NOT = 4
    COMPARISON = 5
    SUM = 6
    PRODUCT = 7
    VALUE = 8


class Phrase(Enum):
    """The part that an operator's words play in a sentence. Its values go in their braces."""

    #: Follows what has been worked out so far: "multiply by {}".
    STEP = auto()
    #: Names the result: "the lowest of {}".
    NOUN = auto()
    #: Says something of one number or two: "{} is at most {}".
    COMPARISON = auto()
    #: Joins or denies other tests: "{}, or {}".
    LOGIC = auto()


@dataclass(frozen=True, eq=False)
class Operator:
    """An operator or function. The notation, the engines and the words all read it from here."""

    symbol: str
    binding: Binding
    #: Works on arrays. One of two values folds over any number of them.
    apply: Apply
    #: Takes `apply` and the span of each value, and gives the span of the result.
    bounds: Callable[..., Span]
    phrase: Phrase
    words: str
    #: Whether it takes just one value.
    is_unary: bool = False
    #: Whether the result is always one of its values, so that the others count as dropped.
    picks_one: bool = False

    @property
    def is_test(self) -> bool:
        """Whether it gives 1 for true and 0 for false."""
        return self.phrase in (Phrase.COMPARISON, Phrase.LOGIC)

    def __repr__(self) -> str:
        return self.symbol


def _at_ends(apply: Apply, *spans: Span) -> Span:
    """For an operator whose extremes come at the ends of its values, or where one is 0."""
    points = ({low, high, min(max(low, 0), high)} for low, high in spans)
    results = list(map(int, apply(*np.array(list(product(*points)), object).T)))
    return min(results), max(results)


def _by_difference(apply: Apply, left: Span, right: Span) -> Span:
    """For a comparison, which depends only on the difference of its sides."""
    return _at_ends(apply, (left[0] - right[1], left[1] - right[0]), (0, 0))


def _either(apply: Apply, values: Span) -> Span:
    """For a test whose answer changes from each number to the next."""
    return (0, 1) if values[0] < values[1] else _at_ends(apply, values)


def _product(a: Any, b: Any) -> Any:
    """A game's values cannot be bounded beforehand, and a product would wrap round unseen."""
    result = np.multiply(a, b)
    if result.dtype != object:
        check_values(np.abs(np.multiply(a, b, dtype=float)).max(initial=0))
    return result


ADD = Operator("+", Binding.SUM, np.add, _at_ends, Phrase.STEP, "add {}")
NEGATE = Operator("-", Binding.SUM, np.negative, _at_ends, Phrase.NOUN, "minus {}", is_unary=True)
MULTIPLY = Operator("*", Binding.PRODUCT, _product, _at_ends, Phrase.STEP, "multiply by {}")
DIVIDE, DIVIDE_UP = (
    Operator(symbol, binding, apply, _at_ends, Phrase.STEP, f"divide by {{}} and round {way}")
    for symbol, binding, apply, way in (
        ("/", Binding.PRODUCT, np.floor_divide, "down"),
        ("ceil", Binding.VALUE, lambda a, b: -(-a // b), "up"),
    )
)
MOD = Operator(
    "mod",
    Binding.PRODUCT,
    np.mod,
    lambda apply, values, divisor: (0, divisor[1] - 1),
    Phrase.STEP,
    "divide by {} and take the remainder",
)
EVEN, ODD = (
    Operator(
        f"is {word}", Binding.COMPARISON, apply, _either, Phrase.COMPARISON, f"{{}} is {word}", True
    )
    for word, apply in (("even", lambda a: a % 2 == 0), ("odd", lambda a: a % 2 == 1))
)
OR, AND = (
    Operator(symbol, binding, apply, _at_ends, Phrase.LOGIC, f"{{}}, {symbol} {{}}")
    for symbol, binding, apply in (
        ("or", Binding.OR, lambda a, b: (a != 0) | (b != 0)),
        ("and", Binding.AND, lambda a, b: (a != 0) & (b != 0)),
    )
)
NOT = Operator(
    "not", Binding.NOT, lambda a: a == 0, _at_ends, Phrase.LOGIC, "it is false that {}", True
)
COMPARISONS = {
    symbol: Operator(symbol, Binding.COMPARISON, apply, _by_difference, Phrase.COMPARISON, words)
    for symbol, apply, words in (
        ("=", np.equal, "{} is {}"),
        ("<>", np.not_equal, "{} is not {}"),
        ("<", np.less, "{} is less than {}"),
        ("<=", np.less_equal, "{} is at most {}"),
        (">", np.greater, "{} is more than {}"),
        (">=", np.greater_equal, "{} is at least {}"),
    )
}
#: The notation knows every function that is listed here.
FUNCTIONS = {
    name: Operator(name, Binding.VALUE, apply, bounds, Phrase.NOUN, words, is_unary, picks_one)
    for name, apply, bounds, words, is_unary, picks_one in (
        ("abs", np.abs, _at_ends, "the absolute value of {}", True, False),
        ("min", np.minimum, _at_ends, "the lowest of {}", False, True),
        ("max", np.maximum, _at_ends, "the highest of {}", False, True),
    )
}
MIN, MAX = FUNCTIONS["min"], FUNCTIONS["max"]

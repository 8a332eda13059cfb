"""Every operator and function, in one table that all the engines read."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np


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


@dataclass(frozen=True, eq=False)
class Operator:
    """An operator or function: how it is written, worked out and put into words."""

    symbol: str
    binding: Binding
    #: Works on arrays. One of two values folds over any number of them.
    apply: Callable[..., Any]
    #: How it reads in English.
    words: str

    @property
    def is_test(self) -> bool:
        """Whether it gives 1 for true and 0 for false."""
        return Binding.OR <= self.binding <= Binding.COMPARISON

    def __repr__(self) -> str:
        return self.symbol


ADD = Operator("+", Binding.SUM, np.add, "plus")
NEGATE = Operator("-", Binding.SUM, np.negative, "minus")
MULTIPLY = Operator("*", Binding.PRODUCT, np.multiply, "times")
DIVIDE = Operator("/", Binding.PRODUCT, np.floor_divide, "round down")
DIVIDE_UP = Operator("ceil", Binding.VALUE, lambda a, b: -(-a // b), "round up")
ABS = Operator("abs", Binding.VALUE, np.abs, "absolute value")
MIN = Operator("min", Binding.VALUE, np.minimum, "lowest")
MAX = Operator("max", Binding.VALUE, np.maximum, "highest")
OR = Operator("or", Binding.OR, lambda a, b: (a != 0) | (b != 0), "or")
AND = Operator("and", Binding.AND, lambda a, b: (a != 0) & (b != 0), "and")
NOT = Operator("not", Binding.NOT, lambda a: a == 0, "not")
FUNCTIONS = {function.symbol: function for function in (ABS, MIN, MAX)}
COMPARISONS = {
    symbol: Operator(symbol, Binding.COMPARISON, apply, words)
    for symbol, apply, words in (
        ("=", np.equal, "is"),
        ("<>", np.not_equal, "is not"),
        ("<", np.less, "is less than"),
        ("<=", np.less_equal, "is at most"),
        (">", np.greater, "is more than"),
        (">=", np.greater_equal, "is at least"),
    )
}

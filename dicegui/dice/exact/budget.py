"""Exact odds check their own cost as they go. Costs are estimates, so every machine agrees."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from dicegui.checkpoints import checkpoint
from dicegui.errors import InputError

MAX_TOTALS = 100_000
#: The whole table of ways.
MAX_TABLE_BITS = 84_000_000
#: Totals that are combined pair by pair are sorted in one call.
MAX_PAIRS = 1_000_000
#: Python refuses to print integers of over 4,300 digits.
_MAX_DIGITS = 4_000
MAX_SECONDS = 1.5

_seconds_left: ContextVar[float] = ContextVar("seconds_left", default=math.inf)


class TooLargeError(InputError):
    """These dice can be rolled, but their exact odds cannot be worked out."""

    def __init__(self, reason: str = "it would take too long") -> None:
        super().__init__(
            f"That is too large for exact odds: {reason}. "
            "Use fewer dice, fewer sides or smaller numbers."
        )


@contextmanager
def budget(seconds: float = MAX_SECONDS) -> Iterator[None]:
    """Allows the work inside so many estimated seconds. They come out of any budget around it."""
    outer = _seconds_left.get()
    _seconds_left.set(allowed := min(seconds, outer))
    try:
        yield
    finally:
        _seconds_left.set(outer if outer == math.inf else outer - allowed + _seconds_left.get())


def spend(seconds: float) -> None:
    """Charges the budget, and raises TooLargeError once it is used up. It is a checkpoint too.

    Call it before the work, with what that takes on a two-core machine.
    """
    checkpoint()
    _seconds_left.set(_seconds_left.get() - seconds)
    if _seconds_left.get() < 0:
        raise TooLargeError


def pair_seconds(pairs: int, bits: float) -> float:
    """The estimated time to multiply so many pairs of ways, and add each to its total."""
    if pairs > MAX_PAIRS:
        return math.inf
    return 2e-5 + pairs * (1.2e-7 if bits < 62 else 2.5e-7 * math.pow(1 + bits / 800, 1.6))


def table_seconds(totals: int, bits: float) -> float:
    """The estimated time to move a table of ways between Python and flint."""
    return 1e-5 + totals * (3e-7 + bits * 1e-9)


def check_table(totals: int, bits: float) -> None:
    """Raises TooLargeError if so many totals, with ways of so many bits, pass the limits."""
    if totals > MAX_TOTALS:
        raise TooLargeError(f"it has over {MAX_TOTALS:,} different totals")
    if bits * math.log10(2) > _MAX_DIGITS:
        raise TooLargeError(f"its number of outcomes has over {_MAX_DIGITS:,} digits")
    if totals * bits > MAX_TABLE_BITS:
        raise TooLargeError

"""Conditions on a value, such as >=5, in notation and in words."""

from collections.abc import Sequence

from dicegui.errors import InputError
from dicegui.stats.formatting import listed, power_of_ten

#: Totals up to here are exact as floats, which charts need.
MAX_VALUE = 10**15
ANY_VALUE = range(-MAX_VALUE, MAX_VALUE + 1)


def condition_text(matching: range, values: range) -> str:
    """The notation that picks `matching` out of `values`, such as 6, >=5 or <=2."""
    if not matching:
        return f">{values[-1]}"
    if matching[0] == matching[-1]:
        return f"={matching[0]}" if matching[0] < 0 else str(matching[0])
    return f">={matching[0]}" if matching[-1] == values[-1] else f"<={matching[-1]}"


def condition_words(stretches: Sequence[Sequence[int]], values: range) -> str:
    """The words that pick these stretches out of `values`, such as "1, 2 or 5 or more"."""
    words: list[object] = []
    for run in stretches:
        if not run[2:3]:
            words += run
        elif run[-1] == values[-1]:
            words.append(f"{run[0]} or more")
        elif run[0] == ANY_VALUE[0]:
            words.append(f"{run[-1]} or less")
        else:
            words.append(f"{run[0]} to {run[-1]}")
    return listed(words, "or") if words else "a value that no die can reach"


class HugeValueError(InputError):
    """A value has passed the limit, or could."""


def check_values(largest: float) -> None:
    """Raises HugeValueError if a value of this size is past the limit."""
    if largest > MAX_VALUE:
        raise HugeValueError(f"Totals may not pass {power_of_ten(15)}. Use smaller numbers.")

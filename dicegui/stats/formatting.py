"""Numbers as people read them. Rounding is half up, from the exact value."""

import math
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Number = int | float | Fraction

MISSING = "–"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONG = 10**15


def _rounded(top: int, bottom: int, places: int) -> int:
    size: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return -size if top < 0 else size


def _decimal(units: int, places: int) -> str:
    integer, decimals = divmod(abs(units), 10**places)
    sign = "-" if units < 0 else ""
    return f"{sign}{integer:,}" + (f".{decimals:0{places}}" if places else "")


def fixed(value: Number | None, places: int = 2) -> str:
    """A number with so many decimals and thousands separators. None gives a dash."""
    if value is None:
        return MISSING
    return _decimal(_rounded(*value.as_integer_ratio(), places), places)


def signed(value: Number, places: int = 2) -> str:
    """Like `fixed`, with a plus sign if the rounded number is above zero."""
    units = _rounded(*value.as_integer_ratio(), places)
    return ("+" if units > 0 else "") + _decimal(units, places)


def trimmed(value: Number, places: int = 2) -> str:
    """Like fixed, without trailing zeros."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def significant(top: int, bottom: int = 1, digits: int = 12) -> Decimal:
    """A quotient of any size, to so many digits."""
    # Decimal converts huge integers slowly, so first cut the quotient down to size.
    shift = digits + 3 - int((abs(top).bit_length() - bottom.bit_length()) * math.log10(2))
    size = abs(top) * 10 ** max(shift, 0) // (bottom * 10 ** max(-shift, 0))
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    value = Decimal(-size if top < 0 else size).scaleb(-shift, context).normalize(context)
    return value.quantize(1) if value == value.to_integral() and abs(value) < _LONG else value


def power_of_ten(exponent: int) -> str:
    """Ten with a raised exponent, such as "10⁻¹²"."""
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def scientific(value: Number) -> str:
    """A number to three significant digits, such as "1.23 × 10¹⁵"."""
    mantissa, exponent = f"{significant(*value.as_integer_ratio(), digits=3):.2e}".split("e")
    return f"{mantissa} × {power_of_ten(int(exponent))}"


def whole(value: int) -> str:
    """An integer with thousands separators, or in scientific form from 10¹⁵ on."""
    return f"{value:,}" if abs(value) < _LONG else scientific(value)


def percent(part: int, total: int, places: int = 2) -> str:
    """`part` of `total` as a percentage, or a dash if the total is zero.

    Only an impossible event reads 0%, and only a certain one 100%.
    """
    if not total:
        return MISSING
    units, full = _rounded(100 * part, total, places), 100 * 10**places
    if units == 0 and part:
        return f"<{_decimal(1, places)}%"
    if units == full and part != total:
        return f">{_decimal(full - 1, places)}%"
    return _decimal(units, places) + "%"


def day(when: date) -> str:
    """A date such as "3 Mar 2026"."""
    return f"{when.day} {when:%b %Y}"


def p_value(p: float) -> str:
    """A p to three decimals, such as "p = 0.042", or else "p < 0.001"."""
    return "p < 0.001" if p < 0.001 else f"p = {fixed(p, 3)}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 roll" or "1,000 rolls"."""
    return f"{whole(count)} {noun if count == 1 else plural or noun + 's'}"


def shortened(text: str, most: int) -> str:
    """Cuts text to `most` characters in the middle, since similar names differ at the end."""
    return text if len(text) <= most else f"{text[: most - 1 - most // 3]}…{text[-(most // 3) :]}"


def listed(words: Iterable[object], joiner: str = "and") -> str:
    """One or more words as a list, such as "a, b and c"."""
    *most, last = map(str, words)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def outcome_list(outcomes: Sequence[int], joiner: str = "and") -> str:
    """Ascending outcomes, kept short however many there are."""
    if len(outcomes) <= 3:
        return listed(map(whole, outcomes), joiner)
    if outcomes[-1] - outcomes[0] == len(outcomes) - 1:
        return f"{outcomes[0]:,} to {outcomes[-1]:,}"
    return f"{outcomes[0]:,}, {outcomes[1]:,} {joiner} {len(outcomes) - 2:,} more"

"""Numbers as people type them."""

import re
import unicodedata
from fractions import Fraction

from dicegui.errors import InputError
from dicegui.stats.formatting import power_of_ten

MAX_COUNT = 10**12
MAX_SEED = 10**18

_SCALES = {
    **dict.fromkeys(("hundred",), 10**2),
    **dict.fromkeys(("k", "thousand"), 10**3),
    **dict.fromkeys(("m", "mil", "mio", "million"), 10**6),
    **dict.fromkeys(("b", "bn", "billion"), 10**9),
    **dict.fromkeys(("t", "tn", "trillion"), 10**12),
}
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?:10 ?(?:\^|\*\*) ?(?P<power>[0-9]+)"
    r"|(?P<digits>\.?[0-9](?:[0-9.,'’_ ]*[0-9])?)\.?(?:e(?P<exponent>[-+]?[0-9]+))?)"
    r" ?(?P<scale>[a-z]*)"
)
_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}(?P<mark>[.,'’_ ])(?:[0-9]{2,3}(?P=mark))*[0-9]{3}"
    r"(?:(?!(?P=mark))[.,](?P<decimals>[0-9]+))?"
)
_THREE_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def parse_number(text: str) -> Fraction:
    """Reads 5000, 5,000, 5 000, 1e6, 10^6, 10k, 2.5 million and the like."""
    shown = text.strip()
    if not shown:
        raise InputError("Type a number.")
    if len(shown) > 60:
        raise InputError("That is too long for a number.")
    raised = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", shown)
    plain = " ".join(unicodedata.normalize("NFKC", raised).lower().split())
    plain = re.sub(r"^(a|one) ", "1 ", plain)
    match = _NUMBER.fullmatch(plain.replace("−", "-").replace("–", "-"))
    if not match or (match["scale"] and match["scale"] not in _SCALES):
        raise InputError(f"“{shown}” is not a number. Type digits, such as 25.")
    exponent = int(match["power"] or match["exponent"] or 0)
    if abs(exponent) > 60:
        raise InputError(f"“{shown}” is out of range.")
    scaled = bool(match["scale"] or match["exponent"])
    size = _read_digits(match["digits"] or "1", scaled, shown)
    size *= Fraction(10) ** exponent * _SCALES.get(match["scale"], 1)
    return -size if match["sign"] == "-" else size


def _read_digits(digits: str, scaled: bool, shown: str) -> Fraction:
    # A point before three digits marks thousands in much of the world; so may a comma in 1,500k.
    if _THREE_DECIMALS.fullmatch(digits) and ("." in digits or scaled):
        thousands = re.sub("[.,]", "", digits)
        decimal = digits.replace(",", ".").rstrip("0").rstrip(".")
        raise InputError(
            f"“{shown}” is ambiguous: {digits} can mean {thousands} or {decimal}. "
            "Type it in plain digits."
        )
    if grouped := _GROUPED.fullmatch(digits):
        return Fraction(digits.replace(grouped["mark"], "").replace(",", "."))
    # "5,00" is as likely a slip for 5,000 as it is a decimal comma.
    decimal_comma = re.fullmatch(r"[0-9]+,[0-9]+" if scaled else r"[0-9]+,[0-9]", digits)
    if decimal_comma or re.fullmatch(r"[0-9]*\.?[0-9]+", digits):
        return Fraction(digits.replace(",", "."))
    raise _grouped_oddly(shown)


def _grouped_oddly(shown: str) -> InputError:
    return InputError(f"The digits of “{shown}” are grouped oddly. Type it in plain digits.")


def parse_whole(text: str, lowest: int, highest: int) -> int:
    """Reads a whole number from `lowest` to `highest` inclusive, or raises InputError."""
    value = parse_number(text)
    # As whole numbers, 100,0 and 1.0000 are more likely slips for thousands than decimals.
    if re.fullmatch(r"\s*[0-9]+(,0|\.0{4,})\s*", text):
        raise _grouped_oddly(text.strip())
    if value.denominator != 1:
        raise InputError(f"“{text.strip()}” is not a whole number.")
    if not lowest <= value <= highest:
        raise InputError(
            f"“{text.strip()}” is out of range: use {_bound(lowest)} to {_bound(highest)}."
        )
    return int(value)


def parse_decimal(text: str, lowest: float, highest: float) -> Fraction:
    """Reads a number that may have decimals, after a point or a comma.

    7,125 is read whichever way lies from `lowest` to `highest`. If both or neither do, it asks.
    """
    found = re.fullmatch(r"([-+−]?[0-9]*)([.,])([0-9]+)", shown := text.strip())
    if not found:
        return parse_number(text)
    units, mark, decimals = found.groups()
    value = parse_number(f"{units}.{decimals:0<4}")  # four decimals are never thousands
    if mark == "." or not _THREE_DECIMALS.fullmatch(shown.lstrip("-+−")):
        return value
    readings = [each for each in (value, 1000 * value) if lowest <= each <= highest]
    if len(readings) != 1:
        raise InputError(
            f"“{shown}” can mean {units}.{decimals} or {units}{decimals}. Type one of those."
        )
    return readings[0]


def _bound(value: int) -> str:
    exponent = len(str(abs(value))) - 1
    if exponent >= 9 and abs(value) == 10**exponent:
        return ("-" if value < 0 else "") + power_of_ten(exponent)
    return f"{value:,}"


def parse_count(text: str) -> int:
    """Reads a number of rolls or games, from 1 to 10¹²."""
    return parse_whole(text, 1, MAX_COUNT)


def parse_seed(text: str) -> int | None:
    """Reads a seed from 0 to 10¹⁸. Blank text gives None."""
    return parse_whole(text, 0, MAX_SEED) if text.strip() else None


def parse_sides(text: str, lowest: int, highest: int) -> int:
    """Reads 20, d20 or d%."""
    number = re.sub(r"(?i)^\s*d(?=\s*[0-9%])", "", text).strip()
    return parse_whole("100" if number == "%" else number, lowest, highest)

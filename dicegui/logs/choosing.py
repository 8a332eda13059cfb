"""Turns the options of `dicegui check` into a reading. They win over every guess."""

from collections.abc import Sequence
from dataclasses import replace

from dicegui.dice.real import RealDice
from dicegui.errors import InputError
from dicegui.logs.cells import Grid
from dicegui.logs.proposing import propose
from dicegui.logs.reading import Reading, Role
from dicegui.stats.formatting import listed


def chosen_reading(
    grid: Grid,
    dice: RealDice,
    columns: Sequence[str] = (),
    faces: str | None = None,
    by: Sequence[str] = (),
    pool: bool = False,
) -> Reading:
    """The proposed reading, changed as the options say.

    Raises InputError, naming the option to use, while anything is left open.
    """
    reading = propose(grid, dice)
    words = {
        word
        for word in ("all", "tally", "below")
        if word in columns and not _find(reading, word, exact=True)
    }
    by_column = "column" in by and not _find(reading, "column")
    columns, by = (
        [c for c in columns if c not in words],
        [b for b in by if not (by_column and b == "column")],
    )
    if faces is not None or "tally" in words:
        reading = propose(grid, dice, tally=True)
    elif "all" in words and reading.across and not reading.headings:
        reading = propose(grid, dice, tally=False, across=False)
    elif "below" in words:
        reading = propose(grid, dice, tally=False, across=True)
    if reading.doubt and not (words or columns):
        raise InputError(
            f"{reading.doubt} Name the rolls with --column "
            f"({_choices(reading, range(len(reading.roles)))}), "
            "or give --column tally, or --column all."
        )
    roles = list(reading.roles)
    read = Role.COUNTS if Role.COUNTS in roles or faces is not None else Role.ROLLS
    named = [
        [_column(reading, name) for name in names]
        for names in ([faces] if faces else [], columns, by)
    ]
    if faces is None and set(named[1]) & set(reading.columns(Role.FACES)):
        roles, read = [role if role is Role.DIE else Role.IGNORED for role in roles], Role.ROLLS
    for role, places in zip((Role.FACES, read, Role.DIE), named, strict=True):
        if places:
            roles = [Role.IGNORED if each is role else each for each in roles]
            for place in places:
                roles[place] = role
    pool = pool or bool(words & {"all", "below"}) or bool(words and not reading.headings)
    if pool and not by:
        roles = [Role.IGNORED if role is Role.DIE else role for role in roles]
    pooled = not by_column and (reading.pooled or pool or bool(columns))
    reading = replace(reading, roles=tuple(roles), pooled=pooled, doubt="")
    several = reading.columns(read)
    if len(several) > 1 and not pooled and not by_column:
        raise InputError(
            f"Several columns could be dice: {_choices(reading, several)}. Name one with --column, "
            "test each with --by column, or add them up with --pool."
        )
    return reading


def _choices(reading: Reading, columns: Sequence[int]) -> str:
    return ", ".join(f"“{reading.name(column)}”" for column in columns[:12])


def _find(reading: Reading, name: str, exact: bool = False) -> list[int]:
    same = str if exact else str.casefold
    return [n for n, heading in enumerate(reading.headings) if same(heading) == same(name.strip())]


def _column(reading: Reading, name: str) -> int:
    """By its heading, or else by its number."""
    found = _find(reading, name, exact=True) or _find(reading, name)
    if len(found) > 1:
        raise InputError(f"Columns {listed(n + 1 for n in found)} are all “{name}”. Give a number.")
    if not found and name.isdecimal() and 1 <= int(name) <= len(reading.roles):
        return int(name) - 1
    if not found:
        choices = _choices(reading, range(len(reading.roles)))
        raise InputError(f"There is no column “{name}”. The columns are {choices}.")
    return found[0]

"""Turns the options of `dicegui check` into a reading. They win over every guess."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dicegui.dice.real import RealDice
from dicegui.errors import InputError
from dicegui.logs.accounting import name_the_columns
from dicegui.logs.cells import HEAD_ROWS, Grid
from dicegui.logs.proposing import UNLIKE, propose
from dicegui.logs.reading import QuestionError, Reading, Role
from dicegui.stats.formatting import listed

_WORDS = ("all", "tally", "below")


def chosen_reading(
    grid: Grid,
    dice: RealDice,
    columns: Sequence[str] = (),
    faces: str | None = None,
    by: Sequence[str] = (),
    pool: bool = False,
    summed: bool = False,
    rows: tuple[int | None, int | None] = (None, None),
) -> Reading:
    """The proposed reading, changed as the options say. `rows` are the first and the last, from 1.

    Raises InputError, naming the option to use, while anything is left open.
    """
    if rows[0] and rows[0] > HEAD_ROWS:
        raise InputError(f"The data must start within the first {HEAD_ROWS} rows.")
    proposal = partial(propose, grid, dice, start=rows[0] and rows[0] - 1)
    reading, names = proposal(), [name for name in (*columns, faces, *by) if name]
    if (headings_at := _row_of_headings(grid, reading, names)) is not None:
        proposal = partial(proposal, across=False, headings_at=headings_at)
        reading = proposal()
    words = {word for word in _WORDS if word in columns and not _find(reading, word, exact=True)}
    by_column = "column" in by and not _find(reading, "column")
    columns = [name for name in columns if name not in words]
    by = [name for name in by if not (by_column and name == "column")]
    if faces is not None or "tally" in words:
        reading = proposal(tally=True)
    elif "below" in words:
        reading = proposal(tally=False, across=True)
    elif summed or (not reading.headings and ("all" in words or (columns and reading.doubt))):
        reading = proposal(tally=False, across=False if "all" in words else reading.across)
    # Several headed columns get a question of their own below, with more ways to answer it.
    asked_below = reading.doubt == UNLIKE and not reading.pooled
    if reading.doubt and not (words or columns or summed or asked_below):
        ways = [name_the_columns(reading.oriented(grid), reading)]
        if Role.COUNTS in proposal(tally=True).roles:
            ways.append("Give --column tally if they are counts.")
        if Role.IGNORED not in proposal(tally=False, across=False).roles:
            ways.append("Give --column all if every number is a roll.")
        if reading.across:
            ways.append("Give --column below if the first row only numbers the rolls.")
        raise QuestionError(reading.doubt, " ".join(ways))
    roles = list(reading.roles)
    read = Role.COUNTS if Role.COUNTS in roles or faces is not None else Role.ROLLS
    named = [
        [_column(grid, reading, name) for name in each]
        for each in ([faces] if faces else [], columns, by)
    ]
    if faces is None and set(named[1]) & set(reading.columns(Role.FACES)):
        roles, read = [role if role is Role.DIE else Role.IGNORED for role in roles], Role.ROLLS
    for role, places in zip((Role.FACES, read, Role.DIE), named, strict=True):
        if places:
            roles = [Role.IGNORED if each is role else each for each in roles]
            for index in places:
                roles[index] = role
    chosen = set(range(len(roles)) if columns else named[2]) - set(reading.columns(Role.DIE))
    pool = pool or bool(words & {"all", "below"}) or bool(words and not reading.headings)
    if pool and not by:
        chosen |= {index for index, role in enumerate(roles) if role is Role.DIE}
        roles = [Role.IGNORED if role is Role.DIE else role for role in roles]
    pooled = not by_column and (reading.pooled or pool or summed or bool(columns))
    reading = replace(
        reading,
        roles=tuple(roles),
        pooled=pooled,
        doubt="",
        stop=rows[1],
        chosen=frozenset(chosen.union(*named)),
        start_chosen=bool(rows[0]) or headings_at is not None,
    )
    several = reading.columns(read)
    if len(several) > 1 and not pooled and not by_column:
        adding = ", add up each row with --add-rows" if len(dice.parts) > 1 else ""
        raise QuestionError(
            f"Several columns could be dice: {reading.choices(several)}.",
            f"Name one with --column, test each with --by column{adding}, "
            "or add them up with --pool.",
        )
    are_parts = reading.summed and len(several) == len(dice.parts) and not by_column
    return replace(reading, summed=summed or are_parts or _are_parts(grid, reading, dice))


def _are_parts(grid: Grid, reading: Reading, dice: RealDice) -> bool:
    """Whether there is a column for each of the dice, and some of them cannot be totals."""
    columns, rows = reading.columns(Role.ROLLS), reading.oriented(grid).head[reading.start :]
    cells = (row[n] for row in rows for n in columns if row[n].isdecimal())
    too_low = sum(int(cell) < dice.odds.lowest for cell in cells)
    return reading.pooled and 1 < len(columns) == len(dice.parts) and too_low > 0.05 * len(rows)


def _row_of_headings(grid: Grid, reading: Reading, names: Sequence[str]) -> int | None:
    """The row that holds a named heading, if the proposed row of headings does not."""
    for name in names:
        if not (_find(reading, name) or name.isdecimal() or name in (*_WORDS, "column")):
            for row, cells in enumerate(grid.head):
                if name.strip().casefold() in map(str.casefold, cells):
                    return row
    return None


def _find(reading: Reading, name: str, exact: bool = False) -> list[int]:
    same = str if exact else str.casefold
    return [n for n, heading in enumerate(reading.headings) if same(heading) == same(name.strip())]


def _column(grid: Grid, reading: Reading, name: str) -> int:
    """By its heading, or else by its number."""
    found = _find(reading, name, exact=True) or _find(reading, name)
    if len(found) > 1:
        raise InputError(f"Columns {listed(n + 1 for n in found)} are all “{name}”. Give a number.")
    if not found and name.isdecimal() and 1 <= int(name) <= len(reading.roles):
        return int(name) - 1
    if not found:
        choices = reading.choices(range(len(reading.roles)))
        raise InputError(f"There is no column “{name}”. The columns are {choices}.")
    return found[0]

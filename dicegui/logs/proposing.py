"""Suggests a reading from the first cells of a grid. Headings only break ties."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

from dicegui.dice.real import RealDice, dice_in_name, whole_number
from dicegui.errors import InputError
from dicegui.logs.cells import DITTO, Grid
from dicegui.logs.reading import Reading, Role, count_in, face_index
from dicegui.logs.words import (
    COLOR,
    COUNT,
    DERIVED,
    DIE,
    FACE,
    ROW_NUMBER,
    WHEN,
    WHO_OR_WHEN,
    in_words,
)

UNLIKE = "Some of those columns may not be rolls."
_TURN = re.compile(r"(?i)(roll|throw|trial|try|wurf) ?#?\d+")
_UNIT = re.compile(r"(?i)|[(\[].*[)\]]|[-–%]|units?|pips|m?s")


@dataclass(eq=False)
class _Column:
    place: int
    heading: str
    cells: list[str]
    dice: RealDice

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def numbers(self) -> list[int]:
        return [
            n
            for cell in self.filled
            if (n := whole_number(cell.rstrip(".):").lstrip("#"))) is not None
        ]

    @cached_property
    def face_share(self) -> float:
        dice = dice_in_name(self.heading) or self.dice
        return sum(dice.index_of(cell) is not None for cell in self.filled) / max(
            len(self.filled), 1
        )

    @property
    def is_counts(self) -> bool:
        if not self.filled:
            return bool(COUNT.search(self.heading))
        return 2 * sum(count_in(cell) is not None for cell in self.filled[:20]) > len(
            self.filled[:20]
        )

    @property
    def is_numeric(self) -> bool:
        marked = all(cell[-1] in ":)" for cell in self.filled)
        return not marked and (2 * len(self.numbers) > len(self.filled) or self.face_share > 0.5)

    @cached_property
    def is_row_numbers(self) -> bool:
        """They count up by one, though they may start again."""
        steps = [b - a for a, b in pairwise(self.numbers)]
        said = ROW_NUMBER.search(self.heading) or all(cell[-1] in ".)" for cell in self.filled)
        return len(steps) >= (1 if said else 2) and steps.count(1) >= 0.8 * len(steps)

    @property
    def is_patterned(self) -> bool:
        """Sorted or going round and round, as rolls never are."""
        numbers = self.numbers
        rounds = any(numbers[n:] == numbers[:-n] for n in range(1, len(numbers) // 3 + 1))
        return len(numbers) >= 5 and (rounds or numbers == sorted(numbers))

    @property
    def is_about_the_roller(self) -> bool:
        """Such as a group's number or a time. "Group 2" heads that group's own data."""
        said = WHO_OR_WHEN.search(self.heading) and not re.search(r"\d", self.heading)
        return bool(said) and (self.is_patterned or self.face_share < 0.5)

    @cached_property
    def faces_listed(self) -> int:
        """How many faces it lists, if it lists each at most once and little else."""
        found = [
            place for cell in self.filled if (place := face_index(cell, self.dice)) is not None
        ]
        if all(cell[-1] in ".)" for cell in self.filled) and len(found) < len(self.dice.odds):
            return 0
        is_list = len(set(found)) == len(found) >= max(len(self.filled) - 1, len(self.numbers), 2)
        return len(found) if is_list else 0


def propose(
    grid: Grid,
    dice: RealDice,
    *,
    tally: bool | None = None,
    across: bool | None = None,
    start: int | None = None,
    headings_at: int | None = None,
) -> Reading:
    """The likeliest reading of the grid, with a `doubt` where the cells leave it open.

    Whatever the user has settled is passed in, and is never second-guessed.
    """
    if not any(map(any, grid.head)):
        raise InputError("There are no rolls in that.")
    across = _runs_across(grid.head, dice) if across is None else across
    head = (grid.turned if across else grid).head
    if headings_at is not None:
        start = start or headings_at + 1 + _first_data_row(head[headings_at + 1 :], dice)
    elif start is None:
        start = _first_data_row(head, dice)
    # A row of units may stand between the headings and the data.
    above = next((row for row in head[:start][::-1] if not all(map(_UNIT.fullmatch, row))), [])
    headings = tuple(above) if _are_headings(above, head[start:], dice) else ()
    headings = headings if headings_at is None else tuple(head[headings_at])
    rows = [row for row in head[start:] if any(row)]
    rows = rows[:-1] if len(rows) > 2 and re.match("(?i)total|sum", "".join(rows[-1])) else rows
    columns = [
        _Column(
            place, in_words(headings[place]) if headings else "", [r[place] for r in rows], dice
        )
        for place in range(len(head[0]))
    ]
    reading = Reading(start, (Role.IGNORED,) * len(columns), headings, across)
    if tally is not False and (groups := _as_rows_of_counts(reading, columns, dice, bool(tally))):
        return groups
    as_tally = None if tally is False else _as_tally(reading, columns, dice, sure=bool(tally))
    if as_tally and not as_tally.doubt:
        return as_tally
    as_rolls = _as_rolls(reading, columns, dice)
    return replace(as_rolls, doubt=as_tally.doubt) if as_tally else as_rolls


def _are_headings(row: list[str], data: list[list[str]], dice: RealDice) -> bool:
    """A title fills other cells than the data does. The corner above row numbers may be blank."""
    numbers = sum(cell.isdigit() for cell in row)
    first = data[len(data) // 2] if data else []
    covers = all(heading for heading, cell in zip(row[1:], first[1:], strict=False) if cell)
    unused = sum(bool(cell) and not any(other[n] for other in data) for n, cell in enumerate(row))
    return any(row) and covers and unused < 3 and numbers in (0, len(dice.odds))


def _runs_across(head: list[list[str]], dice: RealDice) -> bool:
    """Whether one of a few rows numbers the throws, or lists the faces of a tally."""
    rows = [row for row in head if sum(whole_number(cell) is not None for cell in row) > 1]
    if not 0 < len(rows) <= 30 or WHO_OR_WHEN.search(rows[0][0]):
        return False
    # Where every row is a day's, one that reads 1 2 3 4 does so by chance.
    if all(WHEN.search(row[0]) for row in rows):
        return False
    for row in rows[:2]:
        numbers = [n for cell in row if (n := whole_number(cell)) is not None]
        labelled = whole_number(row[0]) is None
        counts_up = numbers == list(range(1, len(numbers) + 1)) and len(numbers) > (
            2 if labelled else 4
        )
        lists_faces = sorted(numbers) == dice.odds.outcomes.tolist() and (
            FACE.search(row[0])
            or (len(rows) == 2 and row is rows[0] and numbers[0] > numbers[-1] == 1)
        )
        believable = (labelled or row is rows[0]) and (len(rows) > 1 or len(numbers) > 100)
        if (counts_up or lists_faces) and believable:
            return True
    return len(rows) == 2 and any(COUNT.search(row[0]) for row in rows)


def _first_data_row(head: list[list[str]], dice: RealDice) -> int:
    """Only rows that cannot hold a roll are taken for titles and headings."""

    def is_number(cell: str) -> bool:
        is_run = cell.isdigit() or (
            bool(cell and dice.odds.labels) and None not in map(dice.index_of, cell[:99])
        )
        return whole_number(cell) is not None or dice.index_of(cell) is not None or is_run

    filled = [index for index, row in enumerate(head) if any(row)]
    body = [head[index] for index in filled[len(filled) // 2 :]]
    numeric = [any(is_number(row[n]) for row in body) for n in range(len(head[0]))]
    for index in filled:
        row = head[index]
        numbers = [cell for cell in row if is_number(cell)]
        lists_faces = [dice.index_of(cell) for cell in numbers] == list(range(len(dice.odds)))
        # Words above numbers head their counts.
        heads_counts = dice.odds.labels and body[-1] is not row and body[-1][-1].isdigit()
        if (lists_faces and (heads_counts or WHO_OR_WHEN.search(row[0]))) or is_numbered_from_0(
            row
        ):
            return index + 1
        # A title may hold a number, but it has words where the rows below have numbers.
        misplaced = any(cell and numeric[n] and not is_number(cell) for n, cell in enumerate(row))
        words = sum(any(map(str.isalpha, cell)) for cell in row)
        is_title = misplaced and words > len(numbers) and not is_number(row[0])
        # A row with a slip for its roll still has a date, or a label that comes again.
        below = [other for other in body if other is not row]
        repeats = any(cell and cell == other[n] for other in below for n, cell in enumerate(row))
        wordless = any(
            re.fullmatch(r"[0-9][^a-zA-Z]*", cell) for cell in row if not is_number(cell)
        )
        opens_with_roll = dice.index_of(re.split(r"\W", row[0])[0]) is not None
        if sum(bool(re.match(r"[0-9]+[._] ?[^\W\d]", cell)) for cell in row) > 1:
            opens_with_roll = False  # headings that are numbered, such as 1.Left and 2.Right
        if (numbers and not is_title) or repeats or wordless or opens_with_roll:
            return index
    raise InputError("There are no rolls in that: it holds no whole numbers.")


def is_numbered_from_0(row: list[str]) -> bool:
    """Whether it heads columns that have no names, as pandas writes them."""
    return len(row) > 1 and row == ["", *map(str, range(len(row) - 1))]


def _with_roles(reading: Reading, columns: list[_Column], roles: dict[int, Role]) -> Reading:
    """Gives the roles, and lets any other column of labels name the dice."""
    several = list(roles.values()).count(Role.ROLLS) > 1

    def names_dice(column: _Column) -> bool:
        labels = [cell for cell in column.filled if cell != DITTO]
        if not labels or WHO_OR_WHEN.search(column.heading):
            return False
        if list(roles.values()) == [Role.ROLLS] and 6 < len(labels) < 1.5 * len(set(labels)):
            return False  # each die would have hardly a roll
        if DIE.search(column.heading):
            return column.is_patterned or not column.is_numeric or len(set(labels)) == 1
        if COLOR.search(labels[0]) and column.cells[0]:
            return True
        if 2 * len(labels) <= len(column.cells):
            return False
        if dice_in_name(labels[0].rstrip(":")):
            return True
        if not labels[0][0].isalpha() or labels[0].endswith(":") or WHEN.search(labels[0]):
            return False
        return several or 2 * len(set(labels)) <= len(labels)

    found = [roles.get(c.place) or (Role.DIE if names_dice(c) else Role.IGNORED) for c in columns]
    return replace(reading, roles=tuple(found))


def _as_rows_of_counts(
    reading: Reading, columns: list[_Column], dice: RealDice, sure: bool
) -> Reading | None:
    """Each row is a tally, with a count for each result in order, after any name."""
    counts = [column for column in columns if column.is_numeric]
    if reading.headings or len(counts) != len(dice.odds) or len(counts) < 3:
        return None
    rows, named = len(counts[0].cells), len(counts) < len(columns)
    if any(len(column.numbers) != rows for column in counts) or rows > 100:
        return None
    if rows > 3 and any(column.is_row_numbers for column in counts):
        return None
    by_row = list(zip(*(column.numbers for column in counts), strict=True))
    if rows > 1 and sorted(by_row[0]) == dice.odds.outcomes.tolist():
        return None  # that row may well list the results
    misfits = sum(1 - column.face_share for column in counts) / len(counts)
    sums = set(map(sum, by_row))
    if not (sure or misfits > 0.05 or (rows > 2 and len(sums) == 1)):
        return None
    roles = {column.place: Role.COUNTS for column in counts}
    is_plain = sure or (named and misfits > 0.1 and (rows > 1 or misfits > 0.5))
    doubt = (
        "" if is_plain else f"That could be rolls, or tallies with a count for each {dice.noun}."
    )
    return replace(_with_roles(reading, columns, roles), pooled=True, doubt=doubt)


def _as_tally(
    reading: Reading, columns: list[_Column], dice: RealDice, sure: bool
) -> Reading | None:
    """None if it cannot be one. A doubt means that it could as well be numbered rolls."""
    counts = [c for c in columns if c.is_counts and not DERIVED.search(c.heading)]
    sums = [list(accumulate(column.numbers)) for column in counts]
    counts = [
        c
        for c in counts
        if not c.is_about_the_roller
        and (c.numbers not in sums or c.is_row_numbers or len(set(c.numbers)) < 3)
    ]
    # A column that is headed Count and holds fractions is named as such, not passed over.
    if len(counts) < 2:
        counts += [c for c in columns if COUNT.search(c.heading) and c not in counts and c.place]
    headed = [column for column in counts if face_index(column.heading, dice) is not None]
    named = [
        c
        for c in counts
        if COUNT.search(c.heading)
        and not (c.is_row_numbers and (c is counts[0] or len(c.filled) > 6))
    ]
    lists = [c for c in columns if c not in named and c.faces_listed]
    if named:
        lists = [column for column in lists if not ROW_NUMBER.search(column.heading)]
        # Several groups may each list the faces.
        lists = lists or [
            c
            for c in columns
            if c not in named and c.face_share > 0.7 and (c.is_patterned or FACE.search(c.heading))
        ]
    lacks_faces = not lists or counts == lists[:1]
    if len(headed) == len(dice.odds) or (sure and lacks_faces):
        roles = {column.place: Role.COUNTS for column in (headed if len(headed) > 1 else counts)}
        return replace(_with_roles(reading, columns, roles), pooled=True)
    if lacks_faces:
        return None
    # With a column to spare, one that counts up is row numbers and not faces.
    spare = len(counts) > 2
    faces = max(lists, key=lambda c: (bool(FACE.search(c.heading)), spare and not c.is_row_numbers))
    others = named or [
        c
        for c in counts
        if c is not faces and not (spare and c.is_row_numbers and c.place < faces.place)
    ]
    if len(others) > 2 and _adds_up(others):
        others.pop()
    roles = {faces.place: Role.FACES} | {column.place: Role.COUNTS for column in others}
    proposed = _with_roles(reading, columns, roles)
    last = columns[-1]
    if (
        reading.headings
        and not last.heading
        and all(re.fullmatch(r"\d{3}", c) for c in last.filled)
    ):
        proposed = replace(proposed, roles=proposed.roles[:-1])  # a comma has split 3,407
    if sure or named or FACE.search(faces.heading):
        return proposed
    if not others or any(len(c.filled) > len(faces.filled) + 1 for c in others):
        return None  # a summary beside the rolls
    like_rolls = min(column.face_share for column in others)
    complete = faces.faces_listed == len(dice.odds)
    if complete and like_rolls < (0.5 if ROW_NUMBER.search(faces.heading) else 0.8):
        return proposed
    ascending = len(faces.numbers) > 2 and faces.numbers == sorted(faces.numbers)
    unfinished = any(len(column.filled) < len(faces.filled) for column in others)
    if (
        ROW_NUMBER.search(faces.heading)
        or unfinished
        or not (complete or ascending or not like_rolls)
    ):
        return None
    if like_rolls < 0.5 and not reading.headings:
        return proposed
    return replace(proposed, doubt="That could be a tally, or rolls beside their row numbers.")


def _as_rolls(reading: Reading, columns: list[_Column], dice: RealDice) -> Reading:
    numeric = [c for c in columns if c.is_numeric or "".join(c.filled).isdigit()]
    found = [
        column
        for column in numeric
        if not column.is_row_numbers
        and not column.is_about_the_roller
        and not (column.is_patterned and DIE.search(column.heading))
    ]
    found = found or numeric[-1:] or columns[-1:]
    if parts := _parts_of_a_total(found, dice):
        summed = _with_roles(reading, columns, {column.place: Role.ROLLS for column in parts})
        return replace(summed, pooled=True, summed=True)
    cells = [cell for column in found for cell in column.filled]
    runs = [c for c in cells if len(c) > 1 and None not in map(dice.index_of, c)]
    digits = dice.odds.highest <= 9 and 2 * len(runs) > len(cells)
    if not digits and max(column.face_share for column in found) >= 0.8:
        # Without headings, a column is dropped only if none of it could be a roll.
        bar = 0.5 if reading.headings else 0
        found = [column for column in _without_sums(found) if column.face_share > bar] or found
    unnamed = [column for column in found if not dice_in_name(column.heading)]
    # Headings explain the columns between the rolls, but not one that is unlike the others.
    doubt = _doubt([], unnamed) if reading.headings else _doubt(columns, found)
    # A lone column that counts up again and again numbers nothing, so it can only be rolls.
    cycles = len(columns) == 1 and len(set(cells)) < len(cells)
    if found[0].is_row_numbers and len(found[0].filled) > 3 and not digits and not cycles:
        doubt = (
            "Those numbers only count up, as faces or row numbers do, and no counts are in digits."
        )
    if not reading.headings and len(found) > 1:
        # In a loose list, a stray word is a slip to report and not a column to ignore.
        opens_with_one_character = bool(columns[0].filled) and len(columns[0].filled[0]) == 1
        first = 0 if opens_with_one_character else found[0].place
        found += [
            c for c in columns[first:] if len(c.filled) < 3 and not WHEN.search("".join(c.filled))
        ]
    proposed = _with_roles(reading, columns, {column.place: Role.ROLLS for column in found})
    are_turns = len(found) > 1 and all(_TURN.fullmatch(column.heading) for column in found)
    return replace(proposed, pooled=are_turns or not reading.headings, digits=digits, doubt=doubt)


def _parts_of_a_total(columns: list[_Column], dice: RealDice) -> list[_Column]:
    """The columns, if there is one for each of the dice and they are not totals themselves."""
    faces = {face for die in dice.parts for face in die.faces.tolist()}
    numbers = [number for column in columns for number in column.numbers]
    are_faces = sum(number in faces for number in numbers) >= 0.95 * len(numbers)
    are_totals = all(number in dice.indexes for number in numbers) and len(numbers) < 20
    return columns if 1 < len(columns) == len(dice.parts) and are_faces and not are_totals else []


def _doubt(columns: list[_Column], rolls: list[_Column]) -> str:
    """Several columns are all taken for rolls only if they are alike and stand together."""
    if not rolls:
        return ""
    between = columns[rolls[0].place : rolls[-1].place]
    parted = any(len(column.filled) > 1 and not column.is_numeric for column in between)
    patterned = sum(column.is_patterned for column in rolls)
    # A few rolls can count up by chance.
    dropped = any(
        c.is_row_numbers
        and c.face_share == 1
        and c not in rolls
        and c.filled[0].isdigit()
        and (len(c.filled) < 10 or c.numbers != sorted(c.numbers))
        for c in columns
    )
    # So few different values would be a great fluke for rolls like the others.
    values = len({number for column in rolls for number in column.numbers})
    narrow = any(
        math.comb(values, seen := len(set(c.numbers))) * (seen / (values or 1)) ** len(c.numbers)
        < 1e-5
        for c in rolls
        if c.dice.is_one_die
    )
    unlike = parted or dropped or narrow or 0 < patterned < len(rolls)
    return UNLIKE if unlike else ""


def _adds_up(columns: list[_Column]) -> bool:
    """Whether the last column is the sum of the others."""
    rows = list(zip(*(column.numbers for column in columns), strict=False))
    return len(columns) > 2 and len(rows) > 2 and all(sum(row[:-1]) == row[-1] for row in rows)


def _without_sums(columns: list[_Column]) -> list[_Column]:
    """Keeps whichever side of a sum fits the dice."""
    if not _adds_up(columns):
        return columns
    *parts, total = columns
    return [total] if total.face_share > min(part.face_share for part in parts) else parts

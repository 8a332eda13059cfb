"""Tells a roll log's titles and headings from its data."""

import re
from collections import Counter

from dicegui.errors import InputError
from dicegui.logs.columns import as_face
from dicegui.logs.lines import Row, whole_number

_LETTER = re.compile(r"[^\W\d]")
_DATE = re.compile(r"\d[-/.]\d+[-/.]\d")


def split_headings(rows: list[Row], separator: str, sides: int) -> tuple[list[str], int]:
    """The column headings, if there are any, and the index of the first row of data."""
    numeric = [index for index, row in enumerate(rows) if row.numbers]
    if not numeric:
        raise InputError("There are no rolls in that: it holds no whole numbers.")
    later = [rows[index] for index in numeric[len(numeric) // 2 :]]
    width = Counter(len(row.cells) for row in later).most_common(1)[0][0]
    start = next((index for index in numeric if _is_data(rows[index], later, sides)), numeric[-1])
    if separator == " ":
        # Spaces split titles too, so only a line with one word for each column is its headings.
        above = rows[start - 1] if start else Row(0, [])
        fits = len(above.cells) == width and not above.numbers
        return [" ".join(above.cells)] if width == 1 and start else above.cells * fits, start
    wide = [i for i in range(start) if len(rows[i].cells) >= width <= len(rows[i].filled) + 1]
    worded = [i for i in wide if not rows[i].numbers and _LETTER.search("".join(rows[i].cells))]
    header = rows[worded[-1]].cells if worded else []
    if len(header) > 1:
        # Under real headings, any row with a number is data, however odd it looks.
        return header, next(index for index in numeric if index > worded[-1])
    slips = [index for index in wide if width > 1 and rows[index].numbers]
    return header, min([start, *slips])


def _is_word(cell: str) -> bool:
    return bool(cell) and whole_number(cell) is None


def _is_data(row: Row, later: list[Row], sides: int) -> bool:
    """Whether it has words only where later rows do, or else is mostly rolls."""

    def usually_words(place: int) -> bool:
        cells = [other.cells[place] for other in later if place < len(other.cells)]
        return 2 * sum(map(_is_word, cells)) > len(cells)

    odd = sum(
        _is_word(cell) and not usually_words(place)
        for place, cell in enumerate(row.cells)
        if _LETTER.search(cell) or _DATE.search(cell)
    )
    return not odd or sum(as_face(cell, sides) is not None for cell in row.cells) > odd

"""Tells a roll log's titles and headings from its data."""

import re
from collections import Counter

from dicegui.errors import InputError
from dicegui.files.log_lines import Row, whole_number

_LETTER_OR_DATE = re.compile(r"[^\W\d]|\d[-/.]\d+[-/.]\d")


def split_headings(rows: list[Row], separator: str) -> tuple[list[str], int, int]:
    """The column headings if any, the index of the first row of data, and the usual width."""
    numeric = [index for index, row in enumerate(rows) if _has_number(row)]
    if not numeric:
        raise InputError("There are no rolls in that: it holds no whole numbers.")
    later = [rows[index] for index in numeric[len(numeric) // 2 :]]
    width = Counter(len(row.cells) for row in later).most_common(1)[0][0]
    clean = next((index for index in numeric if _is_clean(rows[index], later)), numeric[-1])
    wide = [
        i for i in range(clean) if len(rows[i].cells) >= width and len(rows[i].filled) >= width - 1
    ]
    if width == 1 or separator == " ":
        # Here a title such as "Group 3" cannot be told from a slip, so it is a title.
        headings = rows[wide[-1]].cells if wide else []
        return [" ".join(headings)] if width == 1 and headings else headings, clean, width
    worded = [
        i
        for i in wide
        if not _has_number(rows[i]) and _LETTER_OR_DATE.search("".join(rows[i].cells))
    ]
    # A full row of data with a word in it is a slip to report, never a heading.
    slips = [i for i in wide if _has_number(rows[i]) and i > max(worded, default=-1)]
    return rows[worded[-1]].cells if worded else [], min([clean, *slips]), width


def _has_number(row: Row) -> bool:
    return any(whole_number(cell) is not None for cell in row.cells)


def _is_word(cell: str) -> bool:
    return bool(cell) and whole_number(cell) is None


def _is_clean(row: Row, later: list[Row]) -> bool:
    """Whether it has words only where later rows do, bar a slip among many rolls."""

    def usually_words(place: int) -> bool:
        cells = [other.cells[place] for other in later if place < len(other.cells)]
        return 2 * sum(map(_is_word, cells)) > len(cells)

    odd = [
        cell
        for place, cell in enumerate(row.cells)
        if _is_word(cell) and _LETTER_OR_DATE.search(cell) and not usually_words(place)
    ]
    return 4 * len(odd) < len(row.filled)

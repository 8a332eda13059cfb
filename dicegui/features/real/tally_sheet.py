"""A class's tallies as they are typed: a row for each group, and a box for each result."""

import re

from dicegui.dice.real import real_dice
from dicegui.errors import InputError
from dicegui.features.real.model import Addition, RealDiceModel
from dicegui.features.real.offers import Offer, Offers
from dicegui.features.sessions import parse_name
from dicegui.logs.reading import count_in, face_index
from dicegui.logs.words import SUMMARY
from dicegui.stats.formatting import counted, shortened
from dicegui.stats.tally import Tally
from dicegui.store.records import NamedDice

_FIRST_ROWS, _MOST_ROWS = 3, 200


class TallySheet:
    """Column 0 holds the group's name. A blank box counts as none, and a spare row always waits."""

    def __init__(self, bag: RealDiceModel, die: NamedDice) -> None:
        self.bag, self._die, self.dice = bag, die, real_dice(die.dice)
        self.outcomes: list[int] = self.dice.odds.outcomes.tolist()
        self.rows: list[list[str]] = []
        self._grow(_FIRST_ROWS)
        self.offers = Offers()
        #: What the die has of these tallies already, in words.
        self.matches = ""

    def _grow(self, rows: int) -> None:
        while len(self.rows) < min(rows, _MOST_ROWS):
            self.rows.append([""] * (len(self.outcomes) + 1))

    def usual_name(self, row: int) -> str:
        """What a group is called if no name is typed."""
        return f"Group {row + 1}"

    def set(self, row: int, column: int, text: str) -> None:
        """Takes what was typed in one box."""
        self.rows[row][column] = text
        self._grow(row + 2)
        self._offer()

    def paste(self, row: int, column: int, text: str) -> None:
        """Fills rows from this box on. If they do not fit it raises InputError, and fills none."""
        lines = [_cells(line) for line in text.splitlines() if line.strip()]
        if lines[1:] and self._lists_results(lines[0]):
            lines = lines[1:]
        else:
            lines = self._turned(lines) or lines
        filled = [self._placed(cells, column, "\t" in text) for cells in lines]
        if filled[2:] and SUMMARY.search(filled[-1].get(0, "")):
            filled.pop()  # the sheet has a total of its own
        if row + len(filled) > _MOST_ROWS:
            raise InputError(f"There is room for {_MOST_ROWS} groups. Use Import… for more.")
        self._grow(row + len(filled) + 1)
        for at, cells in enumerate(filled, row):
            for index, cell in cells.items():
                self.rows[at][index] = cell
        self._offer()

    def _lists_results(self, cells: list[str]) -> bool:
        places = [index for cell in cells if (index := face_index(cell, self.dice)) is not None]
        return places == list(range(len(self.outcomes)))

    def _turned(self, lines: list[list[str]]) -> list[list[str]]:
        """The rows for tallies that run down the page, beside their results. Or else none."""
        boxes = len(self.outcomes)
        names = lines[0] if lines and all(count_in(cell) is None for cell in lines[0]) else []
        body = [cells for cells in lines[bool(names) :] if not SUMMARY.search(cells[0])]
        if len(body) != boxes or len(widths := set(map(len, body))) != 1:
            return []
        columns = list(map(list, zip(*body, strict=True)))
        if widths == {1}:
            return columns
        # With a box for each cell and no headings, the numbers may as well name the groups.
        if not self._lists_results(columns[0]) or (len(columns) - boxes in (1, 2) and not names):
            return []
        names = ([""] * len(columns) + names * (len(columns) > 2))[1 - len(columns) :]
        turned = zip(names, columns[1:], strict=True)
        return [[name, *counts][not name :] for name, counts in turned if not SUMMARY.search(name)]

    def _placed(self, cells: list[str], column: int, is_tabbed: bool) -> dict[int, str]:
        """The cells of one pasted line, by their columns."""
        boxes = len(self.outcomes)
        worded = [n + 1 for n, cell in enumerate(cells) if re.search(r"[^\W\d]", cell)]
        # A letter among the counts is a slip, which stays in its box to be marked.
        words = max(
            (n for at, n in enumerate(worded, 1) if n <= max(at, len(cells) - boxes)), default=0
        )
        name, counts = cells[:words], cells[words:]
        numbers = [count_in(cell) or 0 for cell in counts]
        if len(counts) > boxes and numbers[-1] == sum(numbers[-1 - boxes : -1]):
            counts = counts[:-1]
        if len(counts) == boxes + 1:  # such as Group 2
            name, counts = [*name, counts[0]], counts[1:]
        first = 1 if name or len(counts) == boxes else max(column, 1)
        # Only tabs say which box was left blank.
        if len(counts) != boxes and not (is_tabbed and first + len(counts) <= boxes + 1):
            raise InputError(
                f"“{shortened(' '.join(cells), 30)}” has {counted(len(counts), 'count')}, "
                f"but there are {boxes} boxes: one for each {self.dice.noun}."
            )
        return ({0: " ".join(name).rstrip(":")} if name else {}) | dict(enumerate(counts, first))

    def count(self, row: int, column: int) -> int | None:
        """The count in a box, or None if it holds something else."""
        text = self.rows[row][column].strip()
        return count_in(text) if text else 0

    def tally(self, row: int) -> Tally:
        """One group's rolls, without any box that cannot be read."""
        return Tally(
            self.outcomes, [self.count(row, n + 1) or 0 for n in range(len(self.outcomes))]
        )

    @property
    def total(self) -> Tally:
        """The rolls of the whole class."""
        return Tally.sum(map(self.tally, range(len(self.rows))))

    @property
    def problem(self) -> str:
        """Names the first box that cannot be read. Empty if all can."""
        for row, (name, *texts) in enumerate(self.rows):
            try:
                name = parse_name(name) or self.usual_name(row)
            except InputError as error:
                return f"{self.usual_name(row)}: {error}"
            for column, text in enumerate(texts, 1):
                if self.count(row, column) is None:
                    result = self.dice.odds.label(self.outcomes[column - 1])
                    return (
                        f"{name}, {self.dice.noun} {result}: “{text.strip()}” "
                        "is not a count. Type a whole number, such as 4."
                    )
        return ""

    def _offer(self) -> None:
        offers = []
        for row, (name, *_) in enumerate([] if self.problem else self.rows):
            if tally := self.tally(row):
                group = parse_name(name) or self.usual_name(row)
                whole = Addition(self._die, self._die.name, self.dice, tally, "", group=group)
                offers.append(Offer.of(self.bag, whole, None, is_named=bool(name.strip())))
        self.offers = Offers(offers)
        self.matches = " ".join(
            f"{each.whole.group}: {each.words}" for each in self.offers.matched[:3]
        )


def _cells(line: str) -> list[str]:
    if "\t" in line:
        return [cell.strip() for cell in line.split("\t")]
    # Among spaces, a comma before three digits marks thousands.
    comma = r"(?!\d{3}\b)" if re.search(r"\d \d", line) else ""
    return re.split(rf"\s*(?:[;|]|,{comma}|\s)\s*", line.strip(" ,;|"))

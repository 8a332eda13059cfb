"""Applies a reading to a grid, and accounts for every cell."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, compress, pairwise, takewhile

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.real import RealDice, dice_that_give, whole_number
from dicegui.errors import InputError
from dicegui.logs.accounting import Accounts, begins_table, column_choices, name_the_columns
from dicegui.logs.cells import DITTO, Block, Grid
from dicegui.logs.reading import END, QuestionError, Reading, Role, count_in, face_index
from dicegui.logs.rolls import LoggedRolls
from dicegui.logs.words import SUMMARY
from dicegui.stats.formatting import shortened
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

_MOST_DICE = 200
_PROBLEMS_LISTED = 100
_MOST_DIFFERENT_CELLS = 20_000
_BLANK, _UNUSABLE = -1, -2
_FOOT_ROWS = 8
#: Skipping is for the odd slip.
_MOST_SKIPPED = 0.05
#: Past so many unusable cells, there is no call to read on before asking.
_HOPELESS = 500_000
_NAME_THEM = "Name the rolls with --column, or the faces with --faces and the counts with --column."
Mask = NDArray[np.bool_]
#: A row number and its roll in one cell, where the row has the wrong separator.
_FUSED = re.compile(r"\s*[0-9]{1,9}[\s.):;,|]+[0-9]{1,4}\s*")


@dataclass
class Counted:
    """What a reading found: the rolls of each die, and the cells that were not counted."""

    dice: list[LoggedRolls] = field(default_factory=list)
    #: The first few cells that cannot be used, by row and column, and how many there are.
    problems: dict[tuple[int, int], str] = field(default_factory=dict)
    unusable: int = 0
    #: Rows at the foot that only sum up the others.
    summary_rows: list[int] = field(default_factory=list)
    #: What must be settled before these rolls can be trusted.
    question: QuestionError | None = None
    #: Set if more than the odd slip is unusable, so that skipping may not be right.
    misfit: QuestionError | None = None


class _Codes(dict[str, int]):
    """Numbers each different cell, so that it is read once however often it comes."""

    def __missing__(self, text: str) -> int:
        if len(self) >= _MOST_DIFFERENT_CELLS:
            raise QuestionError(
                f"A column that is read holds over {len(self):,} different values, "
                "so it cannot be rolls or dice.",
                "Name the column that holds the rolls with --column.",
            )
        self[text] = len(self)
        return self[text]

    def of(self, cells: list[str]) -> Ints:
        if len(self) < 200:
            try:  # bytes are the quickest to make, while the codes fit
                return np.frombuffer(bytes(map(self.__getitem__, cells)), np.uint8).astype(np.int64)
            except ValueError as error:
                if isinstance(error, InputError):
                    raise
        return np.fromiter(map(self.__getitem__, cells), np.int64, len(cells))


class _Meanings:
    """What each code means to one reader of cells."""

    def __init__(self, codes: _Codes, read: Callable[[str], int | None]) -> None:
        self._codes, self._read = codes, read
        self._known = np.zeros(0, dtype=np.int64)

    def __getitem__(self, codes: Ints) -> Ints:
        if len(self._known) < len(self._codes):
            fresh = [self._meaning(text) for text in list(self._codes)[len(self._known) :]]
            self._known = np.append(self._known, fresh)
        return self._known[codes]

    def _meaning(self, text: str) -> int:
        if not text.strip():
            return _BLANK
        return _UNUSABLE if (meaning := self._read(text)) is None else meaning


def count(grid: Grid, reading: Reading, dice_named: Callable[[str], RealDice]) -> Counted:
    """Counts the rolls of each die in the grid, and notes every cell that cannot be used.

    `dice_named` says what to test each die of the log as. A log of one die names it "".
    """
    if bool(reading.columns(Role.ROLLS)) == bool(reading.columns(Role.COUNTS)):
        raise QuestionError(
            "Choose which column holds the rolls, or else the faces and the counts.", _NAME_THEM
        )
    if len(reading.columns(Role.FACES)) > (1 if Role.COUNTS in reading.roles else 0):
        raise QuestionError(
            "A tally needs one column of faces, and a column of counts.", _NAME_THEM
        )
    counter = _Counter(grid := reading.oriented(grid), reading, dice_named)
    blocks = takewhile(lambda block: block.row < (reading.stop or END), grid.blocks())
    for block, following in pairwise(chain(blocks, [None])):
        if block:
            counter.take(block, is_last=following is None)
    return counter.finish()


class _Counter:
    def __init__(self, grid: Grid, reading: Reading, dice_named: Callable[[str], RealDice]) -> None:
        self._grid, self._reading, self._dice_named = grid, reading, dice_named
        self._accounts = Accounts(grid, reading, dice_named(""))
        #: The unusable cells that hold digits, and the row where a second table begins.
        self._misfits: Counter[str] = Counter()
        self._second_table: int | None = None
        self._is_tally = Role.COUNTS in reading.roles
        self._read = reading.columns(Role.ROLLS, Role.COUNTS)
        self._splits = len(self._read) > 1 and not reading.pooled
        #: A loose list has rolls to the end of every row, however long.
        self._loose = reading.roles[-1] in (Role.ROLLS, Role.COUNTS) and not (
            self._splits or reading.headings or Role.FACES in reading.roles
        )
        self._wanted = np.array(
            [*(n in self._read for n in range(len(reading.roles))), self._loose]
        )
        self._codes, self._labels = _Codes(), _Codes()
        self._counts = _Meanings(self._codes, count_in)
        self._places: dict[RealDice, _Meanings] = {}
        self._faces: dict[RealDice, _Meanings] = {}
        self._dice: dict[str, LoggedRolls] = {}
        self._last_labels: dict[int, int] = {}
        self._in_order = 0
        self._counted: set[str] = set()
        self._result = Counted()

    def take(self, block: Block, is_last: bool) -> None:
        reading = self._reading
        if (
            self._result.unusable > _HOPELESS
            and not reading.chosen
            and (misfit := self._misfit(Tally()))
        ):
            raise misfit
        if block.row >= reading.start and not is_last and self._take_quickly(block):
            return
        rows, columns = block.places
        live = (rows >= reading.start) & (rows < (reading.stop or END))
        if is_last:
            self._result.summary_rows = self._summary_rows(block)
            live &= ~np.isin(rows, self._result.summary_rows)
        data = slice(max(reading.start - block.row, 0), reading.stop and reading.stop - block.row)
        self._accounts.take(block, data, self._result.summary_rows)
        beyond = np.flatnonzero(live & (columns >= len(reading.roles)) & (not self._loose))
        extra = beyond[[bool(block.cells[index].strip()) for index in beyond.tolist()]]
        self._complain(block, extra, lambda text: f"“{text[:24]}” is past the last column.")
        if first_read := min(self._read, default=0):
            ends = np.append(rows[1:] != rows[:-1], True)
            short = np.flatnonzero(live & ends & (columns < first_read))
            fused = short[[bool(_FUSED.fullmatch(block.cells[index])) for index in short.tolist()]]
            self._complain(
                block, fused, lambda text: f"“{text}” is not parted like the other rows."
            )
        if self._is_tally:  # the comma in 3,407 may have split a count in two
            live &= ~np.isin(rows, rows[extra])
        wanted = live & self._wanted[columns.clip(max=len(reading.roles))]
        places = np.flatnonzero(wanted)
        if block.width and len(self._read) == 1 and len(places) * block.width == len(wanted):
            cells = block.down(int(places[0]))
        else:
            cells = list(compress(block.cells, wanted.tobytes()))
        for name, some in self._by_die(block, places, live):
            texts = cells if some is None else list(map(cells.__getitem__, some.tolist()))
            at = places if some is None else places[some]
            if name is None:
                filled = at[[bool(text.strip()) for text in texts]]
                self._complain(block, filled, "no die is named for it.")
            elif self._is_tally:
                self._add_counts(self._die(name), block, texts, at)
            elif reading.summed:
                self._add_totals(self._die(name), block, texts, at)
            else:
                self._add_rolls(self._die(name), block, texts, at)

    def _take_quickly(self, block: Block) -> bool:
        """The rolls of one die, where they are every cell or one whole column. Says if it did."""
        if self._is_tally or self._reading.summed or Role.DIE in self._reading.roles:
            return False
        if self._wanted.all():
            self._add_rolls(self._die(""), block, block.cells, None)
        elif len(self._read) == 1 and block.width == len(self._reading.roles):
            places = np.arange(self._read[0], len(block.cells), block.width)
            self._add_rolls(self._die(""), block, block.down(self._read[0]), places)
            self._accounts.take(block, slice(0, None))
        else:
            return False
        return True

    def finish(self) -> Counted:
        dice = [die for die in self._dice.values() if die.parts]
        if self._in_order and any(self._in_order != len(die.dice.odds) * len(dice) for die in dice):
            kind = dice[0].dice
            needed = f"{kind.name} has {len(kind.odds)} {kind.noun}s"
            raise QuestionError(f"There are {self._in_order:,} counts, but {needed}.", _NAME_THEM)
        result, rolls = self._result, Tally.sum(die.tally() for die in dice)
        for row, column, cell in self._accounts.untrue_summaries(result.summary_rows, rolls):
            result.unusable += 1
            result.problems[row, column] = f"“{cell}” does not agree with the rows above it."
        result.dice, result.problems = dice, dict(sorted(result.problems.items()))
        result.misfit = self._misfit(rolls)
        try:
            self._check_dice(dice, rolls)
            if result.misfit and not self._reading.chosen.issuperset(self._read):
                raise result.misfit
            self._accounts.check(rolls)
        except QuestionError as question:
            result.question = question
        return result

    def _check_dice(self, dice: list[LoggedRolls], rolls: Tally) -> None:
        reading, word = self._reading, self._grid.row_word.lower()
        columns = name_the_columns(self._grid, reading)
        if self._second_table is not None and reading.stop is None:
            raise QuestionError(
                f"Another table begins at {word} {self._second_table + 1:,}.",
                f"Give --last-row {self._second_table} to stop before it. {columns}",
            )
        are_chosen = reading.chosen.issuperset(reading.columns(Role.DIE))
        if len(dice) > 3 and rolls.total < 3 * len(dice) and not are_chosen:
            raise QuestionError(f"That would be {len(dice)} dice with hardly a roll each.", columns)
        are_grouped = all(re.fullmatch(r"\s*(\d\d?[.,]\d{3})?\s*", cell) for cell in self._counted)
        if self._is_tally and are_grouped and abs(rolls.total - 100_000) <= len(self._counted):
            raise InputError(
                "Those counts look like percentages, which do not say how many rolls there were. "
                "Give the counts in plain digits."
            )

    def _misfit(self, rolls: Tally) -> QuestionError | None:
        """The question for more than the odd slip: then the dice or the columns are wrong."""
        cells = sum(map(len, self._dice.values())) + (misfits := self._misfits.total())
        if misfits <= max(_MOST_SKIPPED * cells, 1):
            return None
        dice, cell = self._dice_named(""), self._misfits.most_common(1)[0][0]
        remedies = []
        numbers = [whole_number(each) for each in self._misfits]
        if None not in numbers and not self._is_tally:
            seen = rolls + Tally.of_pairs(np.array(numbers), np.array([*self._misfits.values()]))
            if other := dice_that_give(seen):
                remedies.append(f"If they are from {other}, give --dice {shlex.quote(other)}.")
        several = "," in column_choices(self._grid, self._reading)
        if several and not self._reading.chosen and (self._reading.headings or not remedies):
            remedies.append(name_the_columns(self._grid, self._reading))
        if len(self._misfits) == 1 and len(self._read) <= 12:
            names = " ".join(f"--column {shlex.quote(self._reading.name(n))}" for n in self._read)
            remedies.append(
                f"If “{cell}” only marks a missing roll, give {names} --skip-unreadable."
            )
        what = "count" if self._is_tally else "result"
        return QuestionError(
            f"{misfits:,} of the {cells:,} numbers, such as “{shortened(cell, 24)}”, are not "
            f"{what}s{'' if self._is_tally else f' of {dice.name}'}. "
            "That is too many for slips, so the dice or the columns may be wrong.",
            " ".join(remedies) or f"Mend the log, so that each cell holds one whole {what}.",
        )

    def _die(self, name: str) -> LoggedRolls:
        key = name.casefold()
        if key not in self._dice:
            if len(self._dice) == _MOST_DICE:
                raise QuestionError(
                    f"That would be over {_MOST_DICE} dice.",
                    "Add them up with --pool, or name the column that tells them apart with --by.",
                )
            self._dice[key] = LoggedRolls(name, self._dice_named(name))
        return self._dice[key]

    def _in_column(self, block: Block, column: int, live: Mask, codes: _Codes) -> Ints:
        """The code of that column's cell in each row of the block."""
        if column < block.width and live.all():
            return codes.of(block.down(column))
        rows, columns = block.places
        by_row, wanted = np.full(rows[-1] - block.row + 1, codes[""]), live & (columns == column)
        by_row[rows[wanted] - block.row] = codes.of(list(compress(block.cells, wanted.tobytes())))
        return by_row

    def _labels_in(self, block: Block, column: int, live: Mask) -> Ints:
        """A name holds for the blank cells below it, as under merged cells."""
        blank, ditto = self._labels[""], self._labels[DITTO]
        codes = np.append(
            self._last_labels.get(column, blank), self._in_column(block, column, live, self._labels)
        )
        codes = codes[
            np.maximum.accumulate(
                np.where((codes == blank) | (codes == ditto), 0, np.arange(len(codes)))
            )
        ]
        self._last_labels[column] = int(codes[-1])
        return np.asarray(codes[1:], np.int64)

    def _by_die(
        self, block: Block, places: Ints, live: Mask
    ) -> Iterator[tuple[str | None, Ints | None]]:
        """Each die's name, or None where one is missing, with which of the places are its own."""
        rows, columns = block.places
        keys = [
            self._labels_in(block, column, live)[rows[places] - block.row]
            for column in self._reading.columns(Role.DIE)
        ]
        labels = [" ".join(text.split()).rstrip(":") for text in self._labels]
        # Labels that differ only in case or spacing are one die, whose rolls must stay in order.
        firsts: dict[str, int] = {}
        alike = np.array([firsts.setdefault(label.casefold(), n) for n, label in enumerate(labels)])
        keys = [alike[key] for key in keys] + ([columns[places]] if self._splits else [])
        if not keys or not len(places):
            yield "", None
            return
        order = np.lexsort([key.astype(np.int16) for key in keys[::-1]])
        changes = np.any([np.diff(key[order]) for key in keys], axis=0)
        label_keys = keys[:-1] if self._splits else keys
        for some in sorted(np.split(order, np.flatnonzero(changes) + 1), key=lambda some: some[0]):
            words = [labels[key[some[0]]] for key in label_keys]
            if self._splits:
                column = int(keys[-1][some[0]])
                words.append(self._reading.heading(column) or f"Column {column + 1}")
            yield " / ".join(words) if all(words) else None, some

    def _meanings(self, dice: RealDice) -> _Meanings:
        if dice not in self._places:
            read = (lambda text: face_index(text, dice)) if self._is_tally else dice.index_of
            self._places[dice] = _Meanings(self._codes, read)
        return self._places[dice]

    def _add_rolls(self, die: LoggedRolls, block: Block, cells: list[str], at: Ints | None) -> None:
        """`at` has the place in the block of each cell, unless they are all of its cells."""
        found: NDArray[np.signedinteger]
        if self._reading.digits:
            joined = "".join(cells).replace(" ", "").encode("ascii", "replace")
            signs = self._codes.of(list(map(chr, range(128))))
            found = (
                self._meanings(die.dice)[signs]
                .astype(np.int16)
                .take(np.frombuffer(joined, np.uint8))
            )
        else:
            found = self._meanings(die.dice)[self._codes.of(cells)]
        if len(bad := np.flatnonzero(found == _UNUSABLE)):
            if self._reading.digits:  # a cell is used whole or not at all
                owners = np.arange(len(cells)).repeat([len(c.replace(" ", "")) for c in cells])
                bad = np.unique(owners[bad])
                found[np.isin(owners, bad)] = _UNUSABLE
            self._complain(block, bad if at is None else at[bad], die.dice.fault)
        die.add(found[found >= 0])

    def _add_totals(self, die: LoggedRolls, block: Block, cells: list[str], at: Ints) -> None:
        """A row counts whole or not at all, and only if each cell is a face of one of the dice."""
        faces = {face for part in die.dice.parts for face in part.faces.tolist()}
        offset = max(-min(faces, default=0), 0)  # meanings below 0 are taken

        def face_in(text: str) -> int | None:
            face = whole_number(text)
            face = 10 if face == 0 and faces == set(range(1, 11)) else face
            return face + offset if face is not None and (face in faces or not faces) else None

        found = self._faces.setdefault(die.dice, _Meanings(self._codes, face_in))[
            self._codes.of(cells)
        ]
        starts = np.flatnonzero(np.diff(block.places[0][at], prepend=-1))
        if not len(starts):
            return
        filled, usable = (np.add.reduceat(each, starts) for each in (found != _BLANK, found >= 0))
        totals = np.add.reduceat(found.clip(min=0), starts) - offset * usable
        outcomes = die.dice.odds.outcomes
        places = outcomes.searchsorted(totals).clip(max=len(outcomes) - 1)
        whole = (usable == filled) & (filled == (len(die.dice.parts) or len(self._read)))
        whole &= outcomes[places] == totals
        self._complain(
            block, at[starts[~whole & (filled > 0)]], f"that is no roll of {die.dice.name}."
        )
        die.add(places[whole])

    def _add_counts(self, die: LoggedRolls, block: Block, cells: list[str], at: Ints) -> None:
        counts, (rows, columns) = self._counts[self._codes.of(cells)], block.places
        self._complain(
            block, at[counts == _UNUSABLE], lambda text: f"“{text[:24]}” is not a count."
        )
        self._counted.update(cells[:2_000])
        headed = [face_index(self._reading.heading(n), die.dice) for n in self._read]
        if faces := self._reading.columns(Role.FACES):
            live = np.isin(rows, rows[at])
            codes = self._in_column(block, faces[0], live, self._codes)[rows[at] - block.row]
            found = self._meanings(die.dice)[codes]
            texts, lost = list(self._codes), (found < 0) & (counts >= 0)
            for index, code in zip(at[lost].tolist(), codes[lost].tolist(), strict=True):
                words = (
                    die.dice.fault(texts[code]) if texts[code].strip() else "a count has no face."
                )
                self._complain(block, np.array([index]), words)
        elif None not in headed:
            found = np.array(headed)[np.searchsorted(self._read, columns[at])]
        elif (
            len(self._read) == len(die.dice.odds) > 1
            and (counts != _BLANK).sum() % len(self._read) == 0
        ):
            found = np.searchsorted(self._read, columns[at]).clip(max=len(self._read) - 1)
        else:
            found = (np.cumsum(counts != _BLANK) - 1).clip(0, len(die.dice.odds) - 1)
            self._in_order += int((counts != _BLANK).sum())
        usable = (found >= 0) & (counts >= 0)
        die.add(found[usable], counts[usable])

    def _summary_rows(self, block: Block) -> list[int]:
        """Rows at the foot that are labelled as a summary, or add up all the counts above."""
        cells: dict[int, list[str]] = {}
        for row, cell in zip(block.places[0].tolist(), block.cells, strict=True):
            if self._reading.start <= row < (self._reading.stop or END):
                cells.setdefault(row, []).append(cell.strip())
        rows = {row: each for row, each in cells.items() if any(each)}
        labels = {row: next(filter(None, each)) for row, each in rows.items()}
        numbered = self._reading.roles[0] is Role.IGNORED and all(
            each[0].isdigit() for each in list(rows.values())[:3]
        )

        def is_summary(row: int) -> bool:
            return bool(SUMMARY.search(labels[row])) or (numbered and rows[row][0][:1].isalpha())

        foot = list(takewhile(is_summary, list(rows)[1:][-_FOOT_ROWS:][::-1]))[::-1]
        if self._is_tally and len(rows) > 1 and not foot:
            *above, last = (
                [count_in(each[n]) or 0 for n in self._read if n < len(each)]
                for each in rows.values()
            )
            faces = [
                cell
                for n, cell in enumerate(rows[max(rows)])
                if n in self._reading.columns(Role.FACES)
            ]
            has_face = any(face_index(face, self._dice_named("")) is not None for face in faces)
            if (
                len(above) > 1
                and not has_face
                and last == list(map(sum, zip(*above, strict=False)))
            ):
                foot = [max(rows)]
        return foot

    def _complain(self, block: Block, places: Ints, fault: Callable[[str], str] | str) -> None:
        result = self._result
        result.unusable += len(places)
        if len(self._misfits) < _PROBLEMS_LISTED * 10:
            cells = Counter(map(block.cells.__getitem__, places.tolist()))
            for cell in (cell for cell in cells if any(map(str.isdigit, cell))):
                self._misfits[cell.strip()] += cells[cell]
        else:  # only how many there are matters now
            self._misfits[next(iter(self._misfits))] += len(places)
        for index in places[: max(_PROBLEMS_LISTED - len(result.problems), 0)].tolist():
            row, column = (int(each[index]) for each in block.places)
            cell = block.cells[index].strip()
            result.problems[row, column] = fault if isinstance(fault, str) else fault(cell)
            if self._second_table is None and row > block.row and cell[:1].isalpha():
                first, middle, end = block.places[0].searchsorted([row - 1, row, row + 1])
                above, here = block.cells[first:middle], block.cells[middle:end]
                self._second_table = row if begins_table(above, here, self._reading) else None

"""Reads a log of real rolls into a tally, and says how it was read."""

from collections import Counter
from dataclasses import dataclass

from dicegui.errors import InputError
from dicegui.logs.line_reader import LineReader
from dicegui.logs.lines import chunks, first_rows
from dicegui.logs.shape import TALLY, find_shape
from dicegui.stats.parsing import MAX_COUNT, parse_whole
from dicegui.stats.tally import Tally

_PROBLEMS_LISTED = 200


@dataclass(frozen=True)
class RollLog:
    tally: Tally
    description: str
    #: The first few lines that cannot be used, each with its reason, and how many there are.
    faults: dict[int, str]
    problem_count: int
    choices: tuple[str, ...]

    @property
    def problems(self) -> list[str]:
        return [f"Line {line}: {reason}" for line, reason in self.faults.items()]


def read_log(text: str, sides: int, choice: str | None = None) -> RollLog:
    """`choice` names a column, or settles an ambiguity that ChoiceNeededError reported."""
    separator, rows = first_rows(text)
    shape = find_shape(rows, separator, sides, choice)
    reader = LineReader(shape, separator, sides)
    counts: Counter[int] = Counter()
    faults: dict[int, str] = {}
    problem_count = 0
    for first, run in chunks(text):
        skipped = max(shape.start - first, 0)
        lines = run[skipped:]
        if (rolls := reader.read_flawless(lines)) is not None:
            counts.update(rolls)
            continue
        # Logs repeat themselves, so lines that must read alike are read once.
        kinds = reader.kinds(lines)
        examples, faulty = dict(zip(kinds, lines, strict=True)), set()
        for kind, repeats in Counter(kinds).items():
            found, reason = reader.read(examples[kind])
            for face, count in found:
                counts[face] += count * repeats
            if reason:
                faulty.add(kind)
                problem_count += repeats
        for index, kind in enumerate(kinds if faulty else ()):
            if kind in faulty and len(faults) < _PROBLEMS_LISTED:
                faults[first + skipped + index] = str(reader.read(lines[index])[1])
    if counts.total() > 1000 * MAX_COUNT:
        raise InputError("Those counts add up to more rolls than any die has had.")
    above = [row.line for row in rows if row.line < shape.start]
    description = f"Read as {shape.description}."
    if above:
        which = f"Line {above[0]} is" if len(above) == 1 else f"Lines {above[0]} to {above[-1]} are"
        description += f" {which} taken as title or headings."
    tally = Tally.of_counts(counts)
    if tally and tally.highest < sides - 1 and (tally.highest / sides) ** tally.total < 1e-6:
        description += f" No roll is above {tally.highest}: is this really a d{sides}?"
    return RollLog(tally, description, faults, problem_count, shape.choices)


def read_counts(text: str, sides: int, choice: str | None = None) -> RollLog:
    """Reads a class tally: one count for each face in order, or else faces with their counts."""
    separator, top = first_rows(text)
    rows = [row for row in top if any(cell[0].isdigit() for cell in row.filled)]
    cells = [cell for row in rows for cell in row.filled]
    faces = {row.numbers[0] for row in rows if len(row.filled) == len(row.numbers) == 2}
    paired = len(faces) == len(rows) > 1 and max(faces) <= sides
    if len(cells) == sides and not paired:
        counts = [parse_whole(cell, 0, MAX_COUNT) for cell in cells]
        description = f"Read as the counts of faces 1 to {sides}, in order."
        return RollLog(Tally(range(1, sides + 1), counts), description, {}, 0, ())
    in_columns, choice = len(cells) > len(rows) > 1, choice or TALLY
    if in_columns and find_shape(top, separator, sides, choice).is_tally:
        return read_log(text, sides, choice)
    raise InputError(f"A d{sides} needs {sides} counts, one for each face; there are {len(cells)}.")

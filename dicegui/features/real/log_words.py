"""Says how a log was read, and what in it was not counted."""

from dicegui.dice.real import RealDice
from dicegui.logs.cells import Grid
from dicegui.logs.counting import Counted
from dicegui.logs.files import Log
from dicegui.logs.reading import END, Reading
from dicegui.stats.formatting import counted, listed
from dicegui.stats.tally import Tally


def reading_text(log: Log, reading: Reading, found: Counted) -> str:
    """Sentences that say where the rolls were found, and what was left out."""
    word, parts = reading.oriented(log.grid).row_word.lower(), [str(reading)]
    if len(log.sheets) > 1:
        parts.append(f"The sheet is “{log.sheet}”, one of {len(log.sheets)}.")
    if reading.start:
        parts.append(f"The data starts at {word} {reading.start + 1}.")
    if reading.stop and reading.stop < END:
        parts.append(f"It ends at {word} {reading.stop:,}.")
    if rows := found.summary_rows:
        parts.append(f"Left out as a summary: {word} {listed(f'{row + 1:,}' for row in rows)}.")
    if found.unusable:
        parts.append(f"{counted(found.unusable, 'cell is', 'cells are')} not counted.")
    return " ".join(parts)


def problem_lines(grid: Grid, found: Counted, most: int) -> list[str]:
    """A line for each of the first `most` unusable cells, then how many more there are."""
    problems = list(found.problems.items())[:most]
    lines = [f"{grid.row_word} {row + 1}: {fault}" for (row, _), fault in problems]
    more = found.unusable - len(lines)
    return [*lines, f"… and {more:,} more."] if more else lines


def count_list(dice: RealDice, tally: Tally) -> str:
    """A line for each face or total, with how often it came up."""
    return "\n".join(
        f"{dice.noun.title()} {dice.odds.label(outcome)}: {counted(tally.weight(outcome), 'time')}"
        for outcome in dice.odds.outcomes.tolist()
    )

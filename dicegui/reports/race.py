"""The race's results as tables."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from dicegui.race.hand_game import HandGame
from dicegui.race.rules import Move
from dicegui.race.simulation import Sample
from dicegui.reports.table import Column, Table, Value, counts, labels, percentages, stamped
from dicegui.stats.box import Box
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import MISSING, counted, fixed, outcome_list, percent, trimmed, whole
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Weighted

CONVENTIONS = (
    "A quartile is the first length to reach its share of games. SD divides by n\u00a0−\u00a01. "
    "Tied modes are all listed. Outliers: over 1.5 IQR from the box."
)
_STATISTICS = {
    "Games": "How many games were played.",
    "Mean": "The average number of rolls.",
    "Standard error": "How far the simulated mean typically falls from the exact one: SD / √n.",
    "Median": "The smallest length by which half of the games have ended.",
    "Mode": "The commonest length. Ties are all listed.",
    "Std. deviation": "The sample standard deviation, which divides by n − 1.",
    "Minimum": "The shortest game.",
    "Lower quartile": "The smallest length by which 25% of the games have ended.",
    "Upper quartile": "The smallest length by which 75% of the games have ended.",
    "Maximum": "The longest game. The rules set no limit.",
    "Skewness": "The third moment divided by the cube of the population SD.",
    "Outlier fence": "The upper quartile plus 1.5 × the interquartile range.",
    "Outliers": "Games more than 1.5 × the interquartile range beyond either quartile.",
    "Outliers (%)": "Outliers as a share of all games.",
}
_MOVES = {
    Move.GAIN: "add {}",
    Move.TOP: "{}! The next roll is subtracted",
    Move.LOSS: "subtract {}",
}
Cell = tuple[str, Value]
_BLANK: Cell = (MISSING, None)


def stamp(sample: Sample) -> str:
    games = counted(sample.planned, "game")
    if sample.tally.total < sample.planned:
        games = f"The first {whole(sample.tally.total)} of {games}"
    return f"{games} · {sample.rules} · seed {sample.seed}"


def _cells(lengths: Weighted | None, games: int) -> list[Cell]:
    if not lengths:
        return [_BLANK] * len(_STATISTICS)
    box, simulated = Box.of(lengths), isinstance(lengths, Tally)
    error = lengths.standard_error if isinstance(lengths, Tally) else None
    modes, outliers = lengths.modes, box.outlier_weight / lengths.total
    quartiles = (lengths.lowest, box.lower_quartile, box.upper_quartile)
    due: Cell = (fixed(outliers * games, int(games < 10**5)), outliers * games) if games else _BLANK
    return [
        (whole(games), games) if simulated else _BLANK,
        (fixed(lengths.mean), lengths.mean),
        (fixed(error, _error_places(error)), error),
        (whole(box.median), box.median),
        (outcome_list(modes), modes[0] if len(modes) == 1 else " and ".join(map(str, modes))),
        (fixed(lengths.sd), lengths.sd),
        *((whole(length), length) for length in quartiles),
        (whole(lengths.highest), lengths.highest) if simulated else ("no limit", "no limit"),
        (fixed(lengths.skewness), lengths.skewness),
        (trimmed(box.upper_fence), box.upper_fence),
        (whole(box.outlier_weight), box.outlier_weight) if simulated else due,
        (percent(box.outlier_weight, lengths.total), 100 * outliers),
    ]


def _error_places(error: float | None) -> int:
    """Enough decimals for two significant digits."""
    return next((places for places in range(2, 8) if not error or error >= 10 ** (1 - places)), 8)


def summary_table(sample: Sample | None, exact: Distribution | None) -> Table:
    games = sample.tally.total if sample else 0
    names = list(_STATISTICS)

    def column(title: str, series: str, cells: list[Cell]) -> Column:
        return Column(title, lambda row: cells[row][0], lambda row: cells[row][1], series=series)

    columns = [
        labels("Rolls per game", names.__getitem__, is_words=True),
        column("Simulated", "session", _cells(sample.tally if sample else None, games)),
        column("Exact", "expected", _cells(exact, games)),
    ]
    table = Table("Race summary", len(names), columns, tip=lambda row: _STATISTICS[names[row]])
    return _stamped(table, sample) if sample else table


def _stamped(table: Table, sample: Sample) -> Table:
    """An exported table names the run that it came from."""
    return stamped(replace(table, title=f"{table.title} seed {sample.seed}"), "Run", stamp(sample))


def frequency_table(sample: Sample, exact: Distribution) -> Table:
    tally = sample.tally

    def length(row: int) -> int:
        return exact.lowest + row

    def exactly(lengths: Weighted) -> Callable[[int], int]:
        return lambda row: lengths.weight(length(row))

    def at_most(lengths: Weighted) -> Callable[[int], int]:
        return lambda row: lengths.between(high=length(row))

    columns = [
        labels("Rolls", length),
        counts("Games", exactly(tally)),
        percentages("Simulated", exactly(tally), tally.total),
        percentages("Exact", exactly(exact), exact.total),
        percentages("Simulated at most", at_most(tally), tally.total),
        percentages("Exact at most", at_most(exact), exact.total),
    ]
    return _stamped(Table("Race frequencies", tally.highest - exact.lowest + 1, columns), sample)


def games_table(sample: Sample) -> Table:
    lengths = sample.game_lengths().tolist()
    columns = [labels("Game", lambda row: row + 1), labels("Rolls", lengths.__getitem__)]
    return _stamped(Table("Race games", len(lengths), columns), sample)


def finishing_chances(rolls: int, tally: Tally | None, exact: Distribution) -> str:
    """The chances of needing at most, and at least, this many rolls."""
    # The exact solution is cut off far in its tail, where a game is still possible.
    within = min(rolls, exact.highest - 1)
    lines = []
    for label, end in (("At most", "high"), ("At least", "low")):
        chance = f"{percent(exact.between(**{end: within}), exact.total)} exact"
        if tally:
            chance = f"{percent(tally.between(**{end: rolls}), tally.total)} simulated, {chance}"
        lines.append(f"{label} {counted(rolls, 'roll')}: {chance}")
    return "\n".join(lines)


def guess_line(guess: Fraction, exact: Distribution) -> str:
    miss = guess - exact.mean
    how = f"{fixed(abs(miss))} too {'high' if miss > 0 else 'low'}"
    verdict = "spot on" if fixed(abs(miss)) == "0.00" else how
    return f"Your guess of {trimmed(guess)} is {verdict}: the exact mean is {fixed(exact.mean)}."


def hand_game_caption(game: HandGame, exact: Distribution | None) -> str:
    if game.length and exact:
        slower = percent(exact.between(low=game.length + 1), exact.total, 0)
        return f"{counted(game.length, 'roll')}: faster than {slower} of games"
    if not game.steps:
        return "Click the die to play"
    step = game.steps[-1]
    return f"Roll {len(game.steps)}: " + _MOVES[step.move].format(step.face)

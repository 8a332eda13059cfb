"""The calculator's answers as tables and lines."""

from fractions import Fraction

from dicegui.dice.events import Question, outcome_grid
from dicegui.dice.expression import Expression
from dicegui.reports.table import Column, Table, counts, labels, percentages
from dicegui.reports.tally import percent_places
from dicegui.stats.chance import Chance
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import MISSING, fixed, outcome_list, percent, significant, whole

STANDARD_DICE = (4, 6, 8, 10, 12, 20)


def distribution_table(dice: Expression, odds: Distribution, question: Question | None) -> Table:
    places, ways = percent_places(odds), odds.weights.__getitem__
    low, high = question.totals if question else (1, 0)

    def total(row: int) -> int:
        return int(odds.outcomes[row])

    columns = [
        labels("Total", total),
        counts("Ways", ways),
        percentages("Probability", ways, odds.total, places=places),
        percentages("At least", lambda row: odds.total - odds.cumulative[row], odds.total),
        percentages("At most", lambda row: odds.cumulative[row + 1], odds.total),
        Column(
            "Total ×\nprobability",
            lambda row: fixed(Fraction(total(row) * ways(row), odds.total), 4),
            lambda row: significant(total(row) * ways(row), odds.total),
        ),
    ]
    return Table(f"Odds of {dice}", len(odds), columns, lambda row, _: low <= total(row) <= high)


def grid_table(dice: Expression, question: Question | None) -> Table | None:
    """Every outcome of two plain dice: the first die down the side, the second across."""
    grid = outcome_grid(dice)
    if grid is None:
        return None
    down, across, totals = grid

    def column(place: int) -> Column:
        return labels(str(across[place]), lambda row: totals[row][place])

    def favorable(row: int, place: int) -> bool:
        if not question or not place:
            return False
        return question.holds((down[row], across[place - 1]), totals[row][place - 1])

    columns = [labels("Die", down.__getitem__), *map(column, range(len(across)))]
    return Table(f"Outcomes of {dice}", len(down), columns, favorable)


def single_die_table() -> Table:
    def column(sides: int) -> Column:
        return Column(
            f"d{sides}",
            lambda row: percent(1, sides) if row < sides else MISSING,
            lambda row: Fraction(100, sides) if row < sides else 0,
            "%",
        )

    columns = [labels("Face", lambda row: row + 1), *map(column, STANDARD_DICE)]
    return Table(
        "Single dice",
        max(STANDARD_DICE),
        columns,
        lambda row, place: place > 0 and row < STANDARD_DICE[place - 1],
    )


def distribution_facts(odds: Distribution, full: bool = False) -> dict[str, str]:
    mean = fixed(odds.mean)
    if odds.mean.denominator > 1 and (full or odds.mean.denominator < 10**5):
        mean += f" ({odds.mean})"
    return {
        "Total outcomes": str(odds.total) if full else whole(odds.total),
        "Expected value": mean,
        "Standard deviation": fixed(odds.sd),
        "Median": f"{odds.median:,}",
        "Likeliest": "all equal" if len(odds.modes) == len(odds) > 1 else outcome_list(odds.modes),
    }


def chance_facts(chance: Chance, full: bool = False) -> dict[str, str]:
    return {
        "Favorable outcomes": str(chance.favorable) if full else whole(chance.favorable),
        "Fraction": chance.fraction(full),
        "Percentage": chance.percent,
        "How often": chance.one_in,
        "Odds against": chance.odds_against(full),
    }


def as_lines(facts: dict[str, str]) -> str:
    return "\n".join(f"{name}: {value}" for name, value in facts.items())

"""The calculator's answers as tables."""

from collections.abc import Sequence
from enum import Enum
from fractions import Fraction

import numpy as np

from dicegui.dice.expression import pools
from dicegui.dice.grid import outcome_grid
from dicegui.dice.words import Labels, labels_of
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.questions import Ask
from dicegui.reports.table import Column, Table, Value, counts, labels, percentages
from dicegui.reports.tally import percent_places
from dicegui.stats.formatting import MISSING, fixed, percent, shortened, significant
from dicegui.stats.weighted import Floats

STANDARD_DICE = (4, 6, 8, 10, 12, 20)
#: The colour of each compared roll.
COLORS = ("session", "history", "violet", "green", "pink", "caution", "error", "muted")


class Shown(Enum):
    """Which chance is given for each total: of exactly that, at least that, or at most that."""

    EXACTLY = "Exactly"
    AT_LEAST = "At least"
    AT_MOST = "At most"

    def ends(self, low: int, high: int) -> tuple[float, float]:
        """The totals that a row or bar from low to high stands for."""
        return -np.inf if self is Shown.AT_MOST else low, np.inf if self is Shown.AT_LEAST else high


def shared_labels(answers: Sequence[Answer]) -> Labels:
    """What the outcomes are called, if those of every roll are words, or no and yes."""
    labels = {n: word for answer in answers for n, word in answer.labels.items()}
    return labels if all(answer.labels for answer in answers) else {}


def odds_title(answers: Sequence[Answer]) -> str:
    """The title of a table or chart, such as "Odds of 2d6 and d12"."""
    return "Odds of " + " and ".join(answer.name for answer in answers)


def subject_name(answers: Sequence[Answer]) -> str:
    """The heading for the outcomes: "Total", "Answer", "Result", or the dice that show a face."""
    if shared_labels(answers):
        return "Answer" if answers[0].is_yes_or_no else "Result"
    question = answers[0].question
    if question and question.ask is Ask.SHOWING:
        return f"Dice showing {question.numbers[1]}"
    return "Total"


def outcome_label(answers: Sequence[Answer], outcome: int) -> int | str:
    """The outcome's word, or else the outcome."""
    return shared_labels(answers).get(outcome, outcome)


def distribution_table(answer: Answer) -> Table:
    """The chance of each outcome of one roll, with the favorable rows highlighted."""
    odds, question = answer.subject, answer.question
    places, ways = percent_places(odds), odds.weights.__getitem__

    def total(row: int) -> int:
        return int(odds.outcomes[row])

    columns = [labels(subject_name([answer]), lambda row: outcome_label([answer], total(row)))]
    if answer.has_countable_outcomes:
        columns.append(counts("Ways", ways))
    columns.append(percentages("Probability", odds.chance_at, places=places))
    if not answer.labels:
        columns += [
            percentages("At least", lambda row: odds.chance(low=total(row))),
            percentages("At most", lambda row: odds.chance(high=total(row))),
            Column(
                f"{'Total' if answer.is_about_total else 'Dice'} ×\nprobability",
                lambda row: fixed(Fraction(total(row) * ways(row), odds.total), 4),
                lambda row: significant(total(row) * ways(row), odds.total),
            ),
        ]
    return Table(
        odds_title([answer]),
        len(odds),
        columns,
        lambda row, _: question is not None and question.favors(total(row)),
        weights=lambda: odds.shares,
    )


def comparison_table(answers: Sequence[Answer], shown: Shown) -> Table:
    """A column for each roll: its mean and its answer, then its chance of each total."""
    totals = np.unique(np.concatenate([answer.subject.outcomes for answer in answers]))
    question = next((answer.question for answer in answers if answer.question), None)
    heads = [] if shared_labels(answers) else ["Mean", "Answer"] if question else ["Mean"]

    def label(row: int) -> int | str:
        if row < len(heads):
            return heads[row]
        return outcome_label(answers, int(totals[row - len(heads)]))

    def exported_label(row: int) -> Value:
        return f"% chance that {question}" if row == 1 and len(heads) == 2 else label(row)

    def column(answer: Answer, color: str) -> Column:
        odds, chance = answer.subject, answer.chance

        def cell(row: int) -> tuple[str, Value]:
            if row == 0 and heads:
                return fixed(odds.mean), odds.mean
            if row < len(heads):
                return (chance.percent, 100 * chance.probability) if chance else (MISSING, None)
            total = int(totals[row - len(heads)])
            each = odds.chance(*shown.ends(total, total))
            possible = each.favorable or each.cut_off
            return each.percent_to(percent_places(odds)) if possible else MISSING, each.in_percent

        name = answer.name
        return Column(
            name,
            lambda r: cell(r)[0],
            lambda r: cell(r)[1],
            series=color,
            heading=shortened(name, 16),
        )

    def lit(row: int, index: int) -> bool:
        return (
            row >= len(heads)
            and question is not None
            and question.favors(int(totals[row - len(heads)]))
        )

    def weights() -> Floats:
        shares = [np.diff(each.subject.shares_through(totals), prepend=0) for each in answers]
        return np.append([np.inf] * len(heads), np.max(shares, axis=0))

    name = subject_name(answers) if shown is Shown.EXACTLY else shown.value
    first = Column(
        f"{name} (chances in %)", lambda row: str(label(row)), exported_label, heading=name
    )
    columns = [first, *map(column, answers, COLORS, strict=False)]
    return Table(odds_title(answers), len(heads) + len(totals), columns, lit, weights=weights)


def grid_table(answer: Answer) -> Table | None:
    """Every outcome of two dice: the first die down the side, the second across."""
    grid, question = outcome_grid(answer.dice), answer.question
    if grid is None:
        return None
    down, across, totals = grid
    dice = [pool.die for pool in pools(answer.dice)]

    def side(row: int) -> int | str:
        return dice[0].face_text(down[row]) if dice[0].words else down[row]

    def column(index: int) -> Column:
        def label(row: int) -> int | str:
            total = totals[row][index]
            if total is None:
                return MISSING
            return labels_of(answer.dice).get(total, total)

        return labels(dice[-1].face_text(across[index]), label)

    def favorable(row: int, index: int) -> bool:
        total = totals[row][index - 1]
        if not question or not index or total is None:
            return False
        return question.holds((down[row], across[index - 1]), total)

    columns = [labels("Die", side), *map(column, range(len(across)))]
    return Table(f"Outcomes of {answer.dice}", len(down), columns, favorable)


def single_die_table() -> Table:
    """The chance of each face on each of the standard dice."""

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
        lambda row, index: index > 0 and row < STANDARD_DICE[index - 1],
    )

"""The verdict on real dice, in words."""

import math
from fractions import Fraction

from dicegui.dice.real import RealDice
from dicegui.reports.tally import tally_summary
from dicegui.stats.fairness import Fairness, Goal, Verdict
from dicegui.stats.formatting import counted, fixed, listed, percent, power_of_ten, trimmed

_HEADLINES = {
    Verdict.BIASED: "Biased",
    Verdict.SUSPICIOUS: "Suspicious, keep rolling",
    Verdict.NO_EVIDENCE: "No evidence of bias",
}


def headline(test: Fairness) -> str:
    """The verdict in a few words, unless there are too few rolls for one."""
    return "Too few rolls to say" if test.too_few else _HEADLINES[test.verdict]


def reason(test: Fairness) -> str:
    """Why the verdict stands: the outcomes that stray, or how much bias could still be hiding."""
    rolls = counted(test.tally.total, "roll")
    if test.verdict is Verdict.BIASED:
        places = test.standouts()
        seen = listed(_standout(test, index) for index in places)
        return f"Over {rolls}, {seen}. {_true_chance(test, places[0])}"
    if test.verdict is Verdict.SUSPICIOUS:
        return (
            f"Over {rolls}, {_standout(test, test.standouts()[0])}. "
            "Fair dice often look like that for a while, so it is too soon to be sure."
        )
    if test.too_few:
        return f"After only {rolls}, a large bias could still be hiding."
    rarest, commonest = test.hidden_bias()
    if commonest >= 2 or rarest <= 0.25:
        size = f"{trimmed(commonest, 1)} times as often as it should"
    else:
        more, less = _percentage(commonest - 1), _percentage(1 - rarest)
        size = f"{more} more often, or {less} less often, than it should"
    which = test.noun if test.common.all() else f"common {test.noun}"
    return f"After {rolls}, a {which} could still be coming up {size}."


def _true_chance(test: Fairness, index: int) -> str:
    """A verdict comes when the rolls are at their most uneven, so they overstate the bias."""
    fair = float(test.odds.shares[index])
    low, high = (fair * float(end[0]) for end in test.bias_range([index]))
    places = min(max(1 - math.floor(math.log10(100 * (high - low) or 1e-6)), 0), 8)
    step = 10 ** (places + 2)
    # Rounding outwards keeps the range true.
    ends = (
        fixed(100 * Fraction(end, step), places)
        for end in (math.floor(low * step), math.ceil(high * step))
    )
    return (
        f"The true chance of {_named(test, index)} is likely from "
        f"{'% to '.join(ends)}%, where {test.odds.chance_at(index).percent_to(places)} is fair."
    )


def goal_sentence(test: Fairness, goal: Goal) -> str:
    """How many rolls catch a bias of a stated size, and how far these have come."""
    is_even = len(set(test.odds.weights)) == 1
    which = f"a {test.noun}" if is_even else f"{test.noun} {test.odds.label(goal.outcome)}"
    size = (
        "twice as often as" if goal.times == 2 else f"{_percentage(goal.times - 1)} more often than"
    )
    return (
        f"If {which} comes up {size} it should, {goal.rolls:,} rolls will catch that at least "
        f"4 times in 5. You have {test.tally.total:,}."
    )


def other_dice_question(given: RealDice, other: RealDice) -> str:
    """Says that the rolls look like `other` dice, and not like the `given` ones."""

    def named(dice: RealDice) -> str:
        return f"rolls of a {dice.name}" if dice.is_one_die else f"totals of {dice.name}"

    return f"These look like {named(other)}, and not {named(given)}."


def figures(test: Fairness) -> str:
    """One line with the rolls, their mean, the χ² test and the likelihood ratio."""
    exponent, rest = divmod(test.log_ratio / math.log(10), 1)
    ratio = f"{fixed(10**rest)} × {power_of_ten(int(exponent))}"
    if -2 <= exponent < 6:
        ratio = fixed(math.exp(test.log_ratio))
    fit = "too few rolls for χ²" if test.chi_square_is_rough else test.chi_square
    return f"{tally_summary(test.tally, test.odds)} · {fit} · likelihood ratio {ratio}"


def flagged_by_chance(dice: int) -> str:
    """How far the verdicts on so many dice can be trusted, by someone who looks at every roll."""
    several = " The more dice you test, the likelier a false alarm is." if dice > 1 else ""
    return (
        "However often you look, a fair die is called biased less than 1 time in 20. "
        f"“Suspicious” is only a hint: fair dice often look so for a while.{several}"
    )


def _named(test: Fairness, index: int) -> str:
    return f"{test.noun} {test.odds.label(int(test.odds.outcomes[index]))}"


def _standout(test: Fairness, index: int) -> str:
    name, times = (
        _named(test, index),
        test.counts[index] / test.expected[index],
    )
    if times == 0:
        return f"{name} never came up"
    if times >= 2:
        return f"{name} came up {trimmed(float(times), 1)} times as often as it should"
    more = "more" if times > 1 else "less"
    return f"{name} came up {_percentage(abs(times - 1))} {more} often than it should"


def _percentage(share: float) -> str:
    places = 0 if share >= 0.095 else 1 if share >= 0.0095 else 2
    return percent(*float(min(share, 1.0)).as_integer_ratio(), places=places)

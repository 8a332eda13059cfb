"""The verdict on real dice, in words."""

import math

from dicegui.dice.real import RealDice
from dicegui.stats.fairness import Fairness, Verdict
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
        return f"Over {rolls}, {listed(_standout(test, place) for place in test.standouts())}."
    if test.verdict is Verdict.SUSPICIOUS:
        return (
            f"Over {rolls}, {_standout(test, test.standouts()[0])}. "
            "Fair dice often look like that for a while, so it is too soon to be sure."
        )
    if test.too_few:
        needed = math.ceil(5 / test.odds.shares.max() - 1e-9)
        return (
            f"After only {rolls}, a large bias could still be hiding. Aim for {needed:,} or more."
        )
    rarest, commonest = test.hidden_bias()
    if commonest >= 2 or rarest <= 0.25:
        size = f"{trimmed(commonest, 1)} times as often as it should"
    else:
        more, less = _percentage(commonest - 1), _percentage(1 - rarest)
        size = f"{more} more often, or {less} less often, than it should"
    which = test.noun if test.common.all() else f"common {test.noun}"
    return f"After {rolls}, a {which} could still be coming up {size}."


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
    return (
        f"{counted(test.tally.total, 'roll')} · "
        f"mean {fixed(test.tally.mean)} (expected {fixed(test.odds.mean)}) · "
        f"{fit} · likelihood ratio {ratio}"
    )


def flagged_by_chance(dice: int) -> str:
    """How far the verdicts on so many dice can be trusted, by someone who looks at every roll."""
    several = " The more dice you test, the likelier a false alarm is." if dice > 1 else ""
    return (
        "However often you look, a fair die is called biased less than 1 time in 20. "
        f"“Suspicious” is only a hint: fair dice often look so for a while.{several}"
    )


def _standout(test: Fairness, place: int) -> str:
    name, times = (
        f"{test.noun} {test.odds.outcomes[place]}",
        test.counts[place] / test.expected[place],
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

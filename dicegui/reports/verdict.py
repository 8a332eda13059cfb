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
            f"These {rolls} stray further than chance usually does "
            f"({_standout(test, test.standouts()[0])}), but not enough to be sure."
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
    rough = " (rough with so few)" if test.chi_square_is_rough else ""
    return (
        f"{counted(test.tally.total, 'roll')} · "
        f"mean {fixed(test.tally.mean)} (expected {fixed(test.odds.mean)}) · "
        f"{test.chi_square}{rough} · likelihood ratio {ratio}"
    )


def flagged_by_chance(dice: int) -> str:
    """A sentence on how many of so many fair dice chance would flag, at 1 in 20 each."""
    if dice < 2:
        return "A fair die is flagged as suspicious or biased about 1 time in 20."
    some = percent(20**dice - 19**dice, 20**dice, 0)
    return (
        f"Chance alone flags 1 fair die in 20. Among {dice:,} fair dice that is "
        f"{trimmed(dice / 20)} on average, and at least one {some} of the time."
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

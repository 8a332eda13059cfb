"""The calculator's answers in words and figures. A figure that has no meaning is left out."""

from collections.abc import Sequence

from dicegui.dice.notation.english import describe
from dicegui.dice.words import words_of
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.questions import Ask
from dicegui.features.odds.tables import subject_name
from dicegui.stats.chance import Chance
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, fixed, listed, outcome_list, shortened, whole


def headline(answer: Answer) -> str:
    """The chance that was asked for; or with no question the mean, or the likeliest word."""
    if answer.labels and not answer.chance:
        return shortened(outcome_words(answer.odds), 24)
    return answer.chance.percent if answer.chance else fixed(answer.odds.mean)


def outcome_words(odds: Distribution) -> str:
    """The likeliest of results that are words."""
    return "all equal" if len(odds.modes) == len(odds) > 1 else listed(map(odds.text, odds.modes))


def sentence(answers: Sequence[Answer]) -> str:
    """The words that follow the headlines, and say what they mean."""
    first, asked = answers[0], next((each for each in answers if each.question), None)
    if len(answers) > 1:
        what = f"The chance that {asked.question}." if asked else "The average total of each."
        what = "The likeliest result of each." if first.labels and not asked else what
        return "\n".join([what, *contest_lines(answers, 3 * (len(answers) <= 4))])
    if first.labels and not first.chance:
        return _meaning(first)
    after = _wait(first.chance) if first.chance else "Complete the question for a chance."
    return f"{_meaning(first)} {after}"


def one_line(answers: Sequence[Answer]) -> str:
    """Each roll with its headline, for a class. A single one also says what it means."""
    words = "   ".join(f"{each.name}: {headline(each)}" for each in answers)
    return f"{words} {_meaning(answers[0])}" if len(answers) == 1 else words


def _meaning(answer: Answer) -> str:
    if not answer.chance or not answer.question:
        if answer.labels:
            chance = answer.odds.chance(*answer.odds.modes[:1] * 2).percent
            return f"at {chance} each." if answer.odds.modes[1:] else f"is likeliest, at {chance}."
        return "is the average total."
    if answer.question.ask is Ask.YES:
        return "is the chance of yes."
    return f"is the chance that {answer.question}."


def _wait(chance: Chance) -> str:
    if chance.favorable in (0, chance.outcomes):
        if chance.cut_off:
            what = "It" if not chance.favorable else "The opposite"
            return f"{what} is not ruled out, but lies below the cut-off."
        return "It is certain." if chance.favorable else "It is impossible."
    rolls = chance.rolls_for_90_percent
    return (
        f"On average it takes {chance.mean_wait}; "
        f"{counted(rolls, 'roll gives', 'rolls give')} at least a 90% chance."
    )


def contest_lines(answers: Sequence[Answer], most: int = 7) -> list[str]:
    """A sentence for each later roll, on how often the first beats, ties and loses to it."""
    lines = []
    for index, other in enumerate(answers[1:]):
        if other.twin:
            name, twin = (shortened(each, 30) for each in (other.name, other.twin))
            lines.append(f"{name} has exactly the same odds as {twin}.")
        if index < most and other.contest and answers[0].is_about_total and other.is_about_total:
            wins, ties, losses = (chance.percent for chance in other.contest)
            first, second = (shortened(each.name, 30) for each in (answers[0], other))
            lines.append(
                f"{first} beats {second} {wins} of the time, ties {ties} and loses {losses}."
            )
    return lines


def brief(answer: Answer) -> str:
    """The figures under a compared roll's headline."""
    parts = [] if answer.labels else [f"mean {fixed(answer.subject.mean)}"]
    chance = answer.chance
    if chance is None:
        return "" if answer.labels else f"SD {fixed(answer.odds.sd)}"
    if 0 < chance.favorable < chance.outcomes:
        parts.append(f"takes {chance.mean_wait} on average")
        parts.append(f"90% within {counted(chance.rolls_for_90_percent, 'roll')}")
    return "\n".join(parts)


def facts(answer: Answer, full: bool = False) -> dict[str, str]:
    """The answer's figures as text, by their names. `full` gives huge numbers digit by digit."""
    number = str if full else whole
    odds, chance, exact = answer.subject, answer.chance, not answer.odds.hidden
    found: dict[str, str] = {}
    if answer.has_countable_outcomes:
        if chance:
            found["Favorable outcomes"] = number(chance.favorable)
        found["Total outcomes"] = number(odds.total)
    if chance and exact:
        found["Fraction"] = chance.fraction(full)
    if chance and not chance.cut_off:
        found["How often"] = chance.one_in
        found["Odds against"] = chance.odds_against(full and exact)
    if answer.labels:
        return found
    mean = fixed(odds.mean)
    if exact and odds.mean.denominator > 1 and (full or odds.mean.denominator < 10**5):
        mean += f" ({odds.mean})"
    name = "value" if answer.is_about_total else subject_name([answer]).lower()
    return found | {
        f"Expected {name}": mean,
        "Standard deviation": fixed(odds.sd),
        "Median": f"{odds.median:,}",
        "Likeliest": "all equal" if len(odds.modes) == len(odds) > 1 else outcome_list(odds.modes),
    }


def titled_reading(dice: object, reading: str) -> str:
    """The notation and then its meaning in words, which starts a line if it has several."""
    return f"{dice}:\n{reading}" if "\n" in reading else f"{dice}: {reading}"


def as_text(answers: Sequence[Answer], full: bool = False) -> str:
    """Each roll's meaning, chance and figures as plain text, then how the rolls compare."""
    sections = []
    for answer in answers:
        lines = [f"{name}: {value}" for name, value in facts(answer, full).items()]
        if full and words_of(answer.dice):
            odds = answer.odds
            lines += [f"{odds.label(n)}: {odds.chance(n, n).percent}" for n, _ in odds.items()]
        if answer.chance:
            chance = f"The chance that {answer.question}: {answer.chance.percent}"
            lines = [chance, _wait(answer.chance), *lines]
        sections += [titled_reading(answer.name, describe(answer.dice)), "\n".join(lines)]
    return "\n\n".join(filter(None, [*sections, "\n".join(contest_lines(answers))]))

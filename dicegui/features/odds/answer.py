"""A question about one roll, worked out."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicegui.dice.expression import Expression, has_countable_outcomes, is_yes_or_no
from dicegui.dice.words import YES_OR_NO, Labels, parse_label, words_of
from dicegui.errors import InputError
from dicegui.features.odds.questions import Ask, Question
from dicegui.stats.chance import Chance
from dicegui.stats.distribution import Distribution, contest


@dataclass(frozen=True)
class Answer:
    """The exact odds of one roll, with the chance that its question asks for, if it has one."""

    dice: Expression
    question: Question | None
    #: The odds of its total, and of what the question is about. They differ for faces.
    odds: Distribution
    subject: Distribution
    chance: Chance | None
    #: The chances that the first of the compared rolls beats, ties and loses to this one.
    contest: tuple[Chance, Chance, Chance] | None
    #: What it is called beside others.
    name: str
    #: The name of an earlier roll with just the same chances, if there is one.
    twin: str

    @classmethod
    def of(
        cls,
        dice: Expression,
        odds: Distribution,
        question: Question | None,
        earlier: Sequence[Answer] = (),
        name: str = "",
    ) -> Answer:
        """Answers the question from the odds of the dice, and compares them with earlier ones.

        Dice that are a test in themselves, such as d6 > d6, need no question.
        """
        if question and words_of(dice):
            if not question.word:
                raise InputError("Words have no order, and are not added. Ask for exactly one.")
            number = parse_label(odds.labels, question.word)
            question = Question(Ask.EXACTLY, (number,), odds.labels[number])
        if question is None and is_yes_or_no(dice):
            question = Question(Ask.YES)
        subject = question.subject(dice, odds) if question else odds
        chance = subject.chance_of(question.favorable) if question else None
        against = contest(earlier[0].odds, odds) if earlier and not words_of(dice) else None
        twin = next((each.name for each in earlier if _are_alike(each.odds, odds)), "")
        return cls(dice, question, odds, subject, chance, against, name or str(dice), twin)

    @property
    def labels(self) -> Labels:
        """What the outcomes of `subject` are called. Empty if they are numbers."""
        return YES_OR_NO if self.is_yes_or_no else self.subject.labels

    @property
    def is_yes_or_no(self) -> bool:
        """Whether the outcomes of `subject` are 1 for yes and 0 for no."""
        return self.question is not None and not self.question.numbers

    @property
    def is_about_total(self) -> bool:
        """Whether the outcomes of `subject` are totals, and not answers or numbers of dice."""
        return not (self.labels or (self.question and self.question.ask.about_faces))

    @property
    def has_countable_outcomes(self) -> bool:
        """Whether the dice have equally likely outcomes, so that counting ways makes sense."""
        return has_countable_outcomes(self.dice)


def _are_alike(first: Distribution, second: Distribution) -> bool:
    pairs = zip(first.items(), second.items(), strict=False)
    return len(first) == len(second) and all(
        a == b and mine * second.total == theirs * first.total for (a, mine), (b, theirs) in pairs
    )

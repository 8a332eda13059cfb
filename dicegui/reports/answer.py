"""Everything that the calculator works out for one state of its form."""

from dataclasses import dataclass

from dicegui.dice.events import Question
from dicegui.dice.expression import Expression
from dicegui.dice.odds import exact_odds
from dicegui.dice.reading import describe
from dicegui.reports.odds import as_lines, chance_facts, distribution_facts
from dicegui.stats.chance import Chance, contest
from dicegui.stats.distribution import Distribution


@dataclass(frozen=True)
class Answer:
    dice: Expression
    odds: Distribution
    question: Question | None
    chance: Chance | None
    rival: tuple[Expression, Distribution] | None
    #: The chances of beating, tying and losing to the rival.
    contest: tuple[Chance, Chance, Chance] | None

    @classmethod
    def solve(
        cls,
        dice: Expression,
        question: Question | None,
        rival: Expression | None,
        last: "Answer | None",
    ) -> "Answer":
        known = dict(filter(None, [(last.dice, last.odds), last.rival])) if last else {}

        def odds_of(expression: Expression) -> Distribution:
            return known.get(expression) or exact_odds(expression).warmed()

        odds = odds_of(dice)
        other = (rival, odds_of(rival)) if rival else None
        results = contest(odds, other[1]) if other else None
        chance = question.chance(dice, odds) if question else None
        return cls(dice, odds, question, chance, other, results)

    @property
    def contest_line(self) -> str:
        if not self.rival or not self.contest:
            return ""
        wins, ties, losses = (chance.percent for chance in self.contest)
        return (
            f"{self.dice} beats {self.rival[0]} {wins} of the time, ties {ties} and loses {losses}."
        )

    def as_text(self) -> str:
        """With every number in full."""
        sections = [f"{self.dice}: {describe(self.dice)}"]
        if self.chance:
            facts = as_lines(chance_facts(self.chance, full=True))
            sections.append(f"The chance that {self.question}\n{facts}")
        sections += [as_lines(distribution_facts(self.odds, full=True)), self.contest_line]
        return "\n\n".join(filter(None, sections))

"""Everything that the calculator works out for one state of its form."""

from dataclasses import dataclass

from dicegui.dice.events import Question
from dicegui.dice.expression import Expression
from dicegui.dice.odds import exact_odds
from dicegui.dice.reading import describe
from dicegui.reports.odds import as_lines, chance_facts, contest_line, distribution_facts
from dicegui.stats.chance import Chance, contest
from dicegui.stats.distribution import Distribution


@dataclass(frozen=True)
class Answer:
    dice: Expression
    odds: Distribution
    question: Question | None
    chance: Chance | None
    rival: tuple[Expression, Distribution] | None
    contest: str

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
        line = contest_line(dice, other[0], contest(odds, other[1])) if other else ""
        chance = question.chance(dice, odds) if question else None
        return cls(dice, odds, question, chance, other, line)

    def as_text(self) -> str:
        """With every number in full."""
        sections = [f"{self.dice}: {describe(self.dice)}"]
        if self.chance:
            facts = as_lines(chance_facts(self.chance, full=True))
            sections.append(f"The chance that {self.question}\n{facts}")
        sections += [as_lines(distribution_facts(self.odds, full=True)), self.contest]
        return "\n\n".join(filter(None, sections))

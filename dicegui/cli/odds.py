"""dicegui odds"""

from argparse import Namespace

from dicegui.cli.arguments import QUESTIONS
from dicegui.cli.output import option, print_json, print_sections
from dicegui.dice.events import Ask, Question, parse_total
from dicegui.dice.notation import parse
from dicegui.dice.odds import exact_odds
from dicegui.dice.reading import describe
from dicegui.reports.odds import as_lines, chance_facts, distribution_facts, distribution_table
from dicegui.reports.table import as_terminal_text


def run(arguments: Namespace) -> None:
    dice, question = parse(arguments.dice), _question(arguments)
    odds = exact_odds(dice)
    chance = question.chance(dice, odds) if question else None
    if arguments.json:
        fields: dict[str, object] = {}
        if chance:
            fields["event"] = {
                "question": str(question),
                "favorable": str(chance.favorable),
                "probability": chance.fraction(),
                "percent": chance.percent,
                "odds": chance.odds_against(),
            }
        print_json(
            dice=str(dice),
            reading=describe(dice),
            outcomes=str(odds.total),
            ways={total: str(ways) for total, ways in odds.items()},
            mean=str(odds.mean),
            sd=odds.sd,
            **fields,
        )
        return
    print_sections(
        f"{dice}: {describe(dice)}",
        "" if chance else as_terminal_text(distribution_table(dice, odds, None)),
        as_lines(distribution_facts(odds)),
        f"The chance that {question}\n{as_lines(chance_facts(chance))}" if chance else "",
    )


def _question(arguments: Namespace) -> Question | None:
    for name in QUESTIONS:
        key = name.replace("-", "_")
        if (text := getattr(arguments, key)) is not None:
            return Question(Ask[key.upper()], (option(name, text, parse_total),))
    return None

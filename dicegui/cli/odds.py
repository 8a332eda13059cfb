"""dicegui odds: exact chances."""

from argparse import Namespace
from functools import partial

from dicegui.cli.arguments import QUESTIONS
from dicegui.cli.output import option, print_csv, print_json, print_sections
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.model import OddsModel
from dicegui.features.odds.questions import Ask, Question, parse_total, parse_totals
from dicegui.features.odds.words import as_text
from dicegui.reports.table import as_terminal_text


def run(arguments: Namespace) -> None:
    """Prints the odds of the dice, with the answer to any question and any comparison."""
    texts = [arguments.dice, *arguments.versus]
    model, question = OddsModel(), _question(arguments)
    model.ask([(parse(text), question) for text in texts])
    model.do_job()
    first, *others = model.answers
    if arguments.json:
        each = list(map(_versus, others))
        print_json(**_fields(first), **({"versus": each[0], "comparisons": each} if each else {}))
    elif arguments.csv:
        print_csv(model.table())
    else:
        table = "" if first.chance else as_terminal_text(model.table())
        print_sections(as_text(model.answers), table)


def _fields(answer: Answer) -> dict[str, object]:
    odds = answer.odds
    return {
        "dice": str(answer.dice),
        "reading": describe(answer.dice),
        "outcomes": str(odds.total),
        "ways": {total: str(ways) for total, ways in odds.items()},
        "mean": str(odds.mean),
        "sd": odds.sd,
        **_event(answer),
    }


def _event(answer: Answer) -> dict[str, object]:
    chance = answer.chance
    if chance is None:
        return {}
    event = {
        "question": str(answer.question),
        "favorable": str(chance.favorable),
        "probability": chance.fraction(),
        "chance": chance.favorable / chance.outcomes,
        "percent": chance.percent,
        "odds": chance.odds_against(),
        "below_cut_off": chance.cut_off,
    }
    return {"event": event}


def _versus(other: Answer) -> dict[str, object]:
    results = zip(("wins", "ties", "losses"), other.contest or (), strict=True)
    fractions = {name: chance.fraction() for name, chance in results}
    return {"dice": str(other.dice), "mean": str(other.odds.mean), **fractions, **_event(other)}


def _question(arguments: Namespace) -> Question | None:
    if arguments.between:
        ends = map(partial(option, "between", read=parse_total), arguments.between)
        return Question(Ask.BETWEEN, tuple(ends))
    if arguments.exactly is not None:
        return Question(Ask.EXACTLY, option("exactly", arguments.exactly, parse_totals))
    for name in QUESTIONS:
        key = name.replace("-", "_")
        if (text := getattr(arguments, key)) is not None:
            return Question(Ask[key.upper()], (option(name, text, parse_total),))
    return None

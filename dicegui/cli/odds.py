"""dicegui odds: exact chances."""

from argparse import Namespace
from functools import partial

from dicegui.cli.arguments import QUESTIONS
from dicegui.cli.output import option, print_csv, print_json, print_sections
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.sweeps import Sweep
from dicegui.dice.words import words_of
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.asking import Asked, name_in, parse_asked
from dicegui.features.odds.curves import Curve
from dicegui.features.odds.model import OddsModel
from dicegui.features.odds.questions import Ask, Question, parse_total, parse_totals
from dicegui.reports.table import as_terminal_text
from dicegui.store.history import History


def run(arguments: Namespace) -> None:
    """Prints the odds of the dice, with the answer to any question and any comparison."""
    texts = [arguments.dice, *arguments.versus]
    model, nothing_saved = OddsModel(), History()
    rolls = [parse_asked(nothing_saved, text, texts) for text in texts]
    question = _question(arguments, rolls[0])
    model.ask([(dice, question) for dice in rolls], [name_in(nothing_saved, t) for t in texts])
    model.do_job()
    if arguments.json:
        first, *others = list(map(_curve, model.curves)) or [
            _fields(model.answers[0]),
            *map(_versus, model.answers[1:]),
        ]
        print_json(**first, **({"versus": others[0], "comparisons": others} if others else {}))
    elif arguments.csv:
        print_csv(model.table())
    elif model.curves:
        print(model.text(full=True))
    else:
        table = "" if model.answers[0].chance else as_terminal_text(model.table())
        print_sections(model.text(), table)


def _curve(curve: Curve) -> dict[str, object]:
    rows = [
        {"value": value, "mean": str(point.mean)}
        | ({"chance": float(point.height)} if point.chance else {})
        for value, point in curve.points.items()
    ]
    return {"dice": str(curve.sweep), "name": curve.sweep.name, "table": rows}


def _ways(answer: Answer) -> dict[str, object]:
    """Words have no mean."""
    odds, words = answer.odds, words_of(answer.dice)
    ways = {odds.label(n) if words else n: str(count) for n, count in odds.items()}
    return {"outcomes": str(odds.total), "ways": ways, "mean": None if words else str(odds.mean)}


def _fields(answer: Answer) -> dict[str, object]:
    odds, words = answer.odds, words_of(answer.dice)
    chances = dict(zip(map(odds.label, odds.outcomes.tolist()), odds.shares.tolist(), strict=True))
    return {
        "dice": str(answer.dice),
        "reading": describe(answer.dice),
        **_ways(answer),
        "sd": None if words else odds.sd,
        **({"chances": chances} if words else {}),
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
    results = zip(("wins", "ties", "losses"), other.contest or (), strict=False)
    fractions = {name: chance.fraction() for name, chance in results}
    return {"dice": str(other.dice), **_ways(other), **fractions, **_event(other)}


def _question(arguments: Namespace, dice: Asked) -> Question | None:
    if arguments.exactly and words_of(next(dice.cases()) if isinstance(dice, Sweep) else dice):
        return Question(Ask.EXACTLY, word=arguments.exactly)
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

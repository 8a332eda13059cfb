"""The command line's grammar. It imports no engine, so --help and --version are instant."""

from argparse import Action, ArgumentParser, Namespace
from functools import partial

from dicegui import __version__
lazy from dicegui.features.race.variant import RULES

QUESTIONS = ("exactly", "above", "below", "at-least", "at-most")
#: Each is a rule of one ready-made game.
GAME_OPTIONS = {
    "sides": "collect: 4 to 20 (default 6)",
    "count": "decay: 1 to 1,000 dice (default 100)",
    "dice": "horse-race: dice with up to 40 results (default 2d6)",
    "finish": "horse-race and who-wins: 1 to 50 (default 10)",
    "players": "pig: two players, each best or a number to hold at (default best,20)",
    "target": "pig: 1 to 200 (default 100)",
}


class _Once(Action):
    """Stores a value. argparse's own action lets a second one replace the first in silence."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: object, name: str | None = None
    ) -> None:
        if vars(namespace).setdefault(f"first {self.dest}", values) != values:
            parser.error(f"{name} is given twice, with different values. Give it once.")
        setattr(namespace, self.dest, values)


def build_parser(with_rules: bool = True) -> ArgumentParser:
    """The parser for every command. Numbers stay text, for the commands to read.

    Loading the race's rules would slow --version by half, so they can be left out.
    """
    parser = ArgumentParser(
        prog="dicegui", description="A dice lab. With no command, the window opens."
    )
    parser.add_argument("--version", action="version", version=f"dicegui {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, dice: bool = False) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.register("action", None, _Once)
        if dice:
            sub.add_argument("dice", metavar="DICE", help="dice notation, such as 2d6 or 4d6kh3")
        output = sub.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print one JSON object")
        output.add_argument("--csv", action="store_true", help="print the table as CSV")
        return sub

    roll = command("roll", "roll dice and add them to history", dice=True)
    roll.add_argument("--times", default="1", metavar="N", help="1 to 1e12, such as 5000 or 10k")
    roll.add_argument("--seed", default="", metavar="S", help="repeatable; stays out of history")
    roll.add_argument("--session", default="", metavar="NAME", help="the session to add them to")

    history = command("history", "show, remove or restore stored rolls")
    history.add_argument("dice", nargs="?", metavar="DICE", help="leave it out to list all dice")
    one = history.add_mutually_exclusive_group()
    one.add_argument("--session", metavar="ID", help="show one session, by its id or name")
    one.add_argument("--remove", metavar="ID", help="take a session out of History")
    one.add_argument("--restore", metavar="ID", help="put a removed session back")

    race = command("race", "simulate the race to 100 beside its exact answer")
    if with_rules:
        _add_rules(race)

    game = command("game", "simulate any game beside its exact answer")
    game.add_argument("game", nargs="?", metavar="GAME", help="a name or notation; none lists them")
    for name, words in GAME_OPTIONS.items():
        game.add_argument(f"--{name}", help=words)
    for each in (race, game):
        each.add_argument(
            "--games", default="10000", metavar="N", help="1 to 1e12 (default 10,000)"
        )

    samples = command("samples", "take many samples of some rolls each", dice=True)
    samples.add_argument(
        "--size", required=True, metavar="N", help="rolls in a sample: 1 to 10,000"
    )
    samples.add_argument("--count", required=True, metavar="M", help="samples: 1 to 1e9")
    samples.add_argument("--record", choices=("mean", "total", "share"), type=str.lower)
    samples.add_argument("--of", metavar="TOTAL", help="the result whose share is recorded")
    for each in (race, game, samples):
        each.add_argument("--seed", default="", metavar="S", help="repeats a run")

    odds = command("odds", "work out exact odds", dice=True)
    question = odds.add_mutually_exclusive_group()
    for name in QUESTIONS:
        words = name.replace("-", " ")
        question.add_argument(f"--{name}", metavar="N", help=f"the chance of a total {words} N")
    question.add_argument("--between", nargs=2, metavar=("A", "B"), help="both included")
    odds.add_argument(
        "--versus", action="append", default=[], metavar="DICE", help="other dice; may repeat"
    )

    check = command("check", "test a log of real rolls for bias")
    check.add_argument("file", metavar="FILE", help="text, CSV or a workbook; - is standard input")
    dice = check.add_mutually_exclusive_group(required=True)
    dice.add_argument("--dice", metavar="DICE", help="what was rolled, such as d20 or 2d6")
    dice.add_argument("--sides", metavar="K", help="the same as --dice dK")
    for name, words in (("column", "holds rolls or counts"), ("by", "names the dice")):
        words = f"a column that {words}; may repeat"
        check.add_argument(f"--{name}", action="append", default=[], metavar="NAME", help=words)
    check.add_argument("--faces", metavar="NAME", help="the column of a tally that holds its faces")
    check.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    for name in ("first", "last"):
        check.add_argument(f"--{name}-row", metavar="N", help=f"the {name} row of data, from 1")
    check.add_argument("--add-rows", action="store_true", help="each row is dice to add up")
    check.add_argument("--pool", action="store_true", help="add several dice up as one")
    check.add_argument("--skip-unreadable", action="store_true", help="skip cells that are no roll")
    check.add_argument("--sure", action="store_true", help="judge rolls that look like other dice")
    return parser


def _add_rules(race: ArgumentParser) -> None:
    for name, rule in RULES.items():
        add = partial(race.add_argument, f"--{rule.option}", dest=name, help=rule.help)
        if rule.spellings:
            add(choices=rule.spellings, type=str.lower)
        elif isinstance(rule.default, bool):
            add(action="store_const", const=str(not rule.default))
        else:
            add(metavar="N")

"""dicegui game: any game, run beside its exact answer."""

import re
from argparse import Namespace

from dicegui.cli.arguments import GAME_OPTIONS
from dicegui.cli.output import option, print_csv, print_json
from dicegui.cli.playing import played, print_run, statistics
from dicegui.cli.storage import read_history
from dicegui.dice.notation.scanner import NotationError
from dicegui.errors import InputError
from dicegui.features.games.own import EXAMPLES, Own
from dicegui.features.games.pig import Pig
from dicegui.features.games.shelf import SHELF, saved_games
from dicegui.features.play.game import Game
from dicegui.reports.table import Table, as_terminal_text, labels
from dicegui.settings import settings_of
from dicegui.stats.formatting import shortened

_READY = {key: box for key, box in SHELF.items() if box.kind is not Own}


def run(arguments: Namespace) -> None:
    """Lists the games, or plays one."""
    given = {name: text for name in GAME_OPTIONS if (text := getattr(arguments, name)) is not None}
    if arguments.game is None:
        if given or arguments.seed or "first games" in vars(arguments):
            raise InputError("Name the game first, as in: dicegui game collect --sides 20")
        _print_shelf(arguments)
        return
    model, games = played(_rules(arguments.game, given), arguments)
    if not arguments.json:
        print_run(model, arguments.csv)
        return
    measure, exact = model.measure, model.exact
    words = {} if measure.is_numbered else measure.labels
    chances = zip(exact.outcomes.tolist(), exact.shares.tolist(), strict=True) if exact else ()
    print_json(
        game=arguments.game,
        rules=model.rules.name,
        games=games.done,
        seed=games.seed,
        stamp=games.stamp,
        counts={words.get(result, result): count for result, count in games.tally.items()},
        chances={words.get(result, result): chance for result, chance in chances} or None,
        **({} if measure.labels else statistics(games.tally, exact)),
    )


def _letters(name: str) -> str:
    return re.sub(r"[-_ ?]", "", name.casefold())


def _rules(name: str, given: dict[str, str]) -> Game:
    wanted = " ".join(name.split()).casefold()
    box = next(
        (b for k, b in _READY.items() if _letters(name) in map(_letters, (k, b.title))), None
    )
    settings = settings_of(box.kind) if box else {}
    chosen = {}
    if box and box.kind is Pig and "players" in given:
        if len(both := re.split("[,;]", given.pop("players"))) != 2:
            raise InputError("--players: Name two, as in best,20.")
        parsed = (option("players", text, settings["first"].parse) for text in both)
        chosen = dict(zip(("first", "second"), parsed, strict=True))
    if strays := given.keys() - settings.keys():
        raise InputError(f"--{min(strays)} is not an option of that game.")
    if box:
        chosen |= {key: option(key, text, settings[key].parse) for key, text in given.items()}
        return box.kind(**chosen)
    for game in (*saved_games(read_history()), *EXAMPLES):
        if game.title.casefold() == wanted:
            return game
    try:
        return Own.of_line(name)
    except NotationError:
        if re.search(r"[=;(]|d[0-9]", name):
            raise
        raise InputError(f"No game is called “{name}”. To list them, run: dicegui game") from None


def _print_shelf(arguments: Namespace) -> None:
    lines = {key: box.line for key, box in _READY.items()}
    lines |= {game.title: game.notation for game in (*EXAMPLES, *saved_games(read_history()))}
    names = list(lines)
    columns = [
        labels("Game", names.__getitem__, is_words=True),
        labels(
            "Rules",
            lambda row: shortened(lines[names[row]], 10**4 if arguments.csv else 76),
            is_words=True,
        ),
    ]
    if arguments.json:
        print_json(games=[{"name": name, "rules": line} for name, line in lines.items()])
    elif arguments.csv:
        print_csv(Table("Games", len(names), columns))
    else:
        print(as_terminal_text(Table("Games", len(names), columns)))

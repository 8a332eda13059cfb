"""dicegui race: simulated games beside the exact answer."""

from argparse import Namespace

from dicegui.cli.output import option, print_json
from dicegui.cli.playing import played, print_run, statistics
from dicegui.features.race.game import Race
from dicegui.features.race.variant import RULES


def run(arguments: Namespace) -> None:
    """Plays the games, and prints their statistics beside the exact ones."""
    chosen = {
        name: option(
            rule.option, text, rule.spellings.__getitem__ if rule.spellings else rule.parse
        )
        for name, rule in RULES.items()
        if (text := getattr(arguments, name)) is not None
    }
    rules = Race(**chosen).tidied()
    model, games = played(rules, arguments)
    if arguments.json:
        print_json(
            games=games.done,
            seed=games.seed,
            target=rules.target,
            sides=rules.sides,
            rules=rules.name,
            stamp=games.stamp,
            counts=dict(games.tally.items()),
            **statistics(games.tally, model.exact),
            longest=[{"faces": game} for game in games.longest],
        )
    else:
        print_run(model, arguments.csv)

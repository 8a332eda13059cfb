"""dicegui race: simulated games beside the exact answer."""

from argparse import Namespace

from dicegui.cli.output import option, print_csv, print_json, print_sections, with_progress
from dicegui.features.race.exact import exact_lengths
from dicegui.features.race.model import RaceModel
from dicegui.features.race.tables import CONVENTIONS
from dicegui.features.race.variant import RULES
from dicegui.features.race.words import explained, rules_name
from dicegui.reports.table import as_terminal_text
from dicegui.stats.parsing import parse_count, parse_seed
from dicegui.stats.weighted import Weighted


def run(arguments: Namespace) -> None:
    """Plays the games, and prints their statistics beside the exact ones."""
    games = option("games", arguments.games, parse_count)
    model = RaceModel()
    for name, rule in RULES.items():
        if (text := getattr(arguments, name)) is not None:
            read = rule.spellings.__getitem__ if rule.spellings else rule.parse
            model.change(rule, option(rule.option, text, read))
    rules, seed = model.chosen, option("seed", arguments.seed, parse_seed)
    for sample in with_progress(model.run(rules, games, seed), lambda s: s.tally.total, games):
        model.take(sample)
    tally, exact = sample.tally, exact_lengths(rules)
    if arguments.json:
        print_json(
            games=tally.total,
            seed=sample.seed,
            target=rules.target,
            sides=rules.sides,
            rules=rules_name(rules),
            stamp=model.status(),
            counts=dict(tally.items()),
            simulated=_statistics(tally) | {"min": tally.lowest, "max": tally.highest},
            exact=_statistics(exact),
            longest=[{"faces": game} for game in sample.longest],
        )
    elif arguments.csv:
        print_csv(model.summary())
    else:
        table = as_terminal_text(model.summary())
        print_sections(model.status(), explained(rules), table, CONVENTIONS)


def _statistics(lengths: Weighted) -> dict[str, object]:
    return {
        "mean": float(lengths.mean),
        "median": lengths.median,
        "mode": lengths.modes[0],
        "modes": lengths.modes,
        "sd": lengths.sd,
    }

"""What `race` and `game` share."""

from argparse import Namespace
from operator import attrgetter

from dicegui.cli.output import option, print_csv, print_sections, with_progress
from dicegui.features.play.game import Game, Run
from dicegui.features.play.model import PlayModel
from dicegui.features.play.shown import Shown
from dicegui.features.play.tables import CONVENTIONS
from dicegui.reports.table import as_terminal_text
from dicegui.stats.parsing import parse_count, parse_seed
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Weighted


def played(rules: Game, arguments: Namespace) -> tuple[PlayModel, Run]:
    """Plays as many games as the options say, and solves the rules."""
    games = option("games", arguments.games, parse_count)
    seed = option("seed", arguments.seed, parse_seed)
    model = PlayModel(type(rules))
    model.choose(rules)
    if model.problem:
        raise model.problem
    for run in with_progress(model.run(model.rules, games, seed), attrgetter("done"), games):
        model.take(run)
    model.do_job()
    return model, run


def print_run(model: PlayModel, as_csv: bool) -> None:
    """Prints the summary, as CSV or with the rules."""
    shown = Shown(model)
    if as_csv:
        print_csv(shown.summary())
    else:
        table, notes = (
            as_terminal_text(shown.summary()),
            "" if model.measure.labels else CONVENTIONS,
        )
        print_sections(shown.status(), model.rules.explained, table, notes)


def statistics(tally: Tally, exact: Weighted | None) -> dict[str, object]:
    """For JSON: those of the run and those of the exact answer."""

    def of(results: Weighted) -> dict[str, object]:
        return {
            "mean": float(results.mean),
            "median": results.median,
            "mode": results.modes[0],
            "modes": results.modes,
            "sd": results.sd,
        }

    ends = {"min": tally.lowest, "max": tally.highest}
    return {"simulated": of(tally) | ends, "exact": of(exact) if exact else None}

"""dicegui samples: many samples of the same dice, beside their exact distribution."""

from argparse import Namespace
from functools import partial
from operator import attrgetter

from dicegui.cli.output import option, print_csv, print_json, print_sections, with_progress
from dicegui.dice.conditions import MAX_VALUE
from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.runs import new_seed
from dicegui.dice.words import labels_of, parse_label, words_of
from dicegui.errors import InputError
from dicegui.features.samples.model import SamplesModel
from dicegui.features.samples.sampling import MAX_SAMPLES, MAX_SIZE, Design, Statistic
from dicegui.reports.table import as_terminal_text
from dicegui.stats.parsing import parse_seed, parse_whole
from dicegui.store.history import History


def run(arguments: Namespace) -> None:
    """Takes the samples, and prints their statistics beside the exact ones."""
    count = option("count", arguments.count, partial(parse_whole, lowest=1, highest=MAX_SAMPLES))
    seed = option("seed", arguments.seed, parse_seed)
    model, design = SamplesModel(History()), _design(arguments)
    model.choose(design)
    model.do_job()
    model.ask_for(count, new_seed() if seed is None else seed)
    model.add(list(with_progress(model.take(model.due()), attrgetter("done"), count)))
    scores, theory, unit = model.scores, model.theory, design.unit
    if arguments.json and theory:
        print_json(
            dice=str(design.dice),
            size=design.size,
            record=design.statistic.value,
            samples=scores.total,
            seed=model.seed,
            stamp=model.stamp(),
            simulated={"mean": float(scores.mean * unit), "sd": scores.sd and scores.sd * unit},
            exact={"mean": float(theory.mean * unit), "sd": theory.sd * unit},
        )
    elif arguments.csv:
        print_csv(model.table())
    else:
        table = as_terminal_text(model.table())
        print_sections(model.stamp(), table, model.summary(), model.limit_note())


def _design(arguments: Namespace) -> Design:
    dice, wanted = parse(arguments.dice), arguments.of
    size = option("size", arguments.size, partial(parse_whole, lowest=1, highest=MAX_SIZE))
    statistic = Statistic(arguments.record or ("mean" if wanted is None else "share"))
    if (statistic is Statistic.SHARE) != (wanted is not None):
        raise InputError("--record share and --of go together, as in: --record share --of 7")
    if wanted is None:
        return Design(dice, size, statistic)
    is_word = words_of(dice) or (labels_of(dice) and wanted.strip().isalpha())
    read = partial(parse_whole, lowest=-MAX_VALUE, highest=MAX_VALUE)
    target = option("of", wanted, partial(parse_label, labels_of(dice)) if is_word else read)
    return Design(dice, size, statistic, target)

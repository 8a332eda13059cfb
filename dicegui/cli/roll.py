"""dicegui roll"""

from argparse import Namespace

from dicegui.cli.history import against_odds, history_file
from dicegui.cli.output import option, print_json, print_sections, tally_fields, with_progress
from dicegui.dice.notation import parse
from dicegui.dice.reading import describe
from dicegui.dice.rolling import generator, roll
from dicegui.dice.throwing import dice_text
from dicegui.stats.parsing import parse_count, parse_seed
from dicegui.stats.tally import Tally
from dicegui.store.records import Record, adding, history_key


def run(arguments: Namespace) -> None:
    dice = parse(arguments.dice)
    times = option("times", arguments.times, parse_count)
    seed = option("seed", arguments.seed, parse_seed)
    tally = Tally()
    for batch in with_progress(roll(dice, times, generator(seed)), lambda b: b.done, times):
        tally += batch.tally
    try:
        # Saving comes first, so that a closed pipe loses no rolls.
        if seed is None:
            with history_file("These rolls were not saved") as file:
                file.apply([(history_key(dice), adding(Record(tally)))])
    finally:
        total = batch.recent[-1]
        if arguments.json:
            print_json(dice=str(dice), **tally_fields(tally), last=total, seed=seed)
        else:
            print_sections(
                f"{dice}: {describe(dice)}",
                f"{'Last roll' if times > 1 else 'Rolled'}: {total} "
                f"({dice_text(batch.last.dice())})",
                against_odds(dice, tally) if times > 1 else "",
                "" if seed is None else f"Seed {seed}: a replay, kept out of history.",
            )

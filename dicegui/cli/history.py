"""dicegui history"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from dicegui.cli.output import print_json, print_sections, tally_fields
from dicegui.dice.expression import Expression
from dicegui.dice.notation import parse
from dicegui.dice.odds import exact_odds
from dicegui.errors import SetupError
from dicegui.paths import data_folder
from dicegui.reports.table import as_terminal_text
from dicegui.reports.tally import tally_summary, tally_table
from dicegui.stats.tally import Tally
from dicegui.store.history_file import HistoryFile
from dicegui.store.records import Record, history_key


@contextmanager
def history_file(failure: str) -> Iterator[HistoryFile]:
    file = HistoryFile(data_folder())
    try:
        yield file
        file.back_up()
    except SetupError as error:
        raise SetupError(f"{failure}, because {error}.") from None
    finally:
        file.close()
        for notice in file.notices:
            print(f"dicegui: {notice}", file=sys.stderr)


def against_odds(dice: Expression, tally: Tally) -> str:
    odds = exact_odds(dice)
    table = as_terminal_text(tally_table(str(dice), odds, {"session": tally}))
    return f"{table}\n\n{tally_summary(tally, odds)}"


def run(arguments: Namespace) -> None:
    dice = parse(arguments.dice)
    key = history_key(dice)
    with history_file("History cannot be read") as file:
        record = file.read([key])[key]
    tally = (record or Record()).tally
    if arguments.json:
        print_json(dice=str(dice), **tally_fields(tally), since=record and str(record.since))
    elif record:
        print_sections(f"History of {dice} since {record.since}", against_odds(dice, tally))
    else:
        print(f"There are no rolls of {dice} in history.")

"""dicegui check: is the die in a log fair?"""

import shlex
import sys
from argparse import Namespace
from pathlib import Path

from dicegui.cli.output import by_result, option, print_csv, print_json, print_sections
from dicegui.dice.notation.parsing import parse_stored
from dicegui.dice.real import dice_in_name, parse_real_dice
from dicegui.errors import InputError
from dicegui.features.real import verdict
from dicegui.features.real.evidence import Judged, bag_table, rolls_evidence
from dicegui.features.real.log_words import problem_lines, reading_text
from dicegui.logs.choosing import chosen_reading
from dicegui.logs.counting import count
from dicegui.logs.files import open_log
from dicegui.logs.reading import Role
from dicegui.reports.table import as_terminal_text
from dicegui.stats.formatting import listed
from dicegui.stats.parsing import parse_count


def run(arguments: Namespace) -> None:
    """Prints the verdict on each die of the log. It raises InputError rather than guess."""
    bag, reading, skipped = _read(arguments)
    for die in bag:
        if other := die.other_dice:
            question = verdict.other_dice_question(die.dice, other)
            raise InputError(
                f"{die.name + ': ' if arguments.by else ''}{question} Give --dice {other.name}, "
                f"or --sure if they really are from {die.dice.name}."
            )
    first = bag[0]
    table = (
        bag_table(bag) if arguments.by else rolls_evidence(first.name, first.dice, first.rolls)[0]
    )
    if arguments.json:
        shared = {"reading": reading, "skipped": skipped}
        groups = [{"name": die.name, **_fields(die), **shared} for die in bag]
        print_json(**({"groups": groups} if arguments.by else _fields(first)), **shared)
    elif arguments.csv:
        print_csv(table)
    elif arguments.by:
        print_sections(reading, as_terminal_text(table), verdict.flagged_by_chance(len(bag)))
    else:
        evidence = first.evidence()
        said = f"{evidence.headline}. {evidence.reason} {evidence.goal}".strip()
        print_sections(reading, as_terminal_text(table), evidence.figures, said)


def _read(arguments: Namespace) -> tuple[list[Judged], str, int]:
    """The dice of the log, how it was read, and how many cells were skipped."""
    name = "dice" if arguments.sides is None else "sides"
    dice = option(name, getattr(arguments, name), parse_real_dice)
    source = sys.stdin.buffer if arguments.file == "-" else Path(arguments.file)
    log = open_log(source, arguments.sheet)
    if log.open_sheets:
        names = listed(f"“{sheet}”" for sheet in log.open_sheets)
        raise InputError(f"The sheets {names} all hold numbers. Name one with --sheet.")
    first, last = (
        option(name, text, parse_count) if text else None
        for name, text in (("first-row", arguments.first_row), ("last-row", arguments.last_row))
    )
    reading = chosen_reading(
        log.grid,
        dice,
        arguments.column,
        arguments.faces,
        arguments.by,
        arguments.pool,
        arguments.add_rows,
        (first, last),
    )
    found = count(
        log.grid, reading, lambda name: dice_in_name(name) or dice if arguments.by else dice
    )
    # Dice that the log names may well explain rolls that do not fit.
    if found.question and found.question is not found.misfit:
        raise found.question
    if len(found.dice) > 1 and not arguments.by:
        columns = [reading.name(column) for column in reading.columns(Role.DIE)]
        options = " ".join(f"--by {shlex.quote(column)}" for column in columns)
        raise InputError(
            f"The log names {len(found.dice)} dice in {listed(f'“{c}”' for c in columns)}. "
            f"Test each with {options}, or add them up with --pool."
        )
    if found.question:
        raise found.question
    if found.unusable and not arguments.skip_unreadable:
        lines = problem_lines(reading.oriented(log.grid), found, 10)
        advice = (
            found.misfit.report() if found.misfit else "Mend the log, or give --skip-unreadable."
        )
        raise InputError("\n".join([*lines, advice]))
    logged = [d.or_tens_die() if arguments.by and not arguments.sure else d for d in found.dice]
    bag = [
        Judged(d.name if arguments.by else d.dice.name, d.dice, d.tally(), arguments.sure)
        for d in logged
    ]
    if not (bag := [die for die in bag if die.rolls]):
        raise InputError("There are no rolls in that.")
    return bag, reading_text(log, reading, found), found.unusable


def _fields(die: Judged) -> dict[str, object]:
    test = die.test
    assert test is not None
    return {
        "dice": die.dice.name,
        "rolls": test.tally.total,
        "counts": by_result(
            parse_stored(die.dice.name),
            ((n, test.tally.weight(n)) for n, _ in die.dice.odds.items()),
        ),
        "chi2": test.chi_square.statistic,
        "df": test.chi_square.df,
        "p": test.chi_square.p,
        "p_is_rough": test.chi_square_is_rough,
        "log_likelihood_ratio": test.log_ratio,
        "verdict": test.verdict,
        "headline": die.headline,
        "reason": verdict.reason(test),
    }

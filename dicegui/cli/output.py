"""What the commands share: options, progress and printing."""

import json
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator

from dicegui.checkpoints import on_progress
from dicegui.dice.expression import Expression
from dicegui.dice.words import words_of
from dicegui.errors import InputError
from dicegui.reports.table import Table, as_csv_text
from dicegui.stats.tally import Tally


def option[Item](name: str, text: str, read: Callable[[str], Item]) -> Item:
    """Reads an option's text, and puts the option's name in front of any refusal."""
    try:
        return read(text)
    except InputError as error:
        raise InputError(f"--{name}: {error}") from None


def with_progress[Item](
    items: Iterable[Item], done: Callable[[Item], int], total: int
) -> Iterator[Item]:
    """Shows a count on a terminal, once the work has lasted long enough to need one."""
    next_update, shown = time.monotonic() + 0.3, ""

    def show(text: str) -> None:
        nonlocal next_update, shown
        if time.monotonic() > next_update and sys.stderr.isatty():
            next_update, shown = time.monotonic() + 0.1, text.ljust(len(shown))
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    token = on_progress.set(lambda share: show(f"{math.floor(100 * share)}% of {total:,}"))
    try:
        for item in items:
            show(f"{done(item):,} of {total:,}")
            yield item
    finally:
        on_progress.reset(token)
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr)


def print_json(**fields: object) -> None:
    """Prints the fields as one JSON object on one line."""
    print(json.dumps(fields, check_circular=False))


def print_csv(table: Table) -> None:
    """Prints the whole table as CSV, the same in every locale."""
    print(as_csv_text(table), end="")


def print_sections(*sections: str) -> None:
    """Prints those that are not empty, with a blank line between them."""
    print("\n\n".join(section for section in sections if section))


def tally_fields(tally: Tally, dice: Expression) -> dict[str, object]:
    """A tally for JSON: its number of rolls, and the count of each outcome."""
    return {"rolls": tally.total, "counts": by_result(dice, tally.items())}


def by_result[Item](dice: Expression, pairs: Iterable[tuple[int, Item]]) -> dict[int | str, Item]:
    """For JSON: keyed by the results' words, if the dice have any."""
    words = words_of(dice)
    return {words.get(result, result): value for result, value in pairs}

"""dicegui roll: rolls that go into History."""

from argparse import Namespace
from functools import partial

from dicegui.cli.history import against_odds, print_rolls_csv
from dicegui.cli.output import option, print_json, print_sections, tally_fields, with_progress
from dicegui.cli.storage import history_file
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.runs import ROLLS_IN_ORDER
from dicegui.dice.shown import dice_text
from dicegui.dice.words import labels_of, words_of
from dicegui.errors import InputError, SetupError
from dicegui.features.odds.words import titled_reading
from dicegui.features.roll.open_session import OpenSession, Run
from dicegui.features.sessions import SessionList, parse_name
from dicegui.paths import data_folder
from dicegui.stats.formatting import counted
from dicegui.stats.parsing import parse_count, parse_seed
from dicegui.stats.versions import VERSIONS
from dicegui.store.records import Source
from dicegui.store.side_files import SideFiles

_ROLLS_LISTED = 20


def run(arguments: Namespace) -> None:
    """Rolls the dice, saves the rolls unless they are seeded, and prints them."""
    dice = parse(arguments.dice)
    times = option("times", arguments.times, parse_count)
    name = option("session", arguments.session, parse_name)
    session, rolls = OpenSession(dice, option("seed", arguments.seed, parse_seed)), Run()
    if name and session.is_replay:
        raise InputError("Seeded rolls are a replay and are not saved. Drop --seed or --session.")
    totals: list[int] = []
    for batch in with_progress(session.roll(times), lambda batch: batch.done, times):
        session.add(rolls, [batch])
        totals += batch.totals.tolist() if times <= ROLLS_IN_ORDER else []
    # Saving comes first, so that a closed pipe loses no rolls.
    try:
        if not session.is_replay:
            _save(session, name)
    except SetupError:
        _print(session, totals, arguments)
        raise
    _print(session, totals, arguments)


def _save(session: OpenSession, name: str) -> None:
    with history_file("These rolls were not saved in history") as file:
        sessions = SessionList(file.history, Source.SIMULATED, str(session.dice))
        try:
            file.edit(partial(sessions.add_to_named, name, session.tally))
        except SetupError as error:
            apart = sessions.start_named(name).with_added(session.tally)
            if path := SideFiles(data_folder()).write([apart]):
                raise SetupError(f"{error}. They wait in {path}, and are added next time") from None
            raise


def _print(session: OpenSession, totals: list[int], arguments: Namespace) -> None:
    """`totals` has every roll in order, or none if there are too many."""
    dice, tally, last = session.dice, session.tally, session.last_total or 0
    labels = labels_of(dice)
    parts = [f"{counted(tally.total, 'roll')} of {dice}", f"seed {session.seed}"]
    stamp = " · ".join([*parts, VERSIONS] if tally.total > ROLLS_IN_ORDER else parts)
    if arguments.json:
        words = words_of(dice)
        in_order: dict[str, object] = (
            {"totals": [words.get(n, n) for n in totals]} if totals else {}
        )
        in_order |= {"stamp": stamp} if session.is_replay else {}
        print_json(
            dice=str(dice),
            **tally_fields(tally, dice),
            last=words.get(last, last),
            seed=session.seed,
            **in_order,
        )
        return
    if arguments.csv:
        print_rolls_csv(dice, tally, stamp if session.is_replay else "")
        return
    if tally.total == 1:
        rolls = f"Rolled: {labels.get(last, last)} ({dice_text(session.last_dice)})"
    elif tally.total <= _ROLLS_LISTED:
        rolls = "\n".join(str(labels.get(total, total)) for total in totals)
    else:
        rolls = f"Last roll: {labels.get(last, last)} ({dice_text(session.last_dice)})"
        rolls += f"\n\n{against_odds(dice, tally)}"
    replay = f"Seed {session.seed}: a replay, kept out of history." if session.is_replay else ""
    if replay and tally.total > ROLLS_IN_ORDER:
        replay += f" It repeats with {VERSIONS}."
    print_sections(titled_reading(dice, describe(dice)), rolls, replay)

"""Reads format 1, which kept one running total for each choice of dice."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from datetime import date
from hashlib import sha256

from dicegui.dice.notation.parsing import parse_stored
from dicegui.errors import InputError
from dicegui.stats.formatting import day
from dicegui.stats.tally import Tally
from dicegui.store.failures import DamagedError
from dicegui.store.records import NamedDice, Record, Session, Source

_COLUMNS = {
    "records": ["id", "shelf", "identity", "since", "name", "sides", "recent"],
    "counts": ["record", "outcome", "count"],
}


def load(connection: sqlite3.Connection) -> list[Record]:
    """The file's records, with each history as one session.

    Ids follow from the content, so no copy can double it.
    """
    for table, columns in _COLUMNS.items():
        if [row[1] for row in connection.execute(f"PRAGMA table_info({table})")] != columns:
            raise DamagedError
    counts: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for record, outcome, count in connection.execute("SELECT * FROM counts").fetchall():
        counts[record][outcome] = count
    records: list[Record] = []
    rows = connection.execute("SELECT * FROM records").fetchall()
    for record, source_name, identity, since, name, sides, recent in rows:
        try:
            source, started = Source(source_name), date.fromisoformat(since).isoformat()
        except (TypeError, ValueError) as error:
            raise DamagedError from error
        if source is Source.REAL:
            records.append(NamedDice(identity, source, f"d{sides}", name))
        dice = identity if source is Source.REAL else _reading_back(identity)
        id = sha256(f"{source_name} {identity}".encode()).hexdigest()[:12]
        session = Session(id, source, dice, started, f"Before {day(date.today())}")
        untyped = Tally.of_counts(counts[record]) - Tally.of_rolls(list(recent))
        records.append(session.with_counts(untyped).with_entries(recent)._replace(counted=0))
    return records


def _reading_back(name: str) -> str:
    """Format 1 holds some names, such as -(d6+1)*2, that read back as other text."""
    with suppress(InputError):
        return str(parse_stored(name))
    return name

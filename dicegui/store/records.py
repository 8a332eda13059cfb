"""What is stored, and the edits that change it.

An edit is a pure function of the record. The window applies it to what it shows, and the file
applies it again to what it holds, so edits from several programs add up.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from dicegui.stats.tally import Tally

RECENT_ENTRIES = 100


class Shelf(StrEnum):
    SIMULATED = "simulated"
    REAL = "real"


class Key(NamedTuple):
    shelf: Shelf
    #: The canonical notation of simulated dice, or a random identifier for a real die.
    identity: str


@dataclass(frozen=True)
class Record:
    tally: Tally = field(default_factory=Tally)
    since: date = field(default_factory=date.today)
    #: The rest is for real dice. `recent` holds the latest single entries, oldest first.
    name: str = ""
    sides: int = 0
    recent: tuple[int, ...] = ()


Edit = Callable[[Record | None], Record | None]


def history_key(dice: object) -> Key:
    return Key(Shelf.SIMULATED, str(dice))


def adding(new: Record) -> Edit:
    """Adds the rolls of `new`, which becomes the record if there is none."""

    def edit(record: Record | None) -> Record:
        if record is None:
            return new
        return replace(
            record,
            tally=record.tally + new.tally,
            since=min(record.since, new.since),
            recent=(record.recent + new.recent)[-RECENT_ENTRIES:],
        )

    return edit


def removing(rolls: Tally) -> Edit:
    """Takes away just these rolls, so any that another program added meanwhile stay."""

    def edit(record: Record | None) -> Record | None:
        if record is None:
            return None
        left = record.tally - rolls
        return replace(record, tally=left) if left or record.name else None

    return edit


def removing_entry(face: int, later: int) -> Edit:
    """Takes away a single entry that has `later` entries after it."""

    def edit(record: Record | None) -> Record | None:
        if record is None:
            return None
        recent = list(record.recent)
        places = [place for place, entry in enumerate(recent) if entry == face]
        if places:
            del recent[min(places, key=lambda place: abs(len(recent) - 1 - later - place))]
        return replace(record, tally=record.tally - Tally([face], [1]), recent=tuple(recent))

    return edit


def restoring_entry(face: int, later: int) -> Edit:
    def edit(record: Record | None) -> Record | None:
        if record is None:
            return None
        place = max(len(record.recent) - later, 0)
        recent = (*record.recent[:place], face, *record.recent[place:])
        return replace(record, tally=record.tally + Tally([face], [1]), recent=recent)

    return edit


def renaming(name: str) -> Edit:
    return lambda record: record and replace(record, name=name)


def deleting(rolls: Tally) -> Edit:
    """Deletes a die with these rolls. If another window has added more, it stays with those."""

    def edit(record: Record | None) -> Record | None:
        left = removing(rolls)(record)
        return replace(left, recent=()) if left and left.tally else None

    return edit

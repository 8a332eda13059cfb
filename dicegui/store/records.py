"""What is stored: sessions of rolls, dice that the user has named, and documents.

Any two copies of a record merge into the later state, in either order and any number of times.
So saving twice, restoring a backup and sharing a file between programs need no special cases.
"""

import secrets
import time
from array import array
from collections.abc import Iterable
from datetime import datetime
from enum import IntEnum, StrEnum
from fractions import Fraction
from hashlib import sha256
from operator import mul
from typing import NamedTuple, Self

import numpy as np

from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

_PAIR_BYTES = 16


class State(IntEnum):
    """Whether a record counts, is removed but can be restored, or is gone for good."""

    KEPT = 0
    REMOVED = 1
    #: Only the id is left, so that no older copy can bring the record back.
    ERASED = 2


class Source(StrEnum):
    """Whether rolls came from the program or from dice in someone's hand."""

    SIMULATED = "simulated"
    REAL = "real"


class Session(NamedTuple):
    """Rolls of one choice of dice that were made together. A tuple, so thousands load at once."""

    id: str
    source: str
    #: The printed name of simulated dice, or the id of a real die.
    dice: str
    #: Local time in ISO form, or only a date for rolls from before there were sessions.
    started: str
    name: str = ""
    state: int = State.KEPT
    #: When the name or state was last set, and when `counts` was.
    labelled: int = 0
    counted: int = 0
    #: For an import: which stretch of which log it holds.
    fingerprint: str = ""
    #: Pairs of outcome and count. Only the program that started the session writes them.
    counts: bytes = b""
    #: Pairs of outcome and count that commands add.
    added: bytes = b""
    #: Typed rolls in order, as pairs of outcome and times corrected. Odd means struck out.
    entries: bytes = b""
    #: Microseconds since 1970, which no change of time zone moves. 0 in formats 1 and 2.
    began: int = 0
    #: For each of the last pairs of `added`, which command added it. Format 2 did not say.
    commands: bytes = b""
    #: For an import: its rolls in order, by which a later import knows them.
    sequence: bytes = b""

    @classmethod
    def start(cls, source: Source, dice: str, name: str = "") -> Self:
        """An empty session with a new id, which begins now."""
        started = datetime.now().isoformat(timespec="microseconds")
        return cls(new_id(), source, dice, started, name, began=time.time_ns() // 1000)

    @property
    def moment(self) -> tuple[int, str]:
        """Sorts sessions from the oldest to the newest."""
        return self.began, self.started

    @property
    def pairs(self) -> bytes:
        """Every roll that counts, as pairs of outcome and count. An outcome may repeat."""
        if not self.entries:
            return self.counts + self.added
        entries = _unpack(self.entries)
        return self.counts + self.added + _pack(entries[entries[:, 1] % 2 == 0, 0], 1)

    @property
    def tally(self) -> Tally:
        """All of its rolls that count, however they were added."""
        return tally_of([self])

    @property
    def rolls(self) -> int:
        """How many of its rolls count."""
        return sum(array("q", self.pairs)[1::2])

    @property
    def mean(self) -> Fraction:
        """The exact mean of its rolls. There must be at least one."""
        numbers = array("q", self.pairs)
        return Fraction(sum(map(mul, numbers[::2], numbers[1::2], strict=True)), self.rolls)

    def typed(self) -> list[tuple[int, int]]:
        """The place and outcome of each entry that counts, oldest first."""
        entries = enumerate(_unpack(self.entries).tolist())
        return [(index, outcome) for index, (outcome, changes) in entries if changes % 2 == 0]

    def with_counts(self, tally: Tally) -> Self:
        """A copy with this tally in place of `counts`, stamped as the later one."""
        counts = _pack(tally.outcomes, tally.counts)
        return self._replace(counts=counts, counted=_later_than(self.counted))

    def holding(self, tally: Tally) -> Self:
        """A copy for showing, not for storing, that has these rolls and no others."""
        return self._replace(added=b"", commands=b"", entries=b"").with_counts(tally)

    def with_added(self, tally: Tally) -> Self:
        """A copy with these rolls on top of those that commands have added."""
        command = np.full(len(tally), secrets.randbits(62) + 1, "<i8").tobytes()
        more = self._replace(added=_pack(tally.outcomes, tally.counts), commands=command)
        added, commands = _merged_additions(self, more)
        return self._replace(added=added, commands=commands)

    def with_entries(self, outcomes: Iterable[int]) -> Self:
        """A copy with these typed rolls after its others."""
        return self._replace(entries=self.entries + _pack(np.fromiter(outcomes, np.int64), 0))

    def with_entry_struck(self, index: int, struck: bool) -> Self:
        """A copy with the typed roll at this place struck out, or brought back."""
        entries = _unpack(self.entries).copy()
        if index < len(entries) and entries[index, 1] % 2 != struck:
            entries[index, 1] += 1
        return self._replace(entries=entries.tobytes())

    def merged(self, other: Self) -> Self:
        """The later state of each part of two copies. Erasing wins over everything."""
        label = max(self, other, key=_label_order)
        if label.state == State.ERASED:
            blank = dict.fromkeys(("counts", "added", "entries", "commands", "sequence"), b"")
            return label._replace(name="", **blank)  # type: ignore[arg-type]
        counts = max(self, other, key=lambda each: (each.counted, each.counts))
        added, commands = _merged_additions(self, other)
        return label._replace(
            counted=counts.counted,
            counts=counts.counts,
            added=added,
            commands=commands,
            entries=_merged_entries(self.entries, other.entries),
        )


class NamedDice(NamedTuple):
    """Simulated dice that are saved under a name, or a real die, whose sessions name its id."""

    id: str
    source: str
    #: Its notation.
    dice: str
    name: str
    state: int = State.KEPT
    labelled: int = 0
    #: 1 if the user has confirmed the notation of a real die whose rolls look like other dice.
    sure: int = 0

    def merged(self, other: Self) -> Self:
        """Whichever of two copies was edited last. Erasing wins over everything."""
        return max(self, other, key=_label_order)


class Document(NamedTuple):
    """Anything else that the user keeps, such as a run of the race."""

    id: str
    #: Says which part of the program reads it.
    kind: str
    #: JSON.
    content: str
    name: str = ""
    state: int = State.KEPT
    labelled: int = 0

    def merged(self, other: Self) -> Self:
        """Whichever of two copies was edited last. Erasing wins over everything."""
        return max(self, other, key=_label_order)


Record = Session | NamedDice | Document


def new_id() -> str:
    """Twelve random hex digits, so that programs that cannot reach each other never clash."""
    return secrets.token_hex(6)


def ordered_id() -> str:
    """An id that sorts after those that were made before it."""
    return f"{time.time_ns():x}{new_id()[:4]}"


def class_dice_id(dice: str) -> str:
    """The real die that holds "our rolls" of these dice. Every program finds the same one."""
    return sha256(f"our {dice}".encode()).hexdigest()[:12]


def relabelled[Labelled: (Session, NamedDice, Document)](
    record: Labelled, name: str | None = None, state: State | None = None
) -> Labelled:
    """A copy with a new name or state, stamped as the later one. None leaves either as it is."""
    return record._replace(
        name=record.name if name is None else name,
        state=record.state if state is None else state,
        labelled=_later_than(record.labelled),
    )


def merge(old: Record | None, new: Record) -> Record:
    """The later state of two copies of a record, or `new` if there is no old one of its kind."""
    return old.merged(new) if old and type(old) is type(new) else new  # type: ignore[arg-type]


def holds(record: Record | None, copy: Record) -> bool:
    """Whether the copy has nothing to add to the record, and so is safe to delete."""
    return record == copy or (record is not None and merge(record, copy) == record)


def tally_of(sessions: Iterable[Session]) -> Tally:
    """All the rolls of these sessions together, whether or not they are removed."""
    return _tally(b"".join([session.pairs for session in sessions]))


def rolls_of(sessions: Iterable[Session]) -> list[int]:
    """The `rolls` of each of many sessions, none of them empty, in one pass."""
    pairs = [session.pairs for session in sessions]
    starts = np.cumsum([0, *map(len, pairs)])[:-1] // _PAIR_BYTES
    rolls: list[int] = np.add.reduceat(_unpack(b"".join(pairs))[:, 1], starts).tolist()
    return rolls


def _later_than(stamp: int) -> int:
    """The time, or just after the last change if the clock has gone back."""
    return max(time.time_ns(), stamp + 1)


def _label_order(record: Record) -> tuple[bool, int, int, str, str]:
    # The third field, the dice or the content, only breaks ties.
    return record.state == State.ERASED, record.labelled, record.state, record.name, record[2]


def _pack(outcomes: Ints, numbers: Ints | int) -> bytes:
    return np.stack(np.broadcast_arrays(outcomes, numbers), axis=1).astype("<i8").tobytes()


def _unpack(pairs: bytes) -> Ints:
    return np.frombuffer(pairs, "<i8").reshape(-1, 2)


def _tally(pairs: bytes) -> Tally:
    return Tally.of_pairs(*_unpack(pairs).T)


def _merged_additions(first: Session, second: Session) -> tuple[bytes, bytes]:
    """The `added` and `commands` of every command that either copy knows, each once.

    A restored backup goes on from an earlier state, so neither copy need hold the other.
    """
    if (first.added, first.commands) == (second.added, second.commands):
        return first.added, first.commands
    parts = []
    for session in (first, second):
        pairs = _unpack(session.added)
        commands = np.frombuffer(session.commands.rjust(8 * len(pairs), b"\0"), "<i8")
        parts.append(np.column_stack([commands, pairs]))
    rows = np.concatenate(parts)
    rows = rows[np.lexsort(rows.T[::-1])]
    # Format 2 kept one growing sum, under command 0, so the larger count is the later.
    commands, outcomes, counts = rows[np.append(np.diff(rows[:, :2], axis=0).any(axis=1), True)].T
    return _pack(outcomes, counts), commands[commands > 0].astype("<i8").tobytes()


def _merged_entries(first: bytes, second: bytes) -> bytes:
    """Only one program appends to a session, but any may strike an entry out or bring it back."""
    if first == second:
        return first
    shorter, longer = sorted((_unpack(first), _unpack(second)), key=len)
    entries = longer.copy()
    entries[: len(shorter), 1] = np.maximum(shorter[:, 1], longer[: len(shorter), 1])
    return entries.tobytes()

"""Every record, in memory. History is the sum of the sessions that are not removed."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from dicegui.errors import InputError
from dicegui.stats.formatting import whole
from dicegui.stats.tally import Tally
from dicegui.store.records import (
    Document,
    NamedDice,
    Record,
    Session,
    Source,
    State,
    merge,
    rolls_of,
    tally_of,
)

#: Counts are 64-bit. The margin covers programs that are rolling at the same moment.
MAX_ROLLS = 9 * 10**18
_MOMENT = attrgetter("began", "started")


class _Group:
    """The sessions of one choice of dice, with sums that follow each change."""

    def __init__(self) -> None:
        self.sessions: dict[str, Session] = {}
        self.total: Tally | None = None
        #: Removed sessions count here, because they can be restored.
        self.rolls: int | None = None
        self._kept: list[Session] | None = None

    def listed(self) -> list[Session]:
        rolled = [each for each in self.sessions.values() if each.counts or each.pairs]
        return sorted(rolled, key=_MOMENT)

    def kept(self) -> list[Session]:
        if self._kept is None:
            self._kept = [session for session in self.listed() if not session.state]
        return self._kept.copy()

    def put(self, new: Session) -> None:
        old, self.sessions[new.id] = self.sessions.get(new.id), new
        # Rolling changes only the latest session, and must not sort thousands again.
        if self._kept and self._kept[-1] is old and new.pairs and not new.state:
            self._kept[-1] = new
        else:
            self._kept = None
        if self.total is not None and old and old.state == State.KEPT:
            self.total -= old.tally
        if self.total is not None and new.state == State.KEPT:
            self.total += new.tally
        if self.rolls is not None:
            self.rolls += new.rolls - (old.rolls if old else 0)


class History:
    """The records that this program knows, and which of them are unsaved.

    Any thread may call it. It never touches the disk: a HistoryFile keeps it in step.
    """

    def __init__(self, on_edit: Callable[[], None] = lambda: None) -> None:
        #: False until the file has been read once.
        self.loaded = False
        self._on_edit = on_edit
        self._lock = threading.Lock()
        self._records: dict[str, Record] = {}
        self._groups: defaultdict[tuple[str, str], _Group] = defaultdict(_Group)
        self._named: dict[str, NamedDice] = {}
        self._documents: dict[str, Document] = {}
        self._unsaved: set[str] = set()

    def session(self, id: str) -> Session | None:
        """The session with this id, in any state, or None."""
        found = self._records.get(id)
        return found if isinstance(found, Session) else None

    def named(self, id: str) -> NamedDice | None:
        """The saved dice or real die with this id, in any state, or None."""
        return self._named.get(id)

    def named_dice(self, source: Source) -> list[NamedDice]:
        """The saved dice or real dice that are not removed, in the order of their names."""
        with self._lock:
            kept = [each for each in self._named.values() if each.state == State.KEPT]
        return sorted(
            (each for each in kept if each.source == source),
            key=lambda each: (each.name.casefold(), each.id),
        )

    def document(self, id: str) -> Document | None:
        """The document with this id, in any state, or None."""
        return self._documents.get(id)

    def documents(self, kind: str) -> list[Document]:
        """The documents of this kind that are not removed, in the order of their ids."""
        with self._lock:
            return sorted(d for d in self._documents.values() if d.kind == kind and not d.state)

    def sessions(self, source: Source, dice: str) -> list[Session]:
        """The sessions of these dice that have rolls, removed or not, oldest first."""
        with self._lock:
            return self._groups[source, dice].listed()

    def kept(self, source: Source, dice: str) -> list[Session]:
        """The sessions of these dice that make up History, oldest first."""
        with self._lock:
            return self._groups[source, dice].kept()

    def total(self, source: Source, dice: str) -> Tally:
        """The sum of the sessions of these dice that are not removed."""
        with self._lock:
            group = self._groups[source, dice]
            if group.total is None:
                group.total = tally_of(s for s in group.sessions.values() if not s.state)
            return group.total

    def rolled_dice(self) -> dict[str, int]:
        """Each choice of simulated dice that has sessions, with its rolls in History."""
        with self._lock:
            groups = [(key[1], g) for key, g in self._groups.items() if key[0] == Source.SIMULATED]
            names = sorted(dice for dice, group in groups if group.kept() or group.listed())
        return {dice: self.total(Source.SIMULATED, dice).total for dice in names}

    def check_room(self, source: Source, dice: str, rolls: int) -> None:
        """Refuses rolls that would take the counts past what can be stored."""
        with self._lock:
            group = self._groups[source, dice]
            if group.rolls is None:
                group.rolls = sum(rolls_of(group.listed()))
            if group.rolls + rolls > MAX_ROLLS:
                raise InputError(
                    f"History cannot hold over {whole(MAX_ROLLS)} rolls of the same dice. "
                    "Remove some sessions and empty them to make room."
                )

    def put(self, *records: Record) -> None:
        """Makes an edit, to be saved."""
        with self._lock:
            self._merge(records)
            self._unsaved.update(record.id for record in records)
        self._on_edit()

    def unsaved(self) -> list[Record]:
        """The records whose latest state has yet to reach the file."""
        with self._lock:
            return [self._records[id] for id in self._unsaved]

    def records(self) -> list[Record]:
        """Every record, removed and erased ones included."""
        with self._lock:
            return list(self._records.values())

    def receive(self, stored: list[Record], missing: Iterable[str] = ()) -> None:
        """Takes in what the file holds. Whatever it lacks or has forgotten is saved again."""
        with self._lock:
            self._merge(stored)
            self._unsaved.update(each.id for each in stored if self._records[each.id] != each)
            self._unsaved.update(id for id in missing if id in self._records)

    def mark_saved(self, records: Iterable[Record]) -> None:
        """Notes that these reached the file. Any that were edited since stay unsaved."""
        with self._lock:
            self._unsaved -= {each.id for each in records if self._records[each.id] == each}

    def _merge(self, records: Sequence[Record]) -> None:
        if len(records) > 10:
            # Adding everything up afresh is quicker than following so many changes.
            for group in self._groups.values():
                group.total = group.rolls = None
        for new in records:
            old = self._records.get(new.id)
            record = self._records[new.id] = new if old is None else merge(old, new)
            if isinstance(record, Session):
                self._groups[record.source, record.dice].put(record)
            elif isinstance(record, Document):
                self._documents[record.id] = record
            else:
                self._named[record.id] = record

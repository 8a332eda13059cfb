"""The user's own dice: choosing, naming and adding to them, each as one undo step."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dicegui.errors import InputError
from dicegui.models.sessions import parse_name
from dicegui.models.undo import UndoStack
from dicegui.reports.evidence import Evidence, judged
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.records import NamedDice, Session, Source, State, new_id, relabelled

_ENTRIES_SHOWN = 100


class TypedRoll(NamedTuple):
    session: str
    place: int
    outcome: int


class RealDiceModel:
    def __init__(self, history: History, chosen_id: str = "") -> None:
        self.history, self._chosen_id = history, chosen_id
        self.undo_stack = UndoStack()
        #: For each die, the session that this program's typed rolls go to.
        self._sittings: dict[str, str] = {}
        self._shown_id = ""

    @property
    def dice(self) -> list[NamedDice]:
        return self.history.named_dice(Source.REAL)

    @property
    def die(self) -> NamedDice | None:
        """Only the user changes it. If another window deletes it, it stays until they do."""
        if not self._shown_id and (dice := self.dice):
            ids = [die.id for die in dice]
            self._shown_id = self._chosen_id if self._chosen_id in ids else ids[0]
        return self.history.named(self._shown_id)

    @property
    def sides(self) -> int:
        return int(self.die.dice[1:]) if self.die else 0

    @property
    def tally(self) -> Tally:
        return self.history.total(Source.REAL, self.die.id) if self.die else Tally()

    def choose(self, id: str) -> None:
        self._shown_id = id

    def evidence(self) -> Evidence:
        if die := self.die:
            return judged(die.name, self.sides, self.tally)
        prompt = "Press New die and enter its rolls, or drop a log of rolls here."
        return Evidence("Is your die fair?", prompt)

    def latest_entries(self) -> list[TypedRoll]:
        """Newest first."""
        entries: list[TypedRoll] = []
        for session in self.history.sessions(Source.REAL, self.die.id)[::-1] if self.die else []:
            if session.state == State.KEPT and len(entries) < _ENTRIES_SHOWN:
                typed = session.typed()[-_ENTRIES_SHOWN:]
                entries += [TypedRoll(session.id, *entry) for entry in reversed(typed)]
        return entries[:_ENTRIES_SHOWN]

    def parse_name(self, text: str, renaming: bool = False) -> str:
        name = parse_name(text)
        if not name:
            raise InputError("Give the die a name.")
        if any(d.name == name and not (renaming and d.id == self._shown_id) for d in self.dice):
            raise InputError("Another die has that name.")
        return name

    def create(self, name: str, sides: int) -> None:
        die = NamedDice(new_id(), Source.REAL, f"d{sides}", name)
        self.history.put(die)

        def undo() -> None:
            # Rolls that another window has entered since must not vanish with it.
            if not self.history.total(Source.REAL, die.id):
                self._label(die.id, state=State.REMOVED)

        self.undo_stack.do("the new die", partial(self._label, die.id, state=State.KEPT), undo)

    def rename(self, die: NamedDice, name: str) -> None:
        label = partial(self._label, die.id)
        self.undo_stack.do("renaming", partial(label, name), partial(label, die.name))

    def delete(self, die: NamedDice) -> None:
        redo, undo = (partial(self._label, die.id, state=s) for s in (State.REMOVED, State.KEPT))
        self.undo_stack.do("deleting the die", redo, undo)

    def enter(self, outcome: int) -> None:
        if die := self.die:
            self._make_room(die, 1)
            sitting = self.history.session(self._sittings.get(die.id, ""))
            if not sitting or sitting.state != State.KEPT:
                sitting = Session.start(Source.REAL, die.id)
                self._sittings[die.id] = sitting.id
            self.history.put(sitting := sitting.with_entries([outcome]))
            strike = self._striker(TypedRoll(sitting.id, *sitting.typed()[-1]))
            self.undo_stack.do(f"entering {outcome}", partial(strike, False), partial(strike, True))

    def remove_entry(self, entry: TypedRoll) -> None:
        strike = self._striker(entry)
        name = f"removing {entry.outcome}"
        self.undo_stack.do(name, partial(strike, True), partial(strike, False))

    def add(self, die: NamedDice, rolls: Tally, name: str) -> None:
        """Adds a tally or an import, as a session of its own."""
        self._make_room(die, rolls.total)
        session = Session.start(Source.REAL, die.id, name).with_counts(rolls)
        self.history.put(session)

        def set_state(state: State) -> None:
            self._edit_session(session.id, lambda now: relabelled(now, state=state))

        self.undo_stack.do(
            f"adding {counted(rolls.total, 'roll')}",
            partial(set_state, State.KEPT),
            partial(set_state, State.REMOVED),
        )

    def _make_room(self, die: NamedDice, rolls: int) -> None:
        self.history.check_room(Source.REAL, die.id, rolls)
        # New rolls bring back a die that another window has deleted, so that none is lost.
        self._label(die.id, state=State.KEPT)

    def _striker(self, entry: TypedRoll) -> Callable[[bool], None]:
        return lambda struck: self._edit_session(
            entry.session, lambda now: now.with_entry_struck(entry.place, struck)
        )

    def _edit_session(self, id: str, edit: Callable[[Session], Session]) -> None:
        if session := self.history.session(id):
            self.history.put(edit(session))
            self._shown_id = session.dice  # so that the change is seen

    def _label(self, id: str, name: str | None = None, state: State | None = None) -> None:
        if die := self.history.named(id):
            self.history.put(relabelled(die, name, state))
            self._shown_id = "" if state is State.REMOVED else id

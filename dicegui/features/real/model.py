"""The user's bag of real dice: choosing, naming and adding to them, each as one undo step."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from dicegui.dice.real import RealDice, parse_real_dice, real_dice
from dicegui.errors import InputError
from dicegui.features.model import Model, announced
from dicegui.features.real.evidence import Evidence, Judged
from dicegui.features.sessions import GROUP_MARK, LONGEST_NAME, SessionList, class_of, parse_name
from dicegui.features.undo import UndoStack
from dicegui.settings import Settings
from dicegui.stats.formatting import counted, shortened
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.records import (
    NamedDice,
    Session,
    Source,
    State,
    class_dice_id,
    new_id,
    relabelled,
)

#: The 20,000 throws of a red die that the astronomer Rudolf Wolf published.
WOLFS_COUNTS = (3407, 3631, 3176, 2916, 3448, 3422)


class TypedRoll(NamedTuple):
    """One roll that was typed in: its session's id, its place there, and what came up."""

    session: str
    place: int
    outcome: int


class Addition(NamedTuple):
    """A tally or an import, for a die that is made if it is None."""

    die: NamedDice | None
    name: str
    dice: RealDice
    rolls: Tally
    title: str
    fingerprint: str = ""
    sequence: bytes = b""
    #: Earlier imports with rolls that this one corrects, as they should now be.
    corrected: Sequence[Session] = ()
    #: Whose tally it is. That stays in the name of its session.
    group: str = ""


def example_evidence() -> Evidence:
    """The verdict on Wolf's die."""
    rolls = Tally(range(1, 7), WOLFS_COUNTS)
    return Judged("Wolf's red die", real_dice("d6"), rolls).evidence()


class RealDiceModel(Model):
    """The bag of real dice, the die that is chosen, and every edit to them."""

    def __init__(
        self,
        history: History,
        undo_stack: UndoStack | None = None,
        session_name: str = "",
        settings: Settings | None = None,
    ) -> None:
        super().__init__(settings, undo_stack)
        self.history, self.shows_example = history, False
        #: Empty while the whole bag is shown.
        self.chosen_id = ""
        #: What to call new sessions, in place of how they were entered.
        self.session_name = session_name
        #: For each die, the session that this program's typed rolls go to.
        self._sittings: dict[str, str] = {}
        self._judged: dict[str, Judged] = {}

    @property
    def dice(self) -> list[NamedDice]:
        """The dice in the bag, in the order of their names."""
        return self.history.named_dice(Source.REAL)

    @property
    def die(self) -> NamedDice | None:
        """The chosen die, or None while the whole bag is shown.

        If another window deletes it, it stays chosen until the user chooses again.
        """
        return self.history.named(self.chosen_id)

    @announced
    def choose(self, id: str = "", example: bool = False) -> None:
        """Chooses the die with this id, or else the example or the whole bag."""
        self.chosen_id, self.shows_example = id, example

    def sessions(self, die: NamedDice) -> SessionList:
        """The die's sessions, whose edits go on this model's undo stack."""
        return SessionList(self.history, Source.REAL, die.id, self.undo_stack)

    def judged(self, die: NamedDice) -> Judged:
        """All of the die's kept rolls, with their verdict."""
        now = Judged(die.name, real_dice(die.dice), self.sessions(die).total(), bool(die.sure))
        if self._judged.get(die.id) != now:  # or else keep the verdict that is worked out
            self._judged[die.id] = now
        return self._judged[die.id]

    def entries(self) -> list[TypedRoll]:
        """Every typed roll of the chosen die, newest first. With a session name, only its."""
        kept = self.sessions(self.die).kept() if self.die else []
        kept = [each for each in kept if self.session_name in ("", class_of(each))]
        return [TypedRoll(each.id, *entry) for each in kept for entry in each.typed()][::-1]

    def parse_name(self, text: str, renaming: bool = False) -> str:
        """Tidies a die's name. Raises InputError if it is empty, unusable or another die's."""
        if not (name := parse_name(text)):
            raise InputError("Give the die a name.")
        # A log names its dice in any case, so "Red" and "red" could not be told apart there.
        others = [die for die in self.dice if not (renaming and die.id == self.chosen_id)]
        if any(die.name.casefold() == name.casefold() for die in others):
            raise InputError("Another die has that name.")
        return name

    def create(self, name: str, dice: RealDice) -> None:
        """Adds a die with no rolls to the bag, and chooses it."""
        die = self._new_die(name, dice)
        self.undo_stack.do(
            "the new die",
            partial(self._label, die.id, state=State.KEPT),
            partial(self._remove_if_empty, die.id),
        )

    def choose_class_dice(self, dice: RealDice) -> None:
        """Chooses the die for "our rolls" of these dice. It joins the bag with its first roll."""
        self.chosen_id = class_dice_id(dice.name)
        if not self.die:
            name = shortened(f"Our {dice.name}", LONGEST_NAME)
            self.history.put(NamedDice(self.chosen_id, Source.REAL, dice.name, name, State.REMOVED))
        self._remove_sessions_if_deleted(self.chosen_id)

    def _remove_sessions_if_deleted(self, id: str) -> None:
        """A deleted die that gets new rolls starts afresh. Its old ones can still be restored."""
        if (die := self.history.named(id)) and die.state:
            sessions = SessionList(self.history, Source.REAL, id)
            sessions.remove(sessions.kept())

    def rename(self, die: NamedDice, name: str) -> None:
        """Gives the die a new name, and chooses it."""
        label = partial(self._label, die.id)
        self.undo_stack.do("renaming", partial(label, name), partial(label, die.name))

    def parse_other_dice(self, die: NamedDice, text: str) -> RealDice:
        """Reads which dice these are. A stored word is a number, which must keep its word."""
        dice = parse_real_dice(text)
        old, new = real_dice(die.dice).odds, dice.odds
        rolled = Tally.sum(each.tally for each in self.sessions(die).all()).outcomes.tolist()
        if any(str(old.label(n)).casefold() != str(new.label(n)).casefold() for n in rolled):
            raise InputError(
                "That would change what its rolls say. Keep the words, in their order."
            )
        return dice

    def describe_as(self, die: NamedDice, dice: RealDice) -> None:
        """Sets which dice these are. Naming the same dice again stops others being suggested."""

        def describe(notation: str, sure: int) -> None:
            if now := self.history.named(die.id):
                self.history.put(relabelled(now)._replace(dice=notation, sure=sure))
                self.chosen_id = die.id

        redo = partial(describe, dice.name, int(dice.name == die.dice))
        self.undo_stack.do("naming the dice", redo, partial(describe, die.dice, die.sure))

    def delete(self, die: NamedDice) -> None:
        """Takes the die out of the bag, and removes its sessions. Undo brings all back."""
        sessions = self.sessions(die).kept()

        def set_state(state: State) -> None:
            for session in sessions:
                self._edit_session(session.id, lambda now: relabelled(now, state=state))
            self._label(die.id, state=state)

        redo, undo = (partial(set_state, state) for state in (State.REMOVED, State.KEPT))
        self.undo_stack.do("deleting the die", redo, undo)

    def enter(self, outcome: int) -> None:
        """Adds one typed roll to the chosen die."""
        strike = self._striker(self._append(outcome))
        self.undo_stack.do(
            f"entering {self._said(outcome)}", partial(strike, False), partial(strike, True)
        )

    def remove_entry(self, entry: TypedRoll) -> None:
        """Strikes out one typed roll."""
        strike = self._striker(entry)
        name = f"removing {self._said(entry.outcome)}"
        self.undo_stack.do(name, partial(strike, True), partial(strike, False))

    def change_entry(self, entry: TypedRoll, outcome: int) -> None:
        """Strikes out one typed roll and enters another as the newest, in one undo step."""
        old, new = self._striker(entry), self._striker(self._append(outcome))
        self.undo_stack.do(
            f"changing {self._said(entry.outcome)} to {self._said(outcome)}",
            lambda: (old(True), new(False)),
            lambda: (old(False), new(True)),
        )

    @announced
    def add(self, additions: Sequence[Addition]) -> None:
        """Stores each addition as a session of its own, making any new dice, in one undo step."""
        for each in additions:
            self.history.check_room(Source.REAL, each.die.id if each.die else "", each.rolls.total)
        ids = [(each.die or self._new_die(each.name, each.dice)).id for each in additions]
        for id in ids:
            self._remove_sessions_if_deleted(id)
        sessions = [
            Session.start(Source.REAL, id, self.name_for(each.title, each.group))
            .with_counts(each.rolls)
            ._replace(fingerprint=each.fingerprint, sequence=each.sequence)
            for id, each in zip(ids, additions, strict=True)
        ]
        self.history.put(*sessions)

        after = [session for each in additions for session in each.corrected]
        before = list(filter(None, (self.history.session(session.id) for session in after)))

        def set_state(state: State) -> None:
            for version in after if state is State.KEPT else before:
                self._edit_session(version.id, partial(_with_rolls_of, version))
            for session, each in zip(sessions, additions, strict=True):
                self._edit_session(session.id, lambda now: relabelled(now, state=state))
                if state is State.KEPT:
                    self._label(session.dice, state=state)
                elif each.die is None:
                    self._remove_if_empty(session.dice)
            if len(set(ids)) > 1:
                self.chosen_id = ""

        rolls = sum(each.rolls.total for each in additions)
        name = f"adding {counted(rolls, 'roll')}" if rolls else "the correction"
        self.undo_stack.do(name, partial(set_state, State.KEPT), partial(set_state, State.REMOVED))

    def name_for(self, title: str, group: str = "") -> str:
        """The name of a new session with this title, which may be a group's."""
        if self.session_name and group:
            return f"{self.session_name}{GROUP_MARK}{group}"
        return self.session_name or group or title

    def _said(self, outcome: int) -> int | str:
        return real_dice(self.die.dice).odds.label(outcome) if self.die else outcome

    def _new_die(self, name: str, dice: RealDice) -> NamedDice:
        taken = {die.name.casefold() for die in self.dice}
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        free = next(each for each in names if each.casefold() not in taken)
        die = NamedDice(new_id(), Source.REAL, dice.name, free)
        self.history.put(die)
        return die

    def _remove_if_empty(self, id: str) -> None:
        """Rolls that another window has entered since must not vanish with it."""
        if not self.history.total(Source.REAL, id):
            self._label(id, state=State.REMOVED)

    def _append(self, outcome: int) -> TypedRoll:
        id = self.chosen_id
        self.history.check_room(Source.REAL, id, 1)
        self._remove_sessions_if_deleted(id)
        self._label(id, state=State.KEPT)
        sitting = self.history.session(self._sittings.get(id, ""))
        if (
            not sitting
            or sitting.state != State.KEPT
            or self.session_name not in ("", sitting.name)
        ):
            sitting = Session.start(Source.REAL, id, self.session_name or "Typed")
            self._sittings[id] = sitting.id
        self.history.put(sitting := sitting.with_entries([outcome]))
        return TypedRoll(sitting.id, *sitting.typed()[-1])

    def _striker(self, entry: TypedRoll) -> Callable[[bool], None]:
        return lambda struck: self._edit_session(
            entry.session, lambda now: now.with_entry_struck(entry.place, struck)
        )

    def _edit_session(self, id: str, edit: Callable[[Session], Session]) -> None:
        if session := self.history.session(id):
            self.history.put(edit(session))
            self.chosen_id = session.dice  # so that the change is seen

    def _label(self, id: str, name: str | None = None, state: State | None = None) -> None:
        if die := self.history.named(id):
            self.history.put(relabelled(die, name, state))
            self.chosen_id = "" if state is State.REMOVED else id


def _with_rolls_of(version: Session, now: Session) -> Session:
    return relabelled(now.with_counts(version.tally))._replace(sequence=version.sequence)

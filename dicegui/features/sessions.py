"""The stored sessions of one choice of dice: finding, naming, removing and restoring them."""

from collections.abc import Sequence
from functools import partial

from dicegui.errors import InputError
from dicegui.features.undo import UndoStack
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.records import Session, Source, State, class_dice_id, relabelled

LONGEST_NAME = 60
#: With the name of a session after it, this names the real rolls of that class.
CLASS_PREFIX = "Our rolls, "
#: Parts the name of a class from that of one of its groups.
GROUP_MARK = " · "
#: The name of the session that a day's commands share.
_COMMANDS = "Command line"


def parse_name(text: str) -> str:
    """Tidies the spaces in a name, which may be empty. Refuses one too long, or not text."""
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise InputError(f"Keep the name to {LONGEST_NAME} characters.")
    if name.encode(errors="ignore").decode() != name or "\0" in name:
        raise InputError("The name holds characters that are not text.")
    return name


def class_of(session: Session) -> str:
    """The name of a session of real rolls, without that of its group."""
    return session.name.partition(GROUP_MARK)[0]


class SessionList:
    """The stored sessions of one choice of dice, or of one real die, with undo for edits."""

    def __init__(
        self, history: History, source: Source, dice: str, undo_stack: UndoStack | None = None
    ) -> None:
        self._history, self._source, self._dice = history, source, dice
        self.undo_stack = undo_stack or UndoStack()

    def all(self) -> list[Session]:
        """Every session with rolls, removed or not, oldest first."""
        return self._history.sessions(self._source, self._dice)

    def kept(self) -> list[Session]:
        """The sessions that make up History, oldest first."""
        return self._history.kept(self._source, self._dice)

    def removed(self) -> list[Session]:
        """The sessions that are out of History and can be restored, oldest first."""
        return [session for session in self.all() if session.state]

    def total(self) -> Tally:
        """History: the sum of the kept sessions."""
        return self._history.total(self._source, self._dice)

    def find(self, text: str) -> Session:
        """The session with this id, or the only one with this name. Otherwise InputError."""
        sessions, wanted = self.all(), " ".join(text.split()).casefold()
        found = [each for each in sessions if each.id == wanted] or [
            each for each in sessions if wanted and each.name.casefold() == wanted
        ]
        if len(found) > 1:
            raise InputError(f"{len(found):,} sessions are called “{text}”. Give the id of one.")
        if not found:
            raise InputError(f"{self._dice} has no session “{text}”.")
        return found[0]

    def start_named(self, name: str) -> Session:
        """A new session that is not stored yet. With no name, it is "Command line"."""
        return Session.start(self._source, self._dice, name or _COMMANDS)

    def add_to_named(self, name: str, tally: Tally) -> None:
        """Adds rolls to the latest kept session with this name, or to a new one.

        Call under the write lock. With no name, it adds to today's session of commands.
        """
        self._history.check_room(self._source, self._dice, tally.total)
        new = self.start_named(name)
        day = "" if name else new.started[:10]
        found = [
            each
            for each in self.kept()
            if each.name.casefold() == new.name.casefold() and each.started.startswith(day)
        ]
        self._history.put((found[-1] if found else new).with_added(tally))

    def rename(self, session: Session, name: str) -> None:
        """Gives the session a new name, as an undo step. Its class's real rolls follow."""
        real = self._real_rolls_of(session) if name else []

        def label(text: str) -> None:
            self._label([session], text)
            for each in real:
                self._label([each], CLASS_PREFIX + text + each.name[len(class_of(each)) :])

        self.undo_stack.do("renaming", partial(label, name), partial(label, session.name))

    def _real_rolls_of(self, session: Session) -> list[Session]:
        """If other sessions have its name, only the real rolls of its own day."""
        if self._source is not Source.SIMULATED:
            return []
        shared = sum(each.name == session.name for each in self.all()) > 1
        day = session.started[:10] if shared else ""
        return [
            each
            for each in self._history.sessions(Source.REAL, class_dice_id(self._dice))
            if class_of(each) == CLASS_PREFIX + session.name and each.started.startswith(day)
        ]

    def remove(self, sessions: Sequence[Session]) -> None:
        """Takes these sessions out of History, as one undo step."""
        self._move("removing", sessions, State.KEPT, State.REMOVED)

    def restore(self, sessions: Sequence[Session]) -> None:
        """Puts these removed sessions back into History, as one undo step."""
        self._move("restoring", sessions, State.REMOVED, State.KEPT)

    def erase(self, sessions: Sequence[Session]) -> None:
        """Deletes the rolls of those sessions that are still removed. It cannot be undone."""
        now = (self._history.session(session.id) for session in sessions)
        self._label([each for each in now if each and each.state], state=State.ERASED)
        self.undo_stack.changes.announce()

    def _move(self, verb: str, sessions: Sequence[Session], before: State, after: State) -> None:
        if moved := [session for session in sessions if session.state == before]:
            redo, undo = (partial(self._label, moved, state=state) for state in (after, before))
            self.undo_stack.do(f"{verb} {counted(len(moved), 'session')}", redo, undo)

    def _label(
        self, sessions: Sequence[Session], name: str | None = None, state: State | None = None
    ) -> None:
        now = filter(None, (self._history.session(session.id) for session in sessions))
        self._history.put(*(relabelled(s, name, state) for s in now if s.state != State.ERASED))

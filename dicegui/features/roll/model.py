"""The chosen dice, their open sessions, and saving them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from dicegui.dice.expression import Expression
from dicegui.dice.notation.parsing import parse, parse_stored
from dicegui.dice.rolling.runs import Batch
from dicegui.features.model import Model, announced
from dicegui.features.roll.open_session import OpenSession, Run
from dicegui.features.sessions import SessionList
from dicegui.features.undo import UndoStack
from dicegui.settings import Setting, Settings
from dicegui.store.history import History
from dicegui.store.records import Session, Source, State

_UNDO_STEPS = 100


@dataclass
class _Sitting:
    """What New session starts: a name, and a session for each choice of dice as it is rolled."""

    name: str = ""
    seed: int | None = None
    sessions: dict[Expression, OpenSession] = field(default_factory=dict)


class RollModel(Model):
    """Rolls the chosen dice into their open session, and puts that in History unless seeded."""

    dice = Setting("roll/dice", parse("2d6"), parse_stored)

    def __init__(
        self, history: History, dice: Expression | None = None, settings: Settings | None = None
    ) -> None:
        super().__init__(settings, UndoStack(_UNDO_STEPS))
        self.history, self.dice = history, dice or self.dice
        #: How many times rolls have come in, and how many times the open sessions were changed.
        self.throws = self.sittings = 0
        self._sitting = self._unseeded = _Sitting()
        self._auto_run = Run()
        self._single_rolls = Run()

    @property
    def seed(self) -> int | None:
        """The seed of the replay that is under way, or None if the rolls are fresh."""
        return self._sitting.seed

    @property
    def session(self) -> OpenSession:
        """The open session of the chosen dice.

        It reads as empty while it is removed, and the next roll starts another.
        """
        session = self._sitting.sessions.get(self.dice)
        stored = self.history.session(session.id) if session else None
        if session and (not stored or stored.state == State.KEPT):
            return session
        return OpenSession(self.dice, self.seed)

    @property
    def name(self) -> str:
        """The open session's name, which may be empty."""
        stored = self.history.session(self.session.id)
        return stored.name if stored else self._sitting.name

    def session_list(self) -> SessionList:
        """The stored sessions of the chosen dice, whose edits go on this model's undo stack."""
        return SessionList(self.history, Source.SIMULATED, str(self.dice), self.undo_stack)

    def new_session(self, name: str = "") -> None:
        """Starts afresh for all dice. A replay starts again from its beginning."""
        redo, undo = (partial(self._sit, s) for s in (_Sitting(name, self.seed), self._sitting))
        self.undo_stack.do("New session", redo, undo)

    def set_seed(self, seed: int | None) -> None:
        """Starts a replay, or goes back to the sessions that were open before it."""
        after = self._unseeded if seed is None else _Sitting(seed=seed)
        name = "ending the replay" if seed is None else "starting the replay"
        self.undo_stack.do(name, partial(self._sit, after), partial(self._sit, self._sitting))

    @announced
    def roll_once(self) -> None:
        """Rolls the dice once and saves the session. It makes no undo step."""
        session = self._open(1)
        if not session.runs or session.runs[-1] is not self._single_rolls:
            self._single_rolls = Run()
        session.add(self._single_rolls, list(session.roll(1)))
        self.throws += 1
        self._save(session)

    def auto_roll(self, rolls: int, singly: bool = False) -> Iterator[Batch]:
        """Batches, which any thread may draw. Hand them to `add` as they come."""
        batches = self._open(rolls).roll(rolls, singly)
        self._auto_run = Run()
        return batches

    @announced
    def add(self, batches: Sequence[Batch]) -> None:
        """Counts and saves batches from `auto_roll`. The whole Auto Roll is one undo step."""
        session = self._open(0)
        if self._auto_run.taken_back or self._auto_run not in session.runs:
            self._auto_run = Run()
        run, is_new = self._auto_run, not self._auto_run.steps
        session.add(run, batches)
        self.throws += 1
        self._save(session)
        if is_new:
            take_back = partial(self._take_back, session, run)
            self.undo_stack.do("Auto Roll", partial(take_back, False), partial(take_back, True))

    def _sit(self, sitting: _Sitting) -> None:
        self._sitting, self.sittings = sitting, self.sittings + 1
        if sitting.seed is None:
            self._unseeded = sitting

    def _open(self, rolls: int) -> OpenSession:
        session = self.session
        if rolls and not session.is_replay:
            self.history.check_room(Source.SIMULATED, str(self.dice), rolls)
        self._sitting.sessions[self.dice] = session
        return session

    def _take_back(self, session: OpenSession, run: Run, taken_back: bool) -> None:
        if run.taken_back != taken_back:
            session.take_back(run, taken_back)
            self._save(session)
            self.dice = session.dice  # so that the change is seen

    def _save(self, session: OpenSession) -> None:
        if not session.is_replay:
            stored = self.history.session(session.id) or Session.start(
                Source.SIMULATED, str(session.dice), self._sitting.name
            )._replace(id=session.id)
            self.history.put(stored.with_counts(session.tally))

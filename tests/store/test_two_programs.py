"""Any order of actions in two programs leaves History equal to the sum of its sessions."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from dicegui.dice.notation import parse
from dicegui.models.rolling import RollModel
from dicegui.store.history import History
from dicegui.store.history_file import HistoryFile
from dicegui.store.records import Source
from tests.helpers import stored

WHO, PLACE = st.integers(0, 1), st.integers(0, 9)


class Program:
    def __init__(self, folder):
        self.file = HistoryFile(folder, History())
        self.file.sync()
        self.model = RollModel(self.file.history, parse("2d6"))
        #: What each undo step must do to the books, as (undo, redo).
        self.done, self.undone = [], []

    def step(self, undo, redo):
        self.done.append((undo, redo))
        self.undone.clear()

    def quit(self):
        self.file.sync()
        self.file.back_up()
        self.file.close()


class TwoPrograms(RuleBasedStateMachine):
    """The books are kept apart from the store: plain counters, by session id."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.programs = [Program(self.folder), Program(self.folder)]
        self.rolls, self.removed, self.erased = {}, set(), set()

    def settle(self):
        for program in [*self.programs, self.programs[0]]:
            program.file.sync()

    @rule(who=WHO, rolls=st.sampled_from([1, 40, 10**12]), save=st.booleans())
    def auto_roll(self, who, rolls, save):
        program, made = self.programs[who], Counter()
        batches = list(program.model.auto_roll(rolls))
        program.model.add(batches)
        for batch in batches:
            made.update(dict(batch.tally.items()))
        book = self.rolls.setdefault(program.model.session.id, Counter())
        book.update(made)
        program.step(lambda: book.subtract(made), lambda: book.update(made))
        if save:
            program.file.sync()

    @rule(who=WHO)
    def click(self, who):
        model = self.programs[who].model
        model.roll_once()
        self.rolls.setdefault(model.session.id, Counter())[model.session.last_total] += 1

    @rule(who=WHO)
    def new_session(self, who):
        self.programs[who].model.new_session()
        self.programs[who].step(lambda: None, lambda: None)

    @rule(who=WHO, place=PLACE)
    def remove_or_restore(self, who, place):
        program = self.programs[who]
        sessions = program.model.session_list()
        if listed := sessions.all():
            session = listed[place % len(listed)]
            calls = [self.removed.discard, self.removed.add][:: -1 if session.state else 1]
            (sessions.restore if session.state else sessions.remove)([session])
            calls[1](session.id)
            program.step(*(lambda call=call: call(session.id) for call in calls))

    @rule(who=WHO)
    def empty(self, who):
        sessions = self.programs[who].model.session_list()
        self.erased |= {session.id for session in sessions.removed()}
        sessions.erase(sessions.removed())

    @rule(who=WHO, undo=st.booleans())
    def undo_or_redo(self, who, undo):
        program = self.programs[who]
        source, target = [program.done, program.undone][:: 1 if undo else -1]
        (program.model.undo_stack.undo if undo else program.model.undo_stack.redo)()
        if source:
            target.append(source.pop())
            target[-1][not undo]()

    @rule(who=WHO)
    def restart(self, who):
        self.programs[who].quit()
        self.programs[who] = Program(self.folder)

    @rule(content=st.sampled_from([b"", b"\n", b"junk" * 2000, None]))
    def lose_the_file(self, content):
        path = self.folder / "history.sqlite"
        if content is not None:
            path.write_bytes(content)
        else:
            for program in self.programs:
                program.file.close()
            path.unlink(missing_ok=True)

    @invariant()
    def each_program_adds_up_its_sessions(self):
        for program in self.programs:
            sessions, total = program.model.session_list(), Counter()
            for session in sessions.kept():
                total.update(dict(session.tally.items()))
            assert dict(sessions.total().items()) == total

    @rule()
    def everyone_agrees_with_the_books(self):
        self.settle()
        gone = self.removed | self.erased
        total = sum((book for id, book in self.rolls.items() if id not in gone), Counter())
        for program in self.programs:
            assert dict(program.file.history.total(Source.SIMULATED, "2d6").items()) == total
        assert stored(self.folder, "2d6") == total

    def teardown(self):
        try:
            self.everyone_agrees_with_the_books()
        finally:
            for program in self.programs:
                program.file.close()
            shutil.rmtree(self.folder)


TestTwoPrograms = TwoPrograms.TestCase
TestTwoPrograms.settings = settings(max_examples=60, stateful_step_count=30)

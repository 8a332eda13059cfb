"""Whatever several programs and their user do, in any order, every roll agrees with a ledger."""

import os
import random
import sqlite3
from collections import Counter, defaultdict
from contextlib import redirect_stdout, suppress
from io import StringIO
from json import loads

import pytest

from dicegui.__main__ import main
from dicegui.dice.notation.parsing import parse
from dicegui.dice.real import real_dice
from dicegui.errors import SetupError
from dicegui.features.real.model import RealDiceModel
from dicegui.features.roll.model import RollModel
from dicegui.store.history import History
from dicegui.store.history_file import HistoryFile
from dicegui.store.records import Source
from tests.helpers import history_in


class Window:
    """A window's models, with its autosave taken one round at a time."""

    def __init__(self, folder):
        self.file = HistoryFile(folder, History())
        self.model = RollModel(self.file.history, parse("2d6"))
        #: What each undo step must do to the ledger, as (undo, redo).
        self.done, self.undone = [], []
        self.save()

    def step(self, undo, redo):
        self.done.append((undo, redo))
        self.undone.clear()

    def save(self):
        try:
            self.file.sync()
        except SetupError:
            self.file.put_aside_unsaved()

    def quit(self):
        self.save()
        self.file.back_up()
        self.file.close()


def totals(history):
    """The rolls of the windows, of the commands and of the real dice."""
    real = [history.total(Source.REAL, die.id) for die in history.named_dice(Source.REAL)]
    return [
        dict(history.total(Source.SIMULATED, "2d6").items()),
        dict(history.total(Source.SIMULATED, "d20").items()),
        dict(sum((Counter(dict(each.items())) for each in real), Counter())),
    ]


class Desk:
    """Three windows and a terminal. The ledger is plain counters, kept apart from the store."""

    def __init__(self, folder, rng):
        self.folder, self.path, self.rng = folder, folder / "history.sqlite", rng
        self.windows = [Window(folder) for _ in range(3)]
        self.rolls, self.removed, self.erased = defaultdict(Counter), set(), set()
        self.commanded, self.entered = Counter(), Counter()
        self.lock, self.copies, self.gone_back = None, [], False

    def ledger(self):
        gone = self.removed | self.erased
        rolled = sum((book for id, book in self.rolls.items() if id not in gone), Counter())
        return [dict(rolled), dict(self.commanded), dict(self.entered)]

    def auto_roll(self, window):
        made, batches = Counter(), list(window.model.auto_roll(self.rng.choice([1, 40, 10**12])))
        window.model.add(batches)
        for batch in batches:
            made.update(dict(batch.tally.items()))
        book = self.rolls[window.model.session.id]
        book.update(made)
        window.step(lambda: book.subtract(made), lambda: book.update(made))

    def click(self, window):
        window.model.roll_once()
        self.rolls[window.model.session.id][window.model.session.last_total] += 1
        window.save()

    def command(self, _):
        with redirect_stdout(StringIO()) as printed:
            main(["roll", "d20", "--times", self.rng.choice(["1", "50", "1000"]), "--json"])
        self.commanded.update({int(k): n for k, n in loads(printed.getvalue())["counts"].items()})

    def save(self, window):
        window.save()

    def new_session(self, window):
        window.model.new_session()
        window.step(lambda: None, lambda: None)

    def remove_or_restore(self, window):
        sessions = window.model.session_list()
        if listed := sessions.all():
            session = self.rng.choice(listed)
            calls = [self.removed.discard, self.removed.add][:: -1 if session.state else 1]
            (sessions.restore if session.state else sessions.remove)([session])
            calls[1](session.id)
            window.step(*(lambda call=call: call(session.id) for call in calls))

    def empty(self, window):
        sessions = window.model.session_list()
        self.erased |= {session.id for session in sessions.removed()}
        sessions.erase(sessions.removed())

    def undo_or_redo(self, window):
        undo = self.rng.random() < 0.7
        source, target = [window.done, window.undone][:: 1 if undo else -1]
        (window.model.undo_stack.undo if undo else window.model.undo_stack.redo)()
        if source:
            target.append(source.pop())
            target[-1][not undo]()

    def real_rolls(self, window):
        self.check(window)
        bag = RealDiceModel(window.file.history)
        if bag.dice and self.rng.random() < 0.4:
            bag.delete(bag.dice[0])
            bag.undo_stack.undo() if self.rng.random() < 0.3 else self.entered.clear()
        else:
            bag.choose_class_dice(real_dice("2d6"))
            bag.enter(outcome := self.rng.randint(2, 12))
            self.entered[outcome] += 1
        self.settle()

    def restart(self, window):
        window.quit()
        self.windows[self.windows.index(window)] = Window(self.folder)

    def kill(self, window):
        window.save()
        window.file.close()
        (self.folder / f".draft-{self.rng.randrange(10**9)}").write_bytes(b"SQLite format 3\0 half")
        self.windows[self.windows.index(window)] = Window(self.folder)

    def lock_or_unlock(self, _):
        if self.lock:
            self.lock = self.lock.close()
        else:
            self.lock = sqlite3.connect(self.path, isolation_level=None)
            self.lock.execute(f"BEGIN {self.rng.choice(['EXCLUSIVE', 'IMMEDIATE'])}")

    def settle(self):
        if self.lock:
            self.lock_or_unlock(None)
        history_in(self.folder)
        for window in self.windows * 2:
            window.file.sync()

    def lose_the_file(self, _):
        self.settle()
        for window in self.windows:
            window.file.close()
        content = self.rng.choice([b"", b"\n", b"junk" * 2000, None])
        self.path.unlink() if content is None else self.path.write_bytes(content)
        self.gone_back = False
        self.settle()

    def keep_a_copy(self, _):
        self.settle()
        self.copies.append((self.path.read_bytes(), totals(history_in(self.folder))))

    def go_back(self, _):
        """As the manual says: quit, and copy it over the history file."""
        if self.copies:
            self.settle()
            for window in self.windows:
                window.quit()
            before, (content, then) = totals(history_in(self.folder)), self.rng.choice(self.copies)
            self.path.write_bytes(content)
            self.windows = [Window(self.folder) for _ in self.windows]
            first, self.gone_back = self.windows[0].file, True
            assert totals(first.history) == then
            had_more = any(
                Counter(now) - Counter(old) for now, old in zip(before, then, strict=True)
            )
            assert first.notices or not had_more or len(self.copies) > 1

    def check(self, _):
        # After going back, the later rolls return with the next recovery.
        self.lose_the_file(None) if self.gone_back else self.settle()
        for history in [*(w.file.history for w in self.windows), history_in(self.folder)]:
            assert totals(history) == self.ledger()


ACTIONS = {
    Desk.auto_roll: 4,
    Desk.click: 6,
    Desk.command: 6,
    Desk.save: 3,
    Desk.new_session: 1,
    Desk.remove_or_restore: 2,
    Desk.empty: 1,
    Desk.undo_or_redo: 3,
    Desk.real_rolls: 1.5,
    Desk.restart: 4,
    Desk.kill: 2,
    Desk.lock_or_unlock: 3,
    Desk.lose_the_file: 0.5,
    Desk.keep_a_copy: 1,
    Desk.go_back: 1,
    Desk.check: 0.5,
}


@pytest.mark.parametrize("seed", range(int(os.environ.get("DICEGUI_SEEDS", 12))))
def test_every_roll_agrees_with_the_ledger(folder, monkeypatch, seed):
    monkeypatch.setattr(HistoryFile.__init__, "__defaults__", (0.001,))
    monkeypatch.setattr(os, "fsync", lambda _: None)
    rng = random.Random(seed)
    desk = Desk(folder, rng)
    try:
        for action in rng.choices(list(ACTIONS), list(ACTIONS.values()), k=100):
            action(desk, rng.choice(desk.windows))
        desk.check(None)
        assert not [*folder.glob("unsaved*"), *folder.glob(".draft*")]
    finally:
        for each in (desk.lock, *(window.file for window in desk.windows)):
            with suppress(AttributeError):
                each.close()

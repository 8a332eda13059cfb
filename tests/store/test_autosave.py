import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from dicegui.__main__ import main
from dicegui.dice.notation.parsing import parse
from dicegui.dice.real import real_dice
from dicegui.features.real.model import RealDiceModel
from dicegui.features.roll.model import RollModel
from dicegui.features.sessions import SessionList
from dicegui.store import schema
from dicegui.store.autosave import Autosave
from dicegui.store.records import Source
from tests.helpers import (
    add_session,
    command_json,
    first_die,
    history_in,
    opened,
    rolls_of,
    session_of,
    stored,
)


@pytest.fixture
def autosave(folder):
    with closing(Autosave(folder, lambda: None)) as made:
        assert made.flush(5)
        yield made


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / "history.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def rolls(history):
    return history.total(Source.SIMULATED, "2d6").total


def test_it_catches_up_with_another_program(autosave, folder, qtbot):
    autosave.history.put(session_of({7: 1}))
    command_json("roll", "2d6", "--times", "500")
    qtbot.waitUntil(lambda: rolls(autosave.history) == 501)
    assert rolls(history_in(folder)) == 501


def test_a_command_and_a_window_can_add_to_one_session(autosave, folder):
    model = RollModel(autosave.history, parse("2d6"))
    model.new_session("Period 1")
    model.roll_once()
    assert autosave.flush(5)
    with opened(folder) as file:
        sessions = SessionList(file.history, Source.SIMULATED, "2d6")
        file.edit(lambda: sessions.add_to_named("period 1", session_of({7: 50}).tally))
    model.roll_once()
    assert autosave.flush(5)
    assert [s.rolls for s in history_in(folder).sessions(Source.SIMULATED, "2d6")] == [52]


def test_rolls_wait_out_a_lock_as_one_value(autosave, folder, qtbot):
    model = RollModel(autosave.history, parse("2d6"))
    with locked(folder):
        for _ in range(300):
            model.roll_once()
        qtbot.waitUntil(lambda: "locked" in autosave.problem)
        assert (rolls(autosave.history), len(autosave.history.unsaved())) == (300, 1)
    qtbot.waitUntil(lambda: not autosave.problem)
    assert not list(folder.glob("unsaved*"))
    assert rolls(history_in(folder)) == 300


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = ON", "read-only"), ("max_page_count = 1", "full")]
)
def test_a_read_only_or_full_disk_is_retried_at_leisure(folder, qtbot, monkeypatch, pragma, cause):
    add_session(folder, {7: 9})
    connect, tries = schema.connect, []

    def hampered(*arguments):
        tries.append(connection := connect(*arguments))
        connection.execute(f"PRAGMA {pragma}").fetchall()
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(schema, "connect", hampered)
        autosave = Autosave(folder, lambda: None)
        for _ in range(100):
            autosave.history.put(session_of(dict.fromkeys(range(500), 1)))
            qtbot.wait(1)
        qtbot.waitUntil(lambda: cause in autosave.problem)
        assert (rolls(autosave.history), len(tries) < 50) == (50_009, True)
    autosave.close()
    assert rolls(history_in(folder)) == 50_009


def test_rolls_unsaved_at_quit_are_taken_in_once_at_the_next_start(folder):
    add_session(folder, {7: 1})
    with locked(folder):
        autosave = Autosave(folder, lambda: None)
        autosave.history.put(session_of({8: 2}))
        autosave.close()
    (side,) = folder.glob("unsaved*")
    content = side.read_bytes()
    assert stored(folder, "2d6") == {7: 1, 8: 2}
    assert not side.exists()
    side.write_bytes(content)
    assert stored(folder, "2d6") == {7: 1, 8: 2}


def test_the_side_file_goes_elsewhere_if_the_folder_takes_none(folder, elsewhere, capsys):
    folder.write_text("in the way")
    with closing(Autosave(folder, lambda: None)) as autosave:
        autosave.history.put(session_of({7: 1}))
        assert autosave.flush(5)
        assert "cannot be used" in autosave.problem
    assert main(["roll", "2d6", "--times", "10"]) == 1
    assert str(elsewhere) in capsys.readouterr().err
    folder.unlink()
    assert rolls(history_in(folder)) == 11
    assert not list(elsewhere.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete an open file")
def test_a_folder_that_vanishes_before_any_backup_is_made_again(autosave, folder, qtbot):
    real = RealDiceModel(autosave.history)
    real.create("Red", real_dice("d6"))
    real.enter(4)
    assert autosave.flush(5)
    shutil.rmtree(folder)
    qtbot.waitUntil(lambda: bool(autosave.notices))
    assert "missing" in autosave.notices[0].text
    assert rolls_of(real) == rolls_of(first_die(history_in(folder))) == session_of({4: 1}).tally


def test_a_program_that_has_written_backs_up_while_it_runs_and_when_it_ends(folder, monkeypatch):
    monkeypatch.setattr("dicegui.store.autosave._BACKUP_SECONDS", 0)
    with closing(Autosave(folder, lambda: None)) as autosave:
        autosave.history.put(session_of({7: 1}))
        assert autosave.flush(5)
        assert (folder / "history.backup.sqlite").exists()
        monkeypatch.setattr("dicegui.store.autosave._BACKUP_SECONDS", 999)
        assert autosave.flush(5)
        autosave.history.put(session_of({8: 1}))
    (folder / "history.sqlite").unlink()
    assert stored(folder, "2d6") == {7: 1, 8: 1}


def test_a_side_file_that_has_grown_since_it_was_read_is_not_deleted(folder):
    add_session(folder, {7: 1})
    with closing(sqlite3.connect(folder / "history.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        first = Autosave(folder, lambda: None)
        model = RollModel(first.history, parse("2d6"))
        model.add(list(model.auto_roll(10)))
        assert first.flush(5)
        second = Autosave(folder, lambda: None)
        second.flush(5)
        model.add(list(model.auto_roll(5000)))
        first.close()
    second.close()
    assert rolls(history_in(folder)) == 5011


def test_what_a_kill_left_half_written_is_taken_in_and_cleared_away(folder):
    add_session(folder, {7: 1})
    with closing(schema.in_memory([session_of({8: 2})])) as whole:
        (folder / ".draft-1").write_bytes(whole.serialize())
        (folder / ".draft-2").write_bytes(whole.serialize()[:5000])
    (folder / ".draft-3").touch()
    assert stored(folder, "2d6") == {7: 1, 8: 2}
    assert not list(folder.glob(".draft*"))


def test_a_damaged_side_file_is_set_aside(folder):
    add_session(folder, {7: 1})
    (folder / "unsaved-1.sqlite").write_bytes(b"junk" * 99)
    history_in(folder)
    assert [path.read_bytes() for path in folder.glob("*damaged*")] == [b"junk" * 99]


def test_an_open_window_stores_again_what_a_replaced_file_lacks(autosave, folder, qtbot):
    empty = (folder / "history.sqlite").read_bytes()
    autosave.history.put(session_of({7: 3}))
    assert autosave.flush(5)
    (folder / "history.sqlite").write_bytes(empty)
    qtbot.waitUntil(lambda: bool(autosave.notices))
    assert [notice.text for notice in autosave.notices] == [
        "The history file was replaced by one that lacks some of what this window holds. "
        "All of that is stored again."
    ]
    assert stored(folder, "2d6") == {7: 3}

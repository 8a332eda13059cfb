import os
import shutil
import sqlite3
from datetime import date
from pathlib import Path

import pytest

from dicegui.__main__ import main
from dicegui.cli.storage import read_history
from dicegui.dice.notation.parsing import parse
from dicegui.errors import SetupError
from dicegui.store import schema
from dicegui.store.records import Source
from tests.helpers import add_session, command_json, first_die, history_in, rolls_of, sql, stored


def frozen(number):
    return Path(__file__).with_name(f"format-{number}.sql").read_text(encoding="utf-8")


@pytest.fixture
def format_1(folder):
    sql(folder, frozen(1))
    return (folder / "history.sqlite").read_bytes()


def assert_format_1_is_whole(folder):
    assert stored(folder, parse("d6+d6")) == {2: 5, 7: 10**12}
    assert stored(folder, parse("4d6dl1")) == {18: 1}
    history, today = history_in(folder), date.today()
    (session,) = history.sessions(Source.SIMULATED, "2d6")
    assert (session.name, session.started) == (f"Before {today.day} {today:%b %Y}", "2027-01-02")
    real = first_die(history)
    assert (real.die.name, real.die.dice) == ("Red d20", "d20")
    assert dict(rolls_of(real).items()) == {3: 1, 20: 2}
    assert [entry.outcome for entry in real.entries()] == [20, 3, 20]


def test_format_1_opens_whole_and_a_copy_is_kept(folder, format_1):
    assert_format_1_is_whole(folder)
    (copy,) = folder.glob("history.format-1-*")
    assert copy.read_bytes() == format_1


@pytest.mark.parametrize("name", ["history", "history.backup", "unsaved-1"])
def test_format_2_opens_whole_as_history_backup_or_side_file(folder, name):
    sql(folder, frozen(2), f"{name}.sqlite")
    before = (folder / f"{name}.sqlite").read_bytes()
    history_in(folder)
    history = history_in(folder)
    copies = [path.read_bytes() for path in folder.glob("history.format-2-*")]
    assert copies == ([before] if name == "history" else [])
    sessions = history.sessions(Source.SIMULATED, "2d6")
    assert [(s.name, s.state, dict(s.tally.items())) for s in sessions] == [
        ("Période 1", 0, {2: 5, 7: 10**12 + 1}),
        ("", 1, {12: 3}),
    ]
    real = first_die(history)
    assert (real.die.name, dict(rolls_of(real).items())) == ("Red", {1: 10, 3: 1, 20: 1})
    assert [entry.outcome for entry in real.entries()] == [3, 20]
    assert not list(folder.glob("*damaged*"))


def test_commands_go_on_adding_to_a_session_of_format_2(folder):
    sql(folder, frozen(2))
    shutil.copy(folder / "history.sqlite", folder / "history.backup.sqlite")
    command_json("roll", "2d6", "--times", "10", "--session", "Période 1")
    (folder / "history.sqlite").unlink()
    assert [s.rolls for s in history_in(folder).kept(Source.SIMULATED, "2d6")] == [10**12 + 16]


def test_format_3_opens_whole(folder):
    sql(folder, frozen(3))
    history = history_in(folder)
    assert [(s.name, dict(s.tally.items())) for s in history.kept(Source.SIMULATED, "2d6")] == [
        ("Tokyo", {2: 5, 7: 3}),
        ("Honolulu", {12: 1}),
    ]
    assert [each.content for each in history.documents("note")] == ['{"é": 1}']
    assert not list(folder.glob("*damaged*"))


def test_rolls_older_than_a_real_dies_last_entries_stay(folder, format_1):
    sql(folder, "UPDATE counts SET count = 500 WHERE record = 3")
    assert dict(rolls_of(first_die(history_in(folder))).items()) == {3: 500, 20: 500}


def test_a_history_whose_name_read_back_as_other_text_reappears(folder, format_1):
    sql(
        folder,
        """INSERT INTO records VALUES (4, 'simulated', '-(d6+1)*2', '2027-01-01', '', 0, x''),
            (5, 'simulated', '(-d6-1)*2', '2027-01-02', '', 0, x'');
        INSERT INTO counts VALUES (4, -4, 30), (5, -4, 1), (5, -14, 2)""",
    )
    for text in ("(d6+1)*-2", "-(d6+1)*2", "(-d6-1)*2"):
        assert stored(folder, parse(text)) == {-14: 2, -4: 31}


@pytest.mark.parametrize("damage", [b"junk" * 99, b"\n", None])
def test_a_format_1_backup_is_restored(folder, format_1, damage):
    path = folder / "history.sqlite"
    path.rename(folder / "history.backup.sqlite")
    if damage:
        path.write_bytes(damage)
    assert_format_1_is_whole(folder)


def test_a_stale_format_1_backup_never_doubles_or_rewinds_history(folder, format_1):
    shutil.copy(folder / "history.sqlite", folder / "history.backup.sqlite")
    sql(folder, "UPDATE counts SET count = 1 WHERE count > 5", "history.backup.sqlite")
    add_session(folder, {3: 1}).path.unlink()
    assert stored(folder, "2d6") == {2: 5, 3: 1, 7: 10**12}


def test_an_upgrade_lands_whole_or_not_at_all(folder, format_1, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "save", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            history_in(folder)
    assert (folder / "history.sqlite").read_bytes() == format_1
    assert_format_1_is_whole(folder)


def test_a_format_1_file_that_cannot_be_written_is_still_read(folder, format_1, monkeypatch):
    def read_only(path, _):
        return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)

    monkeypatch.setattr(schema, "connect", read_only)
    assert read_history().total(Source.SIMULATED, "2d6").total == 10**12 + 5
    assert (folder / "history.sqlite").read_bytes() == format_1


@pytest.mark.parametrize(
    "change", ["PRAGMA user_version = 4", "PRAGMA user_version = 6; CREATE TABLE more (x)"]
)
def test_a_newer_file_is_left_untouched(folder, change):
    path = add_session(folder, {7: 1}).path
    sql(folder, change)
    before = path.read_bytes()
    with pytest.raises(SetupError, match="newer dicegui"):
        add_session(folder, {7: 1})
    assert path.read_bytes() == before


def test_an_old_sqlite_is_named_and_nothing_is_touched(folder, format_1, monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert main(["roll", "2d6"]) == main(["history", "2d6"]) == 1
    assert "needs SQLite 3.37 or newer, and this Python has 3.34.1" in capsys.readouterr().err
    assert [path.read_bytes() for path in folder.iterdir()] == [format_1]


def test_the_file_grows_with_sessions_and_not_with_rolls(folder):
    command_json("roll", "2d6", "--times", "1000")
    size = (folder / "history.sqlite").stat().st_size
    command_json("roll", "2d6", "--times", "1e12")
    assert (folder / "history.sqlite").stat().st_size == size


@pytest.mark.parametrize("newer", ["history.backup.sqlite", "history.format-1-a.sqlite"])
def test_of_two_format_1_copies_the_newer_is_restored(folder, newer):
    for name in ("history.backup.sqlite", "history.format-1-a.sqlite"):
        sql(folder, frozen(1), name)
        if name != newer:
            sql(folder, "UPDATE counts SET count = 1 WHERE record = 1", name)
            os.utime(folder / name, (10**9, 10**9))
    assert stored(folder, "2d6") == {2: 5, 7: 10**12}

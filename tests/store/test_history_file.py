import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from dicegui.dice.notation import parse
from dicegui.errors import SetupError
from dicegui.stats.tally import Tally
from dicegui.store import schema
from dicegui.store.history_file import HistoryFile
from dicegui.store.records import Key, Record, Shelf, adding, history_key, removing
from tests.helpers import stored

KEY = history_key("2d6")


def add(folder, counts, back_up=True):
    with closing(HistoryFile(folder)) as file:
        file.apply([(KEY, adding(Record(Tally.of_counts(counts))))])
        if back_up:
            file.back_up()
        return file


def sql(folder, script):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "history.sqlite")) as connection:
        connection.executescript(script)


@pytest.fixture
def format_1(folder):
    sql(folder, Path(__file__).with_name("format-1.sql").read_text())


def test_counts_add_up_and_the_file_does_not_grow(folder):
    size = add(folder, {7: 1, 8: 2}).path.stat().st_size
    assert add(folder, {7: 10**12, 2: 5}).path.stat().st_size == size
    assert stored(folder, "2d6") == {2: 5, 7: 10**12 + 1, 8: 2}
    assert stored(folder, "3d6") == {}


def test_clearing_keeps_rolls_that_another_program_added_meanwhile(folder):
    add(folder, {7: 3})
    with closing(HistoryFile(folder)) as file:
        seen = file.read([KEY])[KEY]
        add(folder, {7: 1, 9: 1})
        file.apply([(KEY, removing(seen.tally))])
    assert stored(folder, "2d6") == {7: 1, 9: 1}


def test_format_1_opens_whole(folder, format_1):
    assert stored(folder, parse("d6+d6")) == {2: 5, 7: 10**12}
    assert stored(folder, parse("4d6dl1")) == {18: 1}
    with closing(HistoryFile(folder)) as file:
        assert file.read(shelf=Shelf.REAL) == {
            Key(Shelf.REAL, "0f3c"): Record(
                Tally([3, 20], [1, 2]), date(2027, 1, 2), "Red d20", 20, (20, 3, 20)
            )
        }


def test_a_migration_lands_whole_or_not_at_all(folder, format_1, monkeypatch):
    released, before = schema.MIGRATIONS, (folder / "history.sqlite").read_bytes()
    double = "UPDATE counts SET count = 2 * count"
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, (double, "NOT SQL")])
    with pytest.raises(SetupError):
        stored(folder, "4d6kh3")
    assert (folder / "history.sqlite").read_bytes() == before
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, (double,)])
    assert stored(folder, "4d6kh3") == stored(folder, "4d6kh3") == {18: 2}


def test_a_newer_file_is_left_untouched(folder):
    path = add(folder, {7: 1}).path
    sql(folder, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(SetupError, match="newer dicegui"):
        add(folder, {7: 1})
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + b"\xff" * 4096,
        lambda data: data.replace(b"CREATE TABLE counts", b"CREATE \xff\xfe\xfd\xfc\xfb counts"),
        lambda data: data.replace(str(date.today()).encode(), b"\xff" * 10),
    ],
)
def test_a_damaged_file_is_set_aside_and_the_backup_restored(folder, damage):
    path = add(folder, {7: 4}).path
    add(folder, {8: 1}, back_up=False)
    path.write_bytes(damaged := damage(path.read_bytes()))
    (notice,) = add(folder, {2: 1}).notices
    (aside,) = folder.glob("*damaged*")
    assert aside.read_bytes() == damaged
    assert str(aside) in notice
    assert "restored" in notice
    assert stored(folder, "2d6") == {2: 1, 7: 4}


def test_a_missing_file_is_restored_before_the_backup_can_follow_it(folder):
    add(folder, {7: 4}).path.unlink()
    assert "missing" in add(folder, {2: 1}).notices[0]
    assert stored(folder, "2d6") == {2: 1, 7: 4}


def test_a_damaged_backup_is_kept_too(folder):
    add(folder, {7: 4})
    for path in folder.glob("*.sqlite"):
        path.write_bytes(b"junk" * 100)
    assert "afresh" in add(folder, {2: 1}).notices[0]
    assert len(list(folder.glob("*damaged*"))) == 2
    assert stored(folder, "2d6") == {2: 1}


def test_damage_never_replaces_the_good_backup(folder):
    add(folder, {7: 4})
    with closing(HistoryFile(folder)) as file:
        file.apply([(KEY, adding(Record(Tally([8], [1]))))])
        file.close()
        file.path.write_bytes(file.path.read_bytes()[:-4096] + b"\xff" * 4096)
        file.back_up()
    assert stored(folder, "2d6") == {7: 4}


def test_another_programs_database_is_not_written_to(folder):
    sql(folder, "CREATE TABLE recipes (name)")
    before = (folder / "history.sqlite").read_bytes()
    add(folder, {7: 1})
    assert next(folder.glob("*damaged*")).read_bytes() == before

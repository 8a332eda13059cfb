import sqlite3
from contextlib import closing

import pytest

from dicegui.stats.tally import Tally
from dicegui.store import schema
from dicegui.store.keeper import Keeper
from dicegui.store.records import Record, adding, history_key
from tests.helpers import command_json, stored

KEY = history_key("2d6")
SEVEN = adding(Record(Tally([7], [1])))


@pytest.fixture
def keeper(folder):
    with closing(Keeper(folder, lambda: None)) as made:
        made.watch(KEY)
        yield made


def test_it_catches_up_with_another_program(keeper, folder, qtbot):
    keeper.edit(KEY, SEVEN)
    command_json("roll", "2d6", "--times", "500")
    qtbot.waitUntil(lambda: keeper.record(KEY).tally.total == 501)
    assert keeper.flush(5)
    assert stored(folder, "2d6") == dict(keeper.record(KEY).tally.items())


def test_rolls_wait_out_a_lock(keeper, folder, qtbot):
    keeper.flush(5)
    with closing(sqlite3.connect(folder / "history.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for _ in range(3):
            keeper.edit(KEY, SEVEN)
        qtbot.waitUntil(lambda: "locked" in keeper.problem)
        assert keeper.record(KEY).tally.total == 3
        assert not keeper.flush(0.1)
    qtbot.waitUntil(lambda: not keeper.problem)
    assert stored(folder, "2d6") == {7: 3}


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = ON", "read-only"), ("max_page_count = 1", "full")]
)
def test_rolls_wait_out_a_read_only_or_full_disk(folder, qtbot, monkeypatch, pragma, cause):
    command_json("roll", "2d6", "--times", "9")
    connect = schema.connect

    def hampered(*arguments):
        connection = connect(*arguments)
        connection.execute(f"PRAGMA {pragma}").fetchall()
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(schema, "connect", hampered)
        keeper = Keeper(folder, lambda: None)
        keeper.watch(KEY)
        keeper.edit(KEY, adding(Record(Tally(range(5000), [1] * 5000))))
        qtbot.waitUntil(lambda: cause in keeper.problem)
        assert keeper.record(KEY).tally.total == 5009
    qtbot.waitUntil(lambda: not keeper.problem)
    keeper.close()
    assert sum(stored(folder, "2d6").values()) == 5009


def test_a_folder_that_cannot_be_made_is_retried(folder, qtbot):
    folder.write_text("in the way")
    keeper = Keeper(folder, lambda: None)
    keeper.edit(KEY, SEVEN)
    qtbot.waitUntil(lambda: "cannot be used" in keeper.problem)
    folder.unlink()
    keeper.close()
    assert stored(folder, "2d6") == {7: 1}

import os
import random
import shutil
import sqlite3
import time

import pytest

from dicegui.__main__ import main
from dicegui.errors import SetupError
from dicegui.features.sessions import SessionList
from dicegui.store import copies, recovery, schema
from dicegui.store.backups import backups
from dicegui.store.records import Source
from tests.helpers import add_session, history_in, opened, session_of, sql, stored


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: b"\n",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + b"\xff" * 4096,
        lambda data: data.replace(
            b"CREATE TABLE sessions", b"CREATE \xff\xfe\xfd\xfc\xfb sessions"
        ),
        lambda data: data.replace(b"started TEXT", b"startee TEXT"),
        lambda data: data.replace(b"simulated", b"simulate\xff"),
    ],
)
def test_a_damaged_file_is_set_aside_and_the_backup_restored(folder, damage):
    path = add_session(folder, {7: 4}).path
    path.write_bytes(damaged := damage(path.read_bytes()))
    (notice,) = add_session(folder, {2: 1}).notices
    (aside,) = folder.glob("*damaged*")
    assert aside.read_bytes() == damaged
    assert str(aside) in notice.text
    assert "was restored" in notice.text
    assert stored(folder, "2d6") == {2: 1, 7: 4}


@pytest.mark.parametrize(
    "lose",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: sql(path.parent, "DROP TABLE sessions; DROP TABLE named_dice"),
        lambda path: (path.unlink(), sql(path.parent, "VACUUM")),
        lambda path: (path.unlink(), sql(path.parent, "CREATE TABLE recipes (name)")),
    ],
)
def test_a_blank_file_is_never_taken_for_a_new_history(folder, lose):
    lose(add_session(folder, {7: 4}).path)
    assert "was restored" in add_session(folder, {2: 1}).notices[0].text
    assert stored(folder, "2d6") == {2: 1, 7: 4}


def test_sessions_since_the_backup_are_saved_from_a_damaged_file(folder):
    path = add_session(folder, {7: 4}, name="first").path
    add_session(folder, {8: 1}, back_up=False)
    path.write_bytes(path.read_bytes().replace(b"first", b"fXrst"))
    assert stored(folder, "2d6") == {7: 4, 8: 1}


def test_an_older_generation_stands_in_for_a_damaged_backup(folder):
    for count in range(1, 9):
        path = add_session(folder, {7: count}).path
    assert len(backups(folder)) == 4
    path.write_bytes(b"junk" * 99)
    backups(folder)[0].write_bytes(b"more junk" * 99)
    assert stored(folder, "2d6") == {7: sum(range(8))}
    assert len(list(folder.glob("*damaged*"))) == 2


def test_the_last_backup_of_each_recent_day_is_kept(folder):
    for day in range(1, 11):
        for hour in (1, 2):
            add_session(folder, {7: 1})
            os.utime(backups(folder)[0], (1_700_000_000 + 86_400 * day + hour,) * 2)
    assert len({path.name.split("-")[1] for path in backups(folder)[1:]}) == 7
    assert len(backups(folder)) == 9


def test_the_only_copy_of_a_session_is_never_pruned(folder):
    add_session(folder, {7: 4})
    sql(folder, "DELETE FROM sessions")
    for _ in range(8):
        path = add_session(folder, {2: 1}).path
    path.unlink()
    assert stored(folder, "2d6") == {2: 8, 7: 4}


def test_with_no_good_copy_history_starts_afresh_and_says_so(folder):
    add_session(folder, {7: 4})
    for path in folder.glob("*.sqlite"):
        path.write_bytes(path.name.encode() * 50)
    assert "afresh" in add_session(folder, {2: 1}).notices[0].text
    assert len(list(folder.glob("*damaged*"))) == 2
    assert stored(folder, "2d6") == {2: 1}


def test_damage_never_reaches_a_backup(folder):
    with opened(folder) as file:
        file.history.put(session_of({7: 4}, name="first"))
        file.sync()
        file.path.write_bytes(file.path.read_bytes().replace(b"first", b"fXrst"))
        file.back_up()
    file.path.unlink()
    assert [s.name for s in history_in(folder).sessions(Source.SIMULATED, "2d6")] == ["first"]


def test_removed_and_emptied_sessions_stay_so_after_a_recovery(folder):
    for count in (1, 2, 4):
        add_session(folder, {7: count})
    with opened(folder) as file:
        sessions = SessionList(file.history, Source.SIMULATED, "2d6")
        file.edit(lambda: sessions.remove(sessions.all()[:2]))
        file.edit(lambda: sessions.erase(sessions.all()[:1]))
        file.back_up()
    file.path.unlink()
    listed = history_in(folder).sessions(Source.SIMULATED, "2d6")
    assert [(session.rolls, session.state) for session in listed] == [(2, 1), (4, 0)]


def test_no_flipped_bit_changes_a_count_or_blocks_saving(folder, tmp_path):
    """DICEGUI_FLIPS sets how many random bits join those of the header."""
    for count in (3, 500, 10**12):
        path = add_session(folder, {2: count, 7: 9, 12: 1}, name="Period").path
    shutil.copytree(folder, tmp_path / "good", copy_function=shutil.copyfile)
    good, before = path.read_bytes(), history_in(folder).records()
    used = [place for place in range(100, len(good)) if good[place]]
    rng, flips = random.Random(1), int(os.environ.get("DICEGUI_FLIPS", 150))
    header = [(place, bit) for place in range(16, 72) for bit in (1, 2, 64)]
    for place, bit in header + [(rng.choice(used), 1 << rng.randrange(8)) for _ in range(flips)]:
        shutil.rmtree(folder)
        shutil.copytree(tmp_path / "good", folder, copy_function=shutil.copyfile)
        path.write_bytes(good[:place] + bytes([good[place] ^ bit]) + good[place + 1 :])
        add_session(folder, {1: 1}, back_up=False, dice="d6")
        after = history_in(folder).records()
        assert (len(after), set(before) <= set(after)) == (4, True), (place, bit)


def test_a_recovery_that_cannot_finish_makes_one_copy(folder, monkeypatch):
    add_session(folder, {7: 4}).path.write_bytes(b"junk" * 99)
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "_overwrite", lambda *_: os.close(-1))
        for _ in range(5):
            with pytest.raises(SetupError):
                history_in(folder)
    assert len(list(folder.glob("*damaged*"))) == 1
    assert stored(folder, "2d6") == {7: 4}


def test_junk_in_the_lock_file_stops_neither_backups_nor_recovery(folder):
    add_session(folder, {7: 4})
    (folder / "history.lock").write_bytes(b"junk" * 99)
    add_session(folder, {8: 1}).path.unlink()
    assert stored(folder, "2d6") == {7: 4, 8: 1}


def test_a_backup_that_fails_is_reported(folder, monkeypatch):
    history_in(folder)
    monkeypatch.setattr(os, "fsync", lambda _: os.close(-1))
    assert "No backup of history could be made" in add_session(folder, {7: 1}).notices[0].text


def test_a_bug_in_a_query_is_not_taken_for_damage(folder, monkeypatch):
    add_session(folder, {7: 4})
    monkeypatch.setattr(schema, "load", lambda connection: connection.execute("NOT SQL"))
    with pytest.raises(sqlite3.OperationalError):
        history_in(folder)
    assert not list(folder.glob("*damaged*"))


def test_damage_is_reported_even_where_there_never_was_a_backup(folder):
    add_session(folder, {7: 4}, back_up=False).path.write_bytes(b"junk" * 99)
    assert "afresh" in add_session(folder, {2: 1}).notices[0].text


def test_going_back_to_a_backup_is_reported_once_and_loses_no_roll(folder, capsys):
    def roll(times):
        assert main(["roll", "2d6", "--times", str(times)]) == 0
        return capsys.readouterr().err

    roll(100)
    path, backup = folder / "history.sqlite", backups(folder)[0].read_bytes()
    roll(1000)
    path.write_bytes(backup)
    assert roll(50) == (
        "dicegui: The history file was replaced by one that lacks 1,000 rolls. A backup still has "
        f"them. To bring them back, delete {path}, which is then rebuilt from every copy.\n"
    )
    assert [roll(1) for _ in range(8)] == [""] * 8
    assert sum(stored(folder, "2d6").values()) == 158
    path.write_bytes(b"")
    assert sum(stored(folder, "2d6").values()) == 1158


def test_backups_dated_in_the_future_push_out_no_newer_one(folder):
    add_session(folder, {7: 1})
    for day in range(10, 22):
        shutil.copy(backups(folder)[0], folder / f"history.backup-209901{day}-000000-000000.sqlite")
    for _ in range(4):
        os.utime(backups(folder)[0], (4 * 10**9,) * 2)
        add_session(folder, {7: 1})
    assert [len(copies.read(path)[1]) for path in backups(folder)] == [5, 4, 3, 2]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change zone in a program")
def test_sessions_keep_their_order_across_time_zones(folder, monkeypatch):
    with monkeypatch.context() as patch:
        for zone in ("JST-9", "HST10", "UTC0"):
            patch.setenv("TZ", zone)
            time.tzset()
            add_session(folder, {7: 1}, name=zone)
    time.tzset()
    sessions = history_in(folder).sessions(Source.SIMULATED, "2d6")
    assert [each.name for each in sessions] == ["JST-9", "HST10", "UTC0"]

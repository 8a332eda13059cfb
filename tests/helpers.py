import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stdout
from types import SimpleNamespace

from dicegui.__main__ import main
from dicegui.features.play.model import PlayModel
from dicegui.features.real.model import RealDiceModel
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.history_file import HistoryFile
from dicegui.store.records import Session, Source

COMMAND = [sys.executable, "-m", "dicegui"]


def command_json(*arguments):
    return json.loads(subprocess.check_output([*COMMAND, *arguments, "--json"]))


def printed_json(*arguments):
    """Like command_json, without a new process."""
    with redirect_stdout(io.StringIO()) as output:
        assert main([arguments[0], "--json", *arguments[1:]]) == 0
    return json.loads(output.getvalue())


def opened(folder, **options):
    return closing(HistoryFile(folder, History(), **options))


def history_in(folder):
    with opened(folder) as file:
        file.sync()
        return file.history


def stored(folder, dice):
    """The counts of these dice in the history file."""
    return dict(history_in(folder).total(Source.SIMULATED, str(dice)).items())


def first_die(history):
    model = RealDiceModel(history)
    model.chosen_id = model.dice[0].id
    return model


def rolls_of(model):
    return model.judged(model.die).rolls


def session_of(counts, dice="2d6", name=""):
    return Session.start(Source.SIMULATED, dice, name).with_counts(Tally.of_counts(counts))


def add_session(folder, counts, back_up=True, **labels):
    """Saves a session as a program of its own would."""
    with opened(folder) as file:
        file.history.put(session_of(counts, **labels))
        file.sync()
        if back_up:
            file.back_up()
        return file


def sql(folder, script, name="history.sqlite"):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / name)) as connection:
        connection.executescript(script)


def playing(rules):
    """A model of this game, with its exact answer."""
    model = PlayModel(type(rules))
    model.choose(rules)
    model.do_job()
    return model


def finished(rules, games, seed=1):
    *_, last = rules.simulate(games, seed)
    return last


def with_faces(match, faces):
    """Has the match throw these faces next."""
    upcoming = iter(faces)
    match._rng = SimpleNamespace(integers=lambda low, high: next(upcoming))
    return match


def fits(tally, odds):
    """By the Dvoretzky–Kiefer–Wolfowitz bound, fair games fail this under once in 10,000."""
    gap = max(abs(tally.shares_through(odds.outcomes) - odds.shares_through(odds.outcomes)))
    return gap < (5 / tally.total) ** 0.5

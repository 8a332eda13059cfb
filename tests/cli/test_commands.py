import csv
import json
import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from dicegui import __version__
from dicegui.__main__ import main
from tests.helpers import COMMAND, add_session


@pytest.fixture
def ask(capsys):
    def run(*arguments):
        assert main([arguments[0], "--json", *arguments[1:]]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_rolls_enter_the_history_of_the_same_dice_unless_seeded(ask):
    rolled = ask("roll", "d6+D6", "--times", "2 million")
    assert (rolled["dice"], rolled["rolls"], sum(rolled["counts"].values())) == ("2d6", 2e6, 2e6)
    assert ask("roll", "2d6", "--times", "99", "--seed", "0") == ask(
        "roll", "2d6", "--times", "99", "--seed", "0"
    )
    assert ask("history", "2d6")["counts"] == rolled["counts"]
    assert ask("history", "3d6") == {
        "dice": "3d6",
        "rolls": 0,
        "counts": {},
        "since": None,
        "sessions": [],
    }


def test_sessions_are_named_listed_removed_and_restored(ask):
    for times, name in (("5", ""), ("30", "Period 1"), ("2", ""), ("10", " period  1")):
        ask("roll", "2d6", "--times", times, "--session", name)
    day, period = ask("history", "2d6")["sessions"]
    assert [(each["name"], each["rolls"]) for each in (day, period)] == [
        ("Command line", 7),
        ("Period 1", 40),
    ]
    assert sum(ask("history", "2d6", "--session", period["id"])["counts"].values()) == 40
    for option, rolls in (("--remove", 7), ("--remove", 7), ("--restore", 47), ("--restore", 47)):
        after = ask("history", "2d6", option, period["id"])
        assert (after["rolls"], after["sessions"][1]["removed"]) == (rolls, rolls == 7)
    assert ask("history") == {"histories": [{"dice": "2d6", "rolls": 47}], "real_dice": []}


def test_odds(ask):
    answer = ask("odds", "3d4", "--above", "9")
    assert (answer["outcomes"], answer["mean"], answer["ways"]["7"]) == ("64", "15/2", "12")
    event = [answer["event"][key] for key in ("favorable", "probability", "percent", "odds")]
    assert event == ["10", "5/32", "15.63%", "27 to 5"]
    assert ask("odds", "--at-most", "-18", "--", "-3d6")["event"]["favorable"] == "1"
    assert ask("odds", "5000d6kh1")["outcomes"] == str(6**5000)


def test_odds_between_versus_and_yes_or_no(ask):
    answer = ask("odds", "2d6", "--between", "6", "8", "--versus", "d12")
    assert answer["event"]["chance"] == 16 / 36
    assert [answer["versus"][key] for key in ("wins", "ties", "losses")] == ["1/2", "1/12", "5/12"]
    assert ask("odds", "2d6 in {7,11}")["event"]["probability"] == "2/9"
    assert ask("odds", "2d6", "--exactly", "7, 11")["event"]["probability"] == "2/9"


def test_a_few_rolls_come_in_order_one_to_a_line(ask, capsys):
    totals = ask("roll", "4d6kh3", "--times", "6", "--seed", "1")["totals"]
    assert main(["roll", "4d6kh3", "--times", "6", "--seed", "1"]) == 0
    assert "\n".join(map(str, totals)) in capsys.readouterr().out
    many = ask("roll", "2d6", "--times", "10k")
    assert Counter(map(str, many["totals"])) == many["counts"]
    assert "totals" not in ask("roll", "2d6", "--times", "10001")


@pytest.mark.parametrize(
    ("arguments", "column", "row", "value"),
    [
        ("roll 2d6 --times 72", "Expected count", 5, 12),
        ("roll 3000d6", "Count", 0, 1),
        ("history 2d6", "Expected %", 5, 100 / 6),
        ("odds 2d6", "At least %", 5, 2100 / 36),
        ("race", "Exact", 1, 60.192457295),
    ],
)
def test_csv(capsys, arguments, column, row, value):
    assert main([*arguments.split(), "--csv"]) == 0
    rows = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert float(rows[row][column]) == pytest.approx(value)


def test_race_shows_a_seed_that_repeats_it(ask):
    race = ask("race", "--games", "50k", "--target", "50", "--sides", "d4")
    assert race == ask(
        "race", "--games", "50k", "--target", "50", "--sides", "4", "--seed", str(race["seed"])
    )
    assert sum(race["counts"].values()) == race["games"] == 50_000
    assert race["exact"]["mean"] == pytest.approx(65.886624890)
    assert len(race["longest"][0]["faces"]) == race["simulated"]["max"]
    assert ask("race", "--games", "1")["simulated"]["sd"] is None


def test_check_stores_nothing(ask, tmp_path, folder):
    (log := tmp_path / "log.csv").write_text("Face,Count\n1,23\n2,12\n3,18\n4,23\n5,6\n6,18\n")
    result = ask("check", str(log), "--sides", "6")
    assert (result["rolls"], result["df"], result["verdict"]) == (100, 5, "suspicious")
    assert (result["chi2"], result["p"]) == pytest.approx((13.16, 0.02192465))
    assert result["reading"].startswith("Read as a tally")
    assert not folder.exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("roll 2d6 --times 500", "500 rolls · mean"),
        ("roll 4d6kh3", "dropped"),
        ("history d6", "no rolls"),
        ("race --seed 5", "seed 5"),
        ("odds 2d6", "16.67%"),
        ("odds 2d6 --exactly 7", "Odds against: 5 to 1"),
    ],
)
def test_readable_output(capsys, arguments, words):
    assert main(arguments.split()) == 0
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("roll 2d6 --times 1.000", "--times: “1.000” is ambiguous"),
        ("roll 2d6x10", "2d6x10\n     ^"),
        ("roll 20d100!!kh9 --times 1e12", "the limit is"),
        ("history 2d6 --remove abc", "2d6 has no session “abc”"),
        ("history --session abc", "Name the dice first"),
        ("roll 2d6 --seed 1 --session A", "are not saved"),
        ("race --target 1001", "use 1 to 1,000"),
        ("check absent.txt --sides 6", "cannot be read"),
        ("check typo.txt --sides 6", "Line 3: “7”"),
        ("check columns.csv --sides 6", "“blue”, “red”"),
    ],
)
def test_bad_input_exits_2(capsys, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "typo.txt").write_text("1\n2\n7\n")
    (tmp_path / "columns.csv").write_text("blue;red\n1;2\n1;3\n")
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert words in printed.err
    assert not printed.out


def test_rolls_that_cannot_be_saved_are_still_shown(capsys, folder):
    folder.write_text("in the way")
    assert main(["roll", "2d6", "--json"]) == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out)["rolls"] == 1
    assert "not saved" in printed.err


def test_version():
    assert subprocess.check_output([*COMMAND, "--version"], text=True) == f"dicegui {__version__}\n"


def test_commands_never_import_qt():
    script = (
        "import sys; from dicegui.__main__ import main\n"
        "for line in 'roll d6', 'history d6', 'race', 'odds d6', 'check x --sides 6':\n"
        "    main(line.split())\n"
        "sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_no_display_gives_one_sentence():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    ended = subprocess.run(COMMAND, env=environment, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert (
        ended.stderr == "dicegui: There is no display to open the window on (DISPLAY is not set).\n"
    )


def test_redirected_output_is_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "χ²" in subprocess.check_output([*COMMAND, "roll", "2d6", "--times", "1000"]).decode()


def test_a_launcher_without_a_console_ends_well(monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    assert main(["odds", "3d6"]) == 0


def test_each_versus_is_compared(ask):
    odds = ask("odds", "d2", "--versus", "d4", "--versus", "d1")
    assert [(each["dice"], each["wins"]) for each in odds["comparisons"]] == [
        ("d4", "1/8"),
        ("d1", "1/2"),
    ]
    assert odds["versus"] == odds["comparisons"][0]


def test_an_option_that_is_given_twice_is_a_question(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["odds", "2d6", "--at-least", "3", "--at-least", "5"])
    assert "--at-least is given twice" in capsys.readouterr().err


def test_a_large_seeded_roll_names_what_it_depends_on(ask, capsys):
    arguments = ["roll", "2d6", "--times", "10001", "--seed", "4"]
    stamp = f"10,001 rolls of 2d6 · seed 4 · dicegui {__version__}, numpy {np.__version__}"
    assert ask(*arguments)["stamp"] == stamp
    main([*arguments, "--csv"])
    assert next(csv.DictReader(capsys.readouterr().out.splitlines()))["Run"] == stamp


def test_history_under_a_name_that_is_now_refused_still_opens(ask, folder):
    add_session(folder, {1: 9}, dice="d20=19 or 20")
    assert ask("history", "d20 = 19 or 20")["counts"] == {"1": 9}
    assert main(["roll", "d20 = 19 or 20"]) == 2


@pytest.mark.parametrize(
    "command",
    [
        "race --target 50",
        "race --top add --no-floor",
        "game collect --sides 8",
        "game decay --count 10",
        "game pig --target 20",
    ],
)
def test_a_run_under_other_rules_opens_with_its_own_stamp(command, capsys):
    assert main([*command.split(), "--games", "200", "--seed", "1"]) == 0
    first = capsys.readouterr().out.splitlines()[0]
    assert first.startswith("200 games · ")
    assert first.endswith("seed 1")

"""The manual's examples do what it says, and every option has an effect."""

import argparse
import re
import shlex
from pathlib import Path

import pytest

from dicegui.__main__ import main
from dicegui.cli.arguments import build_parser
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.parsing import parse
from dicegui.errors import InputError

DOCS = Path(__file__).parent.parent / "docs"
NOTATION = (DOCS / "notation.md").read_text(encoding="utf-8")


def cells(heading, column):
    """The code in one column of the table under a heading of the notation's page."""
    section = NOTATION.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split(" | ") for line in section.splitlines() if line.startswith("| ")]
    return [code for row in rows for code in re.findall("`(.+?)`", row[column])]


def test_the_commands_in_the_manual_work(folder, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("rolls.csv").write_text(FILES["two.csv"])
    pages = "".join(page.read_text(encoding="utf-8") for page in sorted(DOCS.glob("*.md")))
    commands = re.findall(
        r"^dicegui ((?:roll|history|race|game|samples|odds|check) .*)", pages, re.M
    )
    assert len(commands) >= 7
    for command in commands:
        assert main(shlex.split(command, comments=True)) == 0, command
        assert capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        *cells("Dice", 0),
        *cells("Pools", 0),
        *cells("Words", 0),
        *cells("Games", 0),
        *cells("Coming from other tools", 1),
        *cells("Refused", 1),
    ],
)
def test_the_dice_in_the_manual_can_be_read_and_solved(text):
    assert exact_odds(parse(text)).total > 1


@pytest.mark.parametrize("text", [text for text in cells("Refused", 0) if text != "if"])
def test_what_the_manual_calls_refused_is_refused(text):
    with pytest.raises(InputError):
        parse(text)


FILES = {
    "two.csv": "red,blue\n" + "1,2\n6,4\n3,5\n" * 5,
    "list.txt": "1\n5\n2\n2\n6\n3\n" * 5,
    "slip.txt": "1\n5\n2\n2\n6\n3\n" * 5 + "9\n",
    "tally.csv": "a,b,c\n1,6,10\n2,5,20\n3,4,30\n4,3,40\n5,2,50\n6,1,60\n",
    "totals.txt": " ".join(str(a + b) for a in range(1, 7) for b in [*range(1, 7)] * 9),
}
RACE, ODDS = "race --seed 1 --games 50", "odds 2d6"
#: Each command, with options that must each change what it prints.
EFFECTS = {
    "roll 3d6 --seed 1": ["--times 2", "--json", "--csv", "--session A"],
    "roll 99d6": ["--seed x"],
    "history 2d6": ["--session A", "--remove A", "--restore B", "--json", "--csv"],
    RACE: [
        *("--target 50", "--sides 8", "--top add", "--count turns", "--no-floor"),
        *("--exact-finish", "--json", "--csv", "--games x", "--seed x"),
    ],
    "game collect --seed 1 --games 50": ["--sides 8", "--json", "--csv", "--games x", "--seed x"],
    "game horse-race --seed 1 --games 50": ["--dice 3d4", "--finish 3"],
    "game pig --seed 1 --games 50 --players 5,6": ["--target 20"],
    "game pig --seed 1 --games 50 --target 20": ["--players 5,6"],
    "game decay --seed 1 --games 50": ["--count 5"],
    "samples d6 --size 4 --count 50 --seed 1": [
        *("--size x", "--count x", "--record total", "--of 6", "--seed x", "--json", "--csv")
    ],
    ODDS: [
        *(f"--{name} 7" for name in ("exactly", "above", "below", "at-least", "at-most")),
        *("--between 3 5", "--versus d12", "--json", "--csv"),
    ],
    "check two.csv --dice d6 --column red --column blue": ["--add-rows"],
    "check two.csv --dice d6": ["--column red", "--by column", "--pool", "--sheet A", "--sides 6"],
    "check list.txt --sides 6": ["--first-row 3", "--last-row 9", "--json", "--csv", "--dice d6"],
    "check slip.txt --sides 6": ["--skip-unreadable"],
    "check tally.csv --sides 6 --column c": ["--faces a"],
    "check totals.txt --sides 12": ["--sure"],
}


def test_every_option_is_tried_here():
    parser = build_parser()
    (commands,) = (a for a in parser._actions if isinstance(a, argparse._SubParsersAction))
    offered = {
        (name, action.option_strings[-1])
        for name, command in commands.choices.items()
        for action in command._actions[1:]
        if action.option_strings
    }
    assert offered == {(b.split()[0], o.split()[0]) for b, more in EFFECTS.items() for o in more}


@pytest.mark.parametrize(("base", "more"), [(b, o) for b, more in EFFECTS.items() for o in more])
def test_an_option_changes_what_is_printed(base, more, folder, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    if base.startswith("history"):
        for command in ("roll 2d6 --session A", "roll 2d6 --session B", "history 2d6 --remove B"):
            main(command.split())

    def printed(command):
        capsys.readouterr()
        try:
            return main(command.split()), capsys.readouterr()
        except SystemExit:
            return 2, capsys.readouterr()

    assert printed(base) != printed(f"{base} {more}")

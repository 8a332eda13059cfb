"""Logs in the shapes that people keep, through `dicegui check`."""

import json
import random
import subprocess
import zipfile
from itertools import product

import pytest

from dicegui.__main__ import main
from tests.helpers import COMMAND, printed_json


def shuffled(values):
    return random.Random(3).sample(values := list(values), len(values))


def table(*rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


EVEN = shuffled([*range(1, 7)] * 6)
PAIRS = shuffled(product(range(1, 7), repeat=2))
NAMES = ["ones", "twos", "threes", "fours", "fives", "sixes"]
LOGS = {
    "side summary": table(
        *([r, *([NAMES[n], "16.7%"] if n < 6 else "")] for n, r in enumerate(EVEN))
    ),
    "row names": table(["rownames", "x", "Freq"], *([n, 7 - n, 6] for n in range(1, 7))),
    "groups": table(["Group", "Rolled number"], *([1 + n // 9, r] for n, r in enumerate(EVEN))),
    "across": table(["Throw", *range(1, 37)], ["Result", *EVEN]),
    "word headings": table(["Team", *NAMES], ["A", 2, 1, 3, 1, 2, 3], ["B", 4, 5, 3, 5, 4, 3]),
    "digits": "".join(map(str, EVEN)),
    "digit pairs": "\n".join(f"{a}{b}" for a, b in zip(EVEN[::2], EVEN[1::2], strict=True)),
    "sum": table(["left", "right", "sum"], *([a, b, a + b] for a, b in PAIRS)),
    "slip": table(
        ["date", "who", "roll"], ["2026-03-01", "A", "4?"], *(["2026-03-02", "B", r] for r in EVEN)
    ),
    "missing": table(["who", "result"], *(["a", roll] for roll in [*EVEN, "Unknown", "-"])),
    "two dice": table(["die", "result"], *(["Red", r] for r in EVEN), *([["blue", 6]] * 30)),
    "mixed": table(
        ["kind", "result"], *(["d6", r] for r in EVEN), *(["D4", r] for r in (1, 4, 2, 3))
    ),
    "columns": "Dé;Résultat\n" + "\n".join(f"{a};{b}" for a, b in PAIRS),
    "totals": " ".join(str(a + b) for a, b in PAIRS * 3),
    "total tally": table(["Total", "Count"], *([t, 18 - 3 * abs(t - 7)] for t in range(2, 13))),
    "tens": " ".join(map(str, shuffled([*range(10, 101, 10)] * 3))),
    "fudge": "- + 0 0 + − - 0 +",
}
TRIANGLE = [3, 6, 9, 12, 15, 18, 15, 12, 9, 6, 3]


@pytest.fixture
def check(tmp_path, capsys):
    def run(name, options):
        path = tmp_path / "log"
        if name:
            path.write_text(LOGS[name], "utf-8" if name == "fudge" else "cp1252")
        status, printed = (
            main(["check", str(path), "--json", *options.split()]),
            capsys.readouterr(),
        )
        return json.loads(printed.out) if status == 0 else f"{status} {printed.err}"

    return run


@pytest.mark.parametrize(
    ("name", "options", "counts", "skipped"),
    [
        *((name, "--sides 6", [6] * 6, 0) for name in list(LOGS)[:7]),
        ("row names", "--sides 6 --faces x --column freq", [6] * 6, 0),
        ("sum", "--sides 6 --column left --column right", [12] * 6, 0),
        ("sum", "--dice 2d6", [count // 3 for count in TRIANGLE], 0),
        ("slip", "--sides 6 --skip-unreadable", [6] * 6, 1),
        ("missing", "--sides 6 --skip-unreadable", [6] * 6, 2),
        ("two dice", "--sides 6 --pool", [6, 6, 6, 6, 6, 36], 0),
        ("columns", "--sides 6 --column Résultat", [6] * 6, 0),
        ("totals", "--dice 2d6", TRIANGLE, 0),
        ("totals", "--sides 12 --sure", [0, *TRIANGLE], 0),
        ("total tally", "--dice 2d6", TRIANGLE, 0),
        ("tens", "--dice d00", [3] * 10, 0),
        ("fudge", "--dice dF", [3] * 3, 0),
    ],
)
def test_the_right_reading(check, name, options, counts, skipped):
    result = check(name, options)
    assert (list(result["counts"].values()), result["skipped"]) == (counts, skipped)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("sum", "--sides 6", "“left”, “right”. Name one with --column"),
        ("slip", "--sides 6", "Line 2: “4?”"),
        ("two dice", "--sides 6", "--by die, or add them up with --pool"),
        ("mixed", "--sides 20", "--by kind"),
        ("columns", "--sides 6", "“Dé”, “Résultat”"),
        ("totals", "--sides 12", "--dice 2d6"),
        ("total tally", "--sides 12", "--dice 2d6"),
        ("tens", "--sides 100", "--dice d00"),
        ("across", "--sides 20", "--dice d6"),
    ],
)
def test_what_is_open_is_asked(check, name, options, words):
    message = check(name, options)
    assert (message[0], words in message) == ("2", True)


@pytest.mark.parametrize(
    ("name", "options", "groups"),
    [
        ("two dice", "--by die", [("Red", 36, 5, "no-evidence"), ("blue", 30, 5, "biased")]),
        ("mixed", "--by kind", [("d6", 36, 5, "no-evidence"), ("D4", 4, 3, "no-evidence")]),
        ("sum", "--by column", [("left", 36, 5, "no-evidence"), ("right", 36, 5, "no-evidence")]),
    ],
)
def test_each_die_of_a_log_gets_its_own_verdict(check, name, options, groups):
    found = check(name, f"--sides 6 {options}")["groups"]
    assert [(each["name"], each["rolls"], each["df"], each["verdict"]) for each in found] == groups


def write_ods(path, sheets):
    office = "urn:oasis:names:tc:opendocument:xmlns"
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    cell = f"<table:table-row>{cell}</table:table-row>"
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(cell.format, rolls))}</table:table>'
        for name, rolls in sheets.items()
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{office}:office:1.0" '
            f'xmlns:table="{office}:table:1.0"><office:body><office:spreadsheet>{tables}'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def test_a_workbook_opens_at_any_sheet_within_its_unpacked_limit(check, tmp_path):
    write_ods(tmp_path / "log", {"Empty": [], "Red": EVEN, "Blue": [2, 2]})
    assert "“Red” and “Blue” all hold numbers. Name one with --sheet." in check("", "--sides 6")
    assert check("", "--sides 6 --sheet blue")["counts"]["2"] == 2
    assert "Its sheets are: Empty, Red, Blue" in check("", "--sides 6 --sheet Green")
    write_ods(tmp_path / "log", {"Red": [1] * 600_000})
    assert "over 50 MB, unpacked" in check("", "--sides 6")


def test_standard_input():
    printed = subprocess.check_output(
        [*COMMAND, "check", "-", "--sides", "6", "--json"], input=b"1 6 6"
    )
    assert json.loads(printed)["counts"]["6"] == 2


def test_rolls_that_happen_to_cycle_through_the_faces_are_rolls(tmp_path):
    (tmp_path / "log.txt").write_text("1\n2\n3\n4\n5\n6\n" * 20)
    assert printed_json("check", str(tmp_path / "log.txt"), "--sides", "6")["rolls"] == 120

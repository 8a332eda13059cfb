import os
import random
from collections import Counter
from contextlib import nullcontext, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegui.dice.real import real_dice
from dicegui.errors import InputError
from dicegui.logs.choosing import chosen_reading
from dicegui.logs.counting import count
from dicegui.logs.files import MAX_BYTES, open_log
from tests.logs.reading import counts, read

ROLLS = random.Random(1).choices(range(1, 7), k=60)
COUNTS = dict(sorted(Counter(ROLLS).items()))
OTHER = random.Random(2).choices(range(1, 7), k=60)

SHAPES = {
    "one a line": ([[roll] for roll in ROLLS], None),
    "under a heading": ([["Roll"], *([roll] for roll in ROLLS)], None),
    "one line": ([ROLLS], None),
    "grid": ([ROLLS[start : start + 7] for start in range(0, 60, 7)], None),
    "pairs": ([ROLLS[start : start + 2] for start in range(0, 60, 2)], None),
    "numbered grid": ([[n + 1, *ROLLS[3 * n : 3 * n + 3]] for n in range(20)], None),
    "tally": ([["Face", "Count"], *COUNTS.items()], None),
    "bare tally": (list(COUNTS.items()), None),
    "foreign tally": ([["Œil", "Combien"], *reversed(COUNTS.items())], None),
    "reversed tally": ([["Count", "Face"], *((n, face) for face, n in COUNTS.items())], None),
    "tally with a total": ([["Side", "Times"], *COUNTS.items(), ["Total", 60]], None),
    "tally across": ([["Face", *COUNTS], ["Count", *COUNTS.values()]], None),
    "columns": ([["blue", "Red"], *zip(OTHER, ROLLS, strict=True)], "RED"),
    "numbered": (list(enumerate(ROLLS, 1)), None),
    "hash heading": ([["#", "result"], *enumerate(ROLLS)], None),
    "long": ([["die", "throw", "result"], *(["01", *pair] for pair in enumerate(ROLLS, 1))], None),
    "dated": ([["2026-03-04", "10:15", roll] for roll in ROLLS], None),
}
VARIATIONS = {
    "clean": lambda text: text,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "title": lambda text: f"Results of class 7B in week 3\n\n{text}",
    "comments": lambda text: f"# 2 sittings, 60 throws\n{text}\n# 5 more to come",
    "empty rows": lambda text: text.replace("\n", "\n\n", 3) + "\n\n",
    "upper case": str.upper,
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " ", "|"])
def test_every_shape_with_its_ordinary_variations(shape, separator):
    rows, choice = SHAPES[shape]
    if (shape, separator) == ("hash heading", " "):
        rows = rows[1:]
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    for name, vary in VARIATIONS.items():
        assert counts(vary(text), columns=[choice] if choice else []) == COUNTS, name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "log.csv"
    path.write_text("Würfel der Klasse\nblau;rot\n" + "".join(f"1;{r}\n" for r in ROLLS), encoding)
    assert counts(path, columns=["Rot"]) == COUNTS


@pytest.mark.parametrize(
    ("text", "sides", "expected"),
    [
        ("0\n10\n3", 10, {3: 1, 10: 2}),
        ("00 07 100", 100, {7: 1, 100: 2}),
        ("4.0\n2.0", 6, {2: 1, 4: 1}),
        ('"Face","Count"\n"1","3,407"\n"2","12"', 2, {1: 3407, 2: 12}),
        ("1: 23\n2: 12\n3: 0", 3, {1: 23, 2: 12}),
        ("Monday: 3 5 1\nBob 2: 3 3 3", 6, {1: 1, 3: 4, 5: 1}),
        ("5 # a cocked die, 2nd try\n6", 6, {5: 1, 6: 1}),
        ("throw,result\n1,2\n2,2\n3,1", 6, {1: 1, 2: 2}),
        ("face,n\n1,2\n2,2\n3,1", 6, {1: 2, 2: 2, 3: 1}),
        ("Group,1,2\nA,10,12\nB,9,8", 2, {1: 19, 2: 20}),
        ("group,face,count\nA,1,2\nA,2,1\nB,1,1\nB,2,2", 2, {1: 3, 2: 3}),
        ("Roll,Result\n1,3\n2,5\n3,3\n4,\n5,\n6,\n7,", 20, {3: 2, 5: 1}),
        ("Result,Notes\n3,cocked\n5\n3,\n3", 6, {3: 3, 5: 1}),
        ("Face,Rolls,Cumulative frequency\n1,9,9\n2,8,17\n3,7,24", 3, {1: 9, 2: 8, 3: 7}),
        ("Face,Actual,Theoretical frequency\n1,9,8\n2,8,8\n3,7,8", 3, {1: 9, 2: 8, 3: 7}),
        ("Count,Result\n1,9\n2,4\n3,17\n4,2", 20, {2: 1, 4: 1, 9: 1, 17: 1}),
        ("Result,Time (ms)\n3,812\n5,640\n1,733", 6, {1: 1, 3: 1, 5: 1}),
        ("Roll,1,2,3,4,5\nResult,3,1,1,2,1", 4, {1: 3, 2: 1, 3: 1}),
        ("1) 5, 2, 6\n2) 5, 5, 1\n3) 2, 2, 2", 6, {1: 1, 2: 4, 5: 3, 6: 1}),
        ("Ann: 3 5\nBob: 1 3 3\n3 Mar: 4,4", 6, {1: 1, 3: 3, 4: 2, 5: 1}),
        ("Trial,Result\n1,4\n2,4\n3,6\nMedian,4", 6, {4: 2, 6: 1}),
        ("Face;Count\n1;3.407\n2;1 812\n;5219", 2, {1: 3407, 2: 1812}),
        (",0\n" + "".join(f"{n},3\n" for n in range(9)), 6, {3: 9}),
        ("```\n4\n2\n```", 6, {2: 1, 4: 1}),
        ("| throw | roll |\n|---|---|\n| 1 | 4 |\n| 2 | 4 |\n| 3 | 1 |", 6, {1: 1, 4: 2}),
        ("1. 4\n2. 4\n3. 6", 6, {4: 2, 6: 1}),
        ("Face,Tally,So far\n1,8,8\n2,12,20\n3,9,29", 3, {1: 8, 2: 12, 3: 9}),
        ("Face,Predicted frequency,Result\n1,10,8\n2,10,12", 2, {1: 8, 2: 12}),
        ("Group,1,2\nA,10,12\nB,9,8\nWhole class,19,20", 2, {1: 19, 2: 20}),
        ("Trial,Result\n1,4\n2,4\n3,6\n4,4\nRange,2\nHighest,6", 6, {4: 3, 6: 1}),
        ("Die 1,Die 2,Sum\n1,4,5\n6,2,8\n3,2,5\n1,1,2", "2d6", {2: 1, 5: 2, 8: 1}),
        ("Dice count\n3\n5\n3", 6, {3: 2, 5: 1}),
        ("1 1 1\n" * 6 + "1 2 2\n" + "2 2 2\n" * 5, 2, {1: 19, 2: 17}),
    ],
)
def test_small_logs(text, sides, expected):
    assert counts(text, sides) == expected


@pytest.mark.parametrize(
    ("text", "problem", "usable"),
    [
        ("1\n2\n\n7\n3", "Line 4: “7”", 3),
        ("1\nBob 2\n3\n4", "Line 2: “Bob 2”", 3),
        ("1, 2, x, 4, 5, 6", "Line 1: “x”", 5),
        ("3 4 S 1\n1 2 3 4 5\n2 2 6 1 1", "Line 1: “S”", 13),
        ("4\n2\n1:05\n3\n3", "Line 3: “1:05”", 4),
        ("4,\n1,\n" * 300 + "2,5,x", "Line 601: “x”", 602),
        ("roll\n4 (cocked)\n3\n5\n1", "Line 2: “4 (cocked)”", 3),
        ("1\n3.5\n2", "Line 2: “3.5”", 2),
        ("Face,Count\nn/a,23\n2,12\n3,18", "Line 2: “n/a”", 30),
        ("Face,Count\n#REF!,23\n2,12\n3,18", "Line 2: “#REF!”", 30),
        ("Face,Count\n1,3,407\n2,12\n3,9", "Line 2: “407”", 21),
    ],
)
def test_unusable_lines_are_named(text, problem, usable):
    found, problems = read(text)
    assert [line[: len(problem)] for line in problems] == [problem]
    assert sum(found[""].values()) == usable


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("blue,red\n1,1\n1,2\n3,2", ["blue", "red", "all"]),
        ("1,4\n2,2\n3,6\n4,1", ["tally", "2"]),
        ("2 Jan 5\n2 Jan 1\n3 Jan 5", ["1", "3", "all"]),
        ("Roll,Total\n1,5\n2,4\n3,6\n4,4\n5,6\n6,5", ["tally", "Total"]),
        ("Number,Result\n1,5\n2,4\n3,6\n4,4\n5,6\n6,5", ["tally", "Result"]),
        ("Face,Tally,Total\n1,111,3\n2,11,2\n3,1111,4", ["Tally", "Total", "all"]),
        ("1,2,3,4,5,6\n4,2,5,5,1,3\n2,2,6,1,4,4", ["tally", "below", "all"]),
        ("6,3\n6,1\n6,5\n6,5\n6,2\n6,3", ["1", "2", "all"]),
        ("Face,A,B\n1,10,12\n2,9,8", ["A", "B", "all"]),
    ],
)
def test_ambiguous_logs_ask(text, choices):
    with pytest.raises(InputError) as question:
        read(text)
    assert "--column" in question.value.report()
    assert all(read(text, columns=[choice]) for choice in choices)


@pytest.mark.parametrize(
    "text",
    [
        "Prediction,Actual\n" + "".join(f"{a},{b}\n" for a, b in zip(OTHER, ROLLS, strict=True)),
        "Group 1,Group 2\n" + "".join(f"{a},{b}\n" for a, b in zip(OTHER, ROLLS, strict=True)),
        "Face,Group 1,Group 2\n" + "".join(f"{face},{face + 7},9\n" for face in range(1, 7)),
        "".join(f"{face} {'|' * count}\n" for face, count in COUNTS.items()),
    ],
)
def test_no_column_of_data_is_dropped_without_a_question(text):
    with pytest.raises(InputError) as question:
        read(text)
    assert "--column" in question.value.report()


def test_a_total_column_is_not_counted_again_and_a_name_holds_for_the_blanks_below():
    assert counts("Face,Ann,Bo,Total\n1,7,2,9\n2,3,9,12\n3,8,8,16", 3, pool=True) == {
        1: 9,
        2: 12,
        3: 16,
    }
    assert read("Die,Roll\nRed,1\n,2\n,2\nBlue,6\n,6")[0] == {"Red": {1: 1, 2: 2}, "Blue": {6: 2}}


def test_the_users_choice_wins_over_any_guess():
    text = "throw,result\n" + "".join(f"{n},{roll}\n" for n, roll in enumerate(ROLLS, 1))
    assert counts(text, 100, columns=["throw"]) == dict.fromkeys(range(1, 61), 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04...", "workbook cannot be opened"),
        (b"\x89PNG\0\0\0\x81\x90", "That is a picture"),
    ],
)
def test_files_that_are_no_logs_are_refused(tmp_path, content, cause):
    (path := tmp_path / "rolls.csv").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        open_log(path)
    with path.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="over 50 MB"):
        open_log(path)


@pytest.mark.parametrize("separator", ["\r\n", ", ", " ", '","'])
def test_a_long_log_is_read_across_blocks(separator):
    quote = '"' if '"' in separator else ""
    found, problems = read(quote + separator.join(map(str, [*ROLLS * 9000, 9])) + quote)
    assert found[""] == {face: 9000 * count for face, count in COUNTS.items()}
    assert problems[0].startswith("Line 540001:" if "\n" in separator else "Line 1:")


def test_a_long_table_keeps_each_roll_with_its_die():
    rows = [(f'"{"Red, big" if n % 3 else "blue"}"', n, ROLLS[n % 60]) for n in range(60_000)]
    found = read("die,n,roll\n" + "".join(f"{d},{n},{r}\n" for d, n, r in rows), by=["die"])[0]
    assert found["blue"] == Counter(roll for _, _, roll in rows[::3])
    assert sum(found["Red, big"].values()) == 40_000


@pytest.mark.parametrize(
    "text",
    [
        "5 0 2,000",
        "5,0,2000",
        "5\t0\t2 000",
        "5\n0\n2.000\n",
        "1 5\n3 2000",
        "Count\n5,\n0,\n2000,",
    ],
)
def test_class_tallies(text):
    assert counts(text, 3, columns=["tally"]) == {1: 5, 3: 2000}


def test_a_tally_with_a_count_missing_is_refused():
    with pytest.raises(InputError, match="5 counts, but d6 has 6 faces"):
        counts("23 12 18 23 16", columns=["tally"])


@settings(max_examples=700)
@given(st.text('0123456 ,;\t\n\r"#a:-.', max_size=40), st.sampled_from(["", "all", "tally", "2"]))
def test_any_text_is_read_or_refused(text, choice):
    try:
        assert set().union(*read(text, 4, columns=choice.split())[0].values()) <= {1, 2, 3, 4}
    except InputError as error:
        assert str(error).endswith(".")


def random_layout(rng, rolls, sides):
    """The rolls as somebody might keep them."""
    kind = rng.choice(["list", "grid", "table", "tally"])
    if kind == "list":
        rows = [[roll] for roll in rolls]
    elif kind == "grid":
        width = rng.randint(2, 12)
        rows = [rolls[start : start + width] for start in range(0, len(rolls), width)]
    elif kind == "tally":
        rows = [[face, rolls.count(face)] for face in range(1, sides + 1)][:: rng.choice([1, -1])]
        rows.insert(0, rng.choice([["Face", "Count"], ["Augenzahl", "Anzahl"], ["a", "b"], []]))
    else:
        extras = {
            rng.choice(["throw", "#", "Nr", "k"]): range(1, 999),
            "date": [f"2026-03-{1 + n // 40:02}" for n in range(999)],
            "player": rng.choices(["Ann", "Bo"], k=999),
            "die": ["01"] * 999,
            "Group": [1 + n // 20 for n in range(999)],
        }
        columns = [*rng.sample(list(extras.items()), rng.randint(1, 3)), ("result", rolls)]
        rng.shuffle(columns)
        rows = [[name for name, _ in columns], *zip(*(cells for _, cells in columns), strict=False)]
    if rows[0] and kind in ("table", "tally") and len(rows[0]) == 2 and rng.random() < 0.2:
        rows = list(zip(*rows, strict=True))
    separator = rng.choice([",", ";", "\t", " ", ", "])
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    return rng.choice(list(VARIATIONS.values()))(text)


@pytest.mark.parametrize("seed", range(int(os.environ.get("DICEGUI_SEEDS", 2))))
def test_known_rolls_in_any_layout_give_those_rolls_or_a_question(seed):
    rng, read_right = random.Random(seed), 0
    for _ in range(400):
        sides = rng.choice([4, 6, 6, 20])
        rolls = rng.choices(range(1, sides + 1), k=rng.choice([8, 20, 60, 150]))
        text = random_layout(rng, rolls, sides)
        with suppress(InputError):
            found, problems = read(text, sides)
            if len(found) == 1 and not problems:
                assert list(found.values()) == [Counter(rolls)], text
                read_right += 1
    assert read_right > 320


@pytest.mark.parametrize("block", [40, 97])
def test_where_the_blocks_of_a_log_end_changes_nothing(block, monkeypatch):
    rng, compared = random.Random(block), 0
    for _ in range(150):
        rolls = rng.choices(range(1, 7), k=150)
        rows = [[1 + n, rng.choice(["red", "blue"]), roll] for n, roll in enumerate(rolls)]
        rows[rng.randrange(150)][2] = "oops"
        titles = "My dice, tested on a rainy day\n" * rng.randrange(4)
        table = titles + "n,die,roll\n" + "\n".join(",".join(map(str, row)) for row in rows)
        lines = "\n".join(" ".join(map(str, rolls[n : n + 75])) + " x" for n in (0, 75))
        grid = open_log(rng.choice([random_layout(rng, rolls, 6), table, titles + lines])).grid
        with suppress(InputError):
            reading = chosen_reading(grid, real_dice("d6"), pool=False)
            whole = count(grid, reading, lambda _: real_dice("d6"))
            with monkeypatch.context() as patch:
                patch.setattr("dicegui.logs.cells._BLOCK", block)
                parts = count(grid, reading, lambda _: real_dice("d6"))
            assert [die.tally() for die in parts.dice] == [die.tally() for die in whole.dice]
            assert parts.problems == whole.problems
            compared += 1
    assert compared > 120


@pytest.mark.parametrize("odd", ["4) 1", "4.1", "4 1", "4: 1"])
def test_a_numbered_line_that_is_written_otherwise_is_counted_or_named(odd):
    text = f"1. 4\n2. 5\n3. 6\n{odd}\n5. 2\n6. 2\n7. 3\n8. 1\n"
    found, problems = read(text, columns=["2"])
    assert (sum(found[""].values()), len(problems)) == ((8, 0) if ")" in odd else (7, 1))
    with nullcontext() if ")" in odd else pytest.raises(InputError, match="in line 4"):
        assert read(text) == (found, [])


def test_a_day_whose_rolls_happen_to_count_up_is_not_row_numbers():
    assert counts("Monday: 1 2 3 4\nTuesday: 5 6 6") == Counter([1, 2, 3, 4, 5, 6, 6])

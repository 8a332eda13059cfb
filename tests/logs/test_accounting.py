"""Known rolls in any shape give their true tally or a question, and never anything else."""

import json
import os
import random
import re
import shlex
from collections import Counter

import pytest

from dicegui.__main__ import main


@pytest.fixture
def check(tmp_path, capsys):
    """The counts that `check` finds in a text, or else its message."""

    def run(text, dice="d6", *options, encoding="utf-8"):
        (path := tmp_path / "log").write_bytes(text.encode(encoding))
        status = main(["check", str(path), "--dice", dice, "--sure", "--json", *options])
        printed = capsys.readouterr()
        assert status in (0, 2), printed.err
        if status:
            return printed.err.removeprefix("dicegui: ").strip()
        return +Counter({int(k): n for k, n in json.loads(printed.out)["counts"].items()})

    return run


def decoys(rng, count):
    def clock():
        return sorted(rng.sample(range(10**9, 10**9 + 10**5), count))

    return {
        rng.choice(["throw", "n", "Nr", "k"]): range(
            start := rng.choice([0, 1, 101]), start + count
        ),
        "date": [f"2026-03-{1 + n // 40:02}" for n in range(count)],
        "at": [f"10:{n // 60:02}:{n % 60:02}" for n in range(count)],
        "stamp": clock(),
        "player": rng.choices(["Ann", "Bo", '"'], k=count),
        "Group": [1 + n // 20 for n in range(count)],
        "batch": [1 + n // 15 for n in range(count)],
        "cocked": rng.choices([0, 1], [9, 1], k=count),
        "hand": rng.choices([1, 2], k=count),
        "height": [f"{rng.uniform(5, 30):.1f}" for _ in range(count)],
        "wait": [rng.randint(300, 3000) for _ in range(count)],
        "notes": rng.choices(["", "", "ok", '"die # 3"', "fell off", '6" drop'], k=count),
    }


def table(rng, rolls, sides):
    columns = [*rng.sample(list(decoys(rng, len(rolls)).items()), rng.randint(1, 3))]
    columns.append((name := rng.choice(["result", "Wert", "x"]), rolls))
    rng.shuffle(columns)
    rows = [*zip(*(cells for _, cells in columns), strict=True)]
    place = [title for title, _ in columns].index(name)
    if rng.random() < 0.2:
        foot = rng.choice([("Total", sum(rolls)), ("Mean", f"{sum(rolls) / len(rolls):.2f}")])
        rows += [[foot[0], *[""] * (place - 1), foot[1]]] if place else []
    if rng.random() < 0.25:
        return rows, str(place + 1)
    units = [["(pips)" if n == place else "" for n in range(len(columns))]] * (rng.random() < 0.2)
    return [[title for title, _ in columns], *units, *rows], name


def tally(rng, rolls, sides):
    counts = [rolls.count(face) for face in range(1, sides + 1)]
    extras = {
        "Percent": [f"{100 * count / len(rolls):.1f}" for count in counts],
        "Expected": [round(len(rolls) / sides)] * sides,
        "Running": [sum(counts[: n + 1]) for n in range(sides)],
    }
    columns = [("Face", range(1, sides + 1)), ("Count", counts)]
    columns += rng.sample(list(extras.items()), rng.randint(0, 2))
    rows = [[name for name, _ in columns], *zip(*(cells for _, cells in columns), strict=True)]
    return rows + [["Total", len(rolls)]] * (rng.random() < 0.3), "Count"


def printed(rng, rolls, sides):
    rows = [rolls[start : start + 5] for start in range(0, len(rolls), 5)]
    return rng.choice(
        [
            str(rolls),
            f"rolls = {tuple(rolls)}",
            f"x <- c({str(rolls)[1:-1]})",
            f"array({rows})".replace("], ", "],\n       "),
            "\n".join(map(str, rows)),
            "\n".join(f"[{1 + 5 * n}] {' '.join(map(str, row))}" for n, row in enumerate(rows)),
            str([f"np.int64({roll})" for roll in rolls]).replace("'", ""),
            json.dumps(rolls, indent=2),
            json.dumps({"die": "red", "rolls": rolls}),
            json.dumps([{"n": n, "roll": roll} for n, roll in enumerate(rolls)]),
            "\n".join(json.dumps({"roll": roll}) for roll in rolls),
            json.dumps({"counts": Counter(rolls)}),
            str(Counter(rolls)),
            str(dict(sorted(Counter(rolls).items()))),
        ]
    )


def random_log(rng, rolls, sides):
    """Its text, and the column that someone who knows the log would name."""
    if rng.random() < 0.25:
        return printed(rng, rolls, sides), ""
    rows, name = rng.choice([table, table, table, tally])(rng, rolls, sides)
    separator = rng.choice([",", ";", "\t", ", "])
    title = rng.choice(["", "", "Class 7B, week 3\n\n", f"# {len(rolls)} throws\n", "My die\n"])
    return title + "\n".join(separator.join(map(str, row)) for row in rows), name


@pytest.mark.parametrize("seed", range(int(os.environ.get("DICEGUI_SEEDS", 3))))
def test_the_result_is_the_true_tally_or_a_question_that_leads_to_it(check, seed):
    rng, unasked = random.Random(seed), 0
    for _ in range(120):
        sides = rng.choice([4, 6, 6, 20])
        rolls = rng.choices(range(1, sides + 1), k=rng.choice([30, 60, 150, 450]))
        text, name = random_log(rng, rolls, sides)
        found = check(text, f"d{sides}", *rng.choice([[], ["--skip-unreadable"]]))
        unasked += not isinstance(found, str)
        if isinstance(found, str):
            assert re.search(" --[a-z]", found), text
            answer = ["--column", name, "--pool"] if name else ["--column", "all"]
            answer = ["--column", "tally"] if re.match(r'.*{("counts|[0-9]+:)', text) else answer
            found = check(text, f"d{sides}", *answer)
        assert found == Counter(rolls), text
    assert unasked > 55


ROLLS = random.Random(4).choices(range(1, 7), k=300)


def lines(*columns):
    return "\n".join(",".join(map(str, row)) for row in zip(*columns, strict=False))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "red,blue\n" + lines(ROLLS, [""] * 250 + ROLLS),
            f"The numbers in “blue”, such as “{ROLLS[0]}” in line 252, would be left out, and "
            "nothing explains them. Name each column to count with --column: “red”, “blue”.",
        ),
        ("n,roll\n" + lines([*range(1, 280), 4, *range(281, 301)], ROLLS), "“4” in line 281"),
        ("dice_id,result\n" + lines([n // 30 for n in range(300)], ROLLS), "--by dice_id"),
        ("id,result\n" + lines([10 + n // 30 for n in range(300)], ROLLS), "in “id”"),
        (lines(ROLLS, [1 + roll % 2 for roll in ROLLS[::-1]]), "may not be rolls"),
        ("Roll\n" + lines(ROLLS[:99]) + "\n\nFace,N\n1,50\n2,50", "Give --last-row 101"),
        ("n,roll\n" + lines(range(300), ROLLS) + "\nTotal,999", "“999” does not agree"),
        (lines(ROLLS, ["ones", "twos"] * 3 + [""] * 300, [51] * 6 + [""] * 300), "“51”"),
        ("Face,Count\n1,16.667\n2,17.125\n3,15.375\n4,18.625\n5,16.875\n6,15.333", "percentages"),
        ("die,roll\n" + lines([f"die {n // 3}" for n in range(900)], ROLLS * 3), "with --pool"),
        ("Ann: rolling 1d20 + 5\n(\n3\n)+5\n= 8\n" * 9, "That is a chat archive"),
        ('<!DOCTYPE html>\n<div class="roll>4', "That is a web page or XML"),
        ('[{"who": "Ann", "roll": {"dice": [{"face": 4}]}}]', "JSON with parts inside parts"),
        ('{"rolls": [4, 2', "cut short"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_not_explained_is_named(check, text, words):
    assert words in check(text)


@pytest.mark.parametrize("faces", [range(1, 9), range(1, 21), range(6)])
def test_rolls_of_other_dice_are_never_skipped_into_a_verdict(check, faces):
    rolls = random.Random(1).choices(faces, k=200)
    advice = check(lines(rolls), "d6", "--skip-unreadable")
    assert "--dice" in advice
    (dice,) = shlex.split(re.search(r"--dice (\S+)\.( |$)", advice)[1])
    assert check(lines(rolls), dice) == Counter(rolls)
    assert ("--skip-unreadable" in check(lines(rolls), "d6", "--column", "1")) == (0 in faces)


def test_a_row_of_dice_is_added_up(check):
    rows = [ROLLS[start : start + 5] for start in range(0, 300, 5)]
    text, totals = lines(*zip(*rows, strict=True)), Counter(map(sum, rows))
    assert check(text, "5d6") == check(text, "d{5..30}", "--add-rows") == totals
    assert check(text) == Counter(ROLLS)
    assert "Line 61: that is no roll of 5d6." in check(text + "\n6,6,6,6", "5d6")
    pairs = "a,b,wait\n" + lines(ROLLS, ROLLS[::-1], random.Random(1).choices(range(900), k=300))
    assert check(pairs, "2d6", "--column", "a", "--column", "b") == Counter(
        map(sum, zip(ROLLS, ROLLS[::-1], strict=True))
    )


def test_a_column_is_named_by_a_heading_further_down(check):
    text = "Face,Chance\n" + lines(range(1, 7), [0.1667] * 6) + "\n\nNo,Outcome\n"
    text += lines(range(1, 301), ROLLS)
    assert "or further down “No”, “Outcome”." in check(text)
    assert check(text, "d6", "--column", "outcome") == Counter(ROLLS)
    assert check(text, "d6", "--column", "2", "--first-row", "10", "--last-row", "19") == Counter(
        ROLLS[:10]
    )


def test_named_rows_of_counts_are_tallies(check):
    text = "Red 1 2 2 5 4 7 6 3 3 2 1\nBlue 0 3 4 3 6 5 4 5 2 3 1"
    assert list(check(text, "2d6", "--pool").values()) == [1, 5, 6, 8, 10, 12, 10, 8, 5, 5, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_log_with_accents_is_text(check, encoding):
    text = "die;roll\nDé 1;1\nDé 2;5\nDé 1;6,0E+00\n"
    assert check(text, "d6", "--by", "dé", encoding=encoding).endswith("“die”, “roll”.")
    assert check(text, "d6", "--pool", encoding=encoding) == {1: 1, 5: 1, 6: 1}

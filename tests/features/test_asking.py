"""Tables over a number, names, words and the questions that write their own notation."""

from fractions import Fraction

import pytest

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.parsing import parse
from dicegui.dice.notation.sweeps import sweep_in
from dicegui.errors import InputError
from dicegui.features.odds import words
from dicegui.features.odds.asking import name_in, parse_asked, questions_about
from dicegui.features.odds.model import OddsModel
from dicegui.features.odds.tables import grid_table
from dicegui.features.roll.game_night import GameNight
from dicegui.store.history import History
from tests.features.test_sentences import rows
from tests.helpers import printed_json


def asked(*texts, history=None):
    model, history = OddsModel(), history or History()
    rolls = [(parse_asked(history, text, texts), None) for text in texts]
    model.ask(rolls, [name_in(history, text) for text in texts])
    model.do_job()
    return model


def test_two_attacks_over_armour():
    model = asked("2d20kh1+5 >= ac for AC in 10..20 # Advantage", "d20+8 >= ac # Bonus")
    wanted = [(1 - ((ac - 6) / 20) ** 2, (29 - ac) / 20) for ac in range(10, 21)]
    assert rows(model.table()) == [
        [str(10 + n), *(f"{p:.2%}" for p in w)] for n, w in enumerate(wanted)
    ]
    lines = [layer for layer in model.figure().layers if layer.label]
    assert [layer.label for layer in lines] == ["Advantage", "Bonus"]
    assert list(lines[1].y) == pytest.approx([second for _, second in wanted])


def test_a_number_that_goes_past_the_faces_is_about_the_total():
    assert rows(asked("3d6 >= n for n in 3..18").table())[1] == ["4", f"{215 / 216:.2%}"]


def test_a_table_on_the_command_line():
    printed = printed_json("odds", "(n)d6 for n in {2,4,8}", "--versus", "(n)d4", "--at-most", "2")
    assert [(row["value"], row["mean"]) for row in printed["table"]] == [
        (2, "7"),
        (4, "14"),
        (8, "28"),
    ]
    assert printed["versus"]["table"][0] == {"value": 2, "mean": "5", "chance": 1 / 16}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d6+n for n in 1..201", "at most 200 values"),
        ("d6+n for n in 1..99999999999999999999", "at most 200 values"),
        ("d6+n for n in", "come the values"),
        ("3d6kh(n) for n in 1..4", "With n = 4: You cannot keep 4 of 3"),
        ("5d10 >= n for n in 6..9", r"Write 5d10cs>= n for n in 6..9 to count"),
        ("d{a,b} for n in 1..2", "no mean"),
        ("(n)d1000 for n in 1..200", "too large"),
    ],
)
def test_a_table_that_cannot_be_made(text, message):
    with pytest.raises(InputError, match=message):
        asked(text)


def test_words_are_compared_word_by_word_and_twins_are_named():
    model = asked("d{red,blue}", "d{green,BLUE:3}", "d{blue,red} # Mine")
    assert rows(model.table()) == [
        ["red", "50.00%", "–", "50.00%"],
        ["blue", "50.00%", "75.00%", "50.00%"],
        ["green", "–", "25.00%", "–"],
    ]
    assert words.contest_lines(model.answers) == ["Mine has exactly the same odds as d{red,blue}."]
    with pytest.raises(InputError, match="only be compared with words"):
        asked("d{red,blue}", "d6")


def test_words_in_the_commands(folder, tmp_path):
    odds = printed_json("odds", "d{red:3,blue}", "--exactly", "Blue")
    assert (odds["ways"], odds["mean"]) == ({"red": "3", "blue": "1"}, None)
    assert (odds["event"]["question"], odds["event"]["probability"]) == (
        "the result is blue",
        "1/4",
    )
    rolled = printed_json("roll", "d{Heads,Tails}", "--times", "99")
    assert rolled["counts"] == {side: rolled["totals"].count(side) for side in ("Heads", "Tails")}
    assert printed_json("history", "d{Heads,Tails}")["counts"] == rolled["counts"]
    assert set(printed_json("roll", "2d6 = 7", "--times", "200")["counts"]) == {"0", "1"}


@pytest.mark.parametrize(
    "log",
    [
        "heads\nTails\nHEADS\nheads\ntails",
        "H T H H T",
        "Head\nTail\nHead\nHead\nTail",
        "h, t, h, h, t",
        "HTHHT",
        "Toss,Result\n1,H\n2,T\n3,H\n4,H\n5,T",
        "Result\nheads\ntails\nheads\nheads\ntails",
        "Side,Count\nHeads,3\nTails,2",
        "Heads,Tails\n3,2",
    ],
)
def test_a_log_of_a_coin(log, tmp_path):
    (path := tmp_path / "log.csv").write_text(log)
    checked = printed_json("check", str(path), "--dice", "d{heads,tails}")
    assert checked["counts"] == {"heads": 3, "tails": 2}


def test_a_saved_name_works_inside_notation_and_can_be_changed():
    night = GameNight(history := History())
    night.save("8d6", "Fire ball")
    model = asked("fire  BALL/2", "Fire ball", history=history)
    assert [(a.name, str(a.dice)) for a in model.answers] == [
        ("8d6/2", "8d6/2"),
        ("Fire ball", "8d6"),
    ]
    night.redefine(night.shortcuts()[0].saved, parse("9d6"))
    assert asked("Fire ball + n for n in 1..1", history=history).curves[0].points[1].mean == 32.5
    night.undo_stack.undo()
    assert night.shortcuts()[0].dice == "8d6"


def test_the_questions_about_three_dice_have_the_answers_that_their_words_ask_for():
    groups = questions_about(parse("alike(3d6) >= 2"))
    ways = {
        q: 216 * exact_odds(parse(t)).mean for group in groups.values() for q, t in group.items()
    }
    assert ways == {
        "Is it exactly 11?": 27,
        "Is it at least 11?": 108,
        "Is it at most 11?": 135,
        "Does any die show 6?": 91,
        "How many dice show 6?": 108,
        "How many different faces show?": 6 + 2 * 90 + 3 * 120,
        "Are at least 2 alike?": 96,
        "Are they all alike?": 6,
        "Are they all different?": 120,
        "How large is the largest set?": 120 + 2 * 90 + 3 * 6,
        "Is there a run of 2?": 216 - 90,
        "Is there a run of 3?": 24,
        "How long is the longest run?": 216 + 126 + 24,
        "Is the total odd?": 108,
        "Is the total even?": 108,
        "Does it beat another such roll?": Fraction(46656 - 4332, 2 * 216),
        "How many pairs does it win, as in Risk?": 216 * exact_odds(parse("wins(3d6,3d6)")).mean,
    }


@pytest.mark.parametrize(
    ("dice", "question", "mean"),
    [
        ("40d6+1", "How many dice show 6?", Fraction(40, 6)),
        ("repeat(2,2d6kh1)", "Are they all alike?", Fraction(1 + 9 + 25 + 49 + 81 + 121, 1296)),
        ("3d6kh2", "Are they all alike?", Fraction(6 + 3 * 15, 216)),
        ("3d6kh2", "Are they all different?", Fraction(216 - 51, 216)),
        ("{2d6,2d6}", "Are they all alike?", Fraction(146, 1296)),
    ],
)
def test_a_question_is_about_all_the_dice_that_count(dice, question, mean):
    texts = {q: t for group in questions_about(parse(dice)).values() for q, t in group.items()}
    assert exact_odds(parse(texts[question])).mean == pytest.approx(mean)


def test_dice_too_many_to_list_get_no_question_about_some_of_them():
    assert list(questions_about(parse("32d6+d4"))) == ["The total", "Odd or even", "Beats"]


def test_fate_dice_stay_fate_dice_in_a_table_over_f():
    assert [exact_odds(dice).mean for dice in sweep_in("4dF+f for f in 2..3").cases()] == [2, 3]


def test_the_grid_the_copy_and_a_table_of_words():
    model = asked('a = d{heads,tails}; b = d{heads,tails}; if a = b then "same" else "other"')
    assert rows(grid_table(model.answers[0])) == [
        ["heads", "same", "other"],
        ["tails", "other", "same"],
    ]
    assert model.text(full=True).endswith("same: 50.00%\nother: 50.00%")
    printed = printed_json(
        "odds", 'if d20 >= n then "hit" else "no" for n in 19..21', "--exactly", "hit"
    )
    assert [row["chance"] for row in printed["table"]] == [0.1, 0.05, 0]


def test_the_name_of_a_table_may_count_dice_or_sides():
    model = asked("nd6 for n in {2,4}", "2d(n)", "dn", "ndn")
    assert rows(model.table())[1] == ["4", "14.00", "5.00", "2.50", "10.00"]
    with pytest.raises(InputError, match="one name"):
        asked("d6+n for n in 1..2", "d6+m for m in 1..2")

from itertools import chain

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from dicegui.features.odds.examples import EXAMPLES
from tests.ui.driving import cells, fill, keys, press, read_csv, tab


def facts_of(odds):
    return {each.name.text(): each.value.text() for each in odds.facts.figures if each.isVisible()}


@pytest.fixture
def odds(window):
    press(made := tab(window, 3), "Standard deviation")
    return made


def headline(qtbot, odds):
    qtbot.waitUntil(lambda: bool(odds.model.answers))
    return odds.facts.headline.text()


def test_the_form_and_the_notation_stay_in_step(odds, qtbot):
    form = odds.form
    fill(form.simple.count, "3")
    form.simple.sides.setCurrentIndex(0)
    form.ask.setCurrentText("the total is greater than")
    fill(form.first, "9")
    assert (form.notation.text(), headline(qtbot, odds)) == ("3d4", "15.63%")
    facts = [facts_of(odds)[name] for name in ("Total outcomes", "Fraction", "Odds against")]
    assert facts == ["64", "5/32", "27 to 5"]
    assert [odds.totals.table.highlighted(row, 0) for row in range(10)] == [False] * 7 + [True] * 3
    fill(form.notation, "5D37")
    assert (form.simple.count.text(), form.simple.sides.currentText()) == ("5", "d37")
    fill(form.notation, "4d6kh3")
    fill(form.simple.count, "2")
    assert form.notation.text() == "2d6"


def test_the_last_column_adds_up_to_the_expected_value(odds, qtbot):
    fill(odds.form.notation, "3d6")
    assert headline(qtbot, odds) == "10.50"
    assert sum(map(float, cells(odds.totals)["Total × probability"])) == pytest.approx(
        10.5, abs=1e-3
    )
    assert facts_of(odds)["Likeliest"] == "10 and 11"


def test_the_grid_shows_why_at_least_one_six_is_11_of_36(odds, qtbot):
    odds.form.ask.setCurrentText("a face shows on at least")
    fill(odds.form.first, "1")
    fill(odds.form.second, "6")
    press(odds, "Outcome grid")
    assert headline(qtbot, odds) == "30.56%"
    assert cells(odds.totals)["Dice showing 6"] == ["0", "1", "2"]
    assert facts_of(odds)["Expected dice showing 6"] == "0.33 (1/3)"
    lit = {(a, b) for a in range(1, 7) for b in range(7) if odds.grid.table.highlighted(a - 1, b)}
    assert lit == {(a, b) for a in range(1, 7) for b in range(1, 7) if 6 in (a, b)}
    fill(odds.form.notation, "4d6kh3")
    qtbot.waitUntil(lambda: "need plain dice" in odds.form.message.text())


def test_single_dice(odds):
    press(odds, "Single dice")
    table = cells(odds.table)
    assert [texts[3] for texts in table.values()] == [
        "4",
        "25.00%",
        "16.67%",
        "12.50%",
        "10.00%",
        "8.33%",
        "5.00%",
    ]
    assert table["d4"][4] == "–"


def test_comparing_four_rolls(odds, qtbot, saved):
    fill(odds.form.first, "10")
    for text in ("d12", "d6*2", "3d4"):
        press(odds, "+ Compare")
        QTest.keyClicks(QApplication.focusWidget(), text)
    assert headline(qtbot, odds) == "16.67%"
    assert "2d6 beats d12 50.00% of the time, ties 8.33%" in odds.facts.sentence.text()
    assert cells(odds.totals)["d6*2"][:5] == ["7.00", "33.33%", "–", "16.67%", "–"]
    assert [layer.label for layer in odds.chart.figure.layers][1] == "d12 (mean 6.50, 25.00%)"
    press(odds, "At least")
    assert cells(odds.totals)["d12"][2:5] == ["100.00%", "91.67%", "83.33%"]
    assert list(odds.chart.figure.layers[1].y) == pytest.approx([n / 12 for n in range(12, 0, -1)])
    odds.table.save()
    qtbot.waitUntil(lambda: bool(list(saved.glob("*.csv"))))
    mean, answer, *_ = read_csv(qtbot, next(saved.glob("*.csv")))
    assert (mean["3d4"], answer["3d4"]) == ("7.5", "15.625")
    press(odds, "Copy results")
    assert QApplication.clipboard().text().count("The chance that the total is at least 10") == 4


def test_every_example_has_an_answer(odds, qtbot):
    answers = {}
    for example in chain.from_iterable(EXAMPLES.values()):
        odds.form.show_example(example)
        qtbot.waitUntil(lambda: bool(odds.model.answers or odds.model.curves))
        answers[example.title.split(":")[0]] = odds.facts.headline.text()
        assert odds.form.notation.text() == example.rolls[0]
        assert all(answer.chance or answer.labels for answer in odds.model.answers)
    published = {"Catan": "27.78%", "Craps": "22.22%", "De Méré": "51.77%", "Risk": "65.97%"}
    assert published.items() <= answers.items()
    assert answers["A shared birthday among 23 people"] == "50.73%"


def test_a_yes_or_no_roll_answers_at_once_with_the_wait(odds, qtbot):
    fill(odds.form.first, "15")
    fill(odds.form.notation, "2d6 in {7,11}")
    assert (headline(qtbot, odds), odds.form.first.isVisible()) == ("22.22%", False)
    assert "it takes 4.5 rolls; 10 rolls give at least a 90% chance" in odds.facts.sentence.text()
    assert cells(odds.totals) == {
        "Answer": ["No", "Yes"],
        "Ways": ["28", "8"],
        "Probability": ["77.78%", "22.22%"],
    }


def test_exploding_dice_show_no_ways_and_nothing_reads_impossible(odds, qtbot):
    fill(odds.form.notation, "d6!")
    fill(odds.form.first, "100")
    assert (headline(qtbot, odds), "cut-off" in odds.facts.sentence.text()) == ("<0.01%", True)
    assert list(facts_of(odds)) == [
        "Expected value",
        "Standard deviation",
        "Median",
        "Likeliest",
    ]
    assert "Ways" not in cells(odds.totals)


def test_dice_too_large_for_odds_are_refused_here_and_roll_there(odds, window, qtbot):
    fill(odds.form.notation, "3000d6")
    qtbot.waitUntil(lambda: "too large for exact odds" in odds.form.message.text())
    press(odds, "Roll these")
    qtbot.waitUntil(lambda: cells(window.tab.table).get("Count") == ["1"])
    assert "Expected" not in cells(window.tab.table)


@pytest.mark.parametrize("text", ["2d6+", "<b>x", "240d100"])
def test_an_old_answer_is_never_shown_for_new_text(odds, qtbot, text):
    assert headline(qtbot, odds) == "7.00"
    odds.form.notation.setText(text)
    assert odds.facts.headline.text() in ("", "12,120.00")
    assert odds.totals.table.title != "Odds of 2d6"
    assert "<b>x" not in odds.form.message.text()
    press(odds, "Start again")
    assert headline(qtbot, odds) == "7.00"


def test_huge_numbers_are_short_on_screen_and_copied_in_full(odds, qtbot):
    fill(odds.form.notation, "1000d6")
    fill(odds.form.first, "6000")
    assert headline(qtbot, odds) == "<0.01%"
    assert facts_of(odds)["Total outcomes"] == "1.42 × 10⁷⁷⁸"
    press(odds, "Copy results")
    assert f"Fraction: 1/{6**1000}\n" in QApplication.clipboard().text()


def test_from_question_to_roll_by_keyboard(window, qtbot):
    keys("Ctrl+4")
    odds = window.tab
    QTest.keyClicks(QApplication.focusWidget(), "2d20kh1+5\r")
    QTest.keyClicks(QApplication.focusWidget(), "15")
    assert headline(qtbot, odds) == "79.75%"
    keys("Ctrl+R", "Space")
    assert (str(window.tab.model.session.dice), window.tab.model.session.tally.total) == (
        "2d20kh1+5",
        2,
    )


def test_menus_write_the_notation_and_undo_brings_a_comparison_back(window, qtbot):
    window.tabs.setCurrentIndex(3)
    tab, form = window.tab, window.tab.form
    form.notation.setText("two dice add to 7")
    assert "“Questions and examples”" in form.message.text()
    form.notation.setText("6d6")
    form.examples.menu().aboutToShow.emit()
    items = [item for group in form.examples.menu().findChildren(QMenu) for item in group.actions()]
    next(item for item in items if item.text().startswith("Are at least 3 alike?")).trigger()
    qtbot.waitUntil(lambda: tab.facts.headline.text() == "36.73%")
    form.rivals[6].setText("d6 > 4 # Mine")
    form.reset()
    tab.undo()
    assert [field.text() for field in form.roll_fields()] == ["alike(6d6) >= 3", "d6 > 4 # Mine"]

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driving import cells, fill, keys, press, tab


@pytest.fixture
def odds(window):
    return tab(window, 2)


def headline(qtbot, odds):
    qtbot.waitUntil(lambda: odds.model.answer is not None)
    return odds.facts.headline.text()


def test_the_form_and_the_notation_stay_in_step(odds, qtbot):
    form = odds.form
    fill(form.count, "3")
    form.sides.setCurrentIndex(0)
    form.ask.setCurrentText("the total is greater than")
    fill(form.first, "9")
    assert (form.notation.text(), headline(qtbot, odds)) == ("3d4", "15.63%")
    facts = [
        odds.facts.values[name].text() for name in ("Total outcomes", "Fraction", "Odds against")
    ]
    assert facts == ["64", "5/32", "27 to 5"]
    assert [odds.totals.table.highlighted(row, 0) for row in range(10)] == [False] * 7 + [True] * 3
    fill(form.notation, "5D37")
    assert (form.count.text(), form.sides.currentText()) == ("5", "d37")
    press(odds, "4d6kh3")
    fill(form.count, "2")
    assert form.notation.text() == "2d6"


def test_the_last_column_adds_up_to_the_expected_value(odds, qtbot):
    fill(odds.form.notation, "3d6")
    assert headline(qtbot, odds) == "10.50"
    assert sum(map(float, cells(odds.totals)["Total × probability"])) == pytest.approx(
        10.5, abs=1e-3
    )
    assert odds.facts.values["Likeliest"].text() == "10 and 11"


def test_the_grid_shows_why_at_least_one_six_is_11_of_36(odds, qtbot):
    odds.form.ask.setCurrentText("a face shows on at least")
    fill(odds.form.first, "1")
    fill(odds.form.second, "6")
    press(odds, "Outcome grid")
    assert headline(qtbot, odds) == "30.56%"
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


def test_comparing_two_expressions(odds, qtbot):
    fill(odds.form.rival, "d12")
    assert headline(qtbot, odds) == "50.00%"
    assert "ties 8.33% and loses 41.67%" in odds.facts.sentence.text()
    assert "d12" in [layer.label for layer in odds.chart.figure.layers]


@pytest.mark.parametrize("text", ["2d6+", "<b>x", "240d100"])
def test_an_old_answer_is_never_shown_for_new_text(odds, qtbot, text):
    assert headline(qtbot, odds) == "7.00"
    odds.form.notation.setText(text)
    assert odds.facts.headline.text() in ("–", "12,120.00")
    assert odds.totals.table.title != "Odds of 2d6"
    assert "<b>x" not in odds.form.message.text()
    press(odds, "Reset")
    assert headline(qtbot, odds) == "7.00"


def test_huge_numbers_are_short_on_screen_and_copied_in_full(odds, qtbot):
    fill(odds.form.notation, "1000d6")
    fill(odds.form.first, "6000")
    assert headline(qtbot, odds) == "<0.01%"
    assert odds.facts.values["Total outcomes"].text() == "1.42 × 10⁷⁷⁸"
    press(odds, "Copy Results")
    assert f"Fraction: 1/{6**1000}\n" in QApplication.clipboard().text()


def test_from_question_to_roll_by_keyboard(window, qtbot):
    keys("Ctrl+3")
    odds = window.tab
    QTest.keyClicks(QApplication.focusWidget(), "2d20kh1+5\r")
    QTest.keyClicks(QApplication.focusWidget(), "15")
    assert headline(qtbot, odds) == "79.75%"
    keys("Ctrl+R", "Space")
    assert (str(window.tab.model.session.dice), window.tab.model.session.tally.total) == (
        "2d20kh1+5",
        2,
    )

"""Screen readers, the keyboard, contrast and colour blindness."""

from itertools import pairwise, product

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QToolTip, QWidget

from dicegui.ui.theme import DARK, LIGHT
from dicegui.ui.widgets import felt
from tests.ui.driving import dialog, fill, keys, press, settle, tab


@pytest.fixture
def said(monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: heard.append(e.message()))
    return heard


def test_rolls_answers_verdicts_and_wins_are_announced(window, said):
    keys("Space")
    first, second = (die.value for die in window.tab.tray.dice)
    assert said == [f"{first + second}: {first}, {second}"]
    race = tab(window, 1)
    while race.model.playing.goes_on:
        keys("Space")
    assert any(" win" in words and "faster than" in words for words in said)
    fill(tab(window, 3).form.first, "12")
    settle(window)
    assert said[-1] == "2d6: 2.78% is the chance that the total is at least 12."
    press(real := tab(window, 4), "See an example")
    assert "Biased" in said[-1]
    press(real, "Mystery die")
    real.mystery.tray.click()
    assert str(real.mystery.model.last_face) in said[-2:]


def test_a_chart_is_read_by_the_arrow_keys(window, qtbot, said):
    chart = tab(window, 3).chart
    qtbot.waitUntil(lambda: chart.findChild(QWidget, "plot") is not None, timeout=20_000)
    chart.setFocus()
    keys(*["Right"] * 12, "Left")
    assert [words.split()[1].strip(":") for words in said[-13:]] == list(
        map(str, [*range(2, 13), 12, 11])
    )[-13:]


def test_a_term_explains_itself_on_focus(window):
    tab(window, 1).table.setFocus()
    keys("Down", "Down")
    assert "The commonest result" in QToolTip.text()


def tabbed_through(place):
    stops = []
    while keys("Tab") or QApplication.focusWidget() not in stops:
        stops.append(QApplication.focusWidget())
    kinds = QAbstractButton | QLineEdit | QComboBox
    wanted = [w for w in place.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]
    # The arrow keys move within a set of joined buttons.
    alone = [
        w for w in wanted if w.isEnabled() and not (isinstance(w, QAbstractButton) and w.group())
    ]
    assert {
        each.focusProxy() or each for each in alone if each.accessibleName() or each.text()
    } <= {*stops}
    return stops


@pytest.mark.parametrize("index", range(6))
def test_tab_reaches_everything_from_the_tab_bar_down(window, index):
    page, bar = tab(window, index), window.tabs.tabBar()
    bar.setFocus()
    *stops, last = tabbed_through(page)
    assert last is bar
    for before, after in pairwise(stops):
        step = after.mapTo(window, QPoint()) - before.mapTo(window, QPoint())
        assert step.x() > 0 or step.y() > 0


def test_tab_reaches_the_buttons_of_an_import(window, qtbot):
    tab(window, 4).controls.import_log("red,blue\n4,2\n3,4\n3,1\n6,6")
    asked = dialog(window)
    with qtbot.waitActive(asked):
        asked.activateWindow()
    settle(asked)
    assert asked.add_button in tabbed_through(asked)


def contrast(*pair):
    def luminance(color):
        parts = (
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4
            for v in QColor(color).getRgbF()
        )
        return sum(v * weight for v, weight in zip(parts, (0.2126, 0.7152, 0.0722), strict=False))

    low, high = sorted(map(luminance, pair))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_contrast_meets_wcag(theme):
    inks = ["text", "muted", "faint", "error", "caution", "session", "history", "expected"]
    inks += ["green", "pink", "violet"]
    pairs = [(*pair, 4.5) for pair in product(inks, ("window", "surface", "stripe"))]
    pairs += [(ink, "tint", 4.5) for ink in ("text", "muted", "session")]
    pairs += [("text", "chosen", 4.5), ("text", "notice", 4.5)]
    pairs += [(*pair, 3) for pair in product(("edge", "accent"), ("window", "surface"))]
    assert not [(a, b) for a, b, least in pairs if contrast(theme.of(a), theme.of(b)) < least]
    assert contrast("white", theme.accent) >= 4.5


def test_what_is_on_the_felt_can_be_read():
    pieces = [color for color, _ in felt.PIECES]
    assert min(contrast(*pair) for pair in product((felt.PALE, felt.GOLD), felt.FELT)) >= 4.5
    assert min(contrast(color, felt.INK) for color in pieces) >= 4.5
    assert min(contrast(*pair) for pair in product(pieces, felt.FELT)) >= 3
    assert len({corners for _, corners in felt.PIECES}) == len(pieces)


@pytest.mark.parametrize("text", ["{}d6", "(n)d6 + {} for n in 1..3"])
def test_eight_series_differ_by_more_than_colour(window, text):
    odds = tab(window, 3)
    for number, field in enumerate([odds.form.notation, *odds.form.rivals], 1):
        field.setText(text.format(number))
    settle(window)
    looks = [(layer.shape, layer.dash) for layer in odds.chart.figure.layers if layer.label]
    assert len(set(looks)) == len(looks) == 8

"""Whatever can be ticked or chosen is still so after a restart, and widgets leave it to models."""

import ast
from pathlib import Path

import pytest
from PySide6.QtGui import QAction

import dicegui.ui
from tests.ui.driving import settle


def tick_boxes(window, index):
    window.tabs.setCurrentIndex(index)
    settle(window)
    return [each for each in window.tab.findChildren(QAction) if each.isCheckable()] + list(
        window.tab.results.extras.values() if index == 0 else ()
    )


@pytest.mark.parametrize(("index", "count"), [(0, 9), (1, 6), (2, 3), (5, 2)])
def test_every_tick_box_is_remembered(open_window, index, count):
    window = open_window()
    switches = [each for each in tick_boxes(window, index) if not each.actionGroup()]
    switches = [each for each in switches if "Seed" not in each.text()]
    assert len(switches) == count
    wanted = {each.text(): not each.isChecked() for each in switches}
    for each in reversed(switches):
        each.trigger()
    window.close_without_asking()
    ticked = {each.text(): each.isChecked() for each in tick_boxes(open_window(), index)}
    assert {text: ticked[text] for text in wanted} == wanted


def test_the_rules_are_remembered(open_window):
    window = open_window()
    items = {each.text(): each for each in tick_boxes(window, 1)}
    window.tab.rules_menu.target.setText("40")
    for text in ("d8", "Scores nothing", "Finish exactly on the target"):
        items[text].trigger()
    window.tab.guess_first.trigger()
    window.close_without_asking()
    race = open_window().tab
    assert race.guess_first.isChecked()
    assert race.rules_text.text() == (
        "Start at 0 and add each roll of 1 to 7. An 8 scores nothing. "
        "The game ends at exactly 40; a gain that would pass it scores nothing."
    )


def test_no_widget_assigns_to_a_model():
    assigned = [
        f"{path.name}: {ast.unparse(node)}"
        for path in Path(dicegui.ui.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and any(name in ast.unparse(node.value) for name in ("model", "comparison", "sheet"))
    ]
    assert assigned == []

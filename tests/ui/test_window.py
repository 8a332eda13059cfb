import logging
import sqlite3
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QSplitter, QTextBrowser, QWidget

from dicegui.store.side_files import SideFiles
from dicegui.ui import launch
from dicegui.ui.error_log import report_errors
from dicegui.ui.tab import Tab
from dicegui.ui.theme import DARK, colors
from tests.helpers import command_json, stored
from tests.ui.driving import click, dialog, keys, press, tab


@pytest.mark.parametrize("index", range(6))
def test_each_tab_fits_1024_by_768_with_a_name_for_every_control(open_window, qtbot, index):
    window = open_window((1016, 732))
    shown = tab(window, index)
    qtbot.wait(50)
    page = window.tabs.currentWidget()
    assert (page.horizontalScrollBar().maximum(), page.verticalScrollBar().maximum()) == (0, 0)
    for widget in shown.findChildren(QWidget):
        stop = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if widget.isVisible() and stop:
            assert widget.accessibleName() or (
                isinstance(widget, QAbstractButton) and widget.text()
            )


def test_all_sixteen_rows_of_three_dice_fit(open_window, qtbot):
    window = open_window((1016, 732))
    press(window, "Three")
    press(window, "Both")
    qtbot.wait(50)
    assert window.tab.table.verticalScrollBar().maximum() == 0


def test_looks_and_choices_are_remembered(open_window):
    window = open_window()
    plain = window.tab.table.fontMetrics().height()
    keys("Ctrl+=", "Ctrl+=", "Ctrl+=", "Ctrl+4")
    window.look.theme = "Dark"
    window.close()
    window = open_window()
    assert (window.look.zoom, colors(), window.tabs.currentIndex()) == (150, DARK, 3)
    assert window.tab.table.fontMetrics().height() > 1.35 * plain


def test_garbled_settings_fall_back(open_window, folder):
    folder.mkdir()
    (folder / "settings.ini").write_text(
        "[General]\nzoom=x\ntab=9\ngeometry=zz\n[roll]\ndice=2d\nview=a,b"
    )
    window = open_window()
    assert (window.look.zoom, str(window.tab.model.dice), window.tab.results.view.current) == (
        100,
        "2d6",
        "Session",
    )


def test_help_tells_of_the_current_tab(window):
    keys("Ctrl+2", "F1")
    text = dialog(window).findChild(QTextBrowser).toPlainText()
    assert "Guess first" in text
    assert "Ctrl+P" in text


def test_a_locked_history_shows_a_banner_and_quitting_asks_if_nothing_can_be_written(
    window, qtbot, folder, monkeypatch
):
    monkeypatch.setattr(SideFiles, "write", lambda *_: None)
    window.link.autosave.flush(5)
    with closing(sqlite3.connect(folder / "history.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        click(window.tab.tray)
        qtbot.waitUntil(window.unsaved.isVisible)
        assert "not being saved" in window.unsaved.label.text()
        assert not window.close()
        press(dialog(window), "Cancel")
        click(window.tab.tray)
    qtbot.waitUntil(window.unsaved.isHidden)
    assert sum(stored(folder, "2d6").values()) == 2


def test_the_user_is_told_of_a_restored_backup(open_window, qtbot, folder):
    command_json("roll", "2d6", "--times", "77")
    (folder / "history.sqlite").write_bytes(b"junk" * 99)
    window = open_window()
    press(window, "History")
    qtbot.waitUntil(lambda: "restored" in window.notice.label.text())
    assert "77 rolls" in window.tab.results.summary.text()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_and_loses_no_rolls(window, folder, monkeypatch):
    window.link.autosave.flush(5)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger("dicegui"), "handlers", [])
    report_errors(folder / "errors.log", window.notice.say)
    with monkeypatch.context() as patch:
        patch.setattr(window.tab.results, "redraw", lambda *_, **__: 1 / 0)
        click(window.tab.tray)
        QApplication.processEvents()
    logging.getLogger("dicegui").handlers[0].close()
    assert "ZeroDivisionError" in window.notice.label.text()
    assert "Traceback" in (folder / "errors.log").read_text()
    window.close()
    assert sum(stored(folder, "2d6").values()) == 1


def test_a_missing_system_library_is_named():
    error = OSError("libxcb-icccm.so.4: cannot open shared object file: No such file or directory")
    assert "needs the system library libxcb-icccm.so.4," in launch._missing_library(error)


def test_preparing_the_other_tabs_leaves_the_focus_on_the_dice(window, qtbot):
    qtbot.waitUntil(lambda: len(window.findChildren(Tab)) == 6)
    qtbot.wait(50)
    assert QApplication.focusWidget() is window.tab.tray


def test_the_screen_follows_a_change_of_theme_that_comes_with_a_roll(window, qtbot):
    def lightness():
        shot = window.screen().grabWindow(window.winId()).toImage()
        return shot.pixelColor(4, shot.height() // 2).lightness()

    window.look.theme = "Light"
    qtbot.waitUntil(lambda: lightness() > 200)
    window.tab.auto_roll()
    window.look.theme = "Dark"
    qtbot.waitUntil(lambda: lightness() < 50)


def test_the_divider_between_table_and_chart_stays_where_it_is_dragged(window):
    splitter = window.tab.findChild(QSplitter)
    splitter.handle(1).moveSplitter(300)
    window.tab.results.view.select("Both")
    QApplication.processEvents()
    assert window.tab.table.width() == 300

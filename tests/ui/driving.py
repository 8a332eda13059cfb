"""Uses the window as a person does."""

import csv
import time

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QToolButton

from dicegui.ui.widgets.run_controls import RunControls
from dicegui.ui.worker import Worker


def settle(widget):
    """Waits for odds that are being worked out, however slow the machine. Runs go on."""
    QApplication.processEvents()
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline and any(
        each.running and not isinstance(each.parent(), RunControls)
        for each in widget.window().findChildren(Worker)
    ):
        time.sleep(0.002)
        QApplication.processEvents()


def click(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def press(parent, text):
    """Clicks the visible button whose text starts so, or else that item of a button's menu."""
    buttons = [each for each in parent.findChildren(QAbstractButton) if each.isVisible()]
    if found := [each for each in buttons if each.text().startswith(text)]:
        click(found[0])
        return
    menus = (each.menu() for each in buttons if isinstance(each, QToolButton) and each.menu())
    items = (item for menu in menus for item in menu.actions())
    next(item for item in items if item.text().replace("&", "").startswith(text)).trigger()


def keys(*sequences):
    for sequence in sequences:
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(sequence))
        QApplication.processEvents()


def fill(field, text, enter=False):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)
    if enter:
        QTest.keyClick(field, Qt.Key.Key_Return)


def tab(window, index):
    window.tabs.setCurrentIndex(index)
    settle(window)
    return window.tab


def dialog(window):
    QApplication.processEvents()
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


def cells(view):
    """What a table shows, as heading -> texts."""
    settle(view)
    model = view.model()
    return {
        model.headerData(column, Qt.Orientation.Horizontal).replace("\n", " "): [
            model.index(row, column).data() for row in range(model.rowCount())
        ]
        for column in range(model.columnCount())
    }


def numbers(texts):
    return [int(text.replace(",", "")) for text in texts]


def read_csv(qtbot, path):
    qtbot.waitUntil(path.exists)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))

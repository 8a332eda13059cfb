"""Uses the window as a person does."""

import csv

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog


def click(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def press(parent, text):
    """Clicks the visible button whose text starts so."""
    buttons = parent.findChildren(QAbstractButton)
    click(next(each for each in buttons if each.isVisible() and each.text().startswith(text)))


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
    QApplication.processEvents()
    return window.tab


def dialog(window):
    QApplication.processEvents()
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


def cells(view):
    """What a table shows, as heading -> texts."""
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

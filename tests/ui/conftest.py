import gc
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from dicegui.ui.window import MainWindow
from tests.ui.driving import settle


@pytest.fixture
def open_window(qtbot, folder):
    """Opens real windows on the test's data folder, and checks that they leave no thread."""
    # As in the program, garbage is collected only on the window's thread.
    gc.disable()
    QApplication.setStyle("Fusion")
    windows, threads = [], threading.active_count()

    def open_one(size=(1024, 768)):
        windows.append(window := MainWindow(folder))
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        settle(window)
        return window

    yield open_one
    for window in windows:
        window.close_without_asking()
        window.deleteLater()
    # The offscreen clipboard outlives Python, and crashes if it still holds a Python object.
    QApplication.clipboard().clear()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()
    assert threading.active_count() == threads


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Answers every save dialog with its suggested name in this folder."""
    (out := tmp_path / "out").mkdir()
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda _, __, start, ___: (str(out / Path(start).name), "")
    )
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(out))
    return out

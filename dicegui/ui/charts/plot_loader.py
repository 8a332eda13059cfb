"""Loads pyqtgraph after the first paint, so that the dice can be rolled while it loads."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets

from dicegui.ui.widgets.turns import Turns
from dicegui.ui.worker import Worker

_loaded = False


def plots_are_loaded() -> bool:
    """Whether a plot can now be built without a stall."""
    return _loaded


def load_plots(window: QtWidgets.QWidget, then: Callable[[], None]) -> None:
    """Returns at once, and calls `then` when plots can be built."""

    def finish() -> None:
        global _loaded
        _loaded = True
        then()

    if _loaded:
        then()
        return
    # pyqtgraph makes PySide build every class of Qt, which is safe only on the window's thread.
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            Turns.ask(window, partial(getattr, module, name))
    imports = map(import_module, ["dicegui.ui.charts.plot", "dicegui.ui.charts.legend"])
    Turns.ask(window, partial(Worker(window).start, imports, lambda _: None, finish, at_once=False))

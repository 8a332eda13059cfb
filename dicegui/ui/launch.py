"""Starts the window, or says in one sentence why it cannot start."""

import ctypes
import gc
import os
import re
import signal
import sys
from argparse import Namespace
from pathlib import Path

lazy from PySide6.QtCore import QLibraryInfo, Qt, QTimer, QtMsgType, qInstallMessageHandler
lazy from PySide6.QtWidgets import QApplication

from dicegui.errors import SetupError
from dicegui.paths import data_folder
from dicegui.ui.error_log import report_errors
lazy from dicegui.ui.window import MainWindow

#: glibc's setting for how many separate heaps threads may use.
_M_ARENA_MAX = -8
_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def run(arguments: Namespace) -> None:
    """Opens the window, and returns when it has closed."""
    window = open_window()
    try:
        QApplication.exec()
    finally:
        window.shut_down()


def open_window() -> MainWindow:
    """Starts Qt and shows the window, ready for the event loop. Raises SetupError."""
    # Collecting garbage on a worker thread would destroy Qt objects there; see `_collect`.
    gc.disable()
    if _GLIBC:
        # Otherwise each thread keeps the memory that its largest job once needed.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
    app = _start_qt()
    sys.setswitchinterval(0.001)
    window = MainWindow(data_folder())
    report_errors(data_folder() / "errors.log", window.notice.say)
    for stop in signal.Signals:
        if stop.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            signal.signal(stop, lambda *_: QTimer.singleShot(0, window.close_without_asking))
    # On logging off, the system may end the program before the event loop returns.
    app.commitDataRequest.connect(window.save_everything, Qt.ConnectionType.DirectConnection)
    app.aboutToQuit.connect(window.shut_down)
    # Python handles signals only while it runs, so this timer serves Ctrl-C too.
    timer = QTimer(window, interval=500)
    timer.timeout.connect(_collect)
    timer.start()
    gc.freeze()
    window.show()
    return window


def _collect() -> None:
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old > 10 else 1 if middle > 10 else 0)
    if _GLIBC:
        _GLIBC.malloc_trim(0)  # or what a large job has freed stays with the program


def _start_qt() -> QApplication:
    try:
        running = QApplication.instance()  # this is what loads Qt
    except ImportError as error:
        raise SetupError(_missing_library(error)) from None

    def on_message(kind: QtMsgType, context: object, text: str) -> None:
        # Qt aborts next, and its own message blames libxcb-cursor0 whatever is wrong.
        if kind == QtMsgType.QtFatalMsg:
            print(f"dicegui: {_why_no_window()}", file=sys.stderr, flush=True)
            os._exit(1)

    before = qInstallMessageHandler(on_message)
    app = running if isinstance(running, QApplication) else QApplication(["dicegui"])
    qInstallMessageHandler(before)
    app.setStyle("Fusion")
    return app


def _missing_library(error: Exception) -> str:
    library = re.match(r"(\S+\.so[.\d]*): cannot open", str(error))
    if library:
        return f"The window needs the system library {library[1]}, which is not installed."
    return f"Qt cannot be loaded: {error}."


def _why_no_window() -> str:
    platform = os.environ.get("QT_QPA_PLATFORM", "xcb")
    if sys.platform != "linux" or platform != "xcb":
        return "Qt cannot start its platform plugin; check QT_QPA_PLATFORM."
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return "There is no display to open the window on (DISPLAY is not set)."
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return _missing_library(error)
    return f"The display {display} cannot be reached."

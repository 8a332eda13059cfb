import os
import statistics
import subprocess
import sys
import time

from dicegui.paths import data_folder
from tests.benchmarks.report import line, ms
from tests.benchmarks.sessions import fill_with_sessions

# Qt paints a window while it handles the first exposure; this ends the process right after.
WATCH = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Expose:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False

def watching(run=QApplication.exec):
    window = next(each for each in QApplication.topLevelWidgets() if each.isVisible())
    window.windowHandle().installEventFilter(Watch(window))
    return run()

QApplication.exec = staticmethod(watching)
"""
# This one waits until a plot has been painted.
WATCH_PLOTS = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGraphicsView

def painted(view, event, paint=QGraphicsView.paintEvent):
    paint(view, event)
    QTimer.singleShot(0, lambda: os._exit(0))

QGraphicsView.paintEvent = painted
"""
BARE = """
import pyqtgraph
from PySide6.QtWidgets import QMainWindow
app = QApplication([])
window = QMainWindow()
window.setCentralWidget(pyqtgraph.PlotWidget())
window.centralWidget().plot([1, 3, 2])
window.resize(1180, 820)
window.show()
app.exec()
"""
OURS = "from dicegui.__main__ import main; raise SystemExit(main([]))"


def measure():
    empty, full = data_folder() / "empty", data_folder() / "full"
    fill_with_sessions(full)
    runs = {
        "bare": (WATCH + BARE, empty),
        "empty": (WATCH + OURS, empty),
        "full": (WATCH + OURS, full),
        "charts": (WATCH_PLOTS + OURS, empty),
    }
    times = {name: [] for name in runs}
    # Taking turns spreads the machine's noise evenly.
    for _ in range(15):
        for name, (script, folder) in runs.items():
            start = time.perf_counter()
            env = os.environ | {"DICEGUI_DATA_DIR": str(folder)}
            subprocess.run([sys.executable, "-c", script], env=env, check=True)
            times[name].append(time.perf_counter() - start)
    bare, ours, loaded, charts = (statistics.median(each) for each in times.values())
    for name, value, peer, limit in [
        ("First paint, beside a bare plot window", ours, bare, 1.1),
        ("With 10,000 sessions, beside none", loaded, ours, 1.1),
    ]:
        line(
            name, ms(value), ms(peer), f"{value / peer:.2f}x", f"<= {limit}x", value / peer <= limit
        )
    line("First chart, beside a bare plot window", ms(charts), ms(bare), f"{charts / bare:.2f}x")

import threading
import time

import shiboken6
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from dicegui.checkpoints import checkpoint
from dicegui.ui.widgets.turns import Turns
from dicegui.ui.worker import Worker


def test_cancelling_ends_an_engine_at_its_next_checkpoint(qtbot):
    began, ended, given_up = threading.Event(), threading.Event(), threading.Event()

    def endless():
        try:
            while not given_up.is_set():
                began.set()
                checkpoint()
        finally:
            ended.set()

    parent, results = QObject(), []
    worker = Worker(parent)
    worker.compute(endless, results.append)
    run = worker._run
    try:
        qtbot.waitUntil(began.is_set)
        worker.cancel()
        assert ended.wait(5)
    finally:
        # If cancelling is broken, the thread must still end, or this test would hang.
        given_up.set()
        run.cancelled = True
        run.beat()
        worker.close()
    assert (results, worker.running) == ([], False)


def test_drawing_takes_turns_and_what_is_asked_for_twice_is_done_once(qtbot):
    window, done = QWidget(), []
    qtbot.addWidget(window)
    gone = QWidget(window)

    def slow():
        time.sleep(0.03)
        done.append("slow")
        QTimer.singleShot(0, lambda: done.append("event"))

    for work in (slow, slow, lambda: done.append("next")):
        Turns.ask(window, work)
    Turns.ask(gone, lambda: done.append("gone"))
    shiboken6.delete(gone)
    assert not done
    qtbot.waitUntil(lambda: not Turns.of(window).isActive())
    assert done == ["slow", "event", "next"]

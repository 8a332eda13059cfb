import threading

from PySide6.QtCore import QObject

from dicegui.checkpoints import checkpoint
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
    try:
        qtbot.waitUntil(began.is_set)
        worker.cancel()
        assert ended.wait(5)
    finally:
        given_up.set()
        worker.close()
    assert (results, worker.running) == ([], False)

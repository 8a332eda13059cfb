"""The main window: tabs, banners, looks, and closing without losing a roll."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from dicegui.store.records import Record
from dicegui.ui.charts.chart import Chart
from dicegui.ui.charts.plot_loader import load_plots
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.look import Look
from dicegui.ui.menus import Menus
from dicegui.ui.settings import SettingsFile
from dicegui.ui.tab import Tab
from dicegui.ui.tabs import Tabs
from dicegui.ui.theme import current_sheet, resource, set_look, set_still
from dicegui.ui.widgets.dialog import confirm
from dicegui.ui.widgets.focus import move_focus
from dicegui.ui.widgets.layouts import boxed, column
from dicegui.ui.widgets.notices import Banner
from dicegui.ui.widgets.turns import Turns
from dicegui.ui.worker import Worker
lazy from dicegui.ui.presenter import Presenter

_QUIT_WAIT_SECONDS = 2
_REST_MS = 5


class MainWindow(QMainWindow):
    """Holds the tabs, which share one History and one set of settings in `folder`."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.settings = SettingsFile(folder)
        self.link = HistoryLink(folder, self)
        self._may_close = self._painted = self._closed = False
        self.look = Look(self.settings)
        self.look.changes.listen(self._restyle)
        set_look(self.look.theme, self.look.zoom)
        set_still(self.look.still)
        self.presenter: Presenter | None = None
        self._state_before = self.windowState()
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        self.setWindowTitle("dicegui")

        self.unsaved, self.notice = Banner(closable=False), Banner(closable=True)
        self.tabs = Tabs(self.settings, self.link)
        self._body = column(self.unsaved, self.notice, self.tabs, gap=0)
        self.setCentralWidget(boxed(self._body))
        self._exporter = Exporter(self, self.notice.say)
        self._menus = Menus(self, self.tabs, self.look, folder, self.escape, self.toggle_presenting)

        # The title bar and borders come on top of this size.
        room = self.screen().availableSize() - QSize(8, 36)
        self.resize(QSize(1180, 820).boundedTo(room))
        self.restoreGeometry(QByteArray.fromHex(self.settings.get("geometry").encode()))
        self.tabs.currentChanged.connect(self._on_tab)
        self._restyle_bars()
        self._on_tab()
        self.link.changed.connect(self._on_history)

    @property
    def tab(self) -> Tab:
        """The tab that is in front."""
        return self.tabs.current

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            Turns.ask(self, partial(load_plots, self, self._on_plots_loaded))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def _on_plots_loaded(self) -> None:
        for chart in self.findChildren(Chart):
            chart.redraw()
        Turns.ask(self, lambda: self.setWindowIcon(QIcon(resource("icon.svg"))))
        Turns.ask(self, partial(self._prepare, self.tabs.preparations()))

    def _prepare(self, steps: Iterator[object]) -> None:
        if not self._closed and next(steps, None) is not None:
            step = partial(self._prepare, steps)
            QTimer.singleShot(_REST_MS, self, lambda: Turns.ask(self, step))

    def _on_tab(self) -> None:
        self.tabs.restyle()
        self._menus.follow(self.tab)
        self.tab.opened()
        if self.presenter:
            self._set_stage(True)
        elif not self.tabs.tabBar().hasFocus():
            self.tab.take_focus()

    def _on_history(self) -> None:
        autosave = self.link.autosave
        self.unsaved.say(
            autosave.problem
            and f"History is not being saved, because {autosave.problem}. "
            "Keep rolling: your rolls are saved as soon as they can be."
        )
        notices = [autosave.notices.popleft() for _ in range(len(autosave.notices))]
        if notices:
            lost = [record for notice in notices for record in notice.lost]
            text = " ".join(notice.text for notice in notices)
            self.notice.say(text, "Bring them back" if lost else "", partial(self._put_back, lost))

    def _put_back(self, lost: list[Record]) -> None:
        self.link.history.put(*lost)
        self.link.changed.emit()

    def _restyle(self) -> None:
        # Painting waits until the charts have taken their turns, so no frame is half restyled.
        # Switching it off for the whole window would lose a repaint that is already on its way.
        self.tabs.setUpdatesEnabled(False)
        set_look(self.look.theme, self.look.zoom)
        set_still(self.look.still)
        self._restyle_bars()
        self.tabs.restyle()
        Turns.ask(self, lambda: self.tabs.setUpdatesEnabled(True))

    def _restyle_bars(self) -> None:
        for part in (self.menuBar(), self.tabs.tabBar(), self.unsaved, self.notice):
            part.setStyleSheet(current_sheet())

    def toggle_presenting(self) -> None:
        """Shows the tab full screen for a class, or comes back from that."""
        if self.presenter:
            self._set_stage(False)
            self.setWindowState(self._state_before)
            self.tab.take_focus()
        else:
            self._state_before = self.windowState()
            self._set_stage(True)
            self.setWindowState(self._state_before | Qt.WindowState.WindowFullScreen)

    def _set_stage(self, presenting: bool) -> None:
        if self.presenter:
            self.presenter.hide()
            self.presenter.deleteLater()
        self.presenter = Presenter(self.tab, self.toggle_presenting) if presenting else None
        self.tabs.setVisible(not presenting)
        self.menuBar().setVisible(not presenting)
        if self.presenter:
            self._body.addWidget(self.presenter, 1)
            self.presenter.show()
            self.presenter.refresh()

    def escape(self) -> None:
        """Stops a run that is presented, before it ends the presentation."""
        if self.presenter and not any(worker.running for worker in self.tab.findChildren(Worker)):
            self.toggle_presenting()
        else:
            self.tab.escape()

    def close_without_asking(self) -> None:
        """Closes even if rolls are unsaved, as when the system asks it to."""
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._exporter.finish()
        for worker in self.findChildren(Worker):
            worker.stop()
        autosave = self.link.autosave
        if self._closed or self._may_close or autosave.flush(_QUIT_WAIT_SECONDS):
            self.shut_down()
            return
        event.ignore()
        confirm(
            self,
            "Your latest rolls are not saved",
            f"They cannot be saved yet, because {autosave.problem or 'the disk is not answering'}. "
            "No other place can be written to either, so if you quit now, they are lost.",
            "Quit and lose them",
            self.close_without_asking,
        )

    def shut_down(self) -> None:
        """Finishes exports, ends every thread and saves. Calling it again does nothing."""
        if not self._closed:
            self._closed = True
            self._exporter.finish()
            for worker in self.findChildren(Worker):
                worker.close()
            self.link.autosave.close()
            self._save_settings()

    def save_everything(self) -> None:
        """Saves without closing, for a logging off that may yet be cancelled."""
        self._save_settings()
        self.link.autosave.flush(_QUIT_WAIT_SECONDS, back_up=True)

    def _save_settings(self) -> None:
        if self.presenter:
            self.toggle_presenting()
        self.settings.put("geometry", bytes(self.saveGeometry().data()).hex())
        self.settings.save()

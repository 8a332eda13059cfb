"""The tabs. Each is built when it is first opened, or in a quiet moment before that."""

from collections.abc import Callable, Iterator
from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTabWidget

from dicegui.dice.expression import Expression
from dicegui.settings import Settings
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.tab import Tab
from dicegui.ui.theme import current_sheet

#: Each tab's folder and class, by its name. Its code loads only when it is built.
_TABS = {
    "Roll": ("roll", "RollTab"),
    "Race to 100": ("race", "RaceTab"),
    "Games": ("games", "GamesTab"),
    "Odds": ("odds", "OddsTab"),
    "Test a Die": ("real", "RealTab"),
    "Samples": ("samples", "SamplesTab"),
}


class Tabs(QTabWidget):
    """Holds each tab in a page that scrolls, and opens on the one that was used last."""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        super().__init__(documentMode=True)
        self._settings, self._link = settings, link
        self.setObjectName("tabs")
        for each in (self, self.tabBar()):
            each.setAccessibleName("Tabs")
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pages = [QScrollArea(widgetResizable=True) for _ in _TABS]
        for page, name in zip(self._pages, _TABS, strict=True):
            page.setObjectName("page")
            page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.addTab(page, name)
        last = settings.get("tab")
        self.setCurrentIndex(list(_TABS).index(last) if last in _TABS else 0)
        settings.put_at_save("tab", lambda: self.tabText(self.currentIndex()))

    @property
    def current(self) -> Tab:
        """The tab that is in front."""
        return self.at(self.currentIndex())

    def at(self, index: int) -> Tab:
        """The tab at this place, which is built if this is its first use."""
        page = self._pages[index]
        if not isinstance(tab := page.widget(), Tab):
            page.setStyleSheet(current_sheet())
            tab = self._kind(index)(self._settings, self._link)
            tab.roll_asked.connect(self._roll)
            tab.mystery_asked.connect(self._open_mystery)
            page.setWidget(tab)
        return tab

    def _kind(self, index: int) -> Callable[[Settings, HistoryLink], Tab]:
        folder, name = _TABS[self.tabText(index)]
        kind: Callable[..., Tab] = getattr(import_module(f"dicegui.ui.{folder}.tab"), name)
        return kind

    def _roll(self, dice: Expression) -> None:
        self.setCurrentIndex(0)
        self.at(0).receive(dice)

    def _open_mystery(self) -> None:
        self.at(index := list(_TABS).index("Test a Die")).open_mystery()
        self.setCurrentIndex(index)

    def preparations(self) -> Iterator[object]:
        """Builds every tab and plot, one short step for each item, so that none stalls later."""
        for index in range(self.count()):
            yield self._kind(index)
            yield (tab := self.at(index))
            tab.ensurePolished()
            yield tab
            yield from tab.preparations()

    def restyle(self) -> None:
        """Brings the page in front up to date. Doing all at once would stall, so the rest wait."""
        page = self._pages[self.currentIndex()]
        if page.styleSheet() != current_sheet():
            page.setStyleSheet(current_sheet())

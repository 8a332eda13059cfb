"""The menu bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from dicegui.ui.charts.chart import Chart
from dicegui.ui.help import show_about, show_help
from dicegui.ui.look import Look
from dicegui.ui.settings import tick_box
from dicegui.ui.tab import Tab
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.tabs import Tabs
from dicegui.ui.theme import THEMES
from dicegui.ui.widgets.controls import action

Keys = QKeySequence.StandardKey


class Menus:
    """File, Edit, View and Help are the same on every tab. Actions holds the tab's own commands."""

    def __init__(
        self,
        window: QMainWindow,
        tabs: Tabs,
        look: Look,
        folder: Path,
        escape: Callable[[], None],
        present: Callable[[], None],
    ) -> None:
        self._window, self._tabs = window, tabs
        bar = window.menuBar()
        self._menus = [
            bar.addMenu(name) for name in ("&File", "&Edit", "&Actions", "&View", "&Help")
        ]
        file, edit, self._actions, view, help_menu = self._menus

        self._add(file, "Save &report…", lambda: tabs.current.save_report(), "Ctrl+Shift+P")
        self._add(file, "&Save table as CSV…", lambda: tabs.current.table.save(), Keys.Save)
        self._add(
            file,
            "Save all &charts as PNG…",
            lambda: tabs.current.save_charts(),
            "Ctrl+Shift+S",
        )
        file.addSeparator()
        self._add(file, "&Quit", window.close, "Ctrl+Q")

        self._undo = self._add(edit, "&Undo", lambda: tabs.current.undo())
        self._redo = self._add(edit, "&Redo", lambda: tabs.current.redo())
        self._undo.setShortcuts(Keys.Undo)
        self._redo.setShortcuts(Keys.Redo)
        edit.addSeparator()
        self._add(edit, "&Copy table", self._copy, Keys.Copy)
        self._add(edit, "Copy c&hart", lambda: self._chart().copy(), "Ctrl+Shift+C")

        self._escape = action(window, "&Stop, or close the enlarged chart", escape, "Esc")
        self._fill_view(view, look, present)
        self._add(help_menu, "&Help and shortcuts", self._help, "F1")
        self._add(help_menu, "&About", lambda: show_about(window, folder))

    def follow(self, tab: Tab) -> None:
        """Points the Actions menu, Undo and Redo at the tab that is now in front."""
        tab.undo_stack.changes.listen(self._name_steps)
        self._name_steps()
        for old in self._actions.actions():
            self._actions.removeAction(old)
            self._window.removeAction(old)
        self._actions.addActions([*tab.commands, self._escape])
        self._window.addActions(self._actions.actions())

    def _name_steps(self) -> None:
        stack = self._tabs.current.undo_stack
        for item, verb, step in (
            (self._undo, "&Undo", stack.next_undo),
            (self._redo, "&Redo", stack.next_redo),
        ):
            item.setText(f"{verb} {step}".strip())
            item.setEnabled(bool(step))

    def _add(
        self, menu: QMenu, text: str, slot: Callable[[], object], keys: str | Keys = ""
    ) -> QAction:
        added = action(self._window, text, slot, keys)
        menu.addAction(added)
        self._window.addAction(added)  # so that its key works while the menu bar is hidden
        return added

    def _fill_view(self, view: QMenu, look: Look, present: Callable[[], None]) -> None:
        window = self._window
        for index in range(self._tabs.count()):
            go = partial(self._tabs.setCurrentIndex, index)
            self._add(view, self._tabs.tabText(index), go, f"Ctrl+{index + 1}")
        view.addSeparator()
        themes = QActionGroup(window)
        for name in THEMES:
            choice = self._add(view, f"&{name} theme", partial(look.change, Look.theme, name))
            choice.setCheckable(True)
            choice.setChecked(name == look.theme)
            themes.addAction(choice)
        view.addSeparator()
        larger = self._add(view, "La&rger text", partial(look.step_zoom, 1))
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self._add(view, "S&maller text", partial(look.step_zoom, -1), "Ctrl+-")
        self._add(view, "&Normal text", partial(look.change, Look.zoom, 100), "Ctrl+0")
        view.addAction(tick_box(window, look, Look.still))
        view.addSeparator()
        self._add(view, "&Enlarge chart", self._enlarge, "Ctrl+E")
        self._add(view, "&Present to a class", present, "F5")
        self._add(view, "&Full screen", self._toggle_full_screen, "F11")

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _chart(self) -> Chart:
        """The chart in focus, or else the tab's first."""
        focus = QApplication.focusWidget()
        around = [focus, focus.parentWidget()] if focus else []
        return next((w for w in around if isinstance(w, Chart)), self._tabs.current.charts[0])

    def _enlarge(self) -> None:
        if not self._tabs.current.escape_chart():
            self._tabs.current.enlarge(self._chart())

    def _copy(self) -> None:
        focus = QApplication.focusWidget()
        (focus if isinstance(focus, DataTable | Chart) else self._tabs.current.table).copy()

    def _help(self) -> None:
        window = self._window
        first = [self._actions, *(menu for menu in self._menus if menu is not self._actions)]
        actions = [each for menu in first for each in menu.actions()]
        show_help(window, self._tabs.tabText(self._tabs.currentIndex()), actions)

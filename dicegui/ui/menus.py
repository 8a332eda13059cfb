"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from dicegui.ui.charts.chart import Chart
from dicegui.ui.help import show_about, show_help
from dicegui.ui.tab import Tab
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.theme import THEMES
from dicegui.ui.widgets.controls import action

if TYPE_CHECKING:
    from dicegui.ui.window import MainWindow

Keys = QKeySequence.StandardKey


class Menus:
    """File, Edit, View and Help are the same on every tab. Actions holds the tab's own commands."""

    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        bar = window.menuBar()
        self._menus = [
            bar.addMenu(name) for name in ("&File", "&Edit", "&Actions", "&View", "&Help")
        ]
        file, edit, self._actions, view, help_menu = self._menus

        self._add(file, "Save &report…", lambda: window.tab.save_report(), "Ctrl+Shift+P")
        self._add(file, "&Save table as CSV…", lambda: window.tab.table.save(), Keys.Save)
        self._add(
            file,
            "Save all &charts as PNG…",
            lambda: window.tab.save_charts(),
            "Ctrl+Shift+S",
        )
        file.addSeparator()
        self._add(file, "&Quit", window.close, "Ctrl+Q")

        self._undo = self._add(edit, "&Undo", lambda: window.tab.undo())
        self._redo = self._add(edit, "&Redo", lambda: window.tab.redo())
        self._undo.setShortcuts(Keys.Undo)
        self._redo.setShortcuts(Keys.Redo)
        edit.addSeparator()
        self._add(edit, "&Copy table", self._copy, Keys.Copy)
        self._add(edit, "Copy c&hart", lambda: self._chart().copy(), "Ctrl+Shift+C")

        self._escape = action(window, "&Stop, or close the enlarged chart", window.escape, "Esc")
        self._fill_view(view)
        self._add(help_menu, "&Help and shortcuts", self._help, "F1")
        self._add(help_menu, "&About", lambda: show_about(window, window.folder))

    def follow(self, tab: Tab) -> None:
        """Points the Actions menu, Undo and Redo at the tab that is now in front."""
        tab.undo_stack.on_change = self._name_steps
        self._name_steps()
        for old in self._actions.actions():
            self._actions.removeAction(old)
            self._window.removeAction(old)
        self._actions.addActions([*tab.commands, self._escape])
        self._window.addActions(self._actions.actions())

    def _name_steps(self) -> None:
        stack = self._window.tab.undo_stack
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

    def _fill_view(self, view: QMenu) -> None:
        window = self._window
        for index in range(window.tabs.count()):
            go = partial(window.tabs.setCurrentIndex, index)
            self._add(view, window.tabs.tabText(index), go, f"Ctrl+{index + 1}")
        view.addSeparator()
        themes = QActionGroup(window)
        for name in THEMES:
            choice = self._add(view, f"&{name} theme", partial(window.set_theme, name))
            choice.setCheckable(True)
            choice.setChecked(name == window.theme)
            themes.addAction(choice)
        view.addSeparator()
        larger = self._add(view, "La&rger text", partial(window.step_zoom, 1))
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self._add(view, "S&maller text", partial(window.step_zoom, -1), "Ctrl+-")
        self._add(view, "&Normal text", partial(window.set_zoom, 100), "Ctrl+0")
        view.addSeparator()
        self._add(view, "&Enlarge chart", self._enlarge, "Ctrl+E")
        self._add(view, "&Present to a class", window.toggle_presenting, "F5")
        self._add(view, "&Full screen", window.toggle_full_screen, "F11")

    def _chart(self) -> Chart:
        """The chart in focus, or else the tab's first."""
        focus = QApplication.focusWidget()
        around = [focus, focus.parentWidget()] if focus else []
        return next((w for w in around if isinstance(w, Chart)), self._window.tab.charts[0])

    def _enlarge(self) -> None:
        if not self._window.tab.escape_chart():
            self._window.tab.enlarge(self._chart())

    def _copy(self) -> None:
        focus = QApplication.focusWidget()
        (focus if isinstance(focus, DataTable | Chart) else self._window.tab.table).copy()

    def _help(self) -> None:
        window = self._window
        first = [self._actions, *(menu for menu in self._menus if menu is not self._actions)]
        actions = [each for menu in first for each in menu.actions()]
        show_help(window, window.tabs.tabText(window.tabs.currentIndex()), window.tab.HELP, actions)

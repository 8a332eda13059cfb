"""Labels, buttons and choices, made the same way on every tab."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QActionGroup,
    QKeySequence,
)
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QToolTip,
    QWidget,
)

from dicegui.reports.terms import explained
from dicegui.settings import Settings
from dicegui.ui.widgets.layouts import boxed, row

Policy = QSizePolicy.Policy


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that is always plain text, so that nothing a user typed is taken for markup."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    return made


def named[Widget: QWidget](widget: Widget, name: str) -> Widget:
    """Gives it the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def announce(widget: QWidget, words: str) -> None:
    """Has a screen reader say this. It would not notice a changed label or picture."""
    if words.strip() and widget.isVisible():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))


def plain_tip(text: str) -> str:
    """A tooltip that shows the text as it is, even if it looks like markup."""
    return text and f'<p style="white-space:pre-wrap">{escape(text)}</p>'


def labelled(text: str, *widgets: QWidget) -> QWidget:
    """The widgets after their label, in one piece that never wraps."""
    return boxed(row(label(text, "muted"), *widgets, gap=6))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def button(
    text: str, slot: Callable[[], object] | None = None, role: str = "", tip: str = ""
) -> QPushButton:
    """A push button. Its role picks a look from the style sheet."""
    made = QPushButton(text, autoDefault=False)
    made.setToolTip(tip)
    made.setProperty("role", role)
    # A click leaves the focus where it was, so that Space goes on rolling.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setSizePolicy(Policy.Fixed, Policy.Fixed)
    if slot:
        made.clicked.connect(lambda: slot())
    return made


def checkbox(text: str, tip: str) -> QCheckBox:
    """A check box that leaves the focus where it was when it is clicked."""
    made = QCheckBox(text)
    made.setToolTip(tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def choice(name: str, options: Iterable[str]) -> QComboBox:
    """A drop-down list that is as wide as its longest option."""
    made = named(QComboBox(maxVisibleItems=20), name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    made.addItems(list(options))
    return made


def action(
    parent: QObject,
    text: str,
    slot: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    checked: bool | None = None,
) -> QAction:
    """A menu item. It has a tick box if `checked` is given."""
    made = QAction(text, parent, checkable=checked is not None, checked=bool(checked))
    made.setShortcut(QKeySequence(keys))
    made.triggered.connect(lambda: slot())
    return made


def tool_button(text: str, name: str, role: str = "") -> QToolButton:
    """A small button, with a name for its tooltip and for screen readers."""
    made = named(QToolButton(), name)
    made.setText(text)
    made.setToolTip(name)
    made.setProperty("role", role)
    return made


def menu_button(text: str, name: str, actions: list[QAction], role: str = "") -> QToolButton:
    """A button that drops down a menu of these actions."""
    made = tool_button(f"{text} ▾", name, role)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setMenu(QMenu(made))
    made.menu().addActions(actions)
    made.menu().hovered.connect(partial(_explain, made.menu()))
    return made


def _explain(menu: QMenu, item: QAction) -> None:
    """For the pointer and the arrow keys alike."""
    tip = explained(item.text()) if item in menu.actions() else ""
    QToolTip.showText(menu.mapToGlobal(menu.actionGeometry(item).topRight()), tip, menu)


class Choices(QActionGroup):
    """Menu items of which one is on. It is remembered under its key."""

    changed = Signal(str)

    def __init__(self, parent: QObject, settings: Settings, key: str, options: Iterable[str]):
        super().__init__(parent)
        self._items = {text: QAction(text, self, checkable=True) for text in options}
        self._items.get(settings.get(key), self.actions()[0]).setChecked(True)
        self.triggered.connect(lambda item: self.changed.emit(item.text()))
        self.changed.connect(lambda text: settings.put(key, text))

    @property
    def current(self) -> str:
        """The text of the item that is on."""
        return self.checkedAction().text()

    def select(self, text: str) -> None:
        """Turns on the item with this text."""
        self._items[text].trigger()


class Segments(QWidget):
    """A few joined buttons, of which at most one is on."""

    changed = Signal(str)

    def __init__(self, name: str, options: Iterable[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = {text: button(text, role="middle") for text in options}
        first, *_, last = self.buttons.values()
        first.setProperty("role", "first")
        last.setProperty("role", "last")
        self._group = QButtonGroup(self)
        for each in self.buttons.values():
            each.setCheckable(True)
            self._group.addButton(each)
        first.setChecked(True)
        self._group.buttonToggled.connect(
            lambda each, on: self.changed.emit(each.text()) if on else None
        )
        self.setLayout(row(*self.buttons.values(), gap=0))
        self.setSizePolicy(Policy.Fixed, Policy.Fixed)

    @property
    def current(self) -> str:
        """The text of the button that is on, or nothing."""
        return next((text for text, each in self.buttons.items() if each.isChecked()), "")

    def select(self, text: str) -> None:
        """Turns on the button with this text, if there is one."""
        if text in self.buttons:
            self.buttons[text].setChecked(True)

    def offer_last(self, offered: bool) -> None:
        """Shows or hides the last button."""
        *_, before, last = self.buttons.values()
        last.setVisible(offered)
        restyle(before, "role", "middle" if offered else "last")

    def clear(self) -> None:
        """Turns every button off."""
        self._group.setExclusive(False)
        for each in self.buttons.values():
            each.setChecked(False)
        self._group.setExclusive(True)

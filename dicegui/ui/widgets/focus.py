"""The Tab key follows the reading order, and whatever it reaches explains itself."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QToolTip, QWidget

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for index in range(layout.count()) if layout else ():
        if layout and (item := layout.itemAt(index)):
            yield from filter(None, [item.widget()])
            yield from _laid_out(item.layout())


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """In the order of the layouts. Qt's own is the order in which widgets got their parents."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    children = widget.findChildren(QWidget, options=_DIRECT)
    placed = [each for each in _laid_out(widget.layout()) if each in children]
    rest = sorted({*children} - {*placed}, key=lambda each: (each.y(), each.x()))
    for child in (*rest, *placed):
        if child.isVisible() and child.isEnabled() and not child.isWindow():
            yield from tab_stops(child)


def move_focus(window: QWidget, forwards: bool) -> bool:
    """For a window's `focusNextPrevChild`."""
    stops, now = list(tab_stops(window))[:: 1 if forwards else -1], window.focusWidget()
    if not stops:
        return False
    target = stops[(stops.index(now) + 1) % len(stops)] if now in stops else stops[0]
    target.setFocus(
        Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    )
    QToolTip.showText(target.mapToGlobal(target.rect().bottomLeft()), target.toolTip(), target)
    return True

"""The Tab key follows the reading order, and whatever it reaches explains itself."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QToolTip, QWidget

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """It never asks for an item: PySide would keep that after Qt has freed it, and then crash."""
    parts: list[QWidget | QLayout] = [*widgets, *layout.findChildren(QLayout, options=_DIRECT)]
    for index, part in sorted({layout.indexOf(part): part for part in parts}.items()):
        if index >= 0:
            yield from _laid_out(part, widgets) if isinstance(part, QLayout) else [part]


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """In the order of the layouts. Qt's own is the order in which widgets got their parents."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    children = widget.findChildren(QWidget, options=_DIRECT)
    placed = list(_laid_out(layout, children)) if (layout := widget.layout()) else []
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

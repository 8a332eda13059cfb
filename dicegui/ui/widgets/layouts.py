"""Rows and columns on one spacing scale."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QLayoutItem, QWidget

from dicegui.ui.theme import GAP

Part = QWidget | QLayout | None


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Part | tuple[Part, int], ...], gap: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout


def row(*parts: Part | tuple[Part, int], gap: int = GAP) -> QBoxLayout:
    """Parts from left to right. None is empty space, and (part, n) is a part with stretch n."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap)


def column(*parts: Part | tuple[Part, int], gap: int = GAP) -> QBoxLayout:
    """Parts from top to bottom, given as for `row`."""
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap)


def boxed(layout: QLayout) -> QWidget:
    """A plain widget around the layout, so that it can be hidden or placed as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def flow(*widgets: QWidget, gap: int = GAP) -> QWidget:
    """A row that wraps when the window is narrow or the text is large."""
    holder = boxed(_FlowLayout(gap))
    for widget in widgets:
        add_to(holder, widget)
    return holder


def add_to(holder: QWidget, widget: QWidget) -> None:
    """Adds a widget at the end of a `flow`."""
    layout = holder.layout()
    assert layout is not None
    layout.addWidget(widget)


class _FlowLayout(QLayout):
    def __init__(self, gap: int) -> None:
        super().__init__()
        self._gap = gap
        self._items: list[QLayoutItem] = []
        self._known: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._known.clear()
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._known.clear()
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)[-1:]), default=0)

    def invalidate(self) -> None:
        self._known.clear()
        super().invalidate()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, line in self._places(area.width()):
            place = QRect(line.topLeft() + area.topLeft(), item.sizeHint())
            item.setGeometry(place.translated(0, (line.height() - place.height()) // 2))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        """Each shown item's stretch of its line. Qt asks dozens of times for one width."""
        if width not in self._known:
            sizes = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
            height = max((size.height() for _, size in sizes), default=0)
            self._known[width] = places = []
            x = y = 0
            for item, size in sizes:
                if x and x + size.width() > width:
                    x, y = 0, y + height + min(self._gap, GAP - 2)
                places.append((item, QRect(x, y, size.width(), height)))
                x += size.width() + self._gap
        return self._known[width]

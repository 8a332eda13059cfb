"""The shelf: a picture and a line for each game."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.features.games.pig import HOLD, Sty
from dicegui.features.games.shelf import SHELF
from dicegui.features.play.match import ROLL, Match
from dicegui.ui.games.looks import LOOKS
from dicegui.ui.play.board import draw_match
from dicegui.ui.theme import GAP, MARGIN, colors
from dicegui.ui.widgets.felt import GOLD, Felt, inset, part

_ACROSS = 4


@cache
def _under_way(key: str) -> Match:
    box = SHELF[key]
    match = box.kind().match(box.seed, next(iter(box.kind.LINE_UPS.values())))
    for _ in range(box.moves):
        match.play(HOLD if isinstance(match, Sty) and match.points >= 15 else ROLL)
    return match


def _draw_game(key: str, felt: Felt, area: QRectF) -> None:
    match = _under_way(key)
    draw_match(felt, area, LOOKS[type(match)], match, match)


def _draw_mystery(felt: Felt, area: QRectF) -> None:
    felt.dice(part(area, 0.05, 0.65), [ShownDie(Die.with_sides(6), (6,))])
    felt.text(part(area, 0.65, 0.95, 0.1, 0.9), "?", GOLD)


class Card(QAbstractButton):
    """One game on the shelf."""

    def __init__(self, title: str, line: str, draw: Callable[[Felt, QRectF], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setText(title)
        self.setAccessibleDescription(line)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(150, 150)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line = colors(), min(self.fontMetrics().height(), self.height() / 9)
        with QPainter(self) as painter:
            felt, card = Felt(painter), QRectF(self.rect()).adjusted(2, 2, -2, -2)
            is_lit = self.hasFocus() or self.underMouse()
            painter.setPen(QPen(theme.of("session" if is_lit else "line"), 3 if is_lit else 1))
            painter.setBrush(theme.of("surface"))
            painter.drawRoundedRect(card, 18, 18)
            inner = card.adjusted(GAP, GAP, -GAP, -GAP)
            words = inner.adjusted(0, inner.height() - 3.2 * line, 0, 0)
            felt.cloth(picture := inner.adjusted(0, 0, 0, -words.height()))
            self._draw(felt, inset(picture, 0.05))
            felt.text(part(words, 0, 1, 0.08, 0.6), self.text(), theme.text, 1.15 * line)
            about = self.accessibleDescription()
            felt.text(part(words, 0, 1, 0.6), about, theme.muted, 0.85 * line, bold=False)


class Shelf(QWidget):
    """Every game, and the way to the mystery die."""

    def __init__(self, take_down: Callable[[str], None], open_mystery: Callable[[], None]) -> None:
        super().__init__()
        self.cards = {
            key: Card(box.title, box.line, partial(_draw_game, key)) for key, box in SHELF.items()
        }
        for key, card in self.cards.items():
            card.clicked.connect(lambda _=False, key=key: take_down(key))
        mystery = Card("Mystery die", "Is it fair, or is it loaded?", _draw_mystery)
        mystery.clicked.connect(lambda: open_mystery())
        grid = QGridLayout(self)
        grid.setSpacing(MARGIN)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, card in enumerate([*self.cards.values(), mystery]):
            grid.addWidget(card, *divmod(index, _ACROSS))
        self.setFocusProxy(next(iter(self.cards.values())))

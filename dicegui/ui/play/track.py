"""A lane for each player, from the start to a chequered line."""

from PySide6.QtCore import QPointF, QRectF

from dicegui.features.play.match import Match
from dicegui.ui.widgets.felt import GOLD, INK, LEFT, PIECES, SHEEN, WHITE, Felt, part


def chequered(felt: Felt, area: QRectF) -> None:
    """The finish line, two squares wide."""
    rows = max(round(2 * area.height() / area.width()), 1)
    for row in range(rows):
        for side in (0, 1):
            square = part(area, side / 2, (side + 1) / 2, row / rows, (row + 1) / rows)
            felt.painter.fillRect(square, WHITE if (row + side) % 2 else INK)


class Lane:
    """One player's name, score and track. `side` is the room to the right of the finish."""

    def __init__(self, felt: Felt, area: QRectF, match: Match, seat: int, target: int, side: float):
        count = len(match.players)
        height = min(area.height() / count, area.width() / (10 if side else 7))
        top = area.center().y() + height * (seat - count / 2)
        self._felt, self._match, self._seat, self._target = felt, match, seat, target
        self.whole = QRectF(area.left(), top, area.width(), height)
        self.side, self.size = part(self.whole, 1.01 - side, 1, 0.14, 0.86), 0.28 * height
        self._names = min(max(2.7 * height / area.width(), 0.14), 0.3)
        self._track = part(self.whole, self._names, 0.99 - side, 0.36, 0.64)
        self._track.adjust(self.size, 0, -self.size, 0)

    def at(self, score: float) -> QPointF:
        """The place of a score."""
        done = min(max(score / self._target, 0), 1)
        return QPointF(self._track.left() + done * self._track.width(), self._track.center().y())

    def stretch(self, low: float, high: float, color: str, swell: float = 0) -> None:
        """Colours the track between two scores, and so many heights above and below it."""
        width, start = self.at(high).x() - self.at(low).x(), self.at(low).x()
        band = QRectF(start, self._track.top(), width, self._track.height())
        self._felt.plate(part(band, 0, 1, -swell, 1 + swell), color)

    def draw(self, score: int, moving: float, has_turn: bool) -> None:
        """All but the piece, which goes on top of whatever else the game draws."""
        felt, player, color = self._felt, self._match.players[self._seat], PIECES[self._seat][0]
        has_won = player in self._match.winners
        if len(self._match.players) > 1 and (has_won or has_turn):
            felt.plate(part(self.whole, 0, 1, 0.03, 0.97), SHEEN, GOLD * has_won)
        words = part(self.whole, 0, self._names)
        felt.text(part(words, 0.06, 0.64), player.name, color, 1.1 * self.size, align=LEFT)
        felt.text(part(words, 0.66, 0.98), f"{score:,}", size=1.7 * self.size)
        felt.plate(self._track)
        self.stretch(0, moving, color)
        end = self._track.right()
        chequered(
            felt, QRectF(end, self.whole.center().y() - self.size, self.size / 2, 2 * self.size)
        )

    def piece(self, score: float) -> None:
        """The player's piece."""
        self._felt.piece(self.at(score), self.size, self._seat)

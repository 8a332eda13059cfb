"""The board of a game: felt with dice to click, and whatever that game draws beside them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from dicegui.dice.shown import dice_text
from dicegui.features.play.match import Match
from dicegui.ui.widgets.controls import announce
from dicegui.ui.widgets.dice_tray import TUMBLE_MS, DiceTray
from dicegui.ui.widgets.felt import GOLD, PALE, SHEEN, WHITE, Felt, part

_LEAST = 90
_ARROWS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Look(NamedTuple):
    """How one kind of match is drawn."""

    #: Takes the felt, the area, the match, and the match before its latest move.
    draw: Callable[[Felt, QRectF, Any, Any], None]
    #: Its share of the window's height.
    height: float = 0.26


Looks = Mapping[type[Match], Look]


def draw_match(felt: Felt, area: QRectF, look: Look, match: Match, before: Match) -> None:
    """The dice stand to the left of a wide board, and over a tall one."""
    seen = match if felt.fallen == 1 else before
    if area.width() > (2.4 if look.height < 0.35 else 1.5) * area.height():
        share = min(0.22, (0.9 if len(match.dice) < 2 else 1.3) * area.height() / area.width())
        dice, rest = part(area, 0, share), part(area, share + 0.015, 1)
        total = part(dice, 0, 1, 0.72 if match.dice else 0.2, 1 if match.dice else 0.8)
        dice = part(dice, 0, 1, 0, 0.72) if match.HAS_TOTAL else dice
    else:
        share = 0.3 if look.height > 0.3 or not match.dice else 0.45
        dice, rest = part(area, 0.2, 0.8, 0, share), part(area, 0, 1, share + 0.02)
        total = part(dice, 0.7 if match.dice else 0, 1, 0.15, 0.85)
        dice = part(dice, 0, 0.7) if match.HAS_TOTAL else dice
    felt.dice(dice, match.dice)
    if match.HAS_TOTAL and (seen is match or not match.dice):
        felt.text(total, seen.headline)
    look.draw(felt, rest, seen, before)


class Board(DiceTray):
    """The dice tumble, and only then do the pieces and the words follow."""

    #: A move that was pointed at, with the mouse or the up and down arrows.
    picked = Signal(str)

    def __init__(self, looks: Looks) -> None:
        super().__init__("Board: click or press Space to roll")
        self._looks = looks
        self.match: Match | None = None
        self._before: Match | None = None
        self._moves, self.standing, self._words_before = 0, "", ("", "")
        self._targets: dict[str, QRectF] = {}
        self._pointed_at = ""
        #: Its share of the window's height, if the charts need more room than usual, or none.
        self.share = 0.0
        self.motion.setDuration(2 * TUMBLE_MS)
        self._cheer = QVariantAnimation(self, duration=1500, startValue=0.0, endValue=1.0)
        self._cheer.valueChanged.connect(lambda: self.update())
        self.motion.finished.connect(self._on_rest)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_match(
        self, match: Match | None, before: Match | None, caption: str, standing: str
    ) -> None:
        """Moves the pieces from `before`, if a move has been made since the last call."""
        moves, is_same = len(match.moves) if match else 0, match is self.match
        has_moved = is_same and moves != self._moves
        if has_moved:
            self._words_before = self.caption, self.standing
        if type(match) is not type(self.match):
            self._pointed_at = ""
        self.match, self._before, self._moves = match, before, moves
        self.caption, self.standing = caption, standing
        faces = dice_text(match.dice) if match and match.throws and match.dice else ""
        words = ". ".join(filter(None, [faces, caption, match.described() if match else ""]))
        self.setAccessibleDescription(f"{words}. {standing}")
        if not is_same:
            self.motion.stop()
            self._cheer.stop()
        elif match and has_moved:
            announce(self, words)
            self.animate()
            if match.throws == self.throws and self.is_moving:
                self.motion.setCurrentTime(TUMBLE_MS)
        self.throws = match.throws if match else 0
        self.updateGeometry()
        self.update()

    def _on_rest(self) -> None:
        match, before = self.match, self._before
        if match and before and not before.winners and any(not p.computer for p in match.winners):
            self._cheer.start()

    def sizeHint(self) -> QSize:
        share = self.share or (self._looks[type(self.match)].height if self.match else 0.3)
        return QSize(300, round(max(share * self.window().height(), _LEAST)))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, _LEAST)

    def draw(self, felt: Felt, area: QRectF) -> None:
        """The caption runs along the foot, and turns gold at the end."""
        match, has_fallen = self.match, felt.fallen == 1
        line = max(min(1.4 * self.fontMetrics().height(), 0.16 * area.height()), area.height() / 13)
        caption, standing = (self.caption, self.standing) if has_fallen else self._words_before
        if not match:
            felt.text(area, caption, size=0.74 * line)
            return
        whole, is_over = QRectF(area), match.result is not None and has_fallen
        for text, height, color in (
            (standing, 0.8 * line * bool(standing), PALE),
            (caption, line, GOLD if is_over else WHITE),
        ):
            felt.text(
                area.adjusted(0, area.height() - height, 0, 0), text, color, bold=color != PALE
            )
            area = area.adjusted(0, 0, 0, -height)
        draw_match(felt, area, self._looks[type(match)], match, self._before or match)
        self._targets = felt.targets
        if self._pointed_at in match.picks():
            felt.plate(felt.targets[self._pointed_at], SHEEN, GOLD)
        if self._cheer.state() == QVariantAnimation.State.Running:
            felt.confetti(whole, float(self._cheer.currentValue()))

    def _pick_at(self, point: QPointF) -> str:
        picks = self.match.picks() if self.match else {}
        return next(
            (m for m, spot in self._targets.items() if m in picks and spot.contains(point)), ""
        )

    def _point_at(self, move: str) -> None:
        if move != self._pointed_at:
            self._pointed_at = move
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._pick_at(event.position()))
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at("")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            move := self._pick_at(event.position())
        ):
            self.picked.emit(move)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picks = self.match.picks() if self.match else {}
        moves, step = list(picks), _ARROWS.get(Qt.Key(event.key()))
        if step and moves:
            place = moves.index(self._pointed_at) + step if self._pointed_at in picks else 0
            self._point_at(moves[place % len(moves)])
            announce(self, picks[self._pointed_at])
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._pointed_at in picks:
            self.picked.emit(self._pointed_at)
            announce(self, self.match.picks().get(self._pointed_at, "") if self.match else "")
        else:
            self.click()

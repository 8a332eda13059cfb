"""The board of a game: felt with dice to click, and whatever that game draws beside them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtWidgets import QSizePolicy

from dicegui.features.play.match import Match
from dicegui.ui.widgets.controls import announce
from dicegui.ui.widgets.dice_tray import TUMBLE_MS, DiceTray
from dicegui.ui.widgets.felt import GOLD, WHITE, Felt, part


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
    if area.width() > 2.4 * area.height():
        share = min(0.25, (0.9 if len(match.dice) < 2 else 1.3) * area.height() / area.width())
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
    """The dice tumble, and only then do the pieces and the caption follow."""

    def __init__(self, looks: Looks) -> None:
        super().__init__("Board: click or press Space to roll")
        self._looks = looks
        self.match: Match | None = None
        self._before: Match | None = None
        self._state: object = None
        self._caption_before = ""
        #: What is left of its usual height, where the charts need the room.
        self.shrink = 1.0
        self.motion.setDuration(2 * TUMBLE_MS)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_match(self, match: Match | None, before: Match | None, caption: str) -> None:
        """Moves the pieces from `before`, if a move has been made since the last call."""
        state, is_same = (match, match and len(match.moves)), match is self.match
        has_moved = is_same and state != self._state
        if has_moved:
            self._caption_before = self.caption
        self.match, self._before, self._state, self.caption = match, before, state, caption
        words = ". ".join(filter(None, [caption, match.described() if match else ""]))
        self.setAccessibleDescription(words)
        if not is_same:
            self.motion.stop()
        elif match and has_moved:
            announce(self, words)
            self.animate()
            if match.throws == self.throws and self.is_moving:
                self.motion.setCurrentTime(TUMBLE_MS)
        self.throws = match.throws if match else 0
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        share = self._looks[type(self.match)].height if self.match else 0.26
        crowding = min(self.window().height() / (40 * self.fontMetrics().height()), 1) ** 0.5
        return QSize(400, round(max(share * self.shrink * crowding * self.window().height(), 96)))

    def draw(self, felt: Felt, area: QRectF) -> None:
        """The caption runs along the foot, and turns gold at the end."""
        match, has_fallen = self.match, felt.fallen == 1
        line = max(min(1.3 * self.fontMetrics().height(), 0.2 * area.height()), area.height() / 11)
        is_over = match and match.result is not None and has_fallen
        strip = area.adjusted(0, area.height() - line, 0, 0) if match else area
        caption = self.caption if has_fallen else self._caption_before
        felt.text(strip, caption, GOLD if is_over else WHITE, 0.74 * line, bool(is_over))
        if match:
            area = area.adjusted(0, 0, 0, -line - 2)
            draw_match(felt, area, self._looks[type(match)], match, self._before or match)

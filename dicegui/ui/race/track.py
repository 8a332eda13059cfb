"""The race's track."""

from PySide6.QtCore import QPointF, QRectF

from dicegui.features.race.match import RaceMatch
from dicegui.stats.formatting import percent
from dicegui.ui.play.track import Lane
from dicegui.ui.widgets.felt import GOLD, PALE, WHITE, Felt, part

_DANGER = "#c62f14"


def draw_track(felt: Felt, area: QRectF, match: RaceMatch, before: RaceMatch) -> None:
    """A top face shows in red how far back the next throw may send its piece."""
    chances, is_over = match.outlook.chances, match.result is not None
    for seat, score in enumerate(match.scores):
        lane = Lane(felt, area, match, seat, match.rules.target, 0.11)
        now, has_turn = felt.between(before.scores[seat], score), seat == match.seat
        lane.draw(score, now, has_turn)
        if score < before.scores[seat]:
            lane.stretch(score, before.scores[seat], _DANGER)
        if is_threatened := has_turn and match.is_threatened:
            lane.stretch(score - match.rules.sides + 1, score, _DANGER, 0.9)
        lane.piece(now)
        if is_threatened:
            size = lane.size * (1.5 if before.is_threatened else felt.between(3, 1.5))
            corner = lane.at(now) + QPointF(1.3 * lane.size, -size / 2)
            felt.plate(sign := QRectF(corner.x(), corner.y(), size, size), _DANGER, WHITE, size / 2)
            felt.text(sign, "!")
        if is_over and has_turn:
            felt.text(
                part(lane.side, 0, 0.9), "Winner!" if match.winners else "Home!", GOLD, lane.size
            )
        elif chances and not is_over:
            felt.text(part(lane.side, 0, 1, 0, 0.62), percent(*chances[seat].as_integer_ratio(), 0))
            felt.text(part(lane.side, 0, 1, 0.58), "to win", PALE, bold=False)

"""The race's track."""

from PySide6.QtCore import QPointF, QRectF

from dicegui.features.race.match import RaceMatch
from dicegui.ui.widgets.felt import Felt, part


def draw_track(felt: Felt, area: QRectF, match: RaceMatch, before: RaceMatch) -> None:
    """A piece on its way to the target."""
    lane = part(area, 0, 0.85, 0.4, 0.6)
    felt.plate(lane)
    done = min(max(felt.between(before.score, match.score) / match.rules.target, 0), 1)
    felt.piece(QPointF(lane.left() + done * lane.width(), lane.center().y()), lane.height() / 2, 0)
    felt.text(part(area, 0.87, 1, 0.3, 0.7), match.headline)

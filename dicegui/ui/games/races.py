"""What each game with rivals draws on its board."""

import math

from PySide6.QtCore import QPointF, QRectF

from dicegui.features.games.horse_race import RaceDay
from dicegui.features.games.pig import Sty
from dicegui.features.games.who_wins import Contest
from dicegui.ui.play.track import Lane, chequered
from dicegui.ui.widgets.felt import (
    GOLD,
    INK,
    PALE,
    PIECES,
    SHADE,
    SHEEN,
    WHITE,
    Felt,
    cells,
    inset,
    part,
)

_COATS = ("#ffffff", "#ffc98a", "#a8dcff", "#ffb3d9", "#d9f28a", "#d5c4ff")
_LANES_IN_A_COLUMN = 14


def draw_horses(felt: Felt, area: QRectF, match: RaceDay, before: RaceDay) -> None:
    """Each horse has a lane, with its backers' pieces by its name. Many lanes take columns."""
    columns = math.ceil(len(match.lanes) / _LANES_IN_A_COLUMN)
    rows = math.ceil(len(match.lanes) / columns)
    height = min(area.height() / rows, area.width() / 12)
    longest = min(max(map(len, match.lanes.values())), 8)
    for lane, name in match.lanes.items():
        column, line = divmod(lane, rows)
        whole = part(area, column / columns, (column + 0.98) / columns)
        whole.setTop(area.center().y() + height * (line - rows / 2))
        whole.setHeight(0.94 * height)
        felt.targets[str(lane)], coat = whole, _COATS[lane % len(_COATS)]
        felt.plate(whole, SHEEN if lane == match.moved else SHADE, GOLD * (lane == match.result))
        label = QRectF(whole.left(), whole.top(), height * (0.7 + 0.4 * longest), whole.height())
        felt.text(label, name, coat)
        track = whole.adjusted(
            label.width() + 0.7 * height * len(match.players), 0, -0.4 * height, 0
        )
        for seat, backed in enumerate(match.backed):
            if backed == lane:
                spot = QPointF(label.right() + 0.7 * height * (seat + 0.5), whole.center().y())
                felt.piece(spot, 0.28 * height, seat)
        stride = (track.width() - height) / match.finish
        for step in range(1, match.finish):
            post = QRectF(track.left() + height + step * stride, whole.top(), 1, whole.height())
            felt.painter.fillRect(post, SHEEN)
        chequered(felt, QRectF(track.right(), whole.top(), 0.4 * height, whole.height()))
        gone = stride * felt.between(before.steps[lane], match.steps[lane])
        felt.plate(QRectF(track.left(), whole.center().y(), gone, 0.16 * height), coat)
        leap = 0.3 * height * math.sin(math.pi * felt.moved) * (lane == match.moved)
        felt.painter.save()
        felt.painter.translate(track.left() + gone + height / 2, whole.center().y() - leap)
        felt.painter.scale(-1, 1)  # the knight of a font faces left
        felt.text(QRectF(-height, -height, 2 * height, 2 * height), "♞", coat, 1.2 * height)
        felt.painter.restore()


def _result(felt: Felt, cell: QRectF, match: Contest, result: int, is_lit: bool = False) -> None:
    """A result in its owner's colour, with the owner's shape."""
    seat = match.lane_of.get(result)
    felt.plate(cell, SHADE if seat is None else PIECES[seat][0], GOLD * is_lit)
    felt.text(
        part(cell, 0.36, 0.97, 0.1, 0.9), match.results[result], WHITE if seat is None else INK
    )
    if seat is not None:
        felt.piece(part(cell, 0.04, 0.38).center(), 0.1 * cell.width(), seat)


def draw_contest(felt: Felt, area: QRectF, match: Contest, before: Contest) -> None:
    """The results over the lanes, and beside them the outcome grid once it has been earned."""
    if match.reveals:
        _draw_grid(felt, part(area, 0.62, 1), match)
        area = part(area, 0, 0.6)
    share = 0.25 if len(match.results) <= 12 else 0.42
    spots = cells(part(area, 0, 1, 0, share), len(match.results), wide=1.6)
    for result, spot in zip(match.results, spots, strict=True):
        is_lit = result == match.total
        felt.targets[str(result)] = cell = inset(spot, 0.01 if is_lit else 0.08)
        _result(felt, cell, match, result, is_lit)
    for seat, points in enumerate(match.steps):
        lane = Lane(felt, part(area, 0, 1, share + 0.03), match, seat, match.finish, 0)
        lane.draw(points, now := felt.between(before.steps[seat], points), seat == match.moved)
        lane.piece(now)


def _draw_grid(felt: Felt, area: QRectF, match: Contest) -> None:
    grid = match.grid
    across, down = len(grid.across) + 1, len(grid.down) + 1

    def cell(x: int, y: int) -> QRectF:
        return inset(part(area, x / across, (x + 1) / across, y / down, (y + 1) / down), 0.04)

    for x, face in enumerate(grid.across, 1):
        felt.text(inset(cell(x, 0), 0.1), str(face), PALE)
    for y, (face, totals) in enumerate(zip(grid.down, grid.totals, strict=True), 1):
        felt.text(inset(cell(0, y), 0.1), str(face), PALE)
        for x, total in enumerate(totals, 1):
            _result(felt, cell(x, y), match, total or 0)


def draw_sty(felt: Felt, area: QRectF, match: Sty, before: Sty) -> None:
    """The points of the turn run ahead of the piece in gold, until they are kept or lost."""
    for seat, score in enumerate(match.scores):
        lane = Lane(felt, area, match, seat, match.target, 0)
        ends = (each.scores[seat] + each.points * (seat == each.seat) for each in (before, match))
        lane.draw(score, now := felt.between(before.scores[seat], score), seat == match.seat)
        lane.stretch(now, felt.between(*ends), GOLD)
        lane.piece(now)

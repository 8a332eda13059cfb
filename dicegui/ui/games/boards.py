"""What each game that is played alone draws on its board."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.features.games.collect import Album
from dicegui.features.games.craps import PassLine
from dicegui.features.games.decay import Sample
from dicegui.features.games.written import Playthrough
from dicegui.ui.widgets.die_picture import draw_die
from dicegui.ui.widgets.felt import (
    GOLD,
    INK,
    LEFT,
    PALE,
    SHADE,
    SHEEN,
    WHITE,
    Felt,
    cells,
    inset,
    part,
)

_POINTS = (4, 5, 6, 8, 9, 10)
_MOST_NAMES = 8


def draw_album(felt: Felt, area: QRectF, match: Album, before: Album) -> None:
    """A place for each face. A new one drops in, and doubles are counted."""
    for face, cell in enumerate(cells(area, match.sides, wide=0.85), 1):
        place, count = inset(cell, 0.05), match.faces.count(face)
        felt.plate(place, SHEEN if count else SHADE, GOLD * (match.faces[-1:] == (face,)))
        (square,) = cells(part(place, 0.08, 0.92, 0.04, 0.78), 1)
        if count:
            drop = 0 if face in before.faces else felt.between(-0.35, 0)
            draw_die(felt.painter, ShownDie(match.dice[0].die, (face,)), inset(square, drop))
            felt.text(part(place, 0, 1, 0.76, 0.98), f"× {count}" if count > 1 else "")
        else:
            felt.text(inset(place, 0.25), str(face), PALE, bold=False)


@lru_cache(maxsize=14)
def _stamp(face: int, pixels: int) -> QImage:
    """A thousand dice are too many to draw afresh in each frame."""
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        felt, area = Felt(painter), inset(QRectF(image.rect()), 0.04)
        if face:
            draw_die(painter, ShownDie(Die.with_sides(6), (face,)), area)
        else:
            felt.plate(inset(area, 0.1))
        if face == 6:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            felt.plate(area, "#90ff7a00")
    return image


def draw_sample(felt: Felt, area: QRectF, match: Sample, before: Sample) -> None:
    """Every die keeps its place. The sixes glow, and are gone by the next throw."""
    faces, spots = match.faces, _spots(area.getRect(), len(match.faces))
    if felt.fallen < 1:
        spinning = np.random.default_rng([felt.throws, int(6 * felt.fallen)])
        faces = np.where(np.isin(faces, (0, 6)), 0, spinning.integers(1, 6, len(faces)))
    pixels = max(math.floor(spots[0].width() * felt.painter.device().devicePixelRatioF()), 1)
    for face, spot in zip(np.abs(faces).tolist(), spots, strict=True):
        felt.painter.drawImage(spot, _stamp(face, pixels))


@lru_cache(maxsize=3)
def _spots(area: tuple[float, ...], count: int) -> list[QRectF]:
    return cells(QRectF(*area), count)


def draw_pass_line(felt: Felt, area: QRectF, match: PassLine, before: PassLine) -> None:
    """The six numbers that can be the point, over what wins and what loses now."""
    for number, cell in zip(_POINTS, cells(part(area, 0, 1, 0, 0.66), 6, wide=1.15), strict=True):
        box, is_point = inset(cell, 0.05), number == match.point
        felt.plate(box, GOLD if is_point else SHADE)
        felt.text(part(box, 0, 1, 0.1, 0.78), str(number), INK if is_point else WHITE)
        felt.text(part(box, 0, 1, 0.72, 0.95), "POINT" * is_point, INK)
    wins, loses = (match.point, 7) if match.point else ("7 or 11", "2, 3 or 12")
    for left, words in ((0.1, f"Win on {wins}"), (0.51, f"Lose on {loses}")):
        felt.plate(strip := part(area, left, left + 0.39, 0.72, 0.97), SHEEN)
        felt.text(inset(strip, 0.15), words)


def draw_values(felt: Felt, area: QRectF, match: Playthrough, before: Playthrough) -> None:
    """A row for each name and a column for each turn, as many of the latest as fit."""
    names = match.names[:_MOST_NAMES]
    if not names:
        return
    height = min(area.height() / (len(names) + 1), area.width() / 11)
    width, first = 1.7 * height, min(3.5 * height, 0.3 * area.width())
    top, fit = area.center().y() - height * (len(names) + 1) / 2, (area.width() - first) // width
    turns = range(len(match.values))[-max(int(fit), 1) :]
    for line, name in enumerate(["Turn", *names]):
        y, color = top + line * height, WHITE if line else PALE
        felt.text(QRectF(area.left(), y, first, height), name, color, 0.55 * height, align=LEFT)
        for place, turn in enumerate(turns):
            cell = inset(QRectF(area.left() + first + place * width, y, width, height), 0.06)
            is_latest = bool(line) and turn == turns[-1]
            felt.plate(cell, GOLD if is_latest else SHADE * bool(line))
            text = match.text(turn, name) if line else str(turn or "Start")
            felt.text(inset(cell, 0.1), text, INK if is_latest else color, 0.55 * height, is_latest)

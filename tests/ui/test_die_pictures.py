import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from scipy import ndimage

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.ui.widgets.die_picture import draw_die


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_shows_as_many_pips_as_its_value(qapp, face):
    image = QImage(200, 200, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        draw_die(painter, ShownDie(Die.with_sides(6), (face,)), QRectF(0, 0, 200, 200))
    green = np.frombuffer(image.constBits(), np.uint8).reshape(200, 200, 4)[:, :, 1]
    assert ndimage.label(green < 100)[1] == face

"""Something to try while the bag is empty."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.features.real.model import WOLFS_COUNTS
from dicegui.ui.widgets.card import Card, mystery_card
from dicegui.ui.widgets.controls import label
from dicegui.ui.widgets.felt import PIECES, Felt, part
from dicegui.ui.widgets.layouts import boxed, column, row

Slot = Callable[[], object]


def _draw_faces(felt: Felt, area: QRectF) -> None:
    felt.dice(area, [ShownDie(Die.with_sides(6), (face,)) for face in range(1, 7)])


def _draw_counts(felt: Felt, area: QRectF) -> None:
    for face, count in enumerate(WOLFS_COUNTS):
        lane = part(area, face / 6, (face + 1) / 6)
        felt.plate(part(lane, 0.1, 0.9, 0.8 - 0.75 * count / max(WOLFS_COUNTS), 0.8), PIECES[0][0])
        felt.dice(part(lane, 0, 1, 0.82), [ShownDie(Die.with_sides(6), (face + 1,))])


def starters(test_mine: Slot, open_mystery: Slot, show_example: Slot) -> QWidget:
    """Three cards under a question."""
    cards = (
        Card("Test my own die", "Roll it, and click what came up.", _draw_faces, test_mine),
        mystery_card(open_mystery),
        Card("See an example", "One die, thrown 20,000 times.", _draw_counts, show_example),
    )
    question = label("Is your die fair?", "heading")
    hint = label("You can also drop a list of rolls, or a spreadsheet, here.", "muted", wrap=True)
    return boxed(column(question, (row(*cards, gap=12), 3), hint, None))

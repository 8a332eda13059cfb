"""The shelf: a picture and a line for each game."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGridLayout, QWidget

from dicegui.features.games.pig import HOLD, Sty
from dicegui.features.games.shelf import SHELF
from dicegui.features.play.match import ROLL, Match
from dicegui.ui.games.looks import LOOKS
from dicegui.ui.play.board import draw_match
from dicegui.ui.theme import MARGIN
from dicegui.ui.widgets.card import Card, mystery_card
from dicegui.ui.widgets.felt import Felt

_ACROSS = 4


@cache
def under_way(key: str) -> Match:
    """The match that a game's picture shows."""
    box = SHELF[key]
    match = box.kind().match(box.seed, next(iter(box.kind.LINE_UPS.values())))
    for _ in range(box.moves):
        match.play(HOLD if isinstance(match, Sty) and match.points >= 15 else ROLL)
    return match


def _draw_game(key: str, felt: Felt, area: QRectF) -> None:
    match = under_way(key)
    draw_match(felt, area, LOOKS[type(match)], match, match)


class Shelf(QWidget):
    """Every game, and the way to the mystery die."""

    def __init__(self, take_down: Callable[[str], None], open_mystery: Callable[[], None]) -> None:
        super().__init__()
        self.cards = {
            key: Card(box.title, box.line, partial(_draw_game, key), partial(take_down, key))
            for key, box in SHELF.items()
        }
        grid = QGridLayout(self)
        grid.setSpacing(MARGIN)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, card in enumerate([*self.cards.values(), mystery_card(open_mystery)]):
            grid.addWidget(card, *divmod(index, _ACROSS))
        self.setFocusProxy(next(iter(self.cards.values())))

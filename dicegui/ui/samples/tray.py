"""The dice of the latest sample."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize

from dicegui.dice.shown import ShownDie
from dicegui.ui.widgets.controls import announce
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.felt import PALE, SHADE, Felt, cells, inset, part

#: A roll of more dice than this shows only its result.
_MOST_DICE = 3


class SampleTray(DiceTray):
    """Each roll has a place of its own."""

    def __init__(self) -> None:
        super().__init__("Take one sample")
        self._rolls: Sequence[Sequence[ShownDie]] = ()
        self.results: Sequence[str] = ()

    def show_rolls(
        self,
        rolls: Sequence[Sequence[ShownDie]],
        results: Sequence[str],
        caption: str,
        samples: int,
    ) -> None:
        """Before a sample there are only dice, and where the dice are not known only results."""
        self._rolls, self.results, self.caption = rolls, results, caption
        self.setAccessibleDescription(f"{caption}. {', '.join(results)}")
        is_one_more, self.throws = samples == self.throws + 1, samples
        if is_one_more:
            announce(self, ", ".join(results))
            self.animate()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(160, 60)

    def draw(self, felt: Felt, area: QRectF) -> None:
        line = min(self.fontMetrics().height(), area.height() / 4)
        felt.text(area.adjusted(0, area.height() - line, 0, 0), self.caption, PALE, bold=False)
        widest, count = max(map(len, self._rolls), default=0), len(self._rolls or self.results)
        shows_dice = 0 < widest <= _MOST_DICE
        area = area.adjusted(0, 0, 0, -line - 2)
        for index, cell in enumerate(
            cells(area, count, wide=widest if shows_dice else 1.6) if count else ()
        ):
            felt.plate(place := inset(cell, 0.09), SHADE)
            if shows_dice:
                felt.dice(place, self._rolls[index], index)
            elif self.results and felt.fallen == 1:
                felt.text(part(place, 0.05, 0.95, 0.1, 0.9), self.results[index])

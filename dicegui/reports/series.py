"""Rolls, with the names and colour that a table or chart gives them."""

import textwrap
from dataclasses import dataclass, replace

from dicegui.stats.formatting import shortened
from dicegui.stats.tally import Tally

_LONGEST_LABEL = 10
_LONGEST_LEGEND = 36


@dataclass(frozen=True)
class Series:
    """A tally, with the names and the colour that it has in a table or chart."""

    name: str
    tally: Tally
    #: The name of a theme colour.
    color: str = "session"
    #: The name in full, for a summary or a caption.
    title: str = ""

    #: What tells it from the series beside it, if its name is long.
    short_name: str = ""
    #: Whether people threw the dice, and not the computer.
    is_real: bool = False

    @property
    def label(self) -> str:
        """The name, cut short enough for a column heading."""
        return shortened(self.short_name or self.name, _LONGEST_LABEL)

    @property
    def legend(self) -> str:
        """The name, cut short enough for the key of a chart."""
        return shortened(self.name, _LONGEST_LEGEND)


def told_apart(first: Series, second: Series) -> list[Series]:
    """Gives long names short forms, such as Green and Blue for Year 8 Green and Year 8 Blue."""

    def short(series: Series, other: Series) -> Series:
        words, theirs = (each.name.replace(",", "").split() for each in (series, other))
        places = [index for index, word in enumerate(words) if word not in theirs]
        if len(series.name) <= _LONGEST_LABEL or not places:
            return series
        # A bare number needs the word before it, as in Period 2.
        start = max(places[0] - 1, 0) if len(words[places[0]]) < 3 else places[0]
        lines = textwrap.wrap(" ".join(words[start : places[-1] + 1]), _LONGEST_LABEL)
        return replace(series, short_name=lines[0])

    pair = [short(first, second), short(second, first)]
    return pair if pair[0].label != pair[1].label else [first, second]

"""Rolls, with the names and colour that a table or chart gives them."""

from dataclasses import dataclass

import numpy as np

from dicegui import __version__
from dicegui.stats.formatting import shortened
from dicegui.stats.tally import Tally

_LONGEST_LABEL = 14


def versions() -> str:
    """The versions of dicegui and numpy, on which a large seeded run depends."""
    return f"dicegui {__version__}, numpy {np.__version__}"


@dataclass(frozen=True)
class Series:
    """A tally, with the names and the colour that it has in a table or chart."""

    name: str
    tally: Tally
    #: The name of a theme colour.
    color: str = "session"
    #: The name in full, for a summary or a caption.
    title: str = ""

    @property
    def label(self) -> str:
        """The name, cut short enough for a column heading or a legend."""
        return shortened(self.name, _LONGEST_LABEL)

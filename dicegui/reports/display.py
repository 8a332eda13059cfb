"""What a table or chart of rolls shows beside the rolls themselves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Display:
    """Which extras a table or chart of rolls shows, and in what units."""

    expected: bool = True
    fractions: bool = False
    ranges: bool = False
    sd: bool = False
    chi_square: bool = False
    #: Differences and bars are in rolls, and not in percent.
    counts: bool = False

    def without_answers(self) -> "Display":
        """All that is left while the expected values are hidden, or unknown."""
        return Display(expected=False, sd=self.sd, counts=self.counts)


USUAL = Display()

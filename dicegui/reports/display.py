"""What a table or chart of rolls shows beside the rolls themselves."""

from dataclasses import dataclass

from dicegui.settings import Setting, parse_switch, switch


@dataclass(frozen=True)
class Display:
    """Which extras a table or chart of rolls shows, and in what units."""

    expected: bool = Setting(
        "roll/hide-expected",
        True,
        lambda text: not parse_switch(text),
        lambda shown: str(not shown),
        "E&xpected values",
    ).as_field()
    fractions: bool = switch("roll/details", "Exact &fractions").as_field()
    ranges: bool = switch("roll/ranges", "95% &range").as_field()
    sd: bool = switch("roll/sd", "&Standard deviation").as_field()
    chi_square: bool = switch("roll/chi_square", "χ² t&est, for one look").as_field()
    #: Differences and bars are in rolls, and not in percent.
    counts: bool = switch("roll/counts", "Expected &counts, not percentages").as_field()

    def without_answers(self) -> Display:
        """All that is left while the expected values are hidden, or unknown."""
        return Display(expected=False, sd=self.sd, counts=self.counts)


USUAL = Display()

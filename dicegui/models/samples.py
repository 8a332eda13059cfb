"""Why do two classes get different results? Samples never enter History."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from dicegui.dice.rolling import ROLLS_IN_ORDER, generator
from dicegui.dice.sampling import Samples, Statistic, Theory, take_samples
from dicegui.reports.figure import Figure
from dicegui.reports.sample_figures import dice_figures, samples_figure
from dicegui.reports.samples import (
    FEWEST_FOR_95,
    SampleResult,
    how_unusual,
    recorded,
    samples_table,
    value_text,
)
from dicegui.reports.series import versions
from dicegui.reports.table import Table, stamped
from dicegui.stats.formatting import counted
from dicegui.stats.parsing import parse_number
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

_KEPT_COLORS = ("history", "green")
_ROLLS_LISTED = 60


class SamplesModel:
    """The samples taken with one design, and results that are kept to compare with them."""

    def __init__(self) -> None:
        self.theory: Theory | None = None
        self.kept: list[SampleResult] = []
        self.seed: int | None = None
        self.normal = self.zoomed = False
        #: A value that the user has asked about.
        self.marked: Fraction | None = None
        self.clear()

    def clear(self) -> None:
        """Drops the samples, but not the kept results. With a seed, the same ones come again."""
        self.scores = Tally()
        self.latest: Ints | None = None
        self._runs = 0

    def reset(self) -> None:
        """Drops the samples and the kept results."""
        self.kept = []
        self.clear()

    def set_theory(self, theory: Theory) -> None:
        """Changes the design, and clears the samples.

        Kept results stay while they are of the same dice and statistic.
        """
        self.theory, design = theory, theory.design
        self.kept = [
            each for each in self.kept if replace(each.theory.design, size=design.size) == design
        ]
        self.clear()

    def set_seed(self, seed: int | None) -> None:
        """Changes the seed, and clears the samples if it differs. None means no seed."""
        if seed != self.seed:
            self.seed = seed
            self.clear()

    def take(self, samples: int, singly: bool = False) -> Iterator[Samples]:
        """Batches, which any thread may draw. Hand them to `add` as they come."""
        self._runs += 1
        rng = generator(self.seed, self._runs)
        return take_samples(self.theory.design, samples, rng, singly) if self.theory else iter(())

    def add(self, batches: Sequence[Samples]) -> None:
        """Counts batches from `take`, and keeps the rolls of their last sample."""
        self.scores = Tally.sum([self.scores, *(batch.scores for batch in batches)])
        self.latest = batches[-1].rolls

    @property
    def can_keep(self) -> bool:
        """Whether there are samples, and room to keep them."""
        return bool(self.scores) and len(self.kept) < len(_KEPT_COLORS)

    def keep(self) -> None:
        """Sets the samples aside, to stand beside the next ones."""
        if self.can_keep and self.theory:
            self.kept.append(SampleResult(self.theory, self.scores, _KEPT_COLORS[len(self.kept)]))
            self.clear()

    def parse_value(self, text: str) -> Fraction | None:
        """Reads a value to ask about. Blank text gives None.

        A share is typed as a percentage. A value has decimals, so 7.125 is not thousands.
        """
        if not text.strip():
            return None
        is_share = self.theory and self.theory.design.statistic is Statistic.SHARE
        plain = re.sub(r"^(-?\d+\.\d{3})$", r"\g<1>0", text.strip().removesuffix("%").strip())
        return parse_number(plain) / (100 if is_share else 1)

    def _results(self) -> list[SampleResult]:
        assert self.theory is not None
        return [SampleResult(self.theory, self.scores), *self.kept]

    def title(self) -> str:
        """Names the design, such as "Mean of 10 rolls of d6"."""
        design = self._results()[0].theory.design
        return f"{recorded(design).capitalize()} of {counted(design.size, 'roll')} of {design.dice}"

    def stamp(self) -> str:
        """What a reader needs to repeat the samples: their design, number and seed."""
        parts = [self.title(), counted(self.scores.total, "sample")]
        if self.seed is not None:
            parts += [f"seed {self.seed}", versions() if self.scores.total > ROLLS_IN_ORDER else ""]
        return " · ".join(filter(None, parts))

    def summary(self) -> str:
        """A sentence on the range of the samples, or of their middle 95% once there are 40."""
        theory = self._results()[0].theory
        if not self.scores:
            return "Take one sample, then another: do they agree?"
        scores, what = self.scores, recorded(theory.design)
        taken = counted(scores.total, "sample")
        if scores.total < FEWEST_FOR_95:
            low, high = (value_text(theory.design, end) for end in (scores.lowest, scores.highest))
            spread = f"of {low}" if low == high else f"from {low} to {high}"
            return f"{taken}, with a {what} {spread}."
        low, high = (value_text(theory.design, scores.quantile(Fraction(n, 40))) for n in (1, 39))
        return f"{taken}: 95% of them have a {what} from {low} to {high}."

    def limit_note(self) -> str:
        """Says that the normal curve stands in for the exact odds. Empty if it does not."""
        exact = self.theory is None or self.theory.exact
        return (
            ""
            if exact
            else "The exact odds of such a sample are too large, so the normal curve stands in."
        )

    def latest_rolls(self) -> str:
        """A line with the first rolls of the latest sample. Empty if there is none."""
        if self.latest is None:
            return ""
        more = " …" if len(self.latest) > _ROLLS_LISTED else ""
        return f"Latest rolls: {' '.join(map(str, self.latest[:_ROLLS_LISTED].tolist()))}{more}"

    def how_unusual(self) -> str:
        """The chance of a sample as far out as the marked value. Empty if none is marked."""
        return "" if self.marked is None else how_unusual(self._results()[0], self.marked)

    def table(self) -> Table:
        """The statistics of the samples, beside their theory and the kept results."""
        return stamped(samples_table(self.title(), self._results()), "Samples", self.stamp())

    def figures(self) -> list[Figure]:
        """Three charts: the odds of one roll, the latest sample, and all samples."""
        results = self._results()
        figures = dice_figures(results[0].theory, self.latest)
        shares_axis = results[0].theory.design.statistic is Statistic.MEAN and not self.zoomed
        shared = figures[0].x if shares_axis else None
        figures.append(samples_figure(results, shared, self.normal, self.marked, self.stamp()))
        return [replace(figure, tag=f"({self.title()})") for figure in figures]

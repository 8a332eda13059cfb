"""Why do two classes get different results? Samples never enter History."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from dicegui.dice.notation.parsing import parse_stored
from dicegui.dice.rolling.runs import ROLLS_IN_ORDER, generator
from dicegui.dice.shown import ShownDie
from dicegui.errors import InputError
from dicegui.features.kept_runs import KeptRuns
from dicegui.features.model import Job, Model, announced
from dicegui.features.samples.figures import dice_figures, samples_figure, score_at
from dicegui.features.samples.sampling import (
    ROLLS_SHOWN,
    Design,
    Samples,
    Statistic,
    Theory,
    take_samples,
)
from dicegui.features.samples.tables import (
    SampleResult,
    how_unusual,
    parse_score,
    recorded,
    samples_table,
    spread_sentence,
    value_text,
)
from dicegui.reports.figure import Figure
from dicegui.reports.table import Table, stamped
from dicegui.settings import Setting, Settings, switch
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.stats.versions import VERSIONS
from dicegui.stats.weighted import Ints
from dicegui.store.history import History

_KEPT_COLORS = ("history", "green")


def _revived(scores: Tally, settings: dict[str, Any]) -> SampleResult:
    dice, statistic = parse_stored(settings["dice"]), Statistic(settings["statistic"])
    return SampleResult(Design(dice, settings["size"], statistic, settings["target"]), scores)


class SamplesModel(Model):
    """The samples taken with one design, and results that are kept to compare with them."""

    normal = switch("samples/normal", "&Normal curve")
    zoomed = switch("samples/zoomed", "&Zoom in on the samples")
    #: Empty until the user has typed dice here or taken a sample.
    own_dice = Setting("samples/dice", "", str)

    def __init__(self, history: History, settings: Settings | None = None) -> None:
        super().__init__(settings)
        self.design: Design | None = None
        #: None until it has been worked out for the design.
        self.theory: Theory | None = None
        self.kept_runs = KeptRuns(
            history, self.undo_stack, "samples run", len(_KEPT_COLORS), _revived
        )
        self.seed: int | None = None
        self.running = False
        self._asked, self._waiting = "", 0
        self.clear()

    @announced
    def clear(self) -> None:
        """Drops the samples, but not the kept results. With a seed, the same ones come again."""
        self.scores = Tally()
        self.latest: Ints | None = None
        self.dice: Sequence[Sequence[ShownDie]] = ()
        self._runs = 0

    def choose(self, design: Design) -> None:
        """Asks for the theory of a new design. The samples go when that comes."""
        if design != self.design:
            with self.changes:
                self.design, self.theory, self._waiting = design, None, 0
                self.job = Job(partial(Theory.of, design), self.set_theory, self._refuse)

    @announced
    def set_theory(self, theory: Theory) -> None:
        """Changes the design, and clears the samples."""
        self.design, self.theory = theory.design, theory
        self.clear()

    @announced
    def _refuse(self, error: InputError) -> None:
        self.design, self._waiting = None, 0

    @announced
    def set_running(self, running: bool) -> None:
        """Notes that a run has started, or ended."""
        self.running = running

    @announced
    def ask_for(self, samples: int, seed: int | None) -> None:
        """Samples are due once the theory is there. Another seed, or none, clears the earlier."""
        self._waiting = samples
        if seed != self.seed:
            self.seed = seed
            self.clear()

    def due(self) -> int:
        """How many samples to `take` now. It says so once."""
        if not (self.theory and self._waiting):
            return 0
        samples, self._waiting = self._waiting, 0
        self.own_dice = str(self.theory.design.dice)
        return samples

    def take(self, samples: int, singly: bool = False) -> Iterator[Samples]:
        """Batches, which any thread may draw. Hand them to `add` as they come."""
        self._runs += 1
        rng = generator(self.seed, self._runs)
        return take_samples(self.theory.design, samples, rng, singly) if self.theory else iter(())

    @announced
    def add(self, batches: Sequence[Samples]) -> None:
        """Counts batches from `take`, and keeps the rolls of their last sample."""
        self.scores = Tally.sum([self.scores, *(batch.scores for batch in batches)])
        self.latest, self.dice = batches[-1].rolls, batches[-1].dice

    @property
    def can_keep(self) -> bool:
        """Whether there are samples, and room to keep them."""
        return bool(self.scores) and not self.running and self.kept_runs.has_room

    @announced
    def keep(self) -> None:
        """Sets the samples aside, to stand beside the next ones."""
        if self.can_keep and self.theory:
            design = self.theory.design
            self.kept_runs.keep(
                self.scores,
                dice=str(design.dice),
                size=design.size,
                statistic=design.statistic.value,
                target=design.target,
            )
            self.clear()

    def parse_value(self, text: str) -> Fraction | None:
        """Reads a value to ask about, as a score. Blank text gives None."""
        return parse_score(self.theory, text) if self.theory and text.strip() else None

    @announced
    def ask_about(self, text: str) -> None:
        """Takes a value as it is typed. What it means depends on the design."""
        self._asked = text

    @property
    def marked(self) -> Fraction | None:
        """The score that the user has asked about, if it can be read."""
        with suppress(InputError):
            return self.parse_value(self._asked)
        return None

    def value_at(self, x: float) -> str:
        """The value to ask about for a click on the chart of all samples."""
        return value_text(self._theory.design, score_at(self._theory, x))

    @property
    def _theory(self) -> Theory:
        assert self.theory is not None
        return self.theory

    def _results(self) -> list[SampleResult]:
        """These samples, then the kept ones. A mean and a total are one score on two scales."""
        design = self._theory.design
        results = [SampleResult(design, self.scores)]
        for kept, color in zip(self.kept_runs.runs, _KEPT_COLORS, strict=False):
            theirs = kept.design
            if Statistic.SHARE not in (theirs.statistic, design.statistic):
                theirs = replace(theirs, statistic=design.statistic)
            results.append(SampleResult(theirs, kept.scores, color))
        return results

    def title(self) -> str:
        """Names the design, such as "Mean of 10 rolls of d6"."""
        design = self._theory.design
        joiner = "in" if design.statistic is Statistic.SHARE else "of"
        rolls = counted(design.size, "roll")
        return f"{recorded(design).capitalize()} {joiner} {rolls} of {design.dice}"

    def stamp(self) -> str:
        """What a reader needs to repeat the samples: their design, number and seed."""
        parts = [self.title(), counted(self.scores.total, "sample")]
        if self.seed is not None:
            parts += [f"seed {self.seed}", VERSIONS if self.scores.total > ROLLS_IN_ORDER else ""]
        return " · ".join(filter(None, parts))

    def summary(self) -> str:
        """A sentence on the range of the samples, or of their middle 95% once there are 40."""
        if not self.scores:
            return "Take one sample, then another: do they agree?"
        return spread_sentence(self._theory.design, self.scores)

    def limit_note(self) -> str:
        """Says that the normal curve stands in for the exact odds. Empty if it does not."""
        exact = self.theory is None or self.theory.exact
        return (
            ""
            if exact
            else "The exact odds of such a sample are too large, so the normal curve stands in."
        )

    def latest_rolls(self) -> list[str]:
        """The results of the first rolls of the latest sample, if there is one."""
        rolls = [] if self.latest is None else self.latest[:ROLLS_SHOWN].tolist()
        return [self._theory.dice_odds.text(roll) for roll in rolls]

    def how_unusual(self) -> str:
        """The chance of a sample as far out as the marked value. Empty if none is marked."""
        return "" if self.marked is None else how_unusual(self._theory, self.scores, self.marked)

    def table(self) -> Table:
        """The statistics of the samples, beside their theory and the kept results."""
        table = samples_table(self.title(), self._theory, self._results())
        return stamped(table, "Samples", self.stamp())

    def figures(self) -> list[Figure]:
        """Three charts: the odds of one roll, the latest sample, and all samples."""
        theory = self._theory
        figures = dice_figures(theory, self.latest)
        shares_axis = theory.design.statistic is Statistic.MEAN and not self.zoomed
        shared = figures[0].x if shares_axis else None
        figures.append(
            samples_figure(theory, self._results(), shared, self.normal, self.marked, self.stamp())
        )
        return [replace(figure, tag=f"({self.title()})") for figure in figures]

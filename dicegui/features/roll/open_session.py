"""A session that is still being rolled in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain
from typing import NamedTuple

from dicegui.dice.expression import Expression
from dicegui.dice.rolling.runs import Batch, generator, roll
from dicegui.dice.shown import ShownDie, unrolled_dice
from dicegui.stats.running_mean import RunningMean
from dicegui.stats.tally import Tally
from dicegui.store.records import new_id

#: A batch joins the step before while that is under this share of its run.
_FINEST_STEP = 0.02
#: Dice with more totals keep no tally for each step, so no total of theirs can be followed.
MOST_FOLLOWED = 2_000


class Step(NamedTuple):
    """The rolls between two points on the charts of a session over time."""

    rolls: int
    outcome_sum: int
    tally: Tally


@dataclass(eq=False)
class Run:
    """One Auto Roll, or single rolls in a row."""

    tally: Tally = field(default_factory=Tally)
    steps: list[Step] = field(default_factory=list)
    last_total: int | None = None
    last_dice: Sequence[ShownDie] = ()
    taken_back: bool = False


class OpenSession:
    """The rolls of one choice of dice, kept run by run so that a run can be taken back."""

    def __init__(self, dice: Expression, seed: int | None = None) -> None:
        self.id, self.dice, self.seed = new_id(), dice, seed
        self.tally = Tally()
        self.running_mean = RunningMean()
        self.runs: list[Run] = []
        self._streams = 0

    @property
    def is_replay(self) -> bool:
        """Whether it has a seed. That repeats its rolls, so they must stay out of History."""
        return self.seed is not None

    @property
    def last_total(self) -> int | None:
        """The total of the latest roll that still counts, or None if there is none."""
        runs = self._counted()
        return runs[-1].last_total if runs else None

    @property
    def last_dice(self) -> Sequence[ShownDie]:
        """The dice of the latest roll that still counts, or unrolled dice if there is none."""
        runs = self._counted()
        return runs[-1].last_dice if runs else unrolled_dice(self.dice)

    def path_of(self, total: int) -> list[tuple[int, int]]:
        """After each step: the rolls so far, and how many of them gave this total."""
        steps = [step for run in self._counted() for step in run.steps]
        hits = (step.tally.weight(total) for step in steps)
        return list(zip(accumulate(step.rolls for step in steps), accumulate(hits), strict=True))

    def roll(self, rolls: int, singly: bool = False) -> Iterator[Batch]:
        """Batches, which any thread may draw. They count once they are handed to `add`."""
        batches = roll(self.dice, rolls, generator(self.seed, self._streams), singly=singly)
        self._streams += 1
        return batches

    def add(self, run: Run, batches: Sequence[Batch]) -> None:
        """Counts these batches as part of `run`, which joins the session with its first."""
        if not run.steps:
            self.runs.append(run)
        for batch in batches:
            tally = batch.tally
            self.running_mean.add(tally.total, tally.outcome_sum)
            step = Step(
                tally.total, tally.outcome_sum, tally if len(tally) <= MOST_FOLLOWED else Tally()
            )
            if run.steps and run.steps[-1].rolls < _FINEST_STEP * run.tally.total:
                last = run.steps.pop()
                step = Step(
                    last.rolls + step.rolls,
                    last.outcome_sum + step.outcome_sum,
                    last.tally + step.tally,
                )
            run.steps.append(step)
        added = Tally.sum(batch.tally for batch in batches)
        run.tally += added
        run.last_total, run.last_dice = int(batches[-1].totals[-1]), batches[-1].last_dice()
        self.tally += added

    def take_back(self, run: Run, taken_back: bool) -> None:
        """Leaves a run out of the tally and the running mean, or counts it again."""
        run.taken_back = taken_back
        self.tally = Tally.sum(each.tally for each in self._counted())
        self.running_mean = RunningMean()
        for step in chain.from_iterable(each.steps for each in self._counted()):
            self.running_mean.add(step.rolls, step.outcome_sum)

    def _counted(self) -> list[Run]:
        return [run for run in self.runs if not run.taken_back]

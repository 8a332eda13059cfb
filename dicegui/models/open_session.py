"""A session that is still being rolled in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from dicegui.dice.expression import Expression
from dicegui.dice.rolling import Batch, generator, roll
from dicegui.dice.shown import ShownDie, unrolled_dice
from dicegui.stats.running_mean import RunningMean
from dicegui.stats.tally import Tally
from dicegui.store.records import new_id


@dataclass(eq=False)
class Run:
    """One Auto Roll, or single rolls in a row."""

    tally: Tally = field(default_factory=Tally)
    #: The number of rolls in each batch, and their sum.
    batches: list[tuple[int, int]] = field(default_factory=list)
    last_total: int | None = None
    last_dice: Sequence[ShownDie] = ()
    taken_back: bool = False


class OpenSession:
    def __init__(self, dice: Expression, seed: int | None = None) -> None:
        self.id, self.dice, self.seed = new_id(), dice, seed
        self.tally = Tally()
        self.running_mean = RunningMean()
        self.runs: list[Run] = []
        self._streams = 0

    @property
    def is_replay(self) -> bool:
        """A seed gives the same rolls every time, so they must stay out of History."""
        return self.seed is not None

    @property
    def last_total(self) -> int | None:
        runs = self._counted()
        return runs[-1].last_total if runs else None

    @property
    def last_dice(self) -> Sequence[ShownDie]:
        runs = self._counted()
        return runs[-1].last_dice if runs else unrolled_dice(self.dice)

    def roll(self, rolls: int) -> Iterator[Batch]:
        """Batches, which any thread may draw. They count once they are handed to `add`."""
        batches = roll(self.dice, rolls, generator(self.seed, self._streams))
        self._streams += 1
        return batches

    def add(self, run: Run, batches: Sequence[Batch]) -> None:
        if not run.batches:
            self.runs.append(run)
        for batch in batches:
            run.batches.append((batch.tally.total, batch.tally.outcome_sum))
            self.running_mean.add(*run.batches[-1])
        added = Tally.sum(batch.tally for batch in batches)
        run.tally += added
        run.last_total, run.last_dice = int(batches[-1].totals[-1]), batches[-1].last_dice()
        self.tally += added

    def take_back(self, run: Run, taken_back: bool) -> None:
        run.taken_back = taken_back
        self.tally = Tally.sum(each.tally for each in self._counted())
        self.running_mean = RunningMean()
        for batch in chain.from_iterable(each.batches for each in self._counted()):
            self.running_mean.add(*batch)

    def _counted(self) -> list[Run]:
        return [run for run in self.runs if not run.taken_back]

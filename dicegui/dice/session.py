"""The rolls of one choice of dice since the session began."""

from collections import deque
from collections.abc import Iterator, Sequence

from dicegui.dice.expression import Expression, pools
from dicegui.dice.rolling import RECENT, Batch, generator, roll
from dicegui.dice.throwing import ShownDie
from dicegui.stats.running_mean import RunningMean
from dicegui.stats.tally import Tally


class Session:
    def __init__(self, dice: Expression, seed: int | None) -> None:
        self.dice, self.seed = dice, seed
        self.tally = Tally()
        self.running_mean = RunningMean()
        self.recent: deque[int] = deque(maxlen=RECENT)
        #: Before the first roll, the dice show no face.
        self.last_dice = [
            die for pool in pools(dice) for die in [ShownDie(pool.die, ())] * pool.count
        ]
        self._runs = 0

    def roll(self, rolls: int) -> Iterator[Batch]:
        batches = roll(self.dice, rolls, generator(self.seed, self._runs))
        self._runs += 1
        return batches

    def add(self, batches: Sequence[Batch]) -> Tally:
        """Returns the rolls that were added."""
        for batch in batches:
            self.running_mean.add(batch.tally)
            self.recent.extend(batch.recent)
        added = Tally.sum(batch.tally for batch in batches)
        self.tally += added
        self.last_dice = batches[-1].last.dice()
        return added

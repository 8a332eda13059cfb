"""Counts the work of rolling in bulk, and gives up early on what cannot be finished."""

import math
from collections.abc import Iterator

from dicegui.checkpoints import Progress, checkpoint

MAX_ROWS = 1_100_000
#: A step on no rows takes as long as this many rows do.
STEP_ROWS = 400
#: From so many steps on, their cost foretells that of the rest.
MANY_STEPS = 32
#: Any one step may take so much work, however many are to come.
_QUICK_ROWS = 2_000_000


class OverBudgetError(Exception):
    """Splitting these dice would take more work or memory than it was allowed."""


class Effort:
    """A budget of rows, each of which takes about a tenth of a microsecond."""

    def __init__(self, budget: float) -> None:
        self._budget, self.progress = budget, Progress()
        #: How low the budget may fall during the present step.
        self._floor = 0.0
        #: The rows handled so far.
        self.work = 0

    def charge(self, rows: int) -> None:
        """Counts work on so many rows, and raises OverBudgetError once it is too much."""
        checkpoint()
        self.work += rows
        self._budget -= rows + STEP_ROWS
        if self._budget < self._floor or rows > MAX_ROWS:
            raise OverBudgetError

    def check_room(self, rows: int) -> None:
        """Gives up if so many rows, gathered over several steps, would take too much memory."""
        if rows > 2 * MAX_ROWS:
            raise OverBudgetError

    def require(self, charges: int) -> None:
        """Gives up at once if even so many charges on no rows would be too much."""
        if charges * STEP_ROWS > self._budget:
            raise OverBudgetError

    def steps(self, count: int) -> Iterator[int]:
        """Like `range`, but it gives up as soon as the remaining steps look unaffordable."""
        start, at_half, floor = self._budget, 0.0, self._floor
        for index in self.progress.parts(count):
            done = index + 1
            if start < math.inf:
                # Later steps seldom cost less, so one that takes far over its share dooms them.
                share = 2 * self._budget / (count - done + 1)
                self._floor = max(self._budget - max(share, _QUICK_ROWS), floor)
            yield index
            self._floor = floor
            if done.bit_count() == 1 and start < math.inf:
                spent = start - self._budget
                if done >= MANY_STEPS:
                    # Steps grow dearer as the totals spread, at most with the square root.
                    growth = min(math.log2(spent / at_half), 1.5)
                    if spent * (count / done) ** growth > start:
                        raise OverBudgetError
                at_half = spent

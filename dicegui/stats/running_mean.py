"""The mean of a session as its rolls add up."""

_STEP = 1.02  # points closer than this ratio would merge on a log axis


class RunningMean:
    """Points of the mean against the rolls so far, thinned to suit a log axis."""

    def __init__(self) -> None:
        self.rolls: list[int] = []
        self.means: list[float] = []
        self._sum = 0

    def add(self, rolls: int, their_sum: int) -> None:
        """Counts so many more rolls, whose totals add up to `their_sum`."""
        rolls += self.rolls[-1] if self.rolls else 0
        self._sum += their_sum
        if len(self.rolls) > 1 and self.rolls[-1] < _STEP * self.rolls[-2]:
            del self.rolls[-1], self.means[-1]
        self.rolls.append(rolls)
        self.means.append(self._sum / rolls)

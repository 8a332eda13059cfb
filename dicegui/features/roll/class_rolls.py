"""The real rolls that classes have entered for the Roll tab's dice."""

import numpy as np

from dicegui.features.roll.model import RollModel
from dicegui.features.sessions import CLASS_PREFIX, class_of
from dicegui.stats.tally import Tally
from dicegui.store.records import Session, Source, State, class_dice_id, tally_of
lazy from dicegui.dice.real import real_dice  # these stay out of the first paint
lazy from dicegui.features.real.evidence import Judged
lazy from dicegui.features.real.overlap import own_rolls

#: A longer import is one step on a chart.
_MOST_SINGLY = 100_000


class ClassRolls:
    """They are the sessions of one real die. A class is known by the name of its session."""

    def __init__(self, rolling: RollModel) -> None:
        self._rolling, self._history = rolling, rolling.history

    @property
    def die_id(self) -> str:
        """The real die that holds them."""
        return class_dice_id(str(self._rolling.dice))

    @property
    def name(self) -> str:
        """What to call rolls that are entered now. Empty if the open session has no name."""
        return f"{CLASS_PREFIX}{self._rolling.name}" if self._rolling.name else ""

    def ours(self) -> Tally:
        """The rolls of the class whose session is open, or of all if that has no name."""
        return tally_of(self._our_sessions())

    def _our_sessions(self) -> list[Session]:
        return [each for each in self._kept() if self.name in ("", class_of(each))]

    def path_of(self, total: int) -> list[tuple[int, int]]:
        """After each roll or group's tally: our rolls so far, and how many gave this total."""
        if not self._our_sessions():
            return []
        steps, dice = [np.zeros((0, 2), np.int64)], real_dice(str(self._rolling.dice))
        for session in self._our_sessions():
            if session.rolls <= _MOST_SINGLY and len(rolls := own_rolls(session, dice)):
                steps.append(np.column_stack([np.ones_like(rolls), rolls == total]))
            else:
                steps.append(np.array([[session.rolls, session.tally.weight(total)]]))
        path = np.concatenate(steps).cumsum(axis=0)
        # On a log axis, later points would lie on top of each other.
        shown = np.unique(np.geomspace(1, len(path), 400).round().astype(int)) - 1
        return [(int(rolls), int(hits)) for rolls, hits in path[shown]]

    def judged(self, rolls: Tally) -> Judged:
        """Some of these rolls, with the verdict that Test a Die would give them."""
        die = self._history.named(self.die_id)
        return Judged("", real_dice(str(self._rolling.dice)), rolls, bool(die and die.sure))

    def classes(self) -> list[Session]:
        """Oldest first. What one class has typed, tallied and imported counts as one session."""
        parts: dict[str, list[Session]] = {}
        for each in self._kept():
            name = class_of(each) if each.name.startswith(CLASS_PREFIX) else each.name
            key = name if name.startswith(CLASS_PREFIX) else each.id
            parts.setdefault(key, []).append(each._replace(name=name))
        return [some[0].holding(tally_of(some)) for some in parts.values()]

    def this_and_last(self) -> tuple[Session, ...]:
        """This class's rolls and those of the latest other class, if there are both."""
        classes = self.classes()
        ours = [each for each in classes if each.name == self.name]
        others = [each for each in classes if each.name != self.name]
        return (ours[0], others[-1]) if ours and others else ()

    def _kept(self) -> list[Session]:
        """There are none once the die has been deleted, or said to be other dice."""
        die = self._history.named(self.die_id)
        if die and die.state == State.KEPT and die.dice == str(self._rolling.dice):
            return self._history.kept(Source.REAL, self.die_id)
        return []

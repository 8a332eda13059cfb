"""A log on its way in: how it is read, and which die each part of it goes to."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from dicegui.dice.real import RealDice, dice_in_name, likeliest_dice, real_dice, whole_number
from dicegui.errors import InputError
from dicegui.features.real.evidence import Judged
from dicegui.features.real.log_words import count_list
from dicegui.features.real.model import Addition, RealDiceModel
from dicegui.features.real.offers import Offer, Offers
from dicegui.features.sessions import LONGEST_NAME
from dicegui.logs.cells import Grid
from dicegui.logs.counting import Counted, count
from dicegui.logs.files import Log, open_log
from dicegui.logs.proposing import propose
from dicegui.logs.reading import Reading, Role
from dicegui.logs.rolls import LoggedRolls
from dicegui.stats.formatting import counted, shortened
from dicegui.stats.tally import Tally
from dicegui.store.records import NamedDice

_MOST_COUNTS_LISTED = 20


@dataclass(frozen=True)
class Part:
    """The rolls of one die of the log."""

    label: str
    offer: Offer
    note: str
    #: For a tally: which count was taken for which face.
    detail: str


class ImportModel:
    """Takes a log through opening, reading and counting, to the rolls to add to each die."""

    def __init__(self, bag: RealDiceModel) -> None:
        self.bag = bag
        self.log: Log | None = None
        self.reading: Reading | None = None
        self.counted: Counted | None = None
        self.parts: list[Part] = []
        self.offers = Offers()
        self._die = bag.die
        self._title, self._is_confirmed = "", False
        #: By label: the die that the user chose, or the dice of a new one.
        self._targets: dict[str, NamedDice | RealDice] = {}
        self._usual = real_dice(self._die.dice if self._die else "d6")

    @property
    def grid(self) -> Grid | None:
        """The log's cells, turned the way that they are read. None until there is a reading."""
        return self.reading.oriented(self.log.grid) if self.log and self.reading else None

    @property
    def question(self) -> str:
        """What the user must settle before any roll is added. Empty if nothing is."""
        if not (self.log and self.reading and self.counted):
            return ""
        if self.log.open_sheets and not self._is_confirmed:
            return f"{len(self.log.open_sheets)} sheets hold numbers. Choose the one to read."
        doubt = self.reading.doubt or self.counted.question
        return f"{doubt} Check the dice, the rows and the role of each column." if doubt else ""

    def open(self, source: Path | str, sheet: str | None = None) -> Callable[[], Log]:
        """The work of opening, which any thread may do. Hand its result to `take_log`."""
        self.log = self.reading = self.counted = None
        self._title, self._is_confirmed = source.name if isinstance(source, Path) else "", False
        self.forget_count()

        def work() -> Log:
            log = open_log(source, sheet)
            # This reads the first cells on this thread. Another sheet may yet have rolls.
            with suppress(InputError):
                propose(log.grid, self._usual)
            return log

        return work

    def take_log(self, log: Log) -> None:
        """Takes an opened log and proposes a reading. With no die chosen, it guesses the dice."""
        self.log = log
        if not self._die:
            self._usual = self._guess_dice(log.grid)
        self.propose()

    def _guess_dice(self, grid: Grid) -> RealDice:
        reading = propose(grid, real_dice("d100"))
        columns = reading.columns(Role.ROLLS, Role.FACES)
        cells = (row[n] for row in reading.oriented(grid).head[reading.start :] for n in columns)
        numbers = sorted(n for cell in cells if (n := whole_number(cell)) is not None)
        # The highest few may be slips.
        numbers = numbers[: len(numbers) - len(numbers) // 30]
        is_d6 = not numbers or numbers[-1] <= 6
        return real_dice("d6") if is_d6 else likeliest_dice(Tally.of_rolls(numbers))

    def propose(self, across: bool | None = None, start: int | None = None) -> None:
        """Suggests a reading afresh, keeping to the direction and first row if they are given."""
        if self.log:
            self.reading = propose(self.log.grid, self._usual, across=across, start=start)

    def set_start(self, start: int) -> None:
        """Moves the first row of data. The headings follow, and any roles that were chosen stay."""
        if before := self.reading:
            self.propose(before.across, start)
            self.reading = replace(
                before if before.chosen else self.reading,
                start=start,
                stop=before.stop,
                headings=self.reading.headings,
                start_chosen=True,
            )

    def set_stop(self, stop: int | None) -> None:
        """Sets the last row of data, counted from 1. None reads to the end."""
        if self.reading:
            self.reading = replace(self.reading, stop=stop)

    def set_role(self, column: int, role: Role) -> None:
        """Gives a column a role, which also settles any doubt about the reading."""
        if reading := self.reading:
            # Columns past those that were looked at follow the last.
            roles = (*reading.roles[:column], role, *reading.roles[column + 1 :])
            self.reading = replace(reading, roles=roles, doubt="", chosen=reading.chosen | {column})

    def set_ways(self, pooled: bool, digits: bool, summed: bool) -> None:
        """Sets whether the columns are one die, each digit is a roll, and each row is added up."""
        if self.reading:
            if not self._die and summed != self.reading.summed:
                self._usual = self._in_a_row(len(self.reading.columns(Role.ROLLS)) if summed else 1)
            self.reading = replace(
                self.reading, pooled=pooled or summed, digits=digits and not summed, summed=summed
            )

    def _in_a_row(self, count: int) -> RealDice:
        """So many of the dice that the log seems to hold."""
        with suppress(InputError):
            return (
                real_dice(f"repeat({count}, {self._guess_dice(self.log.grid).name})")
                if self.log
                else self._usual
            )
        return self._usual

    def confirm(self) -> None:
        """Takes the reading as it is shown for the user's own choice."""
        if self.reading:
            self.reading, self._is_confirmed = self.reading.confirmed(), True

    def target(self, label: str) -> NamedDice | RealDice:
        """The die that these rolls go to, or the dice of a new one."""
        if label in self._targets:
            return self._targets[label]
        if not label and self._die:
            return self._die
        name = self._name(label).casefold()
        same = (die for die in self.bag.dice if die.name.casefold() == name)
        return next(same, None) or dice_in_name(name) or self._usual

    def set_target(self, label: str, target: NamedDice | RealDice) -> None:
        """Sends the rolls with this label to a die in the bag, or to a new die of these dice."""
        self._targets[label] = target
        if not (label or self._die or isinstance(target, NamedDice)):
            self._usual = target
            if self.reading and not self.reading.chosen:
                self.propose()  # other dice may make a row one roll, or a tally

    def count(self) -> Callable[[], tuple[Counted, list[Part]]]:
        """The work of counting, which any thread may do. Hand its result to `take_count`."""
        self.forget_count()
        if not (self.log and self.reading):
            raise InputError("There is nothing to read.")
        return partial(self._count, self.log.grid, self.reading)

    def forget_count(self) -> None:
        """Drops the last count, so that nothing can be added until the next."""
        self.counted, self.parts, self.offers = None, [], Offers()

    def take_count(self, result: tuple[Counted, list[Part]]) -> None:
        """Takes the result of the work that `count` gave."""
        self.counted, self.parts = result
        self.offers = Offers([part.offer for part in self.parts])

    def _name(self, label: str) -> str:
        return shortened(label or Path(self._title).stem or "Imported die", LONGEST_NAME)

    def _count(self, grid: Grid, reading: Reading) -> tuple[Counted, list[Part]]:
        def dice_named(label: str) -> RealDice:
            target = self.target(label)
            return real_dice(target.dice) if isinstance(target, NamedDice) else target

        found = count(grid, reading, dice_named)
        lone = found.dice[0] if len(found.dice) == 1 else None
        # One name throughout the log does not turn its rolls away from the die that is open.
        if (
            lone
            and self._die
            and lone.dice.name == self._die.dice
            and lone.name not in self._targets
            and isinstance(self.target(lone.name), RealDice)
        ):
            return found, [self._part(lone, self._die)]
        # With no rolls found, the choice of dice must still be on offer.
        logged = found.dice or [LoggedRolls("", dice_named(""))]
        return found, [self._part(each, self.target(each.name)) for each in logged]

    def _part(self, logged: LoggedRolls, target: NamedDice | RealDice) -> Part:
        die = target if isinstance(target, NamedDice) else None
        if not die and logged.name not in self._targets:
            logged = logged.or_tens_die()
        rolls = logged.tally()
        title, name = (
            shortened(self._title, LONGEST_NAME),
            die.name if die else self._name(logged.name),
        )
        whole = Addition(die, name, logged.dice, rolls, title or "Pasted rolls")
        offer = Offer.of(self.bag, whole, logged.in_order(), is_named=bool(title))
        note = counted(rolls.total, "roll")
        if other := Judged(name, logged.dice, rolls).other_dice:
            note += f", which look like {other.name}"
        is_short_tally = logged.is_tally and len(logged.dice.odds) <= _MOST_COUNTS_LISTED
        detail = count_list(logged.dice, rolls) if is_short_tally else ""
        return Part(logged.name, offer, note, detail)

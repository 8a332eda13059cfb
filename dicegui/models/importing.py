"""A log on its way in: how it is read, and which die each part of it goes to."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from dicegui.dice.real import RealDice, dice_in_name, likeliest_dice, real_dice, whole_number
from dicegui.errors import InputError
from dicegui.logs.cells import Grid
from dicegui.logs.counting import Counted, count
from dicegui.logs.files import Log, open_log
from dicegui.logs.proposing import propose
from dicegui.logs.reading import Reading, Role
from dicegui.logs.rolls import TELLING_ROLLS, LoggedRolls
from dicegui.models.real_dice import Addition, RealDiceModel
from dicegui.models.sessions import LONGEST_NAME
from dicegui.reports.evidence import Judged
from dicegui.reports.log import count_list
from dicegui.stats.formatting import counted, shortened
from dicegui.stats.tally import Tally
from dicegui.store.records import NamedDice

_MOST_COUNTS_LISTED = 20


@dataclass(frozen=True)
class Part:
    """The rolls of one die of the log."""

    label: str
    whole: Addition
    #: What is left once the rolls that were imported before are taken out.
    new: Addition
    note: str
    #: For a tally: which count was taken for which face.
    detail: str


class ImportModel:
    """Takes a log through opening, reading and counting, to the rolls to add to each die."""

    def __init__(self, bag: RealDiceModel, tally: bool = False) -> None:
        """`tally` says that the user is typing counts."""
        self.bag, self.is_tally = bag, tally
        self.log: Log | None = None
        self.reading: Reading | None = None
        self.counted: Counted | None = None
        self.parts: list[Part] = []
        self.only_new = True
        self._die = bag.die
        self._title = ""
        #: By label: the die that the user chose, or the dice of a new one.
        self._targets: dict[str, NamedDice | RealDice] = {}
        self._usual = real_dice(self._die.dice if self._die else "d6")

    @property
    def grid(self) -> Grid | None:
        """The log's cells, turned the way that they are read. None until there is a reading."""
        return self.reading.oriented(self.log.grid) if self.log and self.reading else None

    @property
    def prompt(self) -> str:
        """What to ask for while nothing has been typed or opened."""
        if not self.is_tally:
            return "Paste or type the rolls here, or drop a file."
        odds, noun = self._usual.odds, self._usual.noun
        return f"Type or paste the count of each {noun}, from {odds.lowest} to {odds.highest}."

    def open(self, source: Path | str, sheet: str | None = None) -> Callable[[], Log]:
        """The work of opening, which any thread may do. Hand its result to `take_log`."""
        self.log = self.reading = self.counted = None
        self.parts, self._title = [], source.name if isinstance(source, Path) else ""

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
        return (
            likeliest_dice(Tally.of_rolls(numbers)) if numbers and numbers[-1] > 6 else self._usual
        )

    def propose(self, across: bool | None = None, start: int | None = None) -> None:
        """Suggests a reading afresh, keeping to the direction and first row if they are given."""
        if self.log:
            tally = self.is_tally or None
            self.reading = propose(
                self.log.grid, self._usual, tally=tally, across=across, start=start
            )

    def set_start(self, start: int) -> None:
        """Moves the first row of data. The headings follow, and the roles stay."""
        if before := self.reading:
            self.propose(before.across, start)
            self.reading = replace(before, start=start, headings=self.reading.headings)

    def set_role(self, column: int, role: Role) -> None:
        """Gives a column a role, which also settles any doubt about the reading."""
        if reading := self.reading:
            # Columns past those that were looked at follow the last.
            roles = (*reading.roles[:column], role, *reading.roles[column + 1 :])
            self.reading = replace(reading, roles=roles, doubt="")

    def settle(self, pooled: bool, digits: bool) -> None:
        """Sets whether the log's dice are pooled, and whether each digit is a roll.

        Also confirms a reading that was in doubt.
        """
        if self.reading:
            self.reading = replace(self.reading, pooled=pooled, digits=digits, doubt="")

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

    def count(self) -> Callable[[], tuple[Counted, list[Part]]]:
        """The work of counting, which any thread may do. Hand its result to `take_count`."""
        self.forget_count()
        if not (self.log and self.reading):
            raise InputError("There is nothing to read.")
        return partial(self._count, self.log.grid, self.reading)

    def forget_count(self) -> None:
        """Drops the last count, so that nothing can be added until the next."""
        self.counted, self.parts = None, []

    def take_count(self, result: tuple[Counted, list[Part]]) -> None:
        """Takes the result of the work that `count` gave."""
        self.counted, self.parts = result

    def additions(self) -> list[Addition]:
        """The rolls to add to each die. With `only_new`, those imported before are left out."""
        chosen = (part.new if self.only_new else part.whole for part in self.parts)
        return [each for each in chosen if each.rolls]

    @property
    def repeated(self) -> int:
        """How many of the rolls were imported before."""
        return sum(part.whole.rolls.total - part.new.rolls.total for part in self.parts)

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
        return found, [self._part(each, self.target(each.name)) for each in found.dice]

    def _part(self, logged: LoggedRolls, target: NamedDice | RealDice) -> Part:
        die = target if isinstance(target, NamedDice) else None
        if not die and logged.name not in self._targets:
            logged = logged.or_tens_die()
        rolls = logged.tally()
        sessions = self.bag.sessions(die).kept() if die else []
        imports = [(each.fingerprint, each.tally) for each in sessions if each.fingerprint]
        known, fresh = logged.not_yet_imported(imports)
        # Equal counts are the same rolls, in another order or shape.
        if (
            rolls.total >= TELLING_ROLLS
            and len(logged.dice.odds) > 3
            and any(logged.dice.fitted(each.tally) == rolls for each in sessions)
        ):
            known, fresh = len(logged), Tally()
        title = shortened(self._title, LONGEST_NAME) or (
            "Tally" if self.is_tally else "Pasted rolls"
        )
        name = die.name if die else self._name(logged.name)
        whole = Addition(die, name, logged.dice, rolls, title, logged.fingerprint(0))
        new = whole._replace(rolls=fresh, fingerprint=logged.fingerprint(known)) if known else whole
        note = counted(rolls.total, "roll")
        if other := Judged(name, logged.dice, rolls).other_dice:
            note += f", which look like {other.name}"
        is_short_tally = logged.is_tally and len(logged.dice.odds) <= _MOST_COUNTS_LISTED
        detail = count_list(logged.dice, rolls) if is_short_tally else ""
        return Part(logged.name, whole, new, note, detail)

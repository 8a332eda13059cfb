"""Rolls that are about to be added, with and without those that their die has already."""

from collections.abc import Sequence
from typing import NamedTuple

from dicegui.features.real.model import Addition, RealDiceModel
from dicegui.features.real.overlap import Overlap, overlap, unmatched
from dicegui.logs.aligning import Places
from dicegui.stats.formatting import counted


class Offer(NamedTuple):
    """One die's part of a log, or one group's tally."""

    whole: Addition
    #: What its die has of it already, if anything.
    match: Overlap | None

    @classmethod
    def of(
        cls, bag: RealDiceModel, whole: Addition, order: Places | None, is_named: bool
    ) -> "Offer":
        """`is_named` says that the user chose its title, so an equal one means the same source."""
        plain = unmatched(whole.dice, whole.rolls, order)
        whole = whole._replace(fingerprint=plain.fingerprint, sequence=plain.sequence)
        sessions = bag.sessions(whole.die).all() if whole.die else []
        # A class's imports all bear its name, which says nothing of where they came from.
        is_named = is_named and bool(whole.group or not bag.session_name)
        title = bag.name_for(whole.title, whole.group) if is_named else "\0"
        return cls(whole, overlap(whole.dice, whole.rolls, order, title, sessions))

    @property
    def new(self) -> Addition:
        """Only what the die lacks."""
        if not (match := self.match):
            return self.whole
        return self.whole._replace(
            rolls=match.fresh,
            fingerprint=match.fingerprint,
            sequence=match.sequence,
            corrected=match.corrected,
        )

    @property
    def words(self) -> str:
        """What was matched. Empty if nothing was."""
        return self.match.words(self.whole.rolls.total) if self.match else ""


class Offers:
    """All that one dialog would add. Rolls that are surely known are left out, unless asked for."""

    def __init__(self, offers: Sequence[Offer] = ()) -> None:
        self._offers = offers
        matched = [each for each in offers if each.match]
        sure = [each for each in matched if each.match and each.match.is_sure]
        #: The user's choice applies to the sure matches, or else to those that may be chance.
        self._open, self.leaves_out = sure or matched, bool(sure)

    @property
    def choice(self) -> str:
        """The words for `leaves_out`. Empty if there is nothing to leave out."""
        known = sum(each.whole.rolls.total - each.new.rolls.total for each in self._open)
        return f"Leave out the {counted(known, 'roll')} that the die has already" if known else ""

    def additions(self) -> list[Addition]:
        """The rolls to add, and to correct."""
        left_out = {id(each) for each in self._open if self.leaves_out}
        chosen = (each.new if id(each) in left_out else each.whole for each in self._offers)
        return [each for each in chosen if each.rolls or each.corrected]

    @property
    def action(self) -> str:
        """What adding would do, such as "Add 6 rolls, correct 1". Empty if it would do nothing."""
        rolls = sum(each.rolls.total for each in self.additions())
        fixed = sum(each.match.corrections for each in self._open if each.match and self.leaves_out)
        if not rolls:
            return f"Correct {counted(fixed, 'roll')}" if fixed else ""
        return f"Add {counted(rolls, 'roll')}" + (f", correct {fixed:,}" if fixed else "")

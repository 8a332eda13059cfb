"""Rolls that are about to be added, with and without those that their die has already."""

from collections.abc import Sequence
from typing import NamedTuple

from dicegui.features.real.model import Addition, RealDiceModel
from dicegui.features.real.overlap import Overlap, Title, overlap, unmatched
from dicegui.logs.aligning import Places
from dicegui.stats.formatting import counted


class Offer(NamedTuple):
    """One die's part of a log, or one group's tally."""

    whole: Addition
    #: What its die has of it already, if anything.
    match: Overlap | None

    @classmethod
    def of(cls, bag: RealDiceModel, whole: Addition, order: Places | None, is_named: bool) -> Offer:
        """`is_named` says that the user chose its title, so an equal one means the same source."""
        plain = unmatched(whole.dice, whole.rolls, order)
        whole = whole._replace(fingerprint=plain.fingerprint, sequence=plain.sequence)
        sessions = bag.sessions(whole.die).all() if whole.die else []
        # A class's imports all bear its name, which says nothing of where they came from.
        is_named = is_named and bool(whole.group or not bag.session_name)
        title = Title(bag.name_for(whole.title, whole.group) if is_named else None, not whole.group)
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
        by_doubt = (
            [each for each in offers if each.match and each.match.is_sure is kind]
            for kind in (None, True, False)
        )
        unknown, sure, by_chance = by_doubt
        #: The matches that the user's choice applies to.
        self.matched, self._settled = unknown or sure or by_chance, sure if unknown else []
        self.must_ask = bool(unknown)
        #: None until the user answers, if they must.
        self.leaves_out = None if unknown else bool(sure)

    def leave_out(self, on: bool) -> None:
        """Takes the user's choice."""
        self.leaves_out = on

    @property
    def choice(self) -> str:
        """The words for leaving out. Empty if there is nothing to leave out, or a question."""
        known = sum(each.whole.rolls.total - each.new.rolls.total for each in self.matched)
        has = (
            "has" if any(each.match and each.match.is_sure for each in self.matched) else "may have"
        )
        words = f"Leave out the {counted(known, 'roll')} that the die {has} already"
        return words if known and not self.must_ask else ""

    def _left_out(self) -> list[Offer]:
        return self._settled + (self.matched if self.leaves_out else [])

    def additions(self) -> list[Addition]:
        """The rolls to add, and to correct."""
        if self.leaves_out is None:
            return []
        left_out = set(map(id, self._left_out()))
        chosen = (each.new if id(each) in left_out else each.whole for each in self._offers)
        return [each for each in chosen if each.rolls or each.corrected]

    @property
    def action(self) -> str:
        """What adding would do, such as "Add 6 rolls, correct 1". Empty if it would do nothing."""
        matches = [each.match for each in self._left_out() if each.match and self.additions()]
        numbers = {
            "add": sum(each.rolls.total for each in self.additions()),
            "correct": sum(match.corrections for match in matches),
            "remove": sum(match.removals for match in matches),
        }
        steps = [(verb, number) for verb, number in numbers.items() if number]
        first = [f"{verb.title()} {counted(number, 'roll')}" for verb, number in steps[:1]]
        return ", ".join([*first, *(f"{verb} {number:,}" for verb, number in steps[1:])])

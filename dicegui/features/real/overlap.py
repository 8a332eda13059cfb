"""Which rolls of a log or a tally a die has already, so that it ends with each roll once."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.real import RealDice, real_dice
from dicegui.logs.aligning import Places, partners
from dicegui.reports.sessions import short_title
from dicegui.stats.formatting import counted, listed
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints
from dicegui.store.records import Session

Mask = NDArray[np.bool_]

#: How much likelier equal counts must be for the same rolls than for others.
_SAME = 1_000
#: The same for a tally that has grown. Others reach it at most 1 time in 20.
_GROWN = 20
#: Below this, a tally that fits inside another is not worth a word.
_HINTED = 3
#: A fingerprint begins with one of these. Then come the dice, or the first tally of a growing one.
_LIST, _TALLY = "list ", "tally "


class Title(NamedTuple):
    """The name of the file or group that rolls come from. None if the user gave them none."""

    text: str | None
    is_file: bool


@dataclass
class Overlap:
    """What is new in some rolls, and what to store so that they are known next time."""

    fresh: Tally
    fingerprint: str = ""
    sequence: bytes = b""
    #: The sessions that hold the rest.
    sources: list[Session] = field(default_factory=list)
    #: Those of them in which the log corrects rolls, as they should now be.
    corrected: list[Session] = field(default_factory=list)
    corrections: int = 0
    #: False if the match could well be chance, and None if only the user can say.
    is_sure: bool | None = True
    #: The rolls that a new version of a tally takes away.
    removals: int = 0

    def words(self, rolls: int) -> str:
        """What was matched, of so many rolls. Empty if nothing was."""
        if not self.sources:
            return ""
        names = list(dict.fromkeys(f"“{short_title(each)}”" for each in self.sources))
        where = listed(names) if len(names) <= 3 else counted(len(self.sources), "earlier session")
        known = counted(rolls - self.fresh.total, "roll")
        if self.is_sure is None:
            has = counted(sum(each.rolls for each in self.sources), "roll")
            return f"The die has {has} under that name, in {where}. Does this replace them?"
        if not self.is_sure:
            return f"{known} could be those of {where}, but that may well be chance."
        fixed = f" Of those, {counted(self.corrections, 'is', 'are')} corrected."
        fixed = fixed if self.corrections else ""
        return f"The die has {known} already, from {where}.{fixed}"


def unmatched(dice: RealDice, rolls: Tally, order: Places | None) -> Overlap:
    """All of the rolls as new. `order` has each one's place among the outcomes, if known."""
    if order is None:
        return Overlap(rolls)
    return Overlap(rolls, _LIST + dice.name, _packed(dice, order, np.ones(len(order), bool)))


def overlap(
    dice: RealDice, rolls: Tally, order: Places | None, title: Title, sessions: Sequence[Session]
) -> Overlap | None:
    """What the die's sessions hold of these rolls, or None."""
    kept = [each for each in sessions if not each.state]
    found = _in_order(dice, order, kept) if order is not None else None
    return found or _by_counts(dice, rolls, order, title, sessions)


def _packed(dice: RealDice, order: Places, own: Mask) -> bytes:
    """The whole log is kept, since a few new rolls on their own could never be recognised."""
    packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress((2 * order + own).astype(_kind(dice)).tobytes()) + packer.flush()


def _kind(dice: RealDice) -> str:
    return "u1" if len(dice.odds) <= 128 else "<u2"


def _rolls_in_order(session: Session, dice: RealDice) -> tuple[RealDice, Places, Mask] | None:
    """The dice as they were then, the place of each roll, and which are the session's own."""
    if session.sequence:
        then = real_dice(session.fingerprint.removeprefix(_LIST))
        packed = np.frombuffer(zlib.decompress(session.sequence), _kind(then))
        return then, (packed // 2).astype(np.int16), packed % 2 == 1
    typed = [dice.indexes[outcome] for _, outcome in session.typed() if outcome in dice.indexes]
    return (dice, np.array(typed, np.int16), np.ones(len(typed), bool)) if typed else None


def own_rolls(session: Session, dice: RealDice) -> Ints:
    """The session's rolls in the order in which they were made. None of them, for a tally."""
    then, places, own = _rolls_in_order(session, dice) or (dice, np.zeros(0, np.int16), slice(0))
    return then.odds.outcomes[places[own]]


def _tally(dice: RealDice, places: Places) -> Tally:
    parts = (places[start : start + 10**6] for start in range(0, len(places), 10**6))
    counts = sum(np.bincount(part, minlength=len(dice.odds)) for part in parts)
    return Tally(dice.odds.outcomes, counts) if len(places) else Tally()


def _in_order(dice: RealDice, order: Places, sessions: Sequence[Session]) -> Overlap | None:
    held, found = np.zeros(len(order), bool), Overlap(Tally(), _LIST + dice.name)
    for session in sessions:
        if stored := _rolls_in_order(session, dice):
            _match(session, *stored, dice, order, held, found)
        elif stretch := _stretch_with_its_counts(session, dice, order, held):
            held[stretch] = True
            found.sources.append(session)
    found.fresh = _tally(dice, order[~held])
    found.sequence = _packed(dice, order, ~held) if found.sources else b""
    return found if found.sources else None


def _match(
    session: Session,
    then: RealDice,
    old: Places,
    own: Mask,
    dice: RealDice,
    order: Places,
    held: Mask,
    found: Overlap,
) -> None:
    """Marks the rolls that the session holds, and notes its corrections."""
    # If the die has had other notation, only rolls that both can give were read both times.
    now = np.array([dice.indexes.get(n, -1) for n in then.odds.outcomes.tolist()], np.int16)
    in_old, in_new = (now >= 0)[old], np.isin(np.arange(len(dice.odds)), now)[order]
    olds, news = now[old[in_old]], order[in_new]
    pairs = partners(olds, news, dice.odds.shares)
    # Some programs put the newest first. A stretch that reads the same both ways matches either.
    if 2 * (pairs >= 0).sum() < min(len(olds), len(news)):
        backwards = partners(olds, news[::-1], dice.odds.shares)[::-1]
        pairs = max(pairs, backwards, key=lambda each: int((each >= 0).sum()))
    mine = (pairs >= 0) & own[in_old][pairs] & ~held[in_new] if len(olds) else pairs >= 0
    if not mine.any():
        return
    held[in_new] |= mine
    found.sources.append(session)
    changed = mine & (olds[pairs] != news)
    if session.sequence and changed.any():
        back = np.zeros(len(dice.odds), np.int16)
        back[now[now >= 0]] = np.flatnonzero(now >= 0)
        old[np.flatnonzero(in_old)[pairs[changed]]] = back[news[changed]]
        fixed = session.with_counts(_tally(then, old[own]))
        found.corrected.append(fixed._replace(sequence=_packed(then, old, own)))
        found.corrections += int(changed.sum())


def _stretch_with_its_counts(
    session: Session, dice: RealDice, order: Places, held: Mask
) -> slice | None:
    """A session with no order is known by its counts, at either end of the rolls not yet held."""
    tally, free = dice.fitted(session.tally), ~held
    first, end = int(free.argmax()), len(free) - int(free[::-1].argmax())
    for stretch in (slice(first, first + tally.total), slice(end - tally.total, end)):
        if 0 < tally.total <= end - first and free[stretch].all():
            counts = _tally(dice, order[stretch])
            if counts.total == tally.total and _are_the_same(tally, counts):
                return stretch
    return None


def _log_chance(counts: Tally, of: Tally) -> float:
    """Of getting these counts from a die whose chances are the shares of `of`."""
    shares = of.counts_at(counts.outcomes) / of.total
    orders = math.lgamma(counts.total + 1) - sum(math.lgamma(n + 1) for n in counts.weights)
    return orders + float(counts.counts @ np.log(shares))


def _are_the_same(old: Tally, new: Tally) -> bool:
    """Whether the counts are equal, but for one slip, and chance would hardly do that."""
    slips = max((old - new).total, (new - old).total)
    ways = len(new) ** 2 if slips else 1
    return bool(new) and slips <= 1 and -_log_chance(new, new) >= math.log(_SAME * ways)


def _by_counts(
    dice: RealDice, rolls: Tally, order: Places | None, title: Title, sessions: Sequence[Session]
) -> Overlap | None:
    families: dict[str, list[Session]] = {}
    for each in sessions:
        is_growth = each.fingerprint.startswith(_TALLY)
        families.setdefault(each.fingerprint if is_growth else _TALLY + each.id, []).append(each)
    best: tuple[tuple[bool, bool, float], Overlap] | None = None
    for name, family in [*families.items(), ("", [s for s in sessions if not s.state])]:
        kept = [each for each in family if not each.state]
        old, has = (dice.fitted(Tally.sum(each.tally for each in some)) for some in (family, kept))
        less, more = sorted((old, rolls), key=lambda tally: tally.total)
        is_named = order is None and any(
            each.name == title.text and not each.typed() for each in kept
        )
        if has and _are_the_same(old, rolls):
            if name and is_named and has == old:
                return _replacing(kept, has, rolls, name)
            return Overlap(rolls - has if has.total < rolls.total else Tally(), name, sources=kept)
        if not (has and name and order is None):
            continue
        evidence = -math.inf
        if not less - more:
            evidence = _log_chance(more - less, more) - _log_chance(more, more)
        is_likely = less != more and evidence >= math.log(_GROWN * len(families))
        if is_named:
            found = _replacing(kept, has, rolls, name)
            # A file keeps its name as it grows, but so does a group that rolls afresh.
            has_grown = less != more and not old - rolls and (is_likely or title.is_file)
            found.is_sure = has_grown or None
        elif less == more or evidence >= math.log(_HINTED):
            found = Overlap(rolls - has, name, sources=kept, is_sure=is_likely)
        else:
            continue
        rank = is_named, is_likely, evidence
        best = max((rank, found), best or (rank, found), key=lambda each: each[0])
    return best[1] if best else None


def _replacing(kept: list[Session], has: Tally, rolls: Tally, name: str) -> Overlap:
    """Leaves these sessions and the new one with just `rolls` between them."""
    found, extra = Overlap(rolls - has, name, sources=kept), has - rolls
    found.removals = extra.total
    for session in reversed(kept):
        if (left := session.tally - extra) != session.tally:
            found.corrected.append(session.with_counts(left))
            extra -= session.tally
    return found

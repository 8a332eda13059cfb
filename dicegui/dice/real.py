"""Dice that people hold in their hands, described by notation."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from dicegui.dice.die import Die
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import signed_terms
from dicegui.dice.notation.parsing import parse, parse_stored
from dicegui.dice.pool import Pool
from dicegui.dice.words import YES_OR_NO
from dicegui.errors import InputError
from dicegui.stats.distribution import Distribution
from dicegui.stats.fairness import Fairness, Verdict
from dicegui.stats.formatting import listed
from dicegui.stats.parsing import parse_number
from dicegui.stats.tally import Tally

MAX_OUTCOMES = 1_000
_COMMON = ("d6", "d4", "d8", "d10", "d12", "d20", "d100", "d00", "2d6", "3d6", "2d4", "2d10", "4dF")
#: A zero counts as the top face or as nothing, by the notation. Either way of writing it is read.
_PRINTED = {
    "d10": {0: 10},
    "d100": {0: 100},
    "d00": {100: 0},
    "d{0..9}": {10: 0},
    "d{0..99}": {100: 0},
}
_WHOLE = re.compile(r"([-+]?[0-9]{1,15})(?:[.,](?:0{0,2}|0{4,}))?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,][0-9]+)?[eE][-+]?[01]?[0-9]")
_SIGNS = {"+": 1, "-": -1, "plus": 1, "minus": -1, "blank": 0}
_SOLVE_SECONDS = 0.1


def _tidied(text: str) -> str:
    return text.strip().replace("−", "-").replace("–", "-")


def whole_number(text: str) -> int | None:
    """Reads 4, 04, +1, 4.0 and 1.2E+01. Anything that is not a whole number gives None."""
    if found := _WHOLE.fullmatch(text := _tidied(text)):
        return int(found[1])
    if _SCIENTIFIC.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return int(number)
    return None


@dataclass(frozen=True, eq=False)
class RealDice:
    """A kind of real dice: its notation, and the odds that it has if it is fair."""

    name: str
    odds: Distribution
    is_one_die: bool

    @property
    def noun(self) -> str:
        """What one result is called: a face of one die, or a total."""
        return "face" if self.is_one_die else "result" if self.odds.labels else "total"

    @cached_property
    def parts(self) -> list[Die]:
        """The dice that are added up, if there are several and that is all. Otherwise none."""
        terms = signed_terms(parse_stored(self.name))
        plain = [term for sign, term in terms if sign > 0 and isinstance(term, Pool) and term.plain]
        dice = [pool.die for pool in plain for _ in range(pool.count)]
        return dice if len(plain) == len(terms) and len(dice) > 1 else []

    @cached_property
    def indexes(self) -> dict[int, int]:
        """The index among the outcomes of each number that can be written down."""
        places = {outcome: index for index, outcome in enumerate(self.odds.outcomes.tolist())}
        return places | {shown: places[n] for shown, n in _PRINTED.get(self.name, {}).items()}

    @cached_property
    def _by_word(self) -> dict[str, int]:
        """People also write head, and H, which is safe if no other word starts so."""
        words = {word.casefold(): outcome for outcome, word in self.odds.labels.items()}
        initials = [word[0] for word in words]
        words = {word.removesuffix("s") or word: n for word, n in words.items()} | words
        return {
            w[0]: n for w, n in words.items() if initials.count(w[0]) == 1 and w[0].isalpha()
        } | words

    def index_of(self, text: str) -> int | None:
        """The index among the outcomes of a written roll. None if the dice cannot give it."""
        number = whole_number(text)
        if self.odds.labels and (number is None or self.odds.labels is not YES_OR_NO):
            number = self._by_word.get(" ".join(text.split()).casefold())
        if number is None and self.name == "dF":
            number = _SIGNS.get(_tidied(text).lower())
        return None if number is None else self.indexes.get(number)

    def fault(self, text: str) -> str:
        """The message for text that is not a roll of these dice."""
        shown = text.strip() if len(text) < 30 else f"{text[:24]}…"
        what = f"a face of a {self.name}" if self.is_one_die else f"a total of {self.name}"
        what = listed(self.odds.labels.values(), "or") if self.odds.labels else what
        return f"“{shown}” is not {what}."

    def read(self, text: str) -> int:
        """The outcome that a written roll stands for. Raises InputError if there is none."""
        index = self.index_of(text)
        if index is None:
            raise InputError(self.fault(text))
        return int(self.odds.outcomes[index])

    def fitted(self, tally: Tally) -> Tally:
        """The rolls that these dice can give."""
        rolls = [(self.indexes[n], count) for n, count in tally.items() if n in self.indexes]
        places, counts = np.array(rolls, dtype=np.int64).reshape(-1, 2).T
        return Tally.of_pairs(self.odds.outcomes[places], counts)

    def reread(self, tally: Tally) -> Tally:
        """Like `fitted`, but it keeps the rolls that these dice cannot give."""
        others = {n: count for n, count in tally.items() if n not in self.indexes}
        return self.fitted(tally) + Tally.of_counts(others)

    def judge(self, tally: Tally) -> Fairness:
        """Tests for bias those rolls of the tally that these dice can give."""
        return Fairness(self.fitted(tally), self.odds, self.noun)


def parse_real_dice(text: str) -> RealDice:
    """Reads typed notation, or a number of sides."""
    with suppress(InputError):
        text = f"d{parse_number(text)}"
    return real_dice(str(parse(text)))


@lru_cache(maxsize=256)
def real_dice(name: str) -> RealDice:
    """The real dice of this notation. Raises InputError if it has too few or too many results."""
    dice = parse_stored(name)
    odds = exact_odds(dice, _SOLVE_SECONDS)
    if not 2 <= len(odds) <= MAX_OUTCOMES or odds.shares.min() < 1e-200:
        raise InputError(f"Real dice need from 2 to {MAX_OUTCOMES:,} possible results.")
    return RealDice(str(dice), odds, isinstance(dice, Pool) and dice.plain and dice.count == 1)


def dice_in_name(name: str) -> RealDice | None:
    """The dice that a name such as "Red d20" speaks of."""
    for word in [name, *re.split(r"[\s_()/]+", name)]:
        if re.match(r"(?i)\s*[0-9]*d([0-9%{]|f$)", word):
            with suppress(InputError):
                # D1 and D2 are likelier to number dice than to count their sides.
                if len((dice := real_dice(word)).odds) > 3 or not word[1:].isdigit():
                    return dice
    return None


def _log_chance(dice: RealDice, tally: Tally) -> float:
    """Of these very rolls, if the dice are fair."""
    fitted = dice.fitted(tally)
    if fitted.total < tally.total:
        return -math.inf
    return float(fitted.counts_at(dice.odds.outcomes) @ np.log(dice.odds.shares))


def likeliest_dice(tally: Tally) -> RealDice:
    """Of the common dice, those that are likeliest to give these rolls."""
    return max(map(real_dice, _COMMON), key=lambda dice: _log_chance(dice, tally))


def dice_that_give(tally: Tally) -> str:
    """Notation for dice that can give all these rolls, and plainly do. Empty if there is none."""
    candidates, faces = [likeliest_dice(tally)], tally.highest - tally.lowest + 1
    if 2 <= faces <= MAX_OUTCOMES and len(tally) > 0.8 * faces:
        candidates.append(real_dice(f"d{{{tally.lowest}..{tally.highest}}}"))
    dice = max(candidates, key=lambda each: _log_chance(each, tally))
    fits = dice.fitted(tally).total == tally.total and 2 * len(tally) > len(dice.odds)
    return dice.name if fits and dice.judge(tally).verdict is not Verdict.BIASED else ""


def better_fit(dice: RealDice, test: Fairness) -> RealDice | None:
    """Other common dice that the rolls plainly come from, if there are any."""
    if dice.odds.labels:
        return None
    tally = test.tally
    other = likeliest_dice(tally)
    advantage = _log_chance(other, tally) - _log_chance(dice, tally)
    if advantage < math.log(1000 if test.verdict is Verdict.NO_EVIDENCE else 20):
        return None
    rival = other.judge(tally)
    if rival.verdict is not Verdict.BIASED:
        return other
    # Both would be biased. The other must then use most of its outcomes, and explain more.
    explains_more = advantage + rival.log_ratio > test.log_ratio + math.log(20)
    return other if explains_more and len(tally) >= 0.8 * len(other.odds) else None

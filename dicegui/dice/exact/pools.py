"""Exact odds for one pool of dice, or for repeated rolls that are scored like one."""

import math
from itertools import groupby, pairwise
from operator import itemgetter, mul

import numpy as np
from flint import fmpz_poly

from dicegui.dice.branching import Rows, merged, stacked, whole_groups
from dicegui.dice.die import within
from dicegui.dice.exact.budget import TooLargeError, check_table, pair_seconds, spend
from dicegui.dice.exact.combining import gathered, mapped, summed, ways_type
from dicegui.dice.exact.polynomials import (
    check_fits,
    times,
    to_distribution,
    to_polynomial,
)
from dicegui.dice.pool import Pool
from dicegui.dice.scores import TOTAL, Score, Scoring, Sum
from dicegui.stats.distribution import Distribution

#: Keeping dice makes one uninterruptible call on a table, so its tables must be smaller.
_MAX_KEEP_BITS = 8_000_000


def pool_odds(pool: Pool) -> Distribution:
    """The exact odds of a pool's score."""
    if pool.adds_each:
        return summed([(score_of_one_die(pool), pool.count)])
    return scored(_value_of_one_die(pool), pool.scoring)


def score_of_one_die(pool: Pool) -> Distribution:
    """What one die adds to a pool that adds each."""
    value = _value_of_one_die(pool)
    return value if pool.extra_dice else score_of_one(value, pool.score)


def score_of_one(value: Distribution, score: Score) -> Distribution:
    """What one value scores on its own."""
    return value if score == TOTAL else mapped(value, lambda values: score.of(values[None]))


def scored(each: Distribution, scoring: Scoring) -> Distribution:
    """The score of `scoring.count` independent values. Sums have ways that are far quicker."""
    score = scoring.score
    if not scoring.kept:
        return Distribution(score.result(np.zeros(1, np.int64)), [1])
    if not scoring.dropped and isinstance(score, Sum):
        return summed([(score_of_one(each, score), scoring.count)])
    bits = scoring.count * math.log2(each.total)
    check_table(0, bits)
    if scoring.kept == 1:
        return score_of_one(_keep_one(each, scoring, bits), score)
    if isinstance(score, Sum):
        return _kept_sum(each, scoring, score, bits)
    return face_by_face(each, scoring)


def face_by_face(each: Distribution, scoring: Scoring) -> Distribution:
    """The odds of any score: each face in turn is shown by every possible number of dice."""
    count, kept, unmet = scoring.count, scoring.kept, each.total
    bits = count * math.log2(each.total)
    # A row's group is how many dice have been met, and its value is what the score carries.
    rows = whole_groups(np.ones(1, ways_type(each.total**count)))
    done: list[Rows] = []
    for face, ways in list(each.items())[:: 1 if scoring.keeps_lowest else -1]:
        unmet -= ways
        parts = []
        for met in np.unique(rows.group).tolist():
            these, left, needed = rows.only(rows.group == met), count - met, kept - met
            spend(pair_seconds(len(these.size) * (needed + 1), bits) + needed * 5e-6)
            choices = [math.comb(left, showing) * ways**showing for showing in range(needed)]
            # Once enough dice show it, the rest are dropped and may show any face to come.
            too_few = sum(n * unmet ** (left - showing) for showing, n in enumerate(choices))
            choices.append((ways + unmet) ** left - too_few)
            showing = np.tile(np.arange(needed + 1), len(these.size))
            carried = scoring.score.step(these.value.repeat(needed + 1), face, showing)
            sizes = np.outer(these.size, np.array(choices, these.size.dtype)).ravel()
            parts.append(Rows(met + showing, carried, sizes))
        rows = merged(stacked(parts))
        done.append(rows.only(rows.group == kept))
        rows = rows.only(rows.group < kept)
    rows = stacked(done)
    return gathered(scoring.score.result(rows.value), rows.size)


def _value_of_one_die(pool: Pool) -> Distribution:
    die = pool.die
    spend(pair_seconds(len(die.faces), 0))
    if die.plain:
        return Distribution(die.faces, die.weights.tolist())
    faces, ways = die.faces[die.ways > 0], die.ways[die.ways > 0]
    gains = np.asarray(pool.gains(faces), dtype=np.int64)
    if die.explode:
        again = within(faces, die.explode)
        stops, goes_on = (gathered(gains[some], ways[some]) for some in (~again, again))
        value = _exploding(stops, goes_on, die.depth)
    else:
        value = Distribution(gains, ways.tolist())
    return mapped(value, die.clamp_all) if die.clamped and not pool.extra_dice else value


def _exploding(stops: Distribution, goes_on: Distribution, depth: int) -> Distribution:
    """The last throw that is allowed stands, whatever it shows."""
    outcomes = stops.total + goes_on.total
    gains = np.concatenate([stops.outcomes, goes_on.outcomes])
    # Gains are counted from `base`, so that a Fudge die needs no negative powers.
    base, stride = min(int(gains.min()), 0), int(np.gcd.reduce(gains)) or 1
    bits = (depth + 1) * math.log2(outcomes)
    check_table(0, bits)
    check_fits((depth + 1) * (max(int(gains.max()), 0) - base) // stride + 1, bits)
    stop, go_on = (to_polynomial(odds, stride, base) for odds in (stops, goes_on))
    chain = stop + go_on
    for extra in range(1, depth + 1):
        chain = (stop * outcomes**extra).left_shift(-base // stride * extra) + times(go_on, chain)
    return to_distribution(chain, base * (depth + 1), stride)


def _keep_one(each: Distribution, scoring: Scoring, bits: float) -> Distribution:
    """The highest is at most n just when all are; likewise the lowest, from the other end."""
    check_table(len(each), bits)
    spend(2 * pair_seconds(len(each), max(bits, 62)))
    ways = [each.total - w for w in each.cumulative] if scoring.keeps_lowest else each.cumulative
    powers = [within_reach**scoring.count for within_reach in ways]
    return Distribution(each.outcomes, [abs(a - b) for a, b in pairwise(powers)])


def _kept_sum(each: Distribution, scoring: Scoring, score: Sum, bits: float) -> Distribution:
    """Gains are counted in strides from that of the first value kept, to keep polynomials short."""
    way = 1 if scoring.keeps_lowest else -1
    gains = score.gains(each.outcomes).astype(np.int64)[::way]
    # Going down from the first gain lets `_keep` take its quicker path.
    stride = (int(np.gcd.reduce(gains - gains[0])) or 1) * (-1 if gains[-1] > gains[0] else 1)
    steps = zip(((gains - gains[0]) // stride).tolist(), each.weights[::way], strict=True)
    ranks = [(gain, sum(w for _, w in alike)) for gain, alike in groupby(steps, itemgetter(0))]
    return mapped(_keep(scoring, ranks, bits), lambda n: n * stride + scoring.kept * gains[0])


def _keep(scoring: Scoring, ranks: list[tuple[int, int]], bits: float) -> Distribution:
    """Goes through what the last kept die can be, and how many dice can rank ahead of it.

    `ranks` has (gain, ways) for one die, from the value kept first to the one dropped first.
    """
    kept = scoring.kept
    lowest = min(score for score, _ in ranks)
    length = kept * (max(score for score, _ in ranks) - lowest) + 1
    check_fits(length, bits)
    if length * bits > _MAX_KEEP_BITS:
        raise TooLargeError
    table = length * (2e-8 + bits * 1e-9 * min(1 + kept / 12, 3.6))
    spend(len(ranks) * (0.7 * pair_seconds(4 * kept + 8, max(bits, 62)) + table))
    arrangements = [1]
    for ahead in range(1, kept):
        arrangements.append(arrangements[-1] * (scoring.count - ahead + 1) // ahead)
    behind = sum(ways for _, ways in ranks)
    # Every score ahead of the last kept die lies on one side of it, so their distances from it
    # make a polynomial. Where they lie below it, that polynomial is read backwards.
    better, least = fmpz_poly(), ranks[0][0]
    total = fmpz_poly()
    for score, ways in ranks:
        spend(0)
        behind -= ways
        by_ahead = fmpz_poly(list(map(mul, arrangements, _fills(scoring, ways, behind))))
        place = kept * (score - lowest)
        if score <= least:
            total += by_ahead(better.right_shift(score - lowest)).left_shift(place)
        else:
            total += _reversed(by_ahead(_reversed(better, score - lowest)), place)
        better[score - lowest] += ways
        least = min(least, score)
    return to_distribution(total, kept * lowest)


def _reversed(polynomial: fmpz_poly, degree: int) -> fmpz_poly:
    """Swaps the coefficients of x ** n and x ** (degree - n)."""
    return fmpz_poly(polynomial.coeffs()[::-1]).left_shift(degree - polynomial.degree())


def _fills(scoring: Scoring, level: int, behind: int) -> list[int]:
    """For each number of dice ahead of the last kept one, the ways for the others to fall.

    A die ties with it in `level` ways and is worse in `behind` ways. Only dropped dice are worse.
    """
    dropped = scoring.dropped
    ways: int = (level + behind) ** dropped
    overflow: int = behind ** (dropped + 1)
    fills = []
    for rest in range(dropped, scoring.count):
        # One more die can be anything, unless that leaves one too many behind.
        ways = ways * (level + behind) - overflow
        overflow = overflow * level * (rest + 1) // (rest + 1 - dropped)
        fills.append(ways)
    return fills[::-1]

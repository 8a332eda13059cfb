"""Exact odds for one pool of dice, or for repeated rolls that are scored like one."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise
from operator import itemgetter, mul

import numpy as np
from flint import fmpz_poly

from dicegui.dice.branching import Sizes
from dicegui.dice.die import within
from dicegui.dice.exact.budget import TooLargeError, check_table, pair_seconds, spend
from dicegui.dice.exact.combining import gathered, mapped, summed, ways_type
from dicegui.dice.exact.faces import ON_FAIR_DICE
from dicegui.dice.exact.polynomials import (
    check_fits,
    power,
    times,
    to_distribution,
    to_polynomial,
)
from dicegui.dice.pool import Pool
from dicegui.dice.scores import TOTAL, Score, Scoring, Sum
from dicegui.dice.walking import Face, Kind, Walk, walk_faces
from dicegui.stats.distribution import Distribution
from dicegui.stats.weighted import Ints

#: Keeping dice makes one uninterruptible call on a table, so its tables must be smaller.
_MAX_KEEP_BITS = 8_000_000
#: More than any number of dice, so that two such numbers can be packed into one.
_ANY_COUNT = 2**30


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
    if scoring.kept == 1 and not scoring.keeps_middle:
        return score_of_one(_keep_one(each, scoring, bits), score)
    if isinstance(score, Sum) and not scoring.keeps_middle:
        return _kept_sum(each, scoring, score, bits)
    if score in ON_FAIR_DICE and not scoring.dropped and len(set(each.weights)) == 1:
        found = ON_FAIR_DICE[score](scoring.count, len(each))
        return Distribution.of_ways(
            {n: w * each.weights[0] ** scoring.count for n, w in found.items()}
        )
    (results,), ways = face_by_face([(each, scoring.count)], [scoring])
    return gathered(results, ways)


def face_by_face(
    kinds: Sequence[tuple[Distribution, int]], scorings: Sequence[Scoring], walk: Walk = walk_faces
) -> tuple[list[Ints], Sizes]:
    """For so many values of each kind: a column for each score, and the ways to each row."""
    check_table(0, bits := sum(count * math.log2(each.total) for each, count in kinds))
    outcomes = math.prod(each.total**count for each, count in kinds)

    @lru_cache(maxsize=1024)
    def choices(left: int, most: int, ways: int, later: int) -> list[int]:
        """The ways for each number of dice to show a face. After `most`, the rest are free."""
        spend(pair_seconds(4 * most, max(bits, 62)) if most < left or not later else 0)
        fewer = _exactly(left, ways)[:most]
        if most == left:
            return [*(fewer if later else [0] * most), ways**left]
        too_few = sum(each * later ** (left - showing) for showing, each in enumerate(fewer))
        return [*(fewer if later else [0] * most), (ways + later) ** left - too_few]

    def divide(face: Face, sizes: Sizes) -> tuple[Ints, Ints, Sizes]:
        lengths = face.most + 1
        rows, scores = int(lengths.sum()), len(scorings)
        spend(3e-4 + pair_seconds(rows, bits) * (0.4 + 0.2 * scores) + rows * scores**2 * 1e-8)
        cases, case_of = np.unique(face.left * _ANY_COUNT + face.most, return_inverse=True)
        tables = [choices(*divmod(case, _ANY_COUNT), *face[:2]) for case in cases.tolist()]
        starts = np.cumsum([0, *map(len, tables)])
        old = np.arange(len(sizes)).repeat(lengths)
        showing = np.arange(len(old)) - (lengths.cumsum() - lengths)[old]
        factors = np.array(list(chain.from_iterable(tables)), sizes.dtype)
        return old, showing, sizes[old] * factors[starts[case_of][old] + showing]

    dice = [Kind(count, dict(each.items())) for each, count in kinds]
    columns, ways = walk(dice, scorings, np.ones(1, ways_type(outcomes)), divide)
    return columns[1:], ways


@lru_cache(maxsize=64)
def _exactly(dice: int, ways: int) -> list[int]:
    """For each number of these dice: the ways to choose them and have them show a face."""
    return list(accumulate(range(dice), lambda n, k: n * (dice - k) * ways // (k + 1), initial=1))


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
    if scoring.dropped == 1 and kept > 20:
        return to_distribution(_drop_one(scoring.count, ranks, lowest), kept * lowest)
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
        by_ahead = fmpz_poly(
            list(map(mul, arrangements, _fills(scoring, ways, behind), strict=True))
        )
        index = kept * (score - lowest)
        if score <= least:
            total += by_ahead(better.right_shift(score - lowest)).left_shift(index)
        else:
            total += _reversed(by_ahead(_reversed(better, score - lowest)), index)
        better[score - lowest] += ways
        least = min(least, score)
    return to_distribution(total, kept * lowest)


def _drop_one(count: int, ranks: list[tuple[int, int]], lowest: int) -> fmpz_poly:
    """The dropped die has a rank just when all dice have that or better, but not all better."""
    die, better, total = fmpz_poly(), fmpz_poly(), fmpz_poly()
    for gain, ways in ranks:
        die[gain - lowest] += ways
        first = min(at for at in range(len(die)) if die[at])
        as_good = power(die.right_shift(first), count).left_shift(first * count)
        total, better = total + (as_good - better).right_shift(gain - lowest), as_good
    return total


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

"""Rolls a hand in bulk for any scores, by drawing how many of its dice show each face in turn."""

import math
from collections.abc import Sequence

import numpy as np

from dicegui.dice.branching import Rows, Sizes, merged, stacked
from dicegui.dice.die import Die
from dicegui.dice.rolling.effort import Effort
from dicegui.dice.scores import Scoring
from dicegui.dice.walking import Face, Kind, Walk
from dicegui.stats.weighted import Floats, Ints


def face_by_face(
    effort: Effort,
    rng: np.random.Generator,
    dice: Sequence[tuple[Die, int]],
    scorings: Sequence[Scoring],
    sizes: Sizes,
    walk: Walk,
) -> tuple[list[Ints], Sizes]:
    """Divides groups of rolls by their scores, as `walk_faces` does. No die may explode."""
    effort.require(max(len(die.faces) for die, _ in dice) * (1 + min(scorings[0].kept, 3)))
    factorials = np.array([math.lgamma(n + 1) for n in range(max(n for _, n in dice) + 1)])

    def divide(face: Face, sizes: Sizes) -> tuple[Ints, Ints, Sizes]:
        lefts, case_of = np.unique(face.left, return_inverse=True)
        effort.charge(len(sizes) + len(lefts) * len(factorials) // 4)
        stops = _chances_of_no_more(lefts, face.ways / (face.ways + face.later), factorials)
        old, parts, made = np.arange(len(sizes)), list[Rows](), 0
        while len(old):
            showing = len(parts)
            chance = np.where(face.most[old] == showing, 1, stops[case_of[old], showing])
            stopped = rng.binomial(sizes, chance)
            parts.append(Rows(old, np.full(len(old), showing), stopped).only(stopped > 0))
            effort.charge(len(old) * (1 + len(scorings)))
            effort.check_room(made := made + len(parts[-1].size) * len(scorings))
            old, sizes = old[stopped < sizes], (sizes - stopped)[stopped < sizes]
        return stacked(parts)[:3]

    kinds = [Kind(count, _ways_to_each_value(die)) for die, count in dice]
    return walk(kinds, scorings, sizes, divide, effort.steps)


def _ways_to_each_value(die: Die) -> dict[int, int]:
    faces = merged(Rows(0 * die.faces, die.clamp_all(die.faces).astype(np.int64), die.ways))
    return dict(zip(faces.value.tolist(), faces.size.tolist(), strict=True))


def _chances_of_no_more(dice: Ints, chance: float, factorials: Floats) -> Floats:
    """For each number of dice, and each k: the chance that just k show a face, if at least k do."""
    dice, showing = dice[:, None], np.arange(len(factorials))
    if chance == 1:
        return np.asarray(showing >= dice, float)
    others = (dice - showing).clip(min=0)
    logs = showing * math.log(chance) + others * math.log1p(-chance)
    logs = np.where(showing <= dice, logs - factorials[showing] - factorials[others], -1e300)
    at_least = np.logaddexp.accumulate(logs[:, ::-1], axis=1)[:, ::-1]
    stops: Floats = np.exp(logs - at_least)
    return stops

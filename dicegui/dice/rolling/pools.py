"""Rolls a pool in bulk for any score, by drawing how many of its dice show each face in turn."""

import math

import numpy as np

from dicegui.dice.branching import Rows, Sizes, merged, stacked, whole_groups
from dicegui.dice.pool import Pool
from dicegui.dice.rolling.effort import MAX_ROWS, Effort
from dicegui.stats.weighted import Floats, Ints


def face_by_face(effort: Effort, rng: "np.random.Generator", pool: Pool, sizes: Sizes) -> Rows:
    """Divides each group of rolls by the pool's score. Its dice must not explode."""
    die, score, kept = pool.die, pool.score, pool.scoring.kept
    faces = merged(Rows(0 * die.faces, die.clamp_all(die.faces).astype(np.int64), die.ways))
    order = list(zip(faces.value.tolist(), faces.size.tolist(), strict=True))
    order, unmet = order[:: 1 if pool.scoring.keeps_lowest else -1], int(die.ways.sum())
    effort.require(len(order) * (1 + min(kept, 3)))
    factorials = np.array([math.lgamma(n + 1) for n in range(pool.count + 1)])
    # A row's group stands for both its group of rolls and how many kept dice it has met.
    rows = whole_groups(sizes)._replace(group=np.arange(len(sizes)) * (kept + 1))
    done = rows.only(np.zeros(0, np.int64))
    for index in effort.steps(len(order)):
        if not len(rows.size):
            continue
        (face, ways), parts, waiting = order[index], list[Rows](), 0
        met, kind = np.unique(rows.group % (kept + 1), return_inverse=True)
        effort.charge(len(rows.size) + len(met) * pool.count // 4)
        stops = _chances_of_no_more(pool.count - met, ways / unmet, factorials)
        unmet, showing = unmet - ways, 0
        while len(rows.size):
            effort.charge(2 * len(rows.size))
            # Once enough dice show it, any more would be dropped.
            chance = np.where(met[kind] + showing == kept, 1, stops[kind, showing])
            stopped = rng.binomial(rows.size, chance)
            here = Rows(rows.group + showing, rows.value, stopped).only(stopped > 0)
            parts.append(here._replace(value=score.step(here.value, face, showing)))
            if (waiting := waiting + len(here.size)) > MAX_ROWS:
                parts = [merged(stacked(parts))]
                effort.charge(waiting := len(parts[0].size))
            going_on = stopped < rows.size
            rows, kind = rows._replace(size=rows.size - stopped).only(going_on), kind[going_on]
            showing += 1
        rows = merged(stacked([done, *parts]))
        is_done = rows.group % (kept + 1) == kept
        done, rows = rows.only(is_done), rows.only(~is_done)
        effort.charge(len(done.size) // 4)
    return merged(Rows(done.group // (kept + 1), score.result(done.value), done.size))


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

"""Scores a hand in any number of ways at once, by going through its faces in order.

At each face, every number of the dice that are left may show it. Exact odds weigh each number by
its ways, and bulk rolling draws it.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicegui.dice.branching import Rows, Sizes, merged
from dicegui.dice.scores import Scoring
from dicegui.stats.weighted import Ints


class Kind(NamedTuple):
    """So many dice, and the ways for one of them to show each face."""

    dice: int
    ways: Mapping[int, int]


class Face(NamedTuple):
    """A face, for one kind of dice. A die shows it in `ways`, and a face yet to come in `later`."""

    ways: int
    later: int
    #: For each row: how many of the dice are left, and how many of those could still be kept.
    left: Ints
    most: Ints


#: Divides rows by how many dice show the face. `most` stands for that many or more.
#: It returns each new row's old row, that number, and its size.
Divide = Callable[[Face, Sizes], tuple[Ints, Ints, Sizes]]


Walk = Callable[..., tuple[list[Ints], Sizes]]


def distinct(columns: Sequence[Ints], sizes: Sizes) -> tuple[list[Ints], Sizes]:
    """Merges rows that are alike in every column, and leaves out those with no size."""
    if not len(sizes):
        return list(columns), sizes
    lows = [int(column.min()) for column in columns]
    spans = [int(column.max()) - low + 1 for column, low in zip(columns, lows, strict=True)]
    if math.prod(spans) >= 2**62:
        table, keys = np.unique(columns, axis=1, return_inverse=True)
        _, keys, sizes, _ = merged(Rows(0 * keys, keys, sizes))
        return list(table[:, keys]), sizes
    keys = columns[0] - lows[0]
    for column, low, span in zip(columns[1:], lows[1:], spans[1:], strict=True):
        keys = keys * span + (column - low)
    _, keys, sizes, _ = merged(Rows(0 * keys, keys, sizes))
    unpacked = []
    for low, span in zip(lows[::-1], spans[::-1], strict=True):
        keys, column = np.divmod(keys, span)
        unpacked.append(column + low)
    return unpacked[::-1], sizes


def walk_faces(
    kinds: Sequence[Kind],
    scorings: Sequence[Scoring],
    sizes: Sizes,
    divide: Divide,
    steps: Callable[[int], Iterable[int]] = range,
) -> tuple[list[Ints], Sizes]:
    """Rows with a column for the group that each came from and for each score, and their sizes."""
    count, later = scorings[0].count, [sum(kind.ways.values()) for kind in kinds]
    # Starting from the nearer end lets the dice past the last kept one go unlooked at.
    upward = max(each.ranks.stop for each in scorings) < count - min(
        e.ranks.start for e in scorings
    )
    ranks = [each.ranks for each in scorings]
    ends = [(r.start, r.stop) if upward else (count - r.stop, count - r.start) for r in ranks]
    needed, way = max(stop for _, stop in ends), 1 if upward else -1
    faces = sorted({face for kind in kinds for face in kind.ways})[::way]
    # After the group come what each score carries, the dice met, and the dice left of each kind.
    zeros, at_met = np.zeros(len(sizes), np.int64), 1 + len(scorings)
    rows = [np.arange(len(sizes)), *[zeros] * at_met, *(zeros + kind.dice for kind in kinds)]
    done: tuple[list[Ints], Sizes] = [zeros[:0]] * at_met, sizes[:0]
    for index in steps(len(faces)):
        face = faces[index]
        for at, kind in enumerate(kinds, at_met + 1):
            if len(sizes) and (ways := kind.ways.get(face)):
                if at > at_met + 1:
                    rows, sizes = distinct(rows, sizes)
                later[at - at_met - 1] -= ways
                left = rows[at]
                most = (needed - count + np.sum(rows[at_met + 1 :], axis=0)).clip(0, left)
                old, showing, sizes = divide(Face(ways, later[at - at_met - 1], left, most), sizes)
                rows = [column[old] for column in rows]
                rows[at] = np.where(showing == most[old], 0, rows[at] - showing)
        if not len(sizes):
            continue
        before, met = rows[at_met], count - np.sum(rows[at_met + 1 :], axis=0)
        for at, (scoring, (start, stop)) in enumerate(zip(scorings, ends, strict=True), 1):
            showing = (np.minimum(met, stop) - np.maximum(before, start)).clip(min=0)
            rows[at] = scoring.score.step(rows[at], face, showing)
            if faces[index + 1 : index + 2] != [face + way]:
                rows[at] = scoring.score.step(rows[at], face + way, 0)
        del rows[at_met]
        rows, sizes = distinct(rows, sizes)
        rows.insert(at_met, met := count - np.sum(rows[at_met:], axis=0))
        if (over := met == count).any():
            results = [each.score.result(rows[at][over]) for at, each in enumerate(scorings, 1)]
            both = zip(done[0], [rows[0][over], *results], strict=True)
            done = distinct(list(map(np.concatenate, both)), np.concatenate([done[1], sizes[over]]))
            rows, sizes = [column[~over] for column in rows], sizes[~over]
    return done


def walk_contest(
    kinds: Sequence[Kind],
    scorings: Sequence[Scoring],
    sizes: Sizes,
    divide: Divide,
    steps: Callable[[int], Iterable[int]] = range,
) -> tuple[list[Ints], Sizes]:
    """Like `walk_faces`, for two pools and how many of their pairs the first wins."""
    pairs, later = min(each.kept for each in scorings), [sum(k.ways.values()) for k in kinds]
    faces = sorted({face for kind in kinds for face in kind.ways}, reverse=True)
    zeros = np.zeros(len(sizes), np.int64)
    # The columns are the group, the wins, and the dice that each side has left.
    rows = [np.arange(len(sizes)), zeros, *(zeros + kind.dice for kind in kinds)]

    def paired(side: int, left: Ints) -> Ints:
        return (scorings[side].ranks.stop - left).clip(0, pairs)

    for index in steps(len(faces)):
        # The second side goes first, so that its ties are known.
        for side in (1, 0):
            if ways := kinds[side].ways.get(faces[index]):
                later[side] -= ways
                left = rows[2 + side]
                most = (left - (scorings[side].ranks.stop - pairs)).clip(min=0)
                old, showing, sizes = divide(Face(ways, later[side], left, most), sizes)
                rows = [column[old] for column in rows]
                rows[2 + side] = np.where(showing == most[old], 0, left[old] - showing)
                if side == 0:
                    settled = np.maximum(paired(0, left[old]), paired(1, rows[3]))
                    rows[1] = rows[1] + (paired(0, rows[2]) - settled).clip(min=0)
                rows, sizes = distinct(rows, sizes)
    return distinct(rows[:2], sizes)

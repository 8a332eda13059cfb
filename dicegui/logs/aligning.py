"""Finds the rolls that two logs share, though rolls were corrected, removed, added or moved."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dicegui.checkpoints import checkpoint
from dicegui.stats.weighted import Floats

Places = NDArray[np.int16]

#: Evidence is in bits: a stretch that scores n turns up by chance at most 1 time in 2 ** n.
_TELLING_BITS = 14
#: What a roll that differs costs, if 1 in 50 is corrected.
_SLIP = math.log2(0.02)
_GIVE_UP = 40
#: Two logs that are equal throughout and this long are one log, whatever they hold.
_LONG_ENOUGH = 20
#: How many rolls may be searched in all, so that two huge logs take about a second.
_SEARCHED = 3 * 10**8


def partners(old: Places, new: Places, fair: Floats) -> NDArray[np.int32]:
    """For each new roll, the index of the old roll that it is, or -1. `fair` has their chances."""
    found = np.full(len(new), -1, dtype=np.int32)
    if len(new) >= _LONG_ENOUGH and np.array_equal(old, new):
        return np.arange(len(new), dtype=np.int32)
    if not (len(old) and len(new)):
        return found
    # A loaded die repeats itself more than a fair one does.
    shares = np.maximum(fair, np.bincount(new[:100_000], minlength=len(fair)) / len(new[:100_000]))
    bits = np.log2(0.98 / shares + 0.02)
    anywhere = _TELLING_BITS + math.log2(len(old) * len(new))
    # Rolls that are paired are struck out, with a different mark on each side.
    left, right = old.copy(), new.copy()

    def pair(at_old: int, at_new: int, is_at_an_end: bool = False) -> None:
        ahead, evidence = _reach(left[at_old:], right[at_new:], bits)
        back, more = _reach(left[:at_old][::-1], right[:at_new][::-1], bits)
        # A log that is the beginning or the end of the other had only two tries at that by chance.
        is_whole = is_at_an_end and ahead + back >= min(len(old), len(new)) - 2
        if evidence + more >= (_TELLING_BITS if is_whole else anywhere):
            olds, news = slice(at_old - back, at_old + ahead), slice(at_new - back, at_new + ahead)
            free = (left[olds] >= 0) & (right[news] >= 0)
            np.copyto(found[news], np.arange(olds.start, olds.stop, dtype=np.int32), where=free)
            left[olds][free], right[news][free] = -1, -2

    pair(0, 0, is_at_an_end=True)
    pair(len(old), len(new), is_at_an_end=True)
    length = math.ceil(anywhere / max(float(fair @ bits), 0.3))
    if len(old) <= len(new):
        for at_old, at_new in _seeds(left, right, length):
            pair(at_old, at_new)
    else:
        for at_new, at_old in _seeds(right, left, length):
            pair(at_old, at_new)
    if (found >= 0).any():
        _pair_scraps(left, right, found, length)
    return found


def _reach(old: Places, new: Places, bits: Floats) -> tuple[int, float]:
    """How far the two go on alike but for the odd slip, and the evidence in that stretch."""
    reach, best, score, start, size = 0, 0.0, 0.0, 0, 64
    while start < (end := min(start + size, len(old), len(new))) and score > best - _GIVE_UP:
        checkpoint()
        olds, news = old[start:end], new[start:end]
        # A roll that repeats the last counts for nothing, since some logs are written in runs.
        telling = bits[news.clip(min=0)] * np.append(True, news[1:] != news[:-1])
        scores = score + np.where(olds == news, telling, _SLIP).cumsum()
        peak = len(scores) - 1 - int(scores[::-1].argmax())
        if scores[peak] >= best:
            reach, best = start + peak + 1, float(scores[peak])
        score, start, size = float(scores[-1]), end, min(2 * size, 2**17)
    return reach, best


def _seeds(short: Places, long: Places, length: int) -> Iterator[tuple[int, int]]:
    """Where stretches of the shorter log that are not paired yet stand in the longer."""
    haystack = long.astype(np.uint8).tobytes()
    step, last = (
        max(2, len(short) * len(long) // _SEARCHED, len(short) // 5_000),
        len(short) - length,
    )
    for start in [*range(0, last, min(step, max(last // 8, 1))), last] if last >= 0 else ():
        seed = short[start : start + length]
        if seed.min() >= 0 and (at := haystack.find(seed.astype(np.uint8).tobytes())) >= 0:
            yield start, at
        checkpoint()


def _pair_scraps(left: Places, right: Places, found: NDArray[np.int32], length: int) -> None:
    """Pairs the few old rolls between or beside the shared stretches with the new ones there."""
    edges = np.flatnonzero(np.diff(left >= 0, prepend=False, append=False)).reshape(-1, 2)
    for start, end in edges[edges[:, 1] - edges[:, 0] <= 2 * length][:200].tolist():
        step = 1 if start else -1
        beside = next(
            iter(np.flatnonzero(found == (start - 1 if start else end))[:1].tolist()), None
        )
        olds, news = list(range(start, end))[::step], list[int]()
        while beside is not None and 0 <= (beside := beside + step) < len(right):
            if right[beside] < 0 or len(news) > len(olds) + 2:
                break
            news.append(beside)
        for alike_only in (True, False):
            for old in olds.copy():
                new = next((n for n in news if not alike_only or right[n] == left[old]), None)
                if new is not None:
                    found[new] = old
                    olds.remove(old)
                    news.remove(new)

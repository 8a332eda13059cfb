"""The three charts of the Samples tab: the dice, the latest sample, and all samples."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from dicegui.features.samples.sampling import Statistic, Theory
from dicegui.features.samples.tables import SampleResult, how_unusual, recorded, tail, value_text
from dicegui.reports.figure import Axis, Figure, Layer, segments, steady_top
from dicegui.reports.tally_figure import bin_axis, bin_name
from dicegui.stats.bins import Bins
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats, Ints, Weighted

_MOST_DOTS = 300
_FEWEST_FOR_CURVES = 100
_SDS_SHOWN = 4.5


def _dots(x: Floats, counts: Floats, color: str, label: str, most: float) -> Layer:
    """A dot for each one, stacked. They shrink as the stacks grow."""
    whole = np.rint(counts).astype(int)
    heights = np.arange(whole.sum()) - (whole.cumsum() - whole).repeat(whole) + 0.5
    return Layer("o", color, x.repeat(whole), heights, label, float(np.clip(170 / most, 4, 11)))


def _bars_of_rolls(theory: Theory, bins: Bins, rolls: Weighted) -> list[Layer]:
    design, width = theory.design, 0.8 * bins.width
    if design.statistic is not Statistic.SHARE:
        return [Layer("bars", "quiet", bins.centres, bins.shares(rolls), width=width)]
    chosen = bins.shares(rolls, design.target, design.target)
    return [
        Layer("bars", "quiet", bins.centres, bins.shares(rolls), width=width),
        Layer("bars", "session", bins.centres, chosen, width=width),
    ]


def dice_figures(theory: Theory, rolls: Ints | None) -> list[Figure]:
    """Two charts: the odds of one roll, and the `rolls` of the latest sample, if any."""
    design, odds = theory.design, theory.dice_odds
    bins = Bins.covering(odds, most=80)
    x, top = Axis("Total of one roll", *bins.span), 1.15 * bins.shares(odds).max()

    x = bin_axis("Result of one roll", bins, odds.labels) if odds.labels else x

    def mean_line(mean: Fraction, height: float) -> list[Layer]:
        line = Layer("segments", "pink", *segments(float(mean), float(mean), 0, height), "Mean")
        return [line] if design.statistic is Statistic.MEAN else []

    def readout(values: Weighted, at: float) -> str:
        low, high = bins.at(at)
        return f"{bin_name('Total', low, high, odds.labels)}: {values.chance(low, high).percent}"

    layers = [*_bars_of_rolls(theory, bins, odds), *mean_line(odds.mean, top)]
    y = Axis("Chance", 0, top, "percent")
    dice = Figure(f"Odds of {design.dice}", x, y, layers, "Exact", lambda at: readout(odds, at))
    if rolls is None:
        return [
            dice,
            Figure("Latest sample", x, Axis("Rolls", 0, 8), [], hint="Its rolls appear here."),
        ]
    tally = Tally.of_rolls(rolls)
    title = f"Latest sample: {recorded(design)} = {value_text(design, int(design.score(rolls)))}"
    shares = bins.shares(tally)
    if design.size <= 100:
        high = max(1.6 * top * design.size, shares.max() * design.size + 1, 4)
        if design.statistic is Statistic.SHARE:
            color, chosen = "quiet", bins.shares(tally, design.target, design.target)
        else:
            color, chosen = "session", np.zeros_like(shares)
        layers = [
            _dots(bins.centres, part * design.size, shade, "", 2 * high)
            for part, shade in ((shares, color), (chosen, "session"))
        ]
        y = Axis("Rolls", 0, high)
    else:
        y = Axis("% of rolls", 0, steady_top(top, shares.max()), "percent")
        layers = _bars_of_rolls(theory, bins, tally)
    layers += mean_line(tally.mean, y.high)
    return [
        dice,
        Figure(title, x, y, layers, counted(design.size, "roll"), lambda at: readout(tally, at)),
    ]


def _span(theory: Theory, scores: Tally) -> tuple[float, float]:
    """The scores that a sample is at all likely to reach, or has."""
    reach, (lowest, highest) = _SDS_SHOWN * theory.sd + 1, theory.reach
    low = max(float(theory.mean) - reach, lowest - 0.5)
    high = min(float(theory.mean) + reach, highest + 0.5)
    if scores:
        return min(low, scores.lowest - 0.5), max(high, scores.highest + 0.5)
    return low, high


def _bins(theory: Theory, scores: Tally, shown: float, most: int) -> Bins:
    """Over the likely scores, and at most so many to the width of scores that is shown."""
    odds, stride, anchor = theory.dice_odds, 1, 0
    if theory.design.statistic is not Statistic.SHARE:
        stride = int(np.gcd.reduce(odds.outcomes - odds.lowest)) or 1
        anchor = theory.design.size * odds.lowest
    low, high = _span(theory, scores)
    size = max(math.ceil(shown / stride / most), 1)
    start = anchor + stride * math.ceil((low - anchor) / stride)
    return Bins(start, stride, size, int((high - start) // (stride * size)) + 1)


def _kept_bins(scores: Tally, shown: float) -> Bins:
    stride = int(np.gcd.reduce(scores.outcomes - scores.lowest)) or 1
    size = max(math.ceil(shown / stride / 70), 1)
    return Bins(
        scores.lowest, stride, size, (scores.highest - scores.lowest) // (stride * size) + 1
    )


def _normal(theory: Theory, bins: Bins) -> Floats:
    edges = bins.span[0] + bins.width * np.arange(bins.count + 1) - float(theory.mean)
    return np.diff([math.erf(edge / (theory.sd or 1e-9) / math.sqrt(2)) / 2 for edge in edges])


def score_at(theory: Theory, x: float) -> int:
    """The score that a point on the chart of all samples stands for."""
    lowest, highest = theory.reach
    return int(min(max(round(x / theory.design.unit), lowest), highest))


def samples_figure(
    theory: Theory,
    results: Sequence[SampleResult],
    shared: Axis | None,
    normal: bool,
    marked: Fraction | None,
    caption: str,
) -> Figure:
    """The chart of all samples against their theory, with a line for each kept result that fits.

    `shared` is the axis of the charts above, if this one should use it too.
    """
    design, scores, unit = theory.design, results[0].scores, float(theory.design.unit)
    fitting = [each for each in results[1:] if each.design.statistic is design.statistic]
    joiner = "in" if design.statistic is Statistic.SHARE else "of"
    name = f"{recorded(design).capitalize()} {joiner} a sample"
    values = [unit * end for end in _span(theory, scores)]
    for kept in fitting:
        values += [
            kept.design.unit * end for end in (kept.scores.lowest - 0.5, kept.scores.highest + 0.5)
        ]
    x = Axis(
        name,
        min(values),
        max(values),
        "percent" if design.statistic is Statistic.SHARE else "decimal",
    )
    if shared and all(each.design.dice == design.dice for each in fitting):
        x = replace(shared, title=name)
    as_dots = 0 < scores.total <= _MOST_DOTS
    bins = _bins(theory, scores, (x.high - x.low) / unit, 70 if as_dots else 160)
    centres, shares = unit * bins.centres, bins.shares(scores)
    # Dots stand on a scale of counts, and the curves must follow.
    scale = dots = scores.total if as_dots else 1
    exact = "Exact"
    # Beside a few dots, a kept result would lie flat.
    if as_dots and fitting and dots < _FEWEST_FOR_CURVES:
        scale, exact = _FEWEST_FOR_CURVES, f"Exact (curves are for {_FEWEST_FOR_CURVES} samples)"
    curves = (
        [Layer("line", "expected", centres, scale * bins.shares(theory.exact), exact, 1.5)]
        if theory.exact
        else []
    )
    if normal or not theory.exact:
        curves.append(
            Layer(
                "line",
                "pink",
                centres,
                scale * _normal(theory, bins),
                "Normal curve",
                1.5,
                dash="dashed",
            )
        )
    for kept in fitting:
        their_unit = float(kept.design.unit)
        theirs = _kept_bins(kept.scores, (x.high - x.low) / their_unit)
        heights = (
            scale * theirs.shares(kept.scores) * (bins.width * unit) / (theirs.width * their_unit)
        )
        curves.append(
            Layer("line", kept.color, their_unit * theirs.centres, heights, kept.name(results))
        )
    expected, label = (
        max(np.asarray(curve.y).max() for curve in curves),
        results[0].name(results) if fitting else "Samples",
    )
    if as_dots:
        y = Axis("Samples", 0, 5 * math.ceil(max(1.3 * expected, dots * shares.max() + 1, 10) / 5))
        drawn = _dots(centres, dots * shares, "session", label, y.high)
    else:
        y = Axis("% of samples", 0, steady_top(0.9 * expected, shares.max()), "percent")
        drawn = Layer("bars", "session", centres, shares, label, unit * bins.width, opacity=0.6)
    layers = [drawn, *curves]
    if marked is not None:
        ends = np.clip(
            [
                unit * (end + half)
                for end, half in zip(tail(theory, marked), (-0.5, 0.5), strict=True)
            ],
            x.low,
            x.high,
        )
        layers.insert(0, Layer("band", "caution", ends, [y.high] * 2, base=[0, 0], opacity=0.16))
    return Figure(
        "All samples",
        x,
        y,
        layers,
        caption,
        lambda at: how_unusual(theory, scores, Fraction(score_at(theory, at))),
    )

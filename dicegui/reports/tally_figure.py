"""The chart of tallies against their distribution."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dicegui.dice.words import Labels
from dicegui.reports.display import USUAL, Display
from dicegui.reports.figure import Axis, Figure, Layer, segments, steady_top, whiskers
from dicegui.reports.series import Series
from dicegui.stats.bins import Bins
from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import chance_range
from dicegui.stats.formatting import counted, percent, shortened, whole

_MOST_STACKED = 40


def result_noun(odds: Distribution) -> str:
    """What one outcome is called in a heading."""
    return "Result" if odds.labels else "Total"


def bin_name(noun: str, low: int, high: int, labels: Labels | None = None) -> str:
    """Names the outcomes of one bar, such as "Total 7", "Totals 10 to 14" or "heads"."""
    if labels:
        return labels.get(low, "")
    return f"{noun} {low:,}" if low == high else f"{noun}s {low:,} to {high:,}"


def bin_axis(noun: str, bins: Bins, labels: Labels | None = None) -> Axis:
    """An axis over these bins, whose title gives the bars' width if they group outcomes."""
    if labels:
        return Axis(
            noun,
            *bins.span,
            names=tuple((x, shortened(w, max(54 // len(labels), 10))) for x, w in labels.items()),
        )
    if bins.size > 1:
        return Axis(f"{noun} (bars of {bins.width:,})", *bins.span)
    # Round numbers would label outcomes that dice such as d00 cannot give.
    spaced = bins.centres.tolist() if bins.stride > 1 else []
    return Axis(noun, *bins.span, names=tuple((x, whole(round(x))) for x in spaced))


def tally_figure(
    title: str,
    odds: Distribution,
    all_series: Sequence[Series],
    *,
    outcome: str = "",
    display: Display = USUAL,
    followed: int | None = None,
    unit: str = "roll",
    stacks: bool = False,
) -> Figure:
    """Bars for each tally, with the expected marks and 95% ranges that `display` asks for.

    With `stacks`, a few rolls are a block each.
    """
    outcome, tallies = outcome or result_noun(odds), [series.tally for series in all_series]
    stacks &= 0 < max(tally.total for tally in tallies) <= _MOST_STACKED
    display = replace(display, counts=display.counts or stacks)
    seen = tuple(end for tally in tallies if tally for end in (tally.lowest, tally.highest))
    # A word that has no chance still has its place, and words are never grouped.
    most = 10**4 if odds.labels else 120 // len(tallies)
    bins = Bins.covering(odds, also=(*seen, *odds.labels), most=most)
    chances, slot = bins.shares(odds), 0.9 * bins.width / len(tallies)
    possible, expected = chances > 0, display.expected
    bars: list[Layer] = []
    marks: list[Layer] = []
    peak, range_label = 0.0, "95% range"
    for index, series in enumerate(all_series):
        rolls, first = series.tally.total, not index
        scale = rolls if display.counts else 1
        x, shares = (
            bins.centres + (index - (len(tallies) - 1) / 2) * slot,
            bins.shares(series.tally),
        )
        bars.append(Layer("bars", series.color, x, scale * shares, series.legend, 0.8 * slot))
        if stacks:
            heights = np.rint(scale * shares).astype(int)
            below = np.arange(heights.sum()) - (heights.cumsum() - heights).repeat(heights)
            bars[-1] = replace(bars[-1], x=x.repeat(heights), y=below + 1, base=below + 0.06)
        peak, x = max(peak, scale * shares.max()), x[possible]
        if expected:
            y = scale * chances[possible]
            marks.append(
                Layer(
                    "segments",
                    "expected",
                    *segments(x - slot / 2, x + slot / 2, y, y),
                    "Expected" if first else "",
                )
            )
        # A handful of rolls could go anywhere, and their range would only flatten the chart.
        if display.ranges and rolls * chances.max() >= 2:
            low, high = (scale * end / rolls for end in chance_range(rolls, chances[possible]))
            marks.append(
                replace(whiskers(x, low, high, 0.15 * slot, range_label), color="expected")
            )
            range_label = ""  # the legend needs it once
            peak = max(peak, high.max())
    # With the answers hidden, the scale must not give the peak away.
    usual = chances.max() if expected else 1.5 / possible.sum()
    y_axis = Axis(f"% of {unit}s", 0, steady_top(usual, peak), "percent")
    if display.counts:
        y_axis = Axis(
            "Rolls", 0, 1.2 * max(usual * max(tally.total for tally in tallies), peak, 4.5)
        )
    layers = [*bars, *marks]
    if followed is not None:
        ends = np.add(bins.at(followed), [-bins.stride / 2, bins.stride / 2])
        layers.insert(
            0, Layer("band", "session", ends, [y_axis.high] * 2, base=[0, 0], opacity=0.12)
        )

    def readout(x: float) -> str:
        low, high = bins.at(x)
        lines = [bin_name(outcome, low, high, odds.labels)]
        for series, tally in zip(all_series, tallies, strict=True):
            count = tally.between(low, high)
            if tally:
                lines.append(f"{series.legend}: {whole(count)} ({percent(count, tally.total)})")
        if expected:
            lines.append(f"Expected: {odds.chance(low, high).percent}")
        return "\n".join(lines)

    counts = (f"{s.title or s.name}: {counted(s.tally.total, unit)}" for s in all_series)
    return Figure(
        title,
        bin_axis(outcome, bins, odds.labels),
        y_axis,
        layers,
        " · ".join(counts),
        readout,
    )

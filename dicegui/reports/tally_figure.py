"""The chart of tallies against their distribution."""

from collections.abc import Sequence

from dicegui.reports.figure import Axis, Figure, Layer, segments, steady_top
from dicegui.reports.series import Series
from dicegui.stats.bins import Bins
from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import chance_range
from dicegui.stats.formatting import counted, percent, whole


def bin_name(noun: str, low: int, high: int) -> str:
    return f"{noun} {low:,}" if low == high else f"{noun}s {low:,} to {high:,}"


def bin_axis(noun: str, bins: Bins) -> Axis:
    return Axis(noun + f" (bars of {bins.width:,})" * (bins.size > 1), *bins.span)


def tally_figure(
    title: str,
    odds: Distribution,
    all_series: Sequence[Series],
    *,
    outcome: str = "Total",
    expected: bool = True,
) -> Figure:
    tallies = [series.tally for series in all_series]
    seen = tuple(end for tally in tallies if tally for end in (tally.lowest, tally.highest))
    bins = Bins.covering(odds, also=seen, most=120 // len(tallies))
    chances, slot = bins.shares(odds), 0.9 * bins.width / len(tallies)
    possible = chances > 0
    bars: list[Layer] = []
    ranges: list[Layer] = []
    peak = 0.0
    for place, series in enumerate(all_series):
        tally = series.tally
        x, shares = bins.centres + (place - (len(tallies) - 1) / 2) * slot, bins.shares(tally)
        bars.append(Layer("bars", series.color, x, shares, series.label, 0.66 * slot))
        peak = max(peak, shares.max())
        # A handful of rolls could go anywhere, and their range would only flatten the chart.
        if expected and tally.total * chances.max() >= 2:
            low, high = (end / tally.total for end in chance_range(tally.total, chances[possible]))
            name = "" if ranges else "95% range"
            ranges.append(
                Layer("bars", "expected", x[possible], high, name, slot, low, opacity=0.14)
            )
            peak = max(peak, high.max())
    layers = [*ranges, *bars]
    if expected:
        x, y, reach = bins.centres[possible], chances[possible], 0.45 * bins.width
        layers.append(
            Layer("segments", "expected", *segments(x - reach, x + reach, y, y), "Expected")
        )

    def readout(x: float) -> str:
        low, high = bins.at(x)
        lines = [bin_name(outcome, low, high)]
        for series, tally in zip(all_series, tallies, strict=True):
            count = tally.between(low, high)
            if tally:
                lines.append(f"{series.label}: {whole(count)} ({percent(count, tally.total)})")
        if expected:
            lines.append(f"Expected: {percent(odds.between(low, high), odds.total)}")
        return "\n".join(lines)

    counts = (f"{s.title or s.name}: {counted(s.tally.total, 'roll')}" for s in all_series)
    return Figure(
        title,
        bin_axis(outcome, bins),
        # With the answers hidden, the scale must not give the peak away.
        Axis(
            "% of rolls",
            0,
            steady_top(chances.max() if expected else 1.5 / possible.sum(), peak),
            "percent",
        ),
        layers,
        " · ".join(counts),
        readout,
    )

"""The chart of the running mean closing on the expected value."""

import numpy as np

from dicegui.reports.display import Display
from dicegui.reports.figure import Axis, Figure, Layer, expected_line, rolls_axis
from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import mean_reach
from dicegui.stats.formatting import counted, fixed
from dicegui.stats.running_mean import RunningMean


def mean_figure(
    dice: str, odds: Distribution, running: RunningMean, display: Display, note: str
) -> Figure:
    """The session's mean against its number of rolls, on a log scale. `note` ends the caption."""
    expected = display.expected
    # Copies, because a figure may be drawn or saved after more rolls have come.
    counts, means = list(running.rolls), list(running.means)
    rolls = counts[-1] if counts else 0
    x = np.log10(counts)
    x_axis, decades = rolls_axis(rolls)
    mean, first_reach = float(odds.mean), float(mean_reach(odds, np.ones(1))[0]) or 1
    # The scale is centred on the answer, so it shows only what was rolled while that is hidden.
    low, high = (
        (mean - first_reach, mean + first_reach) if expected else (odds.lowest, odds.highest)
    )
    low, high = (
        min([max(low, odds.lowest), *means]),
        max([min(high, odds.highest), *means]),
    )
    margin = 0.06 * (high - low) or 1
    layers = [Layer("line", "session", x, means, "Session")]
    if expected:
        layers.append(expected_line([0, decades], mean))
    if display.ranges:
        steps = np.linspace(0, decades, 60)
        reach = mean_reach(odds, 10**steps)
        layers.append(
            Layer(
                "band", "expected", steps, mean + reach, "95% range", base=mean - reach, opacity=0.1
            )
        )
    layers.append(Layer("o", "session", x[-1:], means[-1:], width=8))

    def readout(at: float) -> str:
        if not rolls:
            return ""
        nearest = int(np.abs(x - at).argmin())
        so_far = counted(counts[nearest], "roll")
        return f"After {so_far}: mean {fixed(means[nearest], 3)}"

    return Figure(
        "Running mean",
        x_axis,
        Axis("Mean", low - margin, high + margin, "whole" if high - low > 3 else "decimal"),
        layers,
        " · ".join(filter(None, [dice, counted(rolls, "roll"), note])),
        readout,
    )

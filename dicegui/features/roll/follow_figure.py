"""The chart of one total over a session: its share settles while its count drifts."""

from collections.abc import Sequence

import numpy as np

from dicegui.reports.display import Display
from dicegui.reports.figure import Axis, Figure, Layer, expected_line, rolls_axis
from dicegui.reports.series import Series
from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import Z_95
from dicegui.stats.formatting import counted, percent, whole
from dicegui.stats.tally import Tally

_SESSION = Series("Session", Tally())


def follow_line(
    total: int, all_series: Sequence[Series], odds: Distribution, expected: bool
) -> str:
    """How often the total came up in each set of rolls, and its chance if that may be shown."""
    shares = [
        f"{each.tally.chance(total, total).percent} of "
        + counted(each.tally.total, "roll")
        + (f" ({each.label})" if len(all_series) > 1 else "")
        for each in all_series
        if each.tally
    ]
    chance = f" Its chance is {odds.chance(total, total).percent}." if expected else ""
    return f"{odds.text(total)} came up in {' and '.join(shares)}.{chance}"


def follow_figure(
    total: str,
    chance: float,
    path: Sequence[tuple[int, int]],
    display: Display,
    caption: str,
    of: Series = _SESSION,
) -> Figure:
    """The share or count of one total as the rolls add up, beside what its chance predicts.

    `path` has the rolls so far at each step, and how many of them gave the total.
    """
    rolls, hits = np.array(path, dtype=float).reshape(-1, 2).T
    x_axis, decades = rolls_axis(rolls[-1] if path else 0)
    steps = 10 ** np.linspace(0, decades, 60)
    reach = Z_95 * np.sqrt(chance * (1 - chance) * steps)
    if not display.counts:
        y, centre, reach = hits / rolls, chance, reach / steps
        top = max(3 * chance, 0.001) if display.expected else 0.01
        axis = Axis("% of rolls", 0, min(1.1 * max([top, *y[rolls >= 5]]), 1.04), "percent")
    elif display.expected:
        y, centre = hits - chance * rolls, 0.0
        far = 1.1 * max([reach[-1] / 2, 1, *np.abs(y)])
        axis = Axis("Count − expected", -far, far, "decimal")
    else:
        y, centre, axis = hits, 0.0, Axis("Count", 0, 1.1 * max([1, *hits]))
    # A few points, such as one for each group, are each marked.
    x, dots = np.log10(rolls), slice(0 if of.is_real and len(path) <= 30 else -1, None)
    layers = [
        Layer("line", of.color, x, y, of.name),
        Layer("o", of.color, x[dots], y[dots], width=8),
    ]
    if display.expected:
        layers.append(expected_line([0, decades], centre))
    if display.ranges:
        band = np.log10(steps), centre + reach, "95% range"
        layers.append(Layer("band", "expected", *band, base=centre - reach, opacity=0.1))

    def readout(at: float) -> str:
        if not path:
            return ""
        so_far, count = path[int(np.abs(x - at).argmin())]
        return f"After {counted(so_far, 'roll')}: {whole(count)} ({percent(count, so_far)})"

    return Figure(
        f"{'Count' if display.counts else 'Share'} of {total}",
        x_axis,
        axis,
        layers,
        caption,
        readout,
        "" if path else f"Roll, to see how often {total} comes up.",
    )

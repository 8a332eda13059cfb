"""The race's four charts of game lengths, on one shared axis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from dicegui.reports.figure import Axis, Figure, Layer, segments, steady_top
from dicegui.reports.series import Series
from dicegui.stats.bins import Bins
from dicegui.stats.box import Box
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, fixed, outcome_list, shortened, trimmed
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats, Weighted

TITLES = ("Histogram", "Cumulative", "Box plot", "Folded cumulative", "Two longest games")
BAR_WIDTHS = (1, 2, 5, 10, 20, 50, 100)
_DETAILS = ("of game lengths", "distribution of game lengths") * 2
_MOST_BARS = 300


@dataclass(frozen=True)
class RaceScene:
    """Everything that the charts show."""

    exact: Distribution
    run: Series
    kept: Sequence[Series]
    #: The size of the whole run, which fixes the axis and the usual width of a bar.
    games: int
    live: bool = False
    bar_width: int | None = None
    #: A number of rolls whose tail is shaded.
    marked: int | None = None
    guess: Fraction | None = None
    own_game: int | None = None

    @property
    def span(self) -> tuple[int, int]:
        """The fewest and the most rolls on the axis that the charts share."""
        # Room for the longest game that a run of this size is at all likely to hold.
        end = self.exact.quantile(1 - Fraction(1, min(20 * max(self.games, 1000), 10**12)))
        tallies = [series.tally for series in (self.run, *self.kept) if series.tally]
        if (longest := max((tally.highest for tally in tallies), default=0)) > end:
            end = 10 * math.ceil(longest / 10)
        start = min([self.exact.lowest, *(tally.lowest for tally in tallies)])
        return start if start > end / 2 or end > 400 else 0, end

    @property
    def bins(self) -> Bins:
        """The histogram's bars, of the chosen width or of one that suits the run's size.

        That width follows Freedman and Diaconis's rule, so that a small run still has a shape.
        """
        start, end = self.span
        spread = self.exact.quantile(Fraction(3, 4)) - self.exact.quantile(Fraction(1, 4))
        wanted = max(0.6 * 2 * spread / self.games ** (1 / 3) - 0.3, (end - start) / _MOST_BARS)
        width = self.bar_width or next((w for w in BAR_WIDTHS if w >= wanted), BAR_WIDTHS[-1])
        start -= start % width
        return Bins(start, 1, width, (end - start) // width + 1)


def length_figures(scene: RaceScene, caption: str, readout: Callable[[float], str]) -> list[Figure]:
    """The histogram, cumulative chart, box plot and folded cumulative chart, in that order."""
    start, end = scene.span
    axis, bins = Axis("Rolls to finish", start - 0.5, end + 0.5), scene.bins
    parts = [
        _histogram(scene, bins),
        _cumulative(scene, "% finished", 1, lambda share: share),
        _box_plot(scene),
        _cumulative(scene, "% in tail", 0.5, lambda share: np.minimum(share, 1 - share)),
    ]
    figures = [
        Figure(title, axis, y, [*_tail(scene, axis, y), *layers], caption, readout, detail=detail)
        for title, detail, (y, layers) in zip(TITLES, _DETAILS, parts, strict=False)
    ]
    figures[0] = replace(figures[0], x=replace(axis, title=f"{axis.title} (bars of {bins.width})"))
    return figures


def _tail(scene: RaceScene, x: Axis, y: Axis) -> list[Layer]:
    """The nearer tail: from that many rolls up, or from it down."""
    if scene.marked is None:
        return []
    upper = scene.marked > scene.exact.median
    ends = np.clip(
        [scene.marked - 0.5, x.high] if upper else [x.low, scene.marked + 0.5], x.low, x.high
    )
    detail = f"{'At least' if upper else 'At most'} {counted(scene.marked, 'roll')}"
    return [
        Layer("band", "caution", ends, [y.high] * 2, base=[y.low] * 2, opacity=0.16, detail=detail)
    ]


def _histogram(scene: RaceScene, bins: Bins) -> tuple[Axis, list[Layer]]:
    x, tally = bins.centres, scene.run.tally
    chances, shares = bins.shares(scene.exact), bins.shares(tally)
    kept = [Layer("line", each.color, x, bins.shares(each.tally), each.name) for each in scene.kept]
    # The first few games of a live run tower over the curve, but the axis must hold still.
    steady = max([chances.max(), *(0.8 * np.max(layer.y) for layer in kept)])
    top = steady_top(steady, 0 if scene.live else shares.max())
    width = bins.width * (0.92 if bins.count < 60 else 1)
    layers = [
        Layer("bars", "session", x, shares, scene.run.name, width, opacity=0.6),
        Layer("line", "expected", x, chances, "Exact", 1.5),
        *kept,
    ]

    def upright(color: str, at: float, label: str, detail: str) -> Layer:
        return Layer("segments", color, *segments(at, at, 0, top), label, detail=detail)

    if not kept:
        marked: Weighted = tally or scene.exact
        modes = marked.modes[:3]
        layers += [
            upright("pink", float(marked.mean), "Mean", fixed(marked.mean)),
            replace(upright("green", marked.median, "Median", f"{marked.median:,}"), dash="dashed"),
            Layer(
                "t",
                "violet",
                modes,
                [0.94 * top] * len(modes),
                "Mode",
                10,
                detail=outcome_list(marked.modes),
            ),
        ]
    start, end = scene.span
    if scene.guess is not None:
        guess = upright(
            "caution", min(max(float(scene.guess), start), end), "Guess", trimmed(scene.guess)
        )
        layers.append(replace(guess, dash="dotted"))
    if scene.own_game:
        at = [min(scene.own_game, end)]
        layers.append(Layer("d", "expected", at, [0.09 * top], "You", 15, exported=False))
    return Axis("% of games", 0, top, "percent"), layers


def _cumulative(
    scene: RaceScene, title: str, top: float, fold: Callable[[Floats], Floats]
) -> tuple[Axis, list[Layer]]:
    start, end = scene.span
    # Steps too fine to see are left out.
    x = np.append(np.arange(start, end, 1 + end // 400), end)

    def steps(lengths: Weighted) -> tuple[Floats, Floats]:
        if not lengths:
            return np.zeros(0), np.zeros(0)
        return x.repeat(2)[1:].astype(float), fold(lengths.shares_through(x)).repeat(2)[:-1]

    return Axis(title, 0, 1.03 * top, "percent"), [
        Layer("line", "soft", *steps(scene.run.tally), scene.run.name, 4),
        Layer("line", "expected", *steps(scene.exact), "Exact", 1),
        *(Layer("line", each.color, *steps(each.tally), each.name) for each in scene.kept),
    ]


def _box_plot(scene: RaceScene) -> tuple[Axis, list[Layer]]:
    # From the top: the run, the exact answer for its rules, then the kept runs.
    run = scene.run
    boxes: list[tuple[Weighted, str, str]] = [(run.tally, run.color, run.name)]
    boxes += [(scene.exact, "expected", "Exact")]
    boxes += [(each.tally, each.color, each.name) for each in scene.kept]
    layers, names = [], []
    for index, (lengths, color, name) in enumerate(boxes):
        height = float(len(boxes) - 1 - index)
        layers += _box_layers(lengths, height, color, name) if lengths else []
        # A short label keeps the axis in line with the histogram's.
        names.append((height, shortened(name, 12) if scene.kept or index else "Sim."))
    return Axis("Games", -0.6, len(boxes) - 0.4, names=tuple(names[::-1])), layers


def _box_layers(lengths: Weighted, y: float, color: str, label: str) -> list[Layer]:
    box = Box.of(lengths)
    low, high = box.whiskers
    left, right, half = box.lower_quartile, box.upper_quartile, 0.3
    x0, x1 = [low, right, low, box.median, high], [left, high, low, box.median, high]
    reach = np.array([0, 0, half / 2, half, half / 2])
    outliers = box.outliers if isinstance(lengths, Tally) else box.outliers[:0]
    return [
        Layer(
            "boxes",
            color,
            [(left + right) / 2],
            [y + half],
            label,
            right - left,
            [y - half],
            opacity=0.25,
        ),
        Layer("segments", color, *segments(x0, x1, y - reach, y + reach)),
        Layer("o", color, outliers, np.full(len(outliers), y), width=5, opacity=0.7),
    ]

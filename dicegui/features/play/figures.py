"""The charts of a run: four of numbers on one shared axis, or one of words."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count

import numpy as np

from dicegui.features.play.game import Measure
from dicegui.reports.display import Display
from dicegui.reports.figure import Axis, Figure, Layer, segments, steady_top
from dicegui.reports.series import Series
from dicegui.reports.tally_figure import tally_figure
from dicegui.stats.bins import Bins
from dicegui.stats.box import Box
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import fixed, outcome_list, shortened, trimmed
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats, Weighted

TITLES = ("Histogram", "Cumulative", "Box plot", "Folded cumulative")
BAR_WIDTHS = (1, 2, 5, 10, 20, 50, 100)
_MOST_BARS = 300


@dataclass(frozen=True)
class Scene:
    """Everything that the charts show. There is an exact answer or a tally, or both."""

    measure: Measure
    exact: Distribution | None
    run: Series
    kept: Sequence[Series]
    #: The size of the whole run, which fixes the axis and the usual width of a bar.
    games: int
    live: bool = False
    bar_width: int | None = None
    #: A result whose tail is shaded.
    marked: int | None = None
    guess: Fraction | None = None
    #: The results of games that were played by hand.
    own: Sequence[int] = ()

    @cached_property
    def known(self) -> list[Weighted]:
        """Whichever of the exact answer, the run and the kept runs there are, in that order."""
        return [each for each in (self.exact, *(s.tally for s in (self.run, *self.kept))) if each]

    @cached_property
    def span(self) -> tuple[int, int]:
        """The least and the greatest result on the axis that the charts share."""
        # Room for the most extreme game that a run of this size is at all likely to hold.
        rare, guide = Fraction(1, min(20 * max(self.games, 1000), 10**12)), self.known[0]
        start = guide.lowest if self.measure.unit else guide.quantile(rare)
        end, tallies = guide.quantile(1 - rare), self.known[1:]
        if (highest := max((tally.highest for tally in tallies), default=end)) > end:
            end = 10 * math.ceil(highest / 10)
        start = min([start, *(tally.lowest for tally in tallies)])
        return 0 if 0 < start <= end / 2 and 12 < end <= 400 else start, end

    @cached_property
    def bins(self) -> Bins:
        """The histogram's bars, of the chosen width or of one that suits the run's size.

        That width follows Freedman and Diaconis's rule, so that a small run still has a shape.
        """
        (start, end), guide = self.span, self.known[0]
        stride = math.gcd(*(int(np.gcd.reduce(k.outcomes - guide.lowest)) for k in self.known)) or 1
        spread = guide.quantile(Fraction(3, 4)) - guide.quantile(Fraction(1, 4))
        least = (end - start) / (_MOST_BARS * (10 if self.bar_width else 1))
        wanted = max(self.bar_width or 0.6 * 2 * spread / self.games ** (1 / 3) - 0.3, least)
        sizes = (size * 10**power for power in count() for size in (1, 2, 5))
        size = next(size for size in sizes if size * stride >= wanted)
        start -= (start - guide.lowest % stride) % (size * stride)
        return Bins(start, stride, size, (end - start) // (size * stride) + 1)


def share_figure(scene: Scene) -> Figure:
    """For results that are words: the share of the games that each took, beside its chance."""
    labels, series = scene.measure.labels, [scene.run, *scene.kept]
    chances = dict(scene.exact.items()) if scene.exact else dict.fromkeys(labels, 1)
    odds = Distribution.of_ways(chances)
    odds.labels, noun = labels, scene.measure.noun
    figure = tally_figure(
        "Share of games",
        odds,
        series,
        outcome=noun,
        display=Display(bool(scene.exact)),
        unit="game",
    )
    layers = [replace(x, label="Exact") if x.label == "Expected" else x for x in figure.layers]
    layers = [replace(x, opacity=0.6) if x.shape == "bars" else x for x in layers]
    if one := scene.measure.per_roll:
        layers.append(Layer("o", "pink", one.outcomes, one.shares, "Chance on one roll", 9))
    if not (own := list(scene.own[-20:])):
        return replace(figure, layers=layers)
    # They stand under the axis, where they cannot be read as a percentage.
    x = [r + 0.8 * ((own[:at].count(r) + 0.5) / own.count(r) - 0.5) for at, r in enumerate(own)]
    below = -0.05 * figure.y.high
    layers.append(Layer("d", "history", x, [below] * len(x), "Your games", 11))
    return replace(figure, layers=layers, y=replace(figure.y, low=1.9 * below))


def _own(results: Sequence[int], top: float) -> list[Layer]:
    """The latest games that were played by hand. Equal ones are stacked."""
    latest = list(results[-20:])
    heights = [top * (0.07 + 0.045 * latest[:at].count(each)) for at, each in enumerate(latest)]
    return [Layer("d", "history", latest, heights, "Your games", 15)] if latest else []


def number_figures(scene: Scene, readout: Callable[[float], str]) -> list[Figure]:
    """The histogram, cumulative chart, box plot and folded cumulative chart, in that order."""
    (start, end), bins, measure = scene.span, scene.bins, scene.measure
    title = f"{measure.title} to finish" if measure.unit else measure.title
    axis = Axis(title, start - bins.stride / 2, end + bins.stride / 2)
    parts = [
        _histogram(scene, bins),
        _cumulative(scene, "% finished" if measure.unit else "% at most", 1, lambda share: share),
        _box_plot(scene),
        _cumulative(scene, "% in tail", 0.5, lambda share: np.minimum(share, 1 - share)),
    ]
    what = "game lengths" if measure.unit else "results"
    details = (f"of {what}", f"distribution of {what}") * 2
    figures = [
        Figure(title, axis, y, [*_tail(scene, axis, y), *layers], readout=readout, detail=detail)
        for title, detail, (y, layers) in zip(TITLES, details, parts, strict=True)
    ]
    figures = [replace(each, is_of_results=True) for each in figures]
    if bins.size > 1:
        bars = replace(axis, title=f"{axis.title} (bars of {bins.width:,})")
        figures[0] = replace(figures[0], x=bars)
    return figures


def _tail(scene: Scene, x: Axis, y: Axis) -> list[Layer]:
    """The nearer tail: from that result up, or from it down."""
    if scene.marked is None:
        return []
    upper = scene.marked > scene.known[0].median
    ends = np.clip(
        [scene.marked - 0.5, x.high] if upper else [x.low, scene.marked + 0.5], x.low, x.high
    )
    detail = f"{'At least' if upper else 'At most'} {scene.measure.text(scene.marked)}"
    return [
        Layer("band", "caution", ends, [y.high] * 2, base=[y.low] * 2, opacity=0.16, detail=detail)
    ]


def _histogram(scene: Scene, bins: Bins) -> tuple[Axis, list[Layer]]:
    x, tally = bins.centres, scene.run.tally
    chances, shares = bins.shares(scene.known[0]), bins.shares(tally)
    kept = [Layer("line", each.color, x, bins.shares(each.tally), each.name) for each in scene.kept]
    # The first few games of a live run tower over the curve, but the axis must hold still.
    steady = max([chances.max(), *(0.8 * np.asarray(layer.y).max() for layer in kept)])
    top = steady_top(steady, 0 if scene.live else shares.max())
    width = bins.width * (0.92 if bins.count < 60 else 1)
    layers = [
        Layer("bars", "session", x, shares, scene.run.name, width, opacity=0.6),
        *kept,
    ]
    if scene.exact:
        # A line between a few bars, or across gaps, would suggest results that cannot be.
        is_smooth = bins.count > 25 and np.count_nonzero(chances) > 0.6 * bins.count
        at, y = x[chances > 0], chances[chances > 0]
        marks = Layer(
            "segments", "expected", *segments(at - width / 2, at + width / 2, y, y), "Exact"
        )
        layers.insert(
            1, Layer("line", "expected", x, chances, "Exact", 1.5) if is_smooth else marks
        )

    def upright(color: str, at: float, label: str, detail: str) -> Layer:
        return Layer("segments", color, *segments(at, at, 0, top), label, detail=detail)

    if not kept:
        marked = tally or scene.known[0]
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
    layers += _own([min(max(result, start), end) for result in scene.own], top)
    return Axis("% of games", 0, top, "percent"), layers


def _cumulative(
    scene: Scene, title: str, top: float, fold: Callable[[Floats], Floats]
) -> tuple[Axis, list[Layer]]:
    start, end = scene.span
    # Steps too fine to see are left out.
    x = np.append(np.arange(start, end, 1 + (end - start) // 400), end)

    def steps(results: Weighted | None) -> tuple[Floats, Floats]:
        if not results:
            return np.zeros(0), np.zeros(0)
        return x.repeat(2)[1:].astype(float), fold(results.shares_through(x)).repeat(2)[:-1]

    return Axis(title, 0, 1.03 * top, "percent"), [
        Layer("line", "soft", *steps(scene.run.tally), scene.run.name, 4),
        Layer("line", "expected", *steps(scene.exact), "Exact" if scene.exact else "", 1),
        *(Layer("line", each.color, *steps(each.tally), each.name) for each in scene.kept),
    ]


def _box_plot(scene: Scene) -> tuple[Axis, list[Layer]]:
    # From the top: the run, the exact answer for its rules, then the kept runs.
    run = scene.run
    boxes: list[tuple[Weighted, str, str]] = [(run.tally, run.color, run.name)]
    boxes += [(scene.exact, "expected", "Exact")] if scene.exact else []
    boxes += [(each.tally, each.color, each.name) for each in scene.kept]
    layers, names = [], []
    for index, (results, color, name) in enumerate(boxes):
        height = float(len(boxes) - 1 - index)
        layers += _box_layers(results, height, color, name) if results else []
        # A short label keeps the axis in line with the histogram's.
        names.append((height, shortened(name, 12) if scene.kept or index else "Sim."))
    return Axis("Games", -0.6, len(boxes) - 0.4, names=tuple(names[::-1])), layers


def _box_layers(results: Weighted, y: float, color: str, label: str) -> list[Layer]:
    box = Box.of(results)
    low, high = box.whiskers
    left, right, half = box.lower_quartile, box.upper_quartile, 0.3
    x0, x1 = [low, right, low, box.median, high], [left, high, low, box.median, high]
    reach = np.array([0, 0, half / 2, half, half / 2])
    outliers = box.outliers if isinstance(results, Tally) else box.outliers[:0]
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

"""The race's five charts."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from dicegui.race.batches import Game
from dicegui.race.rules import Move, Rules
from dicegui.race.simulation import Sample
from dicegui.reports.figure import Axis, Figure, Layer, Shape, segments, steady_top
from dicegui.reports.race import finishing_chances, stamp
from dicegui.stats.bins import Bins
from dicegui.stats.box import Box
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, fixed, outcome_list
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats, Weighted

TITLES = ("Histogram", "Cumulative", "Box plot", "Folded cumulative", "Two longest games")
_DETAILS = ("of game lengths", "distribution of game lengths") * 2
_ROLLS = "Rolls to finish"
_MOVES: dict[Move, tuple[Shape, str]] = {
    Move.GAIN: ("t1", "green"),
    Move.TOP: ("o", "violet"),
    Move.LOSS: ("t", "pink"),
}


class RaceFigures:
    """For one set of rules and one run size, which together fix the axes."""

    def __init__(self, rules: Rules, exact: Distribution, games: int) -> None:
        self._rules, self._exact = rules, exact
        # Room for the longest game that a run of this size is at all likely to hold.
        self._end = exact.quantile(1 - Fraction(1, min(20 * max(games, 1000), 10**12)))
        self._start = exact.lowest if exact.lowest > self._end / 2 or self._end > 400 else 0
        self._longest: tuple[tuple[Game, ...], list[Layer]] = ((), [])

    def draw(self, sample: Sample | None, own_game: int | None, live: bool) -> list[Figure]:
        tally = sample.tally if sample else Tally()
        if tally and tally.highest > self._end:
            self._end = round(1.1 * tally.highest)
        axis = Axis(_ROLLS, self._start - 0.5, self._end + 0.5)
        caption = stamp(sample) if sample else f"Exact, {self._rules}"

        def readout(x: float) -> str:
            return finishing_chances(max(round(x), 1), tally, self._exact)

        parts = [
            self._histogram(tally, own_game, live),
            self._cumulative(tally, "% finished", 1, lambda share: share),
            self._box_plot(tally),
            self._cumulative(tally, "% in tail", 0.5, lambda share: np.minimum(share, 1 - share)),
        ]
        figures = [
            Figure(title, axis, y, layers, caption, readout, detail=detail)
            for title, detail, (y, layers) in zip(TITLES, _DETAILS, parts, strict=False)
        ]
        figures.append(self._longest_games(sample.longest if sample else (), caption))
        return [replace(each, tag=f"seed {sample.seed}" if sample else "") for each in figures]

    @cached_property
    def _bins(self) -> Bins:
        ends = max(self._start, self._exact.lowest), self._end * 3 // 2
        return Bins.covering(self._exact, also=ends, most=330)

    def _histogram(
        self, tally: Tally, own_game: int | None, live: bool
    ) -> tuple[Axis, list[Layer]]:
        bins = self._bins
        chances, shares = bins.shares(self._exact), bins.shares(tally)
        # The first few games of a live run tower over the curve, but the axis must hold still.
        top = steady_top(chances.max(), 0 if live else shares.max())
        layers = [
            Layer(
                "bars",
                "session",
                bins.centres,
                shares,
                "Simulated",
                bins.width,
                opacity=0.6,
                detail=f"(bars of {bins.size})" * (bins.size > 1),
            ),
            Layer("line", "expected", bins.centres, chances, "Exact", 1.5),
        ]
        marked: Weighted = tally or self._exact
        mode = marked.modes[:3]
        layers += [
            Layer(
                "segments",
                "pink",
                *segments(float(marked.mean), float(marked.mean), 0, top),
                "Mean",
                detail=fixed(marked.mean),
            ),
            Layer(
                "segments",
                "green",
                *segments(marked.median, marked.median, 0, top),
                "Median",
                dash="dashed",
                detail=f"{marked.median:,}",
            ),
            Layer(
                "t",
                "violet",
                mode,
                [0.94 * top] * len(mode),
                "Mode",
                10,
                detail=outcome_list(marked.modes),
            ),
        ]
        if own_game:
            layers.append(
                Layer("d", "expected", [min(own_game, self._end)], [0.09 * top], "You", 15)
            )
        return Axis("% of games", 0, top, "percent"), layers

    def _cumulative(
        self, tally: Tally, title: str, top: float, fold: Callable[[Floats], Floats]
    ) -> tuple[Axis, list[Layer]]:
        def steps(lengths: Weighted) -> tuple[Floats, Floats]:
            if not lengths:
                return np.zeros(0), np.zeros(0)
            # Steps too fine to see are left out.
            x = np.append(np.arange(self._start, self._end, 1 + self._end // 400), self._end)
            y = fold(lengths.shares_through(x))
            return x.repeat(2)[1:].astype(float), y.repeat(2)[:-1]

        return Axis(title, 0, 1.03 * top, "percent"), [
            Layer("line", "soft", *steps(tally), "Simulated", 4),
            Layer("line", "expected", *steps(self._exact), "Exact", 1),
        ]

    def _box_plot(self, tally: Tally) -> tuple[Axis, list[Layer]]:
        layers = _box_layers(self._exact_box, 0, "expected", "Exact")
        if tally:
            box = Box.of(tally)
            dots = Layer(
                "o", "session", box.outliers, np.ones(len(box.outliers)), "Outliers", 5, opacity=0.7
            )
            layers = [*_box_layers(box, 1, "session", "Simulated"), *layers, dots]
        return Axis("Source", -0.6, 1.6, names=((0, "Exact"), (1, "Sim."))), layers

    @cached_property
    def _exact_box(self) -> Box:
        return Box.of(self._exact)

    def _longest_games(self, games: tuple[Game, ...], caption: str) -> Figure:
        rules = self._rules
        if games != self._longest[0] or not games:
            self._longest = games, self._game_layers(games)

        def readout(x: float) -> str:
            roll = max(round(x), 1)
            lines = [
                f"{name}: threw {step.face}, score {step.score}"
                for name, game in zip(("Longest", "Second"), games, strict=False)
                for step in rules.replay(game)[roll - 1 : roll]
            ]
            return "\n".join([f"Roll {roll}", *lines]) if lines else ""

        return Figure(
            TITLES[-1],
            Axis("Roll", 0, self._end + 0.5),
            Axis("Score", -0.04 * rules.target, 1.05 * rules.target + rules.sides),
            self._longest[1],
            caption,
            readout,
            "" if games else "Press Run to see the two unluckiest games.",
        )

    def _game_layers(self, games: tuple[Game, ...]) -> list[Layer]:
        rules = self._rules
        layers = [
            Layer(
                "line", "expected", [0, self._end], [rules.target] * 2, "Target", 1, dash="dashed"
            )
        ]
        dots = []
        for rank, game in enumerate(games):
            steps = rules.replay(game)
            rolls, scores = np.arange(1, len(game) + 1), np.array([step.score for step in steps])
            color, name = ("expected", "Longest") if rank == 0 else ("quiet", "Second")
            layers.append(
                Layer("line", color, rolls, scores, f"{name}: {counted(len(game), 'roll')}", 1)
            )
            for move, (symbol, shade) in _MOVES.items():
                made = np.array([step.move is move for step in steps])
                word = (
                    ("Six" if rules.sides == 6 else f"Threw {rules.sides}")
                    if move is Move.TOP
                    else move.value.title()
                )
                size = 6 if len(games[0]) < 400 else 4
                dots.append(
                    Layer(
                        symbol,
                        shade,
                        rolls[made],
                        scores[made],
                        word * (not rank),
                        size,
                        opacity=0.45 if rank else 1,
                    )
                )
        # Gains go on top, so that a crowded climb does not read as all losses.
        return layers + dots[::-1]


def _box_layers(box: Box, y: float, color: str, label: str) -> list[Layer]:
    low, high = box.whiskers
    left, right, half = box.lower_quartile, box.upper_quartile, 0.3
    x0, x1 = [low, right, low, box.median, high], [left, high, low, box.median, high]
    reach = np.array([0, 0, half / 2, half, half / 2])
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
    ]

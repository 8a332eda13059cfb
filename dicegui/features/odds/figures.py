"""The chart of one distribution with its favorable totals, or of several side by side."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from dicegui.features.odds.answer import Answer
from dicegui.features.odds.tables import COLORS, Shown, odds_title, shared_labels, subject_name
from dicegui.reports.figure import Axis, Figure, Layer, Shape
from dicegui.reports.tally_figure import bin_axis, bin_name
from dicegui.stats.bins import Bins
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import fixed, shortened, whole
from dicegui.stats.weighted import Floats

_SYMBOLS: tuple[Shape, ...] = ("o", "d", "s", "t1")
_MOST_BARS = 72


def odds_figure(answers: Sequence[Answer], shown: Shown) -> Figure:
    """The exact chances of one roll or of several, on one pair of axes."""
    noun, labels = subject_name(answers), shared_labels(answers)
    bins = Bins.covering(*(answer.subject for answer in answers), also=tuple(labels))
    heights = [_heights(answer.subject, bins, shown) for answer in answers]
    if len(answers) == 1:
        layers = _one_roll(answers[0], bins, heights[0], shown)
    else:
        layers = _several_rolls(answers, bins, heights, shown)

    def readout(at: float) -> str:
        low, high = bins.at(at)
        ends, name = shown.ends(low, high), bin_name(noun, low, high, labels)
        if shown is not Shown.EXACTLY:
            name = f"{shown.value} {whole(low if shown is Shown.AT_LEAST else high)}"
        lines = [
            f"{shortened(each.name, 30)}: " + each.subject.chance(*ends).percent for each in answers
        ]
        return "\n".join([name, *lines])

    asked = next((each for each in answers if each.chance), None)
    caption = "Exact"
    if asked and asked.chance:
        caption += f" · the chance that {asked.question}"
        caption += f": {asked.chance.percent}" if len(answers) == 1 else ""
    x = bin_axis(noun, bins, labels)
    top = min(1.12 * max(each.max() for each in heights), 1.04)
    name = "Chance" if shown is Shown.EXACTLY else f"Chance of {shown.value.lower()} this"
    return Figure(odds_title(answers), x, Axis(name, 0, top, "percent"), layers, caption, readout)


def marked_line(index: int, x: ArrayLike, y: ArrayLike, label: str) -> list[Layer]:
    """The line of one compared roll. Its symbols and dashes tell it apart without colour."""
    color, size = COLORS[index], 7 if np.size(x) <= 40 else 4
    line = Layer("line", color, x, y, "", 1.5, dash="dashed" if index >= len(_SYMBOLS) else "solid")
    return [line, Layer(_SYMBOLS[index % len(_SYMBOLS)], color, x, y, label, size)]


def _heights(odds: Distribution, bins: Bins, shown: Shown) -> Floats:
    lows = bins.start + bins.width * np.arange(bins.count)
    if shown is Shown.AT_LEAST:
        return (1 - odds.shares_through(lows - 1)).clip(min=0)
    if shown is Shown.AT_MOST:
        return odds.shares_through(lows + bins.width - bins.stride)
    return bins.shares(odds)


def _one_roll(answer: Answer, bins: Bins, heights: Floats, shown: Shown) -> list[Layer]:
    x, width, question = bins.centres, 0.86 * bins.width, answer.question
    if question is None:
        return [Layer("bars", "session", x, heights, width=width)]
    if shown is Shown.EXACTLY:
        lit = sum((bins.shares(answer.subject, *ends) for ends in question.favorable), 0 * x)
    else:
        bars, asked = map(bins.at, x), question.favorable
        lit = heights * [any(a <= high and low <= b for a, b in asked) for low, high in bars]
    return [
        Layer("bars", "quiet", x, heights, width=width),
        Layer("bars", "session", x, lit, "Favorable", width),
    ]


def _several_rolls(
    answers: Sequence[Answer], bins: Bins, heights: list[Floats], shown: Shown
) -> list[Layer]:
    """Bars side by side, or lines where bars would crowd. Symbols mark the possible totals."""
    layers, slot = [], 0.86 * bins.width / len(answers)
    for index, (answer, y) in enumerate(zip(answers, heights, strict=True)):
        figures = [] if answer.labels else [f"mean {fixed(answer.subject.mean)}"]
        figures += [answer.chance.percent] if answer.chance else []
        label = shortened(answer.name, 24) + (f" ({', '.join(figures)})" if figures else "")
        x, color = bins.centres, COLORS[index]
        if bins.count * len(answers) <= _MOST_BARS:
            x = x + (index - (len(answers) - 1) / 2) * slot
            layers.append(Layer("bars", color, x, y, label, 0.9 * slot))
        else:
            # The line drops to 0 at a total that cannot come up between two that can.
            possible = np.flatnonzero(y > 0)
            span = slice(possible.min(initial=len(y)), possible.max(initial=0) + 1)
            line, marks = marked_line(index, x[possible], y[possible], label)
            layers += [replace(line, x=x[span], y=y[span]), marks]
    return layers

"""The chart of one distribution with its favorable totals, or of several side by side."""

from collections.abc import Sequence

import numpy as np

from dicegui.features.odds.answer import Answer
from dicegui.features.odds.tables import COLORS, Shown, all_yes_or_no, odds_title, subject_name
from dicegui.reports.figure import Axis, Figure, Layer, Shape
from dicegui.reports.tally_figure import bin_axis, bin_name
from dicegui.stats.bins import Bins
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import fixed, shortened, whole
from dicegui.stats.weighted import Floats

_SYMBOLS: tuple[Shape, ...] = ("o", "d", "s", "t1")
_MOST_BARS = 90


def odds_figure(answers: Sequence[Answer], shown: Shown) -> Figure:
    """The exact chances of one roll or of several, on one pair of axes."""
    noun, yes_or_no = subject_name(answers), all_yes_or_no(answers)
    bins = Bins.covering(*(answer.subject for answer in answers), also=(0, 1) if yes_or_no else ())
    heights = [_heights(answer.subject, bins, shown) for answer in answers]
    if len(answers) == 1:
        layers = _one_roll(answers[0], bins, heights[0], shown)
    else:
        layers = _several_rolls(answers, bins, heights, shown)

    def readout(at: float) -> str:
        low, high = bins.at(at)
        ends, name = shown.ends(low, high), bin_name(noun, low, high)
        if shown is not Shown.EXACTLY:
            name = f"{shown.value} {whole(low if shown is Shown.AT_LEAST else high)}"
        elif yes_or_no:
            name = ("No", "Yes")[low]
        lines = [
            f"{shortened(str(each.dice), 30)}: " + each.subject.chance(*ends).percent
            for each in answers
        ]
        return "\n".join([name, *lines])

    asked = next((each for each in answers if each.chance), None)
    caption = "Exact"
    if asked and asked.chance:
        caption += f" · the chance that {asked.question}"
        caption += f": {asked.chance.percent}" if len(answers) == 1 else ""
    x = Axis(noun, *bins.span, names=((0, "No"), (1, "Yes"))) if yes_or_no else bin_axis(noun, bins)
    top = min(1.12 * max(each.max() for each in heights), 1.04)
    name = "Chance" if shown is Shown.EXACTLY else f"Chance of {shown.value.lower()} this"
    return Figure(odds_title(answers), x, Axis(name, 0, top, "percent"), layers, caption, readout)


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
    """Bars side by side, or symbols where bars would be too thin.

    No line joins the totals of a roll, because those between may be impossible.
    """
    layers, slot = [], 0.86 * bins.width / len(answers)
    for place, (answer, y) in enumerate(zip(answers, heights, strict=True)):
        figures = [] if answer.is_yes_or_no else [f"mean {fixed(answer.subject.mean)}"]
        figures += [answer.chance.percent] if answer.chance else []
        label = f"{shortened(str(answer.dice), 24)} ({', '.join(figures)})"
        x, color = bins.centres, COLORS[place]
        if bins.count * len(answers) <= _MOST_BARS:
            x = x + (place - (len(answers) - 1) / 2) * slot
            layers.append(Layer("bars", color, x, y, label, 0.9 * slot))
        else:
            possible = y > 0
            layers.append(
                Layer(_SYMBOLS[place], color, x[possible], y[possible], label, 7, opacity=0.85)
            )
    return layers

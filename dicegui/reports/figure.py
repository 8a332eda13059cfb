"""A chart described as plain data, so that the screen and a report draw the same one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from dicegui.stats.formatting import power_of_ten, trimmed
from dicegui.stats.weighted import Floats

Shape = Literal[
    "bars", "boxes", "line", "segments", "band", "o", "t", "t1", "d", "s", "x", "star", "+"
]
#: A line's dashes, or a bar's hatching.
Dash = Literal[
    "solid", "dashed", "dotted", "dash-dot", "long", "dash-dot-dot", "sparse", "long-dot"
]
_SYMBOLS: tuple[Shape, ...] = ("o", "s", "d", "t1", "t", "x", "star", "+")


@dataclass(frozen=True)
class Axis:
    """The title and range of one axis, and how its numbers are written."""

    title: str
    low: float
    high: float
    #: On a log axis, positions are powers of ten.
    kind: Literal["whole", "percent", "decimal", "log"] = "whole"
    #: Named positions to use in place of numbers.
    names: tuple[tuple[float, str], ...] = ()

    def ticks(self, most: Callable[[str], float]) -> list[tuple[float, str]]:
        """Round positions along the axis, each with its label.

        `most` says how many labels like the given one there is room for.
        """
        if self.names:
            room = most(max((name for _, name in self.names), key=len))
            return list(self.names[:: math.ceil(len(self.names) / max(room, 2))])
        exponent = math.floor(math.log10((self.high - self.low) / 60))
        if self.kind in ("whole", "log"):
            exponent = max(exponent, 0)
        for step in (
            size * 10.0**power for power in range(exponent, exponent + 4) for size in (1, 2, 5)
        ):
            first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
            widest = max(
                (self._label(n * step) for n in {first, (first + last) // 2, last - 1, last}),
                key=len,
            )
            if last - first < max(most(widest), 2):
                break
        return [(n * step, self._label(n * step)) for n in range(first, last + 1)]

    def _label(self, value: float) -> str:
        if self.kind == "log":
            return f"{10 ** round(value):,}" if 0 <= value < 4 else power_of_ten(round(value))
        return trimmed(100 * value, 6) + "%" if self.kind == "percent" else trimmed(value, 9)


@dataclass(frozen=True, eq=False)
class Layer:
    """One set of marks in one colour: bars, a line, a band or symbols."""

    shape: Shape
    #: The name of a theme colour.
    color: str
    x: ArrayLike
    y: ArrayLike
    label: str = ""
    #: In data units for bars and boxes, in pixels for lines and symbols.
    width: float = 2
    #: Where bars, boxes or a band start, if not at zero.
    base: ArrayLike = 0
    dash: Dash = "solid"
    opacity: float = 1
    #: Follows the label where there is room: enlarged, or in print.
    detail: str = ""
    #: False for what belongs to the moment, and stays out of exported charts.
    exported: bool = True

    def named(self, large: bool) -> str:
        """The text for the legend, with its detail if the chart is large."""
        return f"{self.label} {self.detail}".strip() if large else self.label

    def same_as(self, other: Layer) -> bool:
        """Whether every field is equal, comparing arrays by their contents."""
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self))
        return self is other or all(
            mine == theirs if isinstance(mine, str | float | bool) else np.array_equal(mine, theirs)
            for mine, theirs in pairs
        )


@dataclass(frozen=True)
class Figure:
    """A chart: two axes, and layers that are drawn in order."""

    title: str
    x: Axis
    y: Axis
    layers: Sequence[Layer]
    #: What a reader of a report needs beside the title: rolls, rules, seed.
    caption: str = ""
    #: The words for a pointer at this x.
    readout: Callable[[float], str] | None = None
    #: What to do, shown while there is nothing to see.
    hint: str = ""
    #: Follows the title where there is room: enlarged, or in print.
    detail: str = ""
    #: Follows the title in a file name, to tell runs apart.
    tag: str = ""
    #: Whether its x is a game's result, which a click can ask about.
    is_of_results: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "layers", told_apart(self.layers))

    def named(self, large: bool) -> str:
        """The title, with its detail if the chart is large."""
        return f"{self.title} {self.detail}".strip() if large else self.title

    @property
    def file_name(self) -> str:
        """The name to suggest for an export, with no extension."""
        return f"{self.title} {self.tag}".strip()


def told_apart(layers: Sequence[Layer]) -> list[Layer]:
    """Gives named layers that would differ only in colour their own dashes, hatching or symbol."""
    taken, result = set[tuple[Shape, bool, Dash]](), []
    for layer in layers:
        if layer.label and layer.shape not in ("band", "boxes", "segments"):
            is_thick = layer.shape == "line" and layer.width > 3
            looks: list[tuple[Shape, bool, Dash]]
            looks = [(layer.shape, is_thick, dash) for dash in (layer.dash, *get_args(Dash))]
            if layer.shape in _SYMBOLS:
                looks = [(shape, False, "solid") for shape in (layer.shape, *_SYMBOLS)]
            taken.add(look := next((each for each in looks if each not in taken), looks[0]))
            layer = layer if look == looks[0] else replace(layer, shape=look[0], dash=look[2])
        result.append(layer)
    return result


def segments(
    x0: ArrayLike, x1: ArrayLike, y0: ArrayLike, y1: ArrayLike
) -> tuple[ArrayLike, ArrayLike]:
    """The x and y of a "segments" layer that joins each (x0, y0) to its (x1, y1)."""
    ends = np.stack(np.broadcast_arrays(x0, x1, y0, y1), axis=-1).reshape(-1, 4).astype(float)
    return ends[:, :2].ravel(), ends[:, 2:].ravel()


def whiskers(x: Floats, low: Floats, high: Floats, cap: float, label: str = "95% range") -> Layer:
    """Thin upright lines from low to high, with a short bar at each end."""
    across = np.concatenate([x, x - cap, x - cap]), np.concatenate([x, x + cap, x + cap])
    up = np.concatenate([low, low, high]), np.concatenate([high, low, high])
    return Layer("segments", "muted", *segments(*across, *up), label, 1)


def expected_line(x: ArrayLike, height: float) -> Layer:
    """The dashed level line at the expected value, between the two ends in `x`."""
    return Layer("line", "expected", x, [height, height], "Expected", 1.5, dash="dashed")


def rolls_axis(rolls: float) -> tuple[Axis, int]:
    """A log axis with room for so many rolls, and how many powers of ten it covers."""
    decades = max(math.ceil(math.log10(rolls or 1)), 2)
    return Axis("Rolls (log scale)", -0.02 * decades, 1.01 * decades, "log"), decades


def steady_top(expected: float, actual: float) -> float:
    """The top of a share axis. It moves in large steps, and only while data towers over it."""
    top = 1.35 * expected or 0.1
    while top < actual * 1.02:
        top *= 1.6
    return min(top, 1.04)

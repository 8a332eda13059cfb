"""Single games of the race: their paths on a chart, and their throws in a table."""

from functools import lru_cache

import numpy as np

from dicegui.features.race.rules import Faces, Rules
from dicegui.features.race.variant import Top
from dicegui.reports.figure import Axis, Figure, Layer
from dicegui.reports.table import Column, Table, labels
from dicegui.stats.formatting import counted, signed

GAME_NAMES = ("Longest", "Second")
_COLORS = ("session", "pink")
#: A longer game has too many top faces to mark.
_MOST_MARKED = 400


def game_table(title: str, rules: Rules, game: Faces) -> Table:
    """A row for each throw of one game, with the top faces highlighted."""
    throws = rules.replay(game)
    columns = [
        labels("Roll", lambda row: throws[row].roll),
        labels("Face", lambda row: throws[row].face),
        Column("Change", lambda row: signed(throws[row].change, 0), lambda row: throws[row].change),
        labels("Score", lambda row: throws[row].score),
    ]
    return Table(title, len(throws), columns, lambda row, _: throws[row].face == rules.sides)


def games_figure(rules: Rules, games: tuple[Faces, ...], own: Faces) -> Figure:
    """The score after each roll of the longest games, and of the user's `own` game."""
    end = 10 * (1 + max(rules.target // 2, *map(rules.length, (own, *games))) // 10)
    layers = [Layer("line", "expected", [0, end], [rules.target] * 2, "Target", 1, dash="dashed")]
    for name, color, game in zip(GAME_NAMES, _COLORS, games, strict=False):
        layers += _path(rules, game, f"{name}: {counted(rules.length(game), 'roll')}", color, True)
    if own:
        layers += _path(rules, own, "You", "expected", False)
    lowest = min(float(np.asarray(layer.y).min(initial=0)) for layer in layers)

    def readout(x: float) -> str:
        roll = max(round(x), 1)
        lines = [
            f"{name}: threw {throw.face}, score {throw.score}"
            for name, game in [*zip(GAME_NAMES, games, strict=False), ("You", own)]
            for throw in rules.replay(game)
            if throw.roll == roll
        ]
        return "\n".join([f"Roll {roll}", *lines]) if lines else ""

    return Figure(
        "Two longest games",
        Axis("Roll", 0, end + 0.5),
        Axis("Score", lowest - 0.04 * rules.target, 1.05 * rules.target + rules.sides),
        layers,
        "",
        readout,
        "" if games or own else "Press Run to see the two unluckiest games.",
    )


@lru_cache(maxsize=8)
def _path(rules: Rules, game: Faces, label: str, color: str, exported: bool) -> list[Layer]:
    rolls, faces, _, scores = np.array([(0, 0, 0, 0), *rules.replay(game)]).T
    tops = (faces == rules.sides) & (len(game) <= _MOST_MARKED) & (rules.top is not Top.ADD)
    name = f"Threw {rules.sides}" if color == _COLORS[0] and tops.any() else ""
    return [
        Layer("line", color, rolls, scores, label, 1.5, exported=exported),
        Layer("o", color, rolls[tops], scores[tops], name, 4, exported=exported),
    ]

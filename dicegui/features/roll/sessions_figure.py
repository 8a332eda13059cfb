"""The chart of each session's mean, inside the range that chance gives a session of its size."""

from collections.abc import Sequence

import numpy as np

from dicegui.reports.figure import Axis, Figure, Layer, expected_line, whiskers
from dicegui.reports.sessions import session_title, short_title
from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import mean_reach
from dicegui.stats.formatting import counted, fixed, shortened
from dicegui.store.records import Session

_MOST_SHOWN = 60


def sessions_figure(
    dice: str,
    odds: Distribution,
    kept: Sequence[Session],
    marked_id: str,
    expected: bool,
    word: int | None = None,
) -> Figure:
    """A dot for the mean of each of the latest sessions. `expected` adds their 95% ranges.

    Words have no mean, so there it is the share of one `word`.
    """
    sessions = kept[-_MOST_SHOWN:]
    x = np.arange(len(sessions), dtype=float)
    rolls = [session.rolls for session in sessions]
    means = np.array([float(session.mean) for session in sessions])
    what = "mean"
    if word is not None:
        what, ways = f"share of {odds.text(word)}", odds.weight(word)
        means = np.array([session.tally.weight(word) / session.rolls for session in sessions])
        odds = Distribution.of_ways({0: odds.total - ways, 1: ways})
    named = what[0].upper() + what[1:]
    marked = np.array([session.id == marked_id for session in sessions], dtype=bool)
    mean, reach = float(odds.mean), mean_reach(odds, np.array(rolls, dtype=float))
    lows, highs = (mean - reach).clip(min=odds.lowest), (mean + reach).clip(max=odds.highest)
    span = -0.5, max(len(sessions), 1) - 0.5
    layers = []
    if expected:
        cap = min(0.2, 0.012 * len(sessions))
        layers = [
            expected_line(span, mean),
            whiskers(x, lows, highs, cap),
        ]
    size = 9 if len(sessions) < 30 else 6
    layers.append(Layer("o", "history", x[~marked], means[~marked], "Sessions", size))
    if marked.any():
        layers.append(Layer("o", "session", x[marked], means[marked], "This one", size))
    shown = [*means, *lows, *highs] if expected else list(means)
    low, high = min(shown, default=odds.lowest), max(shown, default=odds.highest)
    margin = 0.1 * (high - low) or 1

    def readout(at: float) -> str:
        if not sessions:
            return ""
        index = min(max(round(at), 0), len(sessions) - 1)
        lines = [
            session_title(sessions[index]),
            f"{counted(rolls[index], 'roll')}, {what} {fixed(means[index], 3)}",
        ]
        if expected:
            lines.append(f"95% range: {fixed(lows[index], 3)} to {fixed(highs[index], 3)}")
        return "\n".join(lines)

    which = "Sessions" if len(sessions) == len(kept) else f"The latest {len(sessions)} sessions"
    names = tuple(
        (float(index), shortened(short_title(each), 22)) for index, each in enumerate(sessions)
    )
    return Figure(
        f"{named} {'of' if word is None else 'in'} each session",
        Axis(f"{which}, oldest first", *span, names=names or ((0, ""),)),
        Axis(named, low - margin, high + margin, "decimal"),
        layers,
        f"{dice} · {counted(len(kept), 'session')}",
        readout,
        "" if sessions else f"Each session's {what} appears here once you roll.",
    )

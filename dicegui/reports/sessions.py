"""Sessions as a table, and a sentence on how far apart two sets of rolls are."""

from collections.abc import Callable, Sequence
from datetime import datetime
from fractions import Fraction

from dicegui.dice.expression import Expression
from dicegui.reports.series import Series
from dicegui.reports.table import Column, Table, counts, labels, stamped
from dicegui.reports.tally import rolls_table
from dicegui.stats.formatting import day, fixed, whole
from dicegui.stats.tally import Tally
from dicegui.store.records import Session


def started(session: Session, year: bool = True) -> str:
    """When the session began, as a date with the time of day if that is known."""
    moment = datetime.fromisoformat(session.started)
    date = day(moment) if year else f"{moment.day} {moment:%b}"
    return f"{date} {moment:%H:%M}" if "T" in session.started else date


def short_title(session: Session) -> str:
    """The session's name, or else when it began, without the year."""
    return session.name or started(session, year=False)


def session_title(session: Session) -> str:
    """The session's name, if it has one, and when it began."""
    return f"{session.name} ({started(session)})" if session.name else started(session)


def since(sessions: Sequence[Session]) -> str:
    """The day on which the first of these sessions began."""
    return day(datetime.fromisoformat(sessions[0].started))


def sessions_table(
    title: str,
    sessions: Sequence[Session],
    open_id: str = "",
    ids: bool = False,
    means: bool = True,
) -> Table:
    """A row for each session, faded if it is removed. `open_id` is marked "This session"."""

    def status(row: int) -> str:
        if sessions[row].state:
            return "Removed"
        return "This session" if sessions[row].id == open_id else "Kept"

    def mean(row: int) -> Fraction | None:
        return sessions[row].mean if sessions[row].pairs else None

    columns = [
        Column(
            "Id", lambda r: sessions[r].id, lambda r: sessions[r].id, on_screen=ids, is_words=True
        ),
        Column(
            "Started",
            lambda row: started(sessions[row]),
            lambda row: sessions[row].started[:19].replace("T", " "),
            is_words=True,
        ),
        labels("Name", lambda row: sessions[row].name, is_words=True),
        labels("Status", status, is_words=True),
        counts("Rolls", lambda row: sessions[row].rolls),
        Column("Mean", lambda row: fixed(mean(row)), mean),
    ]
    return Table(
        title,
        len(sessions),
        columns if means else columns[:-1],
        ink=lambda row: "muted" if sessions[row].state else "",
    )


def session_table(dice: Expression, session: Session) -> Table:
    """One session against the odds, for export."""
    series = Series(short_title(session), session.tally)
    table = rolls_table(f"Rolls of {dice}", dice, series)[0]
    return stamped(table, "Session", f"{dice} · {session_title(session)}")


def widest_gap(first: Tally, second: Tally, name: Callable[[int], str] = whole) -> str:
    """Names the total whose shares of the two sets of rolls are furthest apart."""
    totals = (first + second).outcomes
    gaps = first.counts_at(totals) / first.total - second.counts_at(totals) / second.total
    if not gaps.any():
        return "Every total has the same share of both."
    total = int(totals[abs(gaps).argmax()])
    mine, theirs = (tally.chance(total, total).percent for tally in (first, second))
    return f"The widest gap is at {name(total)}: {mine} against {theirs}."

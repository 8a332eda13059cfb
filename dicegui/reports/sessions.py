"""Sessions as a table, and a sentence on whether two sets of rolls differ."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction

from dicegui.dice.expression import Expression
from dicegui.reports.series import Series
from dicegui.reports.table import Column, Table, counts, labels, stamped
from dicegui.reports.tally import rolls_table
from dicegui.stats.fit import difference_chi_square
from dicegui.stats.formatting import day, fixed, whole
from dicegui.stats.tally import Tally
from dicegui.store.records import Session

_SURPRISING = 0.05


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
    title: str, sessions: Sequence[Session], open_id: str = "", ids: bool = False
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
        title, len(sessions), columns, ink=lambda row: "muted" if sessions[row].state else ""
    )


def session_table(dice: Expression, session: Session) -> Table:
    """One session against the odds, for export."""
    series = Series(short_title(session), session.tally)
    table = rolls_table(f"Rolls of {dice}", dice, series)[0]
    return stamped(table, "Session", f"{dice} · {session_title(session)}")


def difference_sentence(session: Tally, other: Tally, other_name: str) -> str:
    """Says whether chance explains the difference between two separate sets of rolls."""
    test = difference_chi_square(session, other)
    if test is None:
        return f"There are too few rolls to say whether this session differs from {other_name}."
    p = test.p
    if p >= _SURPRISING:
        return f"Chance explains the difference from {other_name}."
    odds = "less than 1 time in 1,000" if p < 0.001 else f"about 1 time in {whole(round(1 / p))}"
    return f"The difference from {other_name} is unusual: chance gives one this large {odds}."

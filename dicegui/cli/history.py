"""dicegui history: the stored rolls and their sessions."""

from argparse import Namespace

from dicegui.cli.output import print_csv, print_json, print_sections, tally_fields
from dicegui.cli.storage import history_file, read_history
from dicegui.dice.expression import Expression
from dicegui.dice.notation.parsing import parse_stored
from dicegui.dice.real import real_dice
from dicegui.dice.words import labels_of
from dicegui.errors import InputError
from dicegui.features.sessions import SessionList
from dicegui.reports.series import Series
from dicegui.reports.sessions import session_title, sessions_table, since
from dicegui.reports.table import Table, as_terminal_text, counts, labels, stamped
from dicegui.reports.tally import rolls_table
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.records import Session, Source, rolls_of

_SESSIONS_PRINTED = 20


def against_odds(dice: Expression, tally: Tally) -> str:
    """The rolls beside their odds, as a table and a line of summary for the terminal."""
    table, summary = rolls_table(str(dice), dice, Series("Rolls", tally))
    return f"{as_terminal_text(table)}\n\n{summary}"


def print_rolls_csv(dice: Expression, tally: Tally, stamp: str = "") -> None:
    """Prints the rolls beside their odds as CSV, with a last column for any stamp."""
    table = rolls_table(str(dice), dice, Series("Rolls", tally))[0]
    print_csv(stamped(table, "Run", stamp) if stamp else table)


def run(arguments: Namespace) -> None:
    """Prints all dice, the History of some, or one session, after any removing or restoring."""
    changing = arguments.remove is not None or arguments.restore is not None
    if arguments.dice is None:
        if changing or arguments.session is not None:
            raise InputError("Name the dice first, as in: dicegui history 2d6 --session ID")
        _print_all(read_history(), arguments)
        return
    dice = parse_stored(arguments.dice)
    history = _change(dice, arguments) if changing else read_history()
    sessions = SessionList(history, Source.SIMULATED, str(dice))
    if arguments.session is None:
        _print_history(dice, sessions, arguments)
    else:
        _print_session(dice, sessions.find(arguments.session), arguments)


def _change(dice: Expression, arguments: Namespace) -> History:
    with history_file("History was not changed") as file:
        sessions = SessionList(file.history, Source.SIMULATED, str(dice))
        if arguments.remove is not None:
            file.edit(lambda: sessions.remove([sessions.find(arguments.remove)]))
        else:
            file.edit(lambda: sessions.restore([sessions.find(arguments.restore)]))
        return file.history


def _session_fields(session: Session, rolls: int) -> dict[str, object]:
    return {
        "id": session.id,
        "name": session.name,
        "started": session.started[:19],
        "rolls": rolls,
        "removed": bool(session.state),
    }


def _print_history(dice: Expression, sessions: SessionList, arguments: Namespace) -> None:
    listed, kept, total = sessions.all(), sessions.kept(), sessions.total()
    if arguments.json:
        print_json(
            dice=str(dice),
            **tally_fields(total, dice),
            since=kept[0].started[:10] if kept else None,
            sessions=list(map(_session_fields, listed, rolls_of(listed), strict=True)),
        )
        return
    if arguments.csv:
        print_rolls_csv(dice, total)
        return
    latest = listed[-_SESSIONS_PRINTED:]
    earlier = counted(len(listed) - len(latest), "earlier session")
    print_sections(
        f"History of {dice} since {since(kept)}"
        if kept
        else f"There are no rolls of {dice} in history.",
        against_odds(dice, total) if kept else "",
        as_terminal_text(sessions_table("Sessions", latest, ids=True, means=not labels_of(dice)))
        if listed
        else "",
        f"--json also lists {earlier}." if len(listed) > len(latest) else "",
    )


def _print_session(dice: Expression, session: Session, arguments: Namespace) -> None:
    if arguments.json:
        print_json(
            dice=str(dice),
            **(_session_fields(session, session.rolls) | tally_fields(session.tally, dice)),
        )
    elif arguments.csv:
        print_rolls_csv(dice, session.tally)
    else:
        removed = ", removed from History" if session.state else ""
        print_sections(
            f"{dice}: {session_title(session)}{removed}", against_odds(dice, session.tally)
        )


def _print_all(history: History, arguments: Namespace) -> None:
    simulated = history.rolled_dice()
    real = [
        (die, real_dice(die.dice).reread(history.total(Source.REAL, die.id)))
        for die in history.named_dice(Source.REAL)
    ]
    if arguments.json:
        print_json(
            histories=[{"dice": dice, "rolls": rolls} for dice, rolls in simulated.items()],
            real_dice=[
                {"name": d.name, "dice": d.dice, **tally_fields(t, parse_stored(d.dice))}
                for d, t in real
            ],
        )
        return
    rows = [(dice, "", rolls) for dice, rolls in simulated.items()]
    rows += [(die.dice, die.name, tally.total) for die, tally in real]
    columns = [
        labels("Dice", lambda row: rows[row][0], is_words=True),
        labels("Real die", lambda row: rows[row][1], is_words=True),
        counts("Rolls", lambda row: rows[row][2]),
    ]
    table = Table("History", len(rows), columns)
    if arguments.csv:
        print_csv(table)
    else:
        print(as_terminal_text(table) if rows else "History is empty.")

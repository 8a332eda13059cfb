"""What the Roll tab shows: a session, History, or one beside the other."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import partial

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Expression, has_countable_outcomes
from dicegui.dice.rolling.runs import ROLLS_IN_ORDER
from dicegui.dice.shown import ShownDie
from dicegui.dice.words import result_text
from dicegui.features.model import Job, Model, announced
from dicegui.features.roll.class_rolls import ClassRolls
from dicegui.features.roll.follow_figure import follow_figure, follow_line
from dicegui.features.roll.mean_figure import mean_figure
from dicegui.features.roll.model import RollModel
from dicegui.features.roll.open_session import MOST_FOLLOWED
from dicegui.features.roll.sessions_figure import sessions_figure
from dicegui.features.roll.ways import ways_to
from dicegui.reports.display import Display
from dicegui.reports.figure import Figure
from dicegui.reports.series import Series, told_apart
from dicegui.reports.sessions import (
    session_title,
    short_title,
    since,
    widest_gap,
)
from dicegui.reports.table import Table, stamped
from dicegui.reports.tally import main_result, seen_only, tally_summary, tally_table
from dicegui.reports.tally_figure import result_noun, tally_figure
from dicegui.settings import Setting, switch
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, whole
from dicegui.stats.tally import Tally
from dicegui.stats.versions import VERSIONS
from dicegui.store.records import Session, Source, State, tally_of

_UNNAMED = "Session"
_NO_ODDS = "These dice are too large for exact odds, so only the rolls are shown."


class View(Enum):
    """Which rolls are shown: the session, History, or the session beside others."""

    SESSION = "Session"
    HISTORY = "History"
    BOTH = "Both"
    #: A class's real rolls, on their own.
    OURS = "Ours"


class Beside(Enum):
    """The rolls that the Both view can set beside the session, other than one stored session."""

    EARLIER = "Earlier sessions"
    HISTORY = "All History"
    OURS = "Our rolls"


@dataclass(frozen=True)
class RollResults:
    """The summary, the table and the two charts of the Roll tab."""

    summary: str
    #: The one line of the summary that a class needs.
    headline: str
    table: Table
    bars: Figure
    means: Figure


class Comparison(Model):
    """Holds the choice of which rolls to show and how, and makes the results from it."""

    view = Setting("roll/view", View.SESSION, View, lambda view: view.value)
    differences = switch("roll/differences", "&Difference from expected")
    over_time = switch("roll/over-time", "The mean over &time")

    def __init__(self, rolling: RollModel) -> None:
        super().__init__(rolling.settings, rolling.undo_stack)
        self._rolling, self._real = rolling, ClassRolls(rolling)
        #: None if they are too large, and while they are worked out.
        self.odds: Distribution | None = None
        self.is_waiting = True
        #: A total that the lower chart follows, in place of the mean.
        self.followed: int | None = None
        #: What Both sets the session beside: one of these choices, or a session's id.
        self.beside: Beside | str = Beside.EARLIER
        #: The id of a stored session to show in place of the open one.
        self.viewed_id = ""
        self._dice: Expression | None = None
        self._throws, self._sittings = rolling.throws, rolling.sittings
        self._keep_up()
        self.changes.listen(self._keep_up)

    def _keep_up(self) -> None:
        """New dice need new odds, and a new roll or session must come into view."""
        rolling, dice = self._rolling, self._rolling.dice
        if dice != self._dice:
            self._dice, self.odds, self.is_waiting, self.followed = dice, None, True, None
            work, take = lambda: exact_odds(dice).warmed(), self._take_odds
            self.job = Job(work, take, lambda error: take(None))
        has_rolled = rolling.throws != self._throws
        if has_rolled or rolling.sittings != self._sittings:
            self._throws, self._sittings, self.viewed_id = rolling.throws, rolling.sittings, ""
        if has_rolled and self.view is View.OURS:
            self.show_ours()

    @announced
    def _take_odds(self, odds: Distribution | None) -> None:
        self.odds, self.is_waiting = odds, False

    @property
    def display(self) -> Display:
        """What is shown beside the rolls."""
        return self.settings.record(Display)

    @announced
    def show(self, session: Session) -> None:
        """Shows a stored session in place of the open one."""
        self.view, self.viewed_id = View.SESSION, session.id

    @announced
    def show_open_session(self) -> None:
        """Comes back from a stored session."""
        self.viewed_id = ""

    @announced
    def set_beside(self, beside: Beside | str) -> None:
        """Chooses what Both compares with."""
        self.beside = beside

    @property
    def viewed(self) -> Session | None:
        """The stored session that is shown in place of the open one, if any."""
        return None if self.viewed_id == self._rolling.session.id else self._find(self.viewed_id)

    @property
    def rival(self) -> Session | None:
        """The stored session that Both compares with. None unless one of these dice is chosen."""
        return self._find(self.beside) if isinstance(self.beside, str) else None

    def rival_choices(self, most: int) -> list[Session]:
        """The latest sessions other than the one shown, newest first, and the chosen one."""
        shown = self._shown_id()
        latest = [each for each in self._rolling.session_list().kept()[-most:] if each.id != shown]
        classes = self._real.classes()
        # A lone class is offered as Our rolls already.
        if len(classes) > 1 or not self._real.ours():
            latest = [each for each in classes if each.id != shown][-most:] + latest
        rival = self.rival
        return latest[::-1] + ([rival] if rival and rival not in latest else [])

    def choices(self) -> list[Beside]:
        """What Both can compare with. Our rolls are offered once there are any."""
        offered = self.beside is Beside.OURS or self._real.ours()
        return [each for each in Beside if each is not Beside.OURS or offered]

    @property
    def has_ours(self) -> bool:
        """Whether there is any call for the view of the class's rolls."""
        return self.view is View.OURS or bool(self._real.ours())

    @announced
    def show_ours(self) -> None:
        """Makes the class's rolls the subject, beside the computer's if it has rolled."""
        self.view = View.BOTH if self._rolling.session.tally else View.OURS
        self.beside, self.viewed_id = Beside.OURS, ""

    @announced
    def compare(self, *sessions: Session) -> None:
        """Sets one stored session beside the one that is shown, or the second beside the first."""
        self.view, self.beside = View.BOTH, sessions[-1].id
        if len(sessions) > 1:
            self.viewed_id = sessions[0].id

    @announced
    def follow(self, near: float) -> None:
        """Follows the possible total that is nearest, or stops if it is followed already."""
        if odds := self.odds:
            total = int(odds.outcomes[abs(odds.outcomes - near).argmin()])
            self.followed = None if total == self.followed or len(odds) > MOST_FOLLOWED else total

    def ways(self) -> list[tuple[list[ShownDie], int]]:
        """The ways to roll the followed total, each with how many orders it stands for.

        They would give the answer away, so there are none while the expected values are hidden.
        """
        if self.followed is None or not self.display.expected:
            return []
        return ways_to(self._rolling.dice, self.followed)

    def results(self, exact: Distribution | None) -> RollResults:
        """What to show for the view. With no exact odds, that is only what was rolled."""
        dice, series = str(self._rolling.dice), self.series()
        odds = exact or seen_only(self._rolling.dice, series)
        display = (
            self.display if exact and self.display.expected else self.display.without_answers()
        )
        ways = has_countable_outcomes(self._rolling.dice)
        table = tally_table(
            f"Rolls of {dice}",
            odds,
            series,
            display=display,
            ways=ways,
            followed=self.followed,
            plain=not self.differences,
        )
        if not exact and not any(each.tally for each in series):
            table = replace(table, rows=0)
        lines = self._summary(series, odds, display)
        return RollResults(
            "\n".join(lines if exact else [*lines, _NO_ODDS]),
            self._headline(series, odds, display, lines),
            stamped(table, "Rolls", "; ".join(each.title for each in series)),
            tally_figure(
                f"{result_noun(odds)}s of {dice}",
                odds,
                series,
                display=display,
                followed=self.followed,
                stacks=True,
            ),
            replace(self._over_time(odds, display), tag=f"of {dice}"),
        )

    def _over_time(self, odds: Distribution, display: Display) -> Figure:
        dice, session = str(self._rolling.dice), self._rolling.session
        followed = main_result(odds) if odds.labels and self.followed is None else self.followed
        if self.view is View.OURS:
            # While the answers are hidden, the choice must not give the likeliest total away.
            usual = odds.modes[-1] if display.expected else odds.highest
            total = usual if followed is None else followed
            chance, path = odds.weight(total) / odds.total, self._real.path_of(total)
            return follow_figure(odds.text(total), chance, path, display, dice, self._ours())
        if self.view is View.HISTORY or self.viewed:
            kept = (
                self._real.classes() if self._shows_a_class else self._rolling.session_list().kept()
            )
            return sessions_figure(
                dice,
                odds,
                kept,
                self._shown_id(),
                display.expected,
                followed if odds.labels else None,
            )
        note = "" if session.seed is None else f"seed {session.seed}"
        if followed is None:
            return mean_figure(dice, odds, session.running_mean, display, note)
        chance, path = odds.weight(followed) / odds.total, session.path_of(followed)
        return follow_figure(odds.text(followed), chance, path, display, f"{dice} {note}".strip())

    def series(self) -> list[Series]:
        """The rolls that the view shows: one series, or two for Both."""
        if self.view is View.HISTORY:
            return [self._history()]
        if self.view is View.SESSION:
            return [self._session()]
        if self.view is View.OURS:
            return [self._ours()]
        return told_apart(self._session(), self._other())

    def _find(self, id: str) -> Session | None:
        found = self._rolling.history.session(id)
        dice = str(self._rolling.dice), self._real.die_id
        if found and found.dice == self._real.die_id:
            found = next((each for each in self._real.classes() if each.id == id), None)
        return found if found and found.dice in dice and found.pairs else None

    @property
    def _shows_a_class(self) -> bool:
        viewed = None if self.view is View.HISTORY else self.viewed
        return viewed is not None and viewed.source == Source.REAL

    def _shown_id(self) -> str:
        return self.viewed_id if self.viewed else self._rolling.session.id

    def _session(self) -> Series:
        if viewed := self.viewed:
            return _stored_series(viewed, "session")
        session, name = self._rolling.session, self._rolling.name
        stored = self._rolling.history.session(session.id)
        title = name or _UNNAMED
        if session.is_replay:
            title += f" with seed {session.seed}"
            if any(run.tally.total > ROLLS_IN_ORDER for run in session.runs):
                title += f" ({VERSIONS})"
        return Series(name or _UNNAMED, stored.tally if stored else session.tally, title=title)

    def _history(self) -> Series:
        sessions = self._rolling.session_list()
        kept = sessions.kept()
        title = f"History since {since(kept)}" if kept else "History"
        return Series("History", sessions.total(), "history", title)

    def _rest(self) -> Tally:
        """History without the session that is shown."""
        shown = self._rolling.history.session(self._shown_id())
        total = self._rolling.session_list().total()
        return total - shown.tally if shown and shown.state == State.KEPT else total

    def _ours(self) -> Series:
        title = self._real.name or Beside.OURS.value
        return Series("Ours", self._real.ours(), "green", title, is_real=True)

    def _other(self) -> Series:
        if rival := self.rival:
            color = (
                "green" if rival.source == Source.REAL and not self._shows_a_class else "history"
            )
            return _stored_series(rival, color)
        if self.beside is Beside.OURS:
            return self._ours()
        if self.beside is Beside.HISTORY:
            return self._history()
        tally = self._rest()
        if viewed := self.viewed:
            kept = self._rolling.session_list().kept()
            tally = tally_of(each for each in kept if each.moment < viewed.moment)
        return Series("Earlier", tally, "history", Beside.EARLIER.value)

    def _summary(self, series: list[Series], odds: Distribution, display: Display) -> list[str]:
        if self.view is not View.SESSION and not self._rolling.history.loaded:
            waiting = ["History has not been read yet."]
        else:
            waiting = []
        if self.view is View.SESSION and not series[0].tally:
            start = f"{series[0].title}: no" if series[0].title != _UNNAMED else "No"
            return [f"{start} rolls yet. Click the dice, or press Auto Roll."]
        lines = [f"{s.title}: {tally_summary(s.tally, odds, display)}" for s in series]
        if self.view is View.OURS and series[0].tally and display.expected:
            said = self._real.judged(series[0].tally).evidence()
            lines.append(f"{_as_sentence(said.headline)} {said.goal or said.reason}")
        if self.view is View.BOTH and not waiting:
            lines.append(self._difference(*series))
        return lines + waiting

    def _headline(
        self, series: list[Series], odds: Distribution, display: Display, summary: list[str]
    ) -> str:
        if not series[0].tally:
            return summary[0]
        if self.followed is not None:
            return follow_line(self.followed, series, odds, display.expected)
        if self.view is View.BOTH:
            mine, theirs = (each.tally.total for each in series)
            return f"{counted(mine, 'roll')} beside {whole(theirs)}. {summary[-1]}"
        if series[0].title == _UNNAMED:
            return tally_summary(series[0].tally, odds, display)
        return summary[0]

    def _difference(self, first: Series, second: Series) -> str:
        """No test is made of the computer's rolls: it would only ever be wrong."""
        if self.rival and self.rival.id == self._shown_id():
            return "That is the same session. Choose another to compare with."
        if not (self.rival or second.is_real or self._rest_of(second)):
            return (
                "There is no earlier session yet. Start a new one under Sessions, then roll again."
            )
        real = [each for each in (first, second) if each.is_real and each.tally]
        parts = [f"{each.title}: {self._real.judged(each.tally).headline}" for each in real]
        parts = list(map(_as_sentence, parts))
        if not (first.tally and second.tally):
            return " ".join(parts) or "The comparison appears once both have rolls."
        parts = parts or ["The computer rolled both, so they differ only by chance."]
        return " ".join(
            [
                *parts,
                widest_gap(first.tally, second.tally, partial(result_text, self._rolling.dice)),
            ]
        )

    def _rest_of(self, other: Series) -> Tally:
        return self._rest() if self.beside is Beside.HISTORY else other.tally


def _stored_series(session: Session, color: str) -> Series:
    names, is_real = (short_title(session), session_title(session)), session.source == Source.REAL
    return Series(names[0], session.tally, color, names[1], is_real=is_real)


def _as_sentence(headline: str) -> str:
    return headline if headline.endswith("?") else f"{headline}."

"""Dice that are kept at hand, and the latest single rolls of any dice."""

import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from dicegui.dice.expression import Expression
from dicegui.dice.rolling.runs import Batch
from dicegui.dice.shown import ShownDie, faces_text
from dicegui.dice.words import labels_of
from dicegui.errors import InputError
from dicegui.features.model import Model, announced
from dicegui.features.roll.open_session import OpenSession, Run
from dicegui.features.saved_dice import parse_or_recall, put_in_order, saved_dice
from dicegui.features.sessions import parse_name
from dicegui.features.undo import UndoStack
from dicegui.reports.table import Column, Table, labels
from dicegui.settings import Settings, switch
from dicegui.stats.formatting import whole
from dicegui.store.history import History
from dicegui.store.records import NamedDice, Source, State, ordered_id, relabelled

#: These have buttons of their own.
PRESETS = {"One": "d6", "Two": "2d6", "Three": "3d6"}
OTHER_DICE = {
    "Four dice": "4d6",
    "Five dice": "5d6",
    "Ten dice": "10d6",
    "A coin": "d{heads,tails}",
    **{f"{sides} sides": f"d{sides}" for sides in (4, 8, 10, 12, 20, 100)},
    "The better of two d20": "2d20kh1",
    "The best three of four dice": "4d6kh3",
}
_KEY = "roll/latest"
_LATEST_KEPT = 100
_RECENT_DICE = 3
#: Each batch of a run this short is one roll.
_MOST_LISTED = 20


class LatestRoll(NamedTuple):
    """One line in the list of latest rolls."""

    total: int
    dice: str
    #: The name that the dice were saved under, or else their notation.
    title: str
    faces: str
    #: The result, if that is a word.
    word: str = ""
    #: Local time in ISO form. Empty for a roll from before times were kept.
    time: str = ""


class Shortcut(NamedTuple):
    """A button for dice. `saved` is None for dice that were only used recently."""

    title: str
    dice: str
    saved: NamedDice | None = None


class GameNight(Model):
    """Keeps the saved and recently used dice, and the list of the latest single rolls."""

    is_on = switch("roll/game-night", "&Game night: only the dice and their log")

    def __init__(
        self,
        history: History,
        settings: Settings | None = None,
        undo_stack: UndoStack | None = None,
    ) -> None:
        super().__init__(settings, undo_stack)
        self._history = history
        #: Both newest first.
        self._rolls: deque[tuple[LatestRoll, Run]] = deque(maxlen=_LATEST_KEPT)
        self._used: list[str] = []
        self._chosen_id = ""
        with suppress(ValueError, TypeError):
            latest, used = json.loads(self.settings.get(_KEY))
            self._rolls += [(LatestRoll(int(n), *map(str, rest)), Run()) for n, *rest in latest]
            self._used = list(map(str, used))
        self.settings.put_at_save(_KEY, lambda: json.dumps([self.latest, self._used]))

    @property
    def latest(self) -> list[LatestRoll]:
        """Newest first, without those of an Auto Roll that was taken back."""
        return [roll for roll, run in self._rolls if not run.taken_back]

    def shortcuts(self) -> list[Shortcut]:
        """Saved dice, then recently used ones, in an order that using them does not change."""
        saved = [Shortcut(each.name, each.dice, each) for each in saved_dice(self._history)]
        recent = [dice for dice in self._used if all(each.dice != dice for each in saved)]
        return saved + [Shortcut(dice, dice) for dice in sorted(recent[:_RECENT_DICE])]

    def choose(self, shortcut: Shortcut) -> None:
        """Notes which saved name is meant from now on, since several may share the same dice."""
        self._chosen_id = shortcut.saved.id if shortcut.saved else ""

    def title(self, dice: str) -> str:
        """The name that these dice are saved under, or else their notation."""
        saved = [each for each in saved_dice(self._history) if each.dice == dice]
        saved.sort(key=lambda each: each.id != self._chosen_id)
        return saved[0].name if saved else dice

    @announced
    def note_use(self, dice: str) -> None:
        """Puts these dice first among the recently used, unless they are a preset."""
        if dice not in PRESETS.values():
            self._used = [dice, *(each for each in self._used if each != dice)][: 4 * _RECENT_DICE]

    def note_single_roll(self, session: OpenSession) -> None:
        """Adds the session's last roll to the latest rolls, and notes the use of its dice."""
        self.note_use(str(session.dice))
        if session.last_total is not None:
            self._note(session, session.last_total, session.last_dice)

    def note_auto_roll(self, session: OpenSession, batches: Sequence[Batch], rolls: int) -> None:
        """A short one, such as six ability scores, is listed whole, and any other by its last."""
        if rolls <= _MOST_LISTED:
            for batch in batches:
                self._note(session, int(batch.totals[-1]), batch.last_dice())
        elif (run := session.runs[-1]).last_total is not None:
            if self._rolls and self._rolls[0][1] is run:
                self._rolls.popleft()
            self._note(
                session, run.last_total, run.last_dice, f", last of {whole(run.tally.total)}"
            )

    def _note(
        self, session: OpenSession, total: int, shown: Sequence[ShownDie], remark: str = ""
    ) -> None:
        dice, word = str(session.dice), labels_of(session.dice).get(total, "")
        now = datetime.now().isoformat(" ", "seconds")
        roll = LatestRoll(total, dice, self.title(dice) + remark, faces_text(shown), word, now)
        self._rolls.appendleft((roll, session.runs[-1]))

    def parse_name(self, text: str, renaming: NamedDice | None = None) -> str:
        """Tidies a name for saved dice. Raises InputError if it is empty, unusable or taken."""
        if not (name := parse_name(text)):
            raise InputError("Give the dice a name.")
        for each in saved_dice(self._history):
            if each.name.casefold() == name.casefold() and each != renaming:
                raise InputError(f"{each.dice} is saved under that name.")
        return name

    @announced
    def save(self, dice: str, name: str) -> None:
        """Stores the dice under a name, and makes that the chosen name for them."""
        # Ids that sort by time keep each button, and its key, in its place.
        self._chosen_id = ordered_id()
        self._history.put(NamedDice(self._chosen_id, Source.SIMULATED, dice, name))

    @announced
    def rename(self, saved: NamedDice, name: str) -> None:
        """Stores a new name for saved dice."""
        self._history.put(relabelled(saved, name))

    @announced
    def move(self, saved: NamedDice, step: int) -> None:
        """Moves its button so many places to the right, as far as there are any."""
        ids = [each.id for each in saved_dice(self._history)]
        if saved.id in ids:
            ids.pop(place := ids.index(saved.id))
            ids.insert(max(place + step, 0), saved.id)
            put_in_order(self._history, ids)

    def redefine(self, saved: NamedDice, dice: Expression) -> None:
        """Lets a saved name stand for other dice, as an undo step."""

        def put(notation: str) -> None:
            if now := self._history.named(saved.id):
                self._history.put(relabelled(now)._replace(dice=notation))

        self.undo_stack.do("changing saved dice", partial(put, str(dice)), partial(put, saved.dice))

    def parse_dice(self, text: str) -> Expression:
        """Reads notation, in which saved names may stand."""
        return parse_or_recall(self._history, text)

    def forget(self, saved: NamedDice) -> None:
        """Takes saved dice off the shortcuts, as an undo step."""

        def set_state(state: State) -> None:
            if now := self._history.named(saved.id):
                self._history.put(relabelled(now, state=state))

        redo, undo = (partial(set_state, state) for state in (State.REMOVED, State.KEPT))
        self.undo_stack.do("forgetting saved dice", redo, undo)

    def table(self, session: OpenSession) -> Table:
        """The latest rolls, newest first. Unless the tray shows the first, all are “earlier”."""
        rolls, on_tray = self.latest, (session.last_total, faces_text(session.last_dice))
        fresh = bool(rolls) and (rolls[0].total, rolls[0].faces) == on_tray
        columns = [
            Column(
                "Earlier" if not fresh else "Result" if any(r.word for r in rolls) else "Total",
                lambda row: rolls[row].word or whole(rolls[row].total),
                lambda row: rolls[row].word or rolls[row].total,
            ),
            labels("Dice", lambda row: rolls[row].title, is_words=True),
            labels("Faces", lambda row: rolls[row].faces, is_words=True),
            Column(
                "Time",
                lambda row: rolls[row].time.removeprefix(f"{date.today()} "),
                lambda row: rolls[row].time,
                on_screen=self.is_on,
            ),
        ]
        return Table(
            "Latest rolls",
            len(rolls),
            columns,
            highlighted=lambda row, _: row == 0 and fresh,
            ink=lambda row: "" if fresh and not row else "muted",
            tip=lambda row: f"{rolls[row].dice}: {rolls[row].faces}",
        )

"""The game on the board, and what is remembered of those that were played to their end."""

import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import asdict
from functools import partial

from dicegui.errors import InputError
from dicegui.features.model import Job, Model, announced
from dicegui.features.play.game import Game
from dicegui.features.play.match import Match, Outlook, Player
from dicegui.features.play.saved import Record, SavedMatch
from dicegui.features.undo import UndoStack
from dicegui.settings import Setting, Settings, parse_switch

_LONGEST_NAME = 16
_GARBLED = ValueError, TypeError, AttributeError, LookupError, OverflowError


class Playing(Model):
    """Each kind of game keeps its match and its players, through a change of game and a restart."""

    shows_chances = Setting("race/chances", True, parse_switch, label="&Chances of winning")

    def __init__(self, key: str, settings: Settings, undo_stack: UndoStack) -> None:
        """`key` says where in the settings its games are saved."""
        super().__init__(settings, undo_stack)
        self.rules: Game | None = None
        self.match: Match | None = None
        #: The match before its latest move, for moving its pieces from there.
        self.before: Match | None = None
        self.refusal, self.runs_itself = "", False
        #: By kind of game, and by rules.
        self._saved: dict[str, SavedMatch] = {}
        self._records: dict[str, Record] = {}
        with suppress(*_GARBLED):
            saved, records = json.loads(settings.get(key))
            self._saved = {kind: SavedMatch.read(each) for kind, each in saved.items()}
            self._records = {rules: Record.read(each) for rules, each in records.items()}
        settings.put_at_save(key, lambda: json.dumps([self._saved, self._records], default=asdict))

    @property
    def record(self) -> Record:
        """That of the present rules."""
        return self._records.get(self._rules_key) or Record()

    @property
    def _rules_key(self) -> str:
        return json.dumps([self.rules.KEY, self.rules.stored()]) if self.rules else ""

    @announced
    def set_rules(self, rules: Game | None) -> None:
        """Goes on with the match that these rules had, or else starts one."""
        if (rules := rules and rules.by_hand()) != self.rules:
            self.rules, self.match, self.before, self.job = rules, None, None, None
            if rules:
                self._resume(rules)

    def _resume(self, rules: Game) -> None:
        usual, saved = next(iter(rules.LINE_UPS.values())), self._saved.get(rules.KEY)
        known = {"", *(p.computer for players in rules.LINE_UPS.values() for p in players)}
        if saved and all(player.computer in known for player in saved.players):
            if saved.rules == self._rules_key:
                with suppress(InputError, *_GARBLED):
                    return self._start(saved.players, saved.seed, saved.moves)
            usual = saved.players
        return self._start(usual)

    @announced
    def new_game(self, players: Sequence[Player] = ()) -> None:
        """Starts afresh under the same rules, with these players or else the same."""
        if self.match:
            self._start(players or self.match.players)

    def named_players(self, texts: Sequence[str]) -> list[Player]:
        """Reads the people's names. One alone takes the first seat beside the computer, if any."""
        names = [" ".join(text.split()) for text in texts if text.strip()]
        now = self.match.players if self.match else ()
        players = [*map(Player, names), *(p for p in now if p.computer and len(names) == 1)]
        if len(players) < (fewest := self.rules.FEWEST_PLAYERS if self.rules else 1):
            raise InputError("Type at least two names." if fewest > 1 else "Type a name.")
        if max(map(len, names)) > _LONGEST_NAME:
            raise InputError(f"Use at most {_LONGEST_NAME} letters in a name.")
        if len({player.name.casefold() for player in players}) < len(players):
            raise InputError("Give each player a different name.")
        return players

    def _start(self, players: Sequence[Player], seed: int = 0, moves: Sequence[str] = ()) -> None:
        if self.rules:
            self.match = match = self.rules.match(seed or secrets.randbits(63), players)
            self.before, self.refusal, self.runs_itself = None, "", False
            for move in moves:
                match.play(move)
            self._note(self.rules, match)

    def _note(self, rules: Game, match: Match) -> None:
        self._saved[rules.KEY] = SavedMatch(self._rules_key, match.seed, match.players, match.moves)
        self._look_ahead()

    @property
    def goes_on(self) -> bool:
        """Whether there are dice left to throw."""
        return bool(self.match and self.match.result is None and not self.refusal)

    @property
    def is_due(self) -> bool:
        """Whether the next move needs no click."""
        match = self.match
        return bool(match and self.goes_on and (self.runs_itself or match.player.computer))

    @announced
    def let_run(self, running: bool) -> None:
        """Has the dice thrown without a click, or stops that."""
        self.runs_itself = running

    @announced
    def play(self, move: str = "") -> None:
        """Makes that move if it is allowed, or else what a click on the dice does."""
        if not (self.rules and (match := self.match)):
            return
        if move and not (match.offers().get(move) or move in match.picks()):
            return
        if not (move := move or match.next_move() * self.goes_on):
            return
        self.before = copy(match)
        try:
            match.play(move)
        except InputError as error:
            self.refusal = str(error)
        if match.result is not None and self.before.result is None:
            self._records.setdefault(self._rules_key, Record()).add(match, match.result)
        self.runs_itself &= self.goes_on
        self._note(self.rules, match)

    def change[Value](self, setting: Setting[Value], value: Value) -> None:
        """Hides or shows the chances."""
        with self.changes:
            super().change(setting, value)
            self._look_ahead()

    def _look_ahead(self) -> None:
        if (match := self.match) and len(match.players) > 1:
            self.job = Job(copy(match).look_ahead, partial(self._take, match))

    @announced
    def _take(self, match: Match, outlook: Outlook | None) -> None:
        outlook = outlook or Outlook()
        match.outlook = outlook if self.shows_chances else outlook._replace(chances=())

"""The game on the board, and what is remembered of those that were played to their end."""

import json
import secrets
from contextlib import suppress
from copy import copy
from typing import Any

from dicegui.errors import InputError
from dicegui.features.model import Model, announced
from dicegui.features.play.game import Game
from dicegui.features.play.match import ROLL, Match
from dicegui.features.undo import UndoStack
from dicegui.settings import Settings

_MOST_RESULTS = 100


class Playing(Model):
    """Each kind of game keeps its match, through a change of game and a restart."""

    def __init__(self, key: str, settings: Settings, undo_stack: UndoStack) -> None:
        """`key` says where in the settings its games are saved."""
        super().__init__(settings, undo_stack)
        self.rules: Game | None = None
        self.match: Match | None = None
        #: The match before its latest move, for moving its pieces from there.
        self.before: Match | None = None
        self.refusal = ""
        #: By kind of game: its rules, seed and moves. By rules: the results of finished games.
        self._saved: dict[str, list[Any]] = {}
        self._results: dict[str, list[int]] = {}
        with suppress(ValueError, TypeError, AttributeError):
            saved, results = json.loads(settings.get(key))
            self._saved = dict(saved)
            self._results = {name: list(map(int, each)) for name, each in results.items()}
        settings.put_at_save(key, lambda: json.dumps([self._saved, self._results]))

    @property
    def results(self) -> list[int]:
        """Those of the user's finished games under these rules, oldest first."""
        return self._results.get(self._rules_key, [])

    @property
    def _rules_key(self) -> str:
        return json.dumps([self.rules.KEY, self.rules.stored()]) if self.rules else ""

    @announced
    def set_rules(self, rules: Game | None) -> None:
        """Goes on with the match that these rules had, or else starts one."""
        if rules != self.rules:
            self.rules, self.match, self.before = rules, None, None
            if rules:
                try:
                    key, seed, moves = self._saved[rules.KEY]
                    self._start(int(seed), moves) if key == self._rules_key else self.new_game()
                except (KeyError, ValueError, TypeError):
                    self.new_game()

    @announced
    def new_game(self) -> None:
        """Starts afresh under the same rules."""
        self._start(secrets.randbits(63), [])

    def _start(self, seed: int, moves: list[str]) -> None:
        if self.rules:
            self.match = match = self.rules.match(seed, next(iter(self.rules.LINE_UPS.values())))
            self.before, self.refusal = None, ""
            for move in moves:
                match.play(move)
            self._saved[self.rules.KEY] = [self._rules_key, seed, match.moves]

    @announced
    def play(self, move: str = ROLL) -> None:
        """Only New game clears a result, so that one fast click too many cannot."""
        match = self.match
        if not (self.rules and match) or match.result is not None or self.refusal:
            return
        self.before = copy(match)
        try:
            match.play(move)
        except InputError as error:
            self.refusal = str(error)
        self._saved[self.rules.KEY][-1] = match.moves
        if match.result is not None:
            self._results[self._rules_key] = [*self.results[1 - _MOST_RESULTS :], match.result]

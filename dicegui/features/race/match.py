"""One race, played a throw at a time by up to four."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from dicegui.dice.chains import by_chance, follow
from dicegui.dice.die import Die
from dicegui.features.play.match import Match, Outlook, Player, with_one
from dicegui.features.race.game_figures import game_table
from dicegui.features.race.rules import Faces, Rules
from dicegui.features.race.variant import Top
from dicegui.reports.table import Table
from dicegui.stats.formatting import counted
from dicegui.stats.weighted import Floats


class RaceMatch(Match):
    """Players take turns, and the first at the target wins. A top face keeps the turn."""

    HAS_CHANCES, CAN_RUN = True, False

    def __init__(self, rules: Rules, seed: int, players: Sequence[Player]) -> None:
        super().__init__(seed, players, Die.with_sides(rules.sides))
        self.rules, self.scores = rules, (0,) * len(players)
        self._states = (rules.start,) * len(players)
        self._faces: tuple[Faces, ...] = ((),) * len(players)
        #: Whether the next throw is subtracted.
        self.is_threatened = False

    @property
    def faces(self) -> Faces:
        """Those of the first player, or of a person who has won."""
        return self._faces[self.seat if self.result and self.is_own else 0]

    def _make(self, move: str) -> None:
        rules, seat, player = self.rules, self.seat, self.player
        faces = (*self._faces[seat], face := self._throw(rules.sides))
        self._faces = (*self._faces[:seat], faces, *self._faces[seat + 1 :])
        state = int(rules.next_state[self._states[seat], face - 1])
        score = rules.target if state == rules.finish else rules.score(state)
        change, rolls = score - self.scores[seat], counted(rules.length(faces), "roll")
        self.scores = with_one(self.scores, seat, score)
        self._states = with_one(self._states, seat, state)
        self.is_threatened = face == rules.sides and rules.top is Top.SUBTRACT
        has_rivals = len(self.players) > 1
        if state == rules.finish:
            self.result, self.winners = rules.length(faces), (player,) * has_rivals
            self.caption = f"{player.does('win' if has_rivals else 'finish')} in {rolls}"
        elif self.is_threatened:
            self.caption = f"{face}! {player.does('roll')} again, and that is taken off"
        else:
            self._pass_on()
            way = f"{player.does('move')} {abs(change)}" + " back" * (change < 0)
            then = self.player.turn if has_rivals else rolls
            self.caption = f"{way if change else player.does('stay') + ' put'} · {then}"

    def look_ahead(self) -> Outlook | None:
        """Each needs so many more turns, by itself. The fewest win, and a tie the earlier seat."""
        count = len(self.players)
        if count == 1 or self.result:
            return None
        order = [(self.seat + step) % count for step in range(count)]
        tails = [_still_racing(_by_turns(self.rules), self._states[seat]) for seat in order]
        racing = np.array([np.pad(t, (0, max(map(len, tails)) + 1 - len(t))) for t in tails])
        chances = [0.0] * count
        for place, seat in enumerate(order):
            rivals = racing[:place, 1:].prod(axis=0) * racing[place + 1 :, :-1].prod(axis=0)
            chances[seat] = float(-np.diff(racing[place]) @ rivals)
        return Outlook(len(self.moves), tuple(chances))

    def described(self) -> str:
        """Each score."""
        return ", ".join(f"{p.name} {s}" for p, s in zip(self.players, self.scores, strict=True))

    def table(self, title: str) -> Table:
        """A row for each throw."""
        return game_table(title, self.rules, self.faces)


@lru_cache(maxsize=1)
def _by_turns(rules: Rules) -> Rules:
    return replace(rules, turns=True)


@lru_cache(maxsize=512)
def _still_racing(rules: Rules, state: int) -> Floats:
    """The chance that a game from this state is not over, after 0, 1, 2, … more turns."""
    left = [1.0]
    for turn in follow(rules.chain, np.array([state]), np.ones(1), by_chance):
        left.append(turn.left)
        if turn.left < 1e-12:
            break
    return np.array(left)

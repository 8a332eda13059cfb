"""Two ways to play a batch of games: each on its own, or as counts of games in each state."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from dicegui.checkpoints import checkpoint
from dicegui.dice.chains import by_draw, follow
from dicegui.features.race.rules import Faces, Rules
from dicegui.stats.tally import Tally


class SeparateGames:
    """Plays games side by side, each with its own throws.

    Keeps every move of every game. Seeded races depend on the order and type of its draws.
    """

    def __init__(self, rules: Rules, games: int, rng: Generator) -> None:
        self._rules, self._rng = rules, rng
        # With a column for each way to make a move, all columns are equally likely.
        self._move_of = np.arange(len(rules.moves.ways)).repeat(rules.moves.ways)
        width = len(self._move_of)
        # States are kept multiplied by that width, ready to index the flat table.
        table = rules.moves.next_state[:, self._move_of].ravel() * width
        states, finish = np.full(games, rules.start * width), rules.finish * width
        playing = np.ones(games, dtype=bool)
        self.lengths = np.zeros(games, dtype=np.int32)
        self._columns = []
        while playing.any():
            checkpoint()
            columns = rng.integers(width, size=games, dtype=np.uint16)
            self._columns.append(columns.astype(np.min_scalar_type(width)))
            self.lengths += playing
            states += columns
            states = table.take(states)
            playing = states != finish

    def game(self, index: int) -> Faces:
        """The faces that one of the games threw, in order."""
        columns = [each[index] for each in self._columns[: self.lengths[index]]]
        return self._rules.faces_of(self._move_of[columns].tolist(), self._rng)


class PooledGames:
    """Splits the games in each state over the moves, so any number of games costs the same."""

    def __init__(self, rules: Rules, games: int, rng: Generator) -> None:
        self._rules, self._rng = rules, rng
        #: For each roll: the states that held games, and how many of them made each move.
        #: Floats of half the size are exact for the small counts, where single games matter.
        self._flows: list[tuple[NDArray[np.int32], NDArray[np.float32]]] = []
        finished = []
        for turn in follow(rules.chain, np.array([rules.start]), np.array([games]), by_draw(rng)):
            self._flows.append((turn.cells.astype(np.int32), turn.moved.astype(np.float32)))
            finished.append(int(turn.ended.sum()))
        self.tally = Tally(np.arange(1, len(finished) + 1), finished)

    def take_game(self, length: int) -> Faces:
        """Walks one game back from the finish, and takes it out of the flows.

        Games in one state are interchangeable, so each way into it is as likely as its flow.
        """
        moves, state, table = [], self._rules.finish, self._rules.moves.next_state
        for states, flow in reversed(self._flows[:length]):
            checkpoint()
            rows, columns = np.nonzero(table[states] == state)
            running = flow[rows, columns].cumsum(dtype=float)
            way = running.searchsorted(self._rng.random() * running[-1], side="right")
            flow[rows[way], columns[way]] -= 1
            moves.append(int(columns[way]))
            state = states[rows[way]]
        return self._rules.faces_of(moves[::-1], self._rng)

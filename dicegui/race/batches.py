"""Two ways to play a batch of games: each on its own, or as counts of games in each state."""

import numpy as np
from numpy.random import Generator

from dicegui.checkpoints import checkpoint
from dicegui.race.rules import START, Rules
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

Game = tuple[int, ...]


class SeparateGames:
    """Keeps every face of every game."""

    def __init__(self, rules: Rules, games: int, rng: Generator) -> None:
        # States are kept multiplied by the number of sides, ready to index the flat table.
        table, finish = rules.next_state.ravel() * rules.sides, rules.finish * rules.sides
        states = np.full(games, START)
        playing = np.ones(games, dtype=bool)
        self.lengths = np.zeros(games, dtype=np.int32)
        self._faces = []
        while playing.any():
            checkpoint()
            faces = rng.integers(rules.sides, size=games, dtype=np.uint16)
            self._faces.append(faces)
            self.lengths += playing
            states += faces
            states = table.take(states)
            playing = states != finish

    def game(self, index: int) -> Game:
        return tuple(int(faces[index]) + 1 for faces in self._faces[: self.lengths[index]])


class PooledGames:
    """Splits the games in each state over the faces, so any number of games costs the same."""

    def __init__(self, rules: Rules, games: int, rng: Generator) -> None:
        self._rules, self._rng = rules, rng
        #: For each roll: the states that held games, and how many of them threw each face.
        self._flows: list[tuple[Ints, Ints]] = []
        fair = np.full(rules.sides, 1 / rules.sides)
        states, counts = np.array([START]), np.array([games], dtype=np.int64)
        finished = []
        while states.size:
            checkpoint()
            flow = rng.multinomial(counts, fair)
            self._flows.append((states, flow))
            # bincount adds in floats, which are exact far beyond 10 ** 12.
            arrived = np.bincount(rules.next_state[states].ravel(), flow.ravel(), rules.finish + 1)
            finished.append(int(arrived[-1]))
            states = np.flatnonzero(arrived[:-1])
            counts = arrived[states].astype(np.int64)
        self.tally = Tally(np.arange(1, len(finished) + 1), finished)

    def take_game(self, length: int) -> Game:
        """Walks one game back from the finish, and takes it out of the flows.

        Games in one state are interchangeable, so each way into it is as likely as its flow.
        """
        faces, state = [], self._rules.finish
        for states, flow in reversed(self._flows[:length]):
            checkpoint()
            rows, columns = np.nonzero(self._rules.next_state[states] == state)
            running = flow[rows, columns].cumsum()
            way = running.searchsorted(self._rng.integers(running[-1]), side="right")
            flow[rows[way], columns[way]] -= 1
            faces.append(int(columns[way]) + 1)
            state = states[rows[way]]
        return tuple(reversed(faces))

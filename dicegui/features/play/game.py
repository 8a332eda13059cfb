"""What a game must say of itself to be played, solved, run and shown."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np

from dicegui.dice.words import Labels
from dicegui.features.play.match import YOU, Match, Player
from dicegui.reports.figure import Figure
from dicegui.reports.table import Table
from dicegui.settings import settings_of
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, whole
from dicegui.stats.tally import Tally
from dicegui.stats.versions import VERSIONS
from dicegui.stats.weighted import Ints

DEFAULT_GAMES = 10_000
MAX_LISTED_GAMES = 1_000_000
#: Up to this many games are played one by one, so a seed gives them on any install.
SEPARATE_GAMES = 10_000
_FRAMES = 80


@dataclass(frozen=True)
class Measure:
    """What is recorded of each game, and the question that a run answers."""

    question: str
    #: If the result is a game's length: what it is counted in, such as "roll".
    unit: str = ""
    #: If results are words: those, and the one whose share is guessed.
    labels: Labels = field(default_factory=dict)
    guessed: int = 0
    noun: str = "Result"
    #: What to call the guessed one, if its word would give the answer away.
    guessed_as: str = ""
    #: Whether programs get the numbers that the words stand for.
    is_numbered: bool = False
    #: For a race between results: the chance of each on one roll.
    per_roll: Distribution | None = None

    @property
    def title(self) -> str:
        """The heading of a column of results."""
        return f"{self.unit.title()}s" if self.unit else self.noun

    def text(self, result: int) -> str:
        """One result, such as "3 rolls" or "win"."""
        return counted(result, self.unit) if self.unit else self.labels.get(result, whole(result))

    def goes_with(self, other: Measure) -> bool:
        """Whether the results of both can share a table."""
        same = all(other.labels.get(result, word) == word for result, word in self.labels.items())
        return same and (bool(self.labels), self.unit) == (bool(other.labels), other.unit)


class Game(ABC):
    """One game under one choice of rules. It is a frozen dataclass whose fields are settings."""

    #: Names it in the settings, in stored runs and on the command line.
    KEY: ClassVar[str]
    #: Who may play it together. The first is the usual choice.
    LINE_UPS: ClassVar[dict[str, tuple[Player, ...]]] = {"Alone": (YOU,)}
    #: 0 if people cannot take seats by name.
    FEWEST_PLAYERS: ClassVar[int] = 0
    #: Whether its answers would spoil the game, and so wait for a run.
    IS_PUZZLE: ClassVar[bool] = False

    @property
    @abstractmethod
    def name(self) -> str:
        """A few words that name it and its rules, for titles and files."""

    @property
    @abstractmethod
    def explained(self) -> str:
        """The rules in full sentences, enough to play by."""

    @property
    @abstractmethod
    def measure(self) -> Measure:
        """What is recorded of each game. Raises InputError if the rules make no game."""

    @abstractmethod
    def solve(self) -> Distribution | None:
        """The exact chance of each result, or None if that is too much work. It may be slow."""

    @abstractmethod
    def simulate(self, games: int, seed: int, watched: bool = True) -> Iterator[Run]:
        """Plays so many games, and yields all that have been played after each batch.

        A run that is not `watched` may come in fewer batches. A seed gives one result either way.
        """

    @abstractmethod
    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """A game to play by hand."""

    @property
    def brief(self) -> str:
        """The rule as it stands over the board."""
        return self.explained

    def features(self) -> list[str]:
        """A few words for each rule, to tell runs apart. Empty for one that goes without saying."""
        return [setting.text(getattr(self, name)) for name, setting in settings_of(self).items()]

    def by_hand(self) -> Self:
        """The same, with each rule that only a run has set to the usual."""
        return self

    def picked(self, move: str) -> Self:
        """The rules after a click on the board. Most clicks are moves, and leave them alone."""
        return self

    def lesson(self, exact: Distribution) -> str:
        """A sentence on what the exact answer teaches."""
        return ""

    def tables(self) -> list[Table]:
        """Any more that a report should have."""
        return []

    def figures(self, run: Run | None, match: Match) -> tuple[list[Figure], list[Figure]]:
        """Its own charts: those that come before the charts of the results, and those after."""
        return [], []

    def longest_games(self, run: Run) -> dict[str, Table]:
        """Any of the run's games that can be opened throw by throw, by their names."""
        return {}

    def tidied(self) -> Self:
        """The same game, with each rule that makes no difference set to the usual."""
        return self

    def stored(self) -> dict[str, object]:
        """The rules as JSON."""
        return {
            name: setting.text(getattr(self, name)) for name, setting in settings_of(self).items()
        }

    @classmethod
    def revived(cls, stored: dict[str, object]) -> Self:
        """The opposite of `stored`."""
        settings = settings_of(cls)
        return cls(**{name: settings[name].parse(str(text)) for name, text in stored.items()})


@dataclass(frozen=True)
class Run:
    """All the games of one run so far."""

    rules: Game
    seed: int
    #: The size of the whole run, which a seed needs to repeat it.
    planned: int
    tally: Tally = field(default_factory=Tally)
    #: When to show it if the run is watched, from 0 to 1.
    show_at: float = 0
    versions: str = VERSIONS
    #: Each batch: its results in order, or only their tally.
    batches: tuple[Ints | Tally, ...] = ()
    #: For the race: the faces of the two longest games, longest first.
    longest: tuple[tuple[int, ...], ...] = ()

    @property
    def done(self) -> int:
        """How many games have been played so far."""
        return self.tally.total

    @property
    def stamp(self) -> str:
        """What is needed to repeat it: its size, rules and seed, and versions if it is large."""
        games = counted(self.planned, "game")
        if self.done < self.planned:
            games = f"The first {whole(self.done)} of {games}"
        words = f"{games} · {self.rules.name} · seed {self.seed}"
        return f"{words} · {self.versions}" if self.planned > SEPARATE_GAMES else words

    def with_more(self, batch: Ints | Tally, show_at: float) -> Self:
        """The run after one more batch. Only a run that can be listed keeps its batches."""
        tally = batch if isinstance(batch, Tally) else Tally.of_rolls(batch)
        batches = (*self.batches, batch) if self.done < MAX_LISTED_GAMES else ()
        return replace(self, tally=self.tally + tally, batches=batches, show_at=show_at)

    def results(self) -> Ints:
        """One for each game. Games that were played in bulk have no order, so get a random one."""
        rng = np.random.default_rng([self.seed, 1])
        has_order = not all(isinstance(batch, Tally) for batch in self.batches)
        return np.concatenate(
            [
                rng.permutation(b.outcomes.repeat(b.counts)) if isinstance(b, Tally) else b
                for b in (self.batches if has_order else [self.tally])
            ]
        )


def frames(games: int) -> Iterator[tuple[int, float]]:
    """How many games a watched run has shown, and when. The shape forms in the first ones."""
    for stop in sorted({math.ceil(games * n**3 / _FRAMES**3) for n in range(1, _FRAMES + 1)}):
        yield stop, ((stop - 1) / max(games - 1, 1)) ** (1 / 3)


def played_out(run: Run, singly: Iterable[Ints], in_bulk: Iterable[Tally]) -> Iterator[Run]:
    """Fills an empty run: with up to SEPARATE_GAMES results in order, and then with the rest."""
    games, results = min(run.planned, SEPARATE_GAMES), np.zeros(0, dtype=np.int64)
    share, parts = 1 if games == run.planned else 0.9, iter(singly)
    for stop, moment in frames(games):
        while len(results) < stop:
            results = np.append(results, next(parts))
        yield (run := run.with_more(results[run.done : stop], share * moment))
    for batch in in_bulk if games < run.planned else ():
        yield (run := run.with_more(batch, 0.9 + 0.1 * (run.done + batch.total) / run.planned))


def singly_and_in_bulk(games: int) -> tuple[int, int]:
    """How many games of a run are played one by one, and how many are left."""
    return min(games, SEPARATE_GAMES), max(games - SEPARATE_GAMES, 0)


def run_names(runs: Sequence[Run]) -> list[str]:
    """A name for each run, from what tells it from the others: rules, else size, else seed."""
    rows, usual = [run.rules.features() for run in runs], type(runs[0].rules)().features()
    differs = [len(set(column)) > 1 for column in zip(*rows, strict=True)]
    names = []
    for run, row in zip(runs, rows, strict=True):
        words = [word for word, tells in zip(row, differs, strict=True) if tells and word]
        twins = [other for other, theirs in zip(runs, rows, strict=True) if theirs == row]
        if len({twin.done for twin in twins}) > 1:
            words.append(counted(run.done, "game"))
        if sum(twin.done == run.done for twin in twins) > 1:
            words.append(f"seed {run.seed}")
        name = ", ".join(words or [w for w in row if w and w not in usual]) or "usual rules"
        is_die = name[0] == "d" and name[1:2].isdigit()
        names.append(name if is_die else name[0].upper() + name[1:])
    return names

"""Games that are written in the dice notation, and played by hand a turn at a time."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from dicegui.dice.branching import Names
from dicegui.dice.exact.budget import TooLargeError
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import (
    TURNS,
    Definition,
    Expression,
    Loop,
    Name,
    condition_of,
    is_game,
    is_yes_or_no,
    walk,
)
from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.runs import generator, roll, rolls_at_once, throw_rolls
from dicegui.dice.rolling.throwing import Thrower
from dicegui.dice.rolling.trial import trial_of
from dicegui.dice.shown import faces_text, unrolled_dice
from dicegui.dice.words import YES_OR_NO, Labels, labels_of, words_by_name, words_of
from dicegui.errors import InputError
from dicegui.features.play.game import SEPARATE_GAMES, Game, Measure, Run, played_out
from dicegui.features.play.match import Match, Player
from dicegui.reports.table import Table, labels
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted

MOST_DRAWN = 1_000


class Written(Game):
    """Solved and run by the engines that serve any dice."""

    @property
    @abstractmethod
    def notation(self) -> str:
        """The whole game, as it could be typed on any tab."""

    @property
    def dice(self) -> Expression:
        """Raises InputError if the notation cannot be read."""
        return parse(self.notation)

    @property
    def measure(self) -> Measure:
        """Words, the number of turns, or any other number."""
        if words := labels_of(body := self.dice):
            asked = max(words) if not words_of(body) else min(words)
            question = f"How often is it “{words[asked]}”?"
            return Measure(question, labels=words, guessed=asked, is_numbered=words is YES_OR_NO)
        while isinstance(body, Definition | Loop):
            body = body.body
        if body == Name(TURNS) and is_game(self.dice):
            return Measure("How many turns does it take?", "turn")
        return Measure("What does it come to?")

    def solve(self) -> Distribution | None:
        """Raises InputError if the game may never end."""
        if is_game(self.dice):
            trial_of(self.dice)
        with suppress(TooLargeError):
            return exact_odds(self.dice)
        return None

    def simulate(self, games: int, seed: int, watched: bool = True) -> Iterator[Run]:
        """Up to SEPARATE_GAMES, the same games that `dicegui roll` gives with this seed."""
        run = Run(self, seed, games)
        batches = roll(self.dice, games, generator(seed), traced=False, dealt=watched)
        if games <= SEPARATE_GAMES:
            yield from played_out(run, (batch.totals for batch in batches), ())
        else:
            for batch in batches:
                yield (run := run.with_more(batch.tally, batch.show_at))

    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """Each click is one turn."""
        return Playthrough(self.dice, self.measure, seed, players)


class Playthrough(Match):
    """Plays a lone game turn by turn. Anything else is played whole, in one click."""

    def __init__(
        self, dice: Expression, measure: Measure, seed: int, players: Sequence[Player]
    ) -> None:
        super().__init__(seed, players)
        self._whole, self._measure, self._thrower = dice, measure, Thrower(self._rng)
        names: Names = {}
        words: dict[str, Labels] = {}
        # A condition on the whole roll may start it over, so that has no turns to watch.
        has_turns = not condition_of(dice) and sum(isinstance(p, Loop) for p in walk(dice)) == 1
        while has_turns and isinstance(dice, Definition) and not is_game(dice.value):
            names = self._thrower.defined(dice, 1, names)[1]
            words[dice.name], dice = words_of(dice.value, words), dice.body
        self._loop = dice if has_turns and isinstance(dice, Loop) else None
        if self._loop:
            names, words = (
                self._thrower.begun(self._loop, 1, names),
                words_by_name(self._loop, words),
            )
            steps = dict(self._loop.steps)
            words |= {
                name: YES_OR_NO
                for name, value in steps.items()
                if is_yes_or_no(value) and name not in names
            }
            #: The names that it shows, in the order in which they come.
            self.names = [n for n in {**names, **steps} if n.isidentifier() and n != TURNS]
        else:
            self.names = []
        self._names, self._words = names, words
        #: The values at the start and after each turn, and each turn's dice as text.
        self.values: tuple[dict[str, int], ...] = (self._now(),)
        self._faces: tuple[str, ...] = ("",)
        self.dice = unrolled_dice(self._loop.turn[0] if self._loop else self._whole)

    def _now(self) -> dict[str, int]:
        return {name: int(self._names[name][0]) for name in self.names if name in self._names}

    def text(self, turn: int, name: str) -> str:
        """A name's value after that turn. Empty if it had none yet."""
        value = self.values[turn].get(name)
        return "" if value is None else self._words.get(name, {}).get(value, f"{value:,}")

    def _make(self, move: str) -> None:
        if self._loop:
            thrown, self._names = self._thrower.turn(self._loop, self._names)
            ending = (
                self._thrower.throw(self._loop.body, 1, self._names) if thrown.totals[0] else None
            )
            parts = [thrown, ending] if ending else [thrown]
        elif rolls_at_once(self._whole):
            parts = [ending := throw_rolls(self._whole, 1, self._rng)]
        else:
            raise InputError("That takes too long to play at a click. Press Run.")
        self.dice = list(islice((die for each in parts for die in each.dice_at(0)), MOST_DRAWN))
        self.values, self._faces = (
            (*self.values, self._now()),
            (*self._faces, faces_text(self.dice)),
        )
        self.caption = f"Turn {self.throws + 1:,}"
        if ending:
            self.result, turns = int(ending.totals[0]), counted(self.throws + 1, "turn")
            result = self._measure.text(self.result)
            self.caption = f"Finished in {turns}" if self._measure.unit else f"Result: {result}"
            self.caption += f", after {turns}" if self._loop and not self._measure.unit else ""

    def described(self) -> str:
        """Each name and its value."""
        return ", ".join(f"{name} {self.text(-1, name)}" for name in self.values[-1])

    def table(self, title: str) -> Table:
        """A row for the start, and one for each turn."""
        columns = [
            labels("Turn", lambda row: row),
            labels("Dice", self._faces.__getitem__, is_words=True),
            *(labels(name, partial(self.text, name=name)) for name in self.names),
        ]
        return Table(title, len(self.values), columns)

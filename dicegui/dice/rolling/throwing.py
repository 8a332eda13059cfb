"""Throws every die of an expression, many rolls side by side."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple, assert_never

import numpy as np
from numpy.typing import NDArray

from dicegui.checkpoints import checkpoint
from dicegui.dice.branching import Names
from dicegui.dice.conditions import check_values
from dicegui.dice.die import Die, within
from dicegui.dice.exact.states import MAX_TURNS, EndlessError
from dicegui.dice.expression import (
    TURNS,
    Constant,
    Definition,
    Expression,
    Given,
    Hand,
    If,
    Listed,
    Loop,
    Member,
    Name,
    Operation,
    Repeat,
    Varied,
    Wins,
    pools,
    walk,
)
from dicegui.dice.limits import check_count
from dicegui.dice.operators import NEGATE, Phrase
from dicegui.dice.pool import Pool
from dicegui.dice.scores import Faces, Scoring, Sum
from dicegui.dice.shown import MOST_SHOWN, ShownDie, paired_off, picked_out
from dicegui.errors import InputError
from dicegui.stats.weighted import Ints

#: A game's dice cannot be counted beforehand, and this many take about 200 MB.
_MOST_AT_ONCE = 8_000_000


class Thrown(NamedTuple):
    """The totals of rolls that were thrown side by side, and the means to see their dice."""

    totals: Ints
    #: Gives the dice of the roll at one place.
    dice_at: Callable[[int], Iterable[ShownDie]] = lambda place: ()
    #: For a hand: gives the totals of the same dice under another keep and score.
    rescore: Callable[[Hand], Ints] | None = None

    def shown(self, place: int) -> list[ShownDie]:
        """The dice of one roll, up to one more than can be shown, to tell that there are more."""
        return list(islice(self.dice_at(place % len(self.totals)), MOST_SHOWN + 1))


def throw(
    expression: Expression, rolls: int, rng: np.random.Generator, most_turns: int = MAX_TURNS
) -> Thrown:
    """Throws the dice so many times. Rolls that fail a `given` are left out."""
    thrower = Thrower(rng, most_turns)
    thrown = thrower.throw(expression, rolls, {})
    contests = [part.names for part in walk(expression) if isinstance(part, Wins)]
    # The dice of contests that are repeated could not be told apart.
    if contests and not any(
        isinstance(part, Repeat | Loop) and _has_wins(part) for part in walk(expression)
    ):
        plain = thrown
        thrown = Thrown(plain.totals, lambda place: paired_off(plain.shown(place), *contests[0]))
    if thrower.accepted is None:
        return thrown
    places = np.flatnonzero(thrower.accepted)
    return Thrown(thrown.totals[places], lambda place: thrown.dice_at(int(places[place])))


def _has_wins(expression: Expression) -> bool:
    return any(isinstance(part, Wins) for part in walk(expression))


def _one_after_another(totals: Ints, *parts: Thrown) -> Thrown:
    return Thrown(totals, lambda place: chain.from_iterable(p.dice_at(place) for p in parts))


def _marked(thrown: Thrown, hands: list[Hand], name: str = "") -> Thrown:
    """With the dice that a pattern is made of picked out, and each die told whose it is."""
    if not name and isinstance(hands[0].score, Sum):
        return thrown
    return thrown._replace(dice_at=lambda place: picked_out(thrown.shown(place), hands, name))


def _dropped(dice: Iterable[ShownDie], dropped: bool) -> Iterable[ShownDie]:
    return (replace(die, dropped=True) for die in dice) if dropped else dice


class Thrower:
    """Throws dice. After a `given`, `accepted` says which rolls met its condition."""

    def __init__(self, rng: np.random.Generator, most_turns: int = MAX_TURNS) -> None:
        self._rng, self.most_turns = rng, most_turns
        #: How many dice it has thrown, and the most at one time.
        self.thrown = self.widest = 0
        self._in_game = False
        self.accepted: NDArray[np.bool_] | None = None

    def throw(self, expression: Expression, rolls: int, names: Names) -> Thrown:
        """Throws so many rolls, even those that fail a `given`. `names` has a value per roll."""
        match expression:
            case Constant(value):
                return Thrown(np.full(rolls, value, dtype=np.int64))
            case Name():
                return Thrown(names[str(expression)])
            case Wins(worked=worked):
                return self.throw(worked, rolls, names)
            case Pool():
                return _marked(self._pool(expression, rolls), [expression])
            case Listed():
                return _marked(self._listed(expression, rolls, names), [expression])
            case Operation():
                return self._operation(expression, rolls, names)
            case Member(value):
                inner = self.throw(value, rolls, names)
                return inner._replace(totals=expression.apply(inner.totals))
            case If(condition, then, otherwise):
                test = self.throw(condition, rolls, names)
                test = test._replace(totals=(test.totals != 0).astype(np.int64))
                return self._branch(test, {1: then, 0: otherwise}, names)
            case Varied(number, values, cases):
                picked = self.throw(number, rolls, names)
                return self._branch(picked, dict(zip(values, cases, strict=True)), names)
            case Definition(body=body):
                named, names = self.defined(expression, rolls, names)
                inner = self.throw(body, rolls, names)
                return _one_after_another(inner.totals, named, inner)
            case Loop(body=body):
                played, names = self._played(expression, rolls, names)
                inner = self.throw(body, rolls, names)
                return _one_after_another(inner.totals, played, inner)
            case Given(body, condition):
                inner, test = (self.throw(part, rolls, names) for part in (body, condition))
                self.accepted = test.totals != 0
                return _one_after_another(inner.totals, inner, test)
            case Repeat():
                return _marked(self._repeat(expression, rolls, names), [expression])
            case _:
                assert_never(expression)

    def defined(self, definition: Definition, rolls: int, names: Names) -> tuple[Thrown, Names]:
        """Throws its value, and gives the names that its body has."""
        named, looks = self.throw(definition.value, rolls, names), definition.looks
        new = {definition.name: named.totals}
        if looks and named.rescore:
            new |= {key: named.rescore(hand) for key, hand in looks.items()}
            named = _marked(named, list(looks.values()), definition.name)
        return named, {**names, **new}

    def begun(self, loop: Loop, games: int, names: Names) -> Names:
        """The names that a game has before its first turn."""
        starts = {name: self.throw(start, games, names).totals for name, start in loop.starts}
        return {**names, **starts, TURNS: np.zeros(games, np.int64)}

    def turn(self, loop: Loop, names: Names) -> tuple[Thrown, Names]:
        """One turn of each game. Its total is 1 if the game is over, and the names are new."""
        games, names, steps = len(names[TURNS]), {**names, TURNS: names[TURNS] + 1}, []
        self._in_game = True
        for step in loop.turn:
            named, names = self.defined(step, games, names)
            check_values(int(np.abs(named.totals).max()))
            steps.append(named)
        test = self.throw(loop.until, games, names)
        return _one_after_another((test.totals != 0).astype(np.int64), *steps, test), names

    def _played(self, loop: Loop, games: int, outer: Names) -> tuple[Thrown, Names]:
        """Plays games side by side to their ends, and gives the names that they leave."""
        names, playing = self.begun(loop, games, outer), np.arange(games)
        last = {key: np.zeros(games, np.int64) for key in (TURNS, *map(str, loop.recorded))}
        early, before = list[tuple[Ints, Thrown]](), self.thrown
        while len(playing):
            checkpoint()
            if names[TURNS][0] >= self.most_turns:
                raise EndlessError.after(self.most_turns)
            # Turns are kept only until they hold far more dice than can be shown.
            is_shown = self.thrown - before < 4 * MOST_SHOWN * games
            thrown, names = self.turn(loop, names)
            if is_shown and len(early) <= MOST_SHOWN and self.thrown < _MOST_AT_ONCE:
                early.append((playing, thrown))
            if thrown.totals.any():
                over, going = thrown.totals.nonzero()[0], (thrown.totals == 0).nonzero()[0]
                for key, values in last.items():
                    values[playing[over]] = names[key][over]
                playing, names = playing[going], {key: v[going] for key, v in names.items()}

        def dice_at(game: int) -> Iterator[ShownDie]:
            for those, thrown in early[: last[TURNS][game]]:
                yield from thrown.dice_at(int(those.searchsorted(game)))

        return Thrown(last[TURNS], dice_at), {**outer, **last}

    def _operation(self, operation: Operation, rolls: int, names: Names) -> Thrown:
        parts = [self.throw(part, rolls, names) for part in operation.parts]
        totals = operation.apply(*(part.totals for part in parts))

        has_sides = operation.operator.phrase is Phrase.COMPARISON and all(
            map(pools, operation.parts)
        )

        def dice_at(place: int) -> Iterator[ShownDie]:
            values = [part.totals[place] for part in parts]
            winner = values.index(totals[place]) if operation.operator.picks_one else None
            for index, part in enumerate(parts):
                for die in _dropped(part.dice_at(place), winner not in (None, index)):
                    die = replace(die, side=1) if index and has_sides else die
                    negated = operation.operator is NEGATE
                    yield replace(die, subtracted=not die.subtracted) if negated else die

        return Thrown(totals, dice_at)

    def _branch(self, test: Thrown, cases: dict[int, Expression], names: Names) -> Thrown:
        """Each roll goes on with the case that its total picks."""
        totals, sides = np.zeros(len(test.totals), dtype=np.int64), {}
        for value, case in cases.items():
            places = np.flatnonzero(test.totals == value)
            thrown = self.throw(case, len(places), {n: v[places] for n, v in names.items()})
            totals[places], sides[value] = thrown.totals, (places, thrown)

        def dice_at(place: int) -> Iterable[ShownDie]:
            places, thrown = sides[int(test.totals[place])]
            return chain(test.dice_at(place), thrown.dice_at(int(places.searchsorted(place))))

        return Thrown(totals, dice_at)

    def _listed(self, listed: Listed, rolls: int, names: Names) -> Thrown:
        parts = [self.throw(value, rolls, names) for value in listed.values]
        values = np.stack([part.totals for part in parts])

        def rescore(hand: Hand) -> Ints:
            return Scoring(len(parts), hand.keep, hand.score).of(values)

        def dice_at(place: int) -> Iterator[ShownDie]:
            dropped = Scoring(len(parts), listed.keep).dropped_dice(values[:, place])
            for index, part in enumerate(parts):
                yield from _dropped(part.dice_at(place), index in dropped)

        return Thrown(rescore(listed), dice_at, rescore)

    def _repeat(self, repeat: Repeat, rolls: int, names: Names) -> Thrown:
        count = self.throw(repeat.count, rolls, names)
        if self._in_game and rolls:
            for end in (count.totals.min(), count.totals.max()):
                check_count(int(end))
            self._check_room(int(count.totals.sum()))
        # Only a roll that `given` turns away can ask for fewer than none.
        counts = count.totals.clip(min=0)
        ends = counts.cumsum()
        starts = ends - counts
        each = self.throw(
            repeat.body, int(counts.sum()), {n: v.repeat(counts) for n, v in names.items()}
        )

        def rescore(hand: Hand) -> Ints:
            if isinstance(hand.score, Sum) and not hand.keep:
                running = np.append(0, hand.score.gains(each.totals).cumsum())
                return np.asarray(running[ends] - running[starts])
            totals = np.zeros(rolls, dtype=np.int64)
            for number in np.flatnonzero(np.bincount(counts)).tolist():
                alike = np.flatnonzero(counts == number)
                values = each.totals[starts[alike] + np.arange(number)[:, None]]
                totals[alike] = Scoring(number, hand.keep, hand.score).of(values)
            return totals

        def dice_at(place: int) -> Iterator[ShownDie]:
            yield from (replace(die, is_count=True) for die in count.dice_at(place))
            start, end = int(starts[place]), int(ends[place])
            dropped = repeat.scoring(end - start).dropped_dice(each.totals[start:end])
            for item in range(start, end):
                yield from _dropped(each.dice_at(item), item - start in dropped)

        return Thrown(rescore(repeat), dice_at, rescore)

    def _pool(self, pool: Pool, rolls: int) -> Thrown:
        die = pool.die
        # One row for each die, so that work across dice runs along contiguous memory.
        first = self._draw(die, pool.count * rolls)
        faces = self._settle(die, first)
        gained = pool.gains(faces)
        #: For each round of explosions: which dice, and their extra faces.
        extras: list[tuple[Ints, Faces]] = []
        if die.explode:
            gained, live = gained.copy(), np.flatnonzero(within(faces, die.explode))
            while live.size and len(extras) < die.depth:
                extras.append((live, extra := self._settle(die, self._draw(die, live.size))))
                gained[live] += pool.gains(extra)
                live = live[within(extra, die.explode)]

        def dice_at(place: int) -> Iterator[ShownDie]:
            dropped = pool.scoring.dropped_dice(gained[place::rolls])
            for row, at in enumerate(range(place, len(faces), rolls)):
                chained = [int(faces[at])]
                chained += [int(more[live == at][0]) for live, more in extras if at in live]
                rerolled = int(first[at]) if int(first[at]) in die.reroll else None
                yield from _shown(pool, chained, rerolled, row in dropped)

        def rescore(hand: Hand) -> Ints:
            scored = replace(pool, keep=hand.keep, score=hand.score)
            return scored.scores(gained.reshape(pool.count, rolls))

        return Thrown(rescore(pool), dice_at, rescore)

    def _check_room(self, dice: int) -> None:
        if self._in_game and dice > _MOST_AT_ONCE:
            raise InputError("That game throws too many dice in one turn.")

    def _draw(self, die: Die, size: int) -> Faces:
        self._check_room(size)
        self.thrown, self.widest = self.thrown + size, max(self.widest, size)
        # Narrow integers are drawn and added faster. Seeded rolls depend on this choice.
        reach = max(-die.span[0], die.span[-1]) * (die.depth + 1)
        kind = np.int16 if reach < 2**15 - 1 else np.int32 if reach < 2**31 - 1 else np.int64
        if len(die.runs) == 1:
            return self._rng.integers(die.span.start, die.span.stop, size, dtype=kind)
        sides: Faces = die.all_sides.astype(kind)
        return sides[self._rng.integers(die.sides, size=size, dtype=np.int32)]

    def _settle(self, die: Die, faces: Faces) -> Faces:
        """The faces that stand after rerolls."""
        if not die.reroll:
            return faces
        places = faces - die.span.start if len(die.runs) == 1 else die.faces.searchsorted(faces)
        again = np.flatnonzero(die.rerolled[places])
        settled = faces.copy()
        if die.reroll_once:
            settled[again] = self._draw(die, again.size)
            for faces_again in die.reroll_again:
                again = again[np.isin(settled[again], list(faces_again))]
                settled[again] = self._draw(die, again.size)
        else:
            # Rerolling until it stands ends on each standing side equally often.
            standing = die.faces.repeat(die.ways)
            settled[again] = standing[self._rng.integers(len(standing), size=again.size)]
        return settled


def _shown(pool: Pool, faces: list[int], rerolled: int | None, dropped: bool) -> Iterator[ShownDie]:
    """One die and its explosions, which are dice of their own where each can succeed."""
    chains = [[face] for face in faces] if pool.extra_dice else [faces]
    for index, chained in enumerate(chains):
        exploded = len(chained) > 1 or index < len(chains) - 1
        die = ShownDie(pool.die, tuple(chained), None if index else rerolled, dropped)
        picks = pool.score.picks([die.value]) if isinstance(pool.score, Sum) else None
        success = picks[0] and not dropped if picks else None
        yield replace(die, success=success, exploded=exploded)

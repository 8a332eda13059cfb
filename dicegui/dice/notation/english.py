"""Says in plain English how an expression was read: one sentence, or a few short steps."""

import re
from functools import reduce
from typing import assert_never, cast

from dicegui.dice.conditions import ANY_VALUE, condition_words
from dicegui.dice.die import FUDGE, TAIL_DIGITS, TENS, Die
from dicegui.dice.expression import (
    TURNS,
    Constant,
    Definition,
    Expression,
    Given,
    If,
    Listed,
    Look,
    Loop,
    Member,
    Name,
    Operation,
    Repeat,
    Varied,
    Wins,
    Word,
    is_operation,
    is_yes_or_no,
    parts_of,
    pools,
    signed_terms,
)
from dicegui.dice.operators import ADD, MULTIPLY, Phrase
from dicegui.dice.pool import Pool, reroll_runs
from dicegui.dice.scores import TOTAL, Keep, Score
from dicegui.stats.formatting import listed, power_of_ten

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = dict(enumerate(_WORDS.split())) | {20: "twenty"}


def describe(expression: Expression) -> str:
    """What the dice mean in English, with a note on the cut-off if any explode."""
    reading = _Describer()
    reading.finish(expression)
    steps = [f"{step[0].upper()}{step[1:]}." for step in reading.steps]
    text = steps[0]
    if len(steps) > 1:
        text = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    if depths := sorted({pool.die.depth for pool in pools(expression) if pool.die.explode}):
        text += "\n" if len(steps) > 1 else " "
        text += (
            f"A die explodes at most {listed(depths, 'or')} times, which leaves out less than "
            f"{power_of_ten(-TAIL_DIGITS)} of its probability."
        )
    return text


def _word(number: int) -> str:
    return _NUMBERS.get(number, f"{number:,}")


def _is_short(part: Expression) -> bool:
    return (
        isinstance(part, Constant) or type(part) is Name or (isinstance(part, Pool) and part.plain)
    )


def _sizes_and_signs(total: Expression) -> list[tuple[int, Expression]]:
    """The terms of a sum, where -3 counts as 3 that is subtracted."""
    return [
        (term.value, Constant(abs(term.value))) if isinstance(term, Constant) else (sign, term)
        for sign, term in signed_terms(total)
    ]


def _end(keep: Keep) -> str:
    return "the lowest" if keep.word[1] == "l" else "the highest"


def _keeping(keep: Keep | None, among: str = "") -> list[str]:
    if keep is None:
        return []
    verb = "keep" if keep.word[0] == "k" else "drop"
    step = f"{verb} {_end(keep)} {_word(keep.number)}{among}"
    return [step, *_keeping(keep.then, " of those")]


def _scoring(keep: Keep | None, score: Score, of_dice: bool = False) -> str:
    is_single = score == TOTAL and str(keep).endswith(("kh1", "kl1"))
    return ", then ".join(_keeping(keep) + [score.words(ANY_VALUE, of_dice)] * (not is_single))


class _Describer:
    """Any part that would need brackets becomes a step of its own, and is called its result."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self._in_game = False

    def finish(self, expression: Expression) -> str:
        """Adds the steps that work it out. Returns what to call the result."""
        opening = "if"
        while isinstance(expression, Definition | Loop):
            if isinstance(expression, Loop):
                self._game(expression)
            else:
                self._add(self._naming(expression))
            expression = expression.body
        if isinstance(expression, Given):
            fresh = " (with dice of its own)" if pools(expression.condition) else ""
            self._add(
                f"go on only if {self._clause(expression.condition)}{fresh}; otherwise start over"
            )
            expression = expression.body
        branches = []
        while isinstance(expression, If):
            clause, order = self._clause(expression.condition), self._order(expression.then)
            branches.append(f"{opening} {clause}, {order}")
            opening, expression = "if not, but", expression.otherwise
        last = self._order(expression)
        first = len(self.steps) + 1
        self.steps += [*branches, f"otherwise, {last}" if branches else last]
        return f"the result of {self._steps_from(first)}"

    def _naming(self, definition: Definition) -> str:
        if definition.looks:
            return f"{self._unadded(definition.value)}, and call them {definition.name}"
        return f"{self._order(definition.value)}, and call that {definition.name}"

    def _game(self, loop: Loop) -> None:
        starts = [f"{n} at {self._noun(v)}" for n, v in loop.starts if isinstance(v, Constant)]
        if starts:
            self._add(f"start with {listed(starts)}")
        first, known = len(self.steps), {name for name, _ in loop.starts}
        self._in_game = True
        for step in loop.turn:
            changes = step.name in known or isinstance(step.value, If)
            self._add(
                self._change(step.name, step.value)
                if changes and not step.looks
                else self._naming(step)
            )
            known.add(step.name)
        self.steps[first] = f"each turn, {self.steps[first]}"
        self._add(f"stop if {self._clause(loop.until)}; otherwise go back to step {first + 1}")

    def _change(self, name: str, value: Expression) -> str:
        """What a step does to a name, such as "add 1 to score"."""
        if isinstance(value, If):
            clause, then = self._clause(value.condition), self._change(name, value.then)
            if value.otherwise == Name(name):
                return f"if {clause}, {then}"
            return f"if {clause}, {then}; otherwise, {self._change(name, value.otherwise)}"
        terms = _sizes_and_signs(value)
        if (1, Name(name)) not in terms:
            return f"set {name} to {self._side(value)}"
        terms.remove((1, Name(name)))
        orders = [self._gain(name, sign, term) for sign, term in terms]
        return ", then ".join(orders) or f"leave {name} as it is"

    def _gain(self, name: str, sign: int, term: Expression) -> str:
        """A test, or a multiple of one, reads as a condition: "add 2 to s if r is 20"."""
        test, *amount = parts_of(term) if is_operation(term, MULTIPLY) else (term, Constant(1))
        order = f"add {{}} to {name}" if sign > 0 else f"take {{}} from {name}"
        if is_yes_or_no(test) and len(amount) == 1:
            return f"{order.format(self._noun(amount[0]))} if {self._clause(test)}"
        return order.format(self._noun(term))

    def _add(self, step: str) -> None:
        self.steps.append(step)

    def _steps_from(self, first: int) -> str:
        last = len(self.steps)
        return f"step {last}" if first == last else f"steps {first} to {last}"

    def _order(self, expression: Expression) -> str:
        """What to do, such as "roll two dice, then add 3"."""
        match expression:
            case Look(name, keep, score):
                return f"take {name}, {_scoring(keep, score, of_dice=True)}"
            case Listed(values, keep, score):
                return f"take {listed(map(self._noun, values))}, {_scoring(keep, score)}"
            case Wins(sides):
                mine, theirs = (self._hand(side) for side in sides)
                return (
                    f"pair off {mine} with {theirs}, from the highest down, "
                    "and count the pairs in which the first is higher"
                )
            case Constant() | Name() | If() | Definition() | Given() | Loop():
                return f"take {self._noun(expression)}"
            case Pool():
                return _pool(expression, _word(expression.count))
            case Member():
                return f"score 1 (yes) if {self._clause(expression)}, or else 0 (no)"
            case Operation():
                return self._operation(expression)
            case Repeat():
                return self._repeat(expression)
            case Varied():
                return self._varied(expression)
            case _:
                assert_never(expression)

    def _unadded(self, hand: Expression) -> str:
        """How to roll dice that are not simply added."""
        order = self._order(hand).replace(", add the highest", ", keep the highest")
        order = order.replace(", add the lowest", ", keep the lowest")
        return re.sub(r",( then| and)? add (them up|the results)$", "", order)

    def _hand(self, hand: Expression) -> str:
        if type(hand) is Name:
            return hand.name
        self._add(self._unadded(hand))
        return f"the dice of step {len(self.steps)}"

    def _operation(self, operation: Operation) -> str:
        operator = operation.operator
        match operator.phrase:
            case Phrase.COMPARISON | Phrase.LOGIC:
                return f"score 1 (yes) if {self._clause(operation)}, or else 0 (no)"
            case Phrase.NOUN:
                return f"take {operator.words.format(listed(map(self._noun, operation.parts)))}"
            case Phrase.STEP:
                return self._in_turn(operation)
            case _:
                assert_never(operator.phrase)

    def _in_turn(self, operation: Operation) -> str:
        operator, (first, *others) = operation.operator, operation.parts
        terms = _sizes_and_signs(operation)[1:] if operator is ADD else [(1, p) for p in others]
        # The first part must not wait in this step while later ones get earlier steps.
        inline = all(_is_short(term) for _, term in terms) and not is_yes_or_no(first)
        orders = [self._order(first) if inline else f"take {self._noun(first)}"]
        for sign, term in terms:
            orders.append((operator.words if sign > 0 else "subtract {}").format(self._noun(term)))
        return ", then ".join(orders)

    def _varied(self, varied: Varied) -> str:
        """One case stands for all."""
        suppose, case = [], cast(Expression, varied)
        while isinstance(case, Varied):
            middle = len(case.values) // 2
            suppose.append(f"{self._noun(case.number)} is {case.values[middle]}")
            case = case.cases[middle]
        return f"roll {varied}; for example, if {listed(suppose)}, {self._order(case)}"

    def _repeat(self, repeat: Repeat) -> str:
        fixed = repeat.count.value if isinstance(repeat.count, Constant) else None
        many = "" if fixed is not None else self._noun(repeat.count)
        body, scoring = repeat.body, _scoring(repeat.keep, repeat.score)
        if many and isinstance(body, Pool) and body.count == 1 and repeat.plain:
            return f"take {many}, and {_pool(body, 'that many')}"
        first = len(self.steps) + 1
        self.finish(body)
        times = f"{_word(fixed)} times" if fixed is not None else f"as many times as {many}"
        times = "once" if fixed == 1 else times
        return f"do {self._steps_from(first)} {times} in all, and {scoring}"

    def _noun(self, part: Expression) -> str:
        if isinstance(part, Word):
            return f"“{part.text}”"
        if isinstance(part, Constant):
            return f"{part.value:,}"
        if type(part) is Name:
            return "the number of turns" if self._in_game and part.name == TURNS else part.name
        if isinstance(part, Pool) and part.plain:
            dice = _dice(part.die, _word(part.count))
            return dice if part.count == 1 else f"the total of {dice}"
        # A game has steps enough, so its short parts get none of their own.
        is_noun = isinstance(part, Operation) and part.operator.phrase is Phrase.NOUN
        if (
            self._in_game
            and is_noun
            and all(_is_short(t) for p in parts_of(part) for _, t in signed_terms(p))
        ):
            return cast(Operation, part).operator.words.format(
                listed(map(self._side, parts_of(part)))
            )
        return self.finish(part)

    def _side(self, part: Expression) -> str:
        """One side of a comparison, where a short sum needs no step."""
        terms = signed_terms(part)
        if len(terms) == 1 or terms[0][0] < 0 or not all(_is_short(term) for _, term in terms):
            return self._noun(part)
        words = [self._noun(terms[0][1])]
        for sign, term in _sizes_and_signs(part)[1:]:
            words += ["plus" if sign > 0 else "minus", self._noun(term)]
        return " ".join(words)

    def _clause(self, test: Expression, nested: bool = False) -> str:
        """Something that is true or false, such as "a is 20"."""
        if isinstance(test, Member):
            runs = [range(run.low, run.high + 1) for run in test.runs]
            return f"{self._side(test.value)} is {condition_words(runs, ANY_VALUE)}"
        if isinstance(test, Operation) and test.operator.phrase is Phrase.COMPARISON:
            return test.operator.words.format(*map(self._side, test.parts))
        if isinstance(test, Operation) and test.operator.phrase is Phrase.LOGIC and not nested:
            clauses = [self._clause(part, nested=True) for part in test.parts]
            join = test.operator.words.format
            return join(*clauses) if test.operator.is_unary else reduce(join, clauses)
        return f"{self._noun(test)} is {'yes' if is_yes_or_no(test) else 'not 0'}"


def _dice(die: Die, many: str) -> str:
    noun = "die" if many == "one" else "dice"
    if die.words:
        sides = [word if n == 1 else f"{word} {_word(n)} times" for _, word, n in die.words]
        noun = noun.replace("dice", "coins").replace("die", "coin") if die.sides == 2 else noun
        return f"{many} {noun} with faces ({', '.join(sides)})"
    if die.numbered:
        return f"{many} {_word(die.sides)}-sided {noun}"
    if die.runs == FUDGE:
        return f"{many} Fudge {noun} (-1, 0 or 1)"
    if die.runs == TENS:
        return f"{many} tens {noun} (0, 10, … 90)"
    faces: list[object] = []
    for low, high, weight in die.runs:
        if (high - low + 1) * weight <= 4:
            faces += [face for face in range(low, high + 1) for _ in range(weight)]
        else:
            times = f" {_word(weight)} times" if weight > 1 else ""
            faces.append(f"{low}{times}" if low == high else f"{low} to {high}{times}")
    return f"{many} {noun} with faces ({', '.join(map(str, faces))})"


def _pool(pool: Pool, many: str) -> str:
    die, kept = pool.die, pool.scoring.kept
    steps = [f"roll {_dice(die, many)}"]
    for done, runs in enumerate(reroll_runs(die)):
        how = "once more" if done else "once" if die.reroll_once else "until it is something else"
        steps.append(f"{'then ' if done else ''}reroll any {condition_words(runs, die.span)} {how}")
    if die.explode:
        extra = "roll an extra die" if pool.extra_dice else "roll again and add it to that die"
        steps.append(f"on {condition_words([die.explode], die.span)} {extra}")
    for end, limit in (("least", die.least), ("most", die.most)):
        if limit is not None:
            steps.append(f"count each die as at {end} {limit}")
    if pool.keep and pool.keep.then:
        return ", ".join([*steps, _scoring(pool.keep, pool.score, of_dice=True)])
    if pool.keep:
        verb = "add" if kept > 1 and pool.score == TOTAL else "keep"
        steps.append(f"{verb} {_end(pool.keep)}" + (f" {_word(kept)}" if kept != 1 else ""))
    if pool.score != TOTAL or (many != "one" and not pool.keep):
        steps.append(pool.score.words(pool.values, of_dice=True))
    return ", ".join(steps)

"""Says in plain English how an expression was read: one sentence, or a few short steps."""

from collections.abc import Sequence
from typing import assert_never, cast

from dicegui.dice.die import FUDGE, TAIL_DIGITS, TENS, Die
from dicegui.dice.expression import (
    ANY_VALUE,
    Constant,
    Definition,
    Expression,
    Given,
    If,
    Member,
    Name,
    Operation,
    Repeat,
    Varied,
    is_operation,
    is_yes_or_no,
    pools,
    signed_terms,
)
from dicegui.dice.operators import ADD, DIVIDE, DIVIDE_UP, MULTIPLY, NEGATE, NOT, Binding
from dicegui.dice.pool import Pool, reroll_runs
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
    return isinstance(part, Constant | Name) or (isinstance(part, Pool) and part.plain)


class _Describer:
    """Any part that would need brackets becomes a step of its own, and is called its result."""

    def __init__(self) -> None:
        self.steps: list[str] = []

    def finish(self, expression: Expression) -> str:
        """Adds the steps that work it out. Returns what to call the result."""
        opening = "if"
        while isinstance(expression, Definition):
            self._add(f"{self._order(expression.value)}, and call that {expression.name}")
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

    def _add(self, step: str) -> None:
        self.steps.append(step)

    def _steps_from(self, first: int) -> str:
        last = len(self.steps)
        return f"step {last}" if first == last else f"steps {first} to {last}"

    def _order(self, expression: Expression) -> str:
        """What to do, such as "roll two dice, then add 3"."""
        match expression:
            case Constant() | Name() | If() | Definition() | Given():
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

    def _operation(self, operation: Operation) -> str:
        operator, (first, *others) = operation.operator, operation.parts
        if operator.is_test:
            return f"score 1 (yes) if {self._clause(operation)}, or else 0 (no)"
        if operator is NEGATE:
            return f"take minus {self._noun(first)}"
        if operator in (DIVIDE, DIVIDE_UP):
            return (
                f"{self._order(first)}, then divide by {self._noun(others[0])} and {operator.words}"
            )
        if operator.binding is Binding.VALUE:
            return f"take the {operator.words} of {listed(map(self._noun, operation.parts))}"
        terms = signed_terms(operation)[1:] if operator is ADD else [(1, part) for part in others]
        # The first part must not wait in this step while later ones get earlier steps.
        inline = all(_is_short(term) for _, term in terms) and not is_yes_or_no(first)
        orders = [self._order(first) if inline else f"take {self._noun(first)}"]
        for sign, term in terms:
            if isinstance(term, Constant) and operator is ADD:
                sign, term = term.value, Constant(abs(term.value))
            verb = "multiply by" if operator is MULTIPLY else "add" if sign > 0 else "subtract"
            orders.append(f"{verb} {self._noun(term)}")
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
        body, scoring = repeat.body, []
        if repeat.keep:
            end = "lowest" if repeat.keep.word[1] == "l" else "highest"
            verb = "keep" if repeat.keep.word[0] == "k" else "drop"
            scoring.append(f"{verb} the {end} {_word(repeat.keep.number)}")
        if repeat.success is not None:
            scoring.append(f"count those that are {_matching([repeat.success], ANY_VALUE)}")
        elif not repeat.keep or (repeat.keep.word[0], repeat.keep.number) != ("k", 1):
            scoring.append("add the results")
        if many and isinstance(body, Pool) and body.count == 1 and scoring == ["add the results"]:
            return f"take {many}, and {_pool(body, 'that many')}"
        first = len(self.steps) + 1
        self.finish(body)
        times = f"{_word(fixed)} times" if fixed is not None else f"as many times as {many}"
        times = "once" if fixed == 1 else times
        return f"do {self._steps_from(first)} {times} in all, and {', then '.join(scoring)}"

    def _noun(self, part: Expression) -> str:
        if isinstance(part, Constant):
            return f"{part.value:,}"
        if isinstance(part, Name):
            return part.name
        if isinstance(part, Pool) and part.plain:
            dice = _dice(part.die, _word(part.count))
            return dice if part.count == 1 else f"the total of {dice}"
        return self.finish(part)

    def _side(self, part: Expression) -> str:
        """One side of a comparison, where a short sum needs no step."""
        terms = signed_terms(part)
        if len(terms) == 1 or terms[0][0] < 0 or not all(_is_short(term) for _, term in terms):
            return self._noun(part)
        words = [self._noun(terms[0][1])]
        for sign, term in terms[1:]:
            if isinstance(term, Constant):
                sign, term = term.value, Constant(abs(term.value))
            words += [(ADD if sign > 0 else NEGATE).words, self._noun(term)]
        return " ".join(words)

    def _clause(self, test: Expression, nested: bool = False) -> str:
        """Something that is true or false, such as "a is 20"."""
        if isinstance(test, Member):
            runs = [range(run.low, run.high + 1) for run in test.runs]
            return f"{self._side(test.value)} is {_matching(runs, ANY_VALUE)}"
        if isinstance(test, Operation) and test.operator.binding is Binding.COMPARISON:
            left, right = map(self._side, test.parts)
            return f"{left} {test.operator.words} {right}"
        if isinstance(test, Operation) and test.operator.is_test and not nested:
            clauses = [self._clause(part, nested=True) for part in test.parts]
            if is_operation(test, NOT):
                return f"it is false that {clauses[0]}"
            return f", {test.operator.words} ".join(clauses)
        return f"{self._noun(test)} is {'yes' if is_yes_or_no(test) else 'not 0'}"


def _dice(die: Die, many: str) -> str:
    noun = "die" if many == "one" else "dice"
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


def _matching(stretches: Sequence[Sequence[int]], values: range) -> str:
    words: list[object] = []
    for run in stretches:
        if not run[2:3]:
            words += run
        elif run[-1] == values[-1]:
            words.append(f"{run[0]} or more")
        elif run[0] == ANY_VALUE[0]:
            words.append(f"{run[-1]} or less")
        else:
            words.append(f"{run[0]} to {run[-1]}")
    return listed(words, "or") if words else "a value that no die can reach"


def _pool(pool: Pool, many: str) -> str:
    die, kept = pool.die, pool.scoring.kept
    steps = [f"roll {_dice(die, many)}"]
    for done, runs in enumerate(reroll_runs(die)):
        how = "once more" if done else "once" if die.reroll_once else "until it is something else"
        steps.append(f"{'then ' if done else ''}reroll any {_matching(runs, die.span)} {how}")
    if die.explode:
        extra = "roll an extra die" if pool.extra_dice else "roll again and add it to that die"
        steps.append(f"on {_matching([die.explode], die.span)} {extra}")
    for end, limit in (("least", die.least), ("most", die.most)):
        if limit is not None:
            steps.append(f"count each die as at {end} {limit}")
    if pool.dropped:
        verb = "add" if kept > 1 and pool.success is None else "keep"
        end = "lowest" if pool.keep_lowest else "highest"
        steps.append(f"{verb} the {end} {_word(kept)}" if kept != 1 else f"{verb} the {end}")
    if pool.success is not None:
        steps.append(f"count the dice showing {_matching([pool.success], pool.values)}")
    elif many != "one" and not pool.dropped:
        steps.append("add them up")
    return ", ".join(steps)

"""Says in plain English how an expression was read."""

from dicegui.dice.die import TAIL_DIGITS
from dicegui.dice.expression import (
    Constant,
    Expression,
    Function,
    Pool,
    Product,
    Quotient,
    Sum,
    pools,
    runs,
)
from dicegui.stats.formatting import listed, power_of_ten

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = dict(enumerate(_WORDS.split())) | {20: "twenty"}


def describe(expression: Expression) -> str:
    text = _phrase(expression)
    text = text[0].upper() + text[1:] + "."
    depths = sorted({pool.die.depth for pool in pools(expression) if pool.die.explode})
    if depths:
        text += (
            f" A die explodes at most {listed(depths, 'or')} times, which leaves out less than "
            f"{power_of_ten(-TAIL_DIGITS)} of its probability."
        )
    return text


def _word(number: int) -> str:
    return _NUMBERS.get(number, f"{number:,}")


def _phrase(expression: Expression) -> str:
    match expression:
        case Constant(value):
            return f"{value:,}"
        case Pool():
            return _pool(expression)
        case Sum(((sign, first), *others), modifier):
            steps = [_phrase(first) if sign > 0 else f"take minus {_operand(first)}"]
            if modifier:
                others.append((modifier, Constant(abs(modifier))))
            steps += [f"{'add' if way > 0 else 'subtract'} {_operand(t)}" for way, t in others]
            return ", then ".join(steps)
        case Product((first, *factors), scale):
            factors += [Constant(scale)] * (scale != 1)
            return ", then multiply by ".join([_phrase(first), *map(_operand, factors)])
        case Quotient(dividend, divisor):
            return f"{_phrase(dividend)}, then divide by {divisor:,} and round down"
        case Function(name, arguments):
            what = {"abs": "absolute value", "min": "lowest", "max": "highest"}[name]
            return f"take the {what} of {listed(map(_operand, arguments))}"
    raise AssertionError(expression)


def _operand(expression: Expression) -> str:
    if isinstance(expression, Pool) and expression.plain and expression.count == 1:
        return _dice(expression)
    return _phrase(expression) if isinstance(expression, Constant) else f"({_phrase(expression)})"


def _dice(pool: Pool) -> str:
    kind = "Fudge" if pool.die.fudge else f"{_word(pool.die.sides)}-sided"
    faces = " (-1, 0 or 1)" if pool.die.fudge else ""
    return f"{_word(pool.count)} {kind} {'die' if pool.count == 1 else 'dice'}{faces}"


def _matching(stretches: list[range], values: range) -> str:
    words: list[object] = []
    for run in stretches:
        if len(run) <= 2:
            words += run
        elif run[-1] == values[-1]:
            words.append(f"{run[0]} or more")
        else:
            words.append(f"{run[0]} to {run[-1]}")
    return listed(words, "or") if words else "a value that no die can reach"


def _pool(pool: Pool) -> str:
    die = pool.die
    steps = [f"roll {_dice(pool)}"]
    if die.reroll:
        how = "once" if die.reroll_once else "until it is something else"
        steps.append(f"reroll any {_matching(runs(die.reroll), die.faces)} {how}")
    if die.explode:
        steps.append(f"on {_matching([die.explode], die.faces)} roll again and add it to that die")
    end = f"the {'lowest' if pool.keep_lowest else 'highest'}"
    end += f" {_word(pool.kept)}" if pool.kept > 1 else ""
    if pool.dropped:
        steps.append(f"{'add' if pool.kept > 1 and pool.success is None else 'keep'} {end}")
    if pool.success is not None:
        steps.append(f"count the dice showing {_matching([pool.success], die.values)}")
    elif pool.count > 1 and not pool.dropped:
        steps.append("add them up")
    return ", ".join(steps)

"""Results that are words, or a yes or a no, in place of numbers."""

from collections.abc import Mapping

from dicegui.dice.expression import (
    Definition,
    Expression,
    Given,
    Hand,
    If,
    Look,
    Loop,
    Name,
    Word,
    is_yes_or_no,
    kinds_of,
)
from dicegui.dice.pool import Pool
from dicegui.dice.scores import TOTAL
from dicegui.errors import InputError
from dicegui.stats.formatting import listed

Labels = Mapping[int, str]
YES_OR_NO: Labels = {0: "No", 1: "Yes"}


def words_of(expression: Expression, names: Mapping[str, Labels] | None = None) -> Labels:
    """The words that it can give, by their numbers. Empty if it gives a number."""
    names = names or {}
    match expression:
        case Word(number, text):
            return {number: text}
        case Look() | Pool() if expression.score != TOTAL:
            return {}
        case Name(name):
            return names.get(name, {})
        case Pool(die=die):
            return dict(sorted((face, word) for face, word, _ in die.words))
        case Definition(name, value, body):
            return words_of(body, {**names, name: words_of(value, names)})
        case Loop(body=body):
            return words_of(body, words_by_name(expression, names))
        case Given(body):
            return words_of(body, names)
        case If(_, then, otherwise):
            return dict(sorted({**words_of(then, names), **words_of(otherwise, names)}.items()))
    if isinstance(expression, Hand) and expression.score == TOTAL:
        return {
            n: w for kind, _ in kinds_of(expression, 1) for n, w in words_of(kind, names).items()
        }
    return {}


def words_by_name(loop: Loop, outer: Mapping[str, Labels]) -> dict[str, Labels]:
    """The words that each name can hold after any number of turns."""
    names, before = {**outer, **{n: words_of(start, outer) for n, start in loop.starts}}, None
    while names != before:
        before = dict(names)
        for name, value in loop.steps:
            names[name] = dict(sorted({**names.get(name, {}), **words_of(value, names)}.items()))
    return names


def labels_of(expression: Expression) -> Labels:
    """What its results are called. Empty if they are just numbers."""
    return YES_OR_NO if is_yes_or_no(expression) else words_of(expression)


def result_text(expression: Expression, result: int) -> str:
    """One result, as it is shown."""
    return labels_of(expression).get(result, f"{result:,}")


def parse_label(labels: Labels, text: str) -> int:
    """The result with this word, in any case. Raises InputError if there is none."""
    wanted = " ".join(text.split()).strip('"“”').casefold()
    for result, label in labels.items():
        if label.casefold() == wanted:
            return result
    raise InputError(f"Type {listed(labels.values(), 'or')}.")

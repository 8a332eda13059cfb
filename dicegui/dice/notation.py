"""Reads dice notation. Every refusal names its place and a fix."""

from typing import cast

from dicegui.dice import expression as build
from dicegui.dice.expression import Constant, Expression, FunctionName, Pool
from dicegui.dice.limits import MAX_TEXT, check_limits
from dicegui.dice.pool_notation import COMPARISONS, read_pool
from dicegui.dice.tokens import NotationError, Tokens
from dicegui.errors import InputError


def parse(text: str) -> Expression:
    """The dice that the text stands for, in a form whose printed name reads back as itself."""
    too_long = NotationError(
        f"That is over {MAX_TEXT} characters. Shorten it, as in 3d6 for d6+d6+d6.",
        text,
        MAX_TEXT,
        MAX_TEXT + 1,
    )
    # A printed name may be longer than what was typed: d% prints as d100.
    if len(text.strip()) > 4 * MAX_TEXT or text.count("(") > MAX_TEXT // 2:
        raise too_long
    expression = _read(text)
    if len(text.strip()) > MAX_TEXT and str(expression) != text.strip():
        raise too_long
    # The minus that is printed before a product reads back as part of its first factor.
    while "-(" in (name := str(expression)) and name != text:
        text, expression = name, _read(name)
    return expression


def _read(text: str) -> Expression:
    tokens = Tokens(text)
    first = tokens.next
    if not first.text:
        raise tokens.refuse("Type some dice, such as 2d6.")
    expression = _read_sum(tokens)
    if tokens.next.text:
        raise _stray(tokens, expression)
    if isinstance(expression, Constant):
        number = expression.value if 0 < expression.value <= 100 else 2
        raise tokens.refuse(f"There are no dice in that. Try {number}d6 or d{number}.", first)
    try:
        check_limits(expression)
    except InputError as error:
        raise tokens.refuse(str(error), first) from None
    return expression


def _read_sum(tokens: Tokens) -> Expression:
    parts = [(1, _read_product(tokens))]
    while sign := tokens.take("+", "-"):
        parts.append((1 if sign == "+" else -1, _read_product(tokens)))
    return build.add(parts) if len(parts) > 1 else parts[0][1]


def _read_product(tokens: Tokens) -> Expression:
    left = _read_signed(tokens)
    while operator := tokens.take("*", "/"):
        first = tokens.next
        right = _read_signed(tokens)
        if operator == "*":
            left = build.multiply(left, right)
        elif isinstance(right, Constant) and right.value > 0:
            left = build.divide(left, right.value)
        else:
            raise tokens.refuse("Divide only by a positive whole number, as in 8d6/2.", first)
    return left


def _read_signed(tokens: Tokens) -> Expression:
    negative = False
    while sign := tokens.take("+", "-"):
        negative ^= sign == "-"
    value = _read_value(tokens)
    return build.add([(-1, value)]) if negative else value


def _read_value(tokens: Tokens) -> Expression:
    first = tokens.next
    number = tokens.take_number()
    if tokens.take("d"):
        return read_pool(tokens, 1 if number is None else number, first)
    if number is not None:
        return Constant(number)
    if tokens.take("("):
        inner = _read_sum(tokens)
        _close_bracket(tokens, inner)
        return inner
    if name := tokens.take("abs", "min", "max"):
        return _read_function(tokens, cast(FunctionName, name))
    if not first.text:
        raise tokens.refuse(
            f"Something is missing after “{tokens.last.text}”. Add dice or a number, or remove it."
        )
    raise tokens.refuse(f"Dice or a number must come where “{first.text}” is. Try 2d6 or d20+5.")


def _read_function(tokens: Tokens, name: FunctionName) -> Expression:
    first = tokens.last
    example = "abs(d6-d6)" if name == "abs" else f"{name}(d20, 10)"
    if not tokens.take("("):
        raise tokens.refuse(f"“{name}” needs brackets, as in {example}.")
    arguments = [_read_sum(tokens)]
    while tokens.take(","):
        arguments.append(_read_sum(tokens))
    _close_bracket(tokens, arguments[-1])
    if (len(arguments) == 1) != (name == "abs"):
        needed = "one value" if name == "abs" else "two values or more"
        raise tokens.refuse(f"“{name}” takes {needed}, as in {example}.", first)
    return build.call(name, arguments)


def _close_bracket(tokens: Tokens, inside: Expression) -> None:
    if not tokens.take(")"):
        raise _stray(tokens, inside)


def _stray(tokens: Tokens, before: Expression) -> NotationError:
    """Explains a token that follows a complete expression."""
    token = tokens.next

    def inserting(text: str) -> str:
        return tokens.edited(token.start, token.start, text)

    def replacing(text: str) -> str:
        return tokens.edited(token.start, token.end, text)

    if not token.text:
        message = f"A closing bracket is missing. Try {inserting(')')}."
    elif token.text == ")":
        message = f"This bracket was never opened. Try {replacing('')}."
    elif token.text in COMPARISONS:
        fix = (
            inserting("cs") if isinstance(before, Pool) and before.success is None else "5d10cs>=8"
        )
        message = (
            f"Tools disagree on what “{token.text}” means here. To count the dice that match, "
            f"write {fix}. To ask about the total, leave it out and ask “at least” or “at most”."
        )
    elif token.text == "x":
        message = (
            f"“x” can mean multiply or explode. Write {replacing('*')} to multiply, "
            f"or {replacing('!')} to explode."
        )
    elif token.text in (".", ","):
        message = (
            f"“{token.text}” cannot stand here. Use whole numbers without separators, "
            "and “+” between dice."
        )
    elif token.is_number or token.text in ("(", "d", "abs", "min", "max"):
        message = f"A sign is missing here. Try {inserting('+')} or {inserting('*')}."
    else:
        message = (
            f"“{token.text}” has no meaning here. Remove it, or put a modifier straight after "
            "its dice, as in 4d6kh3+2."
        )
    return tokens.refuse(message)

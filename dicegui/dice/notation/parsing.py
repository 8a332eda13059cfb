"""Turns typed text into dice that can be rolled, or a refusal with its place and a fix."""

import re
from contextlib import suppress
from functools import lru_cache

from dicegui.dice.exact.budget import TooLargeError
from dicegui.dice.exact.solver import NEVER_HOLDS, TOO_RARE, check_for_traps, exact_odds
from dicegui.dice.expression import Expression, condition_of, is_game, parts_of
from dicegui.dice.limits import MAX_TEXT, check_dice, size_of
from dicegui.dice.notation.grammar import read
from dicegui.dice.notation.scanner import Fix, NotationError, Scanner
from dicegui.dice.notation.slips import in_players_words
from dicegui.errors import InputError

#: Text is read as it is typed, so checking what it means must be quick.
_CHECK_SECONDS = 0.15
_GAME_SECONDS = 0.015
#: Engines call themselves for each part inside another, and Python has a limit on that.
_MAX_DEPTH = 110


@lru_cache(maxsize=64)
def parse(text: str) -> Expression:
    """The dice that the text stands for, in a form whose printed name reads back as itself."""
    try:
        return _parse(text)
    except NotationError as error:
        refusal = error
    if clause := re.search(r'(?i)\bfor\s+\w+\s+in\b(?=[^"]*$)', text.partition("#")[0]):
        message = "“for” makes a table, and is for odds only."
        raise NotationError(message, text, clause.start(), clause.start() + 3)
    # The words count only if they are all that is wrong.
    worded = in_players_words(text) if len(text) <= MAX_TEXT else None
    if worded and _is_usable(worded.fixes[0]):
        refusal = worded
    refusal.fixes = [fix for fix in refusal.fixes if _is_usable(fix)]
    raise refusal


@lru_cache(maxsize=64)
def parse_stored(name: str) -> Expression:
    """The dice that history is kept under, even if typing their name is now refused."""
    try:
        return parse(name)
    except NotationError:
        with suppress(NotationError):
            return _parse(name, stored=True)
        raise


def _is_usable(fix: Fix) -> bool:
    with suppress(NotationError):
        return fix.does_it(_parse(fix.text))
    return False


def parse_with(text: str, name: str, value: int, is_sure: bool = False) -> Expression:
    """Like `parse`, where a name stands for a number. `is_sure` asks nothing about its meaning."""
    return _parse(text, is_sure, {name: value})


def _parse(text: str, stored: bool = False, numbers: dict[str, int] | None = None) -> Expression:
    message = f"That is over {MAX_TEXT:,} characters. Shorten it, as in 3d6 for d6+d6+d6."
    too_long = NotationError(message, text, MAX_TEXT, MAX_TEXT + 1)
    # A printed name may be longer than what was typed: d% prints as d100.
    if len(text.strip()) > 3 * MAX_TEXT:
        raise too_long
    try:
        level = [expression := read(text, stored, numbers)]
        for _ in range(_MAX_DEPTH):
            level = [part for each in level for part in parts_of(each)]
        if level:
            raise RecursionError
    except RecursionError:
        message = "That has too many parts inside each other. Shorten it."
        raise NotationError(message, text, 0, len(text)) from None
    if len(text.strip()) > MAX_TEXT and str(expression) != text.strip():
        raise too_long
    try:
        _check(expression)
    except InputError as error:
        start = len(text) - len(text.lstrip())
        raise NotationError(str(error), text, start, len(text.rstrip())) from None
    # The minus that is printed before a product reads back as part of its first factor.
    while "-" in text and "-(" in (name := str(expression)) and name != text:
        text, expression = name, read(name, stored)
    # Words are numbered as they appear, and history must find the same numbers under the name.
    return read(str(expression), stored) if Scanner(text).has_words else expression


def _check(expression: Expression) -> None:
    size = size_of(expression)
    check_dice(size.dice)
    try:
        if size.doubtful:
            exact_odds(expression, _CHECK_SECONDS)
    except TooLargeError:
        raise InputError(
            "A number of dice in that might be negative. Put it in max(…, 0)."
        ) from None
    if condition := condition_of(expression):
        try:
            odds = exact_odds(condition, _CHECK_SECONDS)
        except TooLargeError:
            raise InputError("The condition after “given” is too large to check.") from None
        if odds.weight(0) == odds.total:
            is_cut_off = any(each != (0, 0) for each in odds.hidden)
            raise InputError(TOO_RARE if is_cut_off else NEVER_HOLDS)
    if is_game(expression):
        check_for_traps(expression, _GAME_SECONDS)

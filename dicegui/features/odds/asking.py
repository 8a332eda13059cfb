"""From what is typed or picked to the rolls that the calculator answers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from dicegui.dice.expression import (
    Expression,
    Hand,
    Listed,
    Operation,
    Repeat,
    Wins,
    plain_pools,
    pools,
)
from dicegui.dice.limits import size_of
from dicegui.dice.notation.parsing import parse
from dicegui.dice.notation.scanner import NotationError, comment_in
from dicegui.dice.notation.sweeps import Sweep, sweep_in
from dicegui.dice.pool import Pool
from dicegui.dice.scores import TOTAL
from dicegui.errors import InputError
from dicegui.features.saved_dice import parse_or_recall, recalled, saved_as
from dicegui.store.history import History

Asked = Expression | Sweep
_MAX_LISTED = 30


def parse_asked(history: History, text: str, beside: Sequence[str] = ()) -> Asked:
    """Reads a roll. A `for` in any of the texts beside it serves this one too."""
    sweep = sweep_in(text)
    for other in beside:
        with suppress(InputError):
            sweep = sweep or ((shared := sweep_in(other)) and replace(shared, text=text, clause=""))
    if not sweep:
        return parse_or_recall(history, text)
    try:
        next(sweep.cases())
    except NotationError:
        next((sweep := replace(sweep, text=recalled(history, sweep.text))).cases())
    return sweep


def name_in(history: History, text: str) -> str:
    """What the user calls a roll: its comment, or the name that it is saved under. Or nothing."""
    saved = saved_as(history, text)
    return " ".join(comment_in(text).split()) or (saved.name if saved else "")


def is_prose(error: InputError) -> bool:
    """Whether the text that was refused is a question in words, and no attempt at notation."""
    if not isinstance(error, NotationError) or error.fixes:
        return False
    words = re.findall(r"\b[^\W\d]{2,}\b", error.text)
    return len(words) > 1 and not re.search(r'[=;(<>{"]|\b(then|mod)\b', error.text)


def _subject(dice: Expression) -> Expression:
    """The dice that an earlier question was about."""
    while isinstance(dice, Wins) or (isinstance(dice, Operation) and dice.operator.is_test):
        dice = dice.sides[0] if isinstance(dice, Wins) else dice.parts[0]
    if isinstance(dice, Pool | Listed) and not dice.keep and dice.score != TOTAL:
        return replace(dice, score=TOTAL)
    return dice if pools(dice) else parse("2d6")


def _hand(dice: Expression) -> Hand:
    """The dice of a roll, side by side. Empty unless they can all be listed."""
    if isinstance(dice, Hand):
        return dice
    if len(plain := plain_pools(dice)) == 1:
        return plain[0]
    if sum(pool.count for pool in plain) > _MAX_LISTED:
        return Listed(())
    return Listed(tuple(replace(pool, count=1) for pool in plain for _ in range(pool.count)))


def _kept(hand: Hand) -> int:
    """How many values of a hand count, or 0 if that changes from roll to roll."""
    if isinstance(hand, Repeat):
        size = size_of(hand.count)
        count = size.low if size.low == size.high else 0
    else:
        count = hand.count if isinstance(hand, Pool) else len(hand.values)
    return len(hand.keep.ranks(count)) if hand.keep else count


def questions_about(asked: Expression) -> dict[str, dict[str, str]]:
    """Under each heading: questions about these dice, and the notation for each."""
    dice = _subject(asked)
    hand = _hand(dice)
    count, die = _kept(hand), pools(dice)[0].die
    top, size = die.face_text(die.span[-1]), size_of(dice)
    showing = f'{hand}cs="{top}"' if die.words else f"{hand}cs={top}"
    middle, sets = (size.low + size.high + 1) // 2, range(2, min(count, 5))
    groups = {
        "The total": {
            f"Is it {words} {middle}?": f"({dice}) {sign} {middle}"
            for words, sign in (("exactly", "="), ("at least", ">="), ("at most", "<="))
        },
        "Faces": {
            f"Does any die show {top}?": f"({showing}) >= 1",
            f"How many dice show {top}?": showing,
            "How many different faces show?": f"different({hand})",
        },
        "Sets": {
            **{f"Are at least {n} alike?": f"alike({hand}) >= {n}" for n in sets},
            "Are they all alike?": f"alike({hand}) = {count}" * (count > 1),
            "Are they all different?": f"different({hand}) = {count}" * (count > 1),
            "How large is the largest set?": f"alike({hand})" * (count > 1),
        },
        "Runs": {
            **{
                f"Is there a run of {n}?": f"straight({hand}) >= {n}"
                for n in range(2, min(count, 5) + 1)
            },
            "How long is the longest run?": f"straight({hand})" * (count > 1),
        },
        "Odd or even": {f"Is the total {word}?": f"{dice} is {word}" for word in ("odd", "even")},
        "Beats": {
            "Does it beat another such roll?": f"({dice}) > ({dice})",
            "How many pairs does it win, as in Risk?": f"wins({hand}, {hand})" * (count > 1),
        },
    }
    usable = {name: {q: t for q, t in group.items() if _reads(t)} for name, group in groups.items()}
    return {name: group for name, group in usable.items() if group}


def _reads(text: str) -> bool:
    with suppress(InputError):
        return bool(parse(text))
    return False

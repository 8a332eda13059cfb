"""Reads one pool of dice with its modifiers: 4d6r1kh3."""

from dataclasses import replace

from dicegui.dice.die import FUDGE_FACES, Die
from dicegui.dice.expression import Pool
from dicegui.dice.limits import MAX_DICE, MAX_SIDES
from dicegui.dice.tokens import Token, Tokens

COMPARISONS = ("=", "<", "<=", ">", ">=")
_REROLLS = ("r", "rr", "ro")
_EXPLODES = ("!", "!!")
_KEEPS = ("k", "kh", "kl", "d", "dl", "dh")
_MODIFIERS = (*_REROLLS, *_EXPLODES, *_KEEPS, "cs")


def read_pool(tokens: Tokens, count: int, first: Token) -> Pool:
    """Reads on from just after the "d". `first` is where the pool began."""
    die = _read_faces(tokens, first)
    if count == 0:
        raise tokens.refuse("Zero dice cannot be rolled. Roll at least one, as in 1d6.", first)
    if count > MAX_DICE:
        raise tokens.refuse(f"That is too many dice. Use at most {MAX_DICE:,}.", first)
    modifiers = tokens.next
    die = _read_rerolls(tokens, die)
    bang = tokens.next
    die = _read_explode(tokens, die)
    if bang.text == "!" and tokens.next.text in (*_KEEPS, "cs"):
        raise tokens.refuse(
            "Tools disagree on whether an extra roll is a separate die. "
            f"To add it to its own die, write {tokens.edited(bang.start, bang.end, '!!')}.",
            bang,
        )
    pool = _read_keep(tokens, Pool(count, die))
    if tokens.take("cs"):
        top = range(die.faces[-1], die.values.stop)
        pool = replace(pool, success=_read_condition(tokens, die.values, top))
    if tokens.next.text in _MODIFIERS:
        written = tokens.text[modifiers.start : tokens.last.end]
        raise tokens.refuse(
            f"“{tokens.next.text}” cannot follow “{written}”. Write the modifiers once each, "
            "in this order: reroll, explode, keep or drop, count, as in 8d6r1!!kh4cs>=5."
        )
    return pool


def _read_faces(tokens: Tokens, first: Token) -> Die:
    if tokens.take("f"):
        return Die(FUDGE_FACES)
    sides = 100 if tokens.take("%") else tokens.take_number()
    if sides is None:
        raise tokens.refuse("The number of sides is missing after “d”. Try d6, d20, d% or dF.")
    if sides == 0:
        raise tokens.refuse("A die needs at least one side. Try d6.", first)
    if sides > MAX_SIDES:
        raise tokens.refuse(f"That is too many sides. Use at most {MAX_SIDES:,}.", first)
    return Die.with_sides(sides)


def _read_condition(tokens: Tokens, values: range, default: range) -> range:
    """The values that match."""
    comparison = tokens.take(*COMPARISONS)
    sign = -1 if comparison and tokens.take("-") else 1
    size = tokens.take_number()
    if size is None:
        if comparison:
            raise tokens.refuse(f"A number is missing after “{comparison}”. Try {comparison}3.")
        return default
    bound = sign * size
    start, stop = {
        "<": (values.start, bound),
        "<=": (values.start, bound + 1),
        ">": (bound + 1, values.stop),
        ">=": (bound, values.stop),
    }.get(comparison, (bound, bound + 1))
    return range(max(start, values.start), min(stop, values.stop)) or range(0)


def _read_rerolls(tokens: Tokens, die: Die) -> Die:
    first = tokens.next
    once = first.text == "ro"
    faces: set[int] = set()
    while word := tokens.take(*_REROLLS):
        if (word == "ro") != once:
            raise tokens.refuse(
                "One die cannot mix “r” and “ro”. Use one kind, as in r1r2 or ro1ro2.", first
            )
        faces.update(_read_condition(tokens, die.faces, die.faces[:1]))
    if len(faces) == die.sides and not once:
        raise tokens.refuse(
            "Every face would be rerolled, so it would never end. "
            "Leave a face out, or reroll once with “ro”.",
            first,
        )
    return replace(die, reroll=frozenset(faces), reroll_once=once) if faces else die


def _read_explode(tokens: Tokens, die: Die) -> Die:
    first = tokens.next
    if not tokens.take(*_EXPLODES):
        return die
    exploding = replace(die, explode=_read_condition(tokens, die.faces, die.faces[-1:]))
    if exploding.explode_chance == 1:
        raise tokens.refuse(
            "Every roll would explode, so it would never end. "
            "Leave a face that does not explode, as in d6!.",
            first,
        )
    return exploding if exploding.explode_chance else die


def _read_keep(tokens: Tokens, pool: Pool) -> Pool:
    first = tokens.next
    word = tokens.take(*_KEEPS)
    if not word:
        return pool
    number = tokens.take_number()
    number = 1 if number is None else number
    keeping = word.startswith("k")
    dropped = pool.count - number if keeping else number
    if not 0 <= dropped < pool.count:
        if word == "d":
            fix = f"To add a die, write {tokens.edited(first.start, first.start, '+')}."
        elif keeping:
            fix = f"Keep from 1 to {pool.count}, or roll more dice."
        else:
            fix = "Leave at least one, or roll more dice."
        verb = "keep" if keeping else "drop"
        raise tokens.refuse(f"You cannot {verb} {number} of {pool.count} dice. {fix}", first)
    return replace(pool, dropped=dropped, keep_lowest=bool(dropped) and word in ("kl", "dh"))

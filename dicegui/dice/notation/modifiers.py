"""Reads dice from just after their "d": the faces, then modifiers, as in 4d6r1kh3."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from dicegui.dice import building
from dicegui.dice.conditions import ANY_VALUE, MAX_VALUE
from dicegui.dice.die import FUDGE, TENS, Die, FaceRun, FaceRuns, joined, within
from dicegui.dice.expression import Constant, Expression, Word
from dicegui.dice.limits import MAX_DEPTH, MAX_SIDES
from dicegui.dice.notation.modifier_numbers import DiceScanner
from dicegui.dice.notation.scanner import Fix, NotationError, Scanner
from dicegui.dice.pool import Pool
from dicegui.dice.scores import TOTAL, Keep, Score, Successes, in_turn

_REROLL = "r[ro]?(?!epeat)"
_EXPLODE = "!!?"
_KEEP = "[kd][hl]?"
_CLAMP = r"(min|max)(?!\s*\([^()]*,)"
_ANY_MODIFIER = f"{_REROLL}|{_EXPLODE}|{_CLAMP}|k[hl]?|d[hl]|cs"
_CONDITION = "[<>=]=|[<>=≥≤]"
_TOO_MANY_SIDES = f"That is too many sides. Use at most {MAX_SIDES:,}."


def read_dice(scanner: DiceScanner, count: Expression, start: int) -> Expression:
    """Reads the faces and modifiers of `count` dice. `start` is where the count began."""
    opening = "" if count == Constant(1) else count if isinstance(count, Constant) else f"({count})"
    faces, die = scanner.position, _read_faces(scanner, start)
    if die.words:
        if modifier := scanner.peek(f"({_ANY_MODIFIER.removesuffix('|cs')})(?![a-z])"):
            raise scanner.refuse(f"Words have no order, so “{modifier}” cannot follow them.")
        return building.repeat(count, Pool(1, die, score=read_score(scanner, of_words=True)))
    return scanner.varied(
        f"{opening}d{scanner.tidied(faces, scanner.end)}",
        lambda: _read_modifiers(scanner, count, die),
    )


def _read_modifiers(scanner: DiceScanner, count: Expression, die: Die) -> Expression:
    modifiers = scanner.position
    die = _read_rerolls(scanner, die)
    bang, single_bang = scanner.position, scanner.peek(_EXPLODE) == "!"
    die = _read_clamp(scanner, _read_explode(scanner, die))
    if single_bang and scanner.peek(_KEEP) and not _is_loose_die(scanner):
        raise single_bang_refusal(scanner, bang)
    keep = read_keep(scanner, count)
    pool = Pool(1, die)
    if scanner.take("cs"):
        pool = replace(pool, extra_dice=single_bang and bool(die.explode))
        top = range(die.clamp(die.span[-1]), pool.values.stop)
        pool = replace(pool, score=Successes(_read_condition(scanner, pool.values, top, asks=True)))
    if modifier := scanner.peek(_ANY_MODIFIER):
        raise scanner.refuse(
            f"“{modifier}” cannot follow “{scanner.text[modifiers : scanner.end]}”. Write the "
            "modifiers in this order: reroll, explode, min, max, keep or drop, count."
        )
    if keep is None:
        return building.repeat(count, pool)
    if isinstance(count, Constant):
        return replace(pool, count=count.value, keep=keep)
    return building.repeat(count, Pool(1, die), keep, _unbounded(pool))


def single_bang_refusal(scanner: Scanner, bang: int) -> NotationError:
    """For a “!” at this position, on dice that are then used one by one."""
    fix = Fix(scanner.edited(bang, bang + 1, "!!"), "add each extra roll to its own die")
    message = "Tools disagree on whether an extra roll is a separate die."
    return NotationError(message, scanner.text, bang, bang + 1, fix)


def _unbounded(pool: Pool) -> Score:
    """Its score, as repeat would have read it: with no highest or lowest value."""
    if not isinstance(pool.score, Successes) or not (wanted := pool.score.wanted)[1:2]:
        return pool.score
    if wanted[-1] == pool.values[-1]:
        return Successes(range(wanted.start, ANY_VALUE.stop))
    return Successes(range(ANY_VALUE.start, wanted.stop))


def read_runs(scanner: Scanner) -> list[FaceRun]:
    """Reads a list of faces, from just after "{" to its "}"."""
    runs = []
    while True:
        start = scanner.position
        low = high = _read_value(scanner, scanner.take_number)
        if scanner.take(r"\.\.|…"):
            high = _read_value(scanner, scanner.take_number)
        weight = scanner.take_number() if scanner.take(":") else 1
        if not weight:
            raise scanner.refuse("After “:” comes how many sides show it, from 1 up.", since=start)
        runs.append(FaceRun(min(low, high), max(low, high), weight))
        if scanner.take("}"):
            return runs
        if not scanner.take(","):
            fix = Fix(scanner.edited(scanner.position, scanner.position, "}"), "end the list here")
            raise scanner.refuse(
                "A list holds whole numbers with commas between, and ends in “}”.", fix
            )


def _read_value(scanner: Scanner, take: Callable[[bool], int | None]) -> int:
    start, value = scanner.position, take(True)
    if value is None:
        if scanner.peek(r'"|[^\W\d]') and "{" in scanner.text[:start]:
            raise scanner.refuse('A list is all numbers or all words, as in d{"9","10",J,Q}.')
        raise scanner.refuse("A whole number is missing here.")
    if abs(value) > MAX_VALUE:
        raise scanner.refuse("That number is too large.", since=start)
    return value


def _read_faces(scanner: DiceScanner, start: int) -> Die:
    runs: FaceRuns
    if scanner.take("f(ate|udge)?"):
        runs = FUDGE
    elif scanner.take("00(?![0-9])"):
        runs = TENS
    elif scanner.take("{"):
        if scanner.peek(r'"|[^\W\d]'):
            return _read_words(scanner, start)
        runs = joined(read_runs(scanner))
    else:
        sides = 100 if scanner.take("%") else scanner.take_number()
        if sides is None:
            raise scanner.refuse("The number of sides is missing after “d”, as in d6, d20 or dF.")
        if sides == 0:
            raise scanner.refuse("A die needs at least one side.", since=start)
        runs = (FaceRun(1, sides),)
    if Die(runs).sides > MAX_SIDES:
        raise scanner.refuse(_TOO_MANY_SIDES, since=start)
    return Die(runs)


def _read_words(scanner: DiceScanner, start: int) -> Die:
    sides: Counter[Word] = Counter()
    while not sides or scanner.take(","):
        if not (word := scanner.take_text(bare=True)):
            raise scanner.refuse("A die's faces are all words or all numbers.")
        if not (weight := scanner.take_number() if scanner.take(":") else 1):
            raise scanner.refuse("After “:” comes how many sides show it, from 1 up.")
        sides[word] += weight
    if not scanner.take("}"):
        raise scanner.refuse(
            "A list ends in “}”. Put a word with spaces or signs in quotation marks."
        )
    if sides.total() > MAX_SIDES:
        raise scanner.refuse(_TOO_MANY_SIDES, since=start)
    runs = joined(FaceRun(word.value, word.value, weight) for word, weight in sides.items())
    return Die(runs, words=tuple((word.value, word.text, n) for word, n in sides.items()))


def _read_condition(
    scanner: DiceScanner, values: range, default: range | None, asks: bool
) -> range:
    """The values that match. With `asks`, any other comparison straight after it is a question."""
    end, comparison = scanner.end, scanner.take(_CONDITION)
    bound = scanner.take_modifier_number(signed=bool(comparison))
    if bound is None:
        if default is None or (comparison and not scanner.rest):
            raise scanner.refuse(
                f"A number, a name or a bracket is missing after “{comparison or 'cs'}”."
            )
        scanner.move_to(end)
        scanner.bare_end = end if asks else -1
        return default
    start, stop = {
        "<": (values.start, bound),
        "<=": (values.start, bound + 1),
        ">": (bound + 1, values.stop),
        ">=": (bound, values.stop),
    }.get(comparison, (bound, bound + 1))
    return range(max(start, values.start), min(stop, values.stop)) or range(0)


def _read_matching_faces(scanner: DiceScanner, die: Die, default: range, asks: bool) -> list[int]:
    matching = _read_condition(scanner, die.span, default, asks)
    faces: list[int] = die.faces[within(die.faces, matching)].tolist()
    return faces


def _read_rerolls(scanner: DiceScanner, die: Die) -> Die:
    start, once = scanner.position, scanner.peek(_REROLL) == "ro"
    faces: Counter[int] = Counter()
    while word := scanner.take(_REROLL):
        if (word == "ro") != once:
            raise scanner.refuse("One die cannot mix “r” and “ro”. Use one kind.", since=start)
        faces.update(_read_matching_faces(scanner, die, die.span[:1], asks=True))
    if faces and len(faces) == len(die.faces) and not once:
        raise scanner.refuse(
            "Every face would be rerolled, so it would never end. "
            "Leave a face out, or reroll once with “ro”.",
            since=start,
        )
    rounds = max(faces.values(), default=0) if once else 1
    if (rounds + 1) * math.log2(die.sides) > 62:  # its ways are counted in 64 bits
        raise scanner.refuse("That is too many rerolls for a die of this size.", since=start)
    again = tuple(frozenset(f for f in faces if faces[f] > done) for done in range(1, rounds))
    return (
        replace(die, reroll=frozenset(faces), reroll_once=once, reroll_again=again)
        if faces
        else die
    )


def _read_explode(scanner: DiceScanner, die: Die) -> Die:
    start = scanner.position
    if not scanner.take(_EXPLODE) or not (
        faces := _read_matching_faces(scanner, die, die.span[-1:], asks=False)
    ):
        return die
    exploding = replace(die, explode=range(faces[0], faces[-1] + 1))
    if exploding.explode_chance == 1:
        message = "Every roll would explode, so it would never end. Leave a face that does not."
        raise scanner.refuse(message, since=start)
    if not exploding.explode_chance:
        return die
    if exploding.depth > MAX_DEPTH:
        raise scanner.refuse("That explodes too often to end. Explode on fewer faces.", since=start)
    return exploding


def _read_clamp(scanner: DiceScanner, die: Die) -> Die:
    start, values = scanner.position, die.reach(die.depth)
    limits: dict[str, int] = {}
    while (word := scanner.peek(_CLAMP)) and word not in limits:
        scanner.take(_CLAMP)
        limits[word] = _read_value(scanner, scanner.take_modifier_number)
    if not limits:
        return die
    least, most = limits.get("min"), limits.get("max")
    if least is not None and most is not None and least > most:
        raise scanner.refuse("“min” must not be more than “max”.", since=start)
    # A limit that changes nothing is left out, so that the dice keep their history.
    return replace(
        die,
        least=least if least is not None and least > values[0] else None,
        most=most if most is not None and most < values[-1] else None,
    )


def _is_loose_die(scanner: DiceScanner) -> bool:
    """Whether a space and another die come next, as in 8d6 d4."""
    return scanner.position > scanner.end and bool(scanner.peek(r"d\s*[0-9]"))


def read_keep(scanner: DiceScanner, count: Expression) -> Keep | None:
    """Reads any keeps and drops, such as kh3 or dl1dh1. None if nothing is dropped."""
    keep, start = None, -1
    while start < (start := scanner.position):
        left = (
            Constant(len(keep.ranks(count.value)))
            if keep and isinstance(count, Constant)
            else count
        )
        keep = in_turn(keep, _read_one_keep(scanner, left))
    return keep.among(count.value) if keep and isinstance(count, Constant) else keep


def _read_one_keep(scanner: DiceScanner, count: Expression) -> Keep | None:
    start, loose = scanner.position, _is_loose_die(scanner)
    word = "" if scanner.peek(r"d\s*[%{f]") else scanner.take(_KEEP)
    if not word:
        return None
    number = scanner.take_number() if word == "d" else scanner.take_modifier_number()
    keep = Keep({"k": "kh", "d": "dl"}.get(word, word), 1 if number is None else number)
    adding = Fix(scanner.edited(start, start, "+"), f"add a d{number}")
    if loose:
        dropping = scanner.text[:start].rstrip() + f"dl{number}" + scanner.text[scanner.end :]
        fixes = adding, Fix(dropping.strip(), f"drop the lowest {number}")
        raise scanner.refuse("That can mean another die, or dropping dice.", *fixes, since=start)
    if keep.number < 0:
        raise scanner.refuse("The number to keep or drop must not be negative.", since=start)
    if not isinstance(count, Constant) or (word != "d" and scanner.rolled):
        return keep
    dropped = count.value - keep.number if word[0] == "k" else keep.number
    if not 0 <= dropped < count.value:
        verb, advice = "drop", "Leave at least one, or roll more."
        if word[0] == "k":
            verb, advice = "keep", f"Keep from 1 to {count.value}, or roll more."
        message = f"You cannot {verb} {keep.number} of {count.value}. {advice}"
        raise scanner.refuse(message, *([adding] if word == "d" and number else []), since=start)
    return keep.among(count.value)


def read_score(scanner: DiceScanner, of_words: bool = False) -> Score:
    """Reads any "cs" and its condition after a repeat, which has no top face to default to."""
    if not scanner.take("cs"):
        return TOTAL
    if of_words:
        scanner.take("==?")
        if not (word := scanner.take_text(bare=True)):
            raise scanner.refuse('Say which word to count, as in cs="heads".')
        return Successes(range(word.value, word.value + 1), word.text)
    return Successes(_read_condition(scanner, ANY_VALUE, None, asks=False))

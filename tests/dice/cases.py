"""Random expressions over the whole grammar, each as text and as a brute force of its own."""

import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import prod

COMPARE = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
FACES = {
    "F": [-1, 0, 1],
    "1": [1],
    "2": [1, 2],
    "3": [1, 2, 3],
    "4": [1, 2, 3, 4],
    "6": [1, 2, 3, 4, 5, 6],
    "{0,0,2,5}": [0, 0, 2, 5],
    "{-2..0,3:2}": [-2, -1, 0, 3, 3],
    "{1..2:2}": [1, 1, 2, 2],
    "{10,30,70}": [10, 30, 70],
}
BINARY = {
    "({}+{})": operator.add,
    "({} - {})": operator.sub,
    "({}*{})": operator.mul,
    "min({}, {})": min,
    "max({},{})": max,
    "{{{}, {}}}kh1": max,
    "(({})<>0 and ({})<>0)": lambda a, b: int(bool(a and b)),
    "(({})<>0 OR ({})<>0)": lambda a, b: int(bool(a or b)),
    "(({}) ≠ {})": lambda a, b: int(a != b),
    **{f"(({{}}) {s} {{}})": lambda a, b, f=f: int(f(a, b)) for s, f in COMPARE.items()},
}
UNARY = {
    "(-{})": operator.neg,
    "abs({})": abs,
    "({} mod 3)": lambda total: total % 3,
    "({} is even)": lambda total: 1 - total % 2,
    "({} IS odd)": lambda total: total % 2,
    "({}/3)": lambda total: total // 3,
    "floor({}[x]/2)": lambda total: total // 2,
    "ceil({}/3)": lambda total: (total + 2) // 3,
    "(not {})": lambda total: int(not total),
    "({} in {{-1,2..4}})": lambda total: int(total in (-1, 2, 3, 4)),
}
D4 = dict.fromkeys((1, 2, 3, 4), Fraction(1, 4))
#: Modifiers with a rolled number n, each as a function of n and three throws of a d4.
ROLLED = {
    "3d4cs>=({})": lambda n, *dice: sum(die >= n for die in dice),
    "3d4 cs ({})": lambda n, *dice: dice.count(n),
    "d4ro<({})": lambda n, a, b, _: b if a < n else a,
    "2d4min({})": lambda n, a, b, _: max(a, n) + max(b, n),
    "3d4dh({}/2)": lambda n, *dice: sum(sorted(dice)[: 3 - n // 2]),
    "repeat(3,d4)cs<({})": lambda n, *dice: sum(die < n for die in dice),
}
COUNTS = {"2": {2: 1}, "3": {3: 1}, "d3-1": dict.fromkeys((0, 1, 2), Fraction(1, 3))}


@dataclass
class Case:
    text: str
    #: Takes (name, value) pairs, and gives total -> probability.
    brute: Callable


def gather(pairs):
    chances = Counter()
    for total, chance in pairs:
        chances[total] += chance
    return {total: chance for total, chance in chances.items() if chance}


def joint(function, *odds):
    if prod(map(len, odds)) > 5000:
        raise OverflowError
    return gather(
        (function(*(total for total, _ in each)), prod(chance for _, chance in each))
        for each in product(*(part.items() for part in odds))
    )


def then(odds, following):
    return gather((t, p * q) for value, p in odds.items() for t, q in following(value).items())


def condition(rng, values):
    sign, bound = rng.choice(list(COMPARE)), rng.choice(values)
    return f"{sign}{bound}", lambda value: COMPARE[sign](value, bound)


def scoring(rng, values):
    """A count, with the modifiers for it, and the function that scores its values."""
    count, word, part, score = rng.choice(list(COUNTS)), "", slice(None), int
    if rng.random() < 0.5:
        word, part = rng.choice(
            [
                ("kh1", slice(-1, None)),
                ("kl2", slice(2)),
                ("dl1", slice(1, None)),
                ("dh", slice(-1)),
                ("kh2kl1", slice(-2, -1) if count != "d3-1" else slice(1)),
            ]
        )
    if rng.random() < 0.3:
        words, score = condition(rng, values)
        word += "cs" + words
    return count, word, lambda *roll: sum(map(score, sorted(roll)[part]))


def pool(rng):
    sides = rng.choice(list(FACES))
    text, faces = f"d{sides}", FACES[sides]
    die = gather((face, Fraction(1, len(faces))) for face in faces)
    words, matches = condition(rng, faces)
    how, standing = rng.choice(["", "", "r", "ro"]), [face for face in faces if not matches(face)]
    if how == "ro":
        tests = [(words, matches), *(condition(rng, faces) for _ in range(rng.choice([0, 0, 2])))]

        def stands(*throws):
            named = (sum(test(face) for _, test in tests) for face in throws)
            return next(throws[done] for done, times in enumerate(named) if done >= times)

        die = joint(stands, *[die] * (len(tests) + 1))
        text += "".join(how + words for words, _ in tests)
    elif how and standing:
        die, text = gather((f, Fraction(1, len(standing))) for f in standing), text + how + words

    top, separate = rng.choice(faces), False
    if 0 < die.get(top, 0) <= Fraction(1, 3) and rng.random() < 0.3:
        depth = next(depth for depth in range(99) if die[top] ** (depth + 1) < Fraction(1, 10**12))
        words, gain = condition(rng, faces) if (separate := rng.random() < 0.4) else ("", int)
        text += f"!={top}cs{words}" if separate else f"!!={top}"
        die = gather(
            (extra * gain(top) + gain(face), die[top] ** extra * chance)
            for extra in range(depth + 1)
            for face, chance in die.items()
            if face != top or extra == depth
        )
    if not separate and rng.random() < 0.2:
        word, clamp = rng.choice([("min", max), ("max", min)])
        die, text = joint(lambda value: clamp(value, top), die), f"{text}{word}{top}"
    if rng.random() < 0.4:
        return Case(text, lambda names: die)
    count, words, score = scoring(rng, faces)
    if separate:
        words, score = "", lambda *roll: sum(roll)
    odds = then(COUNTS[count], lambda number: joint(score, *[die] * number))
    return Case(f"{count if count.isdigit() else f'({count})'}{text}{words}", lambda names: odds)


def longest_run(dice):
    return max((next(n for n in range(99) if die + n not in dice) for die in dice), default=0)


#: Each takes dice in ascending order.
LOOKS = {
    "{}": sum,
    "alike({})": lambda dice: max(Counter(dice).values(), default=0),
    "straight({})": longest_run,
    "different({})": lambda dice: len(set(dice)),
}
NAMED_LOOKS = LOOKS | {
    "{} kh1": lambda dice: sum(dice[-1:]),
    "{} dh1": lambda dice: sum(dice[:-1]),
    "{} kh2kl1": lambda dice: sum(dice[-2:][:1]),
    "({} cs>=2)": lambda dice: sum(die >= 2 for die in dice),
    "({} kl2cs=1)": lambda dice: dice[:2].count(1),
    "alike({} dl1)": lambda dice: max(Counter(dice[1:]).values(), default=0),
}


def hand(rng, part):
    """A pool of any kind. Its brute force gives the chance of each set of kept dice."""
    word, kept = rng.choice([("", slice(None))] * 3 + [("dl1", slice(1, None)), ("kl2", slice(2))])

    def dice(*each):
        return joint(lambda *values: tuple(sorted(values)[kept]), *each)

    if rng.random() < 0.3:
        parts = [part(), part(), Case("d4", lambda names: D4)]
        text = "{" + ", ".join(each.text for each in parts) + "}" + word
        return Case(text, lambda names: dice(*(each.brute(names) for each in parts)))
    count, odds = rng.choice([("3", {3: 1}), ("4", {4: 1}), ("(d3-1)", COUNTS["d3-1"])])
    sides = rng.choice(list(FACES))
    die = gather((face, Fraction(1, len(FACES[sides]))) for face in FACES[sides])
    text, body = f"{count}d{sides}", Case("", lambda names: die)
    if rng.random() < 0.3:
        text = f"repeat({count}, {(body := part()).text})"
    return Case(text + word, lambda names: then(odds, lambda n: dice(*[body.brute(names)] * n)))


def of_single_dice(rng, part, name):
    first, second, kind = hand(rng, part), hand(rng, part), rng.random()

    def wins(mine, theirs):
        return sum(a > b for a, b in zip(mine[::-1], theirs[::-1], strict=False))

    if kind < 0.3:
        template, look = rng.choice(list(LOOKS.items()))
        return Case(f"({template.format(first.text)})", lambda n: joint(look, first.brute(n)))
    if kind < 0.7:
        (a, one), (b, other) = rng.sample(list(NAMED_LOOKS.items()), 2)
        text = f"({name} = {first.text}; {a.format(name)} * 3 - {b.format(name)})"
        return Case(text, lambda n: joint(lambda d: 3 * one(d) - other(d), first.brute(n)))
    text, score = f"wins({first.text}, {second.text})", wins
    if kind > 0.9:
        text = f"({name} = {first.text}; {name}2 = {second.text}; "
        text += f"wins({name},{name}2) - wins({name}2,{name}))"
        score = lambda a, b: wins(a, b) - wins(b, a)  # noqa: E731
    return Case(text, lambda names: joint(score, first.brute(names), second.brute(names)))


def expression(rng, depth, scope=""):
    def part(names=scope):
        inner = expression(rng, depth - rng.randint(1, 2), names)
        return Case(inner.text, cache(inner.brute))

    kind = rng.random()
    if depth > 0 and rng.random() < 0.25:
        return of_single_dice(rng, part, "pqxyz"[depth])
    if depth <= 0:
        if scope and kind < 0.5:
            name = rng.choice(scope)
            return Case(name.upper(), lambda names: {dict(names)[name]: 1})
        number = rng.randint(-3, 3)
        return Case(f"({number})", lambda names: {number: 1}) if kind > 0.8 else pool(rng)
    if kind < 0.6:
        template, function = rng.choice(list((UNARY if kind < 0.2 else BINARY).items()))
        parts = [part() for _ in range(1 if kind < 0.2 else 2)]
        return Case(
            template.format(*(each.text for each in parts)),
            lambda names: joint(function, *(each.brute(names) for each in parts)),
        )
    if kind < 0.72:
        test, yes, no = part(), part(), part()
        return Case(
            f"(if {test.text} then {yes.text} else {no.text})",
            lambda names: then(test.brute(names), lambda v: (yes if v else no).brute(names)),
        )
    if kind < 0.88:
        name = "adfkr"[len(scope)]
        value, body = part(), part(scope + name)
        return Case(
            f"({name} = {value.text}; {body.text})",
            lambda names: then(value.brute(names), lambda v: body.brute((*names, (name, v)))),
        )
    if kind < 0.94:
        template, function = rng.choice(list(ROLLED.items()))
        number = part()
        return Case(
            template.format(f"max(min({number.text},3),0)"),
            lambda names: then(
                number.brute(names),
                lambda n: joint(partial(function, max(min(n, 3), 0)), D4, D4, D4),
            ),
        )
    (count, words, score), body = scoring(rng, range(-1, 5)), part()
    return Case(
        f"repeat({count}, {body.text}){words}",
        lambda names: then(COUNTS[count], lambda n: joint(score, *[body.brute(names)] * n)),
    )


def random_case(rng):
    """Text with dice in it, and its odds. Some end in a condition."""
    while True:
        try:
            if rng.random() < 0.8:
                case = expression(rng, rng.randint(0, 3))
                text, odds = case.text, case.brute(())
            else:
                value, body, test = pool(rng), expression(rng, 1, "a"), expression(rng, 1, "a")
                text = f"a = {value.text}; {body.text} given {test.text}"
                odds = gather(
                    (total, p * q * (1 - test.brute((("a", v),)).get(0, 0)))
                    for v, p in value.brute(()).items()
                    for total, q in body.brute((("a", v),)).items()
                )
                holds = sum(odds.values())
                odds = {total: chance / holds for total, chance in odds.items() if holds > 0.001}
        except OverflowError:
            continue
        if odds and len(text) <= 200 and any(f"d{sides}" in text for sides in FACES):
            return text, odds

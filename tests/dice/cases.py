"""Random expressions, each as text, as brute-force outcomes and as an icepool die."""

import operator
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

import icepool
from hypothesis import strategies as st

COMPARE = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class Case:
    text: str
    #: Total -> probability.
    brute: dict
    peer: icepool.Die


def gather(pairs):
    chances = Counter()
    for total, chance in pairs:
        chances[total] += chance
    return {total: chance for total, chance in chances.items() if chance}


@st.composite
def conditions(draw, faces):
    sign, bound = draw(st.sampled_from(list(COMPARE))), draw(st.sampled_from(faces))
    return f"{sign}{bound}", lambda value: COMPARE[sign](value, bound)


@st.composite
def pools(draw):
    sides = draw(st.sampled_from(["F", "1", "2", "3", "4", "6"]))
    faces = [-1, 0, 1] if sides == "F" else list(range(1, int(sides) + 1))
    count = draw(st.integers(1, 4))
    text, peer, each = f"{count}d{sides}", icepool.Die(faces), Fraction(1, len(faces))
    die = dict.fromkeys(faces, each)

    words, matches = draw(conditions(faces))
    how, hit = draw(st.sampled_from(["", "", "r", "ro"])), list(filter(matches, faces))
    if how == "ro" and len(hit) < len(faces):
        die = gather((b if a in hit else a, each**2) for a, b in product(faces, faces))
        text, peer = text + how + words, peer.reroll(hit, depth=1)
    elif how == "r" and len(hit) < len(faces):
        die = {face: Fraction(1, len(faces) - len(hit)) for face in faces if face not in hit}
        text, peer = text + how + words, peer.reroll(hit, depth="inf")

    top = draw(st.sampled_from(faces))
    if 0 < die.get(top, 0) <= Fraction(1, 3) and count <= 2 and draw(st.booleans()):
        depth = next(depth for depth in range(99) if die[top] ** (depth + 1) < Fraction(1, 10**12))
        die = gather(
            (extra * top + face, die[top] ** extra * chance)
            for extra in range(depth + 1)
            for face, chance in die.items()
            if face != top or extra == depth
        )
        text, peer = f"{text}!!={top}", peer.explode([top], depth=depth)

    kept, word = draw(st.integers(1, count)), draw(st.sampled_from(["kh", "kl", "dl", "dh", ""]))
    kept = kept if word else count
    text += word and f"{word}{kept if word[0] == 'k' else count - kept}"
    part = slice(kept) if word in ("kl", "dh") else slice(count - kept, None)
    score = int
    if draw(st.booleans()):
        words, score = draw(conditions(faces))
        text += "cs" + words
    brute = gather(
        (sum(map(score, sorted(roll)[part])), prod(die[face] for face in roll))
        for roll in product(die, repeat=count)
    )
    return Case(
        text, brute, peer.pool(count)[part].expand().map(lambda r: sum(map(score, r)), star=False)
    )


def constant(value):
    return Case(str(value), {value: Fraction(1)}, icepool.Die([value]))


def join(template, function, *parts):
    brute = gather(
        (function(*(total for total, _ in combination)), prod(chance for _, chance in combination))
        for combination in product(*(part.brute.items() for part in parts))
    )
    peer = icepool.map(function, *(part.peer for part in parts), star=False)
    return Case(template.format(*(part.text for part in parts)), brute, peer)


BINARY = {
    "({}+{})": operator.add,
    "({} - {})": operator.sub,
    "({}*{})": operator.mul,
    "min({}, {})": lambda a, b: min(a, b),
    "max({},{})": lambda a, b: max(a, b),
}
UNARY = {"(-{})": operator.neg, "abs({})": operator.abs, "({}/3)": lambda total: total // 3}


@st.composite
def expressions(draw):
    case = draw(pools())
    for _ in range(draw(st.integers(0, 3))):
        template = draw(st.sampled_from([*BINARY, *UNARY]))
        if template in UNARY:
            case = join(template, UNARY[template], case)
        else:
            other = draw(pools() | st.integers(-3, 3).map(constant))
            if len(case.brute) * len(other.brute) < 2000:
                case = join(template, BINARY[template], *draw(st.permutations([case, other])))
    return case

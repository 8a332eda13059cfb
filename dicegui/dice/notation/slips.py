"""Explains notation that stops making sense, and suggests what may have been meant."""

import re
from difflib import get_close_matches

from dicegui.dice.expression import explodes
from dicegui.dice.notation.modifier_numbers import DiceScanner
from dicegui.dice.notation.scanner import COMPARISON, WORD, Fix, NotationError, Scanner
from dicegui.dice.operators import FUNCTIONS
from dicegui.dice.scores import PATTERNS

_ADVANTAGE = re.compile(r"(?i)[\s,]*\b(?:with\s+)?(dis)?(?:adv(?:antage)?|(?<=dis))\b")
_DROPPING = re.compile(r"(?i)[\s,]*\b(drop|keep)\s+(?:the\s+)?(low|high)(?:est)?\b\s*([0-9]*)")
_UNQUOTED = re.compile(
    r"(?i)['‘]([^'’]+)['’]|(?:(?<=then )|(?<=else ))(?!d[0-9f]|if\b)([a-z]{2,})(?=\s+else\b|\s*$)"
)
_JOINING = ("then", "else", "and", "or", "not", "given", "until")
#: Each slip, how it is written here, and why.
_OTHER_SIGNS = (
    (r",(?=\s*[A-Za-z]\w*\s*=[^=])", ";", "Steps are separated by “;”."),
    (r"\b(\w+)\s*([-+])=", r"\1 = \1 \2", "A step gives the whole new value."),
    (r"=([<>])", r"\1=", "The “=” comes second."),
    (
        r"\bif\b([^;]*?)\bthen\s+(\w+)\s*=\s*((?:(?!\belse\b)[^;])*?)(?=\s*(;|until\b))",
        r"\2 = if\1then \3 else \2",
        "A step starts with the name that it changes.",
    ),
)
_SEVERAL = re.compile(r"(?i)\s*([0-9]+)\s*x\s*([0-9]*d\S.*)")

_VALUE = rf"[0-9(]|d[0-9%{{f]|({'|'.join([*FUNCTIONS, *PATTERNS])}|wins|floor|ceil|repeat)\s*\("


def in_players_words(text: str) -> NotationError | None:
    """The refusal for words that players say at the table, with the notation for them."""
    if (found := _ADVANTAGE.search(text)) and re.search(r"(?i)\b1?d20\b", text):
        which = "lower" if found[1] else "higher"
        rest = text[: found.start()] + text[found.end() :]
        fixed = re.sub(r"(?i)\b1?d20\b", f"2d20k{which[0]}1", rest, count=1).strip()
        fix = Fix(fixed, f"roll two and keep the {which}")
    elif found := _DROPPING.search(text):
        verb, end, count = found[1].lower(), found[2].lower(), found[3] or "1"
        fixed = f"{text[: found.start()]}{verb[0]}{end[0]}{count}{text[found.end() :]}".strip()
        fix = Fix(fixed, f"{verb} the {end}est")
    elif found := _UNQUOTED.search(text):
        fixed = _UNQUOTED.sub(lambda word: f'"{word[1] or word[2]}"', text)
        message = "A word goes in double quotation marks."
        return NotationError(message, text, *found.span(), Fix(fixed, "use words"))
    elif found := _SEVERAL.fullmatch(text):
        times, dice = found[1], found[2].strip()
        return NotationError(
            f"For {times} separate results, roll {dice} with {times} as the number of rolls.",
            text,
            found.start(1),
            found.start(2),
            Fix(f"repeat({times}, {dice})", "add them up"),
            Fix(f"{times}*{dice}", "multiply"),
        )
    else:
        return _in_programmers_signs(text)
    start = found.end() - len(found[0].lstrip(" ,"))
    return NotationError("Dice are written without those words.", text, start, found.end(), fix)


def _in_programmers_signs(text: str) -> NotationError | None:
    for pattern, written, message in _OTHER_SIGNS:
        if found := re.search(pattern, text):
            fix = Fix(re.sub(pattern, written, text), "say that")
            return NotationError(message, text, *found.span(), fix)
    return None


def _meant(scanner: DiceScanner, name: str) -> list[Fix]:
    """A defined name that is spelt nearly so. What counts a game's turns has other names too."""
    sought = "turns" if name in ("rolls", "throws", "goes", "rounds") else name
    known = get_close_matches(sought, scanner.names, 1, 0.7)
    start = scanner.position
    return [Fix(scanner.edited(start, start + len(name), each), f"use {each}") for each in known]


def missing_value(scanner: DiceScanner) -> NotationError:
    """The refusal for a place where dice, a number or a name must come."""
    if not scanner.rest:
        last = scanner.text[: scanner.end].split()[-1]
        after = last if last.isalpha() else last[-1]
        return scanner.refuse(
            f"Something is missing after “{after}”. Add dice or a number, or remove it."
        )
    if scanner.peek(rf"do\s+{WORD}\s*="):
        return scanner.refuse("Here a game needs brackets round it, and round what it records.")
    if scanner.peek(WORD) and scanner.token not in _JOINING:
        name = scanner.peek(WORD)
        text, end = scanner.text, scanner.position + len(name)
        quoted = Fix(
            f'{text[: scanner.position]}"{text[scanner.position : end]}"{text[end:]}',
            "use it as a word",
        )
        if meant := _meant(scanner, name):
            return scanner.refuse(f"Nothing is called “{name}”.", *meant)
        return scanner.refuse(
            f"“{name}” is not dice, and no name has been defined for it. "
            "Dice look like 2d6, and a definition like a = d20; a+5.",
            *[quoted] if scanner.has_words or re.search(r"(?i)\bthen\b", scanner.text) else [],
        )
    return scanner.refuse(f"Dice or a number must come where “{scanner.token}” is.")


def stray(scanner: Scanner, closer: str = ")") -> NotationError:
    """The refusal for whatever follows a complete value, where it should have ended."""
    token, position = scanner.token, scanner.position

    def replacing(length: int, text: str, purpose: str) -> Fix:
        return Fix(scanner.edited(position, position + length, text), purpose)

    if not token:
        return scanner.refuse(
            "A closing bracket is missing.", replacing(0, closer, "close it at the end")
        )
    if token in (")", "}"):
        return scanner.refuse("This bracket was never opened.", replacing(1, "", "leave it out"))
    if token == "[":
        return scanner.refuse("A label must end in “]”.")
    if token == "x":
        multiply, explode = replacing(1, "*", "multiply"), replacing(1, "!", "explode")
        explode = explode._replace(does_it=explodes)
        return scanner.refuse("“x” can mean multiply or explode.", multiply, explode)
    if scanner.peek("!="):
        return scanner.refuse(
            "“!” explodes dice.", replacing(2, "<>", "test for a different value")
        )
    if scanner.peek(COMPARISON):
        return scanner.refuse(
            "Comparisons cannot be chained. Name the roll, and join them with “and”."
        )
    if token == "given":
        return scanner.refuse("“given” comes once, last in the text and outside any bracket.")
    if token == "until":
        return scanner.refuse("“until” ends a game, as in do r = d6 until r = 6; turns.")
    if token == ";":
        return scanner.refuse("“;” ends a definition, as in a = d20; a+5.")
    is_thousands = scanner.peek("[0-9]{3}(?![0-9d])") and scanner.text[scanner.end - 1].isdigit()
    if token in (".", ",") or is_thousands:
        return scanner.refuse(
            f"“{token}” cannot stand here. Use whole numbers without separators, "
            "and “+” between dice."
        )
    # Letters straight after a number are another tool's modifier, such as the df of 6d10cs6df1.
    is_modifier = (
        token[0].isalpha() and position == scanner.end and scanner.text[position - 1] != ")"
    )
    if not is_modifier and scanner.peek(_VALUE):
        add, multiply = replacing(0, "+", "add"), replacing(0, "*", "multiply")
        return scanner.refuse("A sign is missing here.", add, multiply)
    return scanner.refuse(
        f"“{token}” has no meaning here. Remove it, or put a modifier straight after its dice, "
        "as in 4d6kh3+2."
    )

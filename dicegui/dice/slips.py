"""Explains notation that stops making sense, and suggests what may have been meant."""

from dicegui.dice.scanner import COMPARISON, WORD, Fix, NotationError, Scanner


def missing_value(scanner: Scanner) -> NotationError:
    """The refusal for a place where dice, a number or a name must come."""
    if not scanner.rest:
        last = scanner.text[: scanner.end].split()[-1]
        after = last if last.isalpha() else last[-1]
        return scanner.refuse(
            f"Something is missing after “{after}”. Add dice or a number, or remove it."
        )
    if scanner.peek(WORD) and scanner.token not in ("then", "else", "and", "or", "not", "given"):
        name = scanner.peek(WORD)
        return scanner.refuse(
            f"“{name}” is not dice, and no name has been defined for it. "
            "Dice look like 2d6, and a definition like a = d20; a+5."
        )
    return scanner.refuse(f"Dice or a number must come where “{scanner.token}” is.")


def stray(scanner: Scanner, closer: str = ")") -> NotationError:
    """The refusal for whatever follows a complete value, where it should have ended."""
    token, place = scanner.token, scanner.place

    def replacing(length: int, text: str, purpose: str) -> Fix:
        return Fix(scanner.edited(place, place + length, text), purpose)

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
    if token == ";":
        return scanner.refuse("“;” ends a definition, as in a = d20; a+5.")
    if token in (".", ","):
        return scanner.refuse(
            f"“{token}” cannot stand here. Use whole numbers without separators, "
            "and “+” between dice."
        )
    if scanner.peek(r"[0-9(]|d[0-9%{f]|(abs|min|max|floor|ceil|repeat)\s*\("):
        add, multiply = replacing(0, "+", "add"), replacing(0, "*", "multiply")
        return scanner.refuse("A sign is missing here.", add, multiply)
    return scanner.refuse(
        f"“{token}” has no meaning here. Remove it, or put a modifier straight after its dice, "
        "as in 4d6kh3+2."
    )

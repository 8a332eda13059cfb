"""The grammar of dice notation, from its loosest form to its tightest."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from dicegui.dice import building
from dicegui.dice.die import Die, joined
from dicegui.dice.exact.budget import TooLargeError
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import (
    TURNS,
    Constant,
    Definition,
    Expression,
    Given,
    If,
    Listed,
    Loop,
    Member,
    Name,
    Repeat,
    free_names,
    pools,
)
from dicegui.dice.limits import MAX_DICE, size_of
from dicegui.dice.notation.doubts import Written, check_comparison, check_logic, open_condition
from dicegui.dice.notation.hands import LOOK, HandReader
from dicegui.dice.notation.modifier_numbers import MOST_CASES, DiceScanner, Operand
from dicegui.dice.notation.modifiers import read_dice, read_keep, read_runs
from dicegui.dice.notation.scanner import COMPARISON, WORD, Fix, outermost
from dicegui.dice.notation.slips import missing_value, stray
from dicegui.dice.notation.word_rules import WordRules
from dicegui.dice.operators import (
    AND,
    COMPARISONS,
    EVEN,
    FUNCTIONS,
    MAX,
    MIN,
    MOD,
    NOT,
    ODD,
    OR,
    Operator,
)
from dicegui.dice.pool import Pool
from dicegui.dice.scores import PATTERNS, TOTAL
from dicegui.errors import InputError

_KEYWORDS = "floor ceil repeat if then else given and or not in dice die"
NOT_A_NAME = re.compile("|".join([r"d([0-9].*|f)", *_KEYWORDS.split(), *FUNCTIONS]))
_UNTIL = re.compile(r"\buntil\b(?!\s*=)")
_MAX_NESTING = 50
_OPERAND_SECONDS = 0.05


def read(text: str, stored: bool = False, numbers: Mapping[str, int] | None = None) -> Expression:
    """The expression that the text spells, or NotationError. `parse` also checks its size.

    A `stored` name keeps the meaning that it had, even if typing it is now refused. `numbers` are
    names that are defined already.
    """
    reader = _Reader(text, stored)
    scanner = reader.scanner
    scanner.names |= {name: Constant(value) for name, value in (numbers or {}).items()}
    if not scanner.rest:
        raise scanner.refuse("Type some dice, such as 2d6.")
    start = scanner.position
    expression = reader.read_block(whole=True)
    if scanner.rest:
        raise stray(scanner)
    if not pools(expression):
        number = scanner.text.strip()
        fixes = (
            Fix(f"{number}d6", f"roll {number} six-sided dice"),
            Fix(f"d{number}", f"roll a die with {number} sides"),
        )
        raise scanner.refuse(
            "There are no dice in that.", *(fixes if number.isdigit() else ()), since=start
        )
    return expression


class _Reader:
    def __init__(self, text: str, stored: bool) -> None:
        self.scanner, self._stored = DiceScanner(text, self._read_operand), stored
        #: What was rolled for each name in scope, from the outermost in.
        self._definitions: dict[str, Expression] = {}
        #: How many brackets, ifs and definitions enclose this place.
        self._nesting = self._games = 0
        self._words = WordRules(self.scanner, self._definitions)
        self._hands = HandReader(self.scanner, self._definitions, self._words)

    def read_block(self, whole: bool = False) -> Expression:
        """Any definitions, then a value. Only the whole text may end in a condition."""
        scanner = self.scanner
        if scanner.peek(r"do\b(?!\s*=)") and "do" not in scanner.names:
            return self._read_game(whole)
        if not self._at_definition():
            body = self._single(partial(self._read_logic, OR))
            if whole and scanner.take_word("given"):
                return Given(body, self._number(partial(self._read_logic, OR)))
            return body
        start, name = scanner.position, self._take_name()
        if name in self.scanner.names:
            raise scanner.refuse(f"“{name}” is defined twice. Choose another name.", since=start)
        scanner.take("=")
        begins, value = scanner.position, self._read_nested(block=False)
        dice = self._hands.define(name, value, begins)
        if not scanner.take(";"):
            raise stray(scanner)
        self.scanner.names[name] = value if isinstance(value, Constant) else Name(name)
        self._definitions[name], self._words.named[name] = dice, self._words.of(value)
        body = self.read_block(whole)
        del self.scanner.names[name], self._definitions[name], self._words.named[name]
        if (looked_at := Definition(name, dice, body)).looks:
            return looked_at
        return body if isinstance(value, Constant) else Definition(name, value, body)

    def _take_name(self) -> str:
        scanner, start = self.scanner, self.scanner.position
        if NOT_A_NAME.fullmatch(name := scanner.take(WORD).lower()):
            message = f"“{name}” has a meaning already. Choose another name."
            raise scanner.refuse(message, since=start)
        return name

    def _read_game(self, whole: bool) -> Expression:
        """`do`, its steps, its condition and what follows. Its names last as long as that."""
        scanner, start = self.scanner, self.scanner.position
        scanner.take("do")
        if self._words.in_game:
            raise scanner.refuse("A game cannot stand inside the turns of another.", since=start)
        if TURNS in scanner.names and not self._games:
            message = f"In a game, “{TURNS}” counts the turns. Give yours another name."
            raise scanner.refuse(message, since=start)
        scopes: list[dict[str, Any]] = [scanner.names, self._definitions, self._words.named]
        outside = [dict(scope) for scope in scopes]
        # A name that is updated must be known as that from the first step on.
        stepped = re.findall(rf"(?:^|;)\s*({WORD})\s*=", _UNTIL.split(outermost(scanner.rest))[0])
        updated = [name for name in scanner.names if name in stepped and name != TURNS]
        starts = tuple((name, scanner.names[name]) for name in updated)
        for name in (*updated, TURNS):
            scanner.names[name] = Name(name)
            self._definitions.pop(name, None)
            message = f"“{name}” changes from turn to turn, so here it is a number, and not dice."
            self._hands.forget_dice(name, scanner.refuse(message, since=start))
        self._words.in_game, self._games = True, self._games + 1
        steps = [self._read_step(start)]
        while scanner.take(";") and not scanner.peek(r"until\b(?!\s*=)"):
            steps.append(self._read_step(start))
        if not scanner.take_word("until"):
            missing = "“until” is missing here, as in do r = d6 until r = 6; turns."
            raise stray(scanner) if "until" in scanner.rest else scanner.refuse(missing)
        begins, until = scanner.position, self._number(partial(self._read_nested, block=False))
        if until == Constant(0):
            message = (
                "No step changes what this tests, so it can never end. Check the steps' names."
            )
            raise scanner.refuse(message, since=begins)
        self._words.in_game = False
        if not scanner.take(";"):
            if scanner.rest and not scanner.peek(r"\)"):
                raise stray(scanner)
            fix = Fix(scanner.edited(scanner.end, scanner.end, "; turns"), "count the turns")
            raise scanner.refuse("Say what the game records, after a semicolon.", fix)
        loop = Loop(
            starts, tuple((name, dice) for name, _, dice in steps), until, self.read_block(whole)
        )
        self._games -= 1
        for scope, before in zip(scopes, outside, strict=True):
            scope.clear()
            scope.update(before)
        kept = zip(loop.turn, steps, strict=True)
        return replace(loop, steps=tuple((n, s.value if s.looks else v) for s, (n, v, _) in kept))

    def _read_step(self, opening: int) -> tuple[str, Expression, Expression]:
        """Its name, its value, and the dice that the value is made of."""
        scanner, start = self.scanner, self.scanner.position
        if not scanner.peek(rf"{WORD}\s*=(?!=)"):
            raise scanner.refuse("A step gives a name a value, as in score = score + d6.")
        if (name := self._take_name()) == TURNS:
            raise scanner.refuse(f"“{TURNS}” counts by itself. Choose another name.", since=start)
        is_new, own = name not in scanner.names, scanner.text[start : scanner.end]
        if is_new and re.search(rf"\b{name}\b", re.split(r';|\buntil\b|"', scanner.rest)[0]):
            fix = Fix(f"{scanner.text[:opening]}{own} = 0; {scanner.text[opening:]}", "start at 0")
            raise scanner.refuse(f"“{name}” needs a value to start with.", fix, since=start)
        scanner.take("=")
        begins, value = scanner.position, self._read_nested(block=False)
        if not is_new:
            self._words.alike([Name(name), self._words.single(value, begins)], start)
        dice = self._hands.define(name, value, begins)
        scanner.names[name] = Name(name)
        self._words.named[name] = {**self._words.named.get(name, {}), **self._words.of(value)}
        self._definitions.pop(name, None)
        if not isinstance(dice, Name):
            self._definitions[name] = dice
        return name, value, dice

    def _number(self, read: Callable[[], Expression]) -> Expression:
        start = self.scanner.position
        return self._words.number(read(), start)

    def _single(self, read: Callable[[], Expression]) -> Expression:
        start = self.scanner.position
        return self._words.single(read(), start)

    def _read_operand(self) -> Operand:
        """A name or a bracket that is a modifier's number."""
        scanner, start = self.scanner, self.scanner.position
        if scanner.take(r"\("):
            number = self._read_nested()
            self._close()
        else:
            number = scanner.names[scanner.take(WORD)]
        whole = self._hands.in_scope(self._words.number(number, start))
        if changing := free_names(whole):
            low, high = size_of(whole)[:2]
            if high - low < MOST_CASES:
                return Operand(number, list(range(low, high + 1)))
            raise scanner.refuse(
                f"“{min(changing)}” changes from turn to turn, so a modifier needs bounds on it, "
                f"as in (max(1, min({number}, 6))).",
                since=start,
            )
        try:
            size_of(whole)
            return Operand(number, exact_odds(whole, _OPERAND_SECONDS).outcomes.tolist())
        except TooLargeError:
            raise scanner.refuse("That number has too many values.", since=start) from None
        except InputError as error:
            raise scanner.refuse(str(error), since=start) from None

    def _at_definition(self) -> bool:
        """`a = 6` is a comparison, unless a semicolon ends it."""
        if not self.scanner.peek(rf"{WORD}\s*=(?!=)"):
            return False
        return bool(re.match("[^,]*?;", outermost(self.scanner.rest)))

    def _read_nested(self, block: bool = True) -> Expression:
        self._nesting += 1
        if self._nesting > _MAX_NESTING:
            raise self.scanner.refuse("That is nested too deeply. Use fewer brackets.")
        inner = self.read_block() if block else self._read_logic(OR)
        self._nesting -= 1
        return inner

    def _read_logic(self, operator: Operator) -> Expression:
        scanner, parts = self.scanner, list[Written]()
        while not parts or scanner.take_word(operator.symbol):
            start, part = (
                scanner.position,
                self._read_logic(AND) if operator is OR else self._read_not(),
            )
            if parts or scanner.peek(rf"{operator.symbol}\b"):
                self._words.number(part, start)
            parts.append(Written(part, start, scanner.end))
        values = [part.value for part in parts]
        if len(parts) == 1:
            return values[0]
        if not self._stored and not all(isinstance(value, Constant) for value in values):
            check_logic(scanner, operator, parts, bool(self._nesting))
            values = list(map(building.as_test, values))
        return building.operate(operator, *values)

    def _read_not(self) -> Expression:
        nots = 0
        while self.scanner.peek(WORD) not in self.scanner.names and self.scanner.take_word("not"):
            nots += 1
        value = self._number(self._read_comparison) if nots else self._read_comparison()
        for _ in range(nots if nots < 3 else 2 - nots % 2):
            value = building.operate(NOT, value)
        return value

    def _read_comparison(self) -> Expression:
        scanner, start = self.scanner, self.scanner.position
        left = self._read_sum()
        first, is_bare = Written(left, start, scanner.end), scanner.bare_end == scanner.end
        if scanner.peek(r"i[ns]\b"):
            self._words.number(left, start)
        if scanner.take_word("in"):
            if not scanner.take("{"):
                raise scanner.refuse("“in” needs a list in braces, as in 2d6 in {7,11}.")
            return Member(left, joined(read_runs(scanner), add_weights=False))
        if scanner.take_word("is"):
            if not (word := scanner.take(r"(even|odd)\b")):
                fix = Fix(scanner.edited(scanner.end - 2, scanner.end, "="), "test for one value")
                raise scanner.refuse("After “is” comes “even” or “odd”.", fix)
            return building.operate(EVEN if word == "even" else ODD, left)
        if not scanner.peek(COMPARISON):
            return left
        self._words.single(left, start)
        symbol, start, right = (
            scanner.take(COMPARISON),
            scanner.position,
            self._single(self._read_sum),
        )
        self._words.compared(left, symbol, right, first.start)
        if is_bare:
            raise open_condition(scanner, first, Written(right, start, scanner.end))
        if not (self._nesting or self._stored):
            check_comparison(scanner, first, symbol, right)
        return building.operate(COMPARISONS[symbol], left, right)

    def _read_sum(self) -> Expression:
        parts = [(1, self._read_product()[0])]
        while sign := self.scanner.take("[-+]"):
            parts.append((1 if sign == "+" else -1, self._read_product()[0]))
        return building.add(parts) if len(parts) > 1 else parts[0][1]

    def _read_product(self, rounding: str = "floor") -> tuple[Expression, str]:
        """Returns its signs too."""
        scanner, left, signs = self.scanner, self._read_signed(), ""
        while sign := scanner.take(r"[*/]|mod(?![^\W\d])"):
            start, right = scanner.position, self._read_signed()
            signs += sign
            if sign == "*":
                left = building.multiply(left, right)
            elif isinstance(right, Constant) and right.value > 0:
                is_mod = sign == "mod"
                left = (
                    building.operate(MOD, left, right)
                    if is_mod
                    else building.divide(rounding, left, right.value)
                )
            else:
                message = "Divide only by a positive whole number, as in 8d6/2 or 8d6 mod 3."
                raise scanner.refuse(message, since=start)
        return left, signs

    def _read_signed(self) -> Expression:
        scanner, negative = self.scanner, False
        before = scanner.tidied(max(scanner.end - 3, 0), scanner.end) if scanner.has_words else ""
        is_operand = before.endswith((*"+-*/", "mod"))
        while sign := scanner.take("[-+]"):
            negative, is_operand = negative ^ (sign == "-"), True
        start = scanner.position
        value = self._words.scored(self._read_value(), start)
        if scanner.has_words and (is_operand or scanner.peek(r"[-+*/]|mod\b")):
            self._words.number(value, start)
        return building.add([(-1, value)]) if negative else value

    def _read_value(self) -> Expression:
        scanner, start = self.scanner, self.scanner.position
        word = scanner.peek(WORD).lower()
        if word in self.scanner.names and not scanner.peek(r"d\s*[0-9%{]|df\b"):
            scanner.take(WORD)
            return (
                self._hands.read_look(scanner.names[word], start)
                if scanner.peek(LOOK)
                else scanner.names[word]
            )
        if name := scanner.take(rf"({'|'.join(PATTERNS)}|wins)(?=\s*\()"):
            return self._hands.read_function(name, start, partial(self._read_nested, block=False))
        if text := scanner.take_text():
            return text
        if scanner.take_word("if"):
            return self._read_if()
        if scanner.take("repeat"):
            return self._read_repeat(start)
        if name := scanner.take("|".join(sorted(FUNCTIONS, key=len, reverse=True))):
            return self._read_function(FUNCTIONS[name], start)
        if name := scanner.take(r"floor|ceil|round(?=\s*\()"):
            return self._read_rounding(name, start)
        if scanner.take("{"):
            return self._read_braces(start)
        count: Expression | None = None
        if scanner.take(r"\("):
            count = self._read_nested()
            self._close()
        elif (number := scanner.take_number()) is not None:
            count = Constant(number)
            if number == 0 and scanner.peek("d"):
                scanner.take(r"d\s*[0-9]*")
                raise scanner.refuse("Zero dice cannot be rolled. Roll at least one.", since=start)
        if scanner.take(r"dice\b|die\b"):
            return building.repeat(self._count(count, start), Pool(1, Die.with_sides(6)))
        if scanner.peek(r"d\s*\("):
            raise self._rolled_sides(count, start)
        if scanner.take(r"d(?![^\W\df])|w(?=[0-9])"):  # W is for Würfel
            return read_dice(scanner, self._count(count, start), start)
        if count is None:
            raise missing_value(scanner)
        return count

    def _count(self, count: Expression | None, start: int) -> Expression:
        if count and self._words.of(count):
            raise self.scanner.refuse("A word cannot say how many.", since=start)
        if isinstance(count, Constant) and not 0 <= count.value <= MAX_DICE:
            message = f"That is too many dice. Use at most {MAX_DICE:,}."
            if count.value < 0:
                message = "The number of dice must not be negative."
            raise self.scanner.refuse(message, since=start)
        return Constant(1) if count is None else count

    def _rolled_sides(self, count: Expression | None, start: int) -> Exception:
        scanner, letter = self.scanner, self.scanner.position
        scanner.take(r"d\s*\(")
        inner = self._read_nested()
        self._close()
        if isinstance(inner, Constant):
            text, purpose = f"{scanner.text[start:letter]}d{inner}", f"roll dice with {inner} sides"
        else:
            text, purpose = (
                f"repeat({count or 1}, {inner})",
                f"roll {inner} that many times and add",
            )
        fix = Fix(scanner.edited(start, scanner.end, text), purpose)
        message = "Tools disagree on a bracket after “d”: some roll the number of sides."
        # With no count, or with a name, only the number of sides can be meant.
        is_meant = isinstance(inner, Constant) or (count and not free_names(inner))
        return scanner.refuse(message, *[fix] if is_meant else [], since=start)

    def _close(self) -> None:
        if not self.scanner.take(r"\)"):
            raise stray(self.scanner)

    def _read_list(self) -> list[Expression]:
        values = [self._read_nested()]
        while self.scanner.take(","):
            values.append(self._read_nested())
        return values

    def _read_arguments(self, name: str, example: str) -> list[Expression]:
        if not self.scanner.take(r"\("):
            raise self.scanner.refuse(f"“{name}” needs brackets, as in {example}.")
        arguments = self._read_list()
        self._close()
        return arguments

    def _read_function(self, function: Operator, start: int) -> Expression:
        name = function.symbol
        example = f"{name}(d6-d6)" if function.is_unary else f"{name}(d20, 10)"
        arguments = self._read_arguments(name, example)
        if (len(arguments) == 1) != function.is_unary:
            needed = "one value" if function.is_unary else "two values or more"
            raise self.scanner.refuse(f"“{name}” takes {needed}, as in {example}.", since=start)
        if any(map(self._words.of, arguments)):
            raise self.scanner.refuse(f"“{name}” takes numbers, and not words.", since=start)
        return building.operate(function, *arguments)

    def _read_rounding(self, name: str, start: int) -> Expression:
        scanner = self.scanner
        if scanner.take(r"\("):
            value, signs = self._read_product(name)
            if signs.lstrip("*") == "/" and scanner.take(r"\)"):
                return value
        message = f"“{name}” takes one division in brackets, as in {name}((2d6+1)/2)."
        raise scanner.refuse(message, since=start)

    def _read_repeat(self, start: int) -> Expression:
        scanner, arguments = self.scanner, self._read_arguments("repeat", "repeat(3, 2d6)")
        if len(arguments) != 2:
            message = "“repeat” takes how many times and what to roll, as in repeat(3, 2d6)."
            raise scanner.refuse(message, since=start)
        count = self._count(arguments[0], start)
        body = arguments[1]
        value = scanner.varied(
            f"repeat({count},{body})",
            lambda: building.repeat(
                count, body, read_keep(scanner, count), self._hands.read_score(body)
            ),
        )
        is_one_die = isinstance(body, Pool) and body == Pool(1, body.die)
        if (isinstance(value, Pool) or value is body) and not is_one_die:
            self._hands.note_dice(value, Repeat(count, body))
        return value

    def _read_braces(self, start: int) -> Expression:
        scanner, values = self.scanner, self._read_list()
        if not scanner.take("}"):
            raise stray(scanner, "}")
        opening = "{" + ",".join(map(str, values)) + "}"
        return scanner.varied(opening, lambda: self._read_best_of(values, start))

    def _read_best_of(self, values: list[Expression], start: int) -> Expression:
        scanner = self.scanner
        listed = Listed(
            tuple(values),
            read_keep(scanner, Constant(len(values))),
            self._hands.read_score(values[0]),
        )
        self._words.scored(listed, start)
        if len(values) > 1 and listed.score == TOTAL and str(listed.keep) in ("kh1", "kl1"):
            best = building.operate(MIN if str(listed.keep) == "kl1" else MAX, *values)
            self._hands.note_dice(best, listed)
            return best
        if all(isinstance(value, Constant) for value in values):
            raise scanner.refuse(
                "Braces on their own hold several rolls, as in {d8, d6}kh1.",
                Fix(scanner.edited(start, start, "d"), "roll a die with those faces"),
                since=start,
            )
        return listed

    def _read_if(self) -> Expression:
        scanner, parts, start = self.scanner, list[Expression](), self.scanner.position
        for following in ("then", "else", ""):
            start = scanner.position if len(parts) == 1 else start
            check = self._single if parts else self._number
            parts.append(check(partial(self._read_nested, block=False)))
            if following and not scanner.take_word(following):
                text = f"{scanner.text[: scanner.end]} else 0{scanner.text[scanner.end :]}"
                raise scanner.refuse(
                    f"“{following}” is missing here.", Fix(text, "score 0 otherwise")
                )
        self._words.alike(parts[1:], start)
        return If(*parts)

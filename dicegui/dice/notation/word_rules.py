"""Refuses what cannot be done with words: they can only be counted, and compared for equality."""

from collections.abc import Mapping
from dataclasses import replace

from dicegui.dice.expression import Constant, Expression, Hand, Look, Name, count_of, kinds_of
from dicegui.dice.notation.scanner import Fix, Scanner
from dicegui.dice.scores import TOTAL, Alike, Different, Successes
from dicegui.dice.words import Labels, words_of
from dicegui.stats.formatting import listed


class WordRules:
    """Each check is of a value that has just been read, from `start` on."""

    def __init__(self, scanner: Scanner, definitions: Mapping[str, Expression]) -> None:
        self._scanner, self._names = scanner, definitions
        #: The words that each name can hold. In a game, a later step may add to them.
        self.named: dict[str, Labels] = {}
        self.in_game = False

    def of(self, value: Expression) -> Labels:
        """The words that it can give."""
        return words_of(value, self.named) if self._scanner.has_words else {}

    def number(self, value: Expression, start: int) -> Expression:
        """The value, which must be a number."""
        if words := self.of(self.single(value, start)):
            scanner, word = self._scanner, next(iter(words.values()))
            test = f'({scanner.text[start : scanner.end]} = "{word}")'
            fix = Fix(scanner.edited(start, scanner.end, test), f"score 1 for {word}")
            fixes = [] if isinstance(value, Constant) else [fix]
            raise scanner.refuse("That is a word, and a number is needed.", *fixes, since=start)
        return value

    def single(self, value: Expression, start: int) -> Expression:
        """The value, which must not be several words."""
        dice = value
        while isinstance(dice, Name) and dice.name in self._names:
            dice = self._names[dice.name]
        if (words := self.of(value)) and isinstance(dice, Hand) and count_of(dice) != Constant(1):
            scanner, word = self._scanner, next(iter(words.values()))
            fix = Fix(scanner.edited(scanner.end, scanner.end, f' cs="{word}"'), f"count {word}")
            raise scanner.refuse("Words cannot be added up.", fix, since=start)
        return value

    def alike(self, values: list[Expression], start: int) -> None:
        """They must be all words or all numbers."""
        if len({bool(self.of(value)) for value in values}) > 1:
            raise self._scanner.refuse("Words and numbers cannot be mixed here.", since=start)

    def compared(self, left: Expression, symbol: str, right: Expression, start: int) -> None:
        """A word that the other side can never give is most likely a slip."""
        self.alike([left, right], start)
        if (mine := self.of(left)) and symbol not in ("=", "<>"):
            raise self._scanner.refuse(
                "Words have no order. Compare them with = or <>.", since=start
            )
        may_change = self.in_game and Name in (type(left), type(right))
        if mine and not may_change and not mine.keys() & self.of(right).keys():
            raise self._never(mine, self.of(right), start)

    def scored(self, dice: Expression, start: int) -> Expression:
        """Any dice, whose keep and score must suit their faces."""
        if not (self._scanner.has_words and isinstance(dice, Hand | Look)):
            return dice
        if isinstance(dice, Hand):
            self.alike([kind for kind, _ in kinds_of(dice, 1)], start)
        words, score = self.of(replace(dice, score=TOTAL)), dice.score
        if words and (
            dice.keep or not isinstance(score, Successes | Alike | Different | type(TOTAL))
        ):
            raise self._scanner.refuse("Words have no order, and that needs one.", since=start)
        if words and isinstance(score, Successes) and score.wanted.start not in words:
            raise self._never(words, {0: score.word}, start)
        return dice

    def _never(self, mine: Labels, theirs: Labels, start: int) -> Exception:
        can, never = (listed((f"“{w}”" for w in each.values()), "or") for each in (mine, theirs))
        return self._scanner.refuse(f"That can be {can}, but never {never}.", since=start)

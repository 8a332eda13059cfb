"""Steps through dice notation, and makes refusals that point at their place."""

import re
from collections.abc import Callable
from functools import cache
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from dicegui.errors import InputError

_LOOKALIKES = str.maketrans("−–—×÷“”„" + ascii_uppercase, '---*/"""' + ascii_lowercase)
_SPELLINGS = {"≥": ">=", "≤": "<=", "≠": "<>", "==": "="}
_IGNORED = re.compile(r'(["“„][^"“”]*["“”])|\[[^\[\]]*\]|#.*')
_SPACE = re.compile(r"\s*")
NUMBER = "[0-9]+"
WORD = r"[^\W\d]\w*"
COMPARISON = "<>|[<>=]=|[<>=≥≤≠]"


class Fix(NamedTuple):
    """A corrected text to offer with a refusal, and what it would do."""

    text: str
    #: Completes "Write <text> to …".
    purpose: str
    #: Whether the dice that the text gives really do that.
    does_it: Callable[[Any], bool] = bool


class NotationError(InputError):
    """A refusal, with the characters that it is about and any texts to offer instead."""

    def __init__(self, message: str, text: str, start: int, end: int, *fixes: Fix) -> None:
        super().__init__(message)
        self.text, self.start, self.end = text, start, max(end, start + 1)
        self.fixes = list(fixes)

    def __str__(self) -> str:
        offers = ", or ".join(f"{fix.text} to {fix.purpose}" for fix in self.fixes)
        return f"{self.args[0]} Write {offers}." if offers else str(self.args[0])

    def report(self) -> str:
        """The message, then the text with carets under the place."""
        first = max(self.start - 160, 0)
        line = re.sub(r"\s", " ", self.text[first : first + 240])
        carets = "^" * (min(self.end, first + 240) - self.start)
        return f"{self}\n  {line}\n  {' ' * (self.start - first)}{carets}"


def comment_in(text: str) -> str:
    """What follows a #, which may serve as a name."""
    return next((m[0][1:].strip() for m in _IGNORED.finditer(text) if m[0][0] == "#"), "")


def without_comments(text: str) -> str:
    """The text with spaces in place of its comments, so that every position stays."""
    return _IGNORED.sub(lambda found: " " * len(found[0]) if found[0][0] == "#" else found[0], text)


def outermost(text: str) -> str:
    """The text up to any bracket that it did not open, with words and brackets blanked out."""
    plain, depth = "", 0
    for piece in re.findall(r'"[^"]*"|[(){}]|[^"(){}]+|"', text):
        depth += piece in "({"
        if piece in ")}" and not depth:
            break
        plain += " " * len(piece) if depth or piece[0] == '"' else piece
        depth -= piece in ")}"
    return plain


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


class Scanner:
    """A place in the text, which moves on as patterns are taken.

    What a letter means depends on where it stands, so the reader asks for what may come next.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        blanked = _IGNORED.sub(lambda found: found[1] or " " * len(found[0]), text)
        self._plain = blanked.translate(_LOOKALIKES).rstrip()
        self.has_words = bool(re.search(r'"|d\s*\{\s*[^\W\d]', self._plain))
        #: Where the last thing taken ended, and where the next begins.
        self.end = 0
        self.position = self._after_space(0)

    def _after_space(self, position: int) -> int:
        space = _SPACE.match(self._plain, position)
        return space.end() if space else position

    def move_to(self, end: int) -> None:
        """Goes on as if the last thing taken had ended there."""
        self.end, self.position = end, self._after_space(end)

    def tidied(self, start: int, end: int) -> str:
        """A stretch of the text in lower case and plain signs, without spaces or labels."""
        text = "".join(self._plain[start:end].split())
        return re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], text)

    @property
    def rest(self) -> str:
        """The text still to be read, in lower case and without labels or comments."""
        return self._plain[self.position :]

    def peek(self, pattern: str) -> str:
        """What the pattern matches next, without moving on. Empty if it does not match."""
        found = _compiled(pattern).match(self._plain, self.position)
        return found[0] if found else ""

    def take(self, pattern: str) -> str:
        """Moves past the pattern if it comes next. Returns what it matched, or nothing."""
        if found := self.peek(pattern):
            self.move_to(self.position + len(found))
        return _SPELLINGS.get(found, found)

    def take_word(self, word: str) -> bool:
        """Moves past the word if it comes next with no letter after it. Says whether it did."""
        return bool(self.take(rf"{word}(?![^\W\d])"))

    def take_number(self, signed: bool = False) -> int | None:
        """Moves past a whole number and returns it. None if no number comes next."""
        digits = self.take(rf"[-+]?\s*{NUMBER}" if signed else NUMBER)
        return int("".join(digits.split())) if digits else None

    @property
    def token(self) -> str:
        """Whatever comes next, for a message."""
        return self.peek(f"{NUMBER}|{COMPARISON}|!!|[^\\W\\d]+|\\S")

    def refuse(self, message: str, *fixes: Fix, since: int | None = None) -> NotationError:
        """An error at what comes next, or else at everything taken from `since` on."""
        if since is None:
            return NotationError(
                message, self.text, self.position, self.position + len(self.token), *fixes
            )
        return NotationError(message, self.text, since, self.end, *fixes)

    def edited(self, start: int, end: int, replacement: str) -> str:
        """The text with a suggested fix made."""
        before, after = self.text[:start], self.text[end:]
        if not replacement[:1].isalpha() and replacement[:1] != "(":
            before, after = before.rstrip(), after.lstrip()
        return (before + replacement + after).strip()

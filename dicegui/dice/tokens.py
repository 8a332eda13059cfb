"""Splits dice notation into words, numbers and signs, and remembers where each stood."""

import re
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from dicegui.errors import InputError

_LOOKALIKES = str.maketrans("−–—×÷" + ascii_uppercase, "---*/" + ascii_lowercase)
_SPELLINGS = {"≥": ">=", "≤": "<="}
_TOKEN = re.compile(r"[0-9]+|abs|min|max|r[ro]|[kd][hl]|cs|!!|[<>]=|\S")


class NotationError(InputError):
    """A refusal, with the characters that it is about."""

    def __init__(self, message: str, text: str, start: int, end: int) -> None:
        super().__init__(message)
        self.text, self.start, self.end = text, start, max(end, start + 1)

    def report(self) -> str:
        line = re.sub(r"\s", " ", self.text[:240])
        return f"{self}\n  {line}\n  {' ' * self.start}{'^' * (self.end - self.start)}"


class Token(NamedTuple):
    #: Empty at the end of the text.
    text: str
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = [
            Token(_SPELLINGS.get(found[0], found[0]), *found.span())
            for found in _TOKEN.finditer(text.translate(_LOOKALIKES))
        ]
        self._tokens.append(Token("", len(text.rstrip()), len(text.rstrip())))
        self._tokens.reverse()
        self.last = self.next = self._tokens.pop()

    def take(self, *choices: str) -> str:
        """Moves past the next token if it is one of the choices. Returns it, or nothing."""
        if self.next.text not in choices:
            return ""
        self.last, self.next = self.next, self._tokens.pop()
        return self.last.text

    def take_number(self) -> int | None:
        return int(self.take(self.next.text)) if self.next.is_number else None

    def refuse(self, message: str, since: Token | None = None) -> NotationError:
        """An error at the next token, or else at everything read from `since` on."""
        start, end = (since.start, self.last.end) if since else (self.next.start, self.next.end)
        return NotationError(message, self.text, start, end)

    def edited(self, start: int, end: int, replacement: str) -> str:
        """The text with a suggested fix made."""
        return (self.text[:start].rstrip() + replacement + self.text[end:].lstrip()).strip()

"""Lists and tallies as programs print them: in brackets, in braces, or as JSON."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from dicegui.errors import InputError
from dicegui.logs.words import WHEN

#: Python's own syntax is slow to read, and nobody prints a longer dict.
_LONGEST_LITERAL = 1_000_000
_OBJECT = re.compile(
    r"""\s*(?:\w+ *= *)?(?:Counter\()?(?=[\[\s]*(\{\s*(["']|-?[0-9]+\s*:)|\[\s*["']))"""
)
_OPENS_LIST = re.compile(r"^ *(?:[^\[({\n]{1,40}(?:=|<-|:) *)?(?:[\w.]*[\[({]\s*)+[-+]?[0-9]", re.M)
_NAME = re.compile(r"^ *[\w.]+ *(?:=|<-) *|^ *\[[0-9]+\] +(?=[-0-9])|,? *dtype=\w+", re.M)
_TO_SPACES = str.maketrans("[](){}", " " * 6)


def unbracketed(text: str) -> tuple[str, bool]:
    """The text without a program's punctuation, and whether it is now cells parted by tabs."""
    if found := _OBJECT.match(text[:2_000]):
        rows = _rows(_value(text[found.end() :].strip().rstrip(");")))
        return "".join("\t".join(map(_cell, row)) + "\n" for row in rows), True
    opening = text[:2_000]
    lines = sum(any(map(str.isdigit, line)) for line in opening.splitlines())
    if not _OPENS_LIST.match(opening.lstrip()) and 2 * len(_OPENS_LIST.findall(opening)) <= lines:
        return text, False
    if re.search(r"=|<-|\] +[-0-9]", opening):
        text = _NAME.sub("", text)
    if re.search(r"[^\W\d][\w.]*\(", opening):
        text = re.sub(r"[^\W\d][\w.]*\(", "(", text)
    # Each inner list is a row, and the lines inside it are not.
    text = re.sub(r"[\])}]\s*,?\s*(?=[\[({])", "\n", text)
    return text.translate(_TO_SPACES), False


def _value(text: str) -> object:
    for each in (text, f"[{','.join(filter(str.strip, text.splitlines()))}]"):  # or one a line
        with suppress(ValueError, RecursionError):
            return json.loads(each)
        if len(each) <= _LONGEST_LITERAL:
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return ast.literal_eval(each)
    raise InputError("That begins as JSON does, but is cut short or damaged.")


def _is_flat(values: Any) -> bool:
    inside = values.values() if isinstance(values, dict) else values
    return not any(isinstance(each, dict | list | tuple) for each in inside)


def _rows(value: Any) -> Iterator[list[object]]:
    if not isinstance(value, dict):
        if all(isinstance(each, dict) for each in value):
            keys = list({key: None for each in value for key in each})
            yield keys
            yield from ([each.get(key) for key in keys] for each in value)
        else:
            yield from (list(each) if isinstance(each, list | tuple) else [each] for each in value)
        return
    inner: dict[object, Any] = {
        key: each for key, each in value.items() if isinstance(each, dict | list | tuple)
    }
    if not inner:
        yield from ([f"{key}:", each] for key, each in value.items())
        return
    yield from ([key, each] for key, each in value.items() if key not in inner)  # as a title
    first = next(iter(inner.values()))
    if len(inner) == 1 and (isinstance(first, dict) or not _is_flat(first)):
        yield from _rows(first)
    elif all(isinstance(each, dict) for each in inner.values()):
        keys = list({key: None for each in inner.values() for key in each})
        yield ["Key", *inner]
        yield from ([key, *(each.get(key) for each in inner.values())] for key in keys)
    elif any(isinstance(each, dict) for each in inner.values()):
        raise _too_deep()
    elif all(WHEN.search(str(key)) for key in inner):
        yield from ([f"{key}:", *each] for key, each in inner.items())
    else:
        yield list(inner)
        yield from map(list, zip_longest(*inner.values()))


def _cell(value: object) -> str:
    if isinstance(value, list | tuple) and _is_flat(value):
        return " ".join(map(_cell, value))
    if isinstance(value, dict | list | tuple):
        raise _too_deep()
    return "" if value is None else " ".join(str(value).split())


def _too_deep() -> InputError:
    return InputError(
        "That is JSON with parts inside parts, such as a chat archive. "
        "dicegui reads a list of rolls, a tally or a flat table."
    )

"""Reads a sheet in a process of its own: a small file can expand until memory runs out."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

lazy from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from dicegui.checkpoints import checkpoint
from dicegui.errors import InputError

#: The first argument of dicegui when it is that process.
AS_READER = "--read-workbook"
_MAX_CELLS = 5_000_000
_MAX_MEMORY = 800 * 2**20
_MAX_LETTERS = 100 * 2**20
_MAX_SECONDS = 60
_TOO_LARGE = f"That sheet is too large: the limit is {_MAX_CELLS:,} cells. Save it as CSV."


class Sheet(NamedTuple):
    """One sheet of a workbook, with the names of the others."""

    name: str
    #: Tabs part the cells, and every row ends in a line break.
    text: str
    names: list[str]
    #: The visible sheets that hold numbers.
    with_numbers: list[str]


def read_sheet(data: bytes, suffix: str, wanted: str | None) -> Sheet:
    """The wanted sheet, or else the first visible one that holds numbers. Raises InputError."""
    program = [sys.executable, *([] if getattr(sys, "frozen", False) else ["-m", "dicegui"])]
    with tempfile.TemporaryDirectory() as folder:
        book, answer = Path(folder, f"book{suffix}"), Path(folder, "answer")
        book.write_bytes(data)
        command = [*program, AS_READER, str(book), str(answer), json.dumps(wanted)]
        quiet, deadline = subprocess.DEVNULL, time.monotonic() + _MAX_SECONDS
        with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as reader:
            try:
                while reader.poll() is None and time.monotonic() < deadline:
                    checkpoint()
                    time.sleep(0.005)
            finally:
                reader.kill()
        if reader.returncode:
            raise InputError(_TOO_LARGE)
        found = json.loads(answer.read_bytes())
    if isinstance(found, str):
        raise InputError(found)
    return Sheet(*found)


def serve(book: str, answer: str, wanted: str) -> None:
    """The other process's side. It writes the sheet, or else why it cannot."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    found: Sheet | str
    try:
        found = _read(book, json.loads(wanted))
    except InputError as error:
        found = str(error)
    except MemoryError:
        found = _TOO_LARGE
    except PasswordError:
        found = "That workbook has a password. Save a copy without one, or as CSV."
    except BaseException as error:  # calamine's panics are no Exception
        found = f"That workbook cannot be opened ({error}). Save the sheet as CSV."
    Path(answer).write_text(json.dumps(found))


def _read(path: str, wanted: str | None) -> Sheet:
    book = CalamineWorkbook.from_path(path)
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]

    def rows(name: str) -> Iterator[list[Any]]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if (sheet.total_height + 1) * (sheet.total_width + 1) > _MAX_CELLS:
            raise InputError(_TOO_LARGE)
        return sheet.iter_rows(preserve_errors=True) if sheet.height else iter([])

    if wanted is None:
        chosen = [n for n in names if any(_is_number(cell) for row in rows(n) for cell in row)]
        with_numbers, chosen = chosen, chosen or names
    else:
        chosen = [each.name for each in sheets if each.name.casefold() == wanted.casefold()]
        with_numbers = chosen
    if not chosen:
        raise InputError(
            f"That workbook has no sheet “{wanted}”. Its sheets are: {', '.join(names)}."
        )
    lines, letters = [], 0
    for row in rows(chosen[0]):
        lines.append("\t".join(map(_text, row)) + "\n")
        if (letters := letters + len(lines[-1])) > _MAX_LETTERS:
            raise InputError(_TOO_LARGE)
    return Sheet(chosen[0], "".join(lines), names, with_numbers)


def _is_number(cell: object) -> bool:
    return type(cell) in (int, float) or (isinstance(cell, str) and cell.strip()[:1].isdigit())


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return " ".join(str(cell).split())
    # With a fourth decimal, 16.667 cannot be taken for a count in the thousands.
    text = repr(cell)
    return str(int(cell)) if cell.is_integer() else text + "0" * (text[-4:-3] == ".")

"""Opens a text file or a workbook, and names any other kind of file."""

import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

lazy from bs4 import UnicodeDammit  # slow to import

from dicegui.errors import InputError
from dicegui.logs.cells import Grid, tabbed_grid, text_grid
from dicegui.logs.printed import unbracketed
lazy from dicegui.logs.workbook import read_sheet

MAX_BYTES = 50 * 2**20
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"SQLite format": "a database",
    b"{\\rtf": "a word processor's document",
}
_MARKUP = re.compile(r"(?i)\s*<(!doctype|\?xml|html|head|body|meta|div|table)")
_CHAT_ROLL = re.compile(r"(?i)(?:\broll(?:s|ed|ing)?|/r):? +\W?([0-9]*d[0-9]+\w*)( *[-+] *\w)?")


@dataclass(frozen=True)
class Log:
    """An opened log: the cells of a text, or of one sheet of a workbook."""

    grid: Grid
    #: For a workbook: the visible sheets, and the one that the grid is of.
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    #: The sheets that hold numbers, if there are several and none was chosen.
    open_sheets: tuple[str, ...] = ()


def open_log(source: Path | str | BinaryIO, sheet: str | None = None) -> Log:
    """Opens a path or a stream, or takes a string as the log itself. Raises InputError."""
    if isinstance(source, str):
        _check_size(len(source))
        return _text(source)
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                return open_log(file, sheet)
        except OSError as error:
            raise InputError(f"{source} cannot be read: {error.strerror}.") from None
    data = source.read(MAX_BYTES + 1)
    _check_size(len(data))
    if data.startswith((_ZIP, _OLD_OFFICE)):
        return _workbook(data, sheet)
    for opening, kind in _OTHER_FILES.items():
        if data.startswith(opening):
            raise _unsupported(kind)
    if sheet is not None:
        raise InputError("That is a text file, so it has no sheets.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise InputError("That file is neither text nor a workbook.")
    return _text(text)


def _unsupported(kind: str) -> InputError:
    return InputError(
        f"That is {kind}, which dicegui does not read. "
        "Copy the faces of one die from it into a plain list or a spreadsheet."
    )


def _text(text: str) -> Log:
    opening = text[:50_000]
    if _MARKUP.match(opening):
        raise _unsupported("a web page or XML, such as a saved chat archive")
    said = _CHAT_ROLL.findall(opening)
    if len(said) > 2 and (len(set(said)) > 1 or said[0][1]):
        raise _unsupported("a chat archive that mixes dice, bonuses and totals")
    plain, is_tabbed = unbracketed(text)
    return Log(tabbed_grid(plain, "Row") if is_tabbed else text_grid(plain))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("That is over 50 MB, unpacked. Split it, or give its tally.")


def _workbook(data: bytes, wanted: str | None) -> Log:
    # A workbook with a password is wrapped in the old container.
    suffix = ".xlsx" if "EncryptedPackage".encode("utf-16-le") in data else ".xls"
    if data.startswith(_ZIP):
        try:
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise InputError(f"That workbook cannot be opened: {error}.") from None
        _check_size(sum(part.file_size for part in parts))
        kinds = {"xl/workbook.xml": ".xlsx", "xl/workbook.bin": ".xlsb", "content.xml": ".ods"}
        suffix = next((kinds[part.filename] for part in parts if part.filename in kinds), "")
        if not suffix:
            raise _unsupported("a zip archive or a word processor's document")
    sheet = read_sheet(data, suffix, wanted)
    several = tuple(sheet.with_numbers) if len(sheet.with_numbers) > 1 else ()
    return Log(tabbed_grid(sheet.text, "Row"), tuple(sheet.names), sheet.name, several)

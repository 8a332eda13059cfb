"""Opens a text file or a workbook."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from dicegui.checkpoints import checkpoint
from dicegui.errors import InputError
from dicegui.logs.cells import Block, Grid, block_of, text_grid

MAX_BYTES = 50 * 2**20
_MAX_SHEET_CELLS = 5_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Log:
    """An opened log: the cells of a text, or of one sheet of a workbook."""

    grid: Grid
    #: For a workbook: the sheets, and the one that the grid is of.
    sheets: tuple[str, ...] = ()
    sheet: str = ""


def open_log(source: Path | str | BinaryIO, sheet: str | None = None) -> Log:
    """Opens a path or a stream, or takes a string as the log itself. Raises InputError."""
    if isinstance(source, str):
        _check_size(len(source))
        return Log(text_grid(source))
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                return open_log(file, sheet)
        except OSError as error:
            raise InputError(f"{source} cannot be read: {error.strerror}.") from None
    data = source.read(MAX_BYTES + 1)
    _check_size(len(data))
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _workbook(data, sheet)
    if sheet is not None:
        raise InputError("That is a text file, so it has no sheets.")
    from charset_normalizer import from_bytes  # slow to import

    # Logs are nearly all digits, which would fit dozens of encodings.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None or "\0" in str(best):
        raise InputError("That file is neither text nor a workbook.")
    return Log(text_grid(str(best)))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("That is over 50 MB, unpacked. Split it, or give its tally.")


def _workbook(data: bytes, wanted: str | None) -> Log:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(_ZIP):
            _check_size(
                sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        chosen = [name for name in names if wanted is None or name.casefold() == wanted.casefold()]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in chosen)
        sheet = next((each for each in sheets if each.height or wanted), None)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"That workbook cannot be opened: {error}.") from None
    if sheet is None:
        what = f"no sheet “{wanted}”" if wanted else "only empty sheets"
        raise InputError(f"That workbook has {what}. Its sheets are: {', '.join(names)}.")
    if (sheet.total_height + 1) * (sheet.total_width + 1) > _MAX_SHEET_CELLS:
        raise InputError(f"That sheet has over {_MAX_SHEET_CELLS:,} cells. Save it as CSV.")

    def blocks() -> Iterator[Block]:
        rows = sheet.iter_rows(preserve_errors=True) if sheet.height else iter([])
        done, at_once = 0, 1 + 20_000 // max(sheet.width, 1)
        while some := list(map(_texts, islice(rows, at_once))):
            checkpoint()
            yield block_of(some, done)
            done += len(some)

    return Log(Grid(blocks, "Row"), names, sheet.name)


def _texts(row: Any) -> list[str]:
    """Workbooks hold whole numbers as floats."""
    return [str(int(v)) if isinstance(v, float) and v.is_integer() else str(v) for v in row]

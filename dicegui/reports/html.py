"""Tables as HTML, which word processors paste as they look and spreadsheets as numbers."""

import re
from collections.abc import Sequence
from decimal import Decimal
from html import escape

from dicegui.checkpoints import checkpoint
from dicegui.reports.table import Column, Table
from dicegui.stats.formatting import MISSING, significant

_NUMBER = re.compile(r"(?P<about>[<>]?)[-+]?[0-9,]+(\.(?P<decimals>[0-9]+))?(?P<end>%?| × 10.+)")
_SWAPPED = str.maketrans(".,", ",.")
_LETTER_PIXELS, _PAGE_PIXELS = 8, 620


def as_html(table: Table, rows: Sequence[int], decimal_comma: bool = False) -> str:
    """These rows of the columns that are on screen, as an HTML table with headings."""

    def letters(column: Column) -> int:
        texts = [*column.title.split(), *map(column.text, (*rows[:30], *rows[-30:]))]
        return min(max(map(len, texts), default=0), 26) + 3

    # Left to themselves, word processors make all columns equally wide.
    widths = [_LETTER_PIXELS * letters(column) for column in table.shown]
    # Where the page is too narrow, columns of words give way, since they can wrap.
    words = sum(w for w, column in zip(widths, table.shown, strict=True) if column.is_words)
    squeeze = max(1 - max(sum(widths) - _PAGE_PIXELS, 0) / (words or 1), 0.5)

    def heading(column: Column, width: int) -> str:
        title = " ".join(column.title.split())
        pixels = round(width * squeeze) if column.is_words else width
        return f'<th align="{_side(column)}" width="{pixels}" bgcolor="#eef1f4">{_text(title)}</th>'

    lines = ["".join(map(heading, table.shown, widths, strict=True))]
    for row in rows:
        checkpoint()
        lines.append("".join(_cell(column, row, decimal_comma) for column in table.shown))
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    look = 'border="1" cellspacing="0" cellpadding="3" style="border-collapse:collapse"'
    return f"<table {look}>\n{body}</table>"


def _side(column: Column) -> str:
    return "left" if column.is_words else "right"


def _text(text: str) -> str:
    """Escapes text, and adds a word joiner where a spreadsheet would run it as a formula."""
    return ("&#8288;" if text.startswith(("=", "+", "-", "@")) else "") + escape(text)


def _cell(column: Column, row: int, decimal_comma: bool) -> str:
    """One cell. Its attributes carry the unrounded number and format to LibreOffice and Excel."""
    text, value = column.text(row), column.value(row)
    # A dash that stands for a chance of nothing is a number too.
    number = _NUMBER.fullmatch("0" if text == MISSING else text)
    if not number or value is None or isinstance(value, str):
        as_text = """sdnum="1033;0;@" style='mso-number-format:"\\@"\'"""
        return f'<td align="{_side(column)}" {as_text}>{_text(text)}</td>'
    percent = "%" if number["end"] == "%" else ""
    exact = significant(*value.as_integer_ratio()) / Decimal(100 if percent else 1)
    decimals = "0" * len(number["decimals"] or "") + ("#" * 10 if number["about"] else "")
    shape = ("#,##0" if "," in text else "0") + (f".{decimals}" if decimals else "")
    shape += "E+00" if "×" in text else percent
    shown = text.translate(_SWAPPED) if decimal_comma else text
    kept = f'sdval="{exact:f}" sdnum="1033;1033;{shape}" x:num="{exact:f}"'
    return f'<td align="right" {kept}>{escape(shown)}</td>'

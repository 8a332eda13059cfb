"""Small workbooks, written here part by part."""

import subprocess
import sys
import zipfile

import pytest

from dicegui.errors import InputError
from dicegui.logs.files import open_log
from tests.helpers import COMMAND
from tests.logs.reading import counts, read

SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx(path, sheets, hidden=()):
    """A cell is a number, text, or (number,) for a duration."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return (
            f'<c s="1"><v>{value[0]}</v></c>'
            if isinstance(value, tuple)
            else f"<c><v>{value}</v></c>"
        )

    with zipfile.ZipFile(path, "w") as book:
        listed = relations = ""
        for n, (name, rows) in enumerate(sheets.items()):
            state = "hidden" if name in hidden else "visible"
            listed += f'<sheet name="{name}" sheetId="{n + 1}" state="{state}" r:id="r{n}"/>'
            relations += f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" '
            relations += f'Target="worksheets/{n}.xml"/>'
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(
                f"xl/worksheets/{n}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            )
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONS}">'
            f"<sheets>{listed}</sheets></workbook>",
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{relations}</Relationships>")
        book.writestr(
            "_rels/.rels",
            f'<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
        )
        formats = '<xf numFmtId="0"/><xf numFmtId="46"/>'
        book.writestr("xl/styles.xml", f"<styleSheet><cellXfs>{formats}</cellXfs></styleSheet>")
    return path


def test_the_sheet_is_the_visible_one_that_holds_numbers(tmp_path):
    sheets = {"Old": [[6], [6]], "Notes": [["On the table"]], "Data": [["Roll"], [2], [5], [2]]}
    path = xlsx(tmp_path / "log", sheets, hidden=["Old"])
    assert (counts(path), open_log(path).sheets) == ({2: 2, 5: 1}, ("Notes", "Data"))


def test_a_fraction_is_no_count_in_the_thousands(tmp_path):
    rows = [["Face", "Count"], [1, 26.667], [2, 17.125], [3, 15.375]]
    with pytest.raises(InputError, match=r"such as “26.6670”, are not counts"):
        read(xlsx(tmp_path / "log", {"Tally": rows}), 3)


def test_a_cell_that_the_library_cannot_read_is_a_refusal(tmp_path):
    with pytest.raises(InputError, match="That workbook cannot be opened"):
        open_log(xlsx(tmp_path / "log", {"Data": [[4, (-1e300,)]]}))


def test_a_workbook_with_a_password_says_so(tmp_path):
    manifest = (
        '<manifest:manifest xmlns:manifest="m">'
        '<manifest:file-entry manifest:full-path="content.xml">'
        "<manifest:encryption-data/></manifest:file-entry></manifest:manifest>"
    )
    with pytest.raises(InputError, match="That workbook has a password"):
        open_log(ods(tmp_path / "log", "scrambled", manifest))


def ods(path, content, manifest="<manifest/>"):
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", manifest)
        book.writestr("content.xml", content)
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="limits memory as Linux does")
def test_a_workbook_that_expands_to_gigabytes_is_refused_under_a_1_gb_cap(tmp_path):
    cells = '<table:table-cell office:value-type="float" office:value="3" '
    cells += 'table:number-columns-repeated="90"/>'
    rows = f'<table:table-row table:number-rows-repeated="1000000">{cells}</table:table-row>'
    path = ods(tmp_path / "log", f'<table:table table:name="S">{rows}</table:table>')
    capped = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *COMMAND]
    done = subprocess.run([*capped, "check", path, "--sides", "6"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "dicegui: That sheet is too large: the limit is 5,000,000 cells. Save it as CSV.\n",
    )

"""Writes a tab's settings, summary, tables and charts as one document."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date
from html import escape

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF, QThreadPool, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QPageLayout,
    QPageSize,
    QPdfWriter,
    QTextDocument,
    QTextDocumentWriter,
    QTextFormat,
)

from dicegui import __version__
from dicegui.reports.figure import Figure
from dicegui.reports.html import as_html
from dicegui.reports.table import Table
from dicegui.stats.formatting import day

_MOST_ROWS = 250
_CHART_SIZE = 'width="560" height="350"'


@dataclass(frozen=True)
class Report:
    """What goes into a saved report, in order."""

    title: str
    notes: Sequence[str]
    tables: Sequence[Table]
    figures: Sequence[Figure]


def _html(report: Report) -> str:
    parts = [
        f'<p style="font-size:17pt; font-weight:bold">{escape(report.title)}</p>',
        f"<p>Name: {'_' * 40} &nbsp; {day(date.today())} · dicegui {__version__}</p>",
        _room_for("Prediction", 3),
    ]
    parts += [f"<p>{escape(note)}</p>".replace("\n", "<br>") for note in report.notes]
    for table in report.tables:
        if table.title != report.title:
            parts.append(f"<h3>{escape(table.title)}</h3>")
        rows = table.main_rows(_MOST_ROWS)
        if len(rows) < table.rows:
            which = f"The {len(rows)} commonest" if table.weights else f"The first {len(rows)}"
            parts.append(f"<p>{which} of its {table.rows:,} rows. Save the table for all.</p>")
        parts.append(as_html(table, rows))
    parts += [f'<p><img src="chart{n}" {_CHART_SIZE}></p>' for n in range(len(report.figures))]
    return "\n".join([*parts, _room_for("Conclusion", 6)])


def _room_for(heading: str, lines: int) -> str:
    """A box to type or write in."""
    look = 'width="620" border="1" cellspacing="0" cellpadding="4" style="border-collapse:collapse"'
    return f"<p></p><table {look}><tr><td><b>{heading}</b>{'<br>' * lines}</td></tr></table>"


def report_bytes(report: Report, images: Sequence[QImage], pdf: bool) -> bytes:
    """The report as PDF or ODT, with one image for each of its figures.

    Any thread may call it. Laying text out uses timers, which need a thread of Qt's own.
    """
    result: Future[bytes] = Future()

    def write() -> None:
        try:
            result.set_result(_written(report, images, pdf))
        except Exception as error:
            result.set_exception(error)

    QThreadPool.globalInstance().start(write)
    return result.result()


def _keep_last_box_whole(document: QTextDocument) -> None:
    box, page = document.rootFrame().childFrames()[-1], document.pageSize().height()
    area = document.documentLayout().frameBoundingRect(box)
    if area.top() // page != area.bottom() // page:
        look = box.frameFormat()
        look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
        box.setFrameFormat(look)


def _written(report: Report, images: Sequence[QImage], pdf: bool) -> bytes:
    document, buffer = QTextDocument(), QBuffer()
    document.setDefaultFont(QFont(QFont().family(), 10))
    for number, image in enumerate(images):
        document.addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(f"chart{number}"), image
        )
    document.setHtml(_html(report))
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if pdf:
        writer = QPdfWriter(buffer)
        writer.setTitle(report.title)
        writer.setResolution(96)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(20, 20, 20, 20), QPageLayout.Unit.Millimeter)
        document.setPageSize(QSizeF(writer.width(), writer.height()))
        _keep_last_box_whole(document)
        document.print_(writer)
    else:
        QTextDocumentWriter(buffer, b"ODF").write(document)
    return bytes(buffer.data().data())

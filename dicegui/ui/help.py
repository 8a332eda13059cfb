"""The Help and About boxes."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialogButtonBox, QTextBrowser, QWidget

from dicegui import __version__
from dicegui.ui.widgets.controls import named
from dicegui.ui.widgets.dialog import Dialog


def _show(parent: QWidget, title: str, html: str, lines: int) -> None:
    dialog = Dialog(parent, title)
    page = named(QTextBrowser(), title)
    page.document().setDocumentMargin(12)
    page.setHtml(html)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.body.addWidget(page)
    dialog.body.addWidget(buttons)
    dialog.open_sized(84, lines)


def _shortcut_row(action: QAction) -> str:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    words = action.text().replace("&", "").rstrip("…")
    return f'<tr><td style="padding-right:16px"><b>{escape(keys)}</b></td><td>{escape(words)}</td>'


def show_help(parent: QWidget, name: str, text: str, actions: Iterable[QAction]) -> None:
    """Opens a tab's help: its paragraphs, then the keys of these actions."""
    paragraphs = "".join(f"<p>{escape(part)}</p>" for part in text.strip().split("\n\n"))
    keys = "".join(_shortcut_row(each) for each in actions if not each.shortcut().isEmpty())
    html = f"<h3>{escape(name)}</h3>{paragraphs}<h3>Shortcuts</h3><table>{keys}</table>"
    _show(parent, "Help", html, 40)


def show_about(parent: QWidget, folder: Path) -> None:
    """Opens a box with the version, and the folder that holds the user's data."""
    html = (
        f"<h3>dicegui {__version__}</h3>"
        "<p>A dice lab: what happened, beside what should happen.</p>"
        f"<p>History and settings are kept in {escape(str(folder))}</p>"
    )
    _show(parent, "About dicegui", html, 13)

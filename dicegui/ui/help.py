"""The Help and About boxes."""

import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QWidget

from dicegui import __version__
from dicegui.ui.theme import resource
from dicegui.ui.widgets.controls import button, named
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.layouts import row


def _show(parent: QWidget, title: str, lines: int, *buttons: QWidget) -> QTextBrowser:
    dialog, page = Dialog(parent, title), named(QTextBrowser(openLinks=False), title)
    page.document().setDocumentMargin(12)
    dialog.body.addWidget(page)
    dialog.body.addLayout(row(*buttons, None, button("Close", dialog.reject, "primary")))
    dialog.open_sized(90, lines)
    return page


def _shortcut_row(action: QAction) -> str:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    words = action.text().replace("&", "").rstrip("…")
    return f'<tr><td style="padding-right:16px"><b>{escape(keys)}</b></td><td>{escape(words)}</td>'


def show_help(parent: QWidget, name: str, actions: Iterable[QAction]) -> None:
    """Opens the manual's section on a tab, that on every tab, and the keys of these actions."""
    manual = files("dicegui.docs").joinpath("tabs.md").read_text(encoding="utf-8")
    # Pictures and other pages do not come with the program.
    manual = re.sub(r"\[(.+?)\]\(.+?\)", r"\1", re.sub(r"!\[.*", "", manual))
    sections = {part.split("\n")[0]: f"## {part}\n" for part in manual.split("\n## ")}
    wanted = [name, *["Every game"] * (name in ("Race to 100", "Games")), "Every tab"]
    page = _show(parent, "Help", 40)
    page.setMarkdown("".join(sections[each] for each in wanted))
    keys = "".join(_shortcut_row(each) for each in actions if not each.shortcut().isEmpty())
    page.append(f"<h2>Shortcuts</h2><table>{keys}</table>")
    page.moveCursor(QTextCursor.MoveOperation.Start)


def show_about(parent: QWidget, folder: Path) -> None:
    """Opens a box with the version, the folder of the user's data, and any shipped licences."""
    notices = Path(resource("licences.txt"))  # only the standalone program ships libraries

    def show_licences() -> None:
        _show(parent, "Licences", 40).setPlainText(notices.read_text(encoding="utf-8"))

    buttons = [button("Licences of the libraries…", show_licences)] if notices.exists() else []
    _show(parent, "About dicegui", 13, *buttons).setHtml(
        f"<h3>dicegui {__version__}</h3>"
        "<p>Dice games, and what happened beside what should happen.</p>"
        f"<p>History and settings are kept in {escape(str(folder))}</p>"
    )

"""Lists the sessions of one choice of dice, to name, remove, restore and export them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from dicegui.features.sessions import SessionList, parse_name
from dicegui.reports.sessions import session_title, sessions_table
from dicegui.reports.table import Table
from dicegui.stats.formatting import counted
from dicegui.store.records import Session
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.settings import follow
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.widgets.controls import action, button, label, menu_button
from dicegui.ui.widgets.dialog import Dialog, ask, confirm
from dicegui.ui.widgets.layouts import flow, row


class SessionsDialog(Dialog):
    """A table of sessions, newest first, with buttons that act on those selected."""

    def __init__(
        self,
        parent: QWidget,
        dice: str,
        sessions: SessionList,
        open_id: str,
        table_of: Callable[[Session], Table],
        view: Callable[[Session], object] | None = None,
        compare: Callable[..., object] | None = None,
        as_counted: Callable[[Session], Session] = lambda session: session,
        means: bool = True,
    ) -> None:
        """`view` takes one chosen session, and `compare` one or two. Either closes the list.

        `as_counted` gives a session's rolls as its dice now count them.
        """
        super().__init__(parent, "Sessions")
        self._dice, self._sessions, self._open_id = dice, sessions, open_id
        self._table_of, self._as_counted = table_of, as_counted
        self._step_before = sessions.undo_stack.latest
        self._means = means
        self._listed: list[Session] = []
        self.table = DataTable("Sessions, newest first", row_lines=1.7)
        self.summary = label(role="muted", wrap=True)
        self._for_one = [button("View", partial(self._use, view))] if view else []
        tip = "With this session, or two chosen ones with each other"
        self._for_two = [button("Compare", partial(self._use, compare), tip=tip)] if compare else []
        self._for_one.append(button("Rename…", self._rename))
        self.remove_button = button("Remove", self._remove_or_restore)
        self.export_one = action(self, "Save this session as CSV…", self._export)
        export_list = action(self, "Save this list as CSV…", self.table.save)
        self._export_button = menu_button("Export", "Export", [self.export_one, export_list])
        self._clear_button = button("Clear history…", self._ask_to_clear)
        self._empty_button = button("Empty removed…", self._ask_to_empty)
        *uses, rename = self._for_one
        close = button("Close", self.reject, "primary")
        close.setDefault(True)

        self.body.addWidget(label(f"Sessions of {dice}", "heading", wrap=True))
        self.body.addWidget(
            flow(*uses, *self._for_two, rename, self.remove_button, self._export_button)
        )
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self.summary)
        self.body.addLayout(row(self._clear_button, self._empty_button, None, close))
        self.table.selectionModel().selectionChanged.connect(self._show_buttons)
        self.table.activated.connect(self._for_one[0].click)
        for keys, slot in (
            ("F2", rename.click),
            ("Del", self._remove),
            ("Ctrl+Z", self._undo),
        ):
            self.addAction(action(self, keys, slot, keys))
        follow(sessions.undo_stack.changes, self, self._redraw)
        self._redraw()
        self.open_sized(100, 32)
        self.table.setFocus()

    def _redraw(self) -> None:
        """Lists the sessions again, and keeps the same ones selected."""
        chosen = {session.id for session in self._chosen()}
        self._listed = listed = self._sessions.all()[::-1]
        table = sessions_table(
            f"Sessions of {self._dice}",
            list(map(self._as_counted, listed)),
            self._open_id,
            means=self._means,
        )
        self.table.show_table(table, "No sessions yet. Your first roll starts one.")
        rows = [row for row, session in enumerate(listed) if session.id in chosen]
        if listed and (not rows or rows != self.table.selected_rows()):
            self.table.selectRow(rows[0] if rows else 0)
        removed = sum(1 for session in listed if session.state)
        self.summary.setText(
            f"In use: {counted(len(listed) - removed, 'session')} with "
            f"{counted(self._sessions.total().total, 'roll')}. "
            "A removed session can be restored until you empty it."
        )
        self._clear_button.setEnabled(len(listed) > removed)
        self._empty_button.setEnabled(removed > 0)
        self._export_button.setEnabled(bool(listed))
        self._show_buttons()

    def _chosen(self) -> list[Session]:
        return [self._listed[row] for row in self.table.selected_rows() if row < len(self._listed)]

    def _show_buttons(self) -> None:
        chosen = self._chosen()
        for each in self._for_one:
            each.setEnabled(len(chosen) == 1)
        for each in self._for_two:
            each.setEnabled(len(chosen) in (1, 2))
        self.export_one.setEnabled(len(chosen) == 1)
        self.remove_button.setEnabled(bool(chosen))
        restoring = chosen and all(session.state for session in chosen)
        self.remove_button.setText("Restore" if restoring else "Remove")

    def _use(self, use: Callable[..., object]) -> None:
        chosen = self._chosen()
        self.accept()
        use(*chosen)

    def _undo(self) -> None:
        """Only what was done here, because the list hides everything else."""
        if self._sessions.undo_stack.has_steps_since(self._step_before):
            self._sessions.undo_stack.undo()

    def _rename(self) -> None:
        (session,) = self._chosen()

        rename = partial(self._sessions.rename, session)

        ask(self, "Rename session", "Name", parse_name, "Rename", rename, session.name)

    def _remove(self) -> None:
        self._sessions.remove(self._chosen())

    def _remove_or_restore(self) -> None:
        if all(session.state for session in self._chosen()):
            self._sessions.restore(self._chosen())
        else:
            self._remove()

    def _export(self) -> None:
        (session,) = self._chosen()
        title = f"{self._dice} {session_title(session)}"
        Exporter.of(self).save_table(title, partial(self._table_of, session))

    def _ask_to_clear(self) -> None:
        kept = self._sessions.kept()
        confirm(
            self,
            f"Clear the history of {self._dice}?",
            f"This removes {counted(len(kept), 'session')} from History. "
            "They stay in this list, where you can restore them.",
            "Clear history",
            partial(self._sessions.remove, kept),
        )

    def _ask_to_empty(self) -> None:
        removed = self._sessions.removed()
        confirm(
            self,
            f"Delete {counted(len(removed), 'removed session')} for good?",
            "This cannot be undone.",
            "Delete for good",
            partial(self._sessions.erase, removed),
        )

"""The lower half of the Roll tab: session and history against the odds."""

from dicegui.dice.session import Session
from dicegui.reports.mean_figure import mean_figure
from dicegui.reports.tally import tally_summary, tally_table
from dicegui.reports.tally_figure import tally_figure
from dicegui.stats.distribution import Distribution
from dicegui.store.records import Record
from dicegui.ui.settings import Settings
from dicegui.ui.widgets.chart import Chart
from dicegui.ui.widgets.controls import Segments, checkbox, label, menu_button
from dicegui.ui.widgets.data_table import DataTable
from dicegui.ui.widgets.layouts import column, flow
from dicegui.ui.widgets.table_beside import TableBeside


class Results:
    def __init__(self, settings: Settings) -> None:
        self.view = Segments("View", ("Session", "History", "Both"))
        self.hide_expected = checkbox("Hide expected", "Let a class predict first")
        self.details = checkbox("Exact figures", "Add the expected counts and exact fractions")
        settings.remember("roll/view", self.view)
        settings.remember("roll/hide-expected", self.hide_expected)
        settings.remember("roll/details", self.details)
        self.summary = label(role="figures", wrap=True)
        self.table = DataTable("Actual against expected")
        self.table.setObjectName("rollTable")
        self.bars, self.mean = Chart("Totals chart"), Chart("Running mean chart")
        export = menu_button("Export", "Export the table", self.table.actions())
        self.layout = column(
            flow(self.view, self.hide_expected, self.details, export, gap=14),
            self.summary,
            (TableBeside(self.table, column((self.bars, 3), (self.mean, 2))), 1),
        )

    def show_waiting(self) -> None:
        self.summary.setText(" ")
        self.table.show_table(None, "Working out the odds…")
        self.bars.show_figure(None)
        self.mean.show_figure(None)

    def show(self, session: Session, history: Record | None, odds: Distribution) -> None:
        view, expected = self.view.current, not self.hide_expected.isChecked()
        both = {"session": session.tally, "history": (history or Record()).tally}
        tallies = {name: tally for name, tally in both.items() if view in ("Both", name.title())}
        since = f"since {history.since.day} {history.since:%b %Y}" if history else ""
        names = {"session": "Session", "history": f"History {since}".strip()}
        lines = [
            f"{names[name]}: {tally_summary(t, odds, expected)}" for name, t in tallies.items()
        ]
        if view == "Session" and not session.tally:
            lines = ["No rolls yet. Click the dice, or press Auto Roll."]
        # A long line breaks between its figures, not inside one.
        self.summary.setText("\n".join(lines).replace(" = ", "\u00a0=\u00a0"))
        self.details.setEnabled(expected)

        dice, details = str(session.dice), self.details.isChecked()
        fresh = self.table.table.title != f"Rolls of {dice}"
        self.table.show_table(
            tally_table(f"Rolls of {dice}", odds, tallies, expected=expected, details=details)
        )
        if fresh and expected and odds.shares[0] < odds.shares.max() / 1000:
            self.table.reveal(int(odds.shares.argmax()))
        seed = "" if session.seed is None else f"seed {session.seed}"
        note = " · ".join(filter(None, ({"history": since, "session": seed}[n] for n in tallies)))
        self.bars.show_figure(
            tally_figure(f"Totals of {dice}", odds, tallies, expected=expected, note=note)
        )
        self.mean.show_figure(mean_figure(dice, odds, session.running_mean, expected, seed))

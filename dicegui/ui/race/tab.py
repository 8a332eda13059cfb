"""How many rolls does it take to reach 100?"""

from dicegui.features.play.model import PlayModel
from dicegui.features.race.game import Race
from dicegui.features.race.match import RaceMatch
from dicegui.settings import Settings
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.play.board import Look
from dicegui.ui.play.screen import GameScreen
from dicegui.ui.race.rules_menu import RulesMenu
from dicegui.ui.race.track import draw_track
from dicegui.ui.widgets.controls import menu_button
from dicegui.ui.widgets.layouts import column, row


class RaceTab(GameScreen):
    """Runs the race many times, and sets the games' lengths beside the exact answer."""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        model = PlayModel(Race, link.history, settings)
        super().__init__(model, link, {RaceMatch: Look(draw_track, 0.3)}, "race")
        self.rules_menu = RulesMenu(self, model, self.message)
        rules_button = menu_button("Rules", "Change the rules", [])
        rules_button.setMenu(self.rules_menu)
        controls = column(row((self.rules_text, 1), rules_button), self.play, self.run_controls())
        self.arrange(controls, row(self.results), self.results.table, self.results.charts)
        self.start()

    def take_rules(self) -> bool:
        """The target may have been typed and not entered."""
        return self.rules_menu.take_target()

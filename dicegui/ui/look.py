"""The user's choice of theme, text size and motion."""

from dicegui.features.model import Model
from dicegui.settings import Setting, switch
from dicegui.ui.theme import THEMES, ZOOMS


class Look(Model):
    """One of THEMES, and one of ZOOMS in percent."""

    theme = Setting("theme", THEMES[0], lambda text: THEMES[THEMES.index(text)])
    zoom = Setting("zoom", 100, lambda text: ZOOMS[ZOOMS.index(int(text))])
    still = switch("still", "No &animation")

    def step_zoom(self, step: int) -> None:
        """Makes the text so many steps larger, or smaller if negative."""
        self.zoom = ZOOMS[min(max(ZOOMS.index(self.zoom) + step, 0), len(ZOOMS) - 1)]

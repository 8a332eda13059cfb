"""The one menu that holds every rule of the race."""

from contextlib import suppress
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from dicegui.errors import InputError
from dicegui.features.play.model import PlayModel
from dicegui.features.race.game import Race
from dicegui.features.race.variant import RULES, SIDES, TOPS, Top
from dicegui.ui.settings import follow, tick_box
from dicegui.ui.widgets.controls import action, labelled
from dicegui.ui.widgets.field import Field, Message


class RulesMenu(QMenu):
    """Shows the model's chosen rules, and changes them."""

    def __init__(self, parent: QWidget, model: PlayModel, message: Message) -> None:
        super().__init__(parent)
        self._model, target = model, RULES["target"]
        self.target = Field(
            target.label, target.parse, message, str(model.settings.value(target)), digits=6
        )
        self._target_item, box = QWidgetAction(self), labelled(target.label, self.target)
        box.setContentsMargins(26, 4, 12, 4)
        self._target_item.setDefaultWidget(box)
        self.addAction(self._target_item)
        self._die_menu = self.addMenu("Die")
        self.dice = self._choices(self._die_menu, "sides", {sides: f"d{sides}" for sides in SIDES})
        self.addSeparator()
        self._top_heading = self.addAction("")
        self._top_heading.setEnabled(False)
        self.tops = self._choices(self, "top", {top: TOPS[top][0] for top in Top})
        self.addSeparator()
        self.switches = {
            name: tick_box(self, model, rule)
            for name, rule in RULES.items()
            if isinstance(rule.default, bool)
        }
        self.addActions(list(self.switches.values()))
        self.addSeparator()
        self.addAction("Back to the usual rules", self._reset)
        self.target.editingFinished.connect(self.take_target)
        self.triggered.connect(self.take_target)
        self.target.returnPressed.connect(self.close)
        follow(model.changes, self, self._redraw)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.setActiveAction(self._target_item)
        self.target.setFocus()
        self.target.selectAll()

    def take_target(self) -> bool:
        """Hands the typed target to the model. False if it cannot be read, which is shown."""
        with suppress(InputError):
            self._model.change(RULES["target"], self.target.value())
            return True
        return False

    def _choices(self, menu: QMenu, rule: str, texts: dict[object, str]) -> list[QAction]:
        group = QActionGroup(self)
        for value, text in texts.items():
            choose = partial(self._model.change, RULES[rule], value)
            menu.addAction(group.addAction(action(self, text, choose, checked=False)))
        return group.actions()

    def _reset(self) -> None:
        self._model.choose(Race())
        self.target.setText(str(Race.target))

    def _redraw(self) -> None:
        rules = self._model.settings.record(Race).tidied()
        self._top_heading.setText(f"Rolling {rules.sides}:")
        self._die_menu.setTitle(f"Die: d{rules.sides}")
        self.dice[SIDES.index(rules.sides)].setChecked(True)
        self.tops[list(Top).index(rules.top)].setChecked(True)
        for name, item in self.switches.items():
            item.setEnabled(RULES[name].applies(rules))

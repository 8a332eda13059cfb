"""The one menu that holds every rule of the race."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from dicegui.errors import InputError
from dicegui.features.race.rules import SIDES, Rules, Top, parse_die, parse_target
from dicegui.features.race.words import TOP_CHOICES
from dicegui.ui.settings import Settings
from dicegui.ui.widgets.controls import labelled
from dicegui.ui.widgets.field import Field, Message


class RulesMenu(QMenu):
    """Chooses the target, the die and what the top face does, and remembers them."""

    changed = Signal()

    def __init__(self, parent: QWidget, settings: Settings, message: Message) -> None:
        super().__init__(parent)
        self._settings = settings
        self.target = Field("Target", parse_target, message, "100", digits=6)
        holder, box = QWidgetAction(self), labelled("Target", self.target)
        box.setContentsMargins(26, 4, 12, 4)
        holder.setDefaultWidget(box)
        self.addAction(holder)
        self._die_menu = self.addMenu("Die")
        self.dice = self._choices(self._die_menu, [f"d{sides}" for sides in SIDES])
        self.addSeparator()
        self.addAction("The top face:").setEnabled(False)
        self.tops = self._choices(self, list(TOP_CHOICES.values()))
        self.addSeparator()
        self.turns, self.floor, self.exact_finish = (
            self._check(self, text)
            for text in (
                "Count turns, not throws",
                "Never go below 0",
                "Finish exactly on the target",
            )
        )
        self.addSeparator()
        self.addAction("Back to the usual rules", lambda: self._choose(Rules()))
        self.show_rules(self._remembered())
        self.target.editingFinished.connect(self._on_change)
        self.target.returnPressed.connect(self.close)
        self._target_item = holder

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.setActiveAction(self._target_item)
        self.target.setFocus()
        self.target.selectAll()

    def _check(self, menu: QMenu, text: str) -> QAction:
        menu.addAction(made := QAction(text, self, checkable=True))
        made.triggered.connect(lambda: self._on_change())
        return made

    def _choices(self, menu: QMenu, texts: list[str]) -> list[QAction]:
        group = QActionGroup(self)
        return [group.addAction(self._check(menu, text)) for text in texts]

    def _remembered(self) -> Rules:
        get = self._settings.get
        with suppress(ValueError):
            return Rules(
                parse_target(get("race/target", "100")),
                parse_die(get("race/die", "d6")),
                Top(get("race/top", "subtract")),
                get("race/turns") == "True",
                get("race/floor") != "False",
                get("race/exact-finish") == "True",
            )
        return Rules()

    def rules(self) -> Rules:
        """The chosen rules. Raises InputError, after showing it, for a bad target."""
        # A choice that has no effect under the others counts as the usual one.
        sides = SIDES[[each.isChecked() for each in self.dice].index(True)]
        top = list(Top)[[each.isChecked() for each in self.tops].index(True)]
        basic = Rules(self.target.value(), sides, top)
        turns = self.turns.isChecked() and top is Top.SUBTRACT
        floor = self.floor.isChecked() or not basic.can_lose
        return Rules(basic.target, sides, top, turns, floor, self.exact_finish.isChecked())

    def show_rules(self, rules: Rules) -> None:
        """Sets every item to these rules, without signalling a change."""
        self.target.setText(str(rules.target))
        self.dice[SIDES.index(rules.sides)].setChecked(True)
        self.tops[list(Top).index(rules.top)].setChecked(True)
        self.turns.setChecked(rules.turns)
        self.floor.setChecked(rules.floor)
        self.exact_finish.setChecked(rules.exact_finish)
        self._follow(rules)

    def _choose(self, rules: Rules) -> None:
        self.show_rules(rules)
        self.changed.emit()

    def _follow(self, rules: Rules) -> None:
        self._die_menu.setTitle(f"Die: d{rules.sides}")
        self.turns.setEnabled(rules.top is Top.SUBTRACT)
        self.floor.setEnabled(rules.can_lose)
        values = (
            rules.target,
            f"d{rules.sides}",
            rules.top.value,
            rules.turns,
            rules.floor,
            rules.exact_finish,
        )
        for key, value in zip(
            ("target", "die", "top", "turns", "floor", "exact-finish"), values, strict=True
        ):
            self._settings.put(f"race/{key}", value)

    def _on_change(self) -> None:
        with suppress(InputError):
            self._follow(self.rules())
            self.changed.emit()

"""One random thing that a person could do in the window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSpinBox,
    QToolButton,
    QWidget,
)

from dicegui.ui.charts.chart import Chart
from dicegui.ui.theme import THEMES, ZOOMS
from dicegui.ui.widgets.dice_tray import DiceTray
from tests.ui.driving import click, fill

NUMBERS = [
    "",
    "1",
    "3",
    "6",
    "20",
    "100",
    "5000",
    "1e12",
    "1.000",
    "-4",
    "2 million",
    "<b>x",
    "=1+1",
    "7.5",
    "12%",
]
STEPS = [
    "",
    "score = 1",
    "score = score + d6",
    "r = 3d6!",
    "score > 9",
    "turns = 4",
    "score",
    "turns",
]
DICE = [
    *("", "2d6", "4d6kh3", "d20+5", "3d6!", "200d6", "4dF", "d6*d6", "d1", "5d10cs>=8", "2d6x"),
    *("d6r1-d4", "4 dice", "d{1,2,2}", "d20+5 >= 15", "a = d6; a given a > 2", "d100"),
]
LOGS = ["1 2 3 1", "a,b\n1,2\n2,2\n1,1", "9 9 9 9 9 9", "1\n99\n2", "?", "die,roll\nd4,2\nd8,7"]
KEYS = [
    Qt.Key_Space,
    Qt.Key_Return,
    Qt.Key_Escape,
    Qt.Key_Left,
    Qt.Key_Right,
    Qt.Key_Delete,
    Qt.Key_Down,
    Qt.Key_Tab,
]
NOTATION_FIELDS = ("Other dice", "Notation", "Compare with", "Dice")


def usable(parent, kind):
    return [each for each in parent.findChildren(kind) if each.isVisible() and each.isEnabled()]


def any_point(widget, rng):
    return QPoint(rng.randrange(widget.width() + 1), rng.randrange(widget.height() + 1))


def pick_from(actions, rng):
    actions = [a for a in actions if a.isEnabled() and not a.isSeparator() and a.text() != "&Quit"]
    if actions:
        chosen = rng.choice(actions)
        if menu := next((m for m in QApplication.allWidgets() if is_menu_of(m, chosen)), None):
            open_menu(menu, rng)
        else:
            chosen.trigger()


def is_menu_of(widget, action):
    return isinstance(widget, QMenu) and widget.menuAction() is action


def open_menu(menu, rng):
    """Without showing it, which would block."""
    menu.aboutToShow.emit()
    pick_from(menu.actions(), rng)


def press_a_button(window, place, rng):
    if buttons := usable(place, QAbstractButton):
        chosen = rng.choice(buttons)
        if not (isinstance(chosen, QToolButton) and chosen.menu()):
            click(chosen)
        elif rng.random() < 0.3:
            chosen.clicked.emit()
        else:
            open_menu(chosen.menu(), rng)


def type_text(window, place, rng):
    if editors := [each for each in usable(place, QPlainTextEdit) if not each.isReadOnly()]:
        editors[0].setPlainText(rng.choice(LOGS))
    elif fields := usable(place, QLineEdit):
        field = rng.choice(fields)
        text = rng.choice(DICE if field.accessibleName() in NOTATION_FIELDS else NUMBERS)
        if field.accessibleName() in ("Start", "Each turn", "Stop when", "Record"):
            text = rng.choice([text, *STEPS])
        blank = field.accessibleName() == "Seed" and rng.random() < 0.7
        fill(field, "" if blank else text, rng.random() < 0.7)


def choose(window, place, rng):
    if boxes := [box for box in usable(place, QComboBox) if box.count()]:
        box = rng.choice(boxes)
        box.setCurrentIndex(rng.randrange(box.count()))
        box.activated.emit(box.currentIndex())
    for spinner in usable(place, QSpinBox):
        spinner.stepBy(rng.choice([-1, 0, 1]))


def use_the_menu_bar(window, place, rng):
    if not isinstance(place, QDialog):
        open_menu(rng.choice(window.menuBar().findChildren(QMenu)), rng)


def use_a_context_menu(window, place, rng):
    policy = Qt.ContextMenuPolicy.ActionsContextMenu
    if owners := [each for each in usable(place, QWidget) if each.contextMenuPolicy() == policy]:
        pick_from(rng.choice(owners).actions(), rng)


def point_at_data(window, place, rng):
    views = [each.viewport() for each in usable(place, QAbstractItemView)]
    views += [each.viewport() for each in usable(place, QHeaderView)]
    if targets := [*usable(place, Chart), *usable(place, DiceTray), *views]:
        target = rng.choice(targets)
        point = any_point(target, rng)
        QTest.mouseMove(target, point)
        if use := rng.choice([None, QTest.mouseClick, QTest.mouseClick, QTest.mouseDClick]):
            use(target, Qt.MouseButton.LeftButton, pos=point)


def press_a_key(window, place, rng):
    if popup := QApplication.activePopupWidget():
        popup.close()
    QTest.keyClick(place.window().focusWidget() or place, rng.choice(KEYS))


def change_tab(window, place, rng):
    if not isinstance(place, QDialog):
        window.tabs.setCurrentIndex(rng.randrange(window.tabs.count()))


def present(window, place, rng):
    if not isinstance(place, QDialog):
        window.toggle_presenting()


def change_look(window, place, rng):
    rng.choice(
        [
            lambda: setattr(window.look, "theme", rng.choice(THEMES)),
            lambda: setattr(window.look, "zoom", rng.choice(ZOOMS)),
            lambda: window.resize(rng.randrange(500, 1500), rng.randrange(400, 1000)),
        ]
    )()


def wait(window, place, rng):
    pass


HABITS = {
    press_a_button: 38,
    type_text: 20,
    choose: 5,
    use_the_menu_bar: 8,
    use_a_context_menu: 2,
    point_at_data: 9,
    press_a_key: 6,
    change_tab: 7,
    present: 0.5,
    change_look: 2,
    wait: 4,
}


def act(window, rng):
    place = next(iter(usable(window, QDialog)[-1:]), window.presenter or window.tab)
    (habit,) = rng.choices(list(HABITS), list(HABITS.values()))
    if place is window.presenter and rng.random() < 0.6:
        habit = rng.choice([press_a_key] * 4 + [present])
    habit(window, place, rng)

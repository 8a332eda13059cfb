"""Who plays: the menu, and the dialog for names."""

from functools import partial

from PySide6.QtWidgets import QToolButton, QWidget

from dicegui.errors import InputError
from dicegui.features.play.match import MOST_PLAYERS, YOU
from dicegui.features.play.playing import Playing
from dicegui.ui.settings import tick_box
from dicegui.ui.widgets.controls import label, menu_button
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import row


def players_button(parent: QWidget, playing: Playing) -> QToolButton:
    """Each choice starts a new game."""
    made = menu_button("Players", "Choose who plays", [])
    chances = tick_box(parent, playing, Playing.shows_chances)

    def fill() -> None:
        menu, rules, match = made.menu(), playing.rules, playing.match
        menu.clear()
        if rules and match:
            for text, players in rules.LINE_UPS.items():
                item = menu.addAction(text, partial(playing.new_game, players))
                item.setCheckable(True)
                item.setChecked(players == match.players)
            menu.addAction("Name the players…", partial(ask_for_names, parent, playing))
            if match.HAS_CHANCES:
                menu.addSeparator()
                menu.addAction(chances)

    made.menu().aboutToShow.connect(fill)
    return made


def ask_for_names(parent: QWidget, playing: Playing) -> None:
    """Stays open until the names can be used."""
    dialog, message = (
        Dialog(parent, "Players"),
        Message("Leave the seats that you do not need empty."),
    )
    now = (
        [p.name for p in playing.match.players if not p.computer and p != YOU]
        if playing.match
        else []
    )
    fields = [
        Field(f"Player {seat}", str, message, name)
        for seat, name in enumerate([*now, *[""] * MOST_PLAYERS][:MOST_PLAYERS], 1)
    ]

    def start() -> None:
        try:
            players = playing.named_players([field.text() for field in fields])
        except InputError as error:
            message.say(str(error), "error")
        else:
            dialog.accept()
            playing.new_game(players)

    dialog.body.addWidget(label("Who is playing?", "heading"))
    for field in fields:
        dialog.body.addLayout(row(label(field.accessibleName()), (field, 1)))
    dialog.body.addWidget(message)
    dialog.add_buttons("Start", start)
    dialog.open_sized(50)
    fields[0].setFocus()

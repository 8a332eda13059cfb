import pytest

from dicegui.errors import InputError
from dicegui.features.roll.game_night import GameNight
from dicegui.store.history import History


@pytest.fixture
def night():
    night = GameNight(History())
    night.save("d20+5", "Attack")
    night.save("d20+5", "Stealth")
    return night


def test_a_name_is_free_unless_other_saved_dice_have_it(night):
    attack = night.shortcuts()[0].saved
    assert night.parse_name(" Fire  ball ") == "Fire ball"
    assert night.parse_name("ATTACK", renaming=attack) == "ATTACK"
    for text in ("attack", " "):
        with pytest.raises(InputError):
            night.parse_name(text)
    night.rename(attack, "Sword")
    assert [each.title for each in night.shortcuts()] == ["Sword", "Stealth"]


def test_dice_with_two_names_go_by_the_one_that_was_pressed(night):
    for shortcut in night.shortcuts():
        night.choose(shortcut)
        assert night.title("d20+5") == shortcut.title

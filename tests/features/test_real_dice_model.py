import pytest

from dicegui.dice.real import real_dice
from dicegui.features.real.model import Addition, RealDiceModel
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.records import relabelled
from tests.helpers import opened, rolls_of


@pytest.fixture
def two(folder):
    """Two programs on one die, and a call that lets each see the other's edits."""
    with opened(folder) as first, opened(folder) as second:

        def settle():
            for file in (first, second, first):
                file.sync()

        models = RealDiceModel(first.history), RealDiceModel(second.history)
        models[0].create("Red", real_dice("d6"))
        settle()
        models[1].chosen_id = models[0].chosen_id
        yield *models, settle


def test_an_entry_that_two_windows_both_take_back_is_removed_once(two):
    here, there, settle = two
    here.enter(4), here.enter(4)
    settle()
    there.remove_entry(there.entries()[0])
    settle()
    here.undo_stack.undo()
    settle()
    assert rolls_of(here) == rolls_of(there) == Tally([4], [1])


def test_a_correction_and_a_new_entry_made_at_once_both_stay(two):
    here, there, settle = two
    here.enter(1)
    settle()
    here.enter(2)
    there.remove_entry(there.entries()[0])
    settle()
    assert rolls_of(here) == rolls_of(there) == Tally([2], [1])


def test_undoing_a_deletion_twice_or_after_a_recovery_never_doubles_a_die(two, folder):
    here, there, settle = two
    here.add([Addition(here.die, "", real_dice("d6"), Tally(range(1, 7), [50] * 6), "Tally")])
    settle()
    for model in (here, there):
        model.delete(model.die)
    settle()
    (folder / "history.sqlite").write_bytes(b"junk" * 99)
    for model in (here, there):
        model.undo_stack.undo()
        settle()
    assert rolls_of(here).total == rolls_of(there).total == 300


def test_entries_stay_on_a_die_that_another_window_deleted(two):
    here, there, settle = two
    red = here.die
    there.create("Amber", real_dice("d6"))
    there.delete(red)
    settle()
    here.enter(5)
    settle()
    assert [(die.name, there.history.total("real", die.id).total) for die in there.dice] == [
        ("Amber", 0),
        ("Red", 1),
    ]


def test_undoing_a_new_die_keeps_another_windows_rolls(two):
    here, there, settle = two
    assert there.die.name == "Red"
    there.enter(3)
    settle()
    here.undo_stack.undo()
    assert [die.name for die in here.dice] == ["Red"]


def test_one_sitting_is_one_session_and_a_change_can_be_undone_and_redone(two):
    model = two[0]
    model.enter(1), model.enter(2)
    model.change_entry(model.entries()[1], 6)
    assert len(model.sessions(model.die).kept()) == 1
    for step, rolls in ((model.undo_stack.undo, [2, 1]), (model.undo_stack.redo, [6, 2])):
        step()
        assert [entry.outcome for entry in model.entries()] == rolls


def test_imported_dice_with_one_name_are_numbered(two):
    model = two[0]
    model.add([Addition(None, "Red", real_dice("d6"), Tally([1], [1]), "Log")] * 2)
    assert [die.name for die in model.dice] == ["Red", "Red 2", "Red 3"]


@pytest.mark.parametrize("sessions_too", [True, False], ids=["format 3", "format 2"])
def test_our_rolls_start_afresh_once_their_die_is_deleted(sessions_too):
    history = History()
    first = RealDiceModel(history)
    first.choose_class_dice(real_dice("2d6"))
    for _ in range(40):
        first.enter(12)
    first.delete(first.die) if sessions_too else history.put(relabelled(first.die, state=1))
    later = RealDiceModel(history)
    later.choose_class_dice(real_dice("2d6"))
    assert later.entries() == []
    later.enter(7)
    assert dict(later.judged(later.die).rolls.items()) == {7: 1}

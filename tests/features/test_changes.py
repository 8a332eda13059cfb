from dicegui.features.changes import Changes
from dicegui.features.model import Model
from dicegui.settings import Setting, Settings


def test_changes_inside_each_other_are_announced_once_at_the_end():
    changes, heard = Changes(), []
    changes.listen(lambda: heard.append("drawn"))
    with changes:
        changes.announce()
        heard.append("changed")
    assert heard == ["changed", "drawn"]


def test_a_listener_that_changes_the_model_spares_later_ones_the_state_between():
    class Counting(Model):
        number = Setting("number", 0, int)

    model, seen = Counting(Settings({"number": "garbled"})), []
    model.changes.listen(lambda: model.change(Counting.number, min(model.number, 5)))
    model.changes.listen(lambda: seen.append(model.number))
    model.number = 0
    model.number = 9
    assert (seen, model.settings.changes()) == ([5], {"number": "5"})

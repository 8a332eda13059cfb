import math
from collections import Counter

import pytest

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.parsing import parse
from dicegui.dice.real import real_dice
from dicegui.errors import InputError
from dicegui.features.real.model import RealDiceModel
from dicegui.features.roll.comparison import Beside, Comparison, View
from dicegui.features.roll.model import RollModel
from dicegui.reports.sessions import sessions_table
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from tests.helpers import session_of

TWO = parse("2d6")


@pytest.fixture
def model():
    history = History()
    history.loaded = True
    return RollModel(history, TWO)


def auto_roll(model, rolls):
    for batch in model.auto_roll(rolls):
        model.add([batch])


def sizes(model):
    return [session.rolls for session in model.session_list().kept()]


def shown(comparison):
    results = comparison.results(exact_odds(TWO))
    table = results.table
    columns = {
        c.title.replace("\n", " "): list(map(c.text, range(table.rows))) for c in table.shown
    }
    return results, columns


def layer(figure, label):
    return next(each for each in figure.layers if each.label == label)


def test_new_session_starts_afresh_for_all_dice_and_can_be_undone(model):
    auto_roll(model, 30)
    model.dice = parse("d20")
    auto_roll(model, 5)
    model.new_session("Period 2")
    assert not model.session.tally
    model.dice = TWO
    model.roll_once()
    assert [(s.name, s.rolls) for s in model.session_list().all()] == [("", 30), ("Period 2", 1)]
    model.undo_stack.undo()
    model.roll_once()
    assert (model.session.tally.total, sizes(model)) == (31, [31, 1])


def test_undo_takes_back_a_whole_auto_roll_and_leaves_the_clicks(model):
    model.roll_once()
    auto_roll(model, 10**6)
    model.roll_once()
    before, clicks = model.session.tally, [model.session.runs[n].last_total for n in (0, 2)]
    model.undo_stack.undo()
    assert dict(model.session_list().total().items()) == Counter(clicks)
    assert model.session.last_total == clicks[-1]
    assert model.session.running_mean.means == [clicks[0], sum(clicks) / 2]
    model.undo_stack.redo()
    assert model.session_list().total() == before


def test_rolls_after_removing_the_open_session_start_another(model):
    auto_roll(model, 30)
    model.session_list().remove(model.session_list().all())
    assert not model.session.tally
    model.roll_once()
    assert (sizes(model), len(model.session_list().removed())) == ([1], 1)


def test_a_replay_repeats_with_differing_clicks_and_is_not_saved(model):
    model.roll_once()
    replays = []
    for start in (lambda: model.set_seed(42), model.new_session):
        start()
        for _ in range(12):
            model.roll_once()
        replays.append(model.session.tally)
    assert replays[0] == replays[1]
    assert len(replays[0]) > 3
    model.set_seed(None)
    assert (model.session.tally.total, sizes(model)) == (1, [1])


def test_rolls_that_would_overflow_the_counts_are_refused(model):
    model.history.put(session_of({7: 9 * 10**18 - 5}))
    model.session_list().remove(model.session_list().all())
    auto_roll(model, 5)
    for roll in (model.roll_once, lambda: model.auto_roll(1)):
        with pytest.raises(InputError, match="cannot hold"):
            roll()
    assert Tally([1, 2], [2**62, 2**62]).total == 2**63


def test_both_compares_with_earlier_sessions_all_history_or_one(model):
    first, second = session_of({2: 10, 7: 30}, name="Period 1"), session_of({7: 60})
    model.history.put(first, second)
    comparison = Comparison(model)
    comparison.view, comparison.differences = View.BOTH, True
    model.roll_once()
    results, columns = shown(comparison)
    assert [columns[name][0] for name in ("Earlier count", "Earlier actual", "Earlier diff.")] == [
        "10",
        "10.00%",
        "+7.22",
    ]
    assert list(layer(results.bars, "Earlier").y) == [0.1, 0, 0, 0, 0, 0.9, 0, 0, 0, 0, 0]
    assert "Earlier sessions: 100 rolls · mean 6.50" in results.summary
    assert "differ only by chance" in results.summary
    comparison.beside = Beside.HISTORY
    assert sum(map(int, shown(comparison)[1]["History count"])) == 101
    comparison.beside, comparison.viewed_id = first.id, second.id
    results, columns = shown(comparison)
    assert columns["Period 1 actual"][5] == "75.00%"
    comparison.beside = Beside.EARLIER
    assert sum(map(int, shown(comparison)[1]["Earlier count"])) == 40


def test_history_charts_each_sessions_mean_inside_its_range(model):
    model.history.put(session_of({6: 50, 9: 50}), session_of({7: 10_000}), session_of({12: 1}))
    comparison = Comparison(model)
    comparison.view = View.HISTORY
    means = shown(comparison)[0].means
    assert list(layer(means, "Sessions").y) == [7.5, 7, 12]
    reach = 1.959964 * math.sqrt(35 / 6)
    ends = [end for n in (100, 10_000, 1) for end in (7 - reach / n**0.5, 7 + reach / n**0.5)]
    assert list(layer(means, "95% range").y[:6]) == pytest.approx(ends)
    table = sessions_table("", model.session_list().all())
    assert [column.text(0) for column in table.shown[-2:]] == ["100", "7.50"]


def both(model, beside):
    model.history.loaded = True
    comparison = Comparison(model)
    comparison.view, comparison.beside = View.BOTH, beside
    return comparison.results(exact_odds(model.dice)).summary.splitlines()[-1]


def test_the_computers_rolls_are_never_called_unusual():
    model = RollModel(History(), parse("2d6"))
    model.history.put(session_of({2: 10, 7: 30}), shown := session_of({7: 1, 12: 7}))
    comparison = Comparison(model)
    comparison.view, comparison.viewed_id = View.BOTH, shown.id
    model.history.loaded = True
    assert comparison.results(exact_odds(model.dice)).summary.splitlines()[-1] == (
        "The computer rolled both, so they differ only by chance. "
        "The widest gap is at 12: 87.50% against 0.00%."
    )


def test_real_rolls_get_the_verdict_of_test_a_die():
    model = RollModel(History(), parse("2d6"))
    bag = RealDiceModel(model.history)
    bag.choose_class_dice(real_dice("2d6"))
    for outcome in [2, 12] * 7:
        bag.enter(outcome)
    assert both(model, Beside.OURS) == "Our rolls: Biased."

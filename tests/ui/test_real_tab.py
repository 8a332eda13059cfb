import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from tests.helpers import command_json, stored
from tests.ui.driving import cells, click, dialog, fill, keys, numbers, press, read_csv, tab


def new_die(window, name, sides):
    real = tab(window, 4)
    press(real, "New die")
    asked = dialog(window)
    fill(asked.name, name)
    fill(asked.dice, str(sides), enter=True)
    window.activateWindow()
    QApplication.processEvents()
    return real


def counts(real):
    return numbers(cells(real.table)["Count"])


def typed(real):
    return tuple(entry.outcome for entry in reversed(real.model.entries()))


def enter(real, *texts):
    for text in texts:
        fill(real.controls.entry.field, text, enter=True)


def add(qtbot, asked):
    qtbot.waitUntil(asked.add_button.isEnabled)
    click(asked.add_button)


def test_entries_are_saved_undone_and_resumed(open_window, qtbot, folder):
    window = open_window()
    real = new_die(window, "Green", 10)
    enter(real, "3", "0", "11", "7")
    click(real.controls.entry.faces[2])
    assert counts(real) == [0, 0, 2, 0, 0, 0, 1, 0, 0, 1]
    keys("Ctrl+Z")
    window.close()
    real = open_window().tab
    qtbot.waitUntil(lambda: cells(real.table).get("Rolls") == ["3"])
    real.open_die(real.model.dice[0].id)
    assert typed(real) == (3, 10, 7)
    real.take_focus()
    keys("Tab", "Right", "Del")
    assert (typed(real), sum(counts(real))) == ((3, 7), 2)
    keys("Ctrl+Z", "Ctrl+Z")
    assert (typed(real), real.controls.entry.field.text()) == ((3, 10, 7), "")
    assert stored(folder, "d10") == {}


def test_a_wrong_face_is_named_beside_the_field(window):
    real = new_die(window, "Red", 6)
    enter(real, "7")
    assert "“7” is not a face of a d6" in real.controls.entry.message.text()
    assert sum(counts(real)) == 0


def test_rename_and_delete_can_be_undone(window):
    real = new_die(window, "Red", 6)
    enter(real, "4")
    real.controls.rename()
    fill(dialog(window).findChild(QLineEdit), "Blue", enter=True)
    assert real.title.text() == "Blue · d6"
    real.controls.delete()
    press(dialog(window), "Delete die")
    assert real.model.dice == []
    real.undo()
    press(real, "Undo")
    assert (real.model.die.name, counts(real)) == ("Red", [0, 0, 0, 1, 0, 0])


@pytest.mark.parametrize(
    ("tally", "verdict"),
    [
        ("3407 3631 3176 2916 3448 3422", "Biased"),
        ("23, 12, 18, 23, 6, 18", "Suspicious, keep rolling"),
        ("1\t16\n2\t17\n3\t15\n4\t18\n5\t17\n6\t17", "No evidence of bias"),
    ],
)
def test_a_class_tally_gets_its_verdict(window, qtbot, tally, verdict):
    real = new_die(window, "Red", 6)
    press(real, "Add tally")
    dialog(window).paste(tally)
    add(qtbot, dialog(window))
    assert real.evidence.headline.text() == verdict
    assert "df = 5" in real.evidence.figures.text()


def test_a_pasted_log_is_previewed_then_added_as_one_step(window, qtbot):
    real = new_die(window, "Red", 6)
    QApplication.clipboard().setText("1\n2\n7\n2\n")
    real.take_focus()
    keys("Ctrl+V")
    asked = dialog(window)
    qtbot.waitUntil(lambda: "Line 3: “7”" in asked.problems.toPlainText())
    assert (sum(counts(real)), asked.add_button.text()) == (0, "Add 3 rolls, skip 1 cell")
    add(qtbot, asked)
    assert sum(counts(real)) == 3
    press(real, "Undo")
    assert sum(counts(real)) == 0


def drop(real, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    real.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    return dialog(real.window())


def test_the_users_choice_of_role_wins(window, qtbot, tmp_path):
    real = new_die(window, "Red", 6)
    (log := tmp_path / "log.csv").write_text("blue;red\n1;6\n1;6\n2;5\n")
    asked = drop(real, log)
    qtbot.waitUntil(lambda: len(asked.destinations.targets) == 2)
    assert [box.currentText() for box in asked.destinations.targets] == ["New die", "Red"]
    asked.grid.roles[0].activated.emit(4)
    add(qtbot, asked)
    assert (counts(real), len(real.model.dice)) == ([0, 0, 0, 0, 1, 2], 1)


def test_one_import_fills_the_bag_which_sorts_and_exports(window, qtbot, tmp_path, saved):
    rows = [f"Red d6,{face}" for face, n in enumerate([23, 12, 18, 23, 6, 18], 1) for _ in range(n)]
    rows += [f"Blue d4,{1 + n % 4}" for n in range(40)]
    (log := tmp_path / "bag.csv").write_text("die,roll\n" + "\n".join(rows))
    real = tab(window, 4)
    add(qtbot, drop(real, log))
    bag = cells(real.table)
    assert [bag[name] for name in ("Die", "Rolls", "χ²", "p")] == [
        ["Blue d4", "Red d6"],
        ["40", "100"],
        ["0.00", "13.16"],
        ["1.000", "0.022"],
    ]
    assert "The more dice you test" in real.bag.note.text()
    real.table.horizontalHeader().setSortIndicator(8, Qt.AscendingOrder)
    real.table.save()
    qtbot.waitUntil(lambda: bool(list(saved.glob("*.csv"))))
    assert read_csv(qtbot, next(saved.glob("*.csv")))[0]["Verdict"] == "Suspicious, keep rolling"
    real.undo()
    assert real.model.dice == []


def test_the_same_or_a_grown_log_offers_only_the_new_rolls(open_window, qtbot):
    window = open_window()
    real, first = new_die(window, "Red", 6), "4 1 6 2 2 5 3 3 1 6"
    real.controls.import_log(first)
    add(qtbot, dialog(window))
    window.close()
    real = open_window().tab
    qtbot.waitUntil(lambda: bool(real.model.dice))
    real.open_die(real.model.dice[0].id)
    real.controls.import_log(first.replace(" ", "\n"))
    asked = dialog(real.window())
    qtbot.waitUntil(asked.only_new.isVisible)
    assert not asked.add_button.isEnabled()
    asked.editor.setPlainText(first + " 6 6")
    add(qtbot, asked)
    assert counts(real) == [2, 2, 2, 1, 1, 4]
    press(real, "Sessions")
    assert cells(dialog(real.window()).table)["Rolls"] == ["2", "10"]
    press(dialog(real.window()), "Remove")
    assert sum(counts(real)) == 10


def test_totals_given_as_a_d12_get_the_question(window, qtbot):
    real = new_die(window, "Pair", 12)
    real.controls.add_tally()
    dialog(window).paste("0 12 17 33 38 52 57 49 43 28 22 9")
    add(qtbot, dialog(window))
    assert real.evidence.headline.text() == "Is it 2d6?"
    press(real, "Test them as 2d6")
    assert "χ² = 2.16, df = 10" in real.evidence.figures.text()
    real.undo()
    press(real, "They are from d12")
    assert real.evidence.headline.text() == "Biased"


def test_fudge_dice_are_typed_as_signs_and_any_entry_can_be_changed(window):
    real = new_die(window, "Fate", "dF")
    enter(real, "+", "- 0 " * 80)
    assert real.evidence.headline.text() == "Biased"
    recent = real.controls.entry.recent
    recent.setCurrentIndex(recent.model().index(160))
    press(real, "Change")
    fill(dialog(window).findChild(QLineEdit), "0", enter=True)
    assert counts(real) == [80, 81, 0]


def test_our_rolls_stand_beside_the_computers_and_stay_out_of_history(window, qtbot, folder):
    click(window.tab.tray)
    press(window, "Enter our rolls")
    asked = dialog(window)
    fill(asked.controls.entry.field, "7 7 12", enter=True)
    assert asked.isVisible()
    press(asked, "Add tally")
    dialog(asked).paste("1 2 3 4 5 6 5 4 3 2 1")
    add(qtbot, dialog(asked))
    press(asked, "Done")
    assert numbers(cells(window.tab.table)["Ours count"]) == [1, 2, 3, 4, 5, 8, 5, 4, 3, 2, 2]
    window.close()
    assert sum(stored(folder, "2d6").values()) == 1
    assert command_json("history")["real_dice"][0]["rolls"] == 39


@pytest.mark.parametrize("name", ["=1+1", "<b>x", "'); DROP TABLE counts; --", "3", "# a, b"])
def test_a_name_stays_text_and_the_export_reads_back(window, qtbot, saved, name):
    real = new_die(window, name, 20)
    enter(real, "20", "20", "1", "7")
    assert window.link.autosave.flush(5)
    real.controls.delete()
    titled = [each for each in dialog(window).findChildren(QLabel) if name in each.text()]
    assert {each.textFormat() for each in titled} == {Qt.TextFormat.PlainText}
    press(dialog(window), "Cancel")
    real.table.save()
    qtbot.waitUntil(lambda: bool(list(saved.glob("*.csv"))))
    (path,) = saved.glob("*.csv")
    assert read_csv(qtbot, path)[0]["Die"] == ("'=1+1" if name == "=1+1" else name)
    assert list(command_json("check", str(path), "--sides", "20")["counts"].values()) == counts(
        real
    )

    real.table.copy_all()
    qtbot.waitUntil(lambda: QApplication.clipboard().text().startswith("Face\t"))
    real.controls.import_log(QApplication.clipboard().text())
    QApplication.clipboard().clear()
    add(qtbot, dialog(window))
    assert (counts(real)[19], sum(counts(real))) == (4, 8)


def test_the_mystery_die_keeps_its_secret_and_enters_no_history(window, folder):
    real = tab(window, 4)
    press(real, "Mystery die")
    click(real.mystery.tray)
    press(real, "Roll 50")
    assert (real.evidence.headline.text(), sum(counts(real))) == ("Fair or loaded?", 51)
    assert "True chance" not in [layer.label for layer in real.evidence.chart.figure.layers]
    press(real, "It's loaded")
    assert real.evidence.headline.text().startswith(
        "Right" if real.mystery.model.die.loaded_face else "Wrong"
    )
    press(real, "Roll 500")
    assert (sum(counts(real)), "after 51 rolls" in real.evidence.reason.text()) == (551, True)
    assert real.evidence.chart.figure.layers[-1].label == "True chance"
    window.close()
    assert (stored(folder, "d6"), real.model.dice) == ({}, [])


def test_undo_among_our_rolls_never_takes_back_an_auto_roll(window, qtbot):
    roll = window.tabs.at(0)
    window.tabs.setCurrentIndex(0)
    fill(roll.count, "50", enter=True)
    qtbot.waitUntil(lambda: not roll.runs.running)
    press(window, "Enter our rolls")
    asked = dialog(window)
    fill(asked.controls.entry.field, "7", enter=True)
    for _ in range(4):
        asked.controls.undo_button.click()
    assert (roll.model.session.tally.total, asked.summary.text()[:7]) == (50, "0 rolls")


def test_three_groups_fill_in_a_grid_and_their_share_settles_on_roll(window, qtbot):
    roll = window.tab
    roll.picker.presets.select("One")
    roll.new_session("7B")
    press(window, "Enter our rolls")
    press(ours := dialog(window), "Add tally")
    asked = dialog(ours)
    asked.activateWindow()
    for key in "3\t2\t\t4\r1\t10\tBlue\t5":
        QApplication.processEvents()
        QTest.keyClicks(asked.grid.focusWidget(), key)
    assert [asked.grid.item(3, n).text() for n in (0, 1, 6, 7)] == ["Class total", "8", "10", "25"]
    QApplication.clipboard().setText("Red 1 1 1 1 1 0")
    asked.grid.setCurrentCell(2, 1)
    QTest.keySequence(asked.grid.focusWidget(), QKeySequence("Ctrl+V"))
    assert asked.add_button.text() == "Add 30 rolls"
    add(qtbot, asked)
    names = [each.name for each in ours.model.sessions(ours.model.die).kept()]
    assert names == [f"Our rolls, 7B · {group}" for group in ("Group 1", "Blue", "Red")]
    fill(ours.controls.entry.field, "6", enter=True)
    press(ours, "Done")
    table = cells(roll.table)
    assert list(table)[:3] == ["Total", "Count", "Actual"]
    assert numbers(table["Count"]) == [9, 3, 1, 5, 2, 11]
    share = roll.results.mean.figure
    assert (share.title, list(share.layers[0].y)) == (
        "Share of 6",
        [10 / 20, 10 / 25, 10 / 30, 11 / 31],
    )


def test_a_refused_direction_leaves_the_log_as_it_was(window, qtbot):
    real = new_die(window, "Red", 6)
    real.controls.import_log("4\n1\n6\n2\n2\n5\n3\n" * 300)
    qtbot.waitUntil((asked := dialog(window)).add_button.isEnabled)
    asked.direction.select("Across")
    qtbot.waitUntil(asked.add_button.isEnabled)
    assert asked.message.text().startswith("A log of over 1,000 rows cannot run across.")
    assert (asked.direction.current, asked.add_button.text()) == ("Down", "Add 2,100 rolls")


def test_numbers_that_nothing_explains_are_a_question_until_their_role_is_chosen(window, qtbot):
    real = new_die(window, "Red", 6)
    real.controls.import_log("roll,wait\n4,812\n1,640\n6,733\n2,95\n4,70\n")
    qtbot.waitUntil((asked := dialog(window)).confirm_button.isVisible)
    assert asked.message.text().startswith("The numbers in “wait”, such as “812” in line 2,")
    assert not asked.add_button.isEnabled()
    asked.grid.roles[1].activated.emit(4)
    add(qtbot, asked)
    assert counts(real) == [1, 1, 0, 2, 0, 1]

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from tests.helpers import command_json, stored
from tests.ui.driving import cells, click, dialog, fill, keys, numbers, press, read_csv, tab


def new_die(window, name, sides):
    real = tab(window, 3)
    press(real, "New die")
    asked = dialog(window)
    fill(asked.name, name)
    fill(asked.sides, str(sides), enter=True)
    window.activateWindow()
    QApplication.processEvents()
    return real


def counts(real):
    return numbers(cells(real.table)["Count"])


def typed(real):
    return tuple(entry.outcome for entry in reversed(real.model.latest_entries()))


def enter(real, *texts):
    for text in texts:
        fill(real.recorder.entry.field, text, enter=True)


def add(qtbot, asked):
    qtbot.waitUntil(asked.add_button.isEnabled)
    click(asked.add_button)


def test_entries_are_saved_undone_and_resumed(open_window, qtbot, folder):
    window = open_window()
    real = new_die(window, "Green", 10)
    enter(real, "3", "0", "11", "7")
    click(real.recorder.entry.faces[2])
    assert counts(real) == [0, 0, 2, 0, 0, 0, 1, 0, 0, 1]
    keys("Ctrl+Z")
    window.close()
    real = open_window().tab
    qtbot.waitUntil(lambda: real.model.die is not None)
    assert typed(real) == (3, 10, 7)
    real.take_focus()
    keys("Tab", "Right", "Del")
    assert (typed(real), sum(counts(real))) == ((3, 7), 2)
    keys("Ctrl+Z", "Ctrl+Z")
    assert (typed(real), real.recorder.entry.field.text()) == ((3, 10, 7), "")
    assert stored(folder, "d10") == {}


def test_a_wrong_face_is_named_beside_the_field(window):
    real = new_die(window, "Red", 6)
    enter(real, "7")
    assert "“7” is not a face of a d6" in real.recorder.entry.message.text()
    assert sum(counts(real)) == 0


def test_rename_and_delete_can_be_undone(window):
    real = new_die(window, "Red", 6)
    enter(real, "4")
    press(real, "Rename")
    fill(dialog(window).findChild(QLineEdit), "Blue", enter=True)
    assert real.recorder.picker.currentText() == "Blue · d6"
    press(real, "Delete")
    press(dialog(window), "Delete die")
    assert real.model.dice == []
    press(real, "Undo")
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
    dialog(window).editor.setPlainText(tally)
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
    assert (sum(counts(real)), numbers(cells(asked.preview)["Count"])[:2]) == (0, [1, 2])
    add(qtbot, asked)
    assert sum(counts(real)) == 3
    press(real, "Undo")
    assert sum(counts(real)) == 0


def test_a_dropped_file_asks_which_column(window, qtbot, tmp_path):
    real, data = new_die(window, "Red", 6), QMimeData()
    (log := tmp_path / "log.csv").write_text("blue;red\n1;6\n1;6\n2;5\n")
    data.setUrls([QUrl.fromLocalFile(log)])
    real.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    asked = dialog(window)
    qtbot.waitUntil(asked.columns.isVisible)
    assert not asked.add_button.isEnabled()
    asked.columns.setCurrentText("red")
    asked.columns.activated.emit(1)
    add(qtbot, asked)
    assert counts(real) == [0, 0, 0, 0, 1, 2]


@pytest.mark.parametrize("name", ["=1+1", "<b>x", "'); DROP TABLE counts; --", "3", "# a, b"])
def test_a_name_stays_text_and_the_export_reads_back(window, qtbot, saved, name):
    real = new_die(window, name, 20)
    enter(real, "20", "20", "1", "7")
    assert window.link.autosave.flush(5)
    press(real, "Delete")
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
    real.recorder.import_log(QApplication.clipboard().text())
    QApplication.clipboard().clear()
    add(qtbot, dialog(window))
    assert (counts(real)[19], sum(counts(real))) == (4, 8)


def test_the_mystery_die_keeps_its_secret_and_enters_no_history(window, folder):
    real = tab(window, 3)
    press(real, "Mystery die")
    click(real.mystery.tray)
    press(real, "Roll 50")
    assert (real.evidence.headline.text(), sum(counts(real))) == ("Fair or loaded?", 51)
    assert "True chance" not in [layer.label for layer in real.evidence.chart.figure.layers]
    press(real, "It's loaded")
    assert real.evidence.headline.text().startswith(
        "Right" if real.mystery.model.die.loaded_face else "Wrong"
    )
    assert real.evidence.chart.figure.layers[-1].label == "True chance"
    window.close()
    assert (stored(folder, "d6"), real.model.dice) == ({}, [])

import re
from datetime import date

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QFileDialog

from dicegui.features.play.match import YOU
from dicegui.ui.charts.chart import Chart
from tests.helpers import command_json
from tests.ui.driving import click, dialog, press, tab


@pytest.fixture
def german():
    QLocale.setDefault(QLocale("de_DE"))
    yield
    QLocale.setDefault(QLocale.system())


def test_a_decimal_comma_reaches_the_csv_and_the_clipboard_and_reads_back(
    window, qtbot, saved, german
):
    window.tab.auto_roll()
    window.tab.table.save()
    window.tab.table.copy_all()
    assert window.close()
    (path,) = saved.iterdir()
    assert ";16,6666666667;" in path.read_text("utf-8-sig")
    assert "\t16,6666666667\t" in QApplication.clipboard().text()
    counts = command_json("check", str(path), "--dice", "2d6")["counts"]
    assert counts["7"] == window.tab.model.session.tally.weight(7)


def test_a_copied_table_is_rounded_for_reading_and_exact_for_sums(window, qtbot):
    window.tab.table.copy_all()
    qtbot.waitUntil(lambda: "Expected" in QApplication.clipboard().text())
    html = QApplication.clipboard().mimeData().html()
    assert re.search(r'sdval="0.166666666667"[^>]*>16[.,]67%</td>', html)
    assert html.count("<tr>") == 12


def test_saving_twice_under_a_bare_name_replaces_the_file_after_asking(
    window, qtbot, saved, monkeypatch
):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(saved / "lab"), ""))
    window.tab.table.save()
    qtbot.waitUntil((saved / "lab.csv").exists)
    before = (saved / "lab.csv").read_bytes()
    click(window.tab.tray)
    window.tab.table.save()
    press(dialog(window), "Replace")
    assert window.close()
    assert [path.name for path in saved.iterdir()] == ["lab.csv"]
    assert (saved / "lab.csv").read_bytes() != before
    assert str(date.today()).encode() in before


@pytest.mark.parametrize("index", (0, 1, 3, 4, 5))
def test_every_tab_saves_a_pdf_report(window, saved, monkeypatch, index):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_: (str(saved / "a.odt"), "PDF (*.pdf)")
    )
    shown = tab(window, index)
    if index == 4:
        press(shown, "See an example")
    shown.save_report()
    assert window.close()
    charts = sum(chart.figure is not None for chart in shown.charts)
    assert (saved / "a.pdf").read_bytes().count(b"/Subtype /Image") == charts > 0


def test_only_a_finished_game_by_hand_is_in_exported_charts(window, qtbot):
    race = tab(window, 1)
    qtbot.waitUntil(lambda: race.model.exact is not None)
    race.model.playing.new_game([YOU])
    before = Chart.image(race.charts[0].figure)
    while not race.model.playing.match.result:
        click(race.play.board)
    assert Chart.image(race.charts[0].figure) != before
    assert not next(x for x in race.charts[4].figure.layers if x.label == "You").exported

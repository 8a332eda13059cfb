import pytest

from dicegui.dice.real import real_dice
from dicegui.errors import InputError
from dicegui.features.real.model import RealDiceModel
from dicegui.features.real.tally_sheet import TallySheet
from dicegui.store.history import History


@pytest.fixture
def sheet():
    bag = RealDiceModel(History())
    bag.create("Ours", real_dice("d4"))
    return TallySheet(bag, bag.die)


def filled(sheet):
    return [row for row in sheet.rows if any(row)]


@pytest.mark.parametrize(
    "text",
    [
        "Red team 5 0 7 2\nBlue 1 9 3 4",
        "Red team: 5, 0, 7, 2\r\n\r\nBlue;1;9;3;4\r\n",
        "Group\t1\t2\t3\t4\tTotal\nRed team\t5\t0\t7\t2\t14\nBlue\t1\t9\t3\t4\t17",
        "Red team 5 0 7 2\nBlue 1 9 3 4\nTotal 6 9 10 6",
        "Face\tRed team\tBlue\n1\t5\t1\n2\t0\t9\n3\t7\t3\n4\t2\t4",
        "\tRed team\tBlue\tSum\n1\t5\t1\t6\n2\t0\t9\t9\n3\t7\t3\t10\n4\t2\t4\t6",
    ],
)
def test_pasted_rows_keep_their_names(sheet, text):
    sheet.paste(0, 1, text)
    assert filled(sheet) == [["Red team", "5", "0", "7", "2"], ["Blue", "1", "9", "3", "4"]]
    assert dict(sheet.total.items()) == {1: 6, 2: 9, 3: 10, 4: 6}


@pytest.mark.parametrize("text", ["5 0 7 2", "5\n0\n7\n2", "Face,Count\n1,5\n2,0\n3,7\n4,2"])
def test_one_tally_may_run_across_or_down(sheet, text):
    sheet.paste(0, 3, text)
    assert filled(sheet) == [["", "5", "0", "7", "2"]]


def test_a_numbered_group_is_no_count_and_a_short_row_is_refused(sheet):
    sheet.paste(0, 0, "Group 2 5 0 7 2")
    with pytest.raises(InputError, match="“Bo 1 2 3” has 3 counts, but there are 4 boxes"):
        sheet.paste(1, 0, "Al 1 1 1 1\nBo 1 2 3")
    assert filled(sheet) == [["Group 2", "5", "0", "7", "2"]]


def test_a_slip_is_named_and_nothing_can_be_added(sheet):
    sheet.set(0, 1, "3")
    sheet.set(2, 4, "2.5")
    assert sheet.problem == "Group 3, face 4: “2.5” is not a count. Type a whole number, such as 4."
    assert (sheet.offers.additions(), len(sheet.rows)) == ([], 4)


def test_each_group_is_a_session_and_comes_back_by_its_name(sheet):
    sheet.paste(0, 0, "Red 5 5 5 5\n5 5 5 5")
    sheet.bag.add(sheet.offers.additions())
    later = TallySheet(sheet.bag, sheet.bag.die)
    later.paste(0, 0, "Red 9 8 9 9\n5 5 5 5")
    assert (later.offers.action, later.matches) == (
        "",
        "Red: The die has 20 rolls under that name, in “Red”. Does this replace them?",
    )
    later.offers.leave_out(False)
    assert later.offers.action == "Add 55 rolls"
    later.offers.leave_out(True)
    sheet.bag.add(later.offers.additions())
    assert [(each.name, each.rolls) for each in sheet.bag.sessions(sheet.bag.die).kept()] == [
        ("Red", 20),
        ("Group 2", 20),
        ("Red", 15),
        ("Group 2", 20),
    ]


def test_a_letter_among_pasted_counts_stays_in_its_box(sheet):
    sheet.paste(0, 0, "Ann\t3\tO\t5\t2")
    assert sheet.problem == "Ann, face 2: “O” is not a count. Type a whole number, such as 4."

import os
import random
from collections import Counter

import pytest

from dicegui.dice.real import real_dice
from dicegui.errors import InputError
from dicegui.features.real.evidence import bag_table
from dicegui.features.real.importing import ImportModel
from dicegui.features.real.model import RealDiceModel
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.records import Session, Source
from tests.helpers import printed_json, rolls_of

TENS = range(0, 100, 10)


@pytest.fixture
def bag():
    return RealDiceModel(History())


def counted_import(bag, text):
    model = ImportModel(bag)
    model.take_log(model.open(text)())
    model.take_count(model.count()())
    return model


def add(bag, rolls):
    """Imports them, and returns how many were new."""
    additions = counted_import(bag, "\n".join(map(str, rolls))).offers.additions()
    if additions:
        bag.add(additions)
    return sum(each.rolls.total for each in additions)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("before", "after", "faces"),
    [
        ("d100", "d00", TENS),
        ("d10", "d{0..9}", range(10)),
        ("d6", "d8", range(1, 9)),
        ("d8", "d6", range(1, 7)),
    ],
)
def test_a_log_is_recognised_after_its_die_is_given_other_notation(bag, before, after, faces, seed):
    rolls = random.Random(seed).choices(faces, k=300)
    bag.create("Mine", real_dice(before))
    add(bag, rolls[:100])
    add(bag, rolls[:200])
    bag.describe_as(bag.die, real_dice(after))
    for length in (200, 250, 300):
        add(bag, rolls[:length])
        assert add(bag, rolls[:length]) == 0
        shown = dict(bag.judged(bag.die).counted_rolls.items())
        assert shown == Counter(rolls[:length])


def test_another_log_is_not_taken_for_one_that_was_imported(bag):
    rng = random.Random(0)
    bag.create("Mine", real_dice("d6"))
    assert [add(bag, rng.choices(range(1, 7), k=n)) for n in (40, 40, 200)] == [40, 40, 200]
    assert rolls_of(bag).total == 280


def test_the_bag_gives_the_mean_of_the_rolls_as_the_dice_count_them(bag):
    bag.create("Tens", real_dice("d100"))
    add(bag, ["00", 10, 20, 90, 7])
    bag.describe_as(bag.die, real_dice("d00"))
    cells = {each.title: each.text(0) for each in bag_table([bag.judged(bag.die)]).columns}
    assert (cells["Rolls"], cells["Mean"]) == ("4", "30.00")
    assert dict(real_dice("d00").reread(rolls_of(bag)).items()) == dict.fromkeys(
        [0, 7, 10, 20, 90], 1
    )


@pytest.mark.parametrize(("faces", "dice"), [(TENS, "d00"), (range(1, 101), "d100")])
def test_a_percentile_die_that_shows_only_tens_is_a_d00(bag, tmp_path, faces, dice):
    rolls = random.Random(1).choices(faces, k=120)
    text = "die,roll\n" + "".join(
        f"d%,{roll:02}\nd4,{1 + place % 4}\n" for place, roll in enumerate(rolls)
    )
    (addition,) = [
        each for each in counted_import(bag, text).offers.additions() if each.name == "d%"
    ]
    assert (addition.dice.name, dict(addition.rolls.items())) == (dice, Counter(rolls))
    (log := tmp_path / "log.csv").write_text(text)
    groups = printed_json("check", str(log), "--sides", "4", "--by", "die")
    assert {each["name"]: each["dice"] for each in groups["groups"]}["d%"] == dice


def test_a_tally_says_which_count_is_whose(bag):
    bag.create("Pair", real_dice("2d3"))
    (part,) = counted_import(bag, "2 3\n3 6\n4 9\n5 1\n6 0").parts
    assert part.detail.split("\n")[2:] == [
        "Total 4: 9 times",
        "Total 5: 1 time",
        "Total 6: 0 times",
    ]


def test_two_dice_cannot_differ_only_in_the_case_of_their_names(bag):
    bag.create("Red", real_dice("d6"))
    assert bag.parse_name("RED", renaming=True) == "RED"
    with pytest.raises(InputError, match="Another die"):
        bag.parse_name("red")


@pytest.mark.parametrize("seed", range(8))
def test_importing_a_log_again_fills_just_the_gaps_that_removed_imports_left(bag, seed):
    rng = random.Random(seed)
    rolls = rng.choices(range(1, 7), k=200)
    bag.create("Mine", real_dice("d6"))
    sessions = bag.sessions(bag.die)
    for length in (60, 100, 100, 150, 150, 200, 200):
        add(bag, rolls[:length])
        assert dict(rolls_of(bag).items()) == Counter(rolls[:length])
        sessions.remove(rng.sample(sessions.kept(), rng.randrange(2)))


def edited(rng, rolls, faces):
    """The log as it might be later, and what the die must then hold."""
    place, more = rng.randrange(len(rolls)), rng.choices(faces, k=rng.choice([1, 6, 80]))
    other = rng.choice([face for face in faces if face != rolls[place]])
    fixed = [*rolls[:place], other, *rolls[place + 1 :]]
    half = len(rolls) // 2
    return rng.choice(
        [
            (fixed, fixed),
            (fixed + more, fixed + more),
            (more + rolls, more + rolls),
            (rolls[:-1], rolls),
            (rolls[:half], rolls),
            (rolls[half:], rolls),
            (rolls[:place] + rolls[place + 1 :], rolls),
            (rolls[:place] + more + rolls[place:], rolls + more),
            (rolls[half:] + rolls[:half], rolls),
            ((rolls + more)[::-1], rolls + more),
            (rolls[half:] + more, rolls + more),
        ]
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("DICEGUI_SEEDS", 2))))
def test_however_a_log_has_changed_the_die_ends_with_each_roll_once(seed):
    rng = random.Random(seed)
    for _ in range(60):
        faces, bag = range(1, rng.choice([5, 7, 21])), RealDiceModel(History())
        bag.create("Mine", real_dice(f"d{faces[-1]}"))
        add(bag, unrelated := rng.choices(faces, k=50))
        add(bag, rolls := rng.choices(faces, k=rng.choice([140, 300, 3000])))
        log, truth = edited(rng, rolls, faces)
        add(bag, log)
        assert dict(rolls_of(bag).items()) == Counter(unrelated + truth), (rolls, log)
        assert not counted_import(bag, "\n".join(map(str, log))).offers.action


def test_the_dialog_says_what_it_matched_and_a_correction_can_be_undone(bag):
    rolls = random.Random(1).choices(range(1, 7), k=300)
    bag.create("Mine", real_dice("d6"))
    add(bag, rolls)
    model = counted_import(bag, " ".join(map(str, [4, 4, *rolls[:9], 7 - rolls[9], *rolls[10:]])))
    assert (model.parts[0].offer.words, model.offers.choice, model.offers.action) == (
        "The die has 300 rolls already, from “Pasted rolls”. Of those, 1 is corrected.",
        "Leave out the 300 rolls that the die has already",
        "Add 2 rolls, correct 1",
    )
    bag.add(model.offers.additions())
    bag.undo_stack.undo()
    assert dict(rolls_of(bag).items()) == Counter(rolls)
    model.offers.leaves_out = False
    assert model.offers.action == "Add 302 rolls"


def tally_text(counts):
    return "Face,Count\n" + "\n".join(f"{face},{count}" for face, count in enumerate(counts, 1))


@pytest.mark.parametrize(
    ("first", "second", "total"),
    [
        (tally_text([10, 10]), tally_text([10, 10]), 40),
        ("3 5 1", "3 5 1 6 2 2", 9),
        (tally_text([9, 11, 10, 8, 12, 10]), tally_text([19, 22, 18, 21, 20, 20]), 180),
        (tally_text([50, 48, 52, 49, 51, 50]), tally_text([50, 48, 52, 49, 51, 50]), 300),
        (tally_text([50, 48, 52, 49, 51, 50]), tally_text([51, 47, 52, 49, 51, 50]), 300),
        (tally_text([50, 48, 52, 49, 51, 50]), tally_text([61, 57, 60, 60, 63, 59]), 360),
        (tally_text([61, 57, 60, 60, 63, 59]), tally_text([50, 48, 52, 49, 51, 50]), 360),
    ],
)
def test_a_tally_that_has_grown_counts_once_and_a_chance_match_is_added(bag, first, second, total):
    bag.create("Mine", real_dice("d2" if "3," not in first and "," in first else "d6"))
    for text in (first, second):
        bag.add(counted_import(bag, text).offers.additions())
    assert rolls_of(bag).total == total


def test_a_file_whose_tally_keeps_growing_is_known_by_its_name(bag, tmp_path):
    bag.create("Mine", real_dice("d6"))
    for counts in ([2, 1, 3, 0, 2, 2], [9, 11, 10, 8, 12, 10], [31, 28, 33, 30, 29, 29]):
        (path := tmp_path / "ours.csv").write_text(tally_text(counts))
        bag.add(counted_import(bag, path).offers.additions())
        assert list(rolls_of(bag).counts_at(real_dice("d6").odds.outcomes)) == counts


def test_other_classes_rolls_are_all_but_never_left_out(bag):
    rng, rolled = random.Random(1), 0
    bag.create("Mine", real_dice("d6"))
    for _ in range(60):
        rolled += len(rolls := rng.choices(range(1, 7), k=rng.choice([5, 20, 30, 200])))
        add(bag, rolls)
    assert rolls_of(bag).total == rolled


def test_an_import_of_format_2_which_kept_no_order_is_known_by_its_counts(bag):
    rolls = random.Random(1).choices(range(1, 7), k=300)
    bag.create("Mine", real_dice("d6"))
    old = Session.start(Source.REAL, bag.die.id).with_counts(Tally.of_rolls(rolls[:200]))
    bag.history.put(old._replace(fingerprint="0 200 0123456789abcdef"))
    assert add(bag, rolls) == 100


@pytest.mark.parametrize(
    ("before", "after", "action"),
    [
        ([100, 112, 88, 95, 105, 100], [100, 110, 90, 95, 105, 100], "Add 2 rolls, remove 2"),
        ([10, 12, 8, 9, 11, 10], [10, 12, 9, 8, 11, 10], "Add 1 roll, remove 1"),
        ([10, 12, 8, 9, 11, 10], [15, 17, 7, 14, 16, 15], "Add 25 rolls, remove 1"),
        ([10, 12, 8, 9, 11, 100], [10, 12, 8, 9, 11, 10], "Remove 90 rolls"),
    ],
)
def test_a_changed_tally_of_the_same_name_is_a_question(bag, tmp_path, before, after, action):
    bag.create("Mine", real_dice("d6"))
    (path := tmp_path / "ours.csv").write_text(tally_text(before))
    bag.add(counted_import(bag, path).offers.additions())
    path.write_text(tally_text(after))
    offers = counted_import(bag, path).offers
    assert (offers.must_ask, offers.action, offers.additions()) == (True, "", [])
    offers.leave_out(True)
    assert offers.action == action
    bag.add(offers.additions())
    assert list(rolls_of(bag).weights) == after
    bag.undo_stack.undo()
    assert list(rolls_of(bag).weights) == before


@pytest.mark.parametrize(
    "text",
    [
        "Session 1\n20 3 14 7 9\nSession 2\n4 11 19 2 8",
        "Day 1:\n20\n3\n14\n7\n9\n\nDay 2:\n4\n11\n19\n2\n8",
        "Student,Roll 1,Roll 2\nAl,20,3\nBo,14,7\nCy,9,4\nDi,11,19\nEd,2,8",
    ],
)
def test_numbered_sections_and_turns_are_rolls_of_the_open_die(bag, text):
    bag.create("Mine", real_dice("d20"))
    model = counted_import(bag, text)
    bag.add(model.offers.additions())
    assert (model.question, len(bag.dice)) == ("", 1)
    assert rolls_of(bag).outcomes.tolist() == [2, 3, 4, 7, 8, 9, 11, 14, 19, 20]


def test_a_headed_column_that_is_unlike_the_rolls_is_a_question(bag):
    bag.create("Mine", real_dice("d20"))
    rng = random.Random(1)
    for other in (lambda n: rng.choice([2, 3, 5, 7]), lambda n: n // 5 + 1):
        rows = (f"{rng.randint(1, 20)},{other(n)}" for n in range(40))
        assert counted_import(bag, "\n".join(["Roll,Extra", *rows])).question


def test_a_log_with_no_usable_roll_can_be_set_beside_a_die_with_one(bag):
    bag.create("Mine", real_dice("d6"))
    bag.enter(3)
    assert counted_import(bag, "99\n98").offers.additions() == []

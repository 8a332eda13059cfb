import random
from collections import Counter

import pytest

from dicegui.dice.real import real_dice
from dicegui.errors import InputError
from dicegui.models.importing import ImportModel
from dicegui.models.real_dice import RealDiceModel
from dicegui.reports.evidence import bag_table
from dicegui.store.history import History
from tests.helpers import printed_json, rolls_of

TENS = range(0, 100, 10)


@pytest.fixture
def bag():
    return RealDiceModel(History())


def counted_import(bag, text, **options):
    model = ImportModel(bag, **options)
    model.take_log(model.open(text)())
    model.take_count(model.count()())
    return model


def add(bag, rolls):
    """Imports them, and returns how many were new."""
    additions = counted_import(bag, "\n".join(map(str, rolls))).additions()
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
    (addition,) = [each for each in counted_import(bag, text).additions() if each.name == "d%"]
    assert (addition.dice.name, dict(addition.rolls.items())) == (dice, Counter(rolls))
    (log := tmp_path / "log.csv").write_text(text)
    groups = printed_json("check", str(log), "--sides", "4", "--by", "die")
    assert {each["name"]: each["dice"] for each in groups["groups"]}["d%"] == dice


def test_a_tally_says_which_count_is_whose(bag):
    bag.create("Pair", real_dice("2d3"))
    (part,) = counted_import(bag, "3 6 9 1 0", tally=True).parts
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

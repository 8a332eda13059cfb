"""A seed is an answer key. These results come from releases, and must never change."""

from zlib import crc32

import pytest

from tests.helpers import printed_json

GAME_CHECKSUMS = {
    "horse-race": 2990820411,
    "who-wins": 2862099297,
    "pig": 1090053891,
    "collect": 1529262423,
    "decay": 798135157,
    "craps": 4197616832,
    "Snakes and ladders": 2958071910,
}


@pytest.mark.parametrize(
    ("dice", "rolls", "seed", "last", "total", "checksum"),
    [
        ("d6", 1, 0, 3, 3, 2039794401),
        ("2d6", 20, 42, 8, 157, 38677893),
        ("2d6", 10000, 42, 3, 69903, 1064215350),
        ("3d6", 360, 7, 11, 3822, 2429584779),
        ("d20+5", 1000, 1, 17, 15379, 3117239662),
        ("4dF", 9999, 2, -1, -148, 2391177533),
        ("2d6+d8-d4-1", 5000, 3, 5, 40291, 3954262665),
        ("d%", 10000, 4, 2, 501587, 3542866511),
        ("d40000", 300, 5, 36763, 5750525, 3493310498),
        ("1700d6", 10000, 6, 6041, 59505597, 349857797),
        ("4000d2", 10000, 8, 5993, 59998420, 2303669865),
        ("4d6kh3", 10000, 9, 15, 122625, 4265053310),
        ("3d6r1!", 2000, 10, 18, 30547, 2637565904),
    ],
)
def test_seeded_rolls(dice, rolls, seed, last, total, checksum):
    rolled = printed_json("roll", dice, "--times", str(rolls), "--seed", str(seed))
    counts = {int(outcome): count for outcome, count in rolled["counts"].items()}
    assert (rolled["last"], sum(o * n for o, n in counts.items())) == (last, total)
    assert crc32(str(counts).encode()) == checksum


@pytest.mark.parametrize(
    ("games", "target", "sides", "seed", "total", "checksum"),
    [
        (1, 100, 6, 0, 64, 2344354654),
        (30, 100, 6, 42, 1804, 416027566),
        (10000, 100, 6, 2027, 602018, 3514646074),
        (777, 50, 4, 1, 51880, 4057116342),
        (5000, 300, 20, 7, 177858, 278015299),
    ],
)
def test_seeded_races(games, target, sides, seed, total, checksum):
    options = f"--games {games} --target {target} --sides {sides} --seed {seed}"
    race = printed_json("race", *options.split())
    counts = {int(length): count for length, count in race["counts"].items()}
    assert sum(length * count for length, count in counts.items()) == total
    assert crc32(str([counts, [game["faces"] for game in race["longest"]]]).encode()) == checksum


@pytest.mark.parametrize("game", GAME_CHECKSUMS)
def test_seeded_games(game):
    counts = printed_json("game", game, "--seed", "2027")["counts"]
    assert crc32(str(counts).encode()) == GAME_CHECKSUMS[game]

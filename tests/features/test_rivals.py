"""Games with several players, against published values and games that are played out here."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from scipy import stats

from dicegui.errors import InputError
from dicegui.features.games.horse_race import HorseRace
from dicegui.features.games.pig import HOLD, Pig
from dicegui.features.games.pig_play import BEST, average_turns, best_play
from dicegui.features.games.who_wins import READY_MADE, WhoWins
from dicegui.features.play.match import ROLL, YOU, Player
from dicegui.features.play.model import PlayModel
from dicegui.features.play.shown import Shown
from dicegui.features.race.game import Race
from dicegui.features.race.variant import Top
from dicegui.settings import Settings
from dicegui.stats.tally import Tally
from tests.helpers import finished, fits, playing, printed_json, with_faces

COMPUTER = Player("Computer", "20")
THREE = [Player(name) for name in ("Ada", "Bo", "Cy")]


def to_the_end(match):
    while match.result is None:
        match.play(match.next_move())
    return match


@pytest.mark.parametrize(
    ("finish", "half"),
    [
        (5, [0.000511, 0.008867, 0.038694, 0.099068, 0.192979, 0.319762]),
        (10, [0.000006, 0.001235, 0.016078, 0.073607, 0.201735, 0.414677]),
    ],
)
def test_the_horse_race_matches_the_reference(finish, half):
    chances = printed_json("game", "horse-race", "--finish", str(finish))["chances"]
    expected = dict(zip(map(str, range(2, 13)), half + half[-2::-1], strict=True))
    assert chances == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize(
    ("ways", "finish"), [((1, 2), 50), ((1, 1, 7), 6), ((5, 1, 2, 3), 4), ((9, 1), 1)]
)
def test_a_race_of_lanes_matches_following_every_roll(ways, finish):
    @cache
    def first_wins(steps):
        if finish in steps:
            return Fraction(steps[0] == finish)
        moved = ((*steps[:n], steps[n] + 1, *steps[n + 1 :]) for n in range(len(ways)))
        return sum(w * first_wins(after) for w, after in zip(ways, moved, strict=True)) / sum(ways)

    rules = HorseRace("d{" + ",".join(f"{n}:{w}" for n, w in enumerate(ways)) + "}", finish)
    assert rules.solve().shares[0] == pytest.approx(float(first_wins((0,) * len(ways))), rel=1e-9)


@pytest.mark.parametrize("rules", [HorseRace(finish=3), WhoWins(finish=2), Pig(30, BEST, 7)])
def test_runs_follow_the_exact_chances(rules):
    for games in (10_000, 400_000):
        assert (tally := finished(rules, games).tally).total == games
        assert fits(tally, rules.solve())


@pytest.mark.parametrize(
    "rules", [HorseRace(finish=2), WhoWins(way="One against the other", finish=2)]
)
def test_races_by_hand_follow_the_exact_chances(rules):
    results = [to_the_end(rules.match(seed, [YOU])).result for seed in range(600)]
    assert fits(Tally.of_rolls(results), rules.solve())


@pytest.mark.parametrize(
    ("text", "cause"), [("d41", "41 results"), ("d1", "1 result"), ("d2!", "no last result")]
)
def test_dice_that_make_no_horse_race_are_refused(text, cause):
    assert cause in str(playing(HorseRace(text)).problem)


def test_too_many_horse_races_are_refused_at_once():
    with pytest.raises(InputError, match="at most 100,000,000"):
        next(HorseRace().simulate(10**9, 1))


def test_the_horse_race_keeps_its_lesson_until_a_run():
    model = playing(HorseRace())
    model.guess_first = True
    assert Shown(model).status() == "Guess the percentage for the best horse, then press Run."
    model.guess_first = False
    assert (Shown(model).figures(), Shown(model).exact) == ([], None)
    model.take(list(model.run(model.rules, 10, 1))[-1])
    assert "Horse 7 gets 17% of the rolls but wins 41% of the races" in Shown(model).status()
    seven = Shown(model).figures()[1].layers[0]
    assert [seven.y[n - 1] for n in (1, 5, 10)] == pytest.approx(
        [1 / 6, 0.319762, 0.414677], abs=1e-6
    )


def test_those_who_backed_the_winning_horse_win():
    model = playing(HorseRace("d2", 3))
    model.playing.new_game(THREE)
    for lane in "010":
        model.pick(lane)
    while model.playing.goes_on:
        model.playing.play()
    lane = model.playing.match.result
    assert model.playing.match.caption.endswith(("Ada and Cy backed it", "Bo backed it")[lane])
    assert Shown(model).standing() == f"Wins: Ada {1 - lane}, Bo {lane}, Cy {1 - lane}"


@pytest.mark.parametrize(
    ("name", "faces", "is_blue"),
    [
        ("The difference game", [range(1, 7)] * 2, lambda a, b: abs(a - b) <= 2),
        ("Odd or even product", [range(1, 7)] * 2, lambda a, b: a * b % 2),
        ("Highest of two", [range(1, 7)] * 2, lambda a, b: max(a, b) <= 4),
        ("Non-transitive dice", [(2, 4, 9) * 2, (1, 6, 8) * 2], lambda a, b: a > b),
    ],
)
def test_the_ready_made_contests(name, faces, is_blue):
    model = playing(READY_MADE[name])
    blue = sum(bool(is_blue(*pair)) for pair in product(*faces))
    assert model.hidden
    model.playing.play("It's not fair")
    model.playing.do_job()
    assert Shown(model).caption() == "Right: it is not fair"
    assert Shown(model).standing() == (
        f"Of the 36 ways that the dice can fall, Blue has {blue} and Orange has {36 - blue}."
    )
    assert Shown(model).exact.shares[0] == pytest.approx(stats.binom.sf(9, 19, blue / 36))


def test_results_change_hands_until_the_game_is_fair():
    model = playing(WhoWins(finish=5))
    assert model.exact.shares[0] == pytest.approx(16832 / 19683)
    model.pick("0")
    model.playing.play("It's fair")
    assert Shown(model).caption() == "Right: it is fair"
    for result in "012345" * 7:
        model.pick(result)
        model.do_job()
        assert model.exact.shares.sum() == pytest.approx(1)


@pytest.mark.parametrize(("players", "first"), [("best,best", 0.53059273), ("20, 20", 0.53469833)])
def test_pig_matches_the_reference(players, first):
    chances = printed_json("game", "pig", "--players", players, "--games", "1")["chances"]
    assert chances == pytest.approx({"1": first, "2": 1 - first}, abs=5e-9)


def test_best_play_matches_plain_value_iteration():
    target, wins = 12, Counter()

    def choices(i, j, k):
        onward = sum(1 if i + k + face >= target else wins[i, j, k + face] for face in range(2, 7))
        return (1 - wins[j, i, 0] + onward) / 6, 1 - wins[j, i + k, 0]

    states = [(i, j, k) for i, j, k in product(range(target), repeat=3) if i + k < target]
    for _ in range(60):
        for state in states[::-1]:
            wins[state] = max(choices(*state)[: 2 if state[2] else 1])
    for state in states:
        assert best_play(target).chances(*state) == pytest.approx(choices(*state), abs=1e-9)


def test_the_average_turn_of_pig():
    assert average_turns(50)[[0, 19, 20]] == pytest.approx([20 / 6, 8.1417948937, 8.1417948937])


def test_pig_by_hand_follows_the_exact_chance_and_both_throw_a_fair_die():
    players, faces, results = [Player("A", "4"), COMPUTER], [Counter(), Counter()], []
    for seed in range(700):
        match = to_the_end(Pig(40).match(seed, players))
        results.append(match.result)
        for choice in match.choices:
            faces[choice.seat][choice.face] += 1
    assert fits(Tally.of_rolls(results), Pig(40, 4, 20).solve())
    for each in faces:
        assert stats.chisquare([each[face] for face in range(1, 7)]).pvalue > 0.001


def test_pig_names_the_choice_that_cost_most():
    match, said = with_faces(Pig(4).match(1, [YOU, COMPUTER]), [2, 1, 1, 6]), []
    for move in (ROLL, HOLD, ROLL, ROLL, ROLL):
        match.play(move)
        said.append(match.caption)
    assert said[1:] == [
        "You keep 2 · Computer's turn",
        "A 1! Computer loses the turn · Your turn",
        "A 1! You lose the turn · Computer's turn",
        "Computer wins!",
    ]
    rolled, held = best_play(4).chances(0, 0, 2)
    assert match.look_ahead().review == (
        f"Costliest choice: You held on 2 at 0–0, for a {held:.1%} chance. "
        f"Rolling gave {rolled:.1%}"
    )


@pytest.mark.parametrize("sides", [4, 6, 20])
def test_person_and_computer_throw_a_fair_die_in_the_race(sides):
    faces = [Counter(), Counter()]
    for seed in range(15 * sides):
        match = Race(30, sides).match(seed, [YOU, COMPUTER])
        while match.result is None:
            seat = match.seat
            match.play()
            faces[seat][match.dice[0].value] += 1
    for each in faces:
        assert stats.chisquare([each[face] for face in range(1, sides + 1)]).pvalue > 0.001


@pytest.mark.parametrize("top", Top)
def test_the_chances_in_mid_race_match_races_played_on_from_there(top):
    rules, opening, rng = Race(9, 4, top), [3, 2, 1, 2, 4], random.Random(1)
    wins = Counter()
    for _ in range(3000):
        faces = (opening[n] if n < 5 else rng.randint(1, 4) for n in range(10**4))
        wins[to_the_end(with_faces(rules.match(1, THREE), faces)).seat] += 1
    match = with_faces(rules.match(1, THREE), opening)
    for _ in opening:
        match.play()
    chances = match.look_ahead().chances
    assert sum(chances) == pytest.approx(1, abs=1e-9)
    assert chances == pytest.approx([wins[seat] / 3000 for seat in range(3)], abs=0.03)


def test_players_wins_and_the_best_score_are_remembered_for_each_set_of_rules():
    model = playing(Race(5, top=Top.ADD))
    model.playing.new_game(model.playing.named_players([" Ada ", "", "Bo"]))
    for faces in ([2, 1, 3], [1, 6]):
        with_faces(model.playing.match, faces)
        for _ in range(len(faces) + 1):
            model.playing.play()
        model.playing.new_game()
    model = PlayModel(Race, settings=Settings(model.settings.changes()))
    assert Shown(model).standing() == "Wins: Ada 1, Bo 1 · Best: 1 roll"
    model.choose(Race())
    assert Shown(model).standing() == "Wins: Ada 0, Bo 0"
    with pytest.raises(InputError, match="different name"):
        model.playing.named_players(["Ada", "ada"])

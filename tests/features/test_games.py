"""The games that are played alone, by hand and from the command line."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from scipy import stats

from dicegui.__main__ import main
from dicegui.features.games.collect import Collect
from dicegui.features.games.craps import Craps
from dicegui.features.games.decay import Decay
from dicegui.features.games.own import EXAMPLES, FieldError, Own
from dicegui.features.games.shelf import GamesModel, saved_games
from dicegui.features.play.match import Player
from dicegui.features.play.shown import Shown
from dicegui.settings import Settings
from dicegui.stats.tally import Tally
from tests.helpers import fits, playing, printed_json, with_faces

ALONE = [Player("You")]


def played(rules, seed):
    match = rules.match(seed, ALONE)
    while match.result is None:
        match.play()
    return match


@pytest.mark.parametrize("sides", [4, 6, 20])
def test_collecting_matches_inclusion_and_exclusion(sides):
    def by(rolls):
        terms = ((-1) ** k * comb(sides, k) * (sides - k) ** rolls for k in range(sides + 1))
        return Fraction(sum(terms), sides**rolls)

    chances = printed_json("game", "collect", "--sides", str(sides), "--games", "1")["chances"]
    for rolls in range(sides, 6 * sides):
        assert chances[str(rolls)] == pytest.approx(float(by(rolls) - by(rolls - 1)))


@pytest.mark.parametrize("count", [1, 100, 1000])
def test_decay_is_the_longest_of_so_many_waits_for_a_six(count):
    odds = Decay(count).solve()
    for turns in (1, 10, 30, 60):
        by_then = odds.between(high=turns) / odds.total
        assert by_then == pytest.approx((1 - (5 / 6) ** turns) ** count, abs=1e-12)


def test_craps_on_the_command_line():
    printed = printed_json("game", "craps", "--games", "1e9", "--seed", "1")
    assert printed["chances"] == pytest.approx({"win": 244 / 495, "lose": 251 / 495})
    assert printed["counts"]["win"] == pytest.approx(10**9 * 244 / 495, rel=2e-4)


@pytest.mark.parametrize("rules", [Collect(4), Decay(12), Craps(), *EXAMPLES], ids=lambda r: r.name)
def test_games_by_hand_follow_the_exact_odds(rules):
    tally = Tally.of_rolls([played(rules, seed).result for seed in range(200)])
    assert fits(tally, rules.solve())


def test_the_album_holds_the_faces_that_were_thrown():
    match, said = with_faces(Collect(4).match(1, ALONE), [2, 2, 4, 1, 3]), []
    while match.result is None:
        match.play()
        said.append((match.caption, match.described()))
    assert said[:2] == [
        ("Roll 1: a new one! 2 · 3 to go", "Missing: 1, 3 and 4"),
        ("Roll 2: another 2 · 3 to go", "Missing: 1, 3 and 4"),
    ]
    assert said[-1] == ("All 4 in 5 rolls", "")


def test_the_decay_curve_shows_the_dice_on_the_board():
    match, left, faces = Decay(600).match(3, ALONE), [600], Counter()
    for _ in range(6):
        match.play()
        left.append(int(np.isin(match.faces, range(1, 6)).sum()))
        faces.update(match.faces[match.faces > 0].tolist())
    assert stats.chisquare([faces[face] for face in range(1, 7)]).pvalue > 0.001
    layers = {layer.label: layer for layer in match.curve().layers}
    assert list(layers["Your dice"].y) == left
    assert np.interp(3.80, layers["Exact"].x, layers["Exact"].y) == pytest.approx(300, abs=0.2)
    assert {"Half-life 3.80", f"Yours {np.interp(300, left[::-1], range(6, -1, -1)):.2f}"} < {
        *layers
    }


def test_craps_by_hand_follows_the_pass_line():
    for seed in range(60):
        match, totals = Craps().match(seed, ALONE), []
        while match.result is None:
            match.play()
            totals.append(sum(die.value for die in match.dice))
            assert match.point == (0 if totals[0] in (2, 3, 7, 11, 12) else totals[0])
        won = totals[0] in (7, 11) or (len(totals) > 1 and totals[-1] == totals[0])
        assert match.caption.endswith("You win!" if won else "You lose")
        assert not {7, totals[0]} & {*totals[1:-1]}


@pytest.mark.parametrize("game", EXAMPLES, ids=lambda game: game.title)
def test_a_game_comes_back_from_its_line(game):
    assert Own.of_line(game.line) == game


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"start": ""}, "start", "needs a value"),
        ({"start": "score"}, "start", "score"),
        ({"turn": "score = score + d"}, "turn", ""),
        ({"turn": ""}, "turn", "each turn"),
        ({"stop": "scroe > 9"}, "stop", "scroe"),
        ({"stop": "score >="}, "stop", "missing"),
        ({"record": "points"}, "record", "points"),
        ({"record": "rolls"}, "record", "Write turns to"),
        ({"start": "score = 0, lives = 3"}, "start", "Write score = 0; lives = 3 to"),
        ({"turn": "score += d6"}, "turn", "Write score = score + d6 to"),
        ({"turn": "score = scor + d6"}, "turn", "Write score = score + d6 to"),
        ({"turn": "scor = score + d6"}, "stop", "No step changes"),
        ({"turn": "if d6 = 6 then score = 20"}, "turn", "score = if d6 = 6 then 20 else score"),
        ({"stop": "score => 20"}, "stop", "Write score >= 20 to"),
    ],
)
def test_a_slip_is_placed_in_its_field(changes, field, cause):
    (model := GamesModel()).load(replace(Own(), **changes))
    problem = model.problem
    assert isinstance(problem, FieldError)
    assert (problem.field, cause in str(problem)) == (field, True)


def test_a_game_with_too_many_states_can_still_be_played_and_run():
    rules = Own("a = 0; b = 0; c = 0", "a = a + d100; b = b + d100; c = c + d100", "a > 900", "b*c")
    model = playing(rules)
    *_, run = model.run(rules, 2000, 1)
    model.take(run)
    assert "too many states" in Shown(model).status()
    assert float(run.tally.mean) == pytest.approx(939**2, rel=0.05)
    assert len(Shown(model).figures()) == 4
    assert played(rules, 1).values[-1]["a"] > 900


def test_saving_replacing_and_deleting_can_be_undone():
    model = GamesModel()
    for game in EXAMPLES[:2]:
        model.load(game)
        model.save("Mine")
    model.forget("mine")
    for expected in ([], [EXAMPLES[1]]):
        assert saved_games(model.history) == [replace(game, title="Mine") for game in expected]
        model.undo_stack.undo()
    model.undo_stack.undo()
    assert saved_games(model.history) == [replace(EXAMPLES[0], title="Mine")]


def test_each_match_survives_another_game_and_a_restart():
    model, boards = GamesModel(), {}
    for key in ("collect", "decay", "own"):
        model.take_down(key)
        for _ in range(3):
            model.playing.play()
        boards[key] = model.playing.match.caption, model.playing.match.described()
    model = GamesModel(settings=Settings(model.settings.changes()))
    for key, board in boards.items():
        model.take_down(key)
        assert (model.playing.match.caption, model.playing.match.described()) == board


def test_a_game_gives_what_rolling_its_notation_gives():
    options = "--seed", "5"
    game = printed_json("game", "two sixes in a row", "--games", "500", *options)
    rolled = printed_json("roll", EXAMPLES[1].notation, "--times", "500", *options)
    assert game["counts"] == rolled["counts"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("game chess", "No game is called"),
        ("game craps --sides 8", "not an option"),
        ("game decay --count 1001", "1 to 1,000"),
        ("samples d6 --size 0 --count 5", "out of range"),
    ],
)
def test_a_bad_command_names_its_cause(command, cause, capsys):
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err


def test_samples_on_the_command_line():
    printed = printed_json("samples", "2d6", "--size", "35", "--count", "1e5", "--seed", "1")
    exact = {"mean": 7, "sd": (1 / 6) ** 0.5}
    assert {key: printed["exact"][key] for key in exact} == pytest.approx(exact)
    assert {key: printed["simulated"][key] for key in exact} == pytest.approx(exact, abs=0.01)


def test_a_game_inside_a_definition_is_never_played_on_opening():
    line = "a = (x = 1; do x = x*1000*d2 until d100000 = 1 and d100000 = 1 and x > 5000; x); a"
    (model := GamesModel()).load(Own.of_line(line))
    model = GamesModel(settings=Settings(model.settings.changes()))
    model.playing.play()
    assert "Press Run" in Shown(model).caption()


def test_saving_keeps_the_run_and_the_match_and_asks_before_replacing_another_game():
    (model := GamesModel()).take_down("own")
    model.playing.play()
    model.take(list(model.run(model.rules, 10, 1))[-1])
    model.save("A")
    assert (model.playing.match.throws, model.sample.rules.name) == (1, "game “A”")
    assert not model.has_other("a")
    model.load(Own.of_line("do r = d6 until r = 6; turns # A"))
    assert model.has_other("a")


@pytest.mark.parametrize(
    "saved",
    [
        '[{"pig": ["", 1, [], []]}, {}]',
        '[{"pig": ["", Infinity, [["A", ""]], []]}, {}]',
        '[{"pig": ["", 1, [["A", "sly"], ["B", ""]], []]}, {}]',
        '[{}, {"x": {"results": ["x"], "lowest": 1, "wins": null}}]',
    ],
)
def test_a_garbled_match_starts_afresh(saved):
    model = GamesModel(settings=Settings({"games/open": "pig", "GamesModel/playing": saved}))
    assert [player.name for player in model.playing.match.players] == ["You", "Computer"]


@pytest.mark.parametrize("games", [50_000, 10**12])
def test_a_large_run_is_the_same_watched_or_not(games):
    watched, instant = (list(Collect().simulate(games, 4, each)) for each in (True, False))
    assert (len(watched) > len(instant), watched[-1].tally) == (True, instant[-1].tally)
    assert games > 10**6 or (watched[-1].results() == instant[-1].results()).all()

import copy
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from inarow import Game, Rules

ROOT = Path(__file__).parents[2]
VARIANTS = [
    *map(Rules.preset, Rules.preset_names()),
    Rules(5, 4, 3, 4, placement="Free", surface="torus", exact=True, stones=3, first_stones=2),
    Rules(start=["....", ".2..", "#1.."], connect=3, stones=2, to_move=1, to_place=1),
    Rules(to_move=1),
    Rules(1, 1, 1),
]


def test_tic_tac_toe_has_the_published_number_of_games():
    def results(game):
        if game.to_move is None:
            return [game.winner]
        return [it for action in game.legal_actions() for it in results(game.after(action))]

    found = results(Game(Rules.preset("tic_tac_toe")))
    assert [found.count(it) for it in (0, 1, None)] == [131_184, 77_904, 46_080]


def test_text_counts_from_one_and_code_from_zero():
    game = Game(Rules(width=9, height=7, connect=4, players=3), "4453")
    assert (game.history, game.to_move, game.ply, game.notation()) == (
        [3, 3, 4, 2],
        1,
        4,
        "4 4 5 3",
    )
    assert game.planes().shape == (4, 7, 9)
    assert np.argwhere(game.planes()[0]).tolist() == [[1, 3]]
    gomoku = Rules.preset("gomoku")
    assert (gomoku.action_of("c2"), gomoku.move_of(17)) == (17, "c2")


def test_a_game_ends_and_can_be_taken_back():
    game = Game(Rules(), "121212")
    game.play(np.int64(0))
    assert (game.to_move, game.winner, game.shares, game.legal_actions()) == (None, 0, [1, 0], [])
    with pytest.raises(ValueError, match="the game is over"):
        game.play(3)
    assert (game.undo(), game.to_move, game.shares) == (0, 0, None)
    assert Game().undo() is None


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_rules_and_games_survive_pickling_copying_and_repr(rules):
    game, generator = Game(rules), random.Random(1)
    while game.to_move is not None and game.ply < 40:
        game.play(generator.choice(game.legal_actions()))
    for twin in [pickle.loads(pickle.dumps(game)), copy.deepcopy(game), eval(repr(game))]:
        assert (twin, twin.rules, twin.key()) == (game, rules, game.key())
        assert hash(twin.rules) == hash(rules)
        twin.undo()
        assert twin != game
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")


def test_a_preset_keeps_its_obstacles():
    assert Game(Rules.preset("obstacles")).planes().sum(axis=0).min() == 0


def test_positions_come_in_any_form(tmp_path):
    classic = Rules.preset("classic")
    game = Game(classic, "4453")
    diagram = "......./......./......./......./...2.../..211.."
    link = "https://connect4.gamesolver.org/en/?pos=4453"
    for text in [diagram, link, game.share_code(), str(game), "\ufeff4 4 5 3\r\n"]:
        assert (Game(classic, text).key(), Game(classic, text).rules) == (game.key(), classic)
    assert Game(position=game.share_code()).rules == classic
    drawn = Game(classic, diagram)
    assert eval(repr(drawn)) == pickle.loads(pickle.dumps(drawn)) == drawn

    record = tmp_path / "game.sgf"
    record.write_text("(;GM[4]SZ[15];B[hh];W[ii])", encoding="utf-16")
    assert Game.load(record).notation() == "h8 i7"
    assert Game.load(ROOT / "configs/obstacles.ron").rules == Rules.preset("obstacles")


def test_keys_ignore_the_order_of_moves():
    one, same, mirror = (Game(Rules(), moves) for moves in ["123", "321", "654"])
    assert one.key() == same.key() != mirror.key()
    assert one.canonical_key() == mirror.canonical_key()


def test_a_foul_is_legal_and_loses():
    game = Game(Rules.preset("renju"), "g8 a1 f8 a3 h7 a5 h6 a7")
    assert game.forbidden_actions() == [game.rules.action_of("h8")]
    assert game.after(game.forbidden_actions()[0]).winner == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Rules(width=0), "width must be from 1 to 1000"),
        (lambda: Rules(width=-1), "not -1"),
        (lambda: Rules(height=10**30), "too large"),
        (lambda: Rules(connect=4.5), "not 4.5"),
        (lambda: Rules(players=256), "players must be from 2 to 255"),
        (lambda: Rules(players=3, misere=True), "two players"),
        (lambda: Rules(renju=True), "Renju needs"),
        (lambda: Rules(placement="up"), "not Gravity or Free"),
        (lambda: Rules(start="1.../...."), "floats"),
        (lambda: Rules(start=3), "start must be"),
        (lambda: Rules(to_move=2), "from 0 to 1"),
        (lambda: Rules(to_place=1), "needs to_move"),
        (lambda: Rules.preset("gomoko"), "did you mean"),
        (lambda: Rules().move_of(6), "from 0 to 5"),
        (lambda: Rules().action_of("7"), "from 1 to 6"),
        (lambda: Game(Rules(), "1111111"), "column 1 is full"),
        (lambda: Game(Rules(), Game(Rules(7, 6)).share_code()), "cannot be changed"),
        (lambda: Game(Rules(), "111111").play(0), "action 0 is illegal"),
        (lambda: Game().play(6), "from 0 to 5, not 6"),
        (lambda: Game().play(-1), "not -1"),
        (lambda: Game().play(2**16), "from 0 to 5"),
        (lambda: Game().play("4"), "expected an integer"),
        (lambda: Game.load("missing.ron"), "missing.ron"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()

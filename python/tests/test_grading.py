import math

import pytest

import inarow
from inarow import Player, Rules, Solver

SMALL = Rules(5, 4, 4)


def by_solver(pick):
    solver = Solver()

    def policy(games):
        scores = map(solver.solve_moves, games)
        return [pick(it, key=it.get) for it in scores]

    return policy


@pytest.mark.parametrize("rules", [SMALL, Rules(4, 4, 3, 3), Rules(5, 4, 4, stones=2)], ids=str)
def test_the_best_moves_always_keep_the_result_and_the_worst_never(rules):
    best, worst = (inarow.grade(by_solver(it), rules, positions=100, games=0) for it in (max, min))
    assert (best.accuracy, worst.accuracy, best.rating) == (1, 0, None)
    assert sum(best.positions.values()) == 100


def test_a_level_gets_about_its_own_rating():
    low, high = (inarow.grade(level, Rules(), positions=200) for level in (2, 5))
    assert low.rating == pytest.approx(Player(2).rating, abs=100)
    assert high.rating == pytest.approx(Player(5).rating, abs=100)
    assert all(low.by_stage[stage] <= high.by_stage[stage] for stage in low.by_stage)


def test_beyond_the_solver_there_is_still_a_rating():
    grade = inarow.grade("random", Rules.preset("gomoku"), games=4)
    assert math.isnan(grade.accuracy)
    assert grade.rating < Player(2).rating


def test_a_match_rotates_the_seats_and_repeats():
    def run():
        return inarow.match(Rules(9, 7, 4, 3), ["random", 6, "random"], 30, seed=5)

    played = run()
    assert played == run()
    assert played.seats[:3] == [[0, 1, 2], [2, 0, 1], [1, 2, 0]]
    assert len({tuple(game.history[:3]) for game in played.games[:3]}) == 1
    wins = sum(
        seats[game.winner] == 1 for game, seats in zip(played.games, played.seats, strict=True)
    )
    assert played.shares[1] == pytest.approx(wins / 30)
    assert wins > 24


def test_a_policy_cannot_spoil_the_games_or_pass_off_an_illegal_action():
    def meddler(games):
        actions = [game.legal_actions()[0] for game in games]
        for game in games:
            game.undo()
        return actions

    assert inarow.grade(meddler, SMALL, games=0) == inarow.grade("leftmost", SMALL, games=0)
    with pytest.raises(ValueError, match="illegal"):
        inarow.grade(lambda games: [0] * len(games), SMALL, games=0)
    with pytest.raises(ValueError, match="2 players, but 1 policies"):
        inarow.match(SMALL, [4])
    with pytest.raises(ValueError, match="games must be"):
        inarow.match(SMALL, [4, 4], 0)
    with pytest.raises(ValueError, match="from 1 to 1000,"):
        inarow.match(Rules(1000, 1000), [4, 4], 1001)

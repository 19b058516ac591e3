import _thread
import functools
import pickle
import threading

import pytest

import inarow
from inarow import Engine, Game, Player, Rules, Solver

CLASSIC = Rules.preset("classic")


def test_the_solver_agrees_with_minimax():
    rules = Rules(4, 3, 3)

    @functools.cache
    def minimax(code):
        game = Game(rules, code)
        if game.to_move is None:
            return 0 if game.winner is None else -1 - game.empty_cells // 2
        return max(-minimax(game.after(action).notation()) for action in game.legal_actions())

    solver, weak = Solver(), Solver(weak=True)
    for seed in range(20):
        game = inarow.opening(rules, 4, seed=seed)
        scores = {it: -minimax(game.after(it).notation()) for it in game.legal_actions()}
        best = max(scores.values())
        assert (solver.solve(game), solver.solve_moves(game)) == (best, scores)
        assert weak.solve(game) == (best > 0) - (best < 0)
        assert scores[solver.solve_line(game)[0]] == best


def test_the_solver_knows_published_values_and_says_when_it_is_cut_short():
    assert Solver().solve(Game(CLASSIC)) == 1
    assert Solver().solve(Game(Rules(5, 4, 3, 3), "332112121")) == -3
    solver = Solver(book=False)
    assert solver.solve(Game(CLASSIC), nodes=1000) is None
    assert solver.nodes >= 1000


def test_the_engine_scores_actions():
    analysis = Engine(seed=1).search(Game(CLASSIC, "4455"), nodes=20_000, every_move=True)
    assert analysis.best in (2, 5)
    assert analysis.score == analysis.scores[2] == analysis.scores[5] == inarow.Score(1, "win", 3)
    assert (len(analysis.line), sorted(analysis.scores)) == (3, list(range(7)))
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_levels_have_numbers_and_names():
    games = [Game(Rules(), "12121"), Game(Rules(), "656565")]
    assert Player(2)(games) == Player("expert", nodes=100)(games) == [0, 5]
    assert repr(Player("4")) == repr(pickle.loads(pickle.dumps(Player("medium")))) == "Player(4)"
    assert Player("leftmost").choose(Game(Rules(), "111111")) == 1
    assert (Player("Medium").rating, Player("random").rating) == (Player(4).rating, None)


def test_a_review_counts_from_zero():
    game = Game(Rules(), "1212131")
    review = inarow.review(game)
    mistake = next(it for it in review.mistakes if it.kind == "missed_block")
    assert (mistake.ply, mistake.player, mistake.action, mistake.better) == (5, 1, 2, [0])
    assert (mistake.idea, mistake.line, game.history[mistake.ply]) == ("run", [2, 0], 2)
    assert review.turning_point == mistake
    assert (len(review.chances), review.chances[-1]) == (8, [1, 0])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Player(11), "from 1 to 10"),
        (lambda: Player("easiest"), "not one of"),
        (lambda: Player(3).choose(Game(Rules(), "1212121")), "the game is over"),
        (lambda: Engine().search(Game(Rules(), "1212121")), "the game is over"),
        (lambda: Engine().search(Game(), seconds=-1), "seconds must be"),
        (lambda: Engine().search(Game(), seconds=float("nan")), "seconds must be"),
        (lambda: Solver().solve(Game(Rules(), "1212121")), "already won"),
        (lambda: inarow.review(Game(), effort=0), "effort must be"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize(
    "endless",
    [
        lambda game: Solver().solve(game),
        lambda game: Solver().solve_moves(game),
        lambda game: Solver().solve_line(game),
        lambda game: Engine(threads=2).search(game, seconds=float("inf")),
        lambda game: Player(10, seconds=1e30)([game] * 1000),
        lambda game: inarow.review(inarow.opening(Rules(30, 30, 5), 400, seed=1), effort=1000),
        lambda game: inarow.search([game] * 100, lambda _, it: (it[:, :2], it), simulations=10**5),
    ],
)
def test_long_calls_release_the_gil_and_answer_ctrl_c(endless):
    # The timer's thread can only run if the GIL is free.
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            endless(Game(Rules(11, 9), "6"))
    finally:
        timer.cancel()


def test_threads_can_share_a_solver():
    solver, scores = Solver(), []
    threads = [
        threading.Thread(target=lambda: scores.append(solver.solve(Game(Rules(6, 4)))))
        for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert scores == [-1] * 4

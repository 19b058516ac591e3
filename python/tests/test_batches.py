import numpy as np
import pytest

import inarow
from inarow import Game, Rules, VectorEnv

CLASSIC = Rules.preset("classic")


def uniform(observations, legal):
    return np.ones((len(legal), observations.shape[1] - 1)), legal


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(5, 4, 3, 3),
        Rules(4, 5, 4, placement="free", stones=2),
        Rules.preset("obstacles"),
    ],
    ids=str,
)
def test_steps_match_single_games_and_never_change_afterwards(rules):
    env, random = VectorEnv(rules, 8), np.random.default_rng(0)
    games, step, kept = [Game(rules) for _ in range(8)], env.reset(), []
    assert [it.dtype for it in step] == [np.uint8, np.bool_, np.uint8, np.bool_, np.float32]
    for _ in range(100):
        actions = [random.choice(np.flatnonzero(row)) for row in step.legal]
        step = env.step(actions)
        ended = [game.after(action) for game, action in zip(games, actions, strict=True)]
        games = [Game(rules) if game.to_move is None else game for game in ended]
        expected = (
            [game.planes() for game in games],
            [game.legal_mask() for game in games],
            [game.to_move for game in games],
            [game.to_move is None for game in ended],
            [game.shares or [0] * rules.players for game in ended],
        )
        kept.append((step, expected))
    assert env.games() == games
    assert sum(step.done.sum() for step, _ in kept) > 8
    np.testing.assert_equal(inarow.observe(games), step[:2])
    for step, expected in kept:
        for array, rows in zip(step, expected, strict=True):
            np.testing.assert_array_equal(array, np.array(rows))


def test_a_step_can_fill_the_callers_arrays():
    env = VectorEnv(Rules(), 2)
    step = env.reset()
    assert env.step(np.array([0, 9, 5], np.uint8)[::2], out=step) is step
    assert step.observations[:, 1, 0].argmax(axis=1).tolist() == [0, 5]

    frozen = step.shares.copy()
    frozen.flags.writeable = False
    for wrong in [
        step._replace(shares=frozen),
        step._replace(shares=np.asfortranarray(step.shares)),
        step._replace(shares=step.shares.astype(float)),
        step._replace(done=step.done[:1]),
        step._replace(done=step.legal.reshape(-1)[:2]),
    ]:
        with pytest.raises(ValueError, match="must be"):
            env.step([0, 0], out=wrong)
    assert [game.ply for game in env.games()] == [1, 1]


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([1, 0], "game 1: action 0 is illegal"),
        ([1, 6], "game 1: actions go from 0 to 5"),
        ([1, -1], "game 1: action -1"),
        ([1, 2**32 + 1], "game 1: actions go from"),
        (np.array([1, 2**64 - 1], np.uint64), "game 1"),
        ([1, 10**30], "must be integers"),
        ([1.0, 1.0], "must be integers"),
        ([True, True], "must be integers"),
        ([1], "shape"),
        ([[1], [1]], "shape"),
        (None, "must be integers"),
    ],
)
def test_an_illegal_action_changes_no_game(actions, words):
    env = VectorEnv(Rules(), 2)
    for _ in range(6):
        env.step([0, 0])
    before = env.games()
    with pytest.raises(ValueError, match=words):
        env.step(actions)
    assert env.games() == before


@pytest.mark.parametrize("games", [0, -1, 10**12, 1.5])
def test_impossible_batches_are_refused(games):
    with pytest.raises(ValueError, match=r"at least one|integer|16 GiB"):
        VectorEnv(Rules(), games)


def test_the_search_gives_targets_that_respect_proofs():
    found = inarow.search([Game(CLASSIC, "4455"), Game(CLASSIC)], uniform, seed=1)
    assert found.policy[0].tolist() == [0, 0, 0.5, 0, 0, 0.5, 0]
    assert found.actions[0] in (2, 5)
    assert (found.proofs, found.values[0].tolist()) == (["win", None], [1, 0])
    np.testing.assert_allclose(found.policy[1], found.visits[1] / 200)


def test_the_search_follows_the_network_in_any_memory_order():
    def likes_the_left(observations, legal):
        corner = observations[:, :-1, 0, 0]
        return np.asfortranarray(1.0 + 8 * corner), legal.tolist()

    rules = Rules(9, 9, 9, 3)
    games = [Game(rules, moves) for moves in ["", "5", "5 5"]]
    assert inarow.search(games, likes_the_left).actions.tolist() == [0, 0, 0]


def test_a_fixed_batch_has_one_shape_and_the_same_result():
    def run(fixed_batch):
        sizes = set()

        def network(observations, legal):
            sizes.add(len(observations))
            return uniform(observations, legal)

        games = [Game(CLASSIC, moves) for moves in ["4455", "", "44"]]
        return sizes, inarow.search(games, network, seed=3, noise=0.5, fixed_batch=fixed_batch)

    (padded, same), (shrinking, found) = run(True), run(False)
    assert padded == {3} < shrinking
    np.testing.assert_equal(tuple(same), tuple(found))


@pytest.mark.parametrize(
    ("games", "network", "options", "words"),
    [
        ([], uniform, {}, "at least one"),
        ([Game(), Game(CLASSIC)], uniform, {}, "game 1 has other rules"),
        ([Game(Rules(), "1212121")], uniform, {}, "game 0: the game is over"),
        ([Game()], uniform, {"simulations": 0}, "simulations must be"),
        ([Game()], uniform, {"simulations": 10**12}, "16 GiB"),
        ([Game()], uniform, {"temperature": -1}, "temperature must be"),
        ([Game()], uniform, {"noise_alpha": 0}, "noise_alpha must be"),
        ([Game()], lambda *_: None, {}, "must return a pair"),
        ([Game()], lambda *it: uniform(*it)[::-1], {}, "values in the shape"),
        ([Game()], lambda _, legal: ([[1, 1]], legal - 2.0), {}, "priors must be finite"),
        ([Game()], lambda _, legal: ([[np.nan, 1]], legal), {}, "values must be finite"),
    ],
)
def test_the_search_refuses_bad_input(games, network, options, words):
    with pytest.raises(ValueError, match=words):
        inarow.search(games, network, **options)


@pytest.mark.parametrize("number", [0, -0.0, 1e-44, 3e38])
def test_extreme_numbers_still_give_a_legal_action(number):
    def network(_, legal):
        return np.full((len(legal), 2), number), np.full(legal.shape, number)

    options = {"exploration": number, "temperature": number, "noise_alpha": number or None}
    found = inarow.search([Game(Rules(), "111111")], network, noise=1, **options)
    assert found.actions[0] in range(1, 6)
    assert found.policy.sum() == pytest.approx(1)

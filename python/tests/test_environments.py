import copy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import inarow
from inarow import Rules

VARIANTS = [
    Rules(),
    Rules(7, 6, 3, 3),
    Rules.preset("tic_tac_toe"),
    Rules.preset("obstacles"),
    Rules(7, 7, 5, placement="free", stones=2, to_move=1),
]


def test_numpy_is_the_only_dependency():
    code = "import inarow, sys; assert not {'gymnasium', 'pettingzoo'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


# It warns of every observation that has a mask, unless the environment is one of its own.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_pettingzoo_accepts_the_environment(rules):
    api_test(inarow.pettingzoo.env(rules), num_cycles=200)
    seed_test(lambda: inarow.pettingzoo.env(rules))


def test_each_agent_sees_its_own_pieces_first_and_gets_its_reward():
    env = inarow.pettingzoo.env(Rules(5, 4, 2, 3), render_mode="ansi")
    env.reset()
    for action in [0, 2, 4]:
        env.step(action)
    with pytest.raises(ValueError, match="from 0 to 4"):
        env.step(5)
    for agent, columns in zip(env.agents, [[0, 2, 4], [2, 4, 0], [4, 0, 2]], strict=True):
        seen = env.observe(agent)
        assert seen["observation"][:3, 0].argmax(axis=1).tolist() == columns
        assert seen["action_mask"].any() == (agent == "player_0")
    env.step(0)
    assert env.render() == str(env.game)
    rewards = {}
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    assert rewards == {"player_0": 1, "player_1": -0.5, "player_2": -0.5}


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
@pytest.mark.parametrize("level", [1, 6])
def test_gymnasium_accepts_the_environment(rules, level):
    check_env(inarow.gymnasium.env(rules, level))


def test_an_agent_plays_a_level_from_any_seat():
    env = gymnasium.make("inarow.gymnasium:InARow-v0", level="leftmost")
    seats = set()
    for seed in range(8):
        planes, info = env.reset(seed=seed)
        seats.add(info["seat"])
        assert planes[1].sum() == info["seat"]
        steps = [env.step(5) for _ in range(4 - info["seat"])]
        assert [step[1] for step in steps[:-1]] == [0] * (len(steps) - 1)
        assert steps[-1][1:3] == (-1 if info["seat"] else 1, True)
        assert steps[-1][0][0, :, 5].sum() == len(steps)
    assert seats == {0, 1}


def test_environments_take_a_presets_name_and_can_be_copied():
    solo, table = inarow.gymnasium.env("classic", 5, seat=0), inarow.pettingzoo.env("classic")
    assert solo.rules == table.rules == Rules(7, 6)
    assert "classic" in solo.spec.to_json()
    solo.reset(seed=0)
    for env, plies in [(solo, 2), (table, 1)]:
        twin = copy.deepcopy(env)
        twin.step(3)
        assert (env.game.ply, twin.game.ply) == (0, plies)


def test_truncated_agents_leave():
    env = inarow.pettingzoo.env()
    env.truncations = dict.fromkeys(env.agents, True)
    for _ in env.agent_iter():
        env.step(None)
    assert env.agents == []


def test_an_action_on_a_taken_cell_loses():
    env = inarow.gymnasium.env(Rules.preset("tic_tac_toe"), seat=1)
    _, info = env.reset(seed=0)
    with pytest.raises(ValueError, match="from 0 to 8"):
        env.step(9)
    _, reward, terminated, _, info = env.step(np.argmin(info["action_mask"]))
    assert (reward, terminated, info["illegal"]) == (-1, True, True)
    with pytest.raises(ValueError, match="call reset"):
        env.step(0)

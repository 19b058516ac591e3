"""A PettingZoo environment, in which every seat is an agent."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from inarow import _spaces
from inarow._native import Game, Rules

Observation = dict[str, NDArray[Any]]


class InARowEnv(AECEnv[str, Observation, int | None]):
    """The agents are "player_0" and on. With several pieces a turn, one acts several times running.

    An observation has "observation", the planes with that agent's pieces first, and "action_mask".
    The winner's reward is 1, and the losers' add up to -1. An illegal action raises `ValueError`.
    """

    def __init__(self, rules: Rules | str | None = None, render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = {
            "name": "inarow_v0",
            "render_modes": _spaces.RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = _spaces.checked_render_mode(render_mode)
        self.rules = _spaces.as_rules(rules)
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        actions, planes = self.rules.action_count, _spaces.planes_space(self.rules)
        mask = spaces.Box(0, 1, (actions,), np.int8)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict({"observation": planes, "action_mask": mask})
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = Game(self.rules)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self.game.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, self.game.to_move is None)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = self.game.legal_mask() & (self.game.to_move == seat)
        planes = _spaces.planes_of(self.game, seat)
        return {"observation": planes, "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise ValueError("the game is over; call reset")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is to move, so its action can't be None")
        self.game.play(action)
        self.agent_selection = self.possible_agents[self.game.turn]
        if shares := self.game.shares:
            rewards = (_spaces.reward(share, len(shares)) for share in shares)
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return _spaces.render(self.game, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""


def env(rules: Rules | str | None = None, render_mode: str | None = None) -> InARowEnv:
    """An AEC environment for some rules or a preset's name, or else the default game."""
    return InARowEnv(rules, render_mode)

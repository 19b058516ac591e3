"""A Gymnasium environment, in which one agent plays against a level."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from inarow import _spaces
from inarow._native import Game, Player, Rules
from inarow.matches import LEVEL_NODES, new_seed

Planes = NDArray[np.uint8]


class InARowEnv(gymnasium.Env[Planes, Any]):
    """The agent has one seat, by default a random one in each game. A level has the others.

    An observation is the planes with the agent's pieces first. A win's reward is 1, a draw's 0, and
    a loss's -1 over the number of rivals. An action in a full column or cell loses the game, since
    many algorithms take no mask. For those that do, there is `info["action_mask"]`. If the rivals
    end the game before the agent's first move, any action collects the result.
    """

    metadata = {"render_modes": _spaces.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | None = None,
        level: int | str = 4,
        seat: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.rules = _spaces.as_rules(rules)
        if seat is not None and seat not in range(self.rules.players):
            raise ValueError(
                f"seat must be None or from 0 to {self.rules.players - 1}, not {seat!r}"
            )
        self.render_mode = _spaces.checked_render_mode(render_mode)
        self.observation_space = _spaces.planes_space(self.rules)
        self.action_space = gymnasium.spaces.Discrete(self.rules.action_count)
        self.game, self.seat = Game(self.rules), 0
        self._level, self._fixed_seat = level, seat
        self._rivals = Player(level)
        self._is_playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        self._rivals = Player(self._level, seed=new_seed(self.np_random), nodes=LEVEL_NODES)
        drawn = int(self.np_random.integers(self.rules.players))
        self.seat = drawn if self._fixed_seat is None else int(self._fixed_seat)
        self.game, self._is_playing = Game(self.rules), True
        return self._play_rivals()

    def step(self, action: int) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise ValueError("no game is in progress; call reset")
        if not self.action_space.contains(action):
            raise ValueError(f"actions go from 0 to {self.rules.action_count - 1}, not {action!r}")
        is_legal = bool(self.game.legal_mask()[int(action)])
        is_forfeit = not is_legal and self.game.to_move is not None
        if is_legal:
            self.game.play(action)
        planes, info = self._play_rivals()
        shares, players = self.game.shares, self.rules.players
        self._is_playing = not (shares or is_forfeit)
        share = shares[self.seat] if shares else 0.0
        reward = 0.0 if self._is_playing else _spaces.reward(share, players)
        return planes, reward, not self._is_playing, False, info | {"illegal": is_forfeit}

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, under the name that sb3-contrib looks for."""
        return self.game.legal_mask()

    def render(self) -> Any:
        return _spaces.render(self.game, self.render_mode)

    def _play_rivals(self) -> tuple[Planes, dict[str, Any]]:
        while self.game.to_move not in (None, self.seat):
            self.game.play(self._rivals.choose(self.game))
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().astype(np.int8), "seat": self.seat}
        return _spaces.planes_of(self.game, self.seat), info


def env(
    rules: Rules | str | None = None,
    level: int | str = 4,
    seat: int | None = None,
    render_mode: str | None = None,
) -> InARowEnv:
    """The same as `gymnasium.make("inarow.gymnasium:InARow-v0", ...)`, without its wrappers."""
    made = gymnasium.make("InARow-v0", rules=rules, level=level, seat=seat, render_mode=render_mode)
    assert isinstance(made.unwrapped, InARowEnv)
    return made.unwrapped


gymnasium.register("InARow-v0", "inarow.gymnasium:InARowEnv")

"""What the PettingZoo and Gymnasium environments have in common."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from inarow._native import Game, Rules

RENDER_MODES = ["ansi", "human"]


def as_rules(rules: Rules | str | None) -> Rules:
    """A preset's name will do, since a spec that is saved as JSON can hold no `Rules`."""
    return Rules.preset(rules) if isinstance(rules, str) else Game(rules).rules


def planes_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Box(0, 1, rules.observation_shape, np.uint8)


def planes_of(game: Game, player: int) -> NDArray[np.uint8]:
    """The planes with this player's pieces first, whoever is to move."""
    planes = game.planes()
    planes[:-1] = np.roll(planes[:-1], game.turn - player, axis=0)
    return planes


def reward(share: float, players: int) -> float:
    """1 for a win and 0 for a draw. The losers' rewards add up to -1."""
    return round(share * players - 1) / (players - 1)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {mode!r}")
    return mode


def render(game: Game, mode: str | None) -> str | None:
    if mode == "human":
        print(game)
    return str(game) if mode == "ansi" else None

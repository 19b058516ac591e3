"""Many games that step in one call."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inarow._native import Game, GameBatch, Rules, write_observations


class Step(NamedTuple):
    """The games after a step. Where one is `done`, the first three fields show the next game."""

    observations: NDArray[np.uint8]
    """[games, players + 1, height, width], as `Game.planes`."""
    legal: NDArray[np.bool_]
    """[games, actions]."""
    to_move: NDArray[np.uint8]
    """[games]."""
    done: NDArray[np.bool_]
    """[games]: whether this action ended the game."""
    shares: NDArray[np.float32]
    """[games, players]: the result where `done`, by seat, and otherwise 0."""


class VectorEnv:
    """Games under the same rules, which each take one action in a step and start again when done.

    Each step has new arrays, unless an earlier step is passed as `out` to be filled again.
    """

    def __init__(self, rules: Rules, games: int) -> None:
        self._batch = GameBatch(rules, games)
        self.rules = rules
        self._count = int(games)
        self._layout: list[tuple[tuple[int, ...], type[Any]]] = [
            ((self._count, *rules.observation_shape), np.uint8),
            ((self._count, rules.action_count), np.bool_),
            ((self._count,), np.uint8),
            ((self._count,), np.bool_),
            ((self._count, rules.players), np.float32),
        ]

    def __len__(self) -> int:
        return self._count

    def reset(self, *, out: Step | None = None) -> Step:
        """Starts every game again."""
        out = self._arrays(out)
        self._batch.step(None, out)
        return out

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Plays one action in each game. An illegal one is an error, and changes no game."""
        out = self._arrays(out)
        self._batch.step(checked_actions(actions, self._count), out)
        return out

    def games(self) -> list[Game]:
        """Copies of the games as they stand, such as `search` takes."""
        return self._batch.games()

    def _arrays(self, out: Step | None) -> Step:
        if out is None:
            return Step(*[np.empty(shape, dtype) for shape, dtype in self._layout])
        for name, array, (shape, dtype) in zip(Step._fields, out, self._layout, strict=True):
            if not isinstance(array, np.ndarray) or array.shape != shape or array.dtype != dtype:
                raise ValueError(f"out.{name} must be an array of {np.dtype(dtype)}, shape {shape}")
        return out


def checked_actions(actions: ArrayLike, games: int) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu" or array.shape != (games,):
        raise ValueError(
            f"actions must be integers in the shape ({games},), not {array.dtype} in {array.shape}"
        )
    return np.ascontiguousarray(array, np.int64)


def observe(games: Sequence[Game]) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The observations and the legal masks of games under the same rules, as in a `Step`."""
    if len(games) == 0:
        raise ValueError("a batch needs at least one game")
    rules = games[0].rules
    observations = np.empty((len(games), *rules.observation_shape), np.uint8)
    legal = np.empty((len(games), rules.action_count), np.bool_)
    write_observations(games, observations, legal)
    return observations, legal

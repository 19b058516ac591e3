"""AlphaZero's loop, for any rules and any number of players. It needs only NumPy."""

from collections import deque
from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

import inarow

Planes = NDArray[np.uint8]
Floats = NDArray[np.float32]


class Model(Protocol):
    """A network. Its values are each player's share of the game, the mover's first."""

    def predict(self, planes: Planes, legal: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """The values and the priors."""

    def learn(self, planes: Planes, values: Floats, policy: Floats) -> None:
        """One step of gradient descent towards these targets."""


def self_play(
    rules: inarow.Rules,
    model: Model,
    *,
    games: int = 256,
    simulations: int = 48,
    window: int = 100_000,
    seed: int = 0,
) -> Iterator[int]:
    """Makes a move in every game and learns, for ever. Yields the number of games finished."""
    random, env = np.random.default_rng(seed), inarow.VectorEnv(rules, games)
    # The latest positions of finished games, and those of each game in progress.
    replay: deque[tuple[Planes, Floats, Floats]] = deque(maxlen=window)
    pending: list[list[tuple[int, Planes, Floats, Floats]]] = [[] for _ in range(games)]
    step, finished = env.reset(), 0
    while True:
        found = inarow.search(
            env.games(),
            model.predict,
            simulations=simulations,
            exploration=1.0,
            noise=0.25,
            temperature=1.0,
            temperature_drop=rules.width * rules.height // 3,
            seed=int(random.integers(2**32)),
        )
        rows = zip(
            step.to_move.tolist(), step.observations, found.values, found.policy, strict=True
        )
        for positions, row in zip(pending, rows, strict=True):
            positions.append(row)
        step = env.step(found.actions)

        for game in np.flatnonzero(step.done):
            # TD(λ): the result is blended with the later searches' values, which are less noisy.
            shares = step.shares[game]
            for mover, planes, values, policy in reversed(pending[game]):
                shares = 0.9 * shares + 0.1 * np.roll(values, mover)
                replay.append((planes, np.roll(shares, -mover), policy))
            pending[game].clear()
            finished += 1

        for _ in range(8 if replay else 0):
            batch = [replay[index] for index in random.integers(len(replay), size=games)]
            planes, values, policy = (np.stack(column) for column in zip(*batch, strict=True))
            # The mirror image of a position is worth the same.
            flip = random.random(games) < 0.5
            planes[flip] = planes[flip, ..., ::-1]
            by_column = policy.reshape(games, -1, rules.width)
            by_column[flip] = by_column[flip, :, ::-1]
            model.learn(planes, values, policy)
        yield finished

"""Steps and simulations a second, on one core. Run it with no arguments."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import inarow

Floats = NDArray[np.float32]


def random_actions(rules: inarow.Rules, games: int, steps: int) -> list[NDArray[np.int64]]:
    """Legal actions for each step from the start, so that choosing them is not timed."""
    env, random = inarow.VectorEnv(rules, games), np.random.default_rng(0)
    step, actions = env.reset(), []
    for _ in range(steps):
        actions.append(((1 + random.random(step.legal.shape)) * step.legal).argmax(axis=1))
        step = env.step(actions[-1])
    return actions


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def steps_per_second(rules: inarow.Rules, games: int, steps: int, *, reuse: bool = False) -> float:
    env, actions = inarow.VectorEnv(rules, games), random_actions(rules, games, steps)

    def replay() -> None:
        step = env.reset()
        for row in actions:
            step = env.step(row, out=step if reuse else None)

    return games * steps / median_seconds(replay)


def simulations_per_second(rules: inarow.Rules, games: int, *, varied: bool) -> float:
    """With one linear layer as the network. Only the simulations that ran are counted.

    If `varied`, the games have random openings and the weights are random. Otherwise the boards are
    empty and the weights are 0, so the trees stay shallow.
    """
    random = np.random.default_rng(0)
    shape = (int(np.prod(rules.observation_shape)), rules.players + rules.action_count)
    weights = random.normal(0, 0.1 if varied else 0, shape).astype(np.float32)
    roots = [inarow.opening(rules, seed % 12 if varied else 0, seed=seed) for seed in range(games)]

    def evaluate(planes: NDArray[np.uint8], _: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        outputs = np.exp(planes.reshape(len(planes), -1).astype(np.float32) @ weights)
        return outputs[:, : rules.players], outputs[:, rules.players :]

    def search() -> inarow.SearchResult:
        return inarow.search(roots, evaluate, simulations=200, noise=0.25, seed=0)

    return int(search().visits.sum()) / median_seconds(search)


def main() -> None:
    for name, steps in [("classic", 1000), ("gomoku", 500), ("five_players_100x100", 100)]:
        rules = inarow.Rules.preset(name)
        new, reused = (steps_per_second(rules, 1024, steps, reuse=it) for it in (False, True))
        print(f"{name}: {new:,.0f} steps a second, and {reused:,.0f} into the same arrays")
    for name in ["classic", "gomoku"]:
        rules = inarow.Rules.preset(name)
        even, varied = (simulations_per_second(rules, 256, varied=it) for it in (False, True))
        print(f"{name}: {even:,.0f} simulations a second, and {varied:,.0f} in varied games")


if __name__ == "__main__":
    main()

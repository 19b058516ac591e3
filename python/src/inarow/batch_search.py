"""Monte Carlo tree search in many games at once, over a network of your own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inarow._native import BatchSearch, Game
from inarow.results import Proof

Evaluate = Callable[[NDArray[np.uint8], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]


class SearchResult(NamedTuple):
    """What `search` found in each game."""

    actions: NDArray[np.int64]
    """[games]: the action to play, drawn from the policy at the temperature."""
    policy: NDArray[np.float32]
    """[games, actions]: the target for a network. It is the share of the visits, except that
    actions known to lose get none, and the best known results share it if they are as good."""
    visits: NDArray[np.uint32]
    """[games, actions]."""
    values: NDArray[np.float32]
    """[games, players]: each player's expected share, the mover's first."""
    proofs: list[Proof | None]
    """What is proven for each mover."""


def search(
    games: Sequence[Game],
    evaluate: Evaluate,
    *,
    simulations: int = 200,
    exploration: float = 1.25,
    full_width: bool = True,
    noise: float = 0.0,
    noise_alpha: float | None = None,
    temperature: float = 0.0,
    temperature_drop: int | None = None,
    seed: int | None = None,
    fixed_batch: bool = False,
) -> SearchResult:
    """Searches unfinished games under the same rules, passing `evaluate` a leaf from each.

    `evaluate(observations, legal)` returns `(values, priors)`. `values[leaf]` has each player's
    expected share in the order of the planes, the mover's first, and `priors[leaf]` has each
    action's probability. Both are scaled to sum to 1, after illegal actions are left out.

    Args:
        simulations: For each game. A proof of the result ends them early.
        exploration: PUCT's constant.
        full_width: If false, a node has only as many children as the square root of its visits.
        noise: The fraction of the root's priors that Dirichlet noise replaces.
        noise_alpha: Its concentration, by default 10 over the number of legal actions.
        temperature: For the choice of action. At 0 it is the one with the most policy.
        temperature_drop: From this ply on, the temperature is 0.
        fixed_batch: Pads every batch to `len(games)`, so that a jitted function compiles once.
    """
    trees = BatchSearch(
        games,
        simulations,
        exploration,
        full_width,
        noise,
        noise_alpha,
        temperature,
        temperature_drop,
        seed,
    )
    rules = games[0].rules
    while leaves := trees.leaf_count():
        size = len(games) if fixed_batch else leaves
        observations = np.zeros((size, *rules.observation_shape), np.uint8)
        legal = np.ones((size, rules.action_count), np.bool_)
        trees.observe(observations[:leaves], legal[:leaves])
        answer = evaluate(observations, legal)
        if not isinstance(answer, Sequence) or len(answer) != 2:
            raise ValueError("evaluate must return a pair: (values, priors)")
        values, priors = answer
        trees.answer(
            _checked("values", values, (size, rules.players))[:leaves],
            _checked("priors", priors, (size, rules.action_count))[:leaves],
        )
    actions, policy, visits, shares, proofs = trees.finish()
    rows = (len(actions), -1)
    return SearchResult(
        actions, policy.reshape(rows), visits.reshape(rows), shares.reshape(rows), proofs
    )


def _checked(name: str, numbers: ArrayLike, shape: tuple[int, int]) -> NDArray[np.float32]:
    array = np.ascontiguousarray(numbers, np.float32)
    if array.shape != shape:
        raise ValueError(
            f"evaluate must return (values, priors), with {name} in the shape {shape}, "
            f"not {array.shape}"
        )
    return array

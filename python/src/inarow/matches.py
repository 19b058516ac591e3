"""Matches in which all the games move together, so that a network sees them as one batch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from inarow import _native
from inarow._native import Game, Player, Rules
from inarow.vector_env import checked_actions

Policy = Callable[[list[Game]], ArrayLike] | int | str
"""A function from a list of unfinished games to an action for each, or a level."""

# Level 10 has these nodes for a move, so that seeded games repeat. The others have fewer anyway.
LEVEL_NODES = 100_000


@dataclass(frozen=True)
class Match:
    """The result of `match`."""

    shares: list[float]
    """Each policy's mean share of a game, from 0 to 1."""
    games: list[Game] = field(repr=False)
    seats: list[list[int]] = field(repr=False)
    """For each game, the index of the policy in each seat."""


def match(
    rules: Rules,
    policies: Sequence[Policy],
    games: int = 100,
    *,
    opening: int | None = None,
    seed: int = 0,
) -> Match:
    """Plays games between one policy for each player, with the seats rotated.

    Each game opens with `opening` random moves, by default one for each player. An opening is
    played once in each rotation.
    """
    players = rules.players
    if len(policies) != players:
        raise ValueError(f"the game has {players} players, but {len(policies)} policies were given")
    check_count("games", games, least=1, most=min(100_000, 10**9 // (rules.width * rules.height)))
    random = np.random.default_rng(seed)
    choosers = [as_function(policy, random) for policy in policies]
    plies = players if opening is None else opening
    seeds = [new_seed(random) for _ in range(0, games, players)]
    played = [_native.opening(rules, plies, seed=seeds[index // players]) for index in range(games)]
    seats = [[(seat - index) % players for seat in range(players)] for index in range(games)]
    while any(game.to_move is not None for game in played):
        for entrant, choose in enumerate(choosers):
            due = [
                game
                for game, seated in zip(played, seats, strict=True)
                if game.to_move is not None and seated[game.to_move] == entrant
            ]
            for game, action in zip(due, actions_in(due, choose), strict=True):
                game.play(action)
    totals = np.zeros(players)
    for game, seated in zip(played, seats, strict=True):
        totals[seated] += np.array(game.shares)
    return Match((totals / games).round(6).tolist(), played, seats)


def as_function(policy: Policy, random: np.random.Generator) -> Callable[[list[Game]], ArrayLike]:
    return policy if callable(policy) else Player(policy, seed=new_seed(random), nodes=LEVEL_NODES)


def actions_in(games: list[Game], choose: Callable[[list[Game]], ArrayLike]) -> list[int]:
    """A legal action for each game. The policy is given copies, which it may change."""
    if not games:
        return []
    actions: list[int] = checked_actions(choose([it.copy() for it in games]), len(games)).tolist()
    for game, action in zip(games, actions, strict=True):
        if action not in game.legal_actions():
            raise ValueError(f"{choose!r} chose the illegal action {action} in {game!r}")
    return actions


def new_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**32))


def check_count(name: str, count: int, *, least: int, most: int = 100_000) -> None:
    if not isinstance(count, int | np.integer) or not least <= count <= most:
        raise ValueError(f"{name} must be an integer from {least} to {most}, not {count!r}")

"""How good a policy is: against the exact solver, and on the ladder of levels."""

import functools
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from inarow._native import Game, Player, Rules, Solver
from inarow.matches import Policy, actions_in, as_function, check_count, match, new_seed

STAGES = ("opening", "middle", "end")
# These bound the solver's time. A position's moves share its nodes, which take many times as long
# under rules that have no bitboard.
MOST_EMPTY_CELLS = 48
NODES_ON_A_BITBOARD = 4_000_000
NODES_OTHERWISE = 250_000
# All the positions together may take this many times one position's limit.
TOTAL_NODES_FACTOR = 25
# The levels whose games give the positions, from one that blunders to one that seldom does.
SAMPLED_LEVELS = range(2, 9)
# Level 10 is left out, as its strength depends on its time.
RATED_LEVELS = range(1, 10)


@dataclass(frozen=True)
class Grade:
    """The result of `grade`. A share of no positions is NaN."""

    accuracy: float
    """The share of the positions in which the policy keeps the exact result."""
    by_stage: dict[str, float]
    """The same for "opening", "middle" and "end", which are thirds of the longest game."""
    positions: dict[str, int]
    """How many positions each stage has."""
    rating: float | None
    """On the ladder's Elo scale, where level 1 has 0 and level 9 has 1570."""
    against: dict[int, float]
    """The policy's share against each level that it played."""


class _SolvedPosition(NamedTuple):
    game: Game
    good_actions: frozenset[int]
    """Those that keep the exact result."""
    stage: str


def grade(
    policy: Policy, rules: Rules, *, positions: int = 1000, games: int = 100, seed: int = 0
) -> Grade:
    """Grades a policy on up to `positions` solved positions, and by `games` against a few levels.

    The positions come from games between the levels, and in each some move throws away a win or a
    draw. They are solved once for the rules and the seed, and kept. Those beyond the solver's reach
    are left out, which on a large board is all. With `games=0` there is no rating.
    """
    check_count("positions", positions, least=0)
    check_count("games", games, least=0)
    random = np.random.default_rng(seed)
    choose = as_function(policy, random)
    solved = _solved_positions(rules, positions, seed)
    kept: dict[str, list[bool]] = {stage: [] for stage in STAGES}
    actions = actions_in([position.game for position in solved], choose)
    for position, action in zip(solved, actions, strict=True):
        kept[position.stage].append(action in position.good_actions)
    against = _bisect_ladder(choose, rules, games, random) if games else {}
    return Grade(
        accuracy=_mean([it for stage in STAGES for it in kept[stage]]),
        by_stage={stage: _mean(kept[stage]) for stage in STAGES},
        positions={stage: len(kept[stage]) for stage in STAGES},
        rating=_rating(against, games, rules.players) if games else None,
        against=dict(sorted(against.items())),
    )


def _mean(results: list[bool]) -> float:
    return sum(results) / len(results) if results else math.nan


@functools.lru_cache(maxsize=8)
def _solved_positions(rules: Rules, count: int, seed: int) -> list[_SolvedPosition]:
    random, solver = np.random.default_rng(seed), Solver(weak=True)
    nodes = NODES_ON_A_BITBOARD if _suits_a_bitboard(rules) else NODES_OTHERWISE
    room = Game(rules).empty_cells
    found: dict[int, _SolvedPosition] = {}
    played = 0
    # On a tiny or a huge board, most games bring no new position.
    while (
        len(found) < count
        and played < 5 + 2 * len(found)
        and solver.nodes < TOTAL_NODES_FACTOR * nodes
    ):
        levels = [int(level) for level in random.choice(SAMPLED_LEVELS, rules.players)]
        game = match(rules, levels, 1, seed=new_seed(random)).games[0]
        played += 1
        # Backwards, since each position is harder than the one after it.
        while game.empty_cells < MOST_EMPTY_CELLS and game.undo() is not None:
            if game.canonical_key() in found:
                continue
            results = solver.solve_moves(game, nodes=nodes // len(game.legal_actions()))
            if None in results.values():
                break
            best = max(result or 0 for result in results.values())
            good = frozenset(action for action, result in results.items() if result == best)
            if len(good) < len(results):
                stage = STAGES[len(STAGES) * game.ply // room]
                found[game.canonical_key()] = _SolvedPosition(game.copy(), good, stage)
    return list(found.values())[:count]


def _suits_a_bitboard(rules: Rules) -> bool:
    is_usual = (rules.players, rules.placement, rules.stones) == (2, "gravity", 1)
    return is_usual and not rules.exact and rules.surface != "torus"


def _bisect_ladder(
    policy: Policy, rules: Rules, games: int, random: np.random.Generator
) -> dict[int, float]:
    """Bisects the ladder, and returns the policy's share against each level on the way."""
    against = {}
    levels = RATED_LEVELS
    while levels:
        middle = len(levels) // 2
        rivals = [levels[middle]] * (rules.players - 1)
        share = match(rules, [policy, *rivals], games, seed=new_seed(random)).shares[0]
        against[levels[middle]] = share
        levels = levels[middle + 1 :] if share > 1 / rules.players else levels[:middle]
    return against


def _rating(against: dict[int, float], games: int, players: int) -> float:
    """The rating at which the expected shares add up to the real ones.

    Players are expected to share a game in proportion to 10 ** (rating / 400). One drawn game is
    added to each match, so that winning or losing all gives a finite rating.
    """
    ratings = np.array([Player(level).rating for level in against], float)
    real = sum((games * share + 1 / players) / (games + 1) for share in against.values())
    candidates = np.arange(-3000, 5000)
    rivals = (players - 1) * 10 ** ((ratings - candidates[:, None]) / 400)
    return float(np.interp(real, (1 / (1 + rivals)).sum(axis=1), candidates).round())

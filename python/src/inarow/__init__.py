"""Connect Four for any board size, any number of players and any run length.

Actions and players count from 0, and the first row is at the bottom. Bad input raises `ValueError`.
"""

import importlib
from types import ModuleType

from inarow._native import VERSION, Engine, Game, Player, Rules, Solver, opening, review
from inarow.batch_search import SearchResult, search
from inarow.grading import Grade, grade
from inarow.matches import Match, Policy, match
from inarow.results import Analysis, Mistake, Review, Score
from inarow.vector_env import Step, VectorEnv, observe

__version__ = VERSION
__all__ = [
    "Analysis",
    "Engine",
    "Game",
    "Grade",
    "Match",
    "Mistake",
    "Player",
    "Policy",
    "Review",
    "Rules",
    "Score",
    "SearchResult",
    "Solver",
    "Step",
    "VectorEnv",
    "grade",
    "match",
    "observe",
    "opening",
    "review",
    "search",
]


def __getattr__(name: str) -> ModuleType:
    # These need packages that may not be installed, so they load on first use.
    if name in ("gymnasium", "pettingzoo"):
        return importlib.import_module(f"inarow.{name}")
    raise AttributeError(f"module 'inarow' has no attribute {name!r}")

"""What the engine and the coach return."""

from dataclasses import dataclass
from typing import Literal

Proof = Literal["win", "loss", "draw", "no_win", "no_loss"]


@dataclass(frozen=True)
class Score:
    """What a position or an action is worth to the player to move."""

    estimate: float
    """The expected share of the game, from 0 to 1."""
    proof: Proof | None
    """What is certain, whatever the others play."""
    plies: int | None
    """The most plies that a proven win or loss takes."""


@dataclass(frozen=True)
class Analysis:
    """What `Engine.search` found."""

    best: int
    score: Score
    line: list[int]
    """The principal variation, which starts with `best`."""
    scores: dict[int, Score]
    """The actions that were searched, best first."""
    nodes: int


@dataclass(frozen=True)
class Mistake:
    """An action where another was better."""

    ply: int
    """Its index in `Game.history`."""
    player: int
    action: int
    better: list[int]
    kind: str
    """Such as "missed_block" or "allowed_fork". All but "doubtful" are proven."""
    idea: str | None
    """Why the line can't be stopped: "run", "fork", "stack", "zugzwang" or "forcing"."""
    line: list[int]
    """Actions that show the point, from the position before the mistake."""
    text: str
    """The explanation, which counts columns and players from 1."""


@dataclass(frozen=True)
class Review:
    """What `review` found."""

    mistakes: list[Mistake]
    turning_point: Mistake | None
    """The mistake that decided the game."""
    chances: list[list[float] | None]
    """After each number of plies, each player's expected share between players of about level 6."""

"""Trains a network by self-play, and plots its grade against the exact solver.

pip install torch tqdm matplotlib
python alphazero.py --minutes 30
python alphazero.py width=7 height=6 connect=3 players=3
"""

import argparse
import math
import time
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import torch
from numpy.typing import NDArray
from self_play import Floats, Planes, self_play
from torch import nn
from tqdm import tqdm

import inarow

LEARNING_RATE = 2e-3
GRADINGS = 10


class Network(nn.Module):
    """A residual perceptron, with each player's share and each action's logit as its output.

    On a small board and a CPU it learns sooner than a convolutional network, by playing more games.
    """

    def __init__(self, rules: inarow.Rules, units: int, blocks: int) -> None:
        super().__init__()
        self.sizes = [rules.players, rules.action_count]
        self.stem = nn.Linear(math.prod(rules.observation_shape), units)
        self.blocks = nn.ModuleList(
            nn.Sequential(
                nn.LayerNorm(units), nn.Linear(units, units), nn.ReLU(True), nn.Linear(units, units)
            )
            for _ in range(blocks)
        )
        self.head = nn.Linear(units, sum(self.sizes))
        self.optimizer = torch.optim.AdamW(self.parameters(), weight_decay=0.05, fused=True)

    def forward(self, planes: Planes) -> tuple[torch.Tensor, torch.Tensor]:
        x = self.stem(torch.as_tensor(planes).flatten(1).float()).relu_()
        for block in self.blocks:
            x = (x + block(x)).relu_()
        values, logits = self.head(x).split(self.sizes, dim=1)
        return values, logits

    def predict(self, planes: Planes, legal: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        with torch.inference_mode():
            values, logits = self(planes)
            logits = logits.masked_fill(torch.as_tensor(~legal), -torch.inf)
            return values.softmax(1).numpy(), logits.softmax(1).numpy()

    def learn(self, planes: Planes, values: Floats, policy: Floats) -> None:
        targets = torch.as_tensor(values), torch.as_tensor(policy)
        value_loss, policy_loss = map(nn.functional.cross_entropy, self(planes), targets)
        self.optimizer.zero_grad()
        (value_loss + policy_loss).backward()
        self.optimizer.step()


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a network by self-play.")
    parser.add_argument("rules", nargs="*", help="a preset's name, or keywords such as width=7")
    parser.add_argument("--minutes", type=float, default=30, help="for training and the plot")
    parser.add_argument("--units", type=int, default=256, help="in each of the network's layers")
    parser.add_argument("--blocks", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    try:
        rules = parse_rules(args.rules)
    except (TypeError, ValueError) as error:
        parser.error(str(error))
    torch.manual_seed(args.seed)
    network = Network(rules, args.units, args.blocks)
    policies: dict[str, inarow.Policy] = {
        "200 simulations": lambda games: inarow.search(games, network.predict, seed=0).actions,
        "network alone": lambda games: network.predict(*inarow.observe(games))[1].argmax(1),
    }

    print("Solving positions to grade on...")
    is_solvable = sum(inarow.grade("random", rules, games=0).positions.values()) >= 100
    label = "Moves that keep the exact result, %" if is_solvable else "Rating"

    def measure(policy: inarow.Policy) -> float:
        grade = inarow.grade(policy, rules, games=0 if is_solvable else 20)
        return 100 * grade.accuracy if grade.rating is None else grade.rating

    start, seconds = time.monotonic(), max(60 * args.minutes, 1)
    history: dict[float, dict[str, float]] = {}
    with tqdm(total=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}") as bar:
        for games in self_play(rules, network, seed=args.seed):
            progress = min((time.monotonic() - start) / seconds, 1)
            network.optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - progress)
            if progress >= len(history) / GRADINGS:
                grades = {name: measure(policy) for name, policy in policies.items()}
                history[progress * args.minutes] = grades
                plot(history, str(rules), label)
                torch.save(network.state_dict(), "alphazero.pt")
            bar.set_postfix({"games": str(games), **grades}, refresh=False)
            bar.update(progress - bar.n)
            if progress == 1:
                break
    for name, policy in policies.items():
        print(f"{name}: {inarow.grade(policy, rules)}")


def parse_rules(words: list[str]) -> inarow.Rules:
    if len(words) == 1 and "=" not in words[0]:
        return inarow.Rules.preset(words[0])
    pairs = (word.partition("=") for word in words)
    literal = {"true": True, "false": False}
    keywords: dict[str, Any] = {
        name: int(value) if value.isdigit() else literal.get(value.lower(), value)
        for name, _, value in pairs
    }
    return inarow.Rules(**keywords)


def plot(history: dict[float, dict[str, float]], title: str, label: str) -> None:
    for name in next(iter(history.values())):
        plt.plot(list(history), [it[name] for it in history.values()], marker="o", label=name)
    plt.gca().set(title=title, xlabel="Minutes", ylabel=label)
    plt.legend()
    plt.savefig("alphazero.png")
    plt.close()


if __name__ == "__main__":
    main()

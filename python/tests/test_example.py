"""The example's loop, with a network in NumPy."""

import itertools
import re
from pathlib import Path

import numpy as np
import pytest
from self_play import self_play

import inarow


def softmax(logits):
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


class Perceptron:
    def __init__(self, rules):
        random, self.players = np.random.default_rng(0), rules.players
        self.first = random.normal(0, 0.2, (np.prod(rules.observation_shape), 96))
        self.second = np.zeros((96, rules.players + rules.action_count))

    def forward(self, planes):
        inputs = planes.reshape(len(planes), -1)
        hidden = np.maximum(inputs @ self.first, 0)
        values, priors = map(softmax, np.hsplit(hidden @ self.second, [self.players]))
        return inputs, hidden, values, priors

    def predict(self, planes, legal):
        _, _, values, priors = self.forward(planes)
        return values, priors * legal

    def learn(self, planes, values, policy):
        inputs, hidden, *outputs = self.forward(planes)
        error = 0.3 * (np.hstack(outputs) - np.hstack([values, policy])) / len(planes)
        self.first -= inputs.T @ (error @ self.second.T * (hidden > 0))
        self.second -= hidden.T @ error


@pytest.mark.parametrize(
    "rules", [inarow.Rules(5, 4, 3), inarow.Rules(4, 4, 3, 3, placement="free")], ids=str
)
def test_self_play_teaches_the_network(rules):
    model = Perceptron(rules)

    def accuracy():
        def alone(games):
            return model.predict(*inarow.observe(games))[1].argmax(axis=1)

        return inarow.grade(alone, rules, positions=300, games=0).accuracy

    before = accuracy()
    *_, games = itertools.islice(self_play(rules, model, games=128, simulations=32), 300)
    assert games > 1000
    assert accuracy() > before + 0.1


def test_the_manuals_code_runs():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(blocks) >= 5
    exec("\n".join(blocks), {})

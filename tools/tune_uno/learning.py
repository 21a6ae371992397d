"""Proximal policy optimisation, with a critic to tell good moves from good luck."""

from collections.abc import Sequence

import numpy as np

from tools.tune_uno.games import Decision, Episode
from tools.tune_uno.model import Array, Model

TRACE_DECAY = 0.7
CLIP = 0.2
EPOCHS = 3
DECISIONS_PER_STEP = 2000


def learn(
    policy: Model, critic: Model, episodes: Sequence[Episode], rate: float, rng: np.random.Generator
) -> None:
    decisions = [decision for episode in episodes for decision in episode.decisions]
    positions = np.array([decision.position for decision in decisions], np.float32)
    values = _sigmoid(critic.score(positions))
    advantages = _advantages(episodes, values.tolist())
    targets = values + advantages
    advantages = (advantages - advantages.mean()) / advantages.std()

    steps = max(1, len(decisions) // DECISIONS_PER_STEP)
    batches = [
        (picks, _Choices([decisions[pick] for pick in picks], policy))
        for picks in np.array_split(rng.permutation(len(decisions)), steps)
    ]
    for _ in range(EPOCHS):
        for picks, choices in batches:
            choices.reinforce(advantages[picks], rate)
            hidden = critic.hidden(positions[picks])
            errors = targets[picks] - _sigmoid(hidden @ critic.outputs)
            critic.climb(positions[picks], hidden, errors / len(picks), rate)


class _Choices:
    """Decisions with any number of plans each, laid end to end."""

    def __init__(self, decisions: Sequence[Decision], policy: Model) -> None:
        self._policy = policy
        self._rows = np.concatenate([decision.plans for decision in decisions])
        self._sizes = np.array([len(decision.plans) for decision in decisions])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._chosen = self._starts + [decision.chosen for decision in decisions]
        self._chances_then = self._softmax(policy.score(self._rows))[self._chosen]

    def reinforce(self, advantages: Array, rate: float) -> None:
        hidden = self._policy.hidden(self._rows)
        chances = self._softmax(hidden @ self._policy.outputs)
        ratios = chances[self._chosen] / self._chances_then
        moved_enough = np.where(advantages > 0, ratios > 1 + CLIP, ratios < 1 - CLIP)
        pulls = np.where(moved_enough, 0, advantages * ratios) / len(advantages)
        slopes = -chances * np.repeat(pulls, self._sizes)
        slopes[self._chosen] += pulls
        self._policy.climb(self._rows, hidden, slopes, rate)

    def _softmax(self, scores: Array) -> Array:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self._starts), self._sizes))
        chances: Array = odds / np.repeat(np.add.reduceat(odds, self._starts), self._sizes)
        return chances


def _advantages(episodes: Sequence[Episode], values: list[float]) -> Array:
    """How much better each decision turned out than the critic expected. Empties `values`."""
    backwards = []
    for episode in reversed(episodes):
        following, advantage = float(episode.won), 0.0
        for _ in episode.decisions:
            value = values.pop()
            advantage = following - value + TRACE_DECAY * advantage
            following = value
            backwards.append(advantage)
    return np.array(backwards[::-1], np.float32)


def _sigmoid(scores: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-scores))
    return chances

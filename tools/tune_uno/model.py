"""The expert's network in numpy, with what it takes to train one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sopel_casino.games.uno.computer.expert import Perceptron, Unit

Array = NDArray[Any]


class Model:
    """One hidden layer of rectified units, trained with Adam."""

    def __init__(self, inputs: int, units: int, rng: np.random.Generator) -> None:
        self.weights = rng.normal(0, inputs**-0.5, (inputs, units)).astype(np.float32)
        self.biases = np.full(units, 0.1, np.float32)
        self.outputs = rng.normal(0, 0.05, units).astype(np.float32)
        self._parameters = (self.weights, self.biases, self.outputs)
        self._means = [np.zeros_like(parameter) for parameter in self._parameters]
        self._squares = [np.zeros_like(parameter) for parameter in self._parameters]
        self._updates = 0

    def hidden(self, rows: Array) -> Array:
        activations: Array = rows @ self.weights + self.biases
        return activations.clip(min=0)

    def score(self, rows: Array) -> Array:
        return self.hidden(rows) @ self.outputs

    def climb(self, rows: Array, hidden: Array, slopes: Array, rate: float) -> None:
        """One step uphill, given the objective's slope with respect to each row's score."""
        inner = np.outer(slopes, self.outputs) * (hidden > 0)
        gradients = (rows.T @ inner, inner.sum(axis=0), slopes @ hidden)
        self._updates += 1
        rate *= (1 - 0.999**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        for parameter, gradient, mean, square in zip(
            self._parameters, gradients, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            parameter += rate * mean / (np.sqrt(square) + 1e-8)

    def export(self, features: tuple[str, ...]) -> Perceptron:
        weights, biases, outputs = (np.round(p.astype(float), 4) for p in self._parameters)
        columns = zip(weights.T.tolist(), biases.tolist(), outputs.tolist(), strict=True)
        return Perceptron(features, tuple(Unit(tuple(w), bias, out) for w, bias, out in columns))

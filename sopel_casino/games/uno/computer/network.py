"""Scores a plan's features with one small hidden layer. The weights are package data."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import mul

from msgspec import Struct, json


class Unit(Struct, frozen=True):
    weights: tuple[float, ...]
    bias: float
    output: float


class Network(Struct, frozen=True):
    features: tuple[str, ...]
    units: tuple[Unit, ...]

    def score(self, features: Sequence[float]) -> float:
        total = 0.0
        for unit in self.units:
            activation = sum(map(mul, unit.weights, features), unit.bias)
            if activation > 0:
                total += unit.output * activation
        return total


@cache
def load(name: str) -> Network:
    """`duel` for two players, `crowd` for more."""
    return json.decode(files(__package__).joinpath(f"{name}.json").read_bytes(), type=Network)

"""Gradient descent for a network with one hidden layer, on lists of labelled finalists."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kipfast._core.gradients import HIDDEN_UNITS, Layout, Objective
from kipfast._core.network import VALUES_PER_CATEGORY
from kipfast.training.examples import Floats, Lists

SEED = 2005
_CASES_PER_STEP = 64
_FEWEST_STEPS = 4  # in an epoch
_CATEGORY_PULL = 5  # times that on other weights
_ADAM_DECAYS = 0.9, 0.999
_LEAST_SPREAD = 0.2
_CASES_FOR_SPREAD = 2000

Parameters = dict[str, Floats]
Cases = NDArray[np.intp]


class Pace(NamedTuple):
    """How far a network may move from where it starts."""

    rate: float  # Adam's first, whose steps are as large for one case as for many
    pull: float  # back toward the starting weights, against a loss summed over cases
    epochs: int = 10


def blank_parameters(features: int, categories: int) -> Parameters:
    return {
        "features": np.zeros((features, HIDDEN_UNITS), np.float32),
        "categories": np.zeros((categories * VALUES_PER_CATEGORY, HIDDEN_UNITS), np.float32),
        "bias": np.zeros(HIDDEN_UNITS, np.float32),
        "output": np.zeros(HIDDEN_UNITS, np.float32),
        "output_bias": np.zeros(1, np.float32),
    }


class Descent:
    """Fits weights that start from `start` and are drawn back toward it.

    It centres and scales the lists' features in place. Its weights are for those, in the core's
    `Layout`, and have rows only for the values of categories that occur.
    """

    def __init__(self, lists: Lists, start: Parameters) -> None:
        self.lists, self._start = lists, start
        some = slice(None, None, math.ceil(len(lists.labels) / _CASES_FOR_SPREAD))
        real = lists.features[some][lists.present[some] > 0]
        real = real if len(real) else lists.features[0]
        self.centre: Floats = real.mean(0, dtype=np.float64).astype(np.float32)
        self._spread = np.maximum(real.std(0, dtype=np.float64), _LEAST_SPREAD).astype(np.float32)
        np.subtract(lists.features, self.centre, out=lists.features)
        np.divide(lists.features, self._spread, out=lists.features)
        firsts = np.arange(0, len(start["categories"]), VALUES_PER_CATEGORY, dtype=np.uint16)
        values = lists.categories + firsts
        self._occurs = np.zeros(len(start["categories"]), bool)
        self._occurs[values] = True
        self._first_category = Layout.FIRST_FEATURE_ROW + len(self.centre)
        rows = (self._first_category + self._occurs.cumsum() - 1).astype(np.uint16)[values]
        visits = np.ones_like(lists.labels)
        self._objective = Objective(lists.features, rows, lists.labels, lists.present, visits)
        self.anchor = self._matrix(start)

    def _matrix(self, given: Parameters) -> Floats:
        head = np.zeros((Layout.FIRST_FEATURE_ROW, HIDDEN_UNITS), np.float32)
        head[Layout.BIAS_ROW] = given["bias"] + self.centre @ given["features"]
        head[Layout.OUTPUT_ROW] = given["output"]
        head[Layout.OUTPUT_BIAS_ROW, :1] = given["output_bias"]
        features = given["features"] * self._spread[:, None]
        return np.vstack([head, features, given["categories"][self._occurs]])

    def parameters(self, weights: Floats) -> Parameters:
        """For the features as they were given."""
        features = weights[Layout.FIRST_FEATURE_ROW : self._first_category] / self._spread[:, None]
        categories = self._start["categories"].copy()
        categories[self._occurs] = weights[self._first_category :]
        return {
            "features": features,
            "categories": categories,
            "bias": weights[Layout.BIAS_ROW] - self.centre @ features,
            "output": weights[Layout.OUTPUT_ROW],
            "output_bias": weights[Layout.OUTPUT_BIAS_ROW, :1],
        }

    def losses(self, weights: Floats, cases: Cases) -> Floats:
        """The log loss of each."""
        labels, present = self.lists.labels[cases], self.lists.present[cases]
        self._objective.find_logits(weights, cases, logits := np.empty_like(labels))
        each: Floats = ((np.logaddexp(0, logits) - logits * labels) * present).sum(1)
        return each

    def fit(self, pace: Pace, cases: Cases | None = None) -> Floats:
        """Adam, with a learning rate that falls to zero. A blank start is left at random."""
        weights, random = self.anchor.copy(), np.random.default_rng(SEED)
        if not pace.rate:
            return weights
        if not self._start["features"].any():
            features = weights[Layout.FIRST_FEATURE_ROW : self._first_category]
            for part in (features, weights[Layout.OUTPUT_ROW]):
                part += random.normal(0, len(part) ** -0.5, part.shape)
        cases = np.arange(len(self.lists.labels)) if cases is None else cases
        parts = max(math.ceil(len(cases) / _CASES_PER_STEP), _FEWEST_STEPS)
        pulls = np.full_like(weights, pace.pull / parts)
        pulls[[Layout.BIAS_ROW, Layout.OUTPUT_BIAS_ROW]] = 0
        pulls[self._first_category :] *= _CATEGORY_PULL
        means, squares = np.zeros_like(weights), np.zeros_like(weights)
        first, second = _ADAM_DECAYS
        steps = (
            s for _ in range(pace.epochs) for s in np.array_split(random.permutation(cases), parts)
        )
        for step, chosen in enumerate(steps, 1):
            rate = pace.rate * (1 - step / (pace.epochs * parts + 1))
            rate *= math.sqrt(1 - second**step) / (1 - first**step)
            gradient = pulls * (weights - self.anchor)
            self._objective.add_gradient(weights, chosen, gradient)
            means += (1 - first) * (gradient - means)
            squares += (1 - second) * (gradient * gradient - squares)
            weights -= rate * means / (np.sqrt(squares) + np.float32(1e-6))
        return weights
